// Takes the place of the page's own transport.js on a static host: the engine runs in a worker.

import { startEngine } from "../js/browser.js";

/** The address of a file of games for the explorer. The build fills it in. @type {string | null} */
const ARCHIVE = null;

/** @type {import("../../../src/web/page/types.js").Connect} */
export async function connect({ onLine, onProgress, onClose }) {
  const response = ARCHIVE ? await fetch(ARCHIVE) : null;
  if (response && !response.ok) throw new Error(`the games could not be downloaded: status ${response.status}`);
  const archive = await response?.blob();
  const engine = await startEngine({ onLine, onProgress, onExit: () => onClose("lost") });
  return { send: engine.send, archive };
}
