// Says why a request was refused, what else it did, and which files were left out.
/** @import {Refusal, Reply} from "./types.js" */
import { byID, find, make } from "./dom.js";

/** On a narrow screen a message lies over the preview, so there it does not stay. */
const narrow = matchMedia("(max-width: 820px)");
const READING_MS = 10_000;

/** @param {Element | undefined} field */
export const labelOf = (field) => field?.closest("label")?.firstChild?.textContent?.trim();

/** @param {Refusal} refusal */
export function words({ sprite, option, reason }) {
  const subject = sprite || labelOf(document.getElementsByName(option ?? "")[0]);
  return subject ? `${subject}: ${reason}` : reason.charAt(0).toUpperCase() + reason.slice(1);
}

function clearThePreview() {
  if (narrow.matches) byID("notice").hidden = byID("refusal").hidden = true;
}

/** @param {string} id @param {string} text */
function show(id, text) {
  byID(id).hidden = !text;
  find(`#${id} p`, HTMLElement).textContent = text;
}

let noticedAt = -1;
let timer = 0;

/**
 * A refusal lasts until the next reply, and a notice until the next change. The files stay until dismissed.
 * @param {Reply} reply
 */
export function report({ view, refusal, notice, skipped }) {
  if (notice || (view && view.revision !== noticedAt)) show("notice", notice ?? "");
  noticedAt = view?.revision ?? noticedAt;
  show("refusal", refusal ? words(refusal) : "");
  clearTimeout(timer);
  timer = setTimeout(clearThePreview, READING_MS);
  if (!skipped) return;
  byID("skipped").hidden = false;
  find("#skipped strong", HTMLElement).textContent = skipped.length === 1 ? "1 file was left out" : `${skipped.length} files were left out`;
  find("#skipped ul", HTMLElement).replaceChildren(...skipped.map((why) => make("li", why)));
}

for (const id of ["refusal", "notice", "skipped"]) {
  find(`#${id} button`, HTMLElement).addEventListener("click", () => (byID(id).hidden = true));
}
addEventListener("pointerdown", ({ target }) => (target instanceof Node && byID("messages").contains(target)) || clearThePreview());
