"""Every demo of every lesson, at its presets and at the extremes of every control."""

import re
from functools import partial

import numpy as np
import pytest

from lessonkit.demos.canvas import Canvas
from lessonkit.demos.pointer import Pointer

from .. import course
from ..browser import bare

pytestmark = pytest.mark.parametrize("number", course.WITH_EXERCISES)

LONGEST_CAPTION = 280  # the room that display.js keeps


def marks(demo, preset=None, **values):
    scene = demo.scene
    return tuple(scene.frame(scene.moved(scene.presets.get(preset, scene.start), values)).parts)


@pytest.mark.slow
def test_every_position_draws_cleanly_and_as_a_new_figure_would(number):
    for name, demo in course.demos(course.run(number)).items():
        scene = demo.scene
        for label, state in course.states(demo).items():
            kept = scene.frame(state)
            where = f"{name} at {label}: {kept.caption}"
            assert kept.parts and not re.search("Warning|font lacks", kept.caption), where
            assert 20 < len(kept.caption) <= LONGEST_CAPTION, where
            assert not {"nan", "nan%", "inf"} & {w.strip(".,") for w in kept.caption.split()}, where
            assert '"image"' not in "".join(kept.parts), f"{where} falls back on an image"
            new = Canvas(scene.size, scene.ratios, scene.style, description=scene.description)
            with np.errstate(all="ignore"):
                new.draw(partial(scene.draw, **scene.values(state)))
            assert kept.parts == new.parts, where


def test_every_control_and_preset_changes_the_picture(number):
    for name, demo in course.demos(course.run(number)).items():
        for key, control in demo.scene.controls.items():
            if not isinstance(control, Pointer):
                ends = course.extremes(control)
                assert any(
                    len({marks(demo, preset, **{key: end}) for end in ends}) == len(ends)
                    for preset in (None, *demo.scene.presets)
                ), f"{key} does nothing in {name}"
        pictures = {marks(demo, preset) for preset in demo.scene.presets}
        assert len(pictures) == len(demo.scene.presets), f"two presets of {name} look the same"


def test_each_picture_is_described_in_words(number):
    for name, demo in course.demos(course.run(number)).items():
        assert len(demo.scene.description) > 80, f"give {name} a docstring"
        assert course.drawn(demo).alt() == demo.scene.description


def test_panels_are_labelled_and_nothing_is_cut_off(number):
    for name, demo in course.demos(course.run(number)).items():
        demo.reset()
        figure = course.drawn(demo).figure
        bare.by_agg(course.drawn(demo))  # which gives each label its place
        for ax in figure.axes:
            for axis in (ax.xaxis, ax.yaxis):
                labels = [text.get_text() for text in axis.get_ticklabels()] if ax.axison else []
                numeric = any(label.replace(".", "").isdigit() for label in labels)
                assert axis.get_label_text() or not numeric, f"{name} has an unlabelled axis"
        for part in [*figure.legends, *figure.axes]:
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
        assert demo.scene.frame(demo.scene.start).caption == caption
