// The engine in a worker thread of Node.

import { Worker } from "node:worker_threads";
import { drive } from "./client.js";

/** @import { Port, Tokens } from "./messages.js" */

/** @type {typeof import("./index.js").startEngine} */
export function startEngine(options) {
  // Tokens count up, and those below this number have been revoked.
  const oldestGood = new Int32Array(new SharedArrayBuffer(4));
  /** @type {Tokens<number>} */
  const tokens = {
    issue: () => Atomics.load(oldestGood, 0),
    revoke: (token) => void Atomics.store(oldestGood, 0, token + 1),
  };
  // Flags such as --input-type, which a worker would inherit, keep it from starting.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { workerData: oldestGood, execArgv: [] });
  /** @type {Port<number>} */
  const port = {
    post: (message) => worker.postMessage(message),
    listen(onMessage) {
      worker.on("message", onMessage);
      worker.on("error", (error) => onMessage({ kind: "exit", error: String(error) }));
    },
    terminate: () => void worker.terminate(),
  };
  return drive(port, tokens, options);
}
