// The drawing of the tree.

/** Below this scale the numbers are hard to read, so the tree scrolls unless the reader zooms out. */
const READABLE_SCALE = 0.75;
const LARGEST_FIT = 1.5;
const LARGEST_ZOOM = 3;
const SMALLEST_ZOOM = 0.02;
/** Below this scale no text can be read. Only the width goes on shrinking, or a large tree would become a line. */
const OUTLINE_SCALE = 0.25;
const TOKEN_MILLISECONDS = 600;

class TreeView {
  constructor(onSelect) {
    this.stage = byId("stage");
    this.picture = byId("tree");
    [this.edges, this.boldEdges, this.cards, this.tokens] = [svg("g"), svg("g"), svg("g"), svg("g")];
    /** For each node on show: its elements, and a key that changes whenever they have to. */
    this.drawn = new Map();
    /** The scale that the reader chose, if any. */
    this.zoom = null;
    this.picture.append(...levelLabels(), this.edges, this.boldEdges, this.cards, this.tokens);
    this.cards.addEventListener("click", (event) => onSelect(nodes[event.target.closest(".node").dataset.id]));
  }

  /** The scale at which a layout just fills the stage. */
  fittingScale({ width, height }) {
    const { offsetWidth, offsetHeight } = this.stage;
    return Math.min((offsetWidth - 2) / width, (offsetHeight - 2) / height, LARGEST_FIT);
  }

  isReadable(layout) {
    return layout.width * READABLE_SCALE <= this.stage.offsetWidth;
  }

  draw(moment, layout, selected) {
    this.layout = layout;
    const { width, height, spots } = layout;
    const fit = this.fittingScale(layout);
    this.scale = clamp(this.zoom ?? Math.max(fit, READABLE_SCALE), Math.min(fit, SMALLEST_ZOOM), LARGEST_ZOOM);
    const isOutline = this.scale < OUTLINE_SCALE;
    this.rowScale = isOutline ? this.fittingScale({ width: 0, height: height + ROW_HEIGHT / 2 }) : this.scale;
    const size = { width: width * this.scale, height: height * this.rowScale };
    fill(this.picture, { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", ...size }, []);
    this.picture.classList.toggle("outline", isOutline);
    this.tokens.replaceChildren();
    for (const node of this.drawn.keys()) if (!spots.has(node)) this.erase(node);
    for (const node of spots.keys()) this.drawNode(node, moment, selected);
    this.reveal(spots.get(selected ?? moment.current));
  }

  drawNode(node, moment, selected) {
    const state = moment.states[node.id];
    const [spot, above] = [node, node.parent].map((end) => this.layout.spots.get(end));
    const roles = rolesOf(node, moment, selected);
    const key = [spot.x, spot.folded, above?.x, roles].join();
    const old = this.drawn.get(node);
    if (old?.key === key && old.step === state.step) return;

    this.erase(node);
    const changed = node === moment.current ? moment.step.kind : null;
    const elements = [this.cards.appendChild(card(node, spot, state, roles, changed))];
    if (above) {
      // Siblings' edges overlap, and the ones that matter now must lie on top.
      const isBold = state.status === "open" || node === moment.current || moment.bestLine.has(node.id);
      const edge = svg("path", { class: `edge ${roles}`, d: curve(above, spot) });
      elements.push((isBold ? this.boldEdges : this.edges).appendChild(edge));
    }
    this.drawn.set(node, { key, step: state.step, elements });
  }

  erase(node) {
    this.drawn.get(node)?.elements.forEach((element) => element.remove());
    this.drawn.delete(node);
  }

  /** Scrolls only when a spot nears the edge, so that the picture stands still for most steps. */
  reveal({ x, y }) {
    const { stage, scale, rowScale } = this;
    const centred = (place, reach, start, size) =>
      Math.abs(place - start - size / 2) > Math.min(0.38 * size, size / 2 - reach) ? place - size / 2 : start;
    stage.scrollTo(
      centred(x * scale, CARD_WIDTH * scale, stage.scrollLeft, stage.clientWidth),
      centred((y + CARD_HEIGHT / 2) * rowScale, CARD_HEIGHT * rowScale, stage.scrollTop, stage.clientHeight),
    );
  }

  /** Shows the value of a node that has just finished travelling up to its parent. */
  sendUp({ step, current }) {
    if (step.value === undefined || !current.parent || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [from, to] = [current, current.parent].map((node) => this.layout.spots.get(node));
    const token = this.tokens.appendChild(svg("g", { class: "token" }, ...badge(findingOf(step), 0)));
    const frame = (x, y) => ({ transform: `translate(${x}px, ${y}px)`, opacity: 1 });
    token.animate([frame(from.x, from.y - 10), frame(to.x, to.y + CARD_HEIGHT)], { duration: TOKEN_MILLISECONDS, easing: "ease-in-out" });
  }
}

/** The names of the players, beside each level at which somebody chooses. */
function levelLabels() {
  return Array.from({ length: levels - 1 }, (_, level) => {
    const { player } = nodes.find((node) => node.level === level);
    return svg("text", { class: `level ${player}`, x: 4, y: rowTop(level) + CARD_HEIGHT / 2 + 4 }, player);
  });
}

/** The classes by which the style sheet colours a node and the edge above it. */
function rolesOf(node, { states, step, current, bestLine }, selected) {
  const { status, cut } = states[node.id];
  const roles = {
    [status]: true,
    cut,
    "just-cut": cut && step.kind === "prune" && node.parent === current,
    current: node === current,
    rival: node.name === step.rival,
    best: bestLine.has(node.id),
    selected: node === selected,
  };
  return Object.keys(roles).filter((role) => roles[role]).join(" ");
}

/** Edges run sideways in the gap between the piles above and the badges below. */
function curve(above, below) {
  const top = above.y + CARD_HEIGHT;
  const level = top + 16;
  const bend = clamp((below.x - above.x) / 2, -8, 8);
  const turn = Math.abs(bend);
  const down = `M${above.x} ${top}V${level - turn}q0 ${turn} ${bend} ${turn}`;
  return `${down}H${below.x - bend}q${bend} 0 ${bend} ${turn}V${below.y}`;
}

function card(node, spot, { step }, roles, changed) {
  const [width, height] = [widthOf(node), heightOf(node)];
  const box = (name, grown) =>
    svg("rect", { class: name, x: -width / 2 - grown, y: -grown, width: width + 2 * grown, height: height + 2 * grown, rx: 5 + Math.max(grown, 0) });
  const line = (name, y, text) => svg("text", { class: name, y }, text);
  // A folded node looks like a pile of cards.
  const pile = (spot.folded ? [6, 3] : []).map((drop) => fill(box("fold", -drop), { y: 3 * drop }, []));
  const cross = svg("path", { class: "cross", d: "M-5 -15l10 10m0 -10l-10 10" });
  const parts = [svg("title", {}, node.name), ...pile, box("halo", 3), box("card", 0), cross];
  if (node.isLeaf) {
    parts.push(line("label", 12, labelOf(node)), line("value", 29, numeral(node.minimax)));
  } else if (!step) {
    parts.push(line("label", 21, `${markOf(node)} ${labelOf(node)}`), line("size", 37, leafCount(node.leaves)));
  } else {
    parts.push(line("label", 14, `${markOf(node)} ${labelOf(node)}`));
    parts.push(line(changed === "alpha" ? "changed" : "", 29, `α ${alphaOf(step)}`));
    parts.push(line(changed === "beta" ? "changed" : "", 43, `β ${betaOf(step)}`));
  }
  if (step?.kind === "return") parts.push(...badge(findingOf(step), -10));
  const attributes = {
    class: `node ${node.player} ${node.isLeaf ? "leaf" : ""} ${roles}`,
    transform: `translate(${spot.x} ${spot.y})`,
    "data-id": node.id,
  };
  return svg("g", attributes, ...parts);
}

function badge(text, y) {
  const width = 8 + CHARACTER_WIDTH * text.length;
  return [
    svg("rect", { class: "badge", x: -width / 2, y: y - 9, width, height: 18, rx: 9 }),
    svg("text", { class: "result", y: y + 4 }, text),
  ];
}
