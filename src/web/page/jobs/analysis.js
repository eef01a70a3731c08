// The value of every move, deepening for as long as the position is on the board.

import { infoIn, objectIn } from "../replies.js";
import { moverOf, nextOf, positionCommand } from "../tree.js";

/** @import { Analysis, Job, Node, State, Value } from "../types.js" */

/** A position that is left on the board is not worth a laptop's battery. */
const MAX_SECONDS = 300;
const TRUST = { estimate: 0, book: 1, probable: 2, exact: 3 };

export const FULL_STRENGTH = ["level value 10", "variety value 0", "multipv value 64"].map((option) => `setoption name ${option}`);

/**
 * @param {State} state
 * @param {boolean} searches Without it, only the archive is looked at.
 * @param {unknown} archive Changes when the games to explore do.
 * @returns {Job}
 */
export function analysisJob({ game, cursor: node, filter = {} }, searches, archive) {
  const explore = `explore ${JSON.stringify(filter)}`;
  /** @type {Analysis} */
  const analysis = (node.analysis ??= { searched: new Map(), book: [], explored: null });
  const search = searches && node.position.legal.length > 0 ? [...FULL_STRENGTH, "book", "go depth 64"] : [];
  return {
    key: ["analysis", node, searches, archive, explore],
    lines: [positionCommand(game, node), explore, ...search],
    seconds: MAX_SECONDS,
    onLine(line) {
      const [value, book] = [infoIn(line), objectIn("book", line)];
      analysis.explored = objectIn("explore", line) ?? analysis.explored;
      if (book) {
        analysis.book = book.moves.map(({ move, score, depth, certainty, lines }) => {
          return { move, score, depth, kind: certainty === "estimate" ? "book" : certainty, line: [move], isFromBook: true, toLearn: lines };
        });
      }
      if (!value) return;
      // A search that is begun again starts from depth 1.
      const old = analysis.searched.get(value.move) ?? value;
      if ((TRUST[value.kind] - TRUST[old.kind] || value.depth - old.depth) >= 0) analysis.searched.set(value.move, value);
      const best = valuesOf(node)[0]?.score ?? 0;
      node.lead = moverOf(node) === "X" ? best : -best;
    },
  };
}

/**
 * The most trusted value of each move, best first. A book move goes before a mere estimate, however high.
 * @param {Node} node
 * @returns {Value[]}
 */
export function valuesOf(node) {
  const { analysis } = node;
  const values = new Map(analysis?.searched);
  for (const value of analysis?.book ?? []) {
    const searched = values.get(value.move);
    if (!searched || TRUST[searched.kind] < TRUST[value.kind]) values.set(value.move, { ...value, line: searched?.line ?? value.line });
  }
  // While the engine is busy with a review, that is all there is.
  if (values.size === 0) return reviewValues(node);
  const sorted = [...values.values()].sort((one, other) => other.score - one.score);
  const best = sorted.find(({ kind }) => kind !== "estimate" || !sorted.some((value) => value.kind === "book"));
  return best ? [best, ...sorted.filter((value) => value !== best)] : [];
}

/**
 * The review's values of the best move and of the one that was played from here.
 * @param {Node} node
 * @returns {Value[]}
 */
export function reviewValues(node) {
  const verdict = nextOf(node)?.verdict;
  if (!verdict) return [];
  const { move, score, best, best_score, certainty: kind, line = [best], refutation = [move] } = verdict;
  const played = { move, score, kind, depth: 0, line: refutation };
  return best === move ? [played] : [{ move: best, score: best_score, kind, depth: 0, line }, played];
}
