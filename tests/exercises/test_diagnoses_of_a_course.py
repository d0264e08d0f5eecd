"""The checker knows no subject but the one that a course's `Diagnoses` tells it of."""

import re

import numpy as np
import pytest

from lecturelib.course import COURSE
from lecturelib.diagnoses import DIAGNOSES
from lessonkit.course.diagnoses import Diagnoses, Slip, Wrap
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise
from lessonkit.exercises.checker import Checker

from .written import run_cell

RNG = np.random.default_rng(0)
CASES = [(RNG.normal(size=(n, 2)), np.arange(n) % 2) for n in (3, 9, 5)]
SUBJECT = re.compile(r"example|probabilit|score|bias|label|one-hot|column of ones|natural|by N")


def returning(expression):
    return run_cell(f"def measure(X, y):\n    return {expression}", {"np": np})["measure"]


def judged(diagnoses, right, wrong):
    exercise = Exercise(returning(right), cases=CASES)
    verdict = Checker(Catalogue(COURSE), diagnoses).judge(exercise, returning(wrong))
    assert verdict.status == "wrong"
    return verdict


@pytest.mark.parametrize(
    ("right", "wrong", "mistake", "words"),
    [
        ("X[:, 0] ** 2 + y", "X[:, 0] * 2 + y", "power", "line 2 of your code"),
        ("X[:, 0] + y", "2 * (X[:, 0] + y)", "lost half", "twice what it should be"),
        ("X[:, 0] + y", "X[:, :1] + y", "broadcast", "every item with every other"),
    ],
)
def test_a_course_with_no_diagnoses_still_has_general_slips_named(right, wrong, mistake, words):
    verdict = judged(Diagnoses(), right, wrong)
    assert verdict.mistake == mistake and words in verdict.explanation


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [
        ("y + 1 / (1 + np.exp(-X[:, 0]))", "y + X[:, 0]", "not a probability"),
        ("np.c_[np.ones(len(X)), X] ** 3", "X**3", "no ones"),
        ("X**3", "np.column_stack([np.ones(len(X)), X]) ** 3", "ones twice"),
        ("X[y == 1]", "X[y]", "labels as rows"),
        ("X * np.eye(2)[y]", "X * y", "one-hot"),
        ("X.T @ (1 + y)", "X[1:].T @ (1 + y[1:])", "no bias"),
        ("X[:, 0] * (1 - y)", "X[:, 0] * y", "complement"),
        ("np.mean(X)", "np.sum(X) / 2", "sum for mean"),
        ("np.log(X**2)", "np.log10(X**2)", "base-10 log"),
        ("np.ptp(X) * np.ptp(X**3)", "np.median(X) / N", "exception"),
    ],
)
def test_a_subjects_slips_are_named_only_in_its_own_course(right, wrong, mistake):
    ours = judged(DIAGNOSES, right, wrong)
    assert ours.mistake == mistake and SUBJECT.search(ours.explanation)

    general = judged(Diagnoses(), right, wrong)
    assert general.mistake not in [each.name for each in [*DIAGNOSES.slips, *DIAGNOSES.factors]]
    assert not SUBJECT.search(general.explanation)


@pytest.mark.parametrize(("before", "named"), [("lost number", "diameter"), (None, "lost number")])
def test_a_course_chooses_where_its_slip_comes_among_the_general_ones(before, named):
    slip = Slip("diameter", "{code} is a diameter.", [Wrap("0.5 * {value}")], before=before)
    assert judged(Diagnoses(slips=[slip]), "np.cos(X / 2)", "np.cos(X)").mistake == named


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (Slip("degrees", "", before="pwer"), "can't come before 'pwer'"),
        (Slip("power", ""), "already a slip called 'power'"),
    ],
)
def test_a_slip_that_has_no_place_is_the_authors_error(slip, words):
    with pytest.raises(AuthorError, match=words):
        judged(Diagnoses(slips=[slip]), "np.cos(X / 2)", "np.cos(X)")
