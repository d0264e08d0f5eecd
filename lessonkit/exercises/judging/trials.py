"""Try a function on every case of an exercise, and choose the failure that is best to show."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise, Function
from lessonkit.exercises.judging.attempt import Attempt, attempt
from lessonkit.exercises.judging.compare import matches, same

_LOOKS_LIKE_ROUNDING = 0.02  # a relative gap


@dataclass(frozen=True)
class Trial:
    """What the student's function and the solution each made of one case."""

    theirs: Attempt
    right: Attempt
    is_first: bool  # the first case is made to be worked out by hand
    is_extreme: bool


def solve(exercise: Exercise) -> list[Attempt]:
    """Run the solution on every case. Raise an AuthorError if it ever fails to give numbers."""
    solved = []
    for case in exercise.all_cases:
        right = attempt(exercise, exercise.function, case, seconds=np.inf)
        if right.numbers is None:
            raise _faulty_solution(exercise, right)
        solved.append(right)
    return solved


def run_trials(exercise: Exercise, function: Function, solved: list[Attempt]) -> list[Trial]:
    """Try the function on the cases that `solve` solved, stopping after any endless loop."""
    trials = []
    for number, right in enumerate(solved):
        theirs = attempt(exercise, function, right.case)
        is_extreme = number >= len(exercise.cases)
        trials.append(Trial(theirs, right, is_first=number == 0, is_extreme=is_extreme))
        if theirs.was_endless:
            break
    return trials


def clearest_failure(trials: list[Trial]) -> Trial | None:
    """The failed trial that a student will find easiest to follow, or None if all were passed."""
    if trials[-1].theirs.was_endless:
        return trials[-1]
    failures = [trial for trial in trials if not matches(trial.theirs, trial.right)]
    return min(failures, key=_drawbacks, default=None)


class _Drawbacks(NamedTuple):
    """What makes a failure hard to follow, from the most serious to the least."""

    is_extreme: bool
    looks_like_rounding: bool
    is_not_first: bool
    size: int


def _drawbacks(trial: Trial) -> _Drawbacks:
    arrays = [part for part in trial.right.case if isinstance(part, np.ndarray | list)]
    return _Drawbacks(
        is_extreme=trial.is_extreme,
        looks_like_rounding=same(trial.theirs.numbers, trial.right.numbers, _LOOKS_LIKE_ROUNDING),
        is_not_first=not trial.is_first,
        size=sum(np.size(array) for array in arrays),
    )


def _faulty_solution(exercise: Exercise, failed: Attempt) -> AuthorError:
    code = inspect.unwrap(exercise.function).__code__
    if failed.error:
        fault = f"raises {failed.error!r}"
        line = line_in_file(failed.error, code.co_filename) or code.co_firstlineno
    else:
        fault = "doesn't return numbers"
        line = code.co_firstlineno
    return AuthorError(
        f"{Path(code.co_filename).name}, line {line}: "
        f"the solution of {exercise.name} {fault} on the case {failed.case}."
    )
