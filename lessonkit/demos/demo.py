"""What a lesson calls: `demo`, `picture`, and the `Demo` that they leave behind."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from lessonkit.course.definition import Course
from lessonkit.demos.controls import Control
from lessonkit.demos.following import Follower
from lessonkit.demos.isolation import Style
from lessonkit.demos.scene import Draw, Presets, Scene
from lessonkit.demos.still import png
from lessonkit.demos.widget import DemoWidget
from lessonkit.notebook import medium, widgets
from lessonkit.notebook.outputs import RUN_ALL, Output, ReplaceableOutput, words_still

_OUT_OF_DATE = (
    "This was worked out from an earlier answer of yours. To bring it up to date, run its cell "
    "again, and first any cell above that uses your function."
)


class Demos:
    """Makes demos in one course's style."""

    def __init__(self, course: Course) -> None:
        self._style = Style(course.plot_style)

    def demo(
        self,
        /,
        *,
        presets: Presets | None = None,
        size: tuple[int, int] | None = None,
        ratios: Sequence[float] | None = None,
        still: str | None = None,
        **controls: Control,
    ) -> Callable[[Draw], "Demo"]:
        """Show the decorated function as a live figure.

        Its first arguments are panels (matplotlib Axes) and the rest are the `controls`, by name.
        It returns the caption, and its docstring describes the picture for someone who can't see
        it. Artists with a `label` share one key at the foot.

        Each preset is a button that sets some controls and resets the rest. `size` is in pixels,
        and `ratios` are the panels' relative widths. `still` names the preset that a saved notebook
        shows, when the text beside the demo describes that and not the start.
        """

        def decorate(draw: Draw) -> Demo:
            scene = Scene(draw, controls, presets or {}, size, ratios, self._style)
            made = Demo(scene, still)
            publisher = medium.current().publisher
            if publisher:
                publisher(made)
            else:
                made.show()
            return made

        return decorate

    def picture(
        self, *, size: tuple[int, int] | None = None, ratios: Sequence[float] | None = None
    ) -> Callable[[Draw], "Demo"]:
        """A demo with nothing to move."""
        return self.demo(size=size, ratios=ratios)


class Demo:
    """What `@demo` leaves under the function's name."""

    def __init__(self, scene: Scene, still_preset: str | None = None) -> None:
        self.name = scene.draw.__name__
        self.scene = scene
        self.still_preset = still_preset
        self._still_state = scene.state_of(still_preset)
        self.follower = Follower(scene.draw, self._follow_answer)
        scene.draw = self.follower.draw
        scene.edit_caption = self.follower.reworded
        self.widget = DemoWidget(scene, self.name)
        self.notice: widgets.Notice | None = None
        self.saved_picture = ReplaceableOutput(f"picture of {self.name}")
        self.saved_caption = ReplaceableOutput(f"caption of {self.name}")

    def __repr__(self) -> str:
        return f"Demo {self.name}: {self.caption}"

    @property
    def caption(self) -> str:
        """What the picture now says."""
        return self.widget.caption

    @property
    def values(self) -> dict[str, Any]:
        """What each control now gives the draw function."""
        return self.scene.values(self.widget.state)

    def set(self, **values: Any) -> None:
        """Move controls from code. A slider goes to its nearest stop."""
        self.widget.go(self.scene.moved(self.widget.state, values))

    def reset(self, preset: str | None = None) -> None:
        """Go back to the start, or to a named preset."""
        self.widget.reset(self.scene.state_of(preset))

    def show(self) -> None:
        """Show the live demo in the running cell, followed by its stills."""
        widgets.close_on_rerun(self.name, self._close)
        self.notice = widgets.show_live(self.widget.box, still_count=2)
        self._save_stills()

    def _follow_answer(self) -> None:
        self.scene.draw = self.follower.draw
        self.widget.redraw()
        if self.notice:
            self._save_stills()

    def _save_stills(self) -> None:
        """Show the picture and the caption that a saved notebook keeps, or replace them."""
        frame = self.widget.pushed
        if frame.state != self._still_state or frame.narrow:
            frame = self.scene.frame(self._still_state)
        image = png(frame.parts, self.scene.size)
        alt = self.scene.canvas().alt()
        picture = Output({"image/png": image, "text/plain": alt}, {"image/png": {"alt": alt}})
        self.saved_picture.show(picture)

        caption = frame.caption
        if self.notice and self.follower.is_out_of_date:
            self.notice.say(_OUT_OF_DATE)
            caption = _OUT_OF_DATE
        html = f"<p>{escape(caption)}</p>"
        if self.scene.controls:
            at = f", at the preset “{escape(self.still_preset)}”" if self.still_preset else ""
            html += f"<p><i>This is a still{at}. To bring it to life, {RUN_ALL}.</i></p>"
        answers = [answer for answer in self.follower.answers if answer.fingerprint]
        # These let the JupyterLab extension see when a later answer has made the still out of date.
        uses = {answer.exercise: answer.fingerprint for answer in answers}
        self.saved_caption.show(words_still(caption, html, "ll-caption-still"), uses=uses)

    def _close(self) -> None:
        self.follower.close()
        self.widget.close()
