// What the engine sends (see protocol.md), and what the page keeps.

export type Side = "X" | "O";
export type Certainty = "estimate" | "probable" | "exact";

export interface Tags {
  black?: string | null;
  white?: string | null;
  event?: string | null;
  date?: string | null;
  result?: number | null;
  winner?: string | null;
  ending?: string | null;
  dealt?: number;
}

export interface Position {
  board: string;
  black: number;
  white: number;
  legal: string[];
  opening: string | null;
  result: number | null;
}

export interface Verdict {
  ply: number;
  number: number | null;
  move: string;
  best: string;
  score: number;
  best_score: number;
  loss: number;
  certainty: Certainty;
  mistake: boolean;
  decisive: boolean;
  line?: string[];
}

export interface PlayedMove {
  move: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  mean: number | null;
  recent: (Tags & { transcript: string })[];
}

/** The object that follows each keyword. */
export interface Replies {
  game: { tags: Tags; status: string; start: string | null; moves: string[]; positions: Position[] };
  read: { games: number; failed: number; errors: string[]; notes: string[] };
  archive: Replies["read"];
  list: { total: number; next: number | null; games: { index: number; tags: Tags; status: string; empties: number; moves: string }[] };
  book: { moves: { move: string; score: number; depth: number; certainty: Certainty }[] };
  explore: { archive: number; games: number; moves: PlayedMove[] };
  verdicts: { done: number; moves: Verdict[] };
  review: { verdict: string; left_book_ply: number | null; black_loss: number; white_loss: number; moves: Verdict[] };
  export: { text: string };
  puzzle: { goal: "win" | "draw"; difficulty: number };
  answer: { right: true; replies: string[] } | { right: false; result: number };
}

/** A move's value for the side that plays it. */
export interface Value {
  move: string;
  score: number;
  kind: Certainty | "book";
  depth: number;
  line: string[];
}

/** What the engine has said of a position. It lives on the node, so it can never show on another. */
export interface Analysis {
  searched: Map<string, Value>;
  book: Value[];
  explored: Replies["explore"] | null;
}

export interface Node {
  parent: Node | null;
  /** Empty at the root. */
  move: string;
  /** The first is the main line. */
  children: Node[];
  position: Position;
  /** On the move that led here. */
  verdict?: Verdict;
  /** Black's lead by the last analysis. */
  lead?: number;
  analysis?: Analysis;
}

export interface Game {
  root: Node;
  /** The first position, unless it is the usual one. */
  start: string | null;
  tags: Tags;
  /** The moves at the start that were dealt, and not chosen. */
  dealt: number;
  review: null | { state: "running"; done: number } | ({ state: "done" } & Omit<Replies["review"], "moves">);
}

export type Mode =
  | { kind: "analysis" }
  | { kind: "play"; side: Side; level: number }
  | { kind: "puzzle"; side: Side; goal: "win" | "draw"; difficulty: number; remark: string; errors: number }
  /** The move to better is the main line's from the current position. */
  | { kind: "retry"; remark: string; revealed: boolean }
  | { kind: "setup"; cells: string; side: Side; brush: Side | "-"; before: Mode };

export interface State {
  game: Game;
  cursor: Node;
  mode: Mode;
  symmetry: number;
  showsValues: boolean;
  /** Puzzles solved with no wrong move, and puzzles set. */
  puzzles: [number, number];
}

/** Work for the engine between the user's actions. It is begun again only if its key changes. */
export interface Job {
  key: unknown[];
  lines: string[];
  onLine(line: string): void;
  onEnd?(): void;
  /** It is stopped after this long. */
  seconds?: number;
}

export interface Link {
  send(lines: string): void;
  /** A file of games for the explorer, if the page has to supply it. */
  archive?: Blob;
}

/** Each transport.js exports one as `connect`. It gives null if another tab has the engine, and rejects if there is none. */
export type Connect = (handlers: {
  onLine(line: string): void;
  onProgress(loaded: number, total: number): void;
  onClose(cause: "lost" | "ousted"): void;
}) => Promise<Link | null>;
