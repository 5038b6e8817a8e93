// The top bar: history, auto-pack, downloads, and whether there is work to lose.
/** @import {Download} from "./types.js" */
import { byID, find, make } from "./dom.js";
import { act, editor, onChange } from "./editor.js";
import { ask } from "./engine.js";
import { labelOf, report, words } from "./messages.js";
import { refusals, refused, undo } from "./refused.js";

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

/** Waits until what was being typed has been accepted or refused. */
async function finishTyping() {
  // Not every browser takes the focus from a field for a button. Answers come in order, so its own is in after this one.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  await ask({ op: "view" });
}

/** @param {() => void} render */
function onChangeOrRefusal(render) {
  onChange(render);
  refusals.addEventListener("change", render);
}

/** @param {string} id @param {() => unknown} run @param {() => boolean} possible */
function command(id, run, possible) {
  const button = find(`#${id}`, HTMLButtonElement);
  button.addEventListener("click", () => finishTyping().then(run));
  onChangeOrRefusal(() => (button.disabled = !possible()));
}

command("undo", undo, () => editor.view.canUndo || refused.size > 0);
command("redo", () => act({ op: "redo" }), () => editor.view.canRedo);
command("auto-pack", () => act({ op: "autoPack" }), () => editor.view.manual);

/** @param {string} name of what to download */
async function download(name) {
  await finishTyping();
  const [first] = refused;
  if (!first) return save((await act({ op: "download", name })).files ?? []);
  const [field, { refusal }] = first;
  const reason = `Nothing was downloaded, since ${labelOf(field) ?? "a name"} was refused; correct it, or press Undo.`;
  report({ refusal: { reason: `${reason} ${words(refusal)}` } });
  field.focus();
}

for (const button of downloads) button.addEventListener("click", () => download(button.value));

function showState() {
  const { sprites, manual, unsaved } = editor.view;
  for (const button of downloads) button.disabled = sprites.length === 0;
  let state = sprites.length === 0 ? "" : `${manual ? "Manual" : "Automatic"} layout, ${unsaved ? "unsaved" : "saved"}`;
  if (refused.size > 0) state = "A typed value was refused";
  if (byID("state").textContent !== state) byID("state").textContent = state; // a screen reader says each change
  byID("state").className = refused.size > 0 ? "refused" : unsaved ? "unsaved" : "";
}
onChangeOrRefusal(showState);

addEventListener("beforeunload", (event) => editor.view.unsaved && event.preventDefault());
