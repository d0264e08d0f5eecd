// Keeps a student's records when their cells are run again.
//
// A record is saved in an output, and running a cell throws its outputs away. So we remember each
// record for as long as the notebook is open, and put it into the output that takes the old one's place.
// If the run gives no such output, as when an error stops Run All, the old output comes back.
import { alike, recordInOutput, STORAGE_NAME, withMistakes } from "../../course/record.js";
import { allOutputs } from "./stills.js";

export class SavedAnswers {
  #notebook;
  #records = new Map(); // by kind and name
  #stills = new Map(); // the words that were last saved with each record
  #lastOutputs = new Map(); // the last output that held each record, with its cell
  #cellsRun = new Set(); // those that have begun to run, and not yet been seen to stop

  constructor(notebook) {
    this.#notebook = notebook;
  }

  // Where a task's widget loads and saves its record.
  store(kind, name) {
    const key = `${kind} ${name}`;
    return {
      load: () => this.#records.get(key),
      save: (record) => {
        this.#records.set(key, record);
        this.synchronise();
      },
    };
  }

  // The file has been read again, and it may be newer than all that we remember.
  forget() {
    for (const remembered of [this.#records, this.#stills, this.#lastOutputs]) remembered.clear();
  }

  // Remember any record that is new to us, and restore any that an output has lost.
  synchronise() {
    const present = new Set();
    for (const { cell, output, replace } of allOutputs(this.#notebook)) {
      const found = recordInOutput(output);
      if (!found) continue;
      const key = `${found.kind} ${found.name}`;
      const record = this.#reconciled(found, this.#records.get(key));
      const isBegun = record.status !== "unattempted" || record.mistakes.length || record.answer;
      present.add(key);
      if (isBegun) {
        this.#records.set(key, record);
        this.#lastOutputs.set(key, { cell, data: this.#stills.get(key) ?? output.data });
      }

      if (!alike(record, found)) {
        const data = this.#stills.get(key) ?? output.data;
        replace(data, { ...output.metadata, [STORAGE_NAME]: record });
      } else if (record.answer && record.kind !== "check") {
        this.#stills.set(key, output.data);
        this.#lastOutputs.set(key, { cell, data: output.data });
      }
    }
    for (const cell of this.#notebook.cells) {
      if (cell.executionState === "running") this.#cellsRun.add(cell);
      else if (this.#cellsRun.delete(cell)) this.#bringBack(cell, present);
    }
  }

  // An exercise whose own cell failed has an error to show, and its old verdict would be untrue.
  #bringBack(cell, present) {
    const wasSkipped = cell.outputs.length === 0;
    for (const [key, last] of this.#lastOutputs) {
      const record = this.#records.get(key);
      const isStillSet = last.cell === cell && cell.sharedModel.getSource().includes(record.name);
      if (present.has(key) || !isStillSet || (record.kind === "check" && !wasSkipped)) continue;
      const metadata = { [STORAGE_NAME]: record };
      cell.outputs.add({ output_type: "display_data", data: last.data, metadata });
    }
  }

  // The record that should stand, given the one in an output and any that we remember.
  #reconciled(found, remembered) {
    if (!remembered) return found;
    if (found.kind !== "check") return remembered;
    // An exercise is judged afresh by each run, but its earlier mistakes still count.
    return withMistakes({ ...found, mistakes: remembered.mistakes }, found.mistakes);
  }
}
