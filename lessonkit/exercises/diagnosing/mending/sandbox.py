"""Run edited versions of a student's function, without disturbing their notebook's variables."""

import copy
import inspect
import warnings
from typing import Any

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Case, Exercise, Function
from lessonkit.exercises.diagnosing.mending.source import Source, modules_of, name_in_edits
from lessonkit.exercises.judging.attempt import Attempt, attempt
from lessonkit.exercises.judging.helpers import global_names, helpers_of

_SECONDS_FOR_A_CALL = 0.02  # an edited function may well loop for ever


class Sandbox:
    """`sources` are those of the function, and then of any of its helpers that may be edited."""

    def __init__(
        self, exercise: Exercise, function: Function, sources: list[Source], diagnoses: Diagnoses
    ) -> None:
        self._exercise = exercise
        self._sources = sources
        modules = {**modules_of(exercise.function), "np": np, **diagnoses.modules}
        self._variables = {name_in_edits(name): module for name, module in modules.items()}
        self._variables |= _variables_seen_by(function)

    def run(
        self, source: Source, edited: str, case: Case, seconds: float = _SECONDS_FOR_A_CALL
    ) -> Attempt:
        """Try the function on this case, with the `edited` text in place of one source's own."""
        texts = [edited if each is source else each.text for each in self._sources]
        variables: dict[str, Any] = dict(self._variables)
        try:
            with warnings.catch_warnings(action="ignore"):
                exec("\n".join(texts), variables)
        except Exception as error:  # many an edit is not even Python
            return Attempt(case, error=error)
        return attempt(self._exercise, variables[self._sources[0].name], case, seconds)


def _variables_seen_by(function: Function) -> dict[str, Any]:
    """The notebook's variables. Any data that the code uses is copied, as an edit may change it."""
    variables = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    functions: list[Function] = [function, *helpers_of(function)]
    for each in functions:
        for name in global_names(each.__code__):
            if isinstance(variables.get(name), np.ndarray | list | dict):
                variables[name] = copy.copy(variables[name])
    return variables
