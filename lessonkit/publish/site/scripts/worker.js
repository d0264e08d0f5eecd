// Runs the course's own checker on Pyodide, away from the page. python.js is the other half.
import { download, downloadJson } from "./download.js";

const PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];

let inBrowser; // the module in_browser.py, once Python has started

// Load Python, numpy and the checker. Their addresses may be relative to the page's, `base`.
async function start({ pyodide, numpy, checker, base }) {
  const indexURL = new URL(pyodide, base).href;
  const { packages } = await downloadJson(`${indexURL}pyodide-lock.json`);
  const isOurCopy = numpy.endsWith(".whl");
  const wheel = isOurCopy ? new URL(numpy, base).href : indexURL + packages.numpy.file_name;
  const [archive] = await Promise.all([
    download(new URL(checker, base), { cache: "no-cache" }),
    fillTheCache([...PYODIDE_FILES.map((name) => indexURL + name), wheel]),
  ]);
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const python = await loadPyodide({ indexURL, packages: [isOurCopy ? wheel : numpy] });
  python.unpackArchive(await archive.arrayBuffer(), "zip");
  inBrowser = python.pyimport("lessonkit.publish.site.in_browser");
}

// If one of its files stalls or is missing, Pyodide waits for ever. So we fetch them first, and it
// then finds them in the browser's cache.
function fillTheCache(addresses) {
  const arrived = addresses.map(() => 0);
  function fetchOne(address, index) {
    function onProgress(bytes) {
      arrived[index] = bytes;
      self.postMessage({ bytes: arrived.reduce((sum, each) => sum + each) });
    }
    return download(address, { onProgress });
  }
  return Promise.all(addresses.map(fetchOne));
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
