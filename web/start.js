// Loads the viewer, and shares the keyboard between it and the browser.

import start from "./undercroft.js";
import { fail } from "./page.js";

const NO_WEBGL = "Undercroft draws with WebGL2, which this browser lacks or has turned off. " +
  "Try another browser, or turn on hardware acceleration in this one's settings.";
const STOPPED = "Undercroft has stopped. Reload the page to go on; your edits have been kept.";

const canvas = document.querySelector("canvas");
const bar = document.querySelector("progress");

/** The viewer's code, which moves the bar as it is read. */
async function fetchWithProgress(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const size = Number(document.querySelector("script[data-bytes]").dataset.bytes);
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length / size;
      onward.enqueue(chunk);
    },
    // Building the first dungeon has no measure.
    flush: () => bar.removeAttribute("value"),
  });
  return new Response(response.body.pipeThrough(counter), {
    headers: { "Content-Type": "application/wasm" },
  });
}

/** The viewer would swallow every key, and with them reloading, zooming and the address bar. */
function leaveToBrowser(event) {
  const hasCommand = event.ctrlKey || event.metaKey || event.altKey;
  const isCommand = hasCommand && !event.getModifierState("AltGraph") && event.key.length === 1;
  if ((isCommand && !"aszy".includes(event.key.toLowerCase())) || ["F5", "F11"].includes(event.key)) {
    event.stopPropagation();
  }
}

/** The browser keeps the Esc that frees the pointer to itself, and a walk should end with it. */
function passOnEscape() {
  if (document.pointerLockElement) return;
  for (const type of ["keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { key: "Escape", code: "Escape" }));
  }
}

/** A browser may refuse to capture the pointer, or be unable to. A walk does without it then. */
async function tryToCapturePointer() {
  try {
    await Element.prototype.requestPointerLock.call(canvas);
  } catch (refusal) {
    console.info(`The pointer was not captured: ${refusal.message}`);
  }
}

if (document.createElement("canvas").getContext("webgl2")) {
  addEventListener("keydown", leaveToBrowser, { capture: true });
  document.addEventListener("pointerlockchange", passOnEscape);
  canvas.requestPointerLock = tryToCapturePointer;
  addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", () => fail(STOPPED));
  const stopOnTrap = (error) => error instanceof WebAssembly.RuntimeError && fail(STOPPED);
  addEventListener("error", (event) => stopOnTrap(event.error));
  addEventListener("unhandledrejection", (event) => stopOnTrap(event.reason));
  try {
    await start({ module_or_path: fetchWithProgress("undercroft_bg.wasm") });
  } catch (error) {
    fail(`Undercroft could not be loaded: ${error.message}.`);
  }
} else {
  fail(NO_WEBGL);
}
