// The picker in the browser. It draws each view that menus.py makes, and sends back each choice.
import { onChannel } from "../../notebook/scripts/channel.js";
import { add, addButton } from "./elements.js";
import { drawMenus } from "./menus.js";
import { drawQuestion } from "./question.js";
import { Uploader } from "./upload.js";

const RERUN = "To see the results for this, choose Run ▸ Run All Cells. Your choices will be kept.";
const STUCK = "If this stays for over a minute, choose Run ▸ Run All Cells and try again.";

// Run All scrolls to the end of the notebook, and takes a moment to settle there.
const SCROLL_DELAYS_MS = [100, 800];

// The words beneath the menus. Each `show` method replaces what was there.
class Status {
  #element;

  constructor(parent) {
    this.#element = add(parent, "div", { role: "status" });
  }

  showBusy(activity) {
    this.#show(`${activity}… ${STUCK}`, "");
  }

  showError(text) {
    this.#show(text, "ll-refused");
  }

  showOutcome(view) {
    const isRefused = view.failed && !view.question;
    this.#show(view.summary, isRefused ? "ll-refused" : "");
    const notes = add(this.#element, "ul");
    for (const note of view.notes) add(notes, "li", { textContent: note });
    if (view.changed && !view.failed) {
      add(this.#element, "p", { textContent: RERUN, className: "ll-rerun" });
    }
  }

  scrollIntoView() {
    this.#element.firstChild.scrollIntoView({ block: "center" });
  }

  #show(text, className) {
    this.#element.replaceChildren();
    add(this.#element, "p", { textContent: text, className });
  }
}

// Holds the menus. They are drawn afresh for each view, but keep their scrolling and their focus.
class Form {
  #element;
  #lastUsed; // the control that made the latest choice

  constructor(parent) {
    this.#element = add(parent, "fieldset");
    this.#element.addEventListener("change", (event) => {
      this.#lastUsed = event.target;
    });
    this.#element.addEventListener("click", (event) => {
      if (event.target.matches("button")) this.#lastUsed = event.target;
    });
    // JupyterLab would take a menu's arrows and letters as commands, and "d, d" deletes the cell.
    this.#element.addEventListener("keydown", (event) => {
      const runsTheCell = event.key === "Enter" && (event.shiftKey || event.altKey);
      if (!event.ctrlKey && !event.metaKey && !runsTheCell) event.stopPropagation();
    });
  }

  disableUntilRedrawn() {
    this.#element.disabled = true;
  }

  draw(view, choose) {
    const form = this.#element;
    const scrollTop = form.querySelector(".ll-preview")?.scrollTop ?? 0;
    form.replaceChildren();
    form.disabled = false;
    drawMenus(form, view, choose);
    if (view.question) drawQuestion(form, view.question, choose);
    form.querySelector(".ll-preview")?.scrollTo(0, scrollTop);
    if (this.#lastUsed) this.#successorOf(this.#lastUsed)?.focus({ preventScroll: true });
    this.#lastUsed = undefined;
  }

  // A menu is drawn again, but a button has gone: the next question takes over, or the first menu.
  #successorOf(control) {
    const form = this.#element;
    if (control.matches("button")) {
      return form.querySelector(".ll-file-question") ?? form.elements[0];
    }
    return [...form.elements].find((other) => other.ariaLabel === control.ariaLabel);
  }
}

function addUploadButton(parent, onFile) {
  const input = add(parent, "input", { type: "file", hidden: true });
  addButton(parent, "Upload a file…", () => input.click());
  input.onchange = () => {
    const file = input.files[0];
    input.value = ""; // so that the same file, corrected, can be chosen again
    onFile(file);
  };
}

function render({ model, el }) {
  el.classList.add("ll-picker", "mathjax_ignore");
  const topRow = add(el, "div", { className: "ll-menus" });
  const form = new Form(el);
  const status = new Status(el);
  const uploader = new Uploader(model, status);
  addUploadButton(topRow, (file) => uploader.start(file));
  const source = add(topRow, "b");

  function choose(newValues) {
    form.disableUntilRedrawn();
    status.showBusy("Working");
    model.send(newValues);
  }

  function draw() {
    const view = model.get("view");
    source.textContent = view.source;
    source.className = `ll-stamp ll-of-${view.stamp}`;
    form.draw(view, choose);
    status.showOutcome(view);
  }

  const answerRequest = (request) => uploader.answerRequest(request);
  model.on("change:view", draw);
  model.on("msg:custom", answerRequest);
  draw();
  if (model.get("view").failed) {
    for (const delay of SCROLL_DELAYS_MS) setTimeout(() => status.scrollIntoView(), delay);
  }

  return function close() {
    model.off("change:view", draw);
    model.off("msg:custom", answerRequest);
  };
}

export default { render: onChannel(render) };
