// Takes files from the chooser, and files and folders that are dropped.
/** @import {Source} from "./types.js" */
import { walk } from "../folder.js";
import { byID, find } from "./dom.js";
import { act } from "./editor.js";
import { busyWith } from "./engine.js";
import { report, retrying } from "./messages.js";

const chooser = find("#chooser", HTMLInputElement);

/** @param {File} file */
const alone = (file) => ({ name: file.name, file, inFolder: false });

/** @param {Source[]} sources */
function add(sources) {
  retrying(sources.map(({ name }) => name));
  act({ op: "add" }, sources);
}

/** @param {DataTransfer} transfer */
async function addDropped(transfer) {
  // The items are gone after the first wait.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  byID("state").textContent = "Reading files…"; // until the next reply
  /** @type {Source[]} */
  const sources = [];
  for (const { entry, file } of items) {
    try {
      if (entry?.isDirectory) for await (const found of walk(entry)) sources.push({ name: found.path, file: found.file, inFolder: true });
      else if (file) sources.push(alone(file));
    } catch {
      report({ skipped: [{ file: String(entry?.name), reason: `${entry?.name}: the browser cannot read all of this folder; check its permissions` }] });
    }
  }
  add(sources);
}

for (const button of document.querySelectorAll(".choose")) button.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  if (chooser.files?.length) add([...chooser.files].map(alone));
  chooser.value = "";
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") busyWith(addDropped(event.dataTransfer));
  });
}
