// The npm package, as it is packed, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { benchNodes, converse } from "./engine.js";
import { OUTFLANK, ROOT, scratchFile } from "./harness.js";

let startEngine;
before(async () => {
  const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: scratchFile("."), encoding: "utf8" }).trim();
  scratchFile("package.json", "{}");
  npm("install", "--offline", "--no-audit", npm("pack", join(ROOT, "bindings/wasm")));
  ({ startEngine } = await import(pathToFileURL(scratchFile("user.mjs", 'export * from "outflank";'))));
});

async function start(test, options) {
  const { engine, ask } = await converse(startEngine, options);
  test.after(engine.terminate);
  return ask;
}

it("has its types, and a module of under 10 MiB", () => {
  const installed = (path) => scratchFile(join("node_modules/outflank", path));
  assert.match(readFileSync(installed(JSON.parse(readFileSync(installed("package.json"))).types), "utf8"), /startEngine/);
  assert.ok(statSync(installed("js/outflank.wasm")).size < 10 * 2 ** 20);
});

it("visits the nodes that the native bench does", async (test) => {
  const depth = "10";
  const nodes = await benchNodes(await start(test), depth);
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
