"""Choose the states of a demo to draw in advance.

A *place* is one position of a control, such as a slider's third stop, and a *state* has a place for
each control. We choose some places for each control, and draw every combination: the *grid*.

A lesson sends the student to the start or to a preset, and has them move one slider from there. So
if the grid leaves a slider with few stops, we also draw a finer *line* of states through each.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product, takewhile
from typing import Any

import numpy as np

from lessonkit.demos.controls import Control, Slider, Steps
from lessonkit.demos.pointer import Points, Spot
from lessonkit.demos.scene import Scene, State

EVERY_STATE = 2_100  # a demo with no more states than this loses none
COARSE_STATES = 600  # a larger demo is given about this many, which keeps the build to minutes

_MANY_CONTROLS = 4  # with so many, the grid needs more states if it is to be of any use
_FEW_STOPS = 20
_STOPS_ON_A_LINE = 41
_SPOT_GRID_SIDES = (5, 10, 20)

Places = list[Any]  # of one control


def places_to_draw(scene: Scene) -> list[Places]:
    """A list for each control. It always has the start, the presets and any suggested values."""
    # For each control, a series of ever longer lists that we might draw.
    choices = [list(_ever_finer(scene, index)) for index in range(len(scene.controls))]
    finest = [series[-1] for series in choices]
    if _count_states(finest) <= EVERY_STATE:
        return finest

    most_states = EVERY_STATE if len(choices) >= _MANY_CONTROLS else COARSE_STATES
    chosen = [series.pop(0) for series in choices]
    while any(choices):
        # Refine the control that has the fewest places so far, if there is room.
        refinable = [index for index, series in enumerate(choices) if series]
        index = min(refinable, key=lambda index: len(chosen[index]))
        finer = [*chosen[:index], choices[index].pop(0), *chosen[index + 1 :]]
        if _count_states(finer) <= most_states:
            chosen = finer
    return chosen


def places_on_lines(scene: Scene, grid: list[Places]) -> list[Places]:
    """For each control, the places on its lines. They always include its places in the grid."""
    lines = []
    for control, places in zip(scene.controls.values(), grid):
        if isinstance(control, Slider) and len(places) < _FEW_STOPS:
            ever_finer = _slider_places(control, places)
            places = [*takewhile(lambda finer: len(finer) <= _STOPS_ON_A_LINE, ever_finer)][-1]
        lines.append(places)
    return lines


def states_to_draw(scene: Scene, grid: list[Places], lines: list[Places]) -> list[State]:
    states = [list(state) for state in product(*grid)]
    for anchor in [scene.start, *scene.presets.values()]:
        for index, places in enumerate(lines):
            line = [[*anchor[:index], place, *anchor[index + 1 :]] for place in places]
            states += [state for state in line if state[index] not in grid[index]]
    return states


def _count_states(places: list[Places]) -> int:
    return math.prod(len(each) for each in places)


def _ever_finer(scene: Scene, index: int) -> Iterator[Places]:
    """Lists of places for one control, from the fewest that will do to the most that are of use."""
    control: Control = list(scene.controls.values())[index]
    required: Places = []
    for state in [scene.start, *scene.presets.values()]:
        if state[index] not in required:
            required.append(state[index])

    if isinstance(control, Slider):
        yield from _slider_places(control, required)
    elif isinstance(control, Spot):
        yield from _spot_places(scene, control, required)
    elif isinstance(control, Points):
        yield required
    else:
        yield [control.place_of(value) for value in control.stops]


def _slider_places(slider: Slider, required: list[int]) -> Iterator[Places]:
    """Each list has one stop more than the last: the roundest near the middle of the widest gap."""
    suggested = [slider.place_of(value) for value in slider.suggested]
    places = sorted({0, len(slider.stops) - 1, *required, *suggested})
    yield places
    # An animation usually moves fastest at first, so a gap between early steps counts for more.
    position: Callable[[int], float] = math.sqrt if isinstance(slider, Steps) else float
    while len(places) < min(len(slider.stops), EVERY_STATE + 1):
        gaps = [(low, high) for low, high in pairwise(places) if high - low > 1]
        low, high = max(gaps, key=lambda gap: position(gap[1]) - position(gap[0]))
        places = sorted([*places, _roundest_between(slider, low, high)])
        yield places


def _roundest_between(slider: Slider, low: int, high: int) -> int:
    """The place of the roundest stop in a gap's middle third. The most central wins a tie."""
    margin = max((high - low) // 3, 1)
    middle = (low + high) / 2
    candidates = range(low + margin, high - margin + 1)
    return min(candidates, key=lambda place: (_digits(slider.stops[place]), abs(place - middle)))


def _digits(value: float) -> float:
    """How many significant digits the value has, where a last digit of 5 counts as only a half."""
    digits = f"{abs(value):e}".partition("e")[0].replace(".", "").rstrip("0")
    return len(digits) - (0.5 if digits.endswith("5") else 0)


def _spot_places(scene: Scene, spot: Spot, required: Places) -> Iterator[Places]:
    """The middles of the squares of ever finer grids over the spot's panel."""
    scene.frame(scene.start)  # which sets the panel's limits
    panel = scene.canvas().panels[spot.panel or 0]
    from_panel_to_data = panel.transAxes - panel.transData
    for side in _SPOT_GRID_SIDES:
        middles = list(product((np.arange(side) + 0.5) / side, repeat=2))
        points = from_panel_to_data.transform(middles).round(9).tolist()
        yield required + [[point] for point in points if [point] not in required]
