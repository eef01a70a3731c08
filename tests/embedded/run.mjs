// Runs a program that was built for wasm32-unknown-unknown. It gets no imports, and a panic in it is a trap.

import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = /** @type {(count: number, words: number) => number} */ (instance.exports.main)(0, 0);
