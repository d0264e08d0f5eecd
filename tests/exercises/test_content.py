"""Every exercise and prediction, as the lessons use them."""

import ast
import inspect
import re

import numpy as np
import pytest

from lecturelib import activations, features, losses, metrics
from lecturelib.exercises import Derivation, Exercise, Problem, Question, check, hint, solution

from .. import course
from ..course import catalogue

EXERCISES, QUESTIONS = catalogue(Exercise), catalogue(Question)
LIBRARY = {
    name: getattr(module, name)
    for module in (activations, features, losses, metrics)
    for name in module.__all__
}


def used(function, number):
    return re.findall(rf'\b{function}\("(\w+)"', "\n".join(course.cells(number)))


def with_answers(number, answer):
    """The lesson's cells, with each blank's `def` replaced by `answer(name)`."""
    for source in course.cells(number):
        for name in re.findall(r'^check\("(\w+)"', source, re.M):
            (blank,) = [n for n in ast.parse(source).body if getattr(n, "name", "") == name]
            assert [argument.arg for argument in blank.args.args] == EXERCISES[name].arguments
            source = source.replace(ast.get_source_segment(source, blank), answer(name))
        yield source


def driven(names):
    return {n: d for n, d in course.demos(names).items() if "whose" in d.scene.draw.__globals__}


@pytest.mark.parametrize(
    ("function", "known"),
    [
        ("check", EXERCISES),
        ("(?:predict|ask)", QUESTIONS),
        (
            "practise",
            [n for n, each in catalogue(Problem).items() if each.draw().form != "written"],
        ),
        ("derive", catalogue(Derivation)),
    ],
)
def test_each_is_in_exactly_one_lesson(function, known):
    assert sorted(name for n in course.NUMBERS for name in used(function, n)) == sorted(known)


@pytest.mark.parametrize("number", course.NUMBERS)
def test_a_lessons_checks_are_in_the_file_with_its_name(number):
    checks = course.checks(number)
    assert {exercise.name for exercise in checks.EXERCISES} == set(used("check", number))
    assert {question.name for question in checks.QUESTIONS} == set(used("(?:predict|ask)", number))


@pytest.mark.parametrize("number", course.WITH_EXERCISES)
@pytest.mark.slow
def test_blanks_are_unattempted_and_pasted_solutions_pass(number):
    blank, solved = course.run(number), course.execute(with_answers(number, solution))
    for name in used("check", number):
        assert check(name, blank[name]).status == "unattempted"
        assert check(name, solved[name]).status == "right"
        assert "overflow" not in check(name, solved[name]).message
    assert driven(solved), "no demo runs the student's function"
    for name, demo in driven(solved).items():
        stand_in = course.caption(number, name)
        assert "stands in" in stand_in and "This is your" in demo.caption
        assert stand_in.split("The course's")[0] == demo.caption.split("This is your")[0]


@pytest.mark.parametrize("number", course.WITH_EXERCISES)
@pytest.mark.slow
def test_a_wrong_answer_changes_the_demo_and_never_stops_run_all(number):
    def wrong(name):
        version = f'TASKS.catalogue.find(Exercise, "{name}").mistakes[0].versions[0]'
        return f"from lecturelib.exercises import TASKS, Exercise\n{name} = {version}"

    for name, demo in driven(course.execute(with_answers(number, wrong))).items():
        right = course.run(number)[name]
        right.reset()
        assert course.failed(demo) or course.still(demo) != course.still(right)
    for body in ("pass", "1 / 0"):
        broken = course.execute(with_answers(number, lambda name, b=body: f"def {name}(*_): {b}"))
        assert all(map(course.failed, driven(broken).values()))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name in used("check", "15") else [])
        for name in EXERCISES
    ],
)
def test_each_known_mistake_gets_its_own_message(name):
    exercise = EXERCISES[name]
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) > 1
    for mistake in exercise.mistakes:
        for version in mistake.versions:
            feedback = check(name, version)
            assert (feedback.status, feedback.mistake) == ("wrong", mistake.name)
            assert mistake.message in feedback.message
            assert all(f"{word} = " in feedback.message for word in exercise.arguments)


@pytest.mark.parametrize("name", EXERCISES)
def test_inputs_are_not_square_and_hints_come_one_at_a_time(name):
    exercise = EXERCISES[name]
    for case in exercise.cases:
        assert all(part.shape[0] != part.shape[1] for part in case if np.ndim(part) == 2)
    given = [hint(name) for _ in exercise.hints]
    assert len(given) >= 2
    assert all(sum(words in one for one in given) == 1 for words in exercise.hints)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_solution_is_shown_with_its_reason_and_without_annotations(name):
    exercise = EXERCISES[name]
    assert list(exercise.function.__annotations__) == [*exercise.arguments, "return"]
    heading, reason, *body = solution(name).splitlines()
    assert heading == f"def {name}({', '.join(exercise.arguments)}):"
    assert reason.startswith("    # ") and body
    assert inspect.getsource(exercise.function).endswith("\n".join([reason, *body, ""]))


@pytest.mark.parametrize("name", sorted(EXERCISES.keys() & LIBRARY.keys()))
def test_a_solution_agrees_with_the_library_function_of_its_name(name):
    assert check(name, LIBRARY[name]).status == "right"


@pytest.mark.parametrize("name", [name for name in EXERCISES if not EXERCISES[name].summary])
def test_rounding_is_forgiven_and_a_small_error_is_not(name):
    def status(factor, offset):
        return check(name, lambda *case: EXERCISES[name].function(*case) * factor + offset).status

    assert status(1 + 1e-8, 1e-11) == "right"
    assert status(1 + 1e-5, 0) == status(1, 1e-4) == "wrong"


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_option_has_its_own_feedback(name):
    question = QUESTIONS[name]
    assert 0 <= question.right < len(question.options)
    assert len({words for words in question.options.values() if words}) == len(question.options) > 2
