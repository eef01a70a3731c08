// Steps through a review page as a reader would, and leaves the outcome in the body's data-verdict.
// Its games are a whole one, one that cannot be read, and a short one.

const get = (id) => document.getElementById(id);
const after = (event, act) => new Promise((done) => (addEventListener(event, done, { once: true }), act()));
function expect(holds, what) {
  if (!holds) throw new Error(what);
}
function isInside(inner, top, bottom) {
  const box = inner.getBoundingClientRect();
  return box.height > 0 && box.top >= top - 1 && box.bottom <= bottom + 1;
}

try {
  const [first] = [...document.querySelectorAll("script.game")].map((data) => JSON.parse(data.textContent));
  expect(get("verdict").textContent.startsWith("Move 7:"), "the address chooses the move");
  expect(get("decision-text").textContent === first.verdict, "the decision is at the top");
  expect(get("unread-list").textContent.startsWith("Game 2: "), "the unread game is listed");

  get("only-mistakes").click();
  for (const move of first.moves.filter(({ mistake, ply }) => mistake && ply > 7)) {
    get("next-mistake").click();
    const side = move.color === "black" ? "for Black" : "for White";
    expect(new RegExp(`^Move ${move.number}:.*${side}`).test(get("verdict").textContent), `mistake ${move.number}`);
    const list = get("list").getBoundingClientRect();
    expect(isInside(document.querySelector("tr.current"), list.top, list.bottom), `row ${move.number} is in view`);
    get("line").click();
    expect(document.querySelector(`[data-square=${move.best}] .label`).textContent === "1", "the line is numbered");
  }
  expect(get("next-mistake").disabled, "there is no further mistake");
  scrollTo(0, document.body.scrollHeight);
  expect(isInside(get("board"), 0, innerHeight) && isInside(get("next-mistake"), 0, innerHeight), "the board stays in view");
  expect(document.documentElement.scrollWidth <= innerWidth, "nothing sticks out at the side");

  const shown = () => [get("games").selectedIndex, get("title").textContent, get("verdict").textContent].join();
  const [before, address] = [shown(), location.hash];
  get("games").selectedIndex = 1;
  await after("hashchange", () => get("games").dispatchEvent(new Event("change")));
  expect(get("title").textContent.startsWith("<b>Ann"), "the menu opens a game");
  // What Back does to the page. Chromium's --dump-dom never returns after a real step back.
  await after("hashchange", () => (location.hash = address));
  expect(shown() === before, "the address keeps the game and the move");
  document.body.dataset.verdict = "passed";
} catch (failure) {
  document.body.dataset.verdict = failure.message;
}
