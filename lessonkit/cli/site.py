"""`site`: build the lessons as plain files, for any static host."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from lessonkit.cli.choosing import LESSON_HELP, choose
from lessonkit.cli.terminal import command
from lessonkit.course.definition import Course
from lessonkit.course.module_file import FILE_NAME
from lessonkit.course.safe_files import folder_named
from lessonkit.publish.links import binder_link


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "site",
        help="build the course as a website",
        description="Run the lessons, and write them into FOLDER as a site that needs no server.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="where to write the site")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help=f"{LESSON_HELP}; by default, the whole course"
    )
    parser.add_argument(
        "--repository", metavar="URL", help="where the course is published, for links to Binder"
    )
    parser.add_argument(
        "--python", metavar="FOLDER", help="a copy of Pyodide and numpy, to use in place of the CDN"
    )
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish.site.build import build

    paths = [path.absolute() for path in choose(course, options.lessons)]
    if not paths:
        paths = course.lessons()
        whose = f"the course's copies, in {course.notebooks}"
        print(f"Using {f'the lessons in {FILE_NAME}' if course.module else whose}.")
    if options.repository:
        binder_link(course, options.repository, paths[0])  # to refuse a faulty address at once
    folder = folder_named(options.folder)
    build(
        course,
        folder,
        lessons=list(dict.fromkeys(paths)),
        repository=options.repository,
        pyodide=folder_named(options.python) if options.python else None,
    )
    print(f"The site is in {folder}. To look at it, run this, and open the address it gives:")
    server = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory"]
    print(f"  {command(*server, folder)}")
