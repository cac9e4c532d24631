// The viewer in a page, used as a person would.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const validator = require("gltf-validator");
const { PNG } = require("pngjs");
const { difference, isTorchlit, redness } = require("./pixels.js");
const { PHONE, PROJECT, Visitor, undercroft } = require("./visitor.js");

const SAMPLES = process.env.UNDERCROFT_SAMPLES;
const SMALL = "seed=3&size=12x10";
// Places in a window of 960x640. The last is in the chooser.
const OPEN = [215, 22];
const ADD_KIT = [562, 606];
const WALL_RUNNER_UP = [176, 165];

test("it orbits, swaps the kit, closes the gate, opens a zip and a map, and exports", {
  skip: !SAMPLES && "set UNDERCROFT_SAMPLES to test with KayKit and Watabou",
}, async (t) => {
  const visitor = await Visitor.arrive(t);
  const first = await visitor.open(SMALL);
  assert(isTorchlit(first));
  const zoomed = await visitor.scroll([400, 520], -150);
  assert(difference(first, zoomed) > 0.1);
  const orbited = await visitor.drag([400, 520], [500, 520]);
  assert(isTorchlit(orbited) && difference(zoomed, orbited) > 0.15);
  const swapped = await visitor.press("k");
  assert(difference(orbited, swapped) > 0.1);
  assert.equal(await visitor.address(), "generator=keep&seed=3&size=12x10&kit=mine");
  const sealed = await visitor.press("g");
  assert(redness(sealed) > redness(swapped) + 0.02);

  const zip = path.join(visitor.folder, "kaykit.zip");
  execFileSync("zip", ["-qr", zip, "kaykit-dungeon"], { cwd: path.join(SAMPLES, "kits") });
  const kaykit = await visitor.choose(OPEN, zip);
  assert(isTorchlit(kaykit) && difference(sealed, kaykit) > 0.1);
  const map = path.join(SAMPLES, "maps", "watabou", "v1.1.1_ragerock_fortress.json");
  await visitor.drop(map);
  await visitor.page.waitForFunction(() => document.title.includes("ragerock"));
  assert(difference(kaykit, await visitor.rest()) > 0.1);

  await visitor.press("p");
  const glb = await visitor.exported("fortress.glb");
  const bytes = new Uint8Array(fs.readFileSync(glb));
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter((message) => message.severity === 0), []);
  const native = path.join(visitor.folder, "native.glb");
  undercroft("export", map, "--kit", zip, "-o", native);
  assert.deepEqual(nodeNames(glb), nodeNames(native));
});

function nodeNames(glb) {
  const bytes = fs.readFileSync(glb);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12))).nodes.map((node) => node.name);
}

test("an edit is still there, and still unsaved, after a reload", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.open(SMALL);
  await visitor.press("p");
  const before = await visitor.saved();
  await visitor.press("x");
  await visitor.drag([260, 300], [460, 300]);
  assert.equal(await visitor.page.title(), "keep-3* - Undercroft");

  await visitor.page.reload();
  await visitor.loaded();
  assert.equal(await visitor.page.title(), "keep-3* - Undercroft");
  const floor = (json) => JSON.parse(json).rows.join("").replaceAll("#", "").length;
  assert(floor(await visitor.saved()) < floor(before));
  await visitor.rest();
  assert.equal(await visitor.page.title(), "keep-3 - Undercroft");
});

test("an export is a download, and several files are one zip", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.open("generator=rooms&seed=3&size=10x9");
  await visitor.press("p");
  const exported = (name) => visitor.exported(name);
  const recipe = ["--generator", "rooms", "--seed", "3", "--size", "10x9"];
  for (const name of ["a.txt", "a.svg", "a.dot", "a.md", "a.png", "a.pdf"]) {
    const native = path.join(visitor.folder, `native-${name}`);
    undercroft("export", ...recipe, "-o", native);
    const [ours, theirs] = [await exported(name), native].map((file) => fs.readFileSync(file));
    // The last bit of a curve may differ.
    assert(Math.abs(ours.length / theirs.length - 1) < 0.01, name);
    assert.deepEqual(ours.subarray(0, 16), theirs.subarray(0, 16), name);
  }
  const inZip = (zip) => String(execFileSync("unzip", ["-Z1", zip])).trim().split("\n").sort();
  const tiled = await exported("a.tmx");
  assert.deepEqual(inZip(tiled), ["a.tmx", "undercroft-tiles.png"]);
  assert.deepEqual(inZip(await exported("a.tscn")), ["a.tscn", "undercroft-tiles.png"]);
  const battleMap = JSON.parse(fs.readFileSync(await exported("a.dd2vtt")));
  const photograph = PNG.sync.read(Buffer.from(battleMap.image, "base64"));
  assert.deepEqual([photograph.width, photograph.height], [2000, 1800]);
  assert(isTorchlit(photograph));
  await visitor.rest();
});

test("a kit's folder can be chosen or dropped", async (t) => {
  const visitor = await Visitor.arrive(t);
  const stone = await visitor.open(SMALL);
  const mine = await visitor.choose(ADD_KIT, path.join(PROJECT, "assets", "kits", "mine"));
  assert(difference(stone, mine) > 0.1);
  assert(!(await visitor.address()).includes("kit="), "a link cannot hold a kit of one's own");
  await visitor.drop(path.join(PROJECT, "assets", "kits", "outpost"));
  await visitor.page.waitForSelector("#busy");
  assert(difference(mine, await visitor.rest()) > 0.1);
});

test("a close choice is asked about, and one click changes the wall", async (t) => {
  const visitor = await Visitor.arrive(t);
  const kit = path.join(visitor.folder, "kit");
  fs.mkdirSync(kit);
  const models = {
    wall: "mine/wall_rock_a",
    wall_b: "stone/wall_plain_a",
    floor: "mine/floor_earth_a",
    floor_b: "stone/floor_flags_a",
    door: "mine/door",
    door_b: "stone/door",
  };
  for (const [name, model] of Object.entries(models)) {
    fs.copyFileSync(path.join(PROJECT, "assets", "kits", `${model}.glb`), path.join(kit, `${name}.glb`));
  }
  await visitor.open(SMALL);
  const guessed = await visitor.choose(ADD_KIT, kit);
  assert(difference(guessed, await visitor.click(...WALL_RUNNER_UP)) > 0.05);
});

test("on a phone one finger orbits, two zoom, and the dock's buttons work", async (t) => {
  const visitor = await Visitor.arrive(t, { device: PHONE });
  const first = await visitor.open(SMALL);
  const orbited = await visitor.touch([[200, 560]], [[230, 560]], [[280, 560]]);
  assert(difference(first, orbited) > 0.1);
  const near = await visitor.touch(...[20, 40, 140].map((apart) => [[195 - apart, 560], [195 + apart, 560]]));
  assert(difference(orbited, near) > 0.25);
  assert(redness(await visitor.touch([[240, 726]])) > redness(near) + 0.01);
  const walking = await visitor.touch([[280, 726]]);
  assert(difference(near, walking) > 0.5);
  assert(difference(walking, await visitor.touch([[195, 730]])) > 0.5);
});
