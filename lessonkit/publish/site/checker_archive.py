"""The archive with which a browser judges one page's exercises. Anyone can download it."""

import ast
import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.publish.site import boxes
from lessonkit.publish.site.checks_cutter import CannotBeCut, ChecksCutter
from lessonkit.publish.site.folder import zipped
from lessonkit.publish.site.in_browser import LESSON_FILE
from lessonkit.publish.site.page import KIT, Page

# What of the kit a checks file can come to import, by way of its course's package.
_KIT_FILES = [
    r"(__init__|errors)\.py",
    r"course/(__init__|definition|diagnoses|given|lesson|names|notebook_file|record)\.py",
    r"demos/(__init__|following|snapshot)\.py",
    r"exercises/[\w/]+\.py",
    r"notebook/(__init__|medium|outputs)\.py",
    r"publish/(__init__|site/__init__|site/cut|site/in_browser)\.py",
    r"tables/\w+\.py",
]
_COURSE_FILES = [r"(__init__|course|exercises)\.py"]


def for_page(page: Page, own_files: dict[str, Path]) -> bytes | None:
    """The archive, or None if the page has no exercises that a browser can check.

    `own_files` are the lecturer's modules and data that may be published, by their names.
    """
    parts = page.parts()
    exercises = [part["name"] for part in parts if part.get("in_a_file")]
    if not exercises:
        return None
    on_page = {part["name"] for part in parts if part["kind"] in ("exercise", "task")}
    imports = lesson.imports({"cells": page.shown_cells()})
    available = {page.course.package, *(re.split("[/.]", name)[0] for name in own_files)}
    try:
        # matplotlib is missing from the browser too, but a lesson imports it only for its demos.
        _require(imports, available | {"matplotlib", "IPython", "ipywidgets"}, "it imports")
        checks = ChecksCutter(page.course, page.path.parent).exercises(exercises, on_page)
        nodes = [node for text in checks.values() for node in ast.walk(ast.parse(text))]
        _require(nodes, available, "its checks import")
    except CannotBeCut as reason:
        print(f"The exercises of {page.path.name} will need the notebook, because {reason}.")
        return None

    files = {name: path.read_bytes() for name, path in own_files.items()}
    files |= {f"checks/{name}": text.encode() for name, text in checks.items()}
    modules = [text.decode(errors="replace") for name, text in files.items() if name[-3:] == ".py"]
    code = "\n".join([*map(ast.unparse, imports), *modules])
    files[LESSON_FILE] = json.dumps(boxes.lesson_before_each(page)).encode()
    return zipped(files | _library_files(page.course, code))


def _require(nodes: Iterable[ast.AST], available: set[str], who_imports: str) -> None:
    """Refuse if any of these nodes imports a package that a browser will not have."""
    modules = []
    for node in nodes:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.append(node.module or "")
    packages = {module.partition(".")[0] for module in modules}
    if missing := packages - {*available, "lessonkit", "numpy", *sys.stdlib_module_names}:
        raise CannotBeCut(f"{who_imports} {min(missing)}")


def _library_files(course: Course, code: str) -> dict[str, bytes]:
    """The files of the kit and of the course's package that the browser needs, by their paths."""
    # A fork may have added a module to the course's package. It goes only if the code names it.
    modules = [path.stem for path in course.package_folder.glob("*.py") if path.stem.isidentifier()]
    named = [
        rf"{name}\.py" for name in modules if re.search(rf"{course.package}\b.*\b{name}\b", code)
    ]
    wanted = {
        KIT: _KIT_FILES,
        course.package_folder: [*_COURSE_FILES, *course.browser_files, *named],
    }
    files = {}
    for folder, patterns in wanted.items():
        for path in folder.rglob("*"):
            name = path.relative_to(folder).as_posix()
            if re.fullmatch("|".join(patterns), name):
                files[f"{folder.name}/{name}"] = path.read_bytes()
    return files
