// The box in which a task replies to a student.
import { element } from "../../../notebook/scripts/dom.js";

export const HEADINGS = { unattempted: "Not attempted yet.", wrong: "Not yet.", right: "Right." };

// Fill the task's reply, or with no `words` empty it. Everything goes in as text.
// In `words`, backticks mark code. Each of `blocks` is shown beneath, with its spacing kept.
export function showReply(
  root,
  { status = "", heading = HEADINGS[status], words, blocks = [] } = {},
) {
  const box = root.querySelector(".reply");
  box.replaceChildren();
  box.dataset.status = status;
  if (!words && !heading) return;

  const paragraph = element("p", box);
  if (heading) element("b", paragraph, {}, `${heading} `);
  for (const [index, text] of (words ?? "").split("`").entries()) {
    const isCode = index % 2 === 1;
    element(isCode ? "code" : "span", paragraph, {}, text);
  }
  for (const text of blocks.filter(Boolean)) {
    element("pre", box, { tabindex: 0 }, text);
  }
}
