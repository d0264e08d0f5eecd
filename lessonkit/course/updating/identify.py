"""Tell which of the course's cells each cell of a student's copy is.

Mostly its id says so. But cutting and pasting gives a cell a new id, and so do many tools.
"""

import math
import re
import uuid
from difflib import SequenceMatcher

from lessonkit.course import names
from lessonkit.course.lesson import answers, syntax_tree
from lessonkit.course.notebook_file import Cell, source
from lessonkit.course.stamps import shipped_cells
from lessonkit.course.updating.history import History

_LEAST_LIKENESS = 0.5


def new_id() -> str:
    return str(uuid.uuid4())


def identified(cells: list[Cell], course: dict[str, Cell], history: History) -> list[Cell]:
    """The cells, each with an id of its own: the course's id, if it is one of the course's."""
    original = shipped_cells(history.origin)
    missing = {*original, *course}
    found: dict[int, str] = {}  # the course's id for the cell at each position

    def claim(position: int, candidates: list[str]) -> None:
        for id in candidates:
            if position not in found and id in missing:
                found[position] = id
                missing.remove(id)

    for position, cell in enumerate(cells):
        claim(position, [str(cell.get("id"))])
    for position, cell in enumerate(cells):
        claim(position, history.shipped_as(cell))
    if not found:
        raise ValueError("it has none of the lesson's cells")

    # What is left may have been edited as well as given a new id.
    pairs = [
        (_likeness(cell, course[id]), position, id)
        for id in missing & original.keys() & course.keys()
        for position, cell in enumerate(cells)
        if position not in found and cell["cell_type"] == course[id]["cell_type"]
    ]
    for likeness, position, id in sorted(pairs, reverse=True):
        if likeness >= _LEAST_LIKENESS:
            claim(position, [id])

    taken, result = set(found.values()), []
    for position, cell in enumerate(cells):
        own = cell.get("id")
        id = found.get(position) or (own if own and own not in taken else new_id())
        taken.add(id)
        result.append(cell | {"id": id})
    return result


def _likeness(theirs: Cell, ours: Cell) -> float:
    """The share of their words that match, and more for code that defines the same things.

    An exercise is known for certain by its function's name.
    """
    their_code, our_code = syntax_tree(theirs), syntax_tree(ours)
    if exercises := answers(ours):
        return math.inf if exercises <= names.defined(their_code) else 0
    their_words, our_words = (re.findall(r"\w+", source(cell)) for cell in (theirs, ours))
    likeness = SequenceMatcher(None, their_words, our_words, autojunk=False).ratio()
    their_names, our_names = names.defined(their_code), names.defined(our_code)
    if shared := their_names & our_names:
        likeness += 0.5 * len(shared) / len(their_names | our_names)
    return likeness
