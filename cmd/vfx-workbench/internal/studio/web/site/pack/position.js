// The selected sprite's X, Y and page. They are tried together, since a free place is
// seldom in line with the old one, and only ever on the sprite that they were typed for.
/** @import {Sprite} from "./types.js" */
import { byID, find, typed, typing } from "./dom.js";
import { act, actOnSelected, editor, onChange } from "./editor.js";
import { flag, unflag } from "./refused.js";

const form = find("#position", HTMLFormElement);
const x = find("#x", HTMLInputElement);
const y = find("#y", HTMLInputElement);
const page = find("#page", HTMLSelectElement);

/** Set while the fields hold what was typed, and not where the sprite is. @type {{sprite: Sprite, sent: boolean} | undefined} */
let draft;

async function send() {
  if (!draft || draft.sent) return;
  const mine = Object.assign(draft, { sent: true });
  const { refusal } = await act({ op: "move", sprite: mine.sprite.id, page: Number(page.value), x: typed(x), y: typed(y) });
  if (draft !== mine) return;
  if (refusal) flag([x, y], refusal, forget);
  else forget();
}

function forget() {
  draft = undefined;
  unflag([x, y]);
  const sprite = editor.selected;
  if (!sprite) return;
  for (const field of [x, y]) typing.delete(field);
  [x.value, y.value, page.value] = [sprite.x, sprite.y, sprite.page].map(String);
}

/** @param {Sprite} a @param {Sprite} b */
const samePlace = (a, b) => a.x === b.x && a.y === b.y && a.page === b.page;

onChange(() => {
  const { view, selected: sprite } = editor;
  const another = draft?.sprite.id !== sprite?.id;
  if (another) send();
  const chosen = page.value;
  page.replaceChildren(...view.pages.map((_, i) => new Option(String(i))), new Option("New", String(view.pages.length)));
  if (!draft || !sprite || another || (draft.sent && !samePlace(draft.sprite, sprite))) return forget();
  draft.sprite = sprite;
  page.value = chosen;
});

for (const field of [x, y]) {
  field.addEventListener("input", (event) => {
    draft = editor.selected && { sprite: editor.selected, sent: false };
    unflag([x, y]);
    const stepped = !(event instanceof InputEvent) || ["", "insertReplacementText"].includes(event.inputType);
    if (stepped) send(); // by the field's own arrows
  });
}
page.addEventListener("change", () => {
  if (!draft) return actOnSelected({ op: "toPage", page: Number(page.value) });
  draft = { ...draft, sent: false };
  send();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  draft &&= { ...draft, sent: false };
  send();
});
form.addEventListener("focusout", ({ relatedTarget }) => (relatedTarget instanceof Node && form.contains(relatedTarget)) || send());
byID("panel").addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !draft) return;
  event.stopPropagation(); // the next one deselects
  forget();
}, true);
