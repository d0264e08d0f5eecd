"""Recognise an answer that is out in the same way on every case, as by a sign or a factor."""

from dataclasses import dataclass

import numpy as np

from lessonkit.course.diagnoses import Diagnoses, Factor
from lessonkit.exercises.authoring.exercise import Case
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.judging.attempt import Numbers
from lessonkit.exercises.judging.compare import same

_FLIPPED = (
    "The sign is flipped. That can come from a minus too many or too few, a subtraction in the "
    "wrong order, or a ratio that is upside down inside a log."
)
_GENERAL_FACTORS = [
    Factor(
        "lost half",
        "Your answer is twice what it should be: a ½ has been lost, or a 2 has not cancelled.",
        lambda rows, columns: 2,
    ),
    Factor(
        "extra half",
        "Your answer is half what it should be: there is a ½ too many, or a 2 has been lost.",
        lambda rows, columns: 1 / 2,
    ),
]


@dataclass(frozen=True)
class Comparison:
    """The student's numbers for one case, beside those of the solution or of a listed mistake."""

    case: Case
    got: Numbers
    reference: Numbers


@dataclass(frozen=True)
class Pattern:
    """A way in which the student's numbers always differ from the reference."""

    finding: Finding
    is_telling: bool = True  # it points to a cause, and doesn't just measure the gap


def telling_pattern(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Report how the answer always differs from the solution, if that points to a cause."""
    pattern = find_pattern(_compared_with_the_solution(answer), diagnoses)
    return pattern.finding if pattern and pattern.is_telling else None


def any_pattern(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Report how the answer always differs from the solution, even by an unexplained constant."""
    pattern = find_pattern(_compared_with_the_solution(answer), diagnoses)
    return pattern.finding if pattern else None


def find_pattern(comparisons: list[Comparison], diagnoses: Diagnoses) -> Pattern | None:
    """Find one change that turns the reference into the student's numbers on every case."""
    if any(each.got is None or each.reference is None for each in comparisons):
        return None
    if all(same(each.got, each.reference) for each in comparisons):
        return None
    if all(same(each.got, -each.reference) for each in comparisons):
        return Pattern(Finding("wrong sign", _FLIPPED))
    for factor in [*_GENERAL_FACTORS, *diagnoses.factors]:
        if pattern := _scaled(comparisons, factor, is_telling=True):
            return pattern
    return _constant_factor(comparisons) or _transposed(comparisons) or _offset(comparisons)


def rows_in(case: Case) -> int:
    """The most rows that any of these arguments has, and at least 1."""
    return max([1, *(len(part) for part in case if np.ndim(part) > 0)])


def _columns_in(case: Case) -> int:
    return max([1, *(np.shape(part)[1] for part in case if np.ndim(part) == 2)])


def _compared_with_the_solution(answer: WrongAnswer) -> list[Comparison]:
    return [
        Comparison(trial.right.case, trial.theirs.numbers, trial.right.numbers)
        for trial in answer.ordinary_trials
    ]


def _scaled(comparisons: list[Comparison], factor: Factor, is_telling: bool) -> Pattern | None:
    """The pattern, if the numbers are always out by this factor, with or without a wrong sign."""

    def fits(each: Comparison, sign: int) -> bool:
        size = factor.size(rows_in(each.case), _columns_in(each.case))
        return same(each.got, sign * size * each.reference)

    if all(fits(each, sign=1) for each in comparisons):
        return Pattern(Finding(factor.name, factor.message), is_telling)
    if all(fits(each, sign=-1) for each in comparisons):
        name = "wrong sign" if is_telling else factor.name
        message = f"{_FLIPPED} Apart from that: {factor.message}"
        return Pattern(Finding(name, message), is_telling)
    return None


def _constant_factor(comparisons: list[Comparison]) -> Pattern | None:
    """Measure the factor on the first case, and see whether it holds for all."""
    first = comparisons[0]
    their_size = np.nansum(np.abs(first.got))
    reference_size = np.nansum(np.abs(first.reference))
    if not (0 < their_size < np.inf and 0 < reference_size < np.inf):
        return None
    ratio = their_size / reference_size
    message = f"Your answer is always {ratio:.3g} times the right size."
    factor = Factor("constant factor", message, lambda rows, columns: ratio)
    return _scaled(comparisons, factor, is_telling=False)


def _transposed(comparisons: list[Comparison]) -> Pattern | None:
    if all(same(each.got, each.reference.T) for each in comparisons):
        message = "Your rows and columns are swapped: this is the answer, transposed."
        return Pattern(Finding("transposed", message))
    return None


def _offset(comparisons: list[Comparison]) -> Pattern | None:
    """Measure the gap on the first case, and see whether it holds for all."""
    if any(each.got.shape != each.reference.shape for each in comparisons):
        return None
    first = comparisons[0]
    gap = (first.got - first.reference).flat[0]
    if np.isfinite(gap) and all(same(each.got, each.reference + gap) for each in comparisons):
        finding = Finding("constant offset", f"Your answer is always out by {gap:+.3g}.")
        return Pattern(finding, is_telling=False)
    return None
