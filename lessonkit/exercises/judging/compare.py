"""Decide whether two results are the same."""

import numpy as np

from lessonkit.exercises.judging.attempt import Attempt, Numbers

TOLERANCE = 1e-6  # relative to each number
NEGLIGIBLE = 1e-9  # relative to the largest number in the result, or to 1 if that is larger


def matches(theirs: Attempt, right: Attempt) -> bool:
    """Did the student's call give the right numbers, and leave its arguments alone?"""
    if theirs.changed_argument:
        return False
    return same(theirs.numbers, right.numbers, negligible=right.negligible)


def same(
    got: Numbers, wanted: Numbers, within: float = TOLERANCE, negligible: float | None = None
) -> bool:
    """Are both numbers, equal in shape and, within this relative tolerance, in value?

    A gap of `negligible` is forgiven too. By default, that follows the scale of what is wanted.
    """
    if got is None or wanted is None or not same_shape(got, wanted):
        return False
    if negligible is None:
        negligible = NEGLIGIBLE * (scale_of(wanted) or 1)
    return bool(np.allclose(got, wanted, rtol=within, atol=negligible, equal_nan=True))


def scale_of(numbers: Numbers) -> float:
    """The size of the largest finite number, but no more than 1."""
    return min(1.0, float(np.abs(numbers[np.isfinite(numbers)]).max(initial=0)))


def same_shape(got: Numbers, wanted: Numbers) -> bool:
    """Do the shapes agree? Where a single number is wanted, it may come wrapped in a list."""
    return got.shape == wanted.shape or (got.size == 1 and wanted.ndim == 0)
