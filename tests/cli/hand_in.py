"""Notebooks as students save them."""

import json
from pathlib import Path

from lessonkit.course.notebook_file import load

from .. import course


def save(path, number, **results):
    """A copy of a lesson, in which each named item has a status and then any mistakes."""
    notebook = load(course.path_of(number))
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            record = output.get("metadata", {}).get("lecturelib", {})
            if record.get("name") in results:
                record["status"], *record["mistakes"] = results[record["name"]]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(notebook))
