"""What surrounds the data in a real table must not be fitted: row names, headings and totals."""

import numpy as np
import pytest

from .tables import FLATS, NAMES, columns, noisy, text, workbook

VALUES = np.array([row[1:] for row in FLATS])
TOTAL, MEAN = VALUES.sum(axis=0).tolist(), VALUES.mean(axis=0).round(2).tolist()
STATISTICS = {"Min": np.min, "Max": np.max, "Std dev": np.std}
RANKS = (VALUES[:, 2].argsort().argsort() + 1).tolist()


def grouped(*summaries, above=False):
    """The flats, with a row for each of these numpy functions after, or above, each zone."""
    for k in (0, 8, 16):
        extra = [[f.__name__, *f(VALUES[k : k + 8], axis=0).round(2)] for f in summaries]
        yield from [*extra, *FLATS[k : k + 8]] if above else [*FLATS[k : k + 8], *extra]


def beside(name, cells):
    return [[name, *NAMES], *([cell, *row] for cell, row in zip(cells, FLATS))]


LAYOUTS = {
    "unnamed row names": (beside('""', [3 * rank + 80 for rank in RANKS]), "row numbers"),
    "unnamed row names that repeat": (beside('""', [40, *range(40, 109, 3)]), "row numbers"),
    "named row names": (beside("rownames", [3 * rank for rank in RANKS]), "identifier"),
    "pandas' index, saved twice": (beside("Unnamed: 0", RANKS[:12] * 2), "identifier"),
    "a counter": (beside("No.", range(101, 125)), "identifier"),
    "R's short header": ([NAMES, *beside("", [f'"{k}"' for k in RANKS])[1:]], "row numbers"),
    "total, mean and source": (
        [NAMES, *FLATS, ["Total", *TOTAL], ["Average", *MEAN], ["Source: a survey"]],
        "row 26 (Total), 27 (Average), 28 (Source",
    ),
    "a total in Polish": ([NAMES, *FLATS, ["Razem", *TOTAL]], "row 26 (Razem)"),
    "a total with no label": ([NAMES, *FLATS, ["", *TOTAL]], "row 26"),
    "a mean in French": ([NAMES, *FLATS, ["Moyenne", *MEAN]], "row 26 (Moyenne)"),
    "sums beside a mean": ([NAMES, *FLATS, ["All", TOTAL[0], MEAN[1], TOTAL[2]]], "row 26"),
    "rounded totals": ([NAMES, *FLATS, ["All", *np.round(TOTAL)]], "row 26"),
    "the largest, then the total": (
        [NAMES, *FLATS, ["Max", *VALUES.max(axis=0)], ["Summe", *TOTAL]],
        "row 26 (Max), 27 (Summe)",
    ),
    "a total that is out of date": ([NAMES, *FLATS, ["TOTAL", 900, 30, 5000]], "row 26"),
    "a total at the top": ([NAMES, ["Country", *TOTAL], *FLATS], "row 2 (Country)"),
    "subtotals": ([NAMES, *grouped(np.sum), ["Gesamt", *TOTAL]], "10 (sum), 19 (sum), 28"),
    "subtotals above": ([NAMES, ["Gesamt", *TOTAL], *grouped(np.sum, above=True)], "3 (sum), 12"),
    "a pivot table": ([NAMES, *grouped(np.sum, above=True), ["Gesamt", *TOTAL]], "2 (sum), 11"),
    "each group's mean": ([NAMES, *grouped(np.mean)], "10 (mean), 19 (mean), 28"),
    "and its spread": ([NAMES, *grouped(np.mean, np.std, np.max)], "10 (mean), 11 (std), 12 (max)"),
    "statistics with no total": (
        [NAMES, *FLATS, *([name, *f(VALUES, axis=0).round(2)] for name, f in STATISTICS.items())],
        "row 26 (Min), 27 (Max), 28 (Std dev)",
    ),
    "statistics that are out of date": (
        [NAMES, *FLATS, *([name, 1, 2, 3] for name in STATISTICS)],
        "row 26 (Min), 27 (Max), 28 (Std dev)",
    ),
    "a count alone": ([NAMES, *FLATS, ["Count:", 24, 24, 24]], "row 26 (Count:)"),
    "a subtotal that is out of date": (
        [NAMES, *FLATS[:8], ["Subtotal", 1, 2, 3], *FLATS[8:]],
        "row 10 (Subtotal)",
    ),
    "a spreadsheet's own subtotals": (
        [NAMES, *FLATS[:8], ["east Total", *VALUES[:8].sum(axis=0)], *FLATS[8:]],
        "row 10 (east Total)",
    ),
    "a total in an unknown language": ([NAMES, *FLATS, ["Yhteensä", *TOTAL]], "row 26"),
    "rows added under a total": (
        [NAMES, *FLATS[:12], ["Razem", *VALUES[:12].sum(axis=0)], *FLATS[12:]],
        "row 14 (Razem)",
    ),
    "groups above the names": ([["Where", "Size", "Size", "Money"], NAMES, *FLATS], "header="),
    "units under the names": ([NAMES, ["", "m²", "count", "€"], *FLATS], "left out row 2"),
    "two files joined": ([NAMES, *FLATS[:9], NAMES, *FLATS[9:]], "left out row 11"),
}


def assert_flats(data):
    assert data.features[:, :3].tolist() == np.repeat(np.eye(3), 8, axis=0).tolist()
    assert np.column_stack([data.features[:, 3:], data.y]).tolist() == VALUES.tolist()


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_data_is_kept_and_a_note_says_so(load, layout, separator):
    rows, said = LAYOUTS[layout]
    data = load(text(rows, separator), "rent")
    assert_flats(data)
    assert said in " ".join(data.notes)


@pytest.mark.parametrize("kept", [[0, 3], [0, 1, 3]])
@pytest.mark.parametrize("summary", [np.sum, np.mean])
def test_each_groups_summary_is_found_in_a_narrow_table(load, summary, kept):
    rows = [[row[k] for k in kept] for row in [NAMES, *grouped(summary)]]
    assert load(text(rows), "rent").y.tolist() == VALUES[:, 2].tolist()


def test_the_middle_of_three_visits_is_not_their_mean(load):
    weights = np.tile([40, 100, 160], 8) + np.random.default_rng(0).integers(-1, 2, 24)
    content = columns(diet=["corn"] * 12 + ["soy"] * 12, week=[0, 2, 4] * 8, y=weights)
    assert load(content, "y", task="regression").y.tolist() == weights.tolist()


def test_an_example_taken_for_a_total_can_be_kept(load):
    content = text([NAMES, *FLATS, ["east", *TOTAL]])
    note = load(content, "rent").notes[0]
    assert "Left out 1 of 25 rows" in note and "keep_totals=True" in note
    data = load(content, "rent", keep_totals=True)
    assert data.y[-1] == TOTAL[2] and "Left out" not in " ".join(data.notes)


def test_doses_that_double_are_not_totals_of_those_before(load):
    doses = 2 ** np.arange(12)
    for order in (doses, doses[::-1]):
        assert len(load(columns(dose=order, y=(order * 0.0009).round(4)), "y").y) == 12


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("hours", range(1, 25)),
        ("X", RANKS),
        ("NO", [3 * rank + 7 for rank in RANKS]),
        ("NO", VALUES[:, 0]),
        ("ID", VALUES[:, 0]),
        ("index", VALUES[:, 2]),
        ("days_to_due_date", RANKS),
        ("", VALUES[:, 0]),
        ("dilution", ["1:10", "1:20", "1:40"] * 8),
    ],
)
def test_a_column_is_used_unless_both_its_name_and_its_values_are_against_it(load, name, cells):
    data = load(text(beside(name, cells)), "rent")
    assert data.feature_names[0].startswith(name or "(column 1)")
    assert "Did not use" not in " ".join(data.notes)


@pytest.mark.parametrize(
    "cells",
    [
        ["poor", "good", "average"] * 8,
        ["partial"] * 20 + ["total"] * 4,
        ["min", "mean", "max"] * 8,
        ["Ana", "Ben"] * 5 + ["Max"] + ["Zoe"] * 13,
        ["HDL", "LDL", "Total cholesterol"] * 8,
    ],
)
def test_a_summarys_word_may_be_an_ordinary_category(load, cells):
    assert load(text(beside("kind", cells)), "rent").y.tolist() == VALUES[:, 2].tolist()


@pytest.mark.parametrize("notes", [{3: ["checked"]}, {3: ["", "Mean", 465]}, None])
def test_notes_beside_the_table_cost_no_row(load, notes):
    notes = notes or {k: [f"seen by agent {k}"] for k in range(20)}
    rows = [NAMES, *([*row, *notes.get(k, [])] for k, row in enumerate(FLATS))]
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows]
    for content in (workbook(Flats=rows), text(padded), text(padded, ";")):
        assert_flats(load(content, "rent"))


@pytest.mark.parametrize("separator", ",\t")
def test_a_note_that_makes_its_row_too_long_is_named(load, separator):
    rows = [NAMES[1:], *(row[1:] for row in FLATS)]
    rows[4] = [*rows[4], "checked"]
    with pytest.raises(ValueError, match="Row 5 has 4 cells.*'checked' is a note beside the table"):
        load(text(rows, separator), "rent")


def test_a_very_long_header_may_be_one_cell_short(load):
    names = [f"{'question ' * 1200}{k}" for k in "ab"]
    rows = [[*names, "y"], *([f'"{k + 1}"', *row[1:]] for k, row in enumerate(FLATS))]
    assert load(text(rows), "y").feature_names == names


@pytest.mark.parametrize("years", [[2015, 2020, 2023], [2023, 2022, 2021], [1, 2, 3]])
def test_numbers_can_be_names(load, years):
    assert_flats(load(text([["zone", *years], *FLATS]), str(years[-1])))


def test_a_header_in_doubt_is_asked_about(load):
    content = text([["zone", 10, 50, 90], *FLATS])
    with pytest.raises(ValueError, match="pass header=1"):
        load(content, "90")
    assert_flats(load(content, "90", header=1))
    assert_flats(load(text([NAMES[::-1], NAMES, *FLATS]), "rent", header=2))


@pytest.mark.parametrize("words", [[], ["high", "oil"], ["high", "oil", "new", "let"]])
def test_a_file_with_no_header_is_refused_until_that_is_said(load, words):
    with pytest.raises(ValueError, match="seems to have no header.*header=0"):
        load(content := text([[*row, *words] for row in FLATS]), "481")
    assert_flats(load(content, "(column 4)", header=0))


def test_numbers_can_be_read_as_labels(load):
    content = columns(rooms=[1, 2, 3, "4+"] * 6, rent=VALUES[:, 2])
    with pytest.raises(ValueError, match=r"row 5 has '4\+'.*labels=\['rooms'\]"):
        load(content, "rent")
    for labels in (["rooms"], "Rooms"):
        names = load(content, "rent", labels=labels).feature_names
        assert names == ["rooms = 1", "rooms = 2", "rooms = 3", "rooms = 4+"]


def test_what_counts_as_missing_is_quoted_and_can_be_changed(load):
    content = text([NAMES, *FLATS]).replace("west", "NA")
    data = load(content, "rent")
    assert data.rows_left_out == 8 and "Took 'NA' as missing" in data.notes[1]
    assert 'missing=[""]' in data.notes[1] and len(load(content, "rent", missing=[""]).y) == 24
    coded = noisy(20, 3) + "-999.0,1,2\n1,refused,2\n"
    assert len(load(coded, "y", missing=[-999, "Refused"]).y) == 20
