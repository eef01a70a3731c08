// The npm package, as it is packed, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { OUTFLANK, ROOT, scratchFile } from "./harness.js";

let startEngine;
before(async () => {
  const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: scratchFile("."), encoding: "utf8" }).trim();
  scratchFile("package.json", "{}");
  npm("install", "--offline", "--no-audit", npm("pack", join(ROOT, "bindings/wasm")));
  ({ startEngine } = await import(pathToFileURL(scratchFile("user.mjs", 'export * from "outflank";'))));
});

async function start(test, options) {
  const output = new EventEmitter();
  const engine = await startEngine({ onLine: (line) => output.emit("line", line), ...options });
  test.after(engine.terminate);
  /** The lines up to the first that starts so. */
  return async (lines, last) => {
    const [replies, events] = [[], on(output, "line")];
    engine.send(lines);
    for await (const [line] of events) if (replies.push(line) && line.startsWith(last)) return replies;
  };
}

it("has its types, and a module of under 10 MB", () => {
  const installed = (path) => scratchFile(join("node_modules/outflank", path));
  assert.match(readFileSync(installed(JSON.parse(readFileSync(installed("package.json"))).types), "utf8"), /startEngine/);
  assert.ok(statSync(installed("js/outflank.wasm")).size < 9.8e6);
});

it("visits the nodes that the native bench does", async (test) => {
  const [ask, depth] = [await start(test), "10"];
  let nodes = 0;
  for (const board of readFileSync(join(ROOT, "src/cli/measure/positions.txt"), "utf8").trim().split("\n")) {
    const isSolved = board.split("-").length - 1 <= 22;
    const lines = await ask(`uginewgame\nposition fen ${board}\ngo depth ${isSolved ? 64 : depth}`, "bestmove");
    nodes += Number(/ nodes (\d+)/.exec(lines.at(-2))[1]);
  }
  assert.match(execFileSync(OUTFLANK, ["bench", "--depth", depth], { encoding: "utf8" }), new RegExp(`^nodes ${nodes}$`, "m"));
});

it("stops a search, and no later one", async (test) => {
  const ask = await start(test);
  await ask("go infinite", "info depth 5");
  await ask("stop", "bestmove");
  assert.match((await ask("go depth 8", "bestmove")).at(-2), /^info depth 8 /);
  await ask("go movetime 20", "bestmove");
});

it("rejects a table that it cannot have", async (test) => {
  await assert.rejects(start(test, { hash: 100_000 }), /100000 MB/);
});
