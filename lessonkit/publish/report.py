"""The report on a class: who has done what, and which tasks were hardest."""

import csv
import io
from collections import Counter
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from lessonkit.course.definition import Course
from lessonkit.course.hand_in import Work, work_in
from lessonkit.course.lesson import Task
from lessonkit.course.record import Record

_KINDS = {
    "check": "Exercises",
    "predict": "Predictions",
    "practise": "Problems",
    "ask": "Questions",
    "derive": "Derivations",
}
_FIRST_CSV_COLUMNS = ["Student", *(f"{heading} right" for heading in _KINDS.values())]
_HARDEST_LISTED = 10


class _Difficulty(NamedTuple):
    """How many students are in each position on one task."""

    wrong: int
    mended: int  # right, after a mistake
    right: int  # right with no mistake
    not_tried: int


class Report:
    """`students` has each student's work, by their name."""

    def __init__(self, course: Course, students: dict[str, Work]) -> None:
        self._students = students
        handed_in = {task for work in students.values() for task in work}
        # The number of each task's lesson, with the tasks in the order of the course.
        self._lesson_of: dict[Task, str] = {}
        for lesson in course.lessons():
            for task in work_in(lesson):
                if task in handed_in:
                    self._lesson_of[task] = lesson.name[:2]
        for task in sorted(handed_in):
            self._lesson_of.setdefault(task, "other")

    def as_text(self) -> str:
        sections = [
            "Right / tried: each lesson's exercises, then totals. A dash is nothing handed in.",
            _aligned(self._progress()),
        ]
        for kind, heading in _KINDS.items():
            if rows := self._hardest(kind):
                columns = ["Wrong", "Mended", "Right", "Not tried", "Commonest mistakes"]
                sections.append(_aligned([[f"Hardest {heading.lower()}", *columns], *rows]))
        return "\n\n".join(sections)

    def as_csv(self) -> bytes:
        """Every result, with a row for each student and a column for each task."""
        table = io.StringIO()
        writer = csv.writer(table)
        writer.writerow(_FIRST_CSV_COLUMNS + [f"{kind} {name}" for kind, name in self._lesson_of])
        for name, work in self._students.items():
            right = Counter(record.kind for record in work.values() if record.status == "right")
            results = [in_words(work[task]) if task in work else "" for task in self._lesson_of]
            # A spreadsheet would take =1+1 for a formula, and 007 for a number.
            as_text = name if name[:1].isalpha() else f"'{name}"
            writer.writerow([as_text, *(right[kind] for kind in _KINDS), *results])
        return table.getvalue().encode("utf-8-sig", "replace")

    def _tasks(self, kind: str) -> list[Task]:
        return [task for task in self._lesson_of if task.kind == kind]

    def _progress(self) -> list[list[str]]:
        """A row for each student, with a column for each lesson and for each kind of task."""
        columns: dict[str, list[Task]] = {lesson: [] for lesson in self._lesson_of.values()}
        for task in self._tasks("check"):
            columns[self._lesson_of[task]].append(task)
        for kind, heading in _KINDS.items():
            columns[heading] = self._tasks(kind)
        rows = [["Student", *columns]]
        for name, work in self._students.items():
            rows.append([name, *(_right_out_of_tried(work, tasks) for tasks in columns.values())])
        return rows

    def _hardest(self, kind: str) -> list[list[str]]:
        """A row for each of the hardest tasks, by the number wrong and then the number mended."""
        ranked = []
        for task in self._tasks(kind):
            records = [work[task] for work in self._students.values() if task in work]
            difficulty = _difficulty(records)
            if difficulty.wrong or difficulty.mended:
                name = f"{self._lesson_of[task]} {task.name}"
                row = [name, *map(str, difficulty), _commonest_mistakes(records)]
                ranked.append(((difficulty.wrong, difficulty.mended), row))
        ranked.sort(key=lambda entry: entry[0], reverse=True)
        return [row for _, row in ranked[:_HARDEST_LISTED]]


def in_words(record: Record) -> str:
    """A record as a cell of the spreadsheet, such as "right (no bias; wrong sign)"."""
    status = "not attempted" if record.status == "unattempted" else record.status
    return f"{status} ({'; '.join(record.mistakes)})" if record.mistakes else status


def is_in_the_way(path: Path) -> bool:
    """Is there a file here that is not a report? Then it was named by mistake, and must stay."""
    content = path.read_bytes() if path.is_file() else b""
    start = ",".join(_FIRST_CSV_COLUMNS[:4]).encode("utf-8-sig")
    return bool(content) and not content.startswith(start)


def _right_out_of_tried(work: Work, tasks: list[Task]) -> str:
    statuses = Counter(work[task].status for task in tasks if task in work)
    return f"{statuses['right']}/{statuses['right'] + statuses['wrong']}" if statuses else "-"


def _difficulty(records: list[Record]) -> _Difficulty:
    statuses = Counter(record.status for record in records)
    mended = sum(1 for record in records if record.status == "right" and record.mistakes)
    return _Difficulty(
        statuses["wrong"], mended, statuses["right"] - mended, statuses["unattempted"]
    )


def _commonest_mistakes(records: list[Record]) -> str:
    mistakes = Counter(mistake for record in records for mistake in record.mistakes)
    return "; ".join(f"{shorten(name, 45)} ({count})" for name, count in mistakes.most_common(3))


def _aligned(rows: list[list[str]]) -> str:
    """The rows as lines of text, with their columns lined up."""
    rows = [[_printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    padded = [[cell.ljust(width) for cell, width in zip(row, widths)] for row in rows]
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _printable(text: str) -> str:
    """A student's text must not be able to move the terminal's cursor or start a line."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
