// Reading what the user drops or chooses, and handing back downloads. Nothing leaves the device.

const MOST_MIB = 1024;
const MOST_FILES = 100_000;
/** What a kit or a Tiled project is made of. The other files of a folder are only named. */
const USED_FILE = /\.(glb|gltf|bin|png|jpe?g|webp|toml|tm[xj]|ts[xj]|t[xj]|json)$/i;

/** `Delivery` in page.rs, of files that `list` gives as [path, File]. */
async function deliver(list) {
  try {
    const files = await list();
    const isWanted = (path) => !path.includes("/") || USED_FILE.test(path);
    const size = files.reduce((sum, [path, file]) => sum + (isWanted(path) ? file.size : 0), 0);
    if (size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than the limit of ${MOST_MIB} MiB`);
    const contents = [];
    for (const [path, file] of files) {
      contents.push(new Uint8Array(isWanted(path) ? await file.arrayBuffer() : 0));
    }
    return { paths: files.map(([path]) => path), bytes: (index) => contents[index] };
  } catch (error) {
    return { refusal: `That cannot be read: ${error.message}` };
  }
}

/** Adds a dropped file, or all that a dropped folder holds, to `files`. */
async function gather(entry, files) {
  if (files.length > MOST_FILES) throw new Error(`it holds over ${MOST_FILES} files`);
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await new Promise((...done) => entry.file(...done))]);
    return;
  }
  const reader = entry.createReader();
  // A folder is told a hundred entries at a time.
  for (let some; (some = await new Promise((...done) => reader.readEntries(...done))).length; ) {
    for (const child of some) await gather(child, files);
  }
}

const drops = new TransformStream();
const [dropped, awaited] = [drops.writable.getWriter(), drops.readable.getReader()];

export async function nextDrop() {
  return (await awaited.read()).value;
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  // The items can be asked only during the event.
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  dropped.write(await deliver(async () => {
    const files = [];
    for (const entry of entries.filter(Boolean)) await gather(entry, files);
    return files;
  }));
});

export async function choose(isFolder) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isFolder });
  await new Promise((answered) => {
    input.onchange = input.oncancel = answered;
    input.click();
  });
  return deliver(() => [...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
}

export function download(name, bytes) {
  // With no type, a browser might add an extension of its own to the name.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
