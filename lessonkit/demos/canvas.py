"""Make pictures quickly: keep one figure, and record only what a draw function adds to it.

Ticks, labels and the key take most of matplotlib's time and seldom change. They are recorded once
and kept as a *background*, until something that they depend on is different.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lessonkit.demos import panels
from lessonkit.demos.isolation import Style, pyplot_draws_on
from lessonkit.demos.layout import Key, lay_out
from lessonkit.demos.marks import Recorder

_DOTS_PER_INCH = 100


class Canvas:
    """A figure of panels, side by side or else `stacked`. `size` is in CSS pixels.

    `parts` is the latest picture, as a list of JSON texts. The first has its size and the like, the
    second has the marks of the background, and each of the rest has the marks of one artist.
    """

    def __init__(
        self,
        size: tuple[int, int],
        ratios: Sequence[float],
        style: Style,
        stacked: bool = False,
        description: str = "",
    ) -> None:
        self.size = size
        self.description = description
        self.ratios = ratios
        self.style = style
        self.stacked = stacked
        self.parts: list[str] = []
        with style.applied():
            self._build_figure()

    def draw(self, draw_function: Callable[..., Any]) -> Any:
        """Call the function with empty panels, record what it drew, and return what it returned."""
        with self.style.applied():
            if self._has_been_restyled():
                self._build_figure()
            else:
                for ax in self.panels:
                    panels.wipe(ax, self._added_to(ax))
            with pyplot_draws_on(self.figure):
                result = draw_function(*self.panels)
            self._record()
        return result

    def alt(self) -> str:
        """Words for a screen reader, in place of the latest picture.

        With no description from the author, the best that we have is its axes and its key.
        """
        if self.description:
            return self.description
        subjects = filter(None, map(panels.subject, self.panels))
        described = "; and of ".join(subjects)
        words = f"Plot of {described}." if described else "A plot."
        if key := self._key():
            words += f" It shows: {', '.join(key)}."
        return words.replace("\\$", "$")

    def _build_figure(self) -> None:
        width, height = (side / _DOTS_PER_INCH + 1e-9 for side in self.size)  # or 460 becomes 459
        self.figure = Figure((width, height), dpi=_DOTS_PER_INCH)
        FigureCanvasAgg(self.figure)
        count = len(self.ratios)
        if self.stacked:
            grid = self.figure.subplots(count, 1, squeeze=False)
        else:
            grid = self.figure.subplots(1, count, squeeze=False, width_ratios=self.ratios)
        self.panels: list[Axes] = list(grid.flat)
        self._recorder = Recorder(self.figure)
        self._built_in = {artist for ax in self.panels for artist in ax.get_children()}
        self._styling_when_new = self._styling()
        self._background_depends_on: Any = None

    def _styling(self) -> Any:
        """What wiping the panels can't undo. A colour bar or a twin axis adds to the figure."""
        figure_children = len(self.figure.get_children()) - len(self.figure.legends)
        return figure_children, [panels.styling(ax) for ax in self.panels]

    def _has_been_restyled(self) -> bool:
        return bool(self._styling() != self._styling_when_new)

    def _added_to(self, ax: Axes) -> list[Artist]:
        """The artists that the draw function has put on this panel."""
        return [artist for artist in ax.get_children() if artist not in self._built_in]

    def _record(self) -> None:
        for ax in self.panels:
            panels.use_plain_ticks(ax)
        key = self._key()
        if self._has_been_restyled():  # so we can't tell what is background, and record it all
            lay_out(self.figure, key)
            whole_figure = self._marks(self.figure)
            self.parts = [self._about_the_picture(), whole_figure]
            return

        foreground = self._foreground()
        key_looks = [(label, panels.look_in_key(handle)) for label, handle in key.items()]
        depends_on = [panels.background_facts(ax) for ax in self.panels], key_looks
        if depends_on != self._background_depends_on:
            self._background_depends_on = None  # in case recording fails half way
            self._record_background(key, foreground)
            self._background_depends_on = depends_on
        self.parts = [*self._background, *map(self._marks, foreground)]

    def _key(self) -> Key:
        """The first artist with each label, from every panel that has no legend of its own."""
        key: Key = {}
        for ax in self.panels:
            if ax.get_legend() is None:
                for handle, label in zip(*ax.get_legend_handles_labels()):
                    key.setdefault(label, handle)
        return key

    def _foreground(self) -> list[Artist]:
        """What is recorded for every frame, in drawing order. Spines must stay above shading."""
        artists: list[Artist] = []
        for ax in self.panels:
            artists += self._added_to(ax)
            artists += ax.spines.values() if panels.has_frame(ax) else []
        visible = [artist for artist in artists if artist.get_visible()]
        return sorted(visible, key=lambda artist: artist.get_zorder())

    def _record_background(self, key: Key, foreground: list[Artist]) -> None:
        for artist in set(foreground) - self._built_in:
            artist.set_in_layout(False)  # or the panels would shift as it moved
        lay_out(self.figure, key, self._recorder)
        for artist in foreground:
            artist.set_visible(False)
        try:
            marks = self._marks(self.figure)
        finally:
            for artist in foreground:
                artist.set_visible(True)
        self._background = [self._about_the_picture(), marks]

    def _marks(self, artist: Artist) -> str:
        return json.dumps(self._recorder.record(artist), separators=(",", ":"))

    def _about_the_picture(self) -> str:
        """What a player needs besides marks."""
        rulers = [panels.ruler(ax, self.size[1]) for ax in self.panels]
        return json.dumps({"size": self.size, "alt": self.alt(), "panels": rulers})
