"""Where an exercise is found."""

import re
import subprocess
import sys

import pytest

from lecturelib.exercises import Question, check, hint, predict, solution, yours

from .. import course
from .written import run_cell

DOUBLE = """
from lecturelib.exercises import Exercise

def double(
    x: float,
    # the number to double
):
    # Twice.
    return 2 * x

EXERCISES = [Exercise(double, cases=[(3.0,)])]
"""


@pytest.fixture
def beside(tmp_path, monkeypatch):
    """The folder `checks` beside a notebook."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "checks").mkdir()
    return tmp_path / "checks"


def test_a_file_beside_the_notebook_adds_to_the_course(beside):
    (beside / "week 1.py").write_text(DOUBLE)
    assert check("double", lambda x: x + x).status == "right"
    assert check("line", lambda x, w, b: w * x + b).status == "right"
    assert solution("double") == "def double(x):\n    # Twice.\n    return 2 * x"
    assert "no hints" in hint("double")


def test_a_solution_on_one_line_is_shown_as_code_that_runs(beside):
    (beside / "a.py").write_text(
        re.sub(r"(?s)def double.*2 \* x", "def double(x): return 2 * x", DOUBLE)
    )
    assert solution("double") == "def double(x):\n    return 2 * x"


def test_an_edited_copy_of_one_of_the_courses_files_is_used_in_its_place(beside):
    theirs = course.path_of("02").parent / "checks" / "02_bias_vs_no_bias.py"
    edited = theirs.read_text(encoding="utf-8").replace("Use ones.", "See week 3.")
    (beside / theirs.name).write_text(edited, encoding="utf-8")
    assert "See week 3." in check("add_bias", lambda X: [[0, *row] for row in X]).message


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2 * x", "2 *", "line 9: SyntaxError"),
        ("2 * x", "2 * y", "line 9: the solution of double raises NameError"),
        ("2 * x", "'two'", "line 4: the solution of double doesn't return numbers"),
        ("import Exercise", "import Exorcise", "line 2: ImportError"),
        ("(3.0,)", "(3.0)", r"line 11: Each case must be a tuple \(x,\)"),
        ("[(3.0,)]", "[]", "line 11: double needs at least one case"),
        ("cases=", "hints='Add.', cases=", "line 11: hints must be a list"),
        ("cases=", "case=", "line 11: TypeError"),
        ("[Exercise(double, cases=[(3.0,)])]", "[double]", "line 11: EXERCISES must be a list"),
    ],
)
def test_a_slip_in_a_file_is_placed_and_spoils_no_other_exercise(beside, right, wrong, message):
    (beside / "mine.py").write_text(DOUBLE.replace(right, wrong) + "# See also sigmoid.")
    assert check("sigmoid", lambda z: ...).status == "unattempted"
    with pytest.raises(ValueError, match=f"mine.py, {message}"):
        check("double", lambda x: x + x)


def test_a_mended_file_needs_no_restart(beside):
    for factor in (3, 2):
        (beside / "mine.py").write_text(DOUBLE.replace("2 * x", f"{factor} * x"))
        assert check("double", lambda x: factor * x).status == "right"  # noqa: B023


def test_an_exercise_and_a_question_work_straight_from_a_cell(forget_exercises_made_in_cells):
    (exercise,) = run_cell(DOUBLE, {})["EXERCISES"]
    theirs = run_cell("def double(x):\n    return 2 + x", {})["double"]
    assert "line 2 of your code, `return 2 + x`" in check(exercise, theirs).message
    assert solution(exercise) == solution("double") and "no hints" in hint(exercise)
    assert yours(exercise, lambda x: ...)[0](4) == 8
    predict(Question("sky", "Which colour?", {"Blue": "By day.", "Green": "Seldom."}, right=0))
    with pytest.raises(ValueError, match="from 0 to 1"):
        Question("sky", "Which colour?", {"Blue": "By day.", "Green": "Seldom."}, right=2)


def test_judging_imports_nothing_but_numpy_outside_the_lesson_on_scikit_learn():
    script = """
import sys, numpy, numpy.random
before = set(sys.modules)
from lecturelib.course import COURSE
from lecturelib.exercises import TASKS, check
paths = [path for path in COURSE.notebooks.glob("checks/[0-9]*.py") if "scikit" not in path.stem]
without_checks = set(sys.modules)
exercises = [each for path in paths for each in TASKS.catalogue.load(path).EXERCISES]
before |= set(sys.modules) - without_checks  # questions' pictures, which the website cuts out
for exercise in exercises:
    assert check(exercise, exercise.mistakes[0].versions[0]).status == "wrong"
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in imported if not name.startswith("_checks")} <= {
        "lecturelib",
        "lessonkit",
        "numpy",
    }


@pytest.mark.slow
def test_no_other_lesson_waits_for_pandas_or_scikit_learn(tmp_path):
    """Even a misspelt name, which runs every file of checks, loads neither."""
    script = """
import importlib, pkgutil, sys
import lecturelib, lessonkit
from lecturelib.exercises import Exercise, check, hint, solution
from lecturelib.exercises import TASKS

modules = [pkgutil.walk_packages(p.__path__, f"{p.__name__}.") for p in (lecturelib, lessonkit)]
for module in [*modules[0], *modules[1]]:
    if not module.name.endswith(("__main__", ".workbook")):  # these two are programs
        importlib.import_module(module.name)
for name, exercise in TASKS.catalogue.all_in_course(Exercise).items():
    if not exercise.function.__module__.endswith("15_scikit_learn"):
        assert check(name, exercise.function).status == "right"
        assert check(name, exercise.mistakes[0].versions[0]).status == "wrong"
        hint(name), solution(name)
try:
    check("misspelt", abs)
except ValueError as error:
    assert "build_pipeline" in str(error)
print("loaded:", *sorted({"lecturelib", "pandas", "sklearn"} & set(sys.modules)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path)
    assert printed.splitlines()[-1] == "loaded: lecturelib"


@pytest.mark.parametrize("number", [number for number in course.NUMBERS if number != "15"])
def test_no_other_lesson_imports_them_itself(number):
    code = "\n".join(course.cells(number))
    assert not re.search(r"^\s*(import|from) (pandas|sklearn)", code, re.M)


def test_the_stand_in_takes_lists_as_the_library_does():
    stand_in, _ = yours("squared_error", lambda theta, X, y: ...)
    assert stand_in([1, 2], [[1, 0], [1, 1]], [1, 1]) == 1
