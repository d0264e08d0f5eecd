// Shows one screen at a time, a step at a press, and shrinks words that would not fit.
import { openNotes, writeNotes } from "./notes.js";
import { label, main, screens, steps } from "./screens.js";

// What Voilà leaves in place of a widget that it has given up on: a panel with only text in it.
const ABANDONED_WIDGET = ".lm-Panel.jupyter-widgets:not(:has(*), .widget-box, .ll-live *)";
const [overview, keys] = document.querySelectorAll("dialog");
let [current, step] = [0, 0];

function shrinkToFit(box) {
  const spills = (node) =>
    node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
  for (let percent = 100; percent >= 50; percent -= 4) {
    box.style.setProperty("--ll-fit", percent / 100);
    if (!spills(box)) break;
  }
}

function fit(screen) {
  const captions = screen.querySelectorAll(".ll-caption");
  (captions.length ? captions : [screen]).forEach(shrinkToFit);
}

// Voilà gives up on a widget that is over two seconds late, as happens in a long talk on a slow laptop.
async function rescue(output) {
  output.replaceChildren();
  const manager = window.jupyterapp.widgetManager;
  const { luminoWidget } = await manager.create_view(await manager.get_model(output.dataset.model));
  luminoWidget.constructor.attach(luminoWidget, output);
}

// Mathematics and widgets arrive in their own time, so this runs whenever the page changes.
function tidy() {
  for (const output of main.querySelectorAll("[data-model]"))
    if (output.querySelector(ABANDONED_WIDGET)) rescue(output);
  for (const caption of main.querySelectorAll(".ll-caption")) {
    const size = (side) => caption.parentNode.style.getPropertyValue(`--ll-${side}`);
    const squarish = size("width") < 1.85 * size("height");
    caption.closest(".ll-demo:not(.ll-picture)")?.classList.toggle("ll-beside", squarish);
  }
  steps(screens[current]).forEach((parts, k) =>
    parts.forEach((part) => part.classList.toggle("ll-later", k > step)),
  );
  screens.slice(current, current + 2).forEach(fit);
}

function show(wanted, wantedStep = 0) {
  if (wanted !== current) document.activeElement.blur();
  [current, step] = [Math.min(Math.max(wanted, 0), screens.length - 1), wantedStep];
  screens.forEach((screen, k) => {
    screen.classList.toggle("ll-current", k === current);
    screen.inert = k !== current;
  });
  history.replaceState(null, "", `#${current + 1}`); // a reload comes back to this screen
  const more = step < lastStep(current) ? " …" : "";
  document.getElementById("place").textContent = `${current + 1} / ${screens.length}${more}`;
  tidy();
  writeNotes(current);
}

const lastStep = (k) => steps(screens[k]).length - 1;

function forward() {
  if (step < lastStep(current)) show(current, step + 1);
  else if (current + 1 < screens.length) show(current + 1);
}

function back() {
  if (step > 0) show(current, step - 1);
  else if (current > 0) show(current - 1, lastStep(current - 1));
}

function openOverview() {
  const buttons = screens.map((screen, k) => {
    const button = document.createElement("button");
    button.append(`${k + 1} `, ...label(screen));
    button.classList.toggle("ll-lesson", Boolean(screen.querySelector("h1")));
    button.onclick = () => (overview.close(), show(k));
    return button;
  });
  overview.replaceChildren(...buttons);
  overview.showModal();
  buttons[current].focus();
}

const ACTIONS = {
  PageDown: forward,
  ArrowRight: forward,
  ArrowDown: forward,
  " ": forward,
  PageUp: back,
  ArrowLeft: back,
  ArrowUp: back,
  Home: () => show(0),
  End: () => show(screens.length - 1),
  o: openOverview,
  b: () => document.body.classList.add("ll-blank"),
  ".": () => document.body.classList.add("ll-blank"), // which some clickers send
  n: () => (openNotes(onKey), writeNotes(current)),
  "?": () => keys.showModal(),
};

// A control keeps the keys that work it. It never gets the clicker's, which are caught on the way.
function belongsToControl({ key, target }) {
  const within = (selector) => Boolean(target.closest?.(`main :is(${selector})`));
  if (key.startsWith("Page")) return false;
  if (within("select, textarea, input[type=text], [contenteditable=true]")) return true;
  if (key === " ") return within("input");
  if (key === "n") return within(".ll-stage");
  return key.length > 1 && within("[role=slider], input[type=radio], .ll-stage");
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
  let action = key === " " && event.shiftKey ? back : ACTIONS[key];
  if (document.body.matches(".ll-blank")) action = () => document.body.classList.remove("ll-blank");
  else if (keys.open) action = () => keys.close();
  else if (overview.open) action = inOverview(key);
  else if (belongsToControl(event)) return;
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (key === " ") document.activeElement.blur(); // or releasing it would press a button again
  action();
}

function inOverview(key) {
  const here = document.activeElement;
  if (/Right|Down/.test(key)) return () => here.nextElementSibling?.focus();
  if (/Left|Up/.test(key)) return () => here.previousElementSibling?.focus();
  return key === "o" && (() => overview.close());
}

// Any formula that our typesetter does not know is still LaTeX. Voilà's MathJax looks for this class.
for (const formula of document.querySelectorAll(".ll-latex")) {
  formula.closest(".jp-RenderedMarkdown").classList.add("jp-MarkdownOutput");
}

const followAddress = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
window.addEventListener("keydown", onKey, { capture: true });
window.addEventListener("hashchange", followAddress);
window.addEventListener("beforeprint", () => screens.forEach(fit));
for (const button of document.querySelectorAll("nav button"))
  button.onclick = () => (button.blur(), ACTIONS[button.value]());
document.fonts.addEventListener("loadingdone", tidy);
main.addEventListener("load", tidy, { capture: true }); // a picture's
new ResizeObserver(tidy).observe(main);
let asked;
new MutationObserver(() => {
  cancelAnimationFrame(asked);
  asked = requestAnimationFrame(tidy);
}).observe(main, { childList: true, subtree: true });
followAddress();
