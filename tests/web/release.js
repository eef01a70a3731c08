// The npm package or the static site of a release, used from its archive. `.ci/release/try` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";
import { benchNodes, converse } from "./engine.js";
import { Board, PROBLEM, launch, openPage, scratchFile, serveFolder } from "./harness.js";

/** @import { Page } from "playwright-core" */
/** @typedef {typeof import("../../bindings/wasm/js/index.js").startEngine} StartEngine */

/** Releases of Vite, with the settings that the package's README asks for. */
const VITE_SETTINGS = { 7: { optimizeDeps: { exclude: ["outflank"] } }, 8: {} };
const { RELEASE_FILE = "", BENCH_DEPTH = "", BENCH_NODES = "" } = process.env;

const browser = await launch();
after(() => browser.close());

/**
 * The engine that a page's `window.startEngine` starts, as if it ran here.
 * @param {Page} page
 * @returns {StartEngine}
 */
const startingIn = (page) => async (options) => {
  await page.exposeFunction("onLine", options.onLine);
  await page.waitForFunction("window.startEngine !== undefined");
  await page.evaluate("startEngine({ onLine }).then((engine) => void (window.engine = engine))");
  return { send: (lines) => void page.evaluate(`engine.send(${JSON.stringify(lines)})`), terminate() {} };
};

/** @param {StartEngine} startEngine */
async function solveAndBench(startEngine) {
  const { engine, ask } = await converse(startEngine);
  try {
    const replies = await ask(`position fen ${PROBLEM}\ngo depth 64`, "bestmove");
    assert.match(replies.slice(-2).join("\n"), / score cp 1800 .*\nbestmove g8/);
    assert.equal(await benchNodes(ask, BENCH_DEPTH), Number(BENCH_NODES));
  } finally {
    engine.terminate();
  }
}

/**
 * A new project with the package and these others. Its `main.js` takes the engine from the package.
 * @param {string} name
 * @param {string[]} packages
 */
function createProject(name, packages) {
  const root = scratchFile(name);
  mkdirSync(root);
  scratchFile(`${name}/package.json`, '{ "type": "module" }');
  scratchFile(`${name}/index.html`, '<!DOCTYPE html><script type="module" src="/main.js"></script>');
  scratchFile(`${name}/main.js`, 'import { startEngine } from "outflank";\nglobalThis.startEngine = startEngine;\n');
  execFileSync("npm", ["install", "--silent", "--no-audit", RELEASE_FILE, ...packages], { cwd: root, stdio: "inherit" });
  return root;
}

function tryPackage() {
  it("works in Node", async () => {
    createProject("node", []);
    const user = scratchFile("node/user.js", 'export * from "outflank";');
    await solveAndBench((await import(pathToFileURL(user).href)).startEngine);
  });

  for (const [release, asked] of Object.entries(VITE_SETTINGS)) {
    it(`works in Vite ${release}`, async (test) => {
      const root = createProject(`vite-${release}`, [`vite@${release}`]);
      const vite = await import(pathToFileURL(scratchFile(`vite-${release}/vite.js`, 'export * from "vite";')).href);
      const settings = { ...asked, root, logLevel: "warn", server: { host: "127.0.0.1" } };

      await test.test("in the dev server", async (test) => {
        const server = await (await vite.createServer(settings)).listen();
        test.after(() => server.close());
        await solveAndBench(startingIn(await openPage(test, browser, server.resolvedUrls.local[0])));
      });
      await test.test("in the build", async (test) => {
        await vite.build(settings);
        const server = await vite.preview(settings);
        test.after(() => server.close());
        await solveAndBench(startingIn(await openPage(test, browser, server.resolvedUrls.local[0])));
      });
    });
  }
}

function trySite() {
  it("solves on the board, and has the right engine", async (test) => {
    const folder = scratchFile("unpacked");
    mkdirSync(folder);
    execFileSync("tar", ["-xzf", RELEASE_FILE, "--strip-components", "1", "-C", folder]);
    const server = await serveFolder(folder);
    test.after(server.close);
    const page = await openPage(test, browser, server.url);
    const board = await new Board(page).settle();
    await board.paste(PROBLEM);
    await board.shows("[data-square=g8] .best.exact", "+18");
    await page.evaluate('import("./engine/browser.js").then((module) => void (window.startEngine = module.startEngine))');
    await solveAndBench(startingIn(page));
  });
}

if (process.argv[2] === "npm") tryPackage();
else trySite();
