// Keeps a notebook's saved outputs up to date. `ReplaceableOutput`, in outputs.py, is the other half.

const OUT_OF_DATE =
  "This still is out of date: it was drawn with an earlier answer of yours. Run its cell again.";

// Each output of the notebook, with its cell, and a way to put another in its place.
export function* allOutputs(notebook) {
  for (const cell of notebook.cells) {
    for (let index = 0; index < (cell.outputs?.length ?? 0); index++) {
      const output = cell.outputs.get(index);
      const replace = (data, metadata) =>
        cell.outputs.set(index, { output_type: "display_data", data, metadata });
      yield { cell, output, replace };
    }
  }
}

// Carry out the kernel's request to replace an output. JupyterLab itself can't after a reload.
export function replaceOutput(notebook, { data, metadata, transient }) {
  const role = metadata?.lessonkit?.role;
  if (!role) return;
  const [cellId] = transient.display_id.split(" ");
  for (const { cell, output, replace } of allOutputs(notebook)) {
    if (cell.id === cellId && output.metadata.lessonkit?.role === role) replace(data, metadata);
  }
}

// Say so in the caption of any still that was drawn with an answer other than the one now checked.
// The kernel redraws a live demo's still, but it knows nothing of those from before a restart.
export function markOldStills(notebook) {
  const outputs = [...allOutputs(notebook)];
  const checked = new Map(); // from an exercise's name to the fingerprints of its checked answers
  for (const { output } of outputs) {
    for (const [name, fingerprint] of Object.entries(output.metadata.lessonkit?.judges ?? {})) {
      checked.set(name, [...(checked.get(name) ?? []), fingerprint]);
    }
  }
  const isSuperseded = ([name, fingerprint]) =>
    checked.has(name) && !checked.get(name).includes(fingerprint);

  for (const { output, replace } of outputs) {
    const { role, uses = {} } = output.metadata.lessonkit ?? {};
    if (Object.entries(uses).some(isSuperseded)) {
      const html = `<div class="ll-caption-still"><p><b>${OUT_OF_DATE}</b></p></div>`;
      replace({ "text/html": html, "text/plain": OUT_OF_DATE }, { lessonkit: { role } });
    }
  }
}
