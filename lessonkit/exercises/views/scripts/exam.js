// A mock exam: a fresh paper at a press, no feedback until it is handed in, and then a mark for each
// topic. docs/stored-work.md lists what the record's `answer` has.
import { newRecord, withMistakes } from "../../../course/record.js";
import { element } from "../../../notebook/scripts/dom.js";
import { reviewItem, sitItem } from "./exam_item.js";
import { keyOf } from "./item.js";
import { jobRunner } from "./jobs.js";
import { chosenLessons, planOf, showLessonChoice } from "./lesson_choice.js";
import { drawPaper, marksEarned, marksFor, scoreOf, scoresByTopic } from "./paper.js";
import { detailsOf, elementOf } from "./versions.js";

const MINUTE_MS = 60_000;
const NEW_PAPER = "Start a new paper? The answers on this one will be thrown away.";
const TO_MARK_YOURSELF =
  "The written answers count once you have ticked their mark schemes, at the end of the paper.";

function isAnswered({ record, isWritten }) {
  return isWritten
    ? Boolean(record?.answer.typed)
    : (record?.status ?? "unattempted") !== "unattempted";
}

export function startExam(root, store, source) {
  const plan = planOf(root, source);
  const loadRecord = () => store.load() ?? newRecord("mock_exam", root.dataset.name);
  const load = () => loadRecord().answer ?? { earlierScores: [] };

  showLessonChoice(root, plan, load().choices, (choices) => save({ ...load(), choices }));
  const startButton = element("button", root, { type: "button", class: "start" });
  const run = jobRunner(root);
  const results = element("div", root, { class: "results mathjax_ignore", tabindex: -1 });
  const stage = element("div", root, { class: "stage", tabindex: -1 });
  const clock = element("p", root, { class: "clock" });
  const handInButton = element("button", root, { type: "button", class: "primary" }, "Hand in");

  // The `score` and the `topics` are those of the last paper that was handed in.
  function save(state) {
    const record = loadRecord();
    if (!state.paper?.handedIn) {
      const summary = state.paper ? "You have a paper that is not yet handed in." : "";
      store.save({ ...record, answer: { ...state, summary } });
      return;
    }
    const { items } = state.paper;
    const score = scoreOf(items);
    const summary = `Your mark is ${score[0]} out of ${score[1]}.`;
    const answer = { ...state, score, topics: scoresByTopic(items), summary };
    const lost = items.filter((item) => !item.isWritten && marksEarned(item) < item.marks);
    store.save(withMistakes({ ...record, status: "right", answer }, lost.map(keyOf)));
  }

  // Another tab may have begun a new paper, and this one's answers must not go into that.
  function storeOfItem(started, index) {
    const isCurrent = () => load().paper.started === started;
    return {
      load: () => (isCurrent() ? load().paper.items[index].record : undefined),
      save(record) {
        const state = load();
        if (!isCurrent() || (state.paper.handedIn && !state.paper.items[index].isWritten)) return;
        const items = state.paper.items.with(index, { ...state.paper.items[index], record });
        save({ ...state, paper: { ...state.paper, items } });
        showStanding();
      },
    };
  }

  function showClock() {
    const { paper } = load();
    clock.hidden = !paper || paper.handedIn;
    if (clock.hidden) return;
    const left = plan.minutes - Math.floor((Date.now() - paper.started) / MINUTE_MS);
    const answered = paper.items.filter(isAnswered).length;
    const time = left > 0 ? `Minutes left: ${left}.` : "Time is up, but you may finish.";
    clock.textContent = `${time} Answered: ${answered} of ${paper.items.length}.`;
  }

  function showStanding() {
    const { paper, summary, topics, earlierScores } = load();
    startButton.textContent = paper ? "New paper" : "Start the exam";
    startButton.classList.toggle("primary", !paper);
    handInButton.hidden = !paper || paper.handedIn;
    showClock();
    results.replaceChildren();
    if (!paper?.handedIn) return;

    element("b", element("p", results), {}, summary);
    if (paper.items.some(({ isWritten }) => isWritten)) element("p", results, {}, TO_MARK_YOURSELF);
    const table = element("table", results);
    const headings = element("tr", table);
    for (const text of ["Topic", "Marks"]) element("th", headings, { scope: "col" }, text);
    for (const [topic, [earned, outOf]] of Object.entries(topics)) {
      const row = element("tr", table);
      element("td", row, {}, topic);
      element("td", row, {}, `${earned} of ${outOf}`);
    }
    const earlier = earlierScores.map(([earned, outOf]) => `${earned} of ${outOf}`).join(", ");
    if (earlier) element("p", results, {}, `Your earlier papers: ${earlier}.`);
    for (const line of stage.querySelectorAll(".marks")) {
      const item = paper.items[line.dataset.index];
      line.textContent = `Marks: ${marksEarned(item)} of ${item.marks}`;
    }
  }

  async function showPaper() {
    const { paper } = load();
    const fetchItem = ({ kind, name, seed }) => source.withSeed(kind, name, seed);
    const versions = await Promise.all((paper?.items ?? []).map(fetchItem));
    stage.replaceChildren();
    for (const [index, version] of versions.entries()) {
      const { section, marks, fingerprint, record } = paper.items[index];
      if (section !== paper.items[index - 1]?.section) {
        element("p", stage, { class: "section", role: "heading", "aria-level": 3 }, section);
      }
      const heading = element("p", stage, { class: "number" }, `${index + 1}.`);
      element("span", heading, { class: "marks", "data-index": index }, `Marks: ${marks}`);
      const item = version && elementOf(version);
      if (!item || detailsOf(item).fingerprint !== fingerprint) {
        const given = record?.answer.typed ?? record?.answer.words ?? "nothing";
        element("p", stage, {}, `This has changed since you began the paper. You gave: ${given}`);
        continue;
      }
      stage.append(item);
      const itemStore = storeOfItem(paper.started, index);
      if (paper.handedIn) reviewItem(item, itemStore, source);
      else sitItem(item, itemStore);
    }
    source.prepare(stage);
    showStanding();
  }

  // An item counts towards the topic that teaches it, which may not be the lesson that sets it.
  async function withNumbers(item) {
    const version = elementOf(await source.fresh(item.kind, item.name));
    const { seed, fingerprint, scheme } = detailsOf(version);
    const topic = version.querySelector("[data-topic]")?.dataset.topic ?? item.topic;
    const isWritten = scheme?.form === "written";
    return { ...item, seed, fingerprint, topic, isWritten, marks: marksFor(scheme) };
  }

  async function newPaper() {
    const { paper, choices, score, earlierScores } = load();
    const lessons = chosenLessons(plan, choices);
    if (lessons.length === 0) return "Tick at least one lesson.";
    if (paper?.items.some(({ record }) => record) && !confirm(NEW_PAPER)) return;
    const items = await Promise.all(drawPaper(plan, lessons).map(withNumbers));
    save({
      ...load(),
      earlierScores: paper?.handedIn ? [...earlierScores, score] : earlierScores,
      paper: { started: Date.now(), handedIn: false, items },
    });
    await showPaper();
    stage.focus({ preventScroll: true });
  }

  async function handIn() {
    const state = load();
    const blank = state.paper.items.filter((item) => !isAnswered(item) && !item.isWritten).length;
    if (
      blank &&
      !state.paper.handedIn &&
      !confirm(`Questions with no answer that we can read: ${blank}. Hand in all the same?`)
    )
      return;
    save({ ...state, paper: { ...state.paper, handedIn: true } });
    stage.replaceChildren();
    await showPaper();
    results.focus();
  }

  startButton.addEventListener("click", () => run(newPaper));
  handInButton.addEventListener("click", () => run(handIn));
  const timer = setInterval(() => (root.isConnected ? showClock() : clearInterval(timer)), 20_000);
  showStanding();
  run(showPaper);
}
