"""The student's working: the value of each of their lines, beside the steps of the formula.

This is only data, which the notebook and the website each lay out. It has the names and values of
the formula's steps, and none of the solution's code.
"""

import ast
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.errors import line_in_file
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.mending.formula import Formula
from lessonkit.exercises.diagnosing.mending.recording import WHOLE_LINE, Noted, Recording, Spot
from lessonkit.exercises.diagnosing.mending.sandbox import repeats, sandbox_for
from lessonkit.exercises.diagnosing.mending.source import Source
from lessonkit.exercises.judging.attempt import as_numbers
from lessonkit.exercises.judging.example import brief

_MOST_LINES = 25
_MOST_ENTRIES = 24  # of an array
_DIGITS = 4
# Findings that describe what went wrong, without saying why.
_SYMPTOMS = {
    None,
    "exception",
    "wrong shape",
    "constant factor",
    "constant offset",
    "not a number",
    "unused argument",
    "wrong part",
}


@dataclass(frozen=True)
class Quantity:
    """A value, and what has it: some of the student's code, or a step of the formula."""

    label: str
    value: str
    note: str = ""  # its shape, and so on


@dataclass(frozen=True)
class Row:
    """One of the student's values, or one of the formula's, or the two side by side."""

    line: int | None
    yours: Quantity | None
    formula: Quantity | None
    mark: Literal["", "agrees", "parts"] = ""


@dataclass(frozen=True)
class Working:
    """A table for the input that the verdict shows. It is open if no cause has been named."""

    rows: list[Row]
    is_open: bool


def working_of(answer: WrongAnswer, finding: Finding, diagnoses: Diagnoses) -> Working | None:
    """The working on the case that failed, or None if the function can't be followed."""
    failure = answer.failure
    if failure.theirs.was_endless:
        return None
    sandbox = sandbox_for(answer.exercise, answer.function, diagnoses)
    if sandbox is None or not repeats(sandbox, failure.theirs):
        return None
    source = sandbox.sources[0]
    # On one small case, values may agree by luck. So they must agree on the others too.
    others = [] if answer.exercise.summary else answer.ordinary_trials
    cases = [failure.right.case, *(trial.right.case for trial in others if trial is not failure)]
    recordings = [sandbox.record(source, source.text, case) for case in cases]

    table = _Table(source, recordings, Formula(answer.exercise, cases, diagnoses))
    # A summary's value is not what the function itself should return.
    rows = table.rows(None if answer.exercise.summary else failure.right.numbers)
    if not any(row.yours for row in rows):
        return None
    return Working(_with_parting(rows, finding.line), is_open=finding.mistake in _SYMPTOMS)


class _Table:
    """Pairs the student's values with the formula's. The first recording is the one shown."""

    def __init__(self, source: Source, recordings: list[Recording], formula: Formula) -> None:
        self._source = source
        self._recordings = recordings
        self._formula = formula
        self._lines = source.text.split("\n")

    def rows(self, right_answer: Any) -> list[Row]:
        """Their lines in order, with each step that none of them equals before the next step."""
        steps = self._formula.named_steps()
        spots = self._spots_shown()
        found = {step for step in spots.values() if step}
        waiting = [name for name in steps if name not in found]
        order = list(steps)

        def missing_steps(before: int) -> list[Row]:
            due = [name for name in waiting if order.index(name) < before]
            del waiting[: len(due)]
            return [Row(None, None, _quantity(name, steps[name])) for name in due]

        rows = []
        last_row = self._row_of_error()
        for spot, step in spots.items():
            row = Row(self._source.as_typed(spot.line).number, self._theirs(spot), None)
            if self._is_return(spot):
                last_row = last_row or row
            elif step:
                rows += missing_steps(before=order.index(step))
                rows.append(replace(row, formula=_quantity(step, steps[step]), mark="agrees"))
            else:
                rows.append(row)
        rows += missing_steps(before=len(order))

        answer = None if right_answer is None else _quantity("the answer", right_answer)
        if last_row and not self._recordings[0].error:
            return [*rows, replace(last_row, formula=answer)]
        return rows + [row for row in (last_row, answer and Row(None, None, answer)) if row]

    def _spots_shown(self) -> dict[Spot, str | None]:
        """Each line, and each piece of a line that is worth a row, with any step that it equals."""
        shown: dict[Spot, str | None] = {}
        for spot in self._recordings[0].values:
            if self._is_return(spot):
                shown[spot] = None
                continue
            if len(shown) >= _MOST_LINES or self._is_all_that_is_assigned(spot):
                continue
            equal = self._formula.steps_at(spot, self._recordings)
            step = next((each for each in equal if isinstance(each, str)), None)
            is_new_step = step and step not in shown.values() and not spot.code.isidentifier()
            if spot.code == WHOLE_LINE or is_new_step or self._is_a_main_piece(spot):
                shown[spot] = step
        return shown

    def _statement(self, spot: Spot) -> ast.stmt | None:
        """The statement on the spot's line, or None if that line only opens a block."""
        try:
            return ast.parse(self._lines[spot.line - 1].strip()).body[0]
        except (SyntaxError, IndexError):
            return None

    def _is_return(self, spot: Spot) -> bool:
        is_in_the_function_itself = "def " not in "".join(self._lines[1 : spot.line])
        is_last = spot == next(reversed(self._recordings[0].values))
        returns = spot.code == WHOLE_LINE and isinstance(self._statement(spot), ast.Return)
        return returns and (is_in_the_function_itself or is_last)

    def _is_all_that_is_assigned(self, spot: Spot) -> bool:
        """Would the spot's row only repeat that of its whole line?"""
        statement = self._statement(spot)
        if not isinstance(statement, ast.Assign | ast.Return) or statement.value is None:
            return False
        return ast.unparse(statement.value) == spot.code

    def _is_a_main_piece(self, spot: Spot) -> bool:
        """Is it a calculation that a `return` uses directly? Many answers have only that line."""
        statement = self._statement(spot)
        if not isinstance(statement, ast.Return) or statement.value is None:
            return False
        pieces = ast.iter_child_nodes(statement.value)
        calculations = [each for each in pieces if isinstance(each, ast.BinOp | ast.Call)]
        return spot.code in map(ast.unparse, calculations)

    def _theirs(self, spot: Spot) -> Quantity:
        noted = self._recordings[0].values[spot]
        if spot.code != WHOLE_LINE:
            return _quantity(self._source.spellings.get(spot.code, spot.code), noted.first)
        label = self._source.as_typed(spot.line).text
        return _quantity(label, noted.first) if noted.times == 1 else _repeated(label, noted)

    def _row_of_error(self) -> Row | None:
        error = self._recordings[0].error
        line = error and line_in_file(error, "<string>")
        if not line:
            return None
        typed = self._source.as_typed(line)
        return Row(typed.number, Quantity(typed.text, f"raises {type(error).__name__}"), None)


def _with_parting(rows: list[Row], line_at_fault: int | None) -> list[Row]:
    """Mark the line that is known to be at fault, unless its value is one of the formula's."""
    on_that_line = [index for index, row in enumerate(rows) if row.line == line_at_fault]
    if line_at_fault is None or not on_that_line:
        return rows
    whole_line = on_that_line[-1]  # its pieces come before it
    if rows[whole_line].mark:
        return rows
    parting = replace(rows[whole_line], mark="parts")
    later = rows[whole_line + 1 :]
    lacking = next((row for row in later[:-1] if row.yours is None), None)
    if lacking and _can_share_a_row(parting, lacking):
        parting = replace(parting, formula=lacking.formula)
        later.remove(lacking)
    return [*rows[:whole_line], parting, *later]


def _can_share_a_row(theirs: Row, lacking: Row) -> bool:
    """A step that they lack may go beside a line of theirs that has the same shape."""
    if theirs.formula or theirs.yours is None or lacking.formula is None:
        return False
    return theirs.yours.note == lacking.formula.note


def _repeated(label: str, noted: Noted) -> Quantity:
    first = _quantity(label, noted.first)
    last = _quantity(label, noted.last)
    note = f"{first.note}; the first and last of {noted.times} times".removeprefix("; ")
    return Quantity(label, f"{first.value}\n…\n{last.value}", note)


def _quantity(label: str, value: Any) -> Quantity:
    if isinstance(value, tuple):
        parts = [_quantity(label, part).value for part in value[:_MOST_ENTRIES]]
        return Quantity(label, "\n".join(parts), f"{len(value)} values")
    is_data = isinstance(value, np.ndarray | np.generic | int | float | list)
    numbers = as_numbers(value) if is_data else None
    if numbers is None:
        is_plain = value is None or isinstance(value, str | list)
        return Quantity(label, brief(value) if is_plain else f"({type(value).__name__})")
    shape = "one number" if numbers.ndim == 0 else f"shape {numbers.shape}"
    note = f"a list, {shape}" if isinstance(value, list) else shape
    is_boolean = np.asarray(value).dtype == bool
    shown = numbers.astype(bool) if is_boolean else numbers
    return Quantity(label, brief(shown, _MOST_ENTRIES, _DIGITS), note)
