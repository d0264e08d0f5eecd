"""What is asked of a file, and what has been found out about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from lessonkit.tables.dataset import Array, Integers
from lessonkit.tables.grid import Cells, ColumnText
from lessonkit.tables.text import normalise

Mask = NDArray[np.bool_]
Kind = Literal["numbers", "categories", "unused"]  # the ways to read a column
ValuesByColumn = Mapping[str, Sequence[float]]  # such as {"age": [-999]}

Rows = dict[int, list[str]]  # a few of a `Grid`'s rows, by number


class WorkbookNumber(str):
    """A cell that a workbook stored as a number, written out. Its decimal mark is a point."""


@dataclass(eq=False)
class Column:
    """One column of the table. Each array has an entry for every row of data."""

    name: str
    text: ColumnText
    missing: Mask
    numbers: Array | None  # None for a column of categories; NaN where a cell is not a number
    unit: str  # such as "$" or "cm", or else ""
    has_ambiguous_mark: bool  # as in 1,234, where the comma may or may not group thousands
    contradicts_decimal: bool  # its numbers have the other mark than the one that was given
    why_unused: str = ""  # if there is a reason, the column is a feature only when asked for

    @property
    def cells(self) -> Cells:
        """The cells as they were typed. For a long column of numbers, they take time to make."""
        return self.text.cells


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
    leave_out_rows: Sequence[int] = ()
    keep_rows: Sequence[int] = ()
    missing_codes: ValuesByColumn | None = None
    keep_values: ValuesByColumn | None = None
    kinds: dict[str, Kind] = field(default_factory=dict)  # those chosen, by normalised name

    # What has been found.
    sheets: list[str] = field(default_factory=list)  # empty unless the file is a workbook
    sheet_was_guessed: bool = False
    top_rows: Rows = field(default_factory=dict)  # those among which the header is looked for
    summary_rows: list[int] = field(default_factory=list)  # by number, whether or not they are kept
    doubtful_rows: Rows = field(default_factory=dict)  # those that may be summaries, if unsettled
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


def values_for(option: ValuesByColumn | None, name: str) -> list[float]:
    """The values that an option lists for the column of this name."""
    return [
        value
        for key, values in (option or {}).items()
        if normalise(key) == normalise(name)
        for value in as_list(values)
    ]
