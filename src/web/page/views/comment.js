// The comment on the last move, for the player to write, and the numbers that the file gives for that move.

import { mayAdvise } from "../actions.js";
import { byId, find, setText } from "../dom.js";
import { lastDisc, moverOf, numberOf } from "../tree.js";
import { colorName, otherSide, signedText } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Node } from "../types.js" */

/** @param {App} app */
export function commentView(app) {
  const box = find("comment", HTMLTextAreaElement);
  /** The node whose comment is in the box. @type {Node | undefined} */
  let shown;
  box.oninput = () => {
    if (shown) shown.comment = box.value.trim() || undefined;
    app.act(() => {}, { keepsNotice: true });
  };
  return () => {
    byId("notes").hidden = !app.hasGame || !mayAdvise(app.state);
    if (!app.hasGame) return;
    const node = lastDisc(app.state.cursor);
    if (node !== shown) [shown, box.value] = [node, node.comment ?? ""];
    // Nothing could be stored, and the next run opens another tab.
    box.readOnly = app.engine.status === "lost";
    box.placeholder = node.parent ? `Comment on move ${numberOf(node)}, ${node.move}` : "Comment on the game";
    const score = node.score !== undefined && `${signedText(node.score, 2)} for ${colorName(otherSide(moverOf(node)))}`;
    const numbers = [score, node.time_ms !== undefined && `${node.time_ms / 1000} s`].filter(Boolean).join(", ");
    setText(byId("stated"), numbers && `In the file: ${numbers}`);
  };
}
