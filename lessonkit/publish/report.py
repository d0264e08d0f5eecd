"""The report on a class: who has done what, and which tasks were hardest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from textwrap import shorten
from typing import NamedTuple

from lessonkit.course.hand_in import SCORED_KINDS, Score, Work, score_of, scores_by_topic
from lessonkit.course.lesson import Task
from lessonkit.course.record import Record
from lessonkit.publish.submissions.gather import HandIn

# The headings for the kinds of task that are right or wrong, and for those that have a score.
KINDS = {
    "check": "Exercises",
    "predict": "Predictions",
    "practise": "Problems",
    "ask": "Questions",
    "derive": "Derivations",
}
SCORED = {"revise": "Mixed practice", "mock_exam": "Mock exams"}
SELF_MARKED = "Students mark the written parts themselves."

_ALWAYS_SHOWN = ("check", "predict", "practise")
_NO_LESSON = "other"
_MOST_LISTED = 10


class Difficulty(NamedTuple):
    """How many students are in each position on a task."""

    wrong: int
    mended: int  # right, after a mistake
    right: int  # right with no mistake
    not_tried: int


class HardTask(NamedTuple):
    name: str
    difficulty: Difficulty
    commonest_mistakes: str


class Topic(NamedTuple):
    """The class's marks for one topic of the mock exams."""

    name: str
    score: Score
    students: int

    @property
    def share(self) -> float:
        return self.score.earned / self.score.out_of


class Report:
    """The figures that the text, the spreadsheet and the page all show."""

    def __init__(self, hand_in: HandIn) -> None:
        self.hand_in = hand_in
        self._students = hand_in.work
        short_names = _short_names(set(hand_in.lesson_of.values()))
        self._lesson_of = {task: short_names[name] for task, name in hand_in.lesson_of.items()}
        handed_in = {task for work in self._students.values() for task in work}
        # The tasks that anybody has handed in, in the order of the course.
        self.tasks = [task for task in self._lesson_of if task in handed_in]
        self.tasks += sorted(handed_in - self._lesson_of.keys())

    def summary(self) -> list[str]:
        """Sentences on who and what was counted."""
        files = self.hand_in.files
        counted = sum(1 for found in files.values() for file in found if file.work)
        sentences = [f"Students: {len(files)}. Notebooks counted: {counted}."]
        if absent := [name for name in files if not files[name]]:
            sentences.append(f"Nothing handed in: {'; '.join(absent)}.")
        if unread := [name for name in files if files[name] and not self._students[name]]:
            sentences.append(f"Handed in nothing that could be counted: {'; '.join(unread)}.")
        return sentences + self.hand_in.notes

    def progress(self) -> list[list[str]]:
        """Headings, and a row for each student, with each lesson and each kind of task."""
        lessons: dict[str, list[Task]] = {self._lesson(task): [] for task in self.tasks}
        for task in self._tasks("check"):
            lessons[self._lesson(task)].append(task)
        columns = [(lesson, tasks) for lesson, tasks in lessons.items() if tasks]
        for kind, heading in KINDS.items():
            if kind in _ALWAYS_SHOWN or self._tasks(kind):
                columns.append((heading, self._tasks(kind)))
        scored = [kind for kind in SCORED if self._tasks(kind)]

        rows = [
            ["Student", *(heading for heading, _ in columns), *(SCORED[kind] for kind in scored)]
        ]
        for name, work in self._students.items():
            counts = [_right_out_of_tried(work, tasks) for _, tasks in columns]
            scores = [str(total_score(work, kind) or "-") for kind in scored]
            rows.append([name, *counts, *scores])
        return rows

    def by_lesson(self) -> dict[str, Difficulty]:
        """For each lesson, the sum over all of its tasks that are right or wrong."""
        records: dict[str, list[Record]] = defaultdict(list)
        for task in self.tasks:
            if task.kind in KINDS:
                records[self.hand_in.lesson_of.get(task, _NO_LESSON)] += self._records(task)
        return {lesson: _difficulty(found) for lesson, found in records.items()}

    def hardest(self, kind: str) -> list[HardTask]:
        """The hardest tasks of a kind, by the number wrong and then the number mended."""
        found = []
        for task in self._tasks(kind):
            records = self._records(task)
            difficulty = _difficulty(records)
            if difficulty.wrong or difficulty.mended:
                name = f"{self._lesson(task)} {task.name}"
                found.append(HardTask(name, difficulty, _commonest_mistakes(records)))
        found.sort(key=lambda each: (each.difficulty.wrong, each.difficulty.mended), reverse=True)
        return found[:_MOST_LISTED]

    def most_missed(self, kind: str) -> list[tuple[str, int]]:
        """What most students got wrong in mixed practice or in mock exams, and how many did."""
        students: Counter[str] = Counter()
        for work in self._students.values():
            records = [record for record in work.values() if record.kind == kind]
            students.update(sorted({key for record in records for key in record.mistakes}))
        missed = []
        for key, count in students.most_common(_MOST_LISTED):
            its_kind, _, name = key.partition(" ")
            lesson = self._lesson(Task(its_kind, name))
            missed.append((shorten(f"{lesson} {name or key}", 60), count))
        return missed

    def topics(self) -> list[Topic]:
        """The class's marks in the mock exams, with its weakest topic first."""
        scores = defaultdict(list)
        for work in self._students.values():
            for topic, score in topic_scores(work).items():
                scores[topic].append(score)
        topics = [Topic(name, _sum(found), len(found)) for name, found in scores.items()]
        return sorted(topics, key=lambda topic: (topic.share, topic.name))

    def _lesson(self, task: Task) -> str:
        return self._lesson_of.get(task, _NO_LESSON)

    def _tasks(self, kind: str) -> list[Task]:
        return [task for task in self.tasks if task.kind == kind]

    def _records(self, task: Task) -> list[Record]:
        return [work[task] for work in self._students.values() if task in work]


def in_words(record: Record) -> str:
    """A record as a cell of the spreadsheet, such as "right (no bias; wrong sign)" or "7 of 10"."""
    result = "not attempted" if record.status == "unattempted" else str(record.status)
    if record.kind in SCORED_KINDS and record.status != "unattempted":
        result = str(score_of(record) or "no score")
    return f"{result} ({'; '.join(record.mistakes)})" if record.mistakes else result


def total_score(work: Work, kind: str) -> Score | None:
    """A student's scores for all of the tasks of this kind, added up."""
    scores = [score_of(record) for record in work.values() if record.kind == kind]
    return _sum(filter(None, scores)) if any(scores) else None


def topic_scores(work: Work) -> dict[str, Score]:
    """A student's marks for each topic, added up over their mock exams."""
    scores = defaultdict(list)
    for record in work.values():
        for topic, score in scores_by_topic(record).items():
            scores[topic].append(score)
    return {topic: _sum(found) for topic, found in scores.items()}


def _sum(scores: Iterable[Score]) -> Score:
    earned, out_of = zip(*scores)
    return Score(sum(earned), sum(out_of))


def _short_names(lessons: set[str]) -> dict[str, str]:
    """A lesson's number, if it has one that no other lesson has. Otherwise its whole name."""
    numbers = {lesson: re.sub(r"^(\d+)_.*", r"\1", lesson) for lesson in lessons}
    times_used = Counter(numbers.values())
    return {name: number if times_used[number] == 1 else name for name, number in numbers.items()}


def _right_out_of_tried(work: Work, tasks: list[Task]) -> str:
    statuses = Counter(work[task].status for task in tasks if task in work)
    return f"{statuses['right']}/{statuses['right'] + statuses['wrong']}" if statuses else "-"


def _difficulty(records: list[Record]) -> Difficulty:
    statuses = Counter(record.status for record in records)
    mended = sum(1 for record in records if record.status == "right" and record.mistakes)
    return Difficulty(
        statuses["wrong"], mended, statuses["right"] - mended, statuses["unattempted"]
    )


def _commonest_mistakes(records: list[Record]) -> str:
    mistakes = Counter(mistake for record in records for mistake in record.mistakes)
    return "; ".join(f"{shorten(name, 45)} ({count})" for name, count in mistakes.most_common(3))
