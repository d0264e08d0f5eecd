"""Gradient descent."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import arrays
from .arrays import Array

__all__ = ["gradient_descent"]


@np.errstate(all="ignore")
def gradient_descent(
    gradient: Callable[[Array], ArrayLike], start: ArrayLike, rate: float, steps: int
) -> Array:
    """Repeat θ ← θ − α gradient(θ), and return the whole path: `steps + 1` rows, `start` first.

    Once θ overflows, the remaining rows are NaN.
    """
    theta = arrays.data(start, "start")
    rate = arrays.amount(rate, "rate (α)")
    path = np.full((arrays.count(steps, "steps", 0) + 1, *theta.shape), np.nan)
    path[0] = theta
    for step in range(1, len(path)):
        given = theta.copy()[()]  # the [()] makes a plain number of an array with no dimensions
        try:
            slope = arrays.numbers(gradient(given), "The gradient's result")
        except OverflowError:  # Python's own floats raise where numpy's give infinity
            break
        if slope.shape != theta.shape:
            raise ValueError(
                f"The gradient has shape {slope.shape} and θ has shape {theta.shape}: "
                "return one slope for each parameter."
            )
        theta = theta - rate * slope
        if not np.isfinite(theta).all():
            break
        path[step] = theta
    return path
