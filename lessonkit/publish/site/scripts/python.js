// Runs the checker in a worker, so that no answer can hang the page. worker.js is the other half.

const SETTINGS = JSON.parse(document.querySelector("main").dataset.python);
const SILENCE_MS = 90_000; // a slow phone can take this long to start Python once it has arrived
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
let queue = Promise.resolve(); // one job runs at a time
let hasWarmedUp = false;
let megabytes = 0; // of Python, fetched so far
let onProgress = () => {};

function requestFor(name, code, earlier) {
  return { package: SETTINGS.package, name, code, before: [...SETTINGS.imports, ...earlier] };
}

// Start Python while the student types, so that the first check is as quick as any other.
// Judging the blank also loads most of what judging an answer will need.
export function warmUp(name, blank) {
  if (hasWarmedUp) return;
  hasWarmedUp = true;
  queue = queue.then(() => judgeNow(requestFor(name, blank, []), () => {}));
}

// The verdict on an answer, as in_browser.py gives it. It has no status if nothing was checked.
// `earlier` is the code of the page's earlier answers, and `say` is told how things are going.
export function judge(name, code, earlier, say) {
  hasWarmedUp = true;
  onProgress = () =>
    say(`Fetching Python, which only the first check needs: ${megabytes} MB so far.`);
  queue = queue.then(() => judgeNow(requestFor(name, code, earlier), say));
  return queue;
}

async function judgeNow(request, say) {
  if (!worker) {
    try {
      worker = new Worker("static/worker.js", { type: "module" });
      await callWorker("start", { ...SETTINGS, base: location.href }, SILENCE_MS);
      // The first use of the course imports its modules, which must not count against an answer.
      await callWorker("prepare", request, SILENCE_MS);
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

// The worker's reply. If it fails, or is silent for too long, it is ended, and the next check has a
// new one. The promise is rejected with the worker's error, or with nothing if the time ran out.
async function callWorker(job, details, longestSilence) {
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(reject, longestSilence);
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        if (data.error) reject(data.error);
        else if (data.bytes === undefined) resolve(data.result);
        else {
          clearTimeout(timer);
          timer = setTimeout(reject, longestSilence);
          showProgress(Math.floor(data.bytes / 1e6));
        }
      };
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

function showProgress(soFar) {
  if (soFar === megabytes) return;
  megabytes = soFar;
  onProgress();
}
