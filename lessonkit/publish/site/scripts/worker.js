// Runs the course's own checker on Pyodide, away from the page. python.js is the other half.
import { download } from "./download.js";

let inBrowser; // the module in_browser.py, once Python has started

// Load Python, numpy and the checker. Their addresses may be relative to the page's, `base`.
async function start({ pyodide, numpy, checker, base }) {
  const indexURL = new URL(pyodide, base).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const numpyPackage = numpy.endsWith(".whl") ? new URL(numpy, base).href : numpy;
  const [python, archive] = await Promise.all([
    loadPyodide({ indexURL, packages: [numpyPackage] }),
    download(new URL(checker, base), { cache: "no-cache" }).then((reply) => reply.arrayBuffer()),
    // If its largest file is out of reach, Pyodide only logs that, and waits for ever.
    download(`${indexURL}pyodide.asm.wasm`, { method: "HEAD" }),
  ]);
  python.unpackArchive(archive, "zip");
  inBrowser = python.pyimport("lessonkit.publish.site.in_browser");
}

function prepare(request) {
  inBrowser.prepare(JSON.stringify(request));
}

function judge(request) {
  const verdict = inBrowser.answer(JSON.stringify(request));
  return JSON.parse(verdict);
}

// Tell the page the error's last line, which in a Python traceback says what went wrong.
function reportFailure(error) {
  const lastLine = String(error).trim().split("\n").at(-1);
  self.postMessage({ error: lastLine });
}

const JOBS = { start, prepare, judge };

self.addEventListener("message", async ({ data: [job, details] }) => {
  try {
    self.postMessage({ result: await JOBS[job](details) });
  } catch (error) {
    reportFailure(error);
  }
});
