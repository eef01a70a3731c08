// The list of moves with its variations, and the graph of the main line.

import { mayAdvise } from "../actions.js";
import { button, byId, find, make, rebuild, setText } from "../dom.js";
import { GraphView } from "../shared/graph.js";
import { branchOf, lineFrom, moverOf, mustPass, numberOf } from "../tree.js";
import { occasionText, resultText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Point } from "../shared/graph.js" */
/** @import { Node } from "../types.js" */

/** A mistake of this many discs gets a second question mark. */
const BLUNDER = 6;

/** @param {App} app */
export function movesView(app) {
  const list = byId("moves");
  /** @type {Map<Node, HTMLElement>} */
  const buttons = new Map();
  /** @type {HTMLElement | undefined} */
  let current;
  const stops = () => lineFrom(app.state.game.root).filter((node) => !mustPass(node));
  const graph = new GraphView(find("graph", SVGSVGElement), (index) => app.act(() => app.show(stops()[index] ?? app.state.cursor)));

  /**
   * A line, with the other moves that were tried after each of its own.
   * @param {Node} first
   * @param {boolean} isVariation
   * @returns {HTMLElement[]}
   */
  function line(first, isVariation) {
    return lineFrom(first).flatMap((node) => {
      const number = make("span", `number ${moverOf(node) === "X" ? "white" : "black"}`, node.move === "pass" ? "" : String(numberOf(node)));
      const entry = button("move", () => app.act(() => app.show(node)), number, node.move, make("b", "flag"));
      // The arrow keys walk the list.
      entry.tabIndex = -1;
      buttons.set(node, entry);
      const others = isVariation && node === first ? [] : (node.parent?.children.slice(1) ?? []);
      return [entry, ...others.map((other) => make("div", "variation", ...line(other, true)))];
    });
  }

  return () => {
    if (!app.hasGame) return;
    const { game, cursor } = app.state;
    rebuild(list, [game.root, ...outline(game.root)], () => {
      buttons.clear();
      return game.root.children[0] ? line(game.root.children[0], false) : [make("p", "hint", "Click a square to move. Paste or drop a game to open it.")];
    });
    for (const [node, entry] of buttons) {
      const { verdict } = node;
      setText(entry.lastElementChild, !verdict?.mistake ? "" : verdict.decisive || verdict.loss >= BLUNDER ? "??" : "?");
      entry.title = verdict?.mistake ? `Gives up ${verdict.certainty === "exact" ? verdict.loss : `about ${verdict.loss.toFixed(1)}`} discs` : "";
      entry.setAttribute("aria-current", String(node === cursor));
    }
    setText(byId("opening"), cursor.position.opening ?? "");
    setText(byId("occasion"), [occasionText(game.tags), resultText(game.tags)].filter(Boolean).join(" · "));
    byId("variation").hidden = branchOf(cursor) === cursor || !mayAdvise(app.state);
    // Only now has the list its final height.
    if (current !== buttons.get(cursor)) reveal((current = buttons.get(cursor)), list);

    const { kind } = app.state.mode;
    const shown = stops().map((node) => (kind === "analysis" || kind === "retry" ? point(node) : { lead: null }));
    graph.show(shown, stops().indexOf(branchOf(cursor)));
  };
}

/** The shape of a tree. @type {(node: Node) => unknown[]} */
const outline = (node) => [node, ...node.children.flatMap(outline), null];

/**
 * Scrolls the list alone, as on a phone the page must stay at the board.
 * @param {HTMLElement | undefined} entry
 * @param {HTMLElement} list
 */
function reveal(entry, list) {
  list.scrollTop = entry ? entry.offsetTop - (list.clientHeight - entry.offsetHeight) / 2 : 0;
}

/**
 * @param {Node} node
 * @returns {Point}
 */
function point(node) {
  const [next, { result }, sign] = [node.children[0]?.verdict, node.position, moverOf(node) === "X" ? 1 : -1];
  const reviewed = next ? sign * next.best_score : node.verdict && -sign * node.verdict.score;
  return {
    lead: result ?? reviewed ?? node.lead ?? null,
    number: numberOf(node) + 1,
    exact: result !== null || (next ?? node.verdict)?.certainty === "exact",
    mark: next?.decisive ? "decisive" : next?.mistake ? "mistake" : null,
  };
}
