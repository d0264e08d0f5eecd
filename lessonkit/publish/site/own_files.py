"""Choose which of a lecturer's own files are published with a page. Only what it needs is."""

import ast
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lessonkit.course import lesson, names
from lessonkit.publish.site import cut, reads
from lessonkit.publish.site.checks_cutter import CannotBeCut, ChecksCutter
from lessonkit.publish.site.page import Page, is_shown, parts_in
from lessonkit.typeset import addresses_in_cell, addresses_in_html
from lessonkit.typeset.files import is_hidden, local_path, may_be_published

_LOAD_CHECKS = """
import sys
from pathlib import Path
from lessonkit.course.definition import course_of
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.publish.site.reads import Watcher
package, log, checks, *installed = sys.argv[1:]
catalogue = Catalogue(course_of(package))
Watcher(log, installed)
for path in Path(checks).glob("*.py"):
    catalogue.load(path)
"""


@dataclass
class OwnFiles:
    page: Page
    folder: Path
    # What the page links to, by the path in the link.
    links: dict[str, Path] = field(default_factory=dict)
    # What the notebook's code reads, and what its prose shows or links to.
    read: set[Path] = field(default_factory=set)
    in_prose: set[Path] = field(default_factory=set)
    # The text of each checks file, cut down. It is None if they can't be published.
    checks: dict[str, str] | None = None
    # The indices of the notebook-only cells that will lack something.
    unsupplied: list[int] = field(default_factory=list)

    @property
    def needed(self) -> set[Path]:
        return self.read | self.in_prose

    def name(self, path: Path) -> str:
        """The way to this file from the notebook."""
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def name_in_site(self, path: Path) -> str:
        return f"{self.page.assets}/linked/{self.name(path).replace('../', 'up/')}"

    def for_a_browser(self) -> dict[str, Path]:
        """The modules and data on which an answer may depend, by their names."""
        return {self.name(path): path for path in self.read if path.is_relative_to(self.folder)}

    def announce(self, published: set[Path], with_checks: bool) -> None:
        listed = sorted(map(self.name, published))
        if with_checks:
            listed += [f"checks/{name} (only what it uses)" for name in sorted(self.checks or {})]
        if listed:
            print(f"Published with {self.page.path.name}: {', '.join(listed)}.")


def choose(page: Page) -> OwnFiles:
    """Call this once the lesson has been run. It says so if it leaves out a file that is used."""
    own = OwnFiles(page, page.path.parent.resolve())
    _add_from_prose(own)
    cells = _cells_that_must_run(page)
    tasks = {name for cell in cells for name in _tasks_in(cell)}
    readers = {cell.source for cell in cells}
    wanted = [read for read in page.reads if read.reader in readers]
    try:
        own.checks = ChecksCutter(page.course, own.folder).own_tasks(tasks)
        wanted += _read_by_cut_checks(own)
    except CannotBeCut as reason:
        print(f"{page.path.name} is published without the files that it needs, because {reason}.")
    wanted += _imported_earlier(page, cells, wanted)
    _add_from_code(own, wanted)
    _note_unsupplied_cells(own, readers, tasks)
    return own


def _add_from_prose(own: OwnFiles) -> None:
    """What only a notebook-only sentence uses is left out, as for a notebook-only cell."""
    for cell in own.page.shown_cells():
        for element, address in addresses_on_page(cell):
            path = local_path(address)
            if may_be_published(path, own.folder):
                file = Path(os.path.abspath(own.folder / path))
                own.in_prose.add(file)
                if element != "img":  # a picture is inside the page itself
                    own.links[path] = file


def addresses_on_page(cell: Any) -> list[tuple[str, str]]:
    """The name and the address of each element that refers to a file, in a cell or its outputs."""
    if cell.cell_type == "markdown":
        return addresses_in_cell(cell, on_website=True)
    pages = [output.get("data", {}).get("text/html") for output in cell.get("outputs", [])]
    return [found for page in pages if page for found in addresses_in_html(page)]


def _cells_that_must_run(page: Page) -> list[Any]:
    """The page's code cells, and any notebook-only cell that makes a variable which they use."""
    cells = []
    wanted: set[str] = set()
    # To call `plt.hist(marks)`, or to import plt again, is not to make something that they use.
    on_page = lesson.imports({"cells": page.shown_cells()})
    imported = {name for statement in on_page for name in names.defined(statement)}
    for cell in reversed(page.cells("code")):
        tree = lesson.syntax_tree(cell)
        made = {name for statement in tree.body for name in cut.affected(statement)} - imported
        if is_shown(cell) or made & wanted:
            cells.append(cell)
            wanted = (wanted - names.defined(tree)) | names.needed(tree)
    return cells


def _tasks_in(cell: Any) -> set[str]:
    set_here = {part["name"] for part in parts_in(cell) if part["kind"] in ("exercise", "task")}
    return set_here | lesson.tasks_mentioned(cell)


def _read_by_cut_checks(own: OwnFiles) -> list[reads.Read]:
    """A whole checks file may read the data of an exam too, so load what is left of it."""
    if not own.checks or all(read.reader != reads.BY_CHECKS for read in own.page.reads):
        return []
    with tempfile.TemporaryDirectory() as scratch:
        log, checks = Path(scratch, "log"), Path(scratch, "checks")
        checks.mkdir()
        for name, text in own.checks.items():
            (checks / name).write_text(text, encoding="utf-8")
        arguments = [own.page.course.package, str(log), str(checks), *own.page.installed_folders()]
        command = [sys.executable, "-c", _LOAD_CHECKS, *arguments]
        subprocess.run(command, cwd=own.folder, check=True, capture_output=True)
        return reads.from_log(log, own.folder)


def _imported_earlier(page: Page, cells: list[Any], wanted: list[reads.Read]) -> list[reads.Read]:
    """Python reads a module only once, and that may have been for a cell that we leave out."""
    trees = [lesson.syntax_tree(cell) for cell in cells]
    modules = [read for read in page.reads if read.path.endswith(".py") and read.state]
    found: list[reads.Read] = []
    waiting = [read for read in modules if read in wanted]
    while trees or waiting:
        tree = trees.pop() if trees else ast.parse(Path(waiting.pop().path).read_bytes())
        imported = _modules_imported(tree)
        for read in modules:
            path = Path(read.path)
            module = path.parent if path.stem == "__init__" else path.with_suffix("")
            is_imported = any(module.parts[-len(each) :] == each for each in imported)
            if is_imported and read not in wanted + found:
                found.append(read)
                waiting.append(read)
    return found


def _modules_imported(tree: ast.Module) -> set[tuple[str, ...]]:
    """For `from a import b`, which may be a module too, they are ("a",) and ("a", "b")."""
    full_names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None) or ""
            full_names += [f"{package}.{each.name}".strip(".").split(".") for each in node.names]
    return {tuple(parts[: count + 1]) for parts in full_names for count in range(len(parts))}


def _add_from_code(own: OwnFiles, wanted: list[reads.Read]) -> None:
    code = "\n".join(cell.source for cell in own.page.shown_cells() if cell.cell_type == "code")
    only_named = [read for read in own.page.reads if read.reader == reads.ONLY_NAMED]
    # A task reads the title of the lesson that teaches it, and every student has that lesson.
    notebooks = {path.resolve() for path in [own.page.path, *own.page.course.handed_out()]}
    withheld = {}
    for read in wanted + only_named:
        path = Path(read.path)
        is_in_checks = path.parent == own.folder / "checks" and path.suffix == ".py"
        if not path.is_file() or is_in_checks or path.resolve() in notebooks:
            continue
        if not read.travels:
            if path.name in code:  # any other is a library's own, such as a font
                seen = read.reader != reads.ONLY_NAMED
                withheld[path.name] = "by its full path" if seen else "in a way that we can't see"
        elif is_hidden(own.name(path)):
            withheld[own.name(path)] = "but it is hidden"
        else:
            own.read.add(path)
    for name, how in withheld.items():
        print(f"{own.page.path.name} uses {name} {how}, so that file is not published.")


def _note_unsupplied_cells(own: OwnFiles, readers: set[str], tasks: set[str]) -> None:
    """A cell that can't run leaves its variables unmade, so those after it may fail too."""
    page = own.page
    unmade: set[str] = set()
    for index, cell in enumerate(page.notebook.cells):
        if cell.cell_type != "code" or cell.source in readers:
            continue
        paths = {
            Path(read.path) for read in page.reads if read.reader == cell.source and read.travels
        }
        lacking = [own.name(path) for path in paths - own.read if path.is_file()]
        lacking += ChecksCutter(page.course, own.folder).own_among(_tasks_in(cell) - tasks)
        tree = lesson.syntax_tree(cell)
        if lacking or names.needed(tree) & unmade:
            own.unsupplied.append(index)
            unmade |= names.defined(tree)
        if lacking:
            listed = ", ".join(sorted(lacking))
            print(f"{page.where(cell)}: only this notebook-only cell uses {listed}: not published.")
