// Shows one screen at a time, a step at a press.
import { fitScreen, placeControls } from "./layout.js";
import { openNotes, writeNotes } from "./notes.js";
import { gatherScreens, labelOf, stepsOf } from "./screens.js";
import { markLatexForMathJax, redrawAbandonedWidgets } from "./voila.js";

const main = document.querySelector("main");
const overview = document.getElementById("overview");
const keyHelp = document.getElementById("keys");
const screens = gatherScreens(main);
let currentIndex = 0;
let currentStep = 0;

const lastStepOf = (index) => stepsOf(screens[index]).length - 1;

// Go to the screen at this index, or to the nearest that there is.
function show(index, step = 0) {
  if (index !== currentIndex) document.activeElement.blur();
  currentIndex = Math.min(Math.max(index, 0), screens.length - 1);
  currentStep = step;
  for (const [each, { section }] of screens.entries()) {
    section.classList.toggle("ll-current", each === currentIndex);
    section.inert = each !== currentIndex;
  }
  const number = currentIndex + 1;
  history.replaceState(null, "", `#${number}`); // a reload comes back to this screen
  const more = currentStep < lastStepOf(currentIndex) ? " …" : "";
  document.getElementById("place").textContent = `${number} / ${screens.length}${more}`;
  refresh();
}

// Mathematics and widgets arrive in their own time, so this runs whenever the page changes.
function refresh() {
  redrawAbandonedWidgets(main);
  placeControls(main);
  for (const [step, elements] of stepsOf(screens[currentIndex]).entries()) {
    for (const element of elements) element.classList.toggle("ll-later", step > currentStep);
  }
  // The next screen is fitted too, since the notes show it.
  for (const screen of screens.slice(currentIndex, currentIndex + 2)) fitScreen(screen);
  refreshNotes();
}

function refreshNotes() {
  writeNotes(screens[currentIndex], screens[currentIndex + 1]);
}

function forward() {
  if (currentStep < lastStepOf(currentIndex)) show(currentIndex, currentStep + 1);
  else if (currentIndex + 1 < screens.length) show(currentIndex + 1);
}

function back() {
  if (currentStep > 0) show(currentIndex, currentStep - 1);
  else if (currentIndex > 0) show(currentIndex - 1, lastStepOf(currentIndex - 1));
}

function showScreenInAddress() {
  const number = parseInt(location.hash.slice(1), 10) || 1;
  show(number - 1);
}

function openOverview() {
  const buttons = screens.map((screen, index) => {
    const button = document.createElement("button");
    button.append(`${index + 1} `, ...labelOf(screen));
    button.classList.toggle("ll-lesson", Boolean(screen.section.querySelector("h1")));
    button.addEventListener("click", () => {
      overview.close();
      show(index);
    });
    return button;
  });
  overview.replaceChildren(...buttons);
  overview.showModal();
  buttons[currentIndex].focus();
}

function showNotes() {
  openNotes(onKey);
  refreshNotes();
}

const blank = () => document.body.classList.add("ll-blank");
const unblank = () => document.body.classList.remove("ll-blank");
const focusNext = () => document.activeElement.nextElementSibling?.focus();
const focusPrevious = () => document.activeElement.previousElementSibling?.focus();

// What each key does. The buttons at the foot of the page each name one of these keys.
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
  b: blank,
  ".": blank, // which some clickers send
  n: showNotes,
  "?": () => keyHelp.showModal(),
};

const ACTIONS_IN_OVERVIEW = {
  PageDown: focusNext,
  ArrowRight: focusNext,
  ArrowDown: focusNext,
  PageUp: focusPrevious,
  ArrowLeft: focusPrevious,
  ArrowUp: focusPrevious,
  o: () => overview.close(),
};

// A control keeps the keys that work it. Page Up and Page Down always turn the page.
function belongsToControl({ key, target }) {
  const isWithin = (selector) => Boolean(target.closest?.(`main :is(${selector})`));
  if (key.startsWith("Page")) return false;
  if (isWithin("select, textarea, input:is([type=text], :not([type])), [contenteditable=true]"))
    return true;
  if (key === " ") return isWithin("input");
  if (key === "n") return isWithin(".ll-stage"); // where it jumps to the next point
  return (
    key.length > 1 && isWithin("[role=slider], input[type=range], input[type=radio], .ll-stage")
  );
}

// The function that this key calls for, or undefined if the talk should leave the key alone.
function actionFor(event) {
  const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || key === "Shift") return undefined;
  if (document.body.matches(".ll-blank")) return unblank;
  if (keyHelp.open) return () => keyHelp.close();
  if (overview.open) return ACTIONS_IN_OVERVIEW[key];
  if (belongsToControl(event)) return undefined;
  return key === " " && event.shiftKey ? back : ACTIONS[key];
}

function onKey(event) {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key === " ") document.activeElement.blur(); // or its release would press a button again
  action();
}

function listenToLecturer() {
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("hashchange", showScreenInAddress);
  window.addEventListener("beforeprint", () => screens.forEach(fitScreen));
  for (const button of document.querySelectorAll("nav button")) {
    button.addEventListener("click", () => {
      button.blur();
      ACTIONS[button.value]();
    });
  }
}

function refreshOnChanges() {
  document.fonts.addEventListener("loadingdone", refresh);
  main.addEventListener("load", refresh, { capture: true }); // when a picture has loaded
  new ResizeObserver(refresh).observe(main);
  let pendingRefresh;
  new MutationObserver(() => {
    cancelAnimationFrame(pendingRefresh);
    pendingRefresh = requestAnimationFrame(refresh);
  }).observe(main, { childList: true, subtree: true });
}

markLatexForMathJax();
listenToLecturer();
refreshOnChanges();
showScreenInAddress();
