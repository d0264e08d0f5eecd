"""Marking a typed formula, and what an author is told about a faulty one."""

import numpy as np
import pytest

from lecturelib.activations import sigmoid
from lecturelib.exercises import Derivation, Question, Worked

from .marking import mark

LETTERS = {"w": (-2, 2), "x": (0.5, 2), "y": {-1, 1}, "λ": (0.1, 1), "w1": (1, 2), "N": (2, 9)}
LETTERS |= {"z": lambda w, x: w * x, "p": lambda z: sigmoid(z)}


def marked(answer, typed, **options):
    return mark(Worked("?", answer=answer, working=[], variables=LETTERS, **options), typed)


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (
            lambda p, x: p * (1 - p) * x,
            ["p(1-p)x", "xp - xp²", "x*p*(1 − p)", "σ(z)σ(−z)x", "x e^-z/(1+e^-z)^2", "P(1-P)X"],
        ),
        (
            lambda y, z: np.log(1 + np.exp(-y * z)),
            ["log(1+e^-yz)", "ln[1 + exp(-ywx)]", "np.log(1 + np.exp(-y*z))", "-log sigmoid(yz)"],
        ),
        (
            lambda w, λ, N: (1 - 2 * λ) * w / (2 * N),
            ["(1-2λ)w/2N", r"$\frac{(1 - 2\lambda) w}{2N}$", "w ← w(0,5 - lam)/N", "w(½-lambda)/N"],
        ),
        (lambda w1, w: w1**2 - abs(w), ["w_1^2 - |w|", "w₁² − abs(w)", "w_{1}**2 - sqrt(w^2)"]),
        (lambda x: x / 2, ["1/2x", "1/2 x", r"\frac12 x", "dL/dw = .5x", "5e-1x", "x y^2/2"]),
        (lambda w: -(w**2), ["-w^2", "-w·w", "0 - w × w."]),
        (lambda w: max(0, 1 - w), ["max(0, 1-w)", "max(1-w,0)", "(1-w+|1-w|)/2"]),
        (lambda p, y: y * np.log(p) + np.log(1 - p), ["y log p + log(1-p)", r"y\ln p+\ln(1-p)"]),
        (lambda z: z * np.log(2), ["zln2", "ln2 z", "-z ln0.5", "logit(p) log 2"]),
        (lambda: 0, ["0", "x - x", "z - wx"]),
    ],
)
def test_any_equivalent_form_is_right(answer, forms):
    assert [typed for typed in forms if marked(answer, typed)[0] != "right"] == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("z - y", "You left out x."),
        ("(y - z)x", "the sign is wrong"),
        ("2(z - y)x", "2 times the right formula"),
        ("(z - y)x + 1", "by a constant term"),
        ("z - yx", "That is not equivalent. Where w = "),
        ("(z - y)x + 0.1w", "That is not equivalent"),
        ("log(-x)", "yours has no value"),
        ("1/0", "yours has no value"),
    ],
)
def test_a_wrong_formula_is_told_why(typed, words):
    mistakes = {"You left out x.": lambda z, y: z - y}
    status, explanation = marked(lambda z, y, x: (z - y) * x, typed, mistakes=mistakes)
    assert status == "wrong" and words in explanation


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Type a formula"),
        ("2q", "can't read “q”"),
        ("x2", "put * or ^"),
        ("2xq", "“q” in “xq”"),
        ("1.001x", "type it exactly"),
        ("w > x", "with no < or >"),
        ("(x + 1", "never closed"),
        ("x + 1)", "never opened"),
        ("x +", "stops too soon"),
        ("x * / 2", "did not expect “/”"),
        ("2 3", "side by side"),
        ("log(x, 2)", "did not expect “,”"),
        ("(" * 400, "too long"),
        ("process.exit(1)", "can't read"),
        ("constructor", "can't read"),
    ],
)
def test_what_cannot_be_read_is_not_marked_and_is_never_run(typed, words):
    status, explanation = marked(lambda x: x, typed)
    assert status == "" and words in explanation


def test_a_variable_wins_over_a_constant_or_a_function_of_its_name():
    letters = {"π": (0.1, 0.9), "σ": (1, 2), "e": (1, 2)}
    gap = Worked("?", answer=lambda π, σ, e: π * σ * (1 + e), working=[], variables=letters)
    assert mark(gap, "pi sigma(1 + e)")[0] == "right"


def test_an_author_can_add_spellings():
    assert marked(lambda N: 1 / N, "1/m", synonyms={"N": ["m"]})[0] == "right"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variables": {}}, "needs variables"),
        ({"variables": {"x": 3}}, "Give x a range"),
        ({"answer": lambda q: q}, "takes q, which is not among"),
        ({"answer": lambda w: np.log(w)}, "no finite value"),
        ({"answer": "2x"}, "a formula as a function"),
        ({"mistakes": {"Oops.": 3}}, "must be a function"),
        ({"mistakes": {"Oops.": lambda z, w: z / w}}, "equivalent to the right answer"),
        ({"answer": None}, "points of a mark scheme"),
    ],
)
def test_a_faulty_gap_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        Worked("?", **{"answer": lambda x: x, "working": [], "variables": LETTERS} | options)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("One line.", "must be a list"),
        (["One line."], "Leave a step out"),
        ([Question("q", "?", {"a": "", "b": ""}, 0)], "Begin with a string"),
        (["One line.", Worked("?", answer=None, working=["A point."])], "needs an answer"),
    ],
)
def test_a_faulty_derivation_is_refused(steps, cause):
    with pytest.raises(ValueError, match=cause):
        Derivation("d", steps)
