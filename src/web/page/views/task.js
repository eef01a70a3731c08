// The card about what the user is at: a review, a second try, a game, a puzzle, a practice or setting up.

import { analyse, finishSetup, showAnswer } from "../actions.js";
import { button, byId, find, make, rebuild, setText } from "../dom.js";
import { takeBack } from "../jobs/play.js";
import { endPractice, nextLine, restartPractice } from "../jobs/practice.js";
import { startPuzzle } from "../jobs/puzzle.js";
import { goToMistake, mistakesOf, startRetry, startReview } from "../jobs/review.js";
import { endOf, lineFrom, moverOf, nextOf, numberOf, pathTo } from "../tree.js";
import { colorName, counted, otherSide, resultText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Game, Mode, Side, State } from "../types.js" */
/** @typedef {[label: string, action: (app: App) => unknown, isPressed?: boolean]} Choice */
/** @typedef {{ title: string, text: string, remark?: string, done?: number, choices: Choice[] }} Card */

/** @type {Choice[]} */
const MISTAKES = [
  ["Previous mistake", (app) => goToMistake(app, -1)],
  ["Next mistake", (app) => goToMistake(app, 1)],
];

/** @param {App} app */
export function taskView(app) {
  const [choices, progress] = [byId("task-choices"), find("task-progress", HTMLProgressElement)];
  return () => {
    const card = app.hasGame ? cardOf(app.state) : null;
    byId("task").hidden = !card;
    if (!card) return;
    setText(byId("task-title"), card.title);
    setText(byId("task-text"), card.text);
    setText(byId("task-remark"), card.remark ?? "");
    Object.assign(progress, { hidden: card.done === undefined, value: card.done ?? 0 });

    const focused = choices.contains(document.activeElement) ? document.activeElement?.textContent : null;
    rebuild(choices, [app.state.mode, app.state.game, app.state.game.review?.state, ...card.choices.map(([label]) => label)], () =>
      card.choices.map(([label, action]) => (label ? button("", () => app.act(() => action(app)), label) : make("br", ""))),
    );
    const buttons = [...choices.querySelectorAll("button")];
    for (const each of buttons) {
      const isPressed = card.choices.find(([label]) => label === each.textContent)?.[2];
      if (isPressed !== undefined) each.setAttribute("aria-pressed", String(isPressed));
    }
    if (focused) buttons.find((each) => each.textContent === focused)?.focus({ preventScroll: true });
  };
}

/**
 * @param {State} state
 * @returns {Card | null}
 */
function cardOf(state) {
  const { mode } = state;
  if (mode.kind === "retry") return retryCard(state, mode);
  if (mode.kind === "play") return playCard(state, mode);
  if (mode.kind === "puzzle") return puzzleCard(state, mode);
  if (mode.kind === "practice") return practiceCard(state, mode);
  return mode.kind === "setup" ? setupCard(mode) : reviewCard(state);
}

/**
 * @param {State} state
 * @returns {Card | null}
 */
function reviewCard({ game }) {
  const { review } = game;
  if (!review) return null;
  if (review.state === "running") {
    return { title: "Review", text: "Judging every move, from the last one back…", done: review.done, choices: [["Stop", () => (game.review = null)]] };
  }
  const tally = (/** @type {"X" | "O"} */ side, /** @type {number} */ loss) => {
    const mistakes = mistakesOf(game).filter((node) => moverOf(node) === side);
    return `${colorName(side)} gave up ${loss.toFixed(0)} discs, with ${counted(mistakes.length, "mistake")}.`;
  };
  const decisive = mistakesOf(game).find((node) => nextOf(node)?.verdict?.decisive);
  /** @type {Choice[]} */
  const choices = mistakesOf(game).length > 0 ? [...MISTAKES] : [];
  if (decisive) choices.unshift(["Deciding move", (app) => startRetry(app, decisive)]);
  // A game from a position of its own was never in the book.
  const novelty = review.left_book_ply && !game.start ? lineFrom(game.root)[review.left_book_ply] : undefined;
  const book = novelty ? ` Move ${numberOf(novelty)}, ${novelty.move}, left the book.` : "";
  return { title: "Review", text: `${review.headline} ${tally("X", review.black_loss)} ${tally("O", review.white_loss)}${book}`, choices };
}

/**
 * @param {State} state
 * @param {Extract<Mode, { kind: "retry" }>} mode
 * @returns {Card | null}
 */
function retryCard({ game, cursor }, mode) {
  const [verdict, mistakes] = [nextOf(cursor)?.verdict, mistakesOf(game)];
  if (!verdict) return null;
  const { blame = "", comparison = "" } = verdict;
  const answer = `By the review, ${comparison}.`;
  /** @type {Choice} */
  const reveal = ["Show the answer", () => Object.assign(mode, { revealed: true, remark: "" })];
  return {
    title: `Mistake ${mistakes.indexOf(cursor) + 1} of ${mistakes.length}`,
    text: `${blame} ${mode.revealed ? answer : "Find a better move."}`,
    remark: mode.remark,
    choices: mode.revealed ? MISTAKES : [...MISTAKES, reveal],
  };
}

/**
 * @param {State} state
 * @param {Extract<Mode, { kind: "play" }>} mode
 * @returns {Card}
 */
function playCard({ game, cursor }, { side, level, remark: source = "" }) {
  const [end, title] = [endOf(game.root), `You play ${colorName(side)} against level ${level}`];
  const { result } = end.position;
  /** @type {Choice} */
  const back = ["Take back", takeBack];
  const remark = passes(game, side) || source;
  if (result !== null) return { title, text: `${resultText({ result })}.`, remark, choices: [["Review the game", startReview], back] };
  const turn = moverOf(end) === side ? "Your move." : "Outflank is thinking…";
  return { title, text: cursor === end ? turn : "This is an earlier position.", remark, choices: [back, ["Stop and analyse", analyse]] };
}

/**
 * @param {State} state
 * @param {Extract<Mode, { kind: "puzzle" }>} mode
 * @returns {Card}
 */
function puzzleCard({ game, puzzles: [solved, set] }, { side, goal, difficulty, remark }) {
  const [{ result }, title] = [endOf(game.root).position, `Puzzle, difficulty ${difficulty} of 5`];
  /** @type {Choice} */
  const next = ["Next puzzle", startPuzzle];
  if (result === null) {
    return { title, text: `${colorName(side)} to play and ${goal}. Only one first move does it.`, remark: `${remark} ${passes(game, side)}`.trim(), choices: [["Show the answer", showAnswer], next] };
  }
  const text = `${resultText({ result })}. You have solved ${solved} of ${set} with no wrong move.`;
  return { title, text, remark: "Solved.", choices: [next, ["Analyse", analyse]] };
}

/**
 * @param {State} state
 * @param {Extract<Mode, { kind: "practice" }>} mode
 * @returns {Card}
 */
function practiceCard({ game }, { side, status: { progress, remark, line_over: isOver, lines, learned } }) {
  /** @type {Choice} */
  const next = learned === lines ? ["Practise again", restartPractice] : [isOver ? "Next line" : "Skip this line", nextLine];
  return {
    title: `Practice as ${colorName(side)}`,
    text: isOver ? progress : `Play your repertoire's move. ${progress}`,
    remark: `${remark ?? ""} ${passes(game, side)}`.trim(),
    choices: [next, ["Back to the repertoire", endPractice]],
  };
}

/**
 * The passes since the user's last disc. They are told until the next one, however soon the other side replies.
 * @param {Game} game
 * @param {Side} side
 */
function passes(game, side) {
  const path = pathTo(endOf(game.root));
  const since = path.slice(path.findLastIndex((node) => node.move !== "pass" && moverOf(node) !== side) + 1);
  const [own, others] = [otherSide(side), side].map((next) => since.filter((node) => node.move === "pass" && moverOf(node) === next).length);
  return [own && `You had to pass${own > 1 ? ` ${own} times` : ""}.`, others && `${colorName(otherSide(side))} had to pass.`].filter(Boolean).join(" ");
}

/**
 * @param {Extract<Mode, { kind: "setup" }>} mode
 * @returns {Card}
 */
function setupCard(mode) {
  /** @type {(label: string, change: Partial<typeof mode>, isPressed?: boolean) => Choice} */
  const setting = (label, change, isPressed) => [label, () => Object.assign(mode, change), isPressed];
  /** @type {Choice} */
  const gap = ["", () => {}];
  return {
    title: "Set up a position",
    text: "Click or type a square to fill or empty it.",
    choices: [
      setting("Black disc", { brush: "X" }, mode.brush === "X"),
      setting("White disc", { brush: "O" }, mode.brush === "O"),
      setting("No disc", { brush: "-" }, mode.brush === "-"),
      gap,
      setting("Black to move", { side: "X" }, mode.side === "X"),
      setting("White to move", { side: "O" }, mode.side === "O"),
      gap,
      ["Done", finishSetup],
      setting("Clear the board", { cells: "-".repeat(64) }),
      ["Cancel", ({ state }) => (state.mode = mode.before)],
    ],
  };
}
