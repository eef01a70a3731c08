// Keeping work, reviewing, scouting and practising on the board, with the native engine and with WebAssembly.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { OUTFLANK, PHONE, PROBLEM, WTHOR, overBothTransports } from "./harness.js";

const REPERTOIRE = `[Black "Ann Lee"]\n[White "Bo/b"]\n[Date "2025.03.01"]\n[Round "3"]\n
1. f5 {+0.50 2s\nAs always} d6 (1... f6 2. e6 {<b>Only} (2. d3)) 2. c3 {The Tiger} *\n\n`;
const SHORT_PHONE = { ...PHONE, viewport: { width: 375, height: 520 } };

overBothTransports((open) => {
  it("shows a file's variations, comments and values, keeps the player's own, and saves them all", async (test) => {
    const board = await open(test);
    await board.drop(Buffer.from(`${REPERTOIRE}[Black "Cyd"]\n1. f5 f4 *`));
    await board.click("#picker .game:has-text('Ann')");
    assert.deepEqual(await board.texts("#moves > .variation > .move, .comment"), ["As always", "2f6", "3e6", "<b>Only", "The Tiger"]);
    await board.press("Home", "ArrowRight");
    assert.equal(await board.text("#stated"), "In the file: +0.50 for Black, 2 s");
    await board.play("f4");
    await board.page.click("#comment");
    await board.type("bad, and rare");
    await board.choose("Games");
    await board.click("#picker .game:has-text('Cyd')");
    await board.saved();

    const tab = await board.newTab();
    assert.equal(await tab.text("#black-name"), "Cyd");
    await tab.choose("Games");
    await tab.click("#picker .game:has-text('Ann')");
    const [name, text] = await tab.exported();
    assert.equal(name, "Ann-Lee_Bo-b_2025-03-01.sgf");
    const pgn = execFileSync(OUTFLANK, ["convert", "-", "--to", "pgn"], { input: text, encoding: "utf8" }).replace(/\s+/g, " ");
    for (const part of ['[Round "3"]', "As always}", "(2. d3)", "(1... f4 {bad, and rare})"]) assert.ok(pgn.includes(part), `${part}: ${pgn}`);
  });

  it("lists work that came from no file, also in a new tab", async (test) => {
    const board = await open(test);
    await board.play("f5", "d6");
    await board.comment("My line");
    await board.choose("Play");
    await board.choose("Start");
    await board.saved();
    const tab = await board.newTab();
    await tab.choose("Games");
    assert.deepEqual(await tab.texts("#picker bdi"), ["f5d6"]);
    await tab.click("#picker .game");
    assert.deepEqual(await tab.texts(".comment"), ["My line"]);
  });

  it("keeps a change to an older version of a game beside the newer one", async (test) => {
    const board = await open(test);
    const file = Buffer.from(`[Black "Cyd"]\n1. f5 f4 *`);
    await board.drop(file);
    await board.saved();
    const tab = await board.newTab();
    await tab.comment("A long remark, which took an hour to write. ".repeat(3));
    await tab.saved();
    await tab.page.close();
    await board.press("ArrowLeft");
    await board.play("d6");
    await board.drop(file);
    assert.match(await board.text(".comment"), /took an hour/);
    assert.match(await board.text("#notice"), /1 other version under Your work/);
    await board.choose("Games");
    await board.click("#picker .game");
    assert.deepEqual(await board.texts(".comment, .variation .move"), ["2d6"]);
  });

  it("keeps comments on a game of the explorer", async (test) => {
    const board = await open(test, "#game=f5");
    await board.click("#played .game:has-text('Dée')");
    await board.comment("She always plays this");
    await board.choose("New");
    await board.play("f5");
    await board.click("#played .game:has-text('Dée')");
    assert.deepEqual(await board.texts(".comment"), ["She always plays this"]);
  });

  it("keeps a resigned game's result, and makes a later move a variation", async (test) => {
    const board = await open(test);
    await board.paste("(;GM[Othello]RE[-64:r]B[F5]W[D6];)");
    await board.play("c3", "d3");
    const expected = ["White wins by resignation", "3c3", "4d3"];
    assert.deepEqual(await board.texts("#occasion, .variation .move"), expected);
    await board.saved();
    const shared = await open(test, new URL(board.page.url()).hash);
    assert.deepEqual(await shared.texts("#occasion, .variation .move"), expected);
    await shared.paste((await shared.exported())[1]);
    assert.deepEqual([await shared.texts("#occasion, .variation .move"), await shared.address("game")], [expected, "f5d6"]);
  });

  it("loses nothing to a stray key or click", async (test) => {
    const board = await open(test, "#game=f5d6");
    await board.choose("Set up");
    await board.play("a1");
    await board.press("ArrowLeft", "r");
    await board.choose("First position");
    await board.click("#graph");
    assert.ok((await board.squares(".disc.black")).includes("a1"));
    await board.choose("New");
    await board.play("f5");
    await board.choose("New");
    await board.page.waitForSelector("#board .best");
    await board.press("Space");
    assert.equal((await board.address("game")).length, 2);
    await board.choose("Play");
    await board.choose("Start");
    await board.press("Space");
    assert.equal(await board.page.locator("dialog[open]").count(), 0);
    await board.play("f5");
    await board.choose("Review");
    assert.match(await board.text("#task-title"), /^You play Black/);
  });

  it("gives the command's review, makes Export wait for it, and goes to the deciding move", async (test) => {
    const game = "f5d6c3d3c4f4f6f7";
    const review = JSON.parse(execFileSync(OUTFLANK, ["review", game, "--format", "json"], { stdio: "pipe" }));
    const board = await open(test, `#game=${game}`);
    await board.page.evaluate(async () => {
      const { app } = await import("./main.js");
      const pursue = app.engine.pursue.bind(app.engine);
      window.jobs = [];
      app.engine.pursue = (job) => (window.jobs.push(job?.key[0]), pursue(job));
    });
    await board.press("r");
    assert.match((await board.exported())[1], /Values are for the side that moved/);
    const jobs = await board.page.evaluate(() => window.jobs);
    assert.deepEqual([...new Set(jobs.slice(jobs.indexOf("review"), jobs.lastIndexOf("review") + 1))], ["review"]);
    const verdicts = await board.page.evaluate(async () => {
      const [{ app }, { lineFrom }] = await Promise.all([import("./main.js"), import("./tree.js")]);
      return lineFrom(app.state.game.root).slice(1).map(({ verdict }) => verdict);
    });
    assert.deepEqual(verdicts, review.moves);

    await board.paste(`[FEN "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O"]\n[Result "1-0"]\nh2`);
    await board.press("r");
    await board.choose("Deciding move");
    await board.choose("Show the answer");
    const [ring] = await board.squares(".best");
    assert.match(await board.text("#task-text"), new RegExp(`h2, gave up 18 discs. By the review, it loses by 16, where ${ring} wins by 2`));
  });

  it("explores one player's games with one colour, and plays their moves", async (test) => {
    const board = await open(test, "#game=f5");
    await board.shows("#explored", "3 of 3 games");
    await board.choose("Filter");
    await board.page.fill("[name=player]", "bob");
    await board.page.selectOption("[name=color]", "black");
    await board.choose("Apply");
    await board.shows("#explored", "1 of 3 games");
    assert.equal(await board.text("#filter-text"), "bob as Black");
    await board.choose("Play");
    await board.page.selectOption("[name=opening]", "archive");
    await board.choose("Start");
    await board.play("f5");
    await board.shows("#task-remark", "f6 is from the archive: 1 of 1 game.");
    await board.play("e6");
    await board.shows("#task-remark", "The archive has no move here");
    assert.equal((await board.address("game")).length, 8);
  });

  it("practises a repertoire on a short phone, over a reload, and returns to it", async (test) => {
    const board = await open(test, "", SHORT_PHONE);
    await board.paste(REPERTOIRE.replace("(2. d3)", ""));
    await board.choose("Practise");
    await board.choose("Start");
    await board.play("e6", "e3");
    assert.deepEqual([await board.text("#task-remark"), await board.squares(".best")], ["No, the repertoire has c3 (The Tiger).", ["c3"]]);
    await board.page.evaluate(() => scrollTo(0, 0));
    const { y, height } = await board.page.locator("#task-remark").boundingBox();
    assert.ok(y + height <= SHORT_PHONE.viewport.height);
    await board.play("c3");
    await board.reload();
    for (const move of ["e6", "c3"]) {
      await board.choose("Next line");
      await board.play("f5", move);
    }
    assert.match(await board.text("#task-text"), /2 of 2 lines learned/);
    assert.match((await board.exported())[1], /PB\[Ann Lee\].*The Tiger/);
    await board.choose("Back to the repertoire");
    assert.deepEqual(await board.texts("#black-name, .variation .move"), ["Ann Lee", "2f6", "3e6"]);
  });

  it("tells of the player's own pass until their next move, and shows a puzzle's answer with Values off", async (test) => {
    const board = await open(test, "#game=d3c3b3b2f5a3a1c1");
    await board.press("v");
    await board.choose("Play");
    await board.page.selectOption("#play-form [name=from]", "here");
    await board.choose("Start");
    await board.shows("#task-text", "Your move");
    assert.equal(await board.text("#task-remark"), "You had to pass.");
    await board.choose("Puzzle");
    await board.choose("Show the answer");
    await board.page.waitForSelector("#board .best");
  });

  it("asks for the side and the encoding, and names the players of a WTHOR file", async (test) => {
    const board = await open(test, "#game=f5");
    await board.shows("#effort", "in the book");
    assert.match(await board.text(".line small"), /^\d+ lines? to learn$/);
    await board.paste(PROBLEM.slice(0, 64));
    assert.doesNotMatch(await board.text("#reading .notice"), /--/);
    await board.page.selectOption("#reading [name=side]", "O");
    await board.choose("Read it");
    assert.equal(await board.text("#turn"), "White to move");
    await board.drop(Buffer.from('[Black "Dvo\xf8\xe1k"]\n1. f5', "latin1"));
    await board.page.selectOption("[name=encoding]", "windows-1250");
    await board.choose("Read it");
    assert.equal(await board.text("#black-name"), "Dvořák");
    await board.drop(...WTHOR.toReversed());
    assert.deepEqual(await board.texts("#picker .game:first-child .names *"), ["Ann – Bo", "Open, 2024"]);
  });
});
