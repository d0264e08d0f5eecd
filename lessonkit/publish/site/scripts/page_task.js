// A task on a page, kept in step with its record in the browser's storage.
//
// Another tab may change that record. The task then starts afresh from it, so that what is on show
// here is never older than what is stored, and can never be saved over it.
import { newRecord } from "../../../course/record.js";
import { recordOfChoice } from "../../../exercises/views/scripts/question.js";
import { notify } from "./notices.js";
import { recordName, storage, warnOfRefusal } from "./storage.js";

export class PageTask {
  root;
  #blank; // a copy of the task's element, as it was before any script had touched it
  #start;
  #key;
  #lastSeen; // the text of the stored record, as this tab last read or wrote it

  // `start(root, store)` brings the element to life.
  constructor(root, start) {
    this.root = root;
    this.#blank = root.outerHTML;
    this.#start = start;
    this.#key = recordName(root.dataset.kind, root.dataset.name);
    this.#begin();
    // A tab that was asleep, or was reached by Back, may have missed the first of these events.
    for (const event of ["storage", "pageshow", "visibilitychange"]) {
      window.addEventListener(event, () => this.#catchUp());
    }
  }

  get record() {
    return storage.load(this.#key) ?? recordInFormat2(this.root);
  }

  // Put a record from elsewhere in place of the one that there is.
  replaceRecord(record) {
    if (!storage.save(this.#key, record)) warnOfRefusal();
    this.#catchUp();
  }

  #begin() {
    const { root } = this;
    this.#lastSeen = storage.read(this.#key);
    const save = (record) => {
      this.#catchUp();
      if (root !== this.root) return;
      if (!storage.save(this.#key, record)) warnOfRefusal();
      this.#lastSeen = storage.read(this.#key);
    };
    try {
      this.#start(root, { load: () => this.record, save });
    } catch (error) {
      notify(this.#key, `Your answer to ${root.dataset.name} can't be shown: ${error.message}`);
    }
  }

  #catchUp() {
    if (storage.read(this.#key) === this.#lastSeen) return;
    this.root.insertAdjacentHTML("afterend", this.#blank);
    const old = this.root;
    this.root = old.nextElementSibling;
    old.remove();
    this.#begin();
  }
}

// Format 2 kept only an exercise's code, and the letter and words of a prediction's chosen option.
function recordInFormat2(root) {
  const { kind, name } = root.dataset;
  if (kind === "check") {
    const code = storage.read(`exercise ${name}`);
    return code === null ? undefined : { ...newRecord(kind, name), answer: { code } };
  }
  if (kind === "predict") {
    const index = "ABCDEF".indexOf(storage.read(`prediction ${name}`)?.[0] ?? "none");
    return root.querySelectorAll(".ll-option")[index] && recordOfChoice(root, index);
  }
}
