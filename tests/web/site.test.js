// The static site, with a WTHOR archive, without it, and with no host at all.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Board, WTHOR, launch, openPage, scratchFile, serveStatic } from "./harness.js";

let browser, server;
before(async () => {
  server = await serveStatic(["--games", WTHOR.map(([name, bytes]) => scratchFile(name, bytes))[0]]);
  browser = await launch();
});
after(() => Promise.all([browser?.close(), server?.close()]));

it("has the names of its WTHOR archive, and starts without it", async (test) => {
  const board = await new Board(await openPage(test, browser, server.url)).settle();
  await board.shows("#played", "Ann – Bo");
  rmSync(join(server.site, "games.wtb"));
  await board.reload();
  await board.shows("#notice", "The explorer has no games");
  await board.shows("#effort", "Depth");
});

it("says what to do when it is opened as a file", async (test) => {
  const page = await openPage(test, browser, pathToFileURL(join(server.site, "index.html")).href);
  assert.match(await page.innerText("#link"), /cannot start from a file/);
});
