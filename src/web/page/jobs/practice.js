// Practising the game on the board, with its variations, as a repertoire.

import { packState, unpackState } from "../address.js";
import { treeCommands } from "../files.js";
import { endOf, pathTo } from "../tree.js";
import { playInTurn } from "./play.js";

/** @import { App } from "../app.js" */
/** @import { Mode, Saved, Side, State } from "../types.js" */
/** @typedef {Extract<Mode, { kind: "practice" }>} Practice */

/**
 * The practice after these steps.
 * @param {App} app
 * @param {{ side: Side, repertoire: Saved }} practice
 * @param {string[]} steps
 * @returns {Promise<Practice>}
 */
async function after(app, { side, repertoire }, steps) {
  const { game } = /** @type {State} */ (unpackState(repertoire));
  const status = await app.query("practise", [...(await treeCommands(game)), `practise ${side} ${steps.join(" ")}`]);
  return { kind: "practice", side, repertoire, steps, status };
}

/**
 * Shows the start of a line.
 * @param {App} app
 * @param {Practice} mode
 */
function showLine(app, mode) {
  const { start } = mode.repertoire.game;
  const commands = [`position ${start ? `fen ${start}` : "startpos"} moves ${mode.status.moves.join(" ")}`];
  return app.load(commands, { mode, remembers: app.state.mode.kind !== "practice" });
}

/**
 * @param {App} app
 * @param {Side} side
 */
export async function startPractice(app, side) {
  const { state } = app;
  const repertoire = state.mode.kind === "practice" ? state.mode.repertoire : packState({ ...state, mode: { kind: "analysis" } });
  await showLine(app, await after(app, { side, repertoire }, []));
}

/** @param {App} app */
export function restartPractice(app) {
  const { mode } = app.state;
  return mode.kind === "practice" && startPractice(app, mode.side);
}

/** @param {App} app */
export async function nextLine(app) {
  const { mode } = app.state;
  if (mode.kind === "practice") await showLine(app, await after(app, mode, [...mode.steps, "next"]));
}

/**
 * Plays the move if the repertoire has it, and then the other side's reply.
 * @param {App} app
 * @param {string} square
 */
export async function answerPractice(app, square) {
  const { state } = app;
  if (state.mode.kind !== "practice") return;
  if (state.cursor !== endOf(state.game.root)) throw new Error("go to the last move to carry on with the practice");
  const mode = await after(app, state.mode, [...state.mode.steps, square]);
  if (mode.status.right) {
    state.mode.status.expected = [];
    await playInTurn(app, mode.status.moves.slice(pathTo(state.cursor).length));
  }
  state.mode = mode;
}

/** @param {App} app */
export function endPractice(app) {
  const { mode } = app.state;
  const before = mode.kind === "practice" && unpackState(mode.repertoire);
  if (before) app.turnTo({ ...app.state, game: before.game, cursor: before.cursor, mode: before.mode });
}
