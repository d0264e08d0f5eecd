"""Run a student's function on one input, and keep everything that happened."""

import contextlib
import copy
import io
import re
import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Case, Exercise, Function

PATIENCE = 0.6  # seconds, for one call


class Endless(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


@dataclass
class Attempt:
    case: Case
    value: Any = None
    numbers: Any = None  # the value as a float array, if it is numbers
    error: BaseException | None = None
    printed: str = ""
    changed: str | None = None  # the name of an argument that the function overwrote
    overflowed: bool = False
    undefined: bool = False  # it divided by zero, or the like, on the way


def clock() -> float:
    """Mostly the processor's time, so that a busy server gives the same verdict as an idle one.

    It also creeps on while we wait, so that a loop that sleeps is stopped too.
    """
    return time.process_time() + time.monotonic() / 20


def attempt(
    exercise: Exercise, function: Function, case: Case, patience: float = PATIENCE
) -> Attempt:
    result, given = Attempt(case), copy.deepcopy(case)
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as printed,
        np.errstate(all="warn", under="ignore"),  # which also undoes any `np.seterr` inside
    ):
        warnings.simplefilter("always")
        try:
            with _time_limit(function, patience):
                summary = exercise.summary
                result.value = summary(function, *given) if summary else function(*given)
            result.numbers = as_numbers(result.value)
        except (Exception, SystemExit, Endless) as error:
            result.error = error
    result.printed = printed.getvalue()
    result.overflowed = any("overflow" in str(warning.message) for warning in caught)
    result.undefined = any(re.match("invalid|divide", str(warning.message)) for warning in caught)
    for name, before, after in zip(exercise.arguments, case, given):
        if isinstance(before, np.ndarray) and before.tobytes() != after.tobytes():
            result.changed = name
    return result


@contextlib.contextmanager
def _time_limit(function: Function, seconds: float) -> Iterator[None]:
    """Raise Endless in a loop that goes on too long. Windows and browsers have no alarm signal."""
    notebook, earlier = getattr(function, "__globals__", None), sys.gettrace()
    turns, last_line, deadline = 0, 0, np.inf

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal turns, last_line, deadline
        if event == "line":
            # Act only as a loop turns back, which is outside any `try` within that loop.
            if frame.f_lineno <= last_line:
                turns += 1
                if turns == 3:  # by now any slow import is over
                    deadline = clock() + seconds
                if clock() > deadline:
                    raise Endless
            last_line = frame.f_lineno
        return watch if frame.f_globals is notebook else None

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier)


def as_numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except ValueError:  # rows of different lengths
        return None


def same(got: Any, wanted: Any, within: float = 1e-6) -> bool:
    """Equal in shape and, to rounding, in value. One number may come wrapped in a list."""
    if got is None or wanted is None:
        return False
    if got.shape != wanted.shape and not (got.size == 1 and wanted.ndim == 0):
        return False
    return bool(np.allclose(got, wanted, rtol=within, atol=within / 1000, equal_nan=True))


def matches(result: Attempt, right: Attempt) -> bool:
    return not result.changed and same(result.numbers, right.numbers)


def broadcasts(exercise: Exercise, function: Function, case: Case) -> bool:
    """Does the function ever combine a column (N, 1) with a row (N,), making N × N?"""
    seen = []

    class Watched(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
            shapes = {np.shape(part) for part in inputs}
            if ufunc is not np.matmul and len(shapes) == 2:
                n = max(max(shape, default=0) for shape in shapes)
                seen.append(n > 1 and shapes in ({(n, 1), (n,)}, {(n, 1), (1, n)}))
            options.pop("out", None)
            result = getattr(ufunc, method)(*map(np.asarray, inputs), **options)
            return result.view(Watched) if isinstance(result, np.ndarray) else result

    watched = tuple(part.view(Watched) if isinstance(part, np.ndarray) else part for part in case)
    attempt(exercise, function, watched)
    return any(seen)
