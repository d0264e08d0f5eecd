// The box in which a task replies to a student.
import { element } from "../../../notebook/scripts/dom.js";

export const HEADINGS = { unattempted: "Not attempted yet.", wrong: "Not yet.", right: "Right." };
const MARKS = { agrees: "✓ agrees with the formula", parts: "✗ here you part from the formula" };

// Fill the task's reply, or with no `words` empty it. Everything goes in as text.
// In `words`, backticks mark code. Each of `blocks` is shown beneath, with its spacing kept.
// `working` is a verdict's table, as diagnosing/working.py makes it.
export function showReply(
  root,
  { status = "", heading = HEADINGS[status], words, blocks = [], working } = {},
) {
  const box = root.querySelector(".reply");
  box.replaceChildren();
  box.dataset.status = status;
  if (!words && !heading) return;

  const paragraph = element("p", box);
  if (heading) element("b", paragraph, {}, `${heading} `);
  for (const [index, text] of (words ?? "").split("`").entries()) {
    const isCode = index % 2 === 1;
    element(isCode ? "code" : "span", paragraph, {}, text);
  }
  for (const text of blocks.filter(Boolean)) {
    element("pre", box, { tabindex: 0 }, text);
  }
  if (working) showWorking(box, working);
}

// views/working.py lays out the same table for a notebook.
function showWorking(box, { rows, is_open: isOpen }) {
  const details = element("details", box, { class: "your-working" });
  details.open = isOpen;
  element("summary", details, {}, "Your working on this input, beside the formula's");
  const table = element("table", details);
  const headings = element("tr", table);
  for (const text of ["Yours", "The formula"]) element("th", headings, { scope: "col" }, text);

  for (const { line, yours, formula, mark } of rows) {
    const row = element("tr", table, { "data-mark": mark });
    const left = element("td", row);
    const right = element("td", row);
    if (yours) {
      element("small", left, {}, `line ${line} `);
      element("code", left, {}, yours.label);
      showValue(left, yours);
    }
    if (mark) element("b", left, {}, MARKS[mark]);
    if (formula) {
      element("span", right, {}, formula.label);
      showValue(right, formula);
    }
  }
}

function showValue(cell, { value, note }) {
  element("pre", cell, {}, value);
  element("small", cell, {}, note);
}

// Reveal the link to the section that teaches the task, if it has one.
export function showWhereTaught(root) {
  root.querySelector(".taught")?.removeAttribute("hidden");
}
