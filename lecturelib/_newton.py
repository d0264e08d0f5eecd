"""Newton's method for the softmax cross-entropy, which covers logistic regression too.

Gradient descent knows only the slope. Newton's method also uses the curvature, and so needs
about ten steps and no learning rate. Arrays here have one row for each class: (K, N), (K, d).
"""

import numpy as np

from ._checks import Array, Integers


def column_lengths(X: Array) -> Array:
    """The length of each column, or 1 for a column of zeros."""
    lengths = np.hypot.reduce(X, axis=0, initial=0)
    return np.where(lengths > 0, lengths, 1)


def condensed(X: Array) -> Array:
    """A matrix R with no more rows than columns and the same sums of products: RᵀR = XᵀX."""
    return np.asarray(np.linalg.qr(X, mode="r"))


@np.errstate(under="ignore")
def minimise(X: Array, y: Integers, lam: float, shares: Array) -> tuple[Array, bool]:
    """θ of shape (d + 1, K), and whether the classes turned out to be separable."""
    basis = _even_basis(X, lam, shares)
    Z = (X @ basis).T.copy()
    ridge = 2 * lam * basis[1:].T @ basis[1:]
    Y = np.arange(y.max() + 1)[:, None] == y

    def evaluate(theta: Array) -> tuple[float, Array, Array]:
        scores = theta @ Z
        scores -= scores.max(axis=0)
        raised = np.exp(scores)
        own, others = (raised * Y).sum(axis=0), (raised * ~Y).sum(axis=0)
        costs = np.log1p(own - 1 + others) - (scores * Y).sum(axis=0)
        errors = np.where(Y, -others, raised) / (own + others)  # p − Y, exact near p = 1
        return shares @ costs + np.vdot(theta @ ridge, theta) / 2, raised / (own + others), errors

    def margins(theta: Array) -> Array:
        scores = theta @ Z
        return ((scores * Y).sum(axis=0) - scores)[~Y]

    theta = np.zeros((len(Y), len(Z)))
    loss, p, errors = evaluate(theta)
    for _ in range(500):
        gradient = (errors * shares) @ Z.T + theta @ ridge
        step = _newton_step(gradient, Z, p, shares, ridge)
        gain = -np.vdot(gradient, step)
        if lam == 0 and gain < 1e-8:
            # No minimum if every example is right, or if a long step still harms none of them.
            change = margins(step)
            if margins(theta).min() > 1e-6 or change.max() > max(0.1, -1e6 * change.min()):
                return basis @ theta.T, True
        if gain <= 1e-14 * loss:
            return basis @ (theta + step).T, False
        for size in 0.5 ** np.arange(50):
            trial = evaluate(theta + size * step)
            if trial[0] < loss - 1e-4 * size * gain:
                break
        else:  # no step lowers the loss by as much as a float can show
            return basis @ theta.T, False
        theta, (loss, p, errors) = theta + size * step, trial
    raise ArithmeticError("The fit did not settle. Standardise the features, or raise lam.")


def _even_basis(X: Array, lam: float, shares: Array) -> Array:
    """Mixtures of the columns that are equally curved, leaving out any that are redundant."""
    stacked = np.vstack([np.sqrt(shares)[:, None] * X, np.sqrt(lam) * np.eye(X.shape[1])[1:]])
    small = condensed(stacked)
    lengths = column_lengths(small)
    _, sizes, directions = np.linalg.svd(small / lengths, full_matrices=False)
    kept = sizes > 1e-12 * sizes[0]
    return directions[kept].T / sizes[kept] / lengths[:, None]


def _newton_step(gradient: Array, Z: Array, p: Array, shares: Array, ridge: Array) -> Array:
    """Solve curvature × step = −gradient.

    The whole curvature matrix has (Kd)² entries, too many for 50 classes. Conjugate gradients
    need only its product with a vector, and each class's own d × d block as a first guess.
    """

    def inverse_block(weights: Array) -> Array:
        block = (Z * weights) @ Z.T + ridge
        return np.linalg.inv(block + (1e-15 * block.trace() + 1e-300) * np.eye(len(Z)))

    if len(p) == 2:  # the two rows mirror each other, and one block is the whole answer
        return -gradient @ inverse_block(2 * shares * p[0] * p[1])
    inverses = np.array([inverse_block(shares * row * (1 - row)) for row in p])
    step, direction, last = np.zeros_like(gradient), np.zeros_like(gradient), np.inf
    residual = gradient.mean(axis=0) - gradient
    for turn in range(min(2 * gradient.size, 250)):
        guess = (inverses @ residual[:, :, None])[:, :, 0]
        guess -= guess.mean(axis=0)  # a shift common to all classes changes nothing
        size = np.vdot(residual, guess)
        if turn == 0:
            enough = size * min(1e-2, max(size, 1e-16))  # be exact only near the end
        if size <= enough:
            break
        direction = guess + size / last * direction
        change = direction @ Z
        curved = (shares * p * (change - (p * change).sum(axis=0))) @ Z.T + direction @ ridge
        curvature = np.vdot(direction, curved)
        if curvature <= 0:
            break
        step += size / curvature * direction
        residual, last = residual - size / curvature * curved, size
    return step
