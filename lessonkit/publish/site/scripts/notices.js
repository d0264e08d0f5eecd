// Notices about the whole page, which stay at the foot of the window until they are closed.
import { element } from "../../../notebook/scripts/dom.js";

const shown = new Map(); // by topic

// A later notice on a topic replaces the earlier one.
export function notify(topic, words) {
  if (shown.get(topic)?.firstChild.textContent === words && shown.get(topic).isConnected) return;
  shown.get(topic)?.remove();
  const notice = element("div", document.getElementById("notices"), { class: "notice" });
  element("p", notice, {}, words);
  element("button", notice, {}, "Close").addEventListener("click", () => notice.remove());
  shown.set(topic, notice);
}

// Until this is called, the page says that its script has not started.
export function announceStart() {
  document.getElementById("not-started").remove();
  if (location.protocol !== "file:") return;
  notify(
    "file",
    "This page was opened as a file, and a browser lets a file load nothing else. So its demos, " +
      "its checker and its search can't work. Open it from a web address. To make one on this " +
      "computer, run “python -m http.server --bind 127.0.0.1” in the page's folder.",
  );
}
