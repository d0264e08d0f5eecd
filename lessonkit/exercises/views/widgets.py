"""Each task but an exercise, in a notebook.

The script in the browser takes the student's answer, marks it, and sends us the record. We keep
that record in the widget's still.
"""

import random
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import VBox, Widget
from traitlets import Dict, List, Unicode

from lessonkit.course.hand_in import work_in
from lessonkit.course.record import Record
from lessonkit.exercises.authoring.problem import Problem
from lessonkit.exercises.views.markup import SetTask
from lessonkit.exercises.views.stills import still
from lessonkit.notebook import outputs, widgets
from lessonkit.typeset import mathml_or_latex


class TaskChannel(Widget):
    html = Unicode().tag(sync=True)
    notebooks = List(Unicode()).tag(sync=True)  # the names of those beside this one
    record = Dict().tag(sync=True)  # which the browser sets


class _TaskWidget(widgets.ScriptedWidget):
    _esm = widgets.read_asset("bundles/task.js")
    _css = widgets.read_asset("exercises/views/scripts/tasks.css")


def show_task(task: SetTask) -> None:
    beside = [path.name for path in Path().glob("*.ipynb")]
    channel = TaskChannel(html=task.html(mathml_or_latex), notebooks=beside)
    channel.on_msg(partial(_reply, task))
    box = VBox([_TaskWidget(channel)])
    widgets.close_on_rerun(task.name, partial(widgets.close_with_parts, box))
    widgets.show_live(box, still_count=2 if task.picture else 1)
    if picture := task.picture:
        data = {"image/png": picture.png, "text/plain": picture.description}
        outputs.show(outputs.Output(data, {"image/png": {"alt": picture.description}}))
    words = outputs.ReplaceableOutput(f"{task.kind} {task.name}")

    def save(record: Record) -> None:
        words.show(outputs.Output(still(task, record).data, record.as_metadata()))

    save(Record(task.kind, task.name))
    channel.observe(lambda change: save(Record.from_json(change["new"])), "record")


def _reply(task: SetTask, channel: Widget, request: dict[str, Any], _: Any) -> None:
    """Answer a request from `scripts/widget.js`."""
    try:
        result = _saved_records() if request["want"] == "records" else _version(task, request)
        channel.send({"id": request["id"], "result": result})
    except Exception as error:  # an author's, which in a callback would show nowhere
        channel.send({"id": request["id"], "error": f"This could not be set: {error}"})


def _version(task: SetTask, request: dict[str, Any]) -> str:
    item = task.item(request["kind"], request["name"])
    seed = request.get("seed") or 0
    if request["want"] == "fresh" and isinstance(item.content, Problem):
        seed = other_seed(item.content, seed)
    return item.html(mathml_or_latex, seed)


def _saved_records() -> list[dict[str, Any]]:
    """The records in the notebooks beside this one, as they were last saved."""
    records = []
    for path in Path().glob("*.ipynb"):
        with suppress(ValueError, TypeError, AttributeError, OSError):  # a damaged one has none
            records += [vars(record) for record in work_in(path).values() if record.mistakes]
    return records


def other_seed(problem: Problem, seed: int) -> int:
    """A seed that gives another question than this one does, if the problem has another."""
    question = problem.draw(seed).question
    seeds = random.SystemRandom().sample(problem.seeds, len(problem.seeds))
    return next((each for each in seeds if problem.draw(each).question != question), seed)
