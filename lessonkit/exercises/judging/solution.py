"""Work out the right answers, and refuse an exercise that no answer could reliably pass."""

import inspect
import math
from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np

from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.exercise import AuthorError, Case, Exercise
from lessonkit.exercises.judging.attempt import Attempt, attempt
from lessonkit.exercises.judging.compare import NEGLIGIBLE, matches, same, scale_of

_SMALL = 1e-6  # a result below this may be nothing but rounding error
_NUDGE = 1e-12  # a relative change to an input, which a true result hardly feels
_NUDGES = 4

_found_passable: WeakSet[Exercise] = WeakSet()


def solve(exercise: Exercise) -> list[Attempt]:
    """Run the solution on every case. Raise an AuthorError if the exercise can't be passed."""
    solved = [_solved(exercise, case) for case in exercise.all_cases]
    for right in solved:
        _require_numbers(exercise, right)
    ordinary = solved[: len(exercise.cases)]
    usual_scale = max(scale_of(right.numbers) for right in ordinary) or 1
    for right in ordinary:
        right.negligible = _negligible_gap(exercise, right, usual_scale)
    # At an extreme, one right formula may round to zero where another doesn't.
    for right in solved[len(ordinary) :]:
        right.negligible = NEGLIGIBLE * max(usual_scale, scale_of(right.numbers))
    if exercise not in _found_passable:
        _require_passable(exercise, solved)
        _found_passable.add(exercise)
    return solved


def solve_variations(exercise: Exercise) -> list[Attempt]:
    """Solve more cases, made from the exercise's own, to catch what agrees with it by luck."""
    solved = [_solved(exercise, tuple(map(_rotated, case))) for case in exercise.cases]
    return [right for right in solved if right.numbers is not None and not right.met_undefined]


def _solved(exercise: Exercise, case: Case) -> Attempt:
    return attempt(exercise, exercise.function, case, most_turns=math.inf)


def _rotated(argument: Any) -> Any:
    """An array with its first row put last. Anything else is left as it is."""
    is_array = isinstance(argument, np.ndarray) and argument.ndim > 0
    return np.roll(argument, -1, axis=0) if is_array else argument


def _negligible_gap(exercise: Exercise, right: Attempt, usual_scale: float) -> float:
    """The gap to forgive: it follows the result's scale, unless the result is really zero."""
    scale = scale_of(right.numbers)
    if scale == 0:
        return NEGLIGIBLE * usual_scale
    if scale < _SMALL and _is_rounding_error(exercise, right):
        return NEGLIGIBLE
    return NEGLIGIBLE * scale


def _is_rounding_error(exercise: Exercise, right: Attempt) -> bool:
    """Does the result change when the inputs change only in their last few digits?"""
    rng = np.random.default_rng(0)

    def nudged(argument: Any) -> Any:
        if isinstance(argument, list):
            return [nudged(entry) for entry in argument]
        if isinstance(argument, float | np.ndarray) and np.asarray(argument).dtype.kind == "f":
            return argument * (1 + _NUDGE * rng.normal(size=np.shape(argument) or None))
        return argument

    results = (_solved(exercise, tuple(map(nudged, right.case))) for _ in range(_NUDGES))
    return not all(same(result.numbers, right.numbers) for result in results)


def _require_numbers(exercise: Exercise, right: Attempt) -> None:
    if right.error:
        fault = f"raises {right.error!r} on the case {right.case}."
        raise _refusal(exercise, fault, right.error)
    if right.numbers is None:
        raise _refusal(exercise, f"doesn't return numbers on the case {right.case}.")


def _require_passable(exercise: Exercise, solved: list[Attempt]) -> None:
    """Refuse the exercise unless its own solution, given as an answer, would be called right."""
    for right in solved:
        if right.changed_argument:
            raise _refusal(
                exercise,
                f"changes its argument {right.changed_argument}, which no answer is allowed to "
                "do. Work on a copy.",
            )
        if not matches(_solved(exercise, right.case), right):
            raise _refusal(
                exercise,
                f"gives different results from one call to the next, on the case {right.case}, so "
                "no answer could match it. Put a random generator in each case, or add a summary.",
            )
    starter = exercise.starter
    if starter and all(matches(attempt(exercise, starter, each.case), each) for each in solved):
        raise _refusal(
            exercise,
            "agrees with its starter on every case, so a right answer would count as not "
            "attempted. Add a case on which the starter is wrong.",
        )


def _refusal(exercise: Exercise, fault: str, error: BaseException | None = None) -> AuthorError:
    code = inspect.unwrap(exercise.function).__code__
    line = (error and line_in_file(error, code.co_filename)) or code.co_firstlineno
    return AuthorError(
        f"{Path(code.co_filename).name}, line {line}: the solution of {exercise.name} {fault}"
    )
