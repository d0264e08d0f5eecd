"""Code that the checker has never seen, written as students write it."""

import math

import numpy as np
import pytest

from lecturelib.activations import sigmoid
from lecturelib.exercises import check, hint, yours


def in_place(theta, X, y):
    y -= X @ theta
    return np.mean(y**2) / 2


def column_gradient(theta, X, y):
    return X.T @ (X @ theta.reshape(-1, 1) - y) / len(y)


def textbook(theta, X, y, log=np.log, clip=0):
    p = np.clip(1 / (1 + np.exp(-X @ theta)), clip, 1 - clip)
    return -np.mean(y * log(p) + (1 - y) * log(1 - p))


def harmonic(y, p):
    precision, recall = (y & p).sum() / p.sum(), (y & p).sum() / y.sum()
    return 2 * precision * recall / (precision + recall)


WRONG = [
    ("squared_error", lambda t, X, y: np.mean((X @ t - y) ** 2), "lost half"),
    (
        "squared_error",
        lambda t, X, y: sum((r @ t - v) ** 2 for r, v in zip(X, y)) / 2,
        "sum for mean",
    ),
    ("squared_error", lambda t, X, y: np.sum((X @ t - y) ** 2), "sum for mean"),
    ("squared_error", lambda t, X, y: np.sum((X @ t - y[:, None]) ** 2), "broadcast"),
    ("squared_error", lambda t, X, y: (X @ t - y) ** 2 / 2, "wrong shape"),
    ("squared_error", lambda t, X, y: print(np.mean((X @ t - y) ** 2) / 2), "no return"),
    ("squared_error", lambda t, X, y: "small", "not numbers"),
    ("squared_error", lambda t, X, y: 2.5, "unused argument"),
    ("squared_error", lambda t, X: 0, "exception"),
    ("squared_error", in_place, "changed arguments"),
    ("squared_error_gradient", lambda t, X, y: (y - X.dot(t)).dot(X) / y.size, "wrong sign"),
    ("squared_error_gradient", lambda t, X, y: X.T @ (y - X @ t), "wrong sign"),
    ("squared_error_gradient", lambda t, X, y: X.T @ (X @ t - y) / len(t), "wrong count"),
    (
        "squared_error_gradient",
        lambda t, X, y: (X.T @ (X @ t - y))[:, None] / len(y),
        "wrong shape",
    ),
    ("squared_error_gradient", column_gradient, "broadcast"),
    ("ridge_gradient", lambda t, X, y, k: (X @ t - y) @ X / len(X) + t * k * 2, "penalised bias"),
    ("sigmoid", lambda z: 1 / (1 + np.exp(z)), "one minus sigmoid"),
    ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "overflow"),
    ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "overflow"),
    ("log_odds", lambda p: np.log10(p / (1 - p)), "base-10 log"),
    ("sigmoid_derivative", lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2, "overflow"),
    ("cross_entropy", textbook, "overflow"),
    ("cross_entropy", lambda *a: textbook(*a, clip=1e-15), "clipped"),
    ("cross_entropy", lambda *a: textbook(*a, log=np.log10), "base-10 log"),
    ("cross_entropy", lambda *a: -textbook(*a), "wrong sign"),
    ("cross_entropy", lambda t, X, y: -np.mean(y * np.log(sigmoid(X @ t))), "lost term"),
    ("cross_entropy", lambda t, X, y: -np.sum(y * np.log(sigmoid(X @ t))), "lost term"),
    ("predict_classes", lambda t, X: [int(r @ t >= 0.5) for r in X], "score thresholded at 0.5"),
    ("class_weights", lambda y: [np.mean(y == 0), np.mean(y == 1)], "shares for weights"),
    ("balanced_batch", lambda y, n, rng: rng.choice(len(y), n), "not balanced"),
    ("balanced_batch", lambda y, n, rng: [y.argmin(), y.argmax()] * (n // 2), "not random"),
    ("balanced_batch", lambda y, n, rng: [np.where(y == k)[0] for k in (0, 1)], "wrong shape"),
    ("softmax", lambda z: np.exp(z) / np.exp(z).sum(axis=0), "wrong axis"),
    ("softmax", lambda z: np.exp(z) / np.exp(z).sum(axis=1)[:, None], "overflow"),
    ("softmax", lambda z: (e := np.exp(z - z.max())) / e.sum(axis=1)[:, None], "overflow"),
    ("f_score", harmonic, "zero over zero"),
]

RIGHT = [
    ("add_bias", lambda X: [[1, *row] for row in X]),
    ("squared_error", lambda t, X, y: sum((r @ t - v) ** 2 for r, v in zip(X, y)) / 2 / len(y)),
    ("normal_equation", lambda X, y: tuple(np.linalg.inv(X.T @ X) @ X.T @ y)),
    ("sigmoid", lambda z: 1 / (1 + np.exp(-z))),
    ("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2),
    ("sigmoid_derivative", lambda z: sigmoid(z) * sigmoid(-z)),
    ("cross_entropy", lambda t, X, y: np.mean(np.logaddexp(0, X @ t) - y * (X @ t))),
    ("predict_classes", lambda t, X: sigmoid(X @ t) > 0.5),
    ("balanced_batch", lambda y, n, g: [g.choice(np.where(y == k % 2)[0]) for k in range(n)]),
]


@pytest.mark.parametrize(("name", "function", "mistake"), WRONG)
def test_the_mistake_is_named(name, function, mistake):
    feedback = check(name, function)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake), feedback.message


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_any_way_to_the_right_values_passes(name, function):
    feedback = check(name, function)
    assert (feedback.status, feedback.mistake) == ("right", None), feedback.message


def test_a_small_input_is_shown_with_both_values():
    message = check("line", lambda x, w, b: w * x).message
    assert "x = [0, 1, 2]" in message
    assert "yours = [0, 3, 6]" in message and "right = [5, 8, 11]" in message


def test_an_exception_quotes_the_students_line_as_text():
    def line(x, w, b):
        return {}["<b>"]

    feedback = check("line", line)
    assert 'return {}["<b>"]' in feedback.message and "KeyError" in feedback.message
    assert '["&lt;b&gt;"]' in feedback._output.data["text/html"]


@pytest.mark.parametrize(
    ("name", "function", "advice"),
    [
        ("squared_error", lambda t, X, y: t @ X, "the last dimension of `a`"),
        ("squared_error", lambda t, X, y: X * t - y, "entry by entry"),
        ("squared_error", lambda t, X, y: (X @ t - y) ^ 2, "`**`"),
        ("descend", lambda slope, w, rate, steps: w - rate * slope, "call it"),
        ("precision", lambda y, p: np.sum(y == 1 and p == 1), "brackets included"),
        ("confusion_matrix", lambda y, p, k: np.zeros(k, k), "its own brackets"),
        ("balanced_batch", lambda y, n, rng: rng.choice(5, n / 2), "`//`"),
    ],
)
def test_numpys_errors_are_translated(name, function, advice):
    # The message first quotes the line at fault, and above, that line has the advice in it too.
    assert advice in check(name, function).message.partition("Python raised")[2]


def test_overflow_is_told_apart_from_a_wrong_formula():
    assert (
        "right on ordinary inputs, but on extreme ones" in check("cross_entropy", textbook).message
    )


def test_a_function_that_overwrites_its_arguments_harms_no_demo_and_no_later_check():
    theta, X, y = np.ones(2), np.ones((3, 2)), np.arange(3.0)
    yours("squared_error", in_place)[0](theta, X, y)
    assert y.tolist() == [0, 1, 2]
    assert check("squared_error", in_place).message == check("squared_error", in_place).message


def test_a_demo_may_call_an_answer_with_keywords():
    line, _ = yours("line", lambda x, w, b: w * x + b)
    assert line(np.array([1.0, 2.0]), w=2, b=1).tolist() == [3, 5]


def test_misuse_says_what_to_type():
    with pytest.raises(ValueError, match="sigmoid_derivative"):
        hint("sigmod")
    with pytest.raises(TypeError, match="no brackets"):
        check("sigmoid", 0.5)
