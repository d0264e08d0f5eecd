"""Every function takes what a student might pass, or says what to change."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturelib import activations, features, fit, losses, metrics, validation
from lecturelib.descent import gradient_descent

rng = np.random.default_rng(0)
X = np.column_stack([np.ones(300, int), rng.integers(0, 128, (300, 2))])
y, predicted = rng.integers(0, 2, (2, 300))
THETA, THETAS = (0.3, -0.02, 0.01), ((0.3, 0), (-0.02, 0.01), (0.01, 0.03))

CLASSIFIERS = {
    "cross_entropy": partial(losses.cross_entropy, THETA),
    "cross_entropy_gradient": partial(losses.cross_entropy_gradient, THETA),
    "softmax_cross_entropy": partial(losses.softmax_cross_entropy, THETAS),
    "softmax_cross_entropy_gradient": partial(losses.softmax_cross_entropy_gradient, THETAS),
    "logistic": fit.logistic,
    "one_vs_all": fit.one_vs_all,
    "softmax_regression": fit.softmax_regression,
}
MODELS = CLASSIFIERS | {
    "squared_error": partial(losses.squared_error, THETA),
    "squared_error_gradient": partial(losses.squared_error_gradient, THETA),
    "least_squares": fit.least_squares,
    "ridge": partial(fit.ridge, lam=0.1),
    "lasso": partial(fit.lasso, lam=0.1),
}
COUNTS = ["accuracy", "confusion_matrix", "f_score", "precision", "recall"]
PENALISED = [fit.ridge, fit.lasso, fit.logistic, fit.one_vs_all, fit.softmax_regression]
CALLS = {name: (model, X, y) for name, model in MODELS.items()} | {
    name: (getattr(metrics, name), y, predicted) for name in metrics.__all__
}
TRANSFORMS = [
    activations.sigmoid,
    activations.sigmoid_derivative,
    activations.softmax,
    features.add_bias,
    features.standardise,
    partial(features.polynomial, degree=3),
]


def read_only(array):
    array = array.astype(float)
    array.flags.writeable = False
    return array


def in_pandas(array):
    index = np.arange(len(array))[::-1]
    return (pd.Series if array.ndim == 1 else pd.DataFrame)(array, index)


FORMS = {
    "int8": lambda array: array.astype(np.int8),
    "uint8": lambda array: array.astype(np.uint8),
    "float16": lambda array: array.astype(np.float16),
    "bool": lambda array: array.astype(bool) if array.ndim == 1 else array,
    "object": lambda array: array.astype(object),
    "list": np.ndarray.tolist,
    "pandas": in_pandas,
    "nullable": lambda array: in_pandas(array).astype("Int64"),
    "read-only": read_only,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_form_of_the_same_numbers_gives_the_same_answer(form):
    for name, (function, first, second) in CALLS.items():
        expected = function(first.astype(float), second.astype(float))
        assert_allclose(function(form(first), form(second)), expected, rtol=1e-10, err_msg=name)
    for function in TRANSFORMS:
        assert_allclose(function(form(X)), function(X.astype(float)), rtol=1e-10)


@pytest.mark.parametrize(("function", "first", "second"), CALLS.values(), ids=CALLS)
class TestEveryPairOfArrays:
    def test_the_order_of_rows_does_not_matter(self, function, first, second):
        order = np.random.default_rng(1).permutation(len(first))
        assert_allclose(function(first[order], second[order]), function(first, second), rtol=1e-9)

    def test_a_column_is_refused(self, function, first, second):
        with pytest.raises(ValueError, match="ravel"):
            function(first, second[:, None])

    @pytest.mark.parametrize("rows", [1, 299])
    def test_lengths_differ(self, function, first, second, rows):
        with pytest.raises(ValueError, match=f"lengths differ.*300.*{rows}"):
            function(first, second[:rows])

    def test_empty(self, function, first, second):
        with pytest.raises(ValueError, match="empty"):
            function(first[:0], second[:0])

    def test_none(self, function, first, second):
        with pytest.raises(ValueError, match="is None"):
            function(first, None)

    @pytest.mark.parametrize("bad", [np.nan, np.inf])
    @pytest.mark.parametrize("which", [0, 1])
    def test_a_missing_value_is_located(self, function, first, second, bad, which):
        arrays = [first.astype(float), second.astype(float)]
        arrays[which][7] = bad
        with pytest.raises(ValueError, match="NaN or infinity in row 7"):
            function(*arrays)


@pytest.mark.parametrize("function", CLASSIFIERS.values(), ids=CLASSIFIERS)
def test_other_labels_are_told_how_to_recode(function):
    text = np.array(["no", "yes"])[y]
    for labels in (2 * y - 1, y + 1, y * 1e20, text, pd.Series(text), pd.Categorical(text)):
        with pytest.raises(ValueError, match=r"Recode.*np\.unique"):
            function(X, labels)


@pytest.mark.parametrize("name", COUNTS)
def test_probabilities_are_not_classes(name):
    with pytest.raises(ValueError, match="predicted.*probabilities"):
        getattr(metrics, name)([0, 1], [0.2, 1.0])


@pytest.mark.parametrize("method", PENALISED)
def test_a_bad_penalty(method):
    for lam in (-1, np.nan, np.inf, [1, 2], "0.1", None, 1j):
        with pytest.raises(ValueError, match="λ.*0 or more"):
            method(X, y, lam)
    with pytest.raises(ValueError, match="first column of ones"):
        method(X[:, 1:], y, 0.1)


@pytest.mark.parametrize("method", PENALISED)
@pytest.mark.parametrize("kind", [np.int8, np.float16, np.array])
def test_a_penalty_of_any_type(method, kind):
    assert_array_equal(method(X, y, kind(100)), method(X, y, 100.0))


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (activations.log_odds, ([50],), "percentages"),
        (activations.sigmoid, (1j,), "real numbers"),
        (activations.softmax, ([],), "each class"),
        (features.add_bias, ([[1, 2], [3]],), "equal length"),
        (features.add_bias, (["a"],), "Recode text"),
        (features.add_bias, ([1, pd.NA],), "missing"),
        (features.add_bias, (np.ones((2, 2, 2)),), "shape"),
        (features.polynomial, ([1, 2], 0), "degree"),
        (features.polynomial, ([1, 2], 2.5), "whole number"),
        (features.polynomial, ([1e9, 2], 40), "overflow"),
        (features.standardise, (X, X[:, 1:]), "same features"),
        (fit.least_squares, ([1, 2], [1, 2]), "add_bias"),
        (fit.logistic, (X, 0 * y), "second class"),
        (fit.softmax_regression, (X, 2 * y), "each class from 0"),
        (gradient_descent, (abs, 1, -0.1, 5), "rate"),
        (gradient_descent, (abs, 1, "0.1", 5), "rate"),
        (gradient_descent, (abs, 1, 0.1, -1), "steps"),
        (gradient_descent, (abs, np.nan, 0.1, 5), "start"),
        (gradient_descent, (sum, [1, 2], 0.1, 5), "one slope for each"),
        (gradient_descent, (lambda w: None, 1, 0.1, 5), "return missing"),
        (metrics.confusion_matrix, ([0, 2], [0, 1]), "classes=3"),
        (metrics.f_score, (y, y, -1), "beta"),
        (metrics.precision, ([1, 2], [1, 1]), "Recode"),
        (metrics.roc_auc, ([0, 0], [1, 2]), "class 1"),
        (metrics.roc_auc, ([1, 1], [1, 2]), "class 0"),
        (validation.folds, (3, 5), "too few"),
        (partial(validation.folds, classes=y), (10,), "lengths differ"),
        (validation.split, (10, 0.25), "one_in"),
    ],
)
def test_an_error_names_its_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
