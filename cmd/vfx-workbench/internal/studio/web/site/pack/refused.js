// Fields that still show a value which was refused. While there is one, the page does
// not say what a download would hold, so there is none.
/** @import {Refusal} from "./types.js" */
import { byID } from "./dom.js";
import { act, onChange } from "./editor.js";
import { report, words } from "./messages.js";

/** @type {Map<HTMLInputElement, {refusal: Refusal, putBack: () => void}>} */
export const refused = new Map();

/** Fires "change" when a field joins or leaves them. */
export const refusals = new EventTarget();

/**
 * @param {HTMLInputElement[]} fields @param {Refusal} refusal
 * @param {() => void} putBack shows the values that are in force again, and unflags the fields
 */
export function flag(fields, refusal, putBack) {
  for (const field of fields) {
    refused.set(field, { refusal, putBack });
    Object.assign(field, { ariaInvalid: "true", title: words(refusal) });
  }
  refusals.dispatchEvent(new Event("change"));
}

/** @param {HTMLInputElement[]} fields */
export function unflag(fields) {
  for (const field of fields) {
    if (refused.delete(field) && byID("refusal").firstElementChild?.textContent === field.title) report({});
    Object.assign(field, { ariaInvalid: null, title: "" });
  }
  refusals.dispatchEvent(new Event("change"));
}

// The reason stays as long as the value does, whatever else is done meanwhile.
onChange(() => {
  const [first] = refused.values();
  if (first && byID("refusal").hidden) report({ refusal: first.refusal });
});

/** Takes back the last thing done. Refused values come first, since a touch screen has no Escape for them. */
export function undo() {
  if (refused.size === 0) return void act({ op: "undo" });
  for (const { putBack } of refused.values()) putBack();
  report({});
}
