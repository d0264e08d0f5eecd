"""`lecturelib report`."""

import csv
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lecturelib.cli import main
from lessonkit.course.notebook_file import load, source

from .hand_in import notebook_of, record, save, write
from .test_update import RELEASED

ONE = "01_gradient_descent_1d"


@pytest.fixture
def report(launch, capsys):
    def run(*options):
        main(["report", "in", "--csv", "out.csv", "--html", "out.html", *options])
        with open("out.csv", encoding="utf-8-sig", newline="") as file:
            rows = {row["Student"]: row for row in csv.DictReader(file)}
        return re.sub(" +", " ", capsys.readouterr().out), rows

    return run


def test_who_has_done_what_and_what_is_hardest(report):
    save("in/Ann/01.ipynb", "01", descend=["right", "one step"], loss_slope=["right"])
    save("in/Ann/02.ipynb", "02", add_bias=["wrong", "ones last"])
    save("in/Bo/a.ipynb", "01", descend=["wrong", "stale slope", "one step"], two_steps=["right"])
    save("in/Cy/a.ipynb", "01", descend=["wrong", "one step"], rate_of_one=["wrong", "Zero"])
    said, rows = report()
    assert "Student 01 02 Exercises Predictions Problems" in said
    for row in ("Ann 2/2 0/1 2/3 0/0 0/0", "Bo 0/1 - 0/1 0/0 1/1", "Cy 0/1 - 0/1 0/1 0/0"):
        assert f"\n{row}" in said
    hardest = "01 descend 2 1 0 0 one step (3); stale slope (1)\n02 add_bias 1 0 0 0 ones last (1)"
    assert hardest in said and "01 rate_of_one 1 0 0 2 Zero (1)" in said
    assert rows["Ann"]["check descend"] == "right (one step)"
    assert (rows["Ann"]["Exercises right"], rows["Bo"]["Problems right"]) == ("2", "1")
    assert (rows["Bo"]["check loss_slope"], rows["Bo"]["check add_bias"]) == ("not attempted", "")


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
    assert "Damaged:\n 007/half.ipynb\n 007/odd.ipynb\n" in said
    assert list(rows) == ["'007", "'=1+1", "Zoë\x1b[2J"] and "\x1b" not in said
    assert not Path("ran").exists()


def test_only_a_report_is_ever_overwritten(report, refusal):
    assert "no saved lessons" in refusal("report", "in")
    save(f"in/{ONE}.ipynb", "01")
    assert report() == report()
    Path("marks.csv").write_text("Student,Mark")
    for option in ("--csv", "--html"):
        assert "is not a report" in refusal("report", "in", option, "marks.csv")
    assert "is not a report" in refusal("report", "in", "--csv", "new.csv", "--html", "out.csv")
    assert "same file" in refusal("report", "in", "--csv", "new.csv", "--html", "./new.csv")
    assert not Path("new.csv").exists()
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


def page():
    return BeautifulSoup(Path("out.html").read_bytes(), "html.parser")


def exam(score, topics=None, mistakes=()):
    return record("mock_exam", "paper", "right", mistakes, {"score": score, "topics": topics})


def test_every_kind_of_task_is_in_the_text_the_spreadsheet_and_the_page(report):
    ann = [
        record("ask", "why", "wrong", ["because"]),
        record("derive", "slope", "right", ["gap 1: shown"]),
        record("revise", "mix", "wrong", ["ask why"], {"score": [3, 4]}),
        exam([7, 10], {"Ridge": [1, 4], "Odds": [6, 6]}, ["practise two_steps"]),
    ]
    bo = [record("ask", "why"), exam([2.5, 10], {"Ridge": [2.5, 10]}, ["practise two_steps"])]
    earlier = notebook_of(exam([1, 10], {"Ridge": [1, 10]}))
    write("in", {"Ann/a.ipynb": notebook_of(*ann), "Bo/a.ipynb": notebook_of(*bo)})
    write("in", {"Ann/a-Copy1.ipynb": earlier, "Bo/old/a.ipynb": earlier})
    said, rows = report()
    assert (
        "Questions Derivations Mixed practice Mock exams\nAnn - - - 0/1 1/1 3 of 4 7 of 10" in said
    )
    for line in ("other why 1 0 1 0 because (1)", "01 two_steps 2", "Ridge 25% 3.5 of 14 2\nOdds"):
        assert f"\n{line}" in said

    assert list(rows["Ann"])[:4] == [
        "Student",
        "Exercises right",
        "Predictions right",
        "Problems right",
    ]
    assert [rows["Ann"][f"Mixed practice {part}"] for part in ("score", "out of")] == ["3", "4"]
    assert rows["Bo"]["mock_exam paper"] == "2.5 of 10 (practise two_steps)"
    assert (rows["Ann"]["topic Odds"], rows["Bo"]["topic Odds"]) == ("6 of 6", "")
    assert rows["Bo"]["Files counted"] == "Bo/a.ipynb; Bo/old/a.ipynb"

    words = page().get_text(" ", strip=True)
    for phrase in ("other why 1 of 2 wrong", "gap 1: shown (1)", "Ridge 25%", "3 of 4 7 of 10"):
        assert phrase in words


@pytest.mark.parametrize(
    "score", [None, "=1", [1], [1, 0], [3, 2], [-1, 2], ["1", "2"], [float("nan"), 2], [1, 10**400]]
)
def test_a_score_that_makes_no_sense_is_left_out(report, score):
    odd = [exam(score, {"Odds": score}), record("revise", "mix", answer=score), record("=1", "x")]
    write("in", {f"{ONE}.ipynb": notebook_of(*odd)})
    row = report()[1]["in"]
    assert row["mock_exam paper"] == row["revise mix"] == "no score"
    assert not [heading for heading in row if heading.startswith(("topic", "="))]


def test_the_page_draws_each_position_to_scale_and_keeps_text_as_text(report):
    markup = "<script>\ud800"
    for name, results in {"Ann": ["wrong", markup], "Bo": ["wrong"], "Cy & co": ["right"]}.items():
        save(f"in/{name}/{ONE}.ipynb", "01", descend=results)
    write("in", {"Bo/exam.ipynb": notebook_of(exam([1, 2], {markup: [1, 2]}, [markup]))})
    report()
    bar = page().find(string="01 descend").find_next(class_="bar")
    widths = {part["class"][0]: part["style"] for part in bar("span")}
    assert widths == {"wrong": "flex-grow: 2", "right": "flex-grow: 1"}
    assert page().get_text().count("<script>") == 3 and page().find("th", string="Cy & co")
    assert not page().select("script, link, [src], [href]")


def test_a_class_list_shows_who_handed_in_nothing(report):
    save(f"in/leeann_12_345_{ONE}.ipynb", "01")
    write("in", {"ngbo_13_346_essay.pdf": b"%PDF", "poedi_14_text.html": b"<p>"})
    Path("class.txt").write_text("Ann Lee\nBo Ng\nCy Ode\n")
    said, rows = report("--students", "class.txt")
    assert list(rows) == ["Ann Lee", "Bo Ng", "Cy Ode", "poedi"]
    for sentence in (
        "Nothing handed in: Cy Ode.",
        "Handed in nothing that could be counted: Bo Ng; poedi.",
        "not found on the class list: poedi (14).",
        "ngbo_13_346_essay.pdf",
    ):
        assert sentence in said and sentence in page().get_text()
