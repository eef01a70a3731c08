// A game against the engine.

import { objectIn } from "../replies.js";
import { endOf, forgetOutcome, lineFrom, moverOf, positionCommand, previous, promote, squaresTo } from "../tree.js";
import { counted } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Job, Node, Side } from "../types.js" */

/** A clock that never runs down: the engine takes a second or two, and may use its book. */
const GO = "go p1time 25000 p2time 25000";
/** An answer that came at once would hide what the player's own move did. */
const REPLY_MILLISECONDS = 450;

/** The positions from which no game of the archive goes on. @type {WeakSet<Node>} */
const unplayed = new WeakSet();

/**
 * @param {App} app
 * @param {{ side: Side, level: number, from: string, followsArchive: boolean }} choices `from` is "start", "random" or "here".
 */
export async function startPlay(app, { side, level, from, followsArchive }) {
  const names = ["You", `Outflank, level ${level}`];
  const [black, white] = side === "X" ? names : names.reverse();
  const here = () => positionCommand(app.state.game, app.state.cursor);
  const opening = from === "random" ? "deal" : from === "here" ? here() : "position startpos";
  if (from === "random") app.announce("Looking for an opening…");
  await app.load([opening, `tags ${JSON.stringify({ black, white })}`], { mode: { kind: "play", side, level, followsArchive } });
  if (from === "random") app.state.game.dealt = app.state.game.tags.dealt = squaresTo(app.state.cursor).length;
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
 * Plays the user's move and the replies to it, and shows them one by one. They are one request, so that an engine that
 * goes away cannot leave the game at its own turn.
 * @param {App} app
 * @param {string[]} moves
 */
export async function playInTurn(app, moves) {
  const { cursor } = app.state;
  await app.advance(moves.join(" "));
  const played = lineFrom(cursor).slice(1).filter(({ move }) => move !== "pass");
  for (const node of played) {
    app.show(node);
    app.redraw();
    if (node !== played.at(-1)) await new Promise((resolve) => setTimeout(resolve, REPLY_MILLISECONDS));
  }
}

/**
 * The engine's move, if it is due.
 * @param {App} app
 * @returns {Job | null}
 */
export function playJob(app) {
  const { game, cursor, mode, filter = {} } = app.state;
  if (mode.kind !== "play" || moverOf(cursor) === mode.side || cursor !== endOf(game.root) || !cursor.position.legal[0]) return null;
  const options = [`level value ${mode.level}`, "variety value 2", "multipv value 1"].map((option) => `setoption name ${option}`);
  const due = performance.now() + REPLY_MILLISECONDS;
  /** @type {(move: string, remark: string) => void} */
  const reply = (move, remark) => {
    const isStillDue = () => app.state.cursor === cursor && app.state.mode === mode && !cursor.children[0];
    const play = () => isStillDue() && Object.assign(mode, { remark }) && playMove(app, move);
    setTimeout(() => app.act(play, { keepsNotice: true }), due - performance.now());
  };
  if (mode.followsArchive && !unplayed.has(cursor)) {
    return {
      key: ["sample", cursor],
      lines: [positionCommand(game, cursor), `sample ${JSON.stringify(filter)}`],
      onLine(line) {
        const sample = objectIn("sample", line);
        if (sample?.move) reply(sample.move, `${sample.move} is from the archive: ${sample.games.toLocaleString("en")} of ${counted(sample.of, "game")}.`);
        else unplayed.add(cursor);
      },
      onEnd: () => app.think(),
    };
  }
  return {
    key: ["play", cursor],
    lines: [positionCommand(game, cursor), ...options, GO],
    onLine(line) {
      const [word, move] = line.split(" ");
      if (word === "bestmove" && move) reply(move, mode.followsArchive ? "The archive has no move here, so Outflank plays its own." : "");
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
    [node.children, mode.remark] = [[], ""];
    forgetOutcome(game);
    return app.show(node);
  }
  throw new Error("there is no move of yours to take back");
}
