// A game with its variations. Every position in it comes from the engine.

/** @import { Game, Node, Position, Replies, Side, Tree } from "./types.js" */

/**
 * @param {Replies["game"]} reply
 * @returns {Game}
 */
export function newGame({ start, tags, positions, tree }) {
  /** @type {Node} */
  const root = { parent: null, move: "", children: [], position: /** @type {Position} */ (positions[0]), comment: tree.comment ?? undefined };
  const nodes = [root];
  for (const fields of tree.nodes) {
    const parent = nodes[fields.parent] ?? root;
    /** @type {Node} */
    const node = { ...fields, parent, children: [] };
    parent.children.push(node);
    nodes.push(node);
  }
  const end = nodes[tree.end];
  if (end?.children[0]) end.ends = true;
  return { root, start, tags, dealt: tags.dealt ?? 0, review: null };
}

/**
 * The tree as the engine takes it.
 * @param {Game} game
 * @returns {Tree & { start: string | null }}
 */
export function treeOf({ root, start }) {
  /** @type {Tree["nodes"]} */
  const nodes = [];
  const last = endOf(root);
  let end = 0;
  /** @type {(node: Node, parent: number) => void} */
  const add = (node, parent) => {
    const { move, preface, comment, score, time_ms } = node;
    const number = nodes.push({ parent, move, preface, comment, score, time_ms });
    if (node === last) end = number;
    for (const child of node.children) add(child, number);
  };
  for (const child of root.children) add(child, 0);
  return { start, comment: root.comment ?? null, nodes, end };
}

/**
 * Adds the moves that the tree lacks, as variations where it has others or a stated result, and returns the last node.
 * @param {Game} game
 * @param {Replies["game"]} reply
 */
export function graft({ root, tags }, { tree }) {
  const [end, hasResult] = [endOf(root), Boolean(tags.winner ?? tags.ending) || typeof tags.result === "number"];
  return tree.nodes.reduce((parent, { move, position }) => {
    const known = parent.children.find((child) => child.move === move);
    if (known) return known;
    if (parent === end && parent !== root && hasResult) end.ends = true;
    /** @type {Node} */
    const node = { parent, move, children: [], position };
    parent.children.push(node);
    return node;
  }, root);
}

/** The node that continues this one's line. @type {(node: Node) => Node | undefined} */
export const nextOf = (node) => (node.ends ? undefined : node.children[0]);

/**
 * The nodes from the root's child to this one.
 * @param {Node} node
 * @returns {Node[]}
 */
export const pathTo = (node) => (node.parent ? [...pathTo(node.parent), node] : []);

/**
 * This node and those of its main line.
 * @param {Node} node
 * @returns {Node[]}
 */
export function lineFrom(node) {
  const next = nextOf(node);
  return next ? [node, ...lineFrom(next)] : [node];
}

/** @type {(node: Node) => Node} */
export const endOf = (node) => lineFrom(node).at(-1) ?? node;

/** @type {(node: Node) => Side} */
export const moverOf = (node) => (node.position.board.endsWith("X") ? "X" : "O");

/** @type {(node: Node) => boolean} */
export const mustPass = (node) => node.position.legal[0] === "pass";

/** A forced pass is no place to stop at. @type {(node: Node) => Node} */
export const settled = (node) => (mustPass(node) && node.children[0]) || node;

/** The position before the last disc was placed. @type {(node: Node) => Node} */
export const previous = (node) => settled((node.move === "pass" ? node.parent?.parent : node.parent) ?? node);

/** The node of the last disc that was placed. @type {(node: Node) => Node} */
export const lastDisc = (node) => (node.move === "pass" && node.parent) || node;

/** The squares played to reach a node. @type {(node: Node) => string[]} */
export const squaresTo = (node) => pathTo(node).map(({ move }) => move).filter((move) => move !== "pass");

/** The number of the move that led here, as players count: by the discs on the board. @type {(node: Node) => number} */
export const numberOf = ({ position }) => position.black + position.white - 4;

/** The last node of the game's main line on the way to this one. @type {(node: Node) => Node} */
export const branchOf = (node) => pathTo(node).find((step) => step.parent && nextOf(step.parent) !== step)?.parent ?? node;

/**
 * The command that sets a node's position.
 * @param {Game} game
 * @param {Node} node
 */
export function positionCommand({ start }, node) {
  return `position ${start ? `fen ${start}` : "startpos"} moves ${pathTo(node).map(({ move }) => move).join(" ")}`;
}

/**
 * The commands that set the main line, with its names and its result.
 * @param {Game} game
 */
export function gameCommands(game) {
  return [positionCommand(game, endOf(game.root)), `tags ${JSON.stringify(game.tags)}`];
}

/**
 * Makes the way to a node the main line.
 * @param {Node} node
 */
export function promote(node) {
  delete endOf(pathTo(node)[0]?.parent ?? node).ends;
  for (const step of pathTo(node)) step.parent?.children.sort((one, other) => Number(other === step) - Number(one === step));
}

/**
 * A stated result and a review are those of the main line as it was.
 * @param {Game} game
 */
export function forgetOutcome(game) {
  game.tags = { ...game.tags, result: null, winner: null, ending: null };
  if (game.review?.state === "done") game.review = null;
}
