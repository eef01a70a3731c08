// The board when its server has a file to show, goes away, or has another tab to serve.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, it } from "node:test";
import { ARCHIVE, Board, OUTFLANK, launch, openPage, scratchFile, serveNative } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

async function start(test, flags, env) {
  const server = await serveNative(flags, env);
  test.after(server.close);
  return server;
}

it("offers the games of its input", async (test) => {
  const board = await new Board(await openPage(test, browser, (await start(test, [scratchFile("games.ggf", ARCHIVE)])).url)).settle();
  await board.click("#picker .game:has-text('Dée')");
  assert.equal(await board.address("game"), "f5f6e6");
});

it("opens the addresses of release 0.1.0 whole", async (test) => {
  /** @type {{ address: string, black: string, white: string }[]} */
  const saved = JSON.parse(readFileSync(new URL("../fixtures/addresses-v1.json", import.meta.url), "utf8"));
  const { url } = await start(test);
  for (const { address, black, white } of saved) {
    const board = await new Board(await openPage(test, browser, url + address)).settle();
    assert.deepEqual([await board.squares(".disc.black"), await board.squares(".disc.white")], [black.split(" "), white.split(" ")]);
    // The page writes the address anew from the game that it has read.
    await board.press("ArrowLeft", "ArrowRight");
    for (const [field, value] of new URLSearchParams(address.slice(1))) assert.equal(await board.address(field), value);
  }
});

it("says in a review where the game left the book", async (test) => {
  const book = scratchFile("start.book");
  execFileSync(OUTFLANK, ["book", "learn", "f5", "--moves", "0", "--depth", "1", "--out", book], { stdio: "pipe" });
  const board = await new Board(await openPage(test, browser, (await start(test, ["f5d6", "--book", book])).url)).settle();
  await board.press("r");
  await board.shows("#task-text", "Move 2, d6, left the book.");
});

it("says that the engine has gone, keeps the game, and carries on when it is back", async (test) => {
  const env = { OUTFLANK_BOARD_TOKEN: "0123456789abcdef" };
  const server = await start(test, ["f5d6"], env);
  const board = await new Board(await openPage(test, browser, server.url)).settle();
  await server.close();
  await board.shows("#link", "not connected");
  await board.press("ArrowLeft");
  assert.equal(await board.text(".move[aria-current=true]"), "1f5");
  await start(test, ["--port", new URL(server.url).port], env);
  await board.page.waitForSelector("#link", { state: "hidden" });
  await board.play("f6");
  await board.shows("#effort", "Depth");
  assert.deepEqual([await board.address("game"), await board.address("then")], ["f5d6", "f6"]);
});

it("brings the work back when the same command is run again, with another token", async (test) => {
  const file = scratchFile("two.pgn", '[Black "Ann"]\n1. f5 d6\n\n[Black "Bo"]\n1. f5 f6\n');
  const server = await start(test, [file]);
  const board = await new Board(await openPage(test, browser, server.url)).settle();
  await board.click("#picker .game:has-text('Ann')");
  await board.comment("On Ann's game");
  await board.choose("Games");
  await board.click("#picker .game:has-text('Bo')");
  await board.press("ArrowLeft");
  await board.play("f4");
  await board.saved();
  await server.close();
  await board.shows("#link", "run outflank board again");

  const { url } = await start(test, [file], { XDG_STATE_HOME: server.state });
  assert.notEqual(new URL(url).search, new URL(server.url).search);
  const again = await new Board(await openPage(test, browser, url)).settle();
  assert.deepEqual(await again.texts("#black-name, .variation .move"), ["Bo", "2f4"]);
  await again.choose("Games");
  await again.click("#picker .game:has-text('Ann')");
  assert.deepEqual(await again.texts(".comment"), ["On Ann's game"]);
  const other = await start(test, ["f5f4"], { XDG_STATE_HOME: server.state });
  assert.equal(await (await new Board(await openPage(test, browser, other.url)).settle()).address("game"), "f5f4");
});

it("opens what earlier versions stored", async (test) => {
  const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8"));
  const board = await new Board(await openPage(test, browser, (await start(test)).url)).settle();
  for (const [name, comments] of [["board-state-v1.json", []], ["board-state-v2.json", ["The diagonal"]]]) {
    await board.saved();
    await board.page.evaluate((state) => history.replaceState(state, ""), fixture(name));
    await board.reload();
    assert.deepEqual([await board.texts(".move, #black-name"), await board.texts(".comment")], [["Ann", "1f5", "2d6", "2f6"], comments]);
    await board.shows("#task-text", "No move decided the game: it has no result.");
  }
});

it("says so while its server does not answer", async (test) => {
  const server = await start(test);
  const board = await new Board(await openPage(test, browser, server.url)).settle();
  server.signal("SIGSTOP");
  await board.shows("#link", "does not answer");
  server.signal("SIGCONT");
  await board.page.waitForSelector("#link", { state: "hidden" });
});

it("learns a new server's token from a new tab, and takes the engine back when it is used", async (test) => {
  const server = await start(test, ["f5d6"]);
  const board = await new Board(await openPage(test, browser, server.url)).settle();
  await server.close();
  const { url } = await start(test, ["--port", new URL(server.url).port]);
  const other = new Board(await board.page.context().newPage());
  await other.page.goto(url);
  await other.settle();
  await board.shows("#link", "another tab");
  await board.play("c3");
  assert.equal(await board.address("game"), "f5d6c3");
  await other.shows("#link", "another tab");
});
