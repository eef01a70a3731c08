// Uses the page as a reader would, and leaves a verdict on its body.
(async () => {
  const { order, nodes, runs } = JSON.parse(document.getElementById("lesson").textContent);
  const find = (selector) => document.querySelector(selector);
  const count = (selector) => document.querySelectorAll(selector).length;
  const click = (selector) => find(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const stepNumber = () => Number(find("#count").textContent.split(" ")[1]);
  const expect = (what, found, wanted) => {
    if (found !== wanted) throw new Error(`${what} at step ${stepNumber()}: ${found}, not ${wanted}`);
  };

  async function drive() {
    const { steps } = runs.find((run) => run.order === order);
    steps.slice(0, 60).forEach((step, index) => {
      expect("step", stepNumber(), index + 1);
      expect("current node", find(".node.current title").textContent, step.node);
      expect("greyed steps", count("#steps .earlier"), index);
      expect("alpha and beta shown", /α.*β/.test(find(".node.current").textContent), step.kind !== "leaf");
      if (index % 2) press("ArrowRight");
      else click("#forward");
    });

    press("Home");
    const untouched = count(".node.waiting");
    press("c");
    const cut = steps.findIndex((step) => step.kind === "prune");
    expect("pruned branches", count(".node.cut"), steps[cut].pruned.length);
    press("ArrowLeft");
    expect("pruned branches", count(".node.cut"), 0);
    click("#first");
    expect("nodes not reached", count(".node.waiting"), untouched);

    press(" ");
    await wait(4000);
    click("#play");
    const paused = stepNumber();
    expect("played", paused > 2, true);
    await wait(4000);
    expect("paused", stepNumber(), paused);

    click(".node.waiting");
    expect("selected node", find("#inspector h2").textContent.includes(find(".node.selected title").textContent), true);
    const { board } = nodes[find(".node.selected").dataset.id];
    expect("discs", count(".board .X, .board .O"), board?.slice(0, 64).replaceAll("-", "").length ?? 0);

    click("#whole");
    for (const run of runs) {
      click(`#order-${run.order}`);
      press("End");
      expect("nodes", count(".node"), nodes.length);
      expect(`leaves read in the ${run.order} order`, count(".node.leaf.done"), run.leaves_visited);
      expect(`leaves pruned in the ${run.order} order`, count(".node.leaf.pruned"), nodes[0].leaves - run.leaves_visited);
    }
    return "passed";
  }
  document.body.dataset.verdict = await drive().catch(String);
})();
