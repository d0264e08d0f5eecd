"""Cut checks files down to the tasks of one page, since anyone can download what is published.

A checks file may also hold next term's exam. So the result is tried before it is published: it must
set and judge each task as the whole file does, and hold no more.
"""

import ast
import contextlib
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.course.names import defined
from lessonkit.exercises.authoring.catalogue import LIST_NAMES, Catalogue
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.checker import Checker
from lessonkit.publish.site import cut

_DROP_BLANKS = "{0} = [entry for entry in {0} if entry is not None]"


class CannotBeCut(ValueError):
    """These tasks can't be published without more of their files. The message says why."""


class ChecksCutter:
    """Cuts down the checks files that are used by a notebook in this folder."""

    def __init__(self, course: Course, folder: Path) -> None:
        self._course = course
        self._folder = folder
        self._catalogue = Catalogue(course)

    def exercises(self, names: list[str], on_page: set[str]) -> dict[str, str]:
        """The text to publish for these exercises, by file name. `on_page` names all its tasks."""
        with self._in_the_folder():
            found = {(Exercise, name): self._catalogue.file_with(Exercise, name) for name in names}
            return self._cut({task: path for task, path in found.items() if path}, on_page)

    def own_tasks(self, names: set[str]) -> dict[str, str]:
        """The same for tasks of every kind, apart from those that come with the course."""
        with self._in_the_folder():
            return self._cut(self._own_files_with(names), names)

    def own_among(self, names: set[str]) -> set[str]:
        """Those of these tasks that don't come with the course."""
        with self._in_the_folder():
            return {name for _, name in self._own_files_with(names)}

    def _own_files_with(self, names: set[str]) -> dict[tuple[type, str], Path]:
        found: dict[tuple[type, str], Path] = {}
        if not Path("checks").is_dir() or self._folder.samefile(self._course.notebooks):
            return found
        for kind, name in product(LIST_NAMES, sorted(names)):
            with contextlib.suppress(AuthorError):  # a faulty file, which the lesson doesn't use
                path = self._catalogue.file_with(kind, name)
                if path and path.parent.samefile("checks"):
                    found[kind, name] = path
        return found

    @contextlib.contextmanager
    def _in_the_folder(self) -> Iterator[None]:
        """Work as a kernel there does, and then forget any module from beside the notebook."""
        modules = set(sys.modules)
        sys.path.insert(0, str(self._folder))
        try:
            with contextlib.chdir(self._folder):
                yield
        except AuthorError as error:
            raise CannotBeCut(f"its checks don't work apart from the notebook ({error})") from None
        finally:
            sys.path.remove(str(self._folder))
            for name in set(sys.modules) - modules:
                top = self._folder / name.partition(".")[0]
                if top.is_dir() or top.with_suffix(".py").is_file():
                    del sys.modules[name]

    def _cut(self, found: dict[tuple[type, str], Path], on_page: set[str]) -> dict[str, str]:
        """`found` has the file of each task that is wanted, by the task's kind and name."""
        lists: dict[Path, set[str]] = defaultdict(set)
        for (kind, _), path in found.items():
            lists[path].add(LIST_NAMES[kind])
        entries = [entry for path in lists for entry in self._entries_in(path)]
        used = [entry for entry in entries if (type(entry), entry.name) in found]
        private = [entry for entry in entries if entry.name not in on_page]
        # A derivation's steps may be questions that are listed too.
        steps = [step for each in used if isinstance(each, Derivation) for step in each.steps]
        private = [entry for entry in private if not any(entry is step for step in steps)]
        unwanted = {entry.name for entry in private} - {entry.name for entry in used}

        texts = self._texts(lists, unwanted, whole=False)
        fault = self._fault_in(texts, used, private)
        if fault and not private:  # there is nothing to hide, so the files can go as they are
            texts = self._texts(lists, unwanted, whole=True)
            fault = self._fault_in(texts, used, private)
        if fault:
            raise CannotBeCut(fault)
        return texts

    def _entries_in(self, path: Path) -> list[Any]:
        """All the tasks of a checks file."""
        module = self._catalogue.load(path)
        return [entry for name in LIST_NAMES.values() for entry in getattr(module, name, [])]

    def _texts(
        self, lists: dict[Path, set[str]], unwanted: set[str], whole: bool
    ) -> dict[str, str]:
        """What is needed of these files, and of the neighbours that they import, by file name."""
        names_needed: dict[Path, set[str]] = defaultdict(
            set, {path: set(names) for path, names in lists.items()}
        )
        texts = {}
        waiting = list(lists)
        while waiting:
            path = waiting.pop()
            module = cut.without_tasks(ast.parse(path.read_bytes()), unwanted)
            if not (whole and path in lists):
                module = cut.needed_for(names_needed[path], module)
            with_blanks = (
                sorted(defined(module) & set(LIST_NAMES.values())) if path in lists else []
            )
            endings = [_DROP_BLANKS.format(name) for name in with_blanks]
            texts[path.name] = "\n".join([cut.as_text(module, path), *endings, ""])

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

    def _fault_in(self, texts: dict[str, str], used: list[Any], private: list[Any]) -> str:
        """Why these texts can't be published in place of the originals, or "" if they can."""
        nodes = [node for text in texts.values() for node in ast.walk(ast.parse(text))]
        strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
        public_words = {words for entry in used for words in _words_of(entry)}

        with tempfile.TemporaryDirectory() as elsewhere:
            for name, text in texts.items():
                Path(elsewhere, name).write_text(text, encoding="utf-8")
            try:
                loaded = [self._entries_in(Path(elsewhere, name)) for name in texts]
                left = {(type(each), each.name): each for entries in loaded for each in entries}
            except AuthorError as error:
                return f"its checks don't work apart from the rest of their folder ({error})"
            for entry in private:
                if (type(entry), entry.name) in left or (_words_of(entry) - public_words) & strings:
                    return (
                        f"{entry.name} is not on the page, and can't be cut out of its checks file"
                    )
            for entry in used:
                copy = left.get((type(entry), entry.name))
                if not copy or not self._are_alike(entry, copy):
                    return f"{entry.name} can't be taken out of its checks file by itself"
        return ""

    def _are_alike(self, original: Any, copy: Any) -> bool:
        if isinstance(original, Exercise):
            return self._judge_alike(original, copy)
        if isinstance(original, Problem):
            return original.draw(0).working_with_answer == copy.draw(0).working_with_answer
        return _words_of(original) == _words_of(copy)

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
