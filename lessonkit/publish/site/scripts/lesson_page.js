// Brings a lesson's page to life. All of the page can be read without this.
import { startTask } from "../../../exercises/views/scripts/task.js";
import { startDemo } from "./demo.js";
import { linkToSettings } from "./demo_link.js";
import { startExercise } from "./exercise.js";
import { loadWork } from "./load_work.js";
import { downloadMyWork } from "./my_work.js";
import { announceStart, notify } from "./notices.js";
import { PageTask } from "./page_task.js";
import { rememberPlace } from "./place.js";
import { siteSource } from "./task_source.js";
import { startTerms } from "./terms.js";
import { fitWhatIsWide } from "./wide.js";

const NOT_DOWNLOADED =
  "The notebook did not load, so there is nothing to download yet. Your answers are still here. " +
  "Check your connection, and try again.";

const all = (selector) => [...document.querySelectorAll(selector)];

function startTasks() {
  const startOther = (root, store) => startTask(root, store, siteSource(root));
  return [
    ...all(".exercise textarea").map(
      (box) => new PageTask(box.closest(".exercise"), startExercise),
    ),
    ...all("[data-cell] > .ll-task").map((root) => new PageTask(root, startOther)),
  ];
}

function letWorkBeMoved(tasks) {
  const link = document.querySelector(".my-work");
  link?.addEventListener("click", (event) => {
    event.preventDefault();
    downloadMyWork(link.getAttribute("href"), tasks).catch(() => notify("work", NOT_DOWNLOADED));
  });
  const chooser = document.querySelector(".load-work input");
  chooser?.addEventListener("change", async () => {
    if (chooser.files[0]) notify("work", await loadWork(chooser.files[0], tasks));
    chooser.value = ""; // so that the same file can be chosen again
  });
}

for (const root of all(".demo")) linkToSettings(root, startDemo(root).controls);
letWorkBeMoved(startTasks());
startTerms();
fitWhatIsWide(all("pre, .wide, .given, .question, .working"));
document.querySelector(".contents details").open = matchMedia("(width >= 1240px)").matches;
rememberPlace();
announceStart();
