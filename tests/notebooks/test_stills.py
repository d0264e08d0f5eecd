"""The pictures stored in each lesson are the ones that its code draws today."""

import base64
import io
import re
from pathlib import Path

import matplotlib
import nbformat
import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

from lecturelib.course import COURSE
from lessonkit.exercises.views.pictures import picture_of

from .. import course
from ..browser import bare

MOST_CHANGED = 10  # pixels: far less than a dot or a digit
MOST_UNLIKE = 150  # pixels: a row of dots that is halfway between pixels may round the other way
PINS = (Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8")
PINNED = re.search(r'"matplotlib==(\d+\.\d+)', PINS)[1]

pytestmark = pytest.mark.skipif(
    not matplotlib.__version__.startswith(f"{PINNED}."),
    reason=f"the stills are matplotlib {PINNED}'s, and other versions set their text differently",
)


def changed(one, other):
    """How many pixels differ, once a blur has taken out the noise of edges and palettes."""
    assert one.size == other.size
    one, other = (image.convert("RGB").filter(ImageFilter.BoxBlur(1)) for image in (one, other))
    return np.count_nonzero(np.max(ImageChops.difference(one, other), axis=2) > 12)


def is_a_question(cell):
    return cell.source.startswith("ask(")


def stored(number, wanted=lambda cell: not is_a_question(cell)):
    cells = filter(wanted, nbformat.read(course.path_of(number), as_version=4).cells)
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    files = [base64.b64decode(data["image/png"]) for data in outputs if "image/png" in data]
    return [Image.open(io.BytesIO(file)) for file in files]


@pytest.mark.parametrize("number", course.NUMBERS)
def test_each_stored_still_is_what_its_demo_draws(number):
    demos = course.demos(course.run(number))
    for (name, demo), kept in zip(demos.items(), stored(number), strict=True):
        demo.reset(demo.still_preset)
        difference = changed(kept, course.still(demo))
        by_matplotlib = bare.by_agg(course.drawn(demo))
        assert bare.unlike(kept.convert("RGB"), by_matplotlib) < MOST_UNLIKE, name
        assert difference <= MOST_CHANGED, f"{name} has changed: if rightly, run lecturelib refresh"


@pytest.mark.parametrize("number", course.NUMBERS[1:])
def test_each_stored_picture_of_a_question_is_what_it_draws(number):
    questions = {question.name: question for question in course.checks(number).QUESTIONS}
    asked = re.findall(r'^ask\("(\w+)', "\n".join(course.cells(number)), re.M)
    drawn = [picture_of(COURSE, questions[name]) for name in asked if questions[name].picture]
    saved = stored(number, is_a_question)
    for picture, kept in zip(drawn, saved, strict=True):
        assert changed(kept, Image.open(io.BytesIO(picture.png))) <= MOST_CHANGED


def test_the_tolerance_forgives_another_palette_and_not_one_stop_of_a_slider():
    bowl = course.run("01")["bowl"]
    bowl.reset()
    before = course.still(bowl)
    assert changed(before, before.quantize(64, Image.Quantize.MAXCOVERAGE)) <= MOST_CHANGED
    bowl.set(step=14)
    assert changed(before, course.still(bowl)) > MOST_CHANGED
