// What the website keeps in the browser's own storage. docs/stored-work.md has the keys.
import { STORAGE_NAME } from "../../../course/record.js";
import { notify } from "./notices.js";

const REFUSED =
  "This browser is refusing to store anything, so your answers will be lost when you leave the " +
  "page. To keep them, press “Download my work” before you go.";

// What could not be stored, because the browser refused. It lasts until the page closes.
const unsaved = new Map();

// The storage of the page at this address, which holds texts by their names.
// A host may serve a page with or without its ".html", and other sites may share its storage.
export function storageOf(address) {
  const page = new URL(address, location.href).pathname.replace(/\.html$/, "");
  const keyFor = (name) => `${STORAGE_NAME} ${page} ${name}`;

  function read(name) {
    try {
      return unsaved.get(keyFor(name)) ?? localStorage.getItem(keyFor(name));
    } catch {
      return null;
    }
  }

  // Returns whether the value will outlast the page.
  function save(name, value) {
    try {
      localStorage.setItem(keyFor(name), JSON.stringify(value));
      unsaved.delete(keyFor(name));
      return true;
    } catch {
      unsaved.set(keyFor(name), JSON.stringify(value));
      return false;
    }
  }

  // What is damaged counts as absent.
  function load(name) {
    try {
      return JSON.parse(read(name)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  return { read, load, save };
}

export const storage = storageOf(location.href);

export const recordName = (kind, name) => `record ${kind} ${name}`;

export function warnOfRefusal() {
  notify("storage", REFUSED);
}

// The records of every page of this site.
export function allRecords() {
  const site = `${STORAGE_NAME} ${location.pathname.replace(/[^/]*$/, "")}`;
  const isOurs = (key) => key.startsWith(site) && /^[^/ ]+ record /.test(key.slice(site.length));
  try {
    const keys = Object.keys(localStorage).filter(isOurs);
    return keys.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}
