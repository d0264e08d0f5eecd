"""`links`: print links that open each lesson on Binder, or on a JupyterHub."""

from argparse import ArgumentParser, Namespace
from typing import Any

from lessonkit.cli.terminal import escape_output
from lessonkit.course.definition import Course
from lessonkit.publish.links import table_of_links


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "links",
        help="print links that open the lessons online",
        description="Print a Markdown table of links that open each lesson on Binder.",
    )
    parser.add_argument(
        "repository", metavar="REPOSITORY_URL", help="where your copy of the course is published"
    )
    parser.add_argument("--hub", metavar="URL", help="add nbgitpuller links for this JupyterHub")
    return parser


def run(course: Course, options: Namespace) -> None:
    escape_output("xmlcharrefreplace")  # Markdown shows &#183; as the letter itself
    print(table_of_links(course, options.repository, options.hub))
