"""Wrappers that let a demo call a student's function, however wrong that function is.

Each is a `partial`, because a demo's snapshot must see into it, to copy the function inside.
"""

import copy
from functools import partial
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.judging.attempt import as_numbers


def guarded(exercise: Exercise, function: Function) -> Function:
    """A function that returns an array of the right shape, or raises an error that says why not."""
    return partial(_call_and_check_shape, exercise, set(), function)


def refusing(exercise: Exercise) -> Function:
    """What a demo is given in place of a function that would never return."""
    return partial(_refuse, exercise.name)


def call_on_copies(function: Function, /, *arguments: Any, **keywords: Any) -> Any:
    """Keep the demo's data and numpy's settings safe from the function. Lists become arrays."""
    copies = [np.array(each) if isinstance(each, np.ndarray | list) else each for each in arguments]
    with np.errstate():
        return function(*copies, **keywords)


def _refuse(name: str, /, *_: Any, **__: Any) -> None:
    raise ValueError(f"your {name} never returns an answer; see its check")


def _call_and_check_shape(
    exercise: Exercise,
    good_shapes: set[tuple[int, ...]],
    function: Function,
    /,
    *arguments: Any,
    **keywords: Any,
) -> Any:
    """The solution is run to learn the right shape only if the result's is not in `good_shapes`."""
    result = as_numbers(call_on_copies(function, *arguments, **keywords))
    if result is None or result.shape not in good_shapes:
        shape = np.shape(call_on_copies(exercise.function, *copy.deepcopy(arguments), **keywords))
        is_one_number = result is not None and result.size == 1 and shape == ()
        if result is None or not (result.shape == shape or is_one_number):
            wanted = f"numbers of shape {shape}"
            raise ValueError(f"your {exercise.name} must return {wanted}; see its check")
        good_shapes.add(shape)
        result = result.reshape(shape)
    return result[()]  # which makes a plain number of an array with no dimensions
