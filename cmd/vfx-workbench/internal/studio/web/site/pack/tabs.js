// A tab for each page, with its size and fill.
import { byID, make } from "./dom.js";
import { reveal } from "./drag.js";
import { editor, onChange, showPage } from "./editor.js";

const tabs = byID("tabs");

/** @param {number} page */
function tabFor(page) {
  const tab = Object.assign(make("button", `Page ${page}`, make("small")), { role: "tab" });
  tab.setAttribute("aria-controls", "preview");
  tab.addEventListener("click", () => showPage(page));
  return tab;
}

// The tabs are kept, since a click on one that is replaced meanwhile is lost.
onChange(() => {
  const focused = tabs.contains(document.activeElement);
  const { pages } = editor.view;
  while (tabs.children.length > pages.length) tabs.lastElementChild?.remove();
  while (tabs.children.length < pages.length) tabs.append(tabFor(tabs.children.length));
  const buttons = [...tabs.querySelectorAll("button")];
  for (const [i, { width, height, fill }] of pages.entries()) {
    buttons[i].children[0].textContent = fill > 0 ? `${width}×${height} · ${(fill * 100).toFixed(1)}% full` : "Empty; not downloaded";
    Object.assign(buttons[i], { ariaSelected: String(i === editor.page), tabIndex: i === editor.page ? 0 : -1 });
  }
  const current = buttons[editor.page];
  if (current) reveal(tabs, current);
  if (focused) current?.focus();
});

tabs.addEventListener("keydown", (event) => {
  const page = { ArrowLeft: editor.page - 1, ArrowRight: editor.page + 1, Home: 0, End: Infinity }[event.key];
  if (page === undefined) return;
  event.preventDefault();
  showPage(page);
});
