// The work that outlasts the tab and the engine: the board as it was left, and every game that the player has changed.

import { packState, unpackState } from "./address.js";
import { endOf, squaresTo, treeOf } from "./tree.js";
import { counted } from "./words.js";

/** @import { App } from "./app.js" */
/** @import { Edit, Game, KeptGame, Saved, State, Store, Upload } from "./types.js" */

const LIST_VERSION = 1;
/** The item that lists the changed games. */
const INDEX = "games-1";

/**
 * 64 bits that tell one value from another, as hexadecimal digits. It is two lanes of FNV-1a with different primes.
 * @param {unknown} value
 */
export function fingerprint(value) {
  const text = JSON.stringify(value);
  const lane = (/** @type {number} */ prime) => {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), prime);
    return (hash >>> 0).toString(16).padStart(8, "0");
  };
  return lane(0x01000193) + lane(0x5bd1e995);
}

/** @type {(game: Game) => string} */
export const fingerprintOf = (game) => fingerprint([game.tags.black, game.tags.white, game.tags.event, game.tags.date, treeOf(game)]);

/** @type {(error: unknown) => string} */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

export class Work {
  /** @type {Store | null} */
  #store = null;
  /** Tells the inputs apart that the engine may be started with. Each has a last board of its own. */
  #input = "";
  /** The latest text of each item that this page has written. @type {Map<string, string>} */
  #written = new Map();
  /** Those that the store does not have yet. @type {Set<string>} */
  #unsent = new Set();
  /** The changes to games that the store does not have yet, oldest first. @type {Edit[]} */
  #edits = [];
  /** @type {Promise<void> | null} */
  #sending = null;
  #onTrouble;

  /** @param {(cause: string) => void} onTrouble */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  /** Whether the store has had its chance to take everything. */
  get isStored() {
    return !this.#sending;
  }

  /**
   * @param {Store} store
   * @param {string} input
   */
  connect(store, input) {
    [this.#store, this.#input] = [store, input];
    // Another tab may have changed the others since.
    for (const name of this.#written.keys()) if (!this.#unsent.has(name)) this.#written.delete(name);
  }

  /** @param {State} state */
  keep(state) {
    const { game, mode } = state;
    if (!this.#store) return;
    const origin = (game.origin ??= fingerprintOf(game));
    const [before, revision] = [game.revision ?? origin, fingerprintOf(game) + (game.review?.state ?? "")];
    if (revision !== before && mode.kind !== "practice" && mode.kind !== "puzzle") {
      game.revision = revision;
      const [moves, size] = [squaresTo(endOf(game.root)).join(""), JSON.stringify(treeOf(game)).length];
      const text = JSON.stringify(packState(state));
      this.#edits.push({ before, text, game: { origin, revision, size, moves, tags: game.tags, time: Date.now() } });
    }
    this.#put(`last-${this.#input}`, packState(state));
  }

  /** @param {Upload} upload */
  keepList(upload) {
    this.#put(`list-${this.#input}`, { ...upload, version: LIST_VERSION });
  }

  /** @returns {Promise<Upload | null>} */
  async list() {
    const list = /** @type {(Upload & { version: number }) | null} */ (await this.#get(`list-${this.#input}`));
    return list?.version === LIST_VERSION ? list : null;
  }

  /** The games that the player has changed, latest first. */
  async games() {
    await this.#sending;
    return (await this.#read(() => this.#index())) ?? [];
  }

  /**
   * The board as it was left, or as it was after the last change to one of the `games`.
   * @param {KeptGame} [kept]
   */
  board(kept) {
    return this.#read(async () => unpackState(/** @type {Saved | null} */ (await this.#get(kept?.name ?? `last-${this.#input}`))));
  }

  /**
   * @template T
   * @param {() => Promise<T>} read
   */
  #read(read) {
    return read().catch((error) => (this.#onTrouble(`the stored work could not be read: ${causeOf(error)}`), null));
  }

  async #index() {
    return /** @type {KeptGame[]} */ ((await this.#get(INDEX)) ?? []);
  }

  /**
   * @param {string} name
   * @returns {Promise<unknown>}
   */
  async #get(name) {
    return JSON.parse(this.#written.get(name) ?? ((await this.#store?.get(name)) || "null"));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #put(name, value) {
    const text = JSON.stringify(value);
    if (text !== this.#written.get(name)) this.#unsent.add(name);
    this.#written.set(name, text);
    // A change of game keeps the old board and the new one in a row, and the old must not be stored as the last.
    this.#sending ??= Promise.resolve().then(() => this.#send());
  }

  /** One item at a time, so that an older text never overtakes a newer one. What fails waits for the next change. */
  async #send() {
    try {
      for (;;) {
        const [[name], [edit]] = [this.#unsent, this.#edits];
        if (name) await this.#sendItem(name);
        else if (edit) await this.#sendEdit(edit);
        else break;
      }
    } catch (error) {
      this.#onTrouble(`your work could not be stored, and is kept only in this tab: ${causeOf(error)}`);
    }
    this.#sending = null;
  }

  /** @param {string} name */
  async #sendItem(name) {
    const text = this.#written.get(name) ?? "";
    await this.#store?.put(name, text);
    if (text === this.#written.get(name)) this.#unsent.delete(name);
  }

  /**
   * A change replaces only the revision that it was made to. One that is made to an older revision, as in another tab
   * or after the browser's Back, is kept beside the newer one.
   * @param {Edit} edit
   */
  async #sendEdit({ before, text, game }) {
    const index = await this.#index();
    const find = (/** @type {string} */ revision) => index.find((kept) => kept.origin === game.origin && kept.revision === revision);
    const replaced = find(before) ?? find(game.revision);
    const name = replaced?.name ?? `game-${fingerprint([game, Math.random()])}`;
    await this.#store?.put(name, text);
    await this.#store?.put(INDEX, JSON.stringify([{ ...game, name }, ...index.filter((kept) => kept !== replaced)]));
    this.#edits.shift();
  }
}

/**
 * Shows one of the games that the player has changed, and tells whether it could.
 * @param {App} app
 * @param {KeptGame} kept
 */
export async function openKept(app, kept) {
  const board = await app.work.board(kept);
  if (board) app.turnTo({ ...app.state, game: board.game, cursor: board.cursor, mode: { kind: "analysis" } });
  return board !== null;
}

/**
 * Brings back what was done to the game that has just been opened: of several versions, the fullest.
 * @param {App} app
 */
export async function resumeGame(app) {
  const versions = (await app.work.games()).filter(({ origin }) => origin === app.state.game.origin);
  const [fullest, ...others] = versions.sort((one, other) => other.size - one.size);
  if (!fullest || !(await openKept(app, fullest))) return;
  const more = others.length > 0 ? ` Games lists ${counted(others.length, "other version")} under Your work.` : "";
  app.tell(`your work on this game is back. The browser's Back shows it as the file has it.${more}`);
}

/**
 * Goes back to the board as it was left, unless that has just the game on show. It tells whether it has.
 * @param {App} app
 */
export async function resumeLast(app) {
  const [last, { game }] = [await app.work.board(), app.state];
  const isUntouched = last?.mode.kind === "analysis" && !last.game.review && fingerprintOf(last.game) === fingerprintOf(game);
  if (!last || isUntouched) return false;
  // The engine's own list goes before one that the page was given.
  app.turnTo({ ...last, hasOwnList: last.hasOwnList && app.listed < 2 });
  app.tell(`your last work is back. Games lists all that you have worked on.`);
  return true;
}
