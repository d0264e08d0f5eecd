// Joins a player to a demo's controls, and to its frames, which in_kernel.py drew in advance.
// A state here is a number for each control: how far along its axis it is.
import { Playback } from "../../../demos/scripts/controls.js";
import { prepare } from "../../../demos/scripts/paint.js";
import { Player } from "../../../demos/scripts/player.js";
import { followPointer } from "../../../demos/scripts/pointer.js";
import { download } from "./download.js";

const LOADING = "Loading the demo…";
const FAILED = "This demo did not load. Check your connection, then move a control to try again.";

async function load(address) {
  const { body } = await download(address);
  const text = await new Response(body.pipeThrough(new DecompressionStream("deflate"))).text();
  const [frames, ...parts] = text.split("\n");
  return { frames: JSON.parse(frames), parts, ready: new Map() };
}

// A part is parsed when it is first needed.
async function part(file, number) {
  if (!file.ready.has(number)) {
    const marks = JSON.parse(file.parts[number]);
    await prepare([marks].flat());
    file.ready.set(number, marks);
  }
  return file.ready.get(number);
}

function pageControls(root, plan, onchange) {
  const rows = [...(root.querySelector(".inputs")?.children ?? [])];
  const inputs = rows.map((row) => row.querySelector("input, select"));
  let state = plan.presets.at(-1);
  function show() {
    inputs.forEach((input, k) => {
      if (input?.type === "checkbox") input.checked = state[k];
      else if (input) input.value = state[k];
      if (input?.type !== "range") return;
      input.ariaValueText = input.nextElementSibling.textContent =
        plan.controls[k].labels[state[k]];
    });
  }
  function write(moved) {
    state = moved;
    root.classList.add("moved");
    show();
    onchange(state);
  }
  root.addEventListener("input", ({ target }) => {
    const place = target.type === "checkbox" ? target.checked : target.value;
    write(state.with(inputs.indexOf(target), Number(place)));
  });
  show();
  addEventListener("pageshow", () => setTimeout(show)); // going back restores the inputs alone
  return { plan, read: () => state, write };
}

// The controls as the pointer sees them: control k holds a position, and snaps to the nearest.
function snapping(controls, k) {
  const { places } = controls.plan.controls[k];
  const spans = [0, 1].map((axis) => {
    const values = places.map(([spot]) => spot[axis]);
    return Math.max(...values) - Math.min(...values);
  });
  return {
    plan: controls.plan,
    read: () => controls.read().with(k, places[controls.read()[k]]),
    write(state) {
      const [[x, y]] = state[k];
      const gaps = places.map(([[u, v]]) => Math.hypot((u - x) / spans[0], (v - y) / spans[1]));
      controls.write(state.with(k, gaps.indexOf(Math.min(...gaps))));
    },
  };
}

// A player's source. It fetches nothing until the demo is `near`.
function storedFrames(root, plan, near, receive) {
  const addresses = JSON.parse(root.dataset.frames);
  const files = [];
  const say = (words) => (root.querySelector(".ll-waiting").textContent = words);
  return {
    waiting: LOADING,
    async ask({ player, id, now, narrow }) {
      await near;
      say(LOADING);
      const file = await (files[+narrow] ??= load(addresses[+narrow])).catch(() => {
        delete files[+narrow];
        say(FAILED);
      });
      receive({ player, answers: id }, [file && now && { file, state: now, narrow }]);
    },
    async unpack({ file, state, narrow }) {
      const index = state.reduce((sum, place, k) => sum * plan.controls[k].stops + place, 0);
      const [caption, ...numbers] = file.frames[index];
      const parts = await Promise.all(numbers.map((number) => part(file, number)));
      root.querySelector("picture")?.remove();
      return { frame: { state, narrow, caption, parts: numbers, new: numbers }, parts, letters: 0 };
    },
  };
}

export function startDemo(root) {
  const plan = JSON.parse(root.dataset.plan);
  const controls = pageControls(root, plan, (state) => player.go(state));
  const near = new Promise((resolve) => {
    const watch = (changes) => changes.some((change) => change.isIntersecting) && resolve();
    new IntersectionObserver(watch, { rootMargin: "400px" }).observe(root);
  });

  // The still stays on the player's stage until there is a frame.
  const screen = root.querySelector(".screen");
  const [still, caption] = screen.children;
  const source = storedFrames(root, plan, near, (...message) => player.receive(...message));
  const player = new Player(screen, source, controls.read());
  player.stage.prepend(still);
  player.caption.textContent = caption.textContent;
  caption.remove();
  near.then(() => player.go());

  const play = root.querySelector(".play");
  const playback = new Playback(controls, player, () => {
    play.textContent = playback.playing ? "Pause" : "Play";
  });
  play?.addEventListener("click", () => playback.play(!playback.playing));
  root.querySelector(".step")?.addEventListener("click", () => playback.step());

  const k = plan.controls.findIndex(({ kind }) => kind === "spot");
  const letGo = k < 0 ? undefined : followPointer(player, snapping(controls, k), k, () => "drag");
  root.querySelectorAll(".preset").forEach((button, j) =>
    button.addEventListener("click", () => {
      playback.play(false);
      letGo?.();
      controls.write(plan.presets[j]);
    }),
  );
}
