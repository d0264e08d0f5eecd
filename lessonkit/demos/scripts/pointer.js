// Works a Spot or Points on the picture, by mouse, touch or keyboard. Nothing here needs Jupyter.
// Positions are in the picture's own pixels. `tool()` gives "drag", "remove" or a class to add.
import { element } from "../../notebook/scripts/dom.js";

const REACH = { touch: 28, other: 18 }; // screen pixels, within which a point is picked
const SNAP = 4; // dropped this close to another point, a point lands exactly on it
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, a, b) => Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));

// Straight-line interpolation in a table that rises or falls.
function lookUp(from, to, value) {
  const passed = from.slice(1, -1).filter((mark) => (value - mark) * (from[1] - from[0]) > 0);
  const k = passed.length;
  return to[k] + ((value - from[k]) * (to[k + 1] - to[k])) / (from[k + 1] - from[k]);
}

// Between a panel's data and the picture's pixels, by the ruler that canvas.py makes.
function ruler({ across, up, x, y }) {
  const even = ([first, last]) => x.map((_, k) => first + ((last - first) * k) / (x.length - 1));
  return {
    pixels: (point) => [lookUp(x, even(across), point[0]), lookUp(y, even(up), point[1])],
    data: (at) => [lookUp(even(across), x, at[0]), lookUp(even(up), y, at[1])],
    within: (at, margin) => [
      clamp(at[0], across[0] + margin, across[1] - margin),
      clamp(at[1], up[0] - margin, up[1] + margin),
    ],
  };
}

// Returns a function that lets go of whatever is being carried.
export function followPointer(player, controls, k, tool) {
  const { stage } = player;
  const { kind, panel: only } = controls.plan.controls[k];
  const cross = element("div", stage, { class: "ll-cross" });
  let at, panel, carried, tapping;
  let next = 0;
  stage.tabIndex = 0;
  stage.classList.add("ll-takes-pointer");
  stage.setAttribute("role", "application");
  stage.setAttribute("aria-label", "Picture. Arrows move, N jumps to a point, Enter presses.");

  const size = () => player.picture?.size ?? [1, 1];
  const zoom = () => size()[0] / stage.clientWidth;
  const points = () => controls.read()[k];
  const put = (moved) => controls.write(controls.read().with(k, moved));
  const panels = () =>
    (player.picture?.panels ?? []).filter((_, j) => (only ?? j) === j).map(ruler);
  const targets = () => panels().flatMap((each) => points().map(each.pixels));
  const panelAt = (place) => panels().find((each) => `${each.within(place, -8)}` === `${place}`);
  const carry = (index) => cross.classList.toggle("ll-holding", (carried = index) !== undefined);

  function nearest(inPanel, place, reach) {
    const gaps = points()
      .map(inPanel.pixels)
      .map(([x, y]) => Math.hypot(x - place[0], y - place[1]));
    if (carried !== undefined) gaps[carried] = Infinity;
    return Math.min(...gaps) <= reach ? gaps.indexOf(Math.min(...gaps)) : undefined;
  }

  function dropped() {
    const place = panel.within(at, 5);
    return points()[nearest(panel, place, SNAP)]?.slice(0, 2) ?? panel.data(place);
  }

  function moveTo(place) {
    at = place.map((value, axis) => clamp(value, 0, size()[axis]));
    [cross.style.left, cross.style.top] = at.map(
      (value, axis) => `${(100 * value) / size()[axis]}%`,
    );
    if (carried !== undefined)
      put(points().with(carried, [...dropped(), ...points()[carried].slice(2)]));
  }

  function press(reach) {
    if (!(panel = panelAt(at))) return;
    const picked = nearest(panel, at, reach * zoom());
    if (kind === "spot") {
      carry(0);
      moveTo(at);
    } else if (tool() === "drag") carry(picked);
    else if (tool() === "remove") put(points().filter((_, j) => j !== picked));
    else {
      put([...points(), [...dropped(), tool()]]);
      carry(points().length - 1);
    }
  }

  function under({ clientX, clientY }) {
    const { left, top } = stage.getBoundingClientRect();
    return [(clientX - left) * zoom(), (clientY - top) * zoom()];
  }

  // A finger that lands on something to drag has it. Any other may be scrolling, until it lifts.
  stage.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    stage.setPointerCapture(event.pointerId);
    carry(undefined);
    moveTo(under(event));
    const touch = event.pointerType === "touch";
    const held = panelAt(at) && nearest(panelAt(at), at, REACH.touch * zoom()) !== undefined;
    tapping = touch && !(held && tool() === "drag");
    if (!tapping) press(touch ? REACH.touch : REACH.other);
  };
  const keepFromScrolling = (event) => carried !== undefined && event.preventDefault();
  stage.addEventListener("touchstart", keepFromScrolling, { passive: false });
  stage.onpointermove = (event) => {
    if (!stage.hasPointerCapture(event.pointerId)) return;
    const [x, y] = under(event);
    if (!tapping) moveTo([x, y]);
    else if (Math.hypot(x - at[0], y - at[1]) > REACH.other * zoom()) tapping = false;
  };
  stage.onpointerup = () => {
    if (tapping) press(REACH.touch);
    letGo();
  };
  const letGo = () => {
    tapping = false;
    carry(undefined);
  };
  stage.onpointercancel = stage.onblur = letGo;
  stage.onfocus = () => at ?? moveTo(targets()[0] ?? size().map((side) => side / 2));

  stage.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (ARROWS[event.key]) {
      const stride = (event.shiftKey ? 40 : 10) * zoom();
      moveTo(at.map((value, axis) => value + stride * ARROWS[event.key][axis]));
    } else if (event.key.toLowerCase() === "n" && targets().length) {
      letGo();
      moveTo(targets()[next++ % targets().length]);
    } else if ((event.key === "Enter" || event.key === " ") && !event.shiftKey) {
      const carrying = carried !== undefined;
      if (!carrying) press(REACH.other);
      if (carrying || tool() !== "drag") letGo();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return letGo;
}
