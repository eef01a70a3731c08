import { serve } from "./instance.js";
import { MODULE_BYTES } from "./size.js";

/** @param {import("./messages.js").FromWorker} message */
const post = (message) => postMessage(message);

/** A host that compresses the module gives the length of something else, so progress goes by its known size. */
async function download() {
  const response = await fetch(new URL("./outflank.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the engine could not be downloaded: status ${response.status}`);
  let loaded = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, next) {
      loaded += chunk.length;
      post({ kind: "progress", loaded, total: Math.max(MODULE_BYTES, loaded) });
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** @param {string} token */
function isRevoked(token) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", token, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

const handle = serve(download, isRevoked, post);
addEventListener("message", (event) => handle(event.data));
