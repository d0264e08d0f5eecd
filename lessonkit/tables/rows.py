"""Turn a file into numbered rows of text."""

from collections.abc import Iterable
from pathlib import Path

from lessonkit.tables import csv_file, plain_csv, workbook
from lessonkit.tables.grid import Grid, SplitGrid, without_trailing_blanks
from lessonkit.tables.limits import MOST_CELLS, MOST_COLUMNS, OVER_THE_LIMIT, check_size
from lessonkit.tables.table import Table


def file_bytes(path: str | Path) -> bytes:
    """The file's content. A file that is too large is refused before it is read."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check the name.")
    check_size(path.stat().st_size)
    return path.read_bytes()


def read_rows(table: Table, content: bytes) -> Grid:
    """The rows of a workbook or a CSV file. Its content tells which it is, and not its name."""
    if workbook.is_workbook(content):
        return _numbered(workbook.read_sheet(table, content))

    text = csv_file.decode(table, content)
    separator = csv_file.settle_separator(table, text)
    if plain_rows := plain_csv.read_if_plain(text, separator):
        return plain_rows
    rows = _numbered(csv_file.split(text, separator))
    if csv_file.has_unnamed_row_names(rows, text, separator):
        rows[1].insert(0, "")
    return rows


def _numbered(all_rows: Iterable[list[str]]) -> SplitGrid:
    """Number the rows from 1, drop the empty ones, and stop as soon as there are too many cells."""
    rows = SplitGrid()
    width = 0
    lengths_as_saved = set()
    for number, cells in enumerate(all_rows, 1):
        if not any(cells):
            continue
        lengths_as_saved.add(len(cells))
        rows[number] = without_trailing_blanks(cells)
        width = max(width, len(cells))
        if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
            raise ValueError(
                f"By row {number:,} the table is {OVER_THE_LIMIT}. Save a smaller copy."
            )
    rows.is_rectangular = len(lengths_as_saved) == 1
    return rows
