"""Answers as a student types them into a lesson's cell."""

import linecache
import re
from functools import cache
from pathlib import Path

from lecturelib.exercises import check

from .. import course

FOLDER = Path(__file__).with_name("answers")
SETS = sorted(path.stem for path in FOLDER.glob("*.txt"))


def answers(name):
    """(exercise, "wrong" or "right", its author's account of it, source), from answers/."""
    text = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    return re.findall(r"^### (\w+) \| (\w+) \| (.*)\n((?:(?!###).*\n?)*)", text, re.M)


@cache
def lesson_of(exercise):
    (number,) = [n for n in course.NUMBERS if f'check("{exercise}"' in "".join(course.cells(n))]
    return number


def run_cell(source, names):
    """As IPython does, keep the source where `inspect` can find it."""
    file = f"<cell {len(linecache.cache)} {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names


def checked(exercise, source):
    """The feedback on this cell, after Run All has defined the lesson's variables and blanks."""
    names = course.run(lesson_of(exercise))
    before = dict(names)
    try:
        return check(exercise, run_cell(source, names)[exercise])
    finally:
        names.clear()
        names.update(before)
