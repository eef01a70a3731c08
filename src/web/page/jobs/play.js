// A game against the engine.

import { endOf, forgetOutcome, moverOf, positionCommand, previous, promote, squaresTo } from "../tree.js";

/** @import { App } from "../app.js" */
/** @import { Job, Side } from "../types.js" */

/** A clock that never runs down: the engine takes a second or two, and may use its book. */
const GO = "go p1time 25000 p2time 25000";
/** An answer that came at once would hide what the player's own move did. */
export const REPLY_MILLISECONDS = 450;

/**
 * @param {App} app
 * @param {{ side: Side, level: number, from: string }} choices `from` is "start", "random" or "here".
 */
export async function startPlay(app, { side, level, from }) {
  const names = ["You", `Outflank, level ${level}`];
  const [black, white] = side === "X" ? names : names.reverse();
  const here = () => positionCommand(app.state.game, app.state.cursor);
  const opening = from === "random" ? "deal" : from === "here" ? here() : "position startpos";
  if (from === "random") app.announce("Looking for an opening…");
  await app.load([opening, `tags ${JSON.stringify({ black, white })}`], { mode: { kind: "play", side, level } });
  if (from === "random") app.state.game.dealt = squaresTo(app.state.cursor).length;
}

/**
 * Plays the user's move or the engine's. One that is played in place of another becomes the game.
 * @param {App} app
 * @param {string} move
 */
export async function playMove(app, move) {
  await app.advance(move);
  promote(app.state.cursor);
  forgetOutcome(app.state.game);
}

/**
 * The engine's move, if it is due.
 * @param {App} app
 * @returns {Job | null}
 */
export function playJob(app) {
  const { game, cursor, mode } = app.state;
  if (mode.kind !== "play" || moverOf(cursor) === mode.side || cursor !== endOf(game.root) || !cursor.position.legal[0]) return null;
  const options = [`level value ${mode.level}`, "variety value 2", "multipv value 1"].map((option) => `setoption name ${option}`);
  const due = performance.now() + REPLY_MILLISECONDS;
  return {
    key: ["play", cursor],
    lines: [positionCommand(game, cursor), ...options, GO],
    onLine(line) {
      const [word, move] = line.split(" ");
      if (word !== "bestmove" || !move) return;
      const isStillDue = () => app.state.cursor === cursor && app.state.mode === mode && !cursor.children[0];
      setTimeout(() => app.act(() => isStillDue() && playMove(app, move), { keepsNotice: true }), due - performance.now());
    },
  };
}

/**
 * Takes back the user's last move, and what followed it.
 * @param {App} app
 */
export function takeBack(app) {
  const { game, mode } = app.state;
  if (mode.kind !== "play") return;
  for (let node = endOf(game.root); previous(node) !== node && squaresTo(node).length > game.dealt; ) {
    node = previous(node);
    if (moverOf(node) !== mode.side) continue;
    node.children = [];
    forgetOutcome(game);
    return app.show(node);
  }
  throw new Error("there is no move of yours to take back");
}
