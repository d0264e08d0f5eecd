// Joins a player to the kernel, and to the ipywidgets around it. widget.py is the other half.
import { onChannel } from "../../notebook/scripts/channel.js";
import { Playback } from "./controls.js";
import { improvements } from "./ipywidgets.js";
import { Player } from "./player.js";
import { followPointer } from "./pointer.js";

const WAITING = "Waiting for Python. If a cell is running, let it finish, or interrupt it.";
const isPointer = ({ kind }) => kind === "spot" || kind === "points";

// The state, read from and written to the widgets' models. `onchange` hears of each new one, once.
async function widgetControls(screen, onchange) {
  const plan = screen.get("plan");
  const models = await Promise.all(plan.models.map((id) => screen.widget_manager.get_model(id)));
  const holders = plan.controls.map((control, k) =>
    isPointer(control)
      ? [screen, "pointed"]
      : [models[k], control.kind === "toggle" ? "value" : "index"],
  );
  let writing = false;
  const read = () => holders.map(([model, trait]) => model.get(trait));
  const changed = () => writing || onchange(read());
  for (const [model, trait] of holders) model.on(`change:${trait}`, changed);
  return {
    plan,
    models,
    read,
    write(state) {
      writing = true;
      holders.forEach(([model, trait], k) => model.set(trait, state[k]));
      writing = false;
      changed(); // first, so that any request for a frame is the kernel's next message
      for (const [model] of holders) model.save_changes();
    },
    close: () => holders.forEach(([model, trait]) => model.off(`change:${trait}`, changed)),
  };
}

async function render({ model, el }) {
  const controls = await widgetControls(model, (state) => player.go(state));
  const source = { ask: (request) => model.send(request), waiting: WAITING };
  const player = new Player(el, source, controls.read());
  const playback = new Playback(controls, player, () => {
    const button = el.closest(".ll-demo")?.querySelector(".ll-play");
    if (button) button.textContent = playback.playing ? "Pause" : "Play";
  });

  const k = controls.plan.controls.findIndex(isPointer);
  const tools = controls.plan.controls[k]?.kind === "points" ? controls.models[k] : undefined;
  const tool = () => {
    const [index, count] = [tools?.get("index") ?? 0, tools?.get("_options_labels").length];
    return index === 0 ? "drag" : index === count - 1 ? "remove" : index - 1;
  };
  const letGo = k < 0 ? undefined : followPointer(player, controls, k, tool);
  function reset() {
    playback.play(false);
    letGo?.();
    tools?.set("index", 0);
    tools?.save_changes();
  }

  let edition;
  const pushed = () => {
    const { packet, edition: latest } = model.get("pushed");
    player.receive({ anew: edition !== latest }, [packet]);
    edition = latest;
  };
  pushed();
  model.on("change:pushed", pushed);
  const heard = (head, packets) => (head.reset ? reset() : player.receive(head, packets));
  model.on("msg:custom", heard);

  // The screen is made before it joins its controls, and may be far out of sight when it does.
  let waiting;
  (function adopt() {
    const root = el.closest(".ll-demo");
    if (!root) return (waiting = setTimeout(adopt, 50));
    for (const improve of improvements) improve(root, { controls, player, playback, reset });
    root.addEventListener("ll-lost", () => playback.play(false));
    root.addEventListener("ll-found", () => {
      player.forget(); // replies may have been lost meanwhile
      player.go();
    });
  })();

  return () => {
    model.off("change:pushed", pushed);
    model.off("msg:custom", heard);
    clearTimeout(waiting);
    playback.play(false);
    for (const part of [controls, player]) part.close();
  };
}

export default { render: onChannel(render) };
