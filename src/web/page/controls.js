// Buttons, keys, the clipboard and dropped files.

import * as actions from "./actions.js";
import { byId, find } from "./dom.js";
import { openFiles } from "./files.js";
import { startPlay } from "./jobs/play.js";
import { startPractice } from "./jobs/practice.js";
import { startPuzzle } from "./jobs/puzzle.js";
import { goToMistake, startReview } from "./jobs/review.js";
import { SQUARES } from "./shared/board.js";
import { readingQuestion } from "./views/reading.js";

/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {{ chooseGame(): Promise<void>, exportGame(): Promise<void> }} dialogs
 */
export function bindControls(app, { chooseGame, exportGame }) {
  const [entry, fileInput] = [find("entry", HTMLInputElement), find("file", HTMLInputElement)];
  const dialog = (/** @type {string} */ id) => () => find(id, HTMLDialogElement).showModal();

  /** No key is a letter from a to h, as those begin a move. @type {{ id?: string, keys?: string[], act: (app: App) => unknown }[]} */
  const commands = [
    { id: "first", keys: ["Home", "ArrowUp"], act: actions.step.first },
    { id: "back", keys: ["ArrowLeft"], act: actions.step.back },
    { id: "forward", keys: ["ArrowRight"], act: actions.step.forward },
    { id: "last", keys: ["End", "ArrowDown"], act: actions.step.last },
    { id: "to-game", keys: ["Escape"], act: actions.step.toGame },
    { id: "promote", act: actions.makeMainLine },
    { id: "delete", keys: ["Delete"], act: actions.deleteMove },
    { keys: [" ", "s"], act: actions.playBest },
    { id: "values", keys: ["v"], act: ({ state }) => (state.showsValues = !state.showsValues) },
    { id: "rotate", keys: ["t"], act: actions.turnBoard },
    { id: "mirror", keys: ["m"], act: actions.mirrorBoard },
    { id: "review", keys: ["r"], act: startReview },
    { keys: ["n"], act: () => goToMistake(app, 1) },
    { keys: ["p"], act: () => goToMistake(app, -1) },
    { id: "new", act: () => app.load(["position startpos"]) },
    { id: "games", keys: ["l"], act: chooseGame },
    { id: "setup", act: actions.startSetup },
    { id: "play", act: dialog("player") },
    { id: "practise", act: dialog("practice") },
    { id: "filter", act: dialog("filters") },
    { id: "puzzle", act: startPuzzle },
    { id: "export", keys: ["x"], act: exportGame },
    { id: "help", keys: ["?"], act: dialog("keys") },
    { id: "claim", act: () => {} },
  ];
  for (const { id, act } of commands) if (id) byId(id).addEventListener("click", () => app.act(() => act(app)));

  // A control that is clicked gives the focus up, or the next Space would press it again.
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true));
  const giveUpFocus = () => {
    const focused = document.activeElement;
    if (isPointing && focused instanceof HTMLElement && focused.matches("button, #values") && !focused.closest("dialog[open]")) focused.blur();
  };
  // It comes before the control's own action, since a dialog hands the focus back to where it found it.
  addEventListener("click", giveUpFocus, { capture: true });

  addEventListener("keydown", (event) => {
    isPointing = false;
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLTextAreaElement) return event.key === "Escape" && target.blur();
    if (target === entry && event.key === "Escape") entry.value = "";
    if (target === entry && entry.value !== "") return;
    if (/^[a-h]$/i.test(event.key)) return entry.focus({ preventScroll: true });
    const command = commands.find(({ keys }) => keys?.includes(event.key));
    // A space presses a control, and in the entry it comes between typed moves.
    const pressesControl = event.key === " " && target.closest("button, input");
    if (!command || pressesControl) return;
    event.preventDefault();
    app.act(() => command.act(app));
  });

  const askHowToRead = readingQuestion(app);
  /**
   * @param {string | File[] | undefined} source
   * @param {string} options What the file does not say, as `read` takes it.
   */
  function open(source, options = "") {
    if (!source?.length) return;
    app.act(async () => {
      const hasMany = await (typeof source === "string" ? actions.openText(app, source, options) : openFiles(app, source, options));
      if (hasMany) await chooseGame();
    });
    app.act(() => askHowToRead((option) => open(source, `${options} ${option}`)), { keepsNotice: true });
  }

  entry.addEventListener("input", () => {
    const square = entry.value.trim().toLowerCase();
    if (!SQUARES.includes(square)) return;
    entry.value = "";
    app.act(() => actions.chooseSquare(app, square));
  });
  byId("entry-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(entry.value.trim());
    entry.value = "";
  });

  /** @param {DataTransfer | null} data */
  const contentOf = (data) => (data?.files[0] ? [...data.files] : data?.getData("text/plain"));
  addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]") || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    open(contentOf(event.clipboardData));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(contentOf(event.dataTransfer));
  });
  byId("open").addEventListener("click", () => fileInput.click());
  fileInput.addEventListener("change", () => {
    open([...(fileInput.files ?? [])]);
    fileInput.value = "";
  });

  const choices = find("play-form", HTMLFormElement);
  choices.addEventListener("submit", () => {
    const fields = new FormData(choices);
    const [side, level, from] = [fields.get("side"), Number(fields.get("level")), String(fields.get("from"))];
    app.act(() => startPlay(app, { side: side === "O" ? "O" : "X", level, from, followsArchive: fields.get("opening") === "archive" }));
  });
  const practice = find("practice-form", HTMLFormElement);
  practice.addEventListener("submit", () => app.act(() => startPractice(app, new FormData(practice).get("side") === "O" ? "O" : "X")));
  for (const closer of document.querySelectorAll("dialog .close")) closer.addEventListener("click", () => closer.closest("dialog")?.close());
}
