"""A student's copy of a lesson: how it stands against the course's, and bringing it up to date."""

import os
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import STORAGE_NAME, as_bytes, parse
from lessonkit.course.safe_files import BACKUPS, replace
from lessonkit.course.stamps import parse_lesson, stamp, stamped
from lessonkit.course.updating.history import History
from lessonkit.course.updating.merge import merge


def to_hand_out(lesson: bytes) -> bytes:
    """The lesson with a true stamp, even if it was edited and not refreshed."""
    notebook = parse_lesson(lesson)
    if notebook["metadata"].get(STORAGE_NAME) == stamp(notebook):
        return lesson
    return as_bytes(stamped(parse(lesson), notebook))


class Copy:
    """`lesson` is the content of the course's file. A copy that can't be read is a ValueError."""

    def __init__(self, course: Course, path: Path, lesson: bytes) -> None:
        self.path, self._content = path, path.read_bytes()
        self._notebook, self._lesson = parse(self._content), parse_lesson(lesson)
        self._history = History(course, path.name, self._notebook, self._lesson)

    @property
    def untouched(self) -> bool:
        """Are its cells and their outputs just as some version of the lesson had them?"""
        return self._history.untouched

    @property
    def out_of_date(self) -> bool:
        if self.untouched:
            return self._notebook["cells"] != self._lesson["cells"]
        return self._history.origin["cells"] != stamp(self._lesson)["cells"]

    def update(self) -> list[str]:
        """Keep the old file, write the new one, and return the lines that tell the student."""
        updated, notes = merge(self._notebook, self._lesson, self._history)
        if self.untouched:
            updated["cells"] = self._lesson["cells"]  # so it gets the new stills too
        times = self.path.stat()
        backup = replace(self.path, self._content, as_bytes(updated), self.path.parent / BACKUPS)
        # `start` opens the lesson last worked on. But jupytext trusts the newer file of a pair.
        if "jupytext" not in updated["metadata"]:
            os.utime(self.path, ns=(times.st_atime_ns, times.st_mtime_ns))
        heading = f"Updated {self.path.name}. The old file is {Path(BACKUPS, backup.name)}."
        return [heading, *(f"  {note}" for note in notes)]
