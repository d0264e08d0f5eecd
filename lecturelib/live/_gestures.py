"""Turn presses and drags, in fractions of the picture, into moves of a pointer control."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ._canvas import Canvas
from ._pointer import Pointer

_SNAP = 4  # pixels: dropped this close to another point, a point lands exactly on it


class Gestures:
    """The browser sends its last few gestures whole, so none is lost when messages are merged."""

    def __init__(self, pointer: Pointer, held: Any) -> None:
        self._pointer, self._held = pointer, held
        self._last, self._panel = 0, 0
        self._carried: int | None = None

    def let_go(self) -> None:
        self._carried = None

    def state(self, canvas: Canvas) -> dict[str, Any]:
        """Where the keyboard's cross can jump to, and whether Enter picks something up."""
        spots = [self._pixels(ax) / canvas.figure.bbox.size for ax in self._panels(canvas)]
        targets = [[x, 1 - y] for x, y in np.vstack(spots).round(4).tolist()]
        return {"targets": targets, "carrying": self._pointer._carries(self._held)}

    def follow(self, canvas: Canvas, gestures: list[dict[str, Any]]) -> None:
        size, panels = np.array(canvas.figure.bbox.size), self._panels(canvas)
        for gesture in gestures:
            start, end = (size * [x, 1 - y] for x, y in (gesture["from"], gesture["to"]))
            if gesture["id"] > self._last:
                self._last, self._carried = gesture["id"], None
                for index, ax in enumerate(panels):
                    if ax.bbox.padded(8 * canvas.scale).contains(*start):
                        self._panel = index
                        nearest = self._nearest(ax, start, gesture["reach"] * size[0])
                        at = self._place(ax, start, canvas.scale)
                        self._carried = self._pointer._press(self._held, at, nearest)
                        break
            if gesture["id"] == self._last and self._carried is not None and any(start != end):
                to = self._place(panels[self._panel], end, canvas.scale)
                self._pointer._drag(self._held, self._carried, to)

    def _panels(self, canvas: Canvas) -> list[Axes]:
        panel = self._pointer.panel
        return canvas.panels if panel is None else [canvas.panels[panel]]

    def _pixels(self, ax: Axes) -> NDArray[Any]:
        return ax.transData.transform(self._pointer._targets(self._held.value))

    def _nearest(self, ax: Axes, pixel: NDArray[Any], reach: float) -> int | None:
        distances = np.hypot(*(self._pixels(ax) - pixel).T)
        if self._carried is not None:
            distances[self._carried] = np.inf
        return int(distances.argmin()) if distances.min(initial=np.inf) <= reach else None

    def _place(self, ax: Axes, pixel: NDArray[Any], scale: float) -> tuple[float, float]:
        """The data position under a pixel, kept inside the panel."""
        pixel = np.clip(pixel, *ax.bbox.padded(-5 * scale).get_points())
        other = self._nearest(ax, pixel, _SNAP * scale)
        if other is None:
            x, y = ax.transData.inverted().transform(pixel)
        else:
            x, y = self._pointer._targets(self._held.value)[other]
        return float(x), float(y)
