// Puts the page together.

import { mayAdvise, openAddress } from "./actions.js";
import { restore } from "./address.js";
import { App } from "./app.js";
import { bindControls } from "./controls.js";
import { relist, restock } from "./files.js";
import { analysisJob } from "./jobs/analysis.js";
import { playJob } from "./jobs/play.js";
import { reviewJob } from "./jobs/review.js";
import { commentView } from "./views/comment.js";
import { explorerView } from "./views/explorer.js";
import { exporter } from "./views/exporter.js";
import { linesView } from "./views/lines.js";
import { movesView } from "./views/moves.js";
import { picker } from "./views/picker.js";
import { positionView } from "./views/position.js";
import { statusView } from "./views/status.js";
import { taskView } from "./views/task.js";

/** @import { Job, Link } from "./types.js" */

/** Exported for the tests and the developer console. */
export const app = new App({ render, nextJob, onConnect });
const views = [statusView, positionView, taskView, linesView, explorerView, commentView, movesView].map((view) => view(app));
const [chooseGame, { exportGame, exportView }] = [picker(app), exporter(app)];

function render() {
  for (const view of [...views, exportView]) view();
}

/** @returns {Job | null} */
function nextJob() {
  const { state } = app;
  if (state.mode.kind === "play") return playJob(app);
  if (state.game.review?.state === "running") return reviewJob(app);
  if (document.hidden || !mayAdvise(state)) return null;
  return analysisJob(state, state.showsValues && state.mode.kind !== "retry", app.listed);
}

async function showAddress() {
  if (await openAddress(app)) await chooseGame();
}

/** @param {Link} link */
async function onConnect(link) {
  // The board starts without its archive, and says so last, where no other notice covers it.
  const trouble = await restock(app, link).catch((/** @type {Error} */ error) => error);
  if (!app.hasGame) await showAddress();
  await relist(app);
  if (trouble) throw trouble;
}

bindControls(app, { chooseGame, exportGame });
addEventListener("popstate", () => app.act(showAddress));
document.addEventListener("visibilitychange", () => app.think());

// The game shows at once, and stays if the engine never comes.
const saved = restore();
if (saved) app.state = saved;
app.engine.connect();
