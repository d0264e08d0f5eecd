// Reads an answer as people type it. Nothing that is typed is ever run as code.
//
// The text is split into *entries*, each of which is a number and any label that came with it.
// Then the labels, or else the order, say which part of the answer each number is.
import { inOrderOfParts, partsMeantBy } from "./labels.js";
import { plainSpellings } from "./spelling.js";

const LONGEST = 300; // characters

const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?`;
const NUMBER = new RegExp(`^(?<top>${DECIMAL})(?:/(?<bottom>${DECIMAL}))?(?<percent>%?)`);
const LEADING_NUMBER = new RegExp(`^[\\s([{]*${NUMBER.source.slice(1)}`);
// What stands between a label and its number.
const EQUALS = /==?|[≈≃≅→]|(?<=\p{L} ?)~|:|\b(?:is|are|equals?)\b/u;
const GREATER = />=?|[≥⩾]|\b(?:above|over|(?:greater|more) than)\b/;
const LESS = /<=?|[≤⩽]|\b(?:below|under|less than)\b/;
const COMPARISON = new RegExp(`${GREATER.source}|${LESS.source}`);
// In "1 - p = 0.3" and "-w = 2" the label is some other quantity than the one that it names.
const CHANGED_LABEL = /(?:^|[,;])\s*(?:\d+ ?)?- ?\p{L}+\s*=/u;
// What stands between one entry and the next, unless it is inside a label's brackets.
const SEPARATOR = /[,;&\n]|\band\b|(?<=\d) at\b/;
const LAST_SEPARATOR = new RegExp(`(?:${SEPARATOR.source})(?![^(]*\\))`, "g");
const HEDGE =
  /~|\b(?:about|approx(?:imately)?|roughly|around|circa|exactly|answer|ans|i (?:get|got|think)|it's|it)\b/g;
const PRECISION = /\(?(?:to )?\d ?(?:d\.? ?p\b|s\.? ?f\b|decimal places?|sig figs?)\.?\)?/g;
// Beside a number, these words change its value, so they can be neither a label nor a unit.
const ARITHMETIC =
  /^(?:sqrt|root|log|ln|exp|e|sin|cos|tan|sigmoid|σ|pi|π|not|or|times|plus|minus|squared|cubed|half|halves|thirds?|quarters?|hundred|thousand|million|k|less|fewer|lighter|smaller)$/;
const ONE_LETTER_UNITS = ["g", "m", "s", "h"];

class Unreadable extends Error {}

// Each way to read the text as a list with a number for each part of the scheme's answer.
// If there is none, `problem` says why, and shows the form that is wanted.
export function readAnswer(typed, scheme) {
  if (typed.length > LONGEST) return { problem: `That is too long. ${formWanted(scheme)}` };
  const reasons = [];
  for (const group of plainSpellings(typed)) {
    const readings = [];
    for (const text of group) {
      try {
        readings.push(readSpelling(text, scheme));
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        reasons.push(error.message);
      }
    }
    if (readings.length) return { readings };
  }
  return { problem: `${reasons[0]} ${formWanted(scheme)}`.trim() };
}

function formWanted({ names }) {
  if (names.length < 2) return "Type one number, such as 0.67, 2/3 or 67%.";
  const example = names.map((name) => `${name} = …`).join(", ");
  return `Type ${names.length} numbers, either in order or with their names: ${example}`;
}

function readSpelling(text, scheme) {
  const parts = scheme.names.map((name) => [name, ...(scheme.synonyms[name] ?? [])]);
  let plain = text.replace(PRECISION, " ").replace(HEDGE, " ");
  const hasOtherSquare = /\p{L}\^2/u.test(plain) && parts.length > 1 && !`${parts}`.includes("²");
  if (hasOtherSquare || CHANGED_LABEL.test(plain)) {
    throw new Unreadable("That label is not what the question asks for.");
  }
  plain = withoutComparisons(plain, scheme.limit);
  const entries = parts.length > 1 ? labelledEntries(plain, parts) : singleEntries(plain);
  if (entries.length !== scheme.right.length) {
    const count = entries.length === 1 ? "1 number" : `${entries.length} numbers`;
    throw new Unreadable(entries.length ? `That reads as ${count}.` : "");
  }
  if (parts.length < 2) return [entries[0].value];
  const values = inOrderOfParts(entries, parts);
  if (!values) throw new Unreadable("We can't tell which number is which.");
  return values;
}

// One limit may be given as "α > 0.25" or "0.25 < α", and two as "3 < w < 7", "3 to 7" or "3-7".
// `limit` is "above", "below" or "between", or null if the answer is not a limit.
function withoutComparisons(text, limit) {
  const pieces = text.split(COMPARISON);
  if (pieces.length > 1 && !limit) throw new Unreadable("This asks for a value, and not a limit.");
  if (pieces.length === 2 && limit !== "between") {
    const numberIsFirst = hasANumber(pieces[0]) && !hasANumber(pieces[1]);
    const direction = GREATER.test(text) === numberIsFirst ? "below" : "above";
    if (direction !== limit)
      throw new Unreadable(`This asks “${limit} what?”, so check your sign.`);
  }
  const numbers = (pieces.length > 1 ? pieces.filter(hasANumber) : pieces).join(", ");
  if (limit !== "between") return numbers;
  return numbers.replace(/(?<=\d)(?:-| to )(?=-?\d)|\b(?:from|between)\b/g, ", ");
}

function hasANumber(text) {
  return /(?<![\p{L}_\d^])\d/u.test(text);
}

// With one number to find, all that comes before the last = is a label or working. But in
// "2.33 at w = 2", the end only repeats the question.
function singleEntries(text) {
  const withoutCondition = text.replace(/(?<=\d%?),? (?:at|when|for|with|if) .*/, "");
  return bareEntries(withoutCondition.split(EQUALS).at(-1), []);
}

// The entries of a text such as "b = 4.5, w = -0.5". Between two = signs stand a value and a label.
function labelledEntries(text, parts) {
  const pieces = text.split(EQUALS);
  const entries = [];
  let label = "";
  for (const [index, piece] of pieces.entries()) {
    const isLast = index === pieces.length - 1;
    const { values, nextLabel } = isLast ? { values: piece } : splitOffLabel(piece, index === 0);
    const found = bareEntries(values, parts);
    if (found.length) {
      // A label before a whole list, as in "(b, w) = (1, 2)", may name each number in turn.
      const labels = label.split(SEPARATOR);
      if (found.length > 1 && labels.length === found.length) {
        for (const [position, entry] of found.entries()) entry.label = labels[position];
      } else if (label.trim() && (found.length === 1 || !isWholeAnswer(label, found, parts))) {
        found[0].label = label;
      }
      entries.push(...found);
      label = "";
    }
    if (!label.trim()) label = nextLabel ?? ""; // what follows a label, short of its value, is working
  }
  return entries;
}

// Does this label stand for the whole list that follows it, as in "θ = [1, 2]" or "p = 0.2 0.8"?
function isWholeAnswer(label, found, parts) {
  return found.length === parts.length && partsMeantBy(label, parts).length !== 1;
}

// Part the text before an = sign into the `values` that end earlier entries, and the `nextLabel`.
function splitOffLabel(piece, isFirst) {
  const separator = [...piece.matchAll(LAST_SEPARATOR)].at(-1);
  if (separator && hasANumber(piece.slice(0, separator.index))) {
    const end = separator.index + separator[0].length;
    // In "4,67 (λ = 1)" the comma is a decimal point, and 67 is no part of a label.
    if (/^\d+ \(?\p{L}/u.test(piece.slice(end))) throw new Unreadable("");
    return { values: piece.slice(0, end), nextLabel: piece.slice(end) };
  }
  const number = isFirst ? "" : (piece.match(LEADING_NUMBER)?.[0] ?? "");
  const rest = piece.slice(number.length);
  // A number with no label after it is working, as 2/3 is in "p = 2/3 = 0.67".
  if (number && !/^\s+\p{L}|^\s*∂/u.test(rest)) return { values: "", nextLabel: "" };
  return { values: number, nextLabel: rest };
}

// The entries of a text with no = sign. Words may come before each number, or after it.
function bareEntries(text, parts) {
  const words = text.split(new RegExp(`${SEPARATOR.source}|[\\s[\\]{}]`)).flatMap(withoutBrackets);
  const numbers = [];
  const wordsBefore = [[]]; // each number, and then those after the last
  for (const word of words.filter(Boolean)) {
    const number = readNumber(word);
    if (number) {
      numbers.push(number.value);
      wordsBefore.push(number.unit ? [number.unit] : []);
    } else {
      wordsBefore.at(-1).push(checkedWord(word, parts));
    }
  }
  const labels = wordsBefore.map((each) => each.join(" "));
  if (labels[0]) return numbers.map((value, index) => ({ value, label: labels[index] }));

  // Words after the numbers are their labels if they name different parts, and otherwise units.
  const named = labels.slice(1).map((label) => partsMeantBy(label, parts, false));
  const areLabels = new Set(named.map(String)).size > 1;
  const labelAfter = (index) => (areLabels && named[index].length === 1 ? labels[index + 1] : "");
  return numbers.map((value, index) => ({ value, label: labelAfter(index) }));
}

// Round brackets may enclose a list. Joined on to a word or a number, they are a calculation.
function withoutBrackets(word) {
  return /[\p{L}\d]\(|\)[\p{L}\d]/u.test(word) ? [word] : word.split(/[()]/);
}

// The `value` of a word such as 2/3, 67% or 208mm, and any `unit`. Undefined if it is no number.
function readNumber(word) {
  const match = word.match(NUMBER);
  if (!match) return undefined;
  const unit = word.slice(match[0].length);
  const isAUnit =
    unit.length === 1 ? ONE_LETTER_UNITS.includes(unit) : /^\p{L}[\p{L}/]*2?$/u.test(unit);
  if (unit && (!isAUnit || ARITHMETIC.test(unit))) throw notANumber(word);
  const { top, bottom = 1, percent } = match.groups;
  if (Number(bottom) === 0) throw new Unreadable(`“${word}” divides by zero.`);
  return { value: top / bottom / (percent ? 100 : 1), unit };
}

// A word that stands beside a number, once we know that it leaves the number's value alone.
function checkedWord(word, parts) {
  const isInAName = parts.flat().some((name) => name.toLowerCase().split(/[ -]/).includes(word));
  const isPlain =
    /^[\p{L}∂][\p{L}\d∂_/'.^-]*$/u.test(word) && !ARITHMETIC.test(word) && !/^e\^/.test(word);
  if (!isInAName && !isPlain) throw notANumber(word);
  return word;
}

function notANumber(word) {
  return new Unreadable(`“${word.slice(0, 30)}” is not a number, so work it out first.`);
}
