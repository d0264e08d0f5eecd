"""Gather the records from a notebook that a student has saved. None of their code is run."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lessonkit.course.lesson import Task, tasks
from lessonkit.course.notebook_file import Cell, Notebook, load
from lessonkit.course.record import STATUSES, Record, Status

Work = dict[Task, Record]  # of one student, or in one notebook

SCORED_KINDS = ("revise", "mock_exam")  # which have a score, where the others are right or wrong
_MOST_MARKS = 100_000

# Format 1 had no records. An exercise's status was only in the opening words of its verdict.
_FORMAT_1_OPENINGS: dict[str, Status] = {
    "Not attempted yet.": "unattempted",
    "Not yet.": "wrong",
    "Right. Your": "right",
}


class Score(NamedTuple):
    earned: float
    out_of: float

    def __str__(self) -> str:
        return f"{self.earned:g} of {self.out_of:g}"


def work_in(path: Path) -> Work:
    """A record for every task in this notebook's file, whether or not it has been tried."""
    return work_in_notebook(load(path))


def work_in_notebook(notebook: Notebook) -> Work:
    work: Work = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            for record in _records_in(cell):
                keep_the_best(work, record)
    return work


def keep_the_best(work: Work, record: Record) -> None:
    """Add a record. Of several for one task, the best status and score count, and every mistake."""
    blank = Record(record.kind, record.name)
    kept = work.setdefault(Task(record.kind, record.name), blank)
    kept.status = max(kept.status, record.status, key=STATUSES.index)
    for mistake in record.mistakes:
        kept.note_mistake(mistake)
    if score := score_of(record):
        best = score_of(kept)
        if best is None or score.earned > best.earned:
            topics = {topic: list(marks) for topic, marks in scores_by_topic(record).items()}
            kept.answer = {"score": list(score), "topics": topics}


def score_of(record: Record) -> Score | None:
    """The score of mixed practice or a mock exam, if it has one that makes sense."""
    match record.answer:
        case {"score": stored} if record.kind in SCORED_KINDS:
            return _as_score(stored)
    return None


def scores_by_topic(record: Record) -> dict[str, Score]:
    """Those of a mock exam's scores for each topic that make sense."""
    match record.answer:
        case {"topics": dict(topics)} if record.kind == "mock_exam":
            scores = {topic: _as_score(stored) for topic, stored in topics.items()}
            return {topic: score for topic, score in scores.items() if score}
    return {}


def _as_score(stored: object) -> Score | None:
    match stored:
        case [int() | float() as earned, int() | float() as out_of]:
            if 0 <= earned <= out_of and 0 < out_of <= _MOST_MARKS:
                return Score(earned, out_of)
    return None


def _records_in(cell: Cell) -> Iterator[Record]:
    """A blank record for each task that the cell sets, and then one for each saved result."""
    set_here = tasks(cell)
    for task in set_here:
        yield Record(task.kind, task.name)

    awaiting_verdict = [task.name for task in set_here if task.kind == "check"]
    for output in cell.get("outputs", []):
        if record := Record.in_output(output):
            yield record
            if record.kind == "check" and record.name in awaiting_verdict:
                awaiting_verdict.remove(record.name)
        elif awaiting_verdict and output.get("output_type") == "error":
            yield Record("check", awaiting_verdict.pop(0), "wrong", [str(output.get("ename"))])
        elif awaiting_verdict and (status := _status_in_format_1(output)):
            yield Record("check", awaiting_verdict.pop(0), status)


def _status_in_format_1(output: dict[str, dict[str, str]]) -> Status | None:
    words = "".join(output.get("data", {}).get("text/plain", ""))
    for opening, status in _FORMAT_1_OPENINGS.items():
        if words.startswith(opening):
            return status
    return None
