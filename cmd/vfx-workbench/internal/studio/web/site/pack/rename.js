// The selected sprite's name, and the field that takes its place to change it.
/** @import {Sprite} from "./types.js" */
import { byID, find, showName } from "./dom.js";
import { act, editor, onChange } from "./editor.js";
import { flag, unflag } from "./refused.js";

const title = byID("name");
const field = find("#new-name", HTMLInputElement);

/** Set while the field is open. @type {{sprite: Sprite, sent: string} | undefined} */
let renaming;

export function startRenaming() {
  const sprite = editor.selected;
  if (!sprite) return;
  renaming = { sprite, sent: sprite.name };
  [title.hidden, field.hidden, field.value] = [true, false, sprite.name];
  unflag([field]);
  field.focus();
  field.select();
}

function close() {
  renaming = undefined;
  if (document.activeElement === field) byID("panel").focus({ preventScroll: true });
  [title.hidden, field.hidden] = [false, true];
  unflag([field]);
}

async function send() {
  const [mine, name] = [renaming, field.value.trim()];
  if (mine?.sprite.name === name) return close();
  if (!mine || mine.sent === name) return;
  mine.sent = name;
  const { refusal } = await act({ op: "rename", sprite: mine.sprite.id, name });
  if (renaming !== mine) return;
  if (refusal) flag([field], refusal, close);
  else close();
}

onChange(() => {
  const sprite = editor.selected;
  if (renaming && renaming.sprite.id !== sprite?.id) {
    send();
    close();
  }
  if (sprite) showName(title, sprite.name);
  title.title = sprite?.name ?? "";
});

byID("rename").addEventListener("click", startRenaming);
field.addEventListener("blur", send);
field.addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.stopPropagation();
  if (event.key === "Enter") send();
  else close();
});
