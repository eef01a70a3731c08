/** To the worker: first the table's size, then each line with the token by which it can be stopped. */
export type ToWorker<Token> = { hash: number } | { line: string; token: Token };

/** From the worker. */
export type FromWorker =
  | { kind: "progress"; loaded: number; total: number }
  | { kind: "ready" }
  | { kind: "output"; text: string }
  | { kind: "exit"; error?: string };

/**
 * A worker that is searching reads no messages, so it needs another way to learn of a `stop`.
 * The worker can tell at any time whether a token is still good.
 */
export interface Tokens<Token> {
  issue(): Token;
  revoke(token: Token): void;
}

/** A worker of any platform. */
export interface Port<Token> {
  post(message: ToWorker<Token>): void;
  listen(onMessage: (message: FromWorker) => void): void;
  terminate(): void;
}
