"""Put one key at the foot of a figure, and fit the panels into the space above it."""

from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lessonkit.demos.marks import Recorder

Key = dict[str, Any]  # the artist to show beside each label

# Space round the panels and between those side by side, in multiples of the font's size.
_PADDING = 0.6
_PADDING_BETWEEN = 1.6


class _Overhang(NamedTuple):
    """How many pixels a panel's ticks, labels and title stick out on each side."""

    left: float
    right: float
    bottom: float
    top: float


def lay_out(figure: Figure, key: Key, renderer: Recorder | None = None) -> None:
    """Give a `renderer` to measure with if the figure holds only its original panels.

    matplotlib's `tight_layout` can fit any figure, but it measures each label several times over,
    which slows Run All. So ordinary panels are fitted here, to the same effect.
    """
    key_share = _place_key(figure, key, renderer)
    # Start from the same rough positions each time, so that the result never depends on the last.
    figure.subplots_adjust(
        left=0.1, right=0.98, bottom=key_share + 0.15, top=0.92, wspace=0.25, hspace=0.25
    )
    if renderer and all(map(_is_ordinary, figure.axes)):
        _fit_panels(figure, key_share, renderer)
    else:
        figure.tight_layout(pad=_PADDING, w_pad=_PADDING_BETWEEN, rect=(0, key_share, 1, 1))


def _place_key(figure: Figure, key: Key, renderer: Recorder | None) -> float:
    """Add the key, in as many columns as will fit. Returns its share of the figure's height."""
    figure.legends.clear()
    for columns in range(len(key), 0, -1):
        legend = figure.legend(
            key.values(), key, loc="lower center", ncols=columns, borderaxespad=0
        )
        box = legend.get_window_extent(renderer)
        if box.width <= figure.bbox.width or columns == 1:
            return min(box.height / figure.bbox.height, 0.5)
        figure.legends.clear()
    return 0


def _is_ordinary(ax: Axes) -> bool:
    """Does the panel have only a central title, and labels and major ticks in the usual places?"""
    if ax.get_title("left") or ax.get_title("right"):
        return False
    for axis, usual_side in ((ax.xaxis, "bottom"), (ax.yaxis, "left")):
        # From a million up, or below 0.00001, matplotlib writes a multiplier beside the axis.
        is_extreme = not 1e-4 < max(map(abs, axis.get_view_interval())) < 1e5
        has_multiplier = is_extreme and axis.isDefault_majfmt
        if (
            has_multiplier
            or axis.get_label_position() != usual_side
            or len(axis.get_minorticklocs())
        ):
            return False
    return True


def _fit_panels(figure: Figure, key_share: float, renderer: Recorder) -> None:
    width, height = figure.bbox.size
    font_size = renderer.points_to_pixels(rcParams["font.size"])
    padding = _PADDING * font_size
    overhangs = [_overhang(ax, renderer) for ax in figure.axes]
    neighbours = list(zip(overhangs, overhangs[1:]))
    is_stacked = figure.axes[0].get_gridspec().nrows > 1  # type: ignore[union-attr]

    left = padding + max(each.left for each in (overhangs if is_stacked else overhangs[:1]))
    right = padding + max(each.right for each in (overhangs if is_stacked else overhangs[-1:]))
    top = padding + max(each.top for each in (overhangs[:1] if is_stacked else overhangs))
    bottom = padding + max(each.bottom for each in (overhangs[-1:] if is_stacked else overhangs))
    bottom += key_share * height
    if is_stacked:
        gap = padding + max(upper.bottom + lower.top for upper, lower in neighbours)
    else:
        widest = max((first.right + second.left for first, second in neighbours), default=0)
        gap = _PADDING_BETWEEN * font_size + widest

    left, right, top, bottom, gap = map(round, (left, right, top, bottom, gap))  # to whole pixels

    across, down = width - left - right, height - top - bottom
    mean_panel = ((down if is_stacked else across) - gap * len(neighbours)) / len(overhangs)
    if min(across, down, mean_panel) <= 0:
        return  # the labels are too large to fit, and the rough positions will have to do
    spacing = gap / mean_panel  # matplotlib measures a gap against the mean size of a panel
    figure.subplots_adjust(
        left=left / width,
        right=1 - right / width,
        bottom=bottom / height,
        top=1 - top / height,
        wspace=spacing,
        hspace=spacing,
    )


def _overhang(ax: Axes, renderer: Recorder) -> _Overhang:
    panel = ax.bbox
    title = _size(ax.title, renderer).height
    if title:
        title += renderer.points_to_pixels(rcParams["axes.titlepad"])
    if not ax.axison:
        return _Overhang(0, 0, 0, title)

    with_ticks = Bbox.union(
        [panel, *_tick_labels(ax.xaxis, renderer), *_tick_labels(ax.yaxis, renderer)]
    )
    x_label = _size(ax.xaxis.label, renderer).height
    y_label = _size(ax.yaxis.label, renderer).width
    x_gap = renderer.points_to_pixels(ax.xaxis.labelpad) if x_label else 0
    y_gap = renderer.points_to_pixels(ax.yaxis.labelpad) if y_label else 0
    return _Overhang(
        left=panel.x0 - with_ticks.x0 + y_gap + y_label,
        right=with_ticks.x1 - panel.x1,
        bottom=panel.y0 - with_ticks.y0 + x_gap + x_label,
        top=max(with_ticks.y1 - panel.y1, title),
    )


def _tick_labels(axis: Axis, renderer: Recorder) -> list[Bbox]:
    """The boxes round the labels of the ticks that are within the axis's limits."""
    low, high = sorted(axis.get_view_interval())
    slack = 1e-10 * (high - low)
    coordinate = 0 if axis.axis_name == "x" else 1  # type: ignore[attr-defined]
    labels = [label for label in axis.get_majorticklabels() if label.get_text()]
    shown = [
        each for each in labels if low - slack <= each.get_position()[coordinate] <= high + slack
    ]
    return [label.get_window_extent(renderer) for label in shown]


def _size(text: Text, renderer: Recorder) -> Bbox:
    return text.get_window_extent(renderer) if text.get_text() else Bbox.from_bounds(0, 0, 0, 0)
