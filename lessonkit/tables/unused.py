"""Spot the columns that would make poor features: identifiers, dates, free text and so on."""

import re
from collections import Counter

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.limits import MOST_CLASSES
from lessonkit.tables.table import Cells, Column
from lessonkit.tables.text import normalise

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_OR_TIME = re.compile(
    r"\d+([-/.]\d+){2}"  # 2024-03-01, 1/3/24
    r"|\d+:\d\d"  # 9:30
    r"|\d{4}-\d\d$"  # 2024-03
    rf"|(\d+[- ])?{_MONTH}[- ]\d",  # 1 March 2024, Mar-24
    re.IGNORECASE,
)
_NAME_OF_A_DATE = re.compile(r"(.*[ _])?(date|timestamp)|date[ _].*", re.IGNORECASE)
_NAME_OF_AN_IDENTIFIER = re.compile(
    r".*[a-z]I[Dd]"  # CustomerId, but not "acid"
    r"|(?i:(.*[ _.-])?id|id[ _].*|index|no\.?|nr\.?|#)"
    r"|(?i:row[ _.]?names?|unnamed: 0|\.\.\.1)"  # as R, pandas and readr call a file's row names
)
_FEWEST_RANKS = 20  # a shorter run of whole numbers may well be measurements

_HOLDS_DATES = "it holds dates or times"
_NEVER_VARIES = "it never varies"


def why_unused(column: Column) -> str:
    """A reason not to use this column as a feature, in words for a note, or "" if there is none."""
    present = ~column.missing
    if present.sum() < len(present) / 2:
        return "most of it is missing" if present.any() else "it is empty"
    if column.numbers is None:
        return _why_labels_are_unused(column.cells[present])
    return _why_numbers_are_unused(column.name, column.numbers[present])


def _why_labels_are_unused(cells: Cells) -> str:
    counts = Counter(cells)
    dates = sum(count for cell, count in counts.items() if _DATE_OR_TIME.match(cell))
    if dates > len(cells) / 2:
        return _HOLDS_DATES

    different = len({normalise(cell) for cell in counts})
    seldom_repeat = different > 3 and different > len(cells) / 2
    if seldom_repeat or different > MOST_CLASSES:
        return f"with {different:,} different values, it looks like names or free text"
    return _NEVER_VARIES if different == 1 else ""


def _why_numbers_are_unused(name: str, values: Array) -> str:
    if _NAME_OF_A_DATE.fullmatch(name):
        return _HOLDS_DATES
    if _are_ranks(values) or _NAME_OF_AN_IDENTIFIER.fullmatch(name):
        return "it looks like an identifier"
    return _NEVER_VARIES if np.ptp(values) == 0 else ""


def _are_ranks(values: Array) -> bool:
    """Are these the whole numbers from 0 or 1 upwards, once each, in any order?"""
    if len(values) < _FEWEST_RANKS or values.min() not in (0, 1):
        return False
    return all(np.diff(np.sort(values)) == 1)
