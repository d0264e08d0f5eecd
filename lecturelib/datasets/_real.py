"""The four real data sets. `features=None` takes every measurement other than the target."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lessonkit.tables.dataset import Dataset

_CLASS_NAMES = {
    "species": ["Adelie", "Chinstrap", "Gentoo"],
    "diabetes": ["no diabetes", "diabetes"],
    "digit": list("0123456789"),
}


def penguins(target: str = "species", features: Sequence[str] | None = None) -> Dataset:
    """342 penguins: bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g, species."""
    return _load("penguins", target, features)


def cars(target: str = "mpg", features: Sequence[str] | None = None) -> Dataset:
    """392 cars: cylinders, displacement_cu_in, horsepower, weight_lb, acceleration_s, mpg."""
    return _load("cars", target, features)


def diabetes(target: str = "diabetes", features: Sequence[str] | None = None) -> Dataset:
    """7,828 people: age (80 means 80 or older), bmi, diabetes. Not for medical use."""
    return _load("diabetes", target, features)


def digits(target: str = "digit", features: Sequence[str] | None = None) -> Dataset:
    """1,797 handwritten digits of 8 × 8 pixels: p00 … p77, each from 0 to 16, and digit."""
    return _load("digits", target, features)


def _load(name: str, target: str, features: Sequence[str] | None) -> Dataset:
    cells = np.loadtxt(Path(__file__).with_name(f"{name}.csv"), str, delimiter=",", ndmin=2)
    table = dict(zip(cells[0].tolist(), cells[1:].T))
    measurements = [column for column in table if column not in (target, *_CLASS_NAMES)]
    if features is None:
        features = measurements
    features = [features] if isinstance(features, str) else list(features)
    if target not in table:
        raise ValueError(f"{name} has no column {target!r}. Choose from {list(table)}.")
    if not features or not set(features) <= set(measurements):
        raise ValueError(f"Can't use {features} as features. Choose from {measurements}.")
    classes = _CLASS_NAMES.get(target, [])
    y = np.unique(table[target], return_inverse=True)[1] if classes else table[target].astype(float)
    values = np.column_stack([table[column] for column in features]).astype(float)
    return Dataset(values, y, features, list(classes), target)
