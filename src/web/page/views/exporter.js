// Copying and saving the game or the position.

import { byId, find, make, setText } from "../dom.js";
import { reviewCommands } from "../jobs/review.js";
import { endOf, gameCommands, positionCommand } from "../tree.js";

/** @import { App } from "../app.js" */

const GAME_FORMATS = ["pgn", "ggf", "sgf"];

/**
 * Returns the action that opens the dialog.
 * @param {App} app
 */
export function exporter(app) {
  const [dialog, format] = [find("exporter", HTMLDialogElement), find("export-format", HTMLSelectElement)];
  const [text, note] = [find("export-text", HTMLTextAreaElement), byId("export-note")];

  async function write() {
    const { game, cursor } = app.state;
    const [isGame, isReviewed] = [GAME_FORMATS.includes(format.value), game.review?.state === "done"];
    const shown = [positionCommand(game, format.value === "transcript" ? endOf(cursor) : cursor)];
    // An engine that has been started anew makes the review again.
    const commands = !isGame ? shown : isReviewed ? reviewCommands(game) : gameCommands(game);
    text.value = "";
    setText(note, "Writing…");
    const reply = await app.query("export", [...commands, `export ${format.value}`]).finally(() => setText(note, ""));
    text.value = reply.text;
    if (isGame) setText(note, isReviewed ? "With the review's values and better moves." : "Review the game first to get values and better moves in it.");
  }

  function saveFile() {
    const extension = format.value === "transcript" || format.value === "diagram" ? "txt" : format.value;
    const link = Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([`${text.value}\n`])), download: `othello.${extension}` });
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

  format.onchange = () => app.act(write);
  byId("export-copy").onclick = () => app.act(copy);
  byId("export-save").onclick = () => app.act(saveFile);
  return async () => {
    await write();
    dialog.showModal();
  };
}
