"""Judge a student's function. This shows nothing, and needs only numpy."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.course.record import Status
from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise, Finding, Function, Mistake
from lessonkit.exercises.diagnosing.diagnose import (
    broadcast,
    familiar,
    known_mistake,
    last_resort,
    mishap,
)
from lessonkit.exercises.diagnosing.errors import explain, first_lines, speaks_for_itself
from lessonkit.exercises.diagnosing.mend import helpers, mend
from lessonkit.exercises.judging.attempt import Attempt, Endless, attempt, matches, same


@dataclass(frozen=True)
class Verdict:
    """What the checker found. It has no heading and no advice on what to press: a view adds those."""

    status: Status
    explanation: str  # whole sentences, in which backticks mark code
    mistake: str | None = None  # the name of the mistake, if it was recognised
    example: str = ""  # an input on which the answer goes wrong, laid out as lines of text
    printed: str = ""  # what the student's function printed on that input
    never_returns: bool = False


class Checker:
    def __init__(self, catalogue: Catalogue, diagnoses: Diagnoses) -> None:
        self._catalogue = catalogue
        self._diagnoses = diagnoses

    def judge(self, exercise: Exercise, function: Function) -> Verdict:
        name, right = exercise.name, [_solved(exercise, case) for case in exercise.all_cases]
        tries = _tries(exercise, function)
        if is_unattempted(exercise, function, tries[0]):
            task = "Mend the code." if exercise.starter else "Replace the `...` with your answer."
            return Verdict("unattempted", task)
        if (k := _clearest_failure(exercise, tries, right)) is None:
            message = f"Your `{name}` gives the right answer on all {len(tries)} test inputs."
            if any(tried.overflowed for tried in tries):
                message += f" numpy did warn of an overflow on the way. {exercise.steady}".rstrip()
            return Verdict("right", message, printed=first_lines(tries[0].printed, 40))
        mistake, words = _cause(self._catalogue, exercise, function, tries, right, k)
        endless = isinstance(tries[k].error, Endless)
        printed = "" if endless else first_lines(tries[k].printed, 40)
        example = _example(exercise, tries[k], right[k].numbers)
        return Verdict("wrong", words, mistake, example, printed, endless)


def is_unattempted(exercise: Exercise, function: Function, first: Attempt) -> bool:
    """`first` is what the function did with the first case."""
    if exercise.starter and first.error is None:
        pairs = zip(_tries(exercise, function), _tries(exercise, exercise.starter))
        if all(same(mine.numbers, theirs.numbers) for mine, theirs in pairs):
            return True
    left_blank = first.value is ... or isinstance(first.error, NotImplementedError)
    return left_blank and not any(map(_is_blank, helpers(function)))


def _is_blank(function: FunctionType) -> bool:
    return ... in function.__code__.co_consts and not function.__code__.co_names


def _solved(exercise: Exercise, case: Any) -> Attempt:
    right = attempt(exercise, exercise.function, case, patience=np.inf)
    if right.numbers is None:
        fault = f"raises {right.error!r}" if right.error else "doesn't return numbers"
        code = inspect.unwrap(exercise.function).__code__
        line = right.error and line_in_file(right.error, code.co_filename)
        place = f"{Path(code.co_filename).name}, line {line or code.co_firstlineno}"
        raise AuthorError(f"{place}: the solution of {exercise.name} {fault} on the case {case}.")
    return right


def _tries(exercise: Exercise, function: Function) -> list[Attempt]:
    tries = []
    for case in exercise.all_cases:
        tries.append(attempt(exercise, function, case))
        if isinstance(tries[-1].error, Endless):
            break
    return tries


def _clearest_failure(exercise: Exercise, tries: list[Attempt], right: list[Attempt]) -> int | None:
    """The smallest case that fails, among those where the gap can't be taken for rounding."""
    if isinstance(tries[-1].error, Endless):
        return len(tries) - 1

    def dimness(k: int) -> tuple[bool, bool, bool, int]:
        slight = same(tries[k].numbers, right[k].numbers, within=0.02)
        size = sum(np.size(part) for part in tries[k].case if isinstance(part, np.ndarray | list))
        return k >= len(exercise.cases), slight, k > 0, size  # the first is made to work by hand

    failed = [k for k, tried in enumerate(tries) if not matches(tried, right[k])]
    return min(failed, key=dimness, default=None)


def _cause(
    catalogue: Catalogue,
    exercise: Exercise,
    function: Function,
    tries: list[Attempt],
    right: list[Attempt],
    k: int,
) -> Finding:
    """All that is said of shapes, values and errors is said of case k."""
    tried, ordinary = tries[k], len(exercise.cases)
    if isinstance(tried.error, Endless | SystemExit):
        return explain(tried, exercise, function)
    if finding := _helper_at_fault(catalogue, exercise, function, right):
        return finding
    if isinstance(tried.error, Mistake):
        return tried.error.name, tried.error.message
    if finding := mishap(tried):
        return finding
    if k >= ordinary:
        return _at_extremes(exercise, tried)
    if finding := known_mistake(exercise, tries[:ordinary], right[:ordinary]):
        return finding
    if finding := broadcast(exercise, function, tried):
        return finding
    if speaks_for_itself(tried.error):
        return explain(tried, exercise, function)
    reordered = [right[k], *right[:k], *right[k + 1 :]]
    if finding := mend(exercise, function, tried, reordered, familiar(exercise, right[k])):
        raised = f"Your function raised {type(tried.error).__name__}. " if tried.error else ""
        return finding[0], raised + finding[1]
    if tried.error:
        return explain(tried, exercise, function)
    return last_resort(exercise, function, tries[:ordinary], right[:ordinary], k)


def _helper_at_fault(
    catalogue: Catalogue, exercise: Exercise, function: Any, right: list[Attempt]
) -> Finding | None:
    """Another exercise that this one calls, if it is blank or its solution would put this right."""
    for helper in helpers(function):
        name = helper.__name__
        if _is_blank(helper):
            return "blank helper", f"You call `{name}`, which is still blank. Write that first."
        if name != exercise.name and (other := catalogue.lookup(Exercise, name)):
            names = function.__globals__ | {name: other.function}
            mended = FunctionType(
                function.__code__, names, None, function.__defaults__, function.__closure__
            )
            if _clearest_failure(exercise, _tries(exercise, mended), right) is None:
                return "wrong helper", f"This code is right, but your `{name}` is not. Mend that."
    return None


def _at_extremes(exercise: Exercise, tried: Attempt) -> Finding:
    start = "Your formula is right on ordinary inputs, but on extreme ones it"
    if tried.error:
        return "overflow", f"{start} raises {type(tried.error).__name__}. {exercise.steady}"
    if not np.isfinite(tried.numbers).all():
        gives = "NaN" if np.isnan(tried.numbers).any() else "infinity"
        return "overflow", f"{start} gives {gives}. {exercise.steady}"
    return "clipped", f"{start} is wrong, as happens when a value is clipped. {exercise.steady}"


def _example(exercise: Exercise, tried: Attempt, right: Any) -> str:
    rows = [(name, _brief(value)) for name, value in zip(exercise.arguments, tried.case)]
    if tried.error is None:
        mine = tried.value if tried.numbers is None else tried.numbers
        rows += [("yours", _brief(mine)), ("right", _brief(right))]
    elif isinstance(tried.error, Endless) and tried.printed:
        rows += [("printed", first_lines(tried.printed, 5).rstrip())]
    width = max((len(label) for label, _ in rows), default=0)
    indent = "\n" + " " * (width + 3)
    return "\n".join(f"{label:>{width}} = " + text.replace("\n", indent) for label, text in rows)


def _brief(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if not isinstance(value, np.ndarray):
        return repr(value)[:200]
    formatter: Any = {"float_kind": lambda number: f"{number + 0:.6g}"}
    return np.array2string(value, separator=", ", threshold=60, formatter=formatter)
