// Puts frames on the page: the picture, the caption, and a notice if they lag behind the controls.
import { element } from "../../notebook/scripts/dom.js";
import { paint } from "./paint.js";

const LAG_ALLOWED_MS = 500; // for so long, a picture may lag behind its controls with no notice
const NARROW_BELOW_PX = 560;
const CAPTION_CHARACTERS = 280; // room is kept for so many, so that the page below never jumps
const CHARACTER_WIDTH_EM = 0.5; // on average

export class Display {
  stage; // the element that holds the canvas, and is the same size
  caption;
  picture; // the last that could be drawn: its `size`, `panels` and `marks`
  narrow = false; // whether there is so little room that the panels should be stacked
  #root;
  #canvas;
  #captionVaries;
  #onNarrowChange;
  #measuredWidth;
  #resizeObserver;
  #lagTimer; // undefined while the picture is not lagging

  // Fill the element `root`. `waiting` is the words of the notice.
  constructor(root, { waiting, captionVaries, onNarrowChange }) {
    this.#root = root;
    this.#captionVaries = captionVaries;
    this.#onNarrowChange = onNarrowChange;

    root.classList.add("ll-screen", "mathjax_ignore");
    this.stage = element("div", root, { class: "ll-stage" });
    this.#canvas = element("canvas", this.stage, { role: "img", "aria-label": "No picture" });
    element("p", this.stage, { class: "ll-waiting", role: "alert" }, waiting);
    this.caption = element("p", root, {
      class: "ll-caption",
      role: "status",
      "aria-live": "polite",
    });

    this.#resizeObserver = new ResizeObserver(() => requestAnimationFrame(this.#measure));
    this.#resizeObserver.observe(root);
    this.#resizeObserver.observe(this.stage);
    window.addEventListener("resize", this.#measure); // zooming changes only the pixel density
  }

  close() {
    clearTimeout(this.#lagTimer);
    this.#resizeObserver.disconnect();
    window.removeEventListener("resize", this.#measure);
  }

  // A frame's first part describes the picture, and the others are lists of marks.
  // A frame that failed has no parts, and then the last picture stays, greyed.
  show({ parts, caption }) {
    const [description, ...markLists] = parts;
    this.#root.classList.toggle("ll-failed", !description);
    this.caption.textContent = caption;
    if (caption.length > CAPTION_CHARACTERS) this.#keepCaptionHeight(this.caption.offsetHeight);
    if (!description) return;

    const [width, height] = description.size;
    const resized = width !== this.picture?.size[0] || height !== this.picture?.size[1];
    this.picture = { ...description, marks: markLists.flat() };
    this.#canvas.setAttribute("aria-label", description.alt);
    this.#root.style.setProperty("--ll-width", width);
    this.#root.style.setProperty("--ll-height", height);
    if (resized) this.#fitCanvas();
    this.#paint();
  }

  // The picture is behind its controls. Show the notice, unless `endLag` is called soon.
  beginLag() {
    this.#lagTimer ??= setTimeout(() => this.#root.classList.add("ll-behind"), LAG_ALLOWED_MS);
  }

  endLag() {
    clearTimeout(this.#lagTimer);
    this.#lagTimer = undefined;
    this.#root.classList.remove("ll-behind");
  }

  #paint() {
    paint(this.#canvas, this.picture.marks, this.picture.size[0]);
  }

  #keepCaptionHeight(pixels) {
    this.caption.style.minHeight = `${pixels}px`;
  }

  #keepRoomForLongCaption() {
    const { fontSize, lineHeight } = getComputedStyle(this.caption);
    const length = CAPTION_CHARACTERS * CHARACTER_WIDTH_EM * parseFloat(fontSize);
    const lines = Math.ceil(length / this.caption.clientWidth);
    this.#keepCaptionHeight(lines * parseFloat(lineHeight));
  }

  // Give the canvas one pixel for each of the screen's. Returns whether that wiped it.
  #fitCanvas() {
    const [pictureWidth, pictureHeight] = this.picture.size;
    const width = Math.round((this.stage.clientWidth || pictureWidth) * devicePixelRatio);
    const height = Math.round((width * pictureHeight) / pictureWidth);
    if (width === this.#canvas.width && height === this.#canvas.height) return false;
    this.#canvas.width = width;
    this.#canvas.height = height;
    return true;
  }

  // Adapt to the room that there is now. A hidden display has no width, and is left as it is.
  #measure = () => {
    const width = this.#root.clientWidth;
    if (!width) return;
    if (this.picture && this.#fitCanvas()) this.#paint();
    if (this.#captionVaries && width !== this.#measuredWidth) this.#keepRoomForLongCaption();
    this.#measuredWidth = width;

    const narrow = width < NARROW_BELOW_PX;
    if (narrow === this.narrow) return;
    this.narrow = narrow;
    this.#onNarrowChange();
  };
}
