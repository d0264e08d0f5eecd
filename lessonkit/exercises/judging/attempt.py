"""Run a student's function on one input, and keep everything that happened."""

import contextlib
import copy
import io
import math
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Case, Exercise, Function

# A loop is judged by how often it turns, and not by the clock, so that a slow machine or a slow
# import never changes a verdict.
_TURNS_FOR_ANY_CALL = 200_000
_TURNS_FOR_EACH_ENTRY = 5  # a student may loop over what the solution hands to numpy
_LARGEST_COUNT = 1_000_000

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
    turns: int = 0  # of the loops in its notebook
    # In a solution's result, a gap that is too small to count. None leaves that to the comparison.
    negligible: float | None = None

    @property
    def was_endless(self) -> bool:
        return isinstance(self.error, Endless)


def attempt(
    exercise: Exercise, function: Function, case: Case, most_turns: float | None = None
) -> Attempt:
    """Call the function on a copy of the case. Its errors, warnings and printing are all caught."""
    result = Attempt(case)
    arguments = copy.deepcopy(case)
    if most_turns is None:
        most_turns = turns_allowed(case)
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as printed,
        np.errstate(all="warn", under="ignore"),  # which also undoes any `np.seterr` inside
    ):
        warnings.simplefilter("always")
        try:
            with _counting_turns(function, result, most_turns):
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
    if array.dtype == object and all(isinstance(entry, Real) for entry in array.flat):
        return np.reshape([_as_float(entry) for entry in array.flat], array.shape)
    is_real = array.dtype.kind in "biuf"  # Boolean, integer, unsigned or float
    return array.astype(float) if is_real else None


def _as_float(number: Any) -> float:
    """Convert a fraction, or a whole number that is too long for numpy."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def entries_in(case: Case) -> int:
    """How many entries the arrays and lists among these arguments hold."""
    in_arrays = sum(part.size for part in case if isinstance(part, np.ndarray))
    return in_arrays + sum(len(part) for part in case if isinstance(part, list))


def turns_allowed(case: Case) -> int:
    """How often loops may turn on this case before they are taken to be endless."""
    counts = [min(abs(part), _LARGEST_COUNT) for part in case if isinstance(part, int)]
    return _TURNS_FOR_ANY_CALL + _TURNS_FOR_EACH_ENTRY * (entries_in(case) + sum(counts))


@contextlib.contextmanager
def _counting_turns(function: Function, result: Attempt, most_turns: float) -> Iterator[None]:
    """Count the turns of the loops in the function's notebook, and raise Endless at too many."""
    notebook = getattr(function, "__globals__", None)
    last_line = 0

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal last_line
        if event == "line":
            # Act only as a loop turns back, which is outside any `try` within that loop.
            if frame.f_lineno <= last_line:
                result.turns += 1
                if result.turns > most_turns:
                    raise Endless
            last_line = frame.f_lineno
        return watch if frame.f_globals is notebook else None

    earlier_watcher = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(earlier_watcher)
