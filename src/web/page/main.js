// Puts the page together.

import { mayAdvise, openAddress } from "./actions.js";
import { restore } from "./address.js";
import { App } from "./app.js";
import { bindControls } from "./controls.js";
import { restock } from "./files.js";
import { analysisJob } from "./jobs/analysis.js";
import { playJob } from "./jobs/play.js";
import { reviewJob } from "./jobs/review.js";
import { explorerView } from "./views/explorer.js";
import { linesView } from "./views/lines.js";
import { movesView } from "./views/moves.js";
import { picker } from "./views/picker.js";
import { positionView } from "./views/position.js";
import { statusView } from "./views/status.js";
import { taskView } from "./views/task.js";

/** @import { Job, Link } from "./types.js" */

/** Exported for the tests and the developer console. */
export const app = new App({ render, nextJob, onConnect });
const views = [statusView, positionView, taskView, linesView, explorerView, movesView].map((view) => view(app));
const chooseGame = picker(app);

function render() {
  for (const view of views) view();
}

/** @returns {Job | null} */
function nextJob() {
  const { state } = app;
  if (state.mode.kind === "play") return playJob(app);
  if (state.game.review?.state === "running") return reviewJob(app);
  if (document.hidden || !mayAdvise(state)) return null;
  return analysisJob(state.game, state.cursor, state.showsValues, app.listed);
}

async function showAddress() {
  if (await openAddress(app)) await chooseGame();
}

/** @param {Link} link */
async function onConnect(link) {
  await restock(app, link.archive).catch((error) => app.tell(error.message, true));
  if (!app.hasGame) await showAddress();
}

bindControls(app, chooseGame);
addEventListener("popstate", () => app.act(showAddress));
document.addEventListener("visibilitychange", () => app.think());

// The game shows at once, and stays if the engine never comes.
const saved = restore();
if (saved) app.state = saved;
app.engine.connect();
