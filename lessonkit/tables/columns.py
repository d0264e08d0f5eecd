"""Make columns of a file's rows: which are numbers, what is missing, and which look useless."""

import re
from collections import Counter
from itertools import zip_longest
from typing import Any

import numpy as np

from lessonkit.tables.header import take_header
from lessonkit.tables.numbers import MISSING, decimal_mark, numbers, unit_of
from lessonkit.tables.rows import read_rows
from lessonkit.tables.summaries import summary_rows
from lessonkit.tables.table import Column, Rows, Table, listed, plain, some

MOST_CLASSES = 50

_NO_NUMBER = {"-", "--", "–", "—", ".", "..", ":", "none", "unknown"}  # or labels, among words
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d+([-/.]\d+){{2}}|\d+:\d\d|\d{{4}}-\d\d$|(\d+[- ])?{_MONTH}[- ]\d", re.I)
_DATE_NAME = re.compile(r"(.*[ _])?(date|timestamp)|date[ _].*", re.I)
_IDENTIFIER = re.compile(
    r".*[a-z]I[Dd]|(?i:(.*[ _.-])?id|id[ _].*|index|no\.?|nr\.?|#"
    r"|row[ _.]?names?|unnamed: 0|\.\.\.1)"  # as R, pandas and readr call a file's row names
)


def read_table(table: Table, content: bytes) -> None:
    if table.decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {table.decimal!r}.')
    table.kinds = dict.fromkeys(map(plain, listed(table.labels)), "labels") | table.kinds
    rows = read_rows(table, content)
    names = take_header(table, rows)
    _fill(table, names, rows)
    table.totals = table.row_numbers[summary_rows(table.columns)].tolist()
    if table.totals and not table.keep_totals:
        named = [f"{n} ({next(filter(None, rows.pop(n)))[:30]})" for n in table.totals]
        table.notes.append(
            f"Left out {len(named):,} of {len(table.row_numbers):,} rows as totals, means or their "
            f"notes: row {some(named, str)}. To keep them, pass keep_totals=True."
        )
        _fill(table, names, rows)
    for name in listed(table.labels):
        table.column(name)  # which says so if there is none


def _fill(table: Table, names: list[str], rows: Rows) -> None:
    table.row_numbers, table.columns = np.array(list(rows)), []
    grid = np.full((len(rows), max(map(len, [names, *rows.values()]))), "", object)
    for place, row in zip(grid, rows.values()):
        place[: len(row)] = row
    marks = [table.decimal or decimal_mark(cells) for cells in grid.T]
    proven = set(marks) & {".", ","}
    for k, (name, cells, mark) in enumerate(zip_longest(names, grid.T, marks, fillvalue=""), 1):
        if not name and not any(cells):
            continue
        if mark == "?" and len(proven) == 1:
            mark = min(proven)
        elif mark == "?" and table.separator != ";" and not any("," in cell for cell in cells):
            mark = "."
        row_names = bool(names) and not name and not table.columns
        if not name or any(plain(name) == plain(other.name) for other in table.columns):
            name = f"{name} (column {k})".strip()
        column = _column(table, name, cells, mark)
        if row_names and column.numbers is not None:
            column.doubt = "it is first and has no name, so it looks like row numbers"
        table.columns.append(column)


def _column(table: Table, name: str, texts: Any, mark: str) -> Column:
    unit = unit_of(texts)
    values = numbers(texts, "," if mark == "," else ".", unit)
    wordy = np.isnan(values)
    words = Counter(texts[wordy])
    blanks = MISSING if table.missing is None else {"", *map(plain, listed(table.missing))}
    dashes = _NO_NUMBER if table.missing is None else set()
    strays = sum(count for word, count in words.items() if plain(word) not in blanks | dashes)
    kind = table.kinds.get(plain(name))
    numeric = kind == "numbers" or (kind != "labels" and np.sum(~wordy) > strays)
    if numeric or "+" not in words:
        blanks = blanks | {dash for dash in dashes if numeric or not dash.isalpha()}
    gaps = {word for word in words if plain(word) in blanks}
    missing = np.isin(values, numbers(list(blanks), "."))  # a code such as -999
    missing[wordy] = [word in gaps for word in texts[wordy]]
    column = Column(name, texts, missing, values if numeric else None, unit, mark == "?")
    column.doubt = "you chose not to" if kind == "unused" else "" if kind else _doubt(column)
    return column


def _doubt(column: Column) -> str:
    present = (column.cells if column.numbers is None else column.numbers)[~column.missing]
    if 2 * len(present) < len(column.cells):
        return "most of it is missing" if len(present) else "it is empty"
    if column.numbers is None:
        counts = Counter(present)
        kinds = len(set(map(plain, counts)))
        if 2 * sum(counts[cell] for cell in counts if _DATE.match(cell)) > len(present):
            return "it holds dates or times"
        if kinds > min(MOST_CLASSES, max(len(present) / 2, 3)):
            return f"with {kinds:,} different values, it looks like names or free text"
        return "it never varies" if kinds == 1 else ""
    if _DATE_NAME.fullmatch(column.name):
        return "it holds dates or times"
    ranks = len(present) >= 20 and present.min() in (0, 1) and all(np.diff(np.sort(present)) == 1)
    if ranks or _IDENTIFIER.fullmatch(column.name):
        return "it looks like an identifier"
    return "it never varies" if np.ptp(present) == 0 else ""
