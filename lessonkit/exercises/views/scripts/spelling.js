// Rewrites the many ways in which people and their keyboards spell a number as one plain way.

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SMALL_NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const WHOLE_WORD = new RegExp(`^\\s*(minus )?(${SMALL_NUMBERS.join("|")})\\.?\\s*$`);

// Each is tried in turn on the whole text.
const REWRITES = [
  [/[\u200b-\u200f\u2060\ufeff]/g, ""], // invisible characters, which come with pasted text
  [/[−–—‐‑‒]/g, "-"],
  [/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, sign) => ` ${Number(whole) + vulgarFraction(sign)}`],
  [/(?<=10)[⁻⁺]?[⁰¹²³⁴-⁹]+/g, (power) => `^${loweredPower(power)}`],
  [/(?<=\d)[⁻⁰¹²³⁴-⁹]/g, "^$&"], // so that 3² is not taken for 32
  [/.+/s, (text) => text.normalize("NFKC").toLowerCase()], // wide digits, subscripts and so on
  [/\\d?frac\{([^{}]*)\}\{([^{}]*)\}/g, "$1/$2"],
  [/[$£€¥\\"“”`]/g, " "],
  [/[‘’′]/g, "'"],
  [/(?<=\d)[·٫](?=\d)/g, "."],
  [/(?<=\d)'(?=\d{3}\b)/g, ""],
  [WHOLE_WORD, (_, minus, word) => `${minus ?? ""}${SMALL_NUMBERS.indexOf(word)}`],
  [/^\s*(a |one )?half\.?\s*$/g, "1/2"],
  [/\b(minus|negative) (?=[\d.])/g, "-"],
  [/(?<=\d) ?(per ?cent\b|pct\b|%)/g, "%"],
  [/(?<=\d) ?[×x*·] ?10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g, "e$1"],
  [/\b10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g, "1e$1"],
  [/(?<=\d) ?(?:[/÷⁄:∶]|out of|over|in) ?(?=[-+]?\.?\d)/g, "/"],
  [/(?<![\p{L}\d])([-+]) +(?=[\d.])/gu, "$1"],
  [/\.{2,}|[!?]|\.(?=\s|$)/g, " "], // the end of a sentence, or the dots after 0.333
];

// Some spellings can be read in more than one way. How many numbers are wanted usually settles it.
const COMMAS = [
  (text) => text.replace(/(?<=\d),(?=\d)/g, "."), // 0,67
  (text) => text.replace(/(?<=\d)(?<!\b0),(?=\d{3}\b)/g, ""), // 1,010
  (text) => text, // 1,2 as two numbers
];
const SPACES = [
  (text) => text,
  (text) => text.replace(/(?<=(?<![\d.,])[1-9]\d{0,2}) (?=\d{3}\b)/g, ""), // 1 010
  (text) => text.replace(/(?<![\d.])(\d+) (\d+)\/(\d+)/g, mixedNumber), // 1 1/2
  (text) => text.replace(/(?<=\d) to (?=\d)/g, "/"), // 1 to 3, as a ratio
];

// Each plain text that the typed one could mean, with the likeliest first.
export function plainSpellings(typed) {
  let text = typed;
  for (const [pattern, replacement] of REWRITES) {
    text = text.replace(pattern, replacement);
  }
  const spellings = SPACES.flatMap((spaces) => COMMAS.map((commas) => commas(spaces(text))));
  return [...new Set(spellings)];
}

// The value of a sign such as ⅔.
function vulgarFraction(sign) {
  const [top, bottom] = sign.normalize("NFKD").split("⁄");
  return top / bottom;
}

// ⁻³ as -3.
function loweredPower(power) {
  const lowered = (sign) => ({ "⁻": "-", "⁺": "" })[sign] ?? RAISED.indexOf(sign);
  return [...power].map(lowered).join("");
}

function mixedNumber(all, whole, top, bottom) {
  return Number(top) < Number(bottom) ? Number(whole) + top / bottom : all;
}
