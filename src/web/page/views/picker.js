// Choosing a game from a file of many.

import { button, byId, find, make, setText } from "../dom.js";
import { counted, occasionText, playersText, resultText } from "../words.js";
import { resumeGame } from "../work.js";

/** @import { App } from "../app.js" */
/** @import { Replies } from "../types.js" */

/**
 * Returns the action that opens the dialog.
 * @param {App} app
 */
export function picker(app) {
  const [dialog, search] = [find("picker", HTMLDialogElement), find("picker-search", HTMLInputElement)];
  const [rows, more] = [byId("picker-rows"), byId("picker-more")];
  let listedWords = "";

  /** @param {Replies["list"]["games"][number]} game */
  function row({ index, tags, empties, moves }) {
    const open = () => {
      dialog.close();
      app.act(() => app.load([`open ${index}`]).then(() => resumeGame(app)));
    };
    const name = playersText(tags) || tags.title || moves || `A position with ${counted(empties, "empty square")}`;
    const names = make("span", "names", make("bdi", "", name), make("small", "", occasionText(tags)));
    return button("row game", open, make("span", "count", String(index)), names, make("span", "result", resultText(tags)));
  }

  /** @param {number} from */
  async function list(from) {
    listedWords = search.value;
    const { total, games, next } = await app.query("list", [`list ${from} ${listedWords}`]);
    if (from === 1) rows.replaceChildren(...(games.length > 0 ? [] : [make("p", "hint", "No game matches.")]));
    rows.append(...games.map(row));
    setText(byId("picker-title"), `Choose among ${counted(total, "game")}`);
    more.hidden = next === null;
    more.onclick = () => next && app.act(() => list(next));
  }

  search.oninput = () => app.act(() => search.value !== listedWords && list(1));
  return async () => {
    if (app.listed < 2) throw new Error("there are no games to choose from; paste or drop a file of many");
    search.value = "";
    await list(1);
    dialog.showModal();
  };
}
