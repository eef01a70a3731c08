// What the reader has chosen, the controls that change it, and the redrawing that follows.

const ZOOM_STEP = 1.25;
/** Browsers limit how often a page may rewrite its address. */
const BOOKMARK_DELAY_MILLISECONDS = 400;

const player = { run: null, index: 0, selected: null, whole: true, timer: null, bookmarkTimer: null };
const treeView = new TreeView(select);
const overview = new Overview(select);
const stepList = new StepList(jumpTo);
const orderTable = new OrderTable(changeOrder);

const lastIndex = () => player.run.steps.length - 1;
const nextCut = () => player.run.steps.findIndex((step, index) => index > player.index && step.kind === "prune");

function draw() {
  const { run, index, selected, whole } = player;
  const moment = replay(run, index);
  const focus = selected ?? moment.current;
  narrate(moment);
  drawControls(moment);
  // At the end it is the best line that lies open.
  const opened = selected ?? nodes[[...moment.bestLine].pop()] ?? focus;
  treeView.draw(moment, whole ? (run.layout ??= wholeLayout(run)) : pathLayout(run, opened), selected);
  overview.draw(moment, selected);
  stepList.draw(moment);
  orderTable.draw(moment);
  inspect(focus, moment, selected !== null);
  byId("sheet").classList.toggle("open", selected !== null);
  return moment;
}

function narrate({ run, index, step, tally }) {
  byId("narration").classList.toggle("prune", step.kind === "prune");
  byId("count").textContent = `Step ${index + 1} of ${run.steps.length}`;
  byId("window").textContent = `${step.node}: α = ${alphaOf(step)}, β = ${betaOf(step)}`;
  byId("tally").textContent = `${tally.read} read and ${tally.pruned} pruned, of ${leafCount(root.leaves)}`;
  byId("sentence").textContent = typeset(step.text);
}

function drawControls({ index, finished }) {
  byId("first").disabled = byId("back").disabled = index === 0;
  byId("last").disabled = byId("forward").disabled = finished;
  byId("cut").disabled = nextCut() < 0;
  byId("play").textContent = player.timer === null ? "Play" : "Pause";
  Object.assign(byId("slider"), { max: lastIndex() + 1, value: index + 1 });
  byId("whole").setAttribute("aria-pressed", player.whole);
  byId("path").setAttribute("aria-pressed", !player.whole);
}

function show(index) {
  const advancing = index === player.index + 1;
  Object.assign(player, { index: clamp(index, 0, lastIndex()), selected: null });
  const moment = draw();
  if (advancing && index === moment.index) treeView.sendUp(moment);
  clearTimeout(player.bookmarkTimer);
  player.bookmarkTimer = setTimeout(bookmark, BOOKMARK_DELAY_MILLISECONDS);
}

function stop() {
  clearTimeout(player.timer);
  player.timer = null;
}

function jumpTo(index) {
  stop();
  show(index);
}

function start(run, index) {
  player.run = run;
  jumpTo(index);
}

/** Orders are compared by how they end, so a search that has finished stays finished. */
function changeOrder(run) {
  start(run, player.index === lastIndex() ? run.steps.length - 1 : 0);
}

/** Shows a step, and goes on from it after a while. */
function playFrom(index) {
  stop();
  if (index < lastIndex()) player.timer = setTimeout(() => playFrom(index + 1), Number(byId("speed").value));
  show(index);
}

function playOrPause() {
  if (player.timer !== null) jumpTo(player.index);
  else playFrom(player.index === lastIndex() ? 0 : player.index + 1);
}

function select(node) {
  stop();
  player.selected = node;
  draw();
}

function setView(whole) {
  player.whole = whole;
  setZoom(null);
}

function setZoom(scale) {
  treeView.zoom = scale;
  draw();
}

/** The address names the order and the step, as in #best-12, so that a link can point at one moment. */
function bookmark() {
  history.replaceState(null, "", `#${player.run.order}-${player.index + 1}`);
}

function openBookmark() {
  const [, order, step] = location.hash.match(/^#(\w+)-(\d+)$/) ?? [];
  const runIn = (wanted) => lesson.runs.find((run) => run.order === wanted);
  start(runIn(order) ?? runIn(lesson.order), Number(step ?? 1) - 1);
}

/** Each action, with the button and the keys that ask for it. */
const ACTIONS = [
  { button: "first", keys: ["home"], act: () => jumpTo(0) },
  { button: "back", keys: ["arrowleft"], act: () => jumpTo(player.index - 1) },
  { button: "play", keys: [" "], act: playOrPause },
  { button: "forward", keys: ["arrowright"], act: () => jumpTo(player.index + 1) },
  { button: "cut", keys: ["c"], act: () => jumpTo(Math.max(nextCut(), player.index)) },
  { button: "last", keys: ["end"], act: () => jumpTo(lastIndex()) },
  { button: "whole", keys: [], act: () => setView(true) },
  { button: "path", keys: [], act: () => setView(false) },
  { button: "smaller", keys: ["-"], act: () => setZoom(treeView.scale / ZOOM_STEP) },
  { button: "fit", keys: ["0"], act: () => setZoom(treeView.fittingScale(treeView.layout)) },
  { button: "larger", keys: ["+", "="], act: () => setZoom(treeView.scale * ZOOM_STEP) },
  { keys: ["v"], act: () => setView(!player.whole) },
  { keys: ["o"], act: () => changeOrder(lesson.runs[(lesson.runs.indexOf(player.run) + 1) % lesson.runs.length]) },
  { button: "deselect", keys: ["escape"], act: () => select(null) },
];

function onKey(event) {
  const action = ACTIONS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.closest("button, select")) return;
  event.preventDefault();
  action.act();
}

for (const { button, act } of ACTIONS) if (button) byId(button).addEventListener("click", act);
byId("slider").addEventListener("input", (event) => jumpTo(event.target.valueAsNumber - 1));
byId("speed").addEventListener("change", () => player.timer !== null && playFrom(player.index));
addEventListener("keydown", onKey);
addEventListener("resize", draw);
addEventListener("hashchange", openBookmark);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

player.whole = treeView.isReadable(wholeLayout(lesson.runs[0]));
openBookmark();
