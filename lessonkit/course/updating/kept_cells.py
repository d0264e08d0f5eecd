"""The cells that an update adds to a student's copy, so as to keep what they wrote."""

import ast
import uuid

from lessonkit.course import names
from lessonkit.course.lesson import syntax_tree
from lessonkit.course.notebook_file import Cell, source

_NOT_IN_A_TALK = {"slideshow": {"slide_type": "skip"}}
_HOW_TO_RUN = "It is kept as text. To run it, change this cell's type from Raw to Code."
_LONGEST_QUOTATION = 60  # characters


def new_id() -> str:
    return str(uuid.uuid4())


def set_aside(cell: Cell, label: str) -> Cell:
    """A raw cell that has the student's code under a label. Jupyter shows it and never runs it."""
    metadata = _NOT_IN_A_TALK | {
        "raw_mimetype": "text/x-python",  # with no type, a raw cell goes into a web page as HTML
        "tags": cell.get("metadata", {}).get("tags", []),
    }
    text = f"# {label}\n# {_HOW_TO_RUN}\n{source(cell)}"
    return _new_cell("raw", text) | {"metadata": metadata}


def label_cell(label: str) -> Cell:
    """A Markdown cell that has this label in italics."""
    return _new_cell("markdown", f"*{label}*")


def code_cell(code: str) -> Cell:
    """A cell of code that has not been run."""
    return _new_cell("code", code) | {"outputs": [], "execution_count": None}


def answer_cell(cell: Cell, exercise: str) -> Cell:
    """A cell with just the answer to this exercise, taken from one that has other code too."""
    statements = syntax_tree(cell).body
    definitions = [statement for statement in statements if exercise in names.defined(statement)]
    answer = ast.unparse(definitions[-1])
    return code_cell(f'{answer}\n\n\ncheck("{exercise}", {exercise})')


def quoted(cell: Cell) -> str:
    """The start of a cell's first line, in quotes, by which a message can name the cell."""
    first_line = source(cell).strip().partition("\n")[0]
    return repr(first_line[:_LONGEST_QUOTATION])


def _new_cell(cell_type: str, text: str) -> Cell:
    return {"id": new_id(), "cell_type": cell_type, "metadata": _NOT_IN_A_TALK, "source": text}
