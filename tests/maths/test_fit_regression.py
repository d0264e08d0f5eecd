"""Least squares, ridge and the lasso reach the optimum, whatever the columns look like."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from lecturelib import datasets, fit, losses, metrics
from lecturelib.features import add_bias, polynomial, standardise


def problem(seed, rows=40, columns=4):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns))
    return x, 3 + x @ rng.normal(size=columns) + rng.normal(size=rows)


def wavy(rows, low, high):
    rng = np.random.default_rng(0)
    x = rng.uniform(low, high, rows)
    return add_bias(polynomial(x, 12)), np.sin(3 * x) + rng.normal(0, 0.2, rows)


def exact_lasso_loss(theta, X, y, lam):
    """In fractions, because huge weights that cancel would spoil a sum of floats."""
    theta, X, y = (np.vectorize(Fraction, otypes=[object])(a) for a in (theta, X, y))
    errors = X @ theta - y
    return float(errors @ errors / (2 * len(y)) + Fraction(lam) * abs(theta[1:]).sum())


def assert_lasso_optimal(theta, X, y, lam):
    """A kept weight's slope is balanced by λ, and a dropped weight's slope is within λ."""
    slope, w = losses.squared_error_gradient(theta, X, y), theta[1:]
    slack = 1e-9 * np.sqrt(np.mean(X**2, axis=0) * np.mean(y**2))
    left = np.where(w != 0, abs(slope[1:] + lam * np.sign(w)), abs(slope[1:]) - lam)
    assert abs(slope[0]) <= slack[0]
    assert (left <= 1e-6 * lam + slack[1:]).all()


def test_ridge_leaves_the_bias_alone():
    assert_allclose(fit.ridge(add_bias([-1, 0, 1]), [99, 100, 101], 1), [100, 0.25])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("lam", [1e-3, 0.1, 2])
def test_each_fit_agrees_with_scikit_learn(seed, lam):
    x, y = problem(seed)
    X = add_bias(x)
    for theta, model in [
        (fit.least_squares(X, y), LinearRegression()),
        (fit.ridge(X, y, lam), Ridge(alpha=2 * len(y) * lam)),
        (fit.lasso(X, y, lam), Lasso(alpha=lam, tol=1e-13, max_iter=100_000)),
    ]:
        model.fit(x, y)
        assert_allclose(theta, np.append(model.intercept_, model.coef_), atol=1e-9)
        assert_array_equal(theta[1:] == 0, model.coef_ == 0)


def test_penguin_mass_with_and_without_a_bias():
    data = datasets.penguins("body_mass_g", ["flipper_length_mm"])
    X, x, y = add_bias(data.features), data.features, data.y
    assert_allclose(fit.least_squares(X, y), [-5781, 49.7], rtol=1e-3)
    assert round(metrics.r_squared(y, X @ fit.least_squares(X, y)), 3) == 0.759
    assert round(metrics.r_squared(y, x @ fit.least_squares(x, y)), 3) == 0.506


def test_units_only_rescale_the_weights():
    x, y = problem(0)
    units = np.array([1, 1e-8, 1e9, 1e-200, 1e200])
    X = add_bias(x)
    assert_allclose(fit.least_squares(X * units, y) * units, fit.least_squares(X, y))


@pytest.mark.parametrize(("rows", "offset"), [(50, 1e9), (100_000, 1e11)])
@pytest.mark.parametrize(("method", "lam"), [(fit.ridge, 0), (fit.ridge, 0.01), (fit.lasso, 0.01)])
def test_an_offset_leaves_the_slope_alone(method, lam, rows, offset):
    x, y = problem(1, rows, 1)
    slope = method(add_bias(x), y, lam)[1]
    assert method(add_bias(x + offset), y, lam)[1] == pytest.approx(slope, rel=1e-4)


@pytest.mark.parametrize("rows", [5, 40, 3000, 100_000])
def test_redundant_columns_change_no_prediction(rows):
    x, y = problem(2, rows, 2)
    X = add_bias(x)
    padded = np.column_stack([X, x[:, 0], x.sum(axis=1), x[:, 1] + 273.15, 0 * y, 0 * y + 0.1])
    theta = fit.least_squares(padded, y)
    assert_allclose(padded @ theta, X @ fit.least_squares(X, y), atol=1e-9)
    assert abs(theta).max() < 100


@pytest.mark.parametrize("method", [fit.ridge, fit.lasso])
@pytest.mark.parametrize("constant", [0, 0.1, 1e9 + 0.1])
def test_a_penalty_gives_a_constant_column_no_weight(method, constant):
    x, y = problem(3)
    theta = method(add_bias(np.column_stack([x, 0 * y + constant])), y, 1e-6)
    assert_allclose(theta, np.append(method(add_bias(x), y, 1e-6), 0), atol=1e-6)


def test_more_columns_than_rows():
    x, y = problem(4, 10, 30)
    X = add_bias(x)
    assert_allclose(X @ fit.least_squares(X, y), y)
    assert_allclose(fit.ridge(X, y, 0.1)[1:], Ridge(alpha=2).fit(x, y).coef_)
    theta = fit.lasso(X, y, 1e-4)
    assert_lasso_optimal(theta, X, y, 1e-4)
    assert np.count_nonzero(theta) <= len(y)


def test_a_raw_polynomial_is_recovered():
    x = np.linspace(0, 1000, 60)
    X = add_bias(polynomial(x, 10))
    theta = 1000.0 ** -np.arange(11)
    assert_allclose(fit.least_squares(X, X @ theta), theta, rtol=1e-6)


@pytest.mark.parametrize("method", [fit.ridge, fit.lasso])
def test_the_ends_of_the_penalty(method):
    x, y = problem(5)
    X = add_bias(x)
    for lam in (0, 5e-324, 1e-14):
        assert_allclose(method(X, y, lam), fit.least_squares(X, y))
    for lam in (1e20, 1.7e308):
        assert_allclose(method(X, y, lam), [y.mean(), 0, 0, 0, 0], atol=1e-15)
    assert_allclose(method(X[:, :1], y, 1), [y.mean()])
    assert_allclose(method(X[:1], y[:1], 1), [y[0], 0, 0, 0, 0])


@pytest.mark.parametrize("lam", np.logspace(-6, 1, 8))
def test_lasso_on_cubic_features_of_sixty_cars(lam):
    cars = datasets.cars()
    rows = np.random.default_rng(0).permutation(len(cars.y))[:60]
    X, y = add_bias(polynomial(standardise(cars.features[rows]), 3)), cars.y[rows]
    assert X.shape == (60, 56)
    assert_lasso_optimal(fit.lasso(X, y, lam), X, y, lam)


@pytest.mark.parametrize("rows", [8, 15, 40])
@pytest.mark.parametrize("lam", [1e-6, 1e-4, 1e-2, 1])
def test_lasso_on_degree_twelve(rows, lam):
    X, y = wavy(rows, -1, 1)
    assert_lasso_optimal(fit.lasso(X, y, lam), X, y, lam)


@pytest.mark.parametrize("rows", [15, 40])
@pytest.mark.parametrize("high", [1, 10])
@pytest.mark.parametrize("lam", [1e-300, 1e-12, 1e-6])
def test_no_other_fit_beats_the_lasso_on_nearly_collinear_powers(rows, high, lam):
    X, y = wavy(rows, 0, high)
    rivals = [fit.least_squares(X, y), fit.ridge(X, y, lam), fit.lasso(X, y, 10 * lam)]
    best = min(exact_lasso_loss(theta, X, y, lam) for theta in rivals)
    assert exact_lasso_loss(fit.lasso(X, y, lam), X, y, lam) <= best * (1 + 1e-6)


@pytest.mark.parametrize("seed", range(60))
def test_lasso_with_ties_copies_and_wild_units(seed):
    rng = np.random.default_rng(seed)
    x, y = map(np.round, problem(seed, rng.choice([2, 3, 5, 20]), rng.choice([2, 6, 20])))
    x = np.column_stack([x, x[:, 0], -x[:, 1], x[:, 0] + x[:, 1], 0 * y])
    X = add_bias(x * 10.0 ** (seed % 2 * rng.integers(-8, 10, x.shape[1])))
    lam = 10.0 ** rng.integers(-8, 1)
    assert_lasso_optimal(fit.lasso(X, y, lam), X, y, lam)


def test_lasso_drops_acceleration_for_good_first_and_weight_last():
    cars = datasets.cars()
    X = add_bias(standardise(cars.features))
    kept = np.array([fit.lasso(X, cars.y, lam)[1:] != 0 for lam in np.logspace(-3, 1, 80)])
    assert kept[0].all() and not kept[-1].any()
    # Displacement touches 0 before acceleration does, near λ = 0.01, but it comes back.
    dropped_at = len(kept) - kept[::-1].argmax(axis=0)
    assert cars.feature_names[dropped_at.argmin()] == "acceleration_s"
    assert cars.feature_names[dropped_at.argmax()] == "weight_lb"


def test_many_rows():
    x, y = problem(6, 100_000, 20)
    X = add_bias(x)
    assert_lasso_optimal(fit.lasso(X, y, 0.1), X, y, 0.1)
    theta = fit.ridge(X, y, 0.1)
    assert_allclose(losses.squared_error_gradient(theta, X, y)[1:], -0.2 * theta[1:])


LARGE = {
    "plain": lambda x: x,
    "correlated": lambda x: x + 5 * x[:, :1],
    "nearly collinear": lambda x: x[:, :1] + 1e-6 * x,
    "wild units": lambda x: x * np.logspace(-8, 8, x.shape[1]),
    "redundant": lambda x: np.column_stack([x, x[:, :2], 0 * x[:, 0], 0 * x[:, 0] + 0.1]),
    "a far first row": lambda x: np.vstack([1e6 * x[0], x[1:]]),
}


@pytest.mark.parametrize("kind", LARGE)
@pytest.mark.parametrize("lam", [1e-7, 1e-2, 1e3])
def test_large_tables_of_awkward_columns(kind, lam):
    x, y = problem(7, 1000, 60)
    X = add_bias(LARGE[kind](x))
    assert_lasso_optimal(fit.lasso(X, y, lam), X, y, lam)
    theta = fit.ridge(X, y, lam)
    slope = losses.squared_error_gradient(theta, X, y) + 2 * lam * np.append(0, theta[1:])
    assert (abs(slope) <= 1e-9 * y.std() * np.sqrt(np.mean(X**2, axis=0) + lam)).all()
