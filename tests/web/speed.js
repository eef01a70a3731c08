// Times the searches of `outflank bench` as WebAssembly in Node and on one native AVX2 thread, in turns.
//
//     OUTFLANK=target/release/outflank node tests/web/speed.js [RUNS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { startEngine } from "../../bindings/wasm/js/node.js";
import { benchNodes, converse } from "./engine.js";
import { OUTFLANK, buildWasm } from "./harness.js";

const DEPTH = "16";
const runs = Number(process.argv[2] ?? 3);

buildWasm();
const { engine, ask } = await converse(startEngine);
try {
  for (let run = 0; run < runs; run++) {
    const report = execFileSync(OUTFLANK, ["bench", "--backend", "avx2", "--depth", DEPTH], { encoding: "utf8" });
    const figure = (/** @type {string} */ name) => Number(report.match(new RegExp(`^${name} (\\d+)$`, "m"))?.[1]);
    const start = performance.now();
    const nodes = await benchNodes(ask, DEPTH);
    const speed = Math.round((1000 * nodes) / (performance.now() - start));
    assert.equal(nodes, figure("nodes"), "the program and the module are of different sources");
    console.log(`${nodes} nodes: ${speed} a second against ${figure("nps")}, or ${(speed / figure("nps")).toFixed(2)} of native`);
  }
} finally {
  engine.terminate();
}
