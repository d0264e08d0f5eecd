"""Find the row of names, and take it and any titles off the top of the table."""

from itertools import compress, islice, zip_longest
from statistics import median_high

import numpy as np

from lessonkit.tables.numbers import MISSING, numbers
from lessonkit.tables.table import Rows, Table, plain, some

_NO_DATA = "The file has no data. It needs a row of names, then a row for each example."


def take_header(table: Table, rows: Rows) -> list[str]:
    table.top = top = dict(islice(rows.items(), 200))
    if len(rows) < 2:
        raise ValueError(_NO_DATA)
    if max(map(len, top.values())) < 2:
        way = "pass separator=" if table.separator else "use a spreadsheet's Text to Columns"
        raise ValueError(f"The table has only one column. To split it, {way}.")
    headings = [] if table.header == 0 else _headings(top)
    if table.header is None and not headings:
        raise ValueError(
            f"The file seems to have no header: its rows look like data. If row {_full(top)[0]} "
            f"holds the names, pass header={_full(top)[0]}. If no row does, pass header=0."
        )
    if table.header is None:
        table.header = max(headings, key=lambda n: len(set(top[n][1:]) - {""}))
    if table.header not in [0, *rows]:
        raise ValueError(f"header={table.header!r} is no row with names. Try {some(list(top))}.")
    at = table.header
    names = rows.pop(at, [])
    if skipped := [n for n, row in rows.items() if n < at or n in headings or row == names]:
        table.notes.append(
            f"Took row {at} as the header, and left out row {some(skipped)} as headings. "
            f"To take another, pass header={skipped[-1]} or the like."
        )
    for n in skipped:
        del rows[n]
    if not rows:
        raise ValueError(_NO_DATA)
    for n, row in rows.items():
        if table.separator and len(row) > len(names) > 0:
            raise ValueError(
                f"Row {n} has {len(row)} cells, but the header in row {at} has {len(names)}. Name "
                "every column, put quotes round any cell with a comma, or pass another header=."
            )
    return [" ".join(name.split()) for name in names]


def _full(top: Rows) -> list[int]:
    """The rows that span the table, as a title does not."""
    filled = {n: sum(map(bool, row)) for n, row in top.items()}
    width, usual = max(2, median_high(map(len, top.values()))), median_high(filled.values())
    return [n for n in top if len(top[n]) >= width and 2 * filled[n] >= usual] or list(top)


def _headings(top: Rows) -> list[int]:
    """The first full rows, for as long as they are unlike those beneath."""
    full = _full(top)
    grid = np.array(list(zip_longest(*(top[n] for n in full), fillvalue="")), object)
    values = np.array([np.fmax(numbers(cells, "."), numbers(cells, ",")) for cells in grid])
    figure = ~np.isnan(values)
    word = ~figure & np.vectorize(lambda cell: plain(cell) not in MISSING)(grid)
    numeric = figure.sum(axis=1) > word.sum(axis=1)
    figures, words = figure[numeric].sum(axis=0), word[numeric].sum(axis=0)
    year = np.isin(values, range(1800, 2200)).sum(axis=0)
    years = (year == figures) & (year > np.append(year[1:], 0))
    counting = figures[0] > 2 and set(np.diff(values[figure[:, 0], 0])) == {1}

    # A word over numbers is a name, and so is a word over labels unless it is one of them.
    labels = [cells for cells in grid[~numeric] if 2 * len(set(cells)) <= len(cells) and cells[0]]
    votes = sum(-1 if cells[0] in cells[1:] else 1 for cells in labels) + words[0]
    heading = ((words > 0) & (figures == 0)) | (years & (figures > 1))
    heading[0] = votes > figures[0] or (votes >= 0 and (years[0] or counting or not figures[0]))
    return list(compress(full, np.logical_and.accumulate(heading)))
