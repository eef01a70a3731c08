// The engine's opinion beside the board: the position's value, and the best lines.

import { mayAdvise } from "../actions.js";
import { button, byId, find, make, setText } from "../dom.js";
import { valuesOf } from "../jobs/analysis.js";
import { moverOf } from "../tree.js";
import { colorName, scoreText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Value } from "../types.js" */

const SHOWN_LINES = 3;

/** @param {App} app */
export function linesView(app) {
  const toggle = find("values", HTMLInputElement);
  const rows = Array.from({ length: SHOWN_LINES }, () => {
    const [score, first, rest] = [make("span", "score"), make("b", ""), make("span", "")];
    const play = () => {
      const move = first.textContent ?? "";
      app.act(() => app.advance(move));
    };
    return { score, first, rest, row: button("line", play, score, make("span", "moves", first, rest)) };
  });
  byId("lines").append(...rows.map(({ row }) => row));

  return () => {
    byId("analysis").hidden = !app.hasGame || !mayAdvise(app.state);
    if (!app.hasGame) return;
    const { cursor, showsValues } = app.state;
    const values = showsValues && mayAdvise(app.state) ? valuesOf(cursor) : [];
    const [best, isOver] = [values[0], cursor.position.result !== null];
    toggle.checked = showsValues;
    byId("analysis").classList.toggle("thinking", app.engine.isThinking && showsValues);
    byId("lines").hidden = !showsValues;
    setText(byId("score"), best ? scoreText(best.score, best.kind) : "–");
    setText(byId("whose"), best ? `for ${colorName(moverOf(cursor))}, ${basis(best)}` : isOver ? "The game is over" : showsValues ? "" : "Values are off");
    setText(byId("effort"), best && cursor.analysis ? effort([...cursor.analysis.searched.values()]) : "");
    rows.forEach(({ row, score, first, rest }, index) => {
      const value = values[index];
      row.disabled = !value;
      setText(score, value ? scoreText(value.score, value.kind) : "");
      setText(first, value?.move ?? "");
      setText(rest, value ? ` ${value.line.slice(1).join(" ")}` : "");
    });
  };
}

/** @type {(value: Value) => string} */
const basis = ({ kind }) => ({ estimate: "estimated", book: "from the book", probable: "probable", exact: "exact" })[kind];

/** @param {Value[]} searched */
function effort(searched) {
  if (searched.length === 0) return "";
  if (searched.every(({ kind }) => kind === "exact")) return "Solved";
  return `Depth ${Math.min(...searched.map(({ depth }) => depth))}`;
}
