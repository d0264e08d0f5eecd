// A JupyterLab extension, for what must work in a reopened lesson, where no widget's script can run.
import { SavedAnswers } from "./answers.js";
import { markOldResults } from "./old_results.js";
import { markOldStills, replaceOutput } from "./stills.js";

const NARROW_WINDOW = "(width < 1000px)";
const POLL_MS = 400;

// The first rule hides the "model not found" that stands where a still has taken a widget's place.
const STYLE = `
  .jp-OutputArea-child:has(> .jupyter-widgets, > * > .jupyter-widgets):not(:has(.ll-live)):has(
    + * .ll-words-still, + * + * :is(.ll-caption-still, .ll-under-picture)
  ) { display: none; }
  .ll-stale > * { opacity: 0.3; }
  .ll-stale::before {
    content: "Out of date: your data has changed. Check step 1, then choose Run ▸ Run All Cells.";
    display: block; margin: 4px 0 4px var(--jp-cell-prompt-width); font-weight: bold;
    color: var(--jp-content-font-color1);
  }`;

const openNotebooks = new Map(); // from each notebook's context to its SavedAnswers

// Look after one notebook, from the moment that it has loaded until it is closed.
function watchNotebook(context) {
  if (openNotebooks.has(context)) return; // this is a second view of it
  const answers = new SavedAnswers(context.model);
  openNotebooks.set(context, answers);
  context.disposed.connect(() => openNotebooks.delete(context));

  let scheduled = false;
  function tidySoon() {
    if (scheduled) return;
    scheduled = true;
    queueMicrotask(() => {
      try {
        answers.synchronise();
        markOldStills(context.model);
      } finally {
        scheduled = false;
      }
    });
  }
  context.ready.then(() => {
    tidySoon();
    context.model.contentChanged.connect(tidySoon);
  });
  let isSaving = false;
  context.saveState.connect((_, state) => {
    isSaving = state === "started";
  });
  context.fileChanged.connect(() => isSaving || answers.forget());
  context.sessionContext.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type === "update_display_data") replaceOutput(context.model, content);
  });
}

// The store of a task's record, for a widget that belongs to this kernel.
function recordStore(kernelId, kind, name) {
  for (const [context, answers] of openNotebooks) {
    if (context.sessionContext.session?.kernel?.id === kernelId) return answers.store(kind, name);
  }
}

// In a narrow window the file list would leave the lesson too little room.
function closeFileListWhenNarrow(shell) {
  const narrow = matchMedia(NARROW_WINDOW);
  let closedByUs = false;
  function adapt() {
    if (narrow.matches) {
      closedByUs = !shell.leftCollapsed;
      shell.collapseLeft?.();
    } else if (closedByUs && shell.leftCollapsed) {
      shell.expandLeft?.();
    }
  }
  narrow.addEventListener("change", adapt);
  adapt();
}

function activate(app) {
  document.head.appendChild(document.createElement("style")).textContent = STYLE;
  window.lessonkit = { recordStore };
  app.docRegistry?.addWidgetExtension("Notebook", {
    createNew: (_, context) => watchNotebook(context),
  });
  setInterval(() => document.querySelectorAll(".jp-Notebook").forEach(markOldResults), POLL_MS);
  app.restored.then(() => closeFileListWhenNarrow(app.shell));
}

// JupyterLab looks for an extension here, under the name in package.json.
const plugin = { id: "lessonkit:lessons", autoStart: true, activate };
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.lecturelib = { init() {}, get: async () => () => plugin };
