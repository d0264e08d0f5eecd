"""The order in which the cells of an updated lesson go.

Cells move in *groups*. A group is what one of the course's cells has become, followed by the cells
that the student added under it.
"""

from lessonkit.course.notebook_file import Cell

# The groups of a copy, in the student's order, each under the id of the course's cell.
Groups = dict[str, list[Cell]]
# The id of the first group, which has whatever is above all of the course's cells.
TOP = ""


def in_students_order(
    groups: Groups, course_cells: dict[str, Cell], original_ids: list[str], changed_ids: set[str]
) -> list[Cell]:
    """The cells as the student arranged them, with each new or corrected one that they lack.

    If the student has moved none of the course's cells, then any moves by the course are made.
    """
    if _student_has_moved_cells(groups, original_ids):
        order = list(groups)
    else:
        order = [TOP, *(cell_id for cell_id in course_cells if cell_id in groups)]

    previous_id = TOP
    for cell_id in course_cells:
        if cell_id in order:
            previous_id = cell_id
        elif cell_id in changed_ids:
            order.insert(order.index(previous_id) + 1, cell_id)
            previous_id = cell_id
    return _cells_in(order, groups, course_cells)


def in_courses_order(groups: Groups, course_cells: dict[str, Cell]) -> list[Cell]:
    """The cells as the course arranges them, with every one that the student lacks."""
    return _cells_in([TOP, *course_cells], groups, course_cells)


def _student_has_moved_cells(groups: Groups, original_ids: list[str]) -> bool:
    as_shipped = [cell_id for cell_id in original_ids if cell_id in groups]
    as_arranged = [cell_id for cell_id in groups if cell_id in original_ids]
    return as_arranged != as_shipped


def _cells_in(order: list[str], groups: Groups, course_cells: dict[str, Cell]) -> list[Cell]:
    """For each id in turn, its group, or the course's cell if the student has none."""
    cells = []
    for cell_id in order:
        if cell_id in groups:
            cells += groups[cell_id]
        else:
            cells.append(course_cells[cell_id])
    return cells
