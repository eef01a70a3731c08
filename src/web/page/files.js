// Games from files and the clipboard. The engine reads them; the page only carries the bytes.

import { treeOf } from "./tree.js";
import { counted } from "./words.js";
import { fingerprint, resumeGame } from "./work.js";

/** @import { App } from "./app.js" */
/** @import { Game, Link, Upload } from "./types.js" */

/** The engine refuses more, so there is no need to send it. */
const MAX_MEGABYTES = 16;
/** Characters of base64 in a line: a multiple of 4, and half of what a line may hold. */
const PIECE = 1 << 19;
const NAME_FILES = { players: /\.jou$/i, tournaments: /\.trn$/i };

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function base64(file) {
  if (file.size > MAX_MEGABYTES << 20) throw new Error(`the file is over ${MAX_MEGABYTES} MB`);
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

/** The files that are not WTHOR's files of names. @type {(files: File[]) => File[]} */
const gameFiles = (files) => files.filter(({ name }) => !Object.values(NAME_FILES).some((ending) => ending.test(name)));

/**
 * The first file of games, with the files of names if it is a WTHOR file.
 * @param {File[]} files
 * @param {string} options
 * @returns {Promise<Upload>}
 */
async function uploadOf(files, options) {
  const [games] = gameFiles(files);
  if (!games) throw new Error("these are WTHOR's names; open them together with the .wtb file");
  const names = (/** @type {RegExp} */ ending) => {
    const file = files.find(({ name }) => ending.test(name));
    return file && /\.wtb$/i.test(games.name) ? base64(file) : undefined;
  };
  return { games: await base64(games), players: await names(NAME_FILES.players), tournaments: await names(NAME_FILES.tournaments), options };
}

/**
 * @param {"read" | "archive"} command
 * @param {Upload} upload
 */
function uploadCommands(command, { games, players, tournaments, options = "" }) {
  const names = Object.entries({ players, tournaments }).flatMap(([kind, text]) => (text ? [...uploads(text), `names ${kind}`] : []));
  return [...names, ...uploads(games), `${command} ${options}`];
}

/**
 * The commands that give the engine a game with all its variations, comments and tags.
 * @param {Game} game
 */
export async function treeCommands(game) {
  return [...uploads(await base64(new Blob([JSON.stringify(treeOf(game))]))), "tree", `tags ${JSON.stringify(game.tags)}`];
}

/**
 * Opens the first game of a file, and tells whether it has more. Pasted text is a file with no name.
 * @param {App} app
 * @param {File[]} files
 * @param {string} options
 */
export async function openFiles(app, files, options) {
  const [upload, [first, second]] = [await uploadOf(files, options), gameFiles(files)];
  app.announce("Reading…");
  const { games, failed, errors, notes } = await app.query("read", uploadCommands("read", upload));
  await app.load([]);
  if (games > 1 || first?.name) await resumeGame(app);
  if (games > 1) {
    [app.listed, app.state.hasOwnList] = [games, true];
    app.work.keepList(upload);
  }
  if (failed > 0) app.tell(`${counted(failed, "record")} could not be read. The first: ${errors[0]}`, true);
  else if (second) app.tell(`one file opens at a time, and this is ${first?.name}`);
  else if (notes[0]) app.tell(notes[0]);
  return games > 1;
}

/**
 * Learns what a new engine was started with, and gives it the archive if that is the page's job.
 * @param {App} app
 * @param {Link} link
 */
export async function restock(app, link) {
  const list = await app.query("list", ["list"]);
  app.listed = list.total;
  app.work.connect(link.store, fingerprint([list, list.total > 0 && (await app.query("game", ["open 1"]))]));
  if (link.archive) await app.engine.ask(uploadCommands("archive", await uploadOf(await link.archive(), "")));
}

/**
 * Gives a new engine the file of many games that the one before it had.
 * @param {App} app
 */
export async function relist(app) {
  const upload = app.state.hasOwnList && (await app.work.list());
  if (upload) app.listed = (await app.query("read", uploadCommands("read", upload))).games;
}
