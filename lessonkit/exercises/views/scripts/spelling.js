// Rewrites the many ways in which people and their keyboards spell a number as one plain way.

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SMALL_NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const NUMBER_WORD = new RegExp(`\\b(?:${SMALL_NUMBERS.join("|")})\\b`, "g");
const ORDINALS = ["first", "second", "third", "fourth"];
const REMARK = /(?<=[\d%]\s*\p{L}*\s*)\(([^()]*\p{L}[^()]*)\)/gu; // in brackets, after a number

// Each is tried in turn on the whole text.
const REWRITES = [
  [/[\u200b-\u200f\u2060\ufeff]/g, ""], // invisible characters, which come with pasted text
  [/[−–—‐‑‒]/g, "-"],
  [/(\d*) ?([¼-¾⅐-⅞])/g, (_, whole, sign) => ` ${Number(whole) + vulgarFraction(sign)}`],
  [/(?<=10)[⁻⁺]?[⁰¹²³⁴-⁹]+/g, (power) => `^${loweredPower(power)}`],
  [/(?<=\d)[⁻⁰¹²³⁴-⁹]/g, "^$&"], // so that 3² is not taken for 32
  [/(?<=\p{L})²/gu, "^2"],
  [/.+/s, (text) => text.normalize("NFKC").toLowerCase()], // wide digits, subscripts and so on
  [/\\d?frac\{([^{}]*)\}\{([^{}]*)\}/g, "$1/$2"],
  [/[$£€¥\\"“”`]/g, " "],
  [/[‘’′]/g, "'"],
  [/(?<=\d)[·٫](?=\d)/g, "."],
  [/(?<=\d)'(?=\d{3}\b)/g, ""],
  [/->|=>/g, "→"],
  [/\b([1-4])(?:st|nd|rd|th)\b/g, (_, digit) => ORDINALS[digit - 1]],
  [/(?<=\d) times\b(?! *[-\d(])/g, ""],
  [/^\s*(a |one )?half\.?\s*$/g, "1/2"],
  [/\b(minus|negative) (?=[\d.])/g, "-"],
  [/(?<=\d) ?(per ?cent\b|pct\b|%)/g, "%"],
  [/(?<=\d) ?[×x*·] ?10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g, "e$1"],
  [/\b10 ?(?:\^|\*\*) ?[({]?([-+]?\d+)[)}]?/g, "1e$1"],
  [/(?<=\d)(?! \/ |: ) ?(?:[/÷⁄:∶]|out of|over|in) ?(?=[-+]?\.?\d)/g, "/"],
  [/(?<![\p{L}\d])([-+]) +(?=[\d.])/gu, "$1"],
  [/\.{2,}|[!?]|\.(?=\s|$)/g, " "], // the end of a sentence, or the dots after 0.333
];

// Some spellings can be read in more than one way. How many numbers are wanted usually settles it.
const COMMAS = [
  (text) => text.replace(/(?<=\d),(?=\d)/g, "."), // 0,67
  (text) => text.replace(/(?<=\d)(?<!\b0),(?=\d{3}\b)/g, ""), // 1,010
  (text) => text, // 1,2 as two numbers
];
const OTHERS = [
  (text) => text.replace(/(?<=\d) \/ (?=[-.\d])/g, "/"), // 2 / 3
  (text) => text.replace(/ \/ |(?<=\d) ?→ ?/g, ", "), // 2 / 3 and 2 → 3 as two numbers
  (text) => text.replace(REMARK, ", $1,"), // 4.67 (λ = 1) as two numbers
  (text) => text.replace(REMARK, " ").replace(/\bwith \d+ \p{L}+/gu, " "), // 0.92 (11 of 12 pairs)
  (text) =>
    text.replace(NUMBER_WORD, (word) => SMALL_NUMBERS.indexOf(word)).replace(/minus /g, "-"),
  (text) => text.replace(/(?<=(?<![\d.,])[1-9]\d{0,2}) (?=\d{3}\b)/g, ""), // 1 010
  (text) => text.replace(/(?<![\d.])(\d+) (\d+)\/(\d+)/g, mixedNumber), // 1 1/2
  (text) => text.replace(/(?<=\d) to (?=\d)/g, "/"), // 1 to 3, as a ratio
];

// The plain texts that the typed one could mean, in groups, with the likeliest group first.
// Those in one group differ only in what their commas mean, and are all as likely.
export function plainSpellings(typed) {
  let text = typed;
  for (const [pattern, replacement] of REWRITES) {
    text = text.replace(pattern, replacement);
  }
  return OTHERS.map((other) => COMMAS.map((commas) => commas(other(text))));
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
