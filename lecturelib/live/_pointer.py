"""Controls that are worked on the picture itself, by mouse, touch or keyboard."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike, NDArray
from traitlets import Any as AnyTrait

from ._controls import Control

_KEYS = "Keyboard: Tab to the picture; arrows move a cursor, N jumps to a point, Enter clicks."


class _Held(widgets.VBox):
    """Holds a pointer's value the way a slider holds a number."""

    value = AnyTrait()


class Pointer(Control):
    panel: int | None  # None for every panel

    def _carries(self, held: Any) -> bool:
        return True

    @abstractmethod
    def _targets(self, value: Any) -> NDArray[Any]:
        """Where the things that can be picked up are, as (n, 2)."""

    @abstractmethod
    def _press(self, held: Any, at: tuple[float, float], nearest: int | None) -> int | None:
        """Act on a press, and return the target that a drag from here carries, if any."""

    @abstractmethod
    def _drag(self, held: Any, target: int, to: tuple[float, float]) -> None: ...


class Spot(Pointer):
    """A position (x, y), chosen by clicking or dragging on any panel, or on one (from 0)."""

    def __init__(self, label: str, value: Sequence[float], *, panel: int | None = None) -> None:
        self.label, self.value, self.panel = label, self._checked(value), panel

    def _checked(self, value: Any) -> tuple[float, float]:
        if np.shape(value) != (2,):
            raise ValueError(f"A Spot is two numbers, (x, y), not {value!r}.")
        return float(value[0]), float(value[1])

    def _widget(self, wanted: Sequence[Any]) -> Any:
        words = widgets.Label(f"Click or drag on the picture to choose {self.label}. {_KEYS}")
        return _Held([words], value=self.value).add_class("ll-pointer")

    def _targets(self, value: Any) -> NDArray[Any]:
        return np.array([value])

    def _press(self, held: Any, at: tuple[float, float], nearest: int | None) -> int | None:
        held.value = at
        return 0

    def _drag(self, held: Any, target: int, to: tuple[float, float]) -> None:
        held.value = to


@dataclass(frozen=True, eq=False)
class Cloud:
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

    def __init__(self, features: ArrayLike, y: ArrayLike, class_names: Sequence[str]) -> None:
        self.label, self.class_names, self.panel = "pointer", list(class_names), None
        self.value = self._checked((features, y))

    def _checked(self, value: Any) -> Cloud:
        if isinstance(value, Cloud):
            return value
        features, y = np.array(value[0], float), np.array(value[1])
        if y.ndim != 1 or features.shape != (len(y), 2) or not np.isfinite(features).all():
            raise ValueError("Points needs finite features of shape (N, 2), and y of shape (N,).")
        if not set(y.tolist()) <= set(range(len(self.class_names))):
            raise ValueError(f"Points needs y to number the classes {self.class_names} from 0.")
        return Cloud(features, y.astype(int), self.class_names)

    def _widget(self, wanted: Sequence[Any]) -> Any:
        adders = [(f"add {name}", k) for k, name in enumerate(self.class_names)]
        tools = [("drag", "drag"), *adders, ("remove", "remove")]
        tool = widgets.RadioButtons(options=tools, description=self.label)
        return _Held([tool, widgets.Label(_KEYS)], value=self.value).add_class("ll-pointer")

    def _targets(self, value: Any) -> NDArray[Any]:
        return value.features

    def _carries(self, held: Any) -> bool:
        return bool(held.children[0].value == "drag")

    def _press(self, held: Any, at: tuple[float, float], nearest: int | None) -> int | None:
        tool, cloud = held.children[0].value, held.value
        if tool == "drag":
            return nearest
        if tool != "remove":
            features, y = np.vstack([cloud.features, at]), np.append(cloud.y, tool)
            held.value = replace(cloud, features=features, y=y)
            return len(cloud.y)
        if nearest is not None:
            kept = np.arange(len(cloud.y)) != nearest
            held.value = replace(cloud, features=cloud.features[kept], y=cloud.y[kept])
        return None

    def _drag(self, held: Any, target: int, to: tuple[float, float]) -> None:
        features = held.value.features.copy()
        features[target] = to
        held.value = replace(held.value, features=features)
