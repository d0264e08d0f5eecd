"""The lasso's exact solution.

Once we know which weights are non-zero, and their signs, |w| is a straight line and the
problem is least squares again. So: let in the feature that pulls hardest, solve, and stop
short if a weight would cross zero, dropping it there. Lesson 03's soft-thresholding reaches
the same point, but needs millions of steps when columns are as alike as x⁹ and x¹¹.
"""

import numpy as np

from ._checks import Array
from ._newton import column_lengths, condensed


def weights(X: Array, y: Array, lam: float) -> Array:
    """Minimise (1/2N) |Xw − y|² + λ Σ |wⱼ|, for centred X and y."""
    lengths = column_lengths(X)
    price = len(y) * lam / lengths
    small = condensed(np.column_stack([X / lengths, y]))
    X, y = small[:, :-1], small[:, -1]
    w, signs = np.zeros(len(lengths)), np.zeros(len(lengths))
    for _ in range(100 * len(w)):
        pull = X.T @ (y - X @ w)
        excess = np.where(signs == 0, np.abs(pull) - price * (1 + 1e-9), -np.inf)
        entering = excess.argmax()
        if excess[entering] <= 1e-14 * (np.linalg.norm(y) + np.abs(w).sum()):
            return w / lengths
        signs[entering] = np.sign(pull[entering])
        while (active := np.flatnonzero(signs)).size:
            A = X[:, active]
            # The tiny extra rows keep R invertible when the active columns are collinear.
            R = condensed(np.vstack([A, 1e-11 * np.eye(len(active))]))
            downhill = A.T @ (y - X @ w) - (price * signs)[active]
            step = np.linalg.solve(R, np.linalg.solve(R.T, downhill))
            shrinking = step * signs[active] < 0
            reach = np.divide(-w[active], step, out=np.full(len(step), np.inf), where=shrinking)
            w[active] += min(1, reach.min()) * step
            if reach.min() > 1:
                break
            w[active[reach.argmin()]] = signs[active[reach.argmin()]] = 0
    raise ArithmeticError("The lasso did not settle. Standardise the features, or raise lam.")
