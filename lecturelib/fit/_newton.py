"""The classifiers, by Newton's method. Each safeguard gives its reason where it is defined."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import arrays
from ..activations import softmax
from ..arrays import Array, Integers, Matrix, Vector
from ._columns import even_basis, narrowing, weighted_gram, well_conditioned
from ._safeguards import StepHalving, margins, warn_if_separated
from ._steps import invertible, short_cut, solve_by_class

Start = Array | None
Method = Callable[[Matrix, Integers, Vector, Vector, Start, float], Array]


@np.errstate(over="ignore", under="ignore")  # 1 / (1 + ∞) is rightly 0
def newton(
    X: Matrix, y: Integers, weights: Vector, lam: Vector, start: Start, tol: float
) -> Vector:
    """Step to the minimum of the quadratic that has the loss's gradient and Hessian, and repeat.

    `weights` are the example weights, usually 1/N each, and each parameter has its own λ.
    """

    def hessian_times(step: Vector) -> Vector:
        return X.T @ (variances * (X @ step)) + 2 * lam * step

    halving = StepHalving(X, y, weights, lam, tol)
    theta = halving.begin(np.zeros(X.shape[1]), start)
    while not halving.settled:
        z = X @ theta
        p = 1 / (1 + np.exp(-z))
        q = 1 / (1 + np.exp(z))  # 1 − p, with the digits that p loses near 1
        errors = (1 - y) * p - y * q  # p − y
        gradient = X.T @ (weights * errors) + 2 * lam * theta
        variances = weights * p * q
        step = short_cut(hessian_times, -gradient, X, variances, lam)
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
    tol: float = 0,
) -> Vector:
    """Minimise the cross-entropy + λ Σ wⱼ², for labels 0 and 1, by Newton's method.

    With example weights s, the mean of the costs ℓ becomes Σ sℓ / Σ s. A `start` near the minimum,
    such as the θ for a similar λ, can make a penalised fit faster. The result is the same.
    With `tol`, a penalised fit stops after a step that lowers the loss by less than that fraction.
    """
    X = arrays.matrix(X)
    y = arrays.labels(y, rows=len(X))
    arrays.every_class(y)
    weights = arrays.example_weights(example_weights, y)
    if not weights.all():
        X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
    start = arrays.start(start, X.shape[1:])
    return minimise(newton, X, [y], weights, arrays.penalty(lam, X), start, tol)[0]


def one_vs_all(X: ArrayLike, y: ArrayLike, lam: float = 0) -> Matrix:
    """θ of shape (d + 1, K): column k is the logistic fit of class k against the rest."""
    X = arrays.matrix(X)
    y = arrays.labels(y, None, rows=len(X))
    tasks = [1 * (y == k) for k in range(arrays.every_class(y))]
    weights = arrays.example_weights(None, y)
    return np.column_stack(minimise(newton, X, tasks, weights, arrays.penalty(lam, X)))


def softmax_regression(
    X: ArrayLike, y: ArrayLike, lam: float = 0, *, start: ArrayLike | None = None, tol: float = 0
) -> Matrix:
    """Minimise the softmax cross-entropy + λ Σ w². θ is (d + 1, K), and each row sums to 0."""
    X = arrays.matrix(X)
    y = arrays.labels(y, None, rows=len(X))
    start = arrays.start(start, (X.shape[1], arrays.every_class(y)))
    weights = arrays.example_weights(None, y)
    return minimise(softmax_newton, X, [y], weights, arrays.penalty(lam, X), start, tol)[0]


@np.errstate(under="ignore")
def softmax_newton(
    X: Matrix, y: Integers, weights: Vector, lam: Vector, start: Start, tol: float
) -> Matrix:
    """The same loop for K classes. Here θ, p and Y have one row for each class."""
    if y.max() == 1:  # logistic regression, with w = w₁ − w₀ and half the penalty
        difference = None if start is None else start[1] - start[0]
        return np.outer([-0.5, 0.5], newton(X, y, weights, lam / 2, difference, tol))
    Y = np.arange(y.max() + 1)[:, None] == y
    halving = StepHalving(X, y, weights, lam, tol)
    balanced = None if start is None else start - start.mean(axis=0)
    theta = halving.begin(np.zeros((len(Y), X.shape[1])), balanced)
    while not halving.settled:
        p = softmax((theta @ X.T).T).T
        errors = p * ~Y
        errors -= Y * errors.sum(axis=0)  # p − Y, with the other classes for 1 − p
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
    start: Start = None,
    tol: float = 0,
) -> list[Array]:
    """The θ that `method` finds for each task's labels, by way of better columns Z = X @ basis."""
    tol = arrays.amount(tol, "tol", most=1) if lam > 0 else 0  # separation shows only at the end
    if well_conditioned(X, weights, lam):
        basis = narrowing(X)
        lams = np.where(np.arange(basis.shape[1]) > 0, lam, 0.0)  # none on the bias
        Z = X @ basis if X.shape[1] > len(X) else X  # only a wide X is ever narrowed
        if start is not None and lam > 0:
            starts: list[Start] = [start.T @ basis]
        else:
            starts = [fit_to_sample(method, Z, y, weights, lams) for y in tasks]
    else:
        basis, lams = even_basis(X, weights, lam)
        Z = X @ basis
        starts = [None] * len(tasks)  # with such columns, a poor start could stall the fit
    thetas = [method(Z, y, weights, lams, first, tol) for y, first in zip(tasks, starts)]
    warn_if_separated(Z, tasks, weights, lam, thetas)
    return [basis @ theta.T for theta in thetas]


def fit_to_sample(method: Method, X: Matrix, y: Integers, weights: Vector, lam: Vector) -> Start:
    """A cheap start for a fit to many rows, or None if there are too few to be worth it."""
    if len(X) < 20_000:
        return None
    rows = np.random.default_rng(0).choice(len(X), 5000)
    rows[0] = y.argmax()  # so that θ has a row for every class
    lam = np.maximum(lam, 1e-6)  # the sample may be separable when the whole is not
    theta = method(X[rows], y[rows], weights[rows] / weights[rows].sum(), lam, None, 0)
    # Where θ is very wrong about a row that it has not seen, the loss is too flat to find a step.
    return theta if margins(theta, X, y).min() > -20 else None
