"""Which version of a lesson a student's copy began as."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import STORAGE_NAME, Cell, Notebook, source
from lessonkit.course.stamps import (
    FORMAT,
    Stamp,
    digest,
    fingerprint,
    loose_fingerprint,
    shipped_cells,
    stamp,
)


class History:
    """Every version that we know of a lesson, and which of them a student's copy began as.

    `name` is the file's, and `lesson` is the course's present version.
    """

    def __init__(self, course: Course, name: str, copy: Notebook, lesson: Notebook) -> None:
        released = _releases(course.releases).get(name, {"stamps": [], "loose": {}})
        self._stamps = [*_own_stamp(copy), *released["stamps"], stamp(lesson)]
        self._exact_forms = defaultdict[str, set[str]](set)  # by loose fingerprint
        for loose, exact in released["loose"].items():
            self._exact_forms[loose].update(exact)
        for cell in lesson["cells"]:
            self._exact_forms[loose_fingerprint(cell)].add(fingerprint(cell))
        self._ids = defaultdict[str, list[str]](list)  # by fingerprint
        for each in self._stamps:
            for id, shipped in shipped_cells(each).items():
                self._ids[shipped.fingerprint].append(id)

        present = set().union(*map(self._fingerprints, copy["cells"]))

        def cells_in_common(version: Stamp) -> int:
            return sum(cell.fingerprint in present for cell in shipped_cells(version).values())

        # In a tie this is the copy's own stamp, or else the oldest, so no correction is missed.
        self.origin = max(self._stamps, key=cells_in_common)
        self.untouched = any(digest(copy["cells"]) == each["whole"] for each in self._stamps)

    def shipped_as(self, cell: Cell) -> list[str]:
        """The ids under which some version had this very cell, apart from its layout."""
        return [id for each in sorted(self._fingerprints(cell)) for id in self._ids.get(each, [])]

    def _fingerprints(self, cell: Cell) -> set[str]:
        """Those that the cell may have had before an editor changed its spacing."""
        lines = [line.rstrip() for line in source(cell).strip().splitlines()]
        trimmed = cell | {"source": "\n".join(lines)}
        reformatted = self._exact_forms.get(loose_fingerprint(cell), set())
        return {fingerprint(cell), fingerprint(trimmed), *reformatted}


def _own_stamp(copy: Notebook) -> list[Stamp]:
    match copy["metadata"].get(STORAGE_NAME):
        case {"format": int(format)} if format > FORMAT:
            raise ValueError("it comes from a later version of the course")
        case {"whole": str(), "cells": list(cells)} as found:
            if all(isinstance(entry, str) and entry.count(" ") >= 2 for entry in cells):
                return [found]
    return []


@cache
def _releases(path: Path | None) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path else {}
