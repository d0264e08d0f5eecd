"""The archive with which a browser judges one page's exercises. Anyone can download it.

A checks file may also hold next term's exam. So each is cut down to the page's exercises, and the
result is tried before it is published: it must judge as the whole file does, and hold no more.
"""

import ast
import contextlib
import io
import re
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.exercises.authoring.catalogue import LIST_NAMES, Catalogue
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise
from lessonkit.exercises.checker import Checker
from lessonkit.publish.site import cut
from lessonkit.publish.site.page import KIT, Page

# What of the kit a checks file can come to import, by way of its course's package.
_KIT_FILES = [
    r"(__init__|errors)\.py",
    r"course/(__init__|definition|diagnoses|lesson|names|notebook_file|record)\.py",
    r"demos/(__init__|following|snapshot)\.py",
    r"exercises/[\w/]+\.py",
    r"notebook/(__init__|medium|outputs)\.py",
    r"publish/(__init__|site/__init__|site/in_browser)\.py",
    r"tables/\w+\.py",
]
_COURSE_FILES = [r"(__init__|course|exercises)\.py"]
_DROP_BLANKS = "EXERCISES = [entry for entry in EXERCISES if entry is not None]"


class NotForABrowser(ValueError):
    """These exercises can be checked only in the notebook. The message says why."""


def for_page(page: Page) -> bytes | None:
    """The archive, or None if the page has no exercises that a browser can check."""
    parts = page.parts()
    exercises = [part["name"] for part in parts if part.get("in_a_file")]
    imports = lesson.imports(page.notebook)
    # matplotlib is missing from the browser too, but a lesson imports it only for its demos.
    if not exercises or _missing_in_a_browser(page.course, imports) - {"matplotlib"}:
        return None
    on_page = {part["name"] for part in parts if part["kind"] in ("exercise", "task")}
    try:
        checks = ChecksCutter(page.course, page.path.parent).cut(exercises, on_page)
    except NotForABrowser as reason:
        print(f"The exercises of {page.path.name} will need the notebook, because {reason}.")
        return None
    code = "\n".join([*map(ast.unparse, imports), *checks.values()])
    files = {f"checks/{name}": text.encode() for name, text in checks.items()}
    return _zipped(files | _library_files(page.course, code))


class ChecksCutter:
    """Cuts down the checks files that are used by a notebook in this folder."""

    def __init__(self, course: Course, folder: Path) -> None:
        self._course = course
        self._folder = folder
        self._catalogue = Catalogue(course)

    def cut(self, exercises: list[str], on_page: set[str]) -> dict[str, str]:
        """The text to publish for these exercises, by file name. `on_page` names all its tasks."""
        try:
            with contextlib.chdir(self._folder):
                found = [self._catalogue.file_with(Exercise, name) for name in exercises]
                paths = list(dict.fromkeys(path for path in found if path))
                used = [self._catalogue.find(Exercise, name) for name in exercises]
                entries = [entry for path in paths for entry in self._entries_in(path)]
        except AuthorError as error:
            raise NotForABrowser(f"it needs more than the checks folder ({error})") from None
        private = [entry for entry in entries if entry.name not in on_page]
        unwanted = {each.name for each in entries if isinstance(each, Exercise)} - set(exercises)

        texts = self._texts(paths, unwanted, whole=False)
        fault = self._fault_in(texts, used, private)
        if fault and not private:  # there is nothing to hide, so the files can go as they are
            texts = self._texts(paths, unwanted, whole=True)
            fault = self._fault_in(texts, used, private)
        if fault:
            raise NotForABrowser(fault)
        return texts

    def _entries_in(self, path: Path) -> list[Any]:
        """All the tasks of a checks file."""
        module = self._catalogue.load(path)
        return [entry for name in LIST_NAMES.values() for entry in getattr(module, name, [])]

    def _texts(self, paths: list[Path], unwanted: set[str], whole: bool) -> dict[str, str]:
        """What is needed of these files, and of the neighbours that they import, by file name."""
        names_needed: dict[Path, set[str]] = defaultdict(
            set, {path: {"EXERCISES"} for path in paths}
        )
        texts = {}
        waiting = list(paths)
        while waiting:
            path = waiting.pop()
            module = cut.without_exercises(ast.parse(path.read_bytes()), unwanted)
            if not (whole and path in paths):
                module = cut.needed_for(names_needed[path], module)
            texts[path.name] = f"{ast.unparse(module)}\n{_DROP_BLANKS if path in paths else ''}\n"

            for module_name, names in cut.neighbours_used(module).items():
                neighbour = self._neighbour(module_name)
                if neighbour and (neighbour not in names_needed or names - names_needed[neighbour]):
                    names_needed[neighbour] |= names
                    waiting.append(neighbour)  # again, if more of it is now needed
        return texts

    def _neighbour(self, module_name: str) -> Path | None:
        folders = (self._folder, self._course.notebooks)
        candidates = [folder / "checks" / f"{module_name}.py" for folder in folders]
        return next((path for path in candidates if path.is_file()), None)

    def _fault_in(self, texts: dict[str, str], used: list[Exercise], private: list[Any]) -> str:
        """Why these texts can't be published in place of the originals, or "" if they can."""
        nodes = [node for text in texts.values() for node in ast.walk(ast.parse(text))]
        if missing := _missing_in_a_browser(self._course, nodes):
            return f"its checks import {min(missing)}"
        strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
        public_words = {words for exercise in used for words in _words_of(exercise)}

        with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
            for name, text in texts.items():
                Path(name).write_text(text, encoding="utf-8")
            try:
                left = {
                    each.name: each
                    for name in texts
                    for each in self._entries_in(Path(empty, name))
                }
            except AuthorError as error:
                return f"its checks don't work apart from the rest of their folder ({error})"
            for entry in private:
                if entry.name in left or (_words_of(entry) - public_words) & strings:
                    return (
                        f"{entry.name} is not on the page, and can't be cut out of its checks file"
                    )
            for exercise in used:
                if exercise.name not in left or not self._judge_alike(
                    exercise, left[exercise.name]
                ):
                    return f"{exercise.name} can't be taken out of its checks file by itself"
        return ""

    def _judge_alike(self, original: Exercise, copy: Exercise) -> bool:
        """Have they the same words and number of cases, and does each accept both solutions?"""
        if len(original.cases) != len(copy.cases) or _words_of(original) != _words_of(copy):
            return False
        checker = Checker(self._catalogue, self._course.diagnoses)
        verdicts = checker.judge(original, copy.function), checker.judge(copy, original.function)
        return all(verdict.status == "right" for verdict in verdicts)


def _words_of(entry: Any) -> set[str]:
    """An exercise's hints and messages, or a question's text."""
    messages = [mistake.message for mistake in getattr(entry, "mistakes", [])]
    return {*getattr(entry, "hints", []), *messages, getattr(entry, "text", "")} - {""}


def _missing_in_a_browser(course: Course, nodes: Iterable[ast.AST]) -> set[str]:
    """The packages that any of these nodes imports, and that a browser will not have."""
    modules = []
    for node in nodes:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.append(node.module or "")
    available = {course.package, "lessonkit", "numpy", *sys.stdlib_module_names}
    return {module.partition(".")[0] for module in modules} - available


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


def _zipped(files: dict[str, bytes]) -> bytes:
    """The archive has no dates in it, so the same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
