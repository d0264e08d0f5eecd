// A prediction or a problem in a notebook. widgets.py is the other half.
import { onChannel } from "../../../notebook/scripts/channel.js";
import { startPrediction } from "./prediction.js";
import { startProblem } from "./problem.js";

// The record goes to the kernel, which writes it into the widget's still. In JupyterLab our
// extension keeps it too, and so it is there from before this cell was last run.
function notebookStore(model, kind, name) {
  const extension = window.lessonkit?.recordStore(model.widget_manager.kernel?.id, kind, name);
  function tellKernel(record) {
    model.set("record", record);
    model.save_changes();
  }
  const earlier = extension?.load();
  if (earlier) tellKernel(earlier);
  return {
    load: () => extension?.load() ?? (model.get("record").kind ? model.get("record") : undefined),
    save(record) {
      extension?.save(record);
      tellKernel(record);
    },
  };
}

function versionsFromKernel(model) {
  function ask(request) {
    const id = Math.random();
    return new Promise((resolve) => {
      function onReply(reply) {
        if (reply.id !== id) return;
        model.off("msg:custom", onReply);
        resolve(reply.version);
      }
      model.on("msg:custom", onReply);
      model.send({ id, ...request });
    });
  }
  return { withSeed: (seed) => ask({ seed }), unlike: (seed) => ask({ unlike: seed }) };
}

// Any formula that our typesetter does not know is still LaTeX, for the page's MathJax to set.
function typesetTheRest(model, root) {
  for (const formula of root.querySelectorAll(".ll-latex")) {
    model.widget_manager.rendermime?.latexTypesetter?.typeset(formula);
  }
}

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const root = el.firstElementChild;
  if (root.matches(".problem")) {
    const store = notebookStore(model, "practise", root.dataset.name);
    startProblem(root, store, versionsFromKernel(model), () => typesetTheRest(model, root));
    typesetTheRest(model, root);
  } else {
    startPrediction(root, notebookStore(model, "predict", root.dataset.name));
  }
}

export default { render: onChannel(render) };
