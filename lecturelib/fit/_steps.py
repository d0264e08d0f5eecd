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


def short_cut(times: Map, target: Array, X: Matrix, variances: Array, lam: Vector) -> Array | None:
    """With many columns, solve by conjugate gradients alone. Give None if that proves slow."""
    if X.shape[1] < 100 or not lam.any():
        return None
    scale = variances.sum(axis=-1).mean()
    diagonal = 2 * lam + scale * np.mean(X[:100] ** 2, axis=0)  # roughly the Hessian's
    turns = X.shape[1] // 4  # these cost about as much as computing the Hessian
    step, solved = conjugate_gradients(times, target, lambda v: v / diagonal, scale, turns)
    return step if solved else None


def solve_by_class(X: Matrix, p: Matrix, weights: Vector, lam: Vector, target: Matrix) -> Matrix:
    """The step for K classes: conjugate gradients improve on the answer from a rough Hessian."""
    likely = p > 0.5
    variances = weights * p
    variances *= np.where(likely, p.sum(axis=0, where=~likely), 1 - p)  # 1 − p, with all its digits
    balance = np.eye(len(p)) - 1 / len(p)  # removes a shift common to all classes: it does nothing
    target = balance @ target

    def hessian_times(step: Matrix) -> Matrix:
        change = step @ X.T
        change -= np.einsum("ki,ki->i", likely, change)  # keeps the next line exact near p = 1
        change -= np.einsum("ki,ki->i", p, change)
        change *= p
        change *= weights
        return balance @ (change @ X + 2 * lam * step)

    if (step := short_cut(hessian_times, target, X, variances, lam)) is not None:
        return step
    if target.size < min(300, len(X) / 100) and (lam[1:] > 1e-8).all():
        inverses = np.linalg.inv(sampled_hessian(X[::20], p[:, ::20], 20 * weights[::20], lam))
    else:  # all (Kd)² entries are too many, so keep each class's own d × d block, or their mean
        rows = variances if target.size <= 5000 else [variances.mean(axis=0)]
        blocks = np.array([weighted_gram(X, row) for row in rows]) + np.diag(2 * lam)
        inverses = np.linalg.inv(invertible(blocks))

    def roughly_solve(residual: Matrix) -> Matrix:
        answers = inverses @ residual.reshape(-1, inverses.shape[-1], 1)
        return balance @ answers.reshape(residual.shape)

    return conjugate_gradients(hessian_times, target, roughly_solve, variances.sum())[0]


def sampled_hessian(X: Matrix, p: Matrix, weights: Vector, lam: Vector) -> Matrix:
    """The whole softmax Hessian of a sample of the rows, made invertible."""
    covariances = weights * p[:, None] * (np.eye(len(p))[:, :, None] - p)  # (K, K, rows)
    X = np.asfortranarray(X)
    hessian = np.block([[(X.T * pair) @ X for pair in row] for row in covariances])
    return hessian + np.diag(np.tile(2 * lam, len(p)) + 1e-8)


def conjugate_gradients(
    times: Map, b: Array, roughly: Map, scale: float = 0, turns: int = 250, slack: float = 1e-2
) -> tuple[Array, bool]:
    """Solve Ax = b from `times(v)` = Av and `roughly(v)` ≈ A⁻¹v, and say if the turns sufficed.

    The slack shrinks with b, until the error is too small to change a loss of about `scale`.
    """
    x = direction = np.zeros_like(b)
    residual = b
    last_size = np.inf
    for turn in range(min(2 * b.size, turns)):
        guess = roughly(residual)
        size = float(np.vdot(residual, guess))
        if turn == 0:
            enough = max(size * min(slack, max(size, 1e-16)), 1e-22 * scale)
        if size <= enough:
            return x, True
        direction = guess + size / last_size * direction
        product = times(direction)
        curvature = np.vdot(direction, product)
        if curvature <= 0:
            break
        x = x + size / curvature * direction
        residual = residual - size / curvature * product
        last_size = size
    return x, False
