// The list of sprites: selecting and reordering.
/** @import {Point, Sprite} from "./types.js" */
import { byID, make, showName } from "./dom.js";
import { onDrag, reveal } from "./drag.js";
import { act, actOnSelected, editor, onChange, select } from "./editor.js";
import { describe } from "./tip.js";

const THUMBNAIL_SIDE = 64;
const list = byID("list");

/** Rows outlive their sprites, as a thumbnail comes only once and undo may need it. @type {Map<number, HTMLElement>} */
const rows = new Map();

/** @param {Sprite} sprite */
function rowOf(sprite) {
  let row = rows.get(sprite.id);
  if (row) return row;
  const canvas = make("canvas");
  canvas.width = canvas.height = THUMBNAIL_SIDE;
  const pixels = new ImageData(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  const bytes = atob(sprite.thumbnail ?? "");
  for (let i = 0; i < bytes.length; i++) pixels.data[i] = bytes.charCodeAt(i);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0); // too small and too many for the GPU
  row = make("li", canvas, Object.assign(make("span"), { className: "name" }), make("small"));
  row.id = `sprite-${sprite.id}`;
  row.role = "option";
  rows.set(sprite.id, row);
  return row;
}

let revealed = "";
onChange(() => {
  const { view, selected } = editor;
  byID("count").textContent = String(view.sprites.length || "");
  const wanted = view.sprites.map((sprite) => {
    const row = rowOf(sprite);
    showName(row.children[1], sprite.name);
    const note = `${sprite.width}×${sprite.height} · ${sprite.aliasOf ? `same as ${sprite.aliasOf}` : `page ${sprite.page}`}`;
    if (row.children[2].textContent !== note) row.children[2].textContent = note;
    row.title = describe(sprite);
    row.ariaSelected = String(sprite === selected);
    return row;
  });
  if (wanted.length !== list.children.length || wanted.some((row, i) => row !== list.children[i])) list.replaceChildren(...wanted);
  list.setAttribute("aria-activedescendant", selected ? rowOf(selected).id : "");
  const place = selected ? `${selected.id} at ${view.sprites.indexOf(selected)}` : "";
  if (selected && place !== revealed) reveal(list, rowOf(selected));
  revealed = place;
});

/** The index of the row at a height, which may lie outside the list. @param {Point} at */
function indexAt({ y }) {
  const first = list.firstElementChild?.getBoundingClientRect();
  return first ? Math.floor((y - first.top) / first.height) : -1;
}

/** @param {Sprite} sprite @param {number} start its index */
function lift(sprite, start) {
  select(sprite.id);
  list.focus({ preventScroll: true });
  rowOf(sprite).className = "lifted";
  /** @param {Point} at */
  const target = (at) => Math.max(0, Math.min(indexAt(at), list.children.length - 1));
  const unmark = () => list.querySelector(".before, .after")?.removeAttribute("class");
  return {
    /** @param {Point} at @param {boolean} inside */
    move(at, inside) {
      unmark();
      const to = target(at);
      if (inside && to !== start) list.children[to].className = to < start ? "before" : "after";
    },
    /** @param {Point} at */
    drop(at) {
      if (target(at) !== start) act({ op: "reorder", sprite: sprite.id, index: target(at) });
    },
    end() {
      unmark();
      rowOf(sprite).className = "";
    },
  };
}

onDrag(list, (at) => {
  const index = indexAt(at);
  const sprite = editor.view.sprites[index];
  return { tap: () => select(sprite?.id), lift: sprite && (() => lift(sprite, index)) };
});

list.addEventListener("keydown", (event) => {
  const { sprites } = editor.view;
  const step = { ArrowUp: -1, ArrowDown: 1, Home: -sprites.length, End: sprites.length }[event.key];
  if (!step) return;
  event.preventDefault();
  const at = sprites.findIndex((sprite) => sprite.id === editor.selectedID);
  if (event.altKey) actOnSelected({ op: "shift", index: step });
  else select(sprites[Math.max(0, Math.min(at + step, sprites.length - 1))]?.id);
});
