"""Which of the lessons' items go on a paper, in what order, and for how many marks."""

import difflib
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lessonkit.course.definition import Course
from lessonkit.course.lesson import title
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question
from lessonkit.publish.items import FoldedDerivation, Item, items_in, without_repeats

ON_A_SHEET = ("problem", "derivation")
IN_AN_EXAM = ("problem", "question", "derivation")

_MARKS_FOR_A_QUESTION = 2
_MARKS_FOR_A_PROBLEM = 4
_MARKS_FOR_A_GAP = 2
_MARKS_FOR_A_WHOLE_DERIVATION = 6


class Chosen(NamedTuple):
    item: Item
    marks: int


def everything(course: Course, lessons: list[Path], kinds: tuple[str, ...]) -> list[Chosen]:
    """All of the lessons' items of these kinds, each for its usual marks."""
    items: list[Item] = []
    for lesson in lessons:
        if not (found := items_in(course, lesson, kinds)):
            raise ValueError(f"{lesson.name} has no problems. Leave it out.")
        items += found
    return [Chosen(item, _usual_marks(item)) for item in without_repeats(items)]


def by_name(course: Course, lessons: list[Path], choices: list[str]) -> list[Chosen]:
    """Each choice is NAME or NAME=MARKS. Commas between them are allowed."""
    items = without_repeats(item for lesson in lessons for item in items_in(course, lesson))
    chosen: list[Chosen] = []
    for choice in filter(None, re.split(r"\s*,\s*", ",".join(choices))):
        name, has_marks, marks = (part.strip() for part in choice.partition("="))
        if not name or has_marks and not (marks.isdecimal() and int(marks) > 0):
            raise ValueError(f"can't read {choice!r}. Write NAME=5, with a whole number of marks.")
        item = _named(items, name)
        if any(item is earlier.item for earlier in chosen):
            raise ValueError(f"{item.name} is chosen twice.")
        chosen.append(Chosen(item, int(marks) if has_marks else _usual_marks(item)))
    if not chosen:
        raise ValueError("--choose needs a name. To see the names, use --list.")
    return chosen


def listing(course: Course, lessons: list[Path]) -> Iterator[str]:
    """The lines of a table of all that can be chosen."""
    for lesson in lessons:
        items = without_repeats(items_in(course, lesson))
        width = max((len(item.name) for item in items), default=0)
        yield f"\n{title(lesson)}"
        if not items:
            yield "  It has no problems, questions or derivations."
        for item in items:
            opening = textwrap.shorten(_opening(item), 60, placeholder=" …")
            yield f"  {item.name:{width}}  {item.kind:10} {_usual_marks(item):2} marks  {opening}"


def _named(items: list[Item], name: str) -> Item:
    matches = [item for item in items if item.name == name]
    matches = matches or [item for item in items if item.name.lower() == name.lower()]
    if len(matches) > 1:
        places = " and ".join(f"a {item.kind} in {item.lesson.name}" for item in matches)
        raise ValueError(f"{name} is the name of {places}. Rename one, or leave its lesson out.")
    if not matches:
        nearest = difflib.get_close_matches(name, [item.name for item in items], n=1)
        suggestion = f" Did you mean {nearest[0]}?" if nearest else ""
        raise ValueError(
            f"these lessons have nothing called {name!r}.{suggestion} To see the names, use --list."
        )
    return matches[0]


def _usual_marks(item: Item) -> int:
    match item.content:
        case Question():
            return _MARKS_FOR_A_QUESTION
        case Problem() as problem:
            with item.in_its_folder():
                worked = problem.draw()
            return len(worked.working) if worked.form == "written" else _MARKS_FOR_A_PROBLEM
        case Derivation(steps=steps):
            return _MARKS_FOR_A_GAP * sum(not isinstance(step, str) for step in steps)
        case FoldedDerivation():
            return _MARKS_FOR_A_WHOLE_DERIVATION


def _opening(item: Item) -> str:
    match item.content:
        case Question(text=text) | FoldedDerivation(question=text):
            return text
        case Problem() as problem:
            with item.in_its_folder():
                return problem.draw().question
        case Derivation(steps=steps):
            return str(steps[0])
