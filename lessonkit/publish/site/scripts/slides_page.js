// Starts the demos and tasks of a lesson's slides. talk/scripts/talk.js then makes a talk of them.
import { startTask } from "../../../exercises/views/scripts/task.js";
import { startDemo } from "./demo.js";
import { announceStart } from "./notices.js";
import { siteSource } from "./task_source.js";

// A room's answers are nobody's work, so they last only until the page is reloaded.
function storeInMemory() {
  let kept;
  function save(record) {
    kept = record;
  }
  return { load: () => kept, save };
}

for (const root of document.querySelectorAll(".demo")) startDemo(root);
for (const root of document.querySelectorAll("[data-cell] > .ll-task")) {
  startTask(root, storeInMemory(), siteSource(root));
}
announceStart();
