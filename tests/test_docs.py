import importlib
import math
import re
from pathlib import Path

import numpy as np
import pytest

from lecturelib.exercises import TASKS, Problem, check, solution
from lessonkit.course.notebook_file import load_to_run
from lessonkit.publish.talk.screens import role

from . import course
from .released.interface import MODULES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", path.read_text("utf-8")):
        destination = path.parent / target if target else path
        assert destination.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", destination.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_documented(module):
    for name in importlib.import_module(f"lecturelib.{module}").__all__:
        assert re.search(rf"\b{name.removesuffix('_gradient')}\b", page("library.md")), name


def test_the_worked_example_works(monkeypatch, tmp_path, forget_exercises_made_in_cells):
    content, *cells, problem = re.findall(r"```python\n(.*?)```", page("contributing.md"), re.S)
    monkeypatch.chdir(tmp_path)
    Path("checks").mkdir()
    trial = course.execute([content])["exercise"]
    assert check(trial, lambda g, y: sum(abs(g - y))).mistake == "sum for mean"
    forget_exercises_made_in_cells()
    Path("checks/week_3.py").write_text(content + problem, encoding="utf-8")
    lesson = course.execute([cells[0], solution("absolute_error"), cells[1]])
    assert check("absolute_error", lesson["absolute_error"]).status == "right"
    worked = TASKS.catalogue.find(Problem, "two_residuals").draw()
    guess, *targets = map(int, re.findall(r"\d+", worked.question))
    assert worked.answer == lesson["absolute_error"](guess, np.array(targets))
    lesson["one_guess"].reset("median")
    assert "error of 2.2. This is your" in lesson["one_guess"].caption


@pytest.mark.parametrize("number", course.NUMBERS)
def test_the_teaching_notes_name_presets_that_exist(number):
    (notes,) = re.findall(rf"^### {number} .*?(?=^##|\Z)", page("teaching.md"), re.S | re.M)
    presets = {
        name for demo in course.demos(course.run(number)).values() for name in demo.scene.presets
    }
    assert set(re.findall(r"`([^`]+)`", notes)) <= presets
    assert f"{minutes_alone(number)} minutes alone, {minutes_as_a_talk(number)} as a talk" in notes


def minutes_alone(number):
    return load_to_run(course.path_of(number)).metadata.minutes


def minutes_as_a_talk(number):
    """By the rule that docs/teaching.md gives."""
    cells = [cell for cell in load_to_run(course.path_of(number)).cells if role(cell) != "skip"]
    shown = "\n".join(cell.source for cell in cells)
    derivations = re.findall(r"begin\{aligned\}.*?end\{aligned", shown, re.S)
    return math.ceil(
        0.75 * sum(role(cell) == "start" for cell in cells)
        + 1.5 * len(re.findall("^@demo", shown, re.M))
        + 1.25 * len(re.findall(r"^(?:predict|ask)\(", shown, re.M))
        + 0.5 * sum(block.count(r"\\") + 1 for block in derivations)
    )


def test_the_plans_fit_their_minutes():
    weeks = re.findall(r"^\| \d+ \| ([\d ]+) \| (\d+) \| (\d+) \|", page("teaching.md"), re.M)
    assert " ".join(lessons for lessons, *_ in weeks).split() == course.NUMBERS
    for lessons, lecture, lab in weeks:
        assert int(lecture) == sum(map(minutes_as_a_talk, lessons.split())) <= 100
        assert int(lab) == sum(map(minutes_alone, lessons.split())) <= 120
    assert max(map(minutes_as_a_talk, course.NUMBERS)) <= 50
