"""The rules by which a copy is updated, on lessons of a few cells."""

import copy
import json
import subprocess
import sys
from dataclasses import replace

import nbformat
import pytest
from uv import find_uv_bin

from lecturelib.course import COURSE
from lessonkit.course.notebook_file import as_bytes, load, source
from lessonkit.course.stamps import stamp, stamped
from lessonkit.course.updating.history import history_of
from lessonkit.course.updating.merge import merge

from .. import course
from .copies import answer, append, cell_of, code_cell, released, sources, updated

EXERCISE = 'def double(x):\n    return ...\n\n\ncheck("double", double)'


def lesson(**cells):
    """A cell whose id starts with "p" is prose."""
    made = []
    for cell_id, text in cells.items():
        new_cell = nbformat.v4.new_markdown_cell if cell_id.startswith("p") else code_cell
        made.append(dict(new_cell(text), id=cell_id))
    notebook = {"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return stamped(notebook, notebook)


def merged(students, corrected):
    result, notes = merge(students, corrected, history_of(COURSE, "any.ipynb", students, corrected))
    nbformat.validate(nbformat.from_dict(copy.deepcopy(result)))
    assert merge(result, corrected, history_of(COURSE, "any.ipynb", result, corrected)) == (
        result,
        [],
    )
    return result, notes


def test_an_answer_stays_and_other_code_goes_beneath_the_courses():
    students = lesson(a="x = 1", b=EXERCISE, c="y = 2", p="Old words.")
    mine = [append(cell, "  # mine") for cell in students["cells"]]
    result, notes = merged(
        students, lesson(a="x = 10", b=f"{EXERCISE};", c="y = 2", p="New words.")
    )
    assert sources(result, "code") == ["x = 10", mine[1], mine[2]]
    kept = result["cells"][1]
    assert kept["cell_type"] == "raw" and source(kept).startswith("# Your version")
    assert source(kept).endswith(mine[0])
    assert sources(result, "markdown")[::2] == ["New words.", mine[3]] and len(notes) == 2


def test_their_edit_to_a_cell_that_we_dropped_is_kept_and_not_run():
    students = lesson(a="x = 1", b="print(x)", c="z = 3")
    append(students["cells"][1], "  # mine")
    result, _ = merged(students, lesson(c="z = 3"))
    assert sources(result, "code") == ["z = 3"] and "# mine" in sources(result, "raw")[0]


def test_a_corrected_cell_keeps_saved_answers_tags_and_screens():
    students = lesson(a='predict("q")', p="Old.")
    corrected = lesson(a='predict("q")  # new', p="New.")
    record = {"lecturelib": {"format": 2, "kind": "predict", "name": "q", "status": "wrong"}}
    saved = [{"output_type": "display_data", "data": {"text/plain": "B"}, "metadata": record}]
    students["cells"][0] |= {"outputs": saved, "metadata": {"tags": ["revise"], "note": "hard"}}
    students["cells"][1]["metadata"] = {"slideshow": {"slide_type": "slide"}}
    corrected["cells"][0]["metadata"] = {"tags": ["course"], "jupyter": {"source_hidden": True}}
    corrected["cells"][1]["metadata"] = {"slideshow": {"slide_type": "skip"}}
    question, prose = merged(students, corrected)[0]["cells"]
    assert source(question).endswith("# new") and question["outputs"] == saved
    assert question["metadata"] == {
        "tags": ["revise", "course"],
        "note": "hard",
        "jupyter": {"source_hidden": True},
    }
    assert source(prose) == "New." and prose["metadata"] == students["cells"][1]["metadata"]


@pytest.mark.parametrize("damage", [{"status": "perfect"}, {"status": "wrong", "mistakes": None}])
def test_an_output_with_a_damaged_record_is_kept(damage):
    record = {"lecturelib": {"format": 2, "kind": "predict", "name": "q", **damage}}
    saved = [{"output_type": "display_data", "data": {"text/plain": "B"}, "metadata": record}]
    students = lesson(fixed='predict("q")', dropped='predict("r")', p="Words.")
    cell_of(students, "fixed")["outputs"] = saved
    cell_of(students, "dropped")["outputs"] = saved
    result, _ = merged(students, lesson(fixed='predict("q")  # new', p="Words."))
    assert sources(result, "code") == ['predict("q")  # new', 'predict("r")']
    assert cell_of(result, "fixed")["outputs"] == cell_of(result, "dropped")["outputs"] == saved


def test_their_cell_stays_under_its_own_when_we_add_move_and_drop_cells():
    students = lesson(pa="a", pb="b", pc="c", pd="d")
    students["cells"].insert(1, code_cell("mine = 1"))
    result, notes = merged(students, lesson(pa="a", pnew="new", pd="d", pb="b2"))
    assert sources(result) == ["a", "mine = 1", "new", "d", "b2"] and not notes


def test_what_they_deleted_or_moved_stays_so_unless_it_is_corrected_or_needed():
    students = lesson(pa="a", pb="b", pc="c", x="x = 1", pd="d")
    students["cells"] = [students["cells"][k] for k in (4, 0)]
    corrected = {"pa": "a", "pb": "b2", "pc": "c", "x": "x = 1", "pd": "d"}
    assert sources(merged(students, lesson(**corrected))[0]) == ["d", "a", "b2"]
    result, notes = merged(students, lesson(**corrected, y="print(x)"))
    assert sources(result) == [*corrected.values(), "print(x)"] and "back in order" in notes[0]


@pytest.mark.parametrize(
    ("mine", "runs"),
    [
        ("print(new_and_old)", True),
        ("print(math.pi, tau)", True),  # one import is the course's, one the student's
        ("[old for old in range(3)]", True),
        ("import os", True),
        ("%pwd", True),
        ("print(helper(), floor(2.5))", True),
        ("%time print(old)", False),
        ("%%time\nprint(old)", False),
        ("old = old + 1", False),
        ("old += 1", False),
        ("old = 3\nprint(old)", True),
        ("print(old)", False),
        ("def f():\n    return old\nf()", False),
        ("new = None", False),
    ],
)
def test_their_own_code_runs_unless_it_would_stop_the_lesson(mine, runs):
    students = lesson(a="import math, os\nold = new_and_old = 1", b="pass")
    append(
        students["cells"][0], "\nfrom math import *\nfrom math import tau\ndef helper(): return 1"
    )
    students["cells"].insert(1, code_cell(mine))
    result, _ = merged(students, lesson(a="import os\nnew = new_and_old = 2", b="os.sep * new"))
    assert (mine in sources(result, "code")) == runs
    assert sum(text.endswith(mine) for text in sources(result)) == 1
    course.execute([text for text in sources(result, "code") if not text.startswith("%")])


def test_an_answer_keeps_the_imports_that_it_needs():
    students = lesson(a="check = print", b=EXERCISE)
    append(students["cells"][0], "\nimport operator")
    students["cells"][1]["source"] = EXERCISE.replace("...", "operator.add(x, x)")
    result, _ = merged(students, lesson(a="check = print  # new", b=EXERCISE))
    assert course.execute(sources(result, "code"))["double"](4) == 8


def test_their_lines_in_an_unchanged_cell_or_beside_an_answer_cannot_stop_the_lesson():
    students = lesson(a="check = print\nold = 1", b="x = 1", c=EXERCISE, d="pass")
    append(students["cells"][1], "\nprint(old)")
    beside = "\ntwice = double(old)\nprint(twice)\nnew = None\nfine = double(2)"
    students["cells"][2]["source"] = EXERCISE.replace("...", "x + x") + beside
    result, notes = merged(
        students, lesson(a="check = print\nnew = 1", b="x = 1", c=EXERCISE, d="-new")
    )
    assert course.execute(sources(result, "code"))["fine"] == 4 and len(notes) == 2
    assert all(line in "".join(sources(result)) for line in ["print(old)", *beside.split("\n")])


def test_their_cell_follows_what_it_needs_into_a_cell_that_we_split_off():
    students = lesson(a="x = 1\ny = 2", p="Words.")
    students["cells"][1:1] = [code_cell("z = y"), code_cell("print(z)")]
    result, notes = merged(students, lesson(a="x = 1", b="y = 2", p="Words."))
    assert sources(result) == ["x = 1", "y = 2", "z = y", "print(z)", "Words."] and not notes


def test_an_answer_that_was_moved_into_a_corrected_cell_still_runs():
    students = lesson(a="check = print", b=EXERCISE)
    append(students["cells"][0], "\n" + source(students["cells"].pop()).replace("...", "x + x"))
    result, _ = merged(students, lesson(a="check = print  # new", b=EXERCISE))
    assert course.execute(sources(result, "code"))["double"](4) == 8


def renumbered(path):
    notebook = load(path)
    for number, cell in enumerate(notebook["cells"]):
        cell["id"] = str(number)
    path.write_bytes(as_bytes(notebook))


def stripped_and_saved_on_windows(path):
    notebook = load(path) | {"metadata": {}, "nbformat_minor": 4}
    for cell in notebook["cells"]:
        del cell["id"]
        cell |= {"metadata": {}, "source": f"{source(cell)}\n".replace("\n", "\r\n")}
    path.write_bytes(as_bytes(notebook))


def tool(package, *arguments):
    """In an environment of its own: jupytext would change the JupyterLab of the other tests."""
    run = [find_uv_bin(), "tool", "run", "-q", "--python", sys.executable, package]
    subprocess.run([*run, *arguments], check=True)


def reformatted(path):
    tool("ruff@0.17.8", "format", "-q", "--isolated", "--line-length", "60", path)


def through_jupytext(form):
    def round_trip(path):
        text = path.with_name(f"text.{form.partition(':')[0]}")
        tool("jupytext@1.19.8", "-q", "--to", form, "--output", text, path)
        path.unlink()
        tool("jupytext@1.19.8", "-q", "--to", "ipynb", "--output", path, text)

    round_trip.__name__ = form
    return round_trip


@pytest.mark.parametrize("commit", ["b81c7ef", "baab55e", "today"])
@pytest.mark.parametrize(
    "change",
    [
        renumbered,
        stripped_and_saved_on_windows,
        reformatted,
        *map(through_jupytext, ["py:percent", "md", "md:myst"]),
    ],
)
@pytest.mark.slow
def test_what_a_tool_changes_is_not_an_edit(tmp_path, commit, change):
    corrected = load(course.path_of("08"))
    students = copy.deepcopy(corrected) if commit == "today" else released(commit, "08")
    answer(cell_of(students, "08-14"))
    append(cell_of(students, "08-21"), "\n# my comment")
    (path := tmp_path / "08.ipynb").write_bytes(as_bytes(students))
    change(path)
    result, _ = updated(load(path), "08")
    live = [cell for cell in result["cells"] if cell["cell_type"] != "raw"]
    assert [cell["id"] for cell in live] == [cell["id"] for cell in corrected["cells"]]
    assert len(result["cells"]) - len(live) <= 1
    assert "..." not in source(cell_of(result, "08-14"))
    assert "".join(sources(result)).count("# my comment") == 1
    for cell, shipped in zip(live, corrected["cells"]):
        assert cell["metadata"]["slideshow"] == shipped["metadata"]["slideshow"]


def test_two_cells_of_theirs_that_each_need_a_lost_name_are_both_set_aside():
    students = lesson(a="table = [1, 2]", b="print(1)")
    students["cells"][1:1] = [code_cell("table = table[1:]"), code_cell("table = table * 2")]
    result, _ = merged(students, lesson(a="rows = [1, 2]", b="print(1)"))
    assert sources(result, "code") == ["rows = [1, 2]", "print(1)"]
    assert len(sources(result, "raw")) == 2


def test_a_decorator_is_switched_off_with_its_function():
    students = lesson(a="x = 1", b=EXERCISE)
    students["cells"][1]["source"] = f"@staticmethod\ndef mine():\n    return x\n\n{EXERCISE}"
    result, _ = merged(students, lesson(a="z = 1", b=EXERCISE))
    assert source(result["cells"][1]).startswith("# @staticmethod")


def test_a_kept_cell_does_not_make_an_updated_copy_look_like_an_old_release(tmp_path):
    old, new = lesson(a="x = 1", b='predict("q")'), lesson(a="x = 1")
    (releases := tmp_path / "releases.json").write_text(
        json.dumps({"any.ipynb": {"stamps": [stamp(old)], "loose": {}}})
    )
    updated_copy = stamped(old, new)
    history = history_of(replace(COURSE, releases=releases), "any.ipynb", updated_copy, new)
    assert history.origin == stamp(new)
