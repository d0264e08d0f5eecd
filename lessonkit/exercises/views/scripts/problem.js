// A problem to do by hand, in a notebook or on the website.
//
// A *version* is the problem with one seed's numbers, as `problem_version` in markup.py makes it.
// `versions` fetches them: it has `withSeed(seed)` and `unlike(seed)`, which each return a promise.
import { newRecord, withMistakes } from "../../../course/record.js";
import { mark } from "./marking.js";
import { HEADINGS, showReply } from "./reply.js";

const NOT_LOADED = "Fresh numbers did not load. Check your connection, and try again.";

// The record after one more answer. A problem stays right once any version of it has been.
function afterAnswer(record, answer) {
  const status = record.status === "right" ? "right" : answer.status;
  const mistakes = answer.status === "wrong" ? [answer.explanation] : [];
  return withMistakes({ ...record, status, answer }, mistakes);
}

// `onShow` is called whenever other numbers have been put on the page.
export function startProblem(root, store, versions, onShow = () => {}) {
  const form = root.querySelector("form");
  const input = root.querySelector("input");
  let version = JSON.parse(root.dataset.version);

  function show(newVersion) {
    version = newVersion;
    root.querySelector(".question").innerHTML = version.question;
    root.querySelector(".working").innerHTML = version.working;
    root.querySelector("details").open = false;
    input.value = "";
    showReply(root);
    onShow();
  }

  function check() {
    const { status, explanation } = mark(version.scheme, input.value);
    showReply(root, { status, words: explanation });
    if (!status) return;
    const { seed, fingerprint } = version;
    const answer = { seed, fingerprint, typed: input.value, status, explanation };
    store.save(afterAnswer(store.load() ?? newRecord("practise", root.dataset.name), answer));
  }

  // Put the student's last answer back on show, with the numbers that it answered if we still can.
  async function restore({ seed, fingerprint, typed, status, explanation }) {
    const verdict = `${HEADINGS[status]} ${explanation}`;
    showReply(root, { words: `When you last tried this problem, you gave ${typed}. ${verdict}` });
    if (seed === null) return;
    if (seed !== version.seed) {
      const before = version;
      const theirs = await versions.withSeed(seed).catch(() => undefined);
      const hasMovedOn = version !== before || input.value !== "";
      if (hasMovedOn || theirs?.fingerprint !== fingerprint) return;
      show(theirs);
    }
    if (version.fingerprint !== fingerprint) return;
    input.value = typed;
    showReply(root, { status, words: explanation });
  }

  input.addEventListener("input", () => showReply(root));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // inside JupyterLab, Enter does not submit a form by itself
    event.stopPropagation();
    check();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  root.querySelector(".another").addEventListener("click", () => {
    versions.unlike(version.seed).then(show, () => showReply(root, { words: NOT_LOADED }));
  });

  const saved = store.load()?.answer;
  if (saved) restore(saved);
}
