import os
import shutil

import pytest

from lecturelib.cli import main
from lecturelib.course import COURSE


@pytest.fixture
def launch(monkeypatch, tmp_path):
    """Run the command in an empty folder, and return the server's command line, unrun."""
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))

    def run(*arguments):
        main(arguments)
        return commands.pop()

    return run


@pytest.fixture
def refusal(launch, capsys):
    """What the command says as it fails."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            launch(*arguments)
        assert stopped.value.code
        return capsys.readouterr().err

    return run


@pytest.fixture
def notebooks(monkeypatch, tmp_path):
    """A copy of the lessons, which the commands take for the course's own."""
    folder = tmp_path / "notebooks"
    folder.mkdir()
    for lesson in COURSE.handed_out():
        shutil.copy(lesson, folder)
    monkeypatch.setitem(vars(COURSE), "notebooks", folder)  # which gets round its being frozen
    return folder
