// What a player does on the board, with the native engine and with WebAssembly.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { ARCHIVE, OUTFLANK, PHONE, PROBLEM, overBothTransports } from "./harness.js";

const FORCED_PASS = "d3c3b3b2f5a3a1c1";

overBothTransports((open) => {
  it("values every legal move that is clicked or typed, and names the opening", async (test) => {
    const board = await open(test);
    await board.play("f5");
    await board.type("d6C3 d3c4");
    assert.equal(await board.address("game"), "f5d6c3d3c4");
    await board.page.waitForFunction(() => !document.querySelector("#board .legal"));
    assert.deepEqual(await board.squares(".value"), ["b3", "f3", "f4", "b5", "g5", "g6"]);
    assert.ok((await board.squares(".best")).length > 0);
    assert.deepEqual(await board.texts("#opening, .discs, #turn"), ["6", "White to move", "3", "Tiger"]);
    await board.type("a1");
    assert.equal(await board.text("#notice"), "White cannot play a1");
  });

  it("tells exact values from estimates, and never shows those of an earlier position", async (test) => {
    const board = await open(test);
    await board.shows("#effort", "Depth");
    assert.deepEqual(await board.squares(".exact"), []);
    await board.paste(PROBLEM);
    await board.shows("#effort", "Solved");
    assert.deepEqual(await board.texts("[data-square=g8] .best text, [data-square=h1] .exact text"), ["+12", "exact", "+18", "exact"]);
    // Black is ahead in both positions, so a value with the wrong sign is one of the position before.
    await board.page.evaluate(() => {
      window.seen = new Set();
      const note = () => window.seen.add(document.querySelector("#turn").textContent + document.querySelector(".best.exact .label")?.textContent);
      new MutationObserver(note).observe(document.querySelector("#board"), { childList: true, subtree: true });
    });
    await board.press("Space", ...Array(5).fill(["ArrowLeft", "ArrowRight"]).flat());
    await board.shows("#effort", "Solved");
    const seen = await board.page.evaluate(() => [...window.seen].filter((entry) => !entry.endsWith("undefined")));
    assert.deepEqual([...new Set(["Black to move+18", ...seen])], ["Black to move+18", "White to move−18"]);
  });

  it("steps through a game, tries a variation, keeps it over a reload and returns", async (test) => {
    const board = await open(test, "#game=f5d6c3d3c4&black=Ann");
    await board.press("Home", "ArrowRight", "ArrowRight", "ArrowLeft");
    await board.play("f6", "e6");
    assert.deepEqual(await Promise.all(["game", "move", "then"].map((field) => board.address(field))), ["f5d6c3d3c4", "1", "f6e6"]);
    const discs = await board.squares(".disc.black");
    await board.reload();
    assert.deepEqual(await board.texts(".variation .move, #black-name"), ["Ann", "2f6", "3e6"]);
    await board.choose("Return to the game");
    assert.equal(await board.text(".move[aria-current=true]"), "1f5");
    await board.click(".move:has-text('c3')");
    assert.equal(await board.address("move"), "3");
    const { width } = await board.page.locator("#graph").boundingBox();
    await board.page.click("#graph", { position: { x: width - 12, y: 30 } });
    await board.shows(".move[aria-current=true]", "c4");

    const shared = await open(test, "#game=f5d6c3d3c4&move=1&then=f6e6");
    assert.deepEqual(await shared.squares(".disc.black"), discs);
  });

  it("brings a deleted move back with the browser's Back, even one that was only just played", async (test) => {
    const board = await open(test, "#game=f5");
    await board.page.evaluate(async () => {
      const [{ app }, { deleteMove }] = await Promise.all([import("./main.js"), import("./actions.js")]);
      app.act(() => app.advance("d6"));
      app.act(() => deleteMove(app));
    });
    assert.equal(await board.address("game"), "f5");
    await board.page.goBack();
    await board.shows(".move[aria-current=true]", "d6");
    assert.equal(await board.address("game"), "f5d6");
  });

  it("makes a forced pass, and steps over it", async (test) => {
    const board = await open(test, `#game=${FORCED_PASS}`);
    assert.equal(await board.text("#turn"), "White to move");
    assert.match(await board.text("#spoken"), /Black has to pass/);
    await board.press("ArrowLeft");
    assert.equal(await board.text(".move[aria-current=true]"), "7a1");
  });

  it("picks a game from a dropped file, whose names stay text, and says what it cannot read", async (test) => {
    const board = await open(test);
    await board.press("l");
    assert.match(await board.text("#picker-rows"), /will be listed here/);
    await board.choose("Close");
    await board.drop(Buffer.from(`\ufeff${ARCHIVE}(;GM[Othello]B[A1];)`, "utf16le"));
    assert.match(await board.page.innerText("#picker .notice"), /^1 record could not be read. The first: line 4/);
    await board.type("cy");
    assert.deepEqual(await board.texts("#picker bdi"), ["<img src=x>Cyd – Ann"]);
    await board.click("#picker .game");
    assert.deepEqual([await board.address("game"), await board.text("#black-name")], ["e6f4c3c4", "<img src=x>Cyd"]);
    await board.paste("f5 a1");
    assert.match(await board.text("#notice"), /a1 is not legal/);
    await board.reload();
    await board.choose("Games");
    assert.equal((await board.texts("#picker .game")).length, 3);
    await board.press("Escape");
    await board.page.goBack();
    await board.shows("#black-name", "Ann");
    await board.drop(Buffer.from("f5f6"), Buffer.from("f5d6"));
    assert.deepEqual([await board.address("game"), await board.text("#notice")], ["f5f6", "One file opens at a time, and this is games1"]);
  });

  it("sets up a position and turns the board", async (test) => {
    const board = await open(test);
    await board.choose("Set up");
    await board.choose("Clear the board");
    await board.play("b1", "c1");
    await board.choose("White disc");
    await board.type("a1");
    await board.choose("White to move");
    await board.choose("Done");
    await board.shows("[data-square=d1] .exact", "+64");
    const corner = (square) => board.page.locator(`[data-square=${square}] .square`).boundingBox();
    const topRight = await corner("h1");
    for (const next of ["a1", "a8", "h8", "h1"]) {
      await board.press("t");
      assert.deepEqual(await corner(next), topRight);
    }
    await board.press("t");
    await board.play("d1");
    assert.equal(await board.text("#turn"), "White wins by 64");
  });

  it("reviews a game, has a mistake tried again, and saves the annotated game", async (test) => {
    const board = await open(test);
    await board.paste(`${PROBLEM} h1`);
    await board.press("r");
    await board.shows("#task-text", "Black gave up 6 discs");
    assert.deepEqual(await board.texts(".flag"), ["??"]);
    await board.press("n");
    assert.deepEqual([await board.squares(".value"), await board.squares(".wrong")], [[], ["h1"]]);
    assert.doesNotMatch(await board.page.innerText("main"), /g8/);
    await board.play("g2");
    assert.match(await board.text("#task-remark"), /^g2 gives up \d+ discs/);
    await board.play("g8");
    assert.match(await board.text("#task-remark"), /^Right/);
    assert.deepEqual([await board.squares(".best"), await board.squares(".value")], [["g8"], ["h1", "g8"]]);
    await board.reload();
    assert.match((await board.exported("pgn"))[1], /where g8 wins by 18/);
  });

  it("copies the transcript and a diagram", async (test) => {
    const board = await open(test, "#game=f5d6", { permissions: ["clipboard-read", "clipboard-write"] });
    const copied = async () => (await board.choose("Copy"), board.page.evaluate(() => navigator.clipboard.readText()));
    await board.choose("Export");
    assert.equal(await copied(), "f5d6");
    await board.page.selectOption("#export-format", "diagram");
    const reply = execFileSync(OUTFLANK, { input: "position fen f5d6\nexport diagram\n", encoding: "utf8" });
    assert.equal(await copied(), JSON.parse(reply.slice("export".length)).text);
  });

  it("shows what was played from here, and opens one of those games at this position", async (test) => {
    const board = await open(test, "#game=f5");
    await board.shows("#explored", "3 of 3 games");
    assert.deepEqual(await board.texts("#played button:not(.game)"), ["d6250%50%−3.0", "f61100%−2.0"]);
    await board.click("#played .game:has-text('Cyd')");
    assert.deepEqual(await Promise.all(["game", "move", "white"].map((field) => board.address(field))), ["f5d6c3d3", "1", "Ann"]);
  });

  it("plays from a random opening with no values on show, and takes a move back", async (test) => {
    const board = await open(test);
    await board.choose("Play");
    await board.page.selectOption("[name=side]", "O");
    await board.page.selectOption("[name=from]", "random");
    await board.seed();
    await board.choose("Start");
    await board.shows("#task-text", "Your move");
    const opening = await board.address("game");
    assert.deepEqual([opening.length, await board.squares(".value")], [18, []]);
    await board.play((await board.squares(".legal"))[0]);
    await board.shows(".move[aria-current=true]", "11");
    await board.choose("Take back");
    assert.equal(await board.address("game"), opening);
  });

  it("sets a puzzle, refuses a wrong move and defends to the end", async (test) => {
    const board = await open(test);
    const solution = async () => {
      const game = `${await board.address("from")} ${await board.address("game")}`;
      const { pv } = JSON.parse(execFileSync(OUTFLANK, ["solve", game, "--format", "json"], { stdio: "pipe" }));
      // The address leaves out a pass that the defence has just had to make.
      return pv.find((move) => move !== "pass");
    };
    await board.seed();
    await board.choose("Puzzle");
    const first = await solution();
    await board.choose("Set up");
    await board.choose("Cancel");
    assert.match(await board.text("#task-title"), /^Puzzle/);
    await board.play((await board.squares(".legal")).find((square) => square !== first));
    assert.match(await board.text("#task-remark"), /Try again/);
    while ((await board.squares(".legal")).length > 0) await board.play(await solution());
    assert.equal(await board.text("#task-remark"), "Solved.");
  });

  it("fits a phone, with the board and the controls in view", async (test) => {
    const board = await open(test, `#game=f5d6&black=${"Long".repeat(30)}`, { ...PHONE, colorScheme: "dark" });
    await board.page.tap("[data-square=c3]");
    await board.shows(".move[aria-current=true]", "c3");
    assert.equal(await board.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    for (const id of ["#board", "#review", "#score"]) {
      const { y, height } = await board.page.locator(id).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, id);
    }
  });

  it("takes an address as a game and never as commands", async (test) => {
    const board = await open(test, "#game=f5%0Aquit");
    assert.match(await board.text("#notice"), /^The address holds no game/);
    await board.shows("#effort", "Depth");
  });
});
