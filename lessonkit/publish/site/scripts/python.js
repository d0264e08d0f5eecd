// Runs the checker in a worker, so that no answer can hang the page. worker.js is the other half.

const SETTINGS = JSON.parse(document.querySelector("main").dataset.python);
const LOADING_MS = 180_000;
const RUNNING_MS = 15_000; // the checker stops most endless loops by itself, and far sooner
const NOT_LOADED = {
  status: "",
  explanation:
    "Python did not load, so nothing was checked. Your code is kept. Check your connection and " +
    "press Check again, or use the notebook.",
};
// The clock can't tell an endless loop from a slow machine, so this is no verdict.
const STOPPED = {
  status: "",
  explanation:
    "Your code was still running after 15 seconds, so we stopped it, and nothing was checked. " +
    "Look for an endless loop, here or in an earlier answer. If there is none, press Check again, " +
    "or use the notebook.",
};

let worker;
let queue = Promise.resolve(); // one check runs at a time

// The verdict on an answer, as in_browser.py gives it. It has no status if nothing was checked.
// `earlier` is the code of the page's earlier answers, and `say` is told how things are going.
export function judge(name, code, earlier, say) {
  const request = {
    package: SETTINGS.package,
    name,
    code,
    before: [...SETTINGS.imports, ...earlier],
  };
  queue = queue.then(() => judgeNow(request, say));
  return queue;
}

async function judgeNow(request, say) {
  if (!worker) {
    say("Fetching Python, about 12 MB. Only the first check takes this long.");
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    try {
      await callWorker("start", { ...SETTINGS, base: location.href }, LOADING_MS);
      // The first use of the course imports its modules, which must not count against an answer.
      await callWorker("prepare", request, LOADING_MS);
    } catch {
      return NOT_LOADED;
    }
  }
  say("Checking…");
  try {
    return await callWorker("judge", request, RUNNING_MS);
  } catch (error) {
    if (!error) return STOPPED;
    return { status: "wrong", explanation: "Your code stopped Python.", example: String(error) };
  }
}

// The worker's reply. If it fails or takes too long, it is ended, and the next check has a new one.
// The promise is rejected with the worker's error, or with nothing if the time ran out.
async function callWorker(job, details, timeLimit) {
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(reject, timeLimit);
      worker.onerror = reject;
      worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
      worker.postMessage([job, details]);
    });
  } catch (error) {
    worker.terminate();
    worker = undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
