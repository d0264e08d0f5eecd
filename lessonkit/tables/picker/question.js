// Draws a question about the file, with a button for each answer: see `QuestionView` in view.py.
import { add, addButton } from "./elements.js";

export function drawQuestion(form, question, choose) {
  const box = add(form, "div", {
    className: "ll-file-question",
    role: "group",
    ariaLabel: question.text,
    tabIndex: -1, // it can be given the focus, where a stray key answers nothing
  });
  add(add(box, "p"), "b", { textContent: question.text });
  const evidence = add(box, "ul");
  for (const line of question.evidence) add(evidence, "li", { textContent: line });
  const buttons = add(box, "div", { className: "ll-menus" });
  for (const answer of question.answers) {
    addButton(buttons, answer.action, () => choose(answer.message));
  }
}
