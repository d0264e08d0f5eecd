// A task in a notebook. widgets.py is the other half.
import { onChannel } from "../../../notebook/scripts/channel.js";
import { startTask } from "./task.js";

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

function kernelSource(model) {
  function ask(want, kind, name, seed) {
    const id = Math.random();
    return new Promise((resolve, reject) => {
      function onReply(reply) {
        if (reply.id !== id) return;
        model.off("msg:custom", onReply);
        if (reply.error) reject({ forStudent: reply.error });
        else resolve(reply.result);
      }
      model.on("msg:custom", onReply);
      model.send({ id, want, kind, name, seed });
    });
  }
  return {
    withSeed: (kind, name, seed) => ask("version", kind, name, seed).catch(() => undefined),
    fresh: (kind, name, seed) => ask("fresh", kind, name, seed),
    records: () => ask("records"),
    notebooks: model.get("notebooks"),
    prepare: (root) => prepare(model, root),
  };
}

// A link to a section opens its notebook, as a link in a Markdown cell does. Any formula that our
// typesetter does not know is still LaTeX, for the page's MathJax to set.
function prepare(model, root) {
  const { rendermime } = model.widget_manager;
  for (const formula of root.querySelectorAll(".ll-latex")) {
    rendermime?.latexTypesetter?.typeset(formula);
  }
  for (const link of root.querySelectorAll("a[data-section]:not([href])")) {
    if (!rendermime?.linkHandler) continue; // as in a talk
    const [file, heading] = link.dataset.section.split("#");
    if (!model.get("notebooks").includes(decodeURIComponent(file))) continue;
    link.href = link.dataset.section;
    rendermime.resolver.resolveUrl(file).then((path) => {
      const anchor = `#${decodeURIComponent(heading)}`;
      rendermime.linkHandler.handleLink(link, decodeURIComponent(path), anchor);
    });
  }
}

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const root = el.firstElementChild;
  startTask(root, notebookStore(model, root.dataset.kind, root.dataset.name), kernelSource(model));
}

export default { render: onChannel(render) };
