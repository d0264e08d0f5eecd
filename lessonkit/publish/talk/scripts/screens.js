// Gathers the cells into screens, and says in what steps a screen appears.
const HEADING = "h1, h2, h3";
// The lines of a derivation, as our typesetter writes them, or as MathJax does.
const LINES = `math[display=block] > mtable:only-child > mtr,
  [display] > mjx-math > mjx-mtable:only-child mjx-mtr:not(mjx-mtr *)`;
export const main = document.querySelector("main");
export const screens = [];

function addScreen() {
  const screen = main.appendChild(document.createElement("section"));
  screen.notes = [];
  screens.push(screen);
  return screen;
}

// Failures come first, so that the lecturer meets them before the audience does.
const errors = main.querySelectorAll(":scope > .ll-error");
if (errors.length) {
  addScreen().innerHTML = "<h2>These cells failed, so some screens may be wrong</h2>";
  screens[0].append(...errors);
}

let topic;
for (const cell of main.querySelectorAll(".ll-cell")) {
  const headings = [...cell.querySelectorAll(HEADING)];
  if (cell.dataset.talk === "skip") {
    screens.at(-1)?.notes.push(cell);
    document.getElementById("notes").append(cell);
    continue;
  }
  if (cell.dataset.talk === "start") {
    addScreen();
    // A screen with no heading of its own carries on under the last one.
    if (topic && !cell.querySelector(`:is(${HEADING}):first-child`)) {
      const copy = screens.at(-1).appendChild(topic.closest(".jp-RenderedMarkdown").cloneNode());
      copy.classList.add("ll-topic");
      copy.innerHTML = `<h3>${topic.innerHTML}</h3>`;
    }
  }
  screens.at(-1).append(cell);
  topic = headings.at(-1) ?? topic;
}

// A press brings a fragment, a further line of a derivation, or what follows a derivation.
export function steps(screen) {
  const found = [[]];
  let pause = false;
  for (const cell of screen.querySelectorAll(".ll-cell")) {
    pause ||= cell.dataset.talk === "reveal";
    for (const block of cell.querySelectorAll(
      ":scope > .jp-RenderedMarkdown > *, :scope > .ll-output",
    )) {
      const lines = block.matches(".ll-output") ? [] : block.querySelectorAll(LINES);
      if (pause) found.push([]);
      found.at(-1).push(block);
      found.push(...[...lines].slice(1).map((line) => [line]));
      pause = lines.length > 1;
    }
  }
  return found;
}

// What the overview calls a screen.
export function label(screen) {
  const kinds = { ".ll-question": "Predict: ", ".ll-demo": "Demo: ", [LINES]: "Derive: " };
  const kind = Object.keys(kinds).find((selector) => screen.querySelector(selector));
  const heading = screen.querySelector(HEADING)?.cloneNode(true).childNodes ?? [];
  return [kinds[kind] ?? "", ...heading];
}
