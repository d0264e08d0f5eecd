"""What the commands have in common."""

import html
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE
from lessonkit.cli import terminal

STRAYS = [
    "Untitled.ipynb",
    "01_gradient_descent_1d-Copy1.ipynb",
    "01_gradient_descent_1d (1).ipynb",
    "2026 marks.ipynb",
    ".ipynb_checkpoints/01_gradient_descent_1d-checkpoint.ipynb",
    "old/01_gradient_descent_1d.ipynb",
]


def test_other_notebooks_beside_the_lessons_change_nothing(notebooks, launch, tmp_path, capsys):
    def everything(folder):
        launch("start", folder)
        talks = [launch("present", "1"), launch("present", "descent_1d")]
        capsys.readouterr()
        main(["links", "https://example.org/course"])
        main(["--version"])
        return sorted(os.listdir(tmp_path / folder)), talks, capsys.readouterr().out

    before = everything("before")
    for name in STRAYS:
        (notebooks / name).parent.mkdir(exist_ok=True)
        (notebooks / name).write_text("{}")
    assert everything("after") == before


@pytest.mark.parametrize("line", ["start", "present 1", "links https://example.org/course"])
def test_a_course_with_no_lessons_says_so(notebooks, refusal, line):
    for lesson in COURSE.lessons():
        lesson.unlink()
    assert "no lessons in" in refusal(*line.split())


def test_a_command_must_be_chosen(refusal):
    assert "start,present,site,links" in refusal()


def output(encoding, folder, *arguments):
    script = "import os; from lecturelib.cli import main; os.execv = lambda *_: None; main()"
    return subprocess.check_output(
        [sys.executable, "-c", script, *arguments],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        cwd=folder,
    ).decode(encoding)


@pytest.mark.parametrize("line", ["present --help", "start 講義", "present 講義.ipynb"])
def test_output_need_not_be_utf_8(tmp_path, line):
    (tmp_path / "講義.ipynb").write_bytes(COURSE.lessons()[0].read_bytes())
    whole = output("utf-8", tmp_path, *line.split())
    assert output("ascii", tmp_path, *line.split()).count("\n") == whole.count("\n") > 0


@pytest.mark.parametrize("encoding", ["ascii", "cp932"])
def test_links_lose_no_letter_where_the_output_is_not_utf_8(tmp_path, encoding):
    line = ["links", "https://example.org/course"]
    assert html.unescape(output(encoding, tmp_path, *line)) == output("utf-8", tmp_path, *line)


@pytest.mark.parametrize("started", [["lecturelib"], ["python", "-m", "lecturelib"]])
@pytest.mark.slow
def test_the_command_that_start_prints_works_when_pasted(tmp_path, started):
    """Into another terminal: one in another folder, with nothing on its PATH."""
    folder = tmp_path / "Ann's $HOME lessons"
    folder.mkdir()
    old = Path(__file__).parents[1] / "released/b81c7ef/saved" / COURSE.lessons()[1].name
    (folder / old.name).write_bytes(old.read_bytes())
    command = [Path(sys.executable).with_name(started[0]), *started[1:]]
    said = subprocess.run(  # JupyterLab gives its version, and stops
        [*command, "start", folder.name, "--version"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    (line,) = [line for line in said.splitlines() if " update " in line]
    subprocess.run(["/bin/sh", "-c", line], cwd="/", env={"PATH": ""}, check=True)
    assert len(list(folder.glob("before-update/*"))) == 1


@pytest.mark.parametrize(
    ("program", "powershell", "cmd"),
    [
        (r"C:\a\b", r"C:\a\b update 'D:\Ann''s $1'", r"""C:\a\b update "D:\Ann's $1" """),
        (r"C:\a b", r"& 'C:\a b' update 'D:\Ann''s $1'", r""" "C:\a b" update "D:\Ann's $1" """),
    ],
)
def test_commands_are_quoted_for_windows_shells(monkeypatch, program, powershell, cmd):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("PROMPT", raising=False)
    assert terminal.command(program, "update", r"D:\Ann's $1") == powershell
    monkeypatch.setenv("PROMPT", "$P$G")
    assert terminal.command(program, "update", r"D:\Ann's $1") == cmd.strip()
