// Asking what a file does not say, where the engine's message advises a flag of the command line.

import { find } from "../dom.js";

/** @import { App } from "../app.js" */

const ADVICE = /; [^;]*?(give|see) --(?:input-)?(side|encoding|format).*$/;

/**
 * Returns the action that asks if the last notice calls for it, and passes the answer on as an option of `read`.
 * @param {App} app
 */
export function readingQuestion(app) {
  const [dialog, form] = [find("reading", HTMLDialogElement), find("reading-form", HTMLFormElement)];
  return (/** @type {(option: string) => void} */ onAnswer) => {
    const [, verb, name] = (app.notice.isError && ADVICE.exec(app.notice.text)) || [];
    if (name) app.tell(app.notice.text.replace(ADVICE, ""), true);
    if (verb !== "give" || !name) return;
    for (const select of form.querySelectorAll("select")) select.closest("label")?.toggleAttribute("hidden", select.name !== name);
    form.onsubmit = () => onAnswer(`${name}=${new FormData(form).get(name)}`);
    find("picker", HTMLDialogElement).close();
    dialog.showModal();
  };
}
