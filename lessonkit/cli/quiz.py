"""`quiz`: write the lessons' problems and questions as a question bank for Moodle or Canvas."""

import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.cli.choosing import LESSON_HELP, choose_or_all
from lessonkit.cli.module_folders import keep_out_of_git
from lessonkit.course.definition import Course
from lessonkit.course.safe_files import write_output

_MOST_VERSIONS = 200


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "quiz",
        help="write a question bank for Moodle or Canvas",
        description="Write these lessons' problems and questions as a file for Moodle or Canvas "
        "to import, and then to mark.",
    )
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help=LESSON_HELP)
    parser.add_argument(
        "--for",
        dest="platform",
        type=str.lower,
        choices=["moodle", "canvas"],
        required=True,
        help="the platform that will import the file",
    )
    parser.add_argument(
        "--versions", type=int, default=20, metavar="N", help="of each problem (default: 20)"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="an earlier bank's, for its numbers")
    parser.add_argument("--output", type=Path, metavar="FILE", help="the file to write")
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish.items import short_name
    from lessonkit.publish.quiz import canvas, moodle
    from lessonkit.publish.quiz.bank import collect, is_in_the_way
    from lessonkit.publish.versions import secret_seed

    platform = moodle if options.platform == "moodle" else canvas
    if not 1 <= options.versions <= _MOST_VERSIONS:
        raise ValueError(f"--versions must be from 1 to {_MOST_VERSIONS}.")
    seed = secret_seed(options.seed)
    lessons = choose_or_all(course, options.lessons)
    names = "-".join(short_name(course, lesson) for lesson in lessons)
    output = (options.output or Path(f"quiz-{names}{platform.SUFFIX}")).expanduser()
    if output.suffix.lower() != platform.SUFFIX:
        raise ValueError(f"for {options.platform.title()}, --output must end in {platform.SUFFIX}.")
    if is_in_the_way(output):
        raise ValueError(f"{output} exists, and is not a question bank. Choose another --output.")

    bank = collect(course, lessons, seed, options.versions, platform.RENDER_FORMULA)
    keep_out_of_git(course, output)
    write_output(output, platform.write(bank))
    for message, about in bank.notes.items():
        listed = textwrap.fill(", ".join(about), 96, break_on_hyphens=False)
        print(f"{message}:\n{textwrap.indent(listed, '  ')}")
    print(f"Wrote {output}, which holds the answers. {platform.HOW_TO_IMPORT}")
