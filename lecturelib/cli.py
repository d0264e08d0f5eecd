"""The `lecturelib` command."""

from collections.abc import Sequence

import lessonkit.cli.main

from .course import COURSE


def main(arguments: Sequence[str] | None = None) -> None:
    lessonkit.cli.main.main(COURSE, arguments)
