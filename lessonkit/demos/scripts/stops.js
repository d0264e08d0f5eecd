// A control's stops: those that it may go to next, and the one that a typed number means.

const SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NEARBY_STOPS = 4; // so many on each side are within a few presses of an arrow key
const RANK_OF_ENDS = 3; // Home and End are about as likely as a stop that is this far away

// Some sliders have more stops than a hand can tell apart. A drag then lands on every second or
// third, so that they can be ready in time. The arrow keys still reach them all.
export const dragStride = (stops) => (stops > 200 ? Math.ceil(stops / 120) : 1);

// The states that moving one control leads to from this one, the likeliest first.
// `aim` is how far along the control the mouse is, from 0 to 1, if the mouse is over it.
export function statesAlong(plan, controlIndex, state, aim) {
  const { kind, stops = 0 } = plan.controls[controlIndex];
  const here = state[controlIndex];
  if (kind === "toggle") return [state.with(controlIndex, !here)];

  const aimedAt = aim === undefined ? here : aim * (stops - 1);
  function rank(stop) {
    if (stop === 0 || stop === stops - 1) return RANK_OF_ENDS;
    const distance = Math.min(Math.abs(stop - here), Math.abs(stop - aimedAt));
    const isEasilyReached = distance <= NEARBY_STOPS || stop % dragStride(stops) === 0;
    return isEasilyReached ? distance : stops + distance;
  }
  const order = [...Array(stops).keys()].sort((one, other) => rank(one) - rank(other));
  return order.map((stop) => state.with(controlIndex, stop));
}

// The stop whose label is nearest to what was typed, or -1 if that is no number.
export function nearestStop(labels, typed) {
  if (labels.includes(typed.trim())) return labels.indexOf(typed.trim());
  const gaps = labels.map((label) => Math.abs(numberIn(label) - numberIn(typed)));
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
}

// The number in a read-out, as a lesson writes it or a person types it: −1,500, 0,5, 3 × 10⁻⁴, 5%.
function numberIn(text) {
  const plain = text
    .replace(/(\d) *[×x*] *10\^?(?=[⁻⁰¹²³⁴-⁹]|(?<=\^))/, "$1e") // times a power of ten
    .replace(/10(\^|(?=[⁻⁰¹²³⁴-⁹]))/, "1e") // a power of ten alone
    .replace(/[⁰¹²³⁴-⁹]/g, (digit) => SUPERSCRIPT_DIGITS.indexOf(digit))
    .replace(/[−⁻]/g, "-")
    .replace(/(?<=[1-9]\d*),(?=\d{3}(?!\d))/g, "") // commas between thousands
    .replace(",", "."); // a decimal comma
  return parseFloat(plain.match(/-?\.?\d.*/)?.[0]);
}
