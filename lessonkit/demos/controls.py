"""The controls that a demo can declare. Each is plain data, and a view builds its widgets.

A control's *place* is its value in a form that a browser can hold: for most, the number of a stop.
"""

import math
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Self

from lessonkit.demos.captions import number


class Control:
    label: str
    value: Any
    kind = "stops"
    stops: Sequence[Any]

    def checked(self, value: Any) -> Any:
        if value not in self.stops:
            kind, choices = type(self).__name__, list(self.stops)
            raise ValueError(f"{kind} {self.label!r}: {value!r} is not one of {choices}.")
        return value

    def including(self, wanted: Sequence[Any]) -> Self:
        """This control, able to take each of the presets' `wanted` values exactly."""
        return self

    def place_of(self, value: Any) -> Any:
        return self.stops.index(self.checked(value))

    def value_at(self, place: Any) -> Any:
        return self.stops[place]

    def plan(self) -> dict[str, Any]:
        """What a player needs to know of this control."""
        return {"kind": self.kind, "stops": len(self.stops)}


class Slider(Control):
    """A number from `low` to `high`: whole numbers if `step` is an int, by ratios if `log`.

    `show` turns a value into the read-out beside the slider. `suggested` lists the values that the
    student is meant to try. Each is a stop, even on a website that must skip others.
    """

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        value: float | None = None,
        *,
        step: float | None = None,
        log: bool = False,
        show: Callable[[float], str] | None = None,
        suggested: Sequence[float] = (),
    ) -> None:
        if not -math.inf < low < high < math.inf:
            raise ValueError(f"Slider {label!r}: low ({low}) must be below high ({high}).")
        if log and (low <= 0 or step is not None):
            raise ValueError(f"Slider {label!r}: with log=True, start above 0 and give no step.")
        if step is not None and not (high - low) / 10_000 <= step:
            raise ValueError(f"Slider {label!r}: step must be at least 1/10,000 of the range.")
        self.label, self.low, self.high, self.step, self.log = label, low, high, step, log
        self.show = show or (lambda value: number(value, 4))
        self.value = self.checked(low if value is None else value)
        self.suggested = [self.checked(each) for each in suggested]

    def checked(self, value: float) -> float:
        if not self.low <= value <= self.high:
            raise ValueError(f"Slider {self.label!r}: {value} is outside {self.low}–{self.high}.")
        return int(value) if isinstance(self.step, int) and value == int(value) else float(value)

    def _round_stops(self) -> list[float]:
        """Round numbers only, so that a read-out is exact and a cached fit is met again."""
        if self.log:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)))
            digits = "1 1.5 2 3 5 7" if len(powers) > 4 else "1 1.2 1.5 2 2.5 3 4 5 6 8"
            return [float(f"{digit}e{power}") for power in powers for digit in digits.split()]
        finest = (self.high - self.low) / 120
        unit = 10.0 ** math.floor(math.log10(finest))
        step = self.step or next(k * unit for k in (1, 2, 5, 10) if k * unit >= finest)
        first = self.low if self.step else math.ceil(self.low / step) * step
        places = 6 - math.floor(math.log10(step))
        count = int((self.high - first) / step) + 1
        return [round(first + k * step, places) + 0 for k in range(count)]

    def including(self, wanted: Sequence[Any]) -> Self:
        inside = [stop for stop in self._round_stops() if self.low < stop < self.high]
        twin = copy(self)  # one Slider may serve several demos
        twin.stops = sorted(
            map(self.checked, {*inside, *wanted, *self.suggested, self.low, self.high, self.value})
        )
        return twin

    def place_of(self, value: float) -> int:
        """The nearest stop."""
        value = self.checked(value)
        gaps = [abs(stop - value) for stop in self.stops]
        return gaps.index(min(gaps))


class Steps(Slider):
    """A whole number from 0 to `last`, with Play and Step buttons. It starts at `last`."""

    kind = "steps"

    def __init__(
        self,
        last: int,
        value: int | None = None,
        *,
        label: str = "step",
        suggested: Sequence[int] = (),
    ) -> None:
        start = last if value is None else value
        super().__init__(label, 0, last, start, step=1, suggested=suggested)


class Toggle(Control):
    """True or False."""

    kind, stops = "toggle", (False, True)

    def __init__(self, label: str, value: bool = False) -> None:
        self.label, self.value = label, value

    def place_of(self, value: Any) -> bool:
        return bool(self.checked(value))


class Choice(Control):
    """One of `options`: buttons for a few, a menu for many."""

    def __init__(self, label: str, options: Sequence[Any], value: Any = None) -> None:
        self.label, self.options = label, list(options)
        self.stops = self.options
        if not self.options:
            raise ValueError(f"Choice {label!r} needs at least one option.")
        self.value = self.checked(self.options[0] if value is None else value)
