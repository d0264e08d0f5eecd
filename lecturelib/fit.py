"""Fit each model: every function returns θ at the optimum, on raw features too.

X is (N, d + 1) with a first column of ones and y is (N,). The penalty is λ Σ wⱼ², or λ Σ |wⱼ|
for the lasso, and never touches the bias θ₀. With λ = 0, X may leave out the ones.
"""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from . import _checks, _lasso, _newton
from ._checks import Array

__all__ = [
    "SeparationWarning",
    "lasso",
    "least_squares",
    "logistic",
    "one_vs_all",
    "ridge",
    "softmax_regression",
]


class SeparationWarning(UserWarning):
    """The loss has no minimum, because larger weights always lower it."""


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """Minimise the squared error. If columns are collinear, this is one of the best fits."""
    X, y = _checks.examples(X, y)
    lengths = _newton.column_lengths(X)  # unit columns keep the digits of x¹⁰ beside those of x
    return np.linalg.lstsq(X / lengths, y)[0] / lengths


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """Minimise the squared error + λ Σ wⱼ²."""
    X, y = _checks.examples(X, y)
    lam = _checks.penalty(lam, X)
    # The penalty is the squared error of d made-up examples, each asking one weight to be 0.
    made_up = np.sqrt(2 * len(y)) * np.sqrt(lam) * np.eye(X.shape[1])[1:]
    return least_squares(np.vstack([X, made_up]), np.append(y, np.zeros(len(made_up))))


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """Minimise the squared error + λ Σ |wⱼ|. A dropped feature's weight is exactly 0."""
    X, y = _checks.examples(X, y)
    lam = _checks.penalty(lam, X)
    if lam == 0 or X.shape[1] == 1:
        return least_squares(X, y)
    means = X[:, 1:].mean(axis=0)
    centred = (X[:, 1:] - means) * (np.ptp(X[:, 1:], axis=0) > 0)
    w = _lasso.weights(centred, y - y.mean(), lam)
    return np.append(y.mean() - means @ w, w)


def logistic(
    X: ArrayLike, y: ArrayLike, lam: float = 0, *, example_weights: ArrayLike | None = None
) -> Array:
    """Minimise the cross-entropy + λ Σ wⱼ², for labels 0 and 1.

    With example weights s, the mean of the costs ℓ becomes Σ sℓ / Σ s.
    """
    y = _checks.labels(y)
    X, _ = _checks.examples(X, y)
    shares = _checks.shares(example_weights, len(y))
    X, y, shares = X[shares > 0], y[shares > 0], shares[shares > 0]
    _checks.every_class(y)
    # Softmax on two classes is the same model, with w = w₁ − w₀ and half the penalty.
    theta, separated = _newton.minimise(X, y, 2 * _checks.penalty(lam, X), shares)
    _warn_if(separated)
    return theta[:, 1] - theta[:, 0]


def one_vs_all(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Array:
    """θ of shape (d + 1, K): column k is the logistic fit of class k against the rest."""
    y = _checks.labels(y, None)
    return np.column_stack([logistic(X, y == k, lam) for k in range(_checks.every_class(y))])


def softmax_regression(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Array:
    """Minimise the softmax cross-entropy + λ Σ w². θ is (d + 1, K), and each row sums to 0."""
    y = _checks.labels(y, None)
    X, _ = _checks.examples(X, y)
    _checks.every_class(y)
    theta, separated = _newton.minimise(X, y, _checks.penalty(lam, X), _checks.shares(None, len(y)))
    _warn_if(separated)
    return theta


def _warn_if(separated: bool) -> None:
    if separated:
        warnings.warn(
            "Perfect separation: a boundary splits some or all of the classes without a mistake, "
            "so the weights would grow without end, and these are only where the fit stopped. "
            "Give a penalty λ > 0, such as lam=0.01, for a finite optimum.",
            SeparationWarning,
            stacklevel=3,
        )
