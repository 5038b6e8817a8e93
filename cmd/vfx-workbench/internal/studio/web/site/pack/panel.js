// The selected sprite's position, page, rotation and removal.
import { byID, fill, find, typed } from "./dom.js";
import { actOnSelected, editor, onChange, select } from "./editor.js";

const panel = byID("panel");
const x = find("#x", HTMLInputElement);
const y = find("#y", HTMLInputElement);
const page = find("#page", HTMLSelectElement);

onChange(() => {
  const { view, selected: sprite } = editor;
  if (!sprite && panel.contains(document.activeElement)) byID("preview").focus({ preventScroll: true });
  panel.hidden = !sprite;
  if (!sprite) return;
  const shared = sprite.aliasOf ? `, and moves with ${sprite.aliasOf}` : "";
  byID("name").textContent = sprite.name;
  byID("about").textContent = `${sprite.width}×${sprite.height} of ${sprite.originalWidth}×${sprite.originalHeight} px${shared}`;
  byID("rotate").ariaPressed = String(sprite.rotated);
  page.replaceChildren(...view.pages.map((_, i) => new Option(String(i))), new Option("New", String(view.pages.length)));
  fill(x, sprite.x);
  fill(y, sprite.y);
  fill(page, sprite.page);
});

for (const field of [x, y]) {
  field.addEventListener("change", () => actOnSelected({ op: "move", page: editor.page, x: typed(x), y: typed(y) }));
}
page.addEventListener("change", () => actOnSelected({ op: "toPage", page: Number(page.value) }));
byID("rotate").addEventListener("click", () => actOnSelected({ op: "rotate" }));
byID("remove").addEventListener("click", () => actOnSelected({ op: "remove" }));
byID("deselect").addEventListener("click", () => select());
