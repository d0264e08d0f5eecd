"""Points, lines and paths."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..style import BLUE, CLASS_COLOURS, CLASS_MARKERS, GREY, RED
from ._tables import literal

_FAR = 1e12  # off any panel, and still safe to draw


def stroke(ax: Axes, x: ArrayLike, y: ArrayLike, style: dict[str, Any], **usual: Any) -> None:
    """A line that leaves the limits alone, however far it has diverged."""
    x, y = np.clip(x, -_FAR, _FAR), np.clip(y, -_FAR, _FAR)
    style = usual | normalize_kwargs(style, Line2D)
    ax.add_artist(Line2D(np.atleast_1d(x), np.atleast_1d(y), **style))


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Examples as dots, smaller when there are many."""
    size = 7.5 if np.size(x) <= 80 else 5.5 if np.size(x) <= 500 else 3.5
    usual: dict[str, Any] = {"color": BLUE, "marker": "o", "markersize": size, "linestyle": "none"}
    usual |= {"markeredgecolor": "white", "markeredgewidth": 0.5}
    ax.plot(x, y, **usual | normalize_kwargs(style, Line2D))


def classes(
    ax: Axes, features: ArrayLike, y: ArrayLike, names: Sequence[str], **style: Any
) -> None:
    """Examples with two features, (N, 2). Each class has its own colour and its own marker."""
    features, y = np.asarray(features), np.asarray(y)
    if y.ndim != 1 or features.shape != (len(y), 2):
        raise ValueError(f"Need features (N, 2) and y (N,), not {features.shape} and {y.shape}.")
    size = 8.5 if len(y) <= 80 else 6 if len(y) <= 500 else 4
    for k, name in enumerate(names):
        look = {"color": CLASS_COLOURS[k % 7], "marker": CLASS_MARKERS[k % 10]}
        usual = look | {"markersize": size * (1.2 if k == 1 else 1), "label": literal(name)}
        if k == 1:  # a pale triangle needs an outline, on pale shading and in greyscale
            usual["markeredgecolor"] = "#5c4000"
        points(ax, *features[y == k].T, **usual | normalize_kwargs(style, Line2D))


def line(ax: Axes, bias: ArrayLike, weight: ArrayLike, **style: Any) -> None:
    """The line y = bias + weight × x across the panel. Arrays give one line for each entry."""
    left, right = ax.get_xlim()
    x = np.array([left, right, np.nan])
    y = np.reshape(bias, (-1, 1)) + np.reshape(weight, (-1, 1)) * x
    stroke(ax, np.tile(x, len(y)), y.ravel(), style, color=RED)


def residuals(ax: Axes, x: ArrayLike, y: ArrayLike, predicted: ArrayLike, **style: Any) -> None:
    """A thin upright from each example to its prediction."""
    x, y, predicted, gap = np.broadcast_arrays(x, y, predicted, np.nan)
    ends = np.column_stack([y, predicted, gap]).ravel()
    stroke(ax, np.repeat(x, 3), ends, style, color=GREY, linewidth=0.8, zorder=1.5)


def path(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """The steps of a descent: a ring at the start, and a ball where it is now.

    A ball that has left the panel becomes a cross on the edge, nearest to its last known position.
    """
    steps = np.column_stack([x, y])
    colour = normalize_kwargs(style, Line2D).get("color", RED)
    stroke(
        ax, steps[:, 0], steps[:, 1], style, color=colour, linewidth=1.3, marker=".", markersize=6
    )
    ball = {"color": colour, "marker": "o", "markersize": 11, "zorder": 3}
    stroke(ax, steps[0, 0], steps[0, 1], {}, **ball, markerfacecolor="white", markeredgewidth=1.8)
    known = steps[~np.isnan(steps).any(axis=1)]
    if len(known):
        low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T
        seen = np.clip(known[-1], low, high)
        if (seen != known[-1]).any():
            ball |= {"marker": "X", "markersize": 13}
        stroke(ax, seen[0], seen[1], {}, **ball, markeredgecolor="white", clip_on=False)
