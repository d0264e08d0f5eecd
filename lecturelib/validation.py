"""Deal row numbers into parts, so that a model is judged on rows it has not seen.

Given `classes`, the label of each row, every part gets its share of every class. How the
classes are numbered makes no difference.
"""

import numpy as np
from numpy.typing import ArrayLike

from . import arrays
from .arrays import Integers

__all__ = ["folds", "split"]


def folds(
    rows: int, k: int = 5, *, classes: ArrayLike | None = None, seed: int = 0
) -> list[tuple[Integers, Integers]]:
    """k pairs (training rows, validation rows), in which each row is held out exactly once."""
    if arrays.count(rows, "rows", 1) < arrays.count(k, "k", 2):
        raise ValueError(f"{rows} rows are too few to split into {k} parts.")
    order = np.random.default_rng(seed).permutation(rows)
    if classes is not None:
        labels = arrays.labels(classes, None, "classes", rows, "the data")
        order = order[np.argsort(_class_ranks(labels)[order], kind="stable")]
    part = np.argsort(order) % k
    return [(np.flatnonzero(part != turn), np.flatnonzero(part == turn)) for turn in range(k)]


def split(
    rows: int, one_in: int = 4, *, classes: ArrayLike | None = None, seed: int = 0
) -> tuple[Integers, Integers]:
    """(training rows, test rows), with one row in every `one_in` kept for the test."""
    return folds(rows, arrays.count(one_in, "one_in", 2), classes=classes, seed=seed)[-1]


def _class_ranks(labels: Integers) -> Integers:
    """For each row, the place of its class in an order that ignores how classes are numbered.

    Classes that appear in the first 50 rows go in order of appearance, and any others follow,
    rarest first. Of all such orders, this one gives the splits that saved lessons show.
    """
    _, first_rows, class_of_row = np.unique(labels, return_index=True, return_inverse=True)
    sizes = np.bincount(class_of_row)
    order = np.lexsort([first_rows, sizes, np.minimum(first_rows, 50)])  # by the last key first
    return np.argsort(order)[class_of_row]
