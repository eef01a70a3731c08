// The saved review page. Names come from users' files, so text only ever enters it through textContent.

import { BoardView } from "../../web/page/shared/board.js";
import { GraphView } from "../../web/page/shared/graph.js";
import { signed } from "../../web/page/shared/svg.js";

/** @typedef {import("../../web/page/shared/board.js").Mark} Mark */
/** @typedef {import("../../web/page/shared/graph.js").Point} Point */
/** @typedef {"black" | "white"} Color */
/** @typedef {"line" | "refutation"} LineName */

/**
 * @typedef {object} Verdict The fields are those of `review --format json`, as are a game's.
 * @property {number} ply
 * @property {number | null} number
 * @property {Color} color
 * @property {string} board
 * @property {string} move
 * @property {string} best
 * @property {number} score
 * @property {number} best_score
 * @property {number} loss
 * @property {"exact" | "probable" | "estimate"} certainty
 * @property {boolean} mistake
 * @property {boolean} decisive
 * @property {boolean} forced
 * @property {string[]} [line]
 * @property {string[]} [refutation]
 */

/**
 * @typedef {object} Game
 * @property {number} index
 * @property {string | null} black
 * @property {string | null} white
 * @property {string | null} event
 * @property {string | null} date
 * @property {string} status
 * @property {string} verdict
 * @property {string | null} opening
 * @property {number | null} left_book_ply
 * @property {number | null} decisive_ply
 * @property {number} black_loss
 * @property {number} white_loss
 * @property {string} final_board
 * @property {Verdict[]} moves
 */

const SIDES = { black: "Black", white: "White" };
const WORTH = { exact: "exactly", probable: "probably", estimate: "an estimated" };
/** @type {LineName[]} */
const LINES = ["refutation", "line"];
const SHOWN_MOVES = 10;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const html = (/** @type {string} */ id) => element(id, HTMLElement);
const stored = (/** @type {string} */ kind) =>
  [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(data.textContent ?? ""));
const player = (/** @type {Game} */ game, /** @type {Color} */ color) => game[color] ?? SIDES[color];
const pairing = (/** @type {Game} */ game) =>
  game.black || game.white
    ? `${player(game, "black")} (black) against ${player(game, "white")} (white)`
    : "Black against White";

/**
 * An estimate is not good for its second decimal.
 * @param {Verdict} move
 * @param {number} discs
 */
const rounded = (move, discs) => (move.certainty === "estimate" ? Math.round(discs * 10) / 10 : discs);

/**
 * @param {Game} game
 * @param {Verdict | undefined} move
 * @returns {string}
 */
function describe(game, move) {
  if (!move) return `End: ${game.status}.`;
  const who = player(game, move.color);
  if (move.number === null) return `${who} has to pass.`;
  const worth = `worth ${WORTH[move.certainty]} ${signed(rounded(move, move.score))} for ${SIDES[move.color]}`;
  const leaves = move.ply === game.left_book_ply ? " This leaves the book." : "";
  const played = `Move ${move.number}: ${who} ${move.forced ? "is dealt" : "plays"} ${move.move}, ${worth}.${leaves}`;
  if (move.forced) return played;
  const isProven = move.certainty === "exact";
  if (!move.loss) return `${played} No move ${isProven ? "is" : "seems"} better.`;
  const better = `${move.best} ${isProven ? "is" : "seems"} better, at ${signed(rounded(move, move.best_score))}.`;
  return `${played} ${better}${move.decisive ? ` This ${isProven ? "" : "probably "}decided the game.` : ""}`;
}

/**
 * @param {Verdict | undefined} move
 * @param {LineName | null} line The line to number on the board.
 * @returns {Mark[]}
 */
function marks(move, line) {
  if (!move) return [];
  if (!line) {
    const played = { square: move.move, kind: `played ${move.color}` };
    return move.forced ? [played] : [played, { square: move.best, kind: "best" }];
  }
  const colors = move.color === "black" ? ["black", "white"] : ["white", "black"];
  const squares = (move[line] ?? []).slice(0, SHOWN_MOVES);
  const turns = squares.map((square, at) => ({ square, kind: `step ${colors[at % 2]}` }));
  return turns.filter(({ square }) => square !== "pass").map((mark, at) => ({ ...mark, label: String(at + 1) }));
}

/**
 * @param {Game} game
 * @returns {Point[]} One before each move, and one after the last.
 */
function points(game) {
  const point = (/** @type {Verdict} */ move, /** @type {number} */ score) => ({
    lead: move.color === "black" ? score : -score,
    exact: move.certainty === "exact",
  });
  /** @type {Point[]} */
  const before = game.moves.map((move) => ({
    ...point(move, move.best_score),
    number: move.number,
    mark: move.decisive ? "decisive" : move.mistake ? "mistake" : null,
  }));
  return [...before, ...game.moves.slice(-1).map((last) => point(last, last.score))];
}

class Viewer {
  #games;
  #game;
  /** The board shows the position before this move, counted from 0, or the last position. */
  #step = 0;
  /** @type {LineName | null} */
  #line = null;
  #board = new BoardView(element("board", SVGSVGElement));
  #graph = new GraphView(element("graph", SVGSVGElement), (step) => this.#go(step));
  #menu = element("games", HTMLSelectElement);
  #rows = element("moves", HTMLTableSectionElement);
  #onlyMistakes = element("only-mistakes", HTMLInputElement);

  /**
   * @param {Game[]} games
   * @param {Game} first
   */
  constructor(games, first) {
    this.#games = games;
    this.#game = first;
    for (const game of games) this.#menu.add(new Option(`${game.index}. ${pairing(game)}: ${game.status}`));
    this.#menu.hidden = games.length === 1;
    html("main").hidden = false;
    this.#listen();
  }

  /** The address holds the game and the move, so that Back and reload keep them. */
  follow() {
    const address = new URLSearchParams(location.hash.slice(1));
    const place = Math.max(0, this.#games.findIndex((game) => game.index === Number(address.get("game"))));
    const game = (this.#game = this.#games[place] ?? this.#game);
    this.#menu.selectedIndex = place;
    document.title = html("title").textContent = pairing(game);
    html("decision-text").textContent = game.verdict;
    html("decisive").hidden = game.decisive_ply === null;
    const losses = `${game.black_loss.toFixed(1)} by Black, ${game.white_loss.toFixed(1)} by White`;
    const labels = [game.event, game.date, game.opening, game.status, `discs lost: ${losses}`];
    html("summary").textContent = labels.filter(Boolean).join(" · ");
    this.#rows.replaceChildren();
    game.moves.forEach((move) => this.#addRow(move));
    this.#go(Math.trunc(Number(address.get("ply"))) - 1 || 0);
  }

  /** @param {Verdict} move */
  #addRow(move) {
    const row = this.#rows.insertRow();
    const [best, loss] = move.loss ? [move.best, rounded(move, move.loss)] : [];
    const leaves = move.ply === this.#game.left_book_ply ? ", left the book" : "";
    const remark = (move.forced ? "dealt" : move.certainty + (move.decisive ? ", decisive" : "")) + leaves;
    for (const text of [move.number, SIDES[move.color], move.move, best, loss, remark]) {
      row.insertCell().textContent = String(text ?? "");
    }
    row.classList.toggle("decisive", move.decisive);
    row.onclick = () => this.#go(move.ply - 1);
  }

  /** @param {number} step */
  #go(step) {
    this.#step = Math.max(0, Math.min(step, this.#game.moves.length));
    this.#line = null;
    this.#show();
    history.replaceState(null, "", `#game=${this.#game.index}&ply=${this.#step + 1}`);
  }

  #mistakesAround() {
    const mistakes = this.#game.moves.filter((move) => move.mistake).map((move) => move.ply - 1);
    return { previous: mistakes.findLast((at) => at < this.#step), next: mistakes.find((at) => at > this.#step) };
  }

  #show() {
    const [game, move] = [this.#game, this.#game.moves[this.#step]];
    this.#board.show({ cells: move?.board ?? game.final_board, marks: marks(move, this.#line) });
    this.#graph.show(points(game), this.#step);
    html("verdict").textContent = describe(game, move);
    for (const name of LINES) {
      const button = html(name);
      button.hidden = !move?.[name];
      button.textContent = `${name === "line" ? "Better" : "Refutation"}: ${move?.[name]?.slice(0, SHOWN_MOVES).join(" ")}`;
      button.ariaPressed = String(name === this.#line);
    }
    const { previous, next } = this.#mistakesAround();
    element("previous-mistake", HTMLButtonElement).disabled = previous === undefined;
    element("next-mistake", HTMLButtonElement).disabled = next === undefined;
    this.#showRows();
  }

  #showRows() {
    const rows = [...this.#rows.rows];
    rows.forEach((row, at) => {
      row.classList.toggle("current", at === this.#step);
      row.hidden = this.#onlyMistakes.checked && at !== this.#step && !this.#game.moves[at]?.mistake;
    });
    // Only the list moves: scrollIntoView would move the page as well.
    const [list, row] = [html("list"), rows[this.#step]];
    if (!row) return list.scrollTo(0, list.scrollHeight);
    const least = row.offsetTop + row.offsetHeight - list.clientHeight + 1;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), row.offsetTop - html("heading").offsetHeight);
  }

  #listen() {
    /** @type {[button: string, key: string, step: () => number | undefined][]} */
    const jumps = [
      ["first", "home", () => 0],
      ["back", "arrowleft", () => this.#step - 1],
      ["forward", "arrowright", () => this.#step + 1],
      ["last", "end", () => Infinity],
      ["previous-mistake", "p", () => this.#mistakesAround().previous],
      ["next-mistake", "n", () => this.#mistakesAround().next],
    ];
    for (const [button, , step] of jumps) html(button).onclick = () => this.#go(step() ?? this.#step);
    document.onkeydown = (event) => {
      const jump = jumps.find(([, key]) => key === event.key.toLowerCase());
      if (!jump || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#go(jump[2]() ?? this.#step);
    };
    html("decisive").onclick = () => this.#go((this.#game.decisive_ply ?? 1) - 1);
    for (const name of LINES) {
      html(name).onclick = () => {
        this.#line = this.#line === name ? null : name;
        this.#show();
      };
    }
    this.#onlyMistakes.onchange = () => this.#showRows();
    this.#menu.onchange = () => (location.hash = `game=${this.#games[this.#menu.selectedIndex]?.index}`);
    window.onhashchange = () => this.follow();
  }
}

/** @param {{index: number, error: string}[]} records */
function listUnread(records) {
  const details = element("unread", HTMLDetailsElement);
  details.hidden = records.length === 0;
  details.open = records.length <= 3;
  html("unread-count").textContent = `${records.length} ${records.length === 1 ? "game" : "games"} could not be read`;
  for (const { index, error } of records) {
    html("unread-list").appendChild(document.createElement("li")).textContent = `Game ${index}: ${error}`;
  }
}

listUnread(stored("unread"));
/** @type {Game[]} */
const games = stored("game");
if (games[0]) new Viewer(games, games[0]).follow();
