"""`lecturelib present`, as far as the moment when it becomes Voilà."""

import json
from pathlib import Path

import nbformat
import pytest

from lecturelib.course import COURSE
from lessonkit.cli.choosing import find
from lessonkit.course.notebook_file import load_to_run
from lessonkit.publish.talk.screens import role

from .. import course


@pytest.mark.parametrize(
    "wanted", ["1", "01", "01_gradient_descent_1d.ipynb", "gradient_descent_1d", "Descent 1D"]
)
def test_present_finds_a_lesson_by_number_or_name(launch, wanted):
    command = launch("present", "--port", "9001", wanted)
    assert command[-3:] == [f"--Voila.notebook_path={course.path_of('01')}", "--port", "9001"]


def test_a_file_wins_over_the_lesson_of_the_same_name(launch, tmp_path):
    launch("start", ".")
    assert (
        find(COURSE, COURSE.lessons()[1].name).resolve()
        == (tmp_path / COURSE.lessons()[1].name).resolve()
    )


def test_a_copy_in_my_lessons_is_taken_by_its_name_and_mentioned_otherwise(launch, capsys):
    launch("start")
    mine = Path("my-lessons", COURSE.lessons()[1].name).resolve()
    mine.write_bytes(mine.read_bytes() + b" ")
    assert launch("present", mine.name)[-1].endswith(f"={mine}")
    assert "not your own copy" not in capsys.readouterr().out
    assert launch("present", "1", "2")[-1] == f"--then={COURSE.lessons()[2]}"
    assert capsys.readouterr().out.count("not your own copy") == 1


@pytest.mark.parametrize("number", course.NUMBERS)
def test_every_derivation_is_on_a_screen(number):
    for cell in load_to_run(course.path_of(number)).cells:
        if r"\begin{aligned}" in cell.source and "<details>" not in cell.source:
            # The talk of 14 is full, and its teaching notes say that it gives only this result.
            assert role(cell) != "skip" or cell.id == "14-28w1", cell.id


def test_present_says_what_is_wrong_with_the_lesson(refusal, tmp_path):
    assert COURSE.lessons()[0].stem in refusal("present", "99")
    assert "more than one lesson" in refusal("present", "_")
    assert "no notebook at" in refusal("present", f"mistyped/{COURSE.lessons()[0].name}")
    for content in (b"plain words", b"[]", b"{}", b"\xff\xfe"):
        (tmp_path / "odd.ipynb").write_bytes(content)
        assert "not a Jupyter notebook" in refusal("present", "odd.ipynb")
    empty = json.dumps(nbformat.v4.new_notebook())
    (tmp_path / "empty.txt").write_text(empty)
    assert ".ipynb" in refusal("present", "empty.txt")
    (tmp_path / "empty.ipynb").write_text(empty)
    assert "nothing to show" in refusal("present", "empty.ipynb")


@pytest.mark.parametrize(
    ("kind", "source", "slide_type", "expected"),
    [
        ("markdown", "Words", "slide", "start"),
        ("markdown", "Words", "subslide", "start"),
        ("markdown", "## Heading", "-", "join"),
        ("markdown", "Words", "fragment", "reveal"),
        ("markdown", "## Exercise", "skip", "skip"),
        ("markdown", "## Remember to say", "notes", "skip"),
        ("markdown", "## Heading", "", "start"),
        ("markdown", "Words\n## Heading", None, "skip"),
        ("code", "x = 1\n\n@demo(a=A)\ndef f(ax, a): ...", None, "start"),
        ("code", "predict('it')", None, "start"),
        ("code", "# a comment\nmodel.predict(x)", None, "skip"),
    ],
)
def test_which_cells_are_in_a_talk(kind, source, slide_type, expected):
    metadata = {} if slide_type is None else {"slideshow": {"slide_type": slide_type}}
    cell = nbformat.from_dict({"cell_type": kind, "source": source, "metadata": metadata})
    assert role(cell) == expected


def test_present_takes_a_tilde_that_is_no_home_folder(launch, refusal, tmp_path):
    assert "no notebook at ~nobody_here/x" in refusal("present", "~nobody_here/x")
    (tmp_path / "~draft.ipynb").write_bytes(COURSE.lessons()[0].read_bytes())
    assert launch("present", "~draft.ipynb")[-1].endswith("~draft.ipynb")


def spoilt(value):
    """Each copy of this JSON with one part, at any depth, left out or of another type."""
    yield from (other for other in (None, 7, "x", [], {}) if type(other) is not type(value))
    if isinstance(value, dict):
        for key, part in value.items():
            yield {name: kept for name, kept in value.items() if name != key}
            yield from (value | {key: other} for other in spoilt(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in spoilt(part))


def test_a_spoilt_notebook_is_presented_or_refused_by_name(launch, tmp_path, capsys):
    slide = {"slideshow": {"slide_type": "slide"}}
    output = nbformat.v4.new_output("display_data", {"text/plain": "1"})
    cells = [
        nbformat.v4.new_markdown_cell("Words", metadata=slide),
        nbformat.v4.new_code_cell("predict('it')", outputs=[output]),
    ]
    whole = json.loads(json.dumps(nbformat.v4.new_notebook(cells=cells)))
    refused = []
    for notebook in [whole, whole | {"extra": 1}, {"cells": None}, *spoilt(whole)]:
        (tmp_path / "odd.ipynb").write_text(json.dumps(notebook))
        try:
            launch("present", "odd.ipynb")
        except SystemExit:
            assert "odd.ipynb" in capsys.readouterr().err
            refused.append(notebook)
    assert whole | {"cells": None} in refused
    assert whole not in refused and whole | {"extra": 1} not in refused
