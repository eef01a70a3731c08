// The worker's side, on any platform: the module, and what it imports.

/** @import { FromWorker, ToWorker } from "./messages.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(hash: number, seed: number) => number} outflank_start
 * @property {(length: number) => number} outflank_execute
 */

/** A look at a token can take a millisecond, so a search looks only this often. */
const POLL_MILLISECONDS = 20;

/**
 * Makes the handler of a worker's messages.
 * @template Token
 * @param {() => Promise<BufferSource>} load gets the module
 * @param {(token: Token) => boolean} isRevoked
 * @param {(message: FromWorker) => void} post
 * @returns {(message: ToWorker<Token>) => Promise<void>}
 */
export function serve(load, isRevoked, post) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Exports} */
  let exports;
  /** @type {{ bytes: Uint8Array, token: Token }} */
  let current;
  /** @type {{ token?: Token, revoked: boolean, time: number }} */
  let lastLook = { revoked: false, time: -Infinity };
  let onOutput = (/** @type {string} */ text) => post({ kind: "output", text });

  // Addresses arrive as signed numbers.
  const memory = (/** @type {number} */ start, /** @type {number} */ length) =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const host = {
    milliseconds: () => performance.now(),
    is_stopped() {
      const { token } = current;
      if (token !== lastLook.token || (!lastLook.revoked && performance.now() - lastLook.time >= POLL_MILLISECONDS)) {
        lastLook = { token, revoked: isRevoked(token), time: performance.now() };
      }
      return Number(lastLook.revoked);
    },
    read: (/** @type {number} */ start, /** @type {number} */ length) => memory(start, length).set(current.bytes),
    write: (/** @type {number} */ start, /** @type {number} */ length) => onOutput(decoder.decode(memory(start, length))),
  };

  /** @param {number} hash */
  async function start(hash) {
    const { instance } = await WebAssembly.instantiate(await load(), { host });
    exports = /** @type {Exports} */ (instance.exports);
    const toClient = onOutput;
    let refusal = "";
    onOutput = (text) => void (refusal += text);
    if (!exports.outflank_start(hash, Math.random() * 2 ** 32)) throw new Error(refusal.trim());
    onOutput = toClient;
    post({ kind: "ready" });
  }

  return async (message) => {
    try {
      if ("hash" in message) return await start(message.hash);
      current = { bytes: encoder.encode(message.line), token: message.token };
      if (!exports.outflank_execute(current.bytes.length)) post({ kind: "exit" });
    } catch (error) {
      post({ kind: "exit", error: error instanceof Error ? error.message : String(error) });
    }
  };
}
