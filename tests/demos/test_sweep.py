"""Every demo of every lesson, at its presets and at the extremes of every control."""

import numpy as np
import pytest

from lecturelib.live._canvas import Canvas
from lecturelib.live._pointer import Pointer

from .. import course

pytestmark = pytest.mark.parametrize("number", course.NUMBERS)

LONGEST_CAPTION = 280  # the room that screen.js keeps


def pixels(demo, preset=None, **values):
    demo.reset(preset)
    demo.set(**values)
    return np.array(demo._canvas.image())


def test_every_position_draws_cleanly_and_as_a_new_figure_would(number):
    for name, demo in course.demos(course.run(number)).items():
        for label, preset, values in course.positions(demo):
            kept, where = pixels(demo, preset, **values), f"{name} at {label}: {demo.caption}"
            assert not demo._failed and not demo._warnings, where
            assert 20 < len(demo.caption) <= LONGEST_CAPTION, where
            assert not {"nan", "nan%", "inf"} & {w.strip(".,") for w in demo.caption.split()}, where
            new = Canvas(demo._canvas.size, demo._canvas.ratios)
            with np.errstate(all="ignore"):
                new.draw(lambda *panels, demo=demo: demo._draw(*panels, **demo.values))
            assert np.array_equal(kept, np.array(new.image())), where


def test_every_control_and_preset_changes_the_picture(number):
    for name, demo in course.demos(course.run(number)).items():
        for key, control in demo._controls.items():
            if not isinstance(control, Pointer):
                ends = course.extremes(control)
                assert any(
                    len({pixels(demo, preset, **{key: end}).tobytes() for end in ends}) == len(ends)
                    for preset in (None, *demo._presets)
                ), f"{key} does nothing in {name}"
        pictures = {pixels(demo, preset).tobytes() for preset in demo._presets}
        assert len(pictures) == len(demo._presets), f"two presets of {name} look the same"


def test_panels_are_labelled_and_nothing_is_cut_off(number):
    for name, demo in course.demos(course.run(number)).items():
        demo.reset()
        figure = demo._canvas.figure
        for ax in demo._canvas.panels:
            for axis in (ax.xaxis, ax.yaxis):
                labels = [text.get_text() for text in axis.get_ticklabels()] if ax.axison else []
                numeric = any(label.replace(".", "").isdigit() for label in labels)
                assert axis.get_label_text() or not numeric, f"{name} has an unlabelled axis"
        for part in [*figure.legends, *demo._canvas.panels]:
            box = part.get_tightbbox()
            assert figure.bbox.padded(1).contains(*box.min), f"{name} is cut off"
            assert figure.bbox.padded(1).contains(*box.max), f"{name} is cut off"


def test_a_demo_says_the_same_after_the_rest_of_the_lesson_has_run(number):
    names = course.execute([])
    first = {}
    for source in course.cells(number):
        exec(source, names)
        for demo in course.demos(names).values():
            first.setdefault(demo, demo.caption)
    names.clear()
    for demo, caption in first.items():
        demo._redraw()
        assert demo.caption == caption
