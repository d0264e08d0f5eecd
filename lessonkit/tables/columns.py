"""Make columns of a file's rows: name each, read it as numbers or labels, and find its gaps."""

from collections import Counter
from itertools import zip_longest

import numpy as np

from lessonkit.tables.numbers import AMBIGUOUS, MISSING, decimal_mark_of, parse_numbers, unit_of
from lessonkit.tables.table import Cells, Column, Rows, Table, as_list
from lessonkit.tables.text import normalise
from lessonkit.tables.unused import why_unused

# Whether these stand for a missing value depends on the rest of the column.
_DASHES_AND_DOTS = {"-", "--", "–", "—", ".", "..", ":"}
_WORDS_FOR_NO_NUMBER = {"none", "unknown"}


def fill_columns(table: Table, names: list[str], rows: Rows) -> None:
    """Set `table.columns` and `table.row_numbers` from the rows of data, and the header's names."""
    table.row_numbers = np.array(list(rows))
    table.columns = []
    all_cells = _cells_by_column(names, rows)
    marks = _decimal_marks(table, all_cells)

    names_taken: set[str] = set()
    for number, (heading, cells, mark) in enumerate(zip_longest(names, all_cells, marks), 1):
        if not heading and not any(cells):
            continue
        name = _unique_name(heading, number, names_taken)
        names_taken.add(normalise(name))
        column = _read_column(table, name, cells, mark)

        is_first_and_unnamed = bool(names) and not heading and not table.columns
        if is_first_and_unnamed and column.numbers is not None:
            column.why_unused = "it is first and has no name, so it looks like row numbers"
        table.columns.append(column)


def _cells_by_column(names: list[str], rows: Rows) -> list[Cells]:
    """Each column's cells, with empty ones where a row stops short."""
    width = max(map(len, [names, *rows.values()]))
    grid = np.full((len(rows), width), "", object)
    for grid_row, row in zip(grid, rows.values()):
        grid_row[: len(row)] = row
    return list(grid.T)


def _decimal_marks(table: Table, all_cells: list[Cells]) -> list[str | None]:
    """Each column's decimal mark. Where its own cells leave that open, the file may settle it."""
    marks = [table.decimal or decimal_mark_of(cells) for cells in all_cells]
    certain_marks = [mark for mark in (".", ",") if mark in marks]
    for index, cells in enumerate(all_cells):
        if marks[index] != AMBIGUOUS:
            continue
        if len(certain_marks) == 1:
            marks[index] = certain_marks[0]
        elif table.separator != ";" and not any("," in cell for cell in cells):
            marks[index] = "."  # where 1.234 means 1234, files are saved with semicolons
    return marks


def _unique_name(heading: str | None, number: int, names_taken: set[str]) -> str:
    if not heading:
        return f"(column {number})"
    if normalise(heading) in names_taken:
        return f"{heading} (column {number})"
    return heading


def _read_column(table: Table, name: str, cells: Cells, mark: str | None) -> Column:
    unit = unit_of(cells)
    values = parse_numbers(cells, "," if mark == "," else ".", unit)
    is_word = np.isnan(values)  # here a word is any cell that is not a number, even an empty one
    words = Counter(cells[is_word])

    chosen_kind = table.kinds.get(normalise(name))
    if chosen_kind in ("numbers", "labels"):
        is_numeric = chosen_kind == "numbers"
    else:
        is_numeric = _is_mostly_numbers(table, len(cells), words)

    markers = _missing_markers(table, is_numeric, words)
    missing_words = {word for word in words if normalise(word) in markers}
    missing_codes = parse_numbers(list(markers), ".")  # such as -999
    missing = np.isin(values, missing_codes)
    missing[is_word] = [word in missing_words for word in cells[is_word]]

    column = Column(
        name=name,
        cells=cells,
        missing=missing,
        numbers=values if is_numeric else None,
        unit=unit,
        has_ambiguous_mark=mark == AMBIGUOUS,
    )
    if chosen_kind == "unused":
        column.why_unused = "you chose not to"
    elif not chosen_kind:
        column.why_unused = why_unused(column)
    return column


def _is_mostly_numbers(table: Table, cell_count: int, words: Counter[str]) -> bool:
    """Do a column's numbers outnumber those of its words that can't stand for a missing number?"""
    markers = _missing_markers(table, is_numeric=True, words=words)
    other_words = sum(count for word, count in words.items() if normalise(word) not in markers)
    numbers = cell_count - words.total()
    return numbers > other_words


def _missing_markers(table: Table, is_numeric: bool, words: Counter[str]) -> set[str]:
    """All that stands for a missing value in a column that has these words, in normalised form."""
    if table.missing is not None:
        return {"", *map(normalise, as_list(table.missing))}
    if is_numeric:
        return MISSING | _DASHES_AND_DOTS | _WORDS_FOR_NO_NUMBER
    if "+" in words:  # then "-" is a label too
        return MISSING
    return MISSING | _DASHES_AND_DOTS
