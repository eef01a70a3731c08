// A picture of a board. It knows no rules: it shows the discs and marks that it is given.

import { draw } from "./svg.js";

/**
 * @typedef {object} Mark What is shown on a square besides its disc.
 * @property {string} square Such as "f5".
 * @property {string} kind Its CSS classes. shared.css has "best", "last", "legal", "played black" and "played white".
 * @property {string} [label] Written in the middle, such as a move's value.
 * @property {string} [note] Written small under the label.
 */

/**
 * @typedef {object} BoardState
 * @property {string} cells Starts with 64 of "X", "O" and "-", from a1 along the rows to h8.
 * @property {Mark[]} [marks]
 * @property {number} [symmetry] From 0 to 7: add 1 to swap rows and columns, then 2 to mirror left and right, and 4 to
 *   mirror top and bottom. So 6 is a half turn. The squares keep their names.
 */

const COLUMNS = "abcdefgh";
export const SQUARES = Array.from({ length: 64 }, (_, index) => `${COLUMNS[index % 8]}${(index >> 3) + 1}`);

/**
 * The top left corner of a square in the picture, whose unit is a square's side.
 * @param {number} index
 * @param {number} symmetry
 * @returns {{x: number, y: number}}
 */
function place(index, symmetry) {
  const [across, down] = symmetry & 1 ? [index >> 3, index % 8] : [index % 8, index >> 3];
  return { x: symmetry & 2 ? 7 - across : across, y: symmetry & 4 ? 7 - down : down };
}

/** Its squares and discs stay from one picture to the next, so that a click lands and a disc can be seen to turn. */
export class BoardView {
  #svg;
  #symmetry = -1;
  /** @type {{ disc: SVGElement, holder: SVGElement, shown: string }[]} */
  #cells = [];

  /**
   * @param {SVGSVGElement} svg Is taken over.
   * @param {(square: string, event: MouseEvent) => void} [onSquare] Called with the name of a square that is clicked.
   */
  constructor(svg, onSquare) {
    this.#svg = svg;
    svg.classList.add("board");
    svg.setAttribute("viewBox", "-0.45 -0.45 8.5 8.5");
    svg.addEventListener("click", (event) => {
      const square = event.target instanceof Element && event.target.closest("[data-square]")?.getAttribute("data-square");
      if (square) onSquare?.(square, event);
    });
  }

  /** @param {BoardState} state */
  show({ cells, marks = [], symmetry = 0 }) {
    if (symmetry !== this.#symmetry) this.#layOut(symmetry);
    this.#cells.forEach((cell, index) => {
      const [{ disc, holder }, own] = [cell, marks.filter((mark) => mark.square === SQUARES[index])];
      const wanted = JSON.stringify([cells[index], own]);
      if (wanted === cell.shown) return;
      cell.shown = wanted;
      disc.setAttribute("class", cells[index] === "X" ? "disc black" : cells[index] === "O" ? "disc white" : "vacant");
      holder.replaceChildren();
      for (const { kind, label, note } of own) {
        const group = draw(holder, "g", { class: `mark ${kind}` });
        draw(group, "circle", { r: 0.4 });
        if (label) draw(group, "text", { y: note ? -0.07 : 0, class: "label" }, label);
        if (note) draw(group, "text", { y: 0.2, class: "note" }, note);
      }
    });
  }

  /** @param {number} symmetry */
  #layOut(symmetry) {
    this.#symmetry = symmetry;
    this.#svg.replaceChildren();
    this.#drawEdges();
    this.#cells = SQUARES.map((square, index) => {
      const { x, y } = place(index, symmetry);
      const cell = draw(this.#svg, "g", { transform: `translate(${x + 0.5} ${y + 0.5})`, "data-square": square });
      draw(cell, "rect", { x: -0.5, y: -0.5, width: 1, height: 1, class: "square" });
      return { disc: draw(cell, "circle", { r: 0.42 }), holder: draw(cell, "g", { class: "marks" }), shown: "" };
    });
    for (const cx of [2, 6]) for (const cy of [2, 6]) draw(this.#svg, "circle", { cx, cy, r: 0.06, class: "star" });
  }

  /** Each square of the diagonal names the row and the column that it is in. */
  #drawEdges() {
    for (let line = 0; line < 8; line++) {
      const { x, y } = place(9 * line, this.#symmetry);
      const [letter, number] = [COLUMNS.charAt(line), line + 1];
      const [top, left] = this.#symmetry & 1 ? [number, letter] : [letter, number];
      draw(this.#svg, "text", { x: x + 0.5, y: -0.24, class: "edge" }, top);
      draw(this.#svg, "text", { x: -0.24, y: y + 0.5, class: "edge" }, left);
    }
  }
}
