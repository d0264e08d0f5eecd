"""Run a notebook, and store its outputs as a lesson is shipped: a picture in place of each widget.

What is stored depends on the lesson alone, so refreshing an unchanged lesson changes nothing.
"""

from pathlib import Path
from typing import Any

import nbformat

from lessonkit.course import running, safe_files
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import STORAGE_NAME, WIDGET_VIEW, as_bytes, load_to_run, parse

_KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},  # with no version, which would differ between machines
}


def refresh(course: Course, path: Path) -> Path | None:
    """Returns where the old file is kept, unless it is the course's own, which git looks after."""
    old = path.read_bytes()
    notebook = load_to_run(path)
    with running.runner() as runner:
        runner.run(running.execute(notebook, path))
    notebook.metadata.update(nbformat.from_dict(_KERNEL_METADATA))
    notebook.metadata.pop("widgets", None)
    # A copy keeps the stamp that it came with, by which `start` knows that it has been edited.
    if is_the_courses := path.resolve().parent == course.notebooks.resolve():
        notebook.metadata.pop(STORAGE_NAME, None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _outputs_to_store(cell.outputs)
    content = nbformat.writes(notebook).encode()

    new = as_bytes(parse(content))
    if is_the_courses:
        if not safe_files.write(path, new, replacing=old):
            raise ValueError(f"{path.name} was saved just now. Run this command again.")
        return None
    if new == old:
        return None
    return safe_files.replace(path, old, new, keep_in=path.parent / safe_files.BACKUPS)


def _outputs_to_store(outputs: list[Any]) -> list[Any]:
    kept: list[Any] = []
    for output in outputs:
        continues_printing = kept and "name" in output and kept[-1].get("name") == output.name
        if continues_printing:  # where the kernel splits what is printed depends on timing
            kept[-1].text += output.text
        elif WIDGET_VIEW not in output.get("data", {}):
            kept.append(output)
    return kept
