// A link to a demo that carries its settings, such as #demo-descend?rate=0.9&step=12.
import { drawnState, nearestIndex } from "./drawn_states.js";

// A control's stop, as a link has it: a slider's value, a menu's words or a spot's position.
function asText(control, stop) {
  return String(
    control.values?.[stop] ?? control.options?.[stop] ?? control.places?.[stop] ?? stop,
  );
}

// The stop that is most like the text, or -1 if it makes no sense.
function stopOf(control, text) {
  if (control.values) return nearestIndex(control.values, Number.parseFloat(text));
  if (control.places) {
    const [x, y] = text.split(",").map(Number);
    const gaps = control.places.map(([[across, up]]) => Math.hypot(across - x, up - y));
    return nearestIndex(gaps, 0);
  }
  const stops = Array.from({ length: control.stops }, (_, stop) => asText(control, stop));
  return stops.indexOf(text);
}

export function linkToSettings(root, controls) {
  const { plan } = controls;

  function followLink() {
    const [id, query] = location.hash.slice(1).split("?");
    if (id !== encodeURI(root.id)) return;
    const settings = new URLSearchParams(query);
    const state = plan.controls.map((control, index) => {
      const stop = settings.has(control.name) ? stopOf(control, settings.get(control.name)) : -1;
      return stop < 0 ? plan.presets.at(-1)[index] : stop;
    });
    controls.write(drawnState(plan, state));
    requestAnimationFrame(() => requestAnimationFrame(() => root.scrollIntoView()));
  }

  // The link is shown too, for a browser that keeps pages away from the clipboard.
  async function copyLink() {
    const pairs = plan.controls.map((each, k) => [each.name, asText(each, controls.read()[k])]);
    const link = new URL(`#${root.id}?${new URLSearchParams(pairs)}`, location.href).href;
    const copying = navigator.clipboard?.writeText(link).then(() => "Copied: ");
    const opening = (await copying?.catch(() => "")) || "Copy this: ";
    root.querySelector(".link").textContent = opening + link;
  }

  root.querySelector(".copy-link")?.addEventListener("click", copyLink);
  window.addEventListener("hashchange", followLink);
  followLink();
}
