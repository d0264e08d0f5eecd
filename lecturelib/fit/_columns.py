"""Better columns for the same model: raw ones may be in wild units, redundant or too many."""

import numpy as np

from ..arrays import Matrix, Vector


def well_conditioned(X: Matrix, example_weights: Vector, lam: float) -> bool:
    """Whether the columns can be used as they are, because the Hessian loses under 8 digits.

    Its largest eigenvalue is at most about the rows' mean squared length. Its smallest is about
    λ or more, so that only a fit with no penalty needs to compute it.
    """
    largest = max(1, lam, example_weights @ np.einsum("ij,ij->i", X, X))
    smallest = lam
    if lam == 0 and len(X) > 100 * X.shape[1] and largest < 1e4:
        smallest = np.linalg.eigvalsh(weighted_gram(X, example_weights))[0]
    return bool(largest < 1e8 * smallest)


def weighted_gram(X: Matrix, weights: Vector) -> Matrix:
    """Xᵀ diag(weights) X. numpy multiplies a matrix by its own transpose in half the time."""
    scaled = X * np.sqrt(weights)[:, None]
    return scaled.T @ scaled


def even_basis(X: Matrix, example_weights: Vector, lam: float) -> tuple[Matrix, Vector]:
    """A basis for better columns X @ basis, and the λ that falls on each of those.

    The loss is about equally curved along each, so solving for a step loses few digits.
    """
    weighted = X * (np.sqrt(example_weights) / remoteness(X))[:, None]
    if lam == 0:
        basis = whitening(weighted)
        return basis, np.zeros(basis.shape[1])
    mixtures = narrowing(X)
    made_up = np.diag(np.sqrt(lam) * (np.arange(mixtures.shape[1]) > 0))  # as in `ridge`
    basis = whitening(np.vstack([weighted @ mixtures, made_up]))
    _, roots, turn = np.linalg.svd(made_up @ basis, full_matrices=False)
    basis = mixtures @ basis @ turn.T  # turned so that the penalty is again a sum of squares
    return basis, roots**2


def whitening(X: Matrix) -> Matrix:
    """Mixtures of length 1 at right angles, so that units and redundant columns do no harm."""
    R = np.asarray(np.linalg.qr(X, mode="r"))  # the same lengths and angles, in fewer rows
    lengths = column_lengths(R)
    _, sizes, directions = np.linalg.svd(R / lengths, full_matrices=False)
    kept = sizes > 1e-12 * sizes[0]
    return directions[kept].T / sizes[kept] / lengths[:, None]


def narrowing(X: Matrix) -> Matrix:
    """Mixtures of the columns that are all a fit with the penalty Σ wⱼ² needs.

    N examples can tell only N mixtures apart, and weight on any other just adds to the penalty.
    Only columns of like size are mixed, or the large would drown the small. The first stays first.
    """
    if X.shape[1] <= len(X) + 50:  # too few to be worth it
        return np.eye(X.shape[1])
    bands = np.round(np.log10(column_lengths(X)) / 3)
    bands[0] = -np.inf
    mixtures = []
    for band in np.unique(bands):
        directions, sizes, _ = np.linalg.svd(X[:, bands == band].T, full_matrices=False)
        block = np.zeros((X.shape[1], len(sizes)))
        block[bands == band] = directions
        mixtures.append(block[:, sizes >= 1e-15 * sizes[0]])
    return np.hstack(mixtures)


def remoteness(X: Matrix) -> Vector:
    """Each row's distance from the median, in typical distances, lest an outlier set the scale."""
    distances = np.abs(X - np.sort(X, axis=0)[len(X) // 2])
    middle = len(X) - 1 - np.count_nonzero(distances, axis=0) // 2  # among those that aren't 0
    typical = np.sort(distances, axis=0)[middle, np.arange(X.shape[1])]
    return (distances / np.where(typical > 0, typical, np.inf)).max(axis=1, initial=1)


def column_lengths(X: Matrix) -> Vector:
    """The length of each column, or 1 for a column of zeros."""
    lengths = np.sqrt(np.einsum("ij,ij->j", X, X))
    extreme = (lengths < 1e-140) | (lengths > 1e140)  # their squares may underflow or overflow
    lengths[extreme] = np.hypot.reduce(X[:, extreme], axis=0, initial=0)
    return np.where(lengths > 0, lengths, 1)
