// What the buttons do, and which states each control leads to. Nothing here needs Jupyter.
// `controls` has `plan`, as scene.py makes it, `read()` for the state, and `write(state)`.
const PLAY_MS = 140;
const PLAY_FRAMES = 50;
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

// Some sliders have more stops than a hand can tell apart. A drag then lands on every second or
// third, so that they can be ready in time. The arrow keys still reach them all.
export const dragStride = (stops) => (stops > 200 ? Math.ceil(stops / 120) : 1);

// The stops of control k, likeliest first. `aim` is how far along it the mouse is, from 0 to 1.
export function along(plan, k, aim) {
  const { kind, stops = 0 } = plan.controls[k];
  if (kind === "toggle") return (state) => [state.with(k, !state[k])];
  return (state) => {
    const aimed = aim === undefined ? state[k] : aim * (stops - 1);
    function delay(stop) {
      if (stop === 0 || stop === stops - 1) return 3; // Home and End
      const distance = Math.min(Math.abs(stop - state[k]), Math.abs(stop - aimed));
      return distance <= 4 || stop % dragStride(stops) === 0 ? distance : stops + distance;
    }
    const order = [...Array(stops).keys()].sort((a, b) => delay(a) - delay(b));
    return order.map((stop) => state.with(k, stop));
  };
}

// The number in a read-out, as a lesson writes it or a person types it: −1,500, 0,5, 3 × 10⁻⁴, 5%.
function numberIn(text) {
  const plain = text
    .replace(/(\d) *[×x*] *10\^?(?=[⁻⁰¹²³⁴-⁹]|(?<=\^))/, "$1e")
    .replace(/10(\^|(?=[⁻⁰¹²³⁴-⁹]))/, "1e")
    .replace(/[⁰¹²³⁴-⁹]/g, (digit) => RAISED.indexOf(digit))
    .replace(/[−⁻]/g, "-")
    .replace(/(?<=[1-9]\d*),(?=\d{3}(?!\d))/g, "")
    .replace(",", ".");
  return parseFloat(plain.match(/-?\.?\d.*/)?.[0]);
}

// The stop whose label is nearest to what was typed, or -1 if that is no number.
export function nearestStop(labels, typed) {
  if (labels.includes(typed.trim())) return labels.indexOf(typed.trim());
  const gaps = labels.map((label) => Math.abs(numberIn(label) - numberIn(typed)));
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
}

// Play and Step. Play moves on only once a frame has been shown, so it skips none.
export class Playback {
  playing = false;
  #timer;
  #moved = 0;

  constructor(controls, player, onchange) {
    Object.assign(this, { controls, player, onchange });
    this.k = controls.plan.controls.findIndex(({ kind }) => kind === "steps");
    this.last = controls.plan.controls[this.k]?.stops - 1;
    player.onshow = () => this.#pace();
  }

  // The states that Play will go through.
  ahead = (state) => {
    const stride = Math.ceil(this.last / PLAY_FRAMES);
    const stops = state[this.k] === this.last ? [0] : [Math.min(this.last, state[this.k] + stride)];
    while (stops.at(-1) < this.last) stops.push(Math.min(this.last, stops.at(-1) + stride));
    return stops.map((stop) => state.with(this.k, stop));
  };

  play(playing) {
    if (playing === this.playing) return;
    clearTimeout(this.#timer);
    this.player.caption.setAttribute("aria-busy", (this.playing = playing));
    this.onchange();
    if (playing) this.#advance();
  }

  step() {
    this.play(false);
    const state = this.controls.read();
    this.controls.write(state.with(this.k, (state[this.k] + 1) % (this.last + 1)));
  }

  #advance() {
    this.#moved = performance.now();
    this.controls.write(this.ahead(this.controls.read())[0]);
  }

  #pace() {
    clearTimeout(this.#timer);
    if (!this.playing || !this.player.current) return;
    if (this.controls.read()[this.k] === this.last) return this.play(false);
    this.#timer = setTimeout(() => this.#advance(), this.#moved + PLAY_MS - performance.now());
  }
}
