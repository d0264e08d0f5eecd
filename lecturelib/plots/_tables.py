"""Words and counts on a picture: notes, bars, confusion matrices and small images."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray

from ..style import BLUE, GREY, INK


def literal(text: object) -> str:
    """Protect a name from matplotlib, which reads $…$ as maths and hides a label like _this."""
    text = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + text if text.startswith("_") else text


def note(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    words: str | Sequence[str],
    *,
    color: Any = INK,
    size: float = 11.5,
    align: str = "center",
) -> None:
    """Write one line at each point, exactly as typed; `align` is "left", "center" or "right".

    The outlines are cached, so a demo can afford dozens of these where `Axes.text` would drag.
    """
    outlines = [_outline(line, align) for line in ([words] if isinstance(words, str) else words)]
    if not outlines:
        return
    offsets = np.column_stack(np.broadcast_arrays(np.atleast_1d(x), y))
    marks = PathCollection(outlines, offsets=offsets, offset_transform=ax.transData, zorder=4)
    marks.set_transform(Affine2D().scale(size / 72) + ax.figure.dpi_scale_trans)
    marks.set(facecolor=color, linewidth=0, clip_on=False, snap=False, in_layout=False)
    ax.add_collection(marks, autolim=False)


def bars(
    ax: Axes,
    names: Sequence[str],
    values: ArrayLike,
    words: Sequence[str] | None = None,
    *,
    color: Any = BLUE,
) -> None:
    """One level bar for each name, with `words` at its end. A NaN gets its words and no bar."""
    ends, rows = np.nan_to_num(np.asarray(values, float)), np.arange(len(names))
    boxes = [[(0, k - 0.3), (x, k - 0.3), (x, k + 0.3), (0, k + 0.3)] for k, x in enumerate(ends)]
    ax.add_collection(PolyCollection(boxes, facecolors=color, linewidths=0))
    ax.set_yticks(rows, [literal(name) for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.autoscale_view(scaley=False)
    if words is not None:
        left, right = ax.get_xlim()
        note(ax, np.clip(ends, 0, right) + (right - left) / 60, rows, words, align="left")


def confusion(ax: Axes, matrix: ArrayLike, names: Sequence[str]) -> None:
    """Rows are true classes, columns predicted ones; darker is a larger share of the row."""
    matrix = np.asarray(matrix)
    rows, columns = np.indices(matrix.shape).reshape(2, -1)
    depth = np.sqrt(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)).ravel()
    edges = np.add.outer(range(len(matrix)), [-0.48, 0.48]).ravel()
    colours = np.ones((len(edges) - 1, len(edges) - 1, 3))  # every other row and column is a gap
    colours[2 * rows, 2 * columns] = 0.96 - depth[:, None] * np.array([0.96, 0.6, 0.38])
    _cells(ax, edges, edges, colours)
    ax.set_xticks(range(len(names)), [literal(name) for name in names])
    ax.set_yticks(range(len(names)), [literal(name) for name in names])
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.set(xlabel="predicted class", ylabel="true class")
    shown = (matrix.ravel() > 0) | (len(names) <= 4)
    note(
        ax,
        columns[shown],
        rows[shown],
        [f"{count:,}" for count in matrix.ravel()[shown]],
        color=["white" if dark else INK for dark in depth[shown] > 0.68],
        size=min(16, 110 / len(names)),
    )


def pixels(
    ax: Axes, image: ArrayLike, at: tuple[float, float] = (0, 0), ink: Any = "#A85F00"
) -> None:
    """A small image as unit squares, bottom left at `at`: 1 is `ink`, 0 white and −1 blue."""
    image = np.clip(np.asarray(image, float), -1, 1)[::-1, :, None]
    colours = 1 - np.abs(image) * (1 - np.where(image > 0, to_rgb(ink), to_rgb(BLUE)))
    _cells(ax, at[0] + np.arange(image.shape[1] + 1), at[1] + np.arange(len(image) + 1), colours)
    ax.add_artist(Rectangle(at, image.shape[1], len(image), fill=False, edgecolor=GREY, zorder=2))
    rows, columns = np.nonzero(image[:, :, 0] < -0.15)  # so that the sign shows without colour
    note(ax, at[0] + columns + 0.5, at[1] + rows + 0.5, ["−"] * len(rows), size=9)


def _cells(ax: Axes, across: ArrayLike, up: ArrayLike, colours: NDArray[Any]) -> None:
    """A table of colours between these edges. As one mesh, it is far quicker than as squares."""
    corners = np.dstack(np.meshgrid(across, up))
    mesh = QuadMesh(corners, facecolors=colours.reshape(-1, 3), antialiased=False)
    ax.add_collection(mesh, autolim=False)


@lru_cache(maxsize=512)
def _outline(words: str, align: str) -> Path:
    """The shape of some words in a font of size 1, placed about the origin."""
    corners, codes = text_to_path.get_text_path(FontProperties(family="DejaVu Sans"), words)
    outline = np.reshape(corners, (-1, 2)) / text_to_path.FONT_SCALE
    shift = outline[:, 0].max(initial=0) * {"left": 0, "center": 0.5, "right": 1}[align]
    return Path(outline - (shift, 0.36), codes if len(codes) else None)
