"""The classifiers, by Newton's method. Each safeguard gives its reason where it is defined."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import arrays
from ..activations import softmax
from ..arrays import Array, Integers, Matrix, Vector
from ._columns import even_basis, is_wide, narrowing, weighted_gram, well_conditioned
from ._safeguards import StepHalving, warn_if_separated
from ._steps import invertible, solve_by_class, solve_without_hessian

Method = Callable[[Matrix, Integers, Vector, Vector, Array | None], Array]
SAMPLE_ROWS = 5000  # enough to find the minimum roughly, unless there are very many columns


@np.errstate(over="ignore", under="ignore")  # 1 / (1 + ∞) is rightly 0
def newton(X: Matrix, y: Integers, weights: Vector, lam: Vector, start: Array | None) -> Vector:
    """Step to the minimum of the quadratic that has the loss's gradient and Hessian, and repeat.

    `weights` are the example weights, usually 1/N each, and each parameter has its own λ.
    """
    halving = StepHalving(X, y, weights, lam)
    theta = halving.begin(np.zeros(X.shape[1]), start)
    while not halving.settled:
        z = X @ theta
        p = 1 / (1 + np.exp(-z))
        q = 1 / (1 + np.exp(z))  # 1 − p, with the digits that p loses near 1
        errors = (1 - y) * p - y * q  # p − y
        gradient = X.T @ (weights * errors) + 2 * lam * theta
        variances = weights * p * q
        step = solve_without_hessian(X, variances, lam, -gradient)  # a short cut for many columns
        if step is None:
            hessian = weighted_gram(X, variances) + np.diag(2 * lam)
            step = np.linalg.solve(invertible(hessian), -gradient)
        theta = theta + halving.size(theta, step, gradient) * step
    return theta


def logistic(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0,
    *,
    example_weights: ArrayLike | None = None,
    start: ArrayLike | None = None,
) -> Vector:
    """Minimise the cross-entropy + λ Σ wⱼ², for labels 0 and 1, by Newton's method.

    With example weights s, the mean of the costs ℓ becomes Σ sℓ / Σ s. A `start` near the minimum,
    such as the θ for a similar λ, can make a penalised fit faster. The result is the same.
    """
    X = arrays.matrix(X)
    y = arrays.labels(y, rows=len(X))
    arrays.every_class(y)
    weights = arrays.example_weights(example_weights, y)
    if not weights.all():
        X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
    start = arrays.start(start, X.shape[1:])
    (theta,) = minimise(newton, X, [y], weights, arrays.penalty(lam, X), start)
    return theta


def one_vs_all(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Matrix:
    """θ of shape (d + 1, K): column k is the logistic fit of class k against the rest."""
    X = arrays.matrix(X)
    y = arrays.labels(y, None, rows=len(X))
    tasks = [1 * (y == k) for k in range(arrays.every_class(y))]
    weights = arrays.example_weights(None, y)
    return np.column_stack(minimise(newton, X, tasks, weights, arrays.penalty(lam, X), None))


def softmax_regression(
    X: ArrayLike, y: ArrayLike, lam: float = 0, *, start: ArrayLike | None = None
) -> Matrix:
    """Minimise the softmax cross-entropy + λ Σ w². θ is (d + 1, K), and each row sums to 0.

    `start` is as for `logistic`.
    """
    X = arrays.matrix(X)
    y = arrays.labels(y, None, rows=len(X))
    start = arrays.start(start, (X.shape[1], arrays.every_class(y)))
    weights = arrays.example_weights(None, y)
    (theta,) = minimise(softmax_newton, X, [y], weights, arrays.penalty(lam, X), start)
    return theta


@np.errstate(under="ignore")
def softmax_newton(
    X: Matrix, y: Integers, weights: Vector, lam: Vector, start: Matrix | None
) -> Matrix:
    """The same loop for K classes. Here θ, p and Y have one row for each class."""
    if y.max() == 1:  # logistic regression, with w = w₁ − w₀ and half the penalty
        difference = None if start is None else start[1] - start[0]
        return np.outer([-0.5, 0.5], newton(X, y, weights, lam / 2, difference))
    Y = np.arange(y.max() + 1)[:, None] == y
    halving = StepHalving(X, y, weights, lam)
    theta = halving.begin(np.zeros((len(Y), X.shape[1])), start)
    theta = theta - theta.mean(axis=0)
    while not halving.settled:
        p = softmax((theta @ X.T).T).T
        others = p * ~Y
        errors = others - Y * others.sum(axis=0)  # p − Y, with the other classes for 1 − p
        gradient = (weights * errors) @ X + 2 * lam * theta
        step = solve_by_class(X, p, weights, lam, -gradient)
        theta = theta + halving.size(theta, step, gradient) * step
    return theta


def minimise(
    method: Method,
    X: Matrix,
    tasks: list[Integers],
    weights: Vector,
    lam: float,
    start: Array | None,
) -> list[Array]:
    """The θ that `method` finds for each task's labels, by way of better columns Z = X @ basis."""
    as_they_are = well_conditioned(X, weights, lam)
    if as_they_are:
        basis = narrowing(X)
        lams = lam * (np.arange(basis.shape[1]) > 0)
    else:
        basis, lams = even_basis(X, weights, lam)
    Z = X if as_they_are and not is_wide(X) else X @ basis
    if len(Z) > 100 * Z.shape[1]:
        Z = np.asfortranarray(Z)  # long columns are faster to work on if each is stored together

    thetas = []
    for y in tasks:
        if not as_they_are:
            guess = None  # with such columns, a poor start could stall the fit
        elif start is not None and lam > 0:
            guess = start.T @ basis
        else:
            guess = fit_to_sample(method, Z, y, weights, lams)
        thetas.append(method(Z, y, weights, lams, guess))
    warn_if_separated(Z, tasks, weights, lam, thetas)
    return [basis @ theta.T for theta in thetas]


def fit_to_sample(
    method: Method, X: Matrix, y: Integers, weights: Vector, lam: Vector
) -> Array | None:
    """A cheap start for a fit to many rows, or None if there are too few to be worth it."""
    if len(X) < 4 * SAMPLE_ROWS:
        return None
    rows = np.random.default_rng(0).choice(len(X), SAMPLE_ROWS, replace=False)
    rows[0] = y.argmax()  # so that θ has a row for every class
    finite_lam = np.maximum(lam, 1e-6)  # the sample may be separable when the whole is not
    sample = np.asfortranarray(X[rows])
    return method(sample, y[rows], weights[rows] / weights[rows].sum(), finite_lam, None)
