// The WebAssembly engine in Node, with no page.

import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./harness.js";

/** @typedef {(lines: string, last: string) => Promise<string[]>} Ask Gives the replies up to the first that starts with `last`. */

/**
 * @param {typeof import("../../bindings/wasm/js/index.js").startEngine} startEngine
 * @param {{ hash?: number }} [options]
 */
export async function converse(startEngine, options) {
  const output = new EventEmitter();
  const engine = await startEngine({ onLine: (line) => output.emit("line", line), ...options });
  /** @type {Ask} */
  const ask = async (lines, last) => {
    /** @type {string[]} */
    const replies = [];
    const events = on(output, "line");
    engine.send(lines);
    for await (const [line] of events) if (replies.push(line) && line.startsWith(last)) break;
    return replies;
  };
  return { engine, ask };
}

/**
 * Makes the searches of `outflank bench`, and counts their nodes.
 * @param {Ask} ask
 * @param {string} depth
 */
export async function benchNodes(ask, depth) {
  let nodes = 0;
  for (const board of readFileSync(join(ROOT, "src/cli/measure/positions.txt"), "utf8").trim().split("\n")) {
    const isSolved = board.split("-").length - 1 <= 22;
    const lines = await ask(`uginewgame\nposition fen ${board}\ngo depth ${isSolved ? 64 : depth}`, "bestmove");
    nodes += Number(lines.at(-2)?.match(/ nodes (\d+)/)?.[1]);
  }
  return nodes;
}
