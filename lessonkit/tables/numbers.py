"""Read cells as numbers, however they are spelt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.table import Stored

MISSING = {"", "?", "na", "n/a", "n.a.", "nan", "null", "missing", "<na>", "\\n"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?"}

_MARK = re.compile(r"[.,]\d")
_SIGN = re.compile(r"[A-Z]{0,2}\$|[€£¥₹%]|^(?:CHF|EUR|GBP|USD|Rs\.?|kr\.?)(?=\s)")
_ENDING = re.compile(r"\d ?((?:°|[^\W\d])\D{0,9})$")
_NUMBER = {
    point: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{group} '’]\d{{3}})+|\d+)([{point}]\d*)?|[{point}]\d+)"
        r"([eE][+-]?\d+)?"
    )
    for point, group in (".,", ",.")
}


def numbers(cells: Sequence[str], point: str, unit: str = "") -> Array:
    """Each cell's value, given the decimal mark and the unit, or NaN if it isn't a number."""
    ours = str.maketrans(dict.fromkeys(".,'’ ") | {point: "."})

    def value(cell: str) -> float:
        if not unit and (point == "." or isinstance(cell, Stored)) and "_" not in cell:
            try:
                return float(cell)
            except ValueError:
                pass
        bare = " ".join(cell.replace(unit, "").replace("−", "-").split())
        fits = unit in cell and _NUMBER[point].fullmatch(bare)
        return float(bare.translate(ours)) if fits else np.nan

    values: Array = np.empty(0)
    if point == "." and not unit and any(cells):
        with suppress(ValueError):  # most columns hold plain numbers and nothing else
            values = np.loadtxt(cells, comments=None, ndmin=2)
    if values.shape != (len(cells), 1):  # loadtxt skips blanks, and splits at spaces
        values = np.array([value(cell) for cell in cells], float)
    return np.where(np.isfinite(values), values, np.nan).ravel()


def unit_of(cells: Sequence[str]) -> str:
    """A sign such as $ or % that most cells have, or an ending such as cm that nearly all do."""
    sample = [cell for cell in islice(filter(None, cells), 1000) if any(map(str.isdigit, cell))]
    endings = Counter(found[1] for cell in sample if (found := _ENDING.search(cell)))
    signs = Counter(found[0] for cell in sample if (found := _SIGN.search(cell)))
    units = [sign for sign in signs if 2 * signs[sign] > len(sample)]
    units += [ending for ending in endings if endings[ending] > max(0.8 * len(sample), 1)]
    return units[0] if units else ""


def marked(cells: Iterable[str]) -> Iterator[str]:
    """The cells that were typed with a point or a comma."""
    return (cell for cell in cells if not isinstance(cell, Stored) and _MARK.search(cell))


def decimal_mark(cells: Sequence[str]) -> str:
    """The mark that makes more cells numbers; "?" if it matters and we can't tell, or else ""."""
    sample = list(islice(marked(cells), 1000))
    unit = unit_of(sample)
    point, comma = (np.isfinite(numbers(sample, mark, unit)).sum() for mark in ".,")
    if 2 * max(point, comma) <= len(sample):
        return ""
    return "?" if point == comma else "." if point > comma else ","
