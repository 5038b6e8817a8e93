// The form of options. A field has its option's name in pngpack.Options, and the session checks its value.
import { byID, fill, find, typed } from "./dom.js";
import { act, editor, onChange } from "./editor.js";

const form = find("#options", HTMLFormElement);

/** @param {unknown} element */
const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLSelectElement;

onChange(() => {
  const { options, preset, changed } = editor.view;
  for (const field of [...form.elements].filter(isField)) {
    fill(field, field.name === "preset" ? field.value === preset : (options[field.name] ?? ""));
  }
  byID("reset").hidden = !changed;
});

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target: field }) => {
  if (!isField(field)) return;
  if (field.name === "preset") act({ op: "preset", name: field.value });
  else act({ op: "options", options: { [field.name]: field.type === "checkbox" ? field.checked : typed(field) } });
});
byID("reset").addEventListener("click", () => act({ op: "preset", name: editor.view.preset }));
