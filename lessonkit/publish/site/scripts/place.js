// Remembers how far down a lesson the student has read, and goes back there.
import { storage, warnOfRefusal } from "./storage.js";

const SAVE_DELAY_MS = 300;

// A place is a cell, and how far through it the top of the window is. That means the same in a
// window of another width.
function placeNow() {
  const cells = [...document.querySelectorAll("main .cell")];
  const index = cells.findIndex((cell) => cell.getBoundingClientRect().bottom > 0);
  const cell = cells.at(index);
  if (!cell || scrollY === 0) return { time: Date.now() };
  const { top, height } = cell.getBoundingClientRect();
  return { time: Date.now(), cell: cell.id, index, through: -top / (height || 1) };
}

// A correction may have removed the cell, and then its index finds a place nearby.
function goTo({ cell: id, index, through }) {
  if (index === undefined) return;
  const cell =
    document.getElementById(id) ?? [...document.querySelectorAll("main .cell")].at(index);
  const { top, height } = cell?.getBoundingClientRect() ?? { top: 0, height: 0 };
  scrollBy(0, top + through * height);
}

// A link to a section is a wish to be somewhere else.
function shouldGoBack() {
  const isReturning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  return isReturning || !location.hash;
}

export function rememberPlace() {
  const saved = storage.load("place");
  // The caption of each demo takes its full height only once it has been laid out.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      if (saved && shouldGoBack()) goTo(saved);
    }),
  );
  if (!storage.save("place", { ...saved, time: Date.now() })) warnOfRefusal();

  let timer;
  function saveIfMoved() {
    if (timer) storage.save("place", placeNow());
    clearTimeout(timer);
    timer = undefined;
  }
  window.addEventListener("scroll", () => {
    timer ??= setTimeout(saveIfMoved, SAVE_DELAY_MS);
  });
  window.addEventListener("pagehide", saveIfMoved);
}
