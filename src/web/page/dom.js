// Making and finding elements. Text only ever enters as text, since it may come from users' files.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(className, onClick, ...children) {
  return Object.assign(make("button", className, ...children), { type: "button", onclick: onClick });
}

/**
 * Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element | null | undefined} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, unknown[]>} */
const keys = new WeakMap();

/**
 * Builds an element's contents anew only if the key has changed. A button that is replaced loses its click and the focus.
 * @param {Element} element
 * @param {unknown[]} key
 * @param {() => (Node | string)[]} build
 */
export function rebuild(element, key, build) {
  const old = keys.get(element);
  if (old?.length === key.length && key.every((part, index) => part === old[index])) return;
  keys.set(element, key);
  element.replaceChildren(...build());
}
