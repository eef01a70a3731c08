// The way to the engine of `outflank board`. A static build has another file in this one's place.

const OUSTED = 4000;

const ownToken = () => new URLSearchParams(location.search).get("token") ?? "";
let isLost = false;
let mustYield = false;

// A server that is started again has a new token. The tab that it opens tells the older ones, and keeps the engine.
const tokens = new BroadcastChannel("outflank-token");
tokens.onmessage = (/** @type {MessageEvent<string>} */ { data: token }) => {
  history.replaceState(history.state, "", `?${new URLSearchParams({ token })}${location.hash}`);
  mustYield = isLost;
};

/** @type {import("./types.js").Connect} */
export async function connect({ onLine, onClose }) {
  if (mustYield) {
    mustYield = isLost = false;
    return null;
  }
  const socket = new WebSocket(`ws://${location.host}/engine?${new URLSearchParams({ token: ownToken() })}`);
  socket.onmessage = (event) => {
    for (const line of event.data.split("\n").slice(0, -1)) onLine(line);
  };
  isLost = await new Promise((resolve) => Object.assign(socket, { onopen: () => resolve(false), onclose: () => resolve(true) }));
  if (isLost) throw new Error("start outflank board, and open the address that it prints");
  socket.onclose = ({ code }) => {
    isLost = code !== OUSTED;
    onClose(isLost ? "lost" : "ousted");
  };
  tokens.postMessage(ownToken());
  return { send: (lines) => socket.send(lines) };
}
