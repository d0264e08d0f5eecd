"""`update`: bring a student's lessons up to date, and keep their work."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.cli.module_folders import students_folder
from lessonkit.course.definition import Course
from lessonkit.course.given import Given
from lessonkit.course.safe_files import BACKUPS, MY_LESSONS
from lessonkit.course.updating.hand_out import update_copies


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "update",
        help="bring your lessons up to date, keeping your work",
        description="Put the course's corrections into the lessons in FOLDER. All that you wrote "
        f"stays, and each old file is kept in {BACKUPS}.",
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=f"by default, {MY_LESSONS}")
    return parser


def run(course: Course, options: Namespace) -> None:
    course, folder = students_folder(course, options.folder)
    if course.module and course.module.has_sources_in(folder):
        raise ValueError(f"{folder} has the module's own files. Name the folder that has yours.")
    updated, failed = update_copies(course, folder)
    from_the_module = Given.in_folder(folder).files
    for theirs in sorted(folder.glob("checks/*.py")):
        ours = course.notebooks / "checks" / theirs.name
        is_the_modules = f"checks/{theirs.name}" in from_the_module
        if ours.is_file() and not is_the_modules and ours.read_bytes() != theirs.read_bytes():
            print(f"Your {theirs} is used in place of the course's. For ours, rename or delete it.")
    if updated and _is_open_in_jupyter(folder):
        print(
            "JupyterLab is running, so these may be open there in their old form. Close their tabs "
            "without saving, and open them again. If you do save over one, run this again."
        )
    if failed:
        raise ValueError(f"{failed} of your lessons could not be updated.")
    print(f"Your lessons in {folder} are {'now' if updated else 'already'} up to date.")


def _is_open_in_jupyter(folder: Path) -> bool:
    from jupyter_server.serverapp import list_running_servers

    roots = [Path(server["root_dir"]).resolve() for server in list_running_servers()]
    return any(folder.is_relative_to(root) for root in roots)
