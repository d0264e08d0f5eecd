"""Which cells of a notebook are in the talk, and where each screen begins."""

import re
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell

from lessonkit.course.lesson import draws, has_demo, task_calls
from lessonkit.course.notebook_file import Cell, load_to_run, slide_type, source
from lessonkit.typeset import mathml_or_latex, typeset_cell, use_macros_of

_ROLES = {
    "slide": "start",
    "subslide": "start",
    "-": "join",
    "fragment": "reveal",
    "skip": "skip",
    "notes": "skip",
}
_HEADING_OR_PICTURE = re.compile(r"\A\s*#+ |!\[.*?\]\(|<img\b")
# This runs before each lesson, and leaves no name behind among the lesson's variables.
_SETUP = """
def set_up():
    import os
    from lessonkit.notebook import medium
    from lessonkit.typeset import use_macros_of
    use_macros_of({prose!r})
    os.chdir({folder!r})
    medium.use(medium.Medium(has_exercises=False))
set_up()
del set_up
"""


def role(cell: Cell) -> str:
    """The cell may "start" a screen, "join" one, "reveal" itself at a press, or "skip" the talk.

    A cell that was added with no slide type gets a screen if it opens with a heading, or if it
    holds a demo, a plot, a picture, a formula that its code displays, or a question.
    """
    if cell["cell_type"] not in ("markdown", "code"):
        return "skip"
    if slide_type(cell) in _ROLES:
        return _ROLES[slide_type(cell)]
    if cell["cell_type"] == "markdown":
        return "start" if _HEADING_OR_PICTURE.search(source(cell)) else "skip"
    has_question = any(call.kind in ("predict", "ask") for call in task_calls(cell))
    return "start" if has_question or has_demo(cell) or draws(cell) else "skip"


def cells_of_talk(lesson: Path) -> list[Any]:
    """The cells to run for this lesson. The metadata of each has its role, and any prose as HTML.

    Pictures travel inside that HTML, which needs the token, so that no file need be served.
    """
    own = load_to_run(lesson).cells
    prose = [
        {"cell_type": "markdown", "source": cell.source}
        for cell in own
        if cell.cell_type == "markdown"
    ]
    cells = [new_code_cell(_SETUP.format(folder=str(lesson.parent), prose=prose)), *own]
    use_macros_of([])
    for cell in cells:
        cell.metadata["talk"] = role(cell)
        if cell.cell_type == "markdown":
            cell.metadata["html"] = typeset_cell(cell, lesson.parent, mathml_or_latex)
    first_shown = next(cell for cell in cells if role(cell) != "skip")
    first_shown.metadata["talk"] = "start"
    return cells
