"""Make columns of a file's rows: name each, read it as numbers or categories, and find its gaps."""

from collections import Counter
from itertools import zip_longest

import numpy as np

from lessonkit.tables.grid import Cells, ColumnText, Grid
from lessonkit.tables.numbers import (
    AMBIGUOUS,
    MISSING,
    decimal_mark_of,
    is_in_brackets,
    parse_numbers,
    unit_of,
)
from lessonkit.tables.table import Column, Table, as_list, values_for
from lessonkit.tables.text import normalise
from lessonkit.tables.unused import why_unused

# Whether these stand for a missing value depends on the rest of the column.
_DASHES_AND_DOTS = {"-", "--", "–", "—", ".", "..", ":"}
_WORDS_FOR_NO_NUMBER = {"none", "unknown"}


def fill_columns(table: Table, names: list[str], rows: Grid) -> None:
    """Set `table.columns` and `table.row_numbers` from the rows of data, and the header's names."""
    table.row_numbers = np.array(list(rows))
    table.columns = []
    texts = rows.columns()
    empty = ColumnText.of(np.full(len(rows), "", object))
    texts += [empty] * (len(names) - len(texts))
    marks = _decimal_marks(table, [text.sample for text in texts])

    names_taken: set[str] = set()
    for number, (heading, text, mark) in enumerate(zip_longest(names, texts, marks), 1):
        if not heading and not any(text.sample):
            continue
        name = _unique_name(heading, number, names_taken)
        names_taken.add(normalise(name))
        column = _read_column(table, name, text, mark)

        chosen_kind = table.kinds.get(normalise(name))
        if chosen_kind == "unused":
            column.why_unused = "you chose not to"
        elif not chosen_kind:
            is_in_the_corner = bool(names) and not table.columns
            column.why_unused = why_unused(column, heading or "", is_in_the_corner)
        table.columns.append(column)


def _decimal_marks(table: Table, all_cells: list[Cells]) -> list[str | None]:
    """Each column's decimal mark. Where its own cells leave that open, the file may settle it.

    So may `table.decimal`. A column that contradicts that is refused later, if it is used.
    """
    marks = [decimal_mark_of(cells) for cells in all_cells]
    if table.decimal:
        return [mark if mark in (".", ",") else table.decimal for mark in marks]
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


def _read_column(table: Table, name: str, text: ColumnText, mark: str | None) -> Column:
    if text.plain_numbers is not None and mark != ",":
        unit = ""
        values = text.plain_numbers
    else:
        unit = unit_of(text.cells)
        values = parse_numbers(text.cells, "," if mark == "," else ".", unit)
    is_word = np.isnan(values)  # here a word is any cell that is not a number, even an empty one
    word_cells = text.cells[is_word].tolist() if is_word.any() else []
    words = Counter(word_cells)

    chosen_kind = table.kinds.get(normalise(name))
    if chosen_kind in ("numbers", "categories"):
        is_numeric = chosen_kind == "numbers"
    else:
        is_numeric = _is_mostly_numbers(table, len(values), words)

    markers = _missing_markers(table, is_numeric, words)
    missing_words = {word for word in words if normalise(word) in markers}
    codes = [*parse_numbers(list(markers), "."), *values_for(table.missing_codes, name)]
    missing = np.isin(values, [code for code in codes if not np.isnan(code)])
    missing[is_word] = [word in missing_words for word in word_cells]

    return Column(
        name=name,
        text=text,
        missing=missing,
        numbers=values if is_numeric else None,
        unit=unit,
        has_ambiguous_mark=mark == AMBIGUOUS,
        contradicts_decimal=table.decimal not in (None, mark),
    )


def _is_mostly_numbers(table: Table, cell_count: int, words: Counter[str]) -> bool:
    """Do a column's numbers outnumber those of its words that can't stand for a missing number?"""
    markers = _missing_markers(table, is_numeric=True, words=words)
    other_words = sum(count for word, count in words.items() if normalise(word) not in markers)
    in_brackets = sum(count for word, count in words.items() if is_in_brackets(word))
    numbers = cell_count - words.total()
    return numbers + in_brackets > other_words - in_brackets


def _missing_markers(table: Table, is_numeric: bool, words: Counter[str]) -> set[str]:
    """All that stands for a missing value in a column that has these words, in normalised form."""
    if table.missing is not None:
        return {"", *map(normalise, as_list(table.missing))}
    if is_numeric:
        return MISSING | _DASHES_AND_DOTS | _WORDS_FOR_NO_NUMBER
    if "+" in words:  # then "-" is a category too
        return MISSING
    return MISSING | _DASHES_AND_DOTS
