"""`lecturelib site`: what it writes, what it leaves alone, and what it runs again."""

import json
import math
import re
import shutil

import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lecturelib.live import Slider, Spot, Steps
from lessonkit.demos.isolation import Style
from lessonkit.demos.scene import Scene
from lessonkit.publish.site import grid
from lessonkit.publish.site.article import cells_as_html
from lessonkit.publish.site.folder import Folder
from lessonkit.publish.site.page import Page

from .. import course
from .tools import notebook

BRITTLE = """
from lecturelib.live import Slider, demo

@demo(k=Slider("k", 0, 3, step=1))
def brittle(ax, k):
    return str(1 / (k - 2))
"""


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(["site", *map(str, arguments)])
    return capsys.readouterr().err


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_only_what_changed_is_run_again_and_only_our_own_files_go(tmp_path, capsys):
    site, figure = tmp_path / "site", tmp_path / "data/figure.txt"
    figure.parent.mkdir()
    one = notebook(
        tmp_path / "one.ipynb",
        "# One\n[on](two.ipynb)",
        "from pathlib import Path",
        "open(Path('data') / 'figure.txt').read()",
    )
    two = notebook(tmp_path / "two.ipynb", "# Two", "print('<b>' + 'old')")

    def build(*lessons):
        main(["site", str(site), *lessons])
        return int(re.search(r"to run: (\d+)", capsys.readouterr().out)[1])

    figure.write_text("first")
    assert build(one, two) == 2
    assert "&lt;b&gt;old" in (site / "two.html").read_text(encoding="utf-8")
    assert '<a href="two.html">on</a>' in (site / "one.html").read_text(encoding="utf-8")
    before = contents(site)
    assert build(one, two) == 0 and contents(site) == before
    shutil.rmtree(site / "two_files")
    assert build(one, two) == 1 and contents(site) == before

    notebook(tmp_path / "two.ipynb", "# Two", BRITTLE)
    said = refusal(capsys, site, one, two)
    assert "two.ipynb" in said and "{'k': 2}" in said and "ZeroDivisionError" in said
    assert contents(site) == before

    figure.write_text("second")
    theirs = [site / "CNAME", site / "two_files/mine.txt", site / "two.html"]
    for path in theirs:
        path.write_text("mine")
    main(["site", str(site), one])
    said = capsys.readouterr().out
    assert "to run: 1" in said and "two.html is no longer part of the site" in said
    assert [path.read_text() for path in theirs] == ["mine"] * 3
    assert not (site / "two.ipynb").exists()
    page = (site / "one.html").read_text(encoding="utf-8")
    assert "second" in page and "two.html" not in page


@pytest.mark.parametrize("name", ["index.html", "00_start_here.ipynb", "static/site.css"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(tmp_path, capsys, name):
    (tmp_path / "static").mkdir()
    shutil.copy(course.path_of("00"), tmp_path / name)
    assert f"{name} is in the way" in refusal(capsys, tmp_path, "00")
    assert list(contents(tmp_path)) == [tmp_path / name]


def test_a_file_of_ours_that_was_edited_is_theirs(tmp_path):
    Folder(tmp_path).write("index.html", b"ours")
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(ValueError, match="is in the way"):
        Folder(tmp_path).write("index.html", b"new")


def test_bad_input_names_its_cause(tmp_path, capsys):
    site = tmp_path / "site"
    assert "has no pyodide.mjs" in refusal(capsys, site, "00", "--python", tmp_path)
    assert "https://" in refusal(capsys, site, "00", "--repository", "example.org/course")
    assert "called index.html" in refusal(capsys, site, notebook(tmp_path / "Index.ipynb", "1"))
    assert not site.exists()


def test_a_lesson_depends_on_its_own_checks_and_not_on_another_lessons(tmp_path):
    def inputs_hash():
        return Page(COURSE, lesson).inputs_hash

    lesson = shutil.copyfile(course.path_of("00"), tmp_path / "mine.ipynb")
    (tmp_path / "checks").mkdir()
    first = inputs_hash()
    (tmp_path / "checks/05_other.py").write_text("EXERCISES = []")
    assert inputs_hash() == first
    (tmp_path / "checks/00_mine.py").write_text("def line(): ...")
    assert inputs_hash() != first


def scene_of(presets, **controls):
    def draw(ax, a, b):
        ax.set(xlim=(0, 10), ylim=(0, 10))

    return Scene(draw, controls, presets, None, None, Style(COURSE.plot_style))


def values_on(scene):
    axes = grid.places_to_draw(scene)
    return [
        list(map(control.value_at, axis)) for control, axis in zip(scene.controls.values(), axes)
    ]


def test_a_small_demo_keeps_every_state():
    a, b = values_on(scene_of({}, a=Slider("a", 1, 40, step=1), b=Steps(49)))
    assert (a, b) == (list(range(1, 41)), list(range(50)))


def test_a_large_demo_keeps_its_start_its_presets_and_what_the_text_asks_for():
    sliders = {
        "a": Slider("a", -5000, 5000, 3700, step=10, suggested=[-1230, 4560]),
        "b": Slider("b", 1e-9, 10, log=True, suggested=[7e-8, 3e-7, 0.015]),
    }
    a, b = values_on(scene_of({"p": {"a": 17, "b": 0.123}}, **sliders))
    assert {-5000, -1230, 17, 3700, 4560, 5000} <= set(a)
    assert {1e-9, 7e-8, 3e-7, 0.015, 0.123, 10} <= set(b)
    assert 0.9 * grid.COARSE_STATES < len(a) * len(b) <= grid.COARSE_STATES


def test_a_spot_has_a_grid_over_its_panel():
    spots, _ = values_on(scene_of({}, a=Spot("a", (1, 2)), b=Steps(9)))
    assert spots[0] == (1, 2) and len(spots) > 25
    assert all(min(math.dist(s, (x, 10 - x)) for s in spots) < 1.5 for x in range(11))


@pytest.mark.parametrize("number", course.NUMBERS)
def test_a_lessons_prose_is_typeset_and_asks_for_nothing_that_only_jupyter_has(number, monkeypatch):
    monkeypatch.delattr("lessonkit.typeset.formulas.MathJax")  # the course needs only math-core
    lesson = Page(COURSE, course.path_of(number))
    lesson.notebook.cells = lesson.cells("markdown")
    page = cells_as_html(lesson, lesson.notebook, [lesson])
    assert page.select("math")
    assert all(fold.select("math") for fold in page.select("details"))  # the answer is inside
    for code in page.select("code, pre"):
        code.decompose()
    assert not re.findall(r".{20}[$\\].{20}", page.text)
    jupyter = r"▸|Shift \+|toolbar|[Kk]ernel|Upload|\b[Rr]un (the|this|that|its|each) (\w+ )?cell"
    assert not re.search(jupyter, page.text)


def test_a_damaged_list_is_not_guessed_at(tmp_path):
    (tmp_path / ".lecturelib-site.json").write_text(json.dumps([1]))
    with pytest.raises(ValueError, match="is damaged"):
        Folder(tmp_path)
