// The address holds the game, and the history entry behind it holds all the rest.

import { branchOf, endOf, pathTo, squaresTo } from "./tree.js";

/** @import { Branch, Node, Saved, State, Tags } from "./types.js" */

/** A later version is ignored, and the game is read from the address. */
const VERSION = 2;
const NAMES = /** @type {const} */ (["black", "white", "event", "date"]);
/** The address has these only where the moves do not show the result. */
const OUTCOME = /** @type {const} */ (["result", "winner", "ending"]);
/** Some browsers refuse to rewrite the address more than a few times a second. */
const RETRY_MILLISECONDS = 1000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/**
 * The state as plain data.
 * @param {State} state
 * @returns {Saved}
 */
export function packState({ game: { root, ...game }, cursor, ...rest }) {
  return { ...rest, version: VERSION, game, root: pack(root), path: pathTo(cursor).map(({ move }) => move) };
}

/**
 * @param {Saved | null} saved
 * @returns {State | null}
 */
export function unpackState(saved) {
  if (!saved || !(saved.version <= VERSION)) return null;
  const { version, game, root: branch, path, ...rest } = saved;
  const root = unpack(branch, null);
  const cursor = path.reduce((node, move) => node.children.find((child) => child.move === move) ?? node, root);
  // The verdicts of version 1 have no sentences, so its review is made again.
  return { ...rest, cursor, game: { ...game, root, review: version === 1 && game.review ? { state: "running", done: 0 } : game.review } };
}

/**
 * @param {State} state
 * @param {"replaceState" | "pushState"} how
 */
export function save(state, how = "replaceState") {
  clearTimeout(retry);
  try {
    history[how](packState(state), "", `#${fragment(state)}`);
  } catch {
    retry = setTimeout(() => save(state, how), RETRY_MILLISECONDS);
  }
}

export function restore() {
  clearTimeout(retry);
  return unpackState(history.state);
}

/** What the address asks for, as commands for the engine to check. There is nothing if it names no game. */
export function requested() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game")) return null;
  const start = fields.has("from") ? `fen ${fields.get("from")}` : "startpos";
  /** @type {Tags} */
  const tags = Object.fromEntries([...NAMES, ...OUTCOME].map((name) => [name, fields.get(name)]));
  if (fields.has("result")) tags.result = Number(fields.get("result"));
  if (fields.has("dealt")) tags.dealt = Number(fields.get("dealt"));
  return {
    commands: [`position ${start} moves ${fields.get("game")}`, `tags ${JSON.stringify(tags)}`],
    moves: Number(fields.get("move") ?? Infinity),
    variation: fields.get("then") ?? "",
  };
}

/** @param {State} state */
function fragment({ game, cursor }) {
  const [all, shared] = [squaresTo(endOf(game.root)), squaresTo(branchOf(cursor))];
  const fields = new URLSearchParams({ game: all.join("") });
  if (game.start) fields.set("from", game.start);
  if (shared.length < all.length) fields.set("move", String(shared.length));
  if (branchOf(cursor) !== cursor) fields.set("then", squaresTo(cursor).slice(shared.length).join(""));
  for (const name of NAMES) if (game.tags[name]) fields.set(name, game.tags[name]);
  const stated = endOf(game.root).position.result === null || game.tags.ending ? OUTCOME : [];
  for (const name of stated) if ((game.tags[name] ?? null) !== null) fields.set(name, String(game.tags[name]));
  if (game.dealt > 0) fields.set("dealt", String(game.dealt));
  return fields;
}

/**
 * @param {Node} node
 * @returns {Branch}
 */
function pack({ move, position, verdict, lead, ends, preface, comment, score, time_ms, children }) {
  return { move, position, verdict, lead, ends, preface, comment, score, time_ms, children: children.map(pack) };
}

/**
 * @param {Branch} branch
 * @param {Node | null} parent
 */
function unpack(branch, parent) {
  /** @type {Node} */
  const node = { ...branch, parent, children: [] };
  node.children = branch.children.map((child) => unpack(child, node));
  return node;
}
