"""Find the rows that sum up other rows. Their values give them away, in any language."""

import re

import numpy as np

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.table import Column

_EDGE = 8  # a table's summaries, and the notes that go with them, lie this near its foot or top
_ROUNDING = 5e-3  # a total may have been taken before its parts were rounded
_UNLIKELY = 1e-4  # we take nothing out that chance would give more often than this
_LABEL = re.compile(r"(grand |sub-?)?(totals?|sum|mean|average|median):?", re.I)


def summary_rows(columns: list[Column]) -> list[int]:
    """Their places, counting from 0."""
    first = columns[0].cells
    left = places = np.arange(len(first))
    if numeric := [column.numbers for column in columns if column.numbers is not None]:
        values = np.column_stack(numeric[:8])
        # A run of rows has the same labels and gaps. A summary usually begins a new one.
        looks = [c.cells if c.numbers is None else np.isnan(c.numbers) for c in columns]
        runs = np.cumsum(np.any([look != np.roll(look, 1) for look in looks], axis=0))
        for _ in ("downwards", "upwards"):
            left = np.delete(left, _after_groups(values[left], runs[left]))[::-1]
        for _ in ("foot", "top"):
            left = np.delete(left, _at_the_end(values[left]))[::-1]
    # A label helps where the figures are out of date.
    labelled = [k for k in places[-_EDGE:] if _LABEL.fullmatch(first[k])]
    alone = [k for k in labelled if np.sum(first == first[k]) == 1]
    return sorted({*np.delete(places, left), *alone})


def _after_groups(values: Array, runs: Integers) -> list[int]:
    """Rows that each sum up those since the one before, and any count or spread beneath each."""
    found, start, chance = [], 0, 1.0
    while start + 1 < len(values):
        luck, first, summary = _next_group(values, runs, start, trusted=chance <= 0.01)
        if luck > 0.3:
            break
        found += [*range(start, first), summary]
        start, chance = summary + 1, chance * luck
    if start > len(values) - _EDGE and chance < _UNLIKELY:
        return [*found, *range(start, len(values))]
    return found if chance < _UNLIKELY**2 else []


def _next_group(values: Array, runs: Integers, start: int, trusted: bool) -> tuple[float, int, int]:
    """The likeliest group from `start` on: the chance of a fluke, its first row and its summary."""
    readings = []
    for first in range(start, len(values) - 1)[:4]:  # up to three rows may come before a group
        window = slice(first, first + 1000)
        new_run = np.diff(runs[window]) != 0
        sizes = np.arange(1, len(new_run) + 1)
        # The more places we try, and the less likely they look, the likelier a fluke is.
        tries = np.where(new_run, new_run.cumsum(), 10 * sizes) * 4 ** (first - start)
        lucks = tries * _chances(values[window], sizes, sizes)
        if not trusted:
            lucks[:2] = 1  # repeats, and 1 + 2 = 3, are too common to be our first evidence
        readings.append((lucks.min(), first, first + sizes[lucks.argmin()]))
        if lucks.min() < 0.01:
            break
    return min(readings)


def _at_the_end(values: Array) -> list[int]:
    """The last few rows, if one of them sums up all the rest."""
    last = np.arange(len(values) - min(_EDGE, len(values) // 3), len(values))
    sizes, places = (last[k] for k in np.triu_indices(len(last)))
    luck = _chances(values, sizes, places)
    return [*range(sizes[luck.argmin()], len(values))] if any(luck < _UNLIKELY) else []


def _chances(values: Array, sizes: Integers, places: Integers) -> Array:
    """Roughly how often row `place` would be so near the first `size` rows' totals or means."""
    rows, above = values[places], values[sizes - 1]
    sums = np.nancumsum(values, axis=0)[sizes - 1]
    counts = np.cumsum(~np.isnan(values), axis=0)[sizes - 1].clip(1)
    most, least = np.fmax.accumulate(values)[sizes - 1], np.fmin.accumulate(values)[sizes - 1]
    last_figure = 0.51 * 0.1 ** sum(rows.round(k) != rows for k in range(9))

    total = np.abs(rows - sums) <= _ROUNDING * np.abs(rows)
    mean = np.abs(rows - sums / counts) <= last_figure
    miss = np.maximum(total * np.abs(rows - sums), last_figure)
    beyond = total * np.maximum(rows - most, least - rows).clip(0)  # as ordinary rows seldom are
    chance = miss / np.maximum((most - least) / 4 + beyond * counts**2, miss)
    chance[(rows == above) | np.isclose(rows, 2 * above, rtol=0.1)] = 1  # as in 1, 2, 4, 8
    chance[~(total | mean)] = 10  # a column that is neither counts against the row
    return chance.prod(axis=1, where=~np.isnan(rows))
