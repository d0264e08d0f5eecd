"""Tell an exercise that is still as it was handed out from one that has been answered wrongly."""

import dis
from types import FunctionType

from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.judging.attempt import Attempt, attempt
from lessonkit.exercises.judging.compare import same
from lessonkit.exercises.judging.helpers import helpers_of


def is_unattempted(exercise: Exercise, function: Function, first: Attempt) -> bool:
    """Is the function still blank, or still the faulty code that the student is given to mend?

    `first` is what the function did with the exercise's first case.
    """
    starter = exercise.starter
    if starter and first.error is None and _behave_alike(exercise, function, starter):
        return True
    gave_a_blank = first.value is ... or isinstance(first.error, NotImplementedError)
    # A finished function may only be passing on the blank from one that it calls.
    return gave_a_blank and not any(is_blank(helper) for helper in helpers_of(function))


def is_blank(function: FunctionType) -> bool:
    """Does the function's code have a `...` in it, and use nothing from outside?"""
    code = function.__code__
    steps = {step.opname for step in dis.get_instructions(code)}
    may_be_an_index = "BUILD_TUPLE" in steps  # as it is in `X[..., j]`
    return ... in code.co_consts and not code.co_names and not may_be_an_index


def _behave_alike(exercise: Exercise, one: Function, other: Function) -> bool:
    return all(
        same(attempt(exercise, one, case).numbers, attempt(exercise, other, case).numbers)
        for case in exercise.all_cases
    )
