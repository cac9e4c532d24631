// What the page does for the viewer. src/viewer/platform/browser/page.rs declares each of these.

import { hasUnreadText } from "./fields.js";

export { copy, isFieldFocused, onTyping, removeUnusedFields, showField, takeSaveRequest } from "./fields.js";
export { choose, download, nextDrop } from "./files.js";

const cover = document.querySelector("#cover");
const busy = document.querySelector("#busy");

// The tab's memory is filed under the address, so that another link opens its own dungeon, and
// going back finds the edits again. Unsaved edits are also kept beyond the tab, and a visit with no
// address goes back to the last of those.
const LAST_UNSAVED = "undercroft";
if (address() === "") history.replaceState(null, "", `#${stored("localStorage", LAST_UNSAVED) ?? ""}`);
let filedUnder = address();
let isHeld = false;
// While a wrong address is held, that of the dungeon which stands in for it.
let standIn;
let isUnsaved = false;
let hasFailed = false;

addEventListener("beforeunload", (event) => (isUnsaved || hasUnreadText()) && event.preventDefault());

export function site() {
  return location.href.split("#")[0];
}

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
  if (next !== filedUnder) remember(undefined, false);
  filedUnder = next;
}

// A browser may refuse a page any storage at all.
function stored(storage, key) {
  try {
    return window[storage].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remembered() {
  const key = `undercroft#${filedUnder}`;
  return stored("sessionStorage", key) ?? stored("localStorage", key);
}

export function remember(text, isDraft) {
  const key = `undercroft#${filedUnder}`;
  try {
    // A draft that this tab never had is another tab's.
    if (sessionStorage.getItem(key) !== null) localStorage.removeItem(key);
    if (localStorage.getItem(key) === null && localStorage.getItem(LAST_UNSAVED) === filedUnder) {
      localStorage.removeItem(LAST_UNSAVED);
    }
    sessionStorage.removeItem(key);
    if (text !== undefined) sessionStorage.setItem(key, text);
    if (text !== undefined && isDraft) {
      localStorage.setItem(key, text);
      localStorage.setItem(LAST_UNSAVED, filedUnder);
    }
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
