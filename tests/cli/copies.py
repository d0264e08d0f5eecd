"""Students' copies of the released lessons, and what students do to them."""

from functools import cache

import nbformat
import pytest

from lecturelib.course import COURSE
from lecturelib.exercises import solution
from lessonkit.course import lesson as lesson_reader
from lessonkit.course import names
from lessonkit.course.notebook_file import load, parse, source
from lessonkit.course.updating.history import history_of
from lessonkit.course.updating.merge import merge
from tools import releases

from .. import course

# The first release had twelve lessons.
RELEASED = [("b81c7ef", f"{n:02}") for n in range(12)] + [("baab55e", f"{n:02}") for n in range(16)]


def skip_without_history():
    """A shallow clone or a zip download has none of the earlier releases."""
    if not releases.are_in_history():
        pytest.skip("this needs the repository's history")


@cache
def _notebooks(commit):
    skip_without_history()
    return releases.notebooks(commit)


def released_bytes(commit, number):
    return _notebooks(commit)[course.path_of(number).name]


def released(commit, number):
    return parse(released_bytes(commit, number))


def updated(copy, number):
    """The copy, merged with today's lesson, and the notes that go with it."""
    path = course.path_of(number)
    lesson = load(path)
    return merge(copy, lesson, history_of(COURSE, path.name, copy, lesson))


def cell_of(notebook, cell_id):
    (cell,) = [cell for cell in notebook["cells"] if cell["id"] == cell_id]
    return cell


def append(cell, text):
    cell["source"] = source(cell) + text
    return cell["source"]


def sources(notebook, kind=None):
    return [source(cell) for cell in notebook["cells"] if kind in (None, cell["cell_type"])]


def code_cell(text):
    return dict(nbformat.v4.new_code_cell(text))


def answer(cell):
    """Fill in an exercise's blank, rightly. Returns the exercise's name."""
    (name,) = lesson_reader.checked_functions(cell)
    cell["source"] = f'{solution(name)}\n\n\ncheck("{name}", {name})'
    return name


def _defined_in(cells):
    return {name for cell in cells for name in names.defined(lesson_reader.syntax_tree(cell))}


def work_in(notebook, rng):
    """Make edits after which the old lesson would still run. Returns each thing that was typed."""
    cells = notebook["cells"]
    typed = []
    for turn in range(rng.randint(5, 25)):
        position = rng.randrange(len(cells))
        cell = cells[position]
        note = f"my note number {turn}."
        in_scope = sorted(_defined_in(cells[: position + 1]) - {"_"}) or ["len"]
        is_code = cell["cell_type"] == "code"
        is_edited = "my note" in source(cell)
        match rng.choice(["edit", "edit", "print", "import", "write", "copy", "delete", "cut"]):
            case "edit":
                if is_code and not is_edited and lesson_reader.checked_functions(cell):
                    answer(cell)
                append(cell, f"\n# {note}")
            case "print" if is_code and rng.random() < 0.5:
                append(cell, f"\nprint({rng.choice(in_scope)})  # {note}")
            case "print":
                cells.insert(position + 1, code_cell(f"print({rng.choice(in_scope)})  # {note}"))
            case "import" if is_code:
                append(cell, f"\nimport math as math_{turn}")
                cells.insert(position + 1, code_cell(f"math_{turn}.sqrt(2)  # {note}"))
            case "write":
                cells.insert(position, dict(nbformat.v4.new_markdown_cell(note)))
            case "copy" if "@demo" in source(cell):
                cells.insert(position + 1, cell | code_cell(f"{source(cell)}\n# {note}"))
            case "delete" if not is_edited and not _defined_in([cell]):
                del cells[position]
                continue
            case "cut":  # and pasted back
                cell["id"] = f"cut-{turn}"
                continue
            case _:
                continue
        typed.append(note)
    return typed
