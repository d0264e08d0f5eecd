// Mixed practice: one question or problem at a time, from the lessons that the student has chosen.
// docs/stored-work.md lists what the record's `answer` has.
import { newRecord, withMistakes } from "../../../course/record.js";
import { element } from "../../../notebook/scripts/dom.js";
import { keyOf, startItem, watchForPeeking } from "./item.js";
import { jobRunner } from "./jobs.js";
import { chosenLessons, planOf, showLessonChoice } from "./lesson_choice.js";
import { afterTurn, isOutstanding, missedIn, nextKey } from "./schedule.js";
import { detailsOf, elementOf } from "./versions.js";

const NOTHING_YET = { history: {}, turn: 0, rightCount: 0, answeredCount: 0, current: null };

// Whether the item on show was right at the first try, or undefined if it has not been tried.
function resultOf(current) {
  if (current?.shown) return false;
  if (!current?.record || current.record.status === "unattempted") return undefined;
  return current.record.status === "right" && current.record.mistakes.length === 0;
}

export function startPractice(root, store, source) {
  const plan = planOf(root, source);
  const loadRecord = () => store.load() ?? newRecord("revise", root.dataset.name);
  const load = () => loadRecord().answer ?? NOTHING_YET;
  let missed = new Map();

  showLessonChoice(root, plan, load().choices, (choices) => save({ ...load(), choices }));
  const stage = element("div", root, { class: "stage", tabindex: -1 });
  const nextButton = element("button", root, { type: "button", class: "primary next" });
  const progress = element("p", root, { class: "progress", role: "status" });
  const run = jobRunner(root);

  function itemsOf({ choices }) {
    const pairs = chosenLessons(plan, choices).flatMap((lesson) => lesson.items);
    return new Map(pairs.map(([kind, name]) => [keyOf({ kind, name }), { kind, name }]));
  }

  // The state as it will be once the item on show has been put away.
  function settled(state) {
    const { current, history, turn } = state;
    if (!current) return state;
    const right = resultOf(current);
    return {
      ...state,
      history: afterTurn(keyOf(current), right, { history, missed, turn, time: Date.now() }),
      turn: turn + 1,
      rightCount: state.rightCount + (right ? 1 : 0),
      answeredCount: state.answeredCount + (right === undefined ? 0 : 1),
      current: null,
    };
  }

  function countOutstanding(state) {
    const keys = [...itemsOf(state).keys()];
    return keys.filter((key) => isOutstanding(key, state.history, missed)).length;
  }

  function summaryOf(state) {
    const tally = `Right at the first try: ${state.rightCount} of ${state.answeredCount}.`;
    const outstanding = countOutstanding(state);
    const toCome = `Got wrong, and still to come back: ${outstanding}.`;
    return [state.answeredCount && tally, outstanding && toCome].filter(Boolean).join(" ");
  }

  function save(state) {
    const after = settled(state);
    let status = countOutstanding(after) ? "wrong" : "right";
    if (after.answeredCount === 0) status = "unattempted";
    const score = [after.rightCount, after.answeredCount];
    const answer = { ...state, score, summary: summaryOf(after) };
    const mistakes = resultOf(state.current) === false ? [keyOf(state.current)] : [];
    store.save(withMistakes({ ...loadRecord(), status, answer }, mistakes));
    showProgress();
  }

  function showProgress() {
    const state = load();
    progress.textContent = summaryOf(settled(state));
    nextButton.textContent = state.current ? "Next" : "Begin";
  }

  function show(item) {
    const { turn } = load();
    // Another tab may have moved on, and then this item's answer must not be taken for that one's.
    function change(fields) {
      const state = load();
      if (state.turn === turn) save({ ...state, current: { ...state.current, ...fields } });
    }
    const itemStore = {
      load: () => (load().turn === turn ? load().current.record : undefined),
      save: (record) => change({ record }),
    };
    stage.replaceChildren(item);
    source.prepare(stage);
    startItem(item, itemStore, source);
    watchForPeeking(item, () => {
      if (resultOf(load().current) === undefined) change({ shown: true });
    });
  }

  async function next() {
    missed = missedIn(await source.records());
    const state = settled(load());
    const items = itemsOf(state);
    if (items.size === 0) return "Tick at least one lesson.";
    const chosen = items.get(nextKey([...items.keys()], { ...state, missed, time: Date.now() }));
    const item = elementOf(await source.fresh(chosen.kind, chosen.name));
    save({ ...settled(load()), current: { ...chosen, seed: detailsOf(item).seed } });
    show(item);
    stage.focus();
  }

  async function restore() {
    missed = missedIn(await source.records());
    showProgress();
    const { current } = load();
    const version = current && (await source.withSeed(current.kind, current.name, current.seed));
    if (version) show(elementOf(version));
  }

  nextButton.addEventListener("click", () => run(next));
  showProgress();
  run(restore);
}
