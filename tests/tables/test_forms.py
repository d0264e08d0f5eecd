"""A table as people save it gives what the clean table gives, or a message that names the cause."""

import subprocess
import sys

import numpy as np
import pytest

from lecturelib.datasets import load_file

from .tables import HEADER, ROWS, columns, text, workbook

CLEAN = text()
EUROPEAN = text(separator=";", end="\r\n").replace(".", ",")
TITLED = [["Week 3"], [], HEADER, *ROWS]
SHOUTED = CLEAN.replace("39.1,positif", "39.1,POSITIF").replace("36.8,négatif", "36.8,Négatif ")
READ_ME = "^The first sheet, 'Read me', does not seem to hold the table.*sheet='Data'"
FORMS = {
    "clean": CLEAN,
    "European Excel": EUROPEAN.encode("cp1252"),
    "byte-order mark and empty rows": (text(end="\r\n") + ",,\r\n,,\r\n").encode("utf-8-sig"),
    "Unicode text": text(separator="\t", end="\r\n").encode("utf-16"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "old Mac": text(end="\r"),
    "bars": text(separator="|"),
    "padded title": "Week 3,,\n,,\n" + CLEAN,
    "title with a comma": "Week 3, group B\n\n" + EUROPEAN,
    "separator line": "sep=;\n" + EUROPEAN,
    "empty first and last columns": text([["", *row, ""] for row in [HEADER, *ROWS]]),
    "row numbers from pandas": text([["", *HEADER], *([k, *row] for k, row in enumerate(ROWS))]),
    "total": CLEAN + "Total,301.1,\n",
    "footnote": CLEAN + "\nSource: my notebook\n",
    "typed by hand": SHOUTED.replace(",", ", "),
    "units": text([HEADER, *([f"{a} cm", f"{b}°C", c] for a, b, c in ROWS)]),
    "workbook": workbook(Sheet=TITLED),
    "workbook of text": workbook(Sheet=[line.split(";") for line in EUROPEAN.splitlines()]),
}


def assert_clean(data, names=HEADER[:2]):
    assert data.features.tolist() == [row[:2] for row in ROWS]
    assert (data.feature_names, data.class_names) == (names, ["négatif", "positif"])
    assert data.y.tolist() == [0, 1, 0, 1, 0, 1, 0, 0]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(load, form):
    assert_clean(load(FORMS[form]))


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("European Excel", "windows-1252"),
        ("padded title", "row 3 as the header"),
        ("total", "row 10 (Total)"),
        ("footnote", "Left out 1 of 9 rows"),
        ("typed by hand", "'Négatif', 'POSITIF'"),
        ("units", "without the cm"),
    ],
)
def test_what_was_done_is_said(load, form, said):
    assert said in " ".join(load(FORMS[form]).notes)


def test_names_are_kept_as_typed_and_found_in_any_case(load):
    odd = ["price $ per $_100", "<b>dose</b> & time"]
    assert_clean(load(text([[*odd, "résultat"], *ROWS]), " RÉSULTAT "), odd)


def test_a_repeated_name_loses_no_column(load):
    assert_clean(load(text([["x", "X", "résultat"], *ROWS])), ["x", "X (column 2)"])


def test_years_can_be_names(load):
    assert_clean(load(text([[2023, 2024, "résultat"], *ROWS])), ["2023", "2024"])


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "?", "NaN", "null", "-", ":", "#DIV/0!", "None"])
def test_incomplete_rows_are_left_out_and_counted(load, mark):
    data = load(CLEAN + f"{mark},37.2,négatif\n170,{mark},positif\n171,37.5,\n")
    assert_clean(data)
    assert "Left out 3 of 11 rows as incomplete, starting with row 10" in data.notes[0]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\N{NO-BREAK SPACE}234,5", 1234.5),
        ("1,234,567", 1234567),
        ("0,125", 0.125),
        ("1.234", 1.234),
        ("−2.5", -2.5),
        ("1E-300", 1e-300),
    ],
)
def test_spellings_of_a_number(load, cell, value):
    assert load(columns(x=[cell, *range(7)], y=range(8)), "y").features[0, 0] == value


@pytest.mark.parametrize(
    "form", ["{} 250", "R$ {},250.00", "CHF {}'250", "kr. {} 250", "{}250 EUR"]
)
def test_a_whole_column_spelt_one_way(load, form):
    data = load(columns(x=map(form.format, range(1, 9)), y=range(8)), "y")
    assert data.features[:, 0].tolist() == [*range(1250, 9000, 1000)]


def test_money_and_percentages(load):
    price, share = [f"${k},000.50" for k in range(1, 9)], [f"{k}%" for k in range(8)]
    data = load(columns(price=price, share=share, y=range(8)), "y")
    assert data.features[2].tolist() == [3000.5, 2]


@pytest.mark.parametrize(
    ("cell", "thousands", "decimal"), [("1,234", ".", ","), ("1.234", ",", ".")]
)
def test_an_ambiguous_mark_is_asked_about(load, cell, thousands, decimal):
    content = text([["x", "y"], [cell, 0], *zip(range(7), range(7))], ";")
    with pytest.raises(ValueError, match=f"'x'.*'{cell}'.*decimal="):
        load(content, "y")
    assert load(content, "y", decimal=thousands).features[0, 0] == 1234
    assert load(content, "y", decimal=decimal).features[0, 0] == 1.234
    assert load(content + f"1;2{decimal}5\n", "y").features[0, 0] == 1.234  # y settles it


def test_decimal_leaves_a_workbooks_own_numbers_alone(load):
    content = workbook(Sheet=[["a", "b", "y"], *([f"{k},125", k + 0.125, k] for k in range(1, 9))])
    assert load(content, "y", decimal=",").features[0].tolist() == [1.125, 1.125]


def test_options_override_the_guesses(load):
    russian = text([["рост", "жар", "resultat"], *([*r[:2], r[0]] for r in ROWS)])
    data = load(russian.encode("cp1251"), "resultat", encoding="cp1251")
    assert data.feature_names == ["рост", "жар"]
    assert_clean(load(workbook(About=[["Notes"]], Data=TITLED), sheet="Data"))
    both = "x, cm;y, kg\n" + "".join(f"{k},5;{k},25\n" for k in range(8))
    with pytest.raises(ValueError, match="separator="):
        load(both, "y, kg")
    assert load(both, "y, kg", separator=";").y[1] == 1.25


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.replace("154.5", "15S.5"), {}, r"'größe_cm'.* row 5 has '15S\.5'"),
        ("Week 3\n\n" + CLEAN.replace("154.5", "inf"), {}, "row 7 has 'inf'"),
        (CLEAN.replace("154.5", "154_5"), {}, "row 5 has '154_5'"),
        (CLEAN.replace("154.5", "154#5"), {}, "row 5 has '154#5'"),
        (CLEAN.replace("154.5", "154,5"), {}, "Row 5 has 4 cells"),
        (CLEAN.replace("154.5", '"154.5'), {}, 'row 5, a cell opens with a "'),
        (text(ROWS), {}, "seems to have no header.*header=0"),
        ("", {}, "no data"),
        (text([["Week 3"], HEADER]), {}, "no data"),
        (text(separator=" "), {}, "only one column.*separator="),
        (workbook(Sheet=[[line] for line in CLEAN.split()]), {}, "one column.*Text to Columns"),
        ("Name,Ana,Lind\n" + CLEAN.replace("résultat", "1"), {}, "no column.*header="),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), {}, "damaged, has a password, or"),
        (b"%PDF-1.7 and so on", {}, "not a CSV file or a workbook"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', {}, "This is JSON"),
        ('{"x": 1, "y": 2}\n{"x": 3, "y": 4}', {}, "This is JSON"),
        ("\n<!DOCTYPE html>\n<p>a,b</p>\n<p>c,d</p>", {}, "This is a web page"),
        (CLEAN.encode("cp1250", "replace"), {"target": "výška"}, "(?s)no column.*encoding="),
        (CLEAN, {"labels": ["colour"]}, "no column 'colour'"),
        (CLEAN, {"header": 99}, "header=99 is no row"),
        (workbook(Sheet=TITLED)[:900], {}, "damaged"),
        (workbook(About=[["Notes"]], Data=TITLED), {}, r"\['About', 'Data'\].*sheet="),
        (workbook(**{"Read me": [["Notes"], ["By Ana"]]}, Data=TITLED), {}, READ_ME),
        (workbook(**{"Read me": [["Name", "Meaning"], ["a", "b"]]}, Data=TITLED), {}, READ_ME),
        (CLEAN, {"decimal": ","}, "decimal=.,. does not suit.*left over"),
        (EUROPEAN, {"decimal": "."}, "decimal=... does not suit.*left over"),
        (CLEAN.replace("154.5", "(154.5)"), {}, r"row 5 has '\(154.5\)'.*negative number"),
        (text([HEADER, *([f"({a})", b, c] for a, b, c in ROWS)]), {}, "row 2.*negative number"),
        (workbook(Data=TITLED), {"sheet": "Other"}, r"no sheet 'Other'.*\['Data'\]"),
        (FORMS["European Excel"], {"encoding": "utf-8"}, "encoding='utf-8'"),
        (CLEAN, {"encoding": "latin-99"}, "unknown encoding"),
        (CLEAN, {"separator": "tab"}, "one character"),
        (CLEAN, {"decimal": ";"}, "decimal must be"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str | dict) else "bytes",
)
def test_a_file_that_cannot_be_read_says_why(load, content, options, message):
    with pytest.raises(ValueError, match=message):
        load(content, **options)


@pytest.mark.parametrize("late", ["7", "", "NaN", " 7 ", "1e3", "oops", "1.000"])
@pytest.mark.parametrize("options", [{}, {"labels": ["k"]}, {"leave_out_rows": [250]}])
def test_a_long_file_reads_the_same_with_quotes_as_without(load, late, options):
    rows = [["k", "x", "town", "y"], *([k % 3, k % 17, " ab"[k % 3], k / 8] for k in range(400))]
    rows[300][1] = late
    rows[350] = rows[0] if late == "7" else [""] * 4
    results = []
    for content in (text(rows), text([[f'"{cell}"' for cell in row] for row in rows])):
        try:
            data = load(content, "y", ["k", "x"], **options)
            results.append([data.features.tolist(), data.y.tolist(), data.notes])
        except ValueError as error:
            results.append(str(error))
    assert results[0] == results[1] and isinstance(results[0], str) == (late == "oops")


@pytest.mark.parametrize(
    "odd", ["5.", ".5", "-.5", "007", "1e-05", "2E3", "+1.5", "1.5 ", "0.30000000000000004"]
)
def test_a_long_file_of_numbers_gives_exactly_what_float_gives(load, odd):
    rng = np.random.default_rng(0)
    values = rng.normal(0, 1000, (4500, 3))
    rows = [[f"{value:.{rng.integers(11)}f}" for value in row] for row in values]
    rows[2500][1] = odd
    data = load(text([["a", "b", "y"], *rows]), "y")
    expected = [[float(cell) for cell in row] for row in rows]
    assert np.column_stack([data.features, data.y]).tolist() == expected


@pytest.mark.parametrize("typo", ["1.2.3", "1..2", ".-5", "1-2", "-.", "1e"])
def test_a_typo_far_down_a_file_of_numbers_is_named(load, typo):
    rows = [["x", "y"], *([k / 4, k % 7] for k in range(300)), [typo, 1]]
    with pytest.raises(ValueError, match=f"row 302 has '{typo}'"):
        load(text(rows), "y")


def test_a_missing_file_says_where_we_looked(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at .*absent.csv"):
        load_file(tmp_path / "absent.csv", "y")


def test_the_readers_are_not_imported_until_a_file_is_read():
    code = "import sys, lecturelib.datasets; print({'bs4', 'python_calamine'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_module_but_the_picker_imports_with_numpy_alone():
    code = """
import importlib, pathlib, sys, numpy, numpy.typing, lessonkit.tables

before = set(sys.modules)
for path in pathlib.Path(lessonkit.tables.__file__).parent.glob("[a-z]*.py"):
    importlib.import_module(f"lessonkit.tables.{path.stem}")
packages = {name.partition(".")[0] for name in sys.modules.keys() - before}
print(*packages - sys.stdlib_module_names - {"numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["lessonkit"]
