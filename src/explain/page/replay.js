// The state of the search after any step. It is replayed from the start, so stepping back needs no undoing.

/**
 * For each node: its status (waiting, open, done or pruned), its latest step, and whether it is
 * the top of a pruned branch.
 */
function replay(run, index) {
  const states = nodes.map(() => ({ status: "waiting", step: null, cut: false }));
  const tally = { read: 0, pruned: 0 };
  for (const step of run.steps.slice(0, index + 1)) {
    const state = states[named.get(step.node).id];
    state.step = step;
    state.status = step.kind === "leaf" || step.kind === "return" ? "done" : "open";
    if (step.kind === "leaf") tally.read += 1;
    for (const name of step.pruned ?? []) {
      const child = named.get(name);
      states[child.id].cut = true;
      tally.pruned += child.leaves;
    }
  }
  for (const node of nodes.slice(1)) {
    if (states[node.id].cut || states[node.parent.id].status === "pruned") states[node.id].status = "pruned";
  }
  const step = run.steps[index];
  const finished = index === run.steps.length - 1;
  const bestLine = new Set(finished ? [root.id, ...run.best_line] : []);
  return { run, index, step, current: named.get(step.node), states, tally, finished, bestLine };
}
