// Choosing a game from a file of many, or from those that the player has worked on.

import { button, byId, find, make, setText } from "../dom.js";
import { counted, occasionText, playersText, resultText } from "../words.js";
import { openKept, resumeGame } from "../work.js";

/** @import { App } from "../app.js" */
/** @import { KeptGame, Replies } from "../types.js" */
/** Some rows of a list, and the number of the row after them. @typedef {{ total: number, rows: HTMLElement[], next: number | null }} Page */

const WORK_ROWS = 100;

/**
 * Returns the action that opens the dialog.
 * @param {App} app
 */
export function picker(app) {
  const [dialog, search] = [find("picker", HTMLDialogElement), find("picker-search", HTMLInputElement)];
  const [source, rows, more] = [find("picker-source", HTMLSelectElement), byId("picker-rows"), byId("picker-more")];
  let listedWords = "";

  /**
   * @param {{ number: number, name: string, occasion: string, result: string }} cells
   * @param {() => Promise<unknown>} open
   */
  function row({ number, name, occasion, result }, open) {
    const choose = () => {
      dialog.close();
      app.act(open);
    };
    const names = make("span", "names", make("bdi", "", name), make("small", "", occasion));
    return button("row game", choose, make("span", "count", String(number)), names, make("span", "result", result));
  }

  /** @param {Replies["list"]["games"][number]} game */
  function fileRow({ index, tags, empties, moves }) {
    const name = playersText(tags) || tags.title || moves || `A position with ${counted(empties, "empty square")}`;
    const open = () => app.load([`open ${index}`]).then(() => resumeGame(app));
    return row({ number: index, name, occasion: occasionText(tags), result: resultText(tags) }, open);
  }

  /** @type {(from: number) => Promise<Page>} */
  async function filePage(from) {
    const { total, games, next } = await app.query("list", [`list ${from} ${listedWords}`]);
    return { total, rows: games.map(fileRow), next };
  }

  /**
   * @param {KeptGame} kept
   * @param {number} index
   */
  function workRow(kept, index) {
    const { tags, moves, time } = kept;
    const changed = `changed ${new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;
    const [name, occasion] = [playersText(tags) || tags.title || moves || "A position", [occasionText(tags), changed].filter(Boolean).join(", ")];
    return row({ number: index + 1, name, occasion, result: resultText(tags) }, () => openKept(app, kept));
  }

  /** @type {(from: number) => Promise<Page>} */
  async function workPage(from) {
    const [games, words] = [await app.work.games(), listedWords.toLowerCase().split(" ")];
    const found = games.map(workRow).filter(({ textContent }) => words.every((word) => textContent?.toLowerCase().includes(word)));
    const next = from + WORK_ROWS;
    return { total: games.length, rows: found.slice(from - 1, next - 1), next: next <= found.length ? next : null };
  }

  /** @param {number} from */
  async function list(from) {
    listedWords = search.value;
    const isWork = source.value === "work";
    const { total, rows: found, next } = await (isWork ? workPage : filePage)(from);
    const hint = total > 0 ? "No game matches." : "Games that you play, change or review will be listed here.";
    if (from === 1) rows.replaceChildren(...(found.length > 0 ? [] : [make("p", "hint", hint)]));
    rows.append(...found);
    setText(byId("picker-title"), isWork ? "Your work" : `Choose among ${counted(total, "game")}`);
    more.hidden = next === null;
    more.onclick = () => next && app.act(() => list(next));
  }

  search.oninput = () => app.act(() => search.value !== listedWords && list(1));
  source.onchange = () => app.act(() => list(1));
  return async () => {
    source.hidden = app.listed < 2;
    [source.value, search.value] = [source.hidden ? "work" : "file", ""];
    app.save();
    await list(1);
    dialog.showModal();
  };
}
