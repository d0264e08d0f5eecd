"""Workbooks, and files that LibreOffice has saved: see `saved/README.md`."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest

from lecturelib.datasets import load_file

from .tables import FLATS, NAMES, rezipped, workbook
from .test_layouts import assert_flats

CLEAN = workbook(Flats=[NAMES, *FLATS])
SAVED = sorted(Path(__file__).with_name("saved").glob("flats_*"))
MERGES = "".join(f'<mergeCell ref="A{k}:A{k + 7}"/>' for k in (2, 10, 18))
STRICT = {
    "schemas.openxmlformats.org/spreadsheetml/2006/main": "purl.oclc.org/ooxml/spreadsheetml/main",
    "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
}


def edited(content, changes):
    pattern = "|".join(map(re.escape, changes))
    changed = rezipped(content, lambda xml: re.sub(pattern, lambda old: changes[old[0]], xml))
    assert changed != rezipped(content, str)
    return changed


FORMS = {
    "a hidden sheet first": edited(
        workbook(Old=[NAMES, *FLATS[::2]], Flats=[NAMES, *FLATS]),
        {'sheetId="1" state="visible"': 'sheetId="1" state="hidden"'},
    ),
    "merged cells": edited(
        workbook(Flats=[NAMES, *([None, *r[1:]] if k % 8 else r for k, r in enumerate(FLATS))]),
        {"</sheetData>": f"</sheetData><mergeCells>{MERGES}</mergeCells>"},
    ),
    "strict": edited(CLEAN, STRICT),
    "an odd style": edited(CLEAN, {"<font>": '<font odd="1"><unknown/>'}),
    "far from the corner": workbook(
        Flats=[["Title"], [], *([None] * 4 + row for row in [NAMES, *FLATS])]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(load, form):
    assert_flats(load(FORMS[form], "rent"))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_files_saved_by_libreoffice(path):
    data = load_file(path, "rent")
    assert_flats(data)
    assert len(SAVED) == 9 and any("notes: row 28 (" in note for note in data.notes)


@pytest.mark.parametrize("typed", ["48,5", "48.5", " 48,50 "])
def test_a_text_cell_changes_no_other(load, typed):
    data = load(workbook(Flats=[NAMES, *FLATS, ["east", typed, 1, 300]]), "rent")
    assert data.features[:, 3].tolist() == [*(row[1] for row in FLATS), 48.5]


@pytest.mark.parametrize("typed", ["48,125", "48.5 m²", "5%"])
def test_a_text_cell_in_doubt_is_named(load, typed):
    with pytest.raises(ValueError, match=f"'area'.*'{typed}'"):
        load(workbook(Flats=[NAMES, *FLATS, ["east", typed, 1, 300]]), "rent")


def test_without_calamine_a_workbook_is_not_called_damaged(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ValueError, match="need the package python-calamine"):
        load(CLEAN, "rent")


def test_formulas_with_no_saved_values(load):
    content = workbook(Flats=[NAMES, *([*row[:3], "=B2*4"] for row in FLATS)])
    with pytest.raises(ValueError, match="formulas.*open the file and save it"):
        load(content, "rent")
    assert "formulas" in " ".join(load(content, "area").notes)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a cap on memory")
@pytest.mark.parametrize("corner", ["XFD1048576", "ALL40000"])
def test_a_stray_cell_far_away_is_refused_under_the_cap(load, corner):
    row = f'<row r="{corner[3:]}"><c r="{corner}"><v>1</v></c></row></sheetData>'
    with pytest.raises(ValueError, match="over the limit.*stray cell"):
        load(edited(CLEAN, {"</sheetData>": row}), "rent")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_damage_never_gives_a_librarys_exception(load, kind):
    whole, rng = SAVED[0].with_name(f"flats_en.{kind}").read_bytes(), np.random.default_rng(0)
    for cut in rng.integers(10, len(whole) - 200, 6):
        with pytest.raises(ValueError, match="damaged"):
            load(whole[:cut] + whole[cut + 100 :][: 200 * (kind != "xls")], "rent")
