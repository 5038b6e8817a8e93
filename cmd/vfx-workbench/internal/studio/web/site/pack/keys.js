// The keys that edit.
/** @import {Sprite} from "./types.js" */
import { byID, typing } from "./dom.js";
import { act, actOnSelected, editor, select } from "./editor.js";
import { undo } from "./refused.js";
import { startRenaming } from "./rename.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** In the list, the row that takes its place is selected next. @param {Sprite} sprite @param {boolean} inList */
async function remove(sprite, inList) {
  const at = editor.view.sprites.indexOf(sprite);
  await act({ op: "remove", sprite: sprite.id });
  const { sprites } = editor.view;
  if (inList && !editor.selected) select((sprites[at] ?? sprites.at(-1))?.id);
}

/** Reports whether it took the key. @param {KeyboardEvent} event */
function editSelected({ key, shiftKey, altKey, ctrlKey, metaKey, target, currentTarget }) {
  const inField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const arrow = currentTarget === byID("list") ? undefined : ARROWS[key];
  const step = shiftKey ? 8 : 1;
  if (!editor.selected || ctrlKey || metaKey) return false;
  if (key === "Escape") select();
  else if (inField) return false;
  else if (key === "F2") startRenaming();
  else if (key === "Delete" || key === "Backspace") remove(editor.selected, currentTarget === byID("list"));
  else if (arrow && !altKey) actOnSelected({ op: "nudge", x: arrow[0] * step, y: arrow[1] * step });
  else if (arrow?.[1]) actOnSelected({ op: "shift", index: arrow[1] });
  else return false;
  return true;
}

for (const id of ["preview", "panel", "list"]) {
  byID(id).addEventListener("keydown", (event) => editSelected(event) && event.preventDefault());
}

addEventListener("keydown", (event) => {
  // A keyboard without Latin letters still has the keys.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (letter !== "Z" && letter !== "Y")) return;
  if (event.target && typing.has(event.target)) return; // the field undoes its own typing
  event.preventDefault();
  if (letter === "Y" || event.shiftKey) act({ op: "redo" });
  else undo();
});
