"""A script: a workbook's bytes in, and its sheets' names and one sheet's rows out, pickled.

calamine allocates for every cell between a sheet's corners, and ends its process if it can't, or
at some kinds of damage. So it has a process of its own, with a cap where the system keeps to one.
"""

import io
import pickle
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

if sys.platform == "linux":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (600_000_000, 600_000_000))

book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
names = [page.name for page in sorted(pages, key=lambda p: p.visible != SheetVisibleEnum.Visible)]
rows = []
if (name := sys.argv[1] or names[0]) in names:
    sheet = book.get_sheet_by_name(name)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:  # a cell merged downwards stands for each row
            row[left : left + 1] = rows[top][left : left + 1]
pickle.dump((names, rows), sys.stdout.buffer)
