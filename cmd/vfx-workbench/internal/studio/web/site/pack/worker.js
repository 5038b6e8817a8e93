// Runs the Go session off the page's thread, one request at a time.
/** @import {Reply, Request, Source} from "./types.js" */
import "../wasm_exec.js";

const scope = /** @type {any} */ (globalThis);

async function start() {
  // Not streamed, since that needs a content type that some static hosts lack.
  const response = await fetch("editor.wasm");
  if (!response.ok) throw new Error(`editor.wasm answered ${response.status}`);
  const go = new scope.Go();
  const program = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  go.run(program.instance).then(() => stop("it may have run out of memory"), stop);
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

/** @param {{request: Request, sources: Source[]}} message */
async function answer({ request, sources }) {
  /** @type {Reply & {json: string}} */
  const { json, files = [], picture } = await new Promise((resolve) => scope.handle(JSON.stringify(request), sources.map(readable), resolve));
  const transfer = [...files.map((file) => file.bytes.buffer), ...(picture ? [picture.data.buffer] : [])];
  postMessage({ ...JSON.parse(json), files, picture }, { transfer });
}

let queue = start().catch(stop);
addEventListener("message", (event) => {
  queue = queue.then(() => answer(event.data)).catch(stop);
});
