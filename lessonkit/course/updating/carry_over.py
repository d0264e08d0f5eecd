"""What a cell keeps through an update, apart from its text: saved answers, tags and slide type."""

from typing import Any

from lessonkit.course.notebook_file import Cell, slide_type
from lessonkit.course.record import Record
from lessonkit.course.updating.history import Original

_FOLDING = "jupyter"  # the key of the metadata in which JupyterLab notes that code is folded


def with_students_text(original: Original, student_cell: Cell, course_cell: Cell) -> Cell:
    """The student's cell, with the metadata of both."""
    return student_cell | {"metadata": _merged_metadata(original, student_cell, course_cell)}


def with_courses_text(original: Original, student_cell: Cell, course_cell: Cell) -> Cell:
    """The course's cell, with the metadata of both and any answers that the student has saved."""
    metadata = _merged_metadata(original, student_cell, course_cell)
    # Whether corrected code is folded is for the course to say.
    metadata.pop(_FOLDING, None)
    if _FOLDING in course_cell.get("metadata", {}):
        metadata[_FOLDING] = course_cell["metadata"][_FOLDING]

    cell = course_cell | {"metadata": metadata}
    if cell["cell_type"] == "code" and has_saved_answers(student_cell):
        cell["outputs"] = student_cell["outputs"]
    return cell


def has_saved_answers(cell: Cell) -> bool:
    """Do the cell's outputs record a try at a task?"""
    return any(_records_a_try(output) for output in cell.get("outputs", []))


def _records_a_try(output: dict[str, Any]) -> bool:
    try:
        record = Record.in_output(output)
    except (ValueError, TypeError, AttributeError):
        return True  # the record is damaged, but the output may still be the student's work
    return record is not None and (record.status != "unattempted" or bool(record.answer))


def _merged_metadata(original: Original, student_cell: Cell, course_cell: Cell) -> dict[str, Any]:
    """The tags and other metadata of both cells. Where they differ, the student's is taken.

    The slide type is the exception: it is the course's, unless the student has chosen one.
    """
    student_metadata = student_cell.get("metadata", {})
    course_metadata = course_cell.get("metadata", {})
    metadata = course_metadata | student_metadata

    tags = [*student_metadata.get("tags", []), *course_metadata.get("tags", [])]
    if tags:
        metadata["tags"] = list(dict.fromkeys(tags))  # each once, in order

    if slide_type(course_cell) and not _has_chosen_slide_type(original, student_cell):
        metadata["slideshow"] = course_metadata["slideshow"]
    return metadata


def _has_chosen_slide_type(original: Original, student_cell: Cell) -> bool:
    """Has the student's cell a slide type, other than the one that it was shipped with?"""
    as_shipped = original.shipped.slide_type if original.shipped else ""
    return slide_type(student_cell) not in ("", as_shipped)
