// A tab for each page, with its size and fill.
import { byID, make } from "./dom.js";
import { reveal } from "./drag.js";
import { editor, onChange, showPage } from "./editor.js";

const tabs = byID("tabs");

onChange(() => {
  const focused = tabs.contains(document.activeElement);
  const buttons = editor.view.pages.map(({ width, height, fill }, i) => {
    const about = fill > 0 ? `${width}×${height} · ${(fill * 100).toFixed(1)}% full` : "Empty; not downloaded";
    const tab = make("button", `Page ${i}`, make("small", about));
    Object.assign(tab, { role: "tab", ariaSelected: String(i === editor.page), tabIndex: i === editor.page ? 0 : -1 });
    tab.setAttribute("aria-controls", "preview");
    tab.addEventListener("click", () => showPage(i));
    return tab;
  });
  tabs.replaceChildren(...buttons);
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
