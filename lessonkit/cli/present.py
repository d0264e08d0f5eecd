"""`present`: show lessons as one talk. `publish/talk/` is the server that it starts."""

from argparse import ArgumentParser, Namespace
from typing import Any

from lessonkit.cli.choosing import LESSON_HELP, choose_or_all
from lessonkit.cli.server import serve
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import load_to_run


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "present",
        help="show lessons as a talk",
        usage="%(prog)s LESSON... [Voilà's options, such as --no-browser or --port N]",
        description="Run these lessons and show them a screen at a time. ? lists the keys.",
    )
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help=LESSON_HELP)
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish.talk.screens import role

    paths = [path.resolve() for path in choose_or_all(course, options.lessons)]
    for path in paths:
        if all(role(cell) == "skip" for cell in load_to_run(path).cells):
            raise ValueError(f"{path} has nothing to show: set some cell's Slide Type to Slide.")
    print("In the browser, ? lists the keys. Ctrl+C here stops.", flush=True)
    first = {"--Voila.notebook_path": str(paths[0])}
    the_rest = [f"--then={path}" for path in paths[1:]]
    serve("lessonkit.publish.talk", first, the_rest + options.server_options)
