// A graph of Black's lead through a game.

import { draw, pointerIn, signed } from "./svg.js";

/**
 * @typedef {object} Point One position of a game.
 * @property {number | null} lead Black's lead in discs. Null leaves a gap.
 * @property {number | null} [number] The number of the move that is played from it. Every tenth is written.
 * @property {boolean} [exact] The exact points at the end are shaded.
 * @property {"mistake" | "decisive" | null} [mark] What the move from it is.
 */

/** In pixels, around the plot. */
const MARGIN = { left: 36, right: 10, top: 10, bottom: 22 };
/** The scale is a multiple of this many discs. */
const SCALE_STEP = 8;

/** It fills the size that CSS gives it, and its text keeps its size on a narrow screen. */
export class GraphView {
  #svg;
  /** @type {Point[]} */
  #points = [];
  #current = 0;

  /**
   * @param {SVGSVGElement} svg Is taken over.
   * @param {(index: number) => void} [onSelect] Called with the index of the point that is nearest to a click.
   */
  constructor(svg, onSelect) {
    this.#svg = svg;
    svg.classList.add("graph");
    svg.addEventListener("click", (event) => {
      const index = Math.round((pointerIn(svg, event).x - this.#x(0)) / (this.#x(1) - this.#x(0)));
      if (this.#points.length > 0) onSelect?.(Math.max(0, Math.min(index, this.#points.length - 1)));
    });
    new ResizeObserver(() => this.#draw()).observe(svg);
  }

  /**
   * @param {Point[]} points
   * @param {number} current The index of the point that the cursor is on.
   */
  show(points, current) {
    if (current === this.#current && JSON.stringify(points) === JSON.stringify(this.#points)) return;
    this.#points = points;
    this.#current = current;
    this.#draw();
  }

  /** @param {number} index */
  #x(index) {
    const width = this.#svg.clientWidth - MARGIN.left - MARGIN.right;
    return MARGIN.left + (width * index) / Math.max(this.#points.length - 1, 1);
  }

  #draw() {
    const [svg, points] = [this.#svg, this.#points];
    const [top, bottom, right] = [MARGIN.top, svg.clientHeight - MARGIN.bottom, svg.clientWidth - MARGIN.right];
    svg.replaceChildren();
    if (bottom <= top || right <= MARGIN.left) return;
    const largest = Math.max(1, ...points.map(({ lead }) => Math.abs(lead ?? 0)));
    const scale = SCALE_STEP * Math.ceil(largest / SCALE_STEP);
    const y = (/** @type {number} */ lead) => top + ((bottom - top) * (scale - lead)) / (2 * scale);

    const firstSolved = points.findLastIndex((point) => !point.exact) + 1;
    const solved = this.#x(firstSolved);
    if (points.length > 1 && solved < right) {
      draw(svg, "rect", { x: solved, y: top, width: right - solved, height: bottom - top, class: "exact" });
      // At the edge that the line keeps further from.
      const leads = points.slice(firstSolved).map(({ lead }) => lead ?? 0);
      const isHigh = Math.max(...leads) > -Math.min(...leads);
      draw(svg, "text", { x: (solved + right) / 2, y: isHigh ? bottom - 10 : top + 10 }, "exact");
    }
    for (const lead of [-scale, -scale / 2, 0, scale / 2, scale]) {
      draw(svg, "line", { x1: MARGIN.left, x2: right, y1: y(lead), y2: y(lead), class: lead ? "grid" : "zero" });
      draw(svg, "text", { x: MARGIN.left / 2, y: y(lead) }, signed(lead));
    }
    const cursor = this.#x(this.#current);
    draw(svg, "line", { x1: cursor, x2: cursor, y1: top, y2: bottom, class: "cursor" });
    const step = (/** @type {Point} */ { lead }, /** @type {number} */ index) => {
      if (lead === null) return "";
      // A stroke of no length shows a lone point as a dot.
      return `${(points[index - 1]?.lead ?? null) === null ? "M" : "L"}${this.#x(index)} ${y(lead)}h0`;
    };
    draw(svg, "path", { d: points.map(step).join(""), class: "lead" });
    points.forEach(({ lead, number, mark }, index) => {
      const x = this.#x(index);
      if (number && number % 10 === 0) draw(svg, "text", { x, y: bottom + 13 }, number);
      if (mark && lead !== null) draw(svg, "circle", { cx: x, cy: y(lead), r: mark === "decisive" ? 7 : 3.5, class: mark });
    });
  }
}
