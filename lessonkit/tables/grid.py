"""A file's cells as text, by row and by column. plain_csv.py has a quicker form of the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from lessonkit.tables.dataset import Array

Cells = NDArray[np.object_]  # of strings


@dataclass(eq=False)
class ColumnText:
    """One column's cells. Making a string of each is slow, so it waits until they are needed."""

    get_cells: Callable[[], Cells]
    sample: Cells  # the first cells, or all of them
    plain_numbers: Array | None = None  # if every cell is already known to be one, such as -1.5

    @classmethod
    def of(cls, cells: Cells) -> "ColumnText":
        return cls(lambda: cells, sample=cells)

    @cached_property
    def cells(self) -> Cells:
        return self.get_cells()


class Grid(Protocol):
    """The rows that hold anything, by their number in a spreadsheet. None ends with a blank."""

    is_rectangular: bool  # as it was saved, with any blanks at the ends of its rows

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[int]: ...

    def __getitem__(self, number: int, /) -> list[str]: ...

    def __delitem__(self, number: int, /) -> None: ...

    def copies_of(self, wanted: list[str]) -> list[int]:
        """The numbers of the rows that have just these cells."""

    def columns(self) -> list[ColumnText]:
        """Each column, with empty cells where a row stops short."""


class SplitGrid(dict[int, list[str]]):
    """A `Grid` whose rows have all been split into cells. Any file can be read into one."""

    is_rectangular = False

    def copies_of(self, wanted: list[str]) -> list[int]:
        return [number for number, row in self.items() if row == wanted]

    def columns(self) -> list[ColumnText]:
        width = max(map(len, self.values()))
        cells = np.full((len(self), width), "", object)
        for padded, row in zip(cells, self.values()):
            padded[: len(row)] = row
        return [ColumnText.of(column) for column in cells.T]


def without_trailing_blanks(row: list[str]) -> list[str]:
    """Shorten the row in place, and return it."""
    while row and not row[-1]:
        row.pop()
    return row
