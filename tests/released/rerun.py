"""Run a notebook's code on today's library, and compare the results with those that it saved."""

import contextlib
import io

from lessonkit.course.notebook_file import source

from .. import course


def assert_runs_as_saved(notebook):
    """Each cell prints and captions what it did, and each demo can be drawn at every preset."""
    variables = {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            printed, demos = _run(cell, variables)
            assert printed == _saved_printing(cell), cell["id"]
            assert [_still_caption(demo) for demo in demos] == _saved_captions(cell), cell["id"]

    demos = course.demos(variables)
    assert demos
    for name, demo in demos.items():
        for preset in [None, *demo.scene.presets]:
            demo.reset(preset)
            assert not course.failed(demo), (name, preset)


def _run(cell, variables):
    """Run one cell, and return what it prints and the demos that it makes."""
    earlier = list(course.demos(variables).values())
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source(cell), variables)
    made = [demo for demo in course.demos(variables).values() if demo not in earlier]
    return printed.getvalue(), made


def _still_caption(demo):
    """The caption that a saved notebook would hold."""
    if demo.still_preset:
        demo.reset(demo.still_preset)
    return demo.caption


def _saved_printing(cell):
    """What the cell printed, with its tables, since outside Jupyter a table is printed too."""
    printed = ""
    for output in cell["outputs"]:
        if output.get("name") == "stdout":
            printed += "".join(output["text"])
        elif _shown(output, "text/html").startswith("<table"):
            printed += _shown(output, "text/plain") + "\n"
    return printed


def _saved_captions(cell):
    return [
        _shown(output, "text/plain")
        for output in cell["outputs"]
        if 'class="ll-caption-still' in _shown(output, "text/html")
    ]


def _shown(output, media_type):
    return "".join(output.get("data", {}).get(media_type, ""))
