"""A problem sheet, an exam paper or a mark scheme, as one file of HTML that needs no other."""

import hashlib
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from lessonkit.course.definition import Course
from lessonkit.course.lesson import title as title_of
from lessonkit.course.notebook_file import STORAGE_NAME
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.publish.sheet.questions import Printed, in_words, printed
from lessonkit.publish.sheet.selection import Chosen
from lessonkit.publish.versions import versions_of

_START = (
    f'<!doctype html>\n<html lang="en-GB">\n<meta name="generator" content="{STORAGE_NAME} sheet">'
)


@dataclass(frozen=True)
class Paper:
    """What the lecturer has asked for. `title` and `instructions` are plain text."""

    course: Course
    chosen: list[Chosen]
    seed: int
    title: str
    instructions: str


class Version(NamedTuple):
    letter: str  # which is empty if there is only one version
    paper: str
    mark_scheme: str


class Exam(NamedTuple):
    """`code` is on every page, to match papers with mark schemes. It doesn't reveal the seed."""

    code: str
    versions: list[Version]
    notes: list[str]  # for the lecturer


def sheet(paper: Paper, with_answers: bool) -> str:
    """The same seed gives the same numbers, with or without the answers."""
    heading = paper.title or "Problem sheet"
    if with_answers:
        heading = f"{paper.title}: worked answers" if paper.title else "Worked answers"
    body = [_top(paper, heading), f"<p>Seed {paper.seed}. {escape(paper.instructions)}</p>"]
    lesson = None
    for number, (item, marks) in enumerate(paper.chosen, 1):
        if item.lesson != lesson:
            lesson = item.lesson
            body.append(f"<h2>{escape(title_of(lesson))}</h2>")
        with item.in_its_folder():
            worked = item.content.draw(paper.seed) if isinstance(item.content, Problem) else None
        question, answer, _ = printed(paper.course, item, marks, worked)
        below = f"<aside>{answer}</aside>" if with_answers else "<hr>"
        body.append(f"<section><h3>{number}</h3>{question}{below}</section>")
    return _page(f"{heading}, seed {paper.seed}", body)


def exam(paper: Paper, count: int, command: str) -> Exam:
    """`command` prints the same exam again. It holds the seed, so only a mark scheme shows it."""
    in_each_version = [_versions_of_item(paper, chosen, count) for chosen in paper.chosen]
    notes = []
    for (item, _), different in zip(paper.chosen, in_each_version):
        if isinstance(item.content, Problem) and len(different) < count:
            notes.append(f"{item.name} has too few versions, so some papers share one.")

    def questions(index: int) -> list[Printed]:
        return [different[index % len(different)] for different in in_each_version]

    code = _code(paper.seed, questions(0))
    versions = []
    for index, letter in enumerate(ascii_uppercase[:count] if count > 1 else [""]):
        label = f"Exam {code}, version {letter}" if letter else f"Exam {code}"
        for_students = _exam_paper(paper, label, questions(index))
        for_markers = _mark_scheme(paper, label, questions(index), command)
        versions.append(Version(letter, for_students, for_markers))
    return Exam(code, versions, notes)


def is_in_the_way(path: Path) -> bool:
    """Is there something here that is not a sheet? Then it was named by mistake, and must stay."""
    content = path.read_bytes() if path.is_file() else b""
    return path.is_dir() or bool(content) and not content.startswith(_START.encode())


def _versions_of_item(paper: Paper, chosen: Chosen, count: int) -> list[Printed]:
    item, marks = chosen
    if not isinstance(item.content, Problem):
        return [printed(paper.course, item, marks, None)]
    with item.in_its_folder():
        versions = versions_of(item.content, paper.seed, count)
    return [printed(paper.course, item, marks, worked) for worked in versions]


def _code(seed: int, questions: list[Printed]) -> str:
    """It changes with the seed, and also if the course now makes other questions of that seed."""
    words = re.sub(r"<[^>]*>", "", "".join(each.question for each in questions))
    return hashlib.sha256(f"{seed} {words}".encode()).hexdigest()[:6]


def _exam_paper(paper: Paper, label: str, questions: list[Printed]) -> str:
    heading = paper.title or "Exam"
    body = [
        _top(paper, heading),
        f"<p>{label}. {_total(paper)}</p><p>{escape(paper.instructions)}</p>",
        '<p class="candidate">Name or candidate number:</p>',
    ]
    for number, ((_, marks), each) in enumerate(zip(paper.chosen, questions), 1):
        body.append(f"<section><h3>{number}</h3>{each.question}{_marks(marks)}<hr></section>")
    body.append('<p class="end">End of the paper</p>')
    return _page(heading, body, footer=label)


def _mark_scheme(paper: Paper, label: str, questions: list[Printed], command: str) -> str:
    heading = f"{paper.title}: mark scheme" if paper.title else "Mark scheme"
    release = escape(f"{paper.course.package} {paper.course.version()}")
    body = [
        _top(paper, heading),
        f"<p>{label}. {_total(paper)}</p>",
        f'<div class="secret"><p>Seed {paper.seed}. Keep it from the class, since anyone who has '
        f"it can print these answers. With {release}, this prints the same exam again:</p>"
        f"<pre>{escape(command)}</pre></div>",
    ]
    for number, ((item, marks), each) in enumerate(zip(paper.chosen, questions), 1):
        origin = escape(f"This is {item.name}, from {title_of(item.lesson)}.")
        guidance = f'<div class="guidance">{each.guidance}<p>{origin}</p></div>'
        below = f"{_marks(marks)}<aside>{each.answer}{guidance}</aside>"
        body.append(f'<section class="marked"><h3>{number}</h3>{each.question}{below}</section>')
    return _page(heading, body, footer=f"{label}, mark scheme")


def _top(paper: Paper, heading: str) -> str:
    return f'<p class="course">{escape(paper.course.title)}</p><h1>{escape(heading)}</h1>'


def _total(paper: Paper) -> str:
    return f"Total: {in_words(sum(marks for _, marks in paper.chosen))}."


def _marks(marks: int) -> str:
    return f'<p class="marks">[{in_words(marks)}]</p>'


def _page(title: str, body: list[str], footer: str = "") -> str:
    """The `footer` goes into the style sheet, so it must hold none of an author's text."""
    style = Path(__file__).with_name("sheet.css").read_text(encoding="utf-8")
    if footer:
        words = f'"{footer}, page " counter(page) " of " counter(pages)'
        style += f"@page {{ @bottom-center {{ content: {words}; }} }}"
    head = [
        _START,
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{escape(title)}</title><style>{style}</style>",
    ]
    return "\n".join(head + body)
