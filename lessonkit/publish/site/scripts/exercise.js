// An exercise's box of code. Its record's `answer` has the `code`, and any `verdict` on it.
import { newRecord, withMistakes } from "../../../course/record.js";
import { HEADINGS, showReply } from "../../../exercises/views/scripts/reply.js";
import { judge, warmUp } from "./python.js";
import { storage } from "./storage.js";

export function startExercise(root, store) {
  const { name } = root.dataset;
  const box = root.querySelector("textarea");
  const load = () => store.load() ?? newRecord("check", name);
  const say = (words) => showReply(root, { words });

  function fitToCode() {
    box.rows = box.value.split("\n").length + 1;
  }

  // A verdict on other code than the box now has is marked as old.
  function showVerdict({ code, status, explanation, example, printed, working }) {
    showReply(root, {
      status: code === box.value ? status : "old",
      heading: HEADINGS[status],
      words: explanation,
      blocks: [example, printed],
      working,
    });
  }

  function codeChanged() {
    fitToCode();
    const record = load();
    const answer = { ...record.answer, code: box.value };
    store.save({ ...record, answer });
    root.querySelector(".reply").dataset.status &&= "old";
    warmUp(name, box.defaultValue);
  }

  async function check() {
    const boxes = [...document.querySelectorAll(".exercise textarea")];
    const earlier = boxes.slice(0, boxes.indexOf(box)).map((each) => each.value);
    const code = box.value;
    say("Checking…");
    const verdict = { code, ...(await judge(name, code, earlier, say)) };
    showVerdict(verdict);
    if (!verdict.status) return;
    const mistakes = verdict.status === "wrong" ? [verdict.mistake ?? "unnamed"] : [];
    const answer = { code: box.value, verdict };
    store.save(withMistakes({ ...load(), status: verdict.status, answer }, mistakes));
  }

  function startAgain() {
    if (box.value === box.defaultValue || !confirm("Throw away your code, and start again?"))
      return;
    box.value = box.defaultValue;
    store.save({ ...load(), status: "unattempted", answer: { code: box.value } });
    showReply(root);
    fitToCode();
  }

  box.addEventListener("input", codeChanged);
  box.addEventListener("click", () => warmUp(name, box.defaultValue));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.shiftKey || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      check();
    } else if (insertIndentedLine(box)) {
      event.preventDefault();
    }
  });
  root.querySelector(".check").addEventListener("click", check);
  root.querySelector(".restore").addEventListener("click", startAgain);

  const { answer } = load();
  const saved = answer?.code ?? box.defaultValue;
  const wasTypedIn = box.value !== box.defaultValue && box.value !== saved; // while the page loaded
  if (!wasTypedIn) box.value = saved;
  else if (saved !== box.defaultValue) box.value += asComment(`Your earlier code:\n${saved}`);
  fitToCode();
  if (answer?.verdict) showVerdict(answer.verdict);
  if (wasTypedIn) codeChanged();
  rememberOpenHints(root);
}

const asComment = (text) => `\n\n${text.replace(/^/gm, "# ")}`;

function rememberOpenHints(root) {
  const key = `hints ${root.dataset.name}`;
  const hints = [...root.querySelectorAll(":scope > details")];
  for (const [index, hint] of hints.entries()) {
    hint.open ||= Boolean(storage.load(key)?.[index]);
    hint.addEventListener("toggle", () =>
      storage.save(key, { ...storage.load(key), [index]: hint.open }),
    );
  }
}

// A new line starts as far in as the last, or further after a colon. Tab is left to move the focus.
// Returns whether the browser inserted it.
function insertIndentedLine(box) {
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const margin = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
  return document.execCommand("insertText", false, `\n${margin}`);
}
