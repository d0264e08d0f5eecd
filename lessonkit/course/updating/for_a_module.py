"""A lesson as a module's students get it: its "Next" and its links follow the module's list."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from lessonkit.course.definition import Course
from lessonkit.course.lesson import calls, title
from lessonkit.course.notebook_file import Cell, as_bytes, source
from lessonkit.course.stamps import parse_lesson
from lessonkit.course.updating.carry_over import has_saved_answers
from lessonkit.course.updating.copies import to_hand_out

_MAY_OFFER_A_SOLUTION = ("check", "hint", "solution")
_NEXT_LINE = re.compile(r"^\*\*Next\b[^*\n]*\*\*.*\]\([^)\n]*\.ipynb[^)\n]*\).*", re.MULTILINE)
_LAST_PARAGRAPH = re.compile(r"(\A|(?<=\n\n))[A-Z][^\n\[]*\n*\Z")  # if it is plain, with no link
_LINK = re.compile(r"\[(?P<words>[^\]\n]*)\]\((?P<path>[^):#\n]*\.ipynb)(?P<section>#[^)\n]*)?\)")


def as_handed_out(course: Course, lesson: Path) -> bytes:
    """The content of a student's new copy of this lesson, or of the glossary."""
    if not course.module:
        return to_hand_out(lesson.read_bytes())
    try:
        notebook = parse_lesson(lesson.read_bytes())
    except ValueError:
        raise ValueError(f"{lesson} is not a Jupyter notebook, or is damaged.") from None
    cells = notebook["cells"]
    if lesson in course.lessons():
        cells = _leading_on(course, lesson, cells)
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = _relinked(course, source(cell)).splitlines(keepends=True)
        elif has_saved_answers(cell) and not course.has_lesson(lesson):
            cell["outputs"] = []  # or the lecturer's own answers would count as the student's
        elif course.withholds(lesson) and any(calls(cell, each) for each in _MAY_OFFER_A_SOLUTION):
            cell["outputs"] = []
    minor_version = max(notebook.get("nbformat_minor", 0), 5)  # the first that has cell ids
    return to_hand_out(as_bytes(notebook | {"cells": cells, "nbformat_minor": minor_version}))


def _leading_on(course: Course, lesson: Path, cells: list[Cell]) -> list[Cell]:
    """The cells, with a line that leads to the module's next lesson, if there is one."""
    lessons = course.lessons()
    following = dict(zip(lessons, lessons[1:])).get(lesson)
    line = ""
    if following:
        words = re.sub(r"[][\\*_`<$]", r"\\\g<0>", title(following))
        line = f"**Next:** [{words}]({quote(following.name)})"

    for cell in reversed(cells):
        found = _NEXT_LINE.search(source(cell)) if cell["cell_type"] == "markdown" else None
        if not found:
            continue
        if not following or f"]({quote(following.name)})" not in found[0]:
            before, after = source(cell)[: found.start()], source(cell)[found.end() :]
            if course.has_lesson(lesson):  # where this paragraph leads in to the old next lesson
                before = _LAST_PARAGRAPH.sub("", before)
            cell["source"] = (before + line + after).strip() or "This is the last lesson."
        return cells

    metadata = {"slideshow": {"slide_type": "skip"}}
    ending = {"id": "next-lesson", "cell_type": "markdown", "metadata": metadata, "source": line}
    has_id = any(cell["id"] == ending["id"] for cell in cells)
    return [*cells, ending] if following and not has_id else cells


def _relinked(course: Course, markdown: str) -> str:
    """A student has the lessons side by side. A link to one that is left out becomes words."""
    present = {path.name for path in course.handed_out()}
    left_out = {path.name for path in course.own_lessons()} - present

    def relink(link: re.Match[str]) -> str:
        name = unquote(link["path"]).rpartition("/")[2]
        if name in left_out:
            return link["words"]
        return (
            f"[{link['words']}]({quote(name)}{link['section'] or ''})"
            if name in present
            else link[0]
        )

    return _LINK.sub(relink, markdown)
