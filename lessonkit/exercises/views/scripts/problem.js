// A problem. Its answer is some numbers or a formula, which we mark, or else it is written in
// words, and the student marks it by ticking the points of a mark scheme.
import { newRecord, withMistakes } from "../../../course/record.js";
import { mark } from "./marking.js";
import { HEADINGS, showReply, showWhereTaught } from "./reply.js";
import { detailsOf, elementOf, whyNotLoaded } from "./versions.js";

export const answerBox = (root) => root.querySelector("form :is(input, textarea)");
const tickBoxes = (root) => [...root.querySelectorAll(".point input")];

// The answer that the problem now has on the page. Its `status` is "" if it has not been marked.
export function answerOnPage(root) {
  const { seed, fingerprint, scheme } = detailsOf(root);
  const typed = answerBox(root).value;
  if (scheme.form !== "written") return { seed, fingerprint, typed, ...mark(scheme, typed) };

  const ticked = tickBoxes(root).flatMap((box, index) => (box.checked ? [index] : []));
  const answer = { seed, fingerprint, typed, ticked, share: ticked.length / scheme.marks };
  if (ticked.length === 0) return { ...answer, status: "", explanation: "" };
  const explanation = `You gave yourself ${ticked.length} of the ${scheme.marks} marks.`;
  return { ...answer, status: answer.share === 1 ? "right" : "wrong", explanation };
}

// The record after one more answer. A problem stays right once any version of it has been.
function afterAnswer(record, answer) {
  const status = record.status === "right" ? "right" : answer.status || record.status;
  const isMistake = answer.status === "wrong" && !answer.ticked;
  const mistakes = isMistake ? [answer.mistake ?? answer.explanation] : [];
  return withMistakes({ ...record, status, answer }, mistakes);
}

export function startProblem(root, store, source) {
  const { kind, name } = root.dataset;
  const isWritten = () => detailsOf(root).scheme.form === "written";

  function show(version) {
    const fresh = elementOf(version);
    root.dataset.version = fresh.dataset.version;
    root.replaceChildren(...fresh.children);
    source.prepare(root);
  }

  function showVerdict({ status, explanation, ticked }) {
    showReply(root, { status, words: explanation, ...(ticked && { heading: "" }) });
    if (status) showWhereTaught(root);
  }

  function save(answer) {
    store.save(afterAnswer(store.load() ?? newRecord(kind, name), answer));
  }

  function check() {
    const answer = answerOnPage(root);
    showVerdict(answer);
    save(answer);
  }

  // Keep the numbers on show, and whatever has been typed so far, with no verdict.
  function keepDraft() {
    const { seed, fingerprint } = detailsOf(root);
    showReply(root);
    save({ seed, fingerprint, typed: answerBox(root).value, status: "", explanation: "" });
  }

  async function another() {
    const hasWritten = isWritten() && answerBox(root).value !== "";
    if (hasWritten && !confirm("Throw away what you have written, and try another?")) return;
    try {
      show(await source.fresh(kind, name, detailsOf(root).seed));
      keepDraft();
      root.querySelector(".another").focus();
    } catch (error) {
      showReply(root, { words: whyNotLoaded(error) });
    }
  }

  // Put the student's last answer back on show, with the numbers that it answered if we still can.
  async function restore(answer) {
    const { seed, fingerprint, typed, status, explanation } = answer;
    const verdict = `${HEADINGS[status] ?? ""} ${explanation}`;
    const words = `When you last tried this problem, you gave ${typed}. ${verdict}`;
    if (typed) showReply(root, { words });
    if (seed === null) return;
    if (seed !== detailsOf(root).seed) {
      const before = root.dataset.version;
      const theirs = await source.withSeed(kind, name, seed).catch(() => undefined);
      const hasMovedOn = root.dataset.version !== before || answerBox(root).value !== "";
      if (hasMovedOn || !theirs || detailsOf(elementOf(theirs)).fingerprint !== fingerprint) return;
      show(theirs);
    }
    if (detailsOf(root).fingerprint !== fingerprint) return;
    answerBox(root).value = typed;
    for (const [index, box] of tickBoxes(root).entries()) {
      box.checked = answer.ticked?.includes(index);
    }
    if (answer.ticked?.length) root.querySelector("details").open = true;
    showVerdict(answer);
  }

  // These listen on the root, since other numbers replace all that is in it.
  root.addEventListener("input", () => (isWritten() ? check() : keepDraft()));
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("form input")) return;
    event.preventDefault(); // inside JupyterLab, Enter does not submit a form by itself
    event.stopPropagation();
    check();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  root.addEventListener("click", ({ target }) => {
    if (target.matches(".another")) another();
    if (target.matches("summary")) showWhereTaught(root);
  });

  const saved = store.load()?.answer;
  const early = answerBox(root).value; // typed before this script had started
  if (early && early !== saved?.typed) {
    if (isWritten() && saved?.typed) answerBox(root).value = `${saved.typed}\n\n${early}`;
    keepDraft();
  } else if (saved) {
    answerBox(root).value = "";
    restore(saved);
  }
}
