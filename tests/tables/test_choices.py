"""The target, the features and the limits."""

import io
import zipfile

import numpy as np
import pytest

from lecturelib import datasets
from lecturelib.course import COURSE

from .tables import HEADER, ROWS, columns, noisy, text

X = [k * k % 23 + 0.5 for k in range(24)]
SHOP = columns(
    CustomerId=range(500, 524),
    day=[f"2024-03-{k + 1:02}" for k in range(24)],
    order_date=range(45000, 45024),
    comment=[f"seen by agent {k}" for k in range(24)],
    shop=["ours"] * 24,
    tip=["1", "2"] + [""] * 22,
    town=["Leeds", "York", "None"] * 8,
    x=X,
    y=X[::-1],
)


def test_our_own_file_reads_as_the_built_in_loader_reads_it():
    ours, theirs = datasets.penguins(), datasets.load_file(COURSE.example_table, "species")
    assert np.array_equal(ours.features, theirs.features) and np.array_equal(ours.y, theirs.y)
    assert (ours.feature_names, ours.class_names) == (theirs.feature_names, theirs.class_names)


def test_every_column_is_used_or_accounted_for(load):
    data = load(SHOP, "y")
    assert data.feature_names == ["town = Leeds", "town = None", "town = York", "x"]
    assert (data.source, data.rows_left_out) == ("mine.csv", 0)
    assert data.features[:2].tolist() == [[1, 0, 0, 0.5], [0, 0, 1, 1.5]]
    assert data.notes == [
        "Did not use 'CustomerId': it looks like an identifier.",
        "Did not use 'day': it holds dates or times.",
        "Did not use 'order_date': it holds dates or times.",
        "Did not use 'comment': with 24 different values, it looks like names or free text.",
        "Did not use 'shop': it never varies.",
        "Did not use 'tip': most of it is missing.",
        "Guessed regression, because 'y' holds 12 different numbers.",
        "Turned 'town' into 3 indicators: 'Leeds', 'None', 'York'.",
    ]


def test_asking_for_a_column_overrides_our_doubts(load):
    assert load(SHOP, "y", ["x", "customerid"]).features[1].tolist() == [1.5, 501]


def test_trouble_in_an_unused_column_costs_nothing(load):
    content = text().replace("154.5", "15S.5").replace("158.0", "NA")
    assert load(content, "résultat", "température").features.shape == (8, 1)


@pytest.mark.parametrize(
    ("y", "options", "names", "first"),
    [
        (X, {}, [], 0.5),
        (range(24), {}, [], 0),
        ([10, 2, 1] * 8, {}, ["1", "2", "10"], 2),
        ([10, 2, 1] * 8, {"task": "regression"}, [], 10),
        ([0.5, 1.5, 2.5] * 8, {"task": "classification"}, ["0.5", "1.5", "2.5"], 0),
        ([1, 1, 0] * 8, {}, ["0", "1"], 1),
        ([1, 1, 0] * 8, {"positive": 0}, ["1", "0"], 0),
        ([1.0, 1.0, 0.0] * 8, {"positive": 0.0}, ["1", "0"], 0),
        (["Yes", "Yes", "No"] * 8, {}, ["No", "Yes"], 1),
        (["+", "+", "-"] * 8, {}, ["-", "+"], 1),
        (["ill", "well", "well"] * 8, {}, ["well", "ill"], 1),
        (["ill", "well", "well"] * 8, {"positive": "WELL"}, ["ill", "well"], 0),
    ],
)
def test_the_task_and_the_positive_class(load, y, options, names, first):
    data = load(columns(x=X, y=y), "y", **options)
    assert (data.class_names, data.y[0]) == (names, first)
    assert any("Guessed" in note for note in data.notes) == ("task" not in options)


@pytest.mark.parametrize(
    ("content", "arguments", "options", "message"),
    [
        (text(), ["result"], {}, r"no column 'result'.*'größe_cm', 'température', 'résultat'"),
        (text(), ["résultat", ["résultat"]], {}, "is the target"),
        (text(), ["résultat", []], {}, "no feature"),
        (text(), [], {"task": "regression"}, "needs numbers.*'négatif'"),
        (text(), [], {"task": "clustering"}, "task must be"),
        (text(), [], {"positive": "yes"}, "no class 'yes'"),
        (text(), ["größe_cm"], {"positive": 1}, "for two classes"),
        (text().replace("positif", "négatif"), [], {}, "'négatif' in every complete row"),
        (text([HEADER, *ROWS[:7]]), [], {}, "Too few complete rows.*7"),
        (text() + "170,38,postif\n", [], {}, "'postif'.* only in row 10"),
        (noisy(204, 3, classes=51), ["y"], {}, "51 classes, and the limit is 50"),
        (noisy(8, 502), ["y"], {}, "501 features.*limits are 500"),
        (text([["x"] * 1001] * 2), [], {}, "limit of 1,000 columns"),
        (text([["x"] * 1000] + [["1"]] * 5000), [], {}, "row 5,001.*5,000,000 cells"),
        (
            columns(x=[f"t{k % 400}" for k in range(25_001)], y=range(25_001)),
            ["y", ["x"]],
            {},
            "400 features for 25,001 rows",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_choice_that_cannot_work_says_why(load, content, arguments, options, message):
    with pytest.raises(ValueError, match=message):
        load(content, *arguments, **options)


def test_a_table_at_the_limits_loads(load):
    data = load(noisy(150, 501, classes=50), "y")
    assert data.features.shape == (150, 500) and len(data.class_names) == 50


def test_large_files_are_refused_by_their_size_alone(load, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(60_000_000)
    with pytest.raises(ValueError, match="60.0 MB, and the limit is 50 MB"):
        datasets.load_file(tmp_path / "large.csv", "y")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(51_000_000))
    with pytest.raises(ValueError, match="Unpacked, the file is 51.0 MB"):
        load(packed.getvalue())
