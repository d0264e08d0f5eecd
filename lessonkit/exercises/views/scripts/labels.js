// Works out which part of an answer each label means, so that the parts can be given in any order.

const GREEK = { α: "alpha", β: "beta", θ: "theta", λ: "lambda", μ: "mu", σ: "sigma", π: "pi" };
const NUMBER_WORDS = [
  ["zero"],
  ["one", "first", "1st"],
  ["two", "second", "2nd"],
  ["three", "third", "3rd"],
  ["four", "fourth", "4th"],
];
const SMALL_WORDS = new Set(["the", "of", "for", "with", "after", "at", "so", "then", "is", "are"]);

// The words that matter in a name or a label. "∂L/∂w₁" and "dL/dw_1" both give d, l, w and 1.
function wordsOf(name) {
  const plain = name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[αβθλμσπ]/g, (letter) => ` ${GREEK[letter]} `)
    .replace(/∂|\bd(?=[a-z](?![a-z]))/g, " d ")
    .replace(/''/g, " second derivative ")
    .replace(/'(?!s\b)/g, " derivative ");
  const words = plain.match(/\d(?:st|nd|rd|th)\b|\d+|\p{L}+/gu) ?? [];
  const asDigit = (word) => {
    const value = NUMBER_WORDS.findIndex((spellings) => spellings.includes(word));
    return value < 0 ? word : String(value);
  };
  return [...new Set(words.filter((word) => !SMALL_WORDS.has(word)).map(asDigit))];
}

// From 0, if the label has nothing to do with the name, to 1 if it is the same.
// With `loosely`, a word also counts a little for a word that it begins, as "prec" for "precision".
function likeness(label, name, loosely) {
  const [given, wanted] = [wordsOf(label), wordsOf(name)];
  const initials = given.map((word) => word[0]).join("");
  if (!given.length) return 0;
  if (given.join("") === wanted.join("")) return 1;
  if (given.length > 1 && initials === wanted.join("")) return 0.9;
  const begins = (one, other) => /\D/.test(one) && (one.startsWith(other) || other.startsWith(one));
  let shared = 0;
  for (const word of given) {
    if (wanted.includes(word)) shared += 1;
    else if (loosely && wanted.some((other) => begins(word, other))) shared += 0.4;
  }
  return shared / (given.length + wanted.length - shared);
}

// The indices of the parts that this label fits best. There are none if it fits no part at all.
// `parts` has, for each part, a list of its name and any synonyms.
export function partsMeantBy(label, parts, loosely = true) {
  const scores = parts.map((names) =>
    Math.max(...names.map((name) => likeness(label, name, loosely))),
  );
  const best = Math.max(...scores);
  return best > 0 ? [...scores.keys()].filter((index) => scores[index] === best) : [];
}

// The values in the order of the parts, or undefined if the labels leave that in doubt.
// Each entry has a `value` and a `label`, which may be empty. There is one entry for each part.
export function inOrderOfParts(entries, parts) {
  const values = parts.map(() => undefined);
  const unplaced = [];
  let areAllSure = true; // does every label that has been placed share a whole word with its part?
  for (const [index, { label, value }] of entries.entries()) {
    const meant = partsMeantBy(label, parts);
    if (meant.length !== 1) {
      const headsAList = entries[index + 1]?.label === ""; // as in "gradient (1, 2)"
      const isUnknown = wordsOf(label).length > 0 && !meant.length && !headsAList;
      unplaced.push({ value, meant, isUnknown });
    } else if (values[meant[0]] === undefined) {
      values[meant[0]] = value;
      areAllSure &&= partsMeantBy(label, parts, false).length > 0;
    } else {
      return undefined; // two labels name the same part
    }
  }

  // The rest fill the empty parts in order. An unknown label is safe only if no choice is left.
  const empty = [...values.keys()].filter((index) => values[index] === undefined);
  for (const [position, { value, meant, isUnknown }] of unplaced.entries()) {
    const part = empty[position];
    const contradicts = meant.length > 0 && !meant.includes(part);
    if (contradicts || (isUnknown && (empty.length > 1 || !areAllSure))) return undefined;
    values[part] = value;
  }
  return values;
}
