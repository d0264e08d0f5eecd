"""What a site must not publish, and a build that is stopped half way."""

import io
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
import zlib

import nbformat
import psutil
import pytest

from lecturelib.cli import main
from lessonkit.publish.site import folder

from .tools import notebook

CHECKS = """
from lecturelib.exercises import Exercise, Problem, Question, Worked, check
from ._shared import CASES, EXAM_CASES

# SECRET in a comment
MARKS = "SECRET in a variable"

def halve(x):
    return x / 2

def exam(x):
    return x * len("SECRET in an unused exercise")

def later(rng):
    return Worked("SECRET in an unused problem", answer=1, working=[])

question = Question("q", "SECRET in an unused question", {"a": "", "b": ""}, right=0)
EXERCISES, QUESTIONS = [Exercise(halve, cases=CASES)], [question]
EXERCISES.append(Exercise(exam, cases=EXAM_CASES))
PROBLEMS = [Problem(later)]
"""
SHARED = "CASES = []\nCASES.append((3.0,))\nEXAM_CASES = [(len('SECRET in a helper'),)]"
HIDDEN_CHECKS = """
from lecturelib.exercises import Exercise, Problem, Worked

def hidden(x):
    return x * len("SECRET in a notebook-only exercise")

def riddle(rng):
    return Worked("SECRET in a notebook-only problem", answer=1, working=[])

EXERCISES, PROBLEMS = [Exercise(hidden, cases=[(1.0,)])], [Problem(riddle)]
"""
HIDDEN_CELL = """
print(secret := open("marks.txt").read())
check("hidden", lambda x: ...)
practise("riddle")

@demo(k=Slider("k", 0, 1, step=1))
def marks(ax, k):
    return secret
"""


def unpacked(name, content):
    """The name and text of this file, and of all that is inside it."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return "".join(unpacked(each, archive.read(each)) for each in archive.namelist())
    if name.endswith(".frames"):
        content = zlib.decompress(content)
    return name + content.decode(errors="replace")


def files_in(site):
    found = [path for path in site.rglob("*") if path.is_file()]
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in found}


def judged_in_the_browsers_way(archive, folder, name, code):
    """With only the archive's package and checks to hand."""
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    request = json.dumps({"package": "lecturelib", "name": name, "code": code, "before": []})
    script = (
        f"import lessonkit.publish.site.in_browser as b; print(b.answer({request!r}), b.__file__)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert str(folder) in said
    return said


def test_a_secret_in_each_kind_of_place_stays_out_of_the_site(tmp_path):
    beside = {
        "checks/week_3.py": CHECKS,
        "checks/_shared.py": SHARED,
        "checks/hidden.py": HIDDEN_CHECKS,
        "checks/exam_june.py": "answer = 'SECRET in an unused file'",
        "checks/07_exam.py": "# Harder than halve.\nanswer = 'SECRET in a file that names ours'",
        "checks/_marks.py": "marks = 'SECRET in an unused helper'",
        "checks/SECRET_in_a_name.py": "",
        "marks.txt": "SECRET in an output",
        "beside.py": "SECRET = 'beside the notebook'",
    }
    (tmp_path / "checks").mkdir()
    for name, text in beside.items():
        (tmp_path / name).write_text(text)
    imports = "from lecturelib.exercises import check, practise\nfrom lecturelib.live import *"
    exercise = 'def halve(x):\n    return ...\ncheck("halve", halve)'
    path = notebook(tmp_path / "week_3.ipynb", "# Week 3", imports, HIDDEN_CELL, exercise)
    saved = nbformat.read(path, as_version=4)
    saved.metadata |= {"widgets": {"state": "SECRET in a saved widget"}, "authors": [{"name": "A"}]}
    saved.cells[2].metadata.tags = ["notebook-only"]
    saved.cells[3].metadata.comment = "SECRET in a cell's metadata"
    saved.cells[3].outputs = [nbformat.v4.new_output("stream", text="SECRET in a saved output")]
    nbformat.write(saved, path)

    for _ in ("run", "recalled"):
        main(["site", str(site := tmp_path / "site"), path])
        files = files_in(site)
        everything = "".join(unpacked(name, content) for name, content in files.items())
        assert [line for line in everything.splitlines() if "SECRET" in line] == []
        assert str(tmp_path) not in everything
        assert {name for name in files if not name.startswith("static/")} == {
            *("index.html", "credits.html", "accessibility.html", "search.html", "search.json"),
            *("week_3.html", "week_3.slides.html", "week_3.ipynb"),
            *("week_3_files/checker.zip", "week_3_files/week_3.zip"),
        }
    download = nbformat.reads(files["week_3.ipynb"].decode(), as_version=4)
    assert [cell.source for cell in download.cells] == [cell.source for cell in saved.cells]
    assert download.metadata.authors == saved.metadata.authors
    checker, right = files["week_3_files/checker.zip"], "def halve(x):\n    return 0.5 * x"
    assert '"status": "right"' in judged_in_the_browsers_way(
        checker, tmp_path / "browser", "halve", right
    )


def test_an_exercise_that_cannot_be_cut_out_leaves_the_page_without_a_checker(tmp_path, capsys):
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/week_3.py").write_text(
        "from lecturelib.exercises import Exercise\n"
        "def halve(x): return x / 2\n"
        "def exam(x): return x * len('SECRET')\n"
        "EXERCISES = [Exercise(each, cases=[(1.0,)]) for each in (halve, exam)]"
    )
    cell = 'from lecturelib.exercises import check\ncheck("halve", lambda x: ...)'
    main(["site", str(tmp_path / "site"), notebook(tmp_path / "a.ipynb", cell)])
    assert "exam is not on the page" in capsys.readouterr().out
    files = files_in(tmp_path / "site")
    assert (
        not any(name.endswith(".zip") for name in files) and b"checked only in" in files["a.html"]
    )


def test_a_site_of_format_2_loses_its_records(tmp_path):
    site = tmp_path / "site"
    old = {"index.html": b"old", "a_files/run.json": b"SECRET", "a_files/checker.zip": b"SECRET"}
    (site / "a_files").mkdir(parents=True)
    for name, content in old.items():
        (site / name).write_bytes(content)
    listed = {name: folder.digest(content) for name, content in old.items()}
    (site / ".lecturelib-site.json").write_text(json.dumps(listed))
    main(["site", str(site), notebook(tmp_path / "a.ipynb", "# A")])
    files = files_in(site)
    assert b"SECRET" not in files.values() and ".lecturelib-site.json" not in files


def test_a_build_stopped_at_any_write_can_be_run_again(tmp_path, monkeypatch, capsys):
    site, lesson = tmp_path / "site", tmp_path / "a.ipynb"
    monkeypatch.setattr("lessonkit.publish.site.build.run_all", lambda *_: None)
    rename, left = os.replace, [0]

    def rename_and_stop(*paths):
        rename(*paths)
        left[0] -= 1
        if left[0] == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", rename_and_stop)
    for writes in [1, 2, 3, 4, 5, 6, 7, 2, 3, 4, 5, 6]:
        left[0] = writes
        with pytest.raises(SystemExit, match="130"):
            main(["site", str(site), notebook(lesson, f"# Edition {time.time_ns()}")])
        assert "safe to run the command again" in capsys.readouterr().err
        if writes == 7:
            left[0] = -1
            main(["site", str(site), str(lesson)])
    left[0] = -1
    (site / ".index.html.123.part").write_text("left by a kill")
    main(["site", str(site), str(lesson)])
    main(["site", str(tmp_path / "fresh"), str(lesson)])
    assert files_in(site) == files_in(tmp_path / "fresh")


@pytest.mark.slow
def test_ctrl_c_stops_every_kernel_and_the_next_build_works(tmp_path):
    waits = "import os, time\nopen('{0}', 'w')\nwhile not os.path.exists('go'): time.sleep(0.1)"
    lessons = [notebook(tmp_path / f"{name}.ipynb", waits.format(name)) for name in "abc"]
    command = [sys.executable, "-m", "lecturelib", "site", str(tmp_path / "site"), *lessons]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as build:
        while not (tmp_path / "a").exists():
            assert build.poll() is None
            time.sleep(0.1)
        kernels = psutil.Process(build.pid).children(recursive=True)
        os.killpg(build.pid, signal.SIGINT)
        try:
            said = build.communicate(timeout=120)[1]
        finally:
            (tmp_path / "go").touch()
    assert build.returncode == 130 and "Traceback" not in said, said
    assert kernels and not psutil.wait_procs(kernels, timeout=60)[1]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "site/c.html").exists()
