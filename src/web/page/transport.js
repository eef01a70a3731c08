// The way to the engine of `outflank board`. A static build has another file in this one's place.

const OUSTED = 4000;

// A server that is started again has a new token. The tab that it opens tells the tabs of the one before.
const tokens = new BroadcastChannel("outflank-token");
tokens.onmessage = (/** @type {MessageEvent<string>} */ { data: token }) =>
  history.replaceState(history.state, "", `?${new URLSearchParams({ token })}${location.hash}`);

/** @type {import("./types.js").Connect} */
export function connect({ onLine, onClose }) {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  const socket = new WebSocket(`ws://${location.host}/engine?${new URLSearchParams({ token })}`);
  socket.onmessage = (event) => {
    for (const line of event.data.split("\n").slice(0, -1)) onLine(line);
  };
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error("start outflank board, and open the address that it prints"));
    socket.onopen = () => {
      socket.onclose = (event) => onClose(event.code === OUSTED ? "ousted" : "lost");
      tokens.postMessage(token);
      resolve({ send: (lines) => socket.send(lines) });
    };
  });
}
