// Copying and saving the game or the position.

import { unpackState } from "../address.js";
import { byId, find, make, setText } from "../dom.js";
import { treeCommands } from "../files.js";
import { reviewCommands } from "../jobs/review.js";
import { endOf, positionCommand, treeOf } from "../tree.js";

/** @import { App } from "../app.js" */
/** @import { Game, State, Tags } from "../types.js" */

const GAME_FORMATS = ["pgn", "ggf", "sgf"];
/** With the date and the extension, a file's name then stays under 255 bytes in any script. */
const NAME_CHARACTERS = 24;

/**
 * Whether the game is more than a transcript can hold.
 * @param {Game} game
 */
function hasNotes(game) {
  const { comment, nodes, end } = treeOf(game);
  return Boolean(comment || game.review) || nodes.length > end || nodes.some((node) => node.comment);
}

/** What Export saves: the board, or during a practice its repertoire. @type {(state: State) => State} */
const subjectOf = (state) => (state.mode.kind === "practice" && unpackState(state.mode.repertoire)) || state;

/**
 * The players and the date, or today's, in characters that every system allows.
 * @param {Tags} tags
 */
function fileName({ black, white, title, date }) {
  const plain = (/** @type {string} */ text) => [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, NAME_CHARACTERS).join("");
  const names = black || white ? `${plain(black || "Black")}_${plain(white || "White")}` : plain(title ?? "") || "othello";
  // Swedish writes dates as ISO 8601 does.
  return `${names}_${plain(date ?? "") || new Date().toLocaleDateString("sv")}`;
}

/**
 * Returns the action that opens the dialog, and the view that fills it in once a running review has ended.
 * @param {App} app
 */
export function exporter(app) {
  const [dialog, format] = [find("exporter", HTMLDialogElement), find("export-format", HTMLSelectElement)];
  const [text, note] = [find("export-text", HTMLTextAreaElement), byId("export-note")];
  const buttons = [find("export-copy", HTMLButtonElement), find("export-save", HTMLButtonElement)];
  let [isWaiting, hasChosen] = [false, false];

  async function write() {
    const { game, cursor } = subjectOf(app.state);
    const [isGame, isReviewed] = [GAME_FORMATS.includes(format.value), game.review?.state === "done"];
    // Any request would start the review again.
    isWaiting = app.state.game.review?.state === "running";
    text.value = "";
    for (const button of buttons) button.disabled = true;
    setText(note, isWaiting ? "Waiting for the review to end…" : "Writing…");
    if (isWaiting) return;
    const shown = [positionCommand(game, format.value === "transcript" ? endOf(cursor) : cursor)];
    const commands = [...(isGame ? await treeCommands(game) : shown), `export ${format.value}`];
    let reply = await app.query("export", commands).finally(() => setText(note, ""));
    // The engine keeps only its last review, and none when it is started anew.
    if (isGame && isReviewed && !reply.reviewed) reply = await app.query("export", [...reviewCommands(game), ...commands]);
    text.value = reply.text;
    for (const button of buttons) button.disabled = false;
    const losses = isGame ? reply.losses.join(" and ") : hasNotes(game) && "variations, comments and values";
    const review = isReviewed ? "With the review's values and better moves." : "Review the game first to get values and better moves in it.";
    setText(note, losses ? `This form cannot hold the game's ${losses}. SGF and PGN hold everything.` : isGame ? review : "");
  }

  function saveFile() {
    const extension = format.value === "transcript" || format.value === "diagram" ? "txt" : format.value;
    const download = `${fileName(subjectOf(app.state).game.tags)}.${extension}`;
    const link = Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([`${text.value}\n`])), download });
    link.click();
    URL.revokeObjectURL(link.href);
  }

  async function copy() {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      setText(note, "Copied.");
    } catch {
      setText(note, "The browser does not let this page copy. The text is selected for you.");
    }
  }

  format.onchange = () => {
    hasChosen = true;
    app.act(write);
  };
  byId("export-copy").onclick = () => app.act(copy);
  byId("export-save").onclick = () => app.act(saveFile);
  return {
    async exportGame() {
      if (!hasChosen) format.value = hasNotes(subjectOf(app.state).game) ? "sgf" : "transcript";
      await write();
      dialog.showModal();
    },
    exportView() {
      if (!isWaiting || app.state.game.review?.state === "running") return;
      isWaiting = false;
      if (dialog.open) app.act(write);
    },
  };
}
