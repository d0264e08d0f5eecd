"""Every problem is solved again from the text of its question, and its working is added up."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache

import numpy as np
import pytest

from lecturelib.exercises import Problem

from ..course import catalogue
from .arithmetic import links, value
from .marking import mark
from .oracles import ORACLES, hear_from_the_lessons, numbers

hear_from_the_lessons()
# tests/lessons/test_17.py has the problems whose answers are written.
PROBLEMS = {
    name: each for name, each in catalogue(Problem).items() if each.draw().form == "numbers"
}
ONE_SUM = {  # the rest of their working is in lists or in words
    "likelihood_of_three",
    "mean_cross_entropy",
    "one_examples_cost",
    "counts_at_a_threshold",
    "threshold_from_costs",
}

each_problem = pytest.mark.parametrize("name", PROBLEMS)


@cache
def versions(name):
    """The different versions that come up in 300 seeds."""
    drawn = map(PROBLEMS[name].draw, range(300))
    return list({repr(worked): worked for worked in drawn}.values())


def answers(worked):
    return list(worked.answer.values()) if isinstance(worked.answer, dict) else [worked.answer]


def test_every_problem_has_an_oracle():
    assert set(ORACLES) == set(PROBLEMS)


@each_problem
def test_the_answer_follows_from_the_question(name):
    for worked in versions(name):
        expected = list(np.atleast_1d(ORACLES[name](worked.question)))
        assert answers(worked) == pytest.approx(expected, abs=1e-8), worked.question


@each_problem
def test_the_working_adds_up(name):
    """A calculator, given the numbers on the left, shows the one on the right."""
    for worked in versions(name):
        found = list(links(worked))
        assert len(found) >= (1 if name in ONE_SUM else 2), worked.working
        for left, relation, right in found:
            allowed = 1e-9 if relation == "=" else 0.5e-4 + 1e-9
            assert abs(value(left) - value(right)) <= allowed, left + relation + right


@each_problem
def test_rounding_the_working_is_marked_right(name):
    """The working has four places at most, and a student rounds a half upwards."""
    for worked in versions(name):
        shown, unit = numbers(" ".join(worked.working)), Decimal(10) ** -worked.places
        nearest = [shown[np.abs(shown - answer).argmin()] for answer in answers(worked)]
        typed = [str(Decimal(str(number)).quantize(unit, ROUND_HALF_UP)) for number in nearest]
        assert mark(worked, " ".join(typed))[0] == "right", worked.working


@each_problem
def test_thirty_different_answers_come_up(name):
    assert len({worked.answer_as_text for worked in versions(name)}) >= 30
