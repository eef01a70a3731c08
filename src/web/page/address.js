// The address holds the game, and the history entry behind it holds all the rest.

import { branchOf, endOf, pathTo, squaresTo } from "./tree.js";

/** @import { Game, Node, Position, State, Tags, Verdict } from "./types.js" */
/** @typedef {{ move: string, position: Position, verdict?: Verdict, lead?: number, children: Branch[] }} Branch */
/** @typedef {Omit<State, "game" | "cursor"> & { version: number, game: Omit<Game, "root">, root: Branch, path: string[] }} Saved */

/** An entry of another version is ignored, and the game is read from the address. */
const VERSION = 1;
const NAMES = /** @type {const} */ (["black", "white", "event", "date"]);
/** Some browsers refuse to rewrite the address more than a few times a second. */
const RETRY_MILLISECONDS = 1000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/**
 * @param {State} state
 * @param {"replaceState" | "pushState"} how
 */
export function save(state, how = "replaceState") {
  const { game: { root, ...game }, cursor, ...rest } = state;
  /** @type {Saved} */
  const saved = { ...rest, version: VERSION, game, root: pack(root), path: pathTo(cursor).map(({ move }) => move) };
  clearTimeout(retry);
  try {
    history[how](saved, "", `#${fragment(state)}`);
  } catch {
    retry = setTimeout(() => save(state, how), RETRY_MILLISECONDS);
  }
}

/** @returns {State | null} */
export function restore() {
  clearTimeout(retry);
  if (history.state?.version !== VERSION) return null;
  const { game, root: branch, path, mode, symmetry, showsValues, puzzles } = /** @type {Saved} */ (history.state);
  const root = unpack(branch, null);
  const cursor = path.reduce((node, move) => node.children.find((child) => child.move === move) ?? node, root);
  return { game: { ...game, root }, cursor, mode, symmetry, showsValues, puzzles };
}

/** What the address asks for, as commands for the engine to check. There is nothing if it names no game. */
export function requested() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("game")) return null;
  const start = fields.has("from") ? `fen ${fields.get("from")}` : "startpos";
  /** @type {Tags} */
  const tags = Object.fromEntries(NAMES.map((name) => [name, fields.get(name)]));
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
  return fields;
}

/** @type {(node: Node) => Branch} */
const pack = ({ move, position, verdict, lead, children }) => ({ move, position, verdict, lead, children: children.map(pack) });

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
