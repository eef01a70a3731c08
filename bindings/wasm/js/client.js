// The caller's side of a worker, on any platform.

/** @import { Engine, EngineOptions } from "./index.js" */
/** @import { Port, Tokens } from "./messages.js" */

/** The lines of each dialect that end the searches before them. */
const STOPPING = /^\s*(?:(?:engine-protocol\s+)?(?:stop|quit)|\?)\s*$/i;

/**
 * @template Token
 * @param {Port<Token>} port
 * @param {Tokens<Token>} tokens
 * @param {EngineOptions} options
 * @returns {Promise<Engine>}
 */
export function drive(port, tokens, { onLine, onProgress, onExit, hash = 64 }) {
  let token = tokens.issue();
  let started = false;
  /** @type {Engine} */
  const engine = {
    send(lines) {
      for (const line of lines.replace(/\n$/, "").split("\n")) {
        if (STOPPING.test(line)) {
          tokens.revoke(token);
          token = tokens.issue();
        }
        port.post({ line, token });
      }
    },
    terminate() {
      tokens.revoke(token);
      port.terminate();
    },
  };
  return new Promise((resolve, reject) => {
    port.listen((message) => {
      if (message.kind === "progress") {
        onProgress?.(message.loaded, message.total);
      } else if (message.kind === "ready") {
        started = true;
        resolve(engine);
      } else if (message.kind === "output") {
        for (const line of message.text.split("\n").slice(0, -1)) onLine(line);
      } else {
        engine.terminate();
        const error = message.error === undefined ? undefined : new Error(message.error);
        if (started) onExit?.(error);
        else reject(error);
      }
    });
    port.post({ hash });
  });
}
