// What the page does for the viewer. src/viewer/platform/browser/page.rs declares each of these.

export { choose, download, nextDrop } from "./files.js";

const cover = document.querySelector("#cover");
const busy = document.querySelector("#busy");

// The tab's memory is filed under the address, so that another link opens its own dungeon, and
// going back finds the edits again.
let filedUnder = address();
let isHeld = false;
// While a wrong address is held, that of the dungeon which stands in for it.
let standIn;
let isUnsaved = false;
let hasFailed = false;

addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

export function address() {
  return location.hash.slice(1);
}

export function holdAddress() {
  isHeld = true;
}

export function setAddress(next) {
  isHeld &&= next === (standIn ??= next);
  if (isHeld) return;
  if (next !== address()) history.replaceState(null, "", `#${next}`);
  if (next !== filedUnder) remember(undefined);
  filedUnder = next;
}

export function remembered() {
  try {
    return sessionStorage.getItem(`undercroft#${filedUnder}`);
  } catch {
    return undefined;
  }
}

export function remember(text) {
  try {
    sessionStorage.removeItem(`undercroft#${filedUnder}`);
    if (text !== undefined) sessionStorage.setItem(`undercroft#${filedUnder}`, text);
    return true;
  } catch {
    return false;
  }
}

export function setUnsaved(value) {
  isUnsaved = value;
}

export function setTitle(title) {
  if (document.title !== title) document.title = title;
}

export function setBusy(task) {
  busy.hidden = task === undefined;
  if (task !== undefined && busy.textContent !== `${task}…`) busy.textContent = `${task}…`;
}

export function reveal() {
  if (hasFailed || cover.hidden) return;
  cover.hidden = true;
  document.querySelector("canvas").focus();
}

export function fail(message) {
  hasFailed = true;
  cover.hidden = false;
  document.querySelector("progress").hidden = true;
  document.querySelector("#message").textContent = message;
}

export function pause() {
  return new Promise((resume) => setTimeout(resume, 3));
}

export async function painted() {
  await new Promise(requestAnimationFrame);
  await pause();
}
