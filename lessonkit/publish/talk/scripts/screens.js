// Gathers the cells into screens, and says in what steps a screen appears.

const HEADING = "h1, h2, h3";
// The lines of a derivation, as our typesetter writes them, or as MathJax does.
const DERIVATION_LINES = `math[display=block] > mtable:only-child > mtr,
  [display] > mjx-math > mjx-mtable:only-child mjx-mtr:not(mjx-mtr *)`;
// The pieces of a cell that can appear by themselves: paragraphs and the like, and outputs.
const BLOCKS = ":scope > .jp-RenderedMarkdown > *, :scope > .ll-output";

// Move the page's cells into screens, by the roles that screens.py gave them, and list the screens.
// Each has its `section` of the page, and as its `notes` the cells of prose that it leaves out.
export function gatherScreens(main) {
  const screens = [];

  function addScreen() {
    const section = main.appendChild(document.createElement("section"));
    screens.push({ section, notes: [] });
    return section;
  }

  // Failures come first, so that the lecturer meets them before the audience does.
  const errors = main.querySelectorAll(":scope > .ll-error");
  if (errors.length > 0) {
    const section = addScreen();
    section.innerHTML = "<h2>These cells failed, so some screens may be wrong</h2>";
    section.append(...errors);
  }

  let lastHeading;
  for (const cell of main.querySelectorAll(".ll-cell")) {
    if (cell.dataset.talk === "skip") {
      screens.at(-1)?.notes.push(cell);
      document.getElementById("notes").append(cell);
      continue;
    }
    if (cell.dataset.talk === "start") {
      const section = addScreen();
      const opensWithHeading = cell.querySelector(`:is(${HEADING}):first-child`);
      if (lastHeading && !opensWithHeading) section.append(reminderOf(lastHeading));
    }
    screens.at(-1).section.append(cell);
    lastHeading = [...cell.querySelectorAll(HEADING)].at(-1) ?? lastHeading;
  }
  return screens;
}

// A small copy of a heading, for a screen that carries on under it.
function reminderOf(heading) {
  const reminder = heading.closest(".jp-RenderedMarkdown").cloneNode();
  reminder.classList.add("ll-topic");
  reminder.innerHTML = `<h3>${heading.innerHTML}</h3>`;
  return reminder;
}

// For each step of a screen, the elements that appear at it.
// A press brings a fragment, a further line of a derivation, or what follows a derivation.
export function stepsOf({ section }) {
  const steps = [[]];
  let waitsForPress = false;
  for (const cell of section.querySelectorAll(".ll-cell")) {
    if (cell.dataset.talk === "reveal") waitsForPress = true;
    for (const block of cell.querySelectorAll(BLOCKS)) {
      if (waitsForPress) steps.push([]);
      steps.at(-1).push(block);
      const lines = block.matches(".ll-output")
        ? []
        : [...block.querySelectorAll(DERIVATION_LINES)];
      for (const line of lines.slice(1)) steps.push([line]);
      waitsForPress = lines.length > 1;
    }
  }
  return steps;
}

// What the overview calls a screen. It is a list of nodes, since a heading may hold a formula.
export function labelOf({ section }) {
  const heading = section.querySelector(HEADING)?.cloneNode(true).childNodes ?? [];
  if (section.querySelector("[data-kind=predict]")) return ["Predict: ", ...heading];
  if (section.querySelector(".ll-question")) return ["Question: ", ...heading];
  if (section.querySelector(".ll-demo")) return ["Demo: ", ...heading];
  if (section.querySelector(DERIVATION_LINES)) return ["Derive: ", ...heading];
  return [...heading];
}
