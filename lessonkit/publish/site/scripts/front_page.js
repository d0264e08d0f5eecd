// The front page: a demo that plays by itself, the student's progress, and the way back in.
import { startDemo } from "./demo.js";
import { recordName, storageOf } from "./storage.js";

const PAUSE_MS = 1500; // between one preset and the next

// A question is done once it has been answered, since only the first answer counts.
function isDone(storage, [kind, name]) {
  const status = storage.load(recordName(kind, name))?.status ?? "unattempted";
  if (["check", "practise", "derive"].includes(kind)) return status === "right";
  return status !== "unattempted" || storage.read(`prediction ${name}`) !== null; // as in format 2
}

function showProgress() {
  let latest;
  for (const item of document.querySelectorAll(".lessons li")) {
    const link = item.querySelector("a");
    const storage = storageOf(link.href);
    const tasks = JSON.parse(item.dataset.tasks);
    const done = tasks.filter((task) => isDone(storage, task)).length;
    // Format 2 kept no place, but stored code shows that the lesson was begun.
    const hasWork = done > 0 || tasks.some(([, name]) => storage.read(`exercise ${name}`));
    const time = storage.load("place")?.time ?? (hasWork ? 0 : undefined);
    if (time >= (latest?.time ?? 0)) latest = { time, link };

    const progress = item.querySelector(".progress");
    progress.hidden = time === undefined || tasks.length === 0;
    progress.querySelector("progress").value = done;
    progress.querySelector("span").textContent = `${done} of ${tasks.length} done`;
  }
  if (!latest) return;
  const way = document.querySelector(".way-in");
  way.href = latest.link.href;
  way.textContent = `Continue: ${latest.link.textContent}`;
}

// Play each preset in turn, until the visitor takes over.
function playByItself(root) {
  const { controls, playback } = startDemo(root);
  const { presets } = controls.plan;
  if (playback.controlIndex < 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  let turn = 0;
  function playNext() {
    if (playback.playing) return;
    controls.write(presets[turn++ % presets.length].with(playback.controlIndex, 0));
    playback.toggle();
  }
  playNext();
  const timer = setInterval(playNext, PAUSE_MS);
  for (const event of ["click", "input"]) root.addEventListener(event, () => clearInterval(timer));
}

export function startFrontPage() {
  showProgress();
  for (const event of ["pageshow", "storage"]) window.addEventListener(event, showProgress);
  const demo = document.querySelector(".demo");
  if (demo) playByItself(demo);
}
