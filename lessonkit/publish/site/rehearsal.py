"""Try each exercise's solution as the website would, to be sure that it can be passed there."""

import ast
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from lessonkit.course import lesson
from lessonkit.course.safe_files import digest
from lessonkit.publish.site import boxes
from lessonkit.publish.site.folder import BuildMemory
from lessonkit.publish.site.page import Page, is_shown, parts_in

_MOST_SECONDS = 300


def rehearse(page: Page, archive: bytes, memory: BuildMemory) -> None:
    """Raise a ValueError unless every solution is judged right. A success is remembered."""
    requests = _requests(page)
    as_json = json.dumps(requests).encode()
    memory_name, success = f"{page.path.stem}.rehearsal.json", {"key": digest(archive + as_json)}
    if memory.get(memory_name) == success:
        return
    for request, verdict in zip(requests, _verdicts(page, archive, as_json), strict=True):
        if verdict["status"] != "right":
            said = " ".join(f"{verdict['explanation']} {verdict['example']}".split())
            raise ValueError(
                f"{page.path.name}: the exercise {request['name']} can't be passed on the website. "
                f"With its own solution in the box, a student is told: {said}"
            )
    memory.put(memory_name, success)


def _requests(page: Page) -> list[dict[str, Any]]:
    """What the page would send for a student who pastes each solution under the starting code."""
    before = [ast.unparse(statement) for statement in lesson.imports(page.notebook)]
    requests = []
    for cell_index, cell in enumerate(page.notebook.cells):
        parts = [part for part in parts_in(cell) if part["kind"] == "exercise"]
        for part, box in zip(parts, boxes.boxes_in(page, cell_index)):
            if is_shown(cell) and part["in_a_file"]:
                code = f"{box.code}\n{part['solution']}\n{box.function} = {box.name}"
                request = {"package": page.course.package, "name": box.name, "code": code}
                requests.append(request | {"before": before})
                before = [*before, code]
    return requests


def _verdicts(page: Page, archive: bytes, requests: bytes) -> list[dict[str, Any]]:
    import numpy

    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        script = Path(__file__).with_name("bare_python.py")
        numpy_is_in = Path(numpy.__file__).parents[1]
        try:
            # These options leave Python with no installed packages.
            run = subprocess.run(
                [sys.executable, "-I", "-S", "-B", script, numpy_is_in],
                input=requests,
                cwd=folder,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                capture_output=True,
                timeout=_MOST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise ValueError(
                f"{page.path.name}: its solutions never finish on the website."
            ) from None
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(
            f"{page.path.name}: its exercises can't be checked on the website: {cause}"
        )
    return json.loads(run.stdout.splitlines()[-1])
