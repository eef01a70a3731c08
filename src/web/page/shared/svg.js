// Making SVG elements. Text only ever enters through textContent, since it may come from users' files.

/**
 * Adds an element at the end of `parent`.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {SVGElement}
 */
export function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = String(text);
  return parent.appendChild(shape);
}

/**
 * Where the pointer is, in the units of the picture's viewBox.
 * @param {SVGSVGElement} svg
 * @param {MouseEvent} event
 * @returns {DOMPoint}
 */
export function pointerIn(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
}

/**
 * A score with its sign.
 * @param {number} score
 * @returns {string}
 */
export function signed(score) {
  return `${score > 0 ? "+" : ""}${score}`;
}
