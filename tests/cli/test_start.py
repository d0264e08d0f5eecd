"""`lecturelib start`, as far as the moment when it becomes JupyterLab."""

import os
import subprocess
import sys

import pytest

from lecturelib.course import COURSE
from lessonkit.course.updating.for_a_module import as_handed_out


def test_start_copies_every_lesson_and_the_glossary(launch, tmp_path):
    launch("start")
    assert (tmp_path / "my-lessons/glossary.ipynb").exists()
    for lesson in COURSE.handed_out():
        assert (tmp_path / "my-lessons" / lesson.name).read_bytes() == as_handed_out(COURSE, lesson)


def test_start_copies_only_what_is_missing(launch, tmp_path, capsys):
    launch("start", "week 1/mine")
    edited, deleted = (tmp_path / "week 1/mine" / lesson.name for lesson in COURSE.lessons()[:2])
    edited.write_text("my work")
    deleted.unlink()
    capsys.readouterr()
    launch("start", "week 1/mine")
    assert edited.read_text() == "my work" and deleted.read_bytes() == as_handed_out(
        COURSE, COURSE.lessons()[1]
    )
    said = capsys.readouterr().out
    assert "(1 copied" in said and "fresh copy" in said


def test_start_does_not_write_through_a_broken_link(launch, tmp_path):
    (tmp_path / COURSE.lessons()[0].name).symlink_to(tmp_path / "elsewhere")
    launch("start", ".")
    assert not (tmp_path / "elsewhere").exists()


def test_start_refuses_a_file_as_its_folder(refusal, tmp_path):
    (tmp_path / "notes").write_text("my work")
    assert "Choose another folder" in refusal("start", "notes")
    assert (tmp_path / "notes").read_text() == "my work"


@pytest.mark.parametrize(
    "line",
    [
        "here --no-browser --port 9001",
        "--no-browser here --port 9001",
        "--no-browser --port 9001 here",
    ],
)
def test_options_pass_through_wherever_the_folder_is(launch, tmp_path, line):
    command = launch("start", *line.split())
    assert "--no-browser --port 9001" in " ".join(command)
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'here'}" in command


def test_an_option_replaces_the_default_of_the_same_name(launch):
    assert "--ip=127.0.0.1" in launch("start")
    assert [word for word in launch("start", "--ip=::1") if "--ip" in word] == ["--ip=::1"]


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("~nobody_here/x", "no home folder ~nobody_here"),
        ("loop/x", "symbolic links"),
        ("x" * 300, "name too long"),
    ],
)
def test_start_says_what_is_wrong_with_the_folder(refusal, tmp_path, folder, cause):
    (tmp_path / "loop").symlink_to("loop")
    assert cause in refusal("start", folder)
    assert os.listdir(tmp_path) == ["loop"]


def start_with_a_limit(size, action, folder):
    """Start where no file can grow past this size. The action says if that kills or is an error."""
    script = (
        "import os, resource, signal; from lecturelib.cli import main; os.execv = print;"
        f"signal.signal(signal.SIGXFSZ, signal.{action});"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size})); main()"
    )
    command = [sys.executable, "-B", "-c", script, "start", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("action", ["SIG_IGN", "SIG_DFL"], ids=["fails", "is killed"])
def test_a_copy_that_stops_half_way_is_made_again(launch, tmp_path, action):
    largest = max(COURSE.lessons(), key=lambda lesson: lesson.stat().st_size)
    stopped = start_with_a_limit(largest.stat().st_size - 1, action, tmp_path)
    assert stopped.returncode and not (tmp_path / largest.name).exists()
    if action == "SIG_IGN":
        assert f"could not write {largest.name} in {tmp_path}: File too large" in stopped.stderr
        assert set(os.listdir(tmp_path)) <= {lesson.name for lesson in COURSE.lessons()}
    launch("start", ".")
    for lesson in COURSE.lessons():
        assert (tmp_path / lesson.name).read_bytes() == as_handed_out(COURSE, lesson)


def test_work_saved_while_a_copy_is_made_is_kept(launch, tmp_path, monkeypatch):
    mine = tmp_path / COURSE.lessons()[-1].name
    monkeypatch.setattr(os, "fsync", lambda _: mine.exists() or mine.write_text("my work"))
    launch("start", ".")
    assert mine.read_text() == "my work"


def test_start_names_a_damaged_lesson_and_leaves_it(launch, tmp_path, capsys):
    launch("start", ".")
    damaged, half = tmp_path / COURSE.lessons()[3].name, COURSE.lessons()[3].read_bytes()[:5000]
    damaged.write_bytes(half)
    launch("start", ".")
    (said,) = [line for line in capsys.readouterr().out.splitlines() if "is damaged" in line]
    assert damaged.name in said and damaged.read_bytes() == half
