"""The four real data sets, and the made-up disease."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits

from lecturelib import datasets


@pytest.mark.parametrize(
    ("load", "shape", "classes"),
    [
        (datasets.penguins, (342, 4), 3),
        (datasets.cars, (392, 5), 0),
        (datasets.diabetes, (7828, 2), 2),
        (datasets.digits, (1797, 64), 10),
    ],
)
def test_shapes(load, shape, classes):
    data = load()
    assert data.features.shape == shape == (len(data.y), len(data.feature_names))
    assert data.features.dtype == float and np.isfinite(data.features).all()
    assert data.target_name not in data.feature_names
    assert len(data.class_names) == classes
    if classes:
        assert_array_equal(np.unique(data.y), np.arange(classes), strict=True)


def test_labels_match_their_names():
    penguins, diabetes = datasets.penguins(), datasets.diabetes()
    counts = dict(zip(penguins.class_names, np.bincount(penguins.y)))
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert round(np.mean(diabetes.y == diabetes.class_names.index("diabetes")), 3) == 0.106


def test_digits_are_those_of_scikit_learn():
    ours, theirs = datasets.digits(), load_digits()
    assert_array_equal(ours.features, theirs.data)
    assert_array_equal(ours.y, theirs.target)


def test_choosing_columns():
    whole = datasets.penguins().features
    data = datasets.penguins("body_mass_g", ["flipper_length_mm", "bill_length_mm"])
    assert_array_equal(data.features, whole[:, [2, 0]])
    assert_array_equal(data.y, whole[:, 3])
    assert_array_equal(datasets.penguins("body_mass_g").features, whole[:, :3])
    assert_array_equal(datasets.penguins(features="bill_depth_mm").features, whole[:, 1:2])


@pytest.mark.parametrize(
    ("target", "features"),
    [("mass", None), ("species", ["beak"]), ("species", []), ("body_mass_g", ["body_mass_g"])],
)
def test_a_wrong_column_lists_the_choices(target, features):
    with pytest.raises(ValueError, match="Choose from.*bill_length_mm"):
        datasets.penguins(target, features)


def test_changing_a_data_set_does_not_change_the_next():
    first = datasets.penguins()
    first.features[:] = 0
    first.class_names.clear()
    second = datasets.penguins()
    assert second.features.all() and len(second.class_names) == 3


def test_one_more_ill_person_replaces_one_healthy_person():
    def people(ill):
        data = datasets.rare_disease(ill / 50, rows=50)
        return set(map(tuple, np.column_stack([data.features, data.y])))

    for ill in range(1, 49):
        before, after = people(ill), people(ill + 1)
        assert [person[-1] for person in before - after] == [0]
        assert [person[-1] for person in after - before] == [1]


@pytest.mark.parametrize(("share", "ill"), [(0, 1), (1e-9, 1), (0.05, 20), (1, 399)])
def test_neither_class_is_ever_empty(share, ill):
    assert np.bincount(datasets.rare_disease(share).y).tolist() == [400 - ill, ill]


def test_another_seed_gives_other_people():
    first, second = (datasets.rare_disease(0.5, seed=seed).features for seed in (0, 1))
    assert not np.isin(first, second).any()


@pytest.mark.parametrize("share", [-0.1, 5, np.nan, "5%"])
def test_a_bad_share(share):
    with pytest.raises(ValueError, match="share.*from 0 to 1"):
        datasets.rare_disease(share)
