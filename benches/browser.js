// The longest time for which the page does not answer, while it opens each of several files.

const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { Visitor } = require("../tests/web/visitor.js");

const RECIPES = {
  "21x16": 'generator = "keep"',
  "256x256": 'generator = "keep"\nsize = "256x256"',
  "1024x1024": 'generator = "keep"\nsize = "1024x1024"',
  "8-levels": 'generator = "keep"\nsize = "48x48"\nlevels = 8',
};

test("freezes", async (t) => {
  const visitor = await Visitor.arrive(t);
  const report = async (name) => {
    await visitor.rest();
    console.log(`${name}: ${await visitor.freeze()} ms`);
  };
  await visitor.open();
  // The plan hides the 3D picture, which without a GPU would take longer than all the rest.
  await visitor.press("p");
  await report("start");
  if (process.env.UNDERCROFT_SAMPLES) {
    await visitor.drop(path.join(process.env.UNDERCROFT_SAMPLES, "kits", "kaykit-dungeon"));
    await visitor.page.waitForSelector("#busy");
    await report("KayKit");
    await visitor.press("k");
    await report("a built-in kit");
  }
  for (const [name, recipe] of Object.entries(RECIPES)) {
    const file = path.join(visitor.folder, `${name}.toml`);
    fs.writeFileSync(file, recipe);
    await visitor.drop(file);
    await visitor.page.waitForFunction((name) => document.title.startsWith(name), name);
    await report(name);
  }
});
