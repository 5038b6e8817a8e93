// The note that follows the pointer.
/** @import {Point, Sprite} from "./types.js" */
import { byID } from "./dom.js";

const GAP = 16;
const tip = byID("tip");

/** @param {Sprite} sprite */
export const describe = ({ name, x, y, width, height, rotated }) => `${name}\n${x}, ${y} · ${width}×${height}${rotated ? " · rotated" : ""}`;

/** Above the pointer, where a finger does not cover it. @param {string} text @param {Point} at */
export function showTip(text, at) {
  tip.textContent = text;
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(at.x + GAP, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${Math.max(0, at.y - tip.offsetHeight - GAP)}px`;
}

export function hideTip() {
  tip.hidden = true;
}
