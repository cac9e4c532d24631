// Building a dungeon by hand in a page, counting the clicks, keys and drags.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, Visitor } = require("./visitor.js");

// Places in a window of 960x640.
const NEW = [145, 22];
const SHARE = [840, 22];
const LOCKED = [783, 138];
const COPY_THE_LINK = [632, 414];

/** Where a point of the blank map is on its plan. Whole numbers are the middles of cells. */
function onPlan(x, y) {
  const cell = 576 / 21;
  return [360 + (x - 10) * cell, 308 + (y - 8) * cell];
}

/** The north-west cell of a saved room, its width and its height. */
function boundsOf({ runs }) {
  return [runs[0][0], runs[0][1], runs[0][2], runs.length];
}

/** A visitor on the plan of a blank map, who has dragged out a room east of its start. */
async function withARoom(t) {
  const visitor = await Visitor.arrive(t);
  await visitor.open("seed=3&size=12x10");
  await visitor.click(...NEW);
  await visitor.press("p");
  await visitor.drag(onPlan(12, 6), onPlan(15, 10));
  return visitor;
}

test("a drag makes a room, and two acts each stretch it, move it, and lock its door", async (t) => {
  const visitor = await withARoom(t);
  const saved = async () => JSON.parse(await visitor.saved());
  const made = await saved();
  assert.deepEqual([boundsOf(made.rooms[1]), made.gates.length], [[12, 6, 4, 5], 1]);

  await visitor.press("1");
  await visitor.click(...onPlan(11.5, 8));
  await visitor.click(...LOCKED);
  await visitor.click(...onPlan(14, 8));
  await visitor.drag(onPlan(15.5, 8), onPlan(16.5, 8));
  await visitor.drag(onPlan(14, 8), onPlan(16, 5));
  const { rooms, gates, keys } = await saved();
  assert.deepEqual(boundsOf(rooms[1]), [14, 3, 5, 5]);
  assert.deepEqual(gates.filter((gate) => gate.kind === "locked").map((gate) => gate.key), [keys[0].id]);
});

test("what is typed, in any script, survives a save, another tool, a reload, a closed tab and a link", async (t) => {
  const visitor = await withARoom(t);
  await visitor.press("1");
  await visitor.field("Title").fill("地下室");
  await visitor.field("Story").fill("Подвал");
  await visitor.click(...onPlan(14, 8));
  await visitor.field("Name").fill("Vault");
  const saved = JSON.parse(await visitor.saved());
  assert.deepEqual([saved.title, saved.story, saved.rooms[1].name], ["地下室", "Подвал", "Vault"]);

  await visitor.field("Note").fill("Dust");
  await visitor.click(24, 108);
  await visitor.page.reload();
  await visitor.loaded();
  assert.equal(await visitor.field("Title").inputValue(), "地下室");

  await visitor.field("Title").fill("Cellar");
  await visitor.rest();
  // A new tab has no memory of its own.
  await visitor.page.evaluate(() => sessionStorage.clear());
  await visitor.open();
  assert.equal(await visitor.field("Title").inputValue(), "Cellar");

  await visitor.page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await visitor.click(...SHARE);
  await visitor.click(...COPY_THE_LINK);
  const link = await visitor.page.evaluate(() => (sessionStorage.clear(), localStorage.clear(), window.copied));
  await visitor.open(link.split("#")[1]);
  const shared = JSON.parse(await visitor.saved());
  assert.deepEqual([shared.title, shared.notes[0].text], ["Cellar", "Dust"]);
});

test("on a phone a finger drags out a room, and one tap on a field brings the keyboard", async (t) => {
  const visitor = await Visitor.arrive(t, { device: PHONE });
  await visitor.open("seed=3&size=12x10");
  await visitor.touch([[21, 22]]);
  await visitor.touch([[240, 330]], [[270, 360]], [[330, 420]]);
  await visitor.touch([[23, 668]]);
  await visitor.touch([[322, 726]]);
  await visitor.field("Title").tap();
  assert(await visitor.field("Title").evaluate((field) => field === document.activeElement));
  await visitor.page.keyboard.insertText("Keep");
  await visitor.press("Enter");
  const { title, rooms } = JSON.parse(await visitor.saved());
  assert.deepEqual([title, rooms.length], ["Keep", 2]);
});
