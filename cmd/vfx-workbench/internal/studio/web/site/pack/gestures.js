// The pointer in the preview: hovering, selecting, moving and swapping.
/** @import {Point, Sprite} from "./types.js" */
import { byID, find } from "./dom.js";
import { onDrag } from "./drag.js";
import { act, editor, onChange, select } from "./editor.js";
import { ask, folded } from "./engine.js";
import { mark, onPage, picture, spriteAt } from "./sheet.js";
import { describe, hideTip, showTip } from "./tip.js";

const preview = byID("preview");
const hovered = byID("hovered");
const ghost = find("#ghost", HTMLCanvasElement);

/** @param {Point} [at] */
function hover(at) {
  if (!ghost.hidden) return;
  const sprite = at && spriteAt(at);
  mark(hovered, sprite);
  if (at && sprite) showTip(describe(sprite), at);
  else hideTip();
}

preview.addEventListener("pointermove", (event) => event.pointerType !== "touch" && hover({ x: event.clientX, y: event.clientY }));
preview.addEventListener("pointerleave", () => hover());
onChange(hover);

/** @param {Sprite} sprite @param {Point} from in the window @param {Point} grip on the page */
function lift(sprite, from, grip) {
  const { page, width, height } = sprite;
  select(sprite.id);
  preview.focus({ preventScroll: true });
  Object.assign(ghost, { width, height, className: "box" });
  ghost.getContext("2d")?.drawImage(picture, -sprite.x, -sprite.y);

  let pointer = from;
  let [over, outside] = [false, false];
  const corner = () => {
    const { x, y } = onPage(pointer);
    return { x: Math.round(sprite.x + x - grip.x), y: Math.round(sprite.y + y - grip.y) };
  };
  const partner = () => {
    const other = spriteAt(pointer);
    return other?.id === sprite.id ? undefined : other;
  };
  // The session says whether it may land here.
  const judge = folded(async () => {
    const to = corner();
    const { refusal } = await ask({ op: "check", sprite: sprite.id, page, ...to });
    if (over || outside) return;
    const other = partner();
    ghost.classList.toggle("refused", !other && Boolean(refusal));
    showTip(other ? `Swap with ${other.name}` : `${to.x}, ${to.y}\n${refusal?.reason ?? ""}`, pointer);
  });

  return {
    /** @param {Point} at @param {boolean} inside */
    move(at, inside) {
      [pointer, outside] = [at, !inside];
      mark(ghost, { ...(inside ? corner() : sprite), width, height });
      mark(hovered, inside ? partner() : undefined);
      if (inside) return void judge();
      ghost.classList.remove("refused");
      showTip("Let go to cancel", at);
    },
    drop() {
      const other = partner();
      act({ sprite: sprite.id, ...(other ? { op: "swap", other: other.id } : { op: "move", page: editor.page, ...corner() }) });
    },
    end() {
      over = ghost.hidden = true;
      hover();
    },
  };
}

onDrag(preview, (at) => {
  const [sprite, grip] = [spriteAt(at), onPage(at)];
  return { tap: () => select(sprite?.id), lift: sprite && (() => lift(sprite, at, grip)) };
});
