// One item of a mock exam. Until the paper is handed in, it takes an answer and says nothing of it.
import { newRecord } from "../../../course/record.js";
import { startItem } from "./item.js";
import { answerBox, answerOnPage } from "./problem.js";
import { buttonsIn, recordOfChoice } from "./question.js";
import { showReply, showWhereTaught } from "./reply.js";

// `store` keeps the record that the item will have once it has been handed in.
export function sitItem(root, store) {
  for (const giveaway of root.querySelectorAll("details, .check, .another")) giveaway.hidden = true;
  showReply(root);
  if (root.matches(".problem")) sitProblem(root, store);
  else sitQuestion(root, store);
}

function sitQuestion(root, store) {
  const buttons = buttonsIn(root);
  function showChoice() {
    for (const [index, button] of buttons.entries()) {
      const isChosen = index === store.load()?.answer.option;
      button.classList.toggle("ll-chosen", isChosen);
      button.setAttribute("aria-pressed", isChosen);
    }
  }
  for (const [index, button] of buttons.entries()) {
    button.addEventListener("click", () => {
      store.save(recordOfChoice(root, index));
      showChoice();
    });
  }
  showChoice();
}

function sitProblem(root, store) {
  const box = answerBox(root);
  box.value = store.load()?.answer.typed ?? "";
  box.addEventListener("input", () => {
    const answer = answerOnPage(root);
    const status = answer.status || "unattempted";
    store.save({ ...newRecord("practise", root.dataset.name), status, answer });
    showReply(root);
  });
  // To say that an answer can't be read gives nothing away, and saves a mark from a typing slip.
  function sayIfUnreadable() {
    const { isUnreadable, explanation } = answerOnPage(root);
    if (isUnreadable && box.value) showReply(root, { words: explanation });
  }
  box.addEventListener("change", sayIfUnreadable);
  root.addEventListener("submit", (event) => event.preventDefault());
  sayIfUnreadable();
}

// Show the feedback. The answer is fixed, but the student may still mark a written one.
export function reviewItem(root, store, source) {
  const isWritten = Boolean(root.querySelector("form.written"));
  if (root.matches(".problem")) {
    root.querySelector(".check")?.remove();
    answerBox(root).readOnly = true;
    if (isWritten) root.querySelector("details").open = true;
  }
  const noAnswer = newRecord(root.dataset.kind, root.dataset.name);
  const fixed = { load: () => store.load() ?? noAnswer, save() {} };
  startItem(root, isWritten ? store : fixed, source);
  if (!isWritten && !store.load()) showReply(root, { words: whatWasWanted(root) });
  showWhereTaught(root);
}

function whatWasWanted(root) {
  const right = buttonsIn(root).find((button) => JSON.parse(button.dataset.option).right);
  return `You gave no answer. ${right ? `The right one is ${right.textContent[0]}.` : ""}`;
}
