"""What every stored lesson must look like. nbval runs them and compares their outputs."""

import re
import shutil

import nbformat
import pytest

from lecturelib.cli import main
from lessonkit.course.notebook_file import WIDGET_VIEW

from .. import course


@pytest.mark.parametrize("number", course.NUMBERS)
def test_stored_outputs_are_stills_and_captions(number):
    path = course.path_of(number)
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert path.stat().st_size < 500_000 and "widgets" not in notebook.metadata
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        assert cell.cell_type == "markdown" or cell.execution_count
        assert not any(
            WIDGET_VIEW in o.get("data", {}) or o.get("name") == "stderr" for o in outputs
        )
        assert not any(o.output_type == "error" for o in outputs) and "NBVAL" not in cell.source
        if re.search(r"^@(demo|picture)", cell.source, re.M):
            assert "image/png" in outputs[-2].data and len(outputs[-1].data["text/plain"]) > 20
            assert "could not be drawn" not in outputs[-1].data["text/plain"]


@pytest.mark.parametrize("number", course.NUMBERS)
def test_a_lesson_has_its_parts_and_its_links_lead_somewhere(number):
    code, prose = "\n".join(course.cells(number)), "\n".join(course.cells(number, "markdown"))
    minutes = nbformat.read(course.path_of(number), as_version=4).metadata.minutes
    assert f"{minutes} minutes" in prose and "## Summary" in prose
    links = re.findall(r"\]\((\w+\.ipynb)\)", prose)
    assert all(course.path_of(number).with_name(link).exists() for link in links)
    assert number == course.NUMBERS[-1] or int(links[-1][:2]) == int(number) + 1
    if "01" <= number <= "10" or number in ("12", "13", "14", "16"):
        assert code.count("@demo(") >= 3 and code.count('check("') >= 3
        assert code.count('predict("') >= 2 and code.count('practise("') >= 3
        assert prose.count("<details>") == 1
    defined = re.findall(r"^def (\w+)", code, re.M)
    assert len(defined) == len(set(defined)), "a name is defined twice"


@pytest.mark.parametrize("number", course.NUMBERS)
def test_a_demos_code_is_folded_and_folded_code_has_a_title(number):
    for cell in nbformat.read(course.path_of(number), as_version=4).cells:
        folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        assert folded or not re.search(r"^@(demo|picture)", cell.source, re.M), cell.id
        assert not folded or re.match(r"# .+ \(click to see the code\)\n", cell.source), cell.id
        assert not folded or 'check("' not in cell.source, cell.id


def test_the_course_has_30_demos_30_exercises_and_20_predictions():
    code = "\n".join(cell for number in course.NUMBERS[1:11] for cell in course.cells(number))
    assert len(re.findall(r"^@demo\(", code, re.M)) >= 30
    assert len(set(re.findall(r'^check\("(\w+)"', code, re.M))) >= 30
    assert len(set(re.findall(r'^predict\("(\w+)"', code, re.M))) >= 20


def test_refreshing_twice_changes_nothing(tmp_path):
    copy = shutil.copy(course.path_of("00"), tmp_path / "lesson.ipynb")
    main(["refresh", str(copy)])
    once = copy.read_bytes()
    main(["refresh", str(copy)])
    assert copy.read_bytes() == once
