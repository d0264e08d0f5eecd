"""Notebooks as students save them."""

import io
import json
import zipfile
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


def notebook_of(*records):
    """The content of a notebook that holds these records and nothing else."""
    outputs = [
        {"output_type": "display_data", "metadata": {"lecturelib": each}} for each in records
    ]
    cell = {"cell_type": "code", "source": "", "outputs": outputs}
    return json.dumps({"metadata": {}, "cells": [cell]}).encode()


def record(kind, name, status="right", mistakes=(), answer=None):
    return {"kind": kind, "name": name, "status": status, "mistakes": mistakes, "answer": answer}


def zipped(files):
    """The content of a zip file. `files` has the content of each file, by its path."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
