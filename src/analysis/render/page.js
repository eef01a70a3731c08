"use strict";
// Names come from users' files, so text only ever enters the page through textContent.

// An estimated loss below this many discs is within the noise of the evaluation.
const SMALLEST_MISTAKE = 2;
const PLOT = { left: 40, right: 630, top: 10, bottom: 195 };

const games = [...document.querySelectorAll("script.game")].map((data) => JSON.parse(data.textContent));
const byId = (id) => document.getElementById(id);
let game;
// The board shows the position before game.moves[step], or the last position.
let step = 0;

const signed = (score) => (score > 0 ? "+" : "") + score;
const player = (of, color) => of[color] ?? (color === "black" ? "Black" : "White");
const pairing = (of) =>
  of.black || of.white ? `${player(of, "black")} (black) against ${player(of, "white")} (white)` : "Black against White";
const forBlack = (move, score) => (move.color === "black" ? score : -score);
const mistakes = () => game.moves.filter((move) => move.loss >= SMALLEST_MISTAKE || move.decisive);
const plotX = (at) => PLOT.left + ((PLOT.right - PLOT.left) * at) / Math.max(game.moves.length, 1);

function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

function drawBoard(cells, move) {
  const board = byId("board");
  const circle = (square, r, kind) =>
    draw(board, "circle", { cx: (square % 8) + 0.5, cy: (square >> 3) + 0.5, r, class: kind });
  board.replaceChildren();
  for (let line = 0; line < 8; line++) {
    draw(board, "text", { x: line + 0.5, y: -0.25 }, "abcdefgh"[line]);
    draw(board, "text", { x: -0.25, y: line + 0.5 }, line + 1);
  }
  for (let square = 0; square < 64; square++) {
    draw(board, "rect", { x: square % 8, y: square >> 3, width: 1, height: 1, class: "square" });
    if (cells[square] !== "-") circle(square, 0.42, cells[square] === "X" ? "black" : "white");
  }
  if (!move || move.move === "pass") return;
  const squareOf = (name) => "abcdefgh".indexOf(name[0]) + 8 * (name[1] - 1);
  circle(squareOf(move.move), 0.18, move.color);
  circle(squareOf(move.best), 0.36, "best");
}

function drawGraph() {
  const graph = byId("graph");
  const last = game.moves.at(-1);
  const leads = game.moves.map((move) => forBlack(move, move.best_score));
  if (last) leads.push(forBlack(last, last.score));
  const range = Math.max(8, 8 * Math.ceil(Math.max(...leads.map(Math.abs)) / 8));
  const y = (lead) => PLOT.top + ((PLOT.bottom - PLOT.top) * (range - lead)) / (2 * range);
  graph.replaceChildren();
  const solved = game.moves.findLastIndex((move) => move.certainty !== "exact") + 1;
  if (solved < game.moves.length) {
    const x = plotX(solved);
    draw(graph, "rect", { x, y: PLOT.top, width: PLOT.right - x, height: PLOT.bottom - PLOT.top, class: "exact" });
    draw(graph, "text", { x: (x + PLOT.right) / 2, y: PLOT.top + 12 }, "exact");
  }
  for (const lead of [-range, -range / 2, 0, range / 2, range]) {
    draw(graph, "line", { x1: PLOT.left, x2: PLOT.right, y1: y(lead), y2: y(lead), class: lead ? "grid" : "zero" });
    draw(graph, "text", { x: PLOT.left - 20, y: y(lead) }, signed(lead));
  }
  for (let ply = 10; ply <= game.moves.length; ply += 10) {
    draw(graph, "text", { x: plotX(ply - 1), y: PLOT.bottom + 14 }, ply);
  }
  draw(graph, "line", { id: "cursor", y1: PLOT.top, y2: PLOT.bottom, class: "cursor" });
  draw(graph, "polyline", { points: leads.map((lead, at) => `${plotX(at)},${y(lead)}`).join(" "), class: "score" });
  for (const { ply, decisive } of mistakes()) {
    draw(graph, "circle", { cx: plotX(ply - 1), cy: y(leads[ply - 1]), r: decisive ? 6 : 3, class: "mistake" });
  }
}

function listMistakes() {
  const list = byId("mistakes");
  list.replaceChildren();
  for (const move of mistakes()) {
    const row = list.insertRow();
    const remark = move.certainty + (move.decisive ? ", decisive" : "");
    for (const text of [move.ply, player(game, move.color), move.move, move.best, move.loss, remark]) {
      row.insertCell().textContent = text;
    }
    row.dataset.ply = move.ply;
    row.classList.toggle("decisive", move.decisive);
    row.onclick = () => show(move.ply - 1);
  }
}

function describe(move) {
  if (!move) return `End: ${game.status}.`;
  const start = `Move ${move.ply}: ${player(game, move.color)}`;
  if (move.move === "pass") return `${start} has to pass.`;
  const played = `${start} plays ${move.move}, worth ${signed(move.score)} (${move.certainty}).`;
  if (!move.loss) return `${played} No move is better.`;
  const better = `Best is ${move.best}, worth ${signed(move.best_score)}: a loss of ${move.loss}.`;
  return `${played} ${better}${move.decisive ? " This decided the game." : ""}`;
}

function show(wanted) {
  step = Math.max(0, Math.min(wanted, game.moves.length));
  const move = game.moves[step];
  drawBoard(move ? move.board : game.final_board, move);
  byId("verdict").textContent = describe(move);
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, plotX(step));
  for (const row of byId("mistakes").rows) row.classList.toggle("current", Number(row.dataset.ply) === step + 1);
}

function openGame(chosen) {
  game = chosen;
  document.title = byId("title").textContent = pairing(game);
  const losses = `discs lost: ${game.black_loss} by ${player(game, "black")}, ${game.white_loss} by ${player(game, "white")}`;
  byId("summary").textContent = [game.event, game.date, game.status, losses].filter(Boolean).join(" · ");
  drawGraph();
  listMistakes();
  show(0);
}

function listen() {
  const toMistake = (move) => move && show(move.ply - 1);
  const keys = {
    Home: () => show(0),
    ArrowLeft: () => show(step - 1),
    ArrowRight: () => show(step + 1),
    End: () => show(Infinity),
    p: () => toMistake(mistakes().findLast((move) => move.ply <= step)),
    n: () => toMistake(mistakes().find((move) => move.ply > step + 1)),
  };
  document.onkeydown = (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  const buttons = { first: keys.Home, back: keys.ArrowLeft, forward: keys.ArrowRight, last: keys.End };
  for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
  byId("graph").onclick = (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("graph").getScreenCTM().inverse());
    show(Math.round((x - PLOT.left) / (plotX(1) - PLOT.left)));
  };
  byId("games").onchange = (event) => openGame(games[event.target.selectedIndex]);
}

if (games.length > 0) {
  for (const each of games) byId("games").add(new Option(`${each.index}. ${pairing(each)}: ${each.status}`));
  byId("games").hidden = games.length === 1;
  document.querySelector("main").hidden = false;
  listen();
  openGame(games[0]);
}
