"""A slip that is on no list is found in the student's own code."""

import tracemalloc

import numpy as np
import pytest

from lecturelib.exercises import Exercise, check, yours

from .written import SETS, answers, checked, run_cell

SOLUTION = """
def spread(X, y):
    gaps = X[:, 0] - np.mean(y)
    return np.sum(gaps**2) / (len(y) + 1) + y @ y
"""
LOOP = """
def spread(X, y):
    total = 0
    for k in range(len(y)):
        total += (X[k, 0] - np.mean(y)) ** 2
    return total / (len(y) + 1) + y @ y
"""
TABLE = """
def spread(X, y):
    gaps = np.zeros(len(y))
    gaps[:] = X[:, 0] - np.mean(y)
    return np.sum(gaps**2) / (len(y) + 1) + y @ y
"""
RNG = np.random.default_rng(0)
CASES = [(RNG.normal(0, 3, (n, 2)), RNG.normal(size=n)) for n in (3, 9, 5)]


pytestmark = pytest.mark.usefixtures("forget_exercises_made_in_cells")


def spread(source, **notebook):
    """The feedback from an exercise with no listed mistakes, as a lecturer might write it."""
    exercise = Exercise(run_cell(SOLUTION, {"np": np})["spread"], cases=CASES)
    return check(exercise, run_cell(source, {"np": np, **notebook})["spread"])


@pytest.mark.parametrize(
    ("source", "right", "wrong", "kind", "line"),
    [
        (LOOP, "total +=", "total =", "overwritten", 5),
        (LOOP, "    return", "        return", "early return", 6),
        (LOOP, "range(len(y))", "range(1, len(y))", "off by one", 4),
        (LOOP, "range(len(y))", "range(3)", "copied size", 4),
        (SOLUTION, "(len(y) + 1)", "len(y) + 1", "brackets", 4),
        (SOLUTION, "gaps**2", "gaps * 2", "power", 4),
        (SOLUTION, "y @ y", "y * y", "product", 4),
        (SOLUTION, "mean(y)", "mean(mass)", "outside name", 3),
        (TABLE, "zeros(len(y))", "zeros(len(y), dtype=int)", "truncated", 3),
    ],
)
def test_the_line_and_the_kind_are_named_and_the_answer_is_not_given(
    source, right, wrong, kind, line
):
    assert spread(source).status == "right"
    feedback = spread(source.replace(right, wrong), mass=np.arange(4.0))
    assert feedback.mistake == kind and f"line {line} of your code" in feedback.message
    assert right not in feedback.message and "Two things" not in feedback.message
    assert 'hint("spread")' in feedback.message


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        (
            "predict_classes(theta, X)",
            "return features.add_bias(X) @ theta > 0",
            "does not need another",
        ),
        (
            "softmax_cross_entropy_gradient(theta, X, y)",
            "return X.T @ (activations.softmax(X @ theta) - y) / len(y)",
            "one-hot encoding",
        ),
        ("f_score(y, predicted)", "return 2 * precision(y, predicted)", "`precision`, which is"),
    ],
)
def test_slips_that_come_from_the_rest_of_the_lesson(name, body, words):
    assert words in checked(name.partition("(")[0], f"def {name}:\n    {body}").message


def test_two_slips_are_both_placed():
    message = spread(LOOP.replace("+=", "=").replace("y @ y", "y * y")).message
    assert "Two things" in message and "line 5" in message and "line 6" in message


def test_what_no_edit_mends_is_given_no_cause():
    feedback = spread("def spread(X, y):\n    return np.median(X) * np.ptp(y)")
    assert feedback.mistake is None and "axis" not in feedback.message


def test_the_search_leaves_the_notebooks_variables_alone():
    mass = np.arange(3.0)
    source = "def spread(X, y):\n    t = mass.copy()\n    t *= 2\n    return t.sum() + X.sum()"
    assert spread(source, mass=mass).status == "wrong" and mass.tolist() == [0, 1, 2]


def test_the_input_shown_is_the_smallest_that_fails_by_more_than_rounding():
    cases = [(np.full(n, value),) for n, value in [(2, 1.0), (3, 2.0), (7, 30.0), (5, 40.0)]]
    exercise = Exercise(run_cell("def same(x):\n    return x", {})["same"], cases=cases)
    message = check(exercise, lambda x: x + (x - 1) ** 2 / 100).message
    assert "x = [40, 40, 40, 40, 40]" in message


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n        print('again', k := k + 1)",
        "while True:\n        try:\n            print('again', k := k + 1)\n"
        "        except:\n            pass",
    ],
)
def test_an_endless_loop_is_stopped_and_named_and_hangs_no_demo(loop):
    line = run_cell(f"def line(x, w, b):\n    k = 0\n    {loop}", {})["line"]
    feedback = check("line", line)
    assert feedback.mistake == "endless loop"
    assert "again 1\n" in feedback.message and "again 9" not in feedback.message
    with pytest.raises(ValueError, match="never returns"):
        yours("line", line)[0](np.ones(2), 1, 1)


def test_neither_exit_nor_numpys_settings_escape():
    before = np.geterr()
    assert checked("line", "def line(x, w, b):\n    import sys; sys.exit()").mistake == "exit"
    source = "def line(x, w, b):\n    np.seterr(all='raise')\n    return w * x + b"
    assert checked("line", source).status == "right" and np.geterr() == before


@pytest.mark.slow
@pytest.mark.parametrize("file", SETS)
def test_answers_written_from_the_lessons_alone(file):
    named = []
    for name, kind, _, source in answers(file):
        feedback = checked(name, source)
        assert feedback.status == kind, source
        if kind == "wrong":
            named.append(feedback.mistake is not None)
            assert f'hint("{name}")' in feedback.message
    assert np.mean(named) >= 0.9


def test_no_edit_fills_the_memory():
    source = "def total(counts):\n    return np.ones(len(counts)) @ np.cos(counts)"
    solution = run_cell("def total(counts):\n    return counts.max() ** 3", {})["total"]
    exercise = Exercise(solution, cases=[(np.full(7, 10),)])
    tracemalloc.start()
    try:
        assert check(exercise, run_cell(source, {"np": np})["total"]).status == "wrong"
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes < 50e6  # `np.ones(counts)` would take 80 MB
