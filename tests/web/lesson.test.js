// What the alpha-beta lesson keeps in view, and its keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { OUTFLANK, PHONE, launch, openPage, scratchFile } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

function open(test, depth, options) {
  const page = execFileSync(OUTFLANK, ["explain", "startpos", "--depth", depth, "--format", "html"], { maxBuffer: 1 << 28 });
  return openPage(test, browser, pathToFileURL(scratchFile("lesson.html", page)).href, options);
}

/** Whether all of the element is in the window, and not scrolled out of its box or covered. */
const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOwn = (x, y) => document.elementFromPoint(x, y)?.closest("svg") === element.closest("svg");
    return isOwn(left + 1, top + 1) && isOwn(right - 1, bottom - 1);
  });

for (const [name, options] of Object.entries({ phone: PHONE, laptop: { viewport: { width: 1280, height: 600 } } })) {
  it(`keeps the current node and the board of a tapped one in view on a ${name}`, async (test) => {
    const page = await open(test, "5", options);
    for (let step = 1; step <= 25; step++) {
      await page.keyboard.press("ArrowRight");
      assert.ok(await isInView(page, ".node.current .card"), `step ${step}`);
    }
    await page.click(".node.current");
    assert.ok(await isInView(page, ".board"));
  });
}

it("stays at the end when the order changes, and lets Space press a button", async (test) => {
  const page = await open(test, "3");
  await page.focus("#forward");
  await page.keyboard.press("Space");
  assert.match(await page.textContent("#count"), /^Step 2 /);
  assert.equal(await page.textContent("#play"), "Play");
  await page.click("#last");
  await page.click("#order-best");
  assert.match(await page.textContent("#count"), /^Step (\d+) of \1$/);
});

it("fits a whole tree of depth 6", async (test) => {
  const page = await open(test, "6");
  await page.click("#whole");
  await page.click("#fit");
  const [stage, tree] = await Promise.all(["#stage", "#tree"].map((id) => page.locator(id).boundingBox()));
  assert.ok(tree.width <= stage.width && tree.height <= stage.height && tree.height > stage.height / 2);
});
