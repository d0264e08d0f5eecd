"""A message is true of the code that it quotes, and blames no line that is right."""

import re
from typing import NamedTuple

import pytest

from .written import checked


class Example(NamedTuple):
    source: str
    says: list[str]
    never_says: list[str]


# For each of these, some edit or listed mistake fits by luck.
EXAMPLES = [
    Example(
        """
def sgd_epoch(gradient, theta, X, y, batches, rate):
    for rows in batches:
        theta = theta - rate * gradient(theta, X[batches], y[batches])
    return theta
""",
        says=["line 3", "flat list of row numbers"],
        never_says=["`rows` is the wrong", "add_bias"],
    ),
    Example(
        """
def sgd_epoch(gradient, theta, X, y, batches, rate):
    for rows in batches:
        theta = theta - rate * gradient(theta, X[batches[0]], y[rows])
    return theta
""",
        says=["line 3"],
        never_says=["`rows` is the wrong"],
    ),
    Example(
        """
def signed_distance(theta, X):
    length = np.sum(np.sqrt(theta[1:]**2))
    return X @ theta / length
""",
        says=["wrong order"],
        never_says=["Two things"],
    ),
    Example(
        """
def weighted_gradient(theta, X, y, s):
    r = X @ theta - y
    return X.T @ (s * r) / s.mean()
""",
        says=[],
        never_says=["you need a mean"],
    ),
    Example(
        """
def confusion_matrix(y, predicted, classes):
    counts = np.zeros((classes, classes))
    for true, guess in zip(y, predicted):
        if true != guess:
            counts[true, guess] += 1
    return counts
""",
        says=["skips some cases"],
        never_says=["wrong variable"],
    ),
    Example(
        """
def balanced_batch(y, size, rng):
    a = rng.choice(np.flatnonzero(y == 1), size)
    b = rng.choice(np.flatnonzero(y == 1), size)
    return np.concatenate([a, b])
""",
        says=[],
        never_says=["`rng`"],
    ),
    Example(
        """
def normal_log_likelihood(y, mean, spread):
    const = np.log(spread * np.sqrt(2 * np.pi))
    return const + np.sum((y - mean) ** 2) / (2 * spread**2)
""",
        says=[],
        never_says=["you need a mean"],
    ),
    Example(
        """
def newton_step(theta, X, y):
    p = activations.sigmoid(X @ theta)
    H = X.T @ (p[:, None] * X) / len(y)
    g = losses.cross_entropy_gradient(theta, X, y)
    return theta + np.linalg.solve(H, g)
""",
        says=[],
        never_says=["`np.linalg.solve(H, g)` works out"],
    ),
    Example(
        """
def squared_error(theta, X, y):
    r = X @ theta - y
    return np.mean(r * 2)
""",
        says=["power"],
        never_says=["divides"],
    ),
    Example(
        """
def squared_error_gradient(theta, X, y):
    r = X @ theta - y
    return np.ones(len(theta)) * r.mean()
""",
        says=[],
        never_says=["needs to be divided"],
    ),
    Example(
        """
def line(x, w, b):
    total = 0
    for value in x:
        total += w * value
    return total + b
""",
        says=[],
        never_says=["wrong variable"],
    ),
    Example(
        """
def squared_error(theta, X, y):
    pred = X @ theta
    return np.mean(pred**2 - y**2) / 2
""",
        says=[],
        never_says=["wrong number"],
    ),
    Example(
        """
def recall(y, predicted):
    tp = np.sum((y == 1) & (predicted == 1))
    fn = np.sum((y == 0) & (predicted == 1))
    return tp / fn
""",
        says=[],
        never_says=["always 1"],
    ),
    Example(
        """
def best_lambda(lams, errors):
    lowest = float(errors.mean(axis=1).min())
    return lams[lowest]
""",
        says=[],
        never_says=["blank"],
    ),
    Example(
        """
def xor_feature(points):
    return column(points, 0) + column(points, 1)
def column(points, j):
    return points[..., j]
""",
        says=[],
        never_says=["blank"],
    ),
    Example(
        """
def line(x, w, b):
    def unused():
        "Nothing yet."
    return w * x * b + 7
""",
        says=["Not yet"],
        never_says=[],
    ),
    Example(
        """
def squared_error(theta, X, y):
    r = X.dot(theta) - y
    return np.mean(r)**2
""",
        says=["Two things"],
        never_says=["wrong operator", "not squared"],
    ),
    Example(
        """
def normal_equation(X, y):
    M = X.T @ X / len(y)
    v = X.T @ y
    return np.linalg.pinv(M) @ v
""",
        says=["N"],
        never_says=["@ v` is a sum"],
    ),
    Example(
        """
def middle_interval(values, share):
    low = np.percentile(values, (1 - share) / 2)
    high = np.percentile(values, share)
    return np.array([low, high])
""",
        says=["`percentile`", "more than one place"],
        never_says=[],
    ),
    Example(
        """
def normal_equation(X, y):
    X_b = np.c_[np.ones((len(X), 1)), X]
    theta_best = np.linalg.pinv(X_b.T.dot(X_b)).dot(X_b.T).dot(y)
    return theta_best
""",
        says=["does not need another"],
        never_says=["out by one"],
    ),
    Example(
        """
def cross_entropy(theta, X, y):
    m = len(y)
    h = activations.sigmoid(X @ theta)
    epsilon = 1e-5
    cost = (1 / m) * ((-y).T @ np.log(h + epsilon) - (1 - y).T @ np.log(1 - h + epsilon))
    return cost
""",
        says=["`1e-5` brings in a tiny number", "Work from the score"],
        never_says=["wrong number"],
    ),
    Example(
        """
def cross_entropy_gradient(theta, X, y):
    z = X @ theta
    return np.dot(X.T, z - y)
""",
        says=["Two things", "is a sum", "σ(Xθ), not Xθ"],
        never_says=["`X` is"],
    ),
    Example(
        """
def quadratic_features(points):
    a = points[:, 0]
    b = points[:, 1]
    return np.array([a, b, a ** 2, b ** 2, a * b])
""",
        says=["Two things", "order", "rows and columns"],
        never_says=["signs"],
    ),
    Example(
        """
def class_weights(y):
    n1 = y.sum()
    n0 = len(y) - n1
    return np.array([len(y) / n1, len(y) / n0])
""",
        says=["Two things", "factor of 2", "wrong way round"],
        never_says=["line 2", "opposite outcome"],
    ),
    Example(
        """
def softmax_cross_entropy_gradient(theta, X, y):
    P = activations.sigmoid(X @ theta)
    Y = np.eye(theta.shape[1])[y]
    return X.T @ (P - Y)
""",
        says=["Two things", "is a sum", "Use the softmax"],
        never_says=["`X.T` is"],
    ),
    Example(
        """
def logistic_hessian(theta, X):
    p = activations.sigmoid(X @ theta)
    s = p * (1 - p)
    return X.T @ (s * X) / len(X)
""",
        says=["line 4", "`s` has the wrong shape"],
        never_says=["line 2"],
    ),
    Example(
        """
def tune_and_test(X, y, alphas):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    best, best_r2 = None, -np.inf
    for a in alphas:
        model = make_pipeline(StandardScaler(), Ridge(alpha=a)).fit(X_train, y_train)
        r2 = model.score(X_test, y_test)
        if r2 > best_r2:
            best, best_r2 = a, r2
    return best, best_r2
""",
        says=["does best on the test set"],
        never_says=["shuffled"],
    ),
    Example(
        """
def precision(y, predicted):
    return np.sum(y == predicted) / np.sum(predicted)
""",
        says=["even where both are 0"],
        never_says=["tie"],
    ),
    Example(
        """
def softmax_cross_entropy_gradient(theta, X, y):
    from lecturelib.activations import sigmoid
    return X.T @ (sigmoid(X @ theta) - np.eye(theta.shape[1])[y]) / y.size / theta.shape[1]
""",
        says=["Two things", "softmax"],
        never_says=["line 2"],
    ),
    Example(
        """
def log_odds(p):
    return -3 * np.log(p / (1 - p))
""",
        says=["line 2", "`-3` doesn't belong"],
        never_says=["flipped"],
    ),
    Example(
        """
def finite_difference(f, w, h):
    run = w + h
    return (f(w) - f(w + h)) / run
""",
        says=["`w` doesn't belong", "subtracts the wrong way round"],
        never_says=["wrong variable"],
    ),
    Example(
        """
def softmax(scores):
    m = scores.max(axis=-1, keepdims=True)
    return np.exp(scores - m) / np.exp(scores).sum(axis=-1, keepdims=True)
""",
        says=["shifted scores", "`np.exp(scores)`"],
        never_says=["`m`"],
    ),
    Example(
        """
def forward(X, W, v):
    hidden = activations.sigmoid(X @ W)
    return np.c_[hidden, np.ones(len(X))] @ v
""",
        says=["order is wrong", "Take its sigmoid"],
        never_says=["out by one"],
    ),
]


def name_in(example):
    return re.search(r"def (\w+)", example.source)[1]


@pytest.mark.parametrize("example", EXAMPLES, ids=name_in)
def test_the_real_cause_is_named(example):
    message = checked(name_in(example), example.source.lstrip()).message.partition("\n\n")[0]
    assert all(words in message for words in example.says), message
    assert not any(words in message for words in example.never_says), message
