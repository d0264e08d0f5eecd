"""`sheet`: write the lessons' problems, or their worked answers, as one page to print."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.cli.choosing import LESSON_HELP, choose
from lessonkit.course.definition import Course
from lessonkit.course.safe_files import write_output


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "sheet",
        help="write a problem sheet to print",
        description="Write these lessons' problems by hand as one HTML file, to print.",
    )
    parser.add_argument("lessons", nargs="+", metavar="LESSON", help=LESSON_HELP)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="chooses the numbers")
    parser.add_argument("--answers", action="store_true", help="the same sheet, worked")
    parser.add_argument("--output", type=Path, metavar="FILE", help="the file to write")
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish import sheet

    lessons = list(dict.fromkeys(choose(course, options.lessons)))
    page = sheet.page(course, lessons, options.seed, with_answers=options.answers)
    output = (options.output or _default_name(course, lessons, options)).expanduser()
    if sheet.is_in_the_way(output):
        raise ValueError(f"{output} exists, and is not a sheet. Choose another --output.")
    write_output(output, page.encode())
    print(f"Wrote {output}. Open it in a browser, and print it from there.")


def _default_name(course: Course, lessons: list[Path], options: Namespace) -> Path:
    """The course's lessons go by their numbers, and any other notebook by its whole name."""
    names = [path.name[:2] if course.has_lesson(path) else path.stem for path in lessons]
    kind = "answers" if options.answers else "sheet"
    return Path(f"{kind}-{'-'.join(names)}-seed-{options.seed}.html")
