"""A clean table keeps every row and every column, and raises no question."""

import numpy as np
import pytest
from sklearn import datasets

from .tables import text

TABLES_OF_EACH_KIND = 80


def correlated(rng, size):
    """Normal values, in columns that share anything from half to nearly all of their variance."""
    return rng.normal(size=(size[0], 1)) + rng.choice([0.02, 0.2, 1]) * rng.normal(size=size)


def geometric(rng, size):
    steps = np.arange(min(size[0], 20))
    if rng.random() < 0.5:
        steps = np.maximum(steps - 1, 0)  # as in 1, 1, 2, 4
    return np.outer(rng.choice([2, 2, 0.5, 3, 1.5]) ** steps, rng.choice([1, 5, 0.3, 125], size[1]))


def fibonacci(rng, size):
    rows = [*rng.integers(1, 9, (2, size[1]))]
    while len(rows) < min(size[0], 30):
        rows.append(rows[-1] + rows[-2])
    return np.array(rows)


def in_many_units(rng, size):
    return np.outer(rng.lognormal(3, 1, size[0]).round(), rng.choice([1, 2.54, 10, 60], size[1]))


KINDS = {
    "normal": lambda rng, size: rng.normal(rng.choice([0, 50]), rng.choice([1, 10, 300]), size),
    "uniform": lambda rng, size: rng.uniform(0, 100, size),
    "correlated": lambda rng, size: 20 * correlated(rng, size),
    "skewed": lambda rng, size: rng.lognormal(3, 1.5, size),
    "skewed and correlated": lambda rng, size: np.exp(2 + 1.5 * correlated(rng, size)),
    "heavy tails": lambda rng, size: 10 * rng.standard_cauchy(size),
    "small integers": lambda rng, size: rng.integers(rng.choice([-2, 0, 1]), 5, size),
    "zeros and ones": lambda rng, size: rng.binomial(1, 0.3, size),
    "counts": lambda rng, size: rng.poisson(rng.choice([0.5, 3, 40]), size),
    "correlated counts": lambda rng, size: rng.poisson(np.exp(1 + correlated(rng, size))),
    "near 2000": lambda rng, size: rng.integers(1700, 2300, size),
    "drifting": lambda rng, size: 500 + rng.normal(size=size).cumsum(axis=0),
    "running totals": lambda rng, size: rng.poisson(5, size).cumsum(axis=0),
    "repeated": lambda rng, size: np.repeat(rng.normal(size=size), 4, axis=0)[: size[0]],
    "evenly spaced": lambda rng, size: np.outer(range(1, size[0] + 1), rng.integers(1, 4, size[1])),
    "geometric": geometric,
    "Fibonacci": fibonacci,
    "one quantity in many units": in_many_units,
}


def clean_table(kind, rng):
    """Some numbers of this kind, rounded and ordered in one of the usual ways."""
    size = rng.choice([8, 9, 10, 12, 15, 20, 30, 60, 250]), rng.choice([1, 2, 2, 3, 3, 5, 12])
    values = KINDS[kind](rng, size).round(rng.choice([0, 1, 2, 4]))
    ascending = values[:, 0].argsort()
    orders = [slice(None), slice(None), ascending, ascending[::-1], rng.permutation(len(values))]
    return values[orders[rng.integers(len(orders))]]


def assert_all_is_kept(load, values, names, has_groups=False):
    """With `has_groups`, the file also has a first column of three categories."""
    rows = [names, *values.tolist()]
    if has_groups:
        groups = ["group", *("abc"[3 * row // len(values)] for row in range(len(values)))]
        rows = [[group, *row] for group, row in zip(groups, rows)]
    data = load(text(rows), names[-1], task="regression")
    kept = np.column_stack([data.features[:, 3 * has_groups :], data.y])
    assert kept.tolist() == values[:, np.ptp(values, axis=0) > 0].tolist(), text(rows)


@pytest.mark.parametrize("kind", KINDS)
def test_made_up_tables(load, kind):
    rng = np.random.default_rng(0)
    usable = 0
    while usable < TABLES_OF_EACH_KIND:
        values = clean_table(kind, rng)
        if np.ptp(values, axis=0).all():
            names = [f"x{column}" for column in range(values.shape[1])]
            assert_all_is_kept(load, values, names, len(names) == 1 or rng.random() < 0.3)
            usable += 1


@pytest.mark.parametrize(
    "name", ["iris", "wine", "breast_cancer", "diabetes", "digits", "linnerud"]
)
def test_scikit_learns_tables(load, name):
    table = getattr(datasets, f"load_{name}")()
    values = np.column_stack([table.data, table.target])
    targets = [f"y{k}" for k in range(values.shape[1] - len(table.feature_names))]
    assert_all_is_kept(load, values, [*table.feature_names, *targets])
