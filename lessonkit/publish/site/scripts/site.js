// Brings a lesson's page to life. All of the page can be read without this.
import { startTask } from "../../../exercises/views/scripts/task.js";
import { startDemo } from "./demo.js";
import { startExercise } from "./exercise.js";
import { downloadMyWork } from "./my_work.js";
import { browserStore } from "./storage.js";
import { siteSource } from "./task_source.js";

const NOT_DOWNLOADED = "The notebook did not load. Check your connection, and try again.";

const all = (selector) => [...document.querySelectorAll(selector)];

function startTasks(selector, start) {
  return all(selector).map((root) => {
    const store = browserStore(root);
    start(root, store);
    return { root, store };
  });
}

// What scrolls sideways must be within the keyboard's reach.
function letKeysScroll(nodes) {
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const node of nodes) sizes.observe(node);
}

for (const demo of all(".demo")) startDemo(demo);
const tasks = [
  ...startTasks(".exercise:has(textarea)", startExercise),
  ...startTasks("[data-cell] > .ll-task", (root, store) =>
    startTask(root, store, siteSource(root)),
  ),
];
document.querySelector(".my-work")?.addEventListener("click", (event) => {
  event.preventDefault();
  downloadMyWork(event.target.getAttribute("href"), tasks).catch(() => alert(NOT_DOWNLOADED));
});
letKeysScroll(all("pre, .wide"));
document.querySelector(".contents details").open = matchMedia("(width >= 1240px)").matches;
