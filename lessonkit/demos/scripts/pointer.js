// Works a Spot or Points on the picture, by mouse, touch or keyboard.
// The control's place is a list of points. Each is [x, y] in the data, with a class too in Points.
// A position is { x, y } in the picture's own pixels, whatever size it is shown at.
import { element } from "../../notebook/scripts/dom.js";
import { clamp, rulerOf } from "./ruler.js";

// These are in the screen's pixels.
const REACH = 18; // within which a press picks a point
const FINGER_REACH = 28;
const ARROW_STEP = 10;
const SHIFT_ARROW_STEP = 40;

// These are in the picture's pixels.
const SNAP_DISTANCE = 4; // dropped this close to another point, a point lands exactly on it
const EDGE_MARGIN = 5; // a point stays so far inside its panel
const EDGE_SLACK = 8; // a press so far outside a panel still counts

const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

// Let the picture work the control at this index. `tool()` says what a press does: it gives "drag",
// "remove", or the number of the class to add. Returns a function that lets go of any held point.
export function followPointer(display, controls, controlIndex, tool) {
  const { stage } = display;
  stage.tabIndex = 0;
  stage.classList.add("ll-takes-pointer");
  stage.setAttribute("role", "application");
  stage.setAttribute("aria-label", "Picture. Arrows move, N jumps to a point, Enter presses.");

  const cursor = new Cursor(display, controls, controlIndex, tool);
  followMouseAndTouch(stage, cursor);
  followKeys(stage, cursor);
  stage.addEventListener("blur", () => cursor.letGo());
  return () => cursor.letGo();
}

// A position on the picture, which can pick up, move, add and remove points.
class Cursor {
  position; // undefined until the picture is first pressed or given the focus
  tool;
  tapPending = false; // a finger is down, and will press if it lifts without having moved
  #display;
  #controls;
  #controlIndex;
  #plan; // the control's: its `kind`, and its `panel` if it is confined to one
  #cross;
  #heldIndex; // of the point that is being moved, if any
  #pressedPanel; // the ruler of the panel in which the last press fell

  constructor(display, controls, controlIndex, tool) {
    this.tool = tool;
    this.#display = display;
    this.#controls = controls;
    this.#controlIndex = controlIndex;
    this.#plan = controls.plan.controls[controlIndex];
    this.#cross = element("div", display.stage, { class: "ll-cross" });
  }

  get isHolding() {
    return this.#heldIndex !== undefined;
  }

  get pictureSize() {
    const [width, height] = this.#display.picture?.size ?? [1, 1];
    return { width, height };
  }

  // A length in the screen's pixels, as a length in the picture's.
  fromScreen(length) {
    return length * (this.pictureSize.width / this.#display.stage.clientWidth);
  }

  // Where each point is, in each panel that shows it.
  pointPositions() {
    return this.#panels().flatMap((panel) => this.#points().map(panel.toPosition));
  }

  // Whether a point is within this many of the screen's pixels.
  isNearPoint(reach) {
    const panel = this.#panelHere();
    if (!panel) return false;
    return this.#nearestPoint(panel, this.position, this.fromScreen(reach)) !== undefined;
  }

  // Move, and take any held point along.
  moveTo({ x, y }) {
    const { width, height } = this.pictureSize;
    this.position = { x: clamp(x, 0, width), y: clamp(y, 0, height) };
    this.#cross.style.left = `${(100 * this.position.x) / width}%`;
    this.#cross.style.top = `${(100 * this.position.y) / height}%`;
    if (!this.isHolding) return;
    const points = this.#points();
    const classIfAny = points[this.#heldIndex].slice(2);
    this.#setPoints(points.with(this.#heldIndex, [...this.#landingPlace(), ...classIfAny]));
  }

  // Use the tool here, on the nearest point within `reach` of the screen's pixels.
  press(reach) {
    this.#pressedPanel = this.#panelHere();
    if (!this.#pressedPanel) return;
    const picked = this.#nearestPoint(this.#pressedPanel, this.position, this.fromScreen(reach));
    if (this.#plan.kind === "spot") {
      this.#hold(0);
      this.moveTo(this.position);
    } else if (this.tool() === "drag") {
      this.#hold(picked);
    } else if (this.tool() === "remove") {
      this.#setPoints(this.#points().filter((_, index) => index !== picked));
    } else {
      const added = [...this.#landingPlace(), this.tool()];
      this.#setPoints([...this.#points(), added]);
      this.#hold(this.#points().length - 1);
    }
  }

  letGo() {
    this.tapPending = false;
    this.#hold(undefined);
  }

  #hold(index) {
    this.#heldIndex = index;
    this.#cross.classList.toggle("ll-holding", this.isHolding);
  }

  #points() {
    return this.#controls.read()[this.#controlIndex];
  }

  #setPoints(points) {
    this.#controls.write(this.#controls.read().with(this.#controlIndex, points));
  }

  // A ruler for each panel in which the control works.
  #panels() {
    const panels = this.#display.picture?.panels ?? [];
    const only = this.#plan.panel ?? null;
    return panels.filter((_, index) => only === null || index === only).map(rulerOf);
  }

  #panelHere() {
    return this.#panels().find((panel) => panel.contains(this.position, EDGE_SLACK));
  }

  // The index of the nearest point that is not held, if one is within reach.
  #nearestPoint(panel, position, reach) {
    const gaps = this.#points().map((point) => distance(panel.toPosition(point), position));
    if (this.isHolding) gaps[this.#heldIndex] = Infinity;
    const smallest = Math.min(...gaps);
    return smallest <= reach ? gaps.indexOf(smallest) : undefined;
  }

  // The [x, y] in the data of a point that is put down here.
  #landingPlace() {
    const panel = this.#pressedPanel;
    const position = panel.keepInside(this.position, EDGE_MARGIN);
    const neighbour = this.#nearestPoint(panel, position, SNAP_DISTANCE);
    return neighbour === undefined ? panel.toData(position) : this.#points()[neighbour].slice(0, 2);
  }
}

function followMouseAndTouch(stage, cursor) {
  function positionOf({ clientX, clientY }) {
    const { left, top } = stage.getBoundingClientRect();
    return { x: cursor.fromScreen(clientX - left), y: cursor.fromScreen(clientY - top) };
  }

  // A finger that lands on something to drag has it. Any other may be scrolling, until it lifts.
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    stage.setPointerCapture(event.pointerId);
    cursor.letGo();
    cursor.moveTo(positionOf(event));
    if (event.pointerType !== "touch") cursor.press(REACH);
    else if (cursor.tool() === "drag" && cursor.isNearPoint(FINGER_REACH))
      cursor.press(FINGER_REACH);
    else cursor.tapPending = true;
  });

  function keepFromScrolling(event) {
    if (cursor.isHolding) event.preventDefault();
  }
  stage.addEventListener("touchstart", keepFromScrolling, { passive: false });

  stage.addEventListener("pointermove", (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    const position = positionOf(event);
    if (!cursor.tapPending) cursor.moveTo(position);
    else if (distance(position, cursor.position) > cursor.fromScreen(REACH)) cursor.letGo();
  });

  stage.addEventListener("pointerup", () => {
    if (cursor.tapPending) cursor.press(FINGER_REACH);
    cursor.letGo();
  });
  stage.addEventListener("pointercancel", () => cursor.letGo());
}

function followKeys(stage, cursor) {
  let jumps = 0;

  function moveBy(direction, screenPixels) {
    const step = cursor.fromScreen(screenPixels);
    const { x, y } = cursor.position;
    cursor.moveTo({ x: x + step * direction.x, y: y + step * direction.y });
  }

  function jumpToNextPoint() {
    const positions = cursor.pointPositions();
    cursor.letGo();
    cursor.moveTo(positions[jumps % positions.length]);
    jumps += 1;
  }

  // With the tool that drags, one press picks a point up and the next puts it down.
  function pressOrLetGo() {
    const wasHolding = cursor.isHolding;
    if (!wasHolding) cursor.press(REACH);
    if (wasHolding || cursor.tool() !== "drag") cursor.letGo();
  }

  stage.addEventListener("focus", () => {
    if (cursor.position) return;
    const { width, height } = cursor.pictureSize;
    cursor.moveTo(cursor.pointPositions()[0] ?? { x: width / 2, y: height / 2 });
  });

  stage.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[key]) moveBy(ARROWS[key], shiftKey ? SHIFT_ARROW_STEP : ARROW_STEP);
    else if (key.toLowerCase() === "n" && cursor.pointPositions().length > 0) jumpToNextPoint();
    else if ((key === "Enter" || key === " ") && !shiftKey) pressOrLetGo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
