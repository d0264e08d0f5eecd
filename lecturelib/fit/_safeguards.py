"""What Newton's method needs on awkward data, each with its reason."""

import warnings

import numpy as np

from ..arrays import Array, Integers, Matrix, Vector
from ._columns import column_lengths
from ._steps import conjugate_gradients


class SeparationWarning(UserWarning):
    """The loss has no minimum, because larger weights always lower it."""


def margins(theta: Array, X: Matrix, y: Integers) -> Matrix:
    """(K, N): the score of each example's own class, less that of each class."""
    scores = (theta if theta.ndim == 2 else np.array([0 * theta, theta])) @ X.T
    return np.subtract(scores[y, np.arange(len(y))], scores, out=scores)


class StepHalving:
    """Far from the minimum a whole step can overshoot, so halve it until the loss falls."""

    def __init__(self, X: Matrix, y: Integers, weights: Vector, lam: Vector, tol: float) -> None:
        self.X, self.y, self.weights, self.lam, self.tol = X, y, weights, lam, tol
        self.settled = False

    def begin(self, zero: Array, start: Array | None) -> Array:
        """The first θ. A start is halved while that helps, since too large a θ has no curvature."""
        theta = zero
        self.losses = [np.log(len(zero) if zero.ndim == 2 else 2)]  # at θ = 0, each p is 1/K
        while start is not None and (trial := self.loss(start)) < self.losses[0]:
            self.losses[0] = trial
            theta = start
            start = start / 2
        return theta

    @np.errstate(all="ignore")
    def loss(self, theta: Array) -> float:
        """The penalised cross-entropy. A cost is log Σ exp(−margin), which is exact near p = 1."""
        if theta.ndim == 1:  # the same for two classes, but faster
            margin = (2 * self.y - 1) * (self.X @ theta)
            costs = np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)
        else:
            terms = margins(theta, self.X, self.y)
            np.exp(np.negative(terms, out=terms), out=terms)  # in place, since it may be large
            terms[self.y, np.arange(len(self.y))] = 0  # log1p adds this term, which is 1
            costs = np.log1p(terms.sum(axis=0))
            if np.isinf(costs).any():  # a slower way, which cannot overflow
                costs = np.logaddexp.reduce(-margins(theta, self.X, self.y))
        return self.weights @ costs + np.vdot(self.lam * theta, theta)

    def size(self, theta: Array, step: Array, gradient: Array) -> float:
        """How much of the step to take. Sets `settled` when there is no more to gain."""
        if len(self.losses) > 2000:
            raise ArithmeticError("The fit did not settle. Standardise the features, or raise lam.")
        loss, promised = self.losses[-1], -np.vdot(gradient, step)
        if promised <= 1e-14 * loss:  # too little for a float to show: take it unless it harms
            self.settled = True
            return float(step.any() and self.loss(theta + step) <= loss * (1 + 1e-12))
        # The fit is endless if every example is right, so that θ would only grow.
        endless = promised < 1e-8 and loss < self.weights.min() / 2 and not self.lam.any()
        size = 1.0
        while size * promised > 1e-18 * loss and not endless:
            if (trial := self.loss(theta + size * step)) < loss - 1e-4 * size * promised:
                self.losses.append(trial)
                self.settled = promised / 2 < self.tol * loss  # a whole step gains about this much
                return size
            size /= 2
        self.settled = True
        return 0


def separated(X: Matrix, y: Integers, weights: Vector, theta: Array) -> bool:
    """Whether some direction widens a margin and narrows none, so that there is no minimum.

    The fitted θ has run off in such a direction, if there is one, but it also holds the fit of
    the examples that overlap. So take away the part that moves their margins, and try the rest.
    """
    found = margins(theta, X, y)
    overlapping = found < np.log(weights) + 23  # the others add under exp(−23) = 10⁻¹⁰ to the loss
    if overlapping.all() and found.min() < 0:
        return False
    X = X / column_lengths(X.T)[:, None]  # so that a far outlier counts for no more than the rest
    Y = np.arange(len(found))[:, None] == y

    def pull(theta: Matrix) -> Matrix:
        """The gradient of ½ Σ margin² over the overlap, which is 0 if θ moves none of it."""
        moved = margins(theta, X, y) * overlapping
        return (Y * moved.sum(axis=0) - moved) @ X

    direction = theta if theta.ndim == 2 else np.array([0 * theta, theta])
    for _ in range(30):
        found = margins(direction, X, y)
        widens, narrows = found.max() > 1e-12, found.min() < -1e-10 * found.max()
        if not (widens and narrows):
            return widens
        overlapping.flat[found.argmin()] = True  # the margin it narrows most must stay still too
        moving_part, _ = conjugate_gradients(pull, pull(direction), np.copy, slack=1e-16)
        direction = direction - moving_part
    return False


def warn_if_separated(
    X: Matrix, tasks: list[Integers], weights: Vector, lam: float, thetas: list[Array]
) -> None:
    """One warning for all the tasks. With a penalty there is always a minimum."""
    if lam == 0 and any(separated(X, y, weights, theta) for y, theta in zip(tasks, thetas)):
        warnings.warn(
            "Perfect separation: a boundary splits some or all of the classes without a mistake, "
            "so the weights would grow without end, and these are only where the fit stopped. "
            "Give a penalty λ > 0, such as lam=0.01, for a finite optimum.",
            SeparationWarning,
            stacklevel=4,
        )
