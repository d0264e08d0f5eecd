// "Load my work": takes the answers from a saved notebook, whether this page or JupyterLab saved it.
import { alike, newRecord, recordInOutput, withMistakes } from "../../../course/record.js";

const sourceOf = (cell) => [cell.source].flat().join("");
const isBegun = (record) =>
  Boolean(record?.answer) || (record?.status ?? "unattempted") !== "unattempted";

// Returns a sentence that says what was done. `tasks` are the page's PageTasks.
export async function loadWork(file, tasks) {
  let found;
  try {
    const { cells } = JSON.parse(await file.text());
    found = tasks.map((task) => ({ task, record: recordFor(task.root, cells) }));
  } catch {
    return `${file.name} is not a Jupyter notebook, or is damaged. Nothing was changed.`;
  }
  found = found.filter(({ record }) => isBegun(record));
  if (found.length === 0) {
    return `${file.name} has no answers to this lesson. Is it another lesson's notebook?`;
  }

  const clashes = found.filter(
    ({ task, record }) => isBegun(task.record) && !alike(task.record.answer, record.answer),
  );
  const question =
    `This page already has other answers to ${clashes.length} of the tasks in that file. ` +
    "Press OK to replace them with the file's, or Cancel to keep them and load only the rest.";
  if (clashes.length && !confirm(question)) found = found.filter((each) => !clashes.includes(each));
  for (const { task, record } of found) {
    task.replaceRecord(withMistakes(record, task.record?.mistakes ?? []));
  }
  return `Answers loaded from ${file.name}: ${found.length}.`;
}

function recordFor(root, cells) {
  const { kind, name } = root.dataset;
  const records = cells.flatMap((cell) => cell.outputs ?? []).map(recordInOutput);
  const record = records.findLast((each) => each?.kind === kind && each.name === name);
  if (record && !Array.isArray(record.mistakes)) throw new Error("The record is damaged.");
  if (kind !== "check") return record;

  // The cell has the last word, since its code may have been changed in JupyterLab.
  const call = new RegExp(`^(\\w+\\.)?check\\(\\s*["']${name}["']`, "m");
  const cell = cells.findLast((each) => each.cell_type === "code" && call.test(sourceOf(each)));
  if (!cell) return undefined;
  const source = sourceOf(cell);
  if (record?.answer?.code && hasUnchanged(source, record.answer.code)) return record;
  if (hasUnchanged(source, root.querySelector("textarea").defaultValue)) return undefined;
  const code = source.replace(/^(\w+\.)?(check|hint|solution)\(.*$/gm, "").trim();
  return { ...(record ?? newRecord(kind, name)), answer: { ...record?.answer, code } };
}

// Does the cell have this function as it is, with nothing added to its last line or beneath that?
function hasUnchanged(source, code) {
  const start = source.indexOf(code);
  return start >= 0 && /^\s*\n\S/.test(source.slice(start + code.length));
}
