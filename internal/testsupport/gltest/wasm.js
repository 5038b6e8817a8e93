// Runs a Go program in the page, for RunInBrowser.

/**
 * What wasm_exec.js defines, and the count that tests read.
 * @typedef {object} Globals
 * @property {new () => Runtime} Go
 * @property {{ writeSync: (fd: number, bytes: Uint8Array) => number }} fs
 * @property {number} callsIntoJS
 */

/**
 * @typedef {object} Runtime
 * @property {string[]} argv
 * @property {Record<string, string>} env
 * @property {(code: number) => void} exit
 * @property {Map<number, number>} _scheduledTimeouts
 * @property {{ gojs: Record<string, (stack: number) => void> }} importObject
 * @property {(instance: WebAssembly.Instance) => Promise<void>} run
 */

const globals = /** @type {Globals} */ (/** @type {unknown} */ (globalThis));

/**
 * @param {{ Args: string[] | null, Env: Record<string, string> | null }} program
 * @returns {Promise<{ Code: number, Output: string }>}
 */
export async function run(program) {
  const result = { Code: -1, Output: "" };
  const go = new globals.Go();
  go.argv = ["main", ...(program.Args ?? [])];
  go.env = program.Env ?? {};
  go.exit = (code) => {
    result.Code = code;
    // Go leaves its timers running, and each throws when it finds the program gone.
    go._scheduledTimeouts.forEach((timer) => clearTimeout(timer));
  };
  const decoder = new TextDecoder();
  globals.fs.writeSync = (_, bytes) => {
    result.Output += decoder.decode(bytes, { stream: true });
    return bytes.length;
  };

  globals.callsIntoJS = 0;
  const imports = go.importObject.gojs;
  for (const [name, call] of Object.entries(imports)) {
    // The garbage collector calls finalizeRef at times of its own.
    if (name.startsWith("syscall/js.") && name !== "syscall/js.finalizeRef") {
      imports[name] = (stack) => {
        globals.callsIntoJS++;
        call(stack);
      };
    }
  }

  const { instance } = await WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject);
  await go.run(instance);
  return result;
}
