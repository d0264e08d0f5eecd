"""Run edited functions on an exercise's cases, until a fixed amount of work has been done.

Work is counted, and never timed, so an answer gets the same message on any machine.
"""

import contextlib
import copy
import io
import math
import sys
import warnings
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from types import FrameType
from typing import Any

from lessonkit.exercises.authoring.exercise import Case, Exercise
from lessonkit.exercises.diagnosing.finding import WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.recording import Recording
from lessonkit.exercises.diagnosing.mending.sandbox import Sandbox
from lessonkit.exercises.diagnosing.mending.source import Source
from lessonkit.exercises.judging.attempt import Attempt, entries_in
from lessonkit.exercises.judging.compare import matches
from lessonkit.exercises.judging.solution import solve_variations

# A unit of work is about a microsecond on a laptop.
WORK = 1_100_000
_WORK_FOR_A_RUN = 60
_WORK_FOR_A_CHARACTER = 0.6  # of the text that is compiled
_WORK_FOR_A_TURN = 8
_WORK_FOR_AN_ENTRY = 0.05  # of the case
_WORK_FOR_MAKING_AN_EDIT = 8
_RUNS_FOR_A_RECORDING = 6
# An edit may well make a loop endless, so it gets few more turns than the unedited code took.
_SPARE_TURNS = 300


class Passes(Enum):
    """Which of the cases an edited function passes."""

    ALL = auto()
    ALL_BUT_EXTREMES = auto()
    TOO_FEW = auto()


class Trier:
    """Tries the edits of one wrong answer. Each is run first on the `probe`, which that failed."""

    def __init__(self, answer: WrongAnswer, sandbox: Sandbox) -> None:
        self._answer = answer
        self._sandbox = sandbox
        self.main = sandbox.sources[0]
        failed = [each for each in answer.ordinary_trials if not matches(each.theirs, each.right)]
        # The larger the case, the less often two results agree by luck.
        self.probe = max(failed, key=lambda trial: entries_in(trial.right.case))
        turns = [max(trial.theirs.turns, trial.right.turns) for trial in answer.trials]
        self._most_turns = _SPARE_TURNS + 10 * max(turns)
        self._work_in_libraries = _calls_made(answer.exercise, self.probe.right.case)
        self._work_left = float(WORK)

    @property
    def has_work_left(self) -> bool:
        return self._work_left > 0

    def affordable(self, edits: Iterable[Edit], leaving: float = 0) -> Iterator[Edit]:
        """These edits, until only this share of the work is left. None is made after that."""
        if self._work_left <= leaving * WORK:
            return
        for edit in edits:
            self._work_left -= _WORK_FOR_MAKING_AN_EDIT
            if self._work_left <= leaving * WORK:
                return
            yield edit

    def run(self, source: Source, text: str, case: Case, sandbox: Sandbox | None = None) -> Attempt:
        """Run this text in place of the source, in the student's sandbox or in another."""
        result = (sandbox or self._sandbox).run(source, text, case, self._most_turns)
        self._work_left -= self._work_for(text, case) + _WORK_FOR_A_TURN * result.turns
        return result

    def record(self, source: Source, text: str, case: Case) -> Recording:
        """Run this text in place of the source, and keep all its values."""
        recording = self._sandbox.record(source, text, case, self._most_turns)
        notes = sum(noted.times for noted in recording.values.values())
        self._work_left -= _RUNS_FOR_A_RECORDING * self._work_for(text, case) + notes
        return recording

    def on_the_probe(self, source: Source, edit: Edit) -> Attempt:
        return self.run(source, edit.result, self.probe.right.case)

    def passes(self, source: Source, edit: Edit, on_the_probe: Attempt) -> Passes:
        """Try the edit on the other cases, if it has put the probe right."""

        def passes_all(solved: list[Attempt]) -> bool:
            return all(matches(self.run(source, edit.result, each.case), each) for each in solved)

        # Being right by way of a NaN is luck.
        if on_the_probe.met_undefined or not matches(on_the_probe, self.probe.right):
            return Passes.TOO_FEW
        if not passes_all(self.ordinary):
            return Passes.TOO_FEW
        extreme = [trial.right for trial in self._answer.trials if trial.is_extreme]
        return Passes.ALL if passes_all(extreme) else Passes.ALL_BUT_EXTREMES

    @cached_property
    def ordinary(self) -> list[Attempt]:
        """What the solution gives on the ordinary cases, and on variations of them."""
        solved = [trial.right for trial in self._answer.ordinary_trials]
        return solved + solve_variations(self._answer.exercise)

    def _work_for(self, text: str, case: Case) -> float:
        compiling = _WORK_FOR_A_CHARACTER * len(text)
        arithmetic = _WORK_FOR_AN_ENTRY * entries_in(case)
        return _WORK_FOR_A_RUN + compiling + arithmetic + self._work_in_libraries


def _calls_made(exercise: Exercise, case: Case) -> int:
    """Roughly how many calls the solution makes, which is a measure of the libraries that it uses.

    A library's caches change the exact number from run to run, so it is rounded to a power of 4.
    """
    calls = 0

    def count(frame: FrameType, event: str, _: Any) -> None:
        nonlocal calls
        calls += 1

    arguments = copy.deepcopy(case)
    earlier_watcher = sys.gettrace()
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        sys.settrace(count)
        try:
            if exercise.summary:
                exercise.summary(exercise.function, *arguments)
            else:
                exercise.function(*arguments)
        finally:
            sys.settrace(earlier_watcher)
    return 4 ** round(math.log(max(calls, 1), 4))
