// The preview's scale. It fits the page until the user chooses one.
/** @import {Point} from "./types.js" */
import { byID } from "./dom.js";
import { editor, onChange } from "./editor.js";

const LEAST = 1 / 64;
const MOST = 32;
const MOST_FITTED = 8;
const preview = byID("preview");
const sheet = byID("sheet");

/** CSS pixels for each pixel of the page. */
export let zoom = 1;
let fitting = true;

/** @param {number} scale */
function apply(scale) {
  zoom = Math.max(LEAST, Math.min(scale, MOST));
  sheet.style.setProperty("--zoom", String(zoom));
  sheet.classList.toggle("enlarged", zoom >= 1);
  byID("zoom").textContent = `${Math.round(zoom * 100)}%`;
}

function fitted() {
  const page = editor.view.pages[editor.page];
  if (!page) return 1;
  const margin = 2 * parseFloat(getComputedStyle(preview).paddingLeft) + 1;
  const scale = Math.min((preview.offsetWidth - margin) / page.width, (preview.offsetHeight - margin) / page.height, MOST_FITTED);
  return scale > 1 ? Math.floor(scale) : scale;
}

/** Zooms about a point of the window, or the preview's middle. @param {number} scale @param {Point} [about] */
function zoomTo(scale, about) {
  const frame = preview.getBoundingClientRect();
  const { x, y } = about ?? { x: frame.left + frame.width / 2, y: frame.top + frame.height / 2 };
  const { left, top } = sheet.getBoundingClientRect();
  const before = zoom;
  fitting = false;
  apply(scale);
  const after = sheet.getBoundingClientRect();
  preview.scrollBy(after.left + ((x - left) * zoom) / before - x, after.top + ((y - top) * zoom) / before - y);
}

byID("zoom-in").addEventListener("click", () => zoomTo(2 ** (Math.floor(Math.log2(zoom)) + 1)));
byID("zoom-out").addEventListener("click", () => zoomTo(2 ** (Math.ceil(Math.log2(zoom)) - 1)));
byID("zoom").addEventListener("click", () => zoomTo(1));
byID("fit").addEventListener("click", () => {
  fitting = true;
  apply(fitted());
});
preview.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return; // a pinch on a trackpad comes with Ctrl too
  event.preventDefault();
  zoomTo(zoom * 2 ** (-event.deltaY / 240), { x: event.clientX, y: event.clientY });
}, { passive: false });

new ResizeObserver(() => fitting && apply(fitted())).observe(preview, { box: "border-box" });

let lastPage = 0;
onChange(() => {
  // Under the user's hands, a page only ever shrinks to fit.
  const steady = editor.view.manual && editor.page === lastPage;
  if (fitting) apply(steady ? Math.min(zoom, fitted()) : fitted());
  lastPage = editor.page;
});
