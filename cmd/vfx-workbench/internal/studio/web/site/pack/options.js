// The form of options. A field has its option's name in pngpack.Options, and the session checks its value.
import { fill, find, typed, typing } from "./dom.js";
import { act, editor, onChange } from "./editor.js";
import { flag, refused, unflag } from "./refused.js";

const ENDING = /\.[^.]*$/;
const form = find("#options", HTMLFormElement);
const reset = find("#reset", HTMLButtonElement);
const pageType = find("#page-type", HTMLSelectElement);

/** @param {unknown} element */
const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
const fields = [...form.elements].filter(isField);
const refusedOptions = () => [...refused.keys()].filter((field) => field.form === form);

function render() {
  const { options, preset, changed } = editor.view;
  for (const field of fields) {
    if (field === pageType) fill(field, String(options.File).match(ENDING)?.[0].toLowerCase() ?? "");
    else if (field.name === "preset") fill(field, field.value === preset);
    else if (!(field instanceof HTMLInputElement && refused.has(field))) fill(field, options[field.name] ?? "");
  }
  reset.disabled = !changed && refusedOptions().length === 0;
}
onChange(render);

/** @param {HTMLInputElement} field */
function putBack(field) {
  typing.delete(field);
  unflag([field]);
  render();
}

/** Tries a typed value, which stays in its field if it is refused. @param {HTMLInputElement} field */
async function tryTyped(field) {
  const text = field.value;
  const { refusal } = await act({ op: "options", options: { [field.name]: typed(field) } });
  if (refusal && !typing.has(field)) flag([Object.assign(field, { value: text })], refusal, () => putBack(field));
  else unflag([field]);
  render();
  return !refusal;
}

/** Reports whether it was accepted. @param {HTMLInputElement | HTMLSelectElement} field */
async function change(field) {
  if (field instanceof HTMLInputElement && field.type !== "checkbox") return tryTyped(field);
  const options = field === pageType ? { File: String(editor.view.options.File).replace(ENDING, field.value) }
    : { [field.name]: field instanceof HTMLInputElement ? field.checked : field.value };
  return !(await act({ op: "options", options })).refusal;
}

/** @param {string} name */
function choosePreset(name) {
  unflag(refusedOptions());
  act({ op: "preset", name });
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", async ({ target: field }) => {
  if (!isField(field)) return;
  if (field.name === "preset") choosePreset(field.value);
  else if (await change(field)) refusedOptions().forEach(tryTyped); // this change may have made room for them
});
form.addEventListener("keydown", ({ key, target: field }) => {
  if (key === "Escape" && field instanceof HTMLInputElement) putBack(field);
});
reset.addEventListener("click", () => choosePreset(editor.view.preset));
