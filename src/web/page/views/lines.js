// The engine's opinion beside the board: the position's value, and the best lines.

import { mayAdvise, shownValues } from "../actions.js";
import { button, byId, find, make, setText } from "../dom.js";
import { moverOf } from "../tree.js";
import { colorName, counted, scoreText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Value } from "../types.js" */

const SHOWN_LINES = 3;

/** @param {App} app */
export function linesView(app) {
  const toggle = find("values", HTMLInputElement);
  const rows = Array.from({ length: SHOWN_LINES }, () => {
    const [score, first, rest, toLearn] = [make("span", "score"), make("b", ""), make("span", ""), make("small", "")];
    const play = () => {
      const move = first.textContent ?? "";
      app.act(() => app.advance(move));
    };
    return { score, first, rest, toLearn, row: button("line", play, score, make("span", "moves", first, rest), toLearn) };
  });
  byId("lines").append(...rows.map(({ row }) => row));

  return () => {
    byId("analysis").hidden = !app.hasGame || !mayAdvise(app.state);
    if (!app.hasGame) return;
    const { cursor, showsValues } = app.state;
    const values = shownValues(app.state);
    const [best, isOver] = [values[0], cursor.position.result !== null];
    toggle.checked = showsValues;
    byId("analysis").classList.toggle("thinking", app.engine.isThinking && showsValues);
    byId("lines").hidden = !showsValues && !best;
    setText(byId("score"), best ? scoreText(best.score, best.kind) : "–");
    setText(byId("whose"), best ? `for ${colorName(moverOf(cursor))}, ${basis(best)}` : isOver ? "The game is over" : showsValues ? "" : "Values are off");
    setText(byId("effort"), best ? effort(best, [...(cursor.analysis?.searched.values() ?? [])]) : "");
    rows.forEach(({ row, score, first, rest, toLearn }, index) => {
      const value = values[index];
      row.disabled = !value;
      setText(score, value ? scoreText(value.score, value.kind) : "");
      setText(toLearn, value?.toLearn ? `${counted(value.toLearn, "line")} to learn` : "");
      setText(first, value?.move ?? "");
      setText(rest, value ? ` ${value.line.slice(1).join(" ")}` : "");
    });
  };
}

/** @type {(value: Value) => string} */
const basis = ({ kind }) => ({ estimate: "estimated", book: "from the book", probable: "probable", exact: "exact" })[kind];

/**
 * What stands behind the best value.
 * @param {Value} best
 * @param {Value[]} searched
 */
function effort(best, searched) {
  if (best.isFromBook) return `Depth ${best.depth} in the book`;
  if (best.depth === 0) return "By the review";
  if (searched.every(({ kind }) => kind === "exact")) return "Solved";
  return `Depth ${Math.min(...searched.map(({ depth }) => depth))}`;
}
