"""An exercise on the website: what its box holds, and what an answer can use."""

import io
import json
import zipfile

import nbformat
import pytest

from lecturelib.course import COURSE
from lessonkit.course import lesson
from lessonkit.exercises.views.hints import solution_code
from lessonkit.publish.site import boxes, checker_archive, in_browser, rehearsal
from lessonkit.publish.site.folder import BuildMemory
from lessonkit.publish.site.page import PART, Page

from .. import course
from .tools import notebook

CHECKS = """
from lecturelib.exercises import Exercise

def double(x):
    return 2 * x

def quadruple(x):
    return 4 * x

EXERCISES = [Exercise(double, cases=[(1.0,), (3.5,)]), Exercise(quadruple, cases=[(1.0,), (3.5,)])]
"""
DOUBLE, QUADRUPLE = "def double(x):\n    return ...", "def quadruple(x):\n    return ..."
SOLUTIONS = {"double": "def double(x):\n    return 2 * x"}
SOLUTIONS["quadruple"] = "def quadruple(x):\n    return 4 * x"


def as_if_run(path, solutions):
    """The page, with a part for each exercise, as a kernel would have given it."""
    page = Page(COURSE, path)
    for cell in page.cells("code"):
        names = [task.name for task in lesson.tasks(cell) if task.kind == "check"]
        parts = [
            {"kind": "exercise", "name": name, "in_a_file": True, "solution": solutions[name]}
            for name in names
        ]
        cell.outputs = [nbformat.from_dict({"data": {PART: part}}) for part in parts]
    return page


@pytest.fixture
def page_of(tmp_path):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/week.py").write_text(CHECKS)

    def make(*cells):
        notebook(tmp_path / "week.ipynb", *cells)
        return as_if_run(tmp_path / "week.ipynb", SOLUTIONS)

    return make


@pytest.fixture
def status(tmp_path, monkeypatch):
    def judged(page, name, code, *earlier):
        archive = checker_archive.for_page(page, {})
        zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "browser")
        monkeypatch.chdir(tmp_path / "browser")
        request = {"package": "lecturelib", "name": name, "code": code, "before": earlier}
        return json.loads(in_browser.answer(json.dumps(request)))["status"]

    return judged


@pytest.mark.parametrize("above", ["", "%%time\n", "%pwd\n", "import math\npredict('a')\n"])
def test_a_box_has_only_the_function_and_its_comment(page_of, above):
    page = page_of(f"{above}#Yours.\n{DOUBLE}\ncheck(\n    'double', double\n)\nprint(1)")
    assert [box.code for box in boxes.boxes_in(page, 0)] == [f"#Yours.\n{DOUBLE}"]
    assert boxes.source_without_boxes(page, 0) == above.replace("predict('a')\n", "") + "print(1)"


def test_a_blank_above_the_function_is_the_students_too(page_of):
    page = page_of(f"ONE = 1\nFACTOR = ...\n{DOUBLE}\ncheck('double', double)")
    assert boxes.boxes_in(page, 0)[0].code == f"FACTOR = ...\n{DOUBLE}"


def test_two_exercises_in_one_cell_keep_apart(page_of, status):
    page = page_of(f"{DOUBLE}\n{QUADRUPLE}\ncheck('double', double)\ncheck('quadruple', quadruple)")
    assert [box.code for box in boxes.boxes_in(page, 0)] == [DOUBLE, QUADRUPLE]
    twice = "def quadruple(x):\n    return double(double(x))"
    assert status(page, "quadruple", twice, SOLUTIONS["double"]) == "right"
    assert status(page, "quadruple", twice, DOUBLE) != "right"


def test_a_function_may_have_another_name_and_an_earlier_cell(page_of, status):
    page = page_of("def mine(x):\n    return ...", "check('double', mine)")
    assert boxes.boxes_in(page, 1)[0].code == "def mine(x):\n    return ..."
    assert status(page, "double", "def mine(x):\n    return x + x") == "right"


def test_an_answer_has_the_lessons_variables_as_they_stand_at_its_cell(page_of, status, tmp_path):
    page = page_of(
        "import numpy as np\nimport matplotlib.pyplot as plt",
        f"TWO = 1\nopen({str(tmp_path / 'slow')!r}, 'w')\ndef scale(x):\n    return TWO * x",
        "TWO += 1\nrng = np.random.default_rng(0)\nfirst = rng.random()\nsecond = rng.random()",
        f"{DOUBLE}\ncheck('double', double)",
        "TWO = 3\nFOUR = double(2)",
        f"{QUADRUPLE}\ncheck('quadruple', quadruple)",
    )
    assert status(page, "double", "def double(x):\n    return scale(x)") == "right"
    drawn = "def double(x):\n    return 2 * x * second / np.random.default_rng(0).random(2)[1]"
    assert status(page, "double", drawn) == "right"
    by_four = "def quadruple(x):\n    return FOUR * x"
    assert status(page, "quadruple", by_four, SOLUTIONS["double"]) == "right"
    assert not (tmp_path / "slow").exists()  # no answer needed that line


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (f"{DOUBLE[:12]}=open('data.txt')):\n    return ...", "FileNotFoundError"),
        (f"@plt.xkcd()\n{DOUBLE}", "NameError"),
    ],
)
def test_an_exercise_that_cannot_be_passed_stops_the_build(page_of, tmp_path, cell, cause):
    page = page_of("import matplotlib.pyplot as plt", f"{cell}\ncheck('double', double)")
    with pytest.raises(ValueError, match=f"week.ipynb: the exercise double can't be.*{cause}"):
        rehearsal.rehearse(page, checker_archive.for_page(page, {}), BuildMemory(tmp_path))


def test_a_package_that_no_browser_has_is_named(page_of, tmp_path, capsys):
    cell = f"{DOUBLE}\ncheck('double', double)"
    assert checker_archive.for_page(page_of("import pandas", cell), {}) is None
    assert "need the notebook, because it imports pandas" in capsys.readouterr().out
    (tmp_path / "checks/week.py").write_text(
        f"import scipy\n{CHECKS}".replace("3.5", "scipy.__name__.count('s')")
    )
    assert checker_archive.for_page(page_of(cell), {}) is None
    assert "its checks import scipy" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("number", [number for number in course.NUMBERS if number != "15"])
def test_every_exercise_of_the_course_can_be_passed(tmp_path, number):
    exercises = getattr(course.checks(number), "EXERCISES", [])
    page = as_if_run(course.path_of(number), {each.name: solution_code(each) for each in exercises})
    archive = checker_archive.for_page(page, {})
    assert bool(archive) == bool(exercises)
    if archive:
        rehearsal.rehearse(page, archive, BuildMemory(tmp_path))
