"""Spot the columns that would make poor features: identifiers, dates, free text and so on.

A column is an identifier or a date only if its name and its values both say so.
"""

import re
from collections import Counter

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.grid import Cells
from lessonkit.tables.limits import MOST_CLASSES
from lessonkit.tables.table import Column
from lessonkit.tables.text import normalise

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_OR_TIME = re.compile(
    r"\d+([-/.]\d+){2}"  # 2024-03-01, 1/3/24
    r"|\d+:\d\d"  # 9:30
    r"|\d{4}-\d\d$"  # 2024-03
    rf"|(\d+[- ])?{_MONTH}[- ]\d",  # 1 March 2024, Mar-24
    re.IGNORECASE,
)
_NAME_OF_A_DATE = re.compile(
    r".*(date|datum|fecha|time|day|week|month|year|period|when).*|dob|.*[ _](at|on)", re.IGNORECASE
)
_NAME_OF_A_NUMBERED_DATE = re.compile(r"(.*[ _])?(date|timestamp)|date[ _].*", re.IGNORECASE)
_NUMBERED_DATES = [
    (20_000, 60_000),  # a spreadsheet's days since 1900
    (1800_01_01, 2200_01_01),  # the year, month and day run together
    (1e8, 1e19),  # seconds since 1970, or parts of a second
]

_NAME_OF_AN_IDENTIFIER = re.compile(
    r".*[a-z]I[Dd]"  # CustomerId, but not "acid"
    r"|(?i:(.*[ _.-])?id|id[ _].*)"
    r"|(?i:row[ _.]?names?|unnamed: 0|\.\.\.1)"  # as R, pandas and readr call a file's row names
)
# These may also name a measurement, such as a price index or nitric oxide.
_NAME_OF_A_COUNTER = re.compile(r"index|row|#|(.*[ _.])?(no|nr)\.?", re.IGNORECASE)

_HOLDS_DATES = "it holds dates or times"
_NEVER_VARIES = "it never varies"


def why_unused(column: Column, heading: str, is_in_the_corner: bool) -> str:
    """A reason not to use this column as a feature, in words for a note, or "" if there is none.

    `heading` is its name in the file, if it has one. It is in the corner if it is the first column
    of a table that has a header, which is where R and pandas write the names of rows.
    """
    present = ~column.missing
    if present.sum() < len(present) / 2:
        return "most of it is missing" if present.any() else "it is empty"
    if column.numbers is None:
        return _why_categories_are_unused(heading, column.cells[present])

    if np.ptp(column.numbers[present]) == 0:
        return _NEVER_VARIES
    values = column.numbers[present & ~np.isnan(column.numbers)]
    if len(values) < 2:
        return ""
    if not heading:
        are_row_names = is_in_the_corner and _are_whole(values) and _seldom_repeat(values)
        if are_row_names or _count_the_rows(values):
            return "it has no name, and looks like row numbers"
    if _NAME_OF_A_NUMBERED_DATE.fullmatch(heading) and _are_dates(values):
        return _HOLDS_DATES
    return "it looks like an identifier" if _is_an_identifier(heading, values) else ""


def _why_categories_are_unused(heading: str, cells: Cells) -> str:
    counts = Counter(cells)
    if _NAME_OF_A_DATE.fullmatch(heading):
        dates = sum(count for cell, count in counts.items() if _DATE_OR_TIME.match(cell))
        if dates > len(cells) / 2:
            return _HOLDS_DATES

    different = len({normalise(cell) for cell in counts})
    seldom_repeat = different > 3 and different > len(cells) / 2
    if seldom_repeat or different > MOST_CLASSES:
        return f"with {different:,} different values, it looks like names or free text"
    return _NEVER_VARIES if different == 1 else ""


def _are_dates(values: Array) -> bool:
    middle = np.median(values)
    return any(first <= middle <= last for first, last in _NUMBERED_DATES)


def _is_an_identifier(heading: str, values: Array) -> bool:
    if _NAME_OF_A_COUNTER.fullmatch(heading):
        return _count_the_rows(values)
    if _NAME_OF_AN_IDENTIFIER.fullmatch(heading) and _are_whole(values):
        seldom_fall = np.mean(np.diff(values) >= 0) >= 0.9  # as with each patient's visits in turn
        return bool(seldom_fall or _seldom_repeat(values))
    return False


def _count_the_rows(values: Array) -> bool:
    """Do these go up in ones, either in some order, or in this order but for a few breaks?"""
    in_some_order = np.all(np.diff(np.sort(values)) == 1)
    in_this_order = np.mean(np.diff(values) == 1) >= 0.8
    return _are_whole(values) and bool(in_some_order or in_this_order)


def _are_whole(values: Array) -> bool:
    return bool(np.all(values % 1 == 0) and values.min() >= 0)


def _seldom_repeat(values: Array) -> bool:
    return len(np.unique(values)) >= len(values) / 2
