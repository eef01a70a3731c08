// Times the board in Chromium: from a click to the first values, and from `stop` to the answer of WebAssembly.
//
//     OUTFLANK=target/release/outflank node tests/web/latency.js [--games FILE]

import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { Board, launch, serveNative, serveStatic } from "./harness.js";

const RUNS = 20;
/** Out of the book, so that the first values come from a search. */
const GAME = "f5f4g3e6d3c5f6g6c6g4h4f3e3d6";

/** The waits differ, so that the events fall anywhere in a frame and between two looks for `stop`. */
const WAITS = Array.from({ length: RUNS }, (_, run) => 300 + 7 * run);

/**
 * @param {string} title
 * @param {number[]} times
 */
function report(title, times) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${title}: median ${sorted[RUNS / 2]} ms, at most ${sorted.at(-1)} ms of ${RUNS}; load ${loadavg()[0].toFixed(1)}`);
}

/**
 * In the page. Each click interrupts a search, and is timed until the frame with a value on every move is painted.
 * @param {number[]} waits
 */
async function timeClicks(waits) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (const wait of waits) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const [cell, start] = [document.querySelector("[data-square]:has(.best)"), performance.now()];
    cell.firstChild.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    while (!cell.querySelector(".last") || document.querySelector("#board .legal")) await frame();
    times.push(performance.now() - start);
  }
  return times;
}

/**
 * In the page.
 * @param {number[]} waits
 */
async function timeStops(waits) {
  const { startEngine } = await import("./engine/browser.js");
  let onAnswer;
  const engine = await startEngine({ onLine: (line) => line.startsWith("bestmove") && onAnswer() });
  const times = [];
  for (const wait of waits) {
    engine.send("position startpos moves f5\ngo infinite");
    await new Promise((resolve) => setTimeout(resolve, wait));
    const start = performance.now();
    await new Promise((resolve) => {
      onAnswer = resolve;
      engine.send("stop");
    });
    times.push(performance.now() - start);
  }
  return times;
}

const flags = process.argv.slice(2);
const servers = { wasm: await serveStatic(flags), native: await serveNative(flags, {}, []) };
const browser = await launch();
try {
  for (const [name, { url }] of Object.entries(servers)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${url}#game=${GAME}`);
    const board = new Board(page);
    await board.shows("#effort", "Depth");
    assert.deepEqual([await board.address("game"), await board.squares(".book")], [GAME, []]);
    report(`${name}, click to values`, await page.evaluate(timeClicks, WAITS));
    if (name === "wasm") {
      // A document of the same site that starts no engine of its own.
      await page.goto(`${url}style.css`);
      report("wasm, stop to bestmove", await page.evaluate(timeStops, WAITS));
    }
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), ...Object.values(servers).map((server) => server.close())]);
}
