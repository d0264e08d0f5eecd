"""Notebooks that were really saved, in each stored format, work with today's course."""

import csv
import shutil
from pathlib import Path

import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course.lesson import checked_functions
from lessonkit.course.notebook_file import as_bytes, load, source
from lessonkit.course.record import Record

from .. import course
from ..cli.copies import append, cell_of, sources
from .rerun import assert_runs_as_saved

SAVED = sorted(Path(__file__).parent.glob("*/saved/*.ipynb"))

NO_KNOWN_SLIP = "That is no slip that we know. Check each step, or compare with the working."
UNRECOGNISED = "That is not a mistake that we recognise. Check each step, or see the working."
# What `report` should say of each saved notebook's tasks.
RESULTS = {
    "b81c7ef/00_start_here": {
        "check line": "not attempted",
        "predict wiggly_curve": "not attempted",
    },
    "b81c7ef/01_gradient_descent_1d": {
        "check finite_difference": "not attempted",
        "check descend": "not attempted",
        "check loss_slope": "not attempted",
        "predict secant_limit": "not attempted",
        "predict rate_of_one": "not attempted",
        "predict change_of_units": "not attempted",
    },
    "baab55e/01_gradient_descent_1d": {
        "check finite_difference": "right (rise only)",
        "check descend": "not attempted",
        "check loss_slope": "not attempted",
        "predict secant_limit": "wrong (It shrinks to 0 too)",
        "predict rate_of_one": "right",
        "predict change_of_units": "not attempted",
        "practise derivative_by_rules": f"wrong ({NO_KNOWN_SLIP})",
        "practise two_steps": "not attempted",
        "practise slope_of_the_loss": "not attempted",
        "practise largest_rate": "not attempted",
    },
}
# The same answers were given again, but the words for an unknown slip had changed.
RESULTS["format-3/01_gradient_descent_1d"] = RESULTS["baab55e/01_gradient_descent_1d"] | {
    "practise derivative_by_rules": f"wrong ({UNRECOGNISED})"
}


def label(saved):
    return f"{saved.parents[1].name}/{saved.stem}"


@pytest.fixture(params=SAVED, ids=label)
def saved(request):
    return request.param


@pytest.fixture
def copy(saved, tmp_path, monkeypatch):
    """The saved notebook, in a student's folder that has nothing else."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ann").mkdir()
    return Path(shutil.copy(saved, tmp_path / "ann"))


def reported(copy):
    """What `report` says of each task, by the heading of its column."""
    main(["report", str(copy.parent), "--csv", "report.csv"])
    with open("report.csv", encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    kinds = ("check ", "predict ", "practise ")
    return {heading: result for heading, result in row.items() if heading.startswith(kinds)}


def attempted(results):
    return {task: result for task, result in results.items() if result != "not attempted"}


def outputs_with_answers(notebook):
    found = []
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            record = Record.in_output(output)
            if record and record.status != "unattempted":
                found.append(output)
    return found


def test_every_saved_notebook_is_here_and_has_its_results_listed():
    assert {label(saved) for saved in SAVED} == RESULTS.keys()


def test_its_code_prints_and_captions_what_it_saved(copy):
    assert_runs_as_saved(load(copy))


def test_report_reads_its_records(saved, copy):
    assert reported(copy) == RESULTS[label(saved)]


def test_update_keeps_its_work(saved, copy, tmp_path, monkeypatch):
    # A correction to every cell of code makes even a copy of today's lesson out of date.
    lesson = load(COURSE.notebooks / copy.name)
    for cell in lesson["cells"]:
        if cell["cell_type"] == "code":
            append(cell, "\n# corrected")
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / copy.name).write_bytes(as_bytes(lesson))
    with monkeypatch.context() as patch:
        patch.setitem(vars(COURSE), "notebooks", tmp_path / "course")  # the course is frozen
        main(["update", str(copy.parent)])

    before = load(saved)
    after = load(copy)
    work = attempted(RESULTS[label(saved)])
    expected = {cell["id"]: source(cell) for cell in lesson["cells"]}
    for cell in before["cells"]:
        if any(f"check {exercise}" in work for exercise in checked_functions(cell)):
            expected[cell["id"]] = source(cell)
    assert {cell_id: source(cell_of(after, cell_id)) for cell_id in expected} == expected
    assert outputs_with_answers(after) == outputs_with_answers(before)
    assert attempted(reported(copy)) == work
    assert course.demos(course.execute(sources(after, "code")))
    (backup,) = copy.parent.glob("before-update/*")
    assert backup.read_bytes() == saved.read_bytes()


def test_revision_that_was_downloaded_from_the_website_is_reported_on_and_kept(
    tmp_path, monkeypatch, capsys
):
    saved = Path(__file__).with_name("format-3") / "saved/17_revision.ipynb.json"
    monkeypatch.chdir(tmp_path)
    copy = Path(shutil.copy(saved, "17_revision.ipynb"))
    main(["report", "."])
    assert "0/1 1 of 1 7 of 70" in " ".join(capsys.readouterr().out.split())

    lesson = load(course.path_of("17"))
    for cell in lesson["cells"]:
        append(cell, "\n# corrected")
    Path("course").mkdir()
    Path("course", copy.name).write_bytes(as_bytes(lesson))
    monkeypatch.setitem(vars(COURSE), "notebooks", tmp_path / "course")
    main(["update", "."])
    assert all(text.endswith("# corrected") for text in sources(load(copy)))
    assert outputs_with_answers(load(copy)) == outputs_with_answers(load(saved)) != []
