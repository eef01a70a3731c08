/** How to start an engine, and where its output goes. */
export interface EngineOptions {
  /** Called with each line that the engine writes. */
  onLine: (line: string) => void;
  /** Called while a browser downloads the module, with the bytes so far and in all. */
  onProgress?: (loaded: number, total: number) => void;
  /** Called once if the engine ends by itself: after `quit`, or with the error that ended it. */
  onExit?: (error?: Error) => void;
  /** The size of the transposition table in megabytes. The default is 64. */
  hash?: number;
}

/** An engine in a worker of its own. */
export interface Engine {
  /** Sends one or more lines of the text protocol. They are carried out in order, but `stop` and `quit` act at once. */
  send(lines: string): void;
  /** Ends the worker, whatever it is doing. */
  terminate(): void;
}

/** Loads the engine into a worker. It rejects if the module cannot be loaded or the table cannot be had. */
export function startEngine(options: EngineOptions): Promise<Engine>;
