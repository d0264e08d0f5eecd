"""Decide whether edits that mend a function may be reported as the cause of its failure.

Many edits mend by luck, as by spoiling one line so as to make up for another. So we look at the
values that the code works out, before and after.
"""

import re
from collections.abc import Hashable
from functools import cached_property

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.diagnosing.finding import WrongAnswer
from lessonkit.exercises.diagnosing.mending.draft import Edit
from lessonkit.exercises.diagnosing.mending.formula import Formula, Step
from lessonkit.exercises.diagnosing.mending.recording import WHOLE_LINE, Recording, Spot
from lessonkit.exercises.diagnosing.mending.slips import GRAFTS, slips_by_name
from lessonkit.exercises.diagnosing.mending.source import Source
from lessonkit.exercises.diagnosing.mending.trying import Trier


class Fairness:
    """Judges the edits of one wrong answer."""

    def __init__(self, answer: WrongAnswer, trier: Trier, diagnoses: Diagnoses) -> None:
        self._answer = answer
        self._trier = trier
        self._diagnoses = diagnoses
        self._slips = slips_by_name(diagnoses)
        self._recordings: dict[str, list[Recording]] = {}  # by the function's text
        self._claims: dict[Hashable, bool] = {}

    def allows(self, source: Source, edits: list[Edit]) -> bool:
        """Is the message for each of these edits true, and about a line that is not right?"""
        before = self._recorded(source, source.text)
        after = self._recorded(source, edits[-1].result)
        # Two edits can do so much that they may reach the answer by undoing what was right.
        if len(edits) > 1 and self._loses_a_named_step(before, after):
            return False
        if len(edits) > 1 and any(_idles_a_loop(edit, edits[-1].result) for edit in edits):
            return False
        return all(
            self._is_described_truly(edit, before, after)
            and not self._spoils_a_right_line(edit, before, after)
            and not self._discards_a_step(edit, before)
            and not self._bypasses_a_wrong_line(edit, before)
            and not self._grafts_over_a_wrong_variable(edit, source, before)
            for edit in edits
        )

    def is_worth_trying(self, source: Source, edit: Edit) -> bool:
        """Could the edit's message be true? It is quicker to ask than to run the edit."""
        claim = (source.name, edit.slip, edit.line, edit.replaced)
        if claim not in self._claims:
            before = self._recorded(source, source.text)
            self._claims[claim] = self._is_described_truly(edit, before, after=[])
        return self._claims[claim]

    def is_progress(self, source: Source, edit: Edit, strictly: bool) -> bool:
        """Does the edit keep all the steps that the code had? `strictly` asks for more."""
        before = self._steps_in(self._recorded(source, source.text))
        after = self._steps_in(self._recorded(source, edit.result))
        return before < after if strictly else before <= after

    @cached_property
    def _formula(self) -> Formula:
        cases = [trial.right.case for trial in self._answer.ordinary_trials]
        return Formula(self._answer.exercise, cases, self._diagnoses)

    def _recorded(self, source: Source, text: str) -> list[Recording]:
        if text not in self._recordings:
            cases = self._formula.cases
            self._recordings[text] = [self._trier.record(source, text, case) for case in cases]
        return self._recordings[text]

    def _steps_in(self, recordings: list[Recording]) -> set[Step]:
        spots = recordings[0].values
        return {step for spot in spots for step in self._formula.steps_at(spot, recordings)}

    def _loses_a_named_step(self, before: list[Recording], after: list[Recording]) -> bool:
        lost = self._steps_in(before) - self._steps_in(after)
        return any(isinstance(step, str) for step in lost)

    def _is_described_truly(
        self, edit: Edit, before: list[Recording], after: list[Recording]
    ) -> bool:
        spot = Spot(edit.line, edit.replaced)
        # An error may have kept the unedited code from getting this far.
        reached = [each for each in before if spot in each.values]
        reached = reached or [each for each in after if spot in each.values]
        noted = [each.values[spot] for each in reached if edit.replaced]
        if edit.slip == "list":
            return all(isinstance(each.first, list) for each in noted)
        is_true_of = self._slips[edit.slip].is_true_of
        if is_true_of is None:
            return True
        return all(each.numbers is not None and is_true_of(each.numbers) for each in noted)

    def _discards_a_step(self, edit: Edit, before: list[Recording]) -> bool:
        """Does it find fault with the make-up of code that is one of the formula's named steps?"""
        takes_apart = edit.slip in ("extra term", *GRAFTS)
        return takes_apart and self._is_a_named_step(edit, before)

    def _is_a_named_step(self, edit: Edit, before: list[Recording]) -> bool:
        steps = self._formula.steps_at(Spot(edit.line, edit.replaced), before)
        return any(isinstance(step, str) for step in steps)

    def _bypasses_a_wrong_line(self, edit: Edit, before: list[Recording]) -> bool:
        """Does it drop the only use of a variable? Then the fault is where that was worked out."""
        if edit.slip != "wrong name" or not edit.replaced.isidentifier():
            return False
        heading, _, body = edit.result.partition("\n")
        is_an_argument = _mentions(edit.replaced, heading) > 0
        is_still_used = _mentions(edit.replaced, body) > 1
        is_set_alone = re.search(rf"^ *{edit.replaced} = ", body, re.MULTILINE)
        if is_an_argument or is_still_used or not is_set_alone:
            return False
        return not self._is_a_named_step(edit, before)

    def _grafts_over_a_wrong_variable(
        self, edit: Edit, source: Source, before: list[Recording]
    ) -> bool:
        """Does it blame code that uses a variable whose own value is no step of the formula?"""
        if edit.slip not in GRAFTS:
            return False
        for number, line in enumerate(source.text.split("\n")[: edit.line - 1], start=1):
            assignment = re.match(r" *(\w+) = ", line)
            is_used = assignment and _mentions(assignment[1], edit.replaced) > 0
            if is_used and not self._formula.steps_at(Spot(number, WHOLE_LINE), before):
                return True
        return False

    def _spoils_a_right_line(
        self, edit: Edit, before: list[Recording], after: list[Recording]
    ) -> bool:
        """Did the edited line set a variable to a step of the formula, which it now doesn't?"""
        line = Spot(edit.line, WHOLE_LINE)
        returns = edit.result.split("\n")[edit.line - 1].lstrip().startswith("return")
        if returns or not edit.inserted or not all(line in each.values for each in before):
            return False
        arguments = self._answer.exercise.arguments
        was_right = any(
            isinstance(step, str) or step.code not in arguments
            for step in self._formula.steps_at(line, before)
        )
        return was_right and not self._formula.steps_at(line, after)


def _idles_a_loop(edit: Edit, result: str) -> bool:
    """Does it replace the last use of a loop's variable, so that the loop is left with no point?"""
    if edit.slip != "wrong name" or f"for {edit.replaced} in " not in result:
        return False
    return _mentions(edit.replaced, result) == 1


def _mentions(variable: str, code: str) -> int:
    """How many times the code names this variable, other than as an attribute."""
    return len(re.findall(rf"(?<![.\w]){re.escape(variable)}\b", code))
