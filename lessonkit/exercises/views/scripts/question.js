// A question with options, such as a prediction. The first option pressed is the student's answer
// for good. After that they can press the others, to read about them.
import { newRecord } from "../../../course/record.js";
import { element } from "../../../notebook/scripts/dom.js";
import { showReply, showWhereTaught } from "./reply.js";

export const buttonsIn = (root) => [...root.querySelectorAll(".ll-option")];

// Each option's `words` and `feedback`, and whether it is `right`.
const optionsIn = (root) => buttonsIn(root).map((button) => JSON.parse(button.dataset.option));

// The record of a student who chose the option at this index.
export function recordOfChoice(root, index) {
  const { words, right } = optionsIn(root)[index];
  return {
    ...newRecord(root.dataset.kind, root.dataset.name),
    status: right ? "right" : "wrong",
    mistakes: right ? [] : [words],
    answer: { option: index, words },
  };
}

export function startQuestion(root, store) {
  const buttons = buttonsIn(root);
  const options = optionsIn(root);

  // An option's words may have been corrected since it was chosen, and then its place finds it.
  function chosenIndex({ answer }) {
    const withSameWords = options.findIndex(({ words }) => words === answer?.words);
    return withSameWords >= 0 ? withSameWords : answer?.option;
  }

  function explain(index, record) {
    const { feedback, right } = options[index];
    const chosen = chosenIndex(record);
    buttons.forEach((button, each) => {
      button.classList.toggle("ll-chosen", each === chosen);
      button.setAttribute("aria-pressed", each === chosen);
    });
    let heading = right ? "Yes." : "No.";
    if (index !== chosen) {
      heading = `${"ABCDEF"[index]} is ${right ? "the right answer" : "not right"}.`;
    }
    showReply(root, { heading, words: feedback });
    showWhereTaught(root);
    if (index === chosen) {
      const paragraph = root.querySelector(".reply p");
      element("i", paragraph, {}, " You can now press the others to read about them.");
    }
  }

  buttons.forEach((button, index) => {
    button.addEventListener("click", () => {
      let record = store.load(); // afresh, since another tab may have answered meanwhile
      if (!record) {
        record = recordOfChoice(root, index);
        store.save(record);
      }
      explain(index, record);
    });
  });

  const saved = store.load();
  if (saved && options[chosenIndex(saved)]) explain(chosenIndex(saved), saved);
}
