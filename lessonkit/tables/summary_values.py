"""Find the rows that have no summary's label, but are exactly the sum or the mean of other rows.

"Exactly" means to the row's last digit. Small numbers agree like that all the time, as 1 + 2 + 3
does with 6, so an agreement counts only if it runs to several digits.
"""

from typing import NamedTuple

import numpy as np

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.table import Mask

_MOST_DECIMAL_PLACES = 9
_FEWEST_PARTS = 3  # in a sum or a mean: each Fibonacci number is the sum of the two before it
_MOST_ROWS_AT_AN_EDGE = 3
_GROUP_SIZES = (30, 1000)  # the small groups are tried first, since that is quicker
_COLUMNS_FOR_GROUPS = 8

# The digits that must agree, over all of a row's columns.
_DIGITS_AT_AN_EDGE = 5
_DIGITS_IN_A_GROUP = 1.5
_DIGITS_IN_ALL_GROUPS = 6
_DWARFS = 5  # a sum that is this many times its largest part is no coincidence, however short


class Findings(NamedTuple):
    """Rows that are summaries, and rows that may be, by their index among the rows of data."""

    certain: set[int]
    doubtful: set[int]


class _Match(NamedTuple):
    """How one row compares with some others. Each array has an entry for each of its numbers."""

    is_sum: Mask
    is_summary: Mask  # it is their sum, their mean or their count
    dwarfs: Mask  # it is their sum, and far larger than any of them
    digits: float  # how many agree


def agrees(numbers: Array, results: Array) -> Mask:
    """Where each number is the result, to the number's last digit."""
    return np.abs(numbers - results) <= 0.501 * _last_digit(numbers) + 1e-12 * np.abs(numbers)


def find_by_value(values: Array, rows: Integers) -> Findings:
    """The summaries among these rows of `values`. Only a total at an edge can be certain."""
    found = Findings(set(), set())
    if values.size == 0:
        return found
    with np.errstate(all="ignore"):  # huge numbers overflow, and then simply don't agree
        for direction in (1, -1):
            in_order = _without(rows, found.certain)[::direction]
            if _ends_with_its_total(values, in_order):
                found.certain.add(int(in_order[-1]))
        for direction in (1, -1):
            in_order = _without(rows, found.certain | found.doubtful)[::direction]
            found.doubtful.update(_summaries_of_groups(values[:, :_COLUMNS_FOR_GROUPS], in_order))
        for direction in (1, -1):
            in_order = _without(rows, found.certain | found.doubtful)[::direction]
            found.doubtful.update(_summaries_at_the_end(values, in_order))
    return found


def _without(rows: Integers, unwanted: set[int]) -> Integers:
    return rows[~np.isin(rows, list(unwanted))] if unwanted else rows


def _ends_with_its_total(values: Array, rows: Integers) -> bool:
    """Is the last of these rows the sum of all the others, in several columns?"""
    if len(rows) <= _FEWEST_PARTS:
        return False
    is_part = np.zeros(len(values), bool)
    is_part[rows[:-1]] = True
    sums = np.array([np.nansum(column[is_part]) for column in values.T])
    if agrees(values[rows[-1]], sums).sum() < 2:  # this is quicker than comparing in full
        return False
    match = _compare(values, rows[-1], rows[:-1])
    in_several = match.is_sum.sum() >= max(2, len(match.is_sum) / 2)
    return bool(match.dwarfs.sum() >= 2 or (in_several and match.digits >= _DIGITS_AT_AN_EDGE))


def _summaries_at_the_end(values: Array, rows: Integers) -> list[int]:
    """The last few of these rows, if each is a sum or a mean of all that come before them."""
    for count in range(1, min(_MOST_ROWS_AT_AN_EDGE, len(rows) - _FEWEST_PARTS) + 1):
        last_rows = rows[-count:].tolist()
        if all(_sums_up(values, row, rows[:-count]) for row in last_rows):
            return last_rows
    return []


def _sums_up(values: Array, row: int, parts: Integers) -> bool:
    # One column is enough to rule out nearly every row, and is far quicker than all of them.
    if not _compare(values[:, :1], row, parts).is_summary.all():
        return False
    match = _compare(values, row, parts)
    is_exact = match.digits >= _DIGITS_AT_AN_EDGE or match.dwarfs.any()
    return bool(match.is_summary.all() and is_exact)


def _summaries_of_groups(values: Array, rows: Integers) -> list[int]:
    """Those of these rows that each sum up the rows since the one before."""
    for start in (0, 1):  # the first row may be a grand total
        found = []
        digits = 0.0
        while group := _first_group(values, rows[start:]):
            found.append(int(rows[start + group.size]))
            digits += group.digits
            start += group.size + 1
        if digits >= _DIGITS_IN_ALL_GROUPS:
            return found
    return []


class _Group(NamedTuple):
    """Some rows that are followed by their summary."""

    size: int
    digits: float  # how many of the summary's agree


def _first_group(values: Array, rows: Integers) -> _Group | None:
    """The fewest rows from the start of `rows` that the next row sums up, if there are such."""
    for most in _GROUP_SIZES:
        window = values[rows[: most + 1]]
        sums = np.nancumsum(window, axis=0)[:-1]
        means = sums / np.cumsum(~np.isnan(window), axis=0)[:-1]
        following = window[1:]
        may_agree = agrees(following, sums) | agrees(following, means) | np.isnan(following)
        is_new = np.zeros(len(window), bool)  # a row that repeats an example sums nothing up
        is_new[np.unique(window, axis=0, return_index=True)[1]] = True
        for size in np.flatnonzero(may_agree.all(axis=1) & is_new[1:]) + 1:
            # The more rows we have tried, the more digits it takes to rule out a coincidence.
            digits = _compare(values, rows[size], rows[:size]).digits - np.log10(size)
            if digits >= _DIGITS_IN_A_GROUP:
                return _Group(int(size), digits)
    return None


def _compare(values: Array, row: int, part_rows: Integers) -> _Match:
    """Compare one row of `values` with some others, in the columns where it has a number."""
    filled = ~np.isnan(values[row])
    numbers = values[row, filled]
    parts = values[np.ix_(part_rows, filled)].T  # each row of this is a column of the table
    counts = np.sum(~np.isnan(parts), axis=1)
    parts = np.where(np.isnan(parts), 0, parts)
    sums = parts.sum(axis=1)
    is_sum = agrees(numbers, sums)
    is_mean = agrees(numbers, sums / counts)

    digits = np.zeros(len(numbers))
    dwarfs = np.zeros(len(numbers), bool)
    for column in np.flatnonzero(is_sum | is_mean):
        number = numbers[column]
        largest = np.abs(parts[column]).max()
        if _is_unremarkable(number, parts[column]):
            continue
        # A mean's first digits are those that all its parts share, so they prove nothing.
        scale = abs(number) if is_sum[column] else parts[column][parts[column] != 0].std()
        digits[column] = np.log10(max(scale / _last_digit(number), 1))
        dwarfs[column] = is_sum[column] and abs(number) >= _DWARFS * largest

    is_summary = is_sum | is_mean | (numbers == counts)
    return _Match(is_sum, is_summary, dwarfs, _independent_digits(digits, parts))


def _is_unremarkable(number: float, parts: Array) -> bool:
    """Would an ordinary row have this number, even though it is the parts' sum or mean?"""
    has_few_parts = np.count_nonzero(parts) < _FEWEST_PARTS
    # In a series that doubles, such as 1, 1, 2, 4, 8, each number is the sum of those before it.
    doubles = np.isclose(abs(number), 2 * np.abs(parts).max(), rtol=0.02, atol=0)
    return bool(has_few_parts or doubles or number in parts)


def _independent_digits(digits: Array, parts: Array) -> float:
    """Add up the columns' digits, but count once a quantity that is given in two units."""
    counted: list[int] = []
    for column in np.argsort(-digits)[: min(np.count_nonzero(digits), _COLUMNS_FOR_GROUPS)]:
        correlations = [np.corrcoef(parts[column], parts[other])[0, 1] for other in counted]
        if all(abs(correlation) < 0.999 for correlation in correlations):
            counted.append(column)
    return float(digits[counted].sum())


def _last_digit(numbers: Array) -> Array:
    """What each number's last digit is worth: 0.01 for 2.25, and 1 for 300."""
    places = sum(np.round(numbers, place) != numbers for place in range(_MOST_DECIMAL_PLACES))
    return np.power(0.1, places)
