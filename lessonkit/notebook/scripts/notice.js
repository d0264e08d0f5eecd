// The browser's side of `Notice`, in widgets.py. It sits inside a box of live widgets.
import { onChannel } from "./channel.js";
import { element } from "./dom.js";

const IN_A_TALK = Boolean(document.body.dataset.voila);
const RUN_ALL = "choose Run, then Run All Cells";
const TO_RESTART = IN_A_TALK ? "reload the page" : RUN_ALL;
const TO_RECONNECT = IN_A_TALK
  ? "start the talk again"
  : `start it again, open the lesson, and ${RUN_ALL}`;
const STOPPED = `Python has been restarted or shut down, so this has stopped. To bring it back, ${TO_RESTART}.`;
const CUT_OFF = `There is no connection to Python, so this has stopped. If the server was closed, ${TO_RECONNECT}.`;
const POLL_MS = 400;

// What has gone wrong with the kernel behind this box, or "" if nothing has.
function kernelTrouble(manager, boxId) {
  if (!("kernel" in manager)) return ""; // some front ends don't show their kernel to widgets
  const { kernel } = manager;
  if (!kernel || kernel.isDisposed || !kernel.hasComm(boxId)) return STOPPED;
  return kernel.connectionStatus === "connected" ? "" : CUT_OFF;
}

function render({ model, el }) {
  el.classList.add("ll-notice");
  const paragraph = element("p", el);
  let output;

  function update() {
    const box = el.closest(".ll-live");
    if (!box) return;
    // A mark on our own output hides the next ones, whenever they arrive: see notice.css.
    output = box.closest(".jp-OutputArea-child");
    output?.setAttribute("data-ll-stills", model.get("still_count"));

    const message =
      kernelTrouble(model.widget_manager, model.get("box_id")) || model.get("message");
    const stopped = message !== "";
    for (const part of box.children) {
      part.inert = stopped && part !== el;
    }
    if (message === paragraph.textContent) return;
    paragraph.role = stopped ? "alert" : null;
    paragraph.textContent = message;
    box.classList.toggle("ll-stopped", stopped);
    box.dispatchEvent(new Event(stopped ? "ll-lost" : "ll-found"));
  }

  const timer = setInterval(update, POLL_MS);
  const sizes = new ResizeObserver(update); // which is told before the first paint
  sizes.observe(el);
  model.on("change:message", update);
  return () => {
    model.off("change:message", update);
    clearInterval(timer);
    sizes.disconnect();
    output?.removeAttribute("data-ll-stills");
  };
}

export default { render: onChannel(render) };
