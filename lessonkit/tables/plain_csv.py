"""A quick way to read a plain CSV file: one with no quotes in its data, and no ragged rows.

Most of the time that it takes to read a large file goes on making a string of each cell. Here the
lines are kept whole, and numpy reads the columns of numbers straight from them.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lessonkit.tables import csv_file
from lessonkit.tables.decimals import read_numbers
from lessonkit.tables.grid import Cells, ColumnText, without_trailing_blanks
from lessonkit.tables.limits import MOST_CELLS, MOST_COLUMNS
from lessonkit.tables.numbers import parse_plain_numbers

_ROWS_SAMPLED = 200
_MOST_LINES = MOST_CELLS // 2


class PlainGrid:
    """A `Grid` that splits a line into cells only when it is asked for that row."""

    is_rectangular = True

    def __init__(self, lines: dict[int, str], separator: str) -> None:
        self._lines = lines
        self._separator = separator

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[int]:
        return iter(self._lines)

    def __getitem__(self, number: int) -> list[str]:
        return without_trailing_blanks(self._split(self._lines[number]))

    def __delitem__(self, number: int) -> None:
        del self._lines[number]

    def copies_of(self, wanted: list[str]) -> list[int]:
        letter = max("".join(wanted))  # searching for one letter is far quicker than splitting
        likely = [number for number, line in self._lines.items() if letter in line]
        likely = [number for number in likely if wanted[0] in self._lines[number]]
        return [number for number in likely if self[number] == wanted]

    def columns(self) -> list[ColumnText]:
        lines = list(self._lines.values())
        samples = np.array([self._split(line) for line in lines[:_ROWS_SAMPLED]], object).T
        kinds = [object if parse_plain_numbers(sample) is None else float for sample in samples]
        try:
            arrays = self._load(lines, kinds)
        except ValueError:  # further down, a column of numbers has a gap or a word
            arrays = self._load(lines, [object] * len(kinds))

        columns = []
        for index, (array, sample) in enumerate(zip(arrays, samples)):
            get_cells = partial(self._cells_in_column, lines, index)
            if array.dtype == object:
                columns.append(ColumnText.of(np.array(list(map(str.strip, array)), object)))
            elif np.isfinite(array).all():
                columns.append(ColumnText(get_cells, sample, plain_numbers=array))
            else:  # numpy has read a word such as "NaN" or "inf"
                columns.append(ColumnText.of(get_cells()))
        return columns

    def _load(self, lines: list[str], kinds: Sequence[type]) -> list[np.ndarray]:
        """Each column, as an array of this kind."""
        if object not in kinds:
            return list(read_numbers(lines, self._separator).T.copy())
        fields = [(str(index), kind) for index, kind in enumerate(kinds)]
        records = np.loadtxt(
            lines, fields, comments=None, delimiter=self._separator, quotechar='"', ndmin=1
        )
        return [records[name].copy() for name, _ in fields]

    def _cells_in_column(self, lines: list[str], index: int) -> Cells:
        cells = [self._split(line)[index] for line in lines]
        return np.array(cells, object)

    def _split(self, line: str) -> list[str]:
        if '"' in line:  # only the first line can have quotes
            return next(csv_file.split(line, self._separator))
        return [cell.strip() for cell in line.split(self._separator)]


def read_if_plain(text: str, separator: str) -> PlainGrid | None:
    """The file's rows, or None unless it is plain and within the limits."""
    may_have_decimal_commas = separator != "," and "," in text
    if separator not in ",\t|" or may_have_decimal_commas:
        return None
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    has_quoted_data = text.rfind('"') > text.find("\n")
    if has_quoted_data:
        return None
    all_lines = text.split("\n", _MOST_LINES)
    if len(all_lines) > _MOST_LINES:
        return None

    blanks = f"{separator} \t\N{NO-BREAK SPACE}"
    lines = {number: line for number, line in enumerate(all_lines, 1) if line.strip(blanks)}
    if 1 not in lines or not lines[1].strip(f'" {separator}'):
        return None
    width = len(next(csv_file.split(lines[1], separator)))
    is_rectangular = {line.count(separator) for line in lines.values()} == {width - 1}
    is_within_limits = width <= MOST_COLUMNS and width * len(lines) <= MOST_CELLS
    return PlainGrid(lines, separator) if is_rectangular and is_within_limits else None
