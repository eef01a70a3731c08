// Taking the engine's lines apart.

/** @import { Certainty, Replies, Value } from "./types.js" */

const ERROR = "info string error: ";
const INFO = /^info depth (\d+) multipv \d+ score cp (-?\d+) certainty (\w+) .*? pv (.+)/;

/**
 * The line's object, if it is a reply of this kind.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {string} line
 * @returns {Replies[Name] | null}
 */
export function objectIn(name, line) {
  return line.startsWith(`${name} {`) ? JSON.parse(line.slice(name.length)) : null;
}

/**
 * The first reply of this kind among the lines.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {string[]} lines
 * @returns {Replies[Name]}
 */
export function replyIn(name, lines) {
  const reply = lines.map((line) => objectIn(name, line)).find((object) => object !== null);
  if (!reply) throw new Error(`the engine did not answer ${name}`);
  return reply;
}

/** @param {string} line */
export function errorIn(line) {
  return line.startsWith(ERROR) ? line.slice(ERROR.length) : null;
}

/**
 * @param {string} line
 * @returns {Value | null}
 */
export function infoIn(line) {
  const [, depth, score, certainty, pv] = INFO.exec(line) ?? [];
  if (!pv) return null;
  const [moves, kind] = [pv.split(" "), /** @type {Certainty} */ (certainty)];
  return { move: moves[0] ?? "", score: Number(score) / 100, kind, depth: Number(depth), line: moves };
}
