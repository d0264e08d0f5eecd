"""Read the command line, run the command that it names, and report any error in one line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lessonkit.cli import links, present, quiz, refresh, report, sheet, site, start, update
from lessonkit.cli.server import split_options
from lessonkit.cli.terminal import escape_output
from lessonkit.course.definition import Course
from lessonkit.course.module_file import following_module_in

_COMMANDS = (start, present, site, links, sheet, quiz, update, report, refresh)
_COMMANDS_WITH_A_SERVER = ("start", "present")


def main(course: Course, arguments: Sequence[str] | None = None) -> None:
    escape_output("backslashreplace")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    server_options: list[str] = []
    if arguments and arguments[0] in _COMMANDS_WITH_A_SERVER:
        arguments, server_options = split_options(arguments)
    parser = _parser(course)
    options = parser.parse_args(arguments, argparse.Namespace(server_options=server_options))
    try:
        if options.version:
            print(f"{course.package} {course.version()}")
        elif options.command:
            options.run(following_module_in(Path(), course), options)
        else:
            parser.error("choose a command")
    except (ValueError, OSError) as error:
        parser.exit(1, f"{course.package}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, f"\n{course.package}: stopped. It is safe to run the command again.\n")


def _parser(course: Course) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=course.package, description=course.title)
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command")
    for command in _COMMANDS:
        command.add_to(commands).set_defaults(run=command.run)
    return parser
