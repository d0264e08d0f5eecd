"""Decide whether two results are the same."""

import numpy as np

from lessonkit.exercises.judging.attempt import Attempt, Numbers


def matches(theirs: Attempt, right: Attempt) -> bool:
    """Did the student's call give the right numbers, and leave its arguments alone?"""
    return not theirs.changed_argument and same(theirs.numbers, right.numbers)


def same(got: Numbers, wanted: Numbers, within: float = 1e-6) -> bool:
    """Are both numbers, equal in shape and, within this relative tolerance, in value?"""
    if got is None or wanted is None or not same_shape(got, wanted):
        return False
    return bool(np.allclose(got, wanted, rtol=within, atol=within / 1000, equal_nan=True))


def same_shape(got: Numbers, wanted: Numbers) -> bool:
    """Do the shapes agree? Where a single number is wanted, it may come wrapped in a list."""
    return got.shape == wanted.shape or (got.size == 1 and wanted.ndim == 0)
