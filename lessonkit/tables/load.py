"""Choose a target and features from a student's table, and say what that did to it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lessonkit.tables.columns import MOST_CLASSES, read_table
from lessonkit.tables.dataset import Array, Dataset, Integers
from lessonkit.tables.numbers import marked
from lessonkit.tables.rows import file_bytes
from lessonkit.tables.table import Column, Mask, Table, listed, plain, some

MOST_FEATURES, MOST_NUMBERS = 500, 10_000_000
FEWEST_ROWS, FEWEST_IN_CLASS = 8, 3  # for a test quarter and five folds, with every class to fit

_YES = {"1", "true", "yes", "y", "+", "positive", "positif", "positiv", "positivo"}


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
    options = encoding, separator, decimal, sheet, header, labels, missing, keep_totals
    table = Table(Path(path).name, *options)
    try:
        read_table(table, file_bytes(path))
        return choose(table, target, features, task, positive)
    except ValueError as error:  # the wrong sheet, header or encoding may be its cause
        raise ValueError("\n".join([str(error), *table.notes])) from None


def choose(
    table: Table,
    target: str,
    features: Sequence[str] | None,
    task: str | None,
    positive: str | float | None,
) -> Dataset:
    if task not in (None, "regression", "classification"):
        raise ValueError(f'task must be "regression" or "classification", not {task!r}.')
    goal, notes = table.column(target), table.notes
    others = [column for column in table.columns if column is not goal]
    if features is None:
        used = [column for column in others if not column.doubt]
    else:
        used = list(dict.fromkeys(map(table.column, listed(features))))
    if goal in used:
        raise ValueError(f"{goal.name!r} is the target, so it can't be a feature too.")
    notes += [f"Did not use {c.name!r}: {c.doubt}." for c in others if c.doubt and c not in used]
    kept = _complete_rows(table, [*used, goal])
    y, class_names = _target(table, goal, kept, task, positive)

    parts: list[tuple[Array | Integers, list[str]]] = []
    feature_names = []
    for column in used:
        values, labels = _values(table, column, kept)
        if np.ptp(values) == 0:
            notes.append(f"Did not use {column.name!r}: it never varies in the complete rows.")
            continue
        parts.append((values, labels))
        feature_names += [f"{column.name} = {label}" for label in labels] or [column.name]
        if labels:
            notes.append(f"Turned {column.name!r} into {len(labels)} indicators: {some(labels)}.")
    if not parts:
        raise ValueError("There is no feature to predict from. Choose one, or pass features=.")
    width = len(feature_names)
    if width > MOST_FEATURES or len(y) * (width + len(class_names)) > MOST_NUMBERS:
        raise ValueError(
            f"With indicators, that is {width:,} features for {len(y):,} rows. The limits are "
            f"{MOST_FEATURES} features, and {MOST_NUMBERS:,} for rows × (features + classes). "
            "Use fewer columns, above all text with many values, or fewer rows."
        )
    blocks = [v[:, None] == np.arange(len(labels)) if labels else v for v, labels in parts]
    matrix = np.column_stack(blocks).astype(float, copy=False)
    return Dataset(
        matrix, y, feature_names, class_names, goal.name, notes, table.source, int(np.sum(~kept))
    )


def _complete_rows(table: Table, columns: list[Column]) -> Mask:
    gappy = [column for column in columns if column.missing.any()]
    kept = ~np.any([column.missing for column in columns], axis=0)
    if gappy:
        counts = ", ".join(f"{column.missing.sum():,} in {column.name!r}" for column in gappy)
        table.notes.append(
            f"Left out {(~kept).sum():,} of {len(kept):,} rows as incomplete, starting with row "
            f"{table.row_numbers[~kept][0]}. Missing cells: {counts}."
        )
    if marks := sorted({cell for column in gappy for cell in column.cells[column.missing]} - {""}):
        table.notes.append(
            f'Took {some(marks)} as missing. To take only blanks, pass missing=[""].'
        )
    if table.sheets and any(set(column.cells) <= {"", "0"} for column in table.columns):
        table.notes.append(
            "If a column's formulas have no saved values, open the file and save it."
        )
    if kept.sum() < FEWEST_ROWS:
        raise ValueError(
            f"Too few complete rows to split: there are {kept.sum()}, and training, validation "
            f"and test need {FEWEST_ROWS} between them."
        )
    return kept


def _values(table: Table, column: Column, kept: Mask) -> tuple[Array | Integers, list[str]]:
    """A column's numbers and no labels, or its category numbers and their labels."""
    name = column.name
    if column.numbers is None:
        counts = Counter(column.cells[kept])
        ranked = sorted(counts, key=lambda c: (counts[c], c.islower(), c.istitle(), c))
        commonest = {plain(cell): cell for cell in ranked}  # of each label's spellings
        labels = [commonest[key] for key in sorted(commonest)]
        if merged := sorted(counts.keys() - labels):
            table.notes.append(f"In {name!r}, letter case makes no new label: {some(merged)}.")
        return np.searchsorted(sorted(commonest), [*map(plain, column.cells[kept])]), labels
    if len(bad := np.flatnonzero(kept & np.isnan(column.numbers))):
        raise ValueError(
            f"Column {name!r} holds numbers, but row {table.row_numbers[bad[0]]} has "
            f"{column.cells[bad[0]][:60]!r}{f', the first of {len(bad):,}' * (len(bad) > 1)}. "
            f"Correct it, list it in missing=, or read the column as labels: labels=[{name!r}]."
        )
    if column.ambiguous:
        raise ValueError(
            f"In {name!r}, the mark in {next(marked(column.cells))!r} may group thousands. "
            'Pass decimal="." or decimal="," to say which mark is the decimal one.'
        )
    if column.unit:
        table.notes.append(f"Read {name!r} as numbers, without the {column.unit}.")
    return column.numbers[kept], []


def _target(
    table: Table, goal: Column, kept: Mask, task: str | None, positive: str | float | None
) -> tuple[Array | Integers, list[str]]:
    values, names = _values(table, goal, kept)
    levels, y, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(levels) == 1:
        raise ValueError(
            f"{goal.name!r} is {goal.cells[int(kept.argmax())]!r} in every complete row. With one "
            "class or value there is nothing to predict: choose another target."
        )
    if names and task == "regression":
        raise ValueError(f"Regression needs numbers, and {goal.name!r} holds {some(names)}.")
    codes = len(levels) <= 10 and counts.min() >= FEWEST_IN_CLASS and not (levels % 1).any()
    guess = "classification" if names or codes or len(levels) == 2 else "regression"
    if task is None:
        what = f"{len(levels):,} different {'labels' if names else 'numbers'}"
        table.notes.append(f"Guessed {guess}, because {goal.name!r} holds {what}.")
    if positive is not None and ((task or guess) == "regression" or len(levels) > 2):
        raise ValueError(f"positive= is for two classes; {goal.name!r} has {len(levels)} values.")
    if (task or guess) == "regression":
        return values, []
    if len(levels) > MOST_CLASSES:
        raise ValueError(
            f"{goal.name!r} would make {len(levels):,} classes, and the limit is {MOST_CLASSES}. "
            f"Choose {'another target' if names else 'regression'}, or group the values."
        )
    names = names or [f"{level:.15g}" for level in levels]
    if counts[rare := int(counts.argmin())] < FEWEST_IN_CLASS:
        raise ValueError(
            f"The class {names[rare]!r} of {goal.name!r} is only in row "
            f"{' and row '.join(map(str, table.row_numbers[kept][y == rare]))}, and splitting "
            f"needs {FEWEST_IN_CLASS} of each class. Correct it, or list it in missing=."
        )
    if len(names) == 2:
        keys = [plain(name) for name in names]
        usual = next((key for key in keys if key in _YES), keys[int(counts[1] <= counts[0])])
        wanted = usual if positive is None else plain(positive)
        if wanted not in keys:
            raise ValueError(f"There is no class {positive!r}. Choose from {names}.")
        if wanted == keys[0]:
            y, names = 1 - y, names[::-1]
        table.notes.append(f"The positive class is {names[1]!r}.")
    return y, names
