"""Faults that can be read from what a function returned, or from which names it uses."""

import dis
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.judging.attempt import attempt
from lessonkit.exercises.judging.compare import same, same_shape
from lessonkit.exercises.judging.helpers import helpers_of
from lessonkit.exercises.judging.trials import clearest_failure, run_trials
from lessonkit.exercises.judging.unattempted import is_blank


def helper_at_fault(answer: WrongAnswer, catalogue: Catalogue) -> Finding | None:
    """Blame a helper that is blank, or one whose own solution would put this answer right."""
    for helper in helpers_of(answer.function):
        name = helper.__name__
        if is_blank(helper):
            return _blank_helper(name)
        if name == answer.exercise.name:
            continue
        its_exercise = catalogue.lookup(Exercise, name)
        if its_exercise and _is_not_begun(its_exercise, helper):
            return _blank_helper(name)
        if its_exercise and _is_right_with(answer, name, its_exercise.function):
            message = f"This code is right, but your `{name}` is not. Mend that."
            return Finding("wrong helper", message)
    return None


def _blank_helper(name: str) -> Finding:
    return Finding("blank helper", f"You call `{name}`, which is still blank. Write that first.")


def _is_not_begun(exercise: Exercise, function: Function) -> bool:
    return attempt(exercise, function, exercise.cases[0]).value is ...


def _is_right_with(answer: WrongAnswer, name: str, helper: Function) -> bool:
    """Would the answer be right if its notebook had this helper under this name?"""
    original: Any = answer.function
    copy = FunctionType(
        original.__code__,
        original.__globals__ | {name: helper},
        argdefs=original.__defaults__,
        closure=original.__closure__,
    )
    solved = [trial.right for trial in answer.trials]
    return clearest_failure(run_trials(answer.exercise, copy, solved)) is None


def unusable_result(answer: WrongAnswer) -> Finding | None:
    """Report a call that finished, but returned no numbers or overwrote an argument."""
    theirs = answer.failure.theirs
    if theirs.error:
        return None
    if theirs.value is None:
        return Finding(
            "no return",
            "Your function returned nothing (None). End it with `return` and the answer: "
            "working a value out, or printing it, does not hand it back.",
        )
    if theirs.changed_argument:
        return Finding(
            "changed arguments",
            f"Your function changed its argument `{theirs.changed_argument}`, spoiling the "
            "caller's data. `a -= b` and `a[i] = b` overwrite an array; `a = a - b` and "
            "`a.copy()` make a new one, but `t = a` and `a[:]` do not.",
        )
    if theirs.numbers is None:
        message = "Your function should return a number or an array of numbers."
        return Finding("not numbers", message)
    return None


def wrong_only_at_extremes(answer: WrongAnswer) -> Finding | None:
    """Report a formula that is right, but that overflows or is clipped on the extreme cases."""
    if not answer.failure.is_extreme:  # an ordinary case would have been chosen, had one failed
        return None
    theirs = answer.failure.theirs
    mistake = "overflow"
    if theirs.error:
        outcome = f"raises {type(theirs.error).__name__}"
    elif np.isnan(theirs.numbers).any():
        outcome = "gives NaN"
    elif np.isinf(theirs.numbers).any():
        outcome = "gives infinity"
    else:
        mistake = "clipped"
        outcome = "is wrong, as happens when a value is clipped, or has a tiny number added to it"
    message = f"Your formula is right on ordinary inputs, but on extreme ones it {outcome}."
    return Finding(mistake, f"{message} {answer.exercise.steady}")


def wrong_shape(answer: WrongAnswer) -> Finding | None:
    """Report numbers that have the wrong shape, and say if their values are right."""
    got = answer.failure.theirs.numbers
    wanted = answer.failure.right.numbers
    if same_shape(got, wanted):
        return None
    yours = "is a single number" if got.ndim == 0 else f"has shape {got.shape}"
    needed = "a single number" if wanted.ndim == 0 else f"shape {wanted.shape}"
    message = f"Your answer {yours}, and we need {needed}."
    if got.size == wanted.size and same(got.reshape(wanted.shape), wanted):
        message += " The values are right, but that shape would broadcast wrongly later on."
    return Finding("wrong shape", message)


def unused_argument(answer: WrongAnswer) -> Finding | None:
    """Report the first argument that the function never reads."""
    code = getattr(answer.function, "__code__", None)
    if code is None:
        return None
    read = _variables_read(code)
    for argument in code.co_varnames[: code.co_argcount]:
        if argument not in read:
            message = f"Your function never uses its argument `{argument}`."
            return Finding("unused argument", message)
    return None


def _variables_read(code: CodeType) -> set[str]:
    read = set(code.co_cellvars)  # those that a function inside it uses
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            # From Python 3.13, one instruction may load two variables.
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return read


def not_a_number(answer: WrongAnswer) -> Finding | None:
    """Report a NaN, unless the right answer has one too."""
    failure = answer.failure
    if np.isnan(failure.theirs.numbers).any() and not np.isnan(failure.right.numbers).any():
        return Finding(
            "not a number",
            "Your answer contains NaN, which stands for “not a number”. Look for 0 / 0, or the log "
            "of a negative number.",
        )
    return None
