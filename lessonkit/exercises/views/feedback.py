"""A verdict in the words that suit a notebook. The website has its own, in `site/in_browser.py`."""

import re
from dataclasses import dataclass
from html import escape

from lessonkit.course.given import is_withheld
from lessonkit.course.record import Record, Status
from lessonkit.exercises.checker import Verdict
from lessonkit.exercises.views.working import working_html, working_text
from lessonkit.notebook.outputs import Output, ShownAtOnce

HEADINGS = {"unattempted": "Not attempted yet.", "wrong": "Not yet.", "right": "Right."}
_COLOURS = {"unattempted": "#858585", "wrong": "#D55E00", "right": "#009E73"}


@dataclass(repr=False)
class Feedback(ShownAtOnce):
    """What `check` returns. `mistake` is the name of the mistake, if it was recognised."""

    status: Status
    message: str
    mistake: str | None = None
    printed: str = ""

    def __repr__(self) -> str:
        return self.message


def as_feedback(verdict: Verdict, exercise: str) -> Feedback:
    message = f"{HEADINGS[verdict.status]} {_sentences(verdict, exercise)}"
    if verdict.example:
        message += f"\n\n{verdict.example}"
    if verdict.working and verdict.working.is_open:
        message += f"\n\n{working_text(verdict.working)}"
    return Feedback(verdict.status, message, verdict.mistake, verdict.printed)


def as_output(verdict: Verdict, record: Record) -> Output:
    sentences = escape(_sentences(verdict, record.name), quote=False)
    sentences = re.sub("`(.+?)`", r"<code>\1</code>", sentences)
    example = f"<pre>{escape(verdict.example, quote=False)}</pre>" if verdict.example else ""
    working = working_html(verdict.working) if verdict.working else ""
    style = f"border-left:4px solid {_COLOURS[verdict.status]};padding:2px 10px"
    html = (
        f'<div role="status" class="mathjax_ignore" style="{style}">'
        f"<b>{HEADINGS[verdict.status]}</b> {sentences}{example}{working}</div>"
    )
    text = as_feedback(verdict, record.name).message
    return Output({"text/plain": text, "text/html": html}, record.as_metadata())


def _sentences(verdict: Verdict, exercise: str) -> str:
    """What the checker found, and what to do next."""
    hint, solution = f'`hint("{exercise}")`', f'`solution("{exercise}")`'
    if verdict.status == "unattempted":
        last_resort = "" if is_withheld(exercise) else f", or as a last resort {solution}"
        stuck = f"Stuck? Run {hint}{last_resort}."
        return f"{verdict.explanation} Then run the cell again. {stuck}"
    if verdict.status == "wrong":
        return f"{verdict.explanation} For help, run {hint}."
    return verdict.explanation
