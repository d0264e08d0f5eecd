// Shows frames, reports the room it has, paces Play, and follows the pointer.
const PLAY_MS = 140;
const CAPTION_LETTERS = 280; // room kept for a caption, so that the page below never jumps

function element(tag, parent, attributes) {
  const node = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// ipywidgets gives its sliders no accessible name, and reads out the position, not the value.
function nameControls(root) {
  for (const row of root.querySelectorAll(".widget-inline-hbox, .widget-radio")) {
    const name = row.querySelector(".widget-label")?.textContent ?? "";
    const handle = row.querySelector("[role=slider]");
    const value = row.querySelector(".widget-readout")?.textContent;
    handle?.setAttribute("aria-label", name);
    if (handle?.getAttribute("aria-valuetext") !== value) handle?.setAttribute("aria-valuetext", value);
    row.querySelector(".widget-radio-box")?.setAttribute("role", "radiogroup");
    row.querySelector(".widget-radio-box")?.setAttribute("aria-label", name);
  }
}

function followPointer(model, stage) {
  const cross = element("div", stage, { class: "ll-cross" });
  let at = model.get("frame").targets[0] ?? [0.5, 0.5];
  let holding = false;
  let next = 0;
  stage.tabIndex = 0;
  stage.classList.add("ll-takes-pointer");
  stage.setAttribute("role", "application");
  stage.setAttribute("aria-label", "Picture. Arrows move, N jumps to a point, Enter presses.");

  const report = (gestures) => {
    model.set("gestures", gestures.slice(-20));
    model.save_changes();
  };
  const hold = (state) => cross.classList.toggle("ll-holding", (holding = state));
  const moveTo = (place) => {
    at = place.map((fraction) => Math.min(1, Math.max(0, fraction)));
    cross.style.left = `${100 * at[0]}%`;
    cross.style.top = `${100 * at[1]}%`;
    const past = model.get("gestures");
    if (holding) report([...past.slice(0, -1), { ...past.at(-1), to: at }]);
  };
  const press = (pixels) => {
    const past = model.get("gestures");
    const id = (past.at(-1)?.id ?? 0) + 1;
    report([...past, { id, from: at, to: at, reach: pixels / stage.clientWidth }]);
  };
  const under = (event) => {
    const box = stage.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };

  stage.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    stage.setPointerCapture(event.pointerId);
    hold(false);
    moveTo(under(event));
    press(event.pointerType === "touch" ? 28 : 18);
    hold(true);
  };
  stage.onpointermove = (event) => stage.hasPointerCapture(event.pointerId) && moveTo(under(event));
  stage.onpointerup = stage.onpointercancel = stage.onblur = () => hold(false);
  stage.onkeydown = (event) => {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const { targets, carrying } = model.get("frame");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow[event.key]) {
      const [dx, dy] = arrow[event.key].map((way) => way * (event.shiftKey ? 40 : 10));
      moveTo([at[0] + dx / stage.clientWidth, at[1] + dy / stage.clientHeight]);
    } else if (event.key.toLowerCase() === "n" && targets.length) {
      hold(false);
      moveTo(targets[next++ % targets.length]);
    } else if ((event.key === "Enter" || event.key === " ") && !event.shiftKey) {
      if (!holding) press(18);
      hold(!holding && carrying);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  moveTo(at);
}

function render({ model, el }) {
  el.classList.add("ll-screen", "mathjax_ignore");
  const stage = element("div", el, { class: "ll-stage" });
  const image = element("img", stage, { draggable: "false", alt: "" });
  const caption = element("p", el, { class: "ll-caption", role: "status", "aria-live": "polite" });
  const watcher = new MutationObserver(() => nameControls(el.closest(".ll-demo") ?? el));
  let timer, waiting, asked = 0, width = 0, reserved = 0;

  // Play asks for a frame only once the last has arrived, so it never builds a backlog.
  const pace = () => {
    clearTimeout(timer);
    caption.setAttribute("aria-busy", model.get("playing"));
    if (!model.get("playing")) return;
    timer = setTimeout(() => {
      asked = performance.now();
      model.send("next");
    }, asked + PLAY_MS - performance.now());
  };

  // The browser keeps the old picture up until the new one has loaded: no flicker.
  const show = () => {
    const frame = model.get("frame");
    const old = image.src;
    image.src = URL.createObjectURL(new Blob([frame.jpeg], { type: "image/jpeg" }));
    URL.revokeObjectURL(old);
    if (image.alt !== frame.alt) image.alt = frame.alt;
    el.style.setProperty("--ll-width", frame.size[0]);
    el.style.setProperty("--ll-height", frame.size[1]);
    image.onload = () => {
      caption.textContent = frame.caption;
      caption.classList.toggle("ll-failed", frame.failed);
      if (frame.caption.length > CAPTION_LETTERS && caption.offsetHeight > reserved) {
        caption.style.minHeight = `${(reserved = caption.offsetHeight)}px`;
      }
      pace();
    };
  };

  // The screen is made before it joins its controls, and may be far out of sight when it does.
  const adopt = () => {
    const root = el.closest(".ll-demo");
    if (!root) return (waiting = setTimeout(adopt, 100));
    nameControls(root);
    watcher.observe(root, { childList: true, subtree: true, attributeFilter: ["aria-valuetext"] });
  };

  const measure = () => {
    if (!el.clientWidth) return;
    const root = el.closest(".ll-demo");
    if (el.clientWidth !== width && !root?.classList.contains("ll-picture")) {
      width = el.clientWidth;
      const { fontSize, lineHeight } = getComputedStyle(caption);
      const lines = Math.ceil((CAPTION_LETTERS * 0.5 * parseFloat(fontSize)) / caption.clientWidth);
      caption.style.minHeight = `${(reserved = lines * parseFloat(lineHeight))}px`;
    }
    model.set("room", { narrow: el.clientWidth < 560, pixels: stage.clientWidth * devicePixelRatio });
    model.save_changes();
  };

  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  sizes.observe(el);
  sizes.observe(stage);
  window.addEventListener("resize", measure); // zooming changes the density and not the size
  model.on("change:frame", show);
  model.on("change:playing", pace);
  show();
  adopt();
  if (model.get("frame").targets) followPointer(model, stage);
  return () => {
    clearTimeout(timer);
    clearTimeout(waiting);
    sizes.disconnect();
    watcher.disconnect();
    window.removeEventListener("resize", measure);
    URL.revokeObjectURL(image.src);
  };
}

export default { render };
