// Says why a request was refused, what else it did, and which files were left out.
/** @import {Refusal, Reply} from "./types.js" */
import { byID, find, make } from "./dom.js";

/** @param {Refusal} refusal */
function words({ sprite, option, reason }) {
  const label = document.getElementsByName(option ?? "")[0]?.closest("label")?.firstChild?.textContent?.trim();
  const subject = sprite || label;
  return subject ? `${subject}: ${reason}` : reason.charAt(0).toUpperCase() + reason.slice(1);
}

/** A refusal or notice lasts until the next reply; the files stay until dismissed. @param {Reply} reply */
export function report({ refusal, notice, skipped }) {
  byID("notice").hidden = !notice;
  find("#notice p", HTMLElement).textContent = notice ?? "";
  byID("refusal").hidden = !refusal;
  find("#refusal p", HTMLElement).textContent = refusal ? words(refusal) : "";
  if (!skipped) return;
  byID("skipped").hidden = false;
  find("#skipped strong", HTMLElement).textContent = skipped.length === 1 ? "1 file was left out" : `${skipped.length} files were left out`;
  find("#skipped ul", HTMLElement).replaceChildren(...skipped.map((why) => make("li", why)));
}

for (const id of ["refusal", "notice", "skipped"]) {
  find(`#${id} button`, HTMLElement).addEventListener("click", () => (byID(id).hidden = true));
}
