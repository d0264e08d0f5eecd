"""`report`: say who has done what, and where a class is stuck."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.course.hand_in import read_hand_in
from lessonkit.course.safe_files import folder_named, write_output
from lessonkit.publish import report


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "report",
        help="see who has done what, and where a class is stuck",
        description="Read the saved notebooks in FOLDER, with a subfolder or a file-name prefix "
        "for each student. None of their code is run.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="one student's notebooks, or a hand-in")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every result to this file")
    return parser


def run(course: Course, options: Namespace) -> None:
    results = report.Report(course, read_hand_in(course, folder_named(options.folder)))
    print(results.as_text())
    if options.csv:
        output = options.csv.expanduser()
        if report.is_in_the_way(output):
            raise ValueError(
                f"{output} exists, and is not a report. Choose another name for --csv."
            )
        print()
        write_output(output, results.as_csv())
        print(f"Wrote {output}.")
