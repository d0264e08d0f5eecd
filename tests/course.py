"""Run a lesson in this process, so that tests can reach its variables and its demos."""

import contextlib
import io
from functools import cache

import nbformat
from PIL import Image

from lecturelib.course import COURSE
from lecturelib.exercises import TASKS
from lecturelib.live import Demo
from lessonkit.demos.still import png

NUMBERS = [path.name[:2] for path in COURSE.lessons()]
WITH_EXERCISES = [number for number in NUMBERS if number != "17"]  # and so with demos


def path_of(number):
    (path,) = [path for path in COURSE.lessons() if path.name.startswith(number)]
    return path


def cells(number, kind="code"):
    notebook = nbformat.read(path_of(number), as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def checks(number):
    """The module that holds the lesson's exercises and predictions."""
    path = path_of(number)
    return TASKS.catalogue.load(path.parent / "checks" / f"{path.stem}.py")


def catalogue(kind):
    """All of the course's exercises, questions or problems, by name."""
    return TASKS.catalogue.all_in_course(kind)


def execute(sources):
    names = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        for source in sources:
            exec(source, names)
    return names


@cache
def run(number):
    """The lesson's variables after Run All."""
    return execute(cells(number))


def printed(number, words):
    """What the one cell that has these words prints, when it is run again."""
    (source,) = [cell for cell in cells(number) if words in cell]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, dict(run(number)))
    return output.getvalue()


def demos(names):
    return {name: value for name, value in names.items() if isinstance(value, Demo)}


def caption(number, name, preset=None, **values):
    """What a demo says at a preset, after moving the given controls."""
    demo = run(number)[name]
    demo.reset(preset)
    demo.set(**values)
    return demo.caption


def drawn(demo, narrow=False):
    """The demo's canvas, at its present position."""
    demo.scene.frame(demo.widget.state, narrow)
    return demo.scene.canvas(narrow)


def failed(demo):
    return demo.scene.frame(demo.widget.state).failed


def panels(demo):
    """The matplotlib Axes, drawn at the demo's present position."""
    return drawn(demo).panels


def still(demo):
    """The picture that a saved notebook would hold, at the demo's present position."""
    content = png(demo.scene.frame(demo.widget.state).parts, demo.scene.size)
    return Image.open(io.BytesIO(content)).convert("RGB")


def positions(demo):
    """(label, preset, values) for the start, each preset, and each control's extremes."""
    yield "start", None, {}
    for preset in demo.scene.presets:
        yield preset, preset, {}
    for name, control in demo.scene.controls.items():
        for value in extremes(control):
            yield f"{name}={value}", None, {name: value}


def states(demo):
    """The state at each of `positions`, by its label, with repeats left out."""
    scene, found = demo.scene, {}
    for label, preset, values in positions(demo):
        state = scene.moved(scene.presets.get(preset, scene.start), values)
        if state not in found.values():
            found[label] = state
    return found


def extremes(control):
    if hasattr(control, "low"):
        return [control.low, control.high]
    if isinstance(control.value, bool):
        return [False, True]
    return getattr(control, "options", [])
