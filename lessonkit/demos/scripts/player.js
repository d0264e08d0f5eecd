// Shows the frame for a state, keeps the frames that it has met, and asks a source for others.
// A source has `ask(request)` and `waiting`, the words to show if it is slow. It replies through
// `receive`, in order, and exactly one reply `answers` each request, by its `id`.
// A source whose packets are not those of frame_sender.py has its own `unpack`. Nothing here needs Jupyter.
import { element } from "../../notebook/scripts/dom.js";
import { paint, prepare } from "./paint.js";

const MOST_LETTERS = 8e6; // of frames kept, after which all are forgotten
const MOST_AHEAD = 500;
const SLOW_MS = 500; // for so long, a picture may lag its controls unmarked
const DWELL_MS = 100; // before looking ahead, which would be in the way of a click at once
const NARROW = 560;
const CAPTION_LETTERS = 280; // room kept for a caption, so that the page below never jumps

async function unpack(packet) {
  const stream = new Response(packet).body.pipeThrough(new DecompressionStream("deflate"));
  const text = await new Response(stream).text();
  const [frame, ...parts] = text.split("\n").map((line) => JSON.parse(line));
  await prepare(parts.flat());
  return { frame, parts, letters: text.length };
}

export class Player {
  #source;
  #state;
  #narrow = false;
  #ahead = () => [];
  #inbox = Promise.resolve();
  #name;
  #frames;
  #parts;
  #letters;
  #request; // the latest
  #count = 0;
  #unanswered;
  #changed; // since the latest request
  #overtaken; // a later state than the request's has been shown
  #shown;
  #slow;
  #dwell;
  #width;
  picture; // the last that could be drawn: its `size`, `panels` and `marks`
  onshow = () => {};

  constructor(el, source, state) {
    el.classList.add("ll-screen", "mathjax_ignore");
    [this.el, this.#source, this.#state] = [el, source, state];
    this.stage = element("div", el, { class: "ll-stage" });
    this.canvas = element("canvas", this.stage, { role: "img", "aria-label": "No picture" });
    element("p", this.stage, { class: "ll-waiting", role: "alert" }).textContent = source.waiting;
    this.caption = element("p", el, { class: "ll-caption", role: "status", "aria-live": "polite" });
    this.forget();
    this.sizes = new ResizeObserver(() => requestAnimationFrame(this.#measure));
    for (const node of [el, this.stage]) this.sizes.observe(node);
    window.addEventListener("resize", this.#measure); // zooming changes only the density
  }

  close() {
    clearTimeout(this.#slow);
    clearTimeout(this.#dwell);
    this.sizes.disconnect();
    window.removeEventListener("resize", this.#measure);
  }

  // Is the picture the one for the controls as they stand?
  get current() {
    return JSON.stringify(this.#shown?.state) === JSON.stringify(this.#state);
  }

  go(state = this.#state) {
    const frame = this.#kept((this.#state = state));
    if (frame) this.#overtaken = true;
    this.#changed = true;
    this.#show(frame);
    this.#ask();
  }

  // `ahead(state)` lists the states that may be wanted next, the likeliest first.
  expect(ahead) {
    this.#ahead = ahead;
    this.#dwell ??= setTimeout(() => {
      this.#dwell = undefined;
      this.go();
    }, DWELL_MS);
  }

  // Take a new name, so that the source forgets too, and late replies are known for what they are.
  forget() {
    this.#name = Math.random().toString(36).slice(2, 10);
    [this.#frames, this.#parts, this.#letters] = [new Map(), new Map(), 0];
    [this.#request, this.#unanswered] = [{ ahead: [] }, false];
  }

  // A packet for no `player` in particular is complete in itself. `anew` voids all earlier frames.
  receive({ player, answers, anew }, [packet]) {
    const unpacked = packet && (this.#source.unpack ?? unpack)(packet);
    this.#inbox = this.#inbox.catch(console.error).then(async () => {
      const contents = await unpacked;
      if (player && player !== this.#name) return;
      if (anew) this.forget();
      const frame = contents && this.#keep(contents, Boolean(player));
      // In a drag an answer is behind the hand, but it may still be ahead of the picture.
      const answered = answers === this.#count;
      const nearer = answered && !this.#overtaken && this.#kept(this.#request.now);
      this.#show(this.#kept(this.#state) || nearer || ((anew || !this.#shown) && frame));
      if (answered) this.#unanswered = false;
      if (!player) this.#changed = true;
      this.#ask();
    });
  }

  #kept(state) {
    return this.#frames.get(JSON.stringify([state, this.#narrow]));
  }

  #keep({ frame, parts, letters }, replace) {
    frame.new.forEach((name, k) => this.#parts.set(name, parts[k]));
    frame.parts = frame.parts.map((name) => this.#parts.get(name));
    const key = JSON.stringify([frame.state, frame.narrow]);
    if (replace || !this.#frames.has(key)) this.#frames.set(key, frame);
    this.#letters += letters;
    return frame;
  }

  // One request at a time, so that a drag never builds a backlog. But a frame that is needed now
  // does not wait behind a request that only looked ahead.
  #ask() {
    if (this.#changed && this.#letters > MOST_LETTERS) this.forget();
    const waiting = this.#unanswered && (this.#request.now || this.#kept(this.#state));
    if (waiting || !this.#changed) return;
    this.#changed = false;
    const lacking = (state) => !this.#kept(state);
    const now = lacking(this.#state) ? this.#state : null;
    const ahead = this.#ahead(this.#state).slice(0, MOST_AHEAD).filter(lacking);
    const toCallOff = this.#request.ahead.some(lacking);
    if (!now && !ahead.length && !toCallOff) return;
    this.#request = { player: this.#name, id: ++this.#count, narrow: this.#narrow, now, ahead };
    [this.#unanswered, this.#overtaken] = [true, false];
    this.#source.ask(this.#request);
  }

  // Show the frame, if there is a new one, and own up if the picture stays behind its controls.
  #show(frame) {
    const fresh = frame && frame !== this.#shown;
    if (fresh) this.#display((this.#shown = frame));
    if (fresh || this.current) {
      this.#slow = clearTimeout(this.#slow);
      this.el.classList.remove("ll-behind");
    }
    if (!this.current) this.#slow ??= setTimeout(() => this.el.classList.add("ll-behind"), SLOW_MS);
    if (fresh) this.onshow();
  }

  #display({ parts: [setting, ...marks], caption }) {
    this.el.classList.toggle("ll-failed", !setting);
    this.caption.textContent = caption;
    if (caption.length > CAPTION_LETTERS) this.#reserve(this.caption.offsetHeight);
    if (!setting) return;
    const resized = `${setting.size}` !== `${this.picture?.size}`;
    this.picture = { ...setting, marks: marks.flat() };
    this.canvas.setAttribute("aria-label", setting.alt);
    this.el.style.setProperty("--ll-width", setting.size[0]);
    this.el.style.setProperty("--ll-height", setting.size[1]);
    if (resized) this.#fitCanvas();
    paint(this.canvas, this.picture.marks, setting.size[0]);
  }

  #reserve(height) {
    this.caption.style.minHeight = `${height}px`;
  }

  // Give the canvas one pixel for each of the screen's, and say whether that wiped it.
  #fitCanvas() {
    const [across, down] = this.picture.size;
    const width = Math.round((this.stage.clientWidth || across) * devicePixelRatio);
    const height = Math.round((width * down) / across);
    if (width === this.canvas.width && height === this.canvas.height) return false;
    Object.assign(this.canvas, { width, height });
    return true;
  }

  #measure = () => {
    const width = this.el.clientWidth;
    if (!width) return;
    if (this.picture && this.#fitCanvas())
      paint(this.canvas, this.picture.marks, this.picture.size[0]);
    if (width !== this.#width && this.#state.length) {
      const { fontSize, lineHeight } = getComputedStyle(this.caption);
      const lines = (CAPTION_LETTERS * 0.5 * parseFloat(fontSize)) / this.caption.clientWidth;
      this.#reserve(Math.ceil(lines) * parseFloat(lineHeight));
    }
    this.#width = width;
    if (this.#narrow === width < NARROW) return;
    this.#narrow = width < NARROW;
    this.go();
  };
}
