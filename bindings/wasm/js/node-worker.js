import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { serve } from "./instance.js";

/** @type {Int32Array} */
const oldestGood = workerData;

const handle = serve(
  () => readFile(new URL("./outflank.wasm", import.meta.url)),
  (/** @type {number} */ token) => token < Atomics.load(oldestGood, 0),
  (message) => parentPort?.postMessage(message),
);
parentPort?.on("message", handle);
