// Fields that still show a value which was refused. While there is one, the page does
// not say what a download would hold, so there is none.
/** @import {Refusal} from "./types.js" */
import { words } from "./messages.js";

/** @type {Map<HTMLInputElement, Refusal>} */
export const refused = new Map();

/** Fires "change" when a field joins or leaves them. */
export const refusals = new EventTarget();

/** @param {HTMLInputElement[]} fields @param {Refusal} refusal */
export function flag(fields, refusal) {
  for (const field of fields) {
    refused.set(field, refusal);
    Object.assign(field, { ariaInvalid: "true", title: words(refusal) });
  }
  refusals.dispatchEvent(new Event("change"));
}

/** @param {HTMLInputElement[]} fields */
export function unflag(fields) {
  for (const field of fields) {
    refused.delete(field);
    Object.assign(field, { ariaInvalid: null, title: "" });
  }
  refusals.dispatchEvent(new Event("change"));
}
