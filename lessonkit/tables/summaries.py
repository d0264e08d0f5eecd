"""Find the rows that sum up other rows. Their values give them away, in any language.

An ordinary row can match a total or a mean by coincidence. So each match is given a *chance*: a
rough probability of so close a match in ordinary data. The smaller it is, the surer we are.

Rows are known here by their index among the rows of data, counting from 0.
"""

import re
from typing import NamedTuple

import numpy as np

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.table import Cells, Column

_COLUMNS_EXAMINED = 8
_EDGE = 8  # a table's summaries, and the notes that go with them, lie this near its foot or top
_MOST_ROWS_BETWEEN_GROUPS = 3
_MOST_ROWS_IN_GROUP = 1000  # with its summary
_ROUNDING = 5e-3  # a total may have been taken before its parts were rounded

# Thresholds for a chance.
_PLAUSIBLE = 0.3  # above this, a match is not even considered
_CONVINCING = 0.01  # enough to stop looking for a better match
_UNLIKELY = 1e-4  # we take nothing out that coincidence would give more often than this

_SUMMARY_LABEL = re.compile(r"(grand |sub-?)?(totals?|sum|mean|average|median):?", re.IGNORECASE)


class _Group(NamedTuple):
    """Some rows, and the row beneath that seems to sum them up. The least group is the surest."""

    chance: float
    first_row: int
    summary_row: int


def find_summaries(columns: list[Column]) -> list[int]:
    """The indices, in order, of the rows that are totals or means, or are notes beside those."""
    by_value = _found_by_value(columns)
    by_label = _found_by_label(columns[0].cells)
    return sorted({*by_value, *by_label})


def _found_by_value(columns: list[Column]) -> list[int]:
    numeric = [column.numbers for column in columns if column.numbers is not None]
    if not numeric:
        return []
    values = np.column_stack(numeric[:_COLUMNS_EXAMINED])
    runs = _runs(columns)

    # Each search finds summaries beneath their rows. Reversing the rows then finds those above.
    every_row = np.arange(len(values))
    remaining = every_row
    for _ in ("downwards", "upwards"):
        found = _summaries_of_groups(values[remaining], runs[remaining])
        remaining = np.delete(remaining, found)[::-1]
    for _ in ("downwards", "upwards"):
        found = _summaries_at_the_foot(values[remaining])
        remaining = np.delete(remaining, found)[::-1]
    return np.delete(every_row, remaining).tolist()


def _found_by_label(first_column: Cells) -> list[int]:
    """Rows near the foot that alone have a label such as "Total", even with figures out of date."""
    found = []
    for row in range(len(first_column))[-_EDGE:]:
        label = first_column[row]
        if _SUMMARY_LABEL.fullmatch(label) and np.sum(first_column == label) == 1:
            found.append(row)
    return found


def _runs(columns: list[Column]) -> Integers:
    """For each row, the number of its run: a stretch of rows with the same labels and gaps."""
    starts_a_run = np.zeros(len(columns[0].cells), bool)
    for column in columns:
        appearance = column.cells if column.numbers is None else np.isnan(column.numbers)
        starts_a_run |= appearance != np.roll(appearance, 1)
    return np.cumsum(starts_a_run)


def _summaries_of_groups(values: Array, runs: Integers) -> list[int]:
    """Rows that each sum up those since the one before, and any count or spread beneath each."""
    found: list[int] = []
    start = 0
    chance_of_all = 1.0
    while start + 1 < len(values):
        group = _next_group(values, runs, start, allow_tiny=chance_of_all <= _CONVINCING)
        if group.chance > _PLAUSIBLE:
            break
        found += range(start, group.first_row)
        found.append(group.summary_row)
        start = group.summary_row + 1
        chance_of_all *= group.chance

    groups_reach_the_foot = start > len(values) - _EDGE
    if groups_reach_the_foot and chance_of_all < _UNLIKELY:
        return [*found, *range(start, len(values))]
    # Groups that stop part of the way down need stronger evidence.
    return found if chance_of_all < _UNLIKELY**2 else []


def _next_group(values: Array, runs: Integers, start: int, allow_tiny: bool) -> _Group:
    """The surest group that begins at row `start`, or just after it.

    A group of one or two rows counts only if `allow_tiny`: repeats, and 1 + 2 = 3, are too common
    to be our first evidence.
    """
    candidates = []
    for first_row in range(start, len(values) - 1)[: _MOST_ROWS_BETWEEN_GROUPS + 1]:
        window = slice(first_row, first_row + _MOST_ROWS_IN_GROUP)
        starts_a_run = np.diff(runs[window]) != 0
        sizes = np.arange(1, len(starts_a_run) + 1)

        # The more rows we try, the likelier a coincidence is. A summary usually starts a run, and
        # groups usually follow each other directly, so anything else counts as many tries.
        tries = np.where(starts_a_run, starts_a_run.cumsum(), 10 * sizes)
        tries *= 4 ** (first_row - start)
        chances = tries * _chances(values[window], sizes, summary_rows=sizes)
        if not allow_tiny:
            chances[:2] = 1

        best = _Group(chances.min(), first_row, first_row + sizes[chances.argmin()])
        candidates.append(best)
        if best.chance < _CONVINCING:
            break
    return min(candidates)


def _summaries_at_the_foot(values: Array) -> list[int]:
    """The last few rows, if one of them sums up all the rest."""
    most_found = min(_EDGE, len(values) // 3)
    last_rows = np.arange(len(values) - most_found, len(values))
    # Try each of these as the first row after the data, with each from there on as the summary.
    earlier, later = np.triu_indices(len(last_rows))
    sizes = last_rows[earlier]
    chances = _chances(values, sizes, summary_rows=last_rows[later])
    if not any(chances < _UNLIKELY):
        return []
    return list(range(sizes[chances.argmin()], len(values)))


def _chances(values: Array, sizes: Integers, summary_rows: Integers) -> Array:
    """For each i, the chance that row `summary_rows[i]` matches the first `sizes[i]` rows so well.

    Each column is compared with both the total and the mean of those rows.
    """
    candidates = values[summary_rows]
    last_in_group = sizes - 1
    sums = np.nancumsum(values, axis=0)[last_in_group]
    counts = np.cumsum(~np.isnan(values), axis=0)[last_in_group].clip(1)
    largest = np.fmax.accumulate(values)[last_in_group]
    smallest = np.fmin.accumulate(values)[last_in_group]

    decimal_places = sum(candidates.round(places) != candidates for places in range(9))
    rounding_error = 0.51 * 0.1**decimal_places
    distance_from_sum = np.abs(candidates - sums)
    is_total = distance_from_sum <= _ROUNDING * np.abs(candidates)
    is_mean = np.abs(candidates - sums / counts) <= rounding_error

    # A column's chance is the error of its match, over the spread of values it might have had.
    # A total outside its group's range is far stronger evidence, as ordinary rows seldom are.
    error = np.maximum(is_total * distance_from_sum, rounding_error)
    outside_range = is_total * np.maximum(candidates - largest, smallest - candidates).clip(0)
    spread = (largest - smallest) / 4 + outside_range * counts**2
    chances = error / np.maximum(spread, error)

    previous = values[last_in_group]
    repeats = candidates == previous
    doubles = np.isclose(candidates, 2 * previous, rtol=0.1)  # in 1, 2, 4, 8 each is near a total
    chances[repeats | doubles] = 1
    chances[~(is_total | is_mean)] = 10  # a column that is neither counts against the row
    return chances.prod(axis=1, where=~np.isnan(candidates))
