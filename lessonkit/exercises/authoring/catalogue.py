"""Find an exercise, a question, a problem or a derivation by its name.

It is looked for first in the files of `checks/` beside the notebook, and then in the course's own.
Each of those files lists what it holds in `EXERCISES`, `QUESTIONS`, `PROBLEMS` and `DERIVATIONS`.
"""

import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from lessonkit.course.definition import Course
from lessonkit.errors import line_in_file
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.exercise import AuthorError, Exercise
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question

Entry = TypeVar("Entry", Exercise, Question, Problem, Derivation)

LIST_NAMES: dict[type, str] = {
    Exercise: "EXERCISES",
    Question: "QUESTIONS",
    Problem: "PROBLEMS",
    Derivation: "DERIVATIONS",
}


class Catalogue:
    def __init__(self, course: Course) -> None:
        self._course_checks = course.notebooks / "checks"
        # What was made in a cell and passed as an object. Messages speak of it by name too.
        self._made_in_cells: dict[tuple[type, str], Any] = {}

    def find(self, kind: type[Entry], wanted: Entry | str) -> Entry:
        """`wanted` is the name of something of this kind, or else the thing itself."""
        if isinstance(wanted, kind):
            self._made_in_cells[kind, wanted.name] = wanted
            return wanted
        if entry := self.lookup(kind, str(wanted)):
            return entry
        raise AuthorError(
            f"There is no {kind.__name__.lower()} called {wanted!r} in the course, nor in a list "
            f"{LIST_NAMES[kind]} in checks/ beside this notebook. "
            f"The course has: {', '.join(self.all_in_course(kind))}."
        )

    def lookup(self, kind: type[Entry], name: str) -> Entry | None:
        """As `find`, but it returns None if there is nothing of that name."""
        if (kind, name) in self._made_in_cells:
            return self._made_in_cells[kind, name]
        path = self.file_with(kind, name)
        return self.entries_in(path, kind)[name] if path else None

    def file_with(self, kind: type[Entry], name: str) -> Path | None:
        """The checks file that has this name. A faulty file matters only if no other has it."""
        mention = re.compile(rf"\b{re.escape(name)}\b".encode())
        faults = []
        beside_the_notebook = Path("checks")  # a kernel starts in its notebook's folder
        for path in _files_in(beside_the_notebook) + _files_in(self._course_checks):
            if not mention.search(path.read_bytes()):  # no other file need be run
                continue
            try:
                has_it = name in self.entries_in(path, kind)
            except AuthorError as fault:
                faults.append(fault)
                continue
            if has_it:
                if faults:
                    print(f"Using the course's {name}, because of {faults[0]}", file=sys.stderr)
                return path
        if faults:
            raise faults[0]
        return None

    def all_in_course(self, kind: type[Entry]) -> dict[str, Entry]:
        """All of the course's own entries of this kind, by name."""
        found: dict[str, Entry] = {}
        for path in _files_in(self._course_checks):
            found |= self.entries_in(path, kind)
        return found

    def entries_in(self, path: Path, kind: type[Entry]) -> dict[str, Entry]:
        return {entry.name: entry for entry in getattr(self.load(path), LIST_NAMES[kind], ())}

    def load(self, path: Path) -> ModuleType:
        """The module that a checks file makes. A file that has been edited is run again."""
        return _run(path, path.read_bytes(), self._course_checks)


def _files_in(folder: Path) -> list[Path]:
    """A file whose name starts with an underscore is a helper, which the others may import."""
    return sorted(path.absolute() for path in folder.glob("[!_.]*.py"))


@cache
def _run(path: Path, content: bytes, course_checks: Path) -> ModuleType:
    """Run the file as part of a package, so that it can import its neighbours.

    The course's files count as neighbours too, so that a copy of one works without the others.
    """
    package = ModuleType(f"_checks_{abs(hash(path.parent))}")
    package.__path__ = [str(path.parent), str(course_checks)]
    sys.modules.setdefault(package.__name__, package)
    module = ModuleType(f"{package.__name__}.{path.stem}")
    module.__package__ = package.__name__
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(content, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        line = line_in_file(error, str(path)) or 1
        cause = str(error) if isinstance(error, AuthorError) else f"{type(error).__name__}: {error}"
        raise AuthorError(f"checks/{path.name}, line {line}: {cause}") from None
    _check_lists(module, path, content)
    return module


def _check_lists(module: ModuleType, path: Path, content: bytes) -> None:
    for kind, list_name in LIST_NAMES.items():
        entries = getattr(module, list_name, [])
        is_a_list = isinstance(entries, list | tuple)
        if not is_a_list or not all(isinstance(entry, kind) for entry in entries):
            line = content.partition(list_name.encode())[0].count(b"\n") + 1
            raise AuthorError(
                f"checks/{path.name}, line {line}: {list_name} must be a list of {kind.__name__}s."
            )
