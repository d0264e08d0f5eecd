// Starts any task that markup.py has made. `store` keeps its record, and versions.js says what
// `source` does.
import { startDerivation } from "./derivation.js";
import { startExam } from "./exam.js";
import { startPractice } from "./practice.js";
import { startProblem } from "./problem.js";
import { startQuestion } from "./question.js";

const STARTERS = {
  predict: startQuestion,
  ask: startQuestion,
  practise: startProblem,
  derive: startDerivation,
  revise: startPractice,
  mock_exam: startExam,
};

export function startTask(root, store, source) {
  STARTERS[root.dataset.kind](root, store, source);
  source.prepare(root);
}
