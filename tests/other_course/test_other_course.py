"""The kit serves a course on geometry, in a Python in which `lecturelib` can't be imported."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..browser import lab
from ..browser.conftest import browser  # noqa: F401
from ..site import tools

COMMAND = [sys.executable, "-m", "geometry"]
WRONG = "def disc_area(radius):\n    return np.pi * radius * 2"
RIGHT = "def disc_area(radius):\n    return np.pi * radius * radius"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder to work in, with the course installed."""
    packages = tmp_path / "packages"
    shutil.copytree(Path(__file__).with_name("geometry"), packages / "geometry")
    (packages / "lecturelib.py").write_text("raise ImportError('the kit must do without this')")
    monkeypatch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def geometry(home, *arguments):
    return subprocess.check_output([*COMMAND, *map(str, arguments)], cwd=home, text=True)


def do_the_problem(page):
    problem = page.locator(".problem")
    a, b = map(int, problem.locator(".question mn").all_text_contents())
    for typed, reply in [
        (a**2 + b**2, "square of the hypotenuse"),
        ((a**2 + b**2) ** 0.5, "Right."),
    ]:
        problem.get_by_label("Answer").fill(f"{typed:.2f}")
        problem.get_by_label("Answer").press("Enter")
        expect(problem.locator(".reply")).to_contain_text(reply)


def test_its_lessons_run_and_make_a_sheet_and_a_report(home):
    lessons = home.parent / "packages/geometry/notebooks"
    geometry(home, "refresh", lessons)
    assert "The area is 12.6." in (lessons / "01_discs.ipynb").read_text(encoding="utf-8")
    geometry(home, "sheet", "triangles", "--answers")
    assert "Pythagoras" in (home / "answers-02-seed-1.html").read_text(encoding="utf-8")
    assert re.search(r"notebooks +0/0", geometry(home, "report", lessons))


def test_in_a_notebook(home, browser):  # noqa: F811
    with lab.serve(["start"], home, COMMAND) as server, browser.new_page() as page:
        lab.open_lesson(page, server, "01_discs.ipynb")
        lab.run_all(page, 1)
        page.get_by_role("button", name="Quadruples it").click()
        expect(page.locator(".ll-question")).to_contain_text("Yes.")
        lab.run_cell(page, "def disc_area", f'{WRONG}\ncheck("disc_area", disc_area)')
        expect(page.get_by_text("you need a power").first).to_be_visible()
        demo = lab.demo(page, "disc")
        demo.get_by_role("slider").press("End")
        expect(demo.get_by_role("status")).to_have_text(
            "The area is 25.1. This is your disc_area at work."
        )

        lab.open_lesson(page, server, "02_triangles.ipynb")
        lab.run_all(page, 0)
        expect(page.locator(".problem")).to_be_visible()
        do_the_problem(page)


def test_on_a_website(home, browser, request):  # noqa: F811
    pyodide = tools.fetched("pyodide", request.config.cache.mkdir("npm"))
    geometry(home, "site", "site", "--python", pyodide)
    with tools.host(home / "site") as address, browser.new_page() as page:
        page.goto(f"{address}/index.html")
        expect(page).to_have_title("Shapes in the plane")
        assert not re.search("linear|numpy", page.content(), re.IGNORECASE)
        page.get_by_role("link", name="Discs", exact=True).click()
        page.get_by_role("slider").press("End")
        expect(page.locator(".ll-caption")).to_contain_text("The area is 50.3.")
        for code, reply in [(WRONG, "you need a power"), (RIGHT, "Right.")]:
            page.locator("textarea").fill(code)
            page.get_by_role("button", name="Check").click()
            expect(page.locator(".exercise .reply")).to_contain_text(reply)
        page.locator("[rel=next]").click()
        page.wait_for_load_state()
        do_the_problem(page)
