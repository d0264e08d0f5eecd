"""Tell which of the course's cells each cell of a student's copy is.

Mostly its id says so. But cutting and pasting gives a cell a new id, and so do many tools.
"""

import math
import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from lessonkit.course import names
from lessonkit.course.lesson import checked_functions, syntax_tree
from lessonkit.course.notebook_file import Cell, source
from lessonkit.course.updating.history import History
from lessonkit.course.updating.kept_cells import new_id

_LEAST_LIKENESS = 0.5  # for an edited cell to be taken for one of the course's
_WEIGHT_OF_SHARED_NAMES = 0.5


class _Candidate(NamedTuple):
    """The cell at this position in the copy may be the course's cell with this id."""

    likeness: float
    position: int
    cell_id: str


@dataclass
class _Matches:
    """Pairs of a position in the copy and one of the course's ids. Neither is used twice."""

    unmatched_ids: set[str]
    id_at: dict[int, str] = field(default_factory=dict)

    def add_if_free(self, position: int, cell_id: str) -> None:
        if position not in self.id_at and cell_id in self.unmatched_ids:
            self.id_at[position] = cell_id
            self.unmatched_ids.remove(cell_id)


def identify_cells(
    student_cells: list[Cell], course_cells: dict[str, Cell], history: History
) -> list[Cell]:
    """The student's cells, each with a different id: the course's id, if it came from the course.

    Cells are matched first by id, then by having the same text, and last by being much alike.
    """
    original_ids = set(history.original_ids())
    matches = _Matches(unmatched_ids=original_ids | course_cells.keys())

    for position, cell in enumerate(student_cells):
        matches.add_if_free(position, str(cell.get("id")))

    for position, cell in enumerate(student_cells):
        for cell_id in history.ids_that_had_this_text(cell):
            matches.add_if_free(position, cell_id)

    if not matches.id_at:
        raise ValueError("it has none of the lesson's cells")

    # What is left may have been edited as well as given a new id.
    missing_ids = matches.unmatched_ids & original_ids & course_cells.keys()
    missing = [course_cells[cell_id] for cell_id in missing_ids]
    for candidate in _likeliest_first(student_cells, missing, matches):
        matches.add_if_free(candidate.position, candidate.cell_id)

    return _with_unique_ids(student_cells, matches)


def _likeliest_first(
    student_cells: list[Cell], missing: list[Cell], matches: _Matches
) -> list[_Candidate]:
    """Each pair of an unmatched cell and a missing cell of the course that are alike enough."""
    candidates = []
    for position, student_cell in enumerate(student_cells):
        if position in matches.id_at:
            continue
        for course_cell in missing:
            likeness = _likeness(student_cell, course_cell)
            if likeness >= _LEAST_LIKENESS:
                candidates.append(_Candidate(likeness, position, course_cell["id"]))
    return sorted(candidates, reverse=True)


def _likeness(student_cell: Cell, course_cell: Cell) -> float:
    """The share of two cells' words that match, and more for code that defines the same names.

    An exercise is known for certain by the name of its function.
    """
    if student_cell["cell_type"] != course_cell["cell_type"]:
        return 0
    student_names = names.defined(syntax_tree(student_cell))
    course_names = names.defined(syntax_tree(course_cell))
    if exercises := checked_functions(course_cell):
        return math.inf if exercises <= student_names else 0

    words = SequenceMatcher(None, _words(student_cell), _words(course_cell), autojunk=False)
    likeness = words.ratio()
    if shared_names := student_names & course_names:
        all_names = student_names | course_names
        likeness += _WEIGHT_OF_SHARED_NAMES * len(shared_names) / len(all_names)
    return likeness


def _words(cell: Cell) -> list[str]:
    return re.findall(r"\w+", source(cell))


def _with_unique_ids(student_cells: list[Cell], matches: _Matches) -> list[Cell]:
    """Give each matched cell the course's id. Any other keeps its own, unless that is taken."""
    taken = set(matches.id_at.values())
    identified = []
    for position, cell in enumerate(student_cells):
        if position in matches.id_at:
            cell_id = matches.id_at[position]
        elif cell.get("id") and cell["id"] not in taken:
            cell_id = cell["id"]
        else:
            cell_id = new_id()
        taken.add(cell_id)
        identified.append(cell | {"id": cell_id})
    return identified
