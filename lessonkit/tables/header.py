"""Find the row of names, and take it and any titles off the top of the table.

A *heading* is a row near the top that spans the table but is unlike the data beneath it: the names
of the columns, say, or their units, or names for groups of them. The *header* is the one heading
that we take the names from.
"""

from itertools import islice, takewhile, zip_longest
from statistics import median_high
from typing import NamedTuple

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.grid import Grid
from lessonkit.tables.numbers import MISSING, is_in_brackets, parse_numbers
from lessonkit.tables.table import Mask, Rows, Table
from lessonkit.tables.text import first_few, normalise, single_spaced

_NO_HEADER = 0  # as the value of header=
_ROWS_EXAMINED = 200
_YEARS = range(1800, 2200)
_NO_DATA = "The file has no data. It needs a row of names, then a row for each example."


class _Sample(NamedTuple):
    """The top of one column."""

    cells: tuple[str, ...]
    values: Array  # read with either decimal mark; NaN where a cell is not a number
    is_word: Mask  # where a cell is neither a number nor missing

    @property
    def is_numeric(self) -> bool:
        return bool(np.sum(~np.isnan(self.values)) > np.sum(self.is_word))


class _Contents(NamedTuple):
    """What one row holds."""

    numbers: int  # how many, in the columns that are mostly numbers
    words: int  # how many, in those same columns
    is_years: bool  # its numbers could all be years, and the next row has fewer that could
    width: int  # how many columns the table has


def take_header(table: Table, rows: Grid) -> list[str]:
    """Remove all that is not data from the top of `rows`, and return the columns' names.

    This also removes any later copy of the header, and sets `table.header` unless it was given.
    """
    table.top_rows = {number: rows[number] for number in islice(rows, _ROWS_EXAMINED)}
    _check_is_a_table(table)

    headings = [] if table.header == _NO_HEADER else _headings(table.top_rows)
    if table.header is None:
        table.header = _likeliest_header(table.top_rows, headings)
    if table.header not in [_NO_HEADER, *rows]:
        choices = first_few(list(table.top_rows))
        raise ValueError(f"header={table.header!r} is no row with names. Try {choices}.")

    names = []
    if table.header != _NO_HEADER:
        names = rows[table.header]
        del rows[table.header]
    header = table.header
    above_header = takewhile(lambda number: number < header, rows)
    skipped = {*above_header, *headings} - {header}
    if np.isnan(parse_numbers(names, ".")).any():  # an example may repeat a header of mere numbers
        skipped.update(rows.copies_of(names))
    _leave_out(table, rows, sorted(skipped))
    if not rows:
        raise ValueError(_NO_DATA)
    if table.separator and names and not rows.is_rectangular:
        _check_no_row_is_longer(table, rows, names)
    return [single_spaced(name) for name in names]


def _check_is_a_table(table: Table) -> None:
    if len(table.top_rows) < 2:
        raise ValueError(_NO_DATA)
    if max(map(len, table.top_rows.values())) < 2:
        remedy = "pass separator=" if table.separator else "use a spreadsheet's Text to Columns"
        raise ValueError(f"The table has only one column. To split it, {remedy}.")


def _likeliest_header(top_rows: Rows, headings: list[int]) -> int:
    """The heading with the most different names, not counting the cell in the table's corner."""
    if not headings:
        first = _spanning_rows(top_rows)[0]
        raise ValueError(
            f"The file seems to have no header: its rows look like data. If row {first} "
            f"holds the names, pass header={first}. If no row does, pass header=0."
        )
    return max(headings, key=lambda number: len(set(top_rows[number][1:]) - {""}))


def _leave_out(table: Table, rows: Grid, skipped: list[int]) -> None:
    for number in skipped:
        del rows[number]
    if skipped:
        table.notes.append(
            f"Took row {table.header} as the header, and left out row {first_few(skipped)} as "
            f"headings. To take another, pass header={skipped[-1]} or the like."
        )


def _check_no_row_is_longer(table: Table, rows: Grid, names: list[str]) -> None:
    """In a text file, a row that is longer than the header may have had a cell split in two."""
    for number in rows:
        row = rows[number]
        is_set_apart = len(row) > len(names) and not row[len(names)]  # by an empty cell
        if len(row) > len(names) and not is_set_apart:
            raise ValueError(
                f"Row {number} has {len(row)} cells, but the header in row {table.header} has "
                f"{len(names)}. If {row[-1][:60]!r} is a note beside the table, delete it or give "
                f"its column a name. If a cell has a {table.separator!r} in it, put quotes round "
                "that cell. If the names are in another row, pass header=."
            )


def _spanning_rows(top_rows: Rows) -> list[int]:
    """The numbers of the rows that span the table, as a title does not. Failing any, of all."""
    filled = {number: sum(1 for cell in row if cell) for number, row in top_rows.items()}
    usually_filled = median_high(filled.values())
    usual_width = max(2, median_high(map(_width_without_notes, top_rows.values())))
    spanning = [
        number
        for number, row in top_rows.items()
        if len(row) >= usual_width and filled[number] >= usually_filled / 2
    ]
    return spanning or list(top_rows)


def _width_without_notes(row: list[str]) -> int:
    """How many cells a row has, up to its last number. Words after that may be notes beside it."""
    for width in range(len(row), 0, -1):
        if any(map(str.isdigit, row[width - 1][:2])):
            return width
    return len(row)


def _headings(top_rows: Rows) -> list[int]:
    """The numbers of the first rows that span the table, up to the first that looks like data."""
    row_numbers = _spanning_rows(top_rows)
    rows = [top_rows[number] for number in row_numbers]
    columns = [_sample(cells) for cells in zip_longest(*rows, fillvalue="")]
    contents = _contents_of_rows(columns)

    if not _first_row_is_a_heading(contents[0], columns):
        return []
    headings = [row_numbers[0]]
    for number, row in zip(row_numbers[1:], contents[1:]):
        if not _later_row_is_a_heading(row, above=top_rows[headings[-1]]):
            break
        headings.append(number)
    return headings


def _sample(cells: tuple[str, ...]) -> _Sample:
    values = parse_numbers(cells, ".")
    if not np.isnan(values).any():
        return _Sample(cells, values, is_word=np.zeros(len(cells), bool))
    values = np.fmax(values, parse_numbers(cells, ","))  # fmax passes over NaN
    is_present = np.array([normalise(cell) not in MISSING for cell in cells])
    is_bracketed = np.array([is_in_brackets(cell) for cell in cells])
    return _Sample(cells, values, is_word=is_present & np.isnan(values) & ~is_bracketed)


def _contents_of_rows(columns: list[_Sample]) -> list[_Contents]:
    # Each of these tables has a row for each row of the file.
    values = np.column_stack([column.values for column in columns])
    is_word = np.column_stack([column.is_word for column in columns])
    is_number = ~np.isnan(values)
    is_year = np.isin(values, _YEARS)

    numeric_columns = [column.is_numeric for column in columns]
    numbers = is_number[:, numeric_columns].sum(axis=1)
    words = is_word[:, numeric_columns].sum(axis=1)
    years = is_year.sum(axis=1)
    years_in_next_row = np.append(years[1:], 0)
    is_years = (years == numbers) & (years > years_in_next_row)
    return [_Contents(*row, width=len(columns)) for row in zip(numbers, words, is_years)]


def _first_row_is_a_heading(row: _Contents, columns: list[_Sample]) -> bool:
    """Weigh the row's cells that look like names against those that look like data.

    A word above numbers looks like a name. A number above numbers looks like data, unless the
    row's numbers are years or count up in ones, as the names of columns often do.
    """
    label_votes = sum(_label_vote(column.cells) for column in columns if not column.is_numeric)
    votes_for_names = row.words + label_votes

    values = np.array([column.values[0] for column in columns])
    steps = np.diff(values[~np.isnan(values)])
    counts_up = row.numbers > 2 and all(steps == 1)

    if row.numbers == 0 or row.is_years or counts_up:
        return votes_for_names >= 0
    return votes_for_names > row.numbers


def _label_vote(cells: tuple[str, ...]) -> int:
    """1 if the first of these words looks like a name, −1 if like data, and 0 if we can't tell."""
    first, *beneath = cells
    labels_repeat = len(set(cells)) <= len(cells) / 2
    if not first or not labels_repeat:
        return 0
    return -1 if first in beneath else 1


def _later_row_is_a_heading(row: _Contents, above: list[str]) -> bool:
    """Under a heading, a row is another if it has only words above the numbers, or some years.

    Numbers near 2000 are taken for years only if the heading above leaves them in need of names.
    """
    only_words = row.words > 0 and row.numbers == 0
    several_years = row.is_years and row.numbers > 1
    different_names_above = len(set(above[1:]) - {""})
    needs_names = different_names_above < row.width - 1
    return only_words or (several_years and needs_names)
