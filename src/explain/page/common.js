// The lesson's data, and helpers for wording and for making elements.

const byId = (id) => document.getElementById(id);
const lesson = JSON.parse(byId("lesson").textContent);

// The data refers to nodes by name or by index; from here on they are objects. A parent precedes its children.
const nodes = lesson.nodes;
const root = nodes[0];
const named = new Map(nodes.map((node) => [node.name, node]));
nodes.forEach((node, id) => {
  node.id = id;
  node.parent = named.get(node.parent);
  node.level = node.parent ? node.parent.level + 1 : 0;
  node.isLeaf = lesson.runs[0].children[id].length === 0;
});
const levels = 1 + nodes.reduce((deepest, node) => Math.max(deepest, node.level), 0);
const childrenOf = (run, node) => run.children[node.id].map((id) => nodes[id]);

/** The nodes from the root down to this one. */
const pathTo = (node) => (node.parent ? [...pathTo(node.parent), node] : [node]);

const LONGEST_LABEL = 6;
const labelOf = ({ move, name }) => move ?? (name.length > LONGEST_LABEL ? `…${name.slice(1 - LONGEST_LABEL)}` : name);
const markOf = (node) => (node.player === "MAX" ? "▲" : "▼");
const numeral = (value) => String(value).replace("-", "−");
const signed = (value) => (value > 0 ? "+" : "") + numeral(value);
const alphaOf = (step) => (step.alpha === null ? "−∞" : numeral(step.alpha));
const betaOf = (step) => (step.beta === null ? "+∞" : numeral(step.beta));
const findingOf = (step) => `${{ lower: "≥", upper: "≤" }[step.bound] ?? "="} ${numeral(step.value)}`;
const leafCount = (count) => `${count} ${count === 1 ? "leaf" : "leaves"}`;
const typeset = (text) => text.replaceAll("<=", "≤").replace(/([-+])inf\b/g, "$1∞").replaceAll(" -", " −");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Gives an element attributes and children. Strings become text, never markup. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(byId("tree").namespaceURI, tag), attributes, children);
