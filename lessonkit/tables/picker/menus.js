// Draws the menus and the table of columns, from a view: see view.py.
// Throughout, `choose` sends Python an object that has new values for some of the menus.
import { add, addButton, addMenu, plainOptions } from "./elements.js";

export function drawMenus(form, view, choose) {
  const row = add(form, "div", { className: "ll-menus" });
  for (const menu of menusFor(view, choose)) {
    const label = add(row, "label", { textContent: `${menu.label} ` });
    addMenu(label, menu);
  }
  const canChooseRows = view.columns.length > 0 || view.leave_out_rows !== "";
  if (canChooseRows) drawRowsToLeaveOut(row, view, choose);
  if (view.has_answers) {
    addButton(row, "Forget my answers", () => choose({ forget_answers: true }));
  }
  if (view.columns.length > 0) drawColumns(form, view, choose);
}

// The menus that apply to this file, given how much of it could be read.
function menusFor(view, choose) {
  const menus = [];
  const hasAnotherSheet = view.sheets.some((sheet) => sheet !== view.sheet);
  if (hasAnotherSheet) menus.push(sheetMenu(view, choose));
  if (view.top_rows.length > 0) menus.push(headerMenu(view, choose));
  if (view.columns.length === 0) return menus;

  if (view.has_totals) menus.push(totalsMenu(view, choose));
  menus.push(targetMenu(view, choose), taskMenu(view, choose));
  if (view.classes?.length === 2) menus.push(positiveClassMenu(view, choose));
  return menus;
}

function sheetMenu(view, choose) {
  // The sheet that was asked for comes first, even if the workbook has none of that name.
  const names = new Set([view.sheet, ...view.sheets]);
  return {
    label: "Sheet",
    options: plainOptions([...names]),
    selected: view.sheet,
    onChoose: (sheet) => choose({ sheet, header: null }),
  };
}

function headerMenu(view, choose) {
  const rows = view.top_rows.map((row) => ({
    text: `${row.number}: ${row.text}`,
    value: row.number,
  }));
  return {
    label: "Header row",
    options: [{ text: "guess", value: null }, { text: "none", value: 0 }, ...rows],
    selected: view.header,
    onChoose: (header) => choose({ header }),
  };
}

function totalsMenu(view, choose) {
  return {
    label: "Summary rows",
    options: [
      { text: "leave out", value: false },
      { text: "keep", value: true },
    ],
    selected: view.keep_totals,
    onChoose: (keep) => choose({ keep_totals: keep }),
  };
}

function targetMenu(view, choose) {
  return {
    label: "Target",
    options: plainOptions(view.columns.map((column) => column.name)),
    selected: view.target,
    onChoose: (target) => choose({ target, task: null, positive: null }),
  };
}

function taskMenu(view, choose) {
  let guess = "guess";
  if (!view.task && !view.failed) {
    guess = view.classes.length > 0 ? "guess: classification" : "guess: regression";
  }
  return {
    label: "Task",
    options: [{ text: guess, value: null }, ...plainOptions(["regression", "classification"])],
    selected: view.task,
    onChoose: (task) => choose({ task, positive: null }),
  };
}

function positiveClassMenu(view, choose) {
  return {
    label: "Positive class",
    options: plainOptions(view.classes),
    selected: view.classes[1],
    onChoose: (positive) => choose({ positive }),
  };
}

// A box for rows' numbers, as a spreadsheet shows them. Python reads the text: see row_ranges.py.
function drawRowsToLeaveOut(parent, view, choose) {
  const label = add(parent, "label", { textContent: "Rows to leave out " });
  const box = add(label, "input", {
    type: "text",
    ariaLabel: "Rows to leave out",
    placeholder: "such as 5, 12-14",
    value: view.leave_out_rows,
  });
  box.onchange = () => choose({ leave_out_rows: box.value });
}

// A table with a row for each of the file's columns: its name, how it is read, and its first cells.
function drawColumns(form, view, choose) {
  const preview = add(form, "div", { className: "ll-preview" });
  const table = add(preview, "table");
  const headings = add(table, "tr");
  add(headings, "th", { textContent: "Column" });
  add(headings, "th", { textContent: "Read as" });
  add(headings, "th", { textContent: "First values", colSpan: 4 });
  for (const column of view.columns) drawColumn(table, column, view, choose);
}

function drawColumn(table, column, view, choose) {
  const isTarget = column.name === view.target;
  const isUnused = column.unused && !isTarget;
  const row = add(table, "tr", { className: isUnused ? "ll-unused" : "" });
  add(row, "td", { textContent: isTarget ? `${column.name} (the target)` : column.name });
  addMenu(add(row, "td"), {
    label: `Read ${column.name} as`,
    options: plainOptions(
      isTarget ? ["numbers", "categories"] : ["numbers", "categories", "unused"],
    ),
    selected: isUnused ? "unused" : column.kind,
    onChoose: (kind) => choose({ kinds: { ...view.kinds, [column.name]: kind } }),
  });
  for (const cell of column.cells) add(row, "td", { textContent: cell });
}
