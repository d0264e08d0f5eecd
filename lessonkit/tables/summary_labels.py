"""Find the rows whose label, such as "Total" or "Std dev", says that they are summaries.

The same words can be ordinary categories: a rating may be "average", a knee replacement "total",
and a student "Max". So a label's place in the table, or the row's numbers, must bear it out.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.summary_values import Findings, agrees
from lessonkit.tables.table import Column, Mask
from lessonkit.tables.text import normalise

_Formula = Callable[[Array], Any]

_TOTAL = r"totals?|sum|totale|totaal|somme|summe|gesamt|insgesamt|suma|razem|σ|∑"
_SUBTOTAL = r"(grand |sub[- ]?)totals?"
_MEAN = r"mean|avg|moyenne|mittelwert|durchschnitt|promedio"
_DEVIATIONS: list[_Formula] = [np.std, partial(np.std, ddof=1)]
_VARIANCES: list[_Formula] = [np.var, partial(np.var, ddof=1)]


class _Statistic(NamedTuple):
    pattern: str  # for its labels, once normalised
    formulas: list[_Formula]  # the ways in which it is worked out
    is_everyday: bool = False  # its labels often mean something else


_STATISTICS = [
    _Statistic(f"{_TOTAL}|{_SUBTOTAL}", [np.sum, np.mean]),  # a row of totals often averages rates
    _Statistic(_MEAN, [np.mean]),
    _Statistic(r"median", [np.median]),
    _Statistic(r"std|st(d|andard)?\.? ?dev(iation)?", _DEVIATIONS),
    _Statistic(r"variance", _VARIANCES),
    _Statistic(rf"all|overall|.+ ({_TOTAL})|({_TOTAL}) .+", [np.sum, np.mean], is_everyday=True),
    _Statistic(rf"averages?|.+ (average|{_MEAN})|(average|{_MEAN}) .+", [np.mean], True),
    _Statistic(r"min(imum)?|lowest", [np.min], is_everyday=True),
    _Statistic(r"max(imum)?|highest", [np.max], is_everyday=True),
    _Statistic(r"range", [np.ptp], is_everyday=True),
    _Statistic(r"s\.?d", _DEVIATIONS, is_everyday=True),
    _Statistic(r"var", _VARIANCES, is_everyday=True),
    _Statistic(r"count|n", [len], is_everyday=True),
]
_ANY_STATISTIC = re.compile("|".join(statistic.pattern for statistic in _STATISTICS))

_FEWEST_IN_A_CATEGORY = 3
_FEWEST_NUMBERS_AS_PROOF = 3  # fewer than this can agree with an everyday word by coincidence
_COLUMNS_CHECKED = 8


class _Label(NamedTuple):
    """A label that names a statistic, and the rows that have it in one column."""

    text: str
    statistic: _Statistic
    rows: list[int]


def find_by_label(columns: list[Column], values: Array, is_note: Mask) -> Findings:
    """The rows that have a summary's label, in a column where it is not an ordinary category.

    `values` has the table's numbers, and `is_note` marks the rows that have none.
    """
    found = Findings(set(), set())
    for column in columns:
        # A "Mean" among notes beside the table says nothing about the row that it is in.
        is_beside_the_table = column is not columns[0] and column.missing.mean() > 0.5
        if not is_beside_the_table:
            in_column = _find_in_column(column, values[:, :_COLUMNS_CHECKED], is_note)
            found.certain.update(in_column.certain)
            found.doubtful.update(in_column.doubtful)
    return found


def _find_in_column(column: Column, values: Array, is_note: Mask) -> Findings:
    found = Findings(set(), set())
    labels = _labels_in(column)
    if not labels:
        return found
    is_example = ~is_note
    for label in labels:
        is_example[label.rows] = False
    examples = np.flatnonzero(is_example)
    if len(examples) == 0:  # the statistics are the column's categories
        return found

    def is_alone_at_an_edge(label: _Label) -> bool:
        return len(label.rows) == 1 and not examples[0] < label.rows[0] < examples[-1]

    groups = np.split(examples, np.flatnonzero(np.diff(examples) > 1) + 1)
    neighbours = _Neighbours(values, groups)
    has_several_at_the_edges = sum(map(is_alone_at_an_edge, labels)) > 1
    is_among_numbers = column.numbers is not None
    for label in labels:
        is_plain = not label.statistic.is_everyday
        if re.fullmatch(_SUBTOTAL, label.text) or _numbers_bear_out(label, neighbours):
            found.certain.update(label.rows)
        elif is_alone_at_an_edge(label):
            is_certain = is_plain or is_among_numbers or has_several_at_the_edges
            (found.certain if is_certain else found.doubtful).update(label.rows)
        elif is_plain and (is_among_numbers or len(label.rows) < _FEWEST_IN_A_CATEGORY):
            found.doubtful.update(label.rows)
    return found


def _labels_in(column: Column) -> list[_Label]:
    has_words = ~column.missing
    if column.numbers is not None:
        has_words &= np.isnan(column.numbers)
    if not has_words.any():
        return []
    texts = {cell: normalise(cell).rstrip(":. ") for cell in set(column.cells[has_words])}
    texts = {cell: text for cell, text in texts.items() if _ANY_STATISTIC.fullmatch(text)}
    if not texts:
        return []

    rows_with = defaultdict(list)
    for row, cell in enumerate(column.cells):
        if cell in texts:
            rows_with[texts[cell]].append(row)
    return [_Label(text, _statistic_named(text), rows) for text, rows in rows_with.items()]


def _statistic_named(text: str) -> _Statistic:
    return next(statistic for statistic in _STATISTICS if re.fullmatch(statistic.pattern, text))


class _Neighbours:
    """The numbers of the examples, which the labelled rows divide into groups."""

    def __init__(self, values: Array, groups: list[Integers]) -> None:
        self.values = values
        self._groups = groups
        self._starts = np.array([group[0] for group in groups])
        self._all = values[np.concatenate(groups)]

    def of(self, row: int) -> list[Array]:
        """What this row may sum up: a group next to it, or from an edge the whole table."""
        beneath = int(np.searchsorted(self._starts, row))
        nearest = self._groups[max(beneath - 1, 0) : beneath + 1]
        candidates = [self.values[group] for group in nearest]
        is_at_an_edge = len(nearest) == 1
        return [*candidates, self._all] if is_at_an_edge else candidates


def _numbers_bear_out(label: _Label, neighbours: _Neighbours) -> bool:
    """Does every row with this label hold the statistic that the label names?"""
    agreeing = 0
    for row in label.rows:
        numbers = neighbours.values[row]
        filled = np.sum(~np.isnan(numbers))
        in_row = max(_count_agreeing(numbers, label.statistic, rows) for rows in neighbours.of(row))
        if in_row <= filled * 2 / 3:
            return False
        agreeing += in_row
    return agreeing >= _FEWEST_NUMBERS_AS_PROOF


def _count_agreeing(numbers: Array, statistic: _Statistic, rows: Array) -> int:
    """How many of a row's numbers are this statistic of these other rows."""
    count = 0
    for number, column in zip(numbers, rows.T):
        parts = column[~np.isnan(column)]
        if len(parts) > 1:
            results = np.array([formula(parts) for formula in statistic.formulas])
            count += bool(agrees(np.array(number), results).any())
    return count
