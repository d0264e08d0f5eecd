"""The calls and the command lines that a release documented can still be made."""

import importlib
import os
import shutil
from pathlib import Path

import pytest

from lecturelib.cli import main
from tools import releases

from ..cli.copies import skip_without_history
from .interface import DOCUMENTED_MEMBERS, MODULES, breaking_changes, outline

ROOT = Path(__file__).parents[2]


@pytest.fixture
def library(tmp_path):
    """A folder with a copy of today's library, which a test may change."""
    for package in ("lecturelib", "lessonkit"):
        shutil.copytree(ROOT / package, tmp_path / package)
    return tmp_path


def rewrite(folder, old, new):
    """Replace this text wherever the Python files under the folder have it."""
    codes = {path: path.read_text(encoding="utf-8") for path in folder.rglob("*.py")}
    assert any(old in code for code in codes.values())
    for path, code in codes.items():
        path.write_text(code.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("commit", releases.COMMITS)
def test_every_released_call_can_still_be_made(commit, tmp_path):
    skip_without_history()
    for path, content in releases.files(commit, r"(lecturelib|lessonkit)/.*\.py").items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    assert outline(tmp_path)["exercises.check"].is_function
    assert breaking_changes(tmp_path, ROOT) == []


def test_the_outline_has_all_that_is_public():
    package = outline(ROOT)
    assert sorted(package.modules) == sorted(MODULES)
    classes = {}
    for name, module in package.modules.items():
        assert list(module.members) == importlib.import_module(f"lecturelib.{name}").__all__
        classes |= module.classes
    for name, members in DOCUMENTED_MEMBERS.items():
        assert set(members) <= classes[name].members.keys()


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ('"log_odds", ', "", "activations.log_odds: Public object was removed"),
        ("def sigmoid(z", "def sigmoid(x", "activations.sigmoid: Parameter was removed"),
        ("k: int = 5", "k: int = 10", "validation.folds: Parameter default was changed"),
        (
            "def hint(self, ",
            "def hint(self, level, ",
            "exercises.hint: Parameter was added as required",
        ),
        ("def reset(", "def restart(", "live.Demo.reset: Public object was removed"),
        (
            "    places: int = 2",
            "    places: int",
            "exercises.Worked.__init__: Parameter is now required",
        ),
    ],
    ids=["name", "parameter", "default", "bound method", "member", "constructor"],
)
def test_a_breaking_change_is_found(library, old, new, broken):
    rewrite(library, old, new)
    assert f"lecturelib.{broken}" in breaking_changes(ROOT, library)


def test_a_change_to_what_is_not_public_is_allowed(library):
    rewrite(library, "def png(", "def as_png(")
    rewrite(library, "def __init__(self, scene: Scene", "def __init__(self, more, scene: Scene")
    assert breaking_changes(ROOT, library) == []


@pytest.mark.parametrize(
    "line",
    [
        "start",
        "start FOLDER",
        "start FOLDER --no-browser --port 9001",
        "present 01",
        "present 04 05 06",
        "present gradient_descent_1d --no-browser --port 9001 --ip 127.0.0.1 --browser firefox",
    ],
)
def test_a_released_command_line_still_starts_its_server(line, monkeypatch, tmp_path):
    served = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: served.append(" ".join(command)))
    main(line.split())
    (command,) = served
    _, _, server_options = line.partition(" --")
    assert server_options in command


@pytest.mark.parametrize(
    "line",
    [
        "links https://example.org/course",
        "links https://example.org/course --hub https://hub.example.org",
        "report hand-in --csv week-3.csv",
        "sheet 01 02 --seed 7 --answers --output answers.html",
        "site public",
        "site public 00 01 week_3.ipynb --repository https://example.org/course --python package",
        "update",
        "update FOLDER",
    ],
)
def test_any_other_released_command_line_is_still_accepted(line, monkeypatch):
    words = line.split()
    runs = []
    monkeypatch.setattr(f"lessonkit.cli.{words[0]}.run", lambda _, options: runs.append(options))
    main(words)
    assert len(runs) == 1
