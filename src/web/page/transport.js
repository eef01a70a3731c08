// The way to the engine of `outflank board`. A static build has another file in this one's place.

const CLOSE_TAKEN_OVER = 4000;
/** The server is asked this often whether it is there, and has this long to say so. */
const [PROBE_MILLISECONDS, PATIENCE_MILLISECONDS] = [1500, 3000];

const ownToken = () => new URLSearchParams(location.search).get("token") ?? "";
let isLost = false;
let mustYield = false;

// A server that is started again on the same port has a new token. The tab that it opens tells the older ones, and keeps the engine.
const tokens = new BroadcastChannel("outflank-token");
tokens.onmessage = (/** @type {MessageEvent<string>} */ { data: token }) => {
  history.replaceState(history.state, "", `?${new URLSearchParams({ token })}${location.hash}`);
  mustYield = isLost;
};

/**
 * @param {string} name
 * @param {RequestInit} options
 */
async function requestWork(name, options) {
  const response = await fetch(`work/${name}?${new URLSearchParams({ token: ownToken() })}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/** @type {import("./types.js").Store} */
const store = {
  get: (name) => requestWork(name, {}),
  put: async (name, body) => void (await requestWork(name, { method: "PUT", body })),
};

/**
 * A server that is suspended, or a tunnel that has gone dead, closes no socket.
 * @param {WebSocket} socket
 * @param {(isSilent: boolean) => void} onSilence
 */
async function watch(socket, onSilence) {
  const probe = () => fetch("icon.svg", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
  while (socket.readyState === WebSocket.OPEN) {
    const isSilent = await probe().then(() => false, () => true);
    if (socket.readyState === WebSocket.OPEN) onSilence(isSilent);
    await new Promise((resolve) => setTimeout(resolve, PROBE_MILLISECONDS));
  }
}

/** @type {import("./types.js").Connect} */
export async function connect({ onLine, onSilence, onClose }) {
  if (mustYield) {
    mustYield = isLost = false;
    return null;
  }
  const socket = new WebSocket(`ws://${location.host}/engine?${new URLSearchParams({ token: ownToken() })}`);
  socket.onmessage = (event) => {
    for (const line of event.data.split("\n").slice(0, -1)) onLine(line);
  };
  isLost = await new Promise((resolve) => Object.assign(socket, { onopen: () => resolve(false), onclose: () => resolve(true) }));
  if (isLost) throw new Error("run outflank board again, and open the address that it prints");
  socket.onclose = ({ code }) => {
    isLost = code !== CLOSE_TAKEN_OVER;
    onClose(isLost ? "lost" : "ousted");
  };
  tokens.postMessage(ownToken());
  watch(socket, onSilence);
  return { send: (lines) => socket.send(lines), store };
}
