// Runs the course's own checker on Pyodide, away from the page. python.js is the other half.
let answer;

const fail = (error) => postMessage({ error: String(error).trim().split("\n").at(-1) });

// If its largest file doesn't arrive, Pyodide only logs that, and waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(fail);

const jobs = {
  async start({ pyodide, numpy, checker, base }) {
    const indexURL = new URL(pyodide, base).href;
    const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
    const packages = [numpy.endsWith(".whl") ? new URL(numpy, base).href : numpy];
    const [python, archive] = await Promise.all([
      loadPyodide({ indexURL, packages }),
      fetch(new URL(checker, base), { cache: "no-cache" }).then((reply) => reply.arrayBuffer()),
    ]);
    python.unpackArchive(archive, "zip");
    answer = python.pyimport("lessonkit.publish.site.in_browser").answer;
  },
  judge: (request) => JSON.parse(answer(JSON.stringify(request))),
};

onmessage = async ({ data: [job, details] }) => {
  try {
    postMessage({ result: await jobs[job](details) });
  } catch (error) {
    fail(error);
  }
};
