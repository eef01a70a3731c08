// The engine in a browser's worker.

import { drive } from "./client.js";

/** @import { Port, Tokens } from "./messages.js" */

/**
 * Shared memory would need headers that most static hosts do not send. The address of a blob needs none:
 * a worker can request it without yielding, and the request fails once it has been revoked.
 * @type {Tokens<string>}
 */
const tokens = { issue: () => URL.createObjectURL(new Blob()), revoke: (token) => URL.revokeObjectURL(token) };

/** @type {typeof import("./index.js").startEngine} */
export function startEngine(options) {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  /** @type {Port<string>} */
  const port = {
    post: (message) => worker.postMessage(message),
    listen(onMessage) {
      worker.onmessage = (event) => onMessage(event.data);
      worker.onerror = (event) => onMessage({ kind: "exit", error: event.message || "the worker could not be loaded" });
    },
    terminate: () => worker.terminate(),
  };
  return drive(port, tokens, options);
}
