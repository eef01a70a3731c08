// How values and names are worded.

/** @import { Side, Tags, Value } from "./types.js" */

/** @type {(side: Side) => string} */
export const colorName = (side) => (side === "X" ? "Black" : "White");

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === "X" ? "O" : "X");

/**
 * @param {number} number
 * @param {number} decimals
 */
export function signedText(number, decimals) {
  const size = Math.abs(number).toFixed(decimals);
  return Number(size) === 0 ? size : `${number > 0 ? "+" : "−"}${size}`;
}

/** Only what was searched to the end is a whole number of discs. @type {(score: number, kind: Value["kind"]) => string} */
export const scoreText = (score, kind) => signedText(score, kind === "exact" || kind === "probable" ? 0 : 1);

/**
 * The winner and the discs, as far as they are known.
 * @param {Tags} tags
 */
export function resultText({ result = null, winner, ending }) {
  const who = winner ? `${colorName(winner === "black" ? "X" : "O")} wins` : "Draw";
  if (ending) return `${who} ${ending === "time" ? "on" : "by"} ${ending}`;
  if (result === null) return winner ? who : "";
  return result === 0 ? "Draw" : `${colorName(result > 0 ? "X" : "O")} wins by ${Math.abs(result)}`;
}

/** @type {(tags: Tags) => string} */
export const playersText = ({ black, white }) => (black || white ? `${black ?? "?"} – ${white ?? "?"}` : "");

/** @type {(tags: Tags) => string} */
export const occasionText = ({ event, date }) => [event, date].filter(Boolean).join(", ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
