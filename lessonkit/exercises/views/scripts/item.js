// An *item* is a question or a problem that stands inside another task, which keeps its record.
import { startProblem } from "./problem.js";
import { startQuestion } from "./question.js";

export const keyOf = ({ kind, name }) => `${kind} ${name}`;

export function startItem(root, store, source) {
  root.querySelector(".another")?.remove();
  if (root.matches(".problem")) startProblem(root, store, source);
  else startQuestion(root, store);
}

// Call `onPeek` when the student opens the working of a problem that we could have marked.
export function watchForPeeking(root, onPeek) {
  if (root.querySelector("form.written")) return;
  root.querySelector("summary")?.addEventListener("click", onPeek);
}
