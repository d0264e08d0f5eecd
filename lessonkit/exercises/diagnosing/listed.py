"""Recognise the mistakes that an exercise lists, from what a function does and not its code."""

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Function, Mistake
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.patterns import Comparison, find_pattern
from lessonkit.exercises.judging.attempt import attempt
from lessonkit.exercises.judging.compare import same


def raised_by_the_summary(answer: WrongAnswer) -> Finding | None:
    """Pass on a mistake that the exercise's own `summary` saw."""
    error = answer.failure.theirs.error
    return Finding(error.name, error.message) if isinstance(error, Mistake) else None


def exact_match(answer: WrongAnswer) -> Finding | None:
    """Name a listed mistake that behaves as the student's function does on every ordinary case."""
    if all(trial.theirs.numbers is None for trial in answer.ordinary_trials):
        return None  # two functions that always fail need not have the same fault
    for mistake in answer.exercise.mistakes:
        for version in mistake.versions:
            if all(_agree(comparison) for comparison in _compared_with(version, answer)):
                return Finding(mistake.name, mistake.message)
    return None


def match_but_for_a_pattern(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Name a listed mistake that the student has made along with a wrong sign or factor."""
    for mistake in answer.exercise.mistakes:
        for version in mistake.versions:
            pattern = find_pattern(_compared_with(version, answer), diagnoses)
            if pattern and pattern.is_telling:
                return Finding(mistake.name, f"{mistake.message} Check the signs and factors too.")
    return None


def _compared_with(version: Function, answer: WrongAnswer) -> list[Comparison]:
    """The student's numbers beside those from this version of a mistake, on each ordinary case."""
    comparisons = []
    for trial in answer.ordinary_trials:
        mistaken = attempt(answer.exercise, version, trial.right.case)
        comparisons.append(Comparison(mistaken.case, trial.theirs.numbers, mistaken.numbers))
    return comparisons


def _agree(comparison: Comparison) -> bool:
    both_failed = comparison.got is None and comparison.reference is None
    return both_failed or same(comparison.got, comparison.reference)
