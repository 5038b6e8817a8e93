// The selected sprite's panel, with its rotation and removal.
import { byID } from "./dom.js";
import { actOnSelected, editor, onChange, select } from "./editor.js";
import "./position.js";
import "./rename.js";

const panel = byID("panel");

onChange(() => {
  const { view, selected: sprite } = editor;
  if (!sprite && panel.contains(document.activeElement)) byID("preview").focus({ preventScroll: true });
  panel.hidden = !sprite;
  // It holds the panel's room, so that selecting moves nothing that is under a finger.
  byID("no-selection").hidden = Boolean(sprite) || view.sprites.length === 0;
  if (!sprite) return;
  const shared = sprite.aliasOf ? `, and moves with ${sprite.aliasOf}` : "";
  byID("about").textContent = `${sprite.width}×${sprite.height} of ${sprite.originalWidth}×${sprite.originalHeight} px${shared}`;
  byID("rotate").ariaPressed = String(sprite.rotated);
});

byID("rotate").addEventListener("click", () => actOnSelected({ op: "rotate" }));
byID("remove").addEventListener("click", () => actOnSelected({ op: "remove" }));
byID("deselect").addEventListener("click", () => select());
