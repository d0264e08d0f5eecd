"""A notebook on its way to being a page, and the files that the page depends on."""

import re
import textwrap
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from lessonkit.course import lesson
from lessonkit.course.definition import GLOSSARY, Course
from lessonkit.course.notebook_file import STORAGE_NAME, load_to_run, parse
from lessonkit.course.safe_files import digest
from lessonkit.course.updating.for_a_module import as_handed_out
from lessonkit.publish.site.reads import Read

KIT = Path(__file__).parents[2]
PART = "application/vnd.lessonkit+json"  # the type of the outputs that in_kernel.py gives
NOTEBOOK_ONLY = "notebook-only"  # the tag of a cell that is left off the page

_PUBLIC_METADATA = ("kernelspec", "language_info", "title", "authors", "minutes", STORAGE_NAME)
_PUBLIC_CELL_METADATA = ("tags", "slideshow", "jupyter", "raw_mimetype")


class Page:
    """Once the lesson has been run, `notebook` has its outputs, and `reads` the files it read."""

    def __init__(self, course: Course, path: Path) -> None:
        self.course = course
        self.path = path
        self.notebook = load_to_run(path)
        self._content = path.read_bytes()
        if path in course.handed_out():  # so that a student's download can later be updated
            self._content = as_handed_out(course, path)
            self.notebook = nbformat.v4.to_notebook_json(parse(self._content))
        self.notebook.metadata = _only(_PUBLIC_METADATA, self.notebook.metadata)
        self.title = lesson.title(path)
        self.is_glossary = path.name == GLOSSARY
        # The names in the site of the page, its slides, its notebook, and its folder of files.
        self.html_name = f"{path.stem}.html"
        self.slides_name = f"{path.stem}.slides.html"
        self.download_name = f"{path.stem}.ipynb"
        self.assets = f"{path.stem}_files"
        self.inputs_hash = self._hash_inputs()  # now, since a file may be saved during the build
        self.reads: list[Read] = []
        # The build then fills these in.
        self.linked: dict[str, str] = {}  # for each file that it links to, the name in the site
        self.bundle_name: str | None = None  # of a zip, if the notebook needs files beside it
        self.checker: bytes | None = None  # the archive, if a browser can check the exercises

    def cells(self, cell_type: str) -> list[Any]:
        return [cell for cell in self.notebook.cells if cell.cell_type == cell_type]

    def shown_cells(self) -> list[Any]:
        return [cell for cell in self.notebook.cells if is_shown(cell)]

    def parts(self) -> list[dict[str, Any]]:
        """The demos and tasks that are on the page."""
        return [part for cell in self.shown_cells() for part in parts_in(cell)]

    def where(self, cell: Any) -> str:
        """Words that lead an author to this cell."""
        first_line = textwrap.shorten(cell.source.strip().partition("\n")[0], 70, placeholder="…")
        return f"{self.path.name}, in the cell that begins `{first_line}`"

    def notebook_to_download(self, may_fail: Collection[int] = ()) -> bytes:
        """Its cells alone. Saved outputs and metadata may hold data that the page never shows.

        Run All will carry on past an error in a cell whose index is in `may_fail`.
        """
        notebook = deepcopy(self.notebook)
        for cell in notebook.cells:
            cell.metadata = _only(_PUBLIC_CELL_METADATA, cell.metadata)
            if cell.cell_type == "code":
                cell.outputs = []
                cell.execution_count = None
        for index in may_fail:
            metadata = notebook.cells[index].metadata
            metadata["tags"] = sorted({*metadata.get("tags", []), "raises-exception"})
        return str(nbformat.writes(notebook)).encode()

    def installed_folders(self) -> list[str]:
        """The folders that every student has, since they come with the course."""
        return [str(KIT), str(self.course.package_folder), str(self.course.notebooks / "checks")]

    def _hash_inputs(self) -> str:
        """A hash that changes with the lesson, the packages or its checks. `reads` has the rest."""
        paths = [*self._package_files(), *self._checks_files()]
        contents = [self._content, *(path.read_bytes() for path in paths)]
        return digest(" ".join(map(digest, contents)).encode())

    def _package_files(self) -> list[Path]:
        """The files of the kit and of the course's package, apart from its lessons and checks."""
        paths = sorted([*KIT.rglob("*"), *self.course.package_folder.rglob("*")])
        files = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
        return [path for path in files if not path.is_relative_to(self.course.notebooks)]

    def _checks_files(self) -> list[Path]:
        """Every checks file, except for those of numbered lessons that name none of its tasks."""
        names = [task.name.encode() for cell in self.notebook.cells for task in lesson.tasks(cell)]
        found = []
        for folder in (self.course.notebooks, self.path.parent):
            for path in sorted(folder.glob("checks/*.py")):
                is_numbered = re.match(r"\d\d_", path.name)
                if not is_numbered or any(name in path.read_bytes() for name in names):
                    found.append(path)
        return found


def is_shown(cell: Any) -> bool:
    return NOTEBOOK_ONLY not in cell.metadata.get("tags", [])


def parts_in(cell: Any) -> list[dict[str, Any]]:
    outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [data[PART] for data in outputs if PART in data]


def _only(keys: tuple[str, ...], metadata: dict[str, Any]) -> Any:
    return nbformat.from_dict({key: metadata[key] for key in keys if key in metadata})
