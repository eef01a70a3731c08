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
  title?: string;
  details?: [string, string][];
  black_clock?: number[];
  white_clock?: number[];
}

/** What a file or the player says of a move. */
export interface Notes {
  /** The words before a variation's first move. */
  preface?: string;
  comment?: string;
  /** For the side that played it. */
  score?: number;
  time_ms?: number;
}

/** Nodes are numbered from 1, and 0 stands for the start. */
export interface Tree<More = unknown> {
  comment: string | null;
  nodes: (Notes & { parent: number; move: string } & More)[];
  /** The last node of the main line. */
  end: number;
}

/** Which games of the archive count. */
export interface Filter {
  player?: string;
  color?: string;
  against?: string;
  event?: string;
  first_year?: number;
  last_year?: number;
  humans?: boolean;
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
  refutation?: string[];
  blame?: string;
  comparison?: string;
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
  game: { tags: Tags; status: string; start: string | null; moves: string[]; positions: Position[]; tree: Tree<{ position: Position }> };
  read: { games: number; failed: number; errors: string[]; notes: string[] };
  archive: Replies["read"];
  list: { total: number; next: number | null; games: { index: number; tags: Tags; status: string; empties: number; moves: string }[] };
  book: { moves: { move: string; score: number; depth: number; certainty: Certainty; lines: number | null }[] };
  explore: { archive: number; games: number; moves: PlayedMove[] };
  verdicts: { done: number; moves: Verdict[] };
  review: { headline: string; left_book_ply: number | null; black_loss: number; white_loss: number; moves: Verdict[] };
  export: { text: string; losses: string[]; reviewed: boolean };
  sample: { move: string | null; games: number; of: number };
  practise: { moves: string[]; line_over: boolean; lines: number; learned: number; progress: string; right: boolean | null; expected: string[]; remark: string | null };
  puzzle: { goal: "win" | "draw"; difficulty: number };
  answer: { remark: string } & ({ right: true; replies: string[] } | { right: false });
}

/** A move's value for the side that plays it. */
export interface Value {
  move: string;
  score: number;
  kind: Certainty | "book";
  depth: number;
  line: string[];
  isFromBook?: boolean;
  /** The book's count of best lines that its player has to learn. */
  toLearn?: number | null;
}

/** What the engine has said of a position. It lives on the node, so it can never show on another. */
export interface Analysis {
  searched: Map<string, Value>;
  book: Value[];
  explored: Replies["explore"] | null;
}

/** The root's comment is the one on the whole game. */
export interface Node extends Notes {
  parent: Node | null;
  /** Empty at the root. */
  move: string;
  /** The first continues this node's line, unless the game ends here. */
  children: Node[];
  /** The game ends here although moves are left, as after a resignation. All that follows is a variation. */
  ends?: boolean;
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
  /** The fingerprint that it had when it was opened or begun. */
  origin?: string;
  /** Its fingerprint when it was last stored, with the state of its review. An unchanged game has none. */
  revision?: string;
}

/** A game that the player has changed, as the store's index lists it. */
export interface KeptGame {
  /** Of the item that holds the board. */
  name: string;
  origin: string;
  revision: string;
  /** How much its tree holds, in characters. */
  size: number;
  /** The main line. */
  moves: string;
  tags: Tags;
  /** Of the last change, in milliseconds since 1970. */
  time: number;
}

/** A change to the revision `before`, with the text of the board after it. */
export interface Edit {
  before: string;
  text: string;
  game: Omit<KeptGame, "name">;
}

/** A node as it is stored. */
export type Branch = Omit<Node, "parent" | "children" | "analysis"> & { children: Branch[] };

/** A state as it is stored. */
export type Saved = Omit<State, "game" | "cursor"> & { version: number; game: Omit<Game, "root">; root: Branch; path: string[] };

/** A file of games in base64, with WTHOR's files of names and the options for reading it. */
export interface Upload {
  games: string;
  players?: string;
  tournaments?: string;
  options?: string;
}

export type Mode =
  | { kind: "analysis" }
  | { kind: "play"; side: Side; level: number; followsArchive?: boolean; remark?: string }
  /** `repertoire` is the board as it was before, and `steps` are the moves tried and each `next`. */
  | { kind: "practice"; side: Side; repertoire: Saved; steps: string[]; status: Replies["practise"] }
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
  filter?: Filter;
  /** Whether the list of games is that of a file which the page was given. */
  hasOwnList?: boolean;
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

/** Texts that outlast the page and the engine. One that was never stored is empty. */
export interface Store {
  get(name: string): Promise<string>;
  put(name: string, text: string): Promise<void>;
}

export interface Link {
  send(lines: string): void;
  store: Store;
  /** Fetches the explorer's file of games with any files of names, if the page has to supply them. */
  archive?(): Promise<File[]>;
}

/** Each transport.js exports one as `connect`. It gives null if another tab has the engine, and rejects if there is none. */
export type Connect = (handlers: {
  onLine(line: string): void;
  onProgress(loaded: number, total: number): void;
  /** The engine has stopped answering, or answers again. */
  onSilence(isSilent: boolean): void;
  onClose(cause: "lost" | "ousted"): void;
}) => Promise<Link | null>;
