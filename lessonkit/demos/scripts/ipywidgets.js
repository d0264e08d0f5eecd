// What a demo's ipywidgets do in the browser that they would not do by themselves.
import { dragStride, nearestStop, statesAlong } from "./stops.js";

// `root` is the demo's box, and `demo` has its `controls`, `player`, `playback` and `reset`.
export function improveWidgets(root, demo) {
  lookAhead(root, demo);
  workButtons(root, demo);
  strideInDrags(root, demo);
  takeTypedNumbers(root, demo);
  keepKeys(root);
  keepControlsNamed(root);
}

// Which of the elements that match the selector holds this node, or -1 if none does.
function indexAmong(root, selector, node) {
  return [...root.querySelectorAll(selector)].indexOf(node?.closest(selector));
}

const controlIndexOf = (root, node) => indexAmong(root, ".ll-inputs > *", node);

// Ask for the states behind whichever control was last hovered, focused or keyed.
function lookAhead(root, { controls, player, playback }) {
  const { plan } = controls;

  function expectUseOf(node, aim) {
    const index = node?.closest(".ll-step") ? playback.controlIndex : controlIndexOf(root, node);
    if (playback.playing || node?.closest(".ll-play")) player.expect(playback.statesAhead);
    else if (node?.closest(".ll-preset")) player.expect(() => plan.presets);
    else if (index >= 0) player.expect((state) => statesAlong(plan, index, state, aim));
    else player.expect(() => []);
  }

  function onHover({ target, buttons, pointerType, clientX }) {
    if (buttons && pointerType !== "touch") return; // a drag may stray off its slider
    if (target.closest(".ll-row > *")) {
      const track = target.closest(".slider")?.getBoundingClientRect();
      const aim = track && (clientX - track.left) / track.width;
      expectUseOf(target, aim);
    } else {
      expectUseOf(root.querySelector(":focus"));
    }
  }

  root.addEventListener("pointerover", onHover);
  root.addEventListener("pointerleave", onHover);
  root.addEventListener("pointermove", (event) => {
    if (event.target.closest(".slider")) onHover(event);
  });
  root.addEventListener("focusin", ({ target }) => expectUseOf(target));
  root.addEventListener("keydown", ({ target }) => expectUseOf(target), { capture: true });
  root.addEventListener("focusout", () => expectUseOf(root.querySelector(".ll-row > :hover")));
}

// Play, Step and the presets work here, so that they need no trip to the kernel.
function workButtons(root, { controls, playback, reset }) {
  root.addEventListener("click", ({ target }) => {
    if (target.closest(".ll-play")) playback.toggle();
    if (target.closest(".ll-step")) playback.step();
    if (target.closest(".ll-preset")) {
      reset();
      controls.write(controls.plan.presets[indexAmong(root, ".ll-preset", target)]);
    }
  });
}

// While a slider with very many stops is dragged, it moves several stops at a time.
function strideInDrags(root, { controls }) {
  root.addEventListener("pointerdown", ({ target }) => {
    const slider = target.closest(".slider")?.noUiSlider;
    const stride = dragStride(controls.plan.controls[controlIndexOf(root, target)]?.stops);
    if (!slider || stride === 1) return;
    function beginDrag() {
      slider.updateOptions({ step: stride });
    }
    function endDrag() {
      document.removeEventListener("pointermove", beginDrag);
      setTimeout(() => slider.updateOptions({ step: 1 }));
    }
    document.addEventListener("pointermove", beginDrag, { once: true });
    document.addEventListener("pointerup", endDrag, { once: true });
  });
}

// A read-out can be typed in, but ipywidgets takes no notice of what is typed.
function takeTypedNumbers(root, { controls }) {
  function onReadout(eventName, action) {
    root.addEventListener(eventName, (event) => {
      if (event.target.matches(".widget-readout")) action(event.target, event);
    });
  }
  onReadout("focusin", (readout) => getSelection().selectAllChildren(readout));
  onReadout("keydown", (readout, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    readout.parentNode.querySelector("[role=slider]").focus();
  });
  onReadout("focusout", (readout) => {
    const index = controlIndexOf(root, readout);
    const labels = controls.models[index].get("_options_labels");
    const currentLabel = () => labels[controls.read()[index]];
    if (readout.textContent !== currentLabel()) {
      const stop = nearestStop(labels, readout.textContent);
      if (stop >= 0) controls.write(controls.read().with(index, stop));
    }
    readout.textContent = currentLabel();
  });
}

// JupyterLab would take the arrows in radio buttons and menus, and typing in menus, as commands.
function keepKeys(root) {
  root.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey } = event;
    const isArrow = key.startsWith("Arrow") && target.matches("input, select");
    const isTyping = key.length === 1 && target.matches("select") && !ctrlKey && !metaKey;
    if (isArrow || isTyping) event.stopPropagation();
  });
}

// Name the controls for screen readers, now and whenever ipywidgets redraws one.
function keepControlsNamed(root) {
  function nameAll() {
    for (const row of root.querySelectorAll(".widget-inline-hbox, .widget-radio")) {
      const label = row.querySelector(".widget-label")?.textContent ?? "";
      nameSlider(row, label);
      nameRadioButtons(row, label);
    }
  }
  nameAll();
  new MutationObserver(nameAll).observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["aria-valuetext"],
  });
}

// ipywidgets leaves a slider unnamed, and has it read out the stop's number and not its value.
function nameSlider(row, label) {
  const handle = row.querySelector("[role=slider]");
  if (!handle) return;
  handle.setAttribute("aria-label", label);
  const value = row.querySelector(".widget-readout")?.textContent;
  // Setting it to what it already is would still wake the observer, and so on for ever.
  if (handle.ariaValueText !== value) handle.ariaValueText = value;
}

// ipywidgets does not tie radio buttons together as a group.
function nameRadioButtons(row, label) {
  const box = row.querySelector(".widget-radio-box");
  if (!box) return;
  box.setAttribute("role", "radiogroup");
  box.setAttribute("aria-label", label);
  const groupName = `ll-${Math.random()}`;
  for (const radio of row.querySelectorAll("[type=radio]:not([name])")) radio.name = groupName;
}
