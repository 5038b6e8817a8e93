// Dragging by mouse, pen or finger. A finger holds still first, so that a swipe scrolls.
// A drag that is let go outside its area is cancelled.
/** @import {Point} from "./types.js" */

/** @typedef {{move: (at: Point, inside: boolean) => void, drop: (at: Point) => void, end: () => void}} Drag */
/** @typedef {{tap: () => void, lift?: () => Drag}} Press What was pressed: it is lifted if the press becomes a drag. */

const HOLD_MS = 300;
const EDGE = 20; // within this of its edge, the area scrolls

/**
 * @param {HTMLElement} area
 * @param {(at: Point) => Press} press finds what is at a point of the window. It is asked as the pointer lands,
 *   since that also ends any typing, whose answer may move things.
 */
export function onDrag(area, press) {
  /** @type {Drag | undefined} */
  let drag;
  // The browser decides whether a touch may be held back when it starts, so this is always on.
  area.addEventListener("touchmove", (event) => drag && event.cancelable && event.preventDefault(), { passive: false });

  area.addEventListener("pointerdown", (down) => {
    const onScrollbar = down.target === area && (down.offsetX >= area.clientWidth || down.offsetY >= area.clientHeight);
    if (down.button !== 0 || !down.isPrimary || onScrollbar) return;
    const from = { x: down.clientX, y: down.clientY };
    const { tap, lift } = press(from);
    const finger = down.pointerType === "touch";
    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    let at = from;
    let moved = false;

    const follow = () => drag?.move(at, holds(area, at));
    const begin = () => {
      drag = lift?.();
      follow();
    };
    const hold = finger ? setTimeout(begin, HOLD_MS) : 0;
    const scrolling = setInterval(() => drag && moved && scrollToward(area, at) && follow(), 30);
    const finish = () => {
      clearTimeout(hold);
      clearInterval(scrolling);
      listeners.abort();
      drag?.end();
      drag = undefined;
    };

    addEventListener("pointermove", (event) => {
      if (event.pointerId !== down.pointerId) return;
      at = { x: event.clientX, y: event.clientY };
      if (!moved && Math.hypot(at.x - from.x, at.y - from.y) > (finger ? 8 : 3)) {
        moved = true;
        // By the events' own times, since a busy page may hear of a swipe after the hold is up.
        if (!finger) begin();
        else if (event.timeStamp - down.timeStamp < HOLD_MS) finish();
      }
      follow();
    }, options);
    addEventListener("pointerup", (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (!moved) tap();
      else if (holds(area, at)) drag?.drop(at);
      finish();
    }, options);
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish();
    }, options);
    addEventListener("pointercancel", finish, options);
    addEventListener("contextmenu", (event) => (finger ? event.preventDefault() : finish()), options);
  });
}

/** @param {HTMLElement} area @param {Point} at */
function holds(area, { x, y }) {
  const { left, right, top, bottom } = area.getBoundingClientRect();
  return x >= left && x < right && y >= top && y < bottom;
}

/** Reports whether the area scrolled. @param {HTMLElement} area @param {Point} at */
function scrollToward(area, at) {
  const { left, right, top, bottom } = area.getBoundingClientRect();
  const { scrollLeft, scrollTop } = area;
  /** @param {number} v @param {number} low @param {number} high */
  const step = (v, low, high) => (v < low + EDGE ? -12 : v > high - EDGE ? 12 : 0);
  area.scrollBy(step(at.x, left, right), step(at.y, top, bottom));
  return area.scrollLeft !== scrollLeft || area.scrollTop !== scrollTop;
}

/** Scrolls an area, and not the window, just enough to show a part. @param {HTMLElement} area @param {Element} part */
export function reveal(area, part) {
  const outer = area.getBoundingClientRect();
  const inner = part.getBoundingClientRect();
  /** @param {number} before @param {number} after */
  const shift = (before, after) => (before < 0 && after < 0 ? Math.max(before, after) : before > 0 && after > 0 ? Math.min(before, after) : 0);
  area.scrollBy(shift(inner.left - outer.left, inner.right - outer.left - area.clientWidth), shift(inner.top - outer.top, inner.bottom - outer.top - area.clientHeight));
}
