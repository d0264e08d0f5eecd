"""The picture that goes with a question."""

import base64
from html import escape
from inspect import signature
from typing import NamedTuple

from lessonkit.course.definition import Course
from lessonkit.exercises.authoring.exercise import require
from lessonkit.exercises.authoring.question import Question

_SIZE_OF_ONE_PANEL = (560, 320)
_SIZE_OF_SEVERAL_PANELS = (840, 300)


class Picture(NamedTuple):
    png: bytes
    size: tuple[int, int]
    description: str

    @property
    def address(self) -> str:
        """A `data:` address, which holds the picture itself."""
        return f"data:image/png;base64,{base64.b64encode(self.png).decode()}"


def picture_of(course: Course, question: Question, narrow: bool = False) -> Picture:
    """In a narrow window the panels are stacked."""
    # These bring in matplotlib, which most questions have no need of.
    from lessonkit.demos.isolation import Style
    from lessonkit.demos.scene import Scene
    from lessonkit.demos.still import png

    assert question.picture
    has_one_panel = len(signature(question.picture).parameters) == 1
    size = _SIZE_OF_ONE_PANEL if has_one_panel else _SIZE_OF_SEVERAL_PANELS
    scene = Scene(question.picture, {}, {}, size, None, Style(course.plot_style))
    frame = scene.frame([], narrow)
    require(not frame.failed, f"The picture of {question.name}: {frame.caption}")
    require(frame.caption, f"The picture of {question.name} must return a description of itself.")
    drawn_size = scene.canvas(narrow).size
    return Picture(png(frame.parts, drawn_size), drawn_size, frame.caption)


def picture_html(wide: Picture, narrow: Picture | None) -> str:
    def sized(picture: Picture) -> str:
        return 'width="{}" height="{}"'.format(*picture.size)

    image = f'<img src="{wide.address}" alt="{escape(wide.description)}" {sized(wide)}>'
    if not narrow:
        return f"<picture>{image}</picture>"
    on_a_phone = f'<source media="(max-width: 591px)" srcset="{narrow.address}" {sized(narrow)}>'
    return f"<picture>{on_a_phone}{image}</picture>"
