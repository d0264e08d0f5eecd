"""Each release's lessons and tasks, read from git's history, work with today's course."""

import ast
from functools import cache

import pytest

from lecturelib.exercises import Problem, Question, check, hint
from tools import releases

from .. import course
from ..cli.copies import RELEASED, released, skip_without_history
from .rerun import assert_runs_as_saved

# The first release kept its checks inside the package.
CHECKS_FILES = r"(notebooks/checks/\d|lecturelib/exercises/_lessons/[a-z])\w+\.py"
# What a solution of the first release may use without importing it.
FIRST_IMPORTS = "import numpy as np\nfrom lecturelib import activations, features, losses, metrics"

each_release = pytest.mark.parametrize("commit", releases.COMMITS)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def checks_files(commit):
    """The syntax tree of each lesson's checks in this release."""
    skip_without_history()
    return [ast.parse(content) for content in releases.files(commit, CHECKS_FILES).values()]


def calls_of(class_name, tree):
    """Each call that makes an "Exercise", a "Question" or a "Problem", by the task's name."""
    calls = {}
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(called), [ast.Name(name) | ast.Constant(name), *_]):
                if called == class_name:
                    calls[name] = node
    return calls


def calls_in_release(class_name, commit):
    calls = {}
    for tree in checks_files(commit):
        calls |= calls_of(class_name, tree)
    return calls


def keyword(call, name):
    """The value that a call writes out for this keyword, or None if it gives none."""
    given = {each.arg: each.value for each in call.keywords}
    return ast.literal_eval(given[name]) if name in given else None


def solutions_in(tree):
    """The solution of each exercise in a checks file, as a function, by its name."""
    exercises = calls_of("Exercise", tree)
    code = [FIRST_IMPORTS]
    for statement in tree.body:
        match statement:
            case ast.Import() | ast.ImportFrom(level=0):
                code.append(ast.unparse(statement))
            case ast.FunctionDef(name) if name in exercises:
                code.append(ast.unparse(statement))
    for call in exercises.values():
        if text := keyword(call, "solution"):  # as the first release gave it
            code.append(text)
    functions = course.execute(code)
    return {name: functions[name] for name in exercises}


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "number"), RELEASED)
def test_a_lesson_that_was_never_updated_prints_and_captions_what_it_did(commit, number):
    assert_runs_as_saved(released(commit, number))


@each_release
def test_every_solution_is_still_right_and_has_a_hint(commit):
    solutions = {}
    for tree in checks_files(commit):
        solutions |= solutions_in(tree)
    assert solutions
    for name, function in solutions.items():
        assert check(name, function).status == "right", name
        assert "Hint" in hint(name), name


@each_release
def test_every_prediction_is_still_asked_and_its_letters_mean_what_they_did(commit):
    """The website stores an answer by its letter."""
    today = course.catalogue(Question)
    questions = calls_in_release("Question", commit)
    assert questions
    for name, call in questions.items():
        _, _, options = call.args
        assert len(today[name].options) == len(options.keys), name
        assert today[name].right == keyword(call, "right"), name


@pytest.mark.parametrize("commit", releases.COMMITS[1:])  # the first release had no problems
def test_every_problem_is_still_set(commit):
    problems = calls_in_release("Problem", commit)
    assert problems
    assert problems.keys() <= course.catalogue(Problem).keys()
