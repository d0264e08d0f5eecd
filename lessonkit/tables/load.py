"""Load a student's file: read it into a table, and then choose a target and features."""

from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path

from lessonkit.tables.choose import choose
from lessonkit.tables.columns import fill_columns
from lessonkit.tables.dataset import Dataset
from lessonkit.tables.header import take_header
from lessonkit.tables.questions import QuestionError
from lessonkit.tables.rows import file_bytes, read_rows
from lessonkit.tables.summaries import rows_to_leave_out
from lessonkit.tables.table import Table, ValuesByColumn, as_list
from lessonkit.tables.text import normalise
from lessonkit.tables.workbook import doubt_about_the_sheet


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
    leave_out_rows: Sequence[int] = (),
    keep_rows: Sequence[int] = (),
    missing_codes: ValuesByColumn | None = None,
    keep_values: ValuesByColumn | None = None,
) -> Dataset:
    """Read a CSV or TSV file or a workbook. The result's `notes` say what was left out or recoded.

    `features=None` takes every column that looks useful. `task` is "regression" or
    "classification", and `positive` is the one of two classes that becomes class 1. `header` is
    the row of names, counting from 1, or 0 for none. `labels` names columns to read as categories,
    and `missing` lists all that stands for a missing value. Each is worked out unless you give it.
    `keep_totals` keeps every row that looks like a total, a mean or another summary.

    Where a row or a value may or may not be data, a `ValueError` shows it and says what to pass.
    `leave_out_rows` and `keep_rows` list rows by their numbers in a spreadsheet. `missing_codes`
    and `keep_values` list, as in `{"age": [-999]}`, numbers that are missing or are real values.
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
        leave_out_rows=leave_out_rows,
        keep_rows=keep_rows,
        missing_codes=missing_codes,
        keep_values=keep_values,
    )
    try:
        read_table(table, file_bytes(path))
        return choose(table, target, features, task, positive)
    except ValueError as error:
        # The notes may show the cause, such as a wrong guess at the sheet, header or encoding.
        raise ValueError("\n".join([explain(table, error), *table.notes])) from None


def read_table(table: Table, content: bytes) -> None:
    """Fill in the table from a file's content, following the options that the table holds."""
    if table.decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {table.decimal!r}.')
    _check_values_by_column("missing_codes", table.missing_codes)
    _check_values_by_column("keep_values", table.keep_values)
    for name in as_list(table.labels):
        table.kinds.setdefault(normalise(name), "categories")  # a choice in the picker comes first

    rows = read_rows(table, content)
    names = take_header(table, rows)
    fill_columns(table, names, rows)

    if unwanted := rows_to_leave_out(table, rows):
        if len(unwanted) == len(rows):
            raise ValueError("Every row has been left out. Leave out fewer.")
        for number in unwanted:
            del rows[number]
        fill_columns(table, names, rows)  # without those rows, a column may be read differently

    for name in [*as_list(table.labels), *(table.missing_codes or ()), *(table.keep_values or ())]:
        table.column(name)  # this raises an error if there is no such column


def explain(table: Table, error: Exception) -> str:
    """The message for an error that came of reading this table, with its likeliest cause first."""
    message = str(error) or repr(error)
    doubt = "" if isinstance(error, QuestionError) else doubt_about_the_sheet(table)
    if not doubt:
        return message
    return f"{doubt} If it is the right sheet: {message}" if table.columns else doubt


def _check_values_by_column(option: str, given: object) -> None:
    if given is None:
        return
    is_valid = isinstance(given, Mapping) and all(
        isinstance(value, Real) for values in given.values() for value in as_list(values)
    )
    if not is_valid:
        raise ValueError(
            f'{option} must list numbers for each column, as in {{"age": [-999]}}, not {given!r}.'
        )
