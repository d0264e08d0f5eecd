// Brings a lesson's page to life. All of the page can be read without this.
import { startPrediction } from "../../../exercises/views/scripts/prediction.js";
import { startProblem } from "../../../exercises/views/scripts/problem.js";
import { startDemo } from "./demo.js";
import { download } from "./download.js";
import { startExercise } from "./exercise.js";
import { downloadMyWork } from "./my_work.js";
import { browserStore } from "./storage.js";

const NOT_DOWNLOADED = "The notebook did not load. Check your connection, and try again.";

const all = (selector) => [...document.querySelectorAll(selector)];

// A problem's versions were drawn when the site was built, and are fetched when first needed.
function storedVersions(root) {
  let versions;
  async function load() {
    versions ??= await (await download(root.closest("[data-versions]").dataset.versions)).json();
    return versions;
  }
  return {
    withSeed: async (seed) => (await load()).find((version) => version.seed === seed),
    async unlike(seed) {
      const others = (await load()).filter((version) => version.seed !== seed);
      return others[Math.floor(Math.random() * others.length)] ?? versions[0];
    },
  };
}

function startTasks(selector, kind, start) {
  return all(selector).map((root) => {
    const store = browserStore(kind, root);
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
  ...startTasks(".exercise:has(textarea)", "check", startExercise),
  ...startTasks(".ll-question", "predict", startPrediction),
  ...startTasks(".problem", "practise", (root, store) =>
    startProblem(root, store, storedVersions(root)),
  ),
];
document.querySelector(".my-work")?.addEventListener("click", (event) => {
  event.preventDefault();
  downloadMyWork(event.target.getAttribute("href"), tasks).catch(() => alert(NOT_DOWNLOADED));
});
letKeysScroll(all("pre, .wide"));
document.querySelector(".contents details").open = matchMedia("(width >= 1240px)").matches;
