"""Solve Hessian × step = target, for Newton's method, when the Hessian is costly to compute."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, Matrix, Vector
from ._columns import weighted_gram

Map = Callable[[Array], Array]


def invertible(hessian: Array) -> Array:
    """A trace more on the diagonal, because the loss is flat where every p is 0 or 1."""
    diagonals = np.atleast_2d(hessian.diagonal(axis1=-2, axis2=-1))  # a row for each block
    return hessian + np.diag(1e-14 * diagonals.sum(axis=0) + 1e-300)


def solve_without_hessian(
    X: Matrix, variances: Vector, lam: Vector, target: Vector
) -> Vector | None:
    """The step for two classes, or None if computing the Hessian is the better way."""

    def hessian_times(step: Vector) -> Vector:
        return X.T @ (variances * (X @ step)) + 2 * lam * step

    return short_cut(hessian_times, target, X, variances, lam)


def short_cut(times: Map, target: Array, X: Matrix, variances: Vector, lam: Vector) -> Array | None:
    """Try conjugate gradients for about as long as the Hessian would take, or else give None."""
    if X.shape[1] < 100 or not lam.any():
        return None
    diagonal = 2 * lam + variances.sum() * np.mean(X[:100] ** 2, axis=0)  # a rough one will do
    step, solved = conjugate_gradients(times, target, lambda v: v / diagonal, turns=len(lam) // 8)
    return step if solved else None


def solve_by_class(X: Matrix, p: Matrix, weights: Vector, lam: Vector, target: Matrix) -> Matrix:
    """The step for K classes, where the Hessian's (Kd)² entries are too many to hold.

    Each class's own d × d block gives a rough answer, which conjugate gradients improve.
    """
    likeliest = np.arange(len(p))[:, None] == p.argmax(axis=0)
    weighted_p = weights * p
    variances = weighted_p * np.where(likeliest, (p * ~likeliest).sum(axis=0), 1 - p)
    balance = np.eye(len(p)) - 1 / len(p)  # removes a shift common to all classes: it does nothing
    target = balance @ target

    def hessian_times(step: Matrix) -> Matrix:
        change = step @ X.T
        change -= np.einsum("ki,ki->i", likeliest, change)  # keeps the next line exact near p = 1
        change -= np.einsum("ki,ki->i", p, change)
        return balance @ ((weighted_p * change) @ X + 2 * lam * step)

    step = short_cut(hessian_times, target, X, variances.mean(axis=0), lam)
    if step is not None:
        return step
    if target.size > 5000:  # so many large blocks cost more than they save: share one
        variances = variances.mean(axis=0, keepdims=True)
    blocks = np.array([weighted_gram(X, row) for row in variances]) + np.diag(2 * lam)
    inverses = np.linalg.inv(invertible(blocks))

    def roughly_solve(residual: Matrix) -> Matrix:
        return balance @ (inverses @ residual[:, :, None])[:, :, 0]

    step, _ = conjugate_gradients(hessian_times, target, roughly_solve)
    return step


def conjugate_gradients(
    times: Map, target: Array, roughly_solve: Map, slack: float = 1e-2, turns: int = 250
) -> tuple[Array, bool]:
    """Solve Ax = target, knowing only `times(v)` = Av, and say whether the turns were enough.

    The slack that is allowed in the answer shrinks with the target.
    """
    x = np.zeros_like(target)
    direction = np.zeros_like(target)
    residual = target
    last_size = np.inf
    for turn in range(min(2 * target.size, turns)):
        guess = roughly_solve(residual)
        size = float(np.vdot(residual, guess))
        if turn == 0:
            enough = size * min(slack, max(size, 1e-16))
        if size <= enough:
            return x, True
        direction = guess + size / last_size * direction
        product = times(direction)
        curvature = np.vdot(direction, product)
        if curvature <= 0:
            break
        x += size / curvature * direction
        residual = residual - size / curvature * product
        last_size = size
    return x, False
