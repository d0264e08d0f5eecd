// Where the website keeps a student's records: in the browser's own storage.
import { newRecord, STORAGE_NAME } from "../../../course/record.js";
import { recordOfChoice } from "../../../exercises/views/scripts/question.js";

// A host may serve a page with or without its ".html", and other sites may share its storage.
const keyFor = (name) => `${STORAGE_NAME} ${location.pathname.replace(/\.html$/, "")} ${name}`;

// What could not be stored, because the browser is set to refuse. It lasts until the page closes.
const unsaved = new Map();

function read(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(keyFor(name));
  } catch {
    return null;
  }
}

// Returns whether the text will outlast the page.
function write(name, text) {
  try {
    localStorage.setItem(keyFor(name), text);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, text);
    return false;
  }
}

// The store of the task whose element is `root`.
export function browserStore(root) {
  const { kind } = root.dataset;
  const key = `record ${kind} ${root.dataset.name}`;
  return {
    load: () => JSON.parse(read(key)) ?? recordInFormat2(kind, root),
    save: (record) => write(key, JSON.stringify(record)),
  };
}

// The records of every page of this site.
export function allRecords() {
  const site = `${STORAGE_NAME} ${location.pathname.replace(/[^/]*$/, "")}`;
  const isOurs = (key) => key.startsWith(site) && /^[^/ ]+ record /.test(key.slice(site.length));
  try {
    return Object.keys(localStorage)
      .filter(isOurs)
      .map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}

// Format 2 kept only an exercise's code, and the letter and words of a prediction's chosen option.
function recordInFormat2(kind, root) {
  const { name } = root.dataset;
  if (kind === "check") {
    const code = read(`exercise ${name}`);
    return code === null ? undefined : { ...newRecord(kind, name), answer: { code } };
  }
  if (kind === "predict") {
    const index = "ABCDEF".indexOf(read(`prediction ${name}`)?.[0] ?? "none");
    return root.querySelectorAll(".ll-option")[index] && recordOfChoice(root, index);
  }
}
