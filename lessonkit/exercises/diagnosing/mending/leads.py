"""Choose, from the edits that fail, those that seem to have mended one of two slips.

After such an edit, the function gives what the solution would give with just one slip in it. So we
put each slip into the solution too, and look for results that the two lists have in common.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.exercise import Exercise, Function, Mistake
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.edits import small_edits
from lessonkit.exercises.diagnosing.mending.sandbox import sandbox_for
from lessonkit.exercises.diagnosing.mending.source import Source
from lessonkit.exercises.diagnosing.mending.trying import Trier
from lessonkit.exercises.diagnosing.patterns import rows_in
from lessonkit.exercises.judging.attempt import Attempt, Numbers, attempt
from lessonkit.exercises.judging.compare import same

_SHARE_LEFT_FOR_PAIRS = 0.45  # of the work


class Promise(IntEnum):
    """Why an edit that fails may yet have mended one of two slips. The lower is the likelier."""

    LISTED_MISTAKE = 0  # what is left behaves like a listed mistake on every case
    FAMILIAR_ANSWER = 1  # what is left looks like a sign or a factor
    ONE_SLIP_AWAY = 2
    RIGHT_SHAPE = 3  # the function at last gives numbers of the right shape
    RUNS_FURTHER = 4  # it gets past the line at which it raised an error


class Failed(NamedTuple):
    """An edit that did not mend the function, and what the function then did on the probe."""

    source: Source
    edit: Edit
    result: Attempt


@dataclass(frozen=True, eq=False)
class Lead:
    """An edit that is worth following with a second. Leads with one `outcome` do the same."""

    source: Source
    edit: Edit
    promise: Promise
    outcome: Hashable
    remaining: Mistake | None = None


class Leads:
    """Finds the leads for one wrong answer."""

    def __init__(self, exercise: Exercise, trier: Trier, diagnoses: Diagnoses) -> None:
        self._exercise = exercise
        self._trier = trier
        self._diagnoses = diagnoses
        self._listed: dict[Hashable, list[tuple[Mistake, Function]]] = {}  # by their outcome
        for mistake in exercise.mistakes:
            for version in mistake.versions:
                numbers = attempt(exercise, version, trier.probe.right.case).numbers
                if numbers is not None and not self._is_constant(version, numbers):
                    self._listed.setdefault(_rounded(numbers), []).append((mistake, version))

    def _is_constant(self, version: Function, numbers: Numbers) -> bool:
        """Does it give these numbers on every case? Many an edit leaves such a function by luck."""
        cases = self._exercise.cases
        return len(cases) > 1 and all(
            same(attempt(self._exercise, version, case).numbers, numbers) for case in cases
        )

    def among(self, failures: list[Failed]) -> list[Lead]:
        """The leads among these edits, the likeliest first."""
        right = self._trier.probe.right
        rows = rows_in(right.case)
        factors = (1, -1, 2, 1 / 2, rows, 1 / rows)
        familiar = {_rounded(factor * right.numbers) for factor in factors}
        one_slip_away = self._outcomes_of_one_slip()
        unedited = _outcome(self._trier.probe.theirs)

        leads = []
        for source, edit, result in failures:
            outcome = _outcome(result)
            promise: Promise | None
            if outcome == unedited:
                continue
            if mistake := self._mistake_left_by(source, edit, outcome):
                leads.append(Lead(source, edit, Promise.LISTED_MISTAKE, mistake, mistake))
                continue
            if outcome in familiar:
                promise = Promise.FAMILIAR_ANSWER
            elif outcome in one_slip_away:
                promise = Promise.ONE_SLIP_AWAY
            else:
                promise = self._slight_promise(result)
            if promise:
                leads.append(Lead(source, edit, promise, outcome))
        return sorted(leads, key=lambda lead: (not _restores_a_square(lead), lead.promise))

    def _mistake_left_by(self, source: Source, edit: Edit, outcome: Hashable) -> Mistake | None:
        """The listed mistake that the function behaves like on every case, after this edit."""
        for mistake, version in self._listed.get(outcome, []):
            if self._trier.has_work_left and all(
                same(
                    self._trier.run(source, edit.result, right.case).numbers,
                    attempt(self._exercise, version, right.case).numbers,
                )
                for right in self._trier.ordinary
            ):
                return mistake
        return None

    def _outcomes_of_one_slip(self) -> set[Hashable]:
        sandbox = sandbox_for(self._exercise, self._exercise.function, self._diagnoses)
        if sandbox is None:
            return set()
        source = sandbox.sources[0]
        case = self._trier.probe.right.case
        edits = small_edits(source.text, self._diagnoses)
        results = [
            self._trier.run(source, edit.result, case, sandbox).numbers
            for edit in self._trier.affordable(edits, leaving=_SHARE_LEFT_FOR_PAIRS)
        ]
        # Any number of faults can give zeros or NaNs.
        usable = [each for each in results if each is not None and np.isfinite(each).all()]
        return {_rounded(numbers) for numbers in usable if numbers.any()}

    def _slight_promise(self, result: Attempt) -> Promise | None:
        before = self._trier.probe.theirs
        right_shape = self._trier.probe.right.numbers.shape
        if result.numbers is not None and result.numbers.shape == right_shape:
            had_right_shape = before.numbers is not None and before.numbers.shape == right_shape
            return None if had_right_shape else Promise.RIGHT_SHAPE
        if before.error is None:
            return None
        if result.numbers is not None:
            return Promise.RUNS_FURTHER
        return Promise.RUNS_FURTHER if _line_of_error(result) > self._line_reached else None

    @cached_property
    def _line_reached(self) -> int:
        """The line of the tidied text at which the unedited function raises its error."""
        main = self._trier.main
        return _line_of_error(self._trier.run(main, main.text, self._trier.probe.right.case))


def _restores_a_square(lead: Lead) -> bool:
    """`r * 2` is far more often meant for `r ** 2` than for anything else that can use its 2."""
    return lead.edit.slip == "power" and lead.promise <= Promise.FAMILIAR_ANSWER


def _line_of_error(result: Attempt) -> int:
    if result.error is None or isinstance(result.error, SyntaxError):
        return 0
    return line_in_file(result.error, "<string>") or 0


def _outcome(result: Attempt) -> Hashable:
    if result.numbers is None:
        return type(result.error).__name__, _line_of_error(result)
    return _rounded(result.numbers)


def _rounded(numbers: Numbers) -> Hashable:
    """A key that is the same for results that differ only by rounding error."""
    with np.errstate(all="ignore"):
        return numbers.shape, (np.round(numbers, 9).astype(np.float32) + 0).tobytes()
