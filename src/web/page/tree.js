// A game with its variations. Every position in it comes from the engine.

/** @import { Game, Node, Position, Replies, Side } from "./types.js" */

/**
 * @param {Replies["game"]} reply
 * @returns {Game}
 */
export function newGame(reply) {
  const position = /** @type {Position} */ (reply.positions[0]);
  const root = { parent: null, move: "", children: [], position };
  graft(root, reply);
  return { root, start: reply.start, tags: reply.tags, dealt: reply.tags.dealt ?? 0, review: null };
}

/**
 * Adds the moves that the tree lacks, as variations where it has others, and returns the last node.
 * @param {Node} root
 * @param {Replies["game"]} reply
 */
export function graft(root, { moves, positions }) {
  return moves.reduce((parent, move, index) => {
    const known = parent.children.find((child) => child.move === move);
    /** @type {Node} */
    const node = known ?? { parent, move, children: [], position: /** @type {Position} */ (positions[index + 1]) };
    if (!known) parent.children.push(node);
    return node;
  }, root);
}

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
export const lineFrom = (node) => (node.children[0] ? [node, ...lineFrom(node.children[0])] : [node]);

/** @type {(node: Node) => Node} */
export const endOf = (node) => (node.children[0] ? endOf(node.children[0]) : node);

/** @type {(node: Node) => Side} */
export const moverOf = (node) => (node.position.board.endsWith("X") ? "X" : "O");

/** @type {(node: Node) => boolean} */
export const mustPass = (node) => node.position.legal[0] === "pass";

/** A forced pass is no place to stop at. @type {(node: Node) => Node} */
export const settled = (node) => (mustPass(node) && node.children[0]) || node;

/** The position before the last disc was placed. @type {(node: Node) => Node} */
export const previous = (node) => settled((node.move === "pass" ? node.parent?.parent : node.parent) ?? node);

/** The squares played to reach a node. @type {(node: Node) => string[]} */
export const squaresTo = (node) => pathTo(node).map(({ move }) => move).filter((move) => move !== "pass");

/** The number of the move that led here, as players count: by the discs on the board. @type {(node: Node) => number} */
export const numberOf = ({ position }) => position.black + position.white - 4;

/** The last node of the game's main line on the way to this one. @type {(node: Node) => Node} */
export const branchOf = (node) => pathTo(node).find((step) => step.parent?.children[0] !== step)?.parent ?? node;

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
