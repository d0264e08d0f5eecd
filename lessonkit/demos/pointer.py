"""Controls that are worked on the picture itself. `pointer.js` moves them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessonkit.demos.controls import Control


class Pointer(Control):
    """Its place is a list of points, each [x, y] or, with a class, [x, y, k]."""

    panel: int | None  # None for every panel

    def plan(self) -> dict[str, Any]:
        return {"kind": self.kind, "panel": self.panel}


class Spot(Pointer):
    """A position (x, y), chosen by clicking or dragging on any panel, or on one (from 0)."""

    kind = "spot"

    def __init__(self, label: str, value: Sequence[float], *, panel: int | None = None) -> None:
        self.label = label
        self.value = self.checked(value)
        self.panel = panel

    def checked(self, value: Any) -> tuple[float, float]:
        if np.shape(value) != (2,):
            raise ValueError(f"A Spot is two numbers, (x, y), not {value!r}.")
        return float(value[0]), float(value[1])

    def place_of(self, value: Any) -> Any:
        return [list(self.checked(value))]

    def value_at(self, place: Any) -> tuple[float, float]:
        return self.checked(place[0])


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    """What a draw function is given for a `Points` control."""

    features: NDArray[Any]
    y: NDArray[Any]
    class_names: list[str]

    @property
    def missing(self) -> str:
        """Why there is nothing to fit, if a class is empty; otherwise ""."""
        empty = [name for k, name in enumerate(self.class_names) if k not in self.y]
        if not empty:
            return ""
        left = {0: "There are no points left. ", 1: "Only one point is left. "}.get(len(self.y), "")
        return (
            f"{left}There is no example of {' or '.join(empty)}, and a classifier learns by "
            "comparing the classes, so there is nothing to fit. Add a point, or press Reset."
        )

    @property
    def remark(self) -> str:
        """A sentence about an odd arrangement that can still be fitted; otherwise ""."""
        spots = {tuple(row) for row in self.features.tolist()}
        if len({(*row, k) for row, k in zip(self.features.tolist(), self.y)}) > len(spots):
            return "Points of different classes share one spot: no boundary can get both right."
        if len(spots) < len(self.y):
            return "Two points of one class share a spot, which counts twice."
        if 1 in np.bincount(self.y):
            return "One class has a single point, so the fit hangs on where that point is."
        return ""


class Points(Pointer):
    """Labelled points, `features` (N, 2) and `y` (N,), that can be dragged, added and removed.

    The draw function gets an object with `features`, `y`, `class_names`, `missing` and `remark`.
    A preset gives a pair (features, y). The points can be worked in every panel.
    """

    kind = "points"

    def __init__(self, features: ArrayLike, y: ArrayLike, class_names: Sequence[str]) -> None:
        self.label = "pointer"
        self.class_names = list(class_names)
        self.panel = None
        self.value = self.checked((features, y))

    def checked(self, value: Any) -> LabelledPoints:
        if isinstance(value, LabelledPoints):
            return value
        features, y = np.array(value[0], float), np.array(value[1])
        if y.ndim != 1 or features.shape != (len(y), 2) or not np.isfinite(features).all():
            raise ValueError("Points needs finite features of shape (N, 2), and y of shape (N,).")
        if not set(y.tolist()) <= set(range(len(self.class_names))):
            raise ValueError(f"Points needs y to number the classes {self.class_names} from 0.")
        return LabelledPoints(features, y.astype(int), self.class_names)

    def place_of(self, value: Any) -> Any:
        points = self.checked(value)
        return np.column_stack([points.features, points.y]).tolist()

    def value_at(self, place: Any) -> LabelledPoints:
        table = np.array(place, float).reshape(-1, 3)
        return self.checked((table[:, :2], table[:, 2]))
