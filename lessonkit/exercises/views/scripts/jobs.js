// Runs what a press asks for, when that must wait for the kernel or the network.
import { element } from "../../../notebook/scripts/dom.js";
import { whyNotLoaded } from "./versions.js";

// Returns a function that runs a job. It runs one at a time, so that a double press counts once.
// A job may return something to say. If it fails, a button offers to try it again.
export function jobRunner(parent) {
  const status = element("p", parent, { class: "job", role: "status" });
  const retry = element("button", parent, { type: "button", hidden: "" }, "Try again");
  let isBusy = false;

  return async function run(job) {
    if (isBusy) return;
    isBusy = true;
    retry.hidden = true;
    status.textContent = "Loading…";
    try {
      status.textContent = (await job()) ?? "";
    } catch (error) {
      status.textContent = whyNotLoaded(error);
      retry.hidden = false;
      retry.onclick = () => run(job);
    } finally {
      isBusy = false;
    }
  };
}
