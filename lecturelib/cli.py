"""The `lecturelib` command."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ._course import lessons


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(prog="lecturelib", description="A course on linear models.")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start",
        help="open the course in JupyterLab",
        usage="lecturelib start [FOLDER] [JupyterLab's options, such as --no-browser or --port N]",
        description="Copy any missing lessons into FOLDER and open JupyterLab there.",
    )
    start.add_argument("folder", nargs="?", default="my-lessons", type=Path, metavar="FOLDER")
    ours, theirs = _split_options(arguments)
    chosen = parser.parse_args(ours)
    try:
        _start(chosen.folder, theirs)
    except OSError as error:
        parser.exit(1, f"lecturelib: {error.strerror}: {error.filename}. Choose another folder.\n")


def _split_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours, and the server's. A bare word after `--port` and the like is that option's value."""
    switches = ("--no-browser", "--allow-root", "--debug", "-y")
    ours: list[str] = []
    theirs: list[str] = []
    takes_value = False
    for word in arguments:
        option = word.startswith("-") and word not in ("-h", "--help")
        (theirs if option or takes_value else ours).append(word)
        takes_value = option and "=" not in word and word not in switches
    return ours, theirs


def _start(folder: Path, options: list[str]) -> None:
    folder = folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        with (folder / lesson.name).open("xb") as copy:
            copy.write(lesson.read_bytes())
    print(
        f"Your lessons are in {folder} ({len(missing)} copied, "
        f"{len(lessons()) - len(missing)} already there and left as they are).\n"
        "For a fresh copy of a lesson, rename or delete yours and run this command again.",
        flush=True,
    )
    settings = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{lessons()[0].name}",
    }
    root = hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options
    _serve("jupyterlab", settings, [*options, *(["--allow-root"] if root else [])])


def _serve(module: str, settings: dict[str, str], options: list[str]) -> None:
    """Become the server. An option that the user gave replaces our setting of the same name."""
    given = {option.partition("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    command = [sys.executable, "-m", module, *ours, *options]
    if os.name == "nt":  # Windows has no true exec
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
