// The page's end of the line to the worker.
/** @import {Reply, Request, Source} from "./types.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** Replies come in the order of the requests. @type {((reply: Reply) => void)[]} */
const waiting = [];
/** @type {Reply | undefined} */
let stopped;

/** @param {string} cause */
function stop(cause) {
  stopped ??= { refusal: { reason: `The packer is not running (${cause}). Reload the page.` } };
  for (const resolve of waiting.splice(0)) resolve(stopped);
}

worker.addEventListener("message", ({ data }) => (data.stopped ? stop(data.stopped) : waiting.shift()?.(data)));
worker.addEventListener("error", (event) => stop(event.message ?? "its script did not load"));

let jobs = 0;

/**
 * Shows the page as busy until a job ends.
 * @template T
 * @param {Promise<T>} job
 */
export function busyWith(job) {
  jobs++;
  document.body.setAttribute("aria-busy", "true");
  return job.finally(() => setTimeout(() => document.body.setAttribute("aria-busy", String(--jobs > 0)))); // one job may lead to another
}

/** @param {Request} request @param {Source[]} sources @returns {Promise<Reply>} */
export function ask(request, sources = []) {
  worker.postMessage({ request, sources });
  return busyWith(new Promise((resolve) => (stopped ? resolve(stopped) : waiting.push(resolve))));
}

/**
 * Wraps a job so that calls made while it runs fold into one more run.
 * @param {() => Promise<void>} job
 */
export function folded(job) {
  let calls = 0;
  return async () => {
    if (calls++ > 0) return;
    while (calls > 0) {
      const served = calls;
      await job();
      calls -= served;
    }
  };
}
