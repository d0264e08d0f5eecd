"""One made-up table, and ways to save it."""

import io
import zipfile

import numpy as np
import openpyxl

HEADER = ["größe_cm", "température", "résultat"]
ROWS = [
    [171.5, 36.7, "négatif"],
    [158.0, 39.1, "positif"],
    [183.25, 36.8, "négatif"],
    [154.5, 39.6, "positif"],
    [169.0, 37.2, "négatif"],
    [188.75, 38.4, "positif"],
    [176.0, 36.3, "négatif"],
    [162.5, 37.0, "négatif"],
]


def text(rows=(HEADER, *ROWS), separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def columns(**named):
    """CSV text from columns, each cell quoted."""
    return text([[f'"{cell}"' for cell in row] for row in [named, *zip(*named.values())]])


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _flats():
    rng = np.random.default_rng(1)
    area, rooms = rng.integers(240, 960, 24) / 8, rng.integers(1, 5, 24)
    rent = (4 * area + 30 * rooms + rng.normal(100, 40, 24)).astype(int)
    zones = np.repeat(["east", "north", "west"], 8)
    return [list(row) for row in zip(*(part.tolist() for part in (zones, area, rooms, rent)))]


NAMES, FLATS = ["zone", "area", "rooms", "rent"], _flats()


def rezipped(content, change):
    """A workbook whose XML has been through `change`."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
    return file.getvalue()


def noisy(rows, width, classes=0):
    """CSV text with `width` columns. The last, y, depends on the first two."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, width - 1)).round(5)
    y = (2 * x[:, 0] - x[:, 1] + rng.normal(size=rows)).round(5)
    if classes:
        y = [f"class {k}" for k in y.argsort().argsort() * classes // rows]
    header = [*(f"x{j}" for j in range(width - 1)), "y"]
    return text([header]) + text([*row, last] for row, last in zip(x.tolist(), y))
