// The board, the players above it, and the bar beside it.

import { chooseSquare, mayAdvise, shownValues } from "../actions.js";
import { byId, find, setText } from "../dom.js";
import { BoardView, SQUARES } from "../shared/board.js";
import { endOf, lastDisc, moverOf, nextOf, numberOf } from "../tree.js";
import { colorName, otherSide, playersText, resultText, scoreText, signedText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Mark } from "../shared/board.js" */
/** @import { Node, State } from "../types.js" */

const NOTES = { estimate: "", book: "book", probable: "probable", exact: "exact" };
/** A lead of this many discs fills nearly nine tenths of the bar. */
const CLEAR_LEAD = 16;

/** @param {App} app */
export function positionView(app) {
  const picture = find("board", SVGSVGElement);
  const board = new BoardView(picture, (square) => app.act(() => chooseSquare(app, square)));
  return () => {
    if (!app.hasGame) return board.show({ cells: "-".repeat(64) });
    const { state } = app;
    const { game, cursor, mode, symmetry } = state;
    const cells = mode.kind === "setup" ? mode.cells : cursor.position.board;
    const marks = mode.kind === "setup" ? [] : marksOf(state);
    board.show({ cells, marks, symmetry });
    picture.setAttribute("aria-label", description(cells, marks));

    const mover = mode.kind === "setup" ? mode.side : cursor.position.result === null ? moverOf(cursor) : null;
    for (const [side, id] of /** @type {const} */ ([["X", "black"], ["O", "white"]])) {
      setText(byId(`${id}-name`), game.tags[id] || colorName(side));
      setText(byId(`${id}-discs`), String([...cells.slice(0, 64)].filter((cell) => cell === side).length));
      byId(id).classList.toggle("on-turn", side === mover);
    }
    setText(byId("turn"), mover ? `${colorName(mover)} to move` : resultText({ result: cursor.position.result }));
    setText(byId("spoken"), mode.kind === "setup" ? "" : announcement(cursor));
    document.title = [playersText(game.tags), "Outflank"].filter(Boolean).join(" · ");

    const lead = cursor.position.result ?? cursor.lead;
    byId("gauge").classList.toggle("idle", !mayAdvise(state) || !state.showsValues);
    if (lead !== undefined) byId("gauge").style.setProperty("--black", `${50 + 50 * Math.tanh(lead / CLEAR_LEAD)}%`);
  };
}

/** @param {State} state */
function marksOf(state) {
  const { cursor, mode } = state;
  const values = shownValues(state);
  const [best] = values;
  /** @type {Mark[]} */
  const marks = cursor.position.legal.map((square) => {
    const value = values.find(({ move }) => move === square);
    if (!value) return { square, kind: "legal" };
    // A square has room for two digits.
    const label = Math.abs(value.score) < 9.95 ? scoreText(value.score, value.kind) : signedText(value.score, 0);
    const isBest = value.score === best?.score && value.kind === best.kind;
    return { square, kind: `value ${value.kind}${isBest ? " best" : ""}`, label, note: NOTES[value.kind] };
  });
  const [last, next] = [lastDisc(cursor), nextOf(cursor)];
  if (last.move) marks.push({ square: last.move, kind: "last" });
  if (mode.kind === "practice" && cursor === endOf(cursor)) marks.push(...mode.status.expected.map((square) => ({ square, kind: "best" })));
  if (next && mode.kind === "retry" && !mode.revealed) {
    return [...marks.filter(({ square }) => square !== next.move), { square: next.move, kind: "wrong", label: "✕", note: "played" }];
  }
  return next && mayAdvise(state) ? [...marks, { square: next.move, kind: "next" }] : marks;
}

/**
 * @param {string} cells
 * @param {Mark[]} marks
 */
function description(cells, marks) {
  const discs = (/** @type {string} */ side) => SQUARES.filter((_, index) => cells[index] === side).join(" ");
  const moves = marks.filter(({ kind }) => /^(legal|value)/.test(kind)).map(({ square, label }) => `${square} ${label ?? ""}`.trim());
  return `Black: ${discs("X")}. White: ${discs("O")}. Moves: ${moves.join(", ") || "none"}.`;
}

/**
 * @param {Node} node
 * @returns {string}
 */
function announcement(node) {
  const side = colorName(otherSide(moverOf(node)));
  if (!node.parent) return "The first position.";
  return node.move === "pass" ? `${announcement(node.parent)} ${side} has to pass.` : `Move ${numberOf(node)}: ${side} ${node.move}.`;
}
