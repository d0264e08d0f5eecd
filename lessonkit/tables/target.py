"""Make y from the target's column: settle the task, and number the classes if there are any."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessonkit.tables.dataset import Integers
from lessonkit.tables.limits import FEWEST_IN_CLASS, MOST_CLASSES
from lessonkit.tables.numbers import parse_numbers
from lessonkit.tables.table import Column, Mask, Table
from lessonkit.tables.text import first_few, normalise
from lessonkit.tables.values import Values, read_values

_Levels = NDArray[np.number[Any]]  # the different values that a target takes, in order

_MOST_CLASS_CODES = 10  # more different whole numbers than this are taken for a quantity
_POSITIVE_LABELS = {"1", "true", "yes", "y", "+", "positive", "positif", "positiv", "positivo"}


def read_target(
    table: Table, column: Column, kept: Mask, task: str | None, positive: str | float | None
) -> Values:
    """The target's numbers for a regression, or else its classes, with their names as labels."""
    values = read_values(table, column, kept)
    levels, counts = np.unique(values.array, return_counts=True)
    if len(levels) == 1:
        raise ValueError(
            f"{column.name!r} is {column.cells[kept][0]!r} in every complete row. With one "
            "class or value there is nothing to predict: choose another target."
        )

    if task is None:
        task = _guess_task(values, levels, counts)
        held = f"{len(levels):,} different {'labels' if values.labels else 'numbers'}"
        table.notes.append(f"Guessed {task}, because {column.name!r} holds {held}.")
    if task == "regression" and values.labels:
        raise ValueError(
            f"Regression needs numbers, and {column.name!r} holds {first_few(values.labels)}."
        )
    if positive is not None and (task == "regression" or len(levels) > 2):
        raise ValueError(f"positive= is for two classes; {column.name!r} has {len(levels)} values.")
    if task == "regression":
        return values

    classes = _as_classes(values, levels)
    _check_rarest_class(classes, counts, table.row_numbers[kept])
    if len(classes.labels) == 2:
        classes = _with_positive_class_last(classes, counts, positive)
        table.notes.append(f"The positive class is {classes.labels[1]!r}.")
    return classes


def find_class(names: list[str], wanted: str | float) -> str | None:
    """The one of these names that means `wanted`, as "Yes" means "yes" and "1" means 1.0."""
    for name in names:
        if normalise(name) == normalise(wanted):
            return name
    is_equal = parse_numbers(names, ".") == parse_numbers([str(wanted)], ".")
    return names[is_equal.argmax()] if is_equal.any() else None


def _guess_task(values: Values, levels: _Levels, counts: Integers) -> str:
    """Guess from the target's different values, and the number of rows with each."""
    are_whole = not (levels % 1).any()
    are_codes = are_whole and len(levels) <= _MOST_CLASS_CODES and counts.min() >= FEWEST_IN_CLASS
    if values.labels or are_codes or len(levels) == 2:
        return "classification"
    return "regression"


def _as_classes(values: Values, levels: _Levels) -> Values:
    """Make a class of each of the target's different values."""
    if len(levels) > MOST_CLASSES:
        alternative = "another target" if values.labels else "regression"
        raise ValueError(
            f"{values.name!r} would make {len(levels):,} classes, and the limit is {MOST_CLASSES}. "
            f"Choose {alternative}, or group the values."
        )
    names = values.labels or [f"{level:.15g}" for level in levels]
    return Values(values.name, np.searchsorted(levels, values.array), names)


def _check_rarest_class(classes: Values, counts: Integers, row_numbers: Integers) -> None:
    rarest = int(counts.argmin())
    if counts[rarest] < FEWEST_IN_CLASS:
        rows = " and ".join(f"row {number}" for number in row_numbers[classes.array == rarest])
        raise ValueError(
            f"The class {classes.labels[rarest]!r} of {classes.name!r} is only in {rows}, and "
            f"splitting needs {FEWEST_IN_CLASS} of each class. Correct it, or list it in missing=."
        )


def _with_positive_class_last(
    classes: Values, counts: Integers, positive: str | float | None
) -> Values:
    """The two classes, swapped if need be so that the positive one is class 1."""
    keys = [normalise(label) for label in classes.labels]
    wanted = _guess_positive(keys, counts) if positive is None else find_class(keys, positive)
    if wanted is None:
        raise ValueError(f"There is no class {positive!r}. Choose from {classes.labels}.")
    if wanted == keys[0]:
        return Values(classes.name, 1 - classes.array, classes.labels[::-1])
    return classes


def _guess_positive(keys: list[str], counts: Integers) -> str:
    """Of two normalised labels, one such as "yes", or else the rarer, or else the second."""
    for key in keys:
        if key in _POSITIVE_LABELS:
            return key
    return keys[0] if counts[0] < counts[1] else keys[1]
