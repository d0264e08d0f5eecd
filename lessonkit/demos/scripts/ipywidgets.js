// What a demo's ipywidgets do in the browser that they would not do by themselves.
// `root` is the demo's box, and `demo` has its `controls`, `player`, `playback` and `reset`.
import { along, dragStride, nearestStop } from "./controls.js";

const among = (root, selector, node) =>
  [...root.querySelectorAll(selector)].indexOf(node?.closest(selector));
const controlOf = (root, node) => among(root, ".ll-inputs > *", node);

// Ask for the states behind whichever control was last hovered, focused or keyed.
function lookAhead(root, { controls: { plan }, player, playback }) {
  function approach(node, aim) {
    const k = node?.closest(".ll-step") ? playback.k : controlOf(root, node);
    if (playback.playing || node?.closest(".ll-play")) player.expect(playback.ahead);
    else if (node?.closest(".ll-preset")) player.expect(() => plan.presets);
    else player.expect(k < 0 ? () => [] : along(plan, k, aim));
  }
  function hover(event) {
    if (event.buttons && event.pointerType !== "touch") return; // a drag may stray off its slider
    if (!event.target.closest(".ll-row > *")) return approach(root.querySelector(":focus"));
    const track = event.target.closest(".slider")?.getBoundingClientRect();
    approach(event.target, track && (event.clientX - track.left) / track.width);
  }
  root.addEventListener("pointerover", hover);
  root.addEventListener("pointerleave", hover);
  root.addEventListener("pointermove", (event) => event.target.closest(".slider") && hover(event));
  root.addEventListener("focusin", ({ target }) => approach(target));
  root.addEventListener("keydown", ({ target }) => approach(target), { capture: true });
  root.addEventListener("focusout", () => approach(root.querySelector(".ll-row > :hover")));
}

function workButtons(root, { controls, playback, reset }) {
  root.addEventListener("click", ({ target }) => {
    if (target.closest(".ll-play")) playback.play(!playback.playing);
    if (target.closest(".ll-step")) playback.step();
    if (target.closest(".ll-preset")) {
      reset();
      controls.write(controls.plan.presets[among(root, ".ll-preset", target)]);
    }
  });
}

function strideInDrags(root, { controls: { plan } }) {
  root.addEventListener("pointerdown", ({ target }) => {
    const slider = target.closest(".slider")?.noUiSlider;
    const step = dragStride(plan.controls[controlOf(root, target)]?.stops);
    if (!slider || step === 1) return;
    const begin = () => slider.updateOptions({ step });
    const end = () => {
      document.removeEventListener("pointermove", begin);
      setTimeout(() => slider.updateOptions({ step: 1 }));
    };
    document.addEventListener("pointermove", begin, { once: true });
    document.addEventListener("pointerup", end, { once: true });
  });
}

// A read-out can be typed in, but ipywidgets takes no notice of what is typed.
function takeTypedNumbers(root, { controls }) {
  const onReadout = (kind, action) =>
    root.addEventListener(
      kind,
      (event) => event.target.matches(".widget-readout") && action(event.target, event),
    );
  onReadout("focusin", (readout) => getSelection().selectAllChildren(readout));
  onReadout("keydown", (readout, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    readout.parentNode.querySelector("[role=slider]").focus();
  });
  onReadout("focusout", (readout) => {
    const k = controlOf(root, readout);
    const labels = controls.models[k].get("_options_labels");
    const typed = readout.textContent !== labels[controls.read()[k]];
    const stop = typed ? nearestStop(labels, readout.textContent) : -1;
    if (stop >= 0) controls.write(controls.read().with(k, stop));
    readout.textContent = labels[controls.read()[k]];
  });
}

// JupyterLab would take the arrows from radio buttons and menus, and a menu's letters, as commands.
function keepKeys(root) {
  root.addEventListener("keydown", (event) => {
    const arrow = event.key.startsWith("Arrow") && event.target.matches("input, select");
    const letter = event.key.length === 1 && event.target.matches("select");
    if (arrow || (letter && !event.ctrlKey && !event.metaKey)) event.stopPropagation();
  });
}

// ipywidgets leaves its sliders unnamed, reads out the position, and ties no radio buttons together.
function nameControls(root) {
  function name() {
    for (const row of root.querySelectorAll(".widget-inline-hbox, .widget-radio")) {
      const label = row.querySelector(".widget-label")?.textContent ?? "";
      const handle = row.querySelector("[role=slider]");
      const value = row.querySelector(".widget-readout")?.textContent;
      handle?.setAttribute("aria-label", label);
      if (handle && handle.ariaValueText !== value) handle.ariaValueText = value;
      row.querySelector(".widget-radio-box")?.setAttribute("role", "radiogroup");
      row.querySelector(".widget-radio-box")?.setAttribute("aria-label", label);
      const group = `ll-${Math.random()}`;
      for (const radio of row.querySelectorAll("[type=radio]:not([name])")) radio.name = group;
    }
  }
  name();
  new MutationObserver(name).observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["aria-valuetext"],
  });
}

export const improvements = [
  lookAhead,
  workButtons,
  strideInDrags,
  takeTypedNumbers,
  keepKeys,
  nameControls,
];
