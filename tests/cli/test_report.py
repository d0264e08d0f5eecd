"""`lecturelib report`."""

import csv
import json
import re
from pathlib import Path

import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course.hand_in import read_hand_in
from lessonkit.course.notebook_file import load, source

from .hand_in import save
from .test_update import RELEASED

ONE, TWO = "01_gradient_descent_1d", "02_bias_vs_no_bias"


@pytest.fixture
def report(launch, capsys):
    def run():
        main(["report", "in", "--csv", "out.csv"])
        with open("out.csv", encoding="utf-8-sig", newline="") as file:
            rows = {row["Student"]: row for row in csv.DictReader(file)}
        return re.sub(" +", " ", capsys.readouterr().out), rows

    return run


def test_who_has_done_what_and_what_is_hardest(report):
    save("in/Ann/a.ipynb", "01", descend=["right", "one step"], loss_slope=["right"])
    save("in/Ann/b.ipynb", "02", add_bias=["wrong", "ones last"])
    save("in/Bo/a.ipynb", "01", descend=["wrong", "stale slope", "one step"], two_steps=["right"])
    save("in/Cy/a.ipynb", "01", descend=["wrong", "one step"], rate_of_one=["wrong", "Zero"])
    said, rows = report()
    assert "Ann 2/2 0/1 2/3 0/0 0/0\nBo 0/1 - 0/1 0/0 1/1\nCy 0/1 - 0/1 0/1 0/0\n" in said
    hardest = "01 descend 2 1 0 0 one step (3); stale slope (1)\n02 add_bias 1 0 0 0 ones last (1)"
    assert hardest in said and "01 rate_of_one 1 0 0 2 Zero (1)" in said
    assert rows["Ann"]["check descend"] == "right (one step)"
    assert (rows["Ann"]["Exercises right"], rows["Bo"]["Problems right"]) == ("2", "1")
    assert (rows["Bo"]["check loss_slope"], rows["Bo"]["check add_bias"]) == ("not attempted", "")


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ([ONE, TWO, f"{ONE}-Copy1", "my go 1", f"before-update/{ONE}", f".cache/{ONE}"], ["in"]),
        (["first 1", "second 2"], ["in"]),
        ([f"Ann Lee_{ONE}", f"Ann Lee - {TWO}", f"bo_{ONE.upper()}", "bo_2"], ["Ann Lee", "bo"]),
        (["ann_lee_hw1", "ann_lee_hw2", "ann_ng_hw1", "bo-1"], ["ann_lee", "ann_ng", "bo"]),
        (["ann1", "bo1"], ["ann1", "bo1"]),
        ([ONE, "ann_hw1", "bo_hw1"], ["ann", "bo", "in"]),
        ([f"zip/Ann/my-lessons/{ONE}", "zip/Bo/x1", f"__MACOSX/zip/{ONE}"], ["Ann", "Bo"]),
        ([f"Ann/{ONE}", f"bo_{ONE}"], ["Ann", "bo"]),
    ],
)
def test_whose_a_file_is(tmp_path, files, students):
    for name in files:
        save(tmp_path / "in" / f"{name}.ipynb", "02" if name.endswith(("2", "bias")) else "01")
    assert list(read_hand_in(COURSE, tmp_path / "in")) == students


def test_a_notebook_of_the_first_release_gives_its_verdicts(report):
    notebook = load(RELEASED[1])
    first, second, _ = [cell for cell in notebook["cells"] if '\ncheck("' in source(cell)]
    first["outputs"][0]["data"]["text/plain"] = ["Right. Your `finite_difference` gives the right"]
    second["outputs"][0]["data"]["text/plain"] = ["Not yet. Only one step counts.\n", "\n"]
    Path("in").mkdir()
    Path("in/old.ipynb").write_text(json.dumps(notebook))
    row = report()[1]["in"]
    names = ["finite_difference", "descend", "loss_slope"]
    assert [row[f"check {name}"] for name in names] == ["right", "wrong", "not attempted"]


def test_damage_is_named_no_code_runs_and_names_stay_text(report):
    for name in ("=1+1", "007", "Zoë\x1b[2J"):
        save(f"in/{name}/{ONE}.ipynb", "01")
    save("in/007/odd.ipynb", "01", descend=["perfect"])
    Path("in/007/half.ipynb").write_text('{"cells": [')
    Path("in/007/checks").mkdir()
    Path("in/007/checks/descend.py").write_text("open('ran', 'w')  # descend")
    said, rows = report()
    assert "half.ipynb': it is damaged" in said and "odd.ipynb': it is damaged" in said
    assert list(rows) == ["'007", "'=1+1", "Zoë\x1b[2J"] and "\x1b" not in said
    assert not Path("ran").exists()


def test_only_a_report_is_ever_overwritten(report, refusal):
    assert "no saved lessons" in refusal("report", "in")
    save(f"in/{ONE}.ipynb", "01")
    assert report() == report()
    Path("marks.csv").write_text("Student,Mark")
    assert "is not a report" in refusal("report", "in", "--csv", "marks.csv")
    assert Path("marks.csv").read_text() == "Student,Mark"


def test_a_report_with_marks_added_is_kept(launch, capsys):
    save(f"in/{ONE}.ipynb", "01")
    main(["report", "in", "--csv", "week.csv"])
    marked = Path("week.csv").read_bytes().rstrip() + b",72\r\n"
    Path("week.csv").write_bytes(marked)
    Path("week.csv").chmod(0o600)
    for _ in range(2):
        main(["report", "in", "--csv", "week.csv"])
    (kept,) = Path().glob("week.*.csv")
    assert kept.read_bytes() == marked and capsys.readouterr().out.count(kept.name) == 1
    assert kept.stat().st_mode & 0o777 == 0o600
