"""A wrong answer's own values are shown beside the steps of the formula."""

import numpy as np
import pytest

from lecturelib.diagnoses import DIAGNOSES
from lecturelib.exercises import TASKS, Exercise
from lessonkit.exercises.checker import Checker
from lessonkit.exercises.judging.attempt import attempt

from ..course import catalogue
from .written import checked, run_cell

EXERCISES = catalogue(Exercise)
START = "def squared_error(theta, X, y):\n    r = X @ theta - y\n"
NO_CAUSE = START + "    return np.median(np.cos(r))"


def working(source, exercise=EXERCISES["squared_error"]):
    function = run_cell(source, {"np": np})[exercise.name]
    return Checker(TASKS.catalogue, DIAGNOSES).judge(exercise, function).working


def labels(table):
    return [
        (row.yours and row.yours.label, row.formula and row.formula.label, row.mark)
        for row in table.rows
    ]


def test_with_no_cause_it_is_open_and_no_line_is_blamed():
    table = working(NO_CAUSE)
    assert table.is_open
    assert labels(table) == [
        ("X @ theta", "the predictions", "agrees"),
        ("r = X @ theta - y", "the residuals", "agrees"),
        ("np.cos(r)", None, ""),
        (None, "the squared residuals", ""),
        ("return np.median(np.cos(r))", "the answer", ""),
    ]
    residuals = table.rows[1].yours
    assert (residuals.value, residuals.note) == ("[-1, 2, 3]", "shape (3,)")


def test_after_a_cause_it_is_folded_and_marks_the_line():
    table = working(START + "    squares = r * 2\n    return np.mean(squares) / 2")
    assert not table.is_open
    assert [row.line for row in table.rows if row.mark == "parts"] == [3]


def test_it_goes_as_far_as_an_error():
    *_, error, answer = working(START + "    return r.missing(r, 1)").rows
    assert (error.line, error.yours.value) == (3, "raises AttributeError")
    assert answer.formula.label == "the answer"


def test_a_line_in_a_loop_has_its_first_and_last_values():
    loop = "    total = 0\n    for each in r:\n        total += each\n    return np.cos(total)"
    (total,) = [row.yours for row in working(START + loop).rows if row.line == 5]
    assert total.value == "-1\n…\n4" and "3 times" in total.note


def test_without_steps_the_solutions_variables_are_named_and_its_code_is_not_shown():
    solution = (
        "def spread(x):\n    squared_gaps = (x - x.mean()) ** 2\n    return squared_gaps.sum()"
    )
    exercise = Exercise(run_cell(solution, {})["spread"], cases=[(np.array([1.0, 2, 6]),)])
    table = working("def spread(x):\n    return np.ptp(x)", exercise)
    assert (None, "squared gaps", "") in labels(table) and "mean" not in repr(table)


def test_a_notebook_shows_the_students_text_as_text():
    feedback = checked("squared_error", NO_CAUSE.replace("    return", "    s = '<i>'\n    return"))
    html = feedback._output.data["text/html"]
    assert "<details open>" in html and html.count("&lt;i&gt;") == 2 and "<i>" not in html
    assert "formula: the squared residuals" in feedback.message


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].steps])
def test_each_step_gives_numbers_on_every_case(name):
    exercise = EXERCISES[name]
    for label, step in exercise.steps.items():
        for case in exercise.cases:
            assert attempt(exercise, step, case).numbers is not None, label
