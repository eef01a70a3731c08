// How the engine is, and what came of the last action.

import { byId, find, setText } from "../dom.js";

/** @import { App } from "../app.js" */
/** @import { Engine } from "../engine.js" */

/** @param {App} app */
export function statusView(app) {
  const progress = find("download", HTMLProgressElement);
  return () => {
    const { engine, notice, activity } = app;
    const [loaded, total] = engine.download ?? [0, 1];
    byId("link").hidden = (engine.status === "ready" && !engine.isSilent) || (engine.status === "loading" && !engine.download);
    byId("claim").hidden = engine.status !== "ousted";
    Object.assign(progress, { hidden: !engine.download, value: loaded / total });
    setText(byId("link-text"), linkText(engine));
    // A dialog covers the page's notice, and so has one of its own.
    for (const place of document.querySelectorAll(".notice")) {
      setText(place, activity || notice.text);
      place.classList.toggle("error", notice.isError && !activity);
    }
    document.body.setAttribute("aria-busy", String(app.isActing || !app.hasGame));
  };
}

/** @param {Engine} engine */
function linkText({ status, download, trouble, isSilent }) {
  if (download) return `Loading the engine: ${download.map((bytes) => (bytes / 1e6).toFixed(1)).join(" of ")} MB`;
  if (isSilent) return "The engine does not answer: outflank board may be suspended, or out of reach. Your work is kept.";
  if (status === "ousted") return "The engine is in use in another tab. Your work is kept.";
  return status === "lost" ? `The engine is not connected${trouble ? `: ${trouble}` : ""}. Your work is kept.` : "";
}
