"""Search for one edit, or else two, after which a student's function passes every case."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Case, Exercise
from lessonkit.exercises.diagnosing.finding import WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.edits import grafts, small_edits
from lessonkit.exercises.diagnosing.mending.sandbox import Sandbox
from lessonkit.exercises.diagnosing.mending.source import Source, parts_of
from lessonkit.exercises.diagnosing.patterns import rows_in
from lessonkit.exercises.judging.attempt import Attempt, Numbers, attempt, clock
from lessonkit.exercises.judging.compare import matches, same

SECONDS = 0.8  # for the whole search


@dataclass(frozen=True)
class Mend:
    """One edit, or two in turn, to the source of the student's function or of a helper."""

    source: Source
    edits: list[Edit]


class _Passes(Enum):
    """Which of the cases an edited function passes."""

    ALL = auto()
    ALL_BUT_EXTREMES = auto()
    TOO_FEW = auto()


class _Promise(IntEnum):
    """Why an edit that fails may yet have mended one of two slips. The lower is the likelier."""

    FAMILIAR_ANSWER = 1  # what is left looks like a mistake that we know
    RIGHT_SHAPE = 2  # the function at last gives numbers of the right shape


@dataclass(frozen=True)
class _Lead:
    """An edit that is worth following with a second."""

    source: Source
    edit: Edit
    promise: _Promise


class Search:
    """One search, which stops when its time is up. `sources` starts with the student's function."""

    def __init__(self, answer: WrongAnswer, sources: list[Source], diagnoses: Diagnoses) -> None:
        self._exercise = answer.exercise
        self._failure = answer.failure
        self._sources = sources
        self._diagnoses = diagnoses
        self._sandbox = Sandbox(answer.exercise, answer.function, sources, diagnoses)
        self._familiar = _familiar_wrong_answers(answer.exercise, answer.failure.right)

        # What the solution gives on the cases that an edit must pass, besides the one that failed.
        others = [trial for trial in answer.trials if trial is not answer.failure]
        self._ordinary = _solved_with_rows_rotated(answer.exercise)
        self._ordinary += [trial.right for trial in others if not trial.is_extreme]
        self._extreme = [trial.right for trial in others if trial.is_extreme]

        # The earlier steps of the search note these for the later ones.
        self._right_but_for_extremes: list[Mend] = []
        self._leads: list[_Lead] = []
        self._deadline = clock() + SECONDS

    def find_mend(self) -> Mend | None:
        """The surest mend that can be found in time."""
        if not self._source_is_what_ran():
            return None
        return (
            self._by_one_edit()
            or self._by_a_part_of_the_solution()
            or next(iter(self._right_but_for_extremes), None)
            or self._by_two_edits()
        )

    def _source_is_what_ran(self) -> bool:
        """Does the unedited source fail just as the function did? Its file may have changed."""
        main = self._sources[0]
        theirs = self._failure.theirs
        rerun = self._sandbox.run(main, main.text, theirs.case)
        same_numbers = repr(rerun.numbers) == repr(theirs.numbers)
        return same_numbers and repr(rerun.error) == repr(theirs.error)

    def _by_one_edit(self) -> Mend | None:
        for source in self._sources:
            for edit in self._while_there_is_time(small_edits(source.text, self._diagnoses)):
                result = self._run_on_the_failure(source, edit)
                passes = self._passes(source, edit, result)
                if passes is _Passes.ALL:
                    return Mend(source, [edit])
                if passes is _Passes.ALL_BUT_EXTREMES:
                    self._right_but_for_extremes.append(Mend(source, [edit]))
                elif promise := self._promise_of(result):
                    self._leads.append(_Lead(source, edit, promise))
        return None

    def _by_a_part_of_the_solution(self) -> Mend | None:
        parts = parts_of(self._exercise.function)
        for source in self._sources:
            for graft in self._while_there_is_time(grafts(source.text, parts)):
                passes = self._passes(source, graft, self._run_on_the_failure(source, graft))
                if passes is _Passes.ALL:
                    return Mend(source, [self._most_precise(graft)])
                if passes is _Passes.ALL_BUT_EXTREMES:
                    self._right_but_for_extremes.append(Mend(source, [graft]))
        return None

    def _most_precise(self, graft: Edit) -> Edit:
        """A nearly right edit inside the code that the graft replaces, or else the graft itself.

        A graft says only that some code is wrong, where such an edit says how.
        """
        for mend in self._right_but_for_extremes:
            (edit,) = mend.edits
            if edit.line == graft.line and edit.replaced in graft.replaced:
                return edit
        return graft

    def _by_two_edits(self) -> Mend | None:
        for lead in sorted(self._leads, key=lambda lead: lead.promise):
            source = lead.source
            for edit in self._while_there_is_time(small_edits(lead.edit.result, self._diagnoses)):
                if not _is_a_separate_slip(edit, lead):
                    continue
                passes = self._passes(source, edit, self._run_on_the_failure(source, edit))
                if passes is not _Passes.TOO_FEW:
                    return Mend(source, [lead.edit, edit])
        return None

    def _while_there_is_time(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Stop at the deadline. Edits are made on demand, so none is made once it has passed."""
        if clock() >= self._deadline:
            return
        for edit in edits:
            if clock() >= self._deadline:
                return
            yield edit

    def _run_on_the_failure(self, source: Source, edit: Edit) -> Attempt:
        return self._sandbox.run(source, edit.result, self._failure.right.case)

    def _passes(self, source: Source, edit: Edit, on_the_failure: Attempt) -> _Passes:
        """Try the edit on the other cases, if it has put right the one that failed."""

        def passes_all(solved: list[Attempt]) -> bool:
            return all(
                matches(self._sandbox.run(source, edit.result, right.case), right)
                for right in solved
            )

        # Being right by way of a NaN is luck.
        if on_the_failure.met_undefined or not matches(on_the_failure, self._failure.right):
            return _Passes.TOO_FEW
        if not passes_all(self._ordinary):
            return _Passes.TOO_FEW
        return _Passes.ALL if passes_all(self._extreme) else _Passes.ALL_BUT_EXTREMES

    def _promise_of(self, on_the_failure: Attempt) -> _Promise | None:
        """Whether an edit that gave this result seems to have brought the answer any nearer."""
        before = self._failure.theirs.numbers
        after = on_the_failure.numbers
        if after is None or same(after, before):
            return None
        if any(same(after, familiar) for familiar in self._familiar):
            return _Promise.FAMILIAR_ANSWER
        right_shape = self._failure.right.numbers.shape
        had_right_shape = before is not None and before.shape == right_shape
        return _Promise.RIGHT_SHAPE if after.shape == right_shape and not had_right_shape else None


def _is_a_separate_slip(second: Edit, lead: _Lead) -> bool:
    """Is the second edit to code that the student wrote, and that the first edit left alone?"""
    if not second.replaced:
        return True
    return second.replaced in lead.source.text and second.replaced not in lead.edit.replaced


def _familiar_wrong_answers(exercise: Exercise, right: Attempt) -> list[Numbers]:
    """What a wrong sign, a common factor, or a listed mistake would give on this case."""
    rows = rows_in(right.case)
    familiar = [factor * right.numbers for factor in (-1, 2, 1 / 2, rows, 1 / rows)]
    for mistake in exercise.mistakes:
        familiar += [attempt(exercise, version, right.case).numbers for version in mistake.versions]
    return familiar


def _solved_with_rows_rotated(exercise: Exercise) -> list[Attempt]:
    """Solve more cases, made from the exercise's own, to catch an edit that is right by luck."""
    solved = [attempt(exercise, exercise.function, _rotated(case)) for case in exercise.cases]
    return [right for right in solved if right.numbers is not None and not right.met_undefined]


def _rotated(case: Case) -> Case:
    """The case with each array's first row put last."""
    return tuple(np.roll(part, -1, axis=0) if np.ndim(part) else part for part in case)
