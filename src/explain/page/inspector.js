// The panel about one node: what the search knows of it, its board, and its sum.

const CELL = 32;
const BORDER = 16;
const COLUMNS = "abcdefgh";

function inspect(node, moment, isSelected) {
  const heading = html("h2", {}, `${node.isLeaf ? "Leaf" : `${node.player} node`} ${node.name}`);
  heading.append(html("small", {}, isSelected ? "selected" : "current"));
  const parts = [heading];
  if (node.board) parts.push(board(node, childrenOf(moment.run, node)), html("p", { class: "note" }, caption(node)));
  if (node.sum) parts.push(sumTable(node));
  parts.push(html("p", {}, knowledge(node, moment.states[node.id])));
  byId("inspector").replaceChildren(...parts);
}

function knowledge(node, { status, step }) {
  const value = numeral(node.minimax);
  switch (status) {
    case "waiting":
      return node.isLeaf ? `Not read yet. It is worth ${value}.` : `Not reached yet. It has ${leafCount(node.leaves)} below it.`;
    case "open":
      return `In progress, with α = ${alphaOf(step)} and β = ${betaOf(step)}. It has ${leafCount(node.leaves)} below it.`;
    case "pruned":
      return `Pruned, which saves ${leafCount(node.leaves)}. The search never learns that it is worth ${value}, and has no need to.`;
    default:
      if (node.isLeaf || step.bound === "exact") return `Finished: it is worth exactly ${value}.`;
      return `Finished: the search knows only that its value is ${findingOf(step)}. Plain minimax would find ${value}.`;
  }
}

function caption(node) {
  const count = (disc) => [...node.board.slice(0, 64)].filter((cell) => cell === disc).length;
  const side = node.board.endsWith("X") ? "Black" : "White";
  const turn = node.isLeaf ? "" : ` ${side} (${node.player}) is to move.`;
  return `Black ${count("X")}, White ${count("O")}.${turn}`;
}

/** The position, with the last move ringed, a dot for each child, and each disc's term of the sum if there is one. */
function board(node, children) {
  const size = BORDER + 8 * CELL + 1;
  const middle = (index) => BORDER + (index + 0.5) * CELL;
  const picture = svg("svg", { class: "board", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": `Board ${node.board}` });
  [...COLUMNS].forEach((letter, index) => {
    picture.append(svg("text", { x: middle(index), y: BORDER / 2 }, letter));
    picture.append(svg("text", { x: BORDER / 2, y: middle(index) }, index + 1));
  });
  [...node.board.slice(0, 64)].forEach((disc, index) => {
    const [column, row] = [index % 8, Math.floor(index / 8)];
    const [x, y, square] = [middle(column), middle(row), COLUMNS[column] + (row + 1)];
    const circle = (name, r) => picture.append(svg("circle", { class: name, cx: x, cy: y, r }));
    picture.append(svg("rect", { class: "felt", x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL }));
    if (disc !== "-") circle(disc, CELL / 2 - 2);
    if (square === node.move) circle("played", CELL / 2 - 2);
    if (children.some((child) => child.move === square)) circle("choice", 5);
    const term = node.sum?.squares[square];
    if (term !== undefined) picture.append(svg("text", { class: `on-${disc}`, x, y }, signed(term)));
  });
  return picture;
}

function sumTable({ sum, minimax }) {
  const rows = [
    ["Squares, as on the discs", signed(sum.weights)],
    [`Moves: MAX ${sum.max_moves}, MIN ${sum.min_moves}`, signed(sum.mobility)],
    [sum.total === minimax ? "Value" : `Value, capped from ${numeral(sum.total)}`, numeral(minimax)],
  ];
  return html("table", { class: "sum" }, ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell)))));
}
