"""Read a text file whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lessonkit.tables.table import Rows, Table
from lessonkit.tables.text import SAVE_IT_AGAIN

# In a tie the earlier one wins, since tabs and bars are the least likely to be part of a cell.
_SEPARATORS = ["\t", "|", ",", ";"]

# What else a student may have given us, and how such a file starts.
_OTHER_FORMATS = {
    "JSON": r'\s*(\{\s*["}]|\[\s*([\[{"\]]|[-\d.]+\s*,))',
    "a web page or XML": r"(?i)\s*<(!|\?xml|(html|head|body|meta|table|div|script|title)\b)",
}


class _Fit(NamedTuple):
    """How well a separator suits some lines. Of two fits, the greater is the better."""

    lines: int  # the most lines that it splits into the same number of cells
    cells: int  # that number of cells


def decode(table: Table, content: bytes) -> str:
    """The file's text. It is refused if it is plainly in some other format than CSV."""
    if table.encoding:
        text = _decode_as(content, table.encoding)
    else:
        text = _decode_by_guessing(table, content)
    for description, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, text):
            raise ValueError(f"This is {description}. {SAVE_IT_AGAIN}")
    if text.startswith("%PDF") or "\0" in text:
        raise ValueError(f"This is not a CSV file or a workbook. {SAVE_IT_AGAIN}")
    return text


def settle_separator(table: Table, text: str) -> str:
    """Guess `table.separator` unless it was given, and return it."""
    separator = table.separator or _likeliest_separator(_first_lines(text))
    if len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    table.separator = separator
    return separator


def split(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells, without the spaces round them."""
    # A StringIO would hold a copy of the text at four bytes for each letter.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row_number = 1
    try:
        for row in reader:
            yield list(map(str.strip, row))
            row_number += 1
    except csv.Error:
        raise ValueError(
            f'In row {row_number}, a cell opens with a " and does not end with one. Put the whole '
            'cell in quotes, and write "" for any quote inside it.'
        ) from None


def has_unnamed_row_names(rows: Rows, text: str, separator: str) -> bool:
    """Does each row start with a name that has no cell above it in the header, as R writes?"""
    if 1 not in rows or 2 not in rows:
        return False
    if len(rows[1]) + 1 != max(map(len, rows.values())):
        return False
    longer_rows = sum(len(row) > len(rows[1]) for row in rows.values())
    if longer_rows < len(rows) / 2:  # then those few have a note beside them
        return False
    lines = re.split(r"\r\n?|\n", text, maxsplit=2)
    # An unquoted decimal comma also makes a row one cell longer. R puts its row names in quotes.
    if separator == "," and not lines[1].startswith('"'):
        return False
    if lines[0].endswith(separator):  # then it is the last column that has no name
        return False
    first_cells = [row[0] for row in rows.values()]
    return len(set(first_cells)) == len(first_cells)


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file can't be read with encoding={encoding!r}: {error}.") from None


def _decode_by_guessing(table: Table, content: bytes) -> str:
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    encoding = str(decoded.original_encoding)
    if content and not encoding.startswith("utf"):
        table.notes.append(
            f'Read as {encoding}. If letters look wrong, try encoding="cp1250" or so.'
        )
    return decoded.unicode_markup or ""


def _first_lines(text: str) -> list[str]:
    """Enough of the file to show how it is laid out."""
    return text[:20_000].splitlines()[:60]


def _likeliest_separator(lines: list[str]) -> str:
    fits = {separator: _fit(separator, lines) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    if best == "," and fits[";"].lines == fits[","].lines:  # the commas may be decimal marks
        raise ValueError('Every row has commas and semicolons. Pass separator=";" or ",".')
    return best


def _fit(separator: str, lines: list[str]) -> _Fit:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    fits = [_Fit(lines=count, cells=width) for width, count in widths.items()]
    return max(fits, default=_Fit(lines=0, cells=0))
