"""Checks files in many styles, cut down to the exercise `halve`."""

import pytest

from lecturelib.course import COURSE
from lessonkit.publish.site.checks_cutter import CannotBeCut, ChecksCutter

from .. import course

START = """
import numpy as np
from lecturelib.exercises import Exercise, Question

def halve(x):
    return x / 2

def exam(x):
    return x * len("SECRET")
"""
BOTH = "EXERCISES = [Exercise(halve, cases=[(1.0,)]), Exercise(exam, cases=[(1.0,)])]\n"
HELPERS = "def cases(): return [(1.0,)]\ndef marks(): return 'SECRET'"


@pytest.fixture
def cut(tmp_path):
    def published(text):
        (tmp_path / "checks").mkdir()
        (tmp_path / "checks/week.py").write_text(text)
        (tmp_path / "checks/_helpers.py").write_text(HELPERS)
        (tmp_path / "checks/data.txt").write_text("1 2")
        return "".join(ChecksCutter(COURSE, tmp_path).exercises(["halve"], {"halve"}).values())

    return published


@pytest.mark.parametrize(
    "rest",
    [
        BOTH + "if __name__ == '__main__':\n    print(halve(1), exam(1))",
        BOTH + "assert exam(2) > halve(2)",
        BOTH + "for each in EXERCISES:\n    assert each.cases",
        "hints = ['Divide.']\nEXERCISES = [Exercise(halve, cases=[(1.0,)], hints=hints)]\n"
        "hints = ['SECRET']\nEXERCISES += [Exercise(exam, cases=[(1.0,)], hints=hints)]",
        "def ask(text): return Question('q', text, {'a': '', 'b': ''}, right=0)\n"
        "EXERCISES, QUESTIONS = [Exercise(halve, cases=[(1.0,)])], [ask('SECRET')]",
        "from . import _helpers\nEXERCISES = [Exercise(halve, cases=_helpers.cases())]",
        "from ._helpers import *\nEXERCISES = [Exercise(function=halve, cases=cases())]",
        "cases = []\nfor k in (1.0, 2.0):\n    cases.append((k,))\n"
        "EXERCISES = [Exercise(halve, cases=cases)]",
        "def later(): return LARGE\nLARGE = 1e9\nEXERCISES = [Exercise(halve, cases=[(later(),)])]",
    ],
)
def test_only_the_exercise_is_left(cut, rest):
    assert "SECRET" not in cut(START + rest)


def test_settings_that_bear_on_the_whole_file_stay(cut):
    seeded = "np.random.seed(0)\nEXERCISES = [Exercise(halve, cases=[(np.random.rand(),)])]"
    annotated = START.replace("halve(x)", "halve(x: Unknown)")
    published = cut(f"from __future__ import annotations\n{annotated}{seeded}")
    assert "seed(0)" in published and "SECRET" not in published


def test_a_file_with_nothing_to_hide_goes_whole_if_it_must(cut):
    registered = "EXERCISES = []\ndef add(f): EXERCISES.append(Exercise(f, cases=[(1.0,)]))\n"
    assert "add(halve)" in cut(START.partition("def exam")[0] + registered + "add(halve)")


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (
            "HINTS = {'halve': ['Divide.'], 'exam': ['SECRET']}\n"
            "EXERCISES = [Exercise(halve, cases=[(1.0,)], hints=HINTS['halve']),"
            " Exercise(exam, cases=[(1.0,)], hints=HINTS['exam'])]",
            "exam is not on the page",
        ),
        (
            "cases = [(1.0,)]\ndef add(x): cases.append((x,))\nadd(2.0)\n"
            "EXERCISES = [Exercise(halve, cases=cases), Exercise(exam, cases=cases)]",
            "halve can't be taken out",
        ),
        ("import nowhere\n" + BOTH, "nowhere"),
    ],
)
def test_what_cannot_be_published_safely_is_not_published(cut, rest, reason):
    with pytest.raises(CannotBeCut, match=reason):
        cut(START + rest)


@pytest.mark.parametrize("number", course.NUMBERS[:15])  # 15 needs scikit-learn
def test_each_lessons_exercises_can_be_published_without_its_questions(tmp_path, number):
    names = [exercise.name for exercise in course.checks(number).EXERCISES]
    published = "".join(ChecksCutter(COURSE, tmp_path).exercises(names, set(names)).values())
    assert "Question" not in published and "Worked" not in published
