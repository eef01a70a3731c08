// The dialogue with the engine: requests in order, one job in the background, and connecting again.

import { errorIn } from "./replies.js";
import { connect } from "./transport.js";

/** @import { Job, Link } from "./types.js" */

/** The last line of every request. The engine repeats it when all before it have been answered. */
const END = "echo done";
/** A request is one message, unless it has the pieces of a file, which together could be more than a message may hold. */
const LONG_LINE = 10_000;
const RETRY_MILLISECONDS = [300, 1000, 1000, 2000, 3000];

/** @typedef {{ onLine(line: string): void, onEnd(): void, onLoss(): void }} Request */

export class Engine {
  /** @type {"loading" | "ready" | "lost" | "ousted"} */
  status = "loading";
  /** Whether it is connected, and yet does not answer. */
  isSilent = false;
  /** Why the last attempt to connect failed. */
  trouble = "";
  /** @type {[number, number] | null} */
  download = null;
  /** @type {Link | null} */
  #link = null;
  /** @type {Promise<void> | null} */
  #attempt = null;
  #failures = 0;
  /** @type {Request[]} */
  #requests = [];
  /** @type {Job | null} The job that is wanted. It stays here when it has ended, so that it is not begun again. */
  #job = null;
  /** @type {{ job: Job, stopped: boolean } | null} The job that the engine is at. */
  #running = null;
  #jobHasEnded = false;
  #events;

  /** @param {{ onChange(): void, onConnect(link: Link): void }} events */
  constructor(events) {
    this.#events = events;
  }

  get isThinking() {
    return this.#running !== null;
  }

  /** Resolves when the attempt is over. After a failure, further attempts follow by themselves. */
  connect() {
    if (this.#link) return Promise.resolve();
    this.#attempt ??= this.#tryToConnect().finally(() => {
      this.#attempt = null;
      this.#events.onChange();
    });
    return this.#attempt;
  }

  async #tryToConnect() {
    try {
      const link = await connect({
        onLine: (line) => (line === END ? this.#requests.shift()?.onEnd() : this.#requests[0]?.onLine(line)),
        onProgress: (loaded, total) => {
          this.download = [loaded, total];
          this.#events.onChange();
        },
        onSilence: (isSilent) => {
          this.isSilent = isSilent;
          this.#events.onChange();
        },
        onClose: (cause) => this.#lose(cause),
      });
      if (!link) return this.#lose("ousted");
      [this.#link, this.status, this.trouble, this.download] = [link, "ready", "", null];
      this.#events.onConnect(link);
    } catch (error) {
      [this.trouble, this.download] = [error instanceof Error ? error.message : "", null];
      this.#lose("lost");
    }
  }

  /** @param {"lost" | "ousted"} cause */
  #lose(cause) {
    [this.#link, this.status, this.#job, this.#running, this.isSilent] = [null, cause, null, null, false];
    for (const request of this.#requests.splice(0)) request.onLoss();
    if (cause === "lost") setTimeout(() => this.connect(), RETRY_MILLISECONDS[this.#failures++] ?? RETRY_MILLISECONDS.at(-1));
    this.#events.onChange();
  }

  /**
   * Interrupts the job, sends the lines and gathers the replies. It rejects with the first error among them.
   * @param {string[]} lines
   * @returns {Promise<string[]>}
   */
  ask(lines) {
    if (!this.#jobHasEnded) this.pursue(null);
    return new Promise((resolve, reject) => {
      /** @type {string[]} */
      const replies = [];
      const onEnd = () => {
        const error = replies.map(errorIn).find((cause) => cause !== null);
        if (error) reject(new Error(error));
        else resolve(replies);
      };
      this.#send(lines, { onLine: (line) => replies.push(line), onEnd, onLoss: () => reject(new Error("the engine is not connected")) });
    });
  }

  /**
   * Makes this the job in the background, unless it has the key of the one that is. Nothing more is heard of the old one.
   * @param {Job | null} job
   */
  pursue(job) {
    const isSame = job && job.key.length === this.#job?.key.length && job.key.every((part, index) => part === this.#job?.key[index]);
    if (isSame || !this.#link) return;
    [this.#job, this.#jobHasEnded] = [job, false];
    if (this.#running) this.#stop();
    else this.#begin();
  }

  /** Only one job is sent at a time, so that a held key does not pile them up. */
  #begin() {
    const job = this.#job;
    if (!job) return;
    const timer = job.seconds ? setTimeout(() => this.#stop(), job.seconds * 1000) : undefined;
    this.#running = { job, stopped: false };
    this.#send(job.lines, {
      onLine: (line) => {
        if (job !== this.#job) return;
        job.onLine(line);
        this.#events.onChange();
      },
      onEnd: () => {
        clearTimeout(timer);
        [this.#running, this.#jobHasEnded] = [null, job === this.#job];
        if (this.#jobHasEnded) job.onEnd?.();
        else this.#begin();
        this.#events.onChange();
      },
      onLoss: () => clearTimeout(timer),
    });
  }

  #stop() {
    if (!this.#running || this.#running.stopped) return;
    this.#running.stopped = true;
    this.#link?.send("stop");
  }

  /**
   * @param {string[]} lines
   * @param {Request} request
   */
  #send(lines, request) {
    if (!this.#link) return request.onLoss();
    const onEnd = () => {
      this.#failures = 0;
      request.onEnd();
    };
    this.#requests.push({ ...request, onEnd });
    // Text from the address or the keyboard must not become a command of its own.
    const clean = [...lines, END].map((line) => line.replace(/[\r\n]/g, " "));
    for (const message of clean.some((line) => line.length > LONG_LINE) ? clean : [clean.join("\n")]) this.#link.send(message);
  }
}
