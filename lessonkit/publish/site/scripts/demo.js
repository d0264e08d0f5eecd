// Joins a player to a demo's controls on a web page, and to its stored frames.
// A state here is a number for each control: which of its stops it is at.
import { Playback } from "../../../demos/scripts/playback.js";
import { Player } from "../../../demos/scripts/player.js";
import { followPointer } from "../../../demos/scripts/pointer.js";
import { drawnState } from "./drawn_states.js";
import { storedFrames } from "./stored_frames.js";

// Returns its `controls` and its `playback`.
export function startDemo(root) {
  const plan = JSON.parse(root.dataset.plan);
  const controls = pageControls(root, plan, (state) => player.go(state));
  const nearView = whenNearView(root);
  const receive = (head, packets) => player.receive(head, packets);
  const source = storedFrames(root, nearView, receive, () => player.go());

  // The still and its caption stay on the player's display until there is a frame.
  const screen = root.querySelector(".screen");
  const [still, stillCaption] = screen.children;
  const player = new Player(screen, source, controls.read());
  player.display.stage.prepend(still);
  player.display.caption.textContent = stillCaption.textContent;
  stillCaption.remove();
  nearView.then(() => player.go());

  const playButton = root.querySelector(".play");
  const playback = new Playback(controls, player, () => {
    playButton.textContent = playback.playing ? "Pause" : "Play";
  });
  playButton?.addEventListener("click", () => playback.toggle());
  root.querySelector(".step")?.addEventListener("click", () => playback.step());

  const letGo = startSpot(player.display, controls);
  for (const [index, button] of root.querySelectorAll(".preset").entries()) {
    button.addEventListener("click", () => {
      playback.pause();
      letGo();
      controls.write(plan.presets[index]);
    });
  }
  return { controls, playback };
}

// A promise that is kept once the element has been scrolled nearly into view.
function whenNearView(root) {
  return new Promise((resolve) => {
    function onChange(entries) {
      if (entries.some((entry) => entry.isIntersecting)) resolve();
    }
    new IntersectionObserver(onChange, { rootMargin: "400px" }).observe(root);
  });
}

// The state, read from and written to the page's inputs. `onchange` hears of each new one.
function pageControls(root, plan, onchange) {
  const rows = [...(root.querySelector(".inputs")?.children ?? [])];
  const inputs = rows.map((row) => row.querySelector("input, select")); // a Spot has none
  let state = plan.presets.at(-1); // Reset's

  function showState() {
    for (const [index, input] of inputs.entries()) {
      if (input) showPlace(input, plan.controls[index], state[index]);
    }
  }

  function write(wanted, isDragged = false) {
    const moved = wanted.findIndex((stop, index) => stop !== state[index]);
    const direction = isDragged ? 0 : Math.sign(wanted[moved] - state[moved]);
    state = drawnState(plan, wanted, moved, direction);
    root.classList.add("moved");
    showState();
    onchange(state);
  }

  let isPressed = false;
  root.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  for (const event of ["pointerup", "pointercancel", "keydown"]) {
    window.addEventListener(event, () => {
      isPressed = false;
    });
  }
  root.addEventListener("input", ({ target }) => {
    const place = target.type === "checkbox" ? target.checked : target.value;
    write(state.with(inputs.indexOf(target), Number(place)), isPressed);
  });
  showState();
  // Going back to the page restores the inputs, and not the state.
  window.addEventListener("pageshow", () => setTimeout(showState));
  return { plan, read: () => state, write };
}

function showPlace(input, control, place) {
  if (input.type === "checkbox") input.checked = place;
  else input.value = place;
  if (input.type === "range") {
    const readout = input.nextElementSibling;
    readout.textContent = control.labels[place];
    input.ariaValueText = control.labels[place];
  }
}

// Start the demo's Spot, if it has one. Returns a function that lets go of it.
function startSpot(display, controls) {
  const index = controls.plan.controls.findIndex(({ kind }) => kind === "spot");
  if (index < 0) return () => {};
  return followPointer(display, snappingControls(controls, index), index, () => "drag");
}

// The controls as pointer.js wants them, where the Spot's place is a list of one point, and not
// the number of a stop. A point that is written snaps to the nearest one that has frames.
function snappingControls(controls, spotIndex) {
  const { places } = controls.plan.controls[spotIndex];
  const stops = places.map(([[x, y]]) => ({ x, y }));
  const span = (values) => Math.max(...values) - Math.min(...values);
  const width = span(stops.map(({ x }) => x));
  const height = span(stops.map(({ y }) => y));

  function read() {
    const state = controls.read();
    return state.with(spotIndex, places[state[spotIndex]]);
  }

  function write(state) {
    const [[x, y]] = state[spotIndex];
    const gaps = stops.map((stop) => Math.hypot((stop.x - x) / width, (stop.y - y) / height));
    const nearest = gaps.indexOf(Math.min(...gaps));
    controls.write(state.with(spotIndex, nearest));
  }

  return { plan: controls.plan, read, write };
}
