"""A notebook's latest answers to its exercises. Its verdicts and its demos all follow these."""

import hashlib
import inspect
from dataclasses import dataclass
from functools import partial

from lessonkit.course.record import Record
from lessonkit.demos.following import Answer, StudentFunction, announce
from lessonkit.demos.snapshot import Namespace, functions_called_by
from lessonkit.exercises.authoring.exercise import Exercise, Function
from lessonkit.exercises.checker import Checker, Verdict
from lessonkit.exercises.judging.attempt import Endless, attempt
from lessonkit.exercises.judging.solution import solve
from lessonkit.exercises.judging.trials import attempt_against
from lessonkit.exercises.judging.unattempted import is_unattempted
from lessonkit.exercises.views import guards
from lessonkit.exercises.views.feedback import Feedback, as_feedback, as_output
from lessonkit.notebook import medium
from lessonkit.notebook.outputs import ReplaceableOutput


@dataclass
class _Latest:
    """The function last given for an exercise, and its verdict's output if it was checked."""

    exercise: Exercise
    function: Function
    notebook: Namespace
    output: ReplaceableOutput | None = None


class Answers:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._latest: dict[str, _Latest] = {}  # by the exercise's name
        self._records: dict[str, Record] = {}  # likewise, so that a mended mistake is remembered

    def check(self, exercise: Exercise, function: Function, notebook: Namespace) -> Feedback:
        """Judge a new answer, show its verdict, and update all that depends on it."""
        verdict = self._checker.judge(exercise, function)
        feedback = as_feedback(verdict, exercise.name)
        record = self._records.setdefault(exercise.name, Record("check", exercise.name))
        if verdict.status == "wrong":
            record.note_mistake(verdict.mistake or "unnamed")

        latest = _Latest(exercise, function, notebook)
        if publisher := medium.current().publisher:
            publisher(exercise)
        else:
            print(verdict.printed, end="")
            latest.output = ReplaceableOutput(f"verdict on {exercise.name}")
        self._latest[exercise.name] = latest
        self._spread(latest, verdict)
        feedback.was_shown_as(as_output(verdict, record))

        for dependent in self._calling(latest):
            self._spread(dependent, self._checker.judge(dependent.exercise, dependent.function))
        return feedback

    def for_a_demo(
        self, exercise: Exercise, function: Function, notebook: Namespace
    ) -> tuple[Function, str]:
        """What `yours` returns."""
        latest = self._latest.get(exercise.name)
        if not latest or latest.notebook is not notebook or not latest.output:
            self._latest[exercise.name] = _Latest(exercise, function, notebook)
        answer = _as_answer(exercise, function)
        return StudentFunction(answer, notebook), answer.whose

    def _spread(self, latest: _Latest, verdict: Verdict) -> None:
        """Put this verdict into the answer's record and its output, and tell the demos."""
        name = latest.exercise.name
        answer = _as_answer(latest.exercise, latest.function, verdict.never_returns)
        if latest.output:
            self._records[name].status = verdict.status
            output = as_output(verdict, self._records[name])
            latest.output.show(output, judges={name: answer.fingerprint})
        announce(answer, latest.notebook)

    def _calling(self, helper: _Latest) -> list[_Latest]:
        """The notebook's other answers that call this one, and so behave differently now."""
        others = [each for each in self._latest.values() if each.notebook is helper.notebook]
        return [
            other
            for other in others
            if other is not helper
            and helper.function in functions_called_by(other.function).values()
        ]


def _as_answer(exercise: Exercise, function: Function, never_returns: bool = False) -> Answer:
    """The function in a form that is safe for a demo to run. The solution stands in for a blank."""
    name = exercise.name
    if not never_returns:
        first = attempt(exercise, function, exercise.cases[0])
        if first.was_endless:  # it may only be that the exercise needs a long loop
            first = attempt_against(exercise, function, solve(exercise)[0])
        never_returns = isinstance(first.error, Endless | SystemExit)
        if not never_returns and is_unattempted(exercise, function, first):
            invitation = f"The course's {name} stands in until you write yours."
            whose = invitation if medium.current().has_exercises else ""
            return Answer(name, partial(guards.call_on_copies, exercise.function), whose, None)
    guarded = guards.refusing(exercise) if never_returns else guards.guarded(exercise, function)
    return Answer(name, guarded, f"This is your {name} at work.", _fingerprint(function))


def _fingerprint(function: Function) -> str:
    """A hash of the function's code, and of the code of the notebook's functions that it calls."""
    digest = hashlib.sha256()
    functions: list[Function] = [function, *functions_called_by(function).values()]
    for each in functions:
        try:
            digest.update(inspect.getsource(each).encode())
        except (OSError, TypeError):  # it is built in, or its source was not kept
            digest.update(getattr(each, "__name__", "").encode())
    return digest.hexdigest()[:12]
