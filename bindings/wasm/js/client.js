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
    port.listen((news) => {
      if (news.kind === "progress") {
        onProgress?.(news.loaded, news.total);
      } else if (news.kind === "ready") {
        started = true;
        resolve(engine);
      } else if (news.kind === "output") {
        for (const line of news.text.split("\n").slice(0, -1)) onLine(line);
      } else {
        engine.terminate();
        const error = news.error === undefined ? undefined : new Error(news.error);
        if (started) onExit?.(error);
        else reject(error);
      }
    });
    port.post({ hash });
  });
}
