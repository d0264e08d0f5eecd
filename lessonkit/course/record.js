// The record of how one task has gone, as record.py describes it.
// A record is never changed in place. A *store* keeps one record, and has `load()` and `save(record)`.

export const STORAGE_NAME = "lecturelib";
const FORMAT = 3;

// `kind` is the name of the function that sets the task, such as "check".
export function newRecord(kind, name) {
  return { format: FORMAT, kind, name, status: "unattempted", mistakes: [], answer: null };
}

// The record with these mistakes added to its own, each only once.
export function withMistakes(record, mistakes) {
  return { ...record, mistakes: [...new Set([...record.mistakes, ...mistakes])] };
}

// Are two records, or two answers, the same? Saving a notebook sorts their keys.
export function alike(one, other) {
  return JSON.stringify(sorted(one)) === JSON.stringify(sorted(other));
}

function sorted(value) {
  if (typeof value !== "object" || value === null) return value;
  const keys = Object.keys(value).sort();
  return keys.map((key) => [key, sorted(value[key])]);
}

// The record that this output of a notebook holds, in today's format, or undefined.
export function recordInOutput(output) {
  const stored = output.metadata?.[STORAGE_NAME];
  if (typeof stored?.kind !== "string") return undefined;
  if (stored.format >= FORMAT) return stored;
  const words = [output.data?.["text/plain"] ?? ""].flat().join("");
  return { mistakes: [], ...stored, format: FORMAT, answer: answerInFormat2(stored.kind, words) };
}

// Format 2 had the answer only in the words that were saved with the record.
function answerInFormat2(kind, words) {
  if (kind === "predict") {
    const options = [...words.matchAll(/^- (.*)$/gm)].map((match) => match[1]);
    const option = options.findIndex((each) => words.includes(`You chose “${each}”.`));
    return option < 0 ? null : { option, words: options[option] };
  }
  const given = words.match(/^You gave `(.*?)`\. (Right\.|Not yet\.) (.*)$/m);
  if (kind !== "practise" || !given) return null;
  const [, typed, verdict, explanation] = given;
  // Which of the problem's versions this answered was not kept.
  return { seed: null, typed, status: verdict === "Right." ? "right" : "wrong", explanation };
}
