// Small helpers for elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export const byID = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {...(Node | string)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const ENDING_LETTERS = 8;
const letters = new Intl.Segmenter();

/**
 * Shows a name so that a long one loses its middle: names differ at their start, and in a number at their end.
 * @param {Element} element of the class "name" @param {string} name
 */
export function showName(element, name) {
  if (element.textContent === name) return;
  const cut = [...letters.segment(name)].slice(ENDING_LETTERS).at(-ENDING_LETTERS)?.index ?? name.length;
  element.setAttribute("dir", "auto");
  element.replaceChildren(make("b", name.slice(0, cut)), make("b", name.slice(cut)));
}

/** The fields that hold typing which has not been sent yet. @type {WeakSet<EventTarget>} */
export const typing = new WeakSet();
addEventListener("input", ({ target }) => target && typing.add(target), true);
for (const type of ["change", "focusout"]) addEventListener(type, ({ target }) => target && typing.delete(target), true);

/** @param {HTMLInputElement | HTMLSelectElement} field @param {string | number | boolean} value */
export function fill(field, value) {
  if (typing.has(field)) return;
  if (field instanceof HTMLInputElement && typeof value === "boolean") field.checked = value;
  else field.value = String(value);
}

/**
 * An empty number stays text, for the session to refuse, and never becomes 0.
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export const typed = (field) => (field.type === "number" && field.value !== "" ? Number(field.value) : field.value);
