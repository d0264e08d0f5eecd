"""`lecturelib sheet`, for problem sheets. test_exam.py has its exams."""

from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from lecturelib.cli import main
from lessonkit.typeset import typeset

from .. import course

MINE = """
from lecturelib.exercises import Problem, Worked

def halve(rng):
    n = rng.randint(1, 99)
    return Worked(f"Halve <script>${n}$.", answer=n / 2, working=[r"Use $\\frac12$."])

PROBLEMS = [Problem(halve)]
"""


@pytest.fixture
def sheet(launch):
    def write(line):
        main(["sheet", *line.split(), "--output", "out.html"])
        return BeautifulSoup(Path("out.html").read_bytes(), "html.parser")

    return write


def questions(page):
    for aside in page("aside"):
        aside.decompose()
    return [section.text for section in page("section")]


def count_on_a_sheet(number):
    """Its problems, any derivations with gaps, and the one whose answer is folded."""
    checks = course.checks(number)
    return len(checks.PROBLEMS) + len(getattr(checks, "DERIVATIONS", [])) + 1


def test_the_answers_are_to_the_same_sheet(sheet):
    plain, worked = sheet("01 02 --seed 7"), sheet("01 02 --seed 7 --answers")
    assert "Answer:" not in plain.text and not plain("aside")
    first, second = (count_on_a_sheet(number) for number in ("01", "02"))
    assert len(worked("aside")) == first + second
    assert questions(plain) == questions(worked) != questions(sheet("01 02 --seed 8"))
    assert questions(sheet("02 --seed 7"))[0][1:] == questions(plain)[first][1:]


def test_every_formula_is_typeset_and_the_file_needs_no_other(sheet):
    page = sheet("1 2 3 4 5 6 7 8 9 10 --answers")
    assert not page.select("script, link, [src]:not([src^='data:']), [href], merror")
    text = "".join(section.text for section in page("section"))
    assert not any(sign in text for sign in ("$", "\\", "ex]", "**", "|--", "<de"))
    assert len(page("math")) > 400 and "url(" not in page.style.text


def test_only_a_sheet_is_ever_overwritten(launch, refusal):
    for _ in range(2):
        main(["sheet", "01", "02", "--seed", "7"])
    assert "Problem sheet" in Path("sheet-01-02-seed-7.html").read_text(encoding="utf-8")
    Path("work.html").write_text("my work")
    assert "is not a sheet" in refusal("sheet", "01", "--output", "work.html")
    assert Path("work.html").read_text() == "my work"


def test_a_lecturers_own_problem_and_title_stay_text(sheet, refusal):
    Path("week/checks").mkdir(parents=True)
    Path("week/checks/mine.py").write_text(MINE)
    cells = [nbformat.v4.new_markdown_cell("# A <b> & c"), nbformat.v4.new_code_cell()]
    cells[1].source = "practise('halve')"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "week/one.ipynb")
    page = sheet("week/one.ipynb --answers")
    assert page.h2.text == "A <b> & c" and "<script>" in page.section.text and page.mfrac
    cells[1].source = "practise(problem)"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "week/one.ipynb")
    assert "one.ipynb has practise(problem). Move that problem to checks/" in refusal(
        "sheet", "week/one.ipynb"
    )


def test_what_is_wrong_is_named_and_nothing_is_written(refusal, tmp_path):
    assert "has no problems" in refusal("sheet", "01", "00")
    assert "no lesson or file matches '99'" in refusal("sheet", "99")
    assert "No such file" in refusal("sheet", "01", "--output", "nowhere/sheet.html")
    assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match=r"can't typeset \$\\nonsense\$"):
        typeset(r"Some $\nonsense$.")


def test_each_notebook_has_its_own_sheet_and_an_edited_one_is_kept(launch, capsys):
    for name, number in {"week_3": "01", "week_4": "02"}.items():
        Path(f"{name}.ipynb").write_bytes(course.path_of(number).read_bytes())
        main(["sheet", f"{name}.ipynb"])
    third, fourth = sorted(Path().glob("*.html"))
    assert (third.name, fourth.name) == ("sheet-week_3-seed-1.html", "sheet-week_4-seed-1.html")
    third.write_bytes(edited := third.read_bytes() + b"<p>Due on Friday.")
    main(["sheet", "week_3.ipynb"])
    (kept,) = Path().glob("sheet-week_3-seed-1.*.html")
    assert kept.read_bytes() == edited and kept.name in capsys.readouterr().out


@pytest.mark.parametrize("folder", [".", "my-lessons"])
def test_it_says_which_copy_it_uses(launch, capsys, folder):
    launch("start", folder)
    mine = Path(folder, course.path_of("01").name)
    mine.write_bytes(mine.read_bytes() + b" ")
    main(["sheet", "01"])
    said = capsys.readouterr().out
    assert f"the course's copy, {course.path_of('01')}" in said and f"path: {mine}" in said
    main(["sheet", str(mine)])
    assert f"Using {mine.resolve()}" in capsys.readouterr().out
