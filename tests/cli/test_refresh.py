"""`lecturelib refresh`, on a lecturer's own notebook."""

from pathlib import Path

from lecturelib.cli import main
from lessonkit.course.notebook_file import load

from ..site.tools import notebook


def test_it_runs_in_the_notebooks_folder_and_keeps_the_old_file(launch, capsys):
    Path("week").mkdir()
    Path("week/rain.txt").write_text("12 mm")
    path = Path(notebook(Path("week/one.ipynb"), "print(open('rain.txt').read())"))
    old = path.read_bytes()
    main(["refresh", "week"])
    assert load(path)["cells"][0]["outputs"][0]["text"] == ["12 mm\n"]
    (kept,) = Path("week/before-update").iterdir()
    assert kept.read_bytes() == old and kept.name in capsys.readouterr().out


def test_a_cell_that_fails_is_named_and_the_file_is_left_alone(refusal):
    path = Path(notebook(Path("one.ipynb"), "x = 1", "y = 1 / 0"))
    old = path.read_bytes()
    assert "the cell that begins `y = 1 / 0`: ZeroDivisionError" in refusal("refresh", "one.ipynb")
    assert "no notebook at two.ipynb" in refusal("refresh", "two.ipynb")
    assert path.read_bytes() == old
