"""A problem sheet: the lessons' problems and derivations as one page of HTML, to print."""

import ast
import contextlib
from collections.abc import Iterator
from html import escape
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.lesson import derivation, task_calls, title
from lessonkit.course.notebook_file import STORAGE_NAME, load
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.typeset import typeset, use_macros_of

_START = (
    f'<!doctype html>\n<html lang="en-GB">\n<meta name="generator" content="{STORAGE_NAME} sheet">'
)


def page(course: Course, lessons: list[Path], seed: int, with_answers: bool) -> str:
    """The whole file. The same seed gives the same numbers, with or without the answers."""
    heading = "Worked answers" if with_answers else "Problem sheet"
    style = Path(__file__).with_name("sheet.css").read_text(encoding="utf-8")
    parts = [
        _START,
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{heading}, seed {seed}</title><style>{style}</style>",
        f"<h1>{heading}</h1><p>Seed {seed}. {escape(course.sheet_instructions)}</p>",
    ]
    number = 0
    for lesson in lessons:
        questions = list(_questions(Catalogue(course), lesson, seed))
        if not questions:
            raise ValueError(f"{lesson.name} has no problems. Leave it out.")
        parts.append(f"<h2>{escape(title(lesson))}</h2>")
        use_macros_of(load(lesson)["cells"])
        for question, working in questions:
            number += 1
            with contextlib.chdir(lesson.parent):  # where its pictures are
                below = f"<aside>{typeset(working)}</aside>" if with_answers else "<hr>"
                parts.append(f"<section><h3>{number}</h3>{typeset(question)}{below}</section>")
    return "\n".join(parts)


def is_in_the_way(path: Path) -> bool:
    """Is there a file here that is not a sheet? Then it was named by mistake, and must stay."""
    content = path.read_bytes() if path.is_file() else b""
    return bool(content) and not content.startswith(_START.encode())


def _questions(catalogue: Catalogue, lesson: Path, seed: int) -> Iterator[tuple[str, str]]:
    """The Markdown of each question in the lesson, and of its working."""
    for cell in load(lesson)["cells"]:
        if question_and_answer := derivation(cell):
            yield question_and_answer
        for call in task_calls(cell):
            if call.kind != "practise":
                continue
            if call.name is None:
                raise ValueError(
                    f"{lesson.name} has {ast.unparse(call.node)}. Move that problem to checks/, "
                    "and set it by name."
                )
            with contextlib.chdir(lesson.parent):  # its own checks/ is looked in first
                worked = catalogue.find(Problem, call.name).draw(seed)
            yield worked.question_with_instructions, worked.working_with_answer
