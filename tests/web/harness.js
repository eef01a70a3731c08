// Chromium, and the two ways of putting the board before it.
// @ts-nocheck

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const OUTFLANK = process.env.OUTFLANK ?? join(ROOT, "target/debug/outflank");
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Black wins by 18 with g8, and by 12 with h1. */
export const PROBLEM = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";
export const ARCHIVE = [
  ["Ann", "Bob", "B[F5]W[D6]B[C3]W[D3]", "+10"],
  ["<img src=x>Cyd", "Ann", "B[E6]W[F4]B[C3]W[C4]", "-4"],
  ["Bob", "Dée", "B[F5]W[F6]B[E6]", "+2"],
]
  .map(([black, white, moves, result]) => `(;GM[Othello]PB[${black}]PW[${white}]RE[${result}]${moves};)\n`)
  .join("");

/** A WTHOR file in which Ann and Bo play f5d6c3 twice at the Open, and its files of names. */
const header = (count) => Buffer.from([20, 24, 1, 31, count, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 24, 0]);
const fields = (width, ...texts) => texts.map((text) => Buffer.from(text.padEnd(width, "\0"), "latin1"));
export const WTHOR = [
  ["WTH_2024.wtb", Buffer.concat([header(2), ...fields(68, ...Array(2).fill("\0\0\0\0\x01\0\x28\x21\x38\x40\x21"))])],
  ["WTHOR.JOU", Buffer.concat([header(0), ...fields(20, "Ann", "Bo")])],
  ["WTHOR.TRN", Buffer.concat([header(0), ...fields(26, "Open")])],
];

const scratch = mkdtempSync(join(tmpdir(), "outflank-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name, text) {
  if (text !== undefined) writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

export function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function serveNative(flags = [], env = {}, limits = ["--threads", "1", "--hash", "16"]) {
  const state = env.XDG_STATE_HOME ?? mkdtempSync(join(scratch, "state-"));
  const options = { env: { ...process.env, XDG_STATE_HOME: state, ...env }, stdio: ["ignore", "pipe", "ignore"] };
  const child = spawn(OUTFLANK, ["board", "--no-open", ...limits, ...flags], options);
  const exit = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit.then(() => assert.fail("the server exited"))]);
  return {
    url,
    state,
    signal: (name) => child.kill(name),
    forgetWork: () => rmSync(state, { recursive: true, force: true }),
    close: () => (child.kill("SIGKILL"), exit),
  };
}

export function buildWasm(...flags) {
  execFileSync(process.execPath, [join(ROOT, "bindings/wasm/build.mjs"), ...flags], { stdio: "inherit" });
}

export function serveStatic(flags = []) {
  buildWasm(scratchFile("site"), ...flags);
  return serveFolder(scratchFile("site"));
}

/** The plainest host: it serves from a subfolder, and sends no header but the type. */
export async function serveFolder(site) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const path = join(site, request.url.replace("/board/", "") || "index.html");
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Each browser context has a store of its own.
  const forgetWork = () => {};
  return { url: `http://127.0.0.1:${server.address().port}/board/`, site, forgetWork, close: () => (server.closeAllConnections(), server.close()) };
}

/** A page that fails its test if it throws, or asks another host for anything. */
export async function openPage(test, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(120_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Has `tests` declared once for the native engine and once for WebAssembly, with ARCHIVE to explore. It is given a
 * function that opens a board with no earlier work.
 */
export function overBothTransports(tests) {
  for (const [name, serve] of Object.entries({ native: serveNative, wasm: serveStatic })) {
    describe(name, () => {
      let browser, server;
      before(async () => {
        server = await serve(["--games", scratchFile("archive.ggf", ARCHIVE)]);
        browser = await launch();
      });
      after(() => Promise.all([browser?.close(), server?.close()]));
      tests(async (test, fragment = "", options = {}) => {
        server.forgetWork();
        return new Board(await openPage(test, browser, server.url + fragment, options)).settle();
      });
    });
  }
}

/** The board as a user has it. Each step waits until the page has acted and drawn. */
export class Board {
  constructor(page) {
    this.page = page;
  }

  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector("body[aria-busy=false]");
    return this;
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  choose(name) {
    return this.click(`role=button[name="${name}"]`);
  }

  async play(...squares) {
    for (const square of squares) await this.click(`[data-square=${square}]`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settle();
  }

  /** Each file is its bytes, or its name and its bytes. */
  async drop(...files) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files.map((file, index) => (Array.isArray(file) ? [file[0], [...file[1]]] : [`games${index + 1}`, [...file]])));
    await this.settle();
  }

  /** Makes the deal or puzzle of the very next action the same in every run. Any other would fill the table again. */
  seed() {
    return this.page.evaluate(async () => (await import("./main.js")).app.engine.ask(["uginewgame", "setoption name seed value 1"]));
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** The squares that have something of this kind on them, in board order. */
  squares(selector) {
    return this.page.$$eval(`[data-square]:has(${selector})`, (cells) => cells.map((cell) => cell.dataset.square));
  }

  /** The address follows the board after a moment. */
  async saved() {
    const app = await this.page.evaluateHandle(async () => (await import("./main.js")).app);
    await this.page.waitForFunction((app) => app.isSaved, app);
  }

  async address(field) {
    await this.saved();
    return new URLSearchParams(await this.page.evaluate(() => location.hash.slice(1))).get(field);
  }

  /** The name and the text of the file that Export saves, in the form that it offers or in another. */
  async exported(format) {
    await this.choose("Export");
    if (format) await this.page.selectOption("#export-format", format);
    await this.settle();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose("Save")]);
    await this.choose("Close");
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8").replace(/\s+/g, " ")];
  }

  async comment(text) {
    await this.page.fill("#comment", text);
    await this.press("Escape");
  }

  /** The same page with no game in its address, beside this one. */
  async newTab() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url().split("#")[0]);
    return new Board(page).settle();
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await this.settle();
  }
}
