"""A script that reads a workbook from standard input, and writes a pickled `Reply`.

Its one argument names the sheet to read, and is empty for the first visible sheet.

calamine allocates for every cell between a sheet's corners, and ends its process if it can't, or
at some kinds of damage. So it has a process of its own, with a cap where the system keeps to one.
"""

import io
import pickle
import sys
from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_MOST_MEMORY = 600_000_000  # bytes


class Reply(TypedDict):
    sheets: list[str]  # the name of every worksheet, with the hidden ones last
    rows: list[list[Any]]  # empty if the sheet that was asked for is not there


def main() -> None:
    from python_calamine import CalamineWorkbook

    _cap_memory()
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = _sheet_names(book)
    wanted = sys.argv[1] or names[0]
    rows = _rows(book.get_sheet_by_name(wanted)) if wanted in names else []
    pickle.dump(Reply(sheets=names, rows=rows), sys.stdout.buffer)


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _sheet_names(book: "CalamineWorkbook") -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
    return visible + hidden


def _rows(sheet: "CalamineSheet") -> list[list[Any]]:
    """The sheet's rows. A cell that is merged downwards is repeated in each row that it spans."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        column = slice(left, left + 1)  # an empty merged cell may lie beyond the ends of the rows
        for row in rows[top + 1 : bottom + 1]:
            row[column] = rows[top][column]
    return rows


if __name__ == "__main__":
    main()
