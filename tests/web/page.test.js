// The page round the viewer: loading, its address, and what it says when it cannot start.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { isTorchlit } = require("./pixels.js");
const { Visitor, undercroft } = require("./visitor.js");

test("without WebGL2 it says so", async (t) => {
  const { page, site } = await Visitor.arrive(t, { flags: ["--disable-webgl2"] });
  await page.goto(site);
  await page.getByText("WebGL2, which this browser lacks").waitFor();
});

test("a bar fills as it loads, and a failure to load is told", async (t) => {
  const { page, site, chromium } = await Visitor.arrive(t);
  const slowly = { offline: false, latency: 0, downloadThroughput: 8e6, uploadThroughput: -1 };
  await chromium.send("Network.emulateNetworkConditions", slowly);
  await page.goto(site, { waitUntil: "commit" });
  await page.waitForFunction(() => Math.abs(document.querySelector("progress")?.value - 0.5) < 0.4);

  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await page.getByText("could not be loaded: the server answered 404").waitFor();
});

test("its address opens the same dungeon elsewhere", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.open("seed=3&size=12x10&kit=outpost");
  await visitor.press("p");
  await visitor.press("r");
  const [address, rerolled] = [await visitor.address(), await visitor.saved()];
  const [, seed] = address.match(/^generator=keep&seed=(\d+)&size=12x10&kit=outpost$/);
  assert.notEqual(seed, "3");
  await visitor.open(address);
  assert.equal(await visitor.saved(), rerolled);
});

test("a bad address gets a message and the usual dungeon", async (t) => {
  const visitor = await Visitor.arrive(t);
  const picture = await visitor.open("seed=5&size=4000x4000");
  assert(isTorchlit(picture));
  const [r, g] = picture.data.subarray(((picture.height - 16) * picture.width + 20) * 4);
  assert(r > g + 15, "the foot of the panel has no red message");
  assert.equal(await visitor.address(), "seed=5&size=4000x4000");
  assert.equal(await visitor.savedLayout(), undercroft("export", "-o", "-"));
});
