// Jupyter drops the connection at a message of 10 MiB, so a file travels in smaller pieces.
const PIECE_BYTES = 4_000_000;
const RERUN = "To see the results for this, choose Run ▸ Run All Cells. Your choices will be kept.";
const STUCK = "If this stays for over a minute, choose Run ▸ Run All Cells and try again.";

// Words go in as text, never as markup.
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function menu(parent, label, options, value, choose) {
  const select = add(add(parent, "label", { textContent: `${label} ` }), "select", { ariaLabel: label });
  for (const [text, option] of options) select.add(new Option(text, option, false, option === value));
  select.onchange = () => choose(select.value || null);
}

// Running a cell replaces its outputs, and the mark goes with them.
function markLaterResults(el) {
  let cell = el.closest(".jp-Cell");
  while ((cell = cell?.nextElementSibling)) {
    for (const output of cell.querySelectorAll(".jp-OutputArea-child")) {
      if (output.querySelector(".ll-demo, .jp-RenderedText")) output.classList.add("ll-stale");
    }
  }
}

function render({ model, el }) {
  el.classList.add("ll-picker", "mathjax_ignore");
  const top = add(el, "div", { className: "ll-menus" });
  const input = add(top, "input", { type: "file", hidden: true });
  add(top, "button", { textContent: "Upload a file…", onclick: () => input.click() });
  const source = add(top, "b");
  const form = add(el, "fieldset");
  const status = add(el, "div", { role: "status" });
  let file, piece;

  function say(textContent, className = "") {
    status.replaceChildren();
    add(status, "p", { textContent, className });
  }

  function choose(change) {
    form.disabled = true;
    say(`Working… ${STUCK}`);
    markLaterResults(el);
    model.send(change);
  }

  async function sendPiece() {
    if (!file) return; // another view of this widget is uploading
    const start = piece * PIECE_BYTES;
    const last = start + PIECE_BYTES >= file.size;
    say(`${last ? "Reading" : `${Math.round((100 * start) / file.size)}% of`} ${file.name}… ${STUCK}`);
    try {
      const bytes = await file.slice(start, start + PIECE_BYTES).arrayBuffer();
      model.send({ name: file.name, piece: piece++, last }, undefined, [bytes]);
    } catch (error) {
      say(`${file.name} could not be read: ${error.message}`, "ll-refused");
    }
  }

  input.onchange = () => {
    [file, piece] = [input.files[0], 0];
    input.value = ""; // so that the same file, corrected, can be chosen again
    const limit = model.get("view").limit;
    if (!(file?.size > limit)) return sendPiece();
    const sizes = `${(file.size / 1e6).toFixed(1)} MB, and the limit is ${limit / 1e6} MB`;
    say(`${file.name} was not uploaded: it is ${sizes}. Save a copy with fewer rows or columns.`, "ll-refused");
  };

  function drawMenus({ columns, target, task, classes, features, ticks }) {
    const row = add(form, "div", { className: "ll-menus" });
    const named = (names) => names.map((name) => [name, name]);
    menu(row, "Target", named(columns.map(([name]) => name)), target, (target) =>
      choose({ target, task: null, positive: null }),
    );
    const guess = task || !classes ? "guess" : `guess: ${classes.length ? "classification" : "regression"}`;
    menu(row, "Task", [[guess, ""], ...named(["regression", "classification"])], task ?? "", (task) =>
      choose({ task, positive: null }),
    );
    if (classes?.length === 2) {
      menu(row, "Positive class", named(classes), classes[1], (positive) => choose({ positive }));
    }
    const table = add(add(form, "div", { className: "ll-preview" }), "table");
    const head = add(table, "tr");
    for (const textContent of ["Use as a feature", "Holds"]) add(head, "th", { textContent });
    add(head, "th", { textContent: "First values", colSpan: 4 });
    for (const [name, ...cells] of columns) {
      const line = add(table, "tr");
      const label = add(add(line, "td"), "label");
      const tick = add(label, "input", { type: "checkbox", ariaLabel: name, disabled: name === target });
      tick.checked = features.includes(name);
      tick.onchange = () => choose({ ticks: { ...ticks, [name]: tick.checked } });
      label.append(` ${name}`);
      for (const textContent of cells) add(line, "td", { textContent });
    }
  }

  let focused;
  form.addEventListener("change", (event) => (focused = event.target.ariaLabel));

  function draw() {
    const view = model.get("view");
    const scrolled = form.querySelector(".ll-preview")?.scrollTop ?? 0;
    source.textContent = view.source;
    el.classList.toggle("ll-ahead", Boolean(view.changed || view.failed));
    form.replaceChildren();
    form.disabled = false;
    if (view.columns) drawMenus(view);
    form.querySelector(".ll-preview")?.scrollTo(0, scrolled);
    [...form.elements].find((control) => control.ariaLabel === focused)?.focus({ preventScroll: true });
    say(view.summary, view.failed ? "ll-refused" : "");
    const notes = add(status, "ul");
    for (const textContent of view.notes) add(notes, "li", { textContent });
    if (view.changed && !view.failed) add(status, "p", { textContent: RERUN, className: "ll-rerun" });
  }

  const changed = () => (markLaterResults(el), draw());
  model.on("change:view", changed);
  model.on("msg:custom", sendPiece);
  draw();
  return () => (model.off("change:view", changed), model.off("msg:custom", sendPiece));
}

export default { render };
