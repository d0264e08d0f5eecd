"""How a notebook says which version of a lesson it began as.

A student's copy is given a *stamp* in its metadata, with a fingerprint (a short hash) of each cell.
So an update can tell the student's changes from the course's. The course's own files have none,
since two people's edits to different cells would then conflict in git.
"""

import ast
import hashlib
import io
import json
import tokenize
from collections import Counter
from typing import Any, NamedTuple, TypedDict

from lessonkit.course.notebook_file import STORAGE_NAME, Cell, Notebook, parse, slide_type, source

FORMAT = 2  # the format in which the layout of a stamp last changed


class Stamp(TypedDict):
    """One version of a lesson, as it is stored in a notebook's metadata."""

    format: int
    whole: str  # a hash of all the cells, with their outputs and metadata
    cells: list[str]  # for each cell, its id, fingerprint and slide type, with spaces between


class ShippedCell(NamedTuple):
    """What a stamp says of one cell."""

    fingerprint: str
    slide_type: str


def stamp(lesson: Notebook) -> Stamp:
    """Make the stamp of this version of a lesson."""
    entries = [f"{cell['id']} {fingerprint(cell)} {slide_type(cell)}" for cell in lesson["cells"]]
    return {"format": FORMAT, "whole": hash_of_cells(lesson), "cells": entries}


def stamped(notebook: Notebook, lesson: Notebook) -> Notebook:
    """The notebook, marked as a copy of this version of a lesson."""
    metadata = notebook["metadata"] | {STORAGE_NAME: stamp(lesson)}
    return notebook | {"metadata": metadata}


def stamp_in(notebook: Notebook) -> Stamp | None:
    """The stamp that a notebook carries, or None if it has none that can be read.

    A stamp of a later format than this code knows is a ValueError.
    """
    match notebook["metadata"].get(STORAGE_NAME):
        case {"format": int(stored_format)} if stored_format > FORMAT:
            raise ValueError("it comes from a later version of the course")
        case {"whole": str(), "cells": list(entries)} as stored if all(map(_is_entry, entries)):
            return stored
    return None


def shipped_cells(version: Stamp) -> dict[str, ShippedCell]:
    """What a stamp says of each cell, by the cell's id, in the order of the lesson."""
    cells = {}
    for entry in version["cells"]:
        cell_id, cell_fingerprint, cell_slide_type = entry.split(" ", 2)
        cells[cell_id] = ShippedCell(cell_fingerprint, cell_slide_type)
    return cells


def parse_lesson(content: bytes) -> Notebook:
    """Read the content of a lesson's file, and see that every cell has an id for the stamp.

    A lecturer's notebook may be older than cell ids. Its cells are then named after their text.
    """
    lesson = parse(content)
    times_seen: Counter[str] = Counter()
    for cell in lesson["cells"]:
        name = fingerprint(cell)
        times_seen[name] += 1
        cell.setdefault("id", f"{name}-{times_seen[name]}")
    return lesson


def fingerprint(cell: Cell) -> str:
    """A hash of the cell's type and its exact text."""
    return _short_hash([cell["cell_type"], source(cell)])


def loose_fingerprint(cell: Cell) -> str:
    """A hash of the cell's text that stays the same when a formatter lays it out afresh."""
    text = source(cell)
    if cell["cell_type"] != "code":
        return _short_hash(text.split())
    try:
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        comments = [token.string.strip() for token in tokens if token.type == tokenize.COMMENT]
        code_in_a_standard_layout = ast.unparse(ast.parse(text))
    except (SyntaxError, ValueError, tokenize.TokenError):
        return fingerprint(cell)
    return _short_hash([code_in_a_standard_layout, comments])


def hash_of_cells(notebook: Notebook) -> str:
    """A hash that changes with anything in any cell, even an output."""
    return _short_hash(notebook["cells"])


def _is_entry(entry: object) -> bool:
    return isinstance(entry, str) and entry.count(" ") >= 2


def _short_hash(value: Any) -> str:
    as_json = json.dumps(value, sort_keys=True)
    return hashlib.sha256(as_json.encode()).hexdigest()[:12]
