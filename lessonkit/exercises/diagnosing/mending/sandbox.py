"""Run edited versions of a student's function, without disturbing their notebook's variables."""

import copy
import inspect
import re
import warnings
from functools import partial
from typing import Any

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Case, Exercise, Function
from lessonkit.exercises.diagnosing.mending.recording import NOTE, Recording, with_notes
from lessonkit.exercises.diagnosing.mending.source import (
    STEPS_IN_EDITS,
    Source,
    modules_of,
    name_in_edits,
    source_of,
)
from lessonkit.exercises.judging.attempt import Attempt, attempt, entries_in
from lessonkit.exercises.judging.helpers import global_names, helpers_of

# An edit may turn a shape into a long array, which would ask numpy for gigabytes.
_MAKES_AN_ARRAY = re.compile(r"\b(_?np\.(?:zeros|ones|empty|full))\(")
_ENTRIES_FOR_ANY_CASE = 10_000


class Sandbox:
    """`sources` are those of the function, and then of any of its helpers that may be edited."""

    def __init__(
        self, exercise: Exercise, function: Function, sources: list[Source], diagnoses: Diagnoses
    ) -> None:
        self._exercise = exercise
        self.sources = sources
        modules = {**modules_of(exercise.function), "np": np, **diagnoses.modules}
        self._variables: dict[str, Any] = _variables_seen_by(function)
        self._variables |= {name_in_edits(name): module for name, module in modules.items()}
        self._variables[STEPS_IN_EDITS] = list(exercise.steps.values())

    def run(
        self, source: Source, edited: str, case: Case, most_turns: int | None = None
    ) -> Attempt:
        """Try the function on this case, with the `edited` text in place of one source's own."""
        most_entries = _ENTRIES_FOR_ANY_CASE + entries_in(case) ** 2
        limited = _MAKES_AN_ARRAY.sub(r"_make(\1, ", edited)
        return self._run(source, limited, case, most_turns, {"_make": partial(_make, most_entries)})

    def record(
        self, source: Source, edited: str, case: Case, most_turns: int | None = None
    ) -> Recording:
        """As `run`, but keep the value of each expression and each line of the `edited` text."""
        recording = Recording()
        result = self._run(source, with_notes(edited), case, most_turns, {NOTE: recording.note})
        recording.error = result.error
        return recording

    def _run(
        self, source: Source, code: Any, case: Case, most_turns: int | None, extras: dict[str, Any]
    ) -> Attempt:
        variables = self._variables | extras
        try:
            with warnings.catch_warnings(action="ignore"):
                for each in self.sources:
                    exec(code if each is source else each.text, variables)
        except Exception as error:  # many an edit is not even Python
            return Attempt(case, error=error)
        return attempt(self._exercise, variables[self.sources[0].name], case, most_turns)


def sandbox_for(exercise: Exercise, function: Function, diagnoses: Diagnoses) -> Sandbox | None:
    """A sandbox for the function and its helpers, or None if the function has no source."""
    main = source_of(function)
    if main is None:
        return None
    helpers = [source for helper in helpers_of(function) if (source := source_of(helper))]
    return Sandbox(exercise, function, [main, *helpers], diagnoses)


def repeats(sandbox: Sandbox, theirs: Attempt) -> bool:
    """Does the unedited source do just what the function did? Its file may have changed."""
    main = sandbox.sources[0]
    rerun = sandbox.run(main, main.text, theirs.case)
    same_numbers = repr(rerun.numbers) == repr(theirs.numbers)
    return same_numbers and type(rerun.error) is type(theirs.error)


def _make(most_entries: int, maker: Function, shape: Any, *arguments: Any, **options: Any) -> Any:
    """Make an array of this shape, unless it is far larger than the case could call for."""
    if np.prod(shape, dtype=float) > most_entries:
        raise MemoryError
    return maker(shape, *arguments, **options)


def _variables_seen_by(function: Function) -> dict[str, Any]:
    """The notebook's variables. Any data that the code uses is copied, as an edit may change it."""
    variables = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    functions: list[Function] = [function, *helpers_of(function)]
    for each in functions:
        for name in global_names(each.__code__):
            if isinstance(variables.get(name), np.ndarray | list | dict):
                variables[name] = copy.copy(variables[name])
    return variables
