"""An answer that is a formula. Two formulas are equivalent if they agree at some random points."""

import inspect
import random
from collections.abc import Mapping, Set

import numpy as np

from lessonkit.exercises.authoring.exercise import Function, require

# What a letter may stand for: any number in a range, one of a set, or a function of the letters
# that come before it.
Variables = Mapping[str, tuple[float, float] | Set[float] | Function]
Point = dict[str, float]

_POINTS = 16


def sample_points(variables: Variables) -> list[Point]:
    """The same points each time. Their numbers are short, since a message may quote one."""
    rng = random.Random(0)
    points: list[Point] = [{} for _ in range(_POINTS)]
    for name, meaning in variables.items():
        require(str(name).isidentifier(), f"{name!r} can't be the name of a variable.")
        for point in points:
            if callable(meaning):
                point[name] = value_at(meaning, point)
            elif isinstance(meaning, Set):
                point[name] = rng.choice(sorted(meaning))
            else:
                is_a_range = np.shape(meaning) == (2,) and meaning[0] < meaning[1]
                require(is_a_range, f"Give {name} a range (low, high), a set or a function.")
                point[name] = float(f"{rng.uniform(*meaning):.3g}")
    return points


def value_at(formula: Function, point: Point) -> float:
    """The function's arguments are named after the variables that it needs."""
    names = list(inspect.signature(formula).parameters)
    for name in names:
        require(
            name in point, f"A formula takes {name}, which is not among the variables before it."
        )
    with np.errstate(all="ignore"):
        value = float(formula(*(point[name] for name in names)))
    require(np.isfinite(value), f"A formula has no finite value at {point}. Narrow the variables.")
    return value


def values_of(formula: Function, variables: Variables) -> list[float]:
    return [value_at(formula, point) for point in sample_points(variables)]
