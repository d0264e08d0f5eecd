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
from typing import Any, NamedTuple

from nbgitpuller.handlers import SyncHandler

from lessonkit.course import safe_files
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import as_bytes, parse
from lessonkit.course.stamps import parse_lesson, stamped
from lessonkit.course.updating.copies import Copy, to_hand_out

# With this line among git's attributes, a notebook that both sides changed stays as the student's.
_NO_TEXT_MERGES = b"*.ipynb merge=binary\n"


class _Published(NamedTuple):
    """Where a student has one of the repository's notebooks, and what the lecturer published."""

    path: Path
    content: bytes


class PullHandler(SyncHandler):
    """Takes the place of nbgitpuller's handler, and adds a step before its pull and one after."""

    def initialize(self, course: Course) -> None:
        self.course = course

    async def get(self) -> None:
        """Prepare the student's clone, and then let nbgitpuller pull."""
        if self.current_user:  # anyone else is refused by nbgitpuller
            await asyncio.to_thread(_prepare_clone, self.course, self._clone())
        await super().get()

    async def emit(self, data: Any) -> None:
        """Send news of the pull to the student's page, and update the notebooks once it is over.

        The page opens the lesson as soon as it hears "finished", so the update comes before that.
        """
        if data == {"phase": "finished"}:
            lines = await asyncio.to_thread(_update_notebooks, self.course, self._clone())
            for line in lines:
                await super().emit({"phase": "syncing", "output": f"{line}\n"})
        await super().emit(data)

    def _clone(self) -> Path:
        """The folder that nbgitpuller pulls into."""
        root = Path(self.settings["server_root_dir"]).expanduser()
        parent = os.environ.get("NBGITPULLER_PARENTPATH", "")
        repository_name = self.get_argument("repo", "").rpartition("/")[2]
        return root / parent / self.get_argument("targetpath", repository_name)


def _is_clone_of(course: Course, folder: Path) -> bool:
    """Is this a clone of the course? Any other repository on the hub is left to nbgitpuller."""
    has_lesson = any((folder / "notebooks" / lesson.name).exists() for lesson in course.lessons())
    return has_lesson and (folder / ".git").is_dir()


def _prepare_clone(course: Course, clone: Path) -> None:
    """Once for each clone, stamp its notebooks with what they came from, and stop text merges."""
    if not _is_clone_of(course, clone):
        return
    attributes_file = clone / ".git/info/attributes"
    attributes = attributes_file.read_bytes() if attributes_file.is_file() else b""
    if _NO_TEXT_MERGES in attributes:
        return
    for published in _published_notebooks(clone):
        _stamp_copy(published)
    attributes_file.parent.mkdir(exist_ok=True)
    attributes_file.write_bytes(attributes + b"\n" + _NO_TEXT_MERGES)


def _stamp_copy(published: _Published) -> None:
    """Mark the student's file as a copy of the published version."""
    content = published.path.read_bytes()
    try:
        copy = parse(content)
        stamped_copy = stamped(copy, parse_lesson(published.content))
    except ValueError:
        return  # the student is told of a damaged notebook after the pull
    if stamped_copy != copy:
        safe_files.write(published.path, as_bytes(stamped_copy), replacing=content)


def _update_notebooks(course: Course, clone: Path) -> list[str]:
    """Update each notebook in a clone of the course, and return the lines that tell the student."""
    if not _is_clone_of(course, clone):
        return []
    _prepare_clone(course, clone)  # before the very first pull there was no clone to prepare
    lines = []
    for published in _published_notebooks(clone):
        try:
            lines += _update_notebook(course, published)
        except (ValueError, OSError) as error:
            lines.append(f"Left {published.path.name} as it is: {error}")
    return lines


def _update_notebook(course: Course, published: _Published) -> list[str]:
    """Update one notebook if it needs it, and return the lines that tell the student."""
    path, content = published
    if path.read_bytes() == content:  # git has brought it up to date, so it needs only a stamp
        safe_files.write(path, to_hand_out(content), replacing=content)
        return []
    copy = Copy.read(course, path, content)
    return copy.update() if copy.out_of_date else []


def _published_notebooks(clone: Path) -> Iterator[_Published]:
    """Each published notebook that the student has, with its content as of their last pull."""
    remote_commits = _git(clone, "rev-parse", "--remotes=origin").decode().split()
    last_pulled = _git(clone, "merge-base", "HEAD", *remote_commits).decode().strip()
    listing = _git(clone, "ls-tree", "-rz", "--name-only", last_pulled)
    for name in os.fsdecode(listing).split("\0"):
        if name.endswith(".ipynb") and (clone / name).is_file():
            yield _Published(clone / name, _git(clone, "show", f"{last_pulled}:{name}"))


def _git(clone: Path, *arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=clone)
