// The page on show: its picture, the outlines on it, and where things lie.
/** @import {Point, Rect} from "./types.js" */
import { byID, find } from "./dom.js";
import { reveal } from "./drag.js";
import { editor, onChange } from "./editor.js";
import { ask, folded } from "./engine.js";
import { report } from "./messages.js";
import { zoom } from "./zoom.js";

const sheet = byID("sheet");
/** Only for looking at: nothing is read back from it. */
export const picture = find("#picture", HTMLCanvasElement);

const spritesOnShow = () => editor.view.sprites.filter((sprite) => sprite.page === editor.page && !sprite.aliasOf);

/** Turns a point of the window into one of the page. @param {Point} at */
export function onPage({ x, y }) {
  const { left, top } = sheet.getBoundingClientRect();
  return { x: (x - left) / zoom, y: (y - top) / zoom };
}

/** @param {Point} at in the window */
export function spriteAt(at) {
  const { x, y } = onPage(at);
  return spritesOnShow().find((s) => x >= s.x && x < s.x + s.width && y >= s.y && y < s.y + s.height);
}

/** Lays a box over a rectangle of the page, or hides it. @param {HTMLElement} box @param {Rect} [rect] */
export function mark(box, rect) {
  box.hidden = !rect;
  if (!rect) return;
  const { x: left, y: top, width, height } = rect;
  for (const [side, length] of Object.entries({ left, top, width, height })) box.style.setProperty(side, `calc(${length}px * var(--zoom))`);
}

const repaint = folded(async () => {
  const reply = await ask({ op: "picture", page: editor.page });
  if (reply.refusal) report(reply);
  if (!reply.picture) return;
  picture.width = reply.picture.width;
  picture.height = reply.picture.height;
  picture.getContext("2d")?.putImageData(reply.picture, 0, 0);
  mark(picture, { x: 0, y: 0, width: picture.width, height: picture.height });
});

let painted = "";
let revealed = 0;
onChange(() => {
  const { view, selected, selectedID } = editor;
  const page = view.pages[editor.page];
  byID("empty").hidden = Boolean(page);
  mark(sheet, page && { x: 0, y: 0, ...page });
  mark(byID("selected"), selected);
  if (selected && selectedID !== revealed) reveal(byID("preview"), byID("selected"));
  revealed = selectedID;

  const wanted = `${view.revision} ${editor.page}`;
  if (!page || wanted === painted) return;
  painted = wanted;
  find("#sheet svg", SVGElement).setAttribute("viewBox", `0 0 ${page.width} ${page.height}`);
  find("#outlines", SVGElement).setAttribute("d", spritesOnShow().map((s) => `M${s.x} ${s.y}h${s.width}v${s.height}h${-s.width}z`).join(""));
  repaint();
});
