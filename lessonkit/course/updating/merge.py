"""Bring a student's copy of a lesson up to date, cell by cell, and keep all that they wrote.

`merge` takes the steps in order. `merge_cell` is the table of rules in docs/corrections.md.
"""

from typing import NamedTuple

from lessonkit.course.lesson import checked_functions
from lessonkit.course.notebook_file import Cell, Notebook
from lessonkit.course.stamps import loose_fingerprint, stamped
from lessonkit.course.updating import carry_over, kept_cells, order
from lessonkit.course.updating.history import History, Original
from lessonkit.course.updating.identify import identify_cells
from lessonkit.course.updating.repairs import lost_names, repair

_FIRST_MINOR_VERSION_WITH_IDS = 5  # of the notebook format


class MergedCell(NamedTuple):
    """The cells that take the place of one of the student's, and anything to tell them of it."""

    cells: list[Cell]
    note: str | None = None


def merge(copy: Notebook, lesson: Notebook, history: History) -> tuple[Notebook, list[str]]:
    """The updated notebook, and a sentence for each thing that the student should look at."""
    course_cells = {cell["id"]: cell for cell in lesson["cells"]}
    changed_ids = {
        cell_id
        for cell_id, cell in course_cells.items()
        if history.original(cell_id).is_new_or_corrected_in(cell)
    }
    student_cells = identify_cells(copy["cells"], course_cells, history)
    student_cells = _with_answers_rescued(student_cells, course_cells, changed_ids)

    groups, notes = _merge_each_cell(student_cells, course_cells, history)

    cells = order.in_students_order(groups, course_cells, history.original_ids(), changed_ids)
    # If the student's order or deletions would break the course's code, restore the course's order.
    if lost_names(cells, reference=list(course_cells.values())):
        cells = order.in_courses_order(groups, course_cells)
        notes.append("The course's cells are all back in order, as its code needs.")

    cells, repair_notes = repair(cells, student_cells, course_cells, changed_ids)

    updated = copy | {
        "cells": cells,
        "metadata": lesson["metadata"] | copy["metadata"],
        "nbformat_minor": max(copy.get("nbformat_minor", 0), _FIRST_MINOR_VERSION_WITH_IDS),
    }
    return stamped(updated, lesson), notes + repair_notes


def merge_cell(original: Original, student_cell: Cell, course_cell: Cell) -> MergedCell:
    """What becomes of a cell that is both in the student's copy and in the course."""
    students_version = carry_over.with_students_text(original, student_cell, course_cell)

    # The two say the same already.
    if loose_fingerprint(student_cell) == loose_fingerprint(course_cell):
        return MergedCell([students_version])

    courses_version = carry_over.with_courses_text(original, student_cell, course_cell)

    # The student left it alone.
    if not original.is_edited_in(student_cell):
        return MergedCell([courses_version])

    # Only the student changed it.
    if not original.is_new_or_corrected_in(course_cell):
        return MergedCell([students_version])

    # It holds the student's answer to an exercise.
    if _is_exercise(course_cell):
        return MergedCell([students_version])

    # Both changed it. The student's code is kept where it won't run, and their prose as it is.
    label = "Your version of the cell above, which the course has since corrected."
    if student_cell["cell_type"] == "code":
        beneath = [kept_cells.set_aside(student_cell, label)]
    else:
        beneath = [kept_cells.label_cell(label), student_cell | {"id": kept_cells.new_id()}]
    note = f"Your version is kept beneath the new cell {kept_cells.quoted(course_cell)}."
    return MergedCell([courses_version, *beneath], note)


def merge_dropped_cell(original: Original, student_cell: Cell) -> MergedCell:
    """What becomes of a cell that the student was given, and that the course no longer has."""
    # The student left it alone, so it goes, unless they have answered a question in its output.
    if not original.is_edited_in(student_cell):
        return MergedCell([student_cell] if carry_over.has_saved_answers(student_cell) else [])

    # It is their prose, or their answer to an exercise.
    if student_cell["cell_type"] != "code" or _is_exercise(student_cell):
        return MergedCell([student_cell])

    # It is other code that they changed, which is kept where it won't run.
    label = "Your version of a cell that the course has dropped."
    note = f"The course has dropped {kept_cells.quoted(student_cell)}. Yours is kept."
    return MergedCell([kept_cells.set_aside(student_cell, label)], note)


def _merge_each_cell(
    student_cells: list[Cell], course_cells: dict[str, Cell], history: History
) -> tuple[order.Groups, list[str]]:
    """What the student's cells become, in groups under the course's cells, and the notes."""
    groups: order.Groups = {order.TOP: []}
    current_group = groups[order.TOP]
    notes = []
    for cell in student_cells:
        original = history.original(cell["id"])
        if cell["id"] in course_cells:
            merged = merge_cell(original, cell, course_cells[cell["id"]])
            current_group = groups.setdefault(cell["id"], [])
        elif original.shipped:
            merged = merge_dropped_cell(original, cell)
        else:
            merged = MergedCell([cell])  # the student added it
        current_group.extend(merged.cells)
        if merged.note:
            notes.append(merged.note)
    return groups, notes


def _with_answers_rescued(
    student_cells: list[Cell], course_cells: dict[str, Cell], changed_ids: set[str]
) -> list[Cell]:
    """Give an answer its own cell again, if it is in a cell that is about to be set aside.

    That happens when a student has joined an exercise's cell to one that the course has corrected.
    """
    present_ids = {cell["id"] for cell in student_cells}
    missing_id_of_exercise = {
        exercise: cell_id
        for cell_id, cell in course_cells.items()
        if cell_id not in present_ids
        for exercise in checked_functions(cell)
    }
    cells = []
    for cell in student_cells:
        cells.append(cell)
        if cell["id"] in changed_ids and not _is_exercise(course_cells[cell["id"]]):
            for exercise in sorted(
                checked_functions(cell) & missing_id_of_exercise.keys(), reverse=True
            ):
                cell_id = missing_id_of_exercise.pop(exercise)
                cells.append(kept_cells.answer_cell(cell, exercise) | {"id": cell_id})
    return cells


def _is_exercise(cell: Cell) -> bool:
    return bool(checked_functions(cell))
