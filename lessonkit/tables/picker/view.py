"""The view: all that the browser needs in order to draw the picker, as plain data."""

from typing import Any, TypedDict

from lessonkit.tables.questions import QuestionError
from lessonkit.tables.table import Column, Kind, Table

_LETTERS_PREVIEWED = 40
_CELLS_PREVIEWED = 4


class RowPreview(TypedDict):
    number: int
    text: str


class ColumnPreview(TypedDict):
    name: str
    kind: Kind  # "numbers" or "categories", even if it is unused
    unused: bool
    cells: list[str]


class AnswerView(TypedDict):
    action: str
    message: dict[str, Any]  # what the browser sends to give this answer


class QuestionView(TypedDict):
    text: str
    evidence: list[str]
    answers: list[AnswerView]


class View(TypedDict):
    """A file that fails still has a view of as much as was read, so that the menus can mend it."""

    # What came of the choices.
    source: str  # a line that names the file
    summary: str  # a line that describes the data, or else the error
    notes: list[str]
    failed: bool  # as it has while there is a question
    question: QuestionView | None
    classes: list[str] | None  # empty for a regression, and None after a failure
    stamp: str  # see steps.py
    changed: bool  # by the student, since the cell was run

    # What the menus offer.
    sheets: list[str]
    top_rows: list[RowPreview]
    columns: list[ColumnPreview]
    has_totals: bool
    has_answers: bool  # which the student may take back

    # What they are set to.
    sheet: str | None
    header: int | None
    keep_totals: bool
    leave_out_rows: str  # as in "5, 12-14"
    target: str | None
    task: str | None
    kinds: dict[str, Kind]  # only those that the student has chosen, by the column's name

    most_bytes: int  # in an upload
    revision: int  # the browser waits for a change, so no view may equal the one before


def show_question(question: QuestionError) -> QuestionView:
    """A question, with a message for each of its answers."""
    answers = [
        AnswerView(action=answer.action, message={answer.argument: answer.value})
        for answer in question.answers
    ]
    return QuestionView(text=question.text, evidence=question.evidence, answers=answers)


def preview_rows(table: Table) -> list[RowPreview]:
    """The start of each row that the student may choose as the header."""
    previews = []
    for number, row in table.top_rows.items():
        text = ", ".join(cell for cell in row if cell)
        previews.append(RowPreview(number=number, text=text[:_LETTERS_PREVIEWED]))
    return previews


def preview_column(column: Column) -> ColumnPreview:
    """How a column was read, and its first few cells."""
    return ColumnPreview(
        name=column.name,
        kind="categories" if column.numbers is None else "numbers",
        unused=bool(column.why_unused),
        cells=[cell[:_LETTERS_PREVIEWED] for cell in column.text.sample[:_CELLS_PREVIEWED]],
    )
