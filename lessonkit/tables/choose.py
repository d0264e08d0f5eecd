"""Choose a target and features from a table that has been read, and note what that leaves out."""

from collections.abc import Sequence

import numpy as np

from lessonkit.tables.codes import ask_about_codes
from lessonkit.tables.dataset import Array, Dataset
from lessonkit.tables.limits import FEWEST_ROWS, MOST_FEATURES, MOST_NUMBERS
from lessonkit.tables.summaries import ask_about_rows
from lessonkit.tables.table import Column, Mask, Table, as_list
from lessonkit.tables.target import read_target
from lessonkit.tables.text import first_few
from lessonkit.tables.values import Values, read_values


def choose(
    table: Table,
    target: str,
    features: Sequence[str] | None,
    task: str | None,
    positive: str | float | None,
) -> Dataset:
    """Make a `Dataset` of the table's complete rows. The other arguments are `load_file`'s."""
    if task not in (None, "regression", "classification"):
        raise ValueError(f'task must be "regression" or "classification", not {task!r}.')
    target_column = table.column(target)
    feature_columns = _feature_columns(table, target_column, features)

    ask_about_rows(table)
    ask_about_codes(table, [*feature_columns, target_column])

    kept = _complete_rows(table, [*feature_columns, target_column])
    y = read_target(table, target_column, kept, task, positive)
    inputs = _read_features(table, feature_columns, kept)
    feature_names = [name for values in inputs for name in _feature_names(values)]
    _check_limits(rows=len(y.array), features=len(feature_names), classes=len(y.labels))

    return Dataset(
        features=_feature_matrix(inputs),
        y=y.array,
        feature_names=feature_names,
        class_names=y.labels,
        target_name=target_column.name,
        notes=table.notes,
        source=table.source,
        rows_left_out=int(np.sum(~kept)),
    )


def _feature_columns(table: Table, target: Column, names: Sequence[str] | None) -> list[Column]:
    """The columns that are named, once each, or else every column that looks useful."""
    others = [column for column in table.columns if column is not target]
    if names is None:
        chosen = [column for column in others if not column.why_unused]
    else:
        chosen = list(dict.fromkeys(table.column(name) for name in as_list(names)))
    if target in chosen:
        raise ValueError(f"{target.name!r} is the target, so it can't be a feature too.")
    for column in others:
        if column.why_unused and column not in chosen:
            table.notes.append(f"Did not use {column.name!r}: {column.why_unused}.")
    return chosen


def _complete_rows(table: Table, columns: list[Column]) -> Mask:
    """Which rows have a value in every one of these columns."""
    complete = ~np.any([column.missing for column in columns], axis=0)
    if not complete.all():
        _note_incomplete_rows(table, columns, complete)
    if _may_have_unsaved_formulas(table):
        table.notes.append(
            "If a column's formulas have no saved values, open the file and save it."
        )
    if complete.sum() < FEWEST_ROWS:
        raise ValueError(
            f"Too few complete rows to split: there are {complete.sum()}, and training, validation "
            f"and test need {FEWEST_ROWS} between them."
        )
    return complete


def _note_incomplete_rows(table: Table, columns: list[Column], complete: Mask) -> None:
    left_out = table.row_numbers[~complete]
    with_gaps = [column for column in columns if column.missing.any()]
    counts = ", ".join(f"{column.missing.sum():,} in {column.name!r}" for column in with_gaps)
    table.notes.append(
        f"Left out {len(left_out):,} of {len(complete):,} rows as incomplete, starting with row "
        f"{left_out[0]}. Missing cells: {counts}."
    )
    markers = {cell for column in with_gaps for cell in column.cells[column.missing] if cell}
    if markers:
        remedy = "" if table.missing_codes else ' To take only blanks, pass missing=[""].'
        table.notes.append(f"Took {first_few(sorted(markers))} as missing.{remedy}")


def _may_have_unsaved_formulas(table: Table) -> bool:
    """A program that writes a workbook leaves its formulas' values empty, or else zero."""
    is_workbook = bool(table.sheets)
    return is_workbook and any(set(column.cells) <= {"", "0"} for column in table.columns)


def _read_features(table: Table, columns: list[Column], kept: Mask) -> list[Values]:
    """The values of each of these columns that varies in the rows that are kept."""
    inputs = []
    for column in columns:
        values = read_values(table, column, kept)
        if np.ptp(values.array) == 0:
            table.notes.append(
                f"Did not use {column.name!r}: it never varies in the complete rows."
            )
            continue
        if values.labels:
            table.notes.append(
                f"Turned {column.name!r} into {len(values.labels)} indicators: "
                f"{first_few(values.labels)}."
            )
        inputs.append(values)
    if not inputs:
        raise ValueError("There is no feature to predict from. Choose one, or pass features=.")
    return inputs


def _feature_names(values: Values) -> list[str]:
    if values.labels:
        return [f"{values.name} = {label}" for label in values.labels]
    return [values.name]


def _check_limits(rows: int, features: int, classes: int) -> None:
    if features > MOST_FEATURES or rows * (features + classes) > MOST_NUMBERS:
        raise ValueError(
            f"With indicators, that is {features:,} features for {rows:,} rows. The limits are "
            f"{MOST_FEATURES} features, and {MOST_NUMBERS:,} for rows × (features + classes). "
            "Use fewer columns, above all text with many values, or fewer rows."
        )


def _feature_matrix(inputs: list[Values]) -> Array:
    """The features side by side. A column of categories becomes one indicator for each."""
    blocks = []
    for values in inputs:
        if values.labels:
            blocks.append(values.array == np.arange(len(values.labels))[:, None])
        else:
            blocks.append(values.array)
    return np.ascontiguousarray(np.vstack(blocks).T, float)  # quicker than np.column_stack
