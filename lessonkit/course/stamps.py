"""What a lesson was when it was shipped, so that a student's changes can be told from ours.

A lesson carries a *stamp* in its metadata, with a fingerprint of each cell. A copy may have none:
format 1 had no stamps, and tools such as jupytext drop them. So `releases.json` has those of the
earlier releases too.
"""

import ast
import hashlib
import io
import json
import tokenize
from collections import Counter
from typing import Any, NamedTuple

from lessonkit.course.notebook_file import STORAGE_NAME, Cell, Notebook, parse, slide_type, source

FORMAT = 2  # the format in which the layout of a stamp last changed

Stamp = dict[str, Any]


def parse_lesson(content: bytes) -> Notebook:
    """A lecturer's notebook may be older than cell ids. Then its cells are named by their text."""
    lesson, seen = parse(content), Counter[str]()
    for cell in lesson["cells"]:
        seen[fingerprint(cell)] += 1
        cell.setdefault("id", f"{fingerprint(cell)}-{seen[fingerprint(cell)]}")
    return lesson


def fingerprint(cell: Cell) -> str:
    return digest([cell["cell_type"], source(cell)])


def loose_fingerprint(cell: Cell) -> str:
    """One that stays the same when a formatter lays the cell out afresh."""
    text = source(cell)
    if cell["cell_type"] != "code":
        return digest(text.split())
    try:
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        comments = [token.string.strip() for token in tokens if token.type == tokenize.COMMENT]
        return digest([ast.unparse(ast.parse(text)), comments])
    except (SyntaxError, ValueError, tokenize.TokenError):
        return fingerprint(cell)


def stamp(lesson: Notebook) -> Stamp:
    """`cells` has each cell's id, fingerprint and slide type. `whole` covers their outputs too."""
    cells = [f"{cell['id']} {fingerprint(cell)} {slide_type(cell)}" for cell in lesson["cells"]]
    return {"format": FORMAT, "whole": digest(lesson["cells"]), "cells": cells}


def stamped(notebook: Notebook, lesson: Notebook) -> Notebook:
    """The notebook, marked as a copy of this version of a lesson."""
    return notebook | {"metadata": notebook["metadata"] | {STORAGE_NAME: stamp(lesson)}}


class Shipped(NamedTuple):
    """One cell of a stamp."""

    fingerprint: str
    slide_type: str


def shipped_cells(of: Stamp) -> dict[str, Shipped]:
    entries = (entry.split(" ", 2) for entry in of["cells"])
    return {id: Shipped(*rest) for id, *rest in entries}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
