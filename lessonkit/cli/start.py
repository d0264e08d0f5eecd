"""`start`: give a folder the lessons, and open JupyterLab there."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lessonkit.cli.module_folders import students_folder
from lessonkit.cli.server import serve
from lessonkit.cli.terminal import own_command
from lessonkit.course.definition import Course
from lessonkit.course.safe_files import MY_LESSONS
from lessonkit.course.updating.hand_out import Outcome, hand_out


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "start",
        help="open the course in JupyterLab",
        usage="%(prog)s [FOLDER] [JupyterLab's options, such as --no-browser or --port N]",
        description="Copy the lessons into FOLDER, but never over your work, and open JupyterLab.",
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=f"by default, {MY_LESSONS}")
    return parser


def run(course: Course, options: Namespace) -> None:
    course, folder = students_folder(course, options.folder)
    if course.module and course.module.has_sources_in(folder):
        print(f"{folder} has the module's own files, so nothing is copied into it.", flush=True)
        first = ""
    else:
        outcomes = hand_out(course, folder)
        _say_what_was_done(course, folder, outcomes)
        first = _lesson_to_open(course, folder, outcomes)
    settings = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{quote(first)}",
    }
    server_options = options.server_options
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in server_options:
        server_options = [*server_options, "--allow-root"]
    serve("jupyterlab", settings, server_options)


def _say_what_was_done(course: Course, folder: Path, outcomes: dict[str, Outcome]) -> None:
    counts = Counter(outcomes.values())
    if course.module:
        print(course.title)
    print(
        f"Your lessons are in {folder} ({counts[Outcome.COPIED]} copied, "
        f"{counts[Outcome.REPLACED]} that you had not touched brought up to date)."
    )
    for name, outcome in outcomes.items():
        if outcome is Outcome.OUT_OF_DATE:
            print(f"Your {name} is out of date.")
        if outcome is Outcome.UNREADABLE:
            cause = "is damaged, can't be read, or is from a later version"
            print(f"Your {name} {cause}. It is left as it is.")
    if counts[Outcome.OUT_OF_DATE]:
        where = f", in {course.module.folder}" if course.module else ""
        print(f"To get the corrections and keep your work, run this in another terminal{where}:")
        print(f"  {own_command(course.package, 'update', folder)}")
    print("For a fresh copy of a lesson, rename or delete yours and start again.", flush=True)


def _lesson_to_open(course: Course, folder: Path, outcomes: dict[str, Outcome]) -> str:
    """The lesson that the student last worked on, or else the first."""
    worked_in = (Outcome.BEGUN, Outcome.OUT_OF_DATE)
    names = [lesson.name for lesson in course.lessons()]
    begun = [name for name in names if outcomes[name] in worked_in]
    return max(begun, key=lambda name: (folder / name).stat().st_mtime, default=names[0])
