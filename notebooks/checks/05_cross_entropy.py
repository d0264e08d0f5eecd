"""The exercises, predictions and problems of lesson 05."""

from functools import partial
from random import Random
from typing import Any

import numpy as np

from lecturelib import activations
from lecturelib.activations import sigmoid, sigmoid_derivative
from lecturelib.arrays import Array, Integers, Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays, classification
from ._working import (
    added,
    distinct,
    equals,
    listed,
    num,
    rounds_alike,
    table,
    term,
    written,
)

_LARGE = [
    (*arrays([10, 20], [[1, 2], [1, -3], [1, 0]]), np.array([0, 1, 1])),
    (*arrays([100, 350], [[1, 2], [1, -3], [1, 3]]), np.array([0, 1, 1])),
]


def _terms(theta: Array, X: Array, y: Array) -> tuple[Any, Any]:
    """The mean of −y log p, and of −(1 − y) log(1 − p)."""
    return np.mean(y * np.logaddexp(0, -X @ theta)), np.mean((1 - y) * np.logaddexp(0, X @ theta))


def _train(X: Array, y: Array, rate: float, steps: int, bugs: str = "") -> Array:
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        p = sigmoid(X[:, 1:] @ theta[1:] + (-theta[0] if "b" in bugs else theta[0]))
        residuals = y - p if "s" in bugs else p - y
        if "d" in bugs:
            residuals = residuals * p * (1 - p)
        gradient = X.T @ residuals / (1 if "n" in bugs else len(y))
        theta = theta - rate * gradient
    return theta


_BUGS = {
    "b": ("bias sign", "In the exponent, the minus must apply to the bias too: −(wx + b)."),
    "s": (
        "wrong sign",
        "Each step increases the loss. The gradient uses p − y, and the update subtracts it.",
    ),
    "n": ("sum for mean", "The gradient is a sum, and should be a mean."),
    "d": (
        "sigmoid's derivative kept",
        "Your gradient has the factor p(1 − p), as that of the squared error would. With the "
        "cross-entropy, that factor cancels.",
    ),
}


def cross_entropy(theta: Vector, X: Matrix, y: Integers) -> float:
    # Work from the score, since p can round to exactly 0 or 1, and the log of 0 is −∞.
    scores = X @ theta
    each_loss = y * np.logaddexp(0, -scores) + (1 - y) * np.logaddexp(0, scores)
    return np.mean(each_loss)


def cross_entropy_gradient(theta: Vector, X: Matrix, y: Integers) -> Vector:
    # The sigmoid's derivative has cancelled, which leaves residual times feature, as in lesson 02.
    p = activations.sigmoid(X @ theta)
    return X.T @ (p - y) / len(y)


def train(X: Matrix, y: Integers, rate: float, steps: int) -> Vector:
    # The minus applies to the bias too, the residual is p - y, and a mean divides by N.
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        b, w = theta[0], theta[1:]
        p = 1 / (1 + np.exp(-(X[:, 1:] @ w + b)))
        gradient = X.T @ (p - y) / len(y)
        theta = theta - rate * gradient
    return theta


EXERCISES = [
    Exercise(
        cross_entropy,
        hints=[
            "Start from `scores = X @ theta`. You never need the probabilities themselves.",
            "−log p is `np.logaddexp(0, -scores)`, and −log(1 − p) is `np.logaddexp(0, scores)`.",
            "Multiply the first by `y` and the second by `1 - y`, add them, and take the mean. "
            "The minus signs are already inside.",
        ],
        cases=classification(),
        extremes=_LARGE,
        steady="At such scores p rounds to exactly 0 or 1, and log 0 is −∞. Work from the score: "
        "`np.logaddexp(0, z)` is log(1 + eᶻ), and never overflows.",
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "−log p": lambda theta, X, y: np.logaddexp(0, -X @ theta),
            "−log(1 − p)": lambda theta, X, y: np.logaddexp(0, X @ theta),
            "each example's loss": lambda theta, X, y: np.logaddexp(0, (1 - 2 * y) * (X @ theta)),
        },
        mistakes=[
            Mistake(
                "lost term",
                "Only one class adds to your loss. You need a term for y = 1 and one for y = 0.",
                lambda t, X, y: _terms(t, X, y)[0],
                lambda t, X, y: _terms(t, X, y)[1],
            ),
            Mistake(
                "sign of one term",
                "One of the two terms has the wrong sign. Both are negative logs, so both add "
                "to the loss.",
                lambda t, X, y: np.subtract(*_terms(t, X, y)),
                lambda t, X, y: -np.subtract(*_terms(t, X, y)),
            ),
            Mistake(
                "one minus sigmoid",
                "p and 1 − p have changed places, so the best predictions have the largest loss. "
                "Check the sign of the score in each term, and which term goes with which label.",
                lambda t, X, y: cross_entropy(-t, X, y),
            ),
            Mistake(
                "sigmoid twice",
                "The probabilities are being treated as scores, as if the sigmoid were applied "
                "twice. If you use `np.logaddexp`, give it the scores, not probabilities.",
                lambda t, X, y: cross_entropy([1], sigmoid(X @ t)[:, None], y),
            ),
            Mistake(
                "broadcast",
                "Every score is being paired with every label. If you combine an array of shape "
                "(N, 1) with one of shape (N,), numpy broadcasts them in that way. Give both the "
                "shape (N,).",
                lambda t, X, y: sum(_terms(t, X, y[:, None])),
            ),
            Mistake(
                "squared error",
                "That is the squared error of the probabilities. Cross-entropy is minus the log "
                "of the probability of the true label.",
                lambda t, X, y: np.mean((sigmoid(X @ t) - y) ** 2),
                lambda t, X, y: np.mean((sigmoid(X @ t) - y) ** 2) / 2,
            ),
            Mistake(
                "likelihood",
                "That is the likelihood itself. Take minus the log of each example's probability, "
                "and then the mean.",
                lambda t, X, y: np.exp(-len(y) * cross_entropy(t, X, y)),
            ),
            Mistake(
                "probabilities in logaddexp",
                "That is what `np.logaddexp` gives when it is handed probabilities. It is not a "
                "plain log: it turns a score straight into a loss, so it needs the scores.",
                lambda t, X, y: np.mean(np.logaddexp(0, sigmoid((2 * y - 1) * (X @ t)))),
                lambda t, X, y: np.mean(np.logaddexp(0, -sigmoid((2 * y - 1) * (X @ t)))),
                lambda t, X, y: np.mean(np.logaddexp(0, (2 * y - 1) * sigmoid(X @ t))),
                lambda t, X, y: np.mean(np.logaddexp(0, 1 - y - sigmoid(X @ t))),
            ),
        ],
    ),
    Exercise(
        cross_entropy_gradient,
        hints=[
            "The predictions are `activations.sigmoid(X @ theta)`.",
            "The rest is as in lesson 02: multiply `X.T` by the residuals, and divide by N.",
        ],
        cases=classification(),
        extremes=_LARGE,
        steady="Use `activations.sigmoid`, and cancel p(1 − p) on paper, not in the code.",
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "the probabilities": lambda theta, X, y: sigmoid(X @ theta),
            "the residuals": lambda theta, X, y: sigmoid(X @ theta) - y,
        },
        mistakes=[
            Mistake(
                "no sigmoid",
                "That is linear regression's gradient. The prediction is now σ(Xθ), not Xθ.",
                lambda t, X, y: X.T @ (X @ t - y) / len(y),
            ),
            Mistake(
                "extra sigmoid derivative",
                "There is an extra factor σ′ = p(1 − p). It belongs to squared error; in "
                "cross-entropy it cancels.",
                lambda t, X, y: X.T @ ((sigmoid(X @ t) - y) * sigmoid_derivative(X @ t)) / len(y),
            ),
            Mistake(
                "one minus sigmoid",
                "Your p is 1 − σ(z). The exponent in the sigmoid is −z.",
                lambda t, X, y: cross_entropy_gradient(-t, X, y),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is applied twice. Apply it once, to the scores.",
                lambda t, X, y: X.T @ (sigmoid(sigmoid(X @ t)) - y) / len(y),
            ),
            Mistake(
                "sigmoid of the error",
                "`y` is inside the sigmoid's brackets. Take the sigmoid first, then subtract.",
                lambda t, X, y: X.T @ sigmoid(X @ t - y) / len(y),
            ),
            Mistake(
                "classes for probabilities",
                "You turn the predictions into 0 or 1. The gradient needs the probabilities.",
                lambda t, X, y: X.T @ ((X @ t > 0) - y) / len(y),
                lambda t, X, y: X.T @ ((X @ t > 0.5) - y) / len(y),
            ),
        ],
    ),
    Exercise(
        train,
        hints=[
            "One bug is in the line that makes `p`, and two are in the line that makes `gradient`.",
            "What exactly does the minus in the exponent apply to?",
            "Compare the gradient with the formula. Which is subtracted from which? Where is N?",
        ],
        cases=[
            (X, y, rate, k)
            for (_, X, y), rate, k in zip(classification(), (0.5, 3.0, 0.1), (2, 9, 6))
        ],
        starter=partial(_train, bugs="bsn"),
        steps={
            "the first probabilities": lambda X, *_: np.full(len(X), 0.5),
            "the first gradient": lambda X, y, *_: X.T @ (0.5 - y) / len(y),
            "θ after one iteration": lambda X, y, rate, _: train(X, y, rate, 1),
        },
        mistakes=[
            Mistake(
                " and ".join(_BUGS[bug][0] for bug in left),
                " ".join(_BUGS[bug][1] for bug in left),
                partial(_train, bugs=left),
            )
            for left in ("b", "s", "n", "bs", "bn", "sn", "d")
        ],
    ),
]

QUESTIONS = [
    Question(
        "confident_mistake",
        "Ten students all pass. Asha had given each of them a 60% probability of passing. Ben had "
        "given nine of them 99%, and the last one 0.1%. Whose predictions have the higher "
        "likelihood?",
        {
            "Cautious Asha’s": "Her likelihood is 0.6¹⁰ ≈ 0.006, and Ben’s is 0.99⁹ × 0.001 ≈ "
            "0.0009. One confident mistake outweighs nine confident successes.",
            "Ben’s, since he was confident and right nine times": "Those nine probabilities "
            "multiply to 0.91, but the last student multiplies that by 0.001. Asha’s likelihood, "
            "0.006, is higher.",
            "They are about equal": "Ben’s average probability is higher than Asha’s. But the "
            "likelihood is a product, so one tiny factor makes the whole of it tiny.",
        },
        right=0,
    ),
    Question(
        "confidently_wrong",
        "A model predicts p = 0.0001 for an example whose label is 1. We train it with squared "
        "error, so the example’s loss is ½(p − y)². How steep is that loss, as a function of the "
        "score z?",
        {
            "Very steep, since the residual is almost as large as it can be": "The residual is "
            "large, but the chain rule multiplies it by the derivative of the sigmoid. How steep "
            "is the sigmoid where p is so small?",
            "Almost flat": "The derivative is (p − y) × p(1 − p), whose size is about 0.0001. The "
            "sigmoid is saturated, so gradient descent almost ignores this badly wrong example.",
            "As steep as it is at p = 0.5": "At p = 0.5 the derivative has size 0.125. Here the "
            "sigmoid is saturated, and the derivative is over a thousand times smaller.",
        },
        right=1,
    ),
]


def _forecasts(rng: Random) -> tuple[Vector, Integers, Vector, str]:
    """Three probabilities, their labels, the probability of each true label, and a table."""
    p = np.array(rng.sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 3))
    y = np.array(rng.sample([0, 1, rng.randint(0, 1)], 3))
    return p, y, np.where(y == 1, p, 1 - p), table({"$p$": p, "$y$": y})


def likelihood_of_three(rng: Random) -> Worked:
    p, y, q, shown = _forecasts(rng)
    times = r" \times ".join(map(num, q))
    return Worked(
        "A model gives three independent examples these probabilities $p$ of being in class 1. "
        f"What is the likelihood of their labels $y$?{shown}",
        answer=q.prod(),
        places=3,
        working=[
            "The probability given to the true label is $p$ where $y = 1$, and $1 - p$ where "
            f"$y = 0$. That is ${listed(q)}$.",
            f"The examples are independent, so we multiply: ${times} = {num(q.prod())}$.",
        ],
        mistakes={
            "You multiplied every p. Where y = 0, the factor is 1 − p.": p.prod(),
            "You used p for class 0 and 1 − p for class 1. Swap them.": (1 - q).prod(),
            "The examples with y = 0 count too, each with 1 − p.": p[y == 1].prod(),
            "Independent probabilities multiply. You added them.": q.sum(),
            "That is the log-likelihood, and not the likelihood.": np.log(q).sum(),
        },
    )


def mean_cross_entropy(rng: Random) -> Worked | None:
    p, y, q, shown = _forecasts(rng)
    each_loss = -np.log(q)
    loss, on_paper = each_loss.mean(), written(each_loss).mean()
    if not rounds_alike(loss, on_paper):
        return None
    return Worked(
        "A model gives three examples these probabilities $p$ of being in class 1, and $y$ holds "
        f"their labels. Find the cross-entropy $L$.{shown}",
        answer=loss,
        working=[
            f"The probabilities of the true labels are ${listed(q)}$, using $1 - p$ where $y = 0$.",
            f"Each example's loss is minus the natural log of that: ${listed(each_loss)}$.",
            f"The cross-entropy is their mean: $({added(each_loss)}) / 3 {equals(on_paper)}$.",
        ],
        mistakes={
            "That is the sum of the examples' losses. L is their mean.": 3 * loss,
            "An example's loss is minus the log, so it is never negative.": -loss,
            "Those logs are to base 10. Press ln on a calculator.": loss / np.log(10),
            "You used −log p throughout. Where y = 0 it is −log(1 − p).": -np.log(p).mean(),
            "The examples with y = 0 have a loss too.": np.mean(each_loss * y),
        },
    )


def logistic_step(rng: Random) -> Worked:
    x, rate = np.sort(distinct(rng, -3, 5, 4)), rng.choice([0.4, 0.8, 2])
    y = np.array(rng.choice([[0, 1, 1, 1], [0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 1, 1]]))
    residuals = 0.5 - y
    for_b, for_w = gradient = np.array([residuals.mean(), residuals @ x / 4])
    b, w = new = -rate * gradient
    return Worked(
        r"Start logistic regression with $b$ and $w$ at zero, and do one iteration of gradient "
        rf"descent on the cross-entropy, with $\alpha = {rate}$.{table({'$x$': x, '$y$': y})}",
        answer={"new b": b, "new w": w},
        working=[
            "Every score is 0, so every $p$ is 0.5. "
            f"The residuals $p - y$ are ${listed(residuals)}$.",
            "The partial derivative for $b$ is their mean: "
            f"$({added(residuals)}) / 4 = {num(for_b)}$.",
            "For $w$, multiply each residual by its $x$ first: "
            f"$({added(residuals * x)}) / 4 = {num(for_w)}$.",
            r"Subtract $\alpha$ times each partial derivative: "
            rf"$b = 0 - {rate} \times {term(for_b)} = {num(b)}$, and "
            rf"$w = 0 - {rate} \times {term(for_w)} = {num(w)}$.",
        ],
        mistakes={
            "Your step increases the loss. Subtract the gradient, which uses p − y.": -new,
            "Your gradient is a sum. Divide it by N.": 4 * new,
            "That is the gradient. Now take the step.": gradient,
            "You took p to be 0. The score is 0, so p is ½.": [rate * y.mean(), rate * y @ x / 4],
            "The factor p(1 − p) cancels in the cross-entropy's gradient.": new / 4,
        },
        synonyms={"new b": ["intercept", "θ₀"], "new w": ["slope", "θ₁"]},
    )


def odds_ratio(rng: Random) -> Worked | None:
    w, years = rng.choice([0.04, 0.05, 0.06, 0.08]), rng.choice([10, 15, 20])
    p = rng.choice([0.1, 0.2, 0.25, 0.4])
    ratio, odds = np.exp(w * years), p / (1 - p)
    new = ratio * odds
    later = new / (1 + new)
    product = written(odds) * written(ratio)
    on_paper = written(product) / (1 + written(product))
    if not (rounds_alike(ratio, ratio) and rounds_alike(later, on_paper)):
        return None
    return Worked(
        f"In a logistic regression for an illness, the weight on age, in years, is ${w}$. What is "
        f"the odds ratio for ${years}$ more years of age? If the model gives somebody a "
        f"probability of ${p}$, what does it give somebody who is that much older?",
        answer={"odds ratio": ratio, "new p": later},
        working=[
            rf"The score, which is the log-odds, rises by ${w} \times {years} = {num(w * years)}$.",
            f"So the odds ratio is $e^{{{num(w * years)}}} {equals(ratio)}$.",
            f"The odds begin at ${p} / {num(1 - p)} {equals(odds)}$, and become "
            rf"${num(odds)} \times {num(ratio)} {equals(product)}$.",
            f"As a probability, ${num(product)} / (1 + {num(product)}) {equals(on_paper)}$.",
        ],
        mistakes={
            "The ratio is right, but it multiplies the odds, and not p.": [ratio, ratio * p],
            "Those are the new odds. Turn them back into a probability.": [ratio, new],
            "That is the rise in the log-odds. The ratio is e to that power.": [w * years, later],
            "That is the ratio for one year.": [np.exp(w), sigmoid(np.log(odds) + w)],
        },
        synonyms={"odds ratio": ["OR"]},
    )


PROBLEMS = [
    Problem(likelihood_of_three),
    Problem(mean_cross_entropy),
    Problem(logistic_step),
    Problem(odds_ratio),
]
