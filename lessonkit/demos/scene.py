"""A frame as a function of the controls' places. Nothing here knows of widgets or of Jupyter."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lessonkit.demos.canvas import Canvas
from lessonkit.demos.controls import Control, Steps
from lessonkit.demos.isolation import Style
from lessonkit.demos.pointer import Pointer
from lessonkit.errors import places_in_traceback

Draw = Callable[..., str | None]
Presets = Mapping[str, Mapping[str, Any]]
State = list[Any]  # each control's place

# In CSS pixels.
_WIDTH_OF_ONE_PANEL = 680
_WIDTH_OF_SEVERAL_PANELS = 900
_HEIGHT = 380
_NARROW_WIDTH = 460


@dataclass(frozen=True)
class Frame:
    """`parts` are the `Canvas`'s. If it could not be drawn it has none, and a caption on why."""

    state: State
    narrow: bool
    caption: str
    parts: list[str]

    @property
    def failed(self) -> bool:
        return not self.parts


class Scene:
    """A draw function with its controls, its presets and the figures that it draws on."""

    def __init__(
        self,
        draw: Draw,
        controls: Mapping[str, Control],
        presets: Presets,
        size: tuple[int, int] | None,
        ratios: Sequence[float] | None,
        style: Style,
    ) -> None:
        panels = _count_panels(draw, controls, presets)
        self.draw = draw
        self.description = " ".join((draw.__doc__ or "").split())
        self.size = size or (
            _WIDTH_OF_SEVERAL_PANELS if panels > 1 else _WIDTH_OF_ONE_PANEL,
            _HEIGHT,
        )
        self.ratios = ratios or [1] * panels
        if len(self.ratios) != panels:
            raise ValueError(f"ratios needs one number for each of the {panels} panels.")
        self.controls = {
            name: control.including([preset[name] for preset in presets.values() if name in preset])
            for name, control in controls.items()
        }
        self.start = [control.place_of(control.value) for control in self.controls.values()]
        self.presets = {name: self.moved(self.start, values) for name, values in presets.items()}
        self.style = style
        self.edit_caption: Callable[[str], str] = lambda caption: caption
        self._canvases: dict[bool, Canvas] = {}

    def plan(self) -> dict[str, Any]:
        """For a player: the controls, and the state of each preset and then of Reset."""
        controls = [control.plan() for control in self.controls.values()]
        return {"controls": controls, "presets": [*self.presets.values(), self.start]}

    def state_of(self, preset: str | None) -> State:
        """The state at the preset of this name, or with None at the start."""
        if preset is not None and preset not in self.presets:
            raise ValueError(f"No preset is called {preset!r}: try {list(self.presets)}.")
        return self.start if preset is None else self.presets[preset]

    def moved(self, state: State, values: Mapping[str, Any]) -> State:
        """The state with some controls set to these values."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"No control is called {min(unknown)!r}: try {list(self.controls)}.")
        return [
            control.place_of(values[name]) if name in values else place
            for (name, control), place in zip(self.controls.items(), state)
        ]

    def values(self, state: State) -> dict[str, Any]:
        pairs = zip(self.controls.items(), state)
        return {name: control.value_at(place) for (name, control), place in pairs}

    def canvas(self, narrow: bool = False) -> Canvas:
        """In a narrow window the panels are stacked."""
        if narrow not in self._canvases:
            # Stacked panels are shallow, so that a phone has room for the controls and caption too.
            heights = 0.8 if len(self.ratios) == 1 else 0.62 * len(self.ratios)
            size = (_NARROW_WIDTH, round(heights * self.size[1]) + 70) if narrow else self.size
            self._canvases[narrow] = Canvas(size, self.ratios, self.style, narrow, self.description)
        return self._canvases[narrow]

    def frame(self, state: State, narrow: bool = False) -> Frame:
        canvas = self.canvas(narrow)
        try:
            with warnings.catch_warnings(record=True) as caught, np.errstate(all="ignore"):
                warnings.simplefilter("always", UserWarning)
                caption = canvas.draw(partial(self.draw, **self.values(state)))
        except (Exception, SystemExit) as error:  # raised in a callback, it would show nowhere
            return Frame(state, narrow, _explain(error, self.draw), [])
        warned = dict.fromkeys(_reworded(str(warning.message)) for warning in caught)
        return Frame(
            state,
            narrow,
            " ".join([self.edit_caption(str(caption or "")), *warned]).strip(),
            canvas.parts,
        )


def _count_panels(draw: Draw, controls: Mapping[str, Control], presets: Presets) -> int:
    """How many panels the function takes. It is an error if the three don't fit together."""
    arguments = list(inspect.signature(draw).parameters)
    panels = len(arguments) - len(controls)
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a Slider, Steps, Toggle, Choice, Points or Spot.")
        if isinstance(control, Pointer) and (control.panel or 0) >= panels > 0:
            raise ValueError(f"{name} is on panel {control.panel}; panels are counted from 0.")
    if panels < 1 or set(arguments[panels:]) != set(controls):
        raise TypeError(
            f"{draw.__name__} must take one argument for each panel, then {list(controls)}; "
            f"it takes {arguments}."
        )
    for kind in (Steps, Pointer):
        if sum(isinstance(control, kind) for control in controls.values()) > 1:
            raise ValueError("A demo can have one Steps, and one Points or Spot.")
    for name, values in presets.items():
        if unknown := values.keys() - controls.keys():
            raise ValueError(f"The preset {name!r} sets {min(unknown)!r}, which is not a control.")
    return panels


def _reworded(warning: str) -> str:
    """matplotlib warns once for each letter that its font lacks, and once is enough."""
    lacking = "missing from font" in warning or warning.endswith("natively.")
    return "Letters that the plot’s font lacks show as boxes." if lacking else f"Warning: {warning}"


def _explain(error: BaseException, draw: Draw) -> str:
    """The error, and the last line of the notebook's own code that it passed through."""
    own = places_in_traceback(
        error, lambda frame: frame.f_globals.get("__name__") == draw.__module__
    )
    where = f" (in {own[-1].frame.f_code.co_name}, line {own[-1].line} of its cell)" if own else ""
    return f"This frame could not be drawn. {type(error).__name__}: {str(error)[:200]}{where}"
