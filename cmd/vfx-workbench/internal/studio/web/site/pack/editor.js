// What is on show: the worker's last view, the page and the selection.
/** @import {Request, Source, View} from "./types.js" */
import { ask } from "./engine.js";
import { report } from "./messages.js";

export const editor = {
  /** @type {View} */
  view: { revision: -1, preset: "tight", changed: false, options: {}, pages: [], sprites: [], manual: false, canUndo: false, canRedo: false, unsaved: false },
  page: 0,
  selectedID: 0,
  get selected() {
    return this.view.sprites.find((sprite) => sprite.id === this.selectedID);
  },
};

/** @type {(() => void)[]} */
const renderers = [];

/** Calls render after every change. @param {() => void} render */
export function onChange(render) {
  renderers.push(render);
}

/** @param {number} page */
export function showPage(page) {
  editor.page = Math.max(0, Math.min(page, editor.view.pages.length - 1));
  if (editor.selected?.page !== editor.page) editor.selectedID = 0;
  for (const render of renderers) render();
}

/** Selects a sprite and turns to its page, or with no id deselects. */
export function select(id = 0) {
  editor.selectedID = id;
  showPage(editor.selected?.page ?? editor.page);
}

/** Sends a request and shows its outcome. @param {Request} request @param {Source[]} [sources] */
export async function act(request, sources) {
  const reply = await ask(request, sources);
  editor.view = reply.view ?? editor.view;
  report(reply);
  select(editor.selectedID);
  return reply;
}

/** Sends a request about the selected sprite, if there is one. @param {Request} request */
export function actOnSelected(request) {
  if (editor.selected) act({ ...request, sprite: editor.selectedID });
}
