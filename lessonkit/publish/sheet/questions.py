"""One item as it is printed: the question, its answer, and what a marker needs besides."""

from html import escape
from typing import NamedTuple

import numpy as np

from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import load
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import LETTERS, Question
from lessonkit.exercises.authoring.scheme import mark_scheme
from lessonkit.exercises.views.pictures import picture_of
from lessonkit.publish.items import FoldedDerivation, Item
from lessonkit.publish.versions import decimal, slip_as_text
from lessonkit.typeset import typeset, use_macros_of

_PICTURE_SCALE = 0.8  # which makes a picture's lettering about the size of the text


class Printed(NamedTuple):
    """All three are HTML. `guidance` says how to share out the marks."""

    question: str
    answer: str
    guidance: str


def printed(course: Course, item: Item, marks: int, worked: Worked | None) -> Printed:
    """`worked` is the version to print, if the item is a problem."""
    use_macros_of(load(item.lesson)["cells"])
    with item.in_its_folder():
        match item.content:
            case Problem():
                assert worked
                return _problem(worked, marks)
            case Question() as question:
                return _question(course, question, marks)
            case Derivation() as derivation:
                return _derivation(course, derivation, marks)
            case FoldedDerivation(question=text, answer=answer):
                guidance = f"<p>Share {in_words(marks)} among the steps and their reasons.</p>"
                return Printed(typeset(text), typeset(answer), guidance)


def in_words(marks: int) -> str:
    return "1 mark" if marks == 1 else f"{marks} marks"


def _problem(worked: Worked, marks: int) -> Printed:
    if worked.form == "written":
        guidance = f"<p>Give {_share(marks, len(worked.working))} for each of these points.</p>"
    else:
        guidance = f"<p>{_method_and_answer(worked, marks)}</p>{_slips(worked)}"
    return Printed(_asked_on_paper(worked), typeset(worked.working_with_answer), guidance)


def _asked_on_paper(worked: Worked) -> str:
    """Only the instructions for numbers are the same on paper as on a screen."""
    if worked.form == "numbers":
        return typeset(worked.question_with_instructions)
    if worked.form == "written":
        return typeset(worked.question)
    letters = escape(", ".join(worked.variables))
    return f"{typeset(worked.question)}<p><em>Give a formula. You may use {letters}.</em></p>"


def _method_and_answer(worked: Worked, marks: int) -> str:
    for_method = marks // 2
    method = f"{in_words(for_method)} for the method, and " if for_method else ""
    shared = ", shared equally among its parts" if len(worked.names) > 1 else ""
    if worked.form == "formula":
        accepted = "Accept any equivalent formula."
    elif worked.places:
        tolerance = decimal(mark_scheme(worked)["tolerance"], worked.places + 1)
        accepted = f"Accept a number within {tolerance} of the exact value."
    else:
        accepted = "Accept only the exact value."
    return f"Give {method}{in_words(marks - for_method)} for the answer{shared}. {accepted}"


def _slips(worked: Worked) -> str:
    """A table in which a marker can look up a wrong answer, to see which slip was made."""
    if worked.form != "numbers" or not worked.mistakes:
        return ""
    rows = ["<tr><th>Wrong answer</th><th>What to tell the student</th></tr>"]
    for explanation, values in worked.mistakes.items():
        numbers = [slip_as_text(value, worked.places) for value in np.array(values, float, ndmin=1)]
        rows.append(f"<tr><td>{', '.join(numbers)}</td><td>{escape(explanation)}</td></tr>")
    return f'<table class="slips">{"".join(rows)}</table>'


def _question(course: Course, question: Question, marks: int) -> Printed:
    text = f"<p>{escape(question.text)}</p>"
    if question.picture:
        picture = picture_of(course, question)
        description, width = escape(picture.description), round(_PICTURE_SCALE * picture.size[0])
        text += f'<img src="{picture.address}" alt="{description}" width="{width}">'
    options = "".join(f"<li>{escape(option)}</li>" for option in question.options)
    reason = list(question.options.values())[question.right]
    return Printed(
        f'{text}<ol type="A">{options}</ol><p><em>Choose one.</em></p>',
        f"<p><strong>Answer:</strong> {LETTERS[question.right]}. {escape(reason)}</p>",
        f"<p>Give {in_words(marks)} for this option, and none for any other.</p>",
    )


def _derivation(course: Course, derivation: Derivation, marks: int) -> Printed:
    """Each gap is a numbered part. What follows the last gap is the result, so it is an answer."""
    question, answer, given = "", "", ""
    parts = 0
    for step in derivation.steps:
        if isinstance(step, str):
            given += typeset(step)
            continue
        parts += 1
        gap = _problem(step, marks) if isinstance(step, Worked) else _question(course, step, marks)
        label = f"<b>({chr(ord('a') + parts - 1)})</b>"
        question += f'{given}<div class="part">{label}{gap.question}</div>'
        answer += f'<div class="part">{label}{gap.answer}</div>'
        given = ""
    guidance = f"<p>Give {_share(marks, parts)} for each part. Accept any equivalent formula.</p>"
    return Printed(question, answer + given, guidance)


def _share(marks: int, parts: int) -> str:
    each, left_over = divmod(marks, parts)
    return f"an equal share of the {in_words(marks)}" if left_over else in_words(each)
