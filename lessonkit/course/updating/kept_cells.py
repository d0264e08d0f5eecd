"""The cells that an update adds to a student's copy, so as to keep what they wrote."""

import ast

from lessonkit.course import names
from lessonkit.course.lesson import syntax_tree
from lessonkit.course.notebook_file import Cell, source
from lessonkit.course.updating.identify import new_id

_NOT_IN_A_TALK = {"slideshow": {"slide_type": "skip"}}


def set_aside(cell: Cell, label: str) -> Cell:
    """Their code under a label, as a raw cell, which Jupyter shows and never runs."""
    how_to_run = "It is kept as text. To run it, change this cell's type from Raw to Code."
    tags = cell.get("metadata", {}).get("tags", [])
    return {
        "id": new_id(),
        "cell_type": "raw",
        # Without a type, a raw cell would go into a web page as HTML.
        "metadata": _NOT_IN_A_TALK | {"raw_mimetype": "text/x-python", "tags": tags},
        "source": f"# {label}\n# {how_to_run}\n{source(cell)}",
    }


def label(words: str) -> Cell:
    return {
        "id": new_id(),
        "cell_type": "markdown",
        "metadata": _NOT_IN_A_TALK,
        "source": f"*{words}*",
    }


def code(text: str) -> Cell:
    return {
        "id": new_id(),
        "cell_type": "code",
        "metadata": _NOT_IN_A_TALK,
        "source": text,
        "outputs": [],
        "execution_count": None,
    }


def answer_in(cell: Cell, name: str) -> Cell:
    """A cell with just their answer to this exercise, out of one that has other code too."""
    definitions = [each for each in syntax_tree(cell).body if name in names.defined(each)]
    return code(f'{ast.unparse(definitions[-1])}\n\n\ncheck("{name}", {name})')


def beginning(cell: Cell) -> str:
    """Enough of a cell for a message to name it by."""
    return repr(source(cell).strip().partition("\n")[0][:60])
