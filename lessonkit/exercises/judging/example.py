"""Lay out a failing case as text, short enough to read."""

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
    rows = [(name, _brief(value)) for name, value in zip(exercise.arguments, theirs.case)]
    if theirs.error is None:
        returned = theirs.value if theirs.numbers is None else theirs.numbers
        rows.append(("yours", _brief(returned)))
        rows.append(("right", _brief(failure.right.numbers)))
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


def _brief(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if not isinstance(value, np.ndarray):
        return repr(value)[:_MOST_CHARACTERS]
    formatter: Any = {"float_kind": lambda number: f"{number + 0:.6g}"}  # + 0 turns −0 into 0
    return np.array2string(value, separator=", ", threshold=_MOST_ENTRIES, formatter=formatter)
