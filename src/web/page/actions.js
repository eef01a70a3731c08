// What the user can do. Each function is meant to be run by `App.act`.

import { requested, restore, save } from "./address.js";
import { openFiles } from "./files.js";
import { reviewValues, valuesOf } from "./jobs/analysis.js";
import { playMove } from "./jobs/play.js";
import { answerPractice } from "./jobs/practice.js";
import { answerPuzzle } from "./jobs/puzzle.js";
import { retry } from "./jobs/review.js";
import { SQUARES } from "./shared/board.js";
import { branchOf, endOf, forgetOutcome, lineFrom, moverOf, nextOf, previous, promote, squaresTo } from "./tree.js";
import { colorName } from "./words.js";
import { resumeGame, resumeLast } from "./work.js";

/** @import { App } from "./app.js" */
/** @import { State, Value } from "./types.js" */

/** Whether the engine's opinion may be shown: it would spoil a game, a puzzle or a second try. @type {(state: State) => boolean} */
export const mayAdvise = ({ mode }) => mode.kind === "analysis" || (mode.kind === "retry" && mode.revealed);

/**
 * The values on show, best first. The answer to a second try is the review's, so it has the review's values.
 * @param {State} state
 * @returns {Value[]}
 */
export function shownValues(state) {
  if (!mayAdvise(state)) return [];
  if (state.mode.kind === "retry") return reviewValues(state.cursor);
  return state.showsValues ? valuesOf(state.cursor) : [];
}

/**
 * A click on a square, or its name typed.
 * @param {App} app
 * @param {string} square
 */
export function chooseSquare(app, square) {
  const { cursor, mode } = app.state;
  if (mode.kind === "setup") {
    const index = SQUARES.indexOf(square);
    mode.cells = mode.cells.slice(0, index) + (mode.cells[index] === mode.brush ? "-" : mode.brush) + mode.cells.slice(index + 1);
    return;
  }
  if (!cursor.position.legal[0]) throw new Error("the game is over");
  if (mode.kind === "practice" && mode.status.line_over) throw new Error("this line is over");
  if ("side" in mode && mode.side !== moverOf(cursor)) throw new Error("it is not your turn");
  if (!cursor.position.legal.includes(square)) throw new Error(`${colorName(moverOf(cursor))} cannot play ${square}`);
  if (mode.kind === "play") return playMove(app, square);
  if (mode.kind === "puzzle") return answerPuzzle(app, square);
  if (mode.kind === "practice") return answerPractice(app, square);
  return mayAdvise(app.state) ? app.advance(square) : retry(app, square);
}

/**
 * Text that was pasted or typed: a game, a position, a file's worth, or failing those more moves.
 * It tells whether there are games to choose from.
 * @param {App} app
 * @param {string} text
 * @param {string} options
 */
export async function openText(app, text, options) {
  try {
    return await openFiles(app, [new File([text], "")], options);
  } catch (error) {
    if (!app.hasGame || !mayAdvise(app.state) || text.length > 400) throw error;
    await app.advance(text).catch(() => Promise.reject(error));
    return false;
  }
}

/**
 * Shows what the history entry holds, or else what the address names, or else the last work, or else the first game of the list.
 * It tells whether there are games to choose from.
 * @param {App} app
 */
export async function openAddress(app) {
  const [saved, wanted] = [restore(), requested()];
  if (saved) {
    app.state = saved;
    return false;
  }
  const options = { remembers: false };
  if (!wanted) {
    await app.load([app.listed > 0 ? "open 1" : "position startpos"], options);
    if (await resumeLast(app)) return false;
    if (app.listed > 0) await resumeGame(app);
    return app.listed > 1;
  }
  await app.load(wanted.commands, options).catch(async (error) => {
    await app.load(["position startpos"], options);
    throw new Error(`the address holds no game: ${error.message}`);
  });
  app.show(lineFrom(app.state.game.root).find((node) => squaresTo(node).length >= wanted.moves) ?? app.state.cursor);
  if (wanted.variation) await app.advance(wanted.variation);
  return false;
}

/** @type {Record<"first" | "back" | "forward" | "last" | "toGame", (app: App) => void>} */
export const step = {
  first: (app) => app.show(app.state.game.root),
  back: (app) => app.show(previous(app.state.cursor)),
  forward: (app) => app.show(nextOf(app.state.cursor) ?? app.state.cursor),
  last: (app) => app.show(endOf(app.state.cursor)),
  toGame: (app) => app.show(branchOf(app.state.cursor)),
};

/** @param {App} app */
export function playBest(app) {
  const [best] = shownValues(app.state);
  return best && app.advance(best.move);
}

/**
 * Removes the last move played, and all that follows it. The browser's Back brings them back.
 * @param {App} app
 */
export function deleteMove(app) {
  const { game, cursor } = app.state;
  const [before, end] = [previous(cursor), endOf(game.root)];
  if (!mayAdvise(app.state) || before === cursor) return;
  save(app.state);
  save(app.state, "pushState");
  before.children = before.children.filter((child) => child !== cursor && child !== cursor.parent);
  if (end !== endOf(game.root)) forgetOutcome(game);
  app.show(before);
}

/**
 * The browser's Back brings the old main line back, with its result.
 * @param {App} app
 */
export function makeMainLine({ state }) {
  save(state);
  save(state, "pushState");
  promote(state.cursor);
  forgetOutcome(state.game);
}

/** A quarter turn clockwise, in the numbers that the board's picture takes. @param {App} app */
export function turnBoard({ state }) {
  state.symmetry = [3, 2, 7, 6, 1, 0, 5, 4][state.symmetry] ?? 0;
}

/** @param {App} app */
export function mirrorBoard({ state }) {
  state.symmetry ^= 2;
}

/** @param {App} app */
export function startSetup({ state }) {
  const { cursor, mode: before } = state;
  if (before.kind !== "setup") state.mode = { kind: "setup", cells: cursor.position.board.slice(0, 64), side: moverOf(cursor), brush: "X", before };
}

/** @param {App} app */
export function finishSetup(app) {
  const { mode } = app.state;
  return mode.kind === "setup" && app.load([`position fen ${mode.cells} ${mode.side}`]);
}

/** @param {App} app */
export function analyse({ state }) {
  state.mode = { kind: "analysis" };
}

/** @param {App} app */
export function showAnswer({ state }) {
  [state.mode, state.showsValues] = [{ kind: "analysis" }, true];
}
