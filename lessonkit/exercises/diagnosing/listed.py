"""Recognise the mistakes that an exercise lists, from what a function does and not its code."""

from collections.abc import Iterator

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Function, Mistake
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.diagnosing.patterns import Comparison, find_pattern
from lessonkit.exercises.judging.compare import matches, same
from lessonkit.exercises.judging.solution import solve_variations
from lessonkit.exercises.judging.trials import attempt_against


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
            agrees = all(map(_agree, _compared_with(version, answer)))
            if agrees and _agrees_on_other_cases(version, answer):
                return Finding(mistake.name, mistake.message)
    return None


def match_where_defined(answer: WrongAnswer) -> Finding | None:
    """Name a listed mistake that the student has made, but with a guard against 0 / 0."""
    for mistake in answer.exercise.mistakes:
        for version in mistake.versions:
            defined = [
                each
                for each in _compared_with(version, answer)
                if each.reference is not None and not np.isnan(each.reference).any()
            ]
            is_most = len(answer.ordinary_trials) / 2 < len(defined) < len(answer.ordinary_trials)
            if is_most and all(map(_agree, defined)) and _is_ever_wrong(answer, defined):
                return Finding(mistake.name, mistake.message)
    return None


def _is_ever_wrong(answer: WrongAnswer, comparisons: list[Comparison]) -> bool:
    """Did the student fail any of the cases that these comparisons are of?"""
    failed = [each for each in answer.ordinary_trials if not matches(each.theirs, each.right)]
    return any(each.case is trial.right.case for each in comparisons for trial in failed)


def match_but_for_a_pattern(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Name a listed mistake that is made along with a wrong sign, factor or transpose."""
    for mistake in answer.exercise.mistakes:
        for version in mistake.versions:
            pattern = find_pattern(list(_compared_with(version, answer)), diagnoses)
            if pattern and pattern.is_telling:
                return Finding(
                    mistake.name,
                    "Two things need to change. Here is each, as it would be without the other. "
                    f"First: {mistake.message} Second: {pattern.finding.message}",
                )
    return None


def _compared_with(version: Function, answer: WrongAnswer) -> Iterator[Comparison]:
    """The student's numbers beside those from this version of a mistake, on each ordinary case."""
    for trial in answer.ordinary_trials:
        mistaken = attempt_against(answer.exercise, version, trial.right)
        yield Comparison(mistaken.case, trial.theirs.numbers, mistaken.numbers)


def _agrees_on_other_cases(version: Function, answer: WrongAnswer) -> bool:
    """Guard against luck: where an answer is a choice among few, two faults may well agree."""
    for right in solve_variations(answer.exercise):
        theirs = attempt_against(answer.exercise, answer.function, right)
        mistaken = attempt_against(answer.exercise, version, right)
        if not _agree(Comparison(right.case, theirs.numbers, mistaken.numbers)):
            return False
    return True


def _agree(comparison: Comparison) -> bool:
    both_failed = comparison.got is None and comparison.reference is None
    return both_failed or same(comparison.got, comparison.reference)
