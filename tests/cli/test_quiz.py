"""`lecturelib quiz`. These tests read the files back by the rules of each platform's importer."""

import base64
import html
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from lecturelib.cli import main
from lecturelib.course import COURSE
from lecturelib.exercises import Problem, Question
from lessonkit.publish import versions
from lessonkit.publish.items import items_in
from lessonkit.publish.quiz import bank

from .. import course
from ..exercises.marking import mark
from . import own_lesson
from .own_lesson import AWKWARD, PATH

BOX = re.compile(r"\{1:NUMERICAL:([^}]*)\}")


@pytest.fixture(autouse=True)
def lesson(launch):
    own_lesson.write()


@pytest.fixture
def drawn(monkeypatch):
    """The versions of each problem that the command exported."""
    found = {}

    def record(problem, *arguments, **keywords):
        found[problem.name] = versions.versions_of(problem, *arguments, **keywords)
        return found[problem.name]

    monkeypatch.setattr(bank, "versions_of", record)
    return found


def moodle(*arguments):
    """Each category's questions, by the names in its path."""
    main(["quiz", *arguments, "--for", "moodle", "--output", "quiz.xml"])
    categories = {}
    for question in ElementTree.parse("quiz.xml").getroot():
        if question.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", question.findtext("category/text"))
            current = categories[tuple(name.strip().replace("//", "/") for name in names)] = []
        else:
            current.append(question)
    return categories


def by_last_name(categories):
    return {path[-1]: questions for path, questions in categories.items()}


def canvas(*arguments):
    """Each bank's questions, by its title."""
    main(["quiz", *arguments, "--for", "Canvas", "--output", "quiz.zip"])
    banks = {}
    with zipfile.ZipFile("quiz.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = [file.get("href") for file in manifest.findall(".//{*}file")]
        assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
        for name in [name for name in listed if name.endswith(".xml")]:
            root = ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(name)))
            title = root.findtext("objectbank/qtimetadata//fieldentry")
            banks[title] = root.findall("objectbank/item")
    return banks


def shown(markup):
    return BeautifulSoup(markup, "html.parser").text


def boxes(question):
    """For each number to type, the percentage, value, tolerance and feedback of its answers."""
    if question.get("type") == "numerical":
        fields = ("text", "tolerance", "feedback/text")
        return [[(a.get("fraction"), *map(a.findtext, fields)) for a in question.findall("answer")]]
    pattern = re.compile(r"%(\d+)%(-?[\d.]+):([\d.]+)#(.*)", re.S)
    contents = BOX.findall(question.findtext("questiontext/text"))
    found = [[pattern.fullmatch(each).groups() for each in box.split("~")] for box in contents]
    return [[(*answer[:3], html.unescape(answer[3])) for answer in box] for box in found]


def marked_by_moodle(question, typed):
    """Whether it gets full marks, and the feedback. In each box the first answer to fit is used."""
    is_right, said = True, ""
    for box, number in zip(boxes(question), map(float, typed), strict=True):
        fits = [answer for answer in box if abs(number - float(answer[1])) <= float(answer[2])]
        is_right &= bool(fits) and fits[0][0] == "100"
        said += shown(fits[0][3]) if fits else ""
    return is_right, said


def near_the_edges(worked):
    """The rounded answer, and answers just inside and just outside what rounding allows."""
    half = 0.5 * 10.0**-worked.places if worked.places else 0
    yield [f"{value:.{worked.places}f}" for value in worked.values]
    for offset in (half, -half, half + 1e-7, -half - 1e-7):
        yield [f"{value + offset:.12f}" for value in worked.values]


@pytest.mark.slow
def test_moodle_gets_the_whole_course_and_marks_it_as_we_do(drawn):
    categories = moodle(*course.NUMBERS, PATH, "--versions", "3")
    names = [each.findtext("name/text") for found in categories.values() for each in found]
    assert len(names) == len(set(names)) and set(course.catalogue(Question)) < set(names)
    assert set(course.catalogue(Problem)) < set(drawn)
    for name, its_versions in drawn.items():
        for worked, question in zip(its_versions, by_last_name(categories)[name], strict=True):
            if worked.form != "numbers":
                assert question.get("type") == "essay"
                continue
            assert question.get("type") == ("cloze" if worked.names else "numerical")
            assert worked.answer_as_text in shown(question.findtext("generalfeedback/text"))
            for typed in near_the_edges(worked):
                ours = mark(worked, ", ".join(typed))[0] == "right"
                assert marked_by_moodle(question, typed)[0] == ours, (name, typed)
            for explanation, values in worked.mistakes.items():
                typed = [f"{value:.{worked.places or 12}f}" for value in np.atleast_1d(values)]
                is_right, said = marked_by_moodle(question, typed)
                assert not is_right and explanation in said, name


@pytest.mark.slow
def test_canvas_gets_the_whole_course_and_marks_it_as_we_do(drawn):
    banks = canvas(*course.NUMBERS, PATH, "--versions", "2")
    everything = [item for found in banks.values() for item in found]
    items = {item.get("title"): item for item in everything}
    assert len({item.get("ident") for item in everything}) == len(everything)
    for name, question in course.catalogue(Question).items():
        (right,) = items[name].findall(".//setvar/..//varequal")
        option = items[name].find(f".//response_label[@ident='{right.text}']//mattext")
        assert shown(option.text) == list(question.options)[question.right]
    for name, (worked, *_) in drawn.items():
        if worked.form != "numbers":
            assert items[f"{name} 1"].findtext(".//fieldentry") == "essay_question"
            continue
        endings = [f" ({part})" for part in worked.names] if len(worked.names) > 1 else [""]
        parts = [items[f"{name} 1{ending}"] for ending in endings]
        assert all(len(part.findall(".//varequal")) == 1 for part in parts), "a slip would be right"
        limits = [[float(p.findtext(f".//{end}")) for end in ("vargte", "varlte")] for p in parts]
        for typed in near_the_edges(worked):
            theirs = all(low <= float(each) <= high for each, (low, high) in zip(typed, limits))
            assert theirs == (mark(worked, ", ".join(typed))[0] == "right"), (name, typed)
        slips = [p.findtext("itemfeedback[@ident='general_incorrect_fb']//mattext") for p in parts]
        said = shown("".join(filter(None, slips)))
        assert [explanation for explanation in worked.mistakes if explanation not in said] == []


def test_each_problem_has_a_category_and_so_do_questions_and_predictions():
    categories = moodle(PATH, PATH, "--versions", "4")
    (start,) = {path[:3] for path in categories}
    assert start[:2] == ("top", COURSE.title) and "input/output" in start[2]
    assert {path[3:]: len(questions) for path, questions in categories.items()} == {
        ("Predictions",): 1,
        ("Problems", "halve"): 4,
        ("Problems", "sum_and_third"): 4,
        ("Problems", "toss"): 2,
        ("Marked by hand", "slope_of_a_power"): 4,
        ("Marked by hand", "explain_a_split"): 1,
        ("Questions",): 1,
    }
    (essay,) = by_last_name(categories)["explain_a_split"]
    assert essay.findtext("defaultgrade") == "3"
    assert "Use them once" in essay.findtext("graderinfo/text")


def test_in_moodle_an_authors_text_stays_text():
    found = by_last_name(moodle(PATH, "--versions", "1"))
    (choice,), (cloze,) = found["Questions"], found["sum_and_third"]
    wrong, right = choice.findall("answer")
    assert (wrong.get("fraction"), right.get("fraction")) == ("0", "100")
    feedback = [right.findtext("feedback/text"), boxes(cloze)[0][1][3]]
    for markup in [choice.findtext("questiontext/text"), right.findtext("text"), *feedback]:
        assert AWKWARD in shown(markup) and markup.startswith('<span class="nolink">')
        assert not re.search(r"[{}]|\$\$|\\\(", markup)
    outside_the_boxes = BOX.sub("", cloze.findtext("questiontext/text"))
    assert len(boxes(cloze)) == 3 and not re.search("[{}]", outside_the_boxes)
    assert "an open { and {#1}" in shown(outside_the_boxes)
    assert "third ~ <t> =" in shown(outside_the_boxes)
    assert "&lt;span" not in Path("quiz.xml").read_text("utf-8"), "Moodle would drop some spaces"


def test_formulas_pictures_and_tables_reach_moodle():
    found = by_last_name(moodle(PATH, "01", "--versions", "1"))
    (halve,), (cloze,), (table,) = (
        found[n] for n in ("halve", "sum_and_third", "slope_of_the_loss")
    )
    assert r"\(a < b\)" in shown(halve.findtext("questiontext/text"))
    assert r"\[\frac{" in shown(halve.findtext("generalfeedback/text"))
    assert "cellpadding" in table.findtext("questiontext/text")
    with_pictures = ElementTree.parse("quiz.xml").findall(".//file/..")
    assert len(cloze.findall(".//file")) == 2 < len(with_pictures)
    for element in with_pictures:
        file = element.find("file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in element.findtext("text")
        assert base64.b64decode(file.text).startswith(b"\x89PNG")


def test_text_formulas_and_pictures_reach_canvas():
    banks = canvas(PATH, "--versions", "1")
    (choice,) = banks[f"{own_lesson.TITLE}: Questions"]
    (halve,) = banks[f"{own_lesson.TITLE}: Problems: halve"]
    text = choice.findtext("presentation/material/mattext")
    assert AWKWARD in shown(text) and "$$" not in text
    assert AWKWARD in shown(choice.findtext("itemfeedback[@ident='option2_fb']//mattext"))
    assert r"$$\frac{" in shown(halve.findtext("itemfeedback[@ident='general_fb']//mattext"))
    address = BeautifulSoup(text, "html.parser").img["src"]
    assert zipfile.Path("quiz.zip", address).read_bytes().startswith(b"\x89PNG")


def test_a_lessons_own_macros_and_picture_files_are_carried():
    own_lesson.write_with_a_macro_and_a_picture_file()
    (question,) = by_last_name(moodle(PATH, "--versions", "1"))["toss"]
    assert "In ℝ" in shown(question.findtext("generalfeedback/text"))
    assert base64.b64decode(question.findtext(".//file")) == Path("week/map.png").read_bytes()


def named_after(words, said):
    return re.search(rf"{words}.*:\n  (.*)", said)[1]


def test_whatever_is_not_carried_is_named(capsys):
    checks = own_lesson.CHECKS.replace("places=3", "places=5")
    own_lesson.write([*own_lesson.CELLS, 'revise("mixed", ["01"])'], checks)
    banks = canvas(PATH, "--versions", "3")
    said = capsys.readouterr().out
    assert named_after("can't mark a formula", said) == "slope_of_a_power"
    assert named_after("written answers", said) == "explain_a_split"
    assert named_after("fewer versions", said) == "toss (2), explain_a_split (1)"
    assert named_after("may have met", said) == "toss, explain_a_split"
    assert named_after("Derivations are left out", said) == "least_square"
    assert named_after("Exercises are left out", said) == "an_exercise"
    assert named_after("Mixed practice", said) == "week_3.ipynb"
    assert named_after("tell slips apart", said) == "halve"
    assert named_after("Canvas rounds", said) == "sum_and_third"
    assert not any("sum_and_third" in title for title in banks)
    own_lesson.write(['derive("least_square")'])
    canvas("01", PATH, "--versions", "1")
    said = capsys.readouterr().out
    assert "two_steps" in named_after("each part", said)
    assert named_after("no problems or questions", said) == "week_3.ipynb"


def test_the_numbers_are_not_those_that_students_have_practised(drawn):
    own_lesson.write(checks=own_lesson.CHECKS.replace("randint(1, 9999)", "randint(1, 400)"))
    moodle(PATH, "--versions", "50")
    (halve,) = [item.content for item in items_in(COURSE, Path(PATH)) if item.name == "halve"]
    practised = {halve.draw(seed).question for seed in range(300)}
    assert len({worked.question for worked in drawn["halve"]} - practised) == 50


@pytest.mark.parametrize(("platform", "name"), [("moodle", "xml"), ("canvas", "zip")])
def test_each_bank_is_new_unless_it_is_given_an_earlier_ones_seed(platform, name, capsys):
    def export(*options):
        main(["quiz", PATH, "--for", platform, "--versions", "2", *options])
        return Path(f"quiz-week_3.{name}").read_bytes()

    first = export()
    seed = re.search(rb"with the seed (\d+)", first)[1].decode()
    assert export() != first and seed not in capsys.readouterr().out
    assert first in [path.read_bytes() for path in Path().glob(f"quiz-week_3.*.{name}")]
    assert export("--seed", seed) == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--for"),
        ("--for blackboard", "moodle"),
        ("--for canvas --output quiz.xml", "must end in .zip"),
        ("--for moodle --versions 0", "from 1 to 200"),
        ("--for moodle --seed 7", "can be guessed"),
        ("--for moodle --output mine.xml", "is not a question bank"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_written(refusal, options, message):
    Path("mine.xml").write_text("<quiz/>")
    assert message in refusal("quiz", PATH, *options.split())
    assert sorted(path.name for path in Path().iterdir()) == ["mine.xml", "week"]
    assert Path("mine.xml").read_text() == "<quiz/>"


@pytest.mark.parametrize(
    ("cell", "edit", "message"),
    [
        ("ask(question)", "", "Move that question to checks/"),
        ('mock_exam("m", ["01"], written=cases)', "", "Write the names out"),
        ('derive("least_square")', "", "no problems or questions"),
        ('practise("toss")', r"$\frac12$", "control character"),
        ('practise("toss")', "![a map](map.png)", "map.png"),
    ],
)
def test_a_fault_in_a_lesson_is_named(refusal, cell, edit, message):
    own_lesson.write([cell], own_lesson.CHECKS.replace("Add it to itself.", edit))
    assert message in refusal("quiz", PATH, "--for", "moodle")
