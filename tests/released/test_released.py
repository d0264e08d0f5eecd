"""What was written against a release works with today's library.

Each folder here is named after a release's commit, and is never edited, except to correct a
result that was wrong. It holds the code of each notebook with what that code printed, and in
`interface.json` the public names, arguments, exercises, predictions and command lines.
"""

import ast
import contextlib
import io
import json
import os
from pathlib import Path

import pytest

from lecturelib.cli import main
from lecturelib.exercises import check, hint, predict

from .. import course
from .interface import public_names

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths
    contents = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    names = [f"{path.parent.name}/{path.stem}" for path in paths]
    return pytest.mark.parametrize("released", contents, ids=names)


@pytest.fixture(autouse=True)
def in_a_folder_with_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@each("*/[0-9]*.json")
def test_a_released_notebook_prints_and_shows_what_it_did(released):
    names = {"__name__": "__main__"}
    for cell in released:
        earlier = course.demos(names)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec("\n".join(cell["source"]), names)
        assert printed.getvalue().splitlines() == cell.get("prints", [])
        made = [demo for name, demo in course.demos(names).items() if name not in earlier]
        assert [demo.caption for demo in made] == ([cell["caption"]] if "caption" in cell else [])
    for demo in course.demos(names).values():
        for preset in demo.scene.presets:
            demo.reset(preset)
            assert "could not be drawn" not in demo.caption


def parsed(arguments):
    """Those that go by position, those that go only by name, and the name of any **keywords."""
    found = ast.parse(f"lambda {arguments.replace('<factory>', '...')}: 0").body[0].value.args
    defaults = [None] * (len(found.args) - len(found.defaults)) + found.defaults

    def spelt(arguments, defaults):
        return [
            (a.arg, default and ast.unparse(default)) for a, default in zip(arguments, defaults)
        ]

    named = spelt(found.kwonlyargs, found.kw_defaults)
    return spelt(found.args, defaults), named, found.kwarg and found.kwarg.arg


@each("*/interface.json")
def test_every_released_call_can_still_be_made(released):
    today = public_names()
    assert released["names"].keys() <= today.keys()
    for name, arguments in released["names"].items():
        if arguments is not None:
            placed, named, rest = parsed(arguments)
            now_placed, now_named, now_rest = parsed(", ".join(today[name]))
            assert now_placed[: len(placed)] == placed and (now_rest or not rest), name
            others = {*now_placed[len(placed) :], *now_named}
            assert set(named) <= others, name
            assert all(default for _, default in others - set(named)), f"{name} asks for more"


@each("*/interface.json")
def test_every_released_solution_is_still_right_and_every_prediction_is_asked(released):
    imports = "import numpy as np\nfrom lecturelib import activations, features, losses, metrics"
    for name, source in released["solutions"].items():
        assert check(name, course.execute([imports, source])[name]).status == "right", name
        assert "Hint" in hint(name)
    for name in released["questions"]:
        predict(name)


@each("*/interface.json")
def test_every_released_command_line_is_still_taken(released, monkeypatch, capsys):
    served = []
    monkeypatch.setattr(os, "execv", lambda _, command: served.append(" ".join(command)))
    for line in released["commands"]:
        main(line.split())
        if line.startswith("links"):
            assert ("git-pull" in capsys.readouterr().out) == ("--hub" in line)
        else:
            assert line.partition(" --")[2] in served.pop()
