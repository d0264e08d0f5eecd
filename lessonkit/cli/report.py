"""`report`: say who has done what, and where a class is stuck."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.cli.module_folders import keep_out_of_git
from lessonkit.course.definition import Course
from lessonkit.course.safe_files import folder_named, write_output


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "report",
        help="see who has done what, and where a class is stuck",
        description="Read the saved notebooks in FOLDER, which may be a zip file: a download from "
        "Moodle, Canvas, Blackboard or Brightspace, or files and folders with students' names. "
        "None of their code is run.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="a hand-in, or one student's notebooks")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every result to this file")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the report as a web page")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument(
        "--students",
        type=Path,
        metavar="FILE",
        help="a class list, which settles whose files are and shows who handed in nothing",
    )
    whose.add_argument(
        "--one-student", action="store_true", help="take every file to be the same student's"
    )
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.publish import report_csv, report_page, report_text
    from lessonkit.publish.report import Report
    from lessonkit.publish.submissions.class_list import read_class_list
    from lessonkit.publish.submissions.gather import read_hand_in

    spreadsheet = _checked_output(options.csv, "--csv", report_csv.START)
    page = _checked_output(options.html, "--html", report_page.START)
    if spreadsheet and page and spreadsheet.resolve() == page.resolve():
        raise ValueError("--csv and --html name the same file. Give each its own.")

    class_list = read_class_list(options.students) if options.students else None
    hand_in = read_hand_in(course, folder_named(options.folder), class_list, options.one_student)
    report = Report(hand_in)
    print(report_text.as_text(report))
    for output in filter(None, (spreadsheet, page)):
        keep_out_of_git(course, output)
    if spreadsheet:
        write_output(spreadsheet, report_csv.as_csv(report))
        print(f"Wrote {spreadsheet}.")
    if page:
        write_output(page, report_page.as_page(report, course.title))
        print(f"Wrote {page}.")


def _checked_output(path: Path | None, option: str, start_of_a_report: bytes) -> Path | None:
    """A file here that is not a report was named by mistake, and must stay."""
    if path is None:
        return None
    path = path.expanduser()
    content = path.read_bytes() if path.is_file() else b""
    if path.is_dir() or (content and not content.startswith(start_of_a_report)):
        raise ValueError(f"{path} exists, and is not a report. Choose another name for {option}.")
    return path
