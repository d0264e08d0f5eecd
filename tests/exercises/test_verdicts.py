"""No verdict is false, whatever the scale of the answer or the speed of the machine."""

import itertools
import math
import time

import numpy as np
import pytest

from lecturelib.exercises import Exercise, check, yours
from lessonkit.exercises.authoring.exercise import AuthorError

from .written import checked, run_cell

pytestmark = pytest.mark.usefixtures("forget_exercises_made_in_cells")


def likelihood(p):
    return np.prod(p)


def residual_sum(x):
    return np.sum(x - np.mean(x))


def triangle(size):
    total = 0
    for number in range(int(size)):
        total += number
    return total


def test_a_tiny_answer_is_not_zero():
    exercise = Exercise(likelihood, cases=[(np.array([0.5, 0.2]),), (np.full(12, 0.1),)])
    assert check(exercise, lambda p: np.exp(np.sum(np.log(p)))).status == "right"
    assert check(exercise, lambda p: np.round(np.prod(p), 10)).status == "wrong"
    only_tiny = Exercise(likelihood, cases=[(np.full(12, 0.1),)])
    assert check(only_tiny, lambda p: 0.0).status == "wrong"


def test_rounding_error_is_zero():
    x = np.array([0.1, 0.2, 0.7, 1.3, 0.9])
    assert residual_sum(x) != 0
    exercise = Exercise(residual_sum, cases=[(x,)])
    assert check(exercise, lambda x: 0.0).status == "right"
    assert check(exercise, lambda x: 1e-6).status == "wrong"


def test_no_verdict_or_message_depends_on_the_clock(monkeypatch):
    right = "def line(x, w, b):\n    for k in range(99):\n        import math\n    return w * x + b"
    wrong = "def line(x, w, b):\n    y = w ** 2 * x\n    return y + b + b"
    on_a_fast_machine = checked("line", wrong).message
    for clock in ("process_time", "monotonic", "perf_counter", "time"):
        monkeypatch.setattr(time, clock, itertools.count(step=100).__next__)
    assert checked("line", right).status == "right"
    assert checked("line", wrong).message == on_a_fast_machine
    assert "Two things" in on_a_fast_machine


def test_a_loop_may_be_as_long_as_the_solutions():
    exercise = Exercise(triangle, cases=[(250_000.0,)])
    assert check(exercise, lambda size: triangle(size)).status == "right"
    assert yours(exercise, lambda size: triangle(size))[0](4.0) == 6


@pytest.mark.parametrize(
    "body",
    [
        "return 10**5000",
        "return [10**5000, 'a']",
        "raise ValueError(10**5000)",
        "return {10**5000}",
    ],
)
def test_a_number_too_long_to_write_is_just_wrong(body):
    assert checked("line", f"def line(x, w, b):\n    {body}").status == "wrong"


def test_whole_numbers_too_long_for_numpy_are_compared():
    def factorial(n):
        return math.factorial(n)

    exercise = Exercise(factorial, cases=[(25,)])
    assert check(exercise, lambda n: math.prod(range(1, n + 1))).status == "right"
    assert check(exercise, lambda n: math.prod(range(1, n))).status == "wrong"


@pytest.mark.parametrize(
    ("body", "options", "reason"),
    [
        ("return x + np.random.rand()", {}, "different results from one call to the next"),
        ("x *= 2\n    return x", {}, "changes its argument x"),
        ("return 2 * x", {"starter": lambda x: x + 2}, "agrees with its starter"),
    ],
)
def test_an_exercise_that_cannot_be_passed_is_refused(body, options, reason):
    solution = run_cell(f"def double(x):\n    {body}", {"np": np})["double"]
    exercise = Exercise(solution, cases=[(np.full(2, 2.0),)], **options)
    with pytest.raises(AuthorError, match=reason):
        check(exercise, lambda x: ...)
