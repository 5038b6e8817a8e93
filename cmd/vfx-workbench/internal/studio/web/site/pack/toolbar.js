// The top bar: history, auto-pack, downloads, and whether there is work to lose.
/** @import {Download} from "./types.js" */
import { byID, find, make } from "./dom.js";
import { act, editor, onChange } from "./editor.js";

/** Chromium drops downloads past ten a second. */
const PAUSE_MS = 120;
const downloads = byID("downloads").querySelectorAll("button");

/** @param {Download[]} files */
async function save(files) {
  for (const { name, bytes } of files) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(make("a"), { href, download: name }).click();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/** @param {string} id @param {string} op @param {() => boolean} possible */
function command(id, op, possible) {
  const button = find(`#${id}`, HTMLButtonElement);
  button.addEventListener("click", () => act({ op }));
  onChange(() => (button.disabled = !possible()));
}

command("undo", "undo", () => editor.view.canUndo);
command("redo", "redo", () => editor.view.canRedo);
command("auto-pack", "autoPack", () => editor.view.manual);

for (const button of downloads) {
  button.addEventListener("click", async () => save((await act({ op: "download", name: button.value })).files ?? []));
}

onChange(() => {
  const { sprites, manual, unsaved } = editor.view;
  for (const button of downloads) button.disabled = sprites.length === 0;
  const state = sprites.length === 0 ? "" : `${manual ? "Manual" : "Automatic"} layout, ${unsaved ? "unsaved" : "saved"}`;
  if (byID("state").textContent !== state) byID("state").textContent = state; // a screen reader says each change
  byID("state").classList.toggle("unsaved", unsaved);
});

addEventListener("beforeunload", (event) => editor.view.unsaved && event.preventDefault());
