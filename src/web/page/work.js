// The work that outlasts the tab and the engine: the board as it was left, and what was done to each game of a file.

import { packState, unpackState } from "./address.js";
import { treeOf } from "./tree.js";

/** @import { App } from "./app.js" */
/** @import { Game, Saved, State, Store, Upload } from "./types.js" */

const LIST_VERSION = 1;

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
const fingerprintOf = (game) => fingerprint([game.tags.black, game.tags.white, game.tags.event, game.tags.date, treeOf(game)]);

export class Work {
  /** @type {Store | null} */
  #store = null;
  /** Tells the inputs apart that the engine may be started with. Each has a last board of its own. */
  #input = "";
  /** The latest text of each item that this page has written. @type {Map<string, string>} */
  #written = new Map();
  /** Those that the store does not have yet. @type {Set<string>} */
  #unsent = new Set();
  #isSending = false;
  #onTrouble;

  /** @param {(cause: string) => void} onTrouble */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  /** Whether the store has had its chance to take everything. */
  get isStored() {
    return !this.#isSending;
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
    const { game } = state;
    if (!this.#store) return;
    if (game.origin) game.isEdited ||= game.review !== null || fingerprintOf(game) !== game.origin;
    const saved = packState(state);
    this.#put(`last-${this.#input}`, saved);
    if (game.isEdited) this.#put(`game-${game.origin}`, saved);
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

  /**
   * The board as it was left, on any game or on the one with this fingerprint.
   * @param {string} [origin]
   */
  async board(origin) {
    try {
      return unpackState(/** @type {Saved | null} */ (await this.#get(origin ? `game-${origin}` : `last-${this.#input}`)));
    } catch (error) {
      this.#onTrouble(`the stored work could not be read: ${error instanceof Error ? error.message : error}`);
      return null;
    }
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
    if (!this.#isSending) this.#send();
  }

  /** One item at a time, so that an older text never overtakes a newer one. What fails waits for the next change. */
  async #send() {
    this.#isSending = true;
    // A change of game keeps the old board and the new one in a row, and the old must not be stored as the last.
    await Promise.resolve();
    for (const name of this.#unsent) {
      this.#unsent.delete(name);
      try {
        await this.#store?.put(name, this.#written.get(name) ?? "");
      } catch (error) {
        this.#unsent.add(name);
        this.#onTrouble(`your work could not be stored, and is kept only in this tab: ${error instanceof Error ? error.message : error}`);
        break;
      }
    }
    this.#isSending = false;
  }
}

/**
 * Brings back what was done to the game that has just been opened, and keeps what is done to it from now on.
 * @param {App} app
 */
export async function resumeGame(app) {
  const origin = (app.state.game.origin = fingerprintOf(app.state.game));
  const earlier = await app.work.board(origin);
  if (!earlier) return;
  app.turnTo({ ...app.state, game: earlier.game, cursor: earlier.cursor });
  app.tell("your work on this game is back. The browser's Back shows it as the file has it.");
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
  app.tell(`your last work is back. ${app.listed > 0 ? "The browser's Back shows the input as it is." : "New starts afresh."}`);
  return true;
}
