"""What is asked of a file, and what has been found out about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.text import normalise

Mask = NDArray[np.bool_]
Cells = NDArray[np.object_]  # of strings
Kind = Literal["numbers", "labels", "unused"]  # the ways to read a column

# The rows that hold anything, by their number in a spreadsheet. No row ends with an empty cell.
Rows = dict[int, list[str]]


class WorkbookNumber(str):
    """A cell that a workbook stored as a number, written out. Its decimal mark is a point."""


@dataclass(eq=False)
class Column:
    """One column of the table. Each array has an entry for every row of data."""

    name: str
    cells: Cells  # as they were typed
    missing: Mask
    numbers: Array | None  # None for a column of labels; NaN where a cell is not a number
    unit: str  # such as "$" or "cm", or else ""
    has_ambiguous_mark: bool  # as in 1,234, where the comma may or may not group thousands
    why_unused: str = ""  # if there is a reason, the column is a feature only when asked for


@dataclass
class Table:
    """Each stage of reading fills in its part, so a picker can show how far a bad file got."""

    source: str  # the file's name, and the sheet's if there are several

    # The options of `load_file`. A separator, sheet or header of None is replaced by our guess.
    encoding: str | None = None
    separator: str | None = None  # None for a workbook, once that is read
    decimal: str | None = None
    sheet: str | None = None
    header: int | None = None
    labels: Sequence[str] = ()
    missing: Sequence[str | float] | None = None
    keep_totals: bool = False
    kinds: dict[str, Kind] = field(default_factory=dict)  # those chosen, by normalised name

    # What has been found.
    sheets: list[str] = field(default_factory=list)  # empty unless the file is a workbook
    top_rows: Rows = field(default_factory=dict)  # those among which the header is looked for
    summary_rows: list[int] = field(default_factory=list)  # by number, whether or not they are kept
    columns: list[Column] = field(default_factory=list)
    row_numbers: Integers = field(init=False)  # for each row of data, its number in the file
    notes: list[str] = field(default_factory=list)

    def column(self, name: str) -> Column:
        """The column of this name, whatever its spacing and letter case, or else a `ValueError`."""
        for column in self.columns:
            if normalise(column.name) == normalise(name):
                return column
        names = [column.name for column in self.columns]
        raise ValueError(f"There is no column {name!r}. Choose from {names}, or set header=.")


def as_list(option: Any) -> list[Any]:
    """The values of an option that takes a list, for which a student may pass one bare value."""
    return [option] if np.isscalar(option) else list(option)
