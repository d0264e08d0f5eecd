"""`lecturelib update`, and what `start` does with old copies."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course.notebook_file import load, parse, source
from lessonkit.course.stamps import stamp, stamped
from lessonkit.course.updating.for_a_module import as_handed_out

from .. import course
from .copies import append, cell_of, sources

# Lesson 00 is exactly as it was shipped. Lesson 01 lacks its pictures, so it counts as begun.
RELEASED = sorted(Path(__file__).parents[1].glob("released/b81c7ef/saved/*.ipynb"))
BEGUN = course.path_of("08").name
AUTHORS = {"authors": [{"name": "The lecturer"}]}


@pytest.fixture
def mine(launch, tmp_path):
    """A student's folder: two lessons from the first release, and `BEGUN`, also out of date."""
    folder = Path(shutil.copytree(RELEASED[0].parent, tmp_path / "my-lessons"))
    earlier = load(COURSE.notebooks / BEGUN)
    earlier["cells"][0]["source"] = "# An earlier title"
    begun = stamped(earlier, earlier)
    begun["cells"][0]["metadata"]["tags"] = ["revise"]
    (folder / BEGUN).write_text(json.dumps(begun))
    return folder


def edit(path, cell_id, added):
    notebook = load(path)
    edited = append(cell_of(notebook, cell_id), added)
    path.write_text(json.dumps(notebook))
    return edited


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("lesson", COURSE.lessons(), ids=lambda path: path.name)
def test_a_new_copy_is_the_lesson_with_its_stamp(lesson):
    copy, original = parse(as_handed_out(COURSE, lesson)), load(lesson)
    assert copy["metadata"].pop("lecturelib") == stamp(original) and copy == original


def test_start_replaces_the_untouched_names_the_rest_and_opens_the_latest(launch, mine, capsys):
    shipped, older, newer = (mine / name for name in (RELEASED[0].name, RELEASED[1].name, BEGUN))
    for age, path in enumerate([shipped, newer, older]):
        os.utime(path, (10**9 - age, 10**9 - age))
    before = newer.read_bytes()
    assert f"--LabApp.default_url=/lab/tree/{newer.name}" in launch("start")
    said = capsys.readouterr().out
    assert (
        shipped.read_bytes() == as_handed_out(COURSE, COURSE.lessons()[0])
        and newer.read_bytes() == before
    )
    assert f"{newer.name} is out of date" in said and f"{older.name} is out of date" in said
    (backup,) = (mine / "before-update").iterdir()
    assert backup.read_bytes() == RELEASED[0].read_bytes() and backup.name in said


def test_start_leaves_a_copy_that_was_edited_and_refreshed(launch, tmp_path):
    launch("start")
    edit(path := tmp_path / "my-lessons" / COURSE.lessons()[0].name, "00-01", " For my class.")
    path.write_text(json.dumps(load(path) | {"metadata": load(path)["metadata"] | AUTHORS}))
    main(["refresh", str(path)])
    refreshed = path.read_bytes()
    launch("start")
    assert path.read_bytes() == refreshed and AUTHORS.items() <= load(path)["metadata"].items()


def test_a_copy_that_passes_for_untouched_is_kept_and_so_is_its_metadata(launch, tmp_path, capsys):
    """It has a stamp of its own making, as a fork's lesson has."""
    launch("start")
    edit(path := tmp_path / "my-lessons" / COURSE.lessons()[0].name, "00-01", " For my class.")
    notebook = load(path) | {"metadata": AUTHORS}
    path.write_text(theirs := json.dumps(stamped(notebook, notebook)))
    launch("start")
    (backup,) = tmp_path.glob("my-lessons/before-update/*")
    assert backup.read_text() == theirs and backup.name in capsys.readouterr().out
    assert AUTHORS.items() <= load(path)["metadata"].items()


def test_the_courses_own_folder_is_never_updated(launch, refusal, notebooks):
    edit(notebooks / COURSE.lessons()[0].name, "00-01", " Not refreshed yet.")
    before = everything(notebooks)
    launch("start", "notebooks")
    assert "the course's own lessons" in refusal("update", "notebooks")
    assert everything(notebooks) == before


def test_a_later_correction_reaches_copies_of_today(launch, notebooks, tmp_path, capsys):
    launch("start", "mine")
    for lesson, cell_id in zip(COURSE.lessons(), ["00-01", "01-01"]):
        edit(lesson, cell_id, " Corrected.")
    answer = edit(tmp_path / "mine" / COURSE.lessons()[1].name, "01-11", "  # my answer")
    launch("start", "mine")
    assert (
        load(tmp_path / "mine" / COURSE.lessons()[0].name)["cells"]
        == load(COURSE.lessons()[0])["cells"]
    )
    assert capsys.readouterr().out.count("is out of date") == 1
    main(["update", "mine"])
    updated = sources(load(tmp_path / "mine" / COURSE.lessons()[1].name))
    assert answer in updated and updated[1].endswith(" Corrected.")


def test_update_keeps_work_tells_of_a_clash_and_is_done_once(mine, capsys):
    path = mine / RELEASED[1].name
    answer = edit(path, "01-11", "  # my answer")
    imports = edit(path, "01-02", "\nimport math")
    before = path.read_bytes()
    main(["update"])
    said = capsys.readouterr().out
    assert said.count("Your version is kept") == 1 and "'import numpy as np'" in said
    assert "JupyterLab" not in said
    (backup,) = (mine / "before-update").glob("01*")
    assert backup.read_bytes() == before
    nbformat.validate(nbformat.read(path, as_version=4))
    assert answer in sources(load(path), "code") and imports in sources(load(path), "raw")[0]
    code = [source(cell) for cell in load(path)["cells"] if cell["cell_type"] == "code"]
    assert course.demos(course.execute(code)).keys() == course.demos(course.run("01")).keys()
    assert sources(load(mine / BEGUN)) == sources(load(course.path_of("08")))
    assert (mine / "glossary.ipynb").exists()
    once = everything(mine)
    main(["update"])
    assert everything(mine) == once and "already up to date" in capsys.readouterr().out


def test_what_cannot_be_updated_is_named_and_left(mine, refusal, capsys):
    damaged, foreign, good = (mine / name for name in (RELEASED[0].name, RELEASED[1].name, BEGUN))
    damaged.write_text("{")
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1")]), foreign)
    later = parse(as_handed_out(COURSE, COURSE.lessons()[2]))
    later["metadata"]["lecturelib"]["format"] += 1
    (mine / COURSE.lessons()[2].name).write_text(json.dumps(later))
    before = everything(mine)
    with pytest.raises(SystemExit):
        main(["update"])
    said = capsys.readouterr().out
    assert all(cause in said for cause in ("damaged", "none of the lesson's", "later version"))
    assert [path for path in before if path.read_bytes() != before[path]] == [good]
    assert "no lessons in" in refusal("update", "nowhere")


@pytest.mark.parametrize("event", ["a full disk", "a save"])
def test_nothing_is_lost_to_an_event_in_mid_write(mine, refusal, monkeypatch, event):
    path = mine / RELEASED[1].name
    expected = path.read_bytes() if event == "a full disk" else b"saved just now"

    def interrupt(_):
        if list(mine.glob(".01*.part")):
            if event == "a full disk":
                raise OSError(28, "No space left on device")
            path.write_bytes(expected)

    monkeypatch.setattr(os, "fsync", interrupt)
    assert "1 of your lessons" in refusal("update")
    assert path.read_bytes() == expected and not list(mine.glob(".*"))


@pytest.mark.parametrize("writes", range(1, 7))
def test_an_update_that_is_stopped_can_be_run_again(mine, monkeypatch, refusal, writes):
    answer = edit(mine / RELEASED[1].name, "01-11", "  # my answer")
    before, turns = everything(mine), iter(range(1, 99))

    def stop_once(_):
        if next(turns) == writes:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", stop_once)
    assert "stopped" in refusal("update")
    main(["update"])
    assert answer in sources(load(mine / RELEASED[1].name))
    assert sorted(everything(mine / "before-update").values()) == sorted(before.values())


def test_an_old_checks_file_that_hides_the_courses_is_named(mine, capsys):
    (mine / "checks").mkdir()
    for name in ("00_start_here.py", "week_3.py"):
        (mine / "checks" / name).write_text("EXERCISES = []")
    main(["update"])
    said = capsys.readouterr().out
    assert "00_start_here.py is used in place" in said and "week_3" not in said
