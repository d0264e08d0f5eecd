"""Read cells as numbers, however they are spelt: 1234.5, 1,234.5, 1.234,5, $5 or 5 cm."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.grid import Cells
from lessonkit.tables.table import WorkbookNumber
from lessonkit.tables.text import single_spaced

# What people, programs and spreadsheets' errors leave in place of a value, once normalised.
MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "null", "missing", "<na>", "\\n"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"}

AMBIGUOUS = "ambiguous"  # in place of a decimal mark, when a point and a comma fit equally well

_CELLS_SAMPLED = 1000
_MARK_BEFORE_A_DIGIT = re.compile(r"[.,]\d")
_CURRENCY_OR_PERCENT = re.compile(r"[A-Z]{0,2}\$|[€£¥₹%]|^(?:CHF|EUR|GBP|USD|Rs\.?|kr\.?)(?=\s)")
_UNIT_AFTER_A_DIGIT = re.compile(r"\d ?(?P<unit>(?:°|[^\W\d])\D{0,9})$")
_IN_BRACKETS = re.compile(r"[^\w(]{0,3}\(\W{0,2}\d[\d.,'’ ]*\W{0,2}\)\W{0,2}")  # (1,200) or $(5.50)


def _number_pattern(decimal_mark: str, thousands_mark: str) -> re.Pattern[str]:
    in_thousands = rf"[1-9]\d{{0,2}}([{thousands_mark} '’]\d{{3}})+"
    with_whole_part = rf"({in_thousands}|\d+)([{decimal_mark}]\d*)?"
    only_fraction = rf"[{decimal_mark}]\d+"
    exponent = r"[eE][+-]?\d+"
    return re.compile(rf"[+-]?({with_whole_part}|{only_fraction})({exponent})?")


# For each decimal mark: what a number looks like, and how to respell it for `float`.
_NUMBER = {
    ".": _number_pattern(decimal_mark=".", thousands_mark=","),
    ",": _number_pattern(decimal_mark=",", thousands_mark="."),
}
_RESPELLING = {
    ".": str.maketrans("", "", ",'’ "),
    ",": str.maketrans(",", ".", ".'’ "),
}


def parse_numbers(cells: Sequence[str] | Cells, decimal_mark: str, unit: str = "") -> Array:
    """Each cell's value, or NaN if it isn't a finite number with this decimal mark and unit."""
    values = None
    if decimal_mark == "." and not unit:
        values = parse_plain_numbers(cells)
    elif not unit and not any("." in cell for cell in cells):
        values = parse_plain_numbers([cell.replace(",", ".") for cell in cells])
    if values is None:
        values = np.array([_parse_cell(cell, decimal_mark, unit) for cell in cells], float)
    return np.where(np.isfinite(values), values, np.nan)


def unit_of(cells: Iterable[str]) -> str:
    """A sign such as $ that most cells have, an ending such as cm that nearly all do, or ""."""
    filled = islice(filter(None, cells), _CELLS_SAMPLED)
    sample = [cell for cell in filled if any(map(str.isdigit, cell))]

    signs = Counter(match[0] for match in map(_CURRENCY_OR_PERCENT.search, sample) if match)
    for sign, count in signs.items():
        if count > len(sample) / 2:
            return sign

    endings = Counter(match["unit"] for match in map(_UNIT_AFTER_A_DIGIT.search, sample) if match)
    for ending, count in endings.items():
        if count > 0.8 * len(sample) and count > 1:
            return ending
    return ""


def is_in_brackets(cell: str) -> bool:
    """Is this a number in brackets, which is how accountants write a negative one?"""
    return bool(_IN_BRACKETS.fullmatch(cell))


def cells_with_a_mark(cells: Iterable[str]) -> Iterator[str]:
    """The cells that were typed with a point or a comma before a digit."""
    for cell in cells:
        if not isinstance(cell, WorkbookNumber) and _MARK_BEFORE_A_DIGIT.search(cell):
            yield cell


def decimal_mark_of(cells: Iterable[str]) -> str | None:
    """The decimal mark that makes more of these cells numbers, or `AMBIGUOUS` in a tie.

    It is None if the mark doesn't matter: no cell has one, or few that do are numbers.
    """
    sample = list(islice(cells_with_a_mark(cells), _CELLS_SAMPLED))
    are_plain = parse_plain_numbers(sample) is not None
    if are_plain and not all(map(_NUMBER[","].fullmatch, sample)):
        return "."
    unit = unit_of(sample)
    numbers_with_point = np.isfinite(parse_numbers(sample, ".", unit)).sum()
    numbers_with_comma = np.isfinite(parse_numbers(sample, ",", unit)).sum()
    if max(numbers_with_point, numbers_with_comma) <= len(sample) / 2:
        return None
    if numbers_with_point == numbers_with_comma:
        return AMBIGUOUS
    return "." if numbers_with_point > numbers_with_comma else ","


def parse_plain_numbers(cells: Sequence[str] | Cells) -> Array | None:
    """The values, if every cell is a plain number, and else None. This is much the quicker way."""
    if not any(cells):
        return None
    try:
        values = np.loadtxt(cells, comments=None, ndmin=2)
    except ValueError:
        return None
    one_for_each_cell = values.shape == (len(cells), 1)  # loadtxt skips blanks and splits at spaces
    return values.ravel() if one_for_each_cell else None


def _parse_cell(cell: str, decimal_mark: str, unit: str) -> float:
    may_be_plain = not unit and (decimal_mark == "." or isinstance(cell, WorkbookNumber))
    if may_be_plain and "_" not in cell:  # float would take 154_5 for 1545
        try:
            return float(cell)
        except ValueError:
            pass
    if unit not in cell:
        return np.nan
    bare = single_spaced(cell.replace(unit, "").replace("\N{MINUS SIGN}", "-"))
    if not _NUMBER[decimal_mark].fullmatch(bare):
        return np.nan
    return float(bare.translate(_RESPELLING[decimal_mark]))
