"""Turn a column that has been chosen into an array. Only now is a bad cell in it an error."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.numbers import cells_with_a_mark, is_in_brackets, parse_numbers
from lessonkit.tables.table import Column, Mask, Table
from lessonkit.tables.text import first_few, normalise


class Values(NamedTuple):
    """A column's values in the rows that are kept."""

    name: str
    array: Array | Integers  # each row's number, or else the index of its label
    labels: list[str]  # empty for a column of numbers


def read_values(table: Table, column: Column, kept: Mask) -> Values:
    """The column's numbers or labels, in the rows where `kept` is true."""
    if column.numbers is None:
        return _read_labels(table, column, kept)

    if column.contradicts_decimal:
        _refuse_the_decimal_mark(table, column)
    _refuse_bad_cells(table, column, is_bad=kept & np.isnan(column.numbers))
    if column.has_ambiguous_mark:
        example = next(cells_with_a_mark(column.cells))
        raise ValueError(
            f"In {column.name!r}, the mark in {example!r} may group thousands. "
            'Pass decimal="." or decimal="," to say which mark is the decimal one.'
        )
    if column.unit:
        table.notes.append(f"Read {column.name!r} as numbers, without the {column.unit}.")
    return Values(column.name, column.numbers[kept], labels=[])


def _read_labels(table: Table, column: Column, kept: Mask) -> Values:
    """Put the labels in alphabetical order. Spellings that differ only in case are one label."""
    cells = column.cells[kept]
    counts = Counter(cells)
    spelling_of = _commonest_spellings(counts)
    keys = sorted(spelling_of)
    labels = [spelling_of[key] for key in keys]

    other_spellings = sorted(counts.keys() - labels)
    if other_spellings:
        table.notes.append(
            f"In {column.name!r}, letter case makes no new category: {first_few(other_spellings)}."
        )
    index_of_key = {key: index for index, key in enumerate(keys)}
    index_of_cell = {cell: index_of_key[normalise(cell)] for cell in counts}
    indices = np.array([index_of_cell[cell] for cell in cells])
    return Values(column.name, indices, labels)


def _commonest_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each normalised label, its commonest spelling. In a tie, "yes" beats "Yes" and "YES"."""
    best_last = sorted(
        counts, key=lambda cell: (counts[cell], cell.islower(), cell.istitle(), cell)
    )
    return {normalise(cell): cell for cell in best_last}


def _refuse_the_decimal_mark(table: Table, column: Column) -> None:
    """Raise an error that shows a number which can't be read with the mark that was given."""
    assert table.decimal is not None and column.numbers is not None
    as_given = parse_numbers(column.cells, table.decimal, column.unit)
    example = column.cells[np.isnan(as_given) & ~np.isnan(column.numbers)][0]
    raise ValueError(
        f'decimal="{table.decimal}" does not suit this file: {column.name!r} has {example!r}. '
        "If that option is left over from another file, remove it."
    )


def _refuse_bad_cells(table: Table, column: Column, is_bad: Mask) -> None:
    """Raise an error that names the first cell in a column of numbers that is not a number."""
    bad = np.flatnonzero(is_bad)
    if len(bad) == 0:
        return
    first = bad[0]
    how_many = f", the first of {len(bad):,}" if len(bad) > 1 else ""
    if is_in_brackets(column.cells[first]):
        remedy = (
            "If brackets mean a negative number, as in accounts, give the column a format with "
            "minus signs, and save the file again."
        )
    else:
        remedy = (
            "Correct it, list it in missing=, or read the column as categories: "
            f"labels=[{column.name!r}]."
        )
    raise ValueError(
        f"Column {column.name!r} holds numbers, but row {table.row_numbers[first]} has "
        f"{column.cells[first][:60]!r}{how_many}. {remedy}"
    )
