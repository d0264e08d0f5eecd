import { onChannel } from "../../notebook/scripts/channel.js";

// Jupyter drops the connection at a message of 10 MiB, so a file travels in smaller pieces.
const PIECE_BYTES = 4_000_000;
const RERUN = "To see the results for this, choose Run ▸ Run All Cells. Your choices will be kept.";
const STUCK = "If this stays for over a minute, choose Run ▸ Run All Cells and try again.";

// Words go in as text, never as markup.
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function menu(parent, ariaLabel, options, value, choose) {
  const select = add(parent, "select", { ariaLabel });
  for (const option of options) {
    const [text, meant] = Array.isArray(option) ? option : [option, option];
    select.add(new Option(text, JSON.stringify(meant), false, meant === value));
  }
  select.onchange = () => choose(JSON.parse(select.value));
}

function drawMenus(form, view, choose) {
  const { sheets, top, columns, target, task, classes, kinds } = view;
  const row = add(form, "div", { className: "ll-menus" });
  const offer = (label, ...rest) =>
    menu(add(row, "label", { textContent: `${label} ` }), label, ...rest);
  const afresh = { task: null, positive: null };
  if (sheets.length > 1 || (sheets.length && !sheets.includes(view.sheet))) {
    offer("Sheet", [...new Set([view.sheet, ...sheets])], view.sheet, (sheet) =>
      choose({ sheet, header: null }),
    );
  }
  if (top.length) {
    const rows = top.map(([n, cells]) => [`${n}: ${cells}`, n]);
    offer("Header row", [["guess", null], ["none", 0], ...rows], view.header, (header) =>
      choose({ header }),
    );
  }
  if (!columns.length) return;
  if (view.totals) {
    const options = [
      ["leave out", false],
      ["keep", true],
    ];
    offer("Totals and means", options, view.keep_totals, (keep_totals) => choose({ keep_totals }));
  }
  offer(
    "Target",
    columns.map(([name]) => name),
    target,
    (target) => choose({ target, ...afresh }),
  );
  const guess =
    task || !classes ? "guess" : `guess: ${classes.length ? "classification" : "regression"}`;
  offer("Task", [[guess, null], "regression", "classification"], task, (task) =>
    choose({ ...afresh, task }),
  );
  if (classes?.length === 2)
    offer("Positive class", classes, classes[1], (positive) => choose({ positive }));

  const table = add(add(form, "div", { className: "ll-preview" }), "table");
  const head = add(table, "tr");
  for (const textContent of ["Column", "Read as"]) add(head, "th", { textContent });
  add(head, "th", { textContent: "First values", colSpan: 4 });
  for (const [name, kind, doubt, cells] of columns) {
    const unused = doubt && name !== target;
    const line = add(table, "tr", { className: unused ? "ll-unused" : "" });
    add(line, "td", { textContent: name === target ? `${name} (the target)` : name });
    const options = ["numbers", "labels", ...(name === target ? [] : ["unused"])];
    menu(add(line, "td"), `Read ${name} as`, options, unused ? "unused" : kind, (kind) =>
      choose({ kinds: { ...kinds, [name]: kind } }),
    );
    for (const textContent of cells) add(line, "td", { textContent });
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
    model.send(change);
  }

  async function sendPiece() {
    if (!file) return; // another view of this widget is uploading
    const start = piece * PIECE_BYTES;
    const last = start + PIECE_BYTES >= file.size;
    say(
      `${last ? "Reading" : `${Math.round((100 * start) / file.size)}% of`} ${file.name}… ${STUCK}`,
    );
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
    say(
      `${file.name} was not uploaded: it is ${sizes}. Save a copy with fewer rows or columns.`,
      "ll-refused",
    );
  };

  let focused;
  form.addEventListener("change", (event) => (focused = event.target.ariaLabel));
  // JupyterLab would take a menu's arrows and letters as commands, and "d, d" deletes the cell.
  form.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && event.key !== "Enter") event.stopPropagation();
  });

  function draw() {
    const view = model.get("view");
    const scrolled = form.querySelector(".ll-preview")?.scrollTop ?? 0;
    source.textContent = view.source;
    source.className = `ll-stamp ll-of-${view.stamp}`;
    form.replaceChildren();
    form.disabled = false;
    drawMenus(form, view, choose);
    form.querySelector(".ll-preview")?.scrollTo(0, scrolled);
    [...form.elements]
      .find((control) => control.ariaLabel === focused)
      ?.focus({ preventScroll: true });
    say(view.summary, view.failed ? "ll-refused" : "");
    const notes = add(status, "ul");
    for (const textContent of view.notes) add(notes, "li", { textContent });
    if (view.changed && !view.failed)
      add(status, "p", { textContent: RERUN, className: "ll-rerun" });
  }

  model.on("change:view", draw);
  model.on("msg:custom", sendPiece);
  draw();
  // Run All scrolls to the end of the notebook, and takes a moment to settle there.
  for (const wait of model.get("view").failed ? [100, 800] : []) {
    setTimeout(() => status.firstChild.scrollIntoView({ block: "center" }), wait);
  }
  return () => (model.off("change:view", draw), model.off("msg:custom", sendPiece));
}

export default { render: onChannel(render) };
