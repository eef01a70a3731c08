// Games from files and the clipboard. The engine reads them; the page only carries the bytes.

import { counted } from "./words.js";

/** @import { App } from "./app.js" */

/** The engine refuses more, so there is no need to send it. */
const MOST_MEGABYTES = 16;
/** Characters of base64 in a line: a multiple of 4, and half of what a line may hold. */
const PIECE = 1 << 19;
const KEPT_LIST = "outflank-list";

/** The last file of many games, for an engine that has been started anew. */
let list = "";

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  if (file.size > MOST_MEGABYTES << 20) throw new Error(`the file is over ${MOST_MEGABYTES} MB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("the file cannot be read"));
    reader.readAsDataURL(file.slice(0, file.size, "application/octet-stream"));
  });
}

/** @param {string} text */
function uploads(text) {
  return Array.from({ length: Math.ceil(text.length / PIECE) }, (_, index) => `upload ${text.slice(index * PIECE, (index + 1) * PIECE)}`);
}

/**
 * Opens the first game of a file, and tells whether it has more.
 * @param {App} app
 * @param {Blob} file
 */
export async function openFile(app, file) {
  const text = await base64(file);
  app.announce("Reading…");
  const { games, failed, errors, notes } = await app.query("read", [...uploads(text), "read"]);
  await app.load([]);
  if (failed > 0) app.tell(`${counted(failed, "record")} could not be read. The first: ${errors[0]}`, true);
  else if (notes[0]) app.tell(notes[0]);
  if (games > 1) {
    [app.listed, list] = [games, text];
    try {
      sessionStorage.removeItem(KEPT_LIST);
      sessionStorage.setItem(KEPT_LIST, text);
    } catch {
      app.tell("the file is too large to keep over a reload; the game on the board is kept");
    }
  }
  return games > 1;
}

/**
 * Gives a new engine the games that the one before it had.
 * @param {App} app
 * @param {Blob | undefined} archive
 */
export async function restock(app, archive) {
  if (archive) await app.engine.ask([...uploads(await base64(archive)), "archive"]);
  try {
    list ||= sessionStorage.getItem(KEPT_LIST) ?? "";
  } catch {
    // The browser allows this page no storage.
  }
  app.listed = (await app.query("list", list ? [...uploads(list), "read", "list"] : ["list"])).total;
}
