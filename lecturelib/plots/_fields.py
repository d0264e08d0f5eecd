"""Things that fill a plane: loss contours, probabilities, boundaries and regions."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from ..style import BLUE, CLASS_COLOURS, INK, ORANGE
from ._marks import stroke

_BOUNDARY: dict[str, Any] = {"color": INK, "linewidth": 2.2, "zorder": 2.2}
# The scores at which the probability is 0, 0.1, 0.3, 0.5, 0.7, 0.9 and 1.
_BANDS = [-np.inf, -np.log(9), -np.log(7 / 3), 0, np.log(7 / 3), np.log(9), np.inf]


def grid(xlim: Sequence[float], ylim: Sequence[float], side: int = 60) -> NDArray[Any]:
    """(side², 2) points that cover a panel, at which to work out a loss or a score."""
    x, y = np.meshgrid(np.linspace(xlim[0], xlim[1], side), np.linspace(ylim[0], ylim[1], side))
    return np.column_stack([x.ravel(), y.ravel()])


def contours(
    ax: Axes, grid: ArrayLike, values: ArrayLike, levels: ArrayLike | None = None, **style: Any
) -> None:
    """Lines of equal value, one value for each point of `grid`. By default they ring the lowest."""
    values = np.asarray(values, float)
    if levels is None:
        levels = values.min() + np.ptp(values) * np.linspace(0.05, 0.95, 11) ** 2
    tracer = _tracer(grid, values)
    found = [tracer.lines(level)[0][0] for level in np.atleast_1d(levels)]
    gap = np.full((1, 2), np.nan)
    joined = np.vstack([gap, *(np.vstack([piece, gap]) for piece in found if piece is not None)])
    stroke(ax, joined[:, 0], joined[:, 1], style, color="#9db8cc", linewidth=1, zorder=1)


def boundary(ax: Axes, theta: ArrayLike, **style: Any) -> str:
    """The line b + w₁x₁ + w₂x₂ = 0. Returns "" or, if there is none to see, a sentence on why."""
    corners, scores = _corner_scores(ax, theta)
    contours(ax, corners, scores, 0, **_BOUNDARY | normalize_kwargs(style, Line2D))
    if not np.isfinite(scores).all():
        return "The weights have overflowed, so there is no boundary to draw."
    if np.ptp(scores) < 1e-9 and abs(scores[0]) < 1e-9:
        return "With w = 0 and b = 0 the probability is ½ everywhere, so there is no boundary."
    if np.ptp(scores) < 1e-9:
        return "With w = 0 every point gets the same score, b, so there is no boundary."
    return "" if scores.min() <= 0 <= scores.max() else "The boundary lies outside the picture."


def shading(ax: Axes, theta: ArrayLike) -> None:
    """Colour the plane by σ(b + w₁x₁ + w₂x₂), in bands that meet at 0.1, 0.3, 0.5, 0.7 and 0.9."""
    _shade(ax, *_corner_scores(ax, theta))


def curved_boundary(ax: Axes, grid: ArrayLike, scores: ArrayLike) -> None:
    """The same shading and boundary for any model, from its score at each point of `grid`."""
    scores = np.asarray(scores, float).round(9)  # so that rounding error about 0 draws no boundary
    _shade(ax, grid, scores)
    contours(ax, grid, scores, 0, **_BOUNDARY)


def regions(ax: Axes, grid: ArrayLike, scores: ArrayLike) -> None:
    """Colour each class's territory: where its column of `scores`, (side², K), is the largest."""
    scores = np.asarray(scores, float)
    for k in range(scores.shape[1]):
        lead = scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)
        if (lead > 0).any():
            _fill(ax, grid, lead, [0, np.inf], [_tint(CLASS_COLOURS[k % 7], 0.2)])
            contours(ax, grid, lead, 0, color=INK, linewidth=1.2)


def claims(ax: Axes, theta: ArrayLike) -> None:
    """For each column of θ, (3, K), tint the side where its score is positive. Overlaps darken."""
    for k, column in enumerate(np.transpose(theta)):
        colour = CLASS_COLOURS[k % 7]
        _fill(ax, *_corner_scores(ax, column), [0, np.inf], [(colour, 0.3)])
        boundary(ax, column, color=colour, linewidth=1.5, zorder=1)


def _corner_scores(ax: Axes, theta: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """A score is linear, so its four corners fix it exactly, whichever way the line runs."""
    theta = np.asarray(theta, float)
    if theta.shape != (3,):
        raise ValueError(f"theta must be (b, w₁, w₂), not shape {theta.shape}. No bias is b = 0.")
    corners = grid(ax.get_xlim(), ax.get_ylim(), 2)
    with np.errstate(all="ignore"):
        return corners, np.round(theta[0] + corners @ theta[1:], 12)


def _shade(ax: Axes, grid: ArrayLike, scores: NDArray[Any]) -> None:
    tints = [_tint(BLUE, depth) for depth in (0.27, 0.16, 0.06)]
    tints += [_tint(ORANGE, depth) for depth in (0.08, 0.22, 0.38)]
    if scores.any():
        _fill(ax, grid, scores, _BANDS, tints)


def _fill(
    ax: Axes, grid: ArrayLike, values: NDArray[Any], edges: Sequence[float], colours: list[Any]
) -> None:
    tracer = _tracer(grid, values)
    paths = []
    for low, high in zip(edges, edges[1:]):
        (corners,), (codes,) = tracer.filled(low, high)
        paths.append(Path(np.empty((0, 2))) if corners is None else Path(corners, codes))
    bands = PathCollection(paths, facecolors=colours, linewidths=0, antialiaseds=False, zorder=0.8)
    ax.add_collection(bands, autolim=False)


def _tracer(grid: ArrayLike, values: NDArray[Any]) -> Any:
    """The tracer behind `Axes.contour`, without the time that its artists take to build."""
    grid, side = np.asarray(grid), isqrt(values.size)
    if grid.shape != (side * side, 2) or values.shape != (side * side,):
        raise ValueError("Pass the points from plots.grid, and one value for each of them.")
    x, y, z = (part.reshape(side, side) for part in (*grid.T, values))
    return contour_generator(x, y, z, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode")


def _tint(colour: str, depth: float) -> tuple[float, ...]:
    return tuple(1 - depth * (1 - part) for part in to_rgb(colour))
