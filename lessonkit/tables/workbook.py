"""Read one sheet of an .xlsx, .xls or .ods file, by running workbook_script.py."""

import io
import pickle
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from lessonkit.tables.limits import FEWEST_ROWS, OVER_THE_LIMIT, check_size
from lessonkit.tables.numbers import parse_numbers
from lessonkit.tables.table import Table, WorkbookNumber
from lessonkit.tables.text import SAVE_IT_AGAIN
from lessonkit.tables.workbook_script import Reply

_ZIP_SIGNATURE = b"PK\x03\x04"  # .xlsx and .ods files are zip archives
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SCRIPT = Path(__file__).with_name("workbook_script.py")
_OUT_OF_MEMORY = re.compile(b"memory allocation|MemoryError|Cell limit")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def read_sheet(table: Table, content: bytes) -> Iterator[list[str]]:
    """Each row's cells as text, from `table.sheet` or else the first visible sheet."""
    if not find_spec("python_calamine"):
        raise ValueError("Workbooks need the package python-calamine. Install it, or save as CSV.")
    _check_unpacked_size(content)
    reply = _run_script(content, str(table.sheet or ""))

    table.separator = None
    table.sheets = reply["sheets"]
    table.sheet_was_guessed = not table.sheet
    table.sheet = str(table.sheet or table.sheets[0])
    if table.sheet not in table.sheets:
        raise ValueError(f"There is no sheet {table.sheet!r}. Choose from {table.sheets}.")
    if len(table.sheets) > 1:
        table.source += f", sheet {table.sheet}"
        table.notes.append(f"Read the sheet {table.sheet!r} of {table.sheets}. sheet= changes it.")
    return (list(map(_as_text, row)) for row in reply["rows"])


def doubt_about_the_sheet(table: Table) -> str:
    """After a failure, a sentence that blames our choice of sheet if that is likely, or else "".

    It is likely if there are other sheets, and the first has next to no numbers.
    """
    if not table.sheet_was_guessed or len(table.sheets) < 2:
        return ""
    cells = [cell for row in table.top_rows.values() for cell in row]
    if np.isfinite(parse_numbers(cells, ".")).sum() >= FEWEST_ROWS:
        return ""
    return (
        f"The first sheet, {table.sheet!r}, does not seem to hold the table. Choose another, such "
        f"as sheet={table.sheets[1]!r}."
    )


def _check_unpacked_size(content: bytes) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        return  # it is an .xls file, or else it is damaged and the script will fail
    check_size(sum(part.file_size for part in parts), unpacked=True)


def _run_script(content: bytes, sheet: str) -> Reply:
    # Without -P, our numbers.py would hide the standard library's module of that name.
    command = [sys.executable, "-P", str(_SCRIPT), sheet]
    process = subprocess.run(command, input=content, capture_output=True)
    if process.returncode == 0:
        return pickle.loads(process.stdout)
    if _OUT_OF_MEMORY.search(process.stderr):
        raise ValueError(
            f"The sheet is damaged, or {OVER_THE_LIMIT}, perhaps for one stray cell far from the "
            "rest. Copy the table to a new workbook."
        )
    raise ValueError(f"The file is damaged, has a password, or is not a workbook. {SAVE_IT_AGAIN}")


def _as_text(cell: object) -> str:
    if type(cell) in (int, float):  # isinstance would take True for a number
        return WorkbookNumber(str(cell).removesuffix(".0"))
    return str(cell).strip()
