"""Turn a file into rows of text."""

import csv
import io
import pickle
import re
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from lessonkit.tables.table import Rows, Stored, Table

MOST_BYTES, MOST_CELLS, MOST_COLUMNS = 50_000_000, 5_000_000, 1_000

_RESAVE = "Save the table from a spreadsheet as CSV UTF-8 or .xlsx."
_LIMITS = f"over the limit of {MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells"
_NO_TABLE = {
    "JSON": r'\s*(\{\s*["}]|\[\s*([\[{"\]]|[-\d.]+\s*,))',
    "a web page or XML": r"(?i)\s*<(!|\?xml|(html|head|body|meta|table|div|script|title)\b)",
    "not a CSV file or a workbook": r"(?s)%PDF|.*\0",
}


def file_bytes(path: str | Path) -> bytes:
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check the name.")
    _check_size(path.stat().st_size, "The file is")
    return path.read_bytes()


def read_rows(table: Table, content: bytes) -> Rows:
    is_workbook = content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    return _workbook(table, content) if is_workbook else _text(table, _decode(table, content))


def _decode(table: Table, content: bytes) -> str:
    if encoding := table.encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise ValueError(f"The file can't be read with {encoding=}: {error}.") from None
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    if content and not (used := str(decoded.original_encoding)).startswith("utf"):
        table.notes.append(f'Read as {used}. If letters look wrong, try encoding="cp1250" or so.')
    return decoded.unicode_markup or ""


def _text(table: Table, text: str) -> Rows:
    for kind, pattern in _NO_TABLE.items():
        if re.match(pattern, text):
            raise ValueError(f"This is {kind}. {_RESAVE}")
    start = text[:20_000].splitlines()[:60]
    table.separator = separator = table.separator or _likeliest_separator(start)
    if len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    lines, numbers = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"), count(1)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = _tidy(list(map(str.strip, row)) for row, _ in zip(reader, numbers))
    except csv.Error:
        raise ValueError(f'In row {next(numbers)}, a cell opens with a " and never ends.') from None
    # R writes no name above its row names. Bare decimal commas also make each row a cell longer.
    longer = {1, 2} <= rows.keys() and len(rows[1]) + 1 == max(map(len, rows.values()))
    if longer and (separator != "," or start[1].startswith('"')):
        names = [row[0] for row in rows.values()]
        if len(set(names)) == len(names) and not start[0].endswith(separator):
            rows[1].insert(0, "")
    return rows


def _likeliest_separator(lines: list[str]) -> str:
    """The one that splits the most lines into the same number of cells, and then the most cells."""

    def merit(separator: str) -> tuple[int, int]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((many, width) for width, many in widths.items()), default=(0, 0))

    best = max("\t|,;", key=merit)  # in a tie, tabs and bars are the least likely to be text
    if best == "," and merit(";")[0] == merit(",")[0]:
        raise ValueError('Every row has commas and semicolons. Pass separator=";" or ",".')
    return best


def _workbook(table: Table, content: bytes) -> Rows:
    if not find_spec("python_calamine"):
        raise ValueError("Workbooks need the package python-calamine. Install it, or save as CSV.")
    with suppress(zipfile.BadZipFile, NotImplementedError, UnicodeError):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        _check_size(sum(part.file_size for part in parts), "Unpacked, the file is")
    script = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    done = subprocess.run([*script, str(table.sheet or "")], input=content, capture_output=True)
    if done.returncode and re.search(b"memory allocation|MemoryError|Cell limit", done.stderr):
        raise ValueError(
            f"The sheet is damaged, or {_LIMITS}, perhaps for one stray cell far from the rest. "
            "Copy the table to a new workbook."
        )
    if done.returncode:
        raise ValueError(f"The file is damaged, has a password, or is not a workbook. {_RESAVE}")
    table.sheets, rows = pickle.loads(done.stdout)
    table.sheet, table.separator = str(table.sheet or table.sheets[0]), None
    if table.sheet not in table.sheets:
        raise ValueError(f"There is no sheet {table.sheet!r}. Choose from {table.sheets}.")
    if len(table.sheets) > 1:
        table.source += f", sheet {table.sheet}"
        table.notes.append(f"Read the sheet {table.sheet!r} of {table.sheets}. sheet= changes it.")
    return _tidy([*map(_written, row)] for row in rows)


def _written(cell: object) -> str:
    return Stored(str(cell).removesuffix(".0")) if type(cell) in (int, float) else str(cell).strip()


def _tidy(source: Iterable[list[str]]) -> Rows:
    rows: Rows = {}
    widest = 0
    for number, cells in enumerate(source, 1):
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows[number], widest = cells, max(widest, len(cells))
        if widest > MOST_COLUMNS or widest * len(rows) > MOST_CELLS:
            raise ValueError(f"By row {number:,} the table is {_LIMITS}. Save a smaller copy.")
    return rows


def _check_size(size: int, subject: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{subject} {size / 1e6:,.1f} MB, and the limit is {MOST_BYTES / 1e6:g} MB. "
            "Save it as CSV, with fewer rows or columns if need be."
        )
