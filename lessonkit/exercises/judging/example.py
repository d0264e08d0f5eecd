"""Lay out a failing case as text, short enough to read."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessonkit.exercises.authoring.exercise import Exercise
from lessonkit.exercises.judging.trials import Trial

_MOST_CHARACTERS = 200  # in a line
_MOST_ENTRIES = 60  # of an array
_LINES_FROM_AN_ENDLESS_LOOP = 5


def laid_out(exercise: Exercise, failure: Trial) -> str:
    """Lines of the form `name = value`, for each argument and then for both results."""
    theirs = failure.theirs
    rows = [(name, brief(value)) for name, value in zip(exercise.arguments, theirs.case)]
    if theirs.error is None:
        returned = theirs.value if theirs.numbers is None else theirs.numbers
        rows.append(("yours", brief(returned)))
        rows.append(("right", brief(failure.right.numbers)))
    elif theirs.was_endless and theirs.printed:
        rows.append(("printed", first_lines(theirs.printed, _LINES_FROM_AN_ENDLESS_LOOP).rstrip()))

    width = max((len(label) for label, _ in rows), default=0)
    lines = []
    for label, text in rows:
        start = f"{label:>{width}} = "
        lines.append(start + text.replace("\n", "\n" + " " * len(start)))
    return "\n".join(lines)


def first_lines(printed: str, count: int) -> str:
    """At most this many lines of the text, each cut short, and then "…" if there were more."""
    pieces = printed.split("\n", count)
    lines = [line[:_MOST_CHARACTERS] for line in pieces[:count]]
    if len(pieces) > count:
        rest = pieces[count]
        lines.append("…\n" if rest else "")
    return "\n".join(lines)


def text_of(value: Any, convert: Callable[[Any], str] = repr) -> str:
    """The value as text. Python refuses to write out some, such as a number of 5,000 digits."""
    try:
        return convert(value)
    except Exception:
        return "(something that can't be written out)"


def brief(value: Any, most_entries: int = _MOST_ENTRIES, digits: int = 6) -> str:
    """The value as text, with its numbers rounded, and cut short if it is long."""
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return text_of(value)[:_MOST_CHARACTERS]
    # Adding 0 turns −0 into 0.
    formatter: Any = {"float_kind": lambda number: f"{number + 0:.{digits}g}"}
    return np.array2string(value, separator=", ", threshold=most_entries, formatter=formatter)
