// A derivation with steps left out. Each step appears once the gap before it has been dealt with.
//
// The record's `answer` has `gaps`, with a record for each gap that has been tried. Such a record
// is `shown` if the student opened the working before getting it right.
import { newRecord, withMistakes } from "../../../course/record.js";
import { startItem, watchForPeeking } from "./item.js";

const isDealtWith = (gap) => gap?.status === "right" || gap?.shown || gap?.kind === "ask";
const isOwnWork = (gap) => gap?.status === "right" && !gap.shown;

export function startDerivation(root, store, source) {
  const list = root.querySelector(".steps");
  const blankSteps = list.innerHTML;
  const gapCount = list.querySelectorAll(".ll-task").length;
  const load = () => store.load() ?? newRecord("derive", root.dataset.name);
  const loadGaps = () => load().answer?.gaps ?? {};

  function summaryOf(gaps) {
    const dealtWith = Object.values(gaps).filter(isDealtWith).length;
    const own = Object.values(gaps).filter(isOwnWork).length;
    if (dealtWith < gapCount) return `You are at gap ${dealtWith + 1} of ${gapCount}.`;
    if (own === gapCount) return "You filled in every gap.";
    return `You filled in ${own} of the ${gapCount} gaps yourself.`;
  }

  // A derivation stays right once it has been.
  function save(gaps) {
    const record = load();
    const tried = Object.values(gaps).filter((gap) => gap.status !== "unattempted" || gap.shown);
    let { status } = record;
    if (tried.filter(isOwnWork).length === gapCount) status = "right";
    else if (status !== "right" && !tried.every(isOwnWork)) status = "wrong";
    const mistakes = Object.entries(gaps).flatMap(([number, gap]) =>
      [...gap.mistakes, ...(gap.shown ? ["shown"] : [])].map((each) => `gap ${number}: ${each}`),
    );
    const answer = { gaps, summary: summaryOf(gaps) };
    store.save(withMistakes({ ...record, status, answer }, mistakes));
  }

  function showProgress() {
    const gaps = loadGaps();
    let isReached = true;
    for (const step of list.children) {
      step.hidden = !isReached;
      if (!step.dataset.gap) continue;
      const gap = gaps[step.dataset.gap];
      isReached &&= isDealtWith(gap);
      if (isDealtWith(gap)) step.querySelector("details")?.setAttribute("open", "");
    }
    root.querySelector(".progress").textContent = summaryOf(gaps);
    root.querySelector(".again").hidden = Object.keys(gaps).length === 0;
  }

  function startGap(step, number) {
    step.dataset.gap = number;
    const gapStore = {
      load: () => loadGaps()[number],
      save(gap) {
        save({ ...loadGaps(), [number]: gap });
        showProgress();
      },
    };
    startItem(step, gapStore, source);
    watchForPeeking(step, (event) => {
      if (isDealtWith(gapStore.load())) return;
      event.preventDefault(); // showProgress opens it
      gapStore.save({ ...(gapStore.load() ?? newRecord("practise", "step")), shown: true });
    });
  }

  function start() {
    for (const [index, step] of list.querySelectorAll(".ll-task").entries()) {
      startGap(step, index + 1);
    }
    showProgress();
  }

  root.querySelector(".again").addEventListener("click", () => {
    save({});
    list.innerHTML = blankSteps;
    source.prepare(list);
    start();
    list.querySelector("input, button").focus();
  });
  start();
}
