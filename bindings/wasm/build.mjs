#!/usr/bin/env node
// Compiles the engine into js/, and with a folder's name also writes the analysis board there for a static host.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = "usage: node bindings/wasm/build.mjs [FOLDER] [--games FILE]";
const TARGET = "wasm32-unknown-unknown";

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

function compile() {
  const flags = "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']";
  const command = ["build", "--release", "--target", TARGET, "--config", flags, "--message-format=json-render-diagnostics"];
  const log = execFileSync("cargo", command, { cwd: here("."), encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  /** @type {string[]} */
  const products = log.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
  const module = products.find((path) => path.endsWith(".wasm"));
  if (!module) throw new Error("cargo made no WebAssembly module");
  copyFileSync(module, here("js/outflank.wasm"));
  writeFileSync(here("js/size.js"), `export const MODULE_BYTES = ${statSync(module).size};\n`);
  for (const name of ["LICENSE", "protocol.md"]) copyFileSync(here(`../../${name}`), here(name));
}

/**
 * The archive's files, each with its name on the site. A WTHOR file has the files of names that the program would
 * find beside it: its namesakes, or WTHOR, or the only ones.
 * @param {string} games
 * @returns {[string, string][]}
 */
function archiveFiles(games) {
  if (extname(games).toLowerCase() !== ".wtb") return [["games", games]];
  const beside = readdirSync(dirname(games)).map((name) => join(dirname(games), name));
  /** @type {(extension: string) => [string, string][]} */
  const names = (extension) => {
    const files = beside.filter((path) => extname(path).toLowerCase() === extension);
    const called = (/** @type {string} */ stem) => files.find((path) => parse(path).name.toLowerCase() === stem.toLowerCase());
    const file = called(parse(games).name) ?? called("wthor") ?? (files.length === 1 ? files[0] : undefined);
    return file ? [[`games${extension}`, file]] : [];
  };
  return [["games.wtb", games], ...names(".jou"), ...names(".trn")];
}

/**
 * @param {string} folder
 * @param {string | undefined} games
 */
function writeSite(folder, games) {
  const isForBrowsers = (/** @type {string} */ path) => !/^node[.-]|\.d\.ts$/.test(basename(path));
  cpSync(here("../../src/web/page"), folder, { recursive: true, filter: isForBrowsers });
  cpSync(here("js"), join(folder, "engine"), { recursive: true, filter: isForBrowsers });
  const transport = readFileSync(here("site/transport.js"), "utf8").replace('"../js/', '"./engine/');
  const archive = games ? archiveFiles(games) : [];
  writeFileSync(join(folder, "transport.js"), transport.replace("ARCHIVE = []", `ARCHIVE = ${JSON.stringify(archive.map(([name]) => name))}`));
  for (const [name, path] of archive) copyFileSync(path, join(folder, name));
  copyFileSync(here("LICENSE"), join(folder, "LICENSE"));
}

try {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { games: { type: "string" } } });
  const [folder, ...extra] = positionals;
  if (extra.length > 0 || (values.games && !folder)) throw new Error(USAGE);
  if (values.games && !statSync(values.games).isFile()) throw new Error(`${values.games} is not a file`);
  compile();
  if (folder) writeSite(folder, values.games);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
