"""The HTML of each task but an exercise. The scripts in `scripts/` bring it to life."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any
from urllib.parse import quote

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.exercises.authoring.catalogue import Catalogue
from lessonkit.exercises.authoring.derivation import Derivation
from lessonkit.exercises.authoring.problem import Problem, Worked
from lessonkit.exercises.authoring.question import LETTERS, Question, Section
from lessonkit.exercises.authoring.revision import Revision, find_lesson
from lessonkit.exercises.authoring.scheme import mark_scheme
from lessonkit.exercises.views.pictures import Picture, picture_html, picture_of
from lessonkit.typeset import FormulaRenderer, mathml, typeset

HEADINGS = {
    "predict": "Predict.",
    "ask": "Question.",
    "practise": "By hand.",
    "derive": "Your turn.",
}
_HOW_TO_MARK = (
    "<p>Tick each point that your answer makes, in any words. Each is worth one mark, and a remark "
    "in brackets is not needed for it.</p>"
)
_NO_SPELLING_AIDS = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'


@dataclass(frozen=True)
class SetTask:
    """A task as a lesson has set it. `kind` is the function that did so, such as "ask"."""

    kind: str
    content: Question | Problem | Derivation | Revision
    course: Course
    catalogue: Catalogue
    for_phones: bool = False  # which need a second, narrow, drawing of each picture

    @property
    def name(self) -> str:
        return self.content.name

    def item(self, kind: str, name: str) -> "SetTask":
        """The question or problem that the browser has asked for: this task, or one it draws on."""
        if (kind, name) == (self.kind, self.name):
            return self
        if kind == "ask":
            return replace(self, kind=kind, content=self.catalogue.find(Question, name))
        return replace(self, kind=kind, content=self.catalogue.find(Problem, name))

    def html(self, render_formula: FormulaRenderer = mathml, seed: int = 0) -> str:
        """The seed chooses a problem's numbers."""
        opening = f'data-kind="{self.kind}" data-name="{escape(self.name)}"'
        match self.content:
            case Question() as question:
                return _question(self, question, opening, self._link(question.taught_in))
            case Problem() as problem:
                worked = problem.draw(seed)
                link = self._link(problem.taught_in)
                return _problem(worked, self.kind, seed, opening, link, render_formula)
            case Derivation() as derivation:
                return _derivation(self, derivation, opening, render_formula)
            case Revision() as revision:
                # Without the last attribute, JupyterLab would take the keys for its own commands.
                plan = f'data-plan="{_attribute(revision.plan)}" data-lm-suppress-shortcuts'
                return f'<div class="ll-task ll-revision" {opening} {plan}></div>'

    @cached_property
    def picture(self) -> Picture | None:
        if isinstance(self.content, Question) and self.content.picture:
            return picture_of(self.course, self.content)
        return None

    def _link(self, section: Section | None) -> str:
        """A link to the section that teaches the task, to be shown once it has been answered."""
        if not section:
            return ""
        path = find_lesson(self.course, section[0])
        title = escape(lesson.title(path))
        address = f"{quote(path.name)}#{quote(section[1].replace(' ', '-'))}"
        link = f'<a data-section="{address}" data-topic="{title}">{escape(section[1])}</a>'
        return f'<p class="taught mathjax_ignore" hidden>Read it again: {link}, in {title}.</p>'


def _question(task: SetTask, question: Question, opening: str, link: str = "") -> str:
    picture = ""
    if question.picture:
        wide = task.picture or picture_of(task.course, question)
        narrow = picture_of(task.course, question, narrow=True) if task.for_phones else None
        picture = picture_html(wide, narrow)
    buttons = []
    for index, (option, feedback) in enumerate(question.options.items()):
        about = {"words": option, "feedback": feedback, "right": index == question.right}
        buttons.append(
            f'<button type="button" class="ll-option" data-option="{_attribute(about)}">'
            f"{LETTERS[index]}.&ensp;{escape(option)}</button>"
        )
    return f"""
        <div class="ll-task ll-question mathjax_ignore" {opening}>
          <p><b class="heading">{HEADINGS[task.kind]}</b> {escape(question.text)}</p>
          {picture}
          {"".join(buttons)}
          <div class="reply" role="status"><p><i>Decide, then press your answer.</i></p></div>
          {link}
        </div>"""


def _problem(
    worked: Worked, kind: str, seed: int, opening: str, link: str, render_formula: FormulaRenderer
) -> str:
    version = {"seed": seed, "fingerprint": fingerprint(worked), "scheme": mark_scheme(worked)}
    another = '<button type="button" class="another">Another</button>' if kind == "practise" else ""
    if worked.form == "written":
        fields = '<label>Answer <textarea rows="6" autocomplete="off"></textarea></label>'
        summary = "Show the mark scheme"
        working = _HOW_TO_MARK
        for point in worked.working:
            words = typeset(point, render_formula)
            working += f'<label class="point"><input type="checkbox"><div>{words}</div></label>'
    else:
        fields = f"<label>Answer <input {_NO_SPELLING_AIDS}></label>"
        fields += '<button class="check primary">Check</button>'
        summary = "Show the working"
        working = typeset(worked.working_with_answer, render_formula)
    # With no script, a form of this method does nothing, where any other would reload the page.
    return f"""
        <div class="ll-task problem" {opening} data-version="{_attribute(version)}">
          <div class="question">{typeset(problem_markdown(worked, kind), render_formula)}</div>
          <form method="dialog" class="needs-script {worked.form}">{fields}{another}</form>
          <div class="reply mathjax_ignore" role="status"></div>
          <details><summary>{summary}</summary><div class="working">{working}</div></details>
          {link}
        </div>"""


def _derivation(
    task: SetTask, derivation: Derivation, opening: str, render_formula: FormulaRenderer
) -> str:
    steps = []
    for step in derivation.steps:
        if isinstance(step, str):
            steps.append(f'<div class="given">{typeset(step, render_formula)}</div>')
        elif isinstance(step, Question):
            steps.append(_question(task, step, 'data-kind="ask" data-name="step"'))
        else:
            inner = 'data-kind="practise" data-name="step"'
            steps.append(_problem(step, task.kind, 0, inner, "", render_formula))
    return f"""
        <div class="ll-task ll-derivation" {opening}>
          <div class="steps">{"".join(steps)}</div>
          <p class="progress needs-script" role="status"></p>
          <button type="button" class="again needs-script">Start again</button>
        </div>"""


def problem_markdown(worked: Worked, kind: str = "practise") -> str:
    """The question as it stands in a lesson, where it needs a heading."""
    heading = "In your own words." if worked.form == "written" else HEADINGS[kind]
    return f"**{heading}** {worked.question_with_instructions}"


def fingerprint(worked: Worked) -> str:
    """It changes if a later release gives this seed other numbers, but not if it only rewords."""
    return hashlib.sha256(worked.answer_as_text.encode()).hexdigest()[:8]


def _attribute(value: Any) -> str:
    return escape(json.dumps(value))
