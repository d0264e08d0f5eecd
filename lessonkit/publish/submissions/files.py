"""Every file in a hand-in. Zip files are read in memory, and nothing is written."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lessonkit.course.hand_in import Work, work_in_notebook
from lessonkit.course.lesson import TASK_KINDS
from lessonkit.course.notebook_file import parse
from lessonkit.course.safe_files import BACKUPS

MOST_BYTES_IN_A_FILE = 100_000_000
MOST_BYTES_IN_AN_INNER_ZIP = 1_000_000_000
MOST_BYTES_UNPACKED = 4_000_000_000
MOST_FILES_UNPACKED = 200_000
MOST_ZIPS_DEEP = 4

# Why a file is not counted.
DAMAGED = "Damaged"
LOCKED = "Packed with a password, or in a way that can't be read"
TOO_LARGE = "Too large to read"
TOO_DEEP = "Inside too many zip files"
UNREADABLE = "Could not be opened"
NOT_A_NOTEBOOK = "Not a notebook or a zip file"
NO_TASKS = "A notebook with no tasks"
HOUSEKEEPING = "Hidden files, backups and the course's own checks"

_HOUSEKEEPING = re.compile(rf"\.\w.*|{BACKUPS}|checks|__MACOSX|__pycache__|site-packages")
_NOTEBOOK = re.compile(r".*\.(ipynb|json)|.*\.ipynb.*\.txt", re.IGNORECASE | re.DOTALL)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_HAS_PASSWORD, _NAME_IS_UTF_8 = 0x1, 0x800  # among the flags of a file in a zip
_MOST_BYTES_IN_A_NOTE = 100_000

Parts = tuple[str, ...]


@dataclass(eq=False)
class File:
    """`parts` is its path within the hand-in, in which a zip file is like a folder."""

    parts: Parts
    work: Work = field(default_factory=dict)
    why_not_counted: str = ""
    first_line: str = ""  # of a text file, in which Blackboard gives the student's name
    lesson: str = ""  # which lesson it is a copy of, judged by its tasks

    def __str__(self) -> str:
        return "/".join(self.parts)


class _TooMuchError(Exception):
    """The zip files hold more than we are willing to unpack."""


def files_in(path: Path) -> Iterator[File]:
    """The files in a folder or a zip file, or else this one file."""
    reader = _Reader()
    try:
        if path.is_dir():
            yield from reader.in_folder(path, ())
        elif is_zip(path.name) and zipfile.is_zipfile(path):
            yield from reader.in_zip(path, ())
        else:
            yield from reader.on_disk(path, (path.name,))
    except _TooMuchError:
        raise ValueError(
            f"the zip files in {path} hold over {MOST_BYTES_UNPACKED / 1e9:g} GB or "
            f"{MOST_FILES_UNPACKED:,} files. If that is right, unpack them yourself first."
        ) from None


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class _Reader:
    """Walks through one hand-in, and keeps count of how much it has unpacked."""

    def __init__(self) -> None:
        self._bytes_unpacked = 0
        self._files_unpacked = 0
        self._open_folders: list[Path] = []

    def in_folder(self, folder: Path, parts: Parts) -> Iterator[File]:
        self._open_folders.append(folder.resolve())
        try:
            for path in sorted(folder.iterdir()):
                yield from self.on_disk(path, (*parts, path.name))
        finally:
            self._open_folders.pop()

    def on_disk(self, path: Path, parts: Parts) -> Iterator[File]:
        try:
            if _HOUSEKEEPING.fullmatch(path.name):
                yield File(parts, why_not_counted=HOUSEKEEPING)
            elif path.is_dir() and path.resolve() not in self._open_folders:  # as a link may be
                yield from self.in_folder(path, parts)
            elif not path.is_file():
                yield File(parts, why_not_counted=UNREADABLE)
            elif is_zip(path.name):
                yield from self.in_zip(path, parts)
            else:
                yield _read(parts, path.stat().st_size, path.read_bytes)
        except OSError:
            yield File(parts, why_not_counted=UNREADABLE)

    def in_zip(self, packed: Path | io.BytesIO, parts: Parts, depth: int = 1) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(packed)
        except _ZIP_ERRORS:
            yield File(parts or (str(packed),), why_not_counted=DAMAGED)
            return
        with archive:
            members = [each for each in archive.infolist() if _is_a_file(each)]
            if parts and not members:
                yield File(parts, why_not_counted=DAMAGED)
            self._files_unpacked += len(members)
            if self._files_unpacked > MOST_FILES_UNPACKED:
                raise _TooMuchError
            passed_over = set()
            for member in members:
                inner_parts = (*parts, *_parts_of(member))
                if housekeeping := _as_far_as_housekeeping(inner_parts):
                    passed_over.add(housekeeping)
                else:
                    yield from self._in_member(archive, member, inner_parts, depth)
            for housekeeping in sorted(passed_over):
                yield File(housekeeping, why_not_counted=HOUSEKEEPING)

    def _in_member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: Parts, depth: int
    ) -> Iterator[File]:
        unpack = partial(self._unpack, archive, member)
        # Python unpacks any other method with no limit on the size of what comes out.
        is_usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        try:
            if member.flag_bits & _HAS_PASSWORD or not is_usual:
                yield File(parts, why_not_counted=LOCKED)
            elif not is_zip(parts[-1]):
                yield _read(parts, member.file_size, unpack)
            elif depth == MOST_ZIPS_DEEP:
                yield File(parts, why_not_counted=TOO_DEEP)
            elif member.file_size > MOST_BYTES_IN_AN_INNER_ZIP:
                yield File(parts, why_not_counted=TOO_LARGE)
            else:
                yield from self.in_zip(io.BytesIO(unpack()), parts, depth + 1)
        except (*_ZIP_ERRORS, OSError):
            yield File(parts, why_not_counted=DAMAGED)

    def _unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        self._bytes_unpacked += member.file_size
        if self._bytes_unpacked > MOST_BYTES_UNPACKED:
            raise _TooMuchError
        with archive.open(member) as stream:
            return stream.read(member.file_size)  # and no more, even if that size is untrue


def _read(parts: Parts, size: int, read: Callable[[], bytes]) -> File:
    name = parts[-1].lower()
    if not _NOTEBOOK.fullmatch(name):
        file = File(parts, why_not_counted=NOT_A_NOTEBOOK)
        if name.endswith(".txt") and size <= _MOST_BYTES_IN_A_NOTE:
            file.first_line = read().decode("utf-8-sig", "replace").partition("\n")[0].strip()
        return file
    if size > MOST_BYTES_IN_A_FILE:
        return File(parts, why_not_counted=TOO_LARGE)
    content = read()
    try:
        work = work_in_notebook(parse(content))
    except (ValueError, TypeError, AttributeError, RecursionError, MemoryError):
        return File(parts, why_not_counted=DAMAGED if ".ipynb" in name else NOT_A_NOTEBOOK)
    work = {task: record for task, record in work.items() if task.kind in TASK_KINDS}
    return File(parts, work, why_not_counted="" if work else NO_TASKS)


def _is_a_file(member: zipfile.ZipInfo) -> bool:
    return bool(_parts_of(member)) and not member.filename.endswith(("/", "\\"))


def _parts_of(member: zipfile.ZipInfo) -> Parts:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8, and doesn't say so
            name = name.encode("cp437").decode("utf-8")
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def _as_far_as_housekeeping(parts: Parts) -> Parts:
    """The path as far as its first hidden or backup part. It is empty if there is none."""
    for length, part in enumerate(parts, 1):
        if _HOUSEKEEPING.fullmatch(part):
            return parts[:length]
    return ()
