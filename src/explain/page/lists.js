// The list of steps, and the table of orders that is also the switch between them.

/** How many steps before and after the current one are listed. A long search has too many to list them all. */
const LISTED_STEPS = 200;

class StepList {
  constructor(onChoose) {
    this.list = byId("steps");
    this.list.addEventListener("click", (event) => {
      const item = event.target.closest("li");
      if (item) onChoose(Number(item.dataset.index));
    });
  }

  draw({ run, index }) {
    const { list } = this;
    const first = Math.max(0, (Math.floor(index / LISTED_STEPS) - 1) * LISTED_STEPS);
    if (run !== this.run || first !== this.first) {
      Object.assign(this, { run, first });
      const steps = run.steps.slice(first, first + 3 * LISTED_STEPS);
      list.replaceChildren(...steps.map((step, offset) => stepItem(step, first + offset)));
    }
    [...list.children].forEach((item, offset) => {
      item.classList.toggle("earlier", first + offset < index);
      item.setAttribute("aria-current", first + offset === index);
    });
    const current = list.children[index - first];
    list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  }
}

function stepItem(step, index) {
  const cells = [index + 1, `α ${alphaOf(step)}, β ${betaOf(step)}`, typeset(step.text)];
  return html("li", { class: step.kind, "data-index": index }, ...cells.map((cell) => html("span", {}, cell)));
}

class OrderTable {
  constructor(onChoose) {
    this.buttons = lesson.runs.map((run) => {
      const button = orderRow("button", run.order, run.rule, run.leaves_visited);
      button.addEventListener("click", () => onChoose(run));
      return button;
    });
    byId("orders").append(orderRow("div", "minimax", "no pruning", root.leaves), ...this.buttons);
  }

  draw({ run }) {
    this.buttons.forEach((button, index) => button.setAttribute("aria-pressed", lesson.runs[index] === run));
    byId("rule").textContent = `Now ${run.order}: ${run.rule}. Every order finds the value ${numeral(run.value)}.`;
  }
}

function orderRow(tag, name, rule, leaves) {
  const bar = html("i", { style: `width: ${(100 * leaves) / root.leaves}%` });
  return html(tag, { class: "order", id: `order-${name}`, title: rule }, html("span", {}, name), bar, html("span", {}, leaves));
}
