"""Make pictures quickly: keep one figure, and record only what a draw function adds to it.

Ticks, labels and the key take most of matplotlib's time and seldom change. They are recorded once
and kept as a background, until something that they depend on is different.
"""

import json
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FuncFormatter, NullLocator
from PIL import Image

from lessonkit.demos.captions import number
from lessonkit.demos.isolation import Style, pyplot_draws_on
from lessonkit.demos.marks import Recorder, photograph


class Canvas:
    """Panels side by side, or one above another if `stacked`. `size` is in CSS pixels.

    `parts` is the latest picture, as JSON texts: its `_setting`, the background's marks, and then
    each artist's.
    """

    def __init__(
        self, size: tuple[int, int], ratios: Sequence[float], style: Style, stacked: bool = False
    ) -> None:
        self.size, self.ratios, self.style, self.stacked = size, ratios, style, stacked
        self.parts: list[str] = []
        with self.style.applied():
            self._build()

    def draw(self, scene: Callable[..., Any]) -> Any:
        """Call `scene` with empty panels, record what it drew, and return what it returned."""
        with self.style.applied():
            if self._unusual():
                self._build()
            else:
                self._wipe()
            with pyplot_draws_on(self.figure):
                result = scene(*self.panels)
            self._record()
        return result

    def image(self) -> Image.Image:
        """The latest picture in matplotlib's own pixels. `draw` has given any warnings."""
        with self.style.applied(), warnings.catch_warnings(action="ignore"):
            return photograph(self.figure, self.figure, 1).convert("RGB")

    def _build(self) -> None:
        width, height = (side / 100 + 1e-9 for side in self.size)  # or 460 rounds down to 459
        self.figure = Figure((width, height), dpi=100)
        FigureCanvasAgg(self.figure)
        self._recorder = Recorder(self.figure)
        if self.stacked:
            grid = self.figure.subplots(len(self.ratios), 1, squeeze=False)
        else:
            grid = self.figure.subplots(
                1, len(self.ratios), squeeze=False, width_ratios=self.ratios
            )
        self.panels: list[Axes] = list(grid.flat)
        self._furniture = {part for ax in self.panels for part in ax.get_children()}
        self._plain = self._oddities()
        self._signature: Any = None

    def _oddities(self) -> Any:
        """What `_wipe` can't undo: colour bars, twin axes, text categories, restyled axes."""
        axes = [axis for ax in self.panels for axis in (ax.xaxis, ax.yaxis)]
        spines = [spine for ax in self.panels for spine in ax.spines.values()]
        return (
            len(self.figure.get_children()) - len(self.figure.legends),
            [(axis.have_units(), axis.get_tick_params() | {"gridOn": 0}) for axis in axes],
            [(ax.get_facecolor(), ax.title) for ax in self.panels],  # `clear` makes a new title
            [_lettering(axis.label) for axis in axes],
            [(spine.get_visible(), spine.get_edgecolor()) for spine in spines],
        )

    def _unusual(self) -> bool:
        return bool(self._oddities() != self._plain)

    def _added(self, ax: Axes) -> list[Artist]:
        return [part for part in ax.get_children() if part not in self._furniture]

    def _wipe(self) -> None:
        """What `Axes.clear` does, short of throwing the ticks away."""
        for ax in self.panels:
            for part in self._added(ax):
                part.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)
            ax.relim()
            for axis, rescale in ((ax.xaxis, ax.set_xscale), (ax.yaxis, ax.set_yscale)):
                if axis.get_scale() != "linear" or _own_ticks(axis):
                    rescale("linear")
                axis.set_view_interval(0, 1, ignore=True)
                axis.label.set_text("")
                if axis.get_tick_params()["gridOn"]:
                    axis.grid(False)
            for side in ("left", "center", "right"):
                if ax.get_title(side):
                    ax.set_title("", loc=side)
            ax.set_autoscale_on(True)
            if ax.margins() != (0.05, 0.05):  # setting them costs a needless round of autoscaling
                ax.margins(0.05)
            ax.set_aspect("auto")
            ax.set_axis_on()
            ax.set_frame_on(True)

    def _record(self) -> None:
        key: dict[str, Any] = {}
        for ax in self.panels:
            _plain_ticks(ax)
            if ax.get_legend() is None:
                handles, labels = ax.get_legend_handles_labels()
                key |= {name: key.get(name, handle) for handle, name in zip(handles, labels)}
        moving = [
            part
            for ax in self.panels
            for part in [*self._added(ax), *(ax.spines.values() if _framed(ax) else ())]
            if part.get_visible()
        ]
        if self._unusual():
            self._lay_out(key)
            whole = self._marks(self.figure)
            self.parts = [self._setting(), whole]
            return
        signature = [*map(_describe, self.panels), [(name, _look(key[name])) for name in key]]
        if signature != self._signature:
            self._signature = None
            self._record_background(key, moving)
            self._signature = signature
        moving.sort(key=lambda part: part.get_zorder())
        self.parts = [*self._background, *map(self._marks, moving)]

    def _record_background(self, key: dict[str, Any], moving: list[Artist]) -> None:
        self._lay_out(key, ignoring=moving)
        for part in moving:
            part.set_visible(False)
        try:
            marks = self._marks(self.figure)
        finally:
            for part in moving:
                part.set_visible(True)
        self._background = [self._setting(), marks]

    def _marks(self, artist: Artist) -> str:
        return json.dumps(self._recorder.record(artist), separators=(",", ":"))

    def _setting(self) -> str:
        """What a player needs besides marks: the size, words for a screen reader, and rulers."""
        rulers = [_ruler(ax, self.size[1]) for ax in self.panels]
        return json.dumps({"size": self.size, "alt": self.alt(), "panels": rulers})

    def alt(self) -> str:
        panels = [(ax.get_title(), ax.get_ylabel(), ax.get_xlabel()) for ax in self.panels]
        named = [f"{y} against {x}" if x and y else title or y or x for title, y, x in panels]
        described = "; and of ".join(filter(None, named)).replace("\\$", "$")
        return f"Plot of {described}." if described else "A plot."

    def _lay_out(self, key: dict[str, Any], ignoring: Sequence[Artist] = ()) -> None:
        """Put one key for all labelled artists at the foot, and fit the panels above it."""
        figure, foot = self.figure, 0.0
        for columns in range(len(key), 0, -1):
            figure.legends.clear()
            legend = figure.legend(
                key.values(), key, loc="lower center", ncols=columns, borderaxespad=0
            )
            box = legend.get_window_extent()
            foot = min(box.height / figure.bbox.height, 0.5)
            if box.width <= figure.bbox.width:
                break
        if not key:
            figure.legends.clear()
        for part in set(ignoring) - self._furniture:
            part.set_in_layout(False)
        figure.subplots_adjust(left=0.1, right=0.98, bottom=foot + 0.15, top=0.92, wspace=0.25)
        figure.tight_layout(pad=0.6, w_pad=1.6, rect=(0, foot, 1, 1))


def _plain_ticks(ax: Axes) -> None:
    """A few round ticks, whatever the panel's size. On a log axis, 0.01 and not 10⁻²."""
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(locator := axis.get_major_locator(), AutoLocator):
            locator.set_params(nbins=7, steps=[1, 2, 5, 10])
        if axis.get_scale() != "linear":
            axis.set_minor_locator(NullLocator())
            if axis.isDefault_majfmt:
                axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))


def _own_ticks(axis: Axis) -> bool:
    return not (axis.isDefault_majloc and axis.isDefault_majfmt and axis.isDefault_minloc)


def _framed(ax: Axes) -> bool:
    return ax.axison and ax.get_frame_on()


def _ruler(ax: Axes, height: int) -> dict[str, Any]:
    """A panel's edges, and the data at even steps across it and up it, whatever its scales."""
    (left, foot), (right, top) = corners = ax.bbox.get_points()
    pixels = np.linspace(corners[0], corners[1], 2 if ax.transData.is_affine else 65)
    x, y = np.nan_to_num(ax.transData.inverted().transform(pixels)).T.tolist()
    return {"across": [left, right], "up": [height - foot, height - top], "x": x, "y": y}


def _describe(ax: Axes) -> list[Any]:
    """Everything about a panel that shows in the background."""
    facts: list[Any] = [ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.axison, _framed(ax)]
    facts += [ax.get_title(side) for side in ("left", "center", "right")]
    facts += [_lettering(ax.title)]
    for axis in (ax.xaxis, ax.yaxis):
        facts += [axis.get_label_text(), axis.get_scale(), axis.get_tick_params()["gridOn"]]
        if _own_ticks(axis):
            ticks = list(axis.get_major_locator()())
            facts += [ticks, axis.get_major_formatter().format_ticks(ticks)]
            facts += [list(axis.get_minor_locator()())]
    return facts


def _lettering(text: Text) -> tuple[int, str, float]:
    return hash(text.get_fontproperties()), str(text.get_color()), text.get_rotation()


def _look(handle: Any) -> list[str]:
    """Everything about an artist that shows in the key."""
    handle = handle[0] if isinstance(handle, tuple) and handle else handle  # a group of bars
    traits = ("color", "facecolor", "markerfacecolor", "marker", "markersize", "linestyle", "alpha")
    return [str(getattr(handle, f"get_{trait}", str)()) for trait in traits]
