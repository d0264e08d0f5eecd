"""Load a student's file: read it into a table, and then choose a target and features."""

from collections.abc import Sequence
from pathlib import Path

from lessonkit.tables.choose import choose
from lessonkit.tables.columns import fill_columns
from lessonkit.tables.dataset import Dataset
from lessonkit.tables.header import take_header
from lessonkit.tables.rows import file_bytes, read_rows
from lessonkit.tables.summaries import find_summaries
from lessonkit.tables.table import Rows, Table, as_list
from lessonkit.tables.text import first_few, normalise


def load_file(
    path: str | Path,
    target: str,
    features: Sequence[str] | None = None,
    *,
    task: str | None = None,
    positive: str | float | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    labels: Sequence[str] = (),
    missing: Sequence[str | float] | None = None,
    keep_totals: bool = False,
) -> Dataset:
    """Read a CSV or TSV file or a workbook. The result's `notes` say what was left out or recoded.

    `features=None` takes every column that looks useful. `task` is "regression" or
    "classification", and `positive` is the one of two classes that becomes class 1. `header` is
    the row of names, counting from 1, or 0 for none. `labels` names columns to read as categories,
    and `missing` lists all that stands for a missing value. Each is worked out unless you give it.
    `keep_totals` keeps the rows that look like totals or means of others.
    """
    table = Table(
        source=Path(path).name,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        sheet=sheet,
        header=header,
        labels=labels,
        missing=missing,
        keep_totals=keep_totals,
    )
    try:
        read_table(table, file_bytes(path))
        return choose(table, target, features, task, positive)
    except ValueError as error:
        # The notes may show the cause, such as a wrong guess at the sheet, header or encoding.
        raise ValueError("\n".join([str(error), *table.notes])) from None


def read_table(table: Table, content: bytes) -> None:
    """Fill in the table from a file's content, following the options that the table holds."""
    if table.decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {table.decimal!r}.')
    for name in as_list(table.labels):
        table.kinds.setdefault(normalise(name), "labels")  # a choice in the picker comes first

    rows = read_rows(table, content)
    names = take_header(table, rows)
    fill_columns(table, names, rows)

    table.summary_rows = table.row_numbers[find_summaries(table.columns)].tolist()
    if table.summary_rows and not table.keep_totals:
        _leave_out_summaries(table, rows)
        fill_columns(table, names, rows)  # without those rows, a column may be read differently

    for name in as_list(table.labels):
        table.column(name)  # this raises an error if there is no such column


def _leave_out_summaries(table: Table, rows: Rows) -> None:
    """Remove the table's totals and means from `rows`, and add a note that names them."""
    descriptions = []
    for number in table.summary_rows:
        first_filled_cell = next(cell for cell in rows[number] if cell)
        descriptions.append(f"{number} ({first_filled_cell[:30]})")
        del rows[number]
    table.notes.append(
        f"Left out {len(descriptions):,} of {len(table.row_numbers):,} rows as totals, means or "
        f"their notes: row {first_few(descriptions, str)}. To keep them, pass keep_totals=True."
    )
