// Exported GLBs, as three.js draws them.

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { difference } = require("./pixels.js");
const { PROJECT, Visitor, undercroft } = require("./visitor.js");

const THREE = path.join(require.resolve("three"), "..", "..");
const PAGE = `<link rel="icon" href="data:,"><body style="margin: 0">
<script type="importmap">{ "imports": { "three": "./three/build/three.module.js" } }</script>`;

/** Runs in the page: draws all of a file from above, and gives the number of draw calls. */
async function draw(file) {
  const three = await import("three");
  const { GLTFLoader } = await import("./three/examples/jsm/loaders/GLTFLoader.js");
  const { scene } = await new GLTFLoader().loadAsync(file);
  // A hundred flames are too many for its shaders.
  scene.traverse((node) => (node.visible = !node.isLight));
  scene.add(new three.AmbientLight("white", 1), new three.DirectionalLight("white", 2));
  const { center, radius } = new three.Box3().setFromObject(scene).getBoundingSphere(new three.Sphere());
  const camera = new three.PerspectiveCamera(40, innerWidth / innerHeight, 1, 10 * radius);
  camera.position.set(0.4, 1.8, 1.3).multiplyScalar(radius).add(center);
  camera.lookAt(center);
  const renderer = new three.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(innerWidth, innerHeight);
  document.body.replaceChildren(renderer.domElement);
  renderer.render(scene, camera);
  return renderer.info.render.calls;
}

test("instanced and merged files look the same, in a tenth of the draw calls", async (t) => {
  const visitor = await Visitor.arrive(t);
  const { page, site, folder } = visitor;
  const from = (root) => (route) => {
    const [, , ...file] = new URL(route.request().url()).pathname.split("/");
    route.fulfill({ path: path.join(root, ...file) });
  };
  await page.route(`${site}three/**`, from(THREE));
  await page.route(`${site}exports/*`, from(folder));
  await page.route(site, (route) => route.fulfill({ contentType: "text/html", body: PAGE }));
  await page.goto(site);

  const drawn = async (name, ...flags) => {
    undercroft("export", "--generator", "rooms", ...flags, "-o", path.join(folder, `${name}.glb`));
    const calls = await page.evaluate(draw, `exports/${name}.glb`);
    t.diagnostic(`${name}: ${calls} draw calls`);
    return { calls, picture: await visitor.look(path.join(PROJECT, "target", `${name}.png`)) };
  };
  const separate = await drawn("separate");
  assert(difference(separate.picture, (await drawn("bare", "--props", "0")).picture) > 0.01);
  for (const packing of ["instanced", "merged"]) {
    const { calls, picture } = await drawn(packing, `--${packing}`);
    assert(calls <= separate.calls / 10);
    assert(difference(picture, separate.picture) < 0.001);
  }
  assert.deepEqual(visitor.errors, []);
});
