"""The lessons' problems and questions, in terms that any platform has.

Every text here is HTML, except for names and titles.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lessonkit.course.definition import Course
from lessonkit.course.lesson import task_calls, title
from lessonkit.course.notebook_file import STORAGE_NAME, load, source
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.authoring.scheme import mark_scheme
from lessonkit.exercises.views.pictures import picture_of
from lessonkit.publish.items import Item, items_in, without_repeats
from lessonkit.publish.quiz.text import from_markdown, from_plain
from lessonkit.publish.versions import versions_of
from lessonkit.typeset import FormulaRenderer, mathml, use_macros_of
from lessonkit.typeset.formulas import is_definition

SIGNATURE = f"Written by {STORAGE_NAME} quiz"
_PRACTICE_SEEDS = range(300)  # the website offers no others

# What the lecturer is told, before the names of the items that it is true of.
_FORMULAS = "The platform can't mark a formula, so these are essay questions for you to mark"
_WRITTEN = "These have written answers, so they are essay questions for you to mark"
_FEW_VERSIONS = "These have fewer versions than you asked for"
_FAMILIAR = "These have so few versions that students may have met some of them in practice"
_DERIVATIONS = "Derivations are left out, as the platform can't reveal a step at a time"
_CODE = "Exercises are left out, as the platform can't run code"
_REVISION = "Mixed practice and mock exams are left out, apart from their written problems"
_EMPTY = "These lessons have no problems or questions of their own"


class Option(NamedTuple):
    text: str
    feedback: str
    is_right: bool


class MultipleChoice(NamedTuple):
    name: str
    text: str
    options: list[Option]


class Slip(NamedTuple):
    value: float
    feedback: str


class Part(NamedTuple):
    """One number to find. It has only those slips that make this number wrong."""

    name: str  # which is empty if the answer is a single number
    value: float
    slips: list[Slip]


class Numerical(NamedTuple):
    name: str
    text: str
    parts: list[Part]
    places: int
    tolerance: float
    slip_tolerance: float
    working: str

    @property
    def form_wanted(self) -> str:
        """The platforms read neither fractions nor percentages, as our own marking does."""
        if not self.places:
            return "as a whole number"
        places = "1 decimal place" if self.places == 1 else f"{self.places} decimal places"
        return f"to {places}, and not as a fraction or a percentage"


class Essay(NamedTuple):
    name: str
    text: str
    marks: int
    mark_scheme: str


BankQuestion = MultipleChoice | Numerical | Essay


class Category(NamedTuple):
    """The versions of one problem, or else one lesson's questions or its predictions."""

    lesson: str
    group: str
    problem: str = ""


@dataclass
class Bank:
    """`notes` gives, for each thing that the lecturer should be told, the names it applies to."""

    title: str
    seed: int
    categories: dict[Category, list[BankQuestion]] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, category: Category, question: BankQuestion) -> None:
        self.categories.setdefault(category, []).append(question)

    def note(self, message: str, name: str) -> None:
        if name not in self.notes[message]:
            self.notes[message].append(name)

    @property
    def signature(self) -> str:
        return f"{SIGNATURE}, with the seed {self.seed}."


def collect(
    course: Course, lessons: list[Path], seed: int, versions: int, render: FormulaRenderer
) -> Bank:
    bank = Bank(course.title, seed)
    items = without_repeats(item for lesson in lessons for item in items_in(course, lesson))
    for item in items:
        with item.in_its_folder():
            if isinstance(item.content, Problem):
                _add_problem(bank, item, item.content, versions, _renderer(item.lesson, render))
            elif isinstance(item.content, Question):
                category = Category(title(item.lesson), f"{item.kind.capitalize()}s")
                bank.add(category, _multiple_choice(course, item.content))
            else:
                bank.note(_DERIVATIONS, item.name)
    if not bank.categories:
        raise ValueError("there are no problems or questions to export. Choose other lessons.")
    exported = {item.lesson for item in items if item.kind != "derivation"}
    for lesson in lessons:
        _note_other_tasks(bank, lesson)
        if lesson.absolute() not in exported:
            bank.note(_EMPTY, lesson.name)
    return bank


def is_in_the_way(path: Path) -> bool:
    """Is there a file here that is not a bank? Then it was named by mistake, and must stay."""
    content = path.read_bytes() if path.is_file() else b""
    return bool(content) and SIGNATURE.encode() not in content


def _renderer(lesson: Path, usual: FormulaRenderer) -> FormulaRenderer:
    """A platform doesn't know a lesson's own macros, so we typeset such a lesson's formulas."""
    cells = [cell for cell in load(lesson)["cells"] if cell["cell_type"] == "markdown"]
    use_macros_of(cells)
    return mathml if any(is_definition(source(cell)) for cell in cells) else usual


def _note_other_tasks(bank: Bank, lesson: Path) -> None:
    for cell in load(lesson)["cells"]:
        for call in task_calls(cell):
            if call.kind == "check":
                bank.note(_CODE, call.name or f"one in {lesson.name}")
            elif call.kind in ("revise", "mock_exam"):
                bank.note(_REVISION, lesson.name)


def _add_problem(
    bank: Bank, item: Item, problem: Problem, count: int, render: FormulaRenderer
) -> None:
    familiar = frozenset(problem.draw(seed).question for seed in _PRACTICE_SEEDS)
    versions = versions_of(problem, bank.seed, count, avoiding=familiar)
    if len(versions) < count:
        bank.note(_FEW_VERSIONS, f"{item.name} ({len(versions)})")
    if any(worked.question in familiar for worked in versions):
        bank.note(_FAMILIAR, item.name)
    lesson = title(item.lesson)
    for number, worked in enumerate(versions, 1):
        name = f"{item.name} {number:0{len(str(count))}}"  # the zeros keep them in order
        if worked.form == "numbers":
            bank.add(Category(lesson, "Problems", item.name), _numerical(name, worked, render))
        else:
            bank.note(_FORMULAS if worked.form == "formula" else _WRITTEN, item.name)
            category = Category(lesson, "Marked by hand", item.name)
            bank.add(category, _essay(name, worked, render))


def _multiple_choice(course: Course, question: Question) -> MultipleChoice:
    text = f"<p>{from_plain(question.text)}</p>"
    if question.picture:
        picture = picture_of(course, question)
        size = f'width="{picture.size[0]}" style="max-width: 100%; height: auto"'
        text += f'<p><img src="{picture.address}" alt="{escape(picture.description)}" {size}></p>'
    options = [
        Option(from_plain(option), from_plain(feedback), index == question.right)
        for index, (option, feedback) in enumerate(question.options.items())
    ]
    return MultipleChoice(question.name, text, options)


def _numerical(name: str, worked: Worked, render: FormulaRenderer) -> Numerical:
    scheme = mark_scheme(worked)
    tolerance = scheme["tolerance"]
    parts = []
    for index, (part, right) in enumerate(zip(worked.names or [""], worked.values)):
        slips = [
            Slip(float(np.atleast_1d(values)[index]), from_plain(explanation))
            for explanation, values in worked.mistakes.items()
        ]
        parts.append(Part(part, right, [s for s in slips if abs(s.value - right) > tolerance]))
    return Numerical(
        name=name,
        text=from_markdown(worked.question, render),
        parts=parts,
        places=worked.places,
        tolerance=tolerance,
        slip_tolerance=scheme["known"][-1]["tolerance"],  # which is the same for every slip
        working=from_markdown(worked.working_with_answer, render),
    )


def _essay(name: str, worked: Worked, render: FormulaRenderer) -> Essay:
    text = from_markdown(worked.question, render)
    working = from_markdown(worked.working_with_answer, render)
    if worked.form == "written":
        scheme = f"<p>Each of these points is worth one mark.</p>{working}"
        return Essay(name, text, len(worked.working), scheme)
    letters = from_plain(", ".join(worked.variables))
    text += f"<p><em>Type a formula, with ^ for a power. You may use {letters}.</em></p>"
    return Essay(name, text, 1, f"{working}<p>Any equivalent formula is right.</p>")
