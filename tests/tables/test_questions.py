"""What may or may not be data is asked about, and the error's own words settle it either way."""

import re

import numpy as np
import pytest

from .tables import FLATS, NAMES, columns, text
from .test_layouts import MEAN, TOTAL, VALUES, assert_flats, grouped

ZONES = np.repeat(["east", "north", "west"], 9)


def asked(load, content, target="rent", **options):
    """The question's message, and the options that it gives for its two answers."""
    with pytest.raises(ValueError, match=r"^(Is|Are) .*\?") as error:
        load(content, target, **options)
    remedies = re.findall(r"^To [^,]*, pass (.*)\.$", str(error.value), re.M)
    drop, keep = (options | eval(f"dict({remedy})") for remedy in remedies)
    return str(error.value), drop, keep


def unlabelled(rows):
    return [[zone, *row[1:]] for zone, row in zip(ZONES, rows)]


DOUBTFUL = {
    "a mean at the foot": ([*FLATS, ["east", *MEAN]], [26]),
    "a mean at the top": ([["east", *MEAN], *FLATS], [2]),
    "a total and a mean": ([*FLATS, ["A", *TOTAL], ["B", *MEAN]], [26, 27]),
    "a count beside means": ([*FLATS, ["Kaikki", MEAN[0], 24, MEAN[2]]], [26]),
    "each group's sum": (unlabelled(grouped(np.sum)), [10, 19, 28]),
    "each group's sum above it": (unlabelled(grouped(np.sum, above=True)), [2, 11, 20]),
    "each group's mean": (unlabelled(grouped(np.mean)), [10, 19, 28]),
    "and a grand total": ([*unlabelled(grouped(np.sum)), ["", *TOTAL]], [10, 19, 28, 29]),
    "an everyday word at the foot": ([*FLATS, ["Max", 50, 2, 400]], [26]),
    "a stray total": ([*FLATS[:9], ["Total", 50, 2, 400], *FLATS[9:]], [11]),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_row_that_may_be_a_summary(load, case):
    rows, numbers = DOUBTFUL[case]
    content = text([NAMES, *rows])
    message, drop, keep = asked(load, content)
    assert (drop, keep) == ({"leave_out_rows": numbers}, {"keep_rows": numbers})
    assert all(f"Row {n}: {rows[n - 2][0]} | {rows[n - 2][1]}" in message for n in numbers)
    assert_flats(load(content, "rent", **drop))
    for options in (keep, {"keep_totals": True}):
        assert len(load(content, "rent", ["area"], **options).y) == len(rows)


def test_an_unknown_statistic_beneath_a_total(load):
    content = text([NAMES, *FLATS, ["Total", *TOTAL], ["Skewness", 0.1, 0.4, -0.2]])
    _, drop, _ = asked(load, content)
    assert drop == {"leave_out_rows": [27]}
    assert_flats(load(content, "rent", **drop))


def test_a_total_in_one_column_or_under_many_rows(load):
    rows = [NAMES[::3], *(row[::3] for row in FLATS), ["east", TOTAL[2]]]
    assert asked(load, text(rows))[1] == {"leave_out_rows": [26]}
    many = np.random.default_rng(0).integers(1, 99, (5000, 2))
    rows = [["x", "y"], *many, many.mean(axis=0).round(3), many.sum(axis=0)]
    assert asked(load, text(rows), "y")[1] == {"leave_out_rows": [5002, 5003]}


def test_an_answer_includes_what_was_already_given(load):
    content = text([NAMES, *unlabelled(grouped(np.sum))])
    _, drop, keep = asked(load, content, leave_out_rows=[3, 10], keep_rows=19)
    assert (drop["leave_out_rows"], keep["keep_rows"]) == ([3, 10, 28], [19, 28])
    assert len(load(content, "rent", **drop).y) == 24


def test_one_certain_summary_can_be_kept(load):
    content = text([NAMES, *FLATS, ["Mean", *MEAN], ["Total", *TOTAL]])
    assert load(content, "rent", keep_rows=[26]).y[-1] == MEAN[2]


def with_first(cells, *first):
    return [*first, *cells[len(first) :]]


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        (with_first(VALUES[:, 0], -999), -999),
        (with_first(VALUES[:, 0] - 80, "-999.0"), -999),
        (with_first(VALUES[:, 0] * 1000, -99), -99),
        (with_first(VALUES[:, 0], 9999), 9999),
        (with_first(VALUES[:, 1], 99, 99), 99),
        (with_first(VALUES[:, 1], -9), -9),
    ],
)
def test_a_code_far_outside_its_column(load, cells, code):
    content = columns(x=cells, rent=with_first(VALUES[:, 2], 400, 401, "NA"))
    message, drop, keep = asked(load, content)
    assert (drop, keep) == ({"missing_codes": {"x": [code]}}, {"keep_values": {"x": [code]}})
    assert f"'x' has {code} in row 2" in message
    assert code not in load(content, "rent", **drop).features
    assert load(content, "rent", **keep).features[0, 0] == code
    assert code not in load(content, "rent", missing=[code, "NA"]).features


@pytest.mark.parametrize(
    "cells",
    [
        with_first(VALUES[:, 0], 99),
        with_first(VALUES[:, 2], 999),
        with_first(VALUES[:, 2] - 1200, -999),
        with_first(VALUES[:, 1], -1),
        with_first(VALUES[:, 1], 5000),
        [-1, 1] * 12,
    ],
)
def test_a_plausible_value_or_a_mere_outlier_is_left_alone(load, cells):
    assert load(columns(x=cells, rent=VALUES[:, 2]), "rent").features[:, 0].tolist() == cells


def test_codes_are_settled_column_by_column_and_only_where_they_are_used(load):
    content = columns(
        rooms=with_first(VALUES[:, 1], 999, -99),
        area=VALUES[:, 0],
        rent=with_first(VALUES[:, 2], 400, 401, 999),
    )
    assert len(load(content, "rent", ["area"]).y) == 24
    _, drop, _ = asked(load, content)
    _, drop, _ = asked(load, content, **drop)
    assert drop == {"missing_codes": {"rooms": [-99, 999]}}
    assert load(content, "rent", **drop).y[0] == 999


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"leave_out_rows": [1]}, "no row 1 .*from row 2 to row 25"),
        ({"keep_rows": ["5"]}, "no row '5' for keep_rows="),
        ({"leave_out_rows": range(2, 26)}, "Every row has been left out"),
        ({"missing_codes": [-999]}, "missing_codes must list numbers for each column"),
        ({"keep_values": {"age": [-999]}}, "no column 'age'"),
    ],
)
def test_an_answer_that_makes_no_sense_is_refused(load, options, message):
    with pytest.raises(ValueError, match=message):
        load(text([NAMES, *FLATS]), "rent", **options)
