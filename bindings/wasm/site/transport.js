// Takes the place of the page's own transport.js on a static host: the engine runs in a worker, and the browser
// keeps the work.

import { startEngine } from "../js/browser.js";

/** The addresses of the explorer's file of games, and of its files of names. The build fills them in. @type {string[]} */
const ARCHIVE = [];
const TABLE = "work";

/** @param {string} name */
async function download(name) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(`the explorer has no games: the file ${name} could not be downloaded`);
  return new File([await response.blob()], name);
}

/**
 * Carries out one request on this board's database.
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<unknown>}
 */
function transact(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`outflank ${new URL(".", location.href).pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TABLE, mode);
      const request = ask(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @type {import("../../../src/web/page/types.js").Store} */
const store = {
  get: async (name) => String((await transact("readonly", (table) => table.get(name))) ?? ""),
  put: async (name, text) => void (await transact("readwrite", (table) => table.put(text, name))),
};

/** @type {import("../../../src/web/page/types.js").Connect} */
export async function connect({ onLine, onProgress, onClose }) {
  const engine = await startEngine({ onLine, onProgress, onExit: () => onClose("lost") });
  return { send: engine.send, store, archive: ARCHIVE.length > 0 ? () => Promise.all(ARCHIVE.map(download)) : undefined };
}
