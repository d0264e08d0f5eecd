"""Who each file has been given to, and which files are in doubt."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from lessonkit.publish.submissions.files import File

Thing = TypeVar("Thing")
Key = TypeVar("Key", bound=Hashable)


@dataclass(eq=False)
class Student:
    """Two students may have the same name. The first of `ids` is then shown beside it."""

    name: str
    ids: list[str] = field(default_factory=list)


@dataclass
class Owners:
    of: dict[File, Student] = field(default_factory=dict)
    doubts: dict[File, str] = field(default_factory=dict)  # with the reason for each
    notes: list[str] = field(default_factory=list)  # for the lecturer

    def give(self, files: Iterable[File], student: Student) -> None:
        self.of.update(dict.fromkeys(files, student))

    def doubt(self, files: Iterable[File], reason: str) -> None:
        """Only a file with work in it is worth stopping for. Any other is just named."""
        for file in files:
            if file.work:
                self.doubts.setdefault(file, reason)


def grouped(things: Iterable[Thing], key: Callable[[Thing], Key]) -> dict[Key, list[Thing]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return dict(groups)


def lessons_in(files: Iterable[File]) -> set[str]:
    return {file.lesson for file in files if file.work}


def any_lesson_is_shared(groups: Iterable[list[File]]) -> bool:
    """Do two of these groups each have a copy of the same lesson, as two students would?"""
    lessons = [lesson for files in groups for lesson in lessons_in(files)]
    return len(set(lessons)) < len(lessons)


def printable(text: str) -> str:
    """A student's text must not be able to move the terminal's cursor or start a line."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
