// A recipe gives the same layout in a browser, where `usize` has 32 bits, as on a desktop.

const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PROJECT, Visitor, undercroft } = require("./visitor.js");

const SPARE_THE_ADAPTER = { viewport: { width: 400, height: 300 } };

/** Recipes of the release, and then of each newer generator and setting. */
function recipes() {
  const pinned = fs.readFileSync(path.join(PROJECT, "tests", "fixtures", "v1", "digests.txt"), "utf8");
  const released = pinned.trim().split("\n").map((line) => line.slice(9).replaceAll(";", "\n"))
    .filter((recipe) => !/\d{3,}x|x\d{3,}/.test(recipe))
    .filter((_, index) => index % 15 === 0)
    .slice(0, 50);
  const newer = Array.from({ length: 50 }, (_, index) => {
    const generator = ["keep", "flow", "rooms", "keep", "flow", "caves", "lines"][index % 7];
    const seed = (0x9e3779b97f4a7c15n * BigInt(index)) % 2n ** 64n;
    const settings = generator === "flow" ? "" : `levels = ${1 + (index % 3)}\nlocks = ${index % 2}`;
    const theme = index % 2 ? `theme = "${["castle", "crypt", "temple", "prison", "cavern"][index % 5]}"\n` : "";
    return `${theme}generator = "${generator}"\nseed = "${seed}"\nrelief = ${(index % 4) * 25}\n${settings}`;
  });
  return [...released, ...newer];
}

test("the layouts of 100 recipes have the digests that they have natively", async (t) => {
  const visitor = await Visitor.arrive(t, { device: SPARE_THE_ADAPTER });
  await visitor.open();
  await visitor.press("p");
  const digest = (json) => createHash("sha256").update(json).digest("hex");
  const seen = new Set();
  for (const [index, recipe] of recipes().entries()) {
    const file = path.join(visitor.folder, `${index}.toml`);
    fs.writeFileSync(file, recipe);
    await visitor.drop(file);
    await visitor.page.waitForFunction((name) => document.title.startsWith(`${name} `), index);
    const native = digest(undercroft("export", file, "-o", "-"));
    assert.equal(digest(await visitor.savedLayout()), native, recipe);
    seen.add(native);
  }
  assert.equal(seen.size, 100);
  assert.deepEqual(visitor.errors, []);
});
