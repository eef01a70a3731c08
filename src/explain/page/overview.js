// The whole tree in a strip: a row for each level, and each node as wide as its share of the leaves.

class Overview {
  constructor(onSelect) {
    this.canvas = byId("overview");
    this.canvas.addEventListener("click", (event) => onSelect(this.nodeAt(event.offsetX, event.offsetY)));
  }

  draw({ run, states, current }, selected) {
    const { canvas } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    this.starts = leavesBefore(run);
    const pen = canvas.getContext("2d");
    const palette = getComputedStyle(canvas);
    const colour = (name) => palette.getPropertyValue(`--${name}`);
    const colours = { waiting: colour("done-fill"), done: colour("done"), pruned: colour("pruned"), MAX: colour("max"), MIN: colour("min") };
    const [unit, row] = [canvas.width / root.leaves, canvas.height / levels];
    const paint = (node, style, leastWidth) => {
      const width = node.leaves * unit;
      pen.fillStyle = style;
      pen.fillRect(this.starts[node.id] * unit, node.level * row, Math.max(width - (width > 3), leastWidth), row - (row > 3));
    };
    for (const node of nodes) {
      const { status } = states[node.id];
      paint(node, colours[status === "open" ? node.player : status], 0);
    }
    paint(current, colour("current"), 4);
    if (selected) paint(selected, colour("ink"), 4);
  }

  /** The node under a point, or the leaf above it where a branch ends early. */
  nodeAt(x, y) {
    const leaf = clamp((x / this.canvas.clientWidth) * root.leaves, 0, root.leaves - 1);
    const level = Math.max(0, (y / this.canvas.clientHeight) * levels);
    const covers = (node) => this.starts[node.id] <= leaf && leaf < this.starts[node.id] + node.leaves;
    return nodes.filter((node) => node.level <= level && covers(node)).pop();
  }
}

/** For each node, how many leaves lie to its left. */
function leavesBefore(run) {
  const starts = [0];
  for (const node of nodes) {
    let start = starts[node.id];
    for (const child of childrenOf(run, node)) {
      starts[child.id] = start;
      start += child.leaves;
    }
  }
  return starts;
}
