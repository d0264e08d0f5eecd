"""Answers are kept in the notebook, where a student and `report` find them."""

import json

from playwright.sync_api import expect

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course.hand_in import read_hand_in

from ..cli.test_update import RELEASED
from . import lab

CELLS = [
    "from lecturelib.exercises import check, practise, predict",
    'check("line", lambda x, w, b: w * x)',
    'predict("rate_of_one")',
    'practise("largest_rate")',
]


def test_answers_outlast_a_reload_a_second_run_and_the_kernel(new_page, server, tmp_path):
    page, name = new_page(), lab.upload(server, *CELLS)

    def saved():
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and name in reply.url
        ):
            lab.menu(page, "File", "Save Notebook")
        content = lab.call(server, "GET", f"contents/{name}")["content"]
        (tmp_path / name).write_text(json.dumps(content))
        (work,) = read_hand_in(COURSE, tmp_path).values()
        return [str(result) for result in work.values()]

    lab.open_lesson(page, server, name)
    lab.run_all(page, 0)
    lab.run_cell(page, 'check("line"', 'check("line", lambda x, w, b: w * x + b)')
    page.get_by_role("button", name="Hopping").click()
    prediction, problem = page.locator(".ll-words-still").all()
    expect(prediction).to_contain_text("You chose “Hopping")
    expect(prediction).to_be_hidden()
    assert saved() == ["right (no bias)", "right", "not attempted"]

    page.reload()
    page.get_by_label("Answer").fill("9")
    page.keyboard.press("Enter")
    expect(problem).to_contain_text("You gave 9. Not yet.")
    lab.run_all(page, 0)
    expect(page.get_by_label("Answer")).to_have_value("")
    expect(prediction).to_contain_text("You chose “Hopping")
    expect(problem).to_contain_text("You gave 9. Not yet.")
    assert [result[:5] for result in saved()] == ["right", "right", "wrong"]

    page.close()
    lab.stop_kernels(*server)
    page = new_page()
    lab.open_lesson(page, server, name)
    expect(page.get_by_text("You chose “Hopping")).to_be_visible()
    expect(page.get_by_text("You gave")).to_be_visible()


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
