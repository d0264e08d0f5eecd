"""A notebook on its way to being a page, and the files that the page depends on."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from lessonkit.course import lesson
from lessonkit.course.definition import GLOSSARY, Course
from lessonkit.course.notebook_file import STORAGE_NAME, load_to_run
from lessonkit.publish.site.folder import digest

KIT = Path(__file__).parents[2]
PART = "application/vnd.lessonkit+json"  # the type of the outputs that in_kernel.py gives
NOTEBOOK_ONLY = "notebook-only"  # the tag of a cell that is left off the page

_PUBLIC_METADATA = ("kernelspec", "language_info", "title", "authors", "minutes", STORAGE_NAME)
_PUBLIC_CELL_METADATA = ("tags", "slideshow", "jupyter", "raw_mimetype")
_COULD_BE_A_FILE = re.compile(r"[\w ./-]{1,100}")


class Page:
    """Once the lesson has been run, `notebook` has its outputs."""

    def __init__(self, course: Course, path: Path) -> None:
        self.course = course
        self.path = path
        self.notebook = load_to_run(path)
        self.notebook.metadata = _only(_PUBLIC_METADATA, self.notebook.metadata)
        self.title = lesson.title(path)
        self.is_glossary = path.name == GLOSSARY
        # The names in the site of the page, its notebook, and the folder with its other files.
        self.html_name = f"{path.stem}.html"
        self.download_name = f"{path.stem}.ipynb"
        self.assets = f"{path.stem}_files"
        self.inputs_hash = self._hash_inputs()  # now, since a file may be saved during the build

    def cells(self, cell_type: str) -> list[Any]:
        return [cell for cell in self.notebook.cells if cell.cell_type == cell_type]

    def parts(self) -> list[dict[str, Any]]:
        """The demos and tasks that are on the page."""
        cells = self.cells("code")
        shown = [cell for cell in cells if NOTEBOOK_ONLY not in cell.metadata.get("tags", [])]
        outputs = [output.get("data", {}) for cell in shown for output in cell.outputs]
        return [data[PART] for data in outputs if PART in data]

    def notebook_to_download(self) -> bytes:
        """Its cells alone. Saved outputs and metadata may hold data that the page never shows."""
        notebook = deepcopy(self.notebook)
        for cell in notebook.cells:
            cell.metadata = _only(_PUBLIC_CELL_METADATA, cell.metadata)
            if cell.cell_type == "code":
                cell.outputs = []
                cell.execution_count = None
        return str(nbformat.writes(notebook)).encode()

    def _hash_inputs(self) -> str:
        """A hash that changes with any file on which running the lesson could depend."""
        paths = [self.path, *self._package_files(), *self._checks_files(), *self._files_beside()]
        return digest(" ".join(digest(path.read_bytes()) for path in paths).encode())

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

    def _files_beside(self) -> list[Path]:
        """The Python files in the notebook's folder, and any file that its code names.

        A name may be in pieces, as in `Path("data") / "marks.csv"`.
        """
        folder = self.path.parent
        named = [text for text in lesson.strings(self.notebook) if _COULD_BE_A_FILE.fullmatch(text)]
        folders = [folder, *(folder / name for name in named if (folder / name).is_dir())]
        paths = {*folder.glob("*.py"), *(each / name for each in folders for name in named)}
        return sorted(path for path in paths if path.is_file())


def _only(keys: tuple[str, ...], metadata: dict[str, Any]) -> Any:
    return nbformat.from_dict({key: metadata[key] for key in keys if key in metadata})
