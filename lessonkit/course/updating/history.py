"""Which version of a lesson a student's copy began as, and who has changed a cell since.

A copy's own stamp is not always there: format 1 had none, and tools such as jupytext drop it. So
the course also keeps the stamps of its earlier releases, in the file that `Course.releases` names.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypedDict

from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import Cell, Notebook, source
from lessonkit.course.stamps import (
    ShippedCell,
    Stamp,
    fingerprint,
    hash_of_cells,
    loose_fingerprint,
    shipped_cells,
    stamp,
    stamp_in,
)

# For each loose fingerprint, the exact fingerprints of the shipped cells that had it.
ExactByLoose = dict[str, set[str]]


class ReleasedLesson(TypedDict):
    """What the file of releases holds under a lesson's file name."""

    stamps: list[Stamp]  # oldest first
    loose: dict[str, list[str]]  # the lesson's `ExactByLoose`


@dataclass(frozen=True)
class History:
    """Every known version of a lesson, and which of them one student's copy began as."""

    versions: list[Stamp]
    origin: Stamp
    exact_by_loose: ExactByLoose
    ids_by_fingerprint: dict[str, list[str]]

    def is_untouched(self, copy: Notebook) -> bool:
        """Are the copy's cells and their outputs just as some version had them?"""
        return hash_of_cells(copy) in [version["whole"] for version in self.versions]

    def original_ids(self) -> list[str]:
        """The ids of the cells that the copy began with, in their order."""
        return list(shipped_cells(self.origin))

    def original(self, cell_id: str) -> "Original":
        """What is known of the cell with this id as the student first had it."""
        return Original(shipped_cells(self.origin).get(cell_id), self)

    def ids_that_had_this_text(self, cell: Cell) -> list[str]:
        """The ids under which some version had this very cell, apart from its layout."""
        ids = []
        for candidate in sorted(_possible_fingerprints(cell, self.exact_by_loose)):
            ids += self.ids_by_fingerprint.get(candidate, [])
        return ids


@dataclass(frozen=True)
class Original:
    """A cell as the student first had it. Its text is not kept, but changes to it can be told."""

    shipped: ShippedCell | None  # None if the version that the copy began as had no such cell
    history: History

    def is_edited_in(self, student_cell: Cell) -> bool:
        """Is the student's text one that the course has never shipped for this cell?"""
        return student_cell["id"] not in self.history.ids_that_had_this_text(student_cell)

    def is_new_or_corrected_in(self, course_cell: Cell) -> bool:
        """Has the course changed this cell, or added it, since the copy was made?"""
        return self.shipped is None or self.shipped.fingerprint != fingerprint(course_cell)


def history_of(course: Course, file_name: str, copy: Notebook, lesson: Notebook) -> History:
    """Gather the versions of a lesson, and find the one that this copy began as.

    `lesson` is the course's present version.
    """
    released = _read_releases(course.releases).get(file_name, {"stamps": [], "loose": {}})
    versions = [*released["stamps"], stamp(lesson)]
    if own_stamp := stamp_in(copy):
        versions.insert(0, own_stamp)
    exact_by_loose = _exact_by_loose(released, lesson)
    origin = _closest_version(copy, versions, exact_by_loose)
    return History(versions, origin, exact_by_loose, _ids_by_fingerprint(versions))


@cache
def _read_releases(path: Path | None) -> dict[str, ReleasedLesson]:
    return json.loads(path.read_bytes()) if path else {}


def _exact_by_loose(released: ReleasedLesson, lesson: Notebook) -> ExactByLoose:
    """The fingerprints of the lesson's cells, in the earlier releases and now."""
    exact_by_loose: ExactByLoose = defaultdict(set)
    for loose, exact in released["loose"].items():
        exact_by_loose[loose].update(exact)
    for cell in lesson["cells"]:
        exact_by_loose[loose_fingerprint(cell)].add(fingerprint(cell))
    return exact_by_loose


def _ids_by_fingerprint(versions: list[Stamp]) -> dict[str, list[str]]:
    ids = defaultdict(list)
    for version in versions:
        for cell_id, shipped in shipped_cells(version).items():
            ids[shipped.fingerprint].append(cell_id)
    return ids


def _closest_version(copy: Notebook, versions: list[Stamp], exact_by_loose: ExactByLoose) -> Stamp:
    """The version that has the most cells in common with the copy.

    A tie goes to the first, which is the copy's own stamp or else the oldest release. That way no
    correction is missed.
    """
    in_the_copy: set[str] = set()
    for cell in copy["cells"]:
        in_the_copy |= _possible_fingerprints(cell, exact_by_loose)

    def closeness(version: Stamp) -> tuple[bool, int]:
        found = [cell.fingerprint in in_the_copy for cell in shipped_cells(version).values()]
        # A copy that has been updated may also have kept a cell which the course has dropped.
        is_confirmed = version is own_stamp and all(found)
        return is_confirmed, sum(found)

    own_stamp = versions[0] if stamp_in(copy) else None
    return max(versions, key=closeness)


def _possible_fingerprints(cell: Cell, exact_by_loose: ExactByLoose) -> set[str]:
    """The fingerprints that a cell may have had before an editor or a formatter respaced it."""
    trimmed_lines = [line.rstrip() for line in source(cell).strip().splitlines()]
    trimmed = cell | {"source": "\n".join(trimmed_lines)}
    before_formatting = exact_by_loose.get(loose_fingerprint(cell), set())
    return {fingerprint(cell), fingerprint(trimmed), *before_formatting}
