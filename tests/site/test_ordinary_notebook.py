"""What lecturers put in notebooks, on the website, in a talk and on a sheet."""

import base64
import contextlib
import io
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.course import lesson, running
from lessonkit.publish.site.article import cells_as_html
from lessonkit.publish.site.page import Page
from lessonkit.publish.talk.screens import cells_of_talk
from lessonkit.typeset import use_macros_of

from .test_published import files_in, unpacked
from .tools import notebook

pytestmark = pytest.mark.slow

CHECKS = r"""
import numpy as np
from lecturelib.exercises import Exercise, Problem, Question, Worked

def predicted(x):
    # The line goes through the origin.
    return 3 * x

def exam(x):
    return x * len("SECRET")

def weights(rng):
    question = r"Find $\wts$, for \\$5: \begin{align} 2\wts &= 4 \\ r &= 0 \end{align}"
    return Worked(question + "\n\n![plan](plan.png)", answer=2, working=["Halve it."])

def later(rng):
    return Worked("SECRET", answer=1, working=[])

EXERCISES = [
    Exercise(predicted, cases=[(x,) for x in np.loadtxt("data/cases.txt")]),
    Exercise(exam, cases=[(x,) for x in np.loadtxt("data/exam.txt")]),
]
PROBLEMS = [Problem(weights), Problem(later)]
QUESTIONS = [Question("unasked", "SECRET", {"a": "", "b": ""}, right=0)]
"""
CELLS = [
    "# Copyright 2025 A. Lecturer, CC BY 4.0",
    r"# Week 3" "\n" r"$\newcommand{\wts}{\mathbf{w}}\DeclareMathOperator{\tr}{tr}$",
    r"""# Formulas
The weights $\wts$ cost \\$5 and \\$6.
$$\begin{split} r &= y \\ L &= r^2 \end{split}$$
\begin{eqnarray} \tr A &=& 1 \\ B &=& 2 \end{eqnarray}
$$\begin{matrix} 1 & 2 & 3 & 4 \end{matrix}$$""",
    """# Files
![fit](../images/fit.png) ![pasted](attachment:my%20fit.png) ![lost](lost.png)

See [the data](data/marks.csv), [my settings](.env) and [the exam](checks/exam.py).
<span class="notebook-only">Open [my notes](notes.txt).</span><!-- website: Read **on**. -->""",
    "import helpers.model, private\nprint(open('notes.txt').read())",
    "weight = float(open('data/weight.txt').read())",
    """
from pathlib import Path
import matplotlib.pyplot as plt
from IPython.display import Latex, Math, display
from helpers.model import SLOPE
from lecturelib.exercises import check, practise

print("slope", SLOPE, "mark", (Path("data") / "marks.csv").read_text(), weight)
print("files", len(list(Path("data").glob("*.csv"))), len(Path(".env").read_text()))
Path("made.txt").write_text("SEC" + "RET")
made = Path("made.txt").read_text()
""",
    r"display(Math(r'\wts_1'), Latex(r'So $\wts_2$.'))",
    "plt.plot([1, 2]);",
    "display({'application/vnd.plotly.v1+json': {}}, raw=True)",
    "practise('weights')",
    "def predicted(x):\n    return ...\n\n\ncheck('predicted', predicted)",
    "# Derive it\nFrom ![this](attachment:my%20fit.png)<details><summary>So</summary>1</details>",
    "# The end\n\n**Next:** [Week 9](week_9.ipynb)",
]


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (90, 60), colour).save(file, "png")
    return file.getvalue()


def embedded(colour):
    return f"data:image/png;base64,{base64.b64encode(picture(colour)).decode()}"


def written(home):
    files = {
        "images/fit.png": picture("red"),
        "week/plan.png": picture("blue"),
        "week/checks/week_3.py": CHECKS.encode(),
        "week/checks/exam.py": b"SECRET = 1",
        "week/helpers/__init__.py": b"",
        "week/helpers/model.py": b"SLOPE = 3",
        "week/private.py": b"SECRET = 1",
        "week/data/marks.csv": b"61",
        "week/data/weight.txt": b"0.5",
        "week/data/cases.txt": b"1 2",
        "week/data/exam.txt": b"1 2 # SECRET",
        "week/data/unused.txt": b"SECRET",
        "week/notes.txt": b"SECRET",
        "week/.env": b"SECRET",
    }
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
    path = Path(notebook(home / "week/week_3.ipynb", *CELLS))
    saved = nbformat.read(path, as_version=4)
    saved.cells[3].attachments = {"my fit.png": {"image/png": embedded("green").partition(",")[2]}}
    saved.cells[12].attachments = saved.cells[3].attachments
    saved.cells[4].metadata.tags = saved.cells[5].metadata.tags = ["notebook-only"]
    saved.cells.append(nbformat.v4.new_raw_cell("<b>raw</b>"))
    nbformat.write(saved, path)
    return path


def build(site, *lessons):
    with contextlib.redirect_stdout(io.StringIO()) as said:
        main(["site", str(site), *map(str, lessons)])
    return said.getvalue()


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def run(path, cells):
    whole = nbformat.v4.new_notebook(cells=cells)
    with running.runner() as runner:
        runner.run(running.execute(whole, path))
    return whole


@pytest.fixture(autouse=True)
def leave_no_macros():
    yield
    use_macros_of([])


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    home = tmp_path_factory.mktemp("lecturer")
    path, site = written(home), home / "site"
    said = build(site, path)
    return SimpleNamespace(path=path, site=site, said=said, page=parsed(site / "week_3.html"))


@pytest.fixture(params=["website", "talk"])
def prose(request, tmp_path):
    if request.param == "website":
        return request.getfixturevalue("week").page.main
    cells = [cell for cell in cells_of_talk(written(tmp_path)) if cell.metadata.talk != "skip"]
    page = BeautifulSoup("".join(cell.metadata.get("html", "") for cell in cells), "html.parser")
    (definitions,) = page.select(".ll-latex")  # for the talk's own MathJax, which sets its outputs
    definitions.decompose()
    return page


def test_formulas_prices_and_pictures(prose):
    formulas = [formula.text.replace("\u2061", "") for formula in prose("math")]
    assert {"𝐰", "r=yL=r2", "trA=1B=2", "1234"} <= set(formulas)
    assert "cost $5 and $6." in prose.text
    assert prose.find(alt="fit")["src"] == embedded("red")
    assert prose.find(alt="pasted")["src"] == embedded("green")


def test_the_page_has_its_title_outputs_and_problem(week):
    assert week.page.title.text.startswith("Week 3")
    assert {"𝐰1", "𝐰2", "2𝐰=4r=0"} <= {formula.text for formula in week.page("math")}
    assert week.page.select_one(".problem img")["src"] == embedded("blue")
    assert week.page.select_one(".output_png img")
    assert "Read on." in week.page.text and "my notes" not in week.page.text
    assert "<b>raw</b>" in week.page.text and "Week 9" not in week.page.text


def test_a_linked_file_is_published(week):
    assert (week.site / week.page.find("a", string="the data")["href"]).read_text() == "61"
    assert not week.page.find("a", string=["my settings", "the exam"])


@pytest.mark.parametrize(
    "words",
    [
        "`# Files`: there is no file lost.png",
        "`# Files`: .env is not published",
        "`# Files`: checks/exam.py is not published",
        "uses .env but it is hidden",
        "only this notebook-only cell uses notes.txt, private.py",
        "application/vnd.plotly.v1+json",
        "the site lacks week_9.ipynb",
        "Published with week_3.ipynb: ../images/fit.png, data/cases.txt, data/marks.csv, "
        "data/weight.txt, helpers/__init__.py, helpers/model.py, plan.png, checks/week_3.py",
    ],
)
def test_the_build_says_what_it_left_out_and_what_it_published(week, words):
    assert words in week.said


def test_nothing_else_is_published(week):
    everything = "".join(unpacked(name, content) for name, content in files_in(week.site).items())
    assert [line for line in everything.splitlines() if "SECRET" in line] == []
    assert str(week.path.parent) not in everything


def test_the_zip_runs_by_itself(week, tmp_path):
    zipfile.ZipFile(week.site / "week_3_files/week_3.zip").extractall(tmp_path)
    assert (tmp_path / "images/fit.png").exists() and not (tmp_path / "week/made.txt").exists()
    assert "# The line goes through" in (tmp_path / "week/checks/week_3.py").read_text()
    path = tmp_path / "week/week_3.ipynb"
    (tmp_path / "week/.env").touch()  # which the build warned of
    outputs = str(run(path, nbformat.read(path, as_version=4).cells))
    assert "slope 3 mark 61 0.5" in outputs and "By hand" in outputs


def test_the_talk_has_the_plots_and_its_problems_have_the_macros(tmp_path):
    path = written(tmp_path)
    cells = cells_of_talk(path)
    shown = [
        cell.source for cell in cells if cell.cell_type == "code" and cell.metadata.talk != "skip"
    ]
    assert shown == CELLS[7:9]
    assert "Open my notes" in BeautifulSoup(cells[4].metadata.html, "html.parser").text
    problem = r"from lessonkit.typeset import typeset; print(typeset(r'$\wts$ ![](plan.png)'))"
    ran = run(tmp_path / "elsewhere.ipynb", [cells[0], nbformat.v4.new_code_cell(problem)])
    assert "𝐰" in ran.cells[1].outputs[0].text and embedded("blue") in ran.cells[1].outputs[0].text


def test_the_sheet_has_the_title_macros_and_picture(tmp_path):
    main(["sheet", str(written(tmp_path)), "--output", str(tmp_path / "sheet.html")])
    sheet = parsed(tmp_path / "sheet.html")
    assert "Week 3" in sheet.text and "Copyright" not in sheet.text and "for $5" in sheet.text
    assert {"𝐰", "2𝐰=4r=0"} <= {formula.text for formula in sheet("math")}
    assert [each["src"] for each in sheet("img")] == [embedded("blue"), embedded("green")]


def test_a_lesson_is_run_again_only_if_something_that_it_read_has_changed(tmp_path):
    path, site = written(tmp_path), tmp_path / "site"
    build(site, path)
    (path.parent / "data/unused.txt").write_text("changed")
    (path.parent / "new.py").touch()
    before = files_in(site)
    assert "to run: 0" in build(site, path) and files_in(site) == before
    for name, text, expected in [
        ("helpers/model.py", "SLOPE = 40", "slope 40"),
        ("data/marks.csv", "62", "mark 62"),
        ("data/more.csv", "1", "files 2"),
    ]:
        (path.parent / name).write_text(text)
        build(site, path)
        assert expected in parsed(site / "week_3.html").text
    build(site, notebook(path, "# Empty"))
    assert list((site / "week_3_files").iterdir()) == []


def test_the_manuals_worked_example_word_for_word(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/contributing.md").read_text(encoding="utf-8")
    checks, exercise, demo, problem = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[:4]
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/week_3.py").write_text(checks + problem, encoding="utf-8")
    build(tmp_path / "site", notebook(tmp_path / "week_3.ipynb", exercise, demo))
    (box,) = parsed(tmp_path / "site/week_3.html")("textarea")
    assert box.text.startswith("def absolute_error") and box.text.endswith("return ...")
    assert (tmp_path / "site/week_3_files/checker.zip").exists()


def test_a_faulty_formula_is_named_with_its_cell(tmp_path):
    page = Page(COURSE, Path(notebook(tmp_path / "a.ipynb", "# Fine", "# Loss\n$\\wts$")))
    with pytest.raises(ValueError, match=r"a.ipynb, in the cell that begins `# Loss`.*\\wts"):
        cells_as_html(page, page.notebook, [page])


@pytest.mark.parametrize(
    ("order", "expected"),
    [("abc", "Next, if you like: Old name, for fun"), ("acb", "Next: C"), ("bca", None)],
)
def test_next_follows_the_sites_order(tmp_path, order, expected):
    ending = "\n\n**Next, if you like:** [Old name](b.ipynb), for fun"
    paths = [notebook(tmp_path / f"{name}.ipynb", f"# {name.upper()}{ending}") for name in order]
    pages = [Page(COURSE, Path(path)) for path in paths]
    first = pages[order.index("a")]
    line = cells_as_html(first, first.notebook, pages).p
    assert (line and line.text) == expected
    assert not line or line.a["href"] == f"{order[1]}.html"


@pytest.mark.parametrize(
    "cells",
    [
        ["# Licence: CC BY 4.0\n\n# Week 3"],
        ["# © 2025 The University", "# Week 3"],
        ["x = 1", "# Licensed under the MIT Licence\nWeek 3\n======"],
        ["# SPDX-License-Identifier: MIT\n### MATH 101\n<h1 align='center'>Week 3</h1>"],
        ["# **Week 3** #", "# Part 1"],
    ],
)
def test_the_title_is_not_the_licence(tmp_path, cells):
    assert lesson.title(Path(notebook(tmp_path / "a.ipynb", *cells))) == "Week 3"


def test_what_comes_with_the_course_needs_no_zip(tmp_path):
    cell = f"from lecturelib.exercises import practise\nopen({str(COURSE.lessons()[0])!r}).read()"
    path = notebook(tmp_path / "a.ipynb", cell, "practise('two_steps')")
    said = build(tmp_path / "site", path)
    assert "ublished" not in said and not list(tmp_path.rglob("*.zip"))
