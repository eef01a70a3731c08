// The page's state, and the queue through which everything that changes it passes.

import { save } from "./address.js";
import { Engine } from "./engine.js";
import { replyIn } from "./replies.js";
import { endOf, forgetOutcome, graft, newGame, positionCommand, settled } from "./tree.js";
import { Work, fingerprintOf } from "./work.js";

/** @import { Job, Link, Mode, Node, Replies, State } from "./types.js" */

/** Rewriting the address costs a browser as much as all else that a move does, so the first values go before it. */
const SAVE_MILLISECONDS = 100;

export class App {
  /** There is no state until the first game has come. @type {State | null} */
  #state = null;
  /** A remark on the last action. */
  notice = { text: "", isError: false };
  /** What a slow action is doing. */
  activity = "";
  /** How many games there are to choose from. */
  listed = 0;
  engine;
  work = new Work((cause) => {
    if (this.engine.status === "ready") this.tell(cause, true);
    this.redraw();
  });
  #hooks;
  #queue = Promise.resolve();
  #waiting = 0;
  /** What a new engine has to be told before any action. @type {(() => Promise<void>) | null} */
  #greeting = null;
  #isDirty = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #saveTimer;

  /** @param {{ render(): void, nextJob(): Job | null, onConnect(link: Link): Promise<void> }} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
    const onConnect = (/** @type {Link} */ link) => {
      this.#greeting = () => hooks.onConnect(link);
      this.act(() => {}, { keepsNotice: true });
    };
    this.engine = new Engine({ onChange: () => this.redraw(), onConnect });
  }

  get hasGame() {
    return this.#state !== null;
  }

  get isActing() {
    return this.#waiting > 0;
  }

  /** Whether a reload or a restart would lose nothing. */
  get isSaved() {
    return !this.isActing && this.#saveTimer === undefined && this.work.isStored;
  }

  get state() {
    if (!this.#state) throw new Error("the engine is not connected");
    return this.#state;
  }

  set state(state) {
    this.#state = state;
  }

  /**
   * Runs an action when those before it are done, so that each finds the position that it was meant for.
   * @param {() => unknown} action
   * @param {{ keepsNotice?: boolean }} options
   */
  act(action, { keepsNotice = false } = {}) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      if (!keepsNotice) this.tell("");
      try {
        if (this.engine.status === "ousted" || this.engine.status === "loading") await this.engine.connect();
        const greeting = this.#greeting;
        this.#greeting = null;
        await greeting?.();
        await action();
      } catch (error) {
        this.tell(error instanceof Error ? error.message : String(error), true);
      }
      this.activity = "";
      this.#waiting--;
      this.think();
      this.#saveSoon();
    });
    this.redraw();
  }

  #saveSoon() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => {
      this.#saveTimer = undefined;
      if (!this.isActing) this.save();
    }, SAVE_MILLISECONDS);
  }

  /** Stores the state now, and not after the usual moment. */
  save() {
    if (!this.#state) return;
    this.work.keep(this.#state);
    save(this.#state);
  }

  /**
   * Changes to another state. The browser's Back returns to the one before.
   * @param {State} state
   */
  turnTo(state) {
    this.save();
    this.#state = state;
    save(state, "pushState");
    this.work.keep(state);
  }

  /** Gives the engine the job that the state calls for. */
  think() {
    if (this.#state && this.#waiting === 0) this.engine.pursue(this.#hooks.nextJob());
    this.redraw();
  }

  /** Draws the page before the next frame. */
  redraw() {
    if (this.#isDirty) return;
    this.#isDirty = true;
    requestAnimationFrame(() => {
      this.#isDirty = false;
      this.#hooks.render();
    });
  }

  /**
   * Says what the action at hand is waiting for, until it is done.
   * @param {string} activity
   */
  announce(activity) {
    this.activity = activity;
    this.redraw();
  }

  /** @param {string} text */
  tell(text, isError = false) {
    this.notice = { text: text.charAt(0).toUpperCase() + text.slice(1), isError };
  }

  /**
   * Sends the lines, and returns the reply of this kind.
   * @template {keyof Replies} Name
   * @param {Name} name
   * @param {string[]} lines
   */
  async query(name, lines) {
    return replyIn(name, await this.engine.ask(lines));
  }

  /**
   * Changes to the game that the commands set, at its end. The browser's Back returns to the one before.
   * @param {string[]} commands
   * @param {{ mode?: Mode, remembers?: boolean }} options
   */
  async load(commands, { mode = { kind: "analysis" }, remembers = true } = {}) {
    const game = newGame(await this.query("game", [...commands, "game"]));
    game.origin = fingerprintOf(game);
    /** @type {State} */
    const state = { symmetry: 0, showsValues: true, puzzles: [0, 0], ...this.#state, game, cursor: endOf(game.root), mode };
    if (this.#state && remembers) this.turnTo(state);
    else this.#state = state;
  }

  /**
   * Plays moves from the current position, as a variation if the game went otherwise.
   * @param {string} moves
   */
  async advance(moves) {
    const { game, cursor } = this.state;
    const known = cursor.children.find((child) => child.move === moves);
    if (known) return this.show(known);
    const end = endOf(game.root);
    this.show(graft(game, await this.query("game", [`${positionCommand(game, cursor)} ${moves}`, "game"])));
    if (end !== endOf(game.root)) forgetOutcome(game);
  }

  /** @param {Node} node */
  show(node) {
    const { state } = this;
    if (state.mode.kind === "setup") throw new Error("press Done or Cancel to leave Set up first");
    state.cursor = settled(node);
    if (state.mode.kind === "retry") state.mode = { kind: "analysis" };
  }
}
