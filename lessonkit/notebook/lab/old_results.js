// Greys out each result that came from other data than the picker now has.
//
// The picker bears a stamp of its data, and so does each step: see tables/picker/steps.py. A stamp
// is a class, since JupyterLab strips most else from a notebook that it doesn't trust.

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
