// Says why a request was refused, what else it did, and which files were left out.
/** @import {Refusal, Reply, Skipped} from "./types.js" */
import { byID, find, make } from "./dom.js";

/** @param {Element | undefined} field */
export const labelOf = (field) => field?.closest("label")?.firstChild?.textContent?.trim();

/** @param {Refusal} refusal */
export function words({ sprite, option, reason }) {
  const subject = sprite || labelOf(document.getElementsByName(option ?? "")[0]);
  return subject ? `${subject}: ${reason}` : reason.charAt(0).toUpperCase() + reason.slice(1);
}

/** @param {string} id @param {string} text */
function show(id, text) {
  byID(id).hidden = !text;
  find(`#${id} p`, HTMLElement).textContent = text;
}

let noticedAt = -1;
/** @type {Skipped[]} */
let leftOut = [];

/** @param {Skipped[]} files */
function showLeftOut(files) {
  leftOut = files;
  byID("skipped").hidden = files.length === 0;
  find("#skipped strong", HTMLElement).textContent = files.length === 1 ? "1 file was left out" : `${files.length} files were left out`;
  find("#skipped ul", HTMLElement).replaceChildren(...files.map(({ reason }) => make("li", reason)));
}

/** Forgets that files of these names were left out, since they are being tried again. @param {string[]} names */
export function retrying(names) {
  const base = (/** @type {string} */ name) => name.slice(name.lastIndexOf("/") + 1);
  const tried = new Set(names.map(base));
  if (!byID("skipped").hidden) showLeftOut(leftOut.filter(({ file }) => !tried.has(base(file))));
}

/**
 * A refusal lasts until the next reply, and a notice until the next change. The files stay until dismissed.
 * @param {Reply} reply
 */
export function report({ view, refusal, notice, skipped }) {
  if (notice || (view && view.revision !== noticedAt)) show("notice", notice ?? "");
  noticedAt = view?.revision ?? noticedAt;
  show("refusal", refusal ? words(refusal) : "");
  if (skipped) showLeftOut(skipped);
}

for (const id of ["refusal", "notice", "skipped"]) {
  find(`#${id} button`, HTMLElement).addEventListener("click", () => (byID(id).hidden = true));
}
