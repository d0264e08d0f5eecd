"""Work out which mistake a function has made, from what it does and not from how it is written."""

import dis
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Case, Exercise, Finding, Function, Mistake
from lessonkit.exercises.diagnosing.errors import BROADCAST
from lessonkit.exercises.judging.attempt import Attempt, attempt, broadcasts, same


def mishap(tried: Attempt) -> Finding | None:
    """What is wrong with a call that finished, whatever its value."""
    if tried.error:
        return None
    if tried.value is None:
        return "no return", (
            "Your function returned nothing (None). End it with `return` and the answer: "
            "working a value out, or printing it, does not hand it back."
        )
    if tried.changed:
        return "changed arguments", (
            f"Your function changed its argument `{tried.changed}`, spoiling the caller's data. "
            "`a -= b` and `a[i] = b` overwrite an array; `a = a - b` and `a.copy()` make "
            "a new one, but `t = a` and `a[:]` do not."
        )
    if tried.numbers is None:
        return "not numbers", "Your function should return a number or an array of numbers."
    return None


def known_mistake(exercise: Exercise, tries: list[Attempt], right: list[Attempt]) -> Finding | None:
    """A listed mistake that behaves alike on every case, or a slip that any formula can suffer."""
    got, wanted = _numbers(tries), _numbers(right)
    for mistake, theirs in _listed(exercise):
        alike = [same(a, b) or (a is None and b is None) for a, b in zip(got, theirs)]
        if all(alike) and any(mine is not None for mine in got):
            return mistake.name, mistake.message
    slip = _slip(got, wanted, exercise.cases)
    return slip if slip and not slip[0].startswith("constant") else None


def broadcast(exercise: Exercise, function: Function, tried: Attempt) -> Finding | None:
    theirs = tried.error is None and broadcasts(exercise, function, tried.case)
    if theirs and not broadcasts(exercise, exercise.function, tried.case):
        return "broadcast", BROADCAST
    return None


def last_resort(
    exercise: Exercise, function: Function, tries: list[Attempt], right: list[Attempt], k: int
) -> Finding:
    """What can still be said for certain, when case k gives the wrong numbers."""
    got, mine, wanted = _numbers(tries), tries[k].numbers, right[k].numbers
    if slip := _slip(got, _numbers(right), exercise.cases):
        return slip
    for mistake, theirs in _listed(exercise):
        if (slip := _slip(got, theirs, exercise.cases)) and not slip[0].startswith("constant"):
            return mistake.name, f"{mistake.message} Check the signs and factors too."
    if mine.shape != wanted.shape and not (mine.size == 1 and wanted.ndim == 0):
        return _misshapen(mine, wanted)
    if unused := _unused(function):
        return "unused argument", f"Your function never uses its argument `{unused}`."
    if np.isnan(mine).any() and not np.isnan(wanted).any():
        return "not a number", (
            "Your answer contains NaN, which stands for “not a number”. Look for 0 / 0, or the log "
            "of a negative number."
        )
    return None, "That is not the right value. Try this input by hand, one step at a time."


def familiar(exercise: Exercise, right: Attempt) -> list[Any]:
    """The wrong answers to one case that we could put a name to."""
    versions = [version for mistake in exercise.mistakes for version in mistake.versions]
    n = _rows(right.case)
    multiples = [factor * right.numbers for factor in (-1, 2, 1 / 2, n, 1 / n)]
    return multiples + [attempt(exercise, version, right.case).numbers for version in versions]


def _numbers(tries: list[Attempt]) -> list[Any]:
    return [tried.numbers for tried in tries]


def _listed(exercise: Exercise) -> Iterator[tuple[Mistake, list[Any]]]:
    for mistake in exercise.mistakes:
        for version in mistake.versions:
            yield mistake, [attempt(exercise, version, case).numbers for case in exercise.cases]


def _rows(case: Case) -> int:
    return max((len(part) for part in case if np.ndim(part) > 0), default=1)


def _slip(got: list[Any], wanted: list[Any], cases: Sequence[Case]) -> tuple[str, str] | None:
    """A change of sign, a factor, or both, that turns every right answer into the student's."""
    if any(value is None for value in got + wanted):
        return None
    sign = "The sign is flipped: look at the order of each subtraction, and for a lost minus."
    for name, message, factors in _factors(got, wanted, cases):
        for flip in (1, -1):
            if all(same(mine, flip * k * right) for mine, right, k in zip(got, wanted, factors)):
                if flip == 1:
                    return (name, message) if message else None
                return "wrong sign", f"{sign} {message}".strip()
    if all(same(mine, right.T) for mine, right in zip(got, wanted)):
        return "transposed", "Your rows and columns are swapped: this is the answer, transposed."
    if all(mine.shape == right.shape for mine, right in zip(got, wanted)):
        gap = (got[0] - wanted[0]).flat[0]
        if np.isfinite(gap) and all(same(mine, right + gap) for mine, right in zip(got, wanted)):
            return "constant offset", f"Your answer is always out by {gap:+.3g}."
    return None


def _factors(
    got: list[Any], wanted: list[Any], cases: Sequence[Case]
) -> Iterator[tuple[str, str, Any]]:
    n = np.array([_rows(case) for case in cases], float)
    d = np.array(
        [max(np.shape(part)[-1] if np.ndim(part) == 2 else 1 for part in case) for case in cases]
    )
    one = np.ones(len(n))
    summed = "Your answer is N times too large, as if it were a sum instead of a mean."
    doubled = "It is twice what it should be: a ½ has been lost, or a 2 has not cancelled."
    halved = "It is half what it should be: there is a ½ too many, or a 2 has been lost."
    yield "", "", one
    yield "lost half", doubled.replace("It", "Your answer"), 2 * one
    yield "extra half", halved.replace("It", "Your answer"), one / 2
    yield "sum for mean", f"{summed} Look at where you divide by N.", n
    yield "sum for mean", f"{summed} Once that is mended: {doubled}", 2 * n
    yield "sum for mean", f"{summed} Once that is mended: {halved}", n / 2
    yield "extra mean", "Your answer is N times too small: you divide by N once too often.", 1 / n
    yield "wrong count", "You divide by the number of columns. N is the number of examples.", n / d
    yield "wrong count", "You divide by N − 1, and a mean divides by N.", n / np.maximum(n - 1, 1)
    for base in (10, 2):
        message = f"That is a base-{base} log. We always use the natural logarithm, `np.log`."
        yield f"base-{base} log", message, one / np.log(base)
    size, right_size = (np.nansum(np.abs(values[0])) for values in (got, wanted))
    if 0 < size < np.inf and 0 < right_size < np.inf:
        k = size / right_size
        yield "constant factor", f"Your answer is always {k:.3g} times the right size.", k * one


def _misshapen(mine: Any, right: Any) -> Finding:
    wanted = "a single number" if right.ndim == 0 else f"shape {right.shape}"
    yours = "is a single number" if mine.ndim == 0 else f"has shape {mine.shape}"
    fits = mine.size == right.size and same(mine.reshape(right.shape), right)
    advice = " The values are right, but that shape would broadcast wrongly later on." * fits
    return "wrong shape", f"Your answer {yours}, and we need {wanted}.{advice}"


def _unused(function: Function) -> str | None:
    code = getattr(function, "__code__", None)
    if code is None:
        return None
    used = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            used |= set(step.argval) if isinstance(step.argval, tuple) else {step.argval}
    return next((name for name in code.co_varnames[: code.co_argcount] if name not in used), None)
