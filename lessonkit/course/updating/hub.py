"""Make corrections reach a hub's students whole.

nbgitpuller merges a notebook as lines of text, and drops any correction that is next to a line
which the student's saving has changed. So in a clone of the course we tell git to leave a saved
notebook as it is, and after each pull we merge it cell by cell, as `update` does.
"""

import asyncio
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgitpuller.handlers import SyncHandler

from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import as_bytes, parse
from lessonkit.course.safe_files import write
from lessonkit.course.stamps import parse_lesson, stamped
from lessonkit.course.updating.copies import Copy, to_hand_out

_KEEP_THEIRS = b"*.ipynb merge=binary\n"


class PullHandler(SyncHandler):
    def initialize(self, course: Course) -> None:
        self.course = course

    async def get(self) -> None:
        if self.current_user:  # anyone else is refused by nbgitpuller
            await asyncio.to_thread(_prepare, self.course, self._clone())
        await super().get()

    async def emit(self, data: Any) -> None:
        """The page opens the lesson as soon as it hears "finished", so we update just before."""
        if data == {"phase": "finished"}:
            for line in await asyncio.to_thread(_update_notebooks, self.course, self._clone()):
                await super().emit({"phase": "syncing", "output": f"{line}\n"})
        await super().emit(data)

    def _clone(self) -> Path:
        """The folder that nbgitpuller pulls into."""
        root = Path(self.settings["server_root_dir"]).expanduser()
        default = self.get_argument("repo", "").rpartition("/")[2]
        parent = os.environ.get("NBGITPULLER_PARENTPATH", "")
        return root / parent / self.get_argument("targetpath", default)


def _is_the_course(course: Course, clone: Path) -> bool:
    """Other modules' repositories on the same hub are left to nbgitpuller."""
    has_lesson = any((clone / "notebooks" / lesson.name).exists() for lesson in course.lessons())
    return has_lesson and (clone / ".git").is_dir()


def _prepare(course: Course, clone: Path) -> None:
    """Once for each clone, stamp its notebooks with what they came from, and stop text merges."""
    attributes = clone / ".git/info/attributes"
    earlier = attributes.read_bytes() if attributes.is_file() else b""
    if not _is_the_course(course, clone) or _KEEP_THEIRS in earlier:
        return
    for path, published in _notebooks(clone):
        content = path.read_bytes()
        try:
            notebook = parse(content)
            marked = stamped(notebook, parse_lesson(published))
        except ValueError:
            continue  # it is named after the pull
        if marked != notebook:
            write(path, as_bytes(marked), replacing=content)
    attributes.parent.mkdir(exist_ok=True)
    attributes.write_bytes(earlier + b"\n" + _KEEP_THEIRS)


def _update_notebooks(course: Course, clone: Path) -> list[str]:
    """Returns the lines that tell the student what was done."""
    if not _is_the_course(course, clone):
        return []
    _prepare(course, clone)  # before the very first pull there was no clone to prepare
    lines = []
    for path, published in _notebooks(clone):
        try:
            if path.read_bytes() == published:
                write(path, to_hand_out(published), replacing=published)
            elif (copy := Copy(course, path, published)).out_of_date:
                lines += copy.update()
        except (ValueError, OSError) as error:
            lines.append(f"Left {path.name} as it is: {error}")
    return lines


def _notebooks(clone: Path) -> Iterator[tuple[Path, bytes]]:
    """Each published notebook that the student has, and its content as of their last pull."""

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", *arguments], cwd=clone)

    published = git("rev-parse", "--remotes=origin").decode().split()
    pulled = git("merge-base", "HEAD", *published).decode().strip()
    for entry in git("ls-tree", "-rz", "--name-only", pulled).split(b"\0"):
        name = os.fsdecode(entry)
        if name.endswith(".ipynb") and (clone / name).is_file():
            yield clone / name, git("show", f"{pulled}:{name}")
