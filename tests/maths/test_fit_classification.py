"""The classifiers reach the optimum, and warn exactly when there is none.

Any warning that a test does not expect fails it: see `filterwarnings` in pyproject.toml.
"""

from unittest.mock import create_autospec

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib import datasets, fit, losses, metrics
from lecturelib.activations import sigmoid, softmax
from lecturelib.features import add_bias, polynomial
from lecturelib.fit._safeguards import StepHalving

from ..scikit import logistic_regression

BY_CLASSES = [(fit.logistic, 2), (fit.softmax_regression, 3)]


def overlapping(seed, classes=2, rows=90, columns=3):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    return rng.normal(size=(rows, columns)) + rng.normal(0, 0.5, (classes, columns))[y], y


def bands(classes, overlap):
    """Class k fills k < x₁ < k + 1, and two of its points cross each border by `overlap`."""
    rng = np.random.default_rng(0)
    y = np.arange(60) % classes
    x = np.column_stack([y + rng.uniform(0.1, 0.9, 60), rng.normal(size=60)])
    for k in range(1, classes):
        x = np.vstack([x, [[k + side * overlap, height] for side in (1, -1) for height in (1, -1)]])
        y = np.append(y, [k - 1, k - 1, k, k])
    return x, y


def probabilities(theta, X):
    return sigmoid(X @ theta) if theta.ndim == 1 else softmax(X @ theta)


def assert_optimal(theta, X, y, lam, tolerance=1e-8):
    """The penalised gradient is 0, judged against the size of each column."""
    flat = theta.ndim == 1
    gradient = losses.cross_entropy_gradient if flat else losses.softmax_cross_entropy_gradient
    slope = gradient(theta, X, y)
    slope[1:] += 2 * lam * theta[1:]
    assert (abs(slope.T) <= tolerance * np.sqrt(np.mean(X**2, axis=0) + lam)).all()


def oracle(x, y, lam, weights=None):
    total = len(y) if weights is None else weights.sum()
    C = 1 / (2 * total * lam) if lam else np.inf
    return logistic_regression(C, solver="newton-cholesky", tol=1e-12).fit(x, y, weights)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lam", [0, 1e-3, 1])
@pytest.mark.parametrize("weighted", [False, True])
def test_logistic_agrees_with_scikit_learn(seed, lam, weighted):
    x, y = overlapping(seed)
    x = x * [0.1, 1, 100] + [0, 20, 500]
    weights = np.random.default_rng(seed).exponential(size=len(y)) if weighted else None
    model = oracle(x, y, lam, weights)
    theta = fit.logistic(add_bias(x), y, lam, example_weights=weights)
    assert_allclose(theta, np.append(model.intercept_, model.coef_), rtol=1e-7)


@pytest.mark.parametrize("classes", [3, 5])
@pytest.mark.parametrize("lam", [0, 1e-3, 1])
def test_many_classes_agree_with_scikit_learn(classes, lam):
    x, y = overlapping(classes, classes)
    X = add_bias(x)
    theta = fit.softmax_regression(X, y, lam)
    assert_allclose(softmax(X @ theta), oracle(x, y, lam).predict_proba(x), atol=1e-8)
    assert_allclose(theta.sum(axis=1), 0, atol=1e-12)
    each = [oracle(x, y == k, lam).predict_proba(x)[:, 1] for k in range(classes)]
    assert_allclose(sigmoid(X @ fit.one_vs_all(X, y, lam)).T, each, atol=1e-8)


def test_softmax_on_two_classes_is_logistic_at_half_the_penalty():
    x, y = overlapping(0)
    X = add_bias(x)
    p = softmax(X @ fit.softmax_regression(X, y, 0.2))[:, 1]
    assert_allclose(p, oracle(x, y, 0.1).predict_proba(x)[:, 1])


@pytest.mark.parametrize(("method", "classes"), BY_CLASSES)
class TestAwkwardData:
    def test_units_and_offsets_change_no_probability(self, method, classes):
        x, y = overlapping(1, classes)
        X, raw = add_bias(x), add_bias(x * [1e-8, 1e9, 1] + [0, 1e12, 1e9])
        expected = probabilities(method(X, y), X)
        assert_allclose(probabilities(method(raw, y), raw), expected, atol=1e-6)

    @pytest.mark.parametrize("lam", [0, 1e-20, 1e-6, 1])
    def test_redundant_columns(self, method, classes, lam):
        x, y = overlapping(2, classes)
        X = add_bias(np.column_stack([x, x[:, 0], x.sum(axis=1), 0 * y, 0 * y + 0.1]))
        theta = method(X, y, lam)
        assert_optimal(theta, X, y, lam, tolerance=1e-7)
        if lam >= 1e-6:
            assert_allclose(theta[1], theta[4], atol=1e-8)  # copies share their weight

    def test_no_bias(self, method, classes):
        x, y = overlapping(3, classes)
        assert_optimal(method(x, y), x, y, 0)

    def test_nothing_but_zeros(self, method, classes):
        assert not method(np.zeros((6, 2)), np.arange(6) % classes).any()

    def test_a_raw_polynomial(self, method, classes):
        x, y = overlapping(4, classes, rows=300, columns=1)
        X = add_bias(polynomial(50 + 10 * x, 6))
        assert_optimal(method(X, y, 1e-3), X, y, 1e-3)

    def test_more_columns_than_rows(self, method, classes):
        x, y = overlapping(5, classes, rows=12, columns=40)
        X = add_bias(x)
        assert_optimal(method(X, y, 0.01), X, y, 0.01)
        with pytest.warns(fit.SeparationWarning):
            method(X, y)

    @pytest.mark.parametrize("lam", [1e20, 1.7e308])
    def test_a_huge_penalty_leaves_the_class_shares(self, method, classes, lam):
        x, y = overlapping(6, classes, rows=7)
        X, shares = add_bias(x), np.bincount(y) / 7
        expected = shares[1] if classes == 2 else shares
        assert_allclose(probabilities(method(X, y, lam), X) - expected, 0, atol=1e-12)

    @pytest.mark.parametrize("distance", [1e3, 1e6, 1e9, -1e6, -1e9])
    @pytest.mark.parametrize("seed", range(4))
    def test_a_far_outlier_is_not_separation(self, method, classes, distance, seed):
        x, y = overlapping(seed, classes)
        x[0] *= distance
        X = add_bias(x)
        loss = losses.cross_entropy if classes == 2 else losses.softmax_cross_entropy
        theta = method(X, y)
        assert_optimal(theta, X, y, 0)
        assert loss(theta, X, y) <= loss(method(X[1:], y[1:]), X, y) + 1e-12

    @pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-8])
    def test_the_barest_overlap_is_not_separation(self, method, classes, overlap):
        x, y = bands(classes, overlap)
        assert_optimal(method(add_bias(x), y), add_bias(x), y, 0, tolerance=1e-12)

    @pytest.mark.parametrize("overlap", [0, -1e-6, -0.05], ids=["touching", "narrow", "wide"])
    @pytest.mark.parametrize("unit", [1e-8, 1, 1e9])
    def test_separation_warns(self, method, classes, overlap, unit):
        x, y = bands(classes, overlap)
        X = add_bias(x * unit)
        with pytest.warns(fit.SeparationWarning):
            theta = method(X, y)
        p = probabilities(theta, X)
        assert np.isfinite(theta).all()
        assert ((p > 0.5 if classes == 2 else p.argmax(axis=1)) == y)[:60].all()

    @pytest.mark.parametrize("seed", range(40))
    def test_a_tiny_penalty_on_a_few_points(self, method, classes, seed):
        rng = np.random.default_rng(seed)
        x, y = overlapping(seed, classes, rows=rng.choice([4, 8, 20]))
        x = np.round(2 * x) if seed % 2 else np.column_stack([x, x[:, 0]]) * [1e-8, 1, 1e4, 1e8]
        X, lam = add_bias(x), 10.0 ** rng.integers(-30, -8)
        assert_optimal(method(X, y, lam), X, y, lam, tolerance=1e-6)

    def test_many_rows(self, method, classes):
        x, y = overlapping(7, classes, rows=100_000, columns=20)
        assert_optimal(method(add_bias(x), y), add_bias(x), y, 0)

    @pytest.mark.parametrize("lam", [0, 1e-5, 1])
    def test_many_rows_with_a_rare_class_and_a_rare_category(self, method, classes, lam):
        x, y = overlapping(10, classes, rows=30_000)
        y[12:][y[12:] == classes - 1] = 0
        X = add_bias(np.column_stack([x, np.isin(np.arange(len(y)), range(1, 7))]))
        assert_optimal(method(X, y, lam), X, y, lam, tolerance=1e-10)

    def test_many_rows_that_are_separable(self, method, classes):
        x, _ = overlapping(11, classes, rows=30_000)
        with pytest.warns(fit.SeparationWarning):
            method(add_bias(x), np.digitize(x[:, 0], range(classes - 1)))

    @pytest.mark.parametrize("lam", [1e-5, 1e-2])
    @pytest.mark.parametrize("correlation", [0, 0.99])
    def test_hundreds_of_columns(self, method, classes, lam, correlation):
        x, y = overlapping(12, classes, rows=400, columns=200)
        X = add_bias(correlation * x[:, :1] + (1 - correlation) * x)
        assert_optimal(method(X, y, lam), X, y, lam, tolerance=1e-10)

    @pytest.mark.parametrize("lam", [0, 1e-6, 1])
    @pytest.mark.parametrize("size", [0, 1, 1e3, 1e300, -1])
    @pytest.mark.parametrize(("rows", "columns"), [(90, 3), (20, 200), (5000, 3)])
    @pytest.mark.filterwarnings("ignore::lecturelib.fit.SeparationWarning")
    def test_the_start_does_not_change_the_result(self, method, classes, lam, size, rows, columns):
        x, y = overlapping(13, classes, rows, columns)
        X = add_bias(x)
        start = size * (method(X, y, 0.01) + 0.1)
        assert_allclose(method(X, y, lam, start=start), method(X, y, lam), atol=1e-6)

    def test_a_start_at_the_minimum_needs_one_step(self, method, classes, monkeypatch):
        x, y = overlapping(14, classes)
        best = method(add_bias(x), y, 0.01)
        size = create_autospec(StepHalving.size, side_effect=StepHalving.size)
        monkeypatch.setattr(StepHalving, "size", size)
        method(add_bias(x), y, 0.01, start=best)
        assert size.call_count == 1

    def test_a_start_of_the_wrong_shape(self, method, classes):
        x, y = overlapping(15, classes)
        with pytest.raises(ValueError, match=r"start has shape \(3,\)"):
            method(add_bias(x), y, 0.01, start=np.zeros(3))


@pytest.mark.parametrize("method", [fit.logistic, fit.one_vs_all, fit.softmax_regression])
def test_the_warning_comes_once_from_the_callers_line_and_suggests_a_penalty(method):
    with pytest.warns(fit.SeparationWarning, match="separation.*λ") as caught:
        theta = method(add_bias([-2, -1, 1, 2]), [0, 0, 1, 1])
    assert np.isfinite(theta).all()
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("lam", [1e-3, 1e-12, 1e-100])
def test_any_penalty_gives_separable_data_its_optimum(lam):
    bias, w = fit.logistic(add_bias([-1, 1]), [0, 1], lam)
    assert bias == pytest.approx(0, abs=1e-9)
    assert sigmoid(-w) / (2 * lam * w) == pytest.approx(1)


@pytest.mark.parametrize(
    ("x", "y"), [([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]), ([[2, 3], [2, 3]], [0, 1])]
)
@pytest.mark.parametrize("lam", [0, 0.1])
def test_xor_and_two_points_on_one_spot_give_zero(x, y, lam):
    assert_allclose(fit.logistic(add_bias(x), y, lam), 0, atol=1e-12)


def test_a_vast_step_is_halved_for_as_long_as_it_takes():
    """Such a step comes where the loss is almost a straight line, with next to no curvature."""
    halving = StepHalving(
        np.ones((4, 1)), np.array([0, 1, 1, 1]), np.full(4, 1 / 4), np.zeros(1), 0
    )
    theta = halving.begin(np.zeros(1), None)
    size = halving.size(theta, step=np.array([1e40]), gradient=np.array([-1 / 4]))
    assert 1 < size * 1e40 < 3  # the minimum is at log 3


def test_example_weights_count_copies_at_any_scale():
    x, y = overlapping(8)
    X, copies = add_bias(x), np.random.default_rng(0).integers(0, 4, len(y))
    expected = fit.logistic(X.repeat(copies, axis=0), y.repeat(copies), 0.01)
    for scale in (1, 1e-300, 1e307):
        assert_allclose(fit.logistic(X, y, 0.01, example_weights=copies * scale), expected)


@pytest.mark.parametrize("weight", [1e-30, 1e-8, 1e8, 1e30])
def test_an_extreme_class_weight_only_shifts_the_log_odds(weight):
    x, y = [0, 0, 0, 1, 1, 1], np.array([0, 0, 1, 0, 1, 1])
    theta = fit.logistic(add_bias(x), y, example_weights=np.where(y, weight, 1))
    assert_allclose(theta, np.log([weight / 2, 4]))


def test_an_example_of_no_weight_cannot_prevent_separation():
    with pytest.warns(fit.SeparationWarning):
        fit.logistic(add_bias([-1, 1, 2]), [0, 1, 0], example_weights=[1, 1, 0])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1, 1], "0 or more"),
        ([0, 0, 0], "not all 0"),
        ([1, 0, 1], "class 1 no weight"),
        ([1, 1], "lengths differ"),
        ([1, np.nan, 1], "NaN"),
    ],
)
def test_bad_example_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        fit.logistic(add_bias([-1, 1, 2]), [0, 1, 0], example_weights=weights)


def test_penguins():
    data = datasets.penguins()
    X, y = add_bias(data.features), data.y
    bills, pair = X[y < 2, :3], y[y < 2]
    assert round(metrics.accuracy(pair, bills @ fit.logistic(bills, pair) > 0), 3) == 0.973
    lengths = X[:, [0, 1, 3]]
    scores = lengths @ fit.softmax_regression(lengths, y)
    assert round(metrics.accuracy(y, scores.argmax(axis=1)), 3) == 0.959
    for columns in (X, X[:, [0, 2, 3]]):  # in the second, only Gentoo can be split off
        with pytest.warns(fit.SeparationWarning):
            fit.softmax_regression(columns, y)
        assert_optimal(fit.softmax_regression(columns, y, 1e-9), columns, y, 1e-9, 1e-12)


def test_diabetes_with_and_without_class_weights():
    data = datasets.diabetes()
    X, y = add_bias(data.features), data.y
    plain = X @ fit.logistic(X, y)
    weighted = X @ fit.logistic(X, y, example_weights=1 / np.bincount(y)[y])
    assert round(metrics.recall(y, plain > 0), 3) == 0.071
    assert round(metrics.recall(y, weighted > 0), 3) == 0.865
    assert round(metrics.roc_auc(y, plain), 3) == 0.853


def test_digits():
    data = datasets.digits()
    X, y = add_bias(data.features), data.y
    assert_optimal(fit.softmax_regression(X, y, 1e-4), X, y, 1e-4, tolerance=1e-12)
    with pytest.warns(fit.SeparationWarning):
        fit.softmax_regression(X, y)


def test_fifty_classes_of_five_hundred_columns():
    x, y = overlapping(9, 50, rows=600, columns=500)
    assert_optimal(fit.softmax_regression(add_bias(x), y, 0.01), add_bias(x), y, 0.01)


@pytest.mark.parametrize(
    ("method", "loss", "classes"),
    [
        (fit.logistic, losses.cross_entropy, 2),
        (fit.softmax_regression, losses.softmax_cross_entropy, 5),
    ],
)
@pytest.mark.parametrize("columns", [5, 150])
def test_tol_stops_short_of_the_optimum_by_less_than_tol(method, loss, classes, columns):
    rng = np.random.default_rng(0)
    X = add_bias(rng.normal(size=(200, columns)))
    y = (X[:, 1] + rng.normal(0, 0.3, 200)).argsort().argsort() * classes // 200
    theta, gaps = None, []
    for lam in 10.0 ** np.arange(1, -5.5, -0.5):
        theta = method(X, y, lam, start=theta, tol=1e-3)
        rough, best = (loss(t, X, y) + lam * np.sum(t[1:] ** 2) for t in (theta, method(X, y, lam)))
        gaps.append(rough / best - 1)
    assert 1e-10 < max(gaps) < 1e-3
    with pytest.raises(ValueError, match="tol must be one finite number, from 0 to 1"):
        method(X, y, 0.1, tol=-1)
