"""The arrays that the maths works on: names for their shapes, and guards on the way in.

A guard turns what a student passes into such an array, or says what to change.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Array", "Integers", "Matrix", "Vector"]

Array = NDArray[np.float64]  # of any shape
Vector = NDArray[np.float64]  # (N,) or (d,)
Matrix = NDArray[np.float64]  # (N, d)
Integers = NDArray[np.int64]  # classes, counts or row numbers


def numbers(values: ArrayLike, name: str) -> Array:
    """Floats, so that small integer types cannot wrap round."""
    if values is None:
        raise ValueError(f"{name} is None, where numbers belong. Is a return missing?")
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(float, copy=False)
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"{name} must hold real numbers, in rows of equal length with none missing. "
        "Recode text as numbers, with one 0/1 column for each category."
    )


def data(values: ArrayLike, name: str) -> Array:
    """Numbers, at least one of them, and none missing."""
    array = numbers(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}): pass at least one example.")
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise ValueError(f"{name} has NaN or infinity in row {row}: drop that row or fill it in.")
    return array


def columns(values: ArrayLike, name: str = "X") -> Matrix:
    """A table of features; a flat array counts as one feature."""
    array = data(values, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (N,) or (N, d), not {array.shape}.")
    return array.reshape(len(array), -1)


def vector(values: ArrayLike, name: str, rows: int | None = None, other: str = "X") -> Vector:
    """One number for each example. A column is refused, because it would broadcast to N × N."""
    array = data(values, name)
    if array.ndim != 1:
        raise ValueError(
            f"{name} must have shape (N,), one entry for each example, not {array.shape}. "
            f"If it is a column, pass {name}.ravel()."
        )
    if rows is not None and len(array) != rows:
        raise ValueError(
            f"The lengths differ: {other} has {rows} rows and {name} has {len(array)}. "
            "Give both one row for each example."
        )
    return array


def matrix(X: ArrayLike) -> Matrix:
    """The X that a model sees."""
    X = data(X, "X")
    if X.ndim != 2:
        message = (
            "X must have one row for each example and one column for each weight, "
            f"not shape {X.shape}."
        )
        if X.ndim < 2:
            message += " For a single feature pass add_bias(x), or x[:, None] for no bias."
        raise ValueError(message)
    return X


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    X = matrix(X)
    return X, vector(y, "y", len(X))


def labels(
    values: ArrayLike,
    classes: int | None = 2,
    name: str = "y",
    rows: int | None = None,
    other: str = "X",
) -> Integers:
    """Classes numbered from 0; `classes=None` allows any number of them."""
    array = np.asarray(values)
    if array.dtype.kind in "US" or (
        array.dtype.kind == "O" and any(isinstance(value, str) for value in array.flat)
    ):
        raise ValueError(
            f"{name} holds text, and classes must be numbered from 0. Recode it with "
            f"names, {name} = np.unique({name}, return_inverse=True)."
        )
    floats = vector(values, name, rows, other)
    if array.dtype.kind not in "biu" and (between := floats != np.floor(floats)).any():
        raise ValueError(
            f"{name} holds values such as {floats[between][0]:.3g}, which look like "
            "probabilities or scores, where classes belong. Threshold them first: p > 0.5."
        )
    if floats.min() < 0 or floats.max() >= (2**53 if classes is None else classes):
        found = ", ".join(f"{label:g}" for label in np.unique(floats)[:8])
        wanted = {2: "0 and 1", None: "0 to K − 1"}.get(classes, f"0 to {(classes or 0) - 1}")
        raise ValueError(
            f"{name} holds the labels [{found}], and the classes must be {wanted}. "
            f"Recode it with {name} = np.unique({name}, return_inverse=True)[1]."
        )
    return floats.astype(np.int64)


def every_class(y: Integers) -> int:
    """The number of classes, each of which must have an example."""
    present = np.unique(y)
    if len(present) < 2:
        raise ValueError(f"Every example is of class {y[0]}: a classifier needs a second class.")
    if present[-1] != len(present) - 1:
        raise ValueError(
            f"y holds the labels {present[:8].tolist()}, and each class from 0 up needs an "
            "example. Recode it with y = np.unique(y, return_inverse=True)[1]."
        )
    return len(present)


def parameters(theta: ArrayLike, X: Array, ndim: int = 1) -> Array:
    """θ may hold NaN: that is where a diverged descent ends."""
    theta = numbers(theta, "theta")
    if theta.ndim != ndim or len(theta) != X.shape[1]:
        wanted = f"({X.shape[1]},)" if ndim == 1 else f"({X.shape[1]}, K)"
        raise ValueError(
            f"theta has shape {theta.shape}, and X with {X.shape[1]} columns needs {wanted}. "
            "Check that X has its column of ones (add_bias) and that theta is not transposed."
        )
    return theta


def start(values: ArrayLike | None, shape: tuple[int, ...]) -> Array | None:
    """A first guess at θ, if there is one."""
    theta = None if values is None else data(values, "start")
    if theta is not None and theta.shape != shape:
        raise ValueError(f"start has shape {theta.shape}, and this fit's θ has shape {shape}.")
    return theta


def amount(value: float, name: str, most: float = np.inf) -> float:
    """One finite number, from 0 to `most`."""
    number = np.asarray(value)
    if number.ndim or number.dtype.kind not in "biuf" or not 0 <= value <= most or value == np.inf:
        wanted = "0 or more" if most == np.inf else f"from 0 to {most:g}"
        raise ValueError(f"{name} must be one finite number, {wanted}, not {value!r}.")
    return float(value)


def penalty(lam: float, X: Array) -> float:
    """A penalty skips θ₀, so θ₀ had better be the bias."""
    lam = amount(lam, "lam (λ)")
    if lam > 0 and (X[:, 0] != 1).any():
        raise ValueError(
            "A penalised fit needs a first column of ones in X, because the penalty skips the "
            "bias. Pass add_bias(X)."
        )
    return min(lam, 1e300)  # the weights are as good as 0 by then, and 2λ stays finite


def example_weights(values: ArrayLike | None, y: Integers) -> Vector:
    """The example weights, scaled to add up to 1. With none given, each is 1/N."""
    if values is None:
        return np.full(len(y), 1 / len(y))
    weights = vector(values, "example_weights", len(y))
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("example_weights must be 0 or more, and not all 0.")
    weights = weights / weights.max()
    weights /= weights.sum()
    if not (totals := np.bincount(y, weights)).all():
        raise ValueError(f"example_weights gives class {totals.argmin()} no weight: give it some.")
    return weights


def count(value: int, name: str, least: int) -> int:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)
