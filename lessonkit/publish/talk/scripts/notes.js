// A second window for the lecturer: the prose that the screen leaves out, the next screen, a clock.
import { screens } from "./screens.js";

let notes;

export function openNotes(onKey) {
  if (notes && !notes.closed) return notes.focus();
  notes = window.open("", "", "width=1100,height=650");
  if (!notes) return alert("To see the notes, allow this page to open a window.");
  const page = notes.document;
  page.write(`<!DOCTYPE html><title>Notes</title><style></style><body id="talk" class="ll-notes">
    <header><b id="clock"></b><span id="place"></span></header>
    <article></article><figure><figcaption></figcaption><div></div></figure>`);
  page.close();
  notes.addEventListener("keydown", onKey);
  window.addEventListener("pagehide", () => notes.close());
  const start = Date.now();
  function tick() {
    const time = new Date().toLocaleTimeString("en-GB", { timeStyle: "short" });
    const minutes = Math.floor((Date.now() - start) / 60_000);
    page.getElementById("clock").textContent = `${time} · ${minutes} min in`;
  }
  notes.setInterval(tick, 1000);
  tick();
}

export function writeNotes(current) {
  if (!notes || notes.closed) return;
  const page = notes.document;
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  const rules = sheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  page.querySelector("style").textContent = rules.join("\n");
  page.getElementById("place").textContent = document.getElementById("place").textContent;
  page.querySelector("article").replaceChildren(...screens[current].notes.map(likeness));
  const next = screens.slice(current + 1, current + 2);
  page.querySelector("figcaption").textContent = next.length ? "Next screen" : "This is the end.";
  page.querySelector("figure > div").replaceChildren(...next.map(likeness));
}

function likeness(node) {
  const copy = node.cloneNode(true);
  const blanks = copy.querySelectorAll("canvas");
  node.querySelectorAll("canvas").forEach((canvas, k) => {
    if (canvas.width) blanks[k].getContext("2d").drawImage(canvas, 0, 0);
  });
  return copy;
}
