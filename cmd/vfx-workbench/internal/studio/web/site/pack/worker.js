// Runs the Go session off the page's thread, one request at a time.
/** @import {Reply, Request, Source} from "./types.js" */
import "../wasm_exec.js";

const scope = /** @type {any} */ (globalThis);

/** @typedef {{request: Request, sources: Source[]}} Message */

/** Every request that changed the layout, and what came of it. @type {{message: Message, revision: number, sprites: number}[]} */
const steps = [];
let revision = 0;
/** Fails the request that the session has in hand. @type {(cause: unknown) => void} */
let died = () => {};

async function compile() {
  // Not streamed, since that needs a content type that some static hosts lack.
  const response = await fetch("editor.wasm");
  if (!response.ok) throw new Error(`editor.wasm answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

const program = compile();

async function start() {
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(await program, go.importObject)).then(() => died("out of memory"), (/** @type {unknown} */ cause) => died(cause));
}

/** @param {unknown} cause */
function stop(cause) {
  postMessage({ stopped: cause instanceof Error ? cause.message : String(cause) });
}

/** Lets Go read only the files that it wants. @param {Source} source */
function readable({ name, file, inFolder }) {
  const read = () => {
    try {
      return new Uint8Array(new scope.FileReaderSync().readAsArrayBuffer(file));
    } catch {
      return null;
    }
  };
  return { name, inFolder, size: file.size, read };
}

/** @param {Message} message @returns {Promise<Reply>} */
async function run({ request, sources }) {
  /** @type {Reply & {json: string}} */
  const { json, files, picture } = await new Promise((resolve, reject) => {
    died = reject;
    scope.handle(JSON.stringify(request), sources.map(readable), resolve);
  });
  return { ...JSON.parse(json), files, picture };
}

/** Starts a session that has died again, and takes it through the same steps. @returns {Promise<Reply>} */
async function recover() {
  await start();
  let reason = "The packer ran out of memory or failed, so that was not done. It has been started again, with your layout.";
  for (const [i, step] of steps.entries()) {
    const { view } = await run(step.message);
    if (view?.revision === step.revision && view.sprites.length === step.sprites) continue;
    reason = "The packer failed, and was started again. A file has changed since it was added, so the layout is as it was at that step.";
    steps.length = i + 1;
    Object.assign(step, { revision: view?.revision, sprites: view?.sprites.length });
  }
  return { ...(await run({ request: { op: "view" }, sources: [] })), refusal: { reason } };
}

/** @param {Message} message */
async function answer(message) {
  const reply = await run(message).catch(recover);
  const { view, refusal, files = [], picture } = reply;
  if (view && view.revision !== revision && !refusal) steps.push({ message, revision: view.revision, sprites: view.sprites.length });
  revision = view?.revision ?? revision;
  postMessage(reply, { transfer: [...files.map((file) => file.bytes.buffer), ...(picture ? [picture.data.buffer] : [])] });
}

let queue = start().catch(stop);
addEventListener("message", (event) => {
  queue = queue.then(() => answer(event.data)).catch(stop);
});
