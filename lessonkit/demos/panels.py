"""Wiping and describing one panel (a matplotlib Axes), so that a `Canvas` can use it again."""

from typing import Any, Final

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, FuncFormatter, NullLocator

from lessonkit.demos.captions import number

_TITLE_SIDES: Final = ("left", "center", "right")
_DEFAULT_MARGINS = (0.05, 0.05)
_TRAITS_IN_KEY = (
    *("color", "facecolor", "edgecolor", "alpha", "linestyle", "linewidth"),
    *("marker", "markersize", "markerfacecolor", "markeredgecolor"),
)
_RULER_STEPS = 65  # for an axis that is not linear


def wipe(ax: Axes, added: list[Artist]) -> None:
    """Do what `Axes.clear` does, short of throwing away the ticks, which are slow to make."""
    for artist in added:
        artist.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()
    for axis, set_scale in ((ax.xaxis, ax.set_xscale), (ax.yaxis, ax.set_yscale)):
        if axis.get_scale() != "linear" or _has_own_ticks(axis):
            set_scale("linear")  # which also restores the default ticks
        axis.set_view_interval(0, 1, ignore=True)
        axis.label.set_text("")
        if axis.get_tick_params()["gridOn"]:
            axis.grid(False)
    for side in _TITLE_SIDES:
        if ax.get_title(side):
            ax.set_title("", loc=side)
    ax.set_autoscale_on(True)
    if ax.margins() != _DEFAULT_MARGINS:  # setting them costs a needless round of autoscaling
        ax.margins(*_DEFAULT_MARGINS)
    ax.set_aspect("auto")
    ax.set_axis_on()
    ax.set_frame_on(True)


def styling(ax: Axes) -> Any:
    """All that `wipe` can't undo, such as text categories and restyled ticks, for comparing."""
    axes = (ax.xaxis, ax.yaxis)
    return (
        [(axis.have_units(), axis.get_tick_params() | {"gridOn": None}) for axis in axes],
        [_lettering(axis.label) for axis in axes],
        [(spine.get_visible(), spine.get_edgecolor()) for spine in ax.spines.values()],
        ax.get_facecolor(),
        ax.title,  # `Axes.clear` replaces this object, and so gives itself away
    )


def background_facts(ax: Axes) -> list[Any]:
    """Everything about a panel that shows in the background, for comparing."""
    facts: list[Any] = [ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.axison, has_frame(ax)]
    facts += [ax.get_title(side) for side in _TITLE_SIDES]
    facts += [_lettering(ax.title)]
    for axis in (ax.xaxis, ax.yaxis):
        facts += [axis.get_label_text(), axis.get_scale(), axis.get_tick_params()["gridOn"]]
        if _has_own_ticks(axis):
            ticks = list(axis.get_major_locator()())
            facts += [ticks, axis.get_major_formatter().format_ticks(ticks)]
            facts += [list(axis.get_minor_locator()())]
    return facts


def look_in_key(handle: Any) -> list[str]:
    """Everything about a labelled artist that shows in the key, for comparing."""
    is_a_group_of_bars = isinstance(handle, tuple) and handle
    artist = handle[0] if is_a_group_of_bars else handle
    getters = [getattr(artist, f"get_{trait}", None) for trait in _TRAITS_IN_KEY]
    return [str(getter()) if getter else "" for getter in getters]


def use_plain_ticks(ax: Axes) -> None:
    """Have a few round ticks, whatever the panel's size. On a log axis, write 0.01 and not 10⁻²."""
    for axis in (ax.xaxis, ax.yaxis):
        locator = axis.get_major_locator()
        if isinstance(locator, AutoLocator):
            locator.set_params(nbins=7, steps=[1, 2, 5, 10])
        if axis.get_scale() != "linear":
            axis.set_minor_locator(NullLocator())
            if axis.isDefault_majfmt:
                axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))


def has_frame(ax: Axes) -> bool:
    return ax.axison and ax.get_frame_on()


def subject(ax: Axes) -> str:
    """What the panel is a plot of, such as "mass against length"."""
    x_label, y_label = ax.get_xlabel(), ax.get_ylabel()
    if x_label and y_label:
        return f"{y_label} against {x_label}"
    return ax.get_title() or y_label or x_label


def ruler(ax: Axes, figure_height: int) -> dict[str, Any]:
    """What `scripts/ruler.js` needs to go between the panel's pixels and its data.

    `across` and `up` are its edges in pixels, and `x` and `y` are the data at even steps between.
    """
    corners = ax.bbox.get_points()
    (left, bottom), (right, top) = corners
    pixels = np.linspace(corners[0], corners[1], 2 if ax.transData.is_affine else _RULER_STEPS)
    x, y = np.nan_to_num(ax.transData.inverted().transform(pixels)).T.tolist()
    up = [figure_height - bottom, figure_height - top]  # a browser measures down from the top
    return {"across": [left, right], "up": up, "x": x, "y": y}


def _has_own_ticks(axis: Axis) -> bool:
    return not (axis.isDefault_majloc and axis.isDefault_majfmt and axis.isDefault_minloc)


def _lettering(text: Text) -> tuple[int, str, float]:
    return hash(text.get_fontproperties()), str(text.get_color()), text.get_rotation()
