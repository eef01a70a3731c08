// The review of the game, and retrying its mistakes.

import { errorIn, infoIn, objectIn } from "../replies.js";
import { branchOf, endOf, gameCommands, lineFrom, nextOf, pathTo, positionCommand } from "../tree.js";
import { scoreText } from "../words.js";
import { FULL_STRENGTH } from "./analysis.js";

/** @import { App } from "../app.js" */
/** @import { Game, Job, Node, State } from "../types.js" */

/** The least loss that the review calls a mistake. */
const MISTAKE = 2;
const JUDGING_MILLISECONDS = 800;

/** @type {(game: Game) => string[]} */
export const reviewCommands = (game) => [...gameCommands(game), `review skip ${game.dealt}`];

/**
 * What the user has to do before a review, which would end what they are at.
 * @param {State} state
 */
function obstacle({ game, mode }) {
  const isOver = endOf(game.root).position.result !== null;
  if (mode.kind === "play" && !isOver) return "finish the game, or press Stop and analyse";
  if (mode.kind === "puzzle" && !isOver) return "finish the puzzle, or press Show the answer";
  if (mode.kind === "practice") return "go back to the repertoire";
  return mode.kind === "setup" ? "press Done or Cancel" : null;
}

/** @param {App} app */
export function startReview({ state }) {
  if (obstacle(state)) throw new Error(`before a review, ${obstacle(state)}`);
  if (!state.game.root.children[0]) throw new Error("there is no move to review; play some, or paste a game");
  for (const node of lineFrom(state.game.root)) node.verdict = undefined;
  [state.game.review, state.mode] = [{ state: "running", done: 0 }, { kind: "analysis" }];
}

/**
 * @param {App} app
 * @returns {Job}
 */
export function reviewJob(app) {
  const { game } = app.state;
  const nodes = lineFrom(game.root);
  /** @type {Game["review"]} */
  let outcome = null;
  let trouble = "";
  return {
    key: ["review", endOf(game.root)],
    lines: reviewCommands(game),
    onLine(line) {
      const [progress, review] = [objectIn("verdicts", line), objectIn("review", line)];
      for (const verdict of (progress ?? review)?.moves ?? []) Object.assign(nodes[verdict.ply] ?? {}, { verdict });
      if (progress) game.review = { state: "running", done: progress.done };
      if (review) {
        const { headline, left_book_ply, black_loss, white_loss } = review;
        outcome = { state: "done", headline, left_book_ply, black_loss, white_loss };
      }
      trouble = errorIn(line) ?? trouble;
    },
    onEnd() {
      const finish = () => {
        game.review = nodes.at(-1) === endOf(game.root) ? outcome : game.review;
        if (trouble) throw new Error(trouble);
      };
      app.act(finish, { keepsNotice: true });
    },
  };
}

/** The positions of the main line in which a mistake was made. @type {(game: Game) => Node[]} */
export const mistakesOf = (game) => lineFrom(game.root).filter((node) => nextOf(node)?.verdict?.mistake);

/**
 * Sets the next or the previous mistake to be tried again, going round at the ends.
 * @param {App} app
 * @param {1 | -1} direction
 */
export function goToMistake(app, direction) {
  const { state } = app;
  const mistakes = direction > 0 ? mistakesOf(state.game) : mistakesOf(state.game).reverse();
  const here = pathTo(branchOf(state.cursor)).length;
  const beyond = mistakes.find((node) => (pathTo(node).length - here) * direction >= Number(state.mode.kind === "retry"));
  const node = beyond ?? mistakes[0];
  if (!node) throw new Error(state.game.review ? "the review has found no mistake" : "review the game first");
  startRetry(app, node);
}

/**
 * Sets the mistake that was made from this position to be tried again.
 * @param {App} app
 * @param {Node} node
 */
export function startRetry(app, node) {
  app.show(node);
  app.state.mode = { kind: "retry", remark: "", revealed: false };
}

/**
 * Judges a second try at the move that was a mistake.
 * @param {App} app
 * @param {string} square
 */
export async function retry(app, square) {
  const { game, cursor, mode } = app.state;
  const verdict = nextOf(cursor)?.verdict;
  if (mode.kind !== "retry" || !verdict) return;
  if (square === verdict.move) {
    mode.remark = `${square} is the move of the game. Try another.`;
  } else if (square === verdict.best) {
    [mode.remark, mode.revealed] = [`Right: ${square} is the best move.`, true];
  } else {
    app.announce(`Checking ${square}…`);
    const limit = verdict.certainty === "exact" ? "depth 64" : `movetime ${JUDGING_MILLISECONDS}`;
    const lines = await app.engine.ask([positionCommand(game, cursor), ...FULL_STRENGTH, `go ${limit} searchmoves ${square} ${verdict.best}`]);
    const values = new Map(lines.flatMap((line) => infoIn(line) ?? []).map((value) => [value.move, value]));
    const [tried, best] = [values.get(square), values.get(verdict.best)];
    if (!tried || !best) throw new Error("the engine gave no value");
    const loss = best.score - tried.score;
    const amount = `${tried.kind === "exact" ? "" : "about "}${scoreText(loss, tried.kind).slice(1)}`;
    mode.revealed = loss < MISTAKE;
    mode.remark = mode.revealed ? `Good: ${square} will do as well as ${verdict.best}.` : `${square} gives up ${amount} discs. Try again.`;
  }
}
