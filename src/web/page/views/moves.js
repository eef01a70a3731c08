// The list of moves with its variations, and the graph of the main line.

import { mayAdvise } from "../actions.js";
import { button, byId, find, make, rebuild, setText } from "../dom.js";
import { GraphView } from "../shared/graph.js";
import { branchOf, lineFrom, moverOf, mustPass, nextOf, numberOf } from "../tree.js";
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

  /** A comment could give away the answer to a second try. @type {(text: string | undefined) => HTMLElement[]} */
  const words = (text) => (text && mayAdvise(app.state) ? [make("p", "comment", text)] : []);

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
      const variations = [...others, ...(node.ends ? node.children : [])].map((other) => make("div", "variation", ...line(other, true)));
      return [...words(node.preface), entry, ...words(node.comment), ...variations];
    });
  }

  return () => {
    if (!app.hasGame) return;
    const { game, cursor } = app.state;
    rebuild(list, [mayAdvise(app.state), ...outline(game.root)], () => {
      buttons.clear();
      const [first] = game.root.children;
      return [...words(game.root.comment), ...(first ? line(first, false) : [make("p", "hint", "Click a square to move. Paste or drop a game to open it.")])];
    });
    for (const [node, entry] of buttons) {
      const { verdict } = node;
      setText(entry.lastElementChild, !verdict?.mistake ? "" : verdict.decisive || verdict.loss >= BLUNDER ? "??" : "?");
      entry.title = verdict?.blame ?? "";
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

/** The shape of a tree, with its comments. @type {(node: Node) => unknown[]} */
const outline = (node) => [node, node.comment, node.ends, ...node.children.flatMap(outline), null];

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
  const [next, { result }, sign] = [nextOf(node)?.verdict, node.position, moverOf(node) === "X" ? 1 : -1];
  const reviewed = next ? sign * next.best_score : node.verdict && -sign * node.verdict.score;
  const stated = node.score === undefined ? undefined : -sign * node.score;
  return {
    lead: result ?? reviewed ?? stated ?? node.lead ?? null,
    number: numberOf(node) + 1,
    exact: result !== null || (next ?? node.verdict)?.certainty === "exact",
    mark: next?.decisive ? "decisive" : next?.mistake ? "mistake" : null,
  };
}
