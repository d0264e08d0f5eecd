// "Download my work": the lesson's notebook, with the student's code and records put into it.
// JupyterLab shows the same answers from it, and `report` reads it like any other notebook.
import { STORAGE_NAME } from "../../../course/record.js";
import { HEADINGS } from "../../../exercises/views/scripts/reply.js";
import { downloadJson } from "./download.js";

// `tasks` are the page's PageTasks.
export async function downloadMyWork(address, tasks) {
  const notebook = await downloadJson(address);
  for (const { root, record } of tasks) {
    if (!record) continue;
    const cell = notebook.cells[root.closest("[data-cell]").dataset.cell];
    if (record.kind === "check") {
      // A box starts with a run of its cell's lines, unless an earlier cell defines the function.
      const source = [cell.source].flat().join("");
      const { defaultValue } = root.querySelector("textarea");
      cell.source = source.includes(defaultValue)
        ? source.replace(defaultValue, () => record.answer.code)
        : `${record.answer.code}\n\n\n${source}`;
    }
    const data = { "text/plain": inWords(record) };
    cell.outputs.push({ output_type: "display_data", data, metadata: { [STORAGE_NAME]: record } });
  }

  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = decodeURIComponent(address);
  link.click();
}

// What the notebook shows for a record until its cell is run.
function inWords({ kind, status, answer }) {
  if (!answer) return HEADINGS[status];
  if (answer.summary !== undefined) return answer.summary;
  if (kind === "predict" || kind === "ask")
    return `You chose “${answer.words}”. ${status === "right" ? "Yes" : "No"}.`;
  if (kind === "practise") return `You gave ${answer.typed}. ${HEADINGS[answer.status] ?? ""}`;
  return `${HEADINGS[status]} ${answer.verdict?.explanation ?? ""}`.trim();
}
