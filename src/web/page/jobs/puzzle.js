// Endgame puzzles.

import { endOf, moverOf, positionCommand } from "../tree.js";
import { playInTurn } from "./play.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export async function startPuzzle(app) {
  const { puzzles: [solved, set] } = app.state;
  // The endings grow longer while the user keeps solving them.
  const fewest = Math.max(5, Math.min(6 + 2 * solved - set, 14));
  app.announce("Looking for a puzzle…");
  const { goal, difficulty } = await app.query("puzzle", [`puzzle ${fewest} ${fewest + 4}`]);
  await app.load([]);
  app.state.mode = { kind: "puzzle", side: moverOf(app.state.cursor), goal, difficulty, remark: "", errors: 0 };
  app.state.puzzles = [solved, set + 1];
}

/**
 * Plays the move if it keeps the goal, and then the best defence.
 * @param {App} app
 * @param {string} square
 */
export async function answerPuzzle(app, square) {
  const { game, cursor, mode, puzzles } = app.state;
  if (mode.kind !== "puzzle") return;
  if (cursor !== endOf(game.root)) throw new Error("go to the last move to carry on with the puzzle");
  const answer = await app.query("answer", [positionCommand(game, cursor), `answer ${square}`]);
  if (!answer.right) {
    mode.errors++;
    mode.remark = `${answer.remark}. Try again.`;
    return;
  }
  mode.remark = `${answer.remark}.`;
  await playInTurn(app, [square, ...answer.replies]);
  if (app.state.cursor.position.result !== null && mode.errors === 0) puzzles[0]++;
}
