// Splits a typed formula into numbers, variables, functions and signs.

const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const logit = (p) => Math.log(p / (1 - p));
const { exp, log, sqrt, abs, sign, sin, cos, tan, tanh, max, min } = Math;
const FUNCTIONS = {
  ...{ exp, log, ln: log, sqrt, "√": sqrt, abs, sign, sgn: sign, sin, cos, tan, tanh, max, min },
  ...{ sigmoid, sigma: sigmoid, σ: sigmoid, logit },
};
const CONSTANTS = { e: Math.E, pi: Math.PI, π: Math.PI };
// How to spell a Greek letter on a keyboard that has none.
const GREEK = Object.fromEntries(
  `α:alpha β:beta γ:gamma δ:delta ε:epsilon,eps η:eta θ:theta κ:kappa λ:lambda,lam μ:mu ρ:rho
  π:pi σ:sigma τ:tau φ:phi`
    .split(/\s+/)
    .map((entry) => [entry[0], entry.slice(2).split(",")]),
);

// Each is tried in turn on the whole text.
const REWRITES = [
  [/^.*((?<![<>])=|←|<- )/s, ""], // the left-hand side
  [/[⁻⁺⁰¹²³⁴-⁹ⁿᶻˣʸ]+/g, "^($&)"],
  [/[¼-¾⅐-⅞]/g, "($&)"],
  [/.+/s, (text) => text.normalize("NFKC")], // wide digits, subscripts and so on
  [/[−–—‐‑‒]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅∙]|\\cdot|\\times/g, "*"],
  [/[÷⁄]/g, "/"],
  [/\\(left|right|[bB]igg?[lr]?|[,;! ])|\b(np|math)\.|[$`]|[\u200b-\u200f\u2060\ufeff]/g, ""],
  [/_\{(\w+)\}|_/g, "$1"],
  [/\\[dt]?frac\s*(\d)(\d)/g, "($1/$2)"],
  [/\\[dt]?frac/g, " frac"],
  [/\\/g, " "],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/[.,]\s*$/, ""],
];

export class Unreadable extends Error {}

// Each token has a `type`: "number" with a `value`, "variable" with a `name`, "function" with an
// `apply`, "frac", or else the sign itself.
export function tokensOf(typed, variables, synonyms) {
  let text = typed;
  for (const [pattern, replacement] of REWRITES) text = text.replace(pattern, replacement);
  if (!/max|min/i.test(text)) text = text.replace(/(?<=\d),(?=\d)/g, "."); // a decimal comma

  if (/[<>≤≥]/.test(text)) throw new Unreadable("Type the formula alone, with no < or >.");

  const words = vocabulary(variables, synonyms);
  const tokens = [];
  for (const [piece] of text.matchAll(
    /(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|√|\p{L}[\p{L}\p{M}\d]*(?:\.\d+)?|\S/gu,
  )) {
    if (/^\.?\d/.test(piece)) tokens.push({ type: "number", value: Number(piece) });
    else if (/^[-+*/^()|,]$/.test(piece)) tokens.push({ type: piece });
    else tokens.push(...splitIntoWords(piece, words, variables));
  }
  return tokens;
}

// Every spelling that means something here, with its token, and the longest first.
function vocabulary(variables, synonyms) {
  const words = new Map([["frac", { type: "frac" }]]);
  for (const [word, apply] of Object.entries(FUNCTIONS))
    words.set(word, { type: "function", apply });
  for (const [word, value] of Object.entries(CONSTANTS)) {
    words.set(word, { type: "number", value, isNamed: true });
  }
  for (const name of variables) {
    const inLatin = (GREEK[name[0]] ?? []).map((word) => word + name.slice(1));
    for (const spelling of [name, ...inLatin, ...(synonyms[name] ?? [])]) {
      words.set(spelling.normalize("NFKC").replaceAll("_", ""), { type: "variable", name });
    }
  }
  return [...words].sort(([one], [other]) => other.length - one.length);
}

// Letters with nothing between them are a product, as in "wx". Capitals matter only if they must.
function splitIntoWords(letters, words, variables) {
  const tokens = [];
  let rest = letters;
  while (rest) {
    const digits = tokens.at(-1)?.type === "function" && rest.match(/^[\d.]+/)?.[0]; // as in ln2
    if (digits) {
      tokens.push({ type: "number", value: Number(digits) });
      rest = rest.slice(digits.length);
      continue;
    }
    const fits = words.filter(([word]) => rest.toLowerCase().startsWith(word.toLowerCase()));
    const longest = fits.filter(([word]) => word.length === fits[0][0].length);
    const [word, token] = longest.find(([each]) => rest.startsWith(each)) ?? longest[0] ?? [];
    if (!word) throw new Unreadable(whyUnknown(letters, rest[0], variables));
    tokens.push(token);
    rest = rest.slice(word.length);
  }
  return tokens;
}

function whyUnknown(letters, unknown, variables) {
  if (/\d/.test(unknown)) return `In “${letters}”, put * or ^ between the letter and the number.`;
  const place = letters === unknown ? "" : ` in “${letters}”`;
  const allowed = new Intl.ListFormat("en-GB").format(variables);
  return `We can't read “${unknown}”${place}. The letters to use are ${allowed}.`;
}
