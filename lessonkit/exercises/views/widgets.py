"""A prediction or a problem in a notebook.

The script in the browser takes the student's answer, marks it, and sends us the record. We keep
that record in the widget's still, whose words say what the student answered.
"""

import random
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from ipywidgets import VBox, Widget
from traitlets import Dict, Unicode

from lessonkit.course.record import Record
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.authoring.question import Question
from lessonkit.exercises.views import markup
from lessonkit.exercises.views.feedback import HEADINGS
from lessonkit.notebook import widgets
from lessonkit.notebook.outputs import RUN_ALL, Output, ReplaceableOutput, words_still
from lessonkit.typeset import mathml_or_latex

_TRIES_AT_NEW_NUMBERS = 50


class TaskChannel(Widget):
    html = Unicode().tag(sync=True)
    record = Dict().tag(sync=True)  # which the browser sets


class _TaskWidget(widgets.ScriptedWidget):
    _esm = widgets.read_asset("bundles/task.js")
    _css = widgets.read_asset("exercises/views/scripts/tasks.css")


def show_prediction(question: Question) -> None:
    channel = TaskChannel(html=markup.prediction_html(question))
    _show(channel, Record("predict", question.name), partial(prediction_still, question))


def show_problem(problem: Problem) -> None:
    first = markup.problem_version(problem, 0, mathml_or_latex)
    channel = TaskChannel(html=markup.problem_html(problem.name, first))

    def send_version(_: Widget, request: dict[str, Any], __: Any) -> None:
        seed = request["seed"] if "seed" in request else other_seed(problem, request["unlike"])
        version = markup.problem_version(problem, seed, mathml_or_latex)
        channel.send({"id": request["id"], "version": version})

    channel.on_msg(send_version)
    _show(channel, Record("practise", problem.name), partial(problem_still, problem))


def other_seed(problem: Problem, seed: int) -> int:
    """A seed that gives another question than this one does, if the problem has another."""
    question = problem.draw(seed).question
    seeds = (random.SystemRandom().getrandbits(32) for _ in range(_TRIES_AT_NEW_NUMBERS))
    return next((each for each in seeds if problem.draw(each).question != question), seed)


def prediction_still(question: Question, record: Record) -> Output:
    lines = [f"Predict. {question.text}", *(f"- {option}" for option in question.options)]
    ending = f"<i>To answer, {RUN_ALL}.</i>"
    if record.answer:
        chosen = record.answer["words"]
        verdict = "Yes." if record.status == "right" else "No."
        lines.append(f"You chose “{chosen}”. {verdict} {question.options.get(chosen, '')}".strip())
        ending = escape(lines[-1])
    options = "".join(f"<li>{escape(option)}</li>" for option in question.options)
    html = f"<p><b>Predict.</b> {escape(question.text)}</p><ul>{options}</ul><p>{ending}</p>"
    return words_still("\n".join(lines), html)


def problem_still(problem: Problem, record: Record) -> Output:
    """It is Markdown, whose formulas both JupyterLab and GitHub will typeset."""
    answer = record.answer or {}
    worked = problem.draw(answer.get("seed") or 0)
    ending = f"To answer, {RUN_ALL}."
    if answer:
        same_numbers = answer.get("fingerprint") == markup.answer_fingerprint(worked)
        opening = "You gave" if same_numbers else "When you last tried this problem, you gave"
        typed = answer["typed"].replace("`", "")
        explanation = escape(answer["explanation"], quote=False)
        ending = f"{opening} `{typed}`. {HEADINGS[answer['status']]} {explanation}"
    words = f"{markup.problem_markdown(worked)}\n\n{ending}"
    markdown = f'<div class="ll-words-still">\n\n{words}\n\n</div>'
    return Output({"text/markdown": markdown, "text/plain": words}, {})


def _show(channel: TaskChannel, blank: Record, make_still: Callable[[Record], Output]) -> None:
    box = VBox([_TaskWidget(channel)])
    widgets.close_on_rerun(blank.name, partial(widgets.close_with_parts, box))
    widgets.show_live(box)
    still = ReplaceableOutput(f"{blank.kind} {blank.name}")

    def save(record: Record) -> None:
        still.show(Output(make_still(record).data, record.as_metadata()))

    save(blank)
    channel.observe(lambda change: save(Record.from_json(change["new"])), "record")
