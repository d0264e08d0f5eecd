"""`refresh`: run notebooks, and store their outputs as lessons are shipped."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lessonkit.course.definition import Course


def add_to(commands: Any) -> ArgumentParser:
    parser = commands.add_parser(
        "refresh",
        help="run notebooks that you have edited, and store their outputs",
        description="Run each notebook from the top, and store its outputs, with a still in place "
        "of each demo. Saved answers to predictions and problems are cleared.",
    )
    parser.add_argument(
        "notebooks",
        nargs="+",
        type=Path,
        metavar="NOTEBOOK",
        help="a notebook, or a folder of them",
    )
    return parser


def run(course: Course, options: Namespace) -> None:
    from lessonkit.course.refresh import refresh

    paths = [path for named in options.notebooks for path in _notebooks_at(named.expanduser())]
    for path in paths:
        backup = refresh(course, path)
        print(f"Refreshed {path} ({path.stat().st_size // 1000} KB).", flush=True)
        if backup:
            print(f"  The old file is {backup}.")


def _notebooks_at(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(path.glob("*.ipynb"))
    if not found:
        raise ValueError(f"there is no notebook at {path}.")
    return found
