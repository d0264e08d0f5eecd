"""Answers are kept in the notebook, where a student and `report` find them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecturelib.cli import main
from lessonkit.course.hand_in import work_in
from lessonkit.course.notebook_file import source
from lessonkit.publish.report import in_words

from ..cli.test_update import RELEASED
from . import lab

SAVED = sorted(Path(__file__).parents[1].glob("released/*/saved/01_*.ipynb"))
SAVED_WITH_ANSWERS = [path for path in SAVED if "b81c7ef" not in path.parts]  # format 1 kept none
CELLS = [
    "from lecturelib.exercises import check, practise, predict",
    'check("line", lambda x, w, b: w * x)',
    'predict("rate_of_one")',
    'practise("largest_rate")',
]
DEMO = [
    "from lecturelib.exercises import check, yours\nfrom lecturelib.live import *",
    'def line(x, w, b):\n    return w * x\ncheck("line", line)',
    """mine, whose = yours("line", line)
@demo(x=Slider("x", 0, 9, value=2, step=1))
def height(ax, x):
    ax.set(ylim=(0, 40))
    ax.plot([0, mine(x, 3, 10)])
    return f"height {mine(x, 3, 10):g}"
""",
]


def save(page, server, name):
    with page.expect_response(lambda reply: reply.request.method == "PUT" and name in reply.url):
        lab.menu(page, "File", "Save Notebook")
    return lab.call(server, "GET", f"contents/{name}")["content"]


def results(notebook, folder):
    """What `report` makes of it."""
    (path := folder / "saved.ipynb").write_text(json.dumps(notebook))
    return {task.name: in_words(record) for task, record in work_in(path).items()}


def reopen(page, new_page, server, name):
    """As on another day: with a new page and a new kernel."""
    page.close()
    lab.stop_kernels(*server)
    lab.open_lesson(page := new_page(), server, name)
    return page


def test_answers_outlast_a_run_all_that_an_error_stops_and_give_way_to_a_newer_file(
    new_page, server, tmp_path
):
    page, name = new_page(), lab.upload(server, *CELLS)
    lab.open_lesson(page, server, name)
    lab.run_all(page, 0)
    page.locator(".ll-option").first.click()
    expect(page.locator(".ll-chosen")).to_have_count(1)
    before = results(save(page, server, name), tmp_path)
    assert before["line"].startswith("wrong") and before["rate_of_one"] != "not attempted"

    # An error skips only the cells that have reached the kernel, so this one waits for them.
    lab.run_cell(page, "from lecturelib", f"{CELLS[0]}\nimport time\ntime.sleep(3)\n1 / 0")
    expect(page.get_by_text("For help, run")).to_be_visible()
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
    lab.run_all(page, 0)
    expect(page.locator(".ll-live")).to_have_count(0)
    expect(page.get_by_text("For help, run")).to_be_visible()
    assert results(newer := save(page, server, name), tmp_path) == before

    newer["cells"][2]["outputs"][-1]["metadata"]["lecturelib"]["mistakes"] = ["made elsewhere"]
    lab.call(server, "PUT", f"contents/{name}", {"type": "notebook", "content": newer})
    with page.expect_response(lambda reply: name in reply.url and "content=1" in reply.url):
        lab.menu(page, "File", "Reload Notebook from Disk")
    page.wait_for_timeout(1000)
    assert "made elsewhere" in results(save(page, server, name), tmp_path)["rate_of_one"]


def test_answers_stay_on_show_and_on_record_through_a_reload_and_a_reopening(
    new_page, server, tmp_path
):
    page, name = new_page(), lab.upload(server, *CELLS)
    lab.open_lesson(page, server, name)
    lab.run_all(page, 0)
    lab.run_cell(page, 'check("line"', 'check("line", lambda x, w, b: w * x + b)')
    page.get_by_role("button", name="Hopping").click()
    prediction, problem = page.locator(".ll-words-still").all()
    expect(prediction).to_contain_text("You chose “Hopping")
    expect(prediction).to_be_hidden()
    saved = results(save(page, server, name), tmp_path)
    assert list(saved.values()) == ["right (no bias)", "right", "not attempted"]

    page.reload()
    question = page.locator(".problem .question")
    first = question.text_content()
    page.get_by_role("button", name="Another").click()
    expect(question).not_to_have_text(first)
    second = question.text_content()
    page.get_by_label("Answer").fill("1+1")
    page.keyboard.press("Enter")
    expect(page.locator(".problem .reply")).to_contain_text("“1+1” is not a number")
    page.get_by_label("Answer").fill("99")
    page.keyboard.press("Enter")
    expect(problem).to_contain_text("You gave 99. Not yet.")
    saved = results(save(page, server, name), tmp_path)
    assert saved["largest_rate"].startswith("wrong (That")

    page = reopen(page, new_page, server, name)
    expect(page.get_by_text("You chose “Hopping")).to_be_visible()
    expect(page.get_by_text("You gave")).to_be_visible()
    for _ in range(2):
        lab.run_all(page, 0)
        expect(page.locator(".ll-chosen")).to_contain_text("Hopping")
        expect(page.locator(".ll-question .reply")).to_contain_text("Yes.")
        expect(page.get_by_label("Answer")).to_have_value("99")
        expect(page.locator(".problem .question")).to_have_text(second)
        expect(page.locator(".problem .reply")).to_contain_text("Not yet.")
        page.locator(".ll-option").first.click()
        expect(page.locator(".ll-question .reply")).to_contain_text("A is not right.")
        notebook = save(page, server, name)
        assert results(notebook, tmp_path) == saved
        assert "You chose “Hopping" in str(notebook) and "You gave `99`" in str(notebook)


@pytest.mark.parametrize("path", SAVED_WITH_ANSWERS, ids=lambda path: path.parts[-3])
def test_the_answers_in_each_formats_saved_notebook_are_shown_and_kept(
    new_page, server, tmp_path, path
):
    before = json.loads(path.read_bytes())
    lab.call(server, "PUT", "contents/old.ipynb", {"type": "notebook", "content": before})
    lab.open_lesson(page := new_page(), server, "old.ipynb")
    lab.run_all(page, sum("@demo(" in source(cell) for cell in before["cells"]))
    records = [record for record in work_in(path).values() if record.status != "unattempted"]
    assert {record.kind for record in records} == {"check", "predict", "practise"}
    for record in records:
        task = page.locator(f"[data-name={record.name}]")
        if record.kind == "predict":
            expect(task.locator(".reply b")).to_have_text(
                "Yes." if record.status == "right" else "No."
            )
            task.locator(".ll-option:not(.ll-chosen)").first.dispatch_event("click")
        if record.kind == "practise":
            expect(task.locator(".reply")).to_contain_text(record.mistakes[-1])
    assert results(save(page, server, "old.ipynb"), tmp_path) == results(before, tmp_path)


def test_the_saved_still_follows_a_correction_or_says_that_it_is_out_of_date(new_page, server):
    def stills():
        *_, picture, caption = save(page, server, name)["cells"][2]["outputs"]
        return picture["data"]["image/png"], caption["data"]["text/plain"]

    def answer(formula):
        lab.run_cell(page, "def line", DEMO[1].replace("w * x", formula))

    page, name = new_page(), lab.upload(server, *DEMO)
    lab.open_lesson(page, server, name)
    lab.run_all(page, 1)
    wrong_picture, caption = stills()
    assert caption == "height 6"

    page.reload()  # after which JupyterLab itself no longer knows which outputs to replace
    expect(page.locator(".ll-caption")).to_have_text("height 6")
    answer("w * x + b")
    expect(page.locator(".ll-caption-still")).to_contain_text("height 16")
    right_picture, caption = stills()
    assert caption == "height 16" and right_picture != wrong_picture

    page = reopen(page, new_page, server, name)
    lab.run_cell(page, "import check")
    answer("w * x + b")
    expect(page.get_by_text("Your line gives the right answer")).to_be_visible()
    assert stills() == (right_picture, "height 16")
    answer("w * x - b")
    expect(page.locator(".ll-caption-still")).to_contain_text("out of date")
    assert "out of date" in stills()[1]


def test_a_copy_saved_by_jupyterlab_is_updated_with_a_warning(
    new_page, tmp_path, monkeypatch, capsys
):
    (tmp_path / "my-lessons").mkdir()
    path = tmp_path / "my-lessons" / RELEASED[1].name
    path.write_bytes(RELEASED[1].read_bytes())
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "RUNTIME"))
    with lab.serve(["start"], tmp_path) as server:
        page = new_page()
        lab.open_lesson(page, server, path.name)
        lab.run_cell(page, "import numpy as np", "mine = 1")
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
        ):
            lab.menu(page, "File", "Save Notebook")
        main(["update", str(path.parent)])
    said = capsys.readouterr().out
    assert "JupyterLab is running" in said and said.count("Your version is kept") == 1
    assert all(words in path.read_text(encoding="utf-8") for words in ("mine = 1", "two_steps"))
