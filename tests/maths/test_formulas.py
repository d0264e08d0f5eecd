"""Activations, features, losses and descent."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lecturelib import fit, losses
from lecturelib.activations import log_odds, sigmoid, sigmoid_derivative, softmax
from lecturelib.descent import gradient_descent
from lecturelib.features import add_bias, polynomial, standardise

LOSSES = [
    (losses.squared_error, losses.squared_error_gradient, (3,), 9),
    (losses.cross_entropy, losses.cross_entropy_gradient, (3,), 2),
    (losses.softmax_cross_entropy, losses.softmax_cross_entropy_gradient, (3, 4), 4),
]


def example(seed, shape, classes):
    rng = np.random.default_rng(seed)
    X = add_bias(rng.normal(size=(11, 2)))
    return rng.normal(size=shape), X, rng.permutation(11) % classes


def test_sigmoid_at_the_extremes():
    z = [-np.inf, -1e308, -800, 0, 800, 1e308, np.inf, np.nan]
    assert_array_equal(sigmoid(z), [0, 0, 0, 0.5, 1, 1, 1, np.nan])
    assert_array_equal(sigmoid_derivative(z), [0, 0, 0, 0.25, 0, 0, 0, np.nan])
    assert_allclose([sigmoid(-700), sigmoid_derivative(700)], math.exp(-700))


def test_sigmoid_its_slope_and_its_inverse():
    z = np.linspace(-8, 8, 30).reshape(5, 6)
    assert_allclose(sigmoid(z), 1 / (1 + np.exp(-z)))
    assert_allclose(sigmoid_derivative(z), (sigmoid(z + 1e-4) - sigmoid(z - 1e-4)) / 2e-4)
    assert_allclose(log_odds(sigmoid(z)), z)
    assert_array_equal(log_odds([0, 0.5, 1]), [-np.inf, 0, np.inf])


def test_softmax_works_along_the_last_axis_and_ignores_a_shift():
    scores = np.random.default_rng(0).normal(size=(2, 3, 4))
    expected = np.exp(scores) / np.exp(scores).sum(axis=2, keepdims=True)
    for shift in (0, 1e4, -1e4):
        assert_allclose(softmax(scores + shift), expected)
    assert_array_equal(softmax([1.7e308, -1.7e308, 1.7e308]), [0.5, 0, 0.5])


def test_add_bias():
    assert_array_equal(add_bias([5, 6]), [[1, 5], [1, 6]])
    assert_array_equal(add_bias([[5, 6]]), [[1, 5, 6]])


@pytest.mark.parametrize("columns", [1, 2, 5])
@pytest.mark.parametrize("degree", [1, 2, 4])
def test_polynomial_agrees_with_scikit_learn(columns, degree):
    x = np.random.default_rng(0).normal(size=(7, columns))
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    assert_allclose(polynomial(x, degree), expected)


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_standardise_agrees_with_scikit_learn_in_any_unit(unit):
    train, test = np.random.default_rng(0).normal(5, 3, (2, 9, 3))
    scaler = StandardScaler().fit(train)
    assert_allclose(standardise(train * unit), scaler.transform(train))
    assert_allclose(standardise(test * unit, like=train * unit), scaler.transform(test))


def test_standardise_only_shifts_a_constant():
    assert_array_equal(standardise([0.1] * 7), np.zeros(7), strict=True)
    assert_array_equal(standardise([[5, 1]], like=[[3, 1]]), [[2, 0]])


@pytest.mark.parametrize("seed", range(3))
def test_losses_agree_with_scikit_learn(seed):
    theta, X, y = example(seed, 3, 2)
    assert_allclose(losses.squared_error(theta, X, y), mean_squared_error(y, X @ theta) / 2)
    assert_allclose(losses.cross_entropy(theta, X, y), log_loss(y, sigmoid(X @ theta)))
    theta, X, y = example(seed, (3, 4), 4)
    assert_allclose(losses.softmax_cross_entropy(theta, X, y), log_loss(y, softmax(X @ theta)))


@pytest.mark.parametrize("score", [50, 800, 1e300])
def test_a_confident_mistake_costs_its_score_and_a_confident_success_almost_nothing(score):
    assert losses.cross_entropy([score], [[1]], [0]) == score
    assert losses.cross_entropy([-score], [[1]], [1]) == score
    assert losses.softmax_cross_entropy([[0, score]], [[1]], [0]) == score
    assert_allclose(losses.cross_entropy([score], [[1]], [1]), math.exp(-score))
    assert_allclose(losses.softmax_cross_entropy([[0, score]], [[1]], [1]), math.exp(-score))


@pytest.mark.parametrize(("loss", "gradient", "shape", "classes"), LOSSES)
class TestEveryLoss:
    @pytest.mark.parametrize("seed", range(3))
    def test_the_gradient_matches_finite_differences(self, loss, gradient, shape, classes, seed):
        theta, X, y = example(seed, shape, classes)
        nudges = 1e-5 * np.eye(theta.size).reshape(-1, *shape)
        slopes = [(loss(theta + h, X, y) - loss(theta - h, X, y)) / 2e-5 for h in nudges]
        assert_allclose(gradient(theta, X, y), np.reshape(slopes, shape), atol=1e-8)

    def test_a_diverged_theta_is_quiet(self, loss, gradient, shape, classes):
        theta, X, y = example(0, shape, classes)
        assert np.isnan(loss(theta * np.nan, X, y))
        assert np.isnan(gradient(theta * np.nan, X, y)).all()
        for size in (1e200, 1.7e308, np.inf):
            assert not loss(np.sign(theta) * size, X, y) < 1e100

    def test_a_theta_of_the_wrong_shape(self, loss, gradient, shape, classes):
        theta, X, y = example(0, shape, classes)
        for function in (loss, gradient):
            for wrong in (theta[1:], theta[..., None], 1.0):
                with pytest.raises(ValueError, match="theta has shape"):
                    function(wrong, X, y)


@pytest.mark.parametrize("rate", [0, 0.1, 0.5, 0.8, 1, 1.2])
def test_descent_on_a_parabola(rate):
    path = gradient_descent(lambda w: 2 * w, 3, rate, 6)
    assert_allclose(path, 3 * (1 - 2 * rate) ** np.arange(7))


def test_descent_reaches_the_fit():
    _, X, y = example(0, 3, 9)
    path = gradient_descent(lambda t: losses.squared_error_gradient(t, X, y), [0, 0, 0], 0.5, 300)
    assert_allclose(path[-1], fit.least_squares(X, y))


@pytest.mark.parametrize("steps", [0, 3])
def test_descent_keeps_its_path_from_a_gradient_that_changes_theta(steps):
    start = np.ones((3, 2))
    path = gradient_descent(lambda theta: np.multiply(theta, 2, out=theta), start, 0.25, steps)
    assert_array_equal(path, [np.full((3, 2), 0.5**step) for step in range(steps + 1)])
    assert (start == 1).all()


@pytest.mark.parametrize("gradient", [lambda w: w**3, lambda w: float(w) ** 3, math.sinh])
def test_descent_ends_in_nan_once_it_overflows(gradient):
    path = gradient_descent(gradient, 5, 1, 20)
    finite = np.isfinite(path).sum()
    assert len(path) == 21 and 1 < finite < 21
    assert np.isnan(path[finite:]).all()
