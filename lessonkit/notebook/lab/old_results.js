// Greys out each result that came from other data than the student has now chosen.
//
// The *picker* is the widget in which they choose a file, and a *step* is a cell that works on it.
// Each bears a *stamp*, which is a hash of its data: see tables/picker/steps.py. A stamp is written
// as a class, since JupyterLab strips most else from a notebook that it doesn't trust.

const stampOf = (node) => [...node.classList].find((name) => name.startsWith("ll-of-"));

export function markOldResults(notebook) {
  const picker = notebook.querySelector(".ll-stamp"); // it comes before any step
  let cell = picker?.closest(".jp-Cell").nextElementSibling;
  for (; cell; cell = cell.nextElementSibling) {
    const outputs = cell.querySelector(".jp-OutputArea");
    const step = outputs?.querySelector(".ll-stamp");
    outputs?.classList.toggle("ll-stale", Boolean(step) && stampOf(step) !== stampOf(picker));
  }
}
