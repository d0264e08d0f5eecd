// What is too wide for the window. A table is stacked, and anything else scrolls sideways.
import { element } from "../../../notebook/scripts/dom.js";

// Each row becomes a block, in which each cell has its column's heading beside it.
function stack(table) {
  const headings = [...table.tHead.rows].at(-1).cells;
  for (const cell of table.querySelectorAll("tbody :is(td, th)")) {
    const content = document.createElement("span");
    content.append(...cell.childNodes);
    const label = element("span", cell, { class: "column-name" });
    label.append(...(headings[cell.cellIndex]?.cloneNode(true).childNodes ?? []));
    cell.append(content);
  }
  table.classList.add("stacked-table");
}

function canBeStacked(table) {
  const isSimple = table?.tHead && !table.querySelector("[colspan], [rowspan]");
  return isSimple && !table.matches(".ll-task *") && innerWidth < 592;
}

const isTooWide = (node) => node.scrollWidth > node.clientWidth;

export function fitWhatIsWide(nodes) {
  for (const node of nodes) {
    const table = node.querySelector(":scope > table");
    if (canBeStacked(table) && isTooWide(node)) stack(table);
  }
  // What scrolls must be within the keyboard's reach.
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (isTooWide(target)) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const node of nodes) sizes.observe(node);
}
