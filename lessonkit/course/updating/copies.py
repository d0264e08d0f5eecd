"""A student's copy of a lesson: how it stands against the course's, and bringing it up to date."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lessonkit.course import safe_files
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import STORAGE_NAME, Notebook, as_bytes, parse
from lessonkit.course.safe_files import BACKUPS
from lessonkit.course.stamps import parse_lesson, stamp, stamped
from lessonkit.course.updating.history import History, history_of
from lessonkit.course.updating.merge import merge


def to_hand_out(lesson_content: bytes) -> bytes:
    """The content of a new copy of a lesson, which is the lesson with its stamp."""
    lesson = parse_lesson(lesson_content)
    if lesson["metadata"].get(STORAGE_NAME) == stamp(lesson):
        return lesson_content
    return as_bytes(stamped(parse(lesson_content), lesson))


@dataclass(frozen=True)
class Copy:
    """A student's file as it was when it was read, and the course's present version of it."""

    path: Path
    content: bytes
    notebook: Notebook
    lesson: Notebook
    history: History

    @classmethod
    def read(cls, course: Course, path: Path, lesson_content: bytes) -> Self:
        """Read the copy at this path. One that is damaged, or too new, is a ValueError."""
        content = path.read_bytes()
        notebook = parse(content)
        lesson = parse_lesson(lesson_content)
        history = history_of(course, path.name, notebook, lesson)
        return cls(path, content, notebook, lesson, history)

    @property
    def untouched(self) -> bool:
        """Are its cells and their outputs just as some version of the lesson had them?"""
        return self.history.is_untouched(self.notebook)

    @property
    def out_of_date(self) -> bool:
        """Has the course changed the lesson? New outputs count only if the copy is untouched."""
        if self.untouched:
            return self.notebook["cells"] != self.lesson["cells"]
        return self.history.origin["cells"] != stamp(self.lesson)["cells"]

    def update(self) -> list[str]:
        """Keep the old file, write the new one, and return the lines that tell the student."""
        updated, notes = merge(self.notebook, self.lesson, self.history)
        if self.untouched:
            updated["cells"] = self.lesson["cells"]  # so that it gets the new outputs too
        backup = self._replace_file(updated)
        heading = f"Updated {self.path.name}. The old file is {Path(BACKUPS, backup.name)}."
        return [heading, *(f"  {note}" for note in notes)]

    def _replace_file(self, updated: Notebook) -> Path:
        """Write the updated notebook over the copy, and return where the old file is kept."""
        before = self.path.stat()
        backups = self.path.parent / BACKUPS
        backup = safe_files.replace(self.path, self.content, as_bytes(updated), keep_in=backups)
        # `start` opens the lesson that was last worked on, so the file keeps its old time. But of
        # a notebook and its paired text file, jupytext trusts the newer, which must be this one.
        if "jupytext" not in updated["metadata"]:
            os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return backup
