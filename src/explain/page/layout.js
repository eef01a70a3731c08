// Where nodes go. A layout has a width, a height, and a map from each node to be drawn to its top centre.

const ROW_HEIGHT = 90;
const CARD_HEIGHT = 48;
const LEAF_HEIGHT = 36;
const GAP = 7;
const MARGIN = { left: 40, right: 10, top: 24, bottom: 10 };
const CHARACTER_WIDTH = 7.6;

// All cards have one width and all leaves another, enough for the longest text that they will ever hold.
const longest = (text) => nodes.reduce((most, node) => Math.max(most, text(node).length), 0);
const longestValue = longest((node) => numeral(node.minimax));
const longestLabel = longest(labelOf);
const CARD_WIDTH = 14 + CHARACTER_WIDTH * (2 + Math.max(longestValue, longestLabel));
const longestLeafLabel = longest((node) => (node.isLeaf ? labelOf(node) : ""));
const LEAF_WIDTH = 8 + CHARACTER_WIDTH * Math.max(1.15 * longestValue, 0.85 * longestLeafLabel, 3.5);
const widthOf = (node) => (node.isLeaf ? LEAF_WIDTH : CARD_WIDTH);
const heightOf = (node) => (node.isLeaf ? LEAF_HEIGHT : CARD_HEIGHT);
const rowTop = (level) => MARGIN.top + level * ROW_HEIGHT;
const total = (items, measure) => items.reduce((sum, item) => sum + measure(item), 0);

function framed(spots, width) {
  return { spots, width: MARGIN.left + width + MARGIN.right, height: rowTop(levels - 1) + LEAF_HEIGHT + MARGIN.bottom };
}

/** Every node, with each subtree in a column of its own. */
function wholeLayout(run) {
  const spans = [];
  const familySpan = (node) => total(childrenOf(run, node), (child) => spans[child.id]);
  for (const node of [...nodes].reverse()) spans[node.id] = Math.max(widthOf(node) + GAP, familySpan(node) + GAP * !node.isLeaf);

  const spots = new Map();
  const place = (node, left) => {
    spots.set(node, { x: left + spans[node.id] / 2, y: rowTop(node.level), folded: false });
    let next = left + (spans[node.id] - familySpan(node)) / 2;
    for (const child of childrenOf(run, node)) {
      place(child, next);
      next += spans[child.id];
    }
  };
  place(root, MARGIN.left);
  return framed(spots, spans[root.id]);
}

const rowWidth = (row) => total(row, (node) => widthOf(node) + GAP);
const widestRow = nodes.reduce((most, node) => Math.max(most, rowWidth(childrenOf(lesson.runs[0], node))), CARD_WIDTH);

/** Only the children of the nodes that lead to `focus`: one family a row, however large the tree. */
function pathLayout(run, focus) {
  const path = pathTo(focus);
  const spots = new Map();
  for (const row of [[root], ...path.map((node) => childrenOf(run, node))]) {
    const centre = spots.get(row[0]?.parent)?.x ?? MARGIN.left + widestRow / 2;
    let left = clamp(centre - rowWidth(row) / 2, MARGIN.left, MARGIN.left + widestRow - rowWidth(row));
    for (const node of row) {
      const span = widthOf(node) + GAP;
      spots.set(node, { x: left + span / 2, y: rowTop(node.level), folded: !node.isLeaf && !path.includes(node) });
      left += span;
    }
  }
  return framed(spots, widestRow);
}
