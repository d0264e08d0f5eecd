"""The exercises, questions, problems and derivation of lesson 05."""

from functools import partial
from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, features, plots
from lecturelib.activations import sigmoid, sigmoid_derivative
from lecturelib.arrays import Array, Integers, Matrix, Vector
from lecturelib.descent import gradient_descent
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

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
        f"their labels. Find the mean cross-entropy $L$, using natural logs.{shown}",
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
        rf"descent on the mean cross-entropy, with $\alpha = {rate}$."
        f"{table({'$x$': x, '$y$': y})}",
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
    w, years = rng.randint(3, 9) / 100, rng.choice([5, 10, 15, 20])
    p = rng.choice([0.1, 0.2, 0.25, 0.4, 0.6])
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
    Problem(likelihood_of_three, taught_in=("05", "The likelihood")),
    Problem(mean_cross_entropy, taught_in=("05", "The cross-entropy loss")),
    Problem(logistic_step, taught_in=("05", "The gradient in matrix form")),
    Problem(odds_ratio, taught_in=("05", "Interpreting a weight as an odds ratio")),
]


def _losses_against_the_score(first: Axes, second: Axes, third: Axes) -> str:
    z = np.linspace(-6, 6, 121)
    curves = [np.logaddexp(0, z), (sigmoid(z) - 1) ** 2 / 2, np.logaddexp(0, -z)]
    for count, (ax, curve) in enumerate(zip([first, second, third], curves), 1):
        ax.set(xlim=(-6, 6), xticks=[-5, 0, 5], title=f"Plot {count}")
        ax.set(xlabel="score z", ylabel="example's loss")
        ax.plot(z, curve, color=plots.BLUE)
    return (
        "Three losses, as the score goes from −6 to 6. Plot 1 starts near 0, and rises to 6 "
        "without levelling off. Plot 2 starts level at 0.5, falls, and levels off near 0. Plot 3 "
        "starts at 6, falls steadily, and levels off near 0."
    )


def _a_training_run(ax: Axes) -> str:
    rng = np.random.default_rng(1)
    X = features.add_bias(rng.normal(size=60))
    y = (rng.random(60) < sigmoid(X @ [-1.5, 1])).astype(int)
    path = gradient_descent(lambda theta: cross_entropy_gradient(theta, X, y), [2, -2], 24, 30)
    history = [cross_entropy(theta, X, y) for theta in path]
    ax.set(xlim=(-1, 31), ylim=(0, 2.5), xlabel="iteration", ylabel="cross-entropy")
    plots.path(ax, range(len(history)), history)
    low, high = sorted(history[-2:])
    return (
        f"The cross-entropy over 30 iterations. It starts at {history[0]:.2f}, falls to "
        f"{min(history):.2f}, and rises again. It then jumps back and forth between about "
        f"{low:.2f} and {high:.2f}, with no sign of settling."
    )


# The questions of "Check yourself".
QUESTIONS += [
    Question(
        "maximising_the_log_instead",
        "We fit logistic regression by maximising the log-likelihood, in place of the likelihood "
        "itself. If all the arithmetic were exact, what would that change about the best "
        "parameters?",
        {
            "They would be the logs of the old parameters": "We take the log of the quantity that "
            "is maximised, and not of the parameters. That changes the height of the peak, but "
            "not where it is.",
            "They would shift, to avoid confident mistakes": "The likelihood already punishes a "
            "confident mistake, since one tiny factor makes the whole product tiny. The log only "
            "expresses that as a sum.",
            "Nothing, because the log is an increasing function": "Whichever of two models has "
            "the higher likelihood also has the higher log-likelihood, so the same one wins. We "
            "take logs because, on a computer, the product underflows.",
            "They would become the worst, as these logs are negative": "The logs are negative, "
            "but their order is kept: a higher likelihood has a log that is nearer to zero. It is "
            "changing the sign that turns a maximum into a minimum.",
        },
        right=2,
        taught_in=("05", "The log-likelihood"),
    ),
    Question(
        "two_models_with_the_same_mistakes",
        "Two logistic regression models predict the same class for every training example, and "
        "both get a few examples wrong. True or false: they must have the same cross-entropy on "
        "the training set.",
        {
            "False: the loss depends on the probabilities too": "An example's loss is minus the "
            "log of the probability given to its true label. Two models can agree on every class "
            "and still differ in how sure they are, and so in their loss.",
            "False: the more confident one has the lower loss": "The claim is false, but not for "
            "this reason. Confidence lowers the loss on a correct prediction and raises it, "
            "without limit, on a wrong one. So the more confident model may have the higher loss.",
            "True: the loss is the share of examples that are wrong": "That is the zero–one loss. "
            "The cross-entropy doesn't count mistakes. It judges the probabilities.",
            "True: the loss is convex, so it has a single value": "Convexity describes the shape "
            "of the loss, which is like a bowl. Different parameters still sit at different "
            "heights in that bowl.",
        },
        right=0,
        taught_in=("05", "Maximum likelihood by hand"),
    ),
    Question(
        "a_students_log_loss",
        "A student writes one example's loss as −y log p + (1 − y) log(1 − p), where y is the "
        "label, 0 or 1, and p is the predicted probability of class 1. What does minimising this "
        "loss do to p?",
        {
            "It moves p towards the label, in both classes": "That needs a minus sign on both "
            "terms. Here an example with y = 0 has the loss log(1 − p), which falls as p rises.",
            "It moves p away from the label, in both classes": "That would happen if both signs "
            "were wrong. The first term is right: with y = 1, the loss −log p falls as p rises.",
            "It leaves p alone, because the two terms cancel": "They can't cancel, since the "
            "label switches one of them off. Only one term is ever at work on an example.",
            "It moves p towards 1, whichever the label may be": "With y = 1 the loss is −log p, "
            "and with y = 0 it is log(1 − p). Both fall as p rises. In the true cross-entropy, "
            "the second term is a negative log too.",
        },
        right=3,
        taught_in=("05", "The cross-entropy loss"),
    ),
    Question(
        "three_losses_against_the_score",
        "Each plot shows one example's loss against its score z, where the predicted probability "
        "is p = σ(z). Suppose that the example's label is y = 1. Which plot shows its "
        "cross-entropy, and which its squared error, ½(p − y)²?",
        {
            "Cross-entropy is Plot 1, and squared error is Plot 2": "Plot 1 charges most for a "
            "high score, which is the right prediction here. It is the cross-entropy for y = 0.",
            "Cross-entropy is Plot 3, and squared error is Plot 2": "Both fall as the score "
            "rises. The cross-entropy of a confident mistake grows without limit, while its "
            "squared error levels off at ½, on a plateau where gradient descent barely moves.",
            "Cross-entropy is Plot 2, and squared error is Plot 3": "It is the squared error that "
            "levels off, because p − y is at most 1 in size. The cross-entropy, −log p, has no "
            "upper limit.",
            "Cross-entropy is Plot 1, and squared error is Plot 3": "Plot 1 rises as the "
            "prediction gets better, so it is no loss for y = 1. And Plot 3 climbs far above ½, "
            "which this squared error never can.",
        },
        right=1,
        picture=_losses_against_the_score,
        taught_in=("05", "Plateaus and local minima"),
    ),
    Question(
        "a_logistic_loss_that_never_settles",
        "Logistic regression is trained by gradient descent on the cross-entropy, using all the "
        "examples at every iteration. The classes overlap. The plot shows the training loss. What "
        "is the best next step?",
        {
            "Start somewhere else, to escape from a local minimum": "This loss is convex, so "
            "every local minimum is global. Besides, at a minimum the loss would be steady.",
            "Lower the learning rate, since the steps overshoot": "A small enough step against "
            "the gradient lowers the loss. This loss keeps going back up, so the steps are "
            "jumping across the minimum.",
            "Keep going, since descent on a convex loss must converge": "Convexity is not enough. "
            "The learning rate must also be small enough, or the oscillation can go on for ever.",
            "Solve the normal equation for the exact minimum": "The normal equation is for linear "
            "regression. Here the parameters are inside sigmoids, and in general there is no "
            "closed-form solution.",
        },
        right=1,
        picture=_a_training_run,
        taught_in=("05", "Training logistic regression"),
    ),
    Question(
        "reading_the_weight_on_smoking",
        "A logistic regression predicts an illness. One feature is 1 for a smoker and 0 for "
        "anyone else, and its weight w has eʷ = 2. The model gives three non-smokers the "
        "probabilities 0.02, 0.4 and 0.9. If that feature alone were changed to 1, whose "
        "probability would have the most added to it?",
        {
            "All would gain the same, as they share one weight": "All three scores gain the same, "
            "w. But the sigmoid is not straight, so equal changes in the score make unequal "
            "changes in the probability.",
            "The one at 0.9, as the probability is multiplied": "It is the odds that are doubled, "
            "here from 9 to 18. The sigmoid is nearly saturated there, and the probability "
            "reaches only 0.95.",
            "The one at 0.02, as it has the most room to rise": "That probability nearly doubles, "
            "but only to 0.04. The sigmoid is saturated at its low end too.",
            "The one at 0.4, as the sigmoid is steep there": "Smoking adds w to each score, and "
            "that counts for most where the sigmoid is steepest. The odds double for everyone, "
            "which takes this probability to 0.57, and the others only to 0.04 and 0.95.",
        },
        right=3,
        taught_in=("04", "Saturation"),
    ),
]

_SIGNED_EXAMPLE: dict[str, Any] = {
    "t": {-1, 1},
    "x": (-2, 2),
    "z": (-2, 2),
    "q": lambda t, z: sigmoid(t * z),
}

DERIVATIONS = [
    Derivation(
        "log_loss_with_signed_labels",
        [
            "Many books label the positive class $t = 1$ and the negative class $t = -1$. Let us "
            "find the gradient in that notation, for one example with one feature. Its score is "
            r"$z = wx + b$, and the probability of the positive class is $\sigma(z)$. The "
            "probability $q$ of the true label, and the example's loss, are then"
            "\n\n"
            r"$$q = \sigma(tz), \qquad \ell = -\log q$$",
            Question(
                "why_one_sigmoid_serves_both_labels",
                "That formula for q is plainly right when t = 1. Why is it right when t = −1?",
                {
                    "Because σ(−z) = −σ(z)": "A sigmoid is a probability, so it is never negative.",
                    "Because σ(−z) = 1 / σ(z)": "That would be more than 1. Changing the sign of "
                    "the score inverts the odds, and not the probability.",
                    "Because σ(−z) = 1 − σ(z)": "The negative class has whatever probability the "
                    "positive class leaves, and that is the sigmoid of minus the score.",
                    "Because σ(−z) = σ(z)": "Then the two classes would always be equally "
                    "probable. That holds only at a score of zero.",
                },
                right=2,
            ),
            "The weight affects $z$, which affects $q$, which affects the loss. We begin with the "
            "middle link of that chain.",
            Worked(
                r"Find $\partial q / \partial z$.",
                answer=lambda t, q: t * q * (1 - q),
                variables=_SIGNED_EXAMPLE,
                working=[
                    "The sigmoid's derivative is its value times one minus its value. The chain "
                    "rule multiplies that by the derivative of $tz$, which is $t$: "
                    r"$$\frac{\partial q}{\partial z} = t\,q\,(1 - q)$$"
                ],
                mistakes={
                    "The sigmoid is applied to tz, so the chain rule gives one more factor.": (
                        lambda q: q * (1 - q)
                    ),
                    "We differentiate with respect to z, so the inner derivative is t.": (
                        lambda z, q: z * q * (1 - q)
                    ),
                    "The sigmoid's derivative also has the sigmoid itself as a factor.": (
                        lambda t, q: t * (1 - q)
                    ),
                },
            ),
            Worked(
                r"Now multiply all the links, to find $\partial \ell / \partial w$ in terms of "
                "$t$, $q$ and $x$.",
                answer=lambda t, q, x: -t * (1 - q) * x,
                variables=_SIGNED_EXAMPLE,
                working=[
                    "The logarithm rule gives the first factor, and the score's derivative is $x$. "
                    "Then $q$ cancels: "
                    r"$$\begin{aligned} \frac{\partial \ell}{\partial w} "
                    r"&= -\frac{1}{q} \cdot t\,q\,(1 - q) \cdot x \\ "
                    r"&= -t\,(1 - q)\,x \end{aligned}$$"
                ],
                mistakes={
                    "The loss is minus the log, so its derivative has a minus sign too.": (
                        lambda t, q, x: t * (1 - q) * x
                    ),
                    "That is the derivative with respect to the score. One link is left.": (
                        lambda t, q: -t * (1 - q)
                    ),
                    "The derivative of the log is missing. It divides by q.": (
                        lambda t, q, x: -t * q * (1 - q) * x
                    ),
                },
            ),
            Worked(
                "Check this against our own notation. For a negative example, what is that "
                "derivative in terms of $x$ and $p$, the probability of the positive class?",
                answer=lambda p, x: p * x,
                variables={"p": (0.1, 0.9), "x": (-2, 2)},
                working=[
                    "Put in $t = -1$. The true label is the negative one, so $q$ is $1 - p$: "
                    r"$$-(-1)\big(1 - (1 - p)\big)\,x = p\,x$$"
                ],
                mistakes={
                    "The label is −1, and its sign cancels the minus in front.": (
                        lambda p, x: -p * x
                    ),
                    "For a negative example, q is not p. It is the other class's probability.": (
                        lambda p, x: (1 - p) * x
                    ),
                    "That is the derivative for a positive example.": lambda p, x: (p - 1) * x,
                },
            ),
            r"That is our own $(p - y)\,x$ with $y = 0$, and a positive example agrees too. So the "
            "two notations describe the same loss. The new one shows that an example pulls on the "
            "weight in proportion to $1 - q$, the probability that the model gave to the wrong "
            "label.",
        ],
    )
]
