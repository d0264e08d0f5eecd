"""Try a function on every case of an exercise, and choose the failure that is best to show."""

from dataclasses import dataclass
from typing import NamedTuple

from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.judging.attempt import Attempt, attempt, entries_in, turns_allowed
from lessonkit.exercises.judging.compare import matches, same

_LOOKS_LIKE_ROUNDING = 0.02  # a relative gap
_TURNS_FOR_EACH_OF_THE_SOLUTIONS = 20


@dataclass(frozen=True)
class Trial:
    """What the student's function and the solution each made of one case."""

    theirs: Attempt
    right: Attempt
    is_first: bool  # the first case is made to be worked out by hand
    is_extreme: bool


def attempt_against(exercise: Exercise, function: Function, right: Attempt) -> Attempt:
    """Try the function on a solved case. It may loop the longer if the solution does."""
    most_turns = turns_allowed(right.case) + _TURNS_FOR_EACH_OF_THE_SOLUTIONS * right.turns
    return attempt(exercise, function, right.case, most_turns)


def run_trials(exercise: Exercise, function: Function, solved: list[Attempt]) -> list[Trial]:
    """Try the function on the cases that `solve` solved, stopping after any endless loop."""
    trials = []
    for number, right in enumerate(solved):
        theirs = attempt_against(exercise, function, right)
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
    return _Drawbacks(
        is_extreme=trial.is_extreme,
        looks_like_rounding=same(trial.theirs.numbers, trial.right.numbers, _LOOKS_LIKE_ROUNDING),
        is_not_first=not trial.is_first,
        size=entries_in(trial.right.case),
    )
