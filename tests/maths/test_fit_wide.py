"""With more columns than rows, every fit still reaches the optimum."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

from lecturelib import fit
from lecturelib.features import add_bias

from .test_fit_classification import assert_optimal, overlapping
from .test_fit_regression import assert_lasso_optimal, problem

AWKWARD = {
    "plain": lambda x, rng: x,
    "wild units": lambda x, rng: np.round(x) * 10.0 ** rng.integers(-8, 9, x.shape[1]),
    "one huge column": lambda x, rng: np.column_stack([x, 1e12 * np.round(x[:, 0])]),
    "offsets": lambda x, rng: x + 10.0 ** rng.integers(0, 4, x.shape[1]),
    "redundant": lambda x, rng: np.column_stack([x, x, 0 * x, 0 * x + 0.1]),
    "few directions": lambda x, rng: x[:, :3] @ rng.normal(size=(3, x.shape[1])),
    "a repeated row": lambda x, rng: np.vstack([x[1], x[1:]]),
}


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("lam", [1e-6, 1e-2, 1e6])
class TestAwkwardColumns:
    def made(self, kind, x, y):
        return add_bias(AWKWARD[kind](x, np.random.default_rng(0))), y

    def test_logistic_with_example_weights(self, kind, lam):
        X, y = self.made(kind, *overlapping(0, 2, rows=20, columns=600))
        copies = 1 + np.arange(20) % 3
        theta = fit.logistic(X, y, lam, example_weights=copies)
        assert_optimal(theta, X.repeat(copies, axis=0), y.repeat(copies), lam)

    def test_many_classes(self, kind, lam):
        X, y = self.made(kind, *overlapping(1, 3, rows=20, columns=600))
        assert_optimal(fit.softmax_regression(X, y, lam), X, y, lam)
        for k, theta in enumerate(fit.one_vs_all(X, y, lam).T):
            assert_optimal(theta, X, y == k, lam)

    def test_ridge(self, kind, lam):
        X, y = self.made(kind, *problem(2, 20, 600))
        theta = fit.ridge(X, y, lam)
        slope = X.T @ (X @ theta - y) / len(y) + 2 * lam * np.append(0, theta[1:])
        assert (abs(slope) <= 1e-9 * y.std() * np.sqrt(np.mean(X**2, axis=0) + lam)).all()

    def test_lasso(self, kind, lam):
        X, y = self.made(kind, *problem(3, 20, 600))
        assert_lasso_optimal(fit.lasso(X, y, lam), X, y, lam)


def test_columns_of_many_small_sizes():
    x, y = overlapping(8, rows=20, columns=80)
    X = add_bias(x * np.tile([1, 1e-3, 1e-6, 1e-9], 20))
    assert_optimal(fit.logistic(X, y, 0.01), X, y, 0.01)


def test_ridge_agrees_with_scikit_learn():
    x, y = problem(4, 50, 2000)
    model = Ridge(alpha=2 * len(y) * 0.1).fit(x, y)
    assert_allclose(fit.ridge(add_bias(x), y, 0.1), np.append(model.intercept_, model.coef_))


def test_a_lasso_that_keeps_hundreds_of_features_agrees_with_scikit_learn():
    x, y = problem(5, 600, 300)
    model = Lasso(alpha=0.1, tol=1e-13, max_iter=100_000).fit(x, y)
    w = fit.lasso(add_bias(x), y, 0.1)[1:]
    assert_allclose(w, model.coef_, atol=1e-9)
    assert 200 < np.count_nonzero(w) == np.count_nonzero(model.coef_) < 300


@pytest.mark.parametrize("method", [fit.logistic, fit.one_vs_all, fit.softmax_regression])
def test_without_a_penalty_only_independent_columns_separate(method):
    x, y = overlapping(6, rows=40, columns=600)
    with pytest.warns(fit.SeparationWarning):
        method(add_bias(x), y)
    few, copies = add_bias(x[:, :2]), add_bias(np.tile(x[:, :2], 300))
    assert_allclose(copies @ method(copies, y), few @ method(few, y), atol=1e-9)


@pytest.mark.filterwarnings("ignore::lecturelib.fit.SeparationWarning")
@pytest.mark.parametrize("lam", [0, 0.01])
@pytest.mark.parametrize(
    "method", [fit.logistic, fit.one_vs_all, fit.softmax_regression, fit.ridge, fit.lasso]
)
def test_no_fit_makes_a_matrix_of_columns_by_columns(method, lam):
    x, y = overlapping(7, 2 if method is fit.logistic else 3, rows=10, columns=1000)
    X = add_bias(x)
    method(X, y, lam)  # numpy imports some of its parts on first use
    tracemalloc.start()
    try:
        method(X, y, lam)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 30 * X.nbytes  # such a matrix alone takes 100 times as much as X
