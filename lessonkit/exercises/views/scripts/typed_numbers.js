// Reads numbers as people type them. Nothing that is typed is ever run as code.

const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?`;
const NUMBER = new RegExp(`^(?<top>${DECIMAL})(?:/(?<bottom>${DECIMAL}))?(?<percent>%?)$`);
// What comes before a number in "new w = 2" or "∂L/∂w ≈ 2".
const LABEL = /(?<![\d.])(?:(?!\d)[\p{L}\p{N}_]+(?![\p{L}\p{N}_])|[∂/'’ ])*[=≈]/gu;
const PUNCTUATION = /[[\](){};]|\band\b|\.\s*$/g;
const VULGAR_FRACTION = /(\d*)([¼-¾⅐-⅞])/g;
const SPACE_INSIDE_A_NUMBER = /\s+(?=[/%])|(?<=[-+/])\s+/g;

// A comma between digits may be a decimal mark, or mark thousands, or part two numbers.
const WAYS_TO_READ_COMMAS = [
  (text) => text.replace(/(?<=\d),(?=\d)/g, "."),
  (text) => text.replace(/(?<=\d)(?<!\b0),(?=\d{3}\b)/g, ""),
  (text) => text,
];

// Each way to read the text as `count` numbers. If there is none, `problem` says why.
export function readNumbers(typed, count) {
  const text = typed
    .toLowerCase()
    .replace(/[−–—]/g, "-")
    .replace(VULGAR_FRACTION, asDecimal)
    .replace(LABEL, " ")
    .replace(PUNCTUATION, " ")
    .replace(SPACE_INSIDE_A_NUMBER, "");
  const attempts = WAYS_TO_READ_COMMAS.map((readCommas) => readWords(readCommas(text)));
  const readable = attempts.filter(({ problem }) => !problem).map(({ values }) => values);
  if (!readable.length) return { problem: attempts[0].problem };

  const readings = readable.filter((values) => values.length === count);
  if (readings.length) return { readings };
  if (count === 1) return { problem: "Type one number, such as 0.67, 2/3 or 67%." };
  return {
    problem: `Type ${count} numbers, with a space after each. You have ${readable[0].length}.`,
  };
}

// 1½ as 1.5.
function asDecimal(_, whole, fraction) {
  const [top, bottom] = fraction.normalize("NFKD").split("⁄");
  return Number(whole) + top / bottom;
}

// The `values` of the text's words, or the `problem` with the first that is not a number.
function readWords(text) {
  const values = [];
  for (const word of text.match(/[^\s,]+/g) ?? []) {
    const quoted = `“${word.slice(0, 30)}”`;
    const { top, bottom = 1, percent } = word.match(NUMBER)?.groups ?? {};
    if (!top)
      return { problem: `${quoted} is not a number. Work it out, and type 0.67, 2/3 or 67%.` };
    if (Number(bottom) === 0) return { problem: `${quoted} divides by zero.` };
    values.push(top / bottom / (percent ? 100 : 1));
  }
  return { values };
}
