// Play and Step. Play moves on only once a frame has been shown, so it skips none.

const FRAME_MS = 140;
const MOST_FRAMES = 50; // with more stops than this, Play takes several at a time

export class Playback {
  playing = false;
  controlIndex; // of the Steps control, or -1 if the demo has none
  #controls;
  #player;
  #onchange;
  #lastStop;
  #timer;
  #movedAt = 0;

  // `onchange` is called when playing starts or stops.
  constructor(controls, player, onchange) {
    this.#controls = controls;
    this.#player = player;
    this.#onchange = onchange;
    this.controlIndex = controls.plan.controls.findIndex(({ kind }) => kind === "steps");
    this.#lastStop = controls.plan.controls[this.controlIndex]?.stops - 1;
    player.onshow = () => this.#scheduleNext();
  }

  // The states that Play will go through from this one. From the last stop, it starts again.
  statesAhead = (state) => {
    const stride = Math.ceil(this.#lastStop / MOST_FRAMES);
    const after = (stop) => Math.min(this.#lastStop, stop + stride);
    const here = state[this.controlIndex];
    const stops = [here === this.#lastStop ? 0 : after(here)];
    while (stops.at(-1) < this.#lastStop) stops.push(after(stops.at(-1)));
    return stops.map((stop) => state.with(this.controlIndex, stop));
  };

  pause() {
    if (this.playing) this.toggle();
  }

  // Play if paused, and pause if playing.
  toggle() {
    clearTimeout(this.#timer);
    this.playing = !this.playing;
    // A screen reader should not read out every caption on the way.
    this.#player.display.caption.setAttribute("aria-busy", this.playing);
    this.#onchange();
    if (this.playing) this.#advance();
  }

  // Move on by one stop, or from the last to the first.
  step() {
    this.pause();
    const state = this.#controls.read();
    const next = (state[this.controlIndex] + 1) % (this.#lastStop + 1);
    this.#controls.write(state.with(this.controlIndex, next));
  }

  #advance() {
    this.#movedAt = performance.now();
    const [next] = this.statesAhead(this.#controls.read());
    this.#controls.write(next);
  }

  #scheduleNext() {
    clearTimeout(this.#timer);
    if (!this.playing || !this.#player.isUpToDate) return;
    if (this.#controls.read()[this.controlIndex] === this.#lastStop) {
      this.pause();
      return;
    }
    const timeLeft = this.#movedAt + FRAME_MS - performance.now();
    this.#timer = setTimeout(() => this.#advance(), timeLeft);
  }
}
