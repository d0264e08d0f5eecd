"""The controls that a demo can declare. Each is plain data, and a view builds its widgets.

A control's *place* is its value in a form that a browser can hold: for most, the index of a stop.
"""

import math
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Self

from lessonkit.demos.captions import number

_MOST_STOPS_BY_DEFAULT = 120
_MOST_FIGURES = 15


class Control:
    """A control that has a list of allowed values, its `stops`. `value` is where it starts."""

    label: str
    value: Any
    kind = "stops"  # which tells a player how the control is worked
    stops: Sequence[Any]

    def checked(self, value: Any) -> Any:
        """The value as the draw function is to have it, or an error that says what is wrong."""
        if value not in self.stops:
            kind = type(self).__name__
            raise ValueError(f"{kind} {self.label!r}: {value!r} is not one of {list(self.stops)}.")
        return value

    def including(self, preset_values: Sequence[Any]) -> Self:
        """This control as one demo uses it: able to take each of its presets' values exactly."""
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
        self.label = label
        self.low = low
        self.high = high
        self.step = step
        self.log = log
        self._show = show
        self._figures = 4  # significant figures in the default read-out
        self.value = self.checked(low if value is None else value)
        self.suggested = [self.checked(each) for each in suggested]

    def checked(self, value: float) -> float:
        if not self.low <= value <= self.high:
            raise ValueError(f"Slider {self.label!r}: {value} is outside {self.low}–{self.high}.")
        return int(value) if isinstance(self.step, int) and value == int(value) else float(value)

    def show(self, value: float) -> str:
        """The read-out for this value."""
        return self._show(value) if self._show else number(value, self._figures)

    def including(self, preset_values: Sequence[Any]) -> Self:
        regular = self._logarithmic_stops() if self.log else self._even_stops()
        inside = [stop for stop in regular if self.low < stop < self.high]
        exact = [*preset_values, *self.suggested, self.low, self.high, self.value]
        duplicate = copy(self)  # one Slider may serve several demos
        duplicate.stops = sorted({self.checked(stop) for stop in inside + exact})
        duplicate._figures = _figures_to_tell_apart(inside, self._figures)  # noqa: SLF001
        return duplicate

    def place_of(self, value: float) -> int:
        """The index of the nearest stop."""
        value = self.checked(value)
        gaps = [abs(stop - value) for stop in self.stops]
        return gaps.index(min(gaps))

    # Stops are round numbers, so that a read-out is exact and a cached result is met again.

    def _logarithmic_stops(self) -> list[float]:
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)))
        multiples = "1 1.5 2 3 5 7" if len(powers) > 4 else "1 1.2 1.5 2 2.5 3 4 5 6 8"
        return [float(f"{multiple}e{power}") for power in powers for multiple in multiples.split()]

    def _even_stops(self) -> list[float]:
        step = self.step or _round_step((self.high - self.low) / _MOST_STOPS_BY_DEFAULT)
        first = self.low if self.step else math.ceil(self.low / step) * step
        count = int((self.high - first) / step) + 1
        decimals = 6 - math.floor(math.log10(step))  # enough to remove only floating-point error
        return [round(first + k * step, decimals) + 0 for k in range(count)]  # + 0 turns −0 into 0


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least)


def _figures_to_tell_apart(values: list[float], at_least: int) -> int:
    for figures in range(at_least, _MOST_FIGURES):
        if len({f"{value:.{figures}g}" for value in values}) == len(values):
            return figures
    return _MOST_FIGURES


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

    kind = "toggle"
    stops = (False, True)

    def __init__(self, label: str, value: bool = False) -> None:
        self.label = label
        self.value = value

    def place_of(self, value: Any) -> bool:
        return bool(self.checked(value))


class Choice(Control):
    """One of `options`: buttons for a few, a menu for many."""

    def __init__(self, label: str, options: Sequence[Any], value: Any = None) -> None:
        self.label = label
        self.options = list(options)
        self.stops = self.options
        if not self.options:
            raise ValueError(f"Choice {label!r} needs at least one option.")
        self.value = self.checked(self.options[0] if value is None else value)
