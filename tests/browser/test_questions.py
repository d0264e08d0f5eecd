"""The examples of docs/questions.md, worked through in JupyterLab and on a phone's web page."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lessonkit.course.hand_in import work_in

from ..site import tools
from . import lab

MANUAL = (Path(__file__).parents[2] / "docs/questions.md").read_text(encoding="utf-8")
*CHECKS, LESSON, REVISION = re.findall(r"```python\n(.*?)```", MANUAL, re.S)


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    (folder / "checks").mkdir()
    (folder / "checks/week_4.py").write_text("\n".join(CHECKS), encoding="utf-8")
    tools.notebook(folder / "week_4.ipynb", "# Week 4\n\n## The absolute error", LESSON)
    tools.notebook(folder / "revision.ipynb", "# Revision", REVISION)
    for path in folder.glob("*.ipynb"):
        tools.run("refresh", path)
    return folder


class InJupyterLab:
    def __init__(self, page, server, folder):
        self.page, self.server, self.folder = page, server, folder

    def open(self, name):
        self.name = name
        lab.open_lesson(self.page, self.server, f"{self.folder.name}/{name}.ipynb")
        lab.run_all(self.page, 0)
        expect(self.page.locator(".ll-task").first).to_be_visible()

    def saved(self):
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
        ):
            lab.menu(self.page, "File", "Save Notebook")
        return work_in(self.folder / f"{self.name}.ipynb")

    def come_back(self):
        self.saved()
        lab.stop_kernels(*self.server)
        self.open(self.name)


class OnTheWebsite:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, name):
        self.page.goto(f"{self.address}/{name}.html")

    def saved(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Download my work").first.click()
        nbformat.validate(nbformat.read(download.value.path(), as_version=4))
        return work_in(download.value.path())

    def come_back(self):
        self.page.reload()


@pytest.fixture(scope="module")
def site(folder, tmp_path_factory):
    site = tmp_path_factory.mktemp("built") / "site"
    tools.run("site", site, folder / "week_4.ipynb", folder / "revision.ipynb")
    with tools.host(site) as address:
        yield address


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with lab.serve([], tmp_path_factory.mktemp("home"), lab.plain_jupyter("lab")) as running:
        yield running


@pytest.fixture(params=["notebook", "website"])
def student(request, new_page, server, folder, tmp_path, tmp_path_factory):
    if request.param == "website":
        page = new_page(viewport={"width": 390, "height": 800}, has_touch=True)
        student = OnTheWebsite(page, request.getfixturevalue("site"))
    else:
        (home,) = tmp_path_factory.getbasetemp().glob("home[0-9]")
        student = InJupyterLab(new_page(), server, shutil.copytree(folder, home / tmp_path.name))
    student.page.on("dialog", lambda dialog: dialog.accept())
    return student


def press(part, label):
    part.get_by_role("button", name=label).press("Enter")


def give(part, typed):
    part.get_by_label("Answer").fill(str(typed))
    part.get_by_label("Answer").press("Enter")


def right_answer(problem):
    guess, y = map(int, problem.locator(".question mn").all_text_contents())
    return abs(guess - y)


def test_a_derivation_is_revealed_gap_by_gap_and_is_there_on_return(student):
    student.open("week_4")
    derivation = student.page.locator(".ll-derivation")
    gap, ending = derivation.locator(".problem"), derivation.get_by_text("pulls even harder")
    expect(gap).to_be_hidden()
    press(derivation, "The product rule")
    expect(derivation).to_contain_text("Nothing here is a product")
    give(gap, "4(wx - y)^3")
    expect(gap.get_by_role("status")).to_contain_text("Multiply by the derivative of r.")
    expect(ending).to_be_hidden()
    give(gap, "4xr³")
    expect(ending).to_be_visible()

    student.come_back()
    expect(gap.get_by_label("Answer")).to_have_value("4xr³")
    expect(derivation).to_contain_text("You filled in 1 of the 2 gaps yourself.")
    press(derivation, "Start again")
    press(derivation, "The chain rule")
    gap.get_by_text("Show the working").click()
    give(gap, "4xr³")
    expect(ending).to_be_visible()
    assert student.saved()["derive", "fourth_power"].status == "wrong"
    press(derivation, "Start again")
    press(derivation, "The chain rule")
    give(gap, "4 * r**3 * x")
    expect(derivation).to_contain_text("You filled in every gap.")
    record = student.saved()["derive", "fourth_power"]
    assert record.status == "right" and "gap 1: The product rule" in record.mistakes


def test_practice_brings_back_a_lessons_mistake_and_links_to_its_section(student):
    student.open("week_4")
    question = student.page.locator("[data-name=which_loss]")
    expect(question.get_by_role("img", name="is a V")).to_be_visible()
    press(question, "The squared error")
    expect(question).to_contain_text("smooth bowl")
    assert student.saved()["ask", "which_loss"].status == "wrong"

    student.open("revision")
    practice = student.page.locator("[data-kind=revise]")
    expect(practice).to_contain_text("still to come back: 1.")
    press(practice, "Begin")
    expect(practice.locator(".stage")).to_contain_text("Which loss is this?")
    expect(practice.locator(".taught")).to_be_hidden()
    press(practice, "The absolute error")
    expect(practice.locator(".progress")).to_have_text("Right at the first try: 1 of 1.")
    press(practice, "Next")
    give(practice, 99)
    numbers = practice.locator(".question").text_content()

    student.come_back()
    expect(practice.locator(".question")).to_have_text(numbers)
    expect(practice.get_by_label("Answer")).to_have_value("99")
    expect(practice).to_contain_text("1 of 2. Got wrong, and still to come back: 1.")
    assert student.saved()["revise", "my_practice"].mistakes == ["practise one_residual"]
    practice.get_by_role("link", name="The absolute error").click()
    expect(student.page.get_by_role("heading", name="The absolute error")).to_be_in_viewport()


def test_an_exam_says_nothing_until_it_is_handed_in_and_then_marks_each_topic(student):
    student.open("revision")
    exam = student.page.locator("[data-kind=mock_exam]")
    press(exam, "Start the exam")
    problem, case = exam.locator(".problem").first, exam.locator(".problem").last
    press(exam, "The absolute error")
    press(exam, "The squared error")
    problem.get_by_label("Answer").fill("1+1")
    case.get_by_label("Answer").fill("The <b>absolute</b> error,\nI think.")
    expect(problem.get_by_role("status")).to_contain_text("is not a number")
    give(problem, right_answer(problem))
    assert not re.search(r"Right\.|No\.|working|mark scheme|again", exam.inner_text())

    student.come_back()
    expect(exam.locator(".clock")).to_contain_text("Answered: 3 of 3.")
    expect(exam.locator(".ll-chosen")).to_contain_text("The squared error")
    expect(case.get_by_label("Answer")).to_have_value("The <b>absolute</b> error,\nI think.")
    press(exam, "Hand in")
    expect(exam.locator(".results")).to_contain_text("Your mark is 4 out of 8.")
    expect(exam).to_contain_text("smooth bowl")
    press(exam, "The absolute error")  # too late
    case.get_by_role("checkbox").first.press("Space")
    expect(exam.locator(".results td")).to_have_text(
        ["Week 4", "4 of 6", "Written answers", "1 of 2"]
    )
    assert student.saved()["mock_exam", "my_exam"].mistakes == ["ask which_loss"]

    press(exam, "New paper")
    expect(exam.locator(".clock")).to_contain_text("Minutes left: 15. Answered: 0 of 3.")
    press(exam, "Hand in")
    expect(exam.locator(".results")).to_contain_text("0 out of 8")
    expect(exam.locator(".results")).to_contain_text("Your earlier papers: 5 of 8.")
    expect(exam).to_contain_text("You gave no answer. The right one is B.")
