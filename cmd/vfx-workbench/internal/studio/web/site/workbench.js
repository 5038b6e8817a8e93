// Starts the workbench, and does for it what only a page can: reading dropped
// files and offering downloads. All else is in Go.
import { fileOf, walk } from "./folder.js";

/** @typedef {{path: string, bytes: Uint8Array}} Dropped */

const MOST_BYTES = 1 << 30;
/** What is read of a folder: all that the workbench opens, checks, or refuses with a reason. */
const ATLAS_FILE = /\.(png|webp|jpe?g|tga|ktx2|json|atlas|xml|csv|txt|plist)$/i;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector("input"));

/** @type {Dropped[]} */
let dropped = [];
/** Whether the message is about a drop, so that the workbench still runs behind it. */
let unreadable = false;

const page = {
  /** Covers the canvas with a message, or uncovers it. @param {string} text */
  say(text) {
    status.textContent = text.charAt(0).toUpperCase() + text.slice(1);
    status.hidden = text === "";
    unreadable = false;
  },
  choose: () => chooser.click(),
  takeFiles: () => dropped.splice(0),
  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },
};

/**
 * Lists what was dropped. A path within a folder starts with the folder's name.
 * @param {FileSystemEntry[]} entries
 */
async function filesOf(entries) {
  const files = [];
  for (const entry of entries) {
    if (entry.isFile) files.push({ path: entry.name, file: await fileOf(entry) });
    else for await (const found of walk(entry, `${entry.name}/`)) files.push(found);
  }
  return files;
}

/**
 * Reads files and tells the workbench.
 * @param {string} title
 * @param {Promise<{path: string, file: File}[]>} listing
 */
async function handOver(title, listing) {
  if (unreadable) page.say("");
  try {
    const files = (await listing).filter(({ path }) => !path.includes("/") || ATLAS_FILE.test(path));
    if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error("it holds over 1 GiB; drop only the atlas folder");
    }
    dropped = await Promise.all(files.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
    canvas.dispatchEvent(new CustomEvent("filesread", { detail: title }));
  } catch (error) {
    page.say(`Cannot read ${title}: ${error instanceof Error ? error.message : error}. Click to go on.`);
    unreadable = true;
  }
}

/** @param {FileList} list */
const loose = async (list) => [...list].map((file) => ({ path: file.name, file }));

status.addEventListener("click", () => unreadable && page.say(""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const transfer = event.dataTransfer;
  if (!transfer?.files.length) return;
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  handOver(transfer.files[0].name, entries.length ? filesOf(entries) : loose(transfer.files));
});
chooser.addEventListener("change", () => {
  if (chooser.files?.length) handOver(chooser.files[0].name, loose(chooser.files));
  chooser.value = "";
});

Object.assign(globalThis, { page });
try {
  // Not streamed, since that needs a content type that some static hosts lack.
  const response = await fetch("workbench.wasm");
  if (!response.ok) throw new Error(`workbench.wasm answered ${response.status}`);
  const go = new (/** @type {any} */ (globalThis).Go)();
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  canvas.focus();
  go.run(instance);
} catch (error) {
  page.say(`The workbench could not start: ${error instanceof Error ? error.message : error}`);
}
