"""`lecturelib sheet`, with a choice of items, and for exams."""

import re
import shlex
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lecturelib.cli import main
from lecturelib.course import COURSE
from lecturelib.exercises import Derivation, Problem, Question

from .. import course
from . import own_lesson
from .own_lesson import AWKWARD, PATH


@pytest.fixture(autouse=True)
def lesson(launch):
    own_lesson.write()


def sheet(line):
    main(["sheet", *shlex.split(line)])


def read(name):
    return BeautifulSoup(Path(name).read_bytes(), "html.parser")


def exam(line):
    """The paper and the mark scheme."""
    sheet(f"{line} --exam --output e.html")
    return read("e.html"), read("e-mark-scheme.html")


def seed_in(mark_scheme):
    return re.search(r"Seed (\d+)", mark_scheme.text)[1]


def files():
    return {path.name: path.read_bytes() for path in Path().glob("*.html")}


def test_a_paper_has_what_was_chosen_in_that_order_with_its_marks():
    choice = "--choose Which_Falls=1, halve=5,explain_a_split --choose least_square 01-derivation"
    paper, scheme = exam(f"01 {PATH} {choice} --title 'A <b> test' --instructions '<i>One hour'")
    openings = ["Which line", "Halve", "Why do we", "We shall", "A model with a bias"]
    for section, opening in zip(paper("section"), openings, strict=True):
        assert section.p.text.startswith(opening)
    marks = [int(re.search(r"\d+", each.text)[0]) for each in paper(class_="marks")]
    assert marks == [1, 5, 3, 4, 6]
    assert "Total: 19 marks" in paper.text and "Total: 19 marks" in scheme.text
    assert paper.h1.text == paper.title.text == "A <b> test" and "<i>One hour" in paper.text
    assert COURSE.title in paper.text and AWKWARD in paper.text and not paper("script")
    assert paper.img["src"].startswith("data:image/png") and "rises" in paper.img["alt"]


def test_only_the_mark_scheme_has_the_answers():
    paper, scheme = exam(PATH)
    answers = ["Answer:", "It goes down", "power rule", "chain rule", "at three", "Use them once"]
    assert [words for words in answers if words in paper.text] == []
    assert [words for words in answers if words not in scheme.text] == []
    assert "Now set the derivative" in paper.text and "Heads or tails" not in paper.text
    assert "Type a formula" not in paper.text and "here or on paper" not in paper.text


def test_a_mark_scheme_shares_out_the_marks_and_lists_the_slips():
    _, scheme = exam(f"{PATH} --choose halve=5 explain_a_split=7 least_square=6")
    problem, written, derivation = scheme("section")
    assert "2 marks for the method, and 3 marks for the answer" in problem.text
    assert "within 0.005 of" in problem.text
    assert [cell.text for cell in problem("td")] == [str(2 * int(problem.mn.text)), AWKWARD]
    assert "an equal share of the 7 marks" in written.text
    assert "3 marks for each part" in derivation.text


def test_an_item_has_its_own_lessons_macros_and_picture_files():
    own_lesson.write_with_a_macro_and_a_picture_file()
    _, scheme = exam(f"01 {PATH} --choose two_steps toss largest_rate")
    assert "In ℝ" in scheme.text and scheme.img["src"].startswith("data:image/png")


def test_each_version_has_its_own_numbers_and_its_own_answers(capsys):
    sheet(f"{PATH} --choose halve toss --versions 3 --output e.html")
    numbers = set()
    for letter in "ABC":
        paper, scheme = read(f"e-{letter}.html"), read(f"e-{letter}-mark-scheme.html")
        numbers.add(number := int(paper.section.mn.text))
        assert f"Answer: {number / 2:g}." in scheme.section.text
        label = re.search(rf"Exam \w+, version {letter}", paper.text)[0]
        assert label in scheme.text
    said = capsys.readouterr().out
    assert len(numbers) == 3 and "toss has too few" in said and "halve has" not in said


@pytest.mark.parametrize("options", ["--exam", "--versions 2", "--choose halve=3"])
def test_the_seed_stands_only_in_the_mark_scheme(options, capsys):
    sheet(f"{PATH} {options}")
    schemes = [name for name in files() if "mark-scheme" in name]
    (seed,) = {seed_in(read(name)) for name in schemes}
    papers = [content.decode() for name, content in files().items() if name not in schemes]
    assert int(seed) > 2**64 and len(papers) == len(schemes)
    assert seed not in "".join([*papers, *files(), *capsys.readouterr()])


def test_the_mark_schemes_command_prints_the_same_exam_again():
    sheet(f'01 {PATH} --choose two_steps=3 which_falls halve --versions 2 --title "Ann\'s test"')
    before = files()
    command = read(next(name for name in before if "mark-scheme" in name)).pre.text
    for name in before:
        Path(name).unlink()
    main(shlex.split(command)[1:])
    assert files() == before and len(before) == 4


def test_a_changed_question_changes_the_exams_code():
    paper, scheme = exam(f"{PATH} --choose halve")
    own_lesson.write(checks=own_lesson.CHECKS.replace("randint(1, 9999)", "randint(-9, -1)"))
    again, _ = exam(f"{PATH} --choose halve --seed {seed_in(scheme)}")
    assert re.search(r"Exam \w{6}\.", paper.text)[0] not in again.text


@pytest.mark.parametrize("output", ["", "--output e.html"])
def test_a_second_exam_is_new_and_loses_nothing_of_the_first(output):
    sheet(f"{PATH} --choose halve=2 {output}")
    first = set(files().values())
    sheet(f"{PATH} --choose halve=2 {output}")
    assert first < set(files().values())
    assert len({seed_in(read(name)) for name in files() if "mark-scheme" in name}) == 2


def test_a_sheet_can_have_a_title_and_a_choice_and_warns_of_its_seed(capsys):
    sheet(f"{PATH} --title Homework --choose next_toss halve --answers")
    page = read("answers-week_3-seed-1.html")
    assert page.h1.text == "Homework: worked answers" and len(page("aside")) == 2
    assert "add --exam" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--choose halv", "Did you mean halve?"),
        ("--choose halve=0", "whole number of marks"),
        ("--choose halve=2.5", "whole number of marks"),
        ("--choose halve = 2", "Write NAME=5"),
        ("--choose halve halve=2", "chosen twice"),
        ("--choose ,", "needs a name"),
        ("--versions 0", "from 1 to 26"),
        ("--versions 27", "from 1 to 26"),
        ("--exam --seed 7", "can be guessed"),
        ("--exam --output week", "is a folder"),
        ("--versions 2 --output e.html", "e-B.html exists, and is not a sheet"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_is_written(refusal, options, message):
    Path("e-B.html").write_text("my work")
    assert message in refusal("sheet", PATH, *options.split())
    assert files() == {"e-B.html": b"my work"}


def test_a_name_that_means_two_things_is_refused(refusal):
    own_lesson.write(['practise("two_steps")'], own_lesson.CHECKS.replace("toss", "two_steps"))
    assert "in 01_gradient" in refusal("sheet", "01", PATH, "--choose", "two_steps")


@pytest.mark.slow
def test_everything_in_the_course_is_listed_and_can_be_printed(capsys):
    sheet(" ".join([*course.NUMBERS, "--list"]))
    listed = dict(re.findall(r"^  (\S+) +\w+ +(\d+) marks", capsys.readouterr().out, re.M))
    in_checks = {
        name for kind in (Problem, Question, Derivation) for name in course.catalogue(kind)
    }
    assert in_checks < set(listed) and not files()
    paper, scheme = exam(" ".join([*course.NUMBERS, "--choose", *listed]))
    assert len(paper("section")) == len(scheme("aside")) == len(listed)
    assert f"Total: {sum(map(int, listed.values()))} marks" in paper.text
    assert not scheme("merror") and "\\" not in "".join(each.text for each in scheme("section"))


def test_the_manuals_commands_work():
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / name).read_text("utf-8") for name in ("exams.md", "quizzes.md"))
    commands = re.findall(r"^\S*uv run lecturelib (.+)", manual.replace("\\\n", ""), re.M)
    for command in commands:
        main(shlex.split(command, comments=True))
    assert {"midterm-C-mark-scheme.html", "sheet-01-02-seed-7.html"} < set(files())
    assert Path("quiz.xml").exists() and Path("quiz-01-10.zip").exists()


def test_the_rubrics_marks_add_up():
    manual = (Path(__file__).parents[2] / "docs/exams.md").read_text("utf-8")
    marks = re.findall(r"^\| [^|]+ \| (\d+) \|", manual.partition("### The rubric")[2], re.M)
    assert sum(map(int, marks)) == 100
