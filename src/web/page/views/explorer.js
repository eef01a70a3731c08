// What was played from this position in the archive.

import { mayAdvise } from "../actions.js";
import { button, byId, find, make, rebuild, setText } from "../dom.js";
import { lineFrom, moverOf, numberOf } from "../tree.js";
import { colorName, counted, occasionText, playersText, resultText, signedText } from "../words.js";
import { resumeGame } from "../work.js";

/** @import { App } from "../app.js" */
/** @import { Filter, PlayedMove, Side } from "../types.js" */

const SHOWN_GAMES = 12;
/** A narrower part of a bar has no room for its percentage. */
const MIN_LABELLED_SHARE = 0.14;

/** @param {App} app */
export function explorerView(app) {
  let hasArchive = false;
  const form = find("filter-form", HTMLFormElement);
  const choose = (/** @type {Filter} */ filter) => app.act(() => (app.state.filter = filter));
  form.onsubmit = () => choose(filterOf(form));
  byId("filter-clear").onclick = () => choose({});

  /**
   * @param {PlayedMove["recent"][number]} game
   * @param {string} move
   */
  function gameRow({ transcript, ...tags }, move) {
    const open = async () => {
      const number = numberOf(app.state.cursor);
      await app.load([`position fen ${transcript}`, `tags ${JSON.stringify(tags)}`]);
      app.show(lineFrom(app.state.game.root).find((node) => numberOf(node) >= number) ?? app.state.cursor);
      await resumeGame(app);
    };
    const names = make("span", "names", make("bdi", "", playersText(tags) || transcript), make("small", "", occasionText(tags)));
    return button("row game", () => app.act(open), make("b", "", move), names, make("span", "result", resultText(tags)));
  }

  return () => {
    if (!app.hasGame) return;
    const { cursor, filter = {} } = app.state;
    const found = cursor.analysis?.explored;
    hasArchive = found ? found.archive > 1 : hasArchive;
    byId("explorer").hidden = !hasArchive || !mayAdvise(app.state);
    byId("play-opening").hidden = !hasArchive;
    rebuild(byId("filter-text"), [JSON.stringify(filter)], () => (fillIn(form, filter), [filterText(filter)]));
    if (found) byId("explorer").classList.toggle("exhausted", found.moves.length === 0);
    setText(byId("explored"), found ? `${found.games.toLocaleString("en")} of ${counted(found.archive, "game")}` : "");
    rebuild(byId("played"), [cursor, JSON.stringify(found)], () => {
      if (!found) return [];
      if (found.moves.length === 0) return [make("p", "hint", "No game in the archive goes on from here.")];
      const head = make("div", "row head", ...["Move", "Games", "Black wins / draws / White wins", "Mean"].map((text) => make("span", "", text)));
      const moves = found.moves.map((played) => moveRow(played, moverOf(cursor), () => app.act(() => app.advance(played.move))));
      // Each move's latest game, then each one's second latest, and so on.
      const games = found.moves.flatMap(({ move, recent }) => recent.map((game, rank) => ({ move, game, rank })));
      const latest = games.sort((one, other) => one.rank - other.rank).slice(0, SHOWN_GAMES);
      return [head, ...moves, make("div", "row head", make("span", "", "Recent")), ...latest.map(({ game, move }) => gameRow(game, move))];
    });
  };
}

/**
 * @param {PlayedMove} played
 * @param {Side} mover
 * @param {() => void} onClick
 */
function moveRow({ move, games, wins, draws, losses, mean }, mover, onClick) {
  const [black, white] = mover === "X" ? [wins, losses] : [losses, wins];
  const parts = Object.entries({ black, draw: draws, white }).map(([name, count]) => {
    const share = count / (wins + draws + losses);
    const part = make("span", name, share >= MIN_LABELLED_SHARE ? `${Math.round(100 * share)}%` : "");
    part.style.flexGrow = String(count);
    return part;
  });
  const cells = [make("b", "", move), make("span", "count", games.toLocaleString("en")), make("span", "shares", ...parts)];
  const row = button("row", onClick, ...cells, make("span", "count", mean === null ? "" : signedText(mean, 1)));
  row.title = `${move}: Black won ${black}, ${draws} drawn, White won ${white}. The mean is for the side that played it.`;
  return row;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Filter}
 */
function filterOf(form) {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, text]) => text);
  return Object.fromEntries(fields.map(([name, text]) => [name, name === "humans" || (name?.endsWith("year") ? Number(text) : text)]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Filter} filter
 */
function fillIn(form, filter) {
  form.reset();
  for (const [name, value] of Object.entries(filter)) Object.assign(form.elements.namedItem(name) ?? {}, value === true ? { checked: true } : { value });
}

/** @param {Filter} filter */
function filterText({ player, color, against, event, first_year: first, last_year: last, humans }) {
  const players = [player, (player || against) && color && `as ${colorName(color === "black" ? "X" : "O")}`, against && `against ${against}`];
  const years = (first || last) && `${first ?? ""}–${last ?? ""}`;
  return [players.filter(Boolean).join(" "), event, years, humans && "humans only"].filter(Boolean).join(", ");
}
