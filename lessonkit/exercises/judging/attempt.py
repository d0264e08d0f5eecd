"""Run a student's function on one input, and keep everything that happened."""

import contextlib
import copy
import io
import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Case, Exercise, Function

SECONDS_FOR_A_CALL = 0.6
# A call's time starts only after this many turns of a loop, by when any slow import is over.
_UNTIMED_TURNS = 3

Numbers = Any  # an array of floats, or None if there are no numbers to compare


class Endless(BaseException):
    """Stops a loop. It is not an Exception, so a student's `except Exception` lets it through."""


@dataclass
class Attempt:
    """What happened when a function was called on one case."""

    case: Case
    value: Any = None
    numbers: Numbers = None  # the value, converted
    error: BaseException | None = None
    printed: str = ""
    changed_argument: str | None = None  # the name of an array that the function overwrote
    overflowed: bool = False
    met_undefined: bool = False  # it divided by zero, or the like, on the way

    @property
    def was_endless(self) -> bool:
        return isinstance(self.error, Endless)


def attempt(
    exercise: Exercise, function: Function, case: Case, seconds: float = SECONDS_FOR_A_CALL
) -> Attempt:
    """Call the function on a copy of the case. Its errors, warnings and printing are all caught."""
    result = Attempt(case)
    arguments = copy.deepcopy(case)
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as printed,
        np.errstate(all="warn", under="ignore"),  # which also undoes any `np.seterr` inside
    ):
        warnings.simplefilter("always")
        try:
            with _time_limit(function, seconds):
                if exercise.summary:
                    result.value = exercise.summary(function, *arguments)
                else:
                    result.value = function(*arguments)
            result.numbers = as_numbers(result.value)
        except (Exception, SystemExit, Endless) as error:
            result.error = error
    result.printed = printed.getvalue()

    warned = [str(warning.message) for warning in caught]
    result.overflowed = any("overflow" in text for text in warned)
    result.met_undefined = any(text.startswith(("invalid", "divide")) for text in warned)

    for name, before, after in zip(exercise.arguments, case, arguments):
        if isinstance(before, np.ndarray) and before.tobytes() != after.tobytes():
            result.changed_argument = name
    return result


def as_numbers(value: Any) -> Numbers:
    """The value as an array of floats, or None if it is not a real number or an array of them."""
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    is_real = array.dtype.kind in "biuf"  # Boolean, integer, unsigned or float
    return array.astype(float) if is_real else None


def clock() -> float:
    """Mostly the processor's time, so that a busy server gives the same verdict as an idle one.

    It also creeps on while we wait, so that a loop that sleeps is stopped too.
    """
    return time.process_time() + time.monotonic() / 20


@contextlib.contextmanager
def _time_limit(function: Function, seconds: float) -> Iterator[None]:
    """Raise Endless in any loop of the function's notebook that goes on too long.

    This watches each line as it runs, because Windows and browsers have no alarm signal.
    """
    notebook = getattr(function, "__globals__", None)
    turns = 0
    last_line = 0
    deadline = np.inf

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal turns, last_line, deadline
        if event == "line":
            # Act only as a loop turns back, which is outside any `try` within that loop.
            if frame.f_lineno <= last_line:
                turns += 1
                if turns == _UNTIMED_TURNS:
                    deadline = clock() + seconds
                if clock() > deadline:
                    raise Endless
            last_line = frame.f_lineno
        return watch if frame.f_globals is notebook else None

    earlier_watcher = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier_watcher)
