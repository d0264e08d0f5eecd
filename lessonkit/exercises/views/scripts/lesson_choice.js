// The tick boxes by which a student chooses the lessons to revise.
import { element } from "../../../notebook/scripts/dom.js";

// A lesson that the student has not been given starts unticked, unless that would leave none.
export function planOf(root, source) {
  const plan = JSON.parse(root.dataset.plan);
  const lessons = plan.lessons.map((lesson) => ({
    ...lesson,
    chosen: lesson.chosen && source.notebooks.includes(lesson.file),
  }));
  return lessons.some(({ chosen }) => chosen) ? { ...plan, lessons } : plan;
}

// `choices` says, by a lesson's title, whether the student has ticked it. The rest are as planned.
export function chosenLessons(plan, choices = {}) {
  return plan.lessons.filter((lesson) => choices[lesson.title] ?? lesson.chosen);
}

export function showLessonChoice(parent, plan, choices, onChange) {
  const details = element("details", parent, { class: "lesson-choice mathjax_ignore" });
  const summary = element("summary", details);
  const chosen = chosenLessons(plan, choices);
  const boxes = plan.lessons.map((lesson) => {
    const label = element("label", details);
    const box = element("input", label, { type: "checkbox" });
    box.checked = chosen.includes(lesson);
    label.append(lesson.title);
    return box;
  });

  function showCount() {
    const count = boxes.filter((box) => box.checked).length;
    summary.textContent = `Choose the lessons (${count} of ${boxes.length} ticked)`;
  }
  details.addEventListener("change", () => {
    showCount();
    onChange(Object.fromEntries(plan.lessons.map(({ title }, k) => [title, boxes[k].checked])));
  });
  showCount();
}
