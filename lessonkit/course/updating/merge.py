"""Bring a student's copy of a lesson up to date, cell by cell, and keep all that they wrote.

"Theirs" is the student's cell and "ours" the course's. docs/hosting.md has the rules as a table.
"""

from typing import Any

from lessonkit.course.lesson import answers
from lessonkit.course.notebook_file import Cell, Notebook, slide_type
from lessonkit.course.record import Record
from lessonkit.course.stamps import fingerprint, loose_fingerprint, shipped_cells, stamped
from lessonkit.course.updating import kept_cells
from lessonkit.course.updating.history import History
from lessonkit.course.updating.identify import identified, new_id
from lessonkit.course.updating.repairs import Repairs, lost_names

_TOP = ""  # stands for a cell's id, above the first cell


def merge(copy: Notebook, lesson: Notebook, history: History) -> tuple[Notebook, list[str]]:
    """The updated notebook, and a sentence for each thing that the student should look at."""
    merger = _Merger(copy, lesson, history)
    cells = merger.cells()
    metadata = lesson["metadata"] | copy["metadata"]
    minor = max(copy.get("nbformat_minor", 0), 5)  # which is when cells were given ids
    merged = copy | {"cells": cells, "metadata": metadata, "nbformat_minor": minor}
    return stamped(merged, lesson), merger.notes


class _Merger:
    def __init__(self, copy: Notebook, lesson: Notebook, history: History) -> None:
        self.history = history
        self.original = shipped_cells(history.origin)
        self.ours = {cell["id"]: cell for cell in lesson["cells"]}
        self.theirs = identified(copy["cells"], self.ours, history)
        self.notes: list[str] = []
        self.give_answers_their_cells_back()

    def give_answers_their_cells_back(self) -> None:
        """They may have merged an exercise into a cell that is about to be set aside."""
        present = {cell["id"] for cell in self.theirs}
        missing = {name: id for id in self.ours.keys() - present for name in answers(self.ours[id])}
        for cell in list(self.theirs):
            ours = self.ours.get(cell["id"])
            if ours and self.changed_by_us(ours["id"]) and not _is_exercise(ours):
                for name in sorted(answers(cell) & missing.keys()):
                    answer = kept_cells.answer_in(cell, name) | {"id": missing.pop(name)}
                    self.theirs.insert(self.theirs.index(cell) + 1, answer)

    def cells(self) -> list[Cell]:
        groups = self.groups()
        cells = self.in_order(groups, self.their_order(list(groups)))
        if lost_names(cells, list(self.ours.values())):
            self.notes.append("The course's cells are all back in order, as its code needs.")
            cells = self.in_order(groups, [_TOP, *self.ours])
        changed = {id for id in self.ours if self.changed_by_us(id)}
        repairs = Repairs(cells, self.theirs, self.ours, changed)
        self.notes += repairs.notes
        return repairs.cells

    def changed_by_us(self, id: str) -> bool:
        """Is this cell of the course new or corrected since their copy was made?"""
        shipped = self.original.get(id)
        return shipped is None or shipped.fingerprint != fingerprint(self.ours[id])

    def changed_by_them(self, theirs: Cell) -> bool:
        return theirs["id"] not in self.history.shipped_as(theirs)

    def groups(self) -> dict[str, list[Cell]]:
        """For each of our cells that they have: what it becomes, then their own cells under it."""
        groups: dict[str, list[Cell]] = {_TOP: []}
        latest = _TOP
        for cell in self.theirs:
            if cell["id"] in self.ours:
                latest = cell["id"]
                groups[latest] = self.reconciled(cell, self.ours[latest])
            elif cell["id"] in self.original:
                groups[latest] += self.withdrawn(cell)
            else:
                groups[latest].append(cell)
        return groups

    def reconciled(self, theirs: Cell, ours: Cell) -> list[Cell]:
        """What becomes of a cell that is both in their copy and in the course."""
        marked = theirs | {"metadata": self.metadata(theirs, ours)}
        if loose_fingerprint(theirs) == loose_fingerprint(ours):
            return [marked]
        updated = _with_saved_answers(ours, theirs)
        updated = updated | {"metadata": _folded_like(ours, marked["metadata"])}
        if not self.changed_by_them(theirs):
            return [updated]
        if not self.changed_by_us(ours["id"]):
            return [marked]
        if _is_exercise(ours):
            return [marked]  # it is their answer

        self.notes.append(
            f"Your version is kept beneath the new cell {kept_cells.beginning(ours)}."
        )
        label = "Your version of the cell above, which the course has since corrected."
        if theirs["cell_type"] == "code":
            return [updated, kept_cells.set_aside(theirs, label)]
        return [updated, kept_cells.label(label), theirs | {"id": new_id()}]

    def withdrawn(self, theirs: Cell) -> list[Cell]:
        """What becomes of a cell that the course no longer has."""
        edited = self.changed_by_them(theirs)
        if edited and theirs["cell_type"] == "code" and not _is_exercise(theirs):
            self.notes.append(
                f"The course has dropped {kept_cells.beginning(theirs)}. Yours is kept."
            )
            return [
                kept_cells.set_aside(theirs, "Your version of a cell that the course has dropped.")
            ]
        return [theirs] if edited or _has_answers(theirs) else []

    def metadata(self, theirs: Cell, ours: Cell) -> dict[str, Any]:
        """Both sides' tags and other metadata. The slide type is ours, unless they chose one."""
        their_metadata, our_metadata = theirs.get("metadata", {}), ours.get("metadata", {})
        metadata = our_metadata | their_metadata
        if tags := [*their_metadata.get("tags", []), *our_metadata.get("tags", [])]:
            metadata["tags"] = list(dict.fromkeys(tags))
        shipped = self.original.get(ours["id"])
        as_shipped = shipped is not None and slide_type(theirs) == shipped.slide_type
        if slide_type(ours) and (as_shipped or not slide_type(theirs)):
            metadata["slideshow"] = our_metadata["slideshow"]
        return metadata

    def their_order(self, present: list[str]) -> list[str]:
        """The ids as they arranged them, with each new or corrected cell that they lack."""
        as_shipped = [id for id in self.original if id in present]
        as_arranged = [id for id in present if id in self.original]
        if as_arranged == as_shipped:
            order = [_TOP, *(id for id in self.ours if id in present)]  # we may have moved some
        else:
            order = list(present)

        previous = _TOP
        for id in self.ours:
            if id not in order and self.changed_by_us(id):
                order.insert(order.index(previous) + 1, id)
            if id in order:
                previous = id
        return order

    def in_order(self, groups: dict[str, list[Cell]], order: list[str]) -> list[Cell]:
        return [cell for id in order for cell in (groups[id] if id in groups else [self.ours[id]])]


def _is_exercise(cell: Cell) -> bool:
    return bool(answers(cell))


def _folded_like(ours: Cell, metadata: dict[str, Any]) -> dict[str, Any]:
    """Whether corrected code is folded is for the course to say."""
    folding = {key: value for key, value in ours.get("metadata", {}).items() if key == "jupyter"}
    return {key: value for key, value in metadata.items() if key != "jupyter"} | folding


def _has_answers(cell: Cell) -> bool:
    """Do its outputs record a try at an exercise, a prediction or a problem?"""
    records = [Record.in_output(output) for output in cell.get("outputs", [])]
    return any(record and record.status != "unattempted" for record in records)


def _with_saved_answers(ours: Cell, theirs: Cell) -> Cell:
    if ours["cell_type"] == "code" and _has_answers(theirs):
        return ours | {"outputs": theirs["outputs"]}
    return ours
