"""Setting a problem by hand, and marking what is typed."""

from itertools import product

import numpy as np
import pytest

from lecturelib.exercises import Problem, Worked
from lessonkit.exercises.views.widgets import other_seed

from ..course import catalogue
from .marking import mark

PROBLEMS = {
    name: each for name, each in catalogue(Problem).items() if each.draw().form == "numbers"
}


def marked(answer, typed, **options):
    return mark(Worked("?", answer=answer, working=[], **options), typed)


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (2 / 3, ["0.67", "0,67", ".667", "2/3", " 2 / 3 ", "67%", "66,7 %", "⅔", "p = 0.67."]),
        (-1.5, ["−1.5", "– 1,5", "-3/2", "3/-2", "-1½", "-15E-1", "(-1.50)", "w≈-1.5"]),
        (1010, ["1010", "1,010", "1010.0", "+1010"]),
        (
            0.25,
            ["2.5 × 10⁻¹", "2.5x10^-1", "０．２５", "0·25", "25 percent", "1 in 4", "1÷4", "~0.25"],
        ),
        (
            0.25,
            ["about 0.25", "0.25 (2 d.p.)", "$\\frac{1}{4}$", "AUC 0.25", "f'(-2) = 0.25", "0.25…"],
        ),
        (1250, ["1 250", "£1,250", "1250 g", "1250g", "1250 g/mm", "1250 features", "b: 1250"]),
        ({"odds": 1 / 3, "log-odds": -1.0986}, ["1:3, -1.10", "log-odds = -1.10, odds = 1 to 3"]),
        (14, ["Fourteen", "14 (10 weights + 4 biases)", "About 14 at w=2", "14 times as many"]),
        ({"w after one": 1.6, "w after two": 1.08}, ["Step 2: 1.08, step 1: 1.6", "1.6 -> 1.08"]),
        (0.125, ["0.12", "0.13", "0,125", "1/8"]),
        ({"MSE": 4.667, "λ": 1}, ["MSE 4,67 (λ=1)", "MSE = 4.67 (λ = 1)"]),
        ({"b": 1, "w": 2}, ["1 2", "1,2", "1, 2", "[1; 2]", "1 and 2", "new b = 1, ∂L/∂w = 2"]),
        ({"b": 0.5, "w": -2.5}, ["0,5 -2,5", "0,5; −2,5", "0,5, -2,5", "0.5,-2.5", "(½, -5/2)"]),
        (dict(a=4, b=1, c=0, d=3), ["[[4, 1], [0, 3]]", "4,1,0,3", "4 1; 0 3", "4\t1\t0\t3"]),
    ],
)
def test_an_answer_is_taken_as_people_type_it(answer, forms):
    assert [typed for typed in forms if marked(answer, typed)[0] != "right"] == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", ""),
        ("1 2", "reads as 2 numbers"),
        ("1/0", "divides by zero"),
        ("1+1", "“1+1” is not a number"),
        ("nan", ""),
        ("2**1", "is not a number"),
        ("2²", "is not a number"),
        ("sqrt 2", "“sqrt” is not a number"),
        ("ln(2)", "is not a number"),
        ("2 pi", "is not a number"),
        ("2w", "is not a number"),
        ("2k", "is not a number"),
        ("1 - p = 2", "not what the question asks for"),
        ("not 2", "is not a number"),
        ("x > 2", "not a limit"),
        ("I have absolutely no idea what the answer is here", ""),
        ("__import__('os').getpid()", "is not a number"),
        ("2" + " " * 1_000_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_a_number_gets_no_verdict_and_is_shown_the_form(typed, cause):
    verdict, words = marked(2, typed)
    assert verdict == "" and cause in words and "Type one number, such as 0.67" in words


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("w = -0.5, b = 4.5", "right"),
        ("w: −0,5; b: 4,5", "right"),
        ("weight -0.5 bias 4.5", "right"),
        ("slope = -1/2 and intercept = 9/2 = 4.5", "right"),
        ("-0.5 (w), 4.5 (b)", "right"),
        ("(w, b) = (-0.5, 4.5)", "right"),
        ("θ = [4.5, -0.5]", "right"),
        ("4.5, w = -0.5", "right"),
        ("w=-0.5 b=4.5", "right"),
        ("w -> -0.5, b -> 4.5", "right"),
        ("slope -1/2 at b = 4.5", "right"),
        ("4,5 / -0,5", "right"),
        ("w -0.5 (b = 4.5)", "right"),
        ("b 4.5 (b² = 20.25), w -0.5", "right"),
        ("b = ln(90) = 4.5, w = -0.5", "right"),
        ("b² = 4.5, w = -0.5", ""),
        ("b = 4.5, -w = -0.5", ""),
        ("Derby: -0.5, Bath: 4.5", ""),
        ("w = 4.5, b = -0.5", "wrong"),
        ("w 4.5, b -0.5", "wrong"),
        ("4.5 (w), -0.5 (b)", "wrong"),
        ("(w, b) = (4.5, -0.5)", "wrong"),
        ("slope = 4.5, intercept = -0.5", "wrong"),
        ("w = 4.5, -0.5", "wrong"),
        ("w = 4.5, w = -0.5", ""),
        ("m = 4.5, c = -0.5", ""),
        ("y = 4.5 - 0.5x", ""),
    ],
)
def test_labels_are_matched_to_parts_in_any_order(typed, status):
    synonyms = {"b": ["intercept"], "w": ["slope"]}
    found, words = marked({"b": 4.5, "w": -0.5}, typed, synonyms=synonyms)
    assert found == status and (status or "b = …, w = …" in words)


@pytest.mark.parametrize("name", [name for name in PROBLEMS if PROBLEMS[name].draw().names])
def test_each_problem_knows_its_own_names_and_synonyms_in_any_order(name):
    worked = PROBLEMS[name].draw()
    for labels in product(*([part, *worked.synonyms.get(part, [])] for part in worked.names)):
        entries = [f"{label} = {value:.9f}" for label, value in zip(labels, worked.values)]
        assert mark(worked, ", ".join(entries[::-1]))[0] == "right", entries


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (0.25, ["α > 0.25", "0.25 < α", "above 1/4", ">= 25%", "alpha greater than 0.25"]),
        ({"low": 3, "high": 7}, ["3 < w < 7", "3 to 7", "3–7", "between 3 and 7", "[3, 7]"]),
    ],
)
def test_a_limit_may_be_written_as_one(answer, forms):
    limit = "between" if isinstance(answer, dict) else "above"
    assert [typed for typed in forms if marked(answer, typed, limit=limit)[0] != "right"] == []
    assert marked(0.25, "α < 0.25", limit="above")[0] == ""


@pytest.mark.parametrize(
    ("answer", "typed", "cause"),
    [
        (2 / 3, "0.7", "keep 2 decimal places"),
        (2 / 3, "0.66", "Round only at the end"),
        (2 / 3, "-0.67", "sign"),
        (0.67, "67", "end it with %"),
        (2 / 3, "0.5", "not a mistake that we recognise"),
        (125, "0,125", "not a mistake that we recognise"),
        ({"b": 1, "w": 2}, "2 1", "wrong order"),
        ({"b": 1, "w": 2}, "1 5", "Look again at w."),
    ],
)
def test_slips_that_any_problem_can_suffer(answer, typed, cause):
    verdict, words = marked(answer, typed)
    assert verdict == "wrong" and cause in words


def test_a_whole_answer_must_be_exact_and_a_count_is_asked_for():
    assert marked(5, "4.8", places=0)[0] == "wrong"
    assert "Type 2 numbers" in marked({"b": 1, "w": 2}, "1")[1]


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_slip_gets_its_own_message_with_any_numbers(name):
    drawn = [PROBLEMS[name].draw(seed) for seed in range(40)]
    assert len({worked.question for worked in drawn}) >= 8
    assert PROBLEMS[name].draw().question == drawn[0].question
    for worked in drawn:

        def typed(values, places=worked.places):
            return " ".join(f"{value:.{places}f}" for value in np.atleast_1d(values))

        assert mark(worked, typed(worked.values))[0] == "right"
        assert len(worked.mistakes) >= 3 and len(worked.working) >= 2
        for message, values in worked.mistakes.items():
            assert mark(worked, typed(values, worked.places or 9)) == ("wrong", message)


def test_another_brings_other_numbers_unless_there_are_none():
    def always_the_same(rng):
        return Worked("One?", answer=1, working=[])

    problem = PROBLEMS["two_steps"]
    assert all(
        problem.draw(other_seed(problem, 0)).question != problem.draw().question for _ in range(20)
    )
    assert other_seed(Problem(always_the_same), 0) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answer": [1, 2]}, "as a dict"),
        ({"working": "One step."}, "list of steps"),
        ({"answer": 0.5, "places": 0}, "whole"),
        ({"mistakes": {"Oops.": [1, 2]}}, "needs 1 number"),
        ({"mistakes": {"Oops.": 1.01}}, "never draws numbers at which"),
    ],
)
def test_a_slip_in_writing_a_problem_is_named(options, cause):
    def mine(rng):
        return Worked("?", **{"answer": 1, "working": []} | options)

    with pytest.raises(ValueError, match=cause):
        Problem(mine).draw()
