"""The problems, questions and derivations that a lesson sets. Each of these is an *item*."""

import ast
import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lessonkit.course.definition import Course
from lessonkit.course.lesson import derivation, task_calls, tasks
from lessonkit.course.notebook_file import load
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question

# By the function that sets an item: what we call it, and its class.
_KINDS: dict[str, tuple[str, Any]] = {
    "practise": ("problem", Problem),
    "ask": ("question", Question),
    "predict": ("prediction", Question),
    "derive": ("derivation", Derivation),
}


class FoldedDerivation(NamedTuple):
    """One that is written in a Markdown cell, with its answer folded away. Both are Markdown."""

    question: str
    answer: str


Content = Problem | Question | Derivation | FoldedDerivation


@dataclass(frozen=True)
class Item:
    """`kind` is "problem", "question", "prediction" or "derivation"."""

    lesson: Path
    kind: str
    name: str
    content: Content

    def in_its_folder(self) -> contextlib.AbstractContextManager[None]:
        """Its data files and pictures are named relative to its lesson, as they are in a kernel."""
        return contextlib.chdir(self.lesson.parent)


def items_in(course: Course, lesson: Path, kinds: Iterable[str] | None = None) -> list[Item]:
    """The lesson's items in order: all of them, or those of these kinds."""
    wanted = set(kinds or (kind for kind, _ in _KINDS.values()))
    with contextlib.chdir((lesson := lesson.absolute()).parent):  # its own checks/ comes first
        return list(_find(course, lesson, wanted))


def without_repeats(items: Iterable[Item]) -> list[Item]:
    """An item that is set twice, or by two lessons, belongs where it first appears."""
    first: dict[int, Item] = {}
    for item in items:
        first.setdefault(id(item.content), item)
    return list(first.values())


def short_name(course: Course, lesson: Path) -> str:
    """A numbered lesson of the course goes by its number, and any other by its whole name."""
    number, _, _ = lesson.stem.partition("_")
    return number if number.isdecimal() and course.has_lesson(lesson) else lesson.stem


def _find(course: Course, lesson: Path, wanted: set[str]) -> Iterator[Item]:
    catalogue = Catalogue(course)
    functions = {function for function, (kind, _) in _KINDS.items() if kind in wanted}
    folded_so_far = 0
    for cell in load(lesson)["cells"]:
        if "derivation" in wanted and (folded := derivation(cell)):
            folded_so_far += 1
            ending = f"-{folded_so_far}" if folded_so_far > 1 else ""
            name = f"{short_name(course, lesson)}-derivation{ending}"
            yield Item(lesson, "derivation", name, FoldedDerivation(*folded))
        for call in task_calls(cell):
            if call.kind in functions and call.name is None:
                raise ValueError(
                    f"{lesson.name} has {ast.unparse(call.node)}. "
                    f"Move that {_KINDS[call.kind][0]} to checks/, and set it by name."
                )
            if call.kind == "mock_exam" and "problem" in wanted:
                for name in _written_problems(lesson, call.node):
                    yield Item(lesson, "problem", name, catalogue.find(Problem, name))
        for task in tasks(cell):
            if task.kind in functions:
                kind, its_class = _KINDS[task.kind]
                yield Item(lesson, kind, task.name, catalogue.find(its_class, task.name))


def _written_problems(lesson: Path, mock_exam: ast.Call) -> list[str]:
    """The problems that end a mock exam. The rest of it is drawn from other lessons."""
    given = [keyword.value for keyword in mock_exam.keywords if keyword.arg == "written"]
    try:
        return [name for lists in given for names in ast.literal_eval(lists) for name in names]
    except (ValueError, TypeError):
        raise ValueError(
            f"{lesson.name} has a mock exam with written={ast.unparse(given[0])}. "
            'Write the names out there, as in written=[["case_1", "case_2"]].'
        ) from None
