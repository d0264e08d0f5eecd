"""Read a list of students, as a learning platform exports it or as a lecturer types it."""

import re
from pathlib import Path

from lessonkit.publish.submissions.labels import words_of
from lessonkit.publish.submissions.owners import Student
from lessonkit.tables.rows import file_bytes, read_rows
from lessonkit.tables.table import Table

# Headings, in lower case and without their spaces.
_HEADINGS = {
    "name": r"(full|student|display)?names?|students?",
    "first": r"(first|given|fore)names?",
    "last": r"(last|family|sur)name",
    "id": (
        r"(student|user|sisuser|sislogin|login|orgdefined|canvas|moodle)?id(number)?\d?"
        r"|(student|candidate)(number|no)|identifier|username|login|email(address)?"
    ),
}
# Rows that Canvas adds, and one that a lecturer may add.
_NOT_STUDENTS = ("Points Possible", "Student, Test", "Test Student", "Total")
_TYPED_ID = re.compile(r"[^\s<(]+@[^\s>)]+|\w*\d{3}\w*")
_MOST_ROWS_ABOVE_HEADINGS = 10
_MOST_CELLS_WITHOUT_HEADINGS = 4


def read_class_list(path: Path) -> list[Student]:
    try:
        students = _students_in(_rows(path))
    except ValueError as error:
        raise ValueError(f"the class list {path} can't be read. {error}") from None
    if not students:
        raise ValueError(f"there are no students in {path}. Give each a line of their own.")
    # An export may have a row for each group that a student is in.
    distinct = {(each.name, *each.ids) if each.ids else each: each for each in students}
    return list(distinct.values())


def _rows(path: Path) -> list[list[str]]:
    content = file_bytes(path)
    try:
        grid = read_rows(Table(source=path.name), content)
    except ValueError:  # as for `Lee, Ann;123`, where a table's comma might be a decimal mark
        grid = read_rows(Table(source=path.name, separator=";"), content)
    # A spreadsheet may have taken an id for a number, and written 1002 as 1002.0.
    return [[re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in grid[number]] for number in grid]


def _students_in(rows: list[list[str]]) -> list[Student]:
    top_rows = rows[:_MOST_ROWS_ABOVE_HEADINGS]
    headings = max(top_rows, key=lambda row: sum(bool(_meaning(cell)) for cell in row), default=[])
    meanings = [_meaning(cell) for cell in headings]
    if any(meanings):
        rows = [row for row in rows[rows.index(headings) :] if row != headings]
    elif any(len(row) > _MOST_CELLS_WITHOUT_HEADINGS for row in rows):
        raise ValueError('Head its columns "Name", or "First name" and "Last name", and "ID".')

    if any(meanings) and len(meanings) > 1:
        students = [_under_headings(row, meanings) for row in rows]
    else:
        students = [_as_typed(row) for row in rows]
    return [each for each in students if _is_a_person(each.name)]


def _is_a_person(name: str) -> bool:
    return any(map(str.isalnum, name)) and name not in _NOT_STUDENTS


def _meaning(heading: str) -> str:
    plain = "".join(words_of(re.sub(r"\(.*\)", "", heading)))
    return next((each for each, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain)), "")


def _under_headings(row: list[str], meanings: list[str]) -> Student:
    def cells(meaning: str) -> list[str]:
        return [cell for cell, its_meaning in zip(row, meanings) if cell and its_meaning == meaning]

    # Brightspace writes "#123", and Moodle's grading worksheet has "Participant 123".
    ids = [re.sub(r"^#|^\D+ (?=\d+$)", "", cell) for cell in cells("id")]
    if "first" in meanings:
        name = " ".join(cells("first")[:1] + (cells("last") or cells("name"))[:1])
    else:
        name = " ".join(cells("name")[:1] + cells("last")[:1])
    return Student(name or "".join(ids[:1]), ids)


def _as_typed(row: list[str]) -> Student:
    """A line such as `Ann Lee`, `Lee, Ann, alee` or `Ann Lee (12345)`."""
    has_capitals = not " ".join(row).islower()
    names, ids = [], []
    for cell in filter(None, row):
        is_one_word = " " not in cell
        if is_one_word and (re.search(r"[\d@]", cell) or (has_capitals and cell.islower())):
            ids.append(cell)
        else:
            ids += _TYPED_ID.findall(cell)
            names.append(_TYPED_ID.sub("", cell).strip(" ()<>-"))
    return Student(" ".join(names).strip() or "".join(ids[:1]), ids)
