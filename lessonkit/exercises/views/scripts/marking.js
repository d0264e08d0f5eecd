// Marks a typed answer by its mark scheme, which authoring/scheme.py makes.
import { readAnswer } from "./typed_answer.js";
import { readFormula } from "./typed_formula.js";

const UNRECOGNISED =
  "That is not a mistake that we recognise. Check each step, or see the working.";
const ROUNDED = "That is very close. If you rounded a number, type it exactly, as 1/3 or log(2).";

// A `status` of "right" or "wrong", an `explanation`, and the `share` of the answer's parts that are
// right. What can't be read gets no status.
export function mark(scheme, typed) {
  return scheme.form === "formula" ? markFormula(scheme, typed) : markNumbers(scheme, typed);
}

function markNumbers(scheme, typed) {
  const { readings, problem } = readAnswer(typed, scheme);
  if (problem) return { status: "", explanation: problem, isUnreadable: true, share: 0 };

  const isWrong = (_, k) => Math.abs(readings[0][k] - scheme.right[k]) > scheme.tolerance;
  const wrongParts = scheme.names.filter(isWrong);
  const share = scheme.names.length && 1 - wrongParts.length / scheme.names.length;

  for (const { status, explanation, values, tolerance } of scheme.known) {
    const fits = (reading) => reading.every((given, k) => Math.abs(given - values[k]) <= tolerance);
    if (readings.some(fits)) return { status, explanation, share: status === "right" ? 1 : share };
  }

  if (share === 0) return { status: "wrong", explanation: UNRECOGNISED, share };
  const listed = new Intl.ListFormat("en-GB").format(wrongParts);
  return { status: "wrong", explanation: `Look again at ${listed}. The rest is right.`, share };
}

const near = (one, other) => Math.abs(one - other) <= 1e-7 * Math.abs(other) + 1e-11;
const nearly = (one, other) => Math.abs(one - other) <= 0.005 * Math.abs(other);
const agree = (values, others) => values.every((value, k) => near(value, others[k]));

function markFormula({ points, synonyms, known, right }, typed) {
  const { readings, problem } = readFormula(typed, Object.keys(points[0]), synonyms);
  if (problem) return { status: "", explanation: problem, isUnreadable: true, share: 0 };

  const valuesOfEach = readings.map((formula) => points.map(formula));
  for (const { status, explanation, values } of known) {
    if (valuesOfEach.some((given) => agree(given, values))) {
      return { status, explanation, share: status === "right" ? 1 : 0 };
    }
  }
  if (valuesOfEach.some((given) => given.every((value, k) => nearly(value, right[k])))) {
    return { status: "", explanation: ROUNDED, share: 0 };
  }
  const explanation = valuesOfEach.map((given) => commonSlip(given, right)).find(Boolean);
  if (explanation) return { status: "wrong", explanation, share: 0 };
  const example = counterexample(points, valuesOfEach[0], right);
  return { status: "wrong", explanation: example, mistake: "another formula", share: 0 };
}

function commonSlip(given, right) {
  if (right.every((value) => near(value, right[0]))) return undefined; // any constant would fit
  const largest = right.indexOf(right.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0]);
  const factor = given[largest] / right[largest];
  const offset = given[0] - right[0];
  const isRightAfter = (undo) => agree(given.map(undo), right);
  if (isRightAfter((value) => -value)) return "The size is right, but the sign is wrong.";
  if (isRightAfter((value) => value / factor)) {
    return `Yours is ${short(factor)} times the right formula. Look for a constant factor.`;
  }
  if (isRightAfter((value) => value - offset)) {
    return "Yours differs from the right formula by a constant term.";
  }
}

function counterexample(points, given, right) {
  const index = given.findIndex((value, k) => !near(value, right[k]));
  const settings = Object.entries(points[index]).map(
    ([name, value]) => `${name} = ${short(value)}`,
  );
  const where = new Intl.ListFormat("en-GB").format(settings);
  // Show as many digits as it takes to tell the two apart.
  const digits = short(given[index]) === short(right[index]) ? 9 : 3;
  const yours = Number.isFinite(given[index])
    ? `is ${short(given[index], digits)}`
    : "has no value";
  const wanted = short(right[index], digits);
  return `That is not equivalent. Where ${where}, yours ${yours}, and the right formula is ${wanted}.`;
}

function short(value, digits = 3) {
  return String(Number(value.toPrecision(digits))).replace("-", "−");
}
