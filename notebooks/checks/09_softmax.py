"""The exercises, predictions and problems of lesson 09."""

from random import Random

import numpy as np

from lecturelib import activations
from lecturelib.activations import sigmoid
from lecturelib.arrays import Array, Integers, Matrix
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked
from lecturelib.features import add_bias

from ._cases import arrays
from ._working import (
    added,
    distinct,
    equals,
    listed,
    num,
    rounds_alike,
    written,
)

_RNG = np.random.default_rng(9)


def _gradient(P: Array, X: Array, y: Array) -> Array:
    return X.T @ (P - (y[:, None] == np.arange(P.shape[1]))) / len(y)


def one_vs_all_labels(y: Integers, classes: int) -> Integers:
    # Count up to `classes`, so that a class with no examples still gets its column.
    return np.column_stack([y == k for k in range(classes)]).astype(int)


def softmax(scores: Matrix) -> Matrix:
    # Shifting a row changes no probability, and with its largest score at 0 nothing overflows.
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def softmax_cross_entropy_gradient(theta: Matrix, X: Matrix, y: Integers) -> Matrix:
    # Row k of np.eye(K) is the one-hot encoding of class k, and [y] picks a row for each label.
    P = activations.softmax(X @ theta)
    Y = np.eye(theta.shape[1])[y]
    return X.T @ (P - Y) / len(y)


EXERCISES = [
    Exercise(
        one_vs_all_labels,
        hints=[
            "`y == k` is the column for class k.",
            "Make one for each `k in range(classes)`, and hand the list to `np.column_stack`.",
        ],
        cases=[(np.array([2, 0, 1, 2]), 3), (np.array([1, 3, 3, 0, 1, 0]), 5)],
        mistakes=[
            Mistake(
                "all against one",
                "The ones and zeros are swapped. Column k is 1 where the class is k.",
                lambda y, classes: 1 - np.eye(classes)[y],
            ),
            Mistake(
                "absent class",
                "You make columns only for classes that appear in `y`. Make all `classes` of them.",
                lambda y, classes: y[:, None] == np.unique(y),
                lambda y, classes: np.eye(y.max() + 1)[y],
            ),
            Mistake(
                "counted from one",
                "The columns are shifted by one. The classes are numbered from 0.",
                lambda y, classes: y[:, None] == np.arange(1, classes + 1),
                lambda y, classes: np.eye(classes)[y - 1],
            ),
            Mistake(
                "signs for labels",
                "The rest are labelled −1. Our labels are 0 and 1.",
                lambda y, classes: 2 * one_vs_all_labels(y, classes) - 1,
            ),
            Mistake(
                "label for one",
                "Each example's column holds its class number, so class 0 is never marked. The "
                "entry should be 1, whichever class it is.",
                lambda y, classes: np.eye(classes)[y] * y[:, None],
            ),
        ],
    ),
    Exercise(
        softmax,
        hints=[
            "Exponentiate, then divide each row by its own total.",
            "`a.sum(axis=-1, keepdims=True)` gives the row totals as a column, ready to divide by.",
            "Before exponentiating, subtract each row's own maximum, found in the same way.",
        ],
        cases=[arrays([[0, 1, 2], [3, 3, 1]]), (_RNG.normal(0, 2, size=(5, 4)),)],
        extremes=[
            arrays([[1000, 1001, 999], [-1000, -1000, -1002]]),
            arrays([[0, 1000]]),
            arrays([[3000, 0, -3000], [-2000, -2001, -5000]]),
        ],
        steady="Before `np.exp`, shift each row by its own largest score.",
        steps={
            "each row's largest score": lambda z: z.max(axis=-1, keepdims=True),
            "the shifted scores": lambda z: z - z.max(axis=-1, keepdims=True),
            "the exponentials of the shifted scores": lambda z: np.exp(
                z - z.max(axis=-1, keepdims=True)
            ),
        },
        mistakes=[
            Mistake(
                "wrong axis",
                "Your totals run down the columns. Each row is one example, so it is the rows that "
                "must add up to 1: use axis=-1.",
                lambda z: softmax(z.T).T,
                lambda z: (e := np.exp(z - z.max(axis=1, keepdims=True))) / e.sum(axis=0),
            ),
            Mistake(
                "no axis",
                "The whole matrix adds up to 1, and each row should. If your sum has no axis, give "
                "it one.",
                lambda z: softmax(z.ravel()).reshape(z.shape),
                lambda z: (e := np.exp(z - z.max(axis=1, keepdims=True))) / e.sum(),
            ),
            Mistake(
                "shift along the wrong axis",
                "You subtract each column's maximum. The shift must be the same along a row.",
                lambda z: softmax(z - z.max(axis=0)),
            ),
            Mistake(
                "no exponential",
                "You divide the raw scores by their total. Exponentiate them first.",
                lambda z: z / z.sum(axis=1, keepdims=True),
            ),
            Mistake(
                "not normalised",
                "The rows don't add up to 1. Exponentiate, then divide by each row's total.",
                np.exp,
                lambda z: np.exp(z - z.max(axis=1, keepdims=True)),
            ),
            Mistake(
                "sigmoid for softmax",
                "You take each score's sigmoid. The softmax divides each score's exponential by "
                "the total for its row.",
                sigmoid,
                lambda z: sigmoid(z) / sigmoid(z).sum(axis=-1, keepdims=True),
            ),
        ],
    ),
    Exercise(
        softmax_cross_entropy_gradient,
        hints=[
            "P is `activations.softmax(X @ theta)`, and the number of classes is `theta.shape[1]`.",
            "Y is the one-hot matrix from your first exercise. Or use `np.eye(K)[y]`: row k of "
            "`np.eye(K)` is the one-hot encoding of class k, and `[y]` picks one for each label.",
        ],
        cases=[
            (
                *arrays([[1, 0, -1], [0, 0.5, 1]], [[1, 0], [1, 1], [1, 2], [1, 4]]),
                np.array([0, 2, 1, 2]),
            ),
            (_RNG.normal(size=(3, 4)), add_bias(_RNG.normal(size=(9, 2))), np.arange(9) % 4),
            (_RNG.normal(size=(2, 4)), add_bias(_RNG.normal(size=5)), np.array([2, 0, 0, 2, 0])),
        ],
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "the softmax probabilities": lambda theta, X, y: activations.softmax(X @ theta),
            "the one-hot labels": lambda theta, X, y: np.eye(theta.shape[1])[y],
        },
        mistakes=[
            Mistake(
                "sigmoid for softmax",
                "You take each score's sigmoid, which trains one-vs-rest. Use the softmax.",
                lambda t, X, y: _gradient(sigmoid(X @ t), X, y),
            ),
            Mistake(
                "no softmax",
                "You subtract Y from the scores. Turn them into probabilities first.",
                lambda t, X, y: _gradient(X @ t, X, y),
            ),
            Mistake(
                "wrong axis",
                "Your softmax runs down the columns. It must run along each row.",
                lambda t, X, y: _gradient(softmax((X @ t).T).T, X, y),
            ),
            Mistake(
                "absent class",
                "This is right, except when the last class has no examples. If you count the "
                "classes from `y`, then Y has too few columns. Take K from `theta`.",
                lambda t, X, y: X.T @ (softmax(X @ t) - np.eye(y.max() + 1)[y]) / len(y),
            ),
            Mistake(
                "labels for indicators",
                "You subtract the class numbers themselves. Subtract their one-hot matrix, Y.",
                lambda t, X, y: X.T @ (softmax(X @ t) - y[:, None]) / len(y),
            ),
            Mistake(
                "true class only",
                "Each example changes only its true class's column. Every other class has a "
                "residual too: its probability, minus 0.",
                lambda t, X, y: (
                    X.T @ ((activations.softmax(X @ t) - 1) * np.eye(t.shape[1])[y]) / len(y)
                ),
            ),
            Mistake(
                "classes for probabilities",
                "You turn the predictions into a single class. The gradient needs every class's "
                "probability.",
                lambda t, X, y: (
                    X.T
                    @ (np.eye(t.shape[1])[(X @ t).argmax(axis=1)] - np.eye(t.shape[1])[y])
                    / len(y)
                ),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "three_answers",
        "The three one-vs-rest models give one penguin its probabilities of being an Adelie, a "
        "Chinstrap and a Gentoo. What do these probabilities add up to?",
        {
            "Exactly 1": "They ought to, since the bird is of exactly one species. But each model "
            "is trained without knowing what the others predict.",
            "At most 1": "Nothing stops two of the models from both giving a high probability.",
            "Anything from 0 to 3": "The models are trained separately, so several of them can "
            "give a high probability, or all of them a low one.",
        },
        right=2,
    ),
    Question(
        "common_shift",
        "Three classes have the scores 2, 1 and 0. We add 100 to every score. What happens to "
        "their softmax probabilities?",
        {
            "Nothing": "Every exponential is multiplied by the same factor, e¹⁰⁰, and so is their "
            "total. The factor cancels when we divide.",
            "They become nearly equal": "102, 101 and 100 look alike. But softmax depends on the "
            "differences between scores, not on their ratios.",
            "The highest becomes nearly 1": "Multiplying the scores by 100 would do that, because "
            "it would widen the differences between them. Adding leaves the differences unchanged.",
        },
        right=0,
    ),
]


def softmax_by_hand(rng: Random) -> Worked | None:
    scores = distinct(rng, -1, 4, 3)
    shifted = scores - scores.max()
    exponentials = np.exp(shifted)
    p, alone = exponentials / exponentials.sum(), sigmoid(scores)
    tops = written(exponentials)
    total = tops.sum()
    if not rounds_alike(p, tops / total):
        return None
    shares = [f"${num(top)} / {num(total)} {equals(top / total)}$" for top in tops]
    return Worked(
        f"Three classes have the scores ${listed(scores)}$. Find their softmax probabilities.",
        answer=dict(zip(["p₀", "p₁", "p₂"], p)),
        working=[
            f"Softmax is shift-invariant, so subtract the largest score: ${listed(shifted)}$.",
            f"Exponentiate each: ${listed(exponentials)}$.",
            f"Add those up: ${added(exponentials)} {equals(total)}$.",
            f"Divide each by that total: {shares[0]}, {shares[1]} and {shares[2]}.",
        ],
        mistakes={
            "You normalised the scores. Exponentiate them first.": scores / scores.sum(),
            "Those are three sigmoids, as in one-vs-rest. They don't add up to 1.": alone,
            "You normalised the sigmoids. Softmax uses exponentials.": alone / alone.sum(),
            "Now divide each by their total.": np.exp(scores),
            "The shift is fine. Now divide each by their total.": exponentials,
            "The exponent has no minus: a high score gets a high p.": softmax(-scores),
        },
    )


def one_examples_cost(rng: Random) -> Worked:
    p = np.array(rng.sample(rng.choice([(1, 2, 7), (1, 3, 6), (2, 3, 5), (1, 4, 5)]), 3)) / 10
    y, x = rng.randint(0, 2), rng.choice([-2, 2, 3, 5])
    loss, residuals = -np.log(p[y]), p - np.eye(3)[y]
    partials = x * residuals
    return Worked(
        f"Softmax gives an example the probabilities ${listed(p)}$. Counting from zero, its true "
        f"class is ${y}$, and its one feature is $x = {x}$. The weights of $x$ in the three "
        r"scores are $w_0$, $w_1$ and $w_2$. Find the example's loss $\ell$, and its partial "
        "derivative with respect to each weight.",
        answer={"loss": loss, **dict(zip(["∂ℓ/∂w₀", "∂ℓ/∂w₁", "∂ℓ/∂w₂"], partials))},
        working=[
            rf"The loss uses the true class's probability: $-\log({p[y]}) {equals(loss)}$.",
            f"The one-hot encoding of the label is ${listed(np.eye(3)[y])}$.",
            "The derivative with respect to each score is the residual, which is the probability "
            f"minus the one-hot label: ${listed(residuals)}$.",
            "Each score contains its weight times $x$, so by the chain rule we multiply by "
            f"${x}$: ${listed(partials)}$.",
        ],
        mistakes={
            "The signs are flipped: a residual is probability minus label.": [loss, *-partials],
            "Those are the derivatives for the scores. Multiply by x.": [loss, *residuals],
            "Subtract 1 from the true class's probability first.": [loss, *(x * p)],
            "The other classes' derivatives are not zero.": [loss, *(partials * np.eye(3)[y])],
            "That log is to base 10. Press ln on a calculator.": [loss / np.log(10), *partials],
            "The loss is minus the log, so it is never negative.": [-loss, *partials],
        },
    )


def count_the_parameters(rng: Random) -> Worked:
    side, classes = rng.choice([4, 5, 6, 8, 10, 12, 20]), rng.choice([3, 4, 5, 10, 26])
    d = side**2
    return Worked(
        f"Softmax regression classifies square grey pictures, ${side}$ pixels on a side, into "
        rf"${classes}$ classes. How many parameters are there in $\theta$?",
        answer=classes * (d + 1),
        places=0,
        working=[
            rf"Each pixel is a feature, so there are ${side} \times {side} = {d}$.",
            f"A class's score needs a weight for each, and a bias: ${d} + 1 = {d + 1}$.",
            rf"Each class has its own score: ${classes} \times {d + 1} = {classes * (d + 1)}$.",
        ],
        mistakes={
            "The biases are left out.": classes * d,
            "Each class has a bias of its own.": classes * d + 1,
            "That is enough for one score, and each class needs its own.": d + 1,
            "That leaves out one class. Every class has a column of θ.": (classes - 1) * (d + 1),
            "Every pixel is a feature, and not just those along one side.": classes * (side + 1),
        },
    )


PROBLEMS = [Problem(softmax_by_hand), Problem(one_examples_cost), Problem(count_the_parameters)]
