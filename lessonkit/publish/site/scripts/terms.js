// A term's link to the glossary shows its definition where it stands. terms.py has marked them.
import { element } from "../../../notebook/scripts/dom.js";

function toggleDefinition(term) {
  const isOpen = term.getAttribute("aria-expanded") === "true";
  term.setAttribute("aria-expanded", !isOpen);
  if (isOpen) {
    term.definition.remove();
    return;
  }
  // It goes under the whole paragraph, so as not to break a sentence in two.
  const block = term.closest("p, li, td, th, div");
  term.definition = element("span", block, { class: "definition", role: "note" });
  term.definition.append(document.getElementById(term.dataset.definition).content.cloneNode(true));
  term.definition.scrollIntoView({ block: "nearest" });
}

export function startTerms() {
  for (const term of document.querySelectorAll("a.term")) {
    term.setAttribute("role", "button");
    term.setAttribute("aria-expanded", false);
    term.addEventListener("click", (event) => {
      event.preventDefault();
      toggleDefinition(term);
    });
    term.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && term.definition?.isConnected) toggleDefinition(term);
      if (event.key !== " ") return;
      event.preventDefault();
      toggleDefinition(term);
    });
  }
}
