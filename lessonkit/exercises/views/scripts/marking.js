// Marks a typed answer by its mark scheme, which authoring/scheme.py makes.
import { readAnswer } from "./typed_answer.js";

const UNRECOGNISED =
  "That is not a mistake that we recognise. Check each step, or see the working.";

// A `status` of "right" or "wrong", and an `explanation`. What can't be read gets no status.
export function mark(scheme, typed) {
  const { readings, problem } = readAnswer(typed, scheme);
  if (problem) return { status: "", explanation: problem };

  for (const { status, explanation, values, tolerance } of scheme.known) {
    const fits = (reading) => reading.every((given, k) => Math.abs(given - values[k]) <= tolerance);
    if (readings.some(fits)) return { status, explanation };
  }

  const isWrong = (_, k) => Math.abs(readings[0][k] - scheme.right[k]) > scheme.tolerance;
  const wrongParts = scheme.names.filter(isWrong);
  if (wrongParts.length === scheme.names.length)
    return { status: "wrong", explanation: UNRECOGNISED };
  const listed = new Intl.ListFormat("en-GB").format(wrongParts);
  return { status: "wrong", explanation: `Look again at ${listed}. The rest is right.` };
}
