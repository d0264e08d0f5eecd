"""Least squares, and the two penalised fits that come down to it."""

import numpy as np
from numpy.typing import ArrayLike

from .. import arrays
from ..arrays import Matrix, Vector
from ._columns import column_lengths, narrowing
from ._steps import conjugate_gradients


def least_squares(X: ArrayLike, y: ArrayLike) -> Vector:
    """Minimise the squared error. If columns are collinear, this is one of the best fits."""
    X, y = arrays.examples(X, y)
    lengths = column_lengths(X)  # unit columns keep the digits of x¹⁰ beside those of x
    rounding = 4e-16 * (np.sqrt(len(X)) + X.shape[1])  # columns closer than this are collinear
    return np.linalg.lstsq(X / lengths, y, rcond=rounding)[0] / lengths


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Vector:
    """Minimise the squared error + λ Σ wⱼ²."""
    X, y = arrays.examples(X, y)
    lam = arrays.penalty(lam, X)
    if lam == 0 or X.shape[1] == 1:
        return least_squares(X, y)
    features, means = centred(X[:, 1:])
    alpha = 2 * len(y) * lam
    if np.vdot(features, features) < 1e8 * alpha < 1e100:  # as in `well_conditioned`
        w = normal_equations(features, y - y.mean(), alpha)
    else:  # the penalty is the squared error of made-up examples, each asking one weight to be 0
        mixtures = narrowing(features)
        made_up = np.sqrt(2 * len(y)) * np.sqrt(lam) * np.eye(mixtures.shape[1])
        targets = np.concatenate([y - y.mean(), np.zeros(len(made_up))])
        w = mixtures @ least_squares(np.concatenate([features @ mixtures, made_up]), targets)
    return np.append(y.mean() - means @ w, w)


def normal_equations(X: Matrix, y: Vector, alpha: float) -> Vector:
    """Solve (XᵀX + αI) w = Xᵀy. This is fast, but loses many digits if α is tiny beside XᵀX."""
    if X.shape[1] > len(X):  # the same w, from N equations
        return X.T @ np.linalg.solve(X @ X.T + alpha * np.eye(len(X)), y)
    return np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y).astype(float)


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Vector:
    """Minimise the squared error + λ Σ |wⱼ|. A dropped feature's weight is exactly 0."""
    X, y = arrays.examples(X, y)
    lam = arrays.penalty(lam, X)
    if lam == 0 or X.shape[1] == 1:
        return least_squares(X, y)
    features, means = centred(X[:, 1:])
    is_large_and_tall = X.size > 50_000 and len(X) >= X.shape[1]
    w = guess_signs(features, y - y.mean(), lam) if is_large_and_tall else None
    if w is None:
        w = active_set(features, y - y.mean(), lam)
    return np.append(y.mean() - means @ w, w)


def centred(features: Matrix) -> tuple[Matrix, Vector]:
    """The features less their means, and the means. With these, the bias can be found last."""
    shifted = features - features[0]  # so that a constant column becomes exactly 0
    shifts = np.full(len(shifted), 1 / len(shifted)) @ shifted
    shifted -= shifts
    return shifted, features[0] + shifts


@np.errstate(all="ignore")  # weights that overflow fail the final test
def guess_signs(X: Matrix, y: Vector, lam: float) -> Vector | None:
    """The lasso's exact weights for centred X and y, if a quick search finds them, or else None.

    Guess every weight's sign by soft-thresholding, solve for weights with those signs, and guess
    again. This takes a few rounds if the columns are unlike each other, but otherwise may not end.
    """
    hessian = X.T @ X / len(y)
    pull_at_zero = X.T @ y / len(y)
    diagonal = np.maximum(hessian.diagonal(), 1e-300)
    w = np.zeros(X.shape[1])

    def hessian_times(step: Vector) -> Vector:
        return active * (hessian @ step)

    for _ in range(20):
        pull = pull_at_zero - hessian @ w  # minus the gradient of the squared error
        imbalance = np.where(w == 0, np.abs(pull) - lam, np.abs(pull - lam * np.sign(w)))
        if imbalance.max() <= 1e-10 * lam:  # the condition for the minimum
            return w
        pull_if_dropped = pull + diagonal * w
        active = np.abs(pull_if_dropped) > lam
        w = np.where(active, w, 0)
        target = active * (pull_at_zero - hessian @ w - lam * np.sign(pull_if_dropped))
        w += conjugate_gradients(hessian_times, target, lambda v: v / diagonal, turns=50)[0]
    return None


@np.errstate(over="ignore")  # an infinite price just keeps a feature out
def active_set(X: Matrix, y: Vector, lam: float) -> Vector:
    """The lasso's exact weights, for centred X and y.

    Once we know which weights are non-zero, and their signs, |w| is a straight line and the
    problem is least squares again. So: let in the features that pull hardest, solve, and stop
    short if a weight would cross zero, dropping it there. Lesson 03's soft-thresholding reaches
    the same point, but needs millions of steps when columns are as alike as x⁹ and x¹¹.
    """
    lengths = column_lengths(X)
    price = len(y) * lam / lengths
    X = X / lengths
    if len(X) > X.shape[1]:
        small = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
        X, y = small[:, :-1], small[:, -1]  # the same problem, in fewer rows
    threshold = price * (1 + 1e-9) + 1e-15 * np.linalg.norm(y)  # a pull within this is rounding
    w, signs, residual = np.zeros(len(lengths)), np.zeros(len(lengths)), y
    seen = set()
    while (pattern := signs.tobytes()) not in seen:  # only rounding can lead back to a pattern
        seen.add(pattern)
        pull = X.T @ residual
        excess = np.where(signs == 0, np.abs(pull) - threshold, 0)
        if excess.max() <= 0:
            break
        kept = np.count_nonzero(signs)
        batch = max(4, min(kept, len(y) - kept) // 4)  # one at a time would need a solve for each
        pulling = np.flatnonzero(excess > 0)
        entering = pulling[np.argsort(-excess[pulling])[:batch]]
        signs[entering] = np.sign(pull[entering])
        while (active := signs.nonzero()[0]).size:
            extra = 1e-14 * np.eye(len(active))  # keeps R invertible when columns are collinear
            Q, R = np.linalg.qr(np.concatenate([X[:, active], extra]))
            fitted = y @ Q[: len(y)] - np.linalg.solve(R.T, price[active] * signs[active])
            residual = y - Q[: len(y)] @ fitted  # y − Xw, without the rounding of large weights
            step = np.linalg.solve(R, fitted) - w[active]
            shrinking = step * signs[active] < 0
            reach = np.divide(-w[active], step, out=np.full(len(step), np.inf), where=shrinking)
            w[active] += min(1, shortest := reach.min()) * step
            if shortest > 1:
                break
            leaving = active[reach == shortest]
            w[leaving] = signs[leaving] = 0
    return w / lengths
