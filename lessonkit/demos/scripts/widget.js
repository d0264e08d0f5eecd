// Joins a player to the kernel, and to the ipywidgets around it. widget.py is the other half.
import { onChannel } from "../../notebook/scripts/channel.js";
import { improveWidgets } from "./ipywidgets.js";
import { Playback } from "./playback.js";
import { Player } from "./player.js";
import { followPointer } from "./pointer.js";

const WAITING = "Waiting for Python. If a cell is running, let it finish, or interrupt it.";
const LOOK_FOR_BOX_MS = 50;

const isPointer = ({ kind }) => kind === "spot" || kind === "points";

// The state, read from and written to the widgets' models. `onchange` hears of each new one, once.
async function widgetControls(channel, onchange) {
  const plan = channel.get("plan");
  const models = await Promise.all(plan.models.map((id) => channel.widget_manager.get_model(id)));
  // For each control, the model and the trait that hold its place.
  const holders = plan.controls.map((control, index) => {
    if (isPointer(control)) return { model: channel, trait: "pointed" };
    return { model: models[index], trait: control.kind === "toggle" ? "value" : "index" };
  });
  const read = () => holders.map(({ model, trait }) => model.get(trait));
  let writing = false;

  function onTraitChange() {
    if (!writing) onchange(read());
  }

  function write(state) {
    writing = true;
    for (const [index, { model, trait }] of holders.entries()) model.set(trait, state[index]);
    writing = false;
    onchange(read()); // first, so that any request for a frame is the kernel's next message
    for (const { model } of holders) model.save_changes();
  }

  function close() {
    for (const { model, trait } of holders) model.off(`change:${trait}`, onTraitChange);
  }

  for (const { model, trait } of holders) model.on(`change:${trait}`, onTraitChange);
  return { plan, models, read, write, close };
}

// Start the demo's Spot or Points, if it has one. Returns a function that resets the pointer.
function startPointer(display, controls) {
  const index = controls.plan.controls.findIndex(isPointer);
  if (index < 0) return () => {};
  if (controls.plan.controls[index].kind === "spot") {
    return followPointer(display, controls, index, () => "drag");
  }

  // The radio buttons of Points are "drag", then one to add each class, then "remove".
  const tools = controls.models[index];
  function chosenTool() {
    const chosen = tools.get("index") ?? 0;
    if (chosen === 0) return "drag";
    return chosen === tools.get("_options_labels").length - 1 ? "remove" : chosen - 1;
  }
  const letGo = followPointer(display, controls, index, chosenTool);
  return () => {
    letGo();
    tools.set("index", 0);
    tools.save_changes();
  };
}

// Pass the kernel's frames to the player. Returns a function that stops listening.
function listenToKernel(channel, player, reset) {
  let knownEdition; // the kernel starts a new edition when the draw function changes

  function onPushed() {
    const { packet, edition } = channel.get("pushed");
    player.receive({ anew: edition !== knownEdition }, [packet]);
    knownEdition = edition;
  }

  function onMessage(head, packets) {
    if (head.reset) reset();
    else player.receive(head, packets);
  }

  onPushed();
  channel.on("change:pushed", onPushed);
  channel.on("msg:custom", onMessage);
  return () => {
    channel.off("change:pushed", onPushed);
    channel.off("msg:custom", onMessage);
  };
}

// The screen is made before it joins its controls, and may be far out of sight when it does.
// Call `action` with the demo's box once it has. Returns a function that stops waiting.
function whenInBox(screen, action) {
  let timer;
  function look() {
    const box = screen.closest(".ll-demo");
    if (box) action(box);
    else timer = setTimeout(look, LOOK_FOR_BOX_MS);
  }
  look();
  return () => clearTimeout(timer);
}

async function render({ model: channel, el: screen }) {
  const controls = await widgetControls(channel, (state) => player.go(state));
  const source = { ask: (request) => channel.send(request), waiting: WAITING };
  const player = new Player(screen, source, controls.read());
  const playback = new Playback(controls, player, () => {
    const button = screen.closest(".ll-demo")?.querySelector(".ll-play");
    if (button) button.textContent = playback.playing ? "Pause" : "Play";
  });
  const resetPointer = startPointer(player.display, controls);

  function reset() {
    playback.pause();
    resetPointer();
  }

  const stopListening = listenToKernel(channel, player, reset);
  const stopWaiting = whenInBox(screen, (box) => {
    improveWidgets(box, { controls, player, playback, reset });
    // notice.js sends these when the kernel is lost, and when it is found again.
    box.addEventListener("ll-lost", () => playback.pause());
    box.addEventListener("ll-found", () => {
      player.forget(); // replies may have been lost meanwhile
      player.go();
    });
  });

  return () => {
    stopListening();
    stopWaiting();
    playback.pause();
    controls.close();
    player.close();
  };
}

export default { render: onChannel(render) };
