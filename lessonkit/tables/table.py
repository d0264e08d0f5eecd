"""What is asked of a file, and what has been found out about it."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessonkit.tables.dataset import Array, Integers

Mask = NDArray[np.bool_]
Rows = dict[int, list[str]]  # those that hold anything, by their number in a spreadsheet


class Stored(str):
    """A workbook's own number, written out. It is in no doubt about its decimal mark."""


@dataclass(eq=False)
class Column:
    """`numbers` is None for labels. `doubt` says why it is no feature unless asked for."""

    name: str
    cells: NDArray[np.object_]
    missing: Mask
    numbers: Array | None
    unit: str
    ambiguous: bool  # about its decimal mark
    doubt: str = ""


@dataclass
class Table:
    """Each stage of reading fills in its part, so a picker can show how far a bad file got."""

    source: str
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header: int | None = None
    labels: Sequence[str] = ()
    missing: Sequence[str | float] | None = None
    keep_totals: bool = False
    kinds: dict[str, str] = field(default_factory=dict)  # by `plain` name: numbers, labels, unused
    sheets: list[str] = field(default_factory=list)
    top: Rows = field(default_factory=dict)
    totals: list[int] = field(default_factory=list)  # the rows that look like summaries
    columns: list[Column] = field(default_factory=list)
    row_numbers: Integers = field(init=False)
    notes: list[str] = field(default_factory=list)

    def column(self, name: str) -> Column:
        for column in self.columns:
            if plain(column.name) == plain(name):
                return column
        names = [column.name for column in self.columns]
        raise ValueError(f"There is no column {name!r}. Choose from {names}, or set header=.")


def plain(text: object) -> str:
    """Two names or labels are the same if they differ only in spaces and letter case."""
    return unicodedata.normalize("NFC", " ".join(str(text).split())).casefold()


def listed(things: Any) -> list[Any]:
    return [things] if np.isscalar(things) else list(things)


def some(things: Sequence[object], write: Callable[[object], str] = repr) -> str:
    return ", ".join([*map(write, things[:6]), *["…"] * (len(things) > 6)])
