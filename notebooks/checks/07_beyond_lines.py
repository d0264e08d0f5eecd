"""The exercises, predictions and problems of lesson 07."""

from random import Random

import numpy as np

from lecturelib import activations, features
from lecturelib.activations import sigmoid
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked
from lecturelib.features import add_bias, polynomial

from ._cases import arrays
from ._working import (
    distinct,
    equals,
    listed,
    num,
    products,
    rounds_alike,
    term,
    written,
)

_RNG = np.random.default_rng(7)
_POINTS = [arrays([[2, 3], [-1, 4], [0, 5]]), (_RNG.normal(size=(7, 2)),)]


def xor_feature(points: Matrix) -> Vector:
    # The product is 1 only when both switches are up, so its weight affects only that example.
    return points[:, 0] * points[:, 1]


def quadratic_features(points: Matrix) -> Matrix:
    # The squares curve the boundary, the product rotates it, and x₁ and x₂ move it off the origin.
    x1, x2 = points[:, 0], points[:, 1]
    return np.column_stack([x1, x2, x1**2, x1 * x2, x2**2])


def forward(X: Matrix, W: Matrix, v: Vector) -> Vector:
    # The hidden activations are the output neuron's features, so they need a column of ones.
    hidden = activations.sigmoid(X @ W)
    return activations.sigmoid(features.add_bias(hidden) @ v)


EXERCISES = [
    Exercise(
        xor_feature,
        hints=[
            "Which one extra feature solved XOR in the demo?",
            "`points[:, 0]` is the column x₁ and `points[:, 1]` is x₂. `*` works entry by entry.",
        ],
        cases=_POINTS,
        steps={
            "x₁": lambda points: points[:, 0],
            "x₂": lambda points: points[:, 1],
        },
        mistakes=[
            Mistake(
                "sum for product",
                "A sum or difference is already a linear score, so it gives the model nothing new.",
                lambda points: points[:, 0] + points[:, 1],
                lambda points: points[:, 0] - points[:, 1],
            ),
            Mistake(
                "squares",
                "Each square depends on one feature alone. XOR needs an interaction between them.",
                lambda points: (points**2).sum(axis=1),
                lambda points: points**2,
            ),
            Mistake(
                "answer for feature",
                "That is the model's score or its prediction. Return just the one new feature.",
                lambda points: points[:, 0] != points[:, 1],
                lambda points: -1 + 2 * points.sum(axis=1) - 4 * points.prod(axis=1),
            ),
            Mistake(
                "dot product",
                "The products have been added up into one number, as `@` or a sum would do. Use "
                "`*` alone, for one product per example.",
                lambda points: points[:, 0] @ points[:, 1],
            ),
            Mistake(
                "rows for columns",
                "You multiply the first two examples, and not the two features. `points[0]` is the "
                "first example. The first feature is the column `points[:, 0]`.",
                lambda points: points[0] * points[1],
            ),
            Mistake(
                "label for feature",
                "That is the XOR label, 0 or 1. We want a new feature: a number made from x₁ and "
                "x₂, from which a linear model can predict the label.",
                lambda points: (points[:, 0] > 0) != (points[:, 1] > 0),
                lambda points: (points[:, 0] > 0.5) != (points[:, 1] > 0.5),
            ),
        ],
    ),
    Exercise(
        quadratic_features,
        hints=[
            "Name the two columns first: `x1, x2 = points[:, 0], points[:, 1]`.",
            "Give `np.column_stack` a list of the five columns, in order. A square is `x1**2`.",
        ],
        cases=_POINTS,
        steps={
            "x₁": lambda points: points[:, 0],
            "x₂": lambda points: points[:, 1],
            "the interaction term": lambda points: points[:, 0] * points[:, 1],
        },
        mistakes=[
            Mistake(
                "no product",
                "The interaction term x₁x₂ is missing. It goes between the two squares.",
                lambda points: polynomial(points, 2)[:, [0, 1, 2, 4]],
            ),
            Mistake(
                "no linear terms",
                "Keep x₁ and x₂ themselves too, or the boundary is always centred on the origin.",
                lambda points: polynomial(points, 2)[:, 2:],
            ),
            Mistake(
                "column order",
                "The five columns are right, but we want the order x₁, x₂, x₁², x₁x₂, x₂².",
                lambda points: polynomial(points, 2)[:, [0, 1, 2, 4, 3]],
                lambda points: polynomial(points, 2)[:, [0, 1, 3, 2, 4]],
            ),
            Mistake(
                "ones included",
                "Leave out the column of ones: `add_bias` adds it afterwards.",
                lambda points: add_bias(polynomial(points, 2)),
            ),
            Mistake(
                "terms added",
                "The five terms have been added into one number for each example. Keep each as a "
                "column of its own, so that the model can give it its own weight.",
                lambda points: polynomial(points, 2).sum(axis=1),
            ),
        ],
    ),
    Exercise(
        forward,
        hints=[
            "`X @ W` gives every hidden neuron's score for every example. Take its sigmoid.",
            "Those activations are the output neuron's features. Give them a column of ones with "
            "`features.add_bias`, multiply by `v`, and take the sigmoid again.",
        ],
        cases=[
            arrays([[1, 0, 1], [1, 1, 1]], [[-1, 2], [2, 0], [1, -3]], [0.5, 2, -1]),
            (add_bias(_RNG.normal(size=(7, 2))), _RNG.normal(size=(3, 4)), _RNG.normal(size=5)),
        ],
        steps={
            "the hidden scores": lambda X, W, v: X @ W,
            "the hidden activations": lambda X, W, v: activations.sigmoid(X @ W),
            "the output's score": lambda X, W, v: v[0] + activations.sigmoid(X @ W) @ v[1:],
        },
        mistakes=[
            Mistake(
                "no hidden sigmoid",
                "The hidden layer has no activation function. Without its sigmoid, the network is "
                "just a linear model.",
                lambda X, W, v: sigmoid(add_bias(X @ W) @ v),
            ),
            Mistake(
                "no output sigmoid",
                "That is the output neuron's score. Take its sigmoid to get a probability.",
                lambda X, W, v: add_bias(sigmoid(X @ W)) @ v,
            ),
            Mistake(
                "no output bias",
                "The output neuron's bias, `v[0]`, is left out.",
                lambda X, W, v: sigmoid(sigmoid(X @ W) @ v[1:]),
            ),
            Mistake(
                "ones squashed",
                "The column of ones has gone through the sigmoid. Add it afterwards.",
                lambda X, W, v: sigmoid(sigmoid(add_bias(X @ W)) @ v),
            ),
            Mistake(
                "output bias last",
                "The last entry of `v` is acting as the output neuron's bias. The bias comes "
                "first, as it does in θ.",
                lambda X, W, v: sigmoid(sigmoid(X @ W) @ v[:-1] + v[-1]),
            ),
            Mistake(
                "no output bias and no output sigmoid",
                "The output neuron's bias, `v[0]`, is left out of its score. That score also needs "
                "a sigmoid, to turn it into a probability.",
                lambda X, W, v: sigmoid(X @ W) @ v[1:],
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "xor_best_line",
        "We fit logistic regression to these four examples, and reach the minimum of the "
        "cross-entropy. What does the model predict?",
        {
            "Three examples correctly, and one wrongly": "Some lines do classify three correctly. "
            "But training minimises the cross-entropy, and the loss on the misclassified example "
            "always outweighs what is gained on the others.",
            "p = ½ for every example": "Any change that lowers the loss on some examples raises it "
            "by more on the others. So the best model ignores both switches.",
            "All four correctly, with very large weights": "Large weights make the model more "
            "confident, but its decision boundary is still one straight line.",
        },
        right=1,
    ),
    Question(
        "which_feature",
        "We keep x₁ and x₂, and add new features. Which will let a linear model solve XOR?",
        {
            "The product, x₁x₂": "It is 1 only when both switches are up, so its weight changes "
            "the score of that example and no other.",
            "The squares, x₁² and x₂²": "0² = 0 and 1² = 1, so on our examples these are copies "
            "of the features that we already have.",
            "The sum, x₁ + x₂": "A linear score can already use the sum, by setting w₁ = w₂, so it "
            "adds nothing new.",
        },
        right=0,
    ),
]


def count_the_features(rng: Random) -> Worked:
    d = rng.randint(4, 30)
    pairs = d * (d - 1) // 2
    total = 2 * d + pairs
    return Worked(
        f"A data set has ${d}$ features. A quadratic feature map keeps them all, and adds the "
        "square of each and the product of each pair. How many features are there now, not "
        "counting the column of ones?",
        answer=total,
        places=0,
        working=[
            f"We keep the {d} features, and each has a square.",
            f"Each can be multiplied by {d - 1} others, but that counts every pair twice: "
            rf"${d} \times {d - 1} / 2 = {pairs}$ products.",
            f"In all, ${d} + {d} + {pairs} = {total}$.",
        ],
        mistakes={
            "You counted each product twice: x₁x₂ is the same as x₂x₁.": total + pairs,
            "You left out either the squares or the features that we began with.": total - d,
            "The products are left out.": 2 * d,
            "Those are only the products.": pairs,
            "Don't count the column of ones.": total + 1,
        },
    )


def score_with_a_product(rng: Random) -> Worked | None:
    (b, w1, w2, w3), (x1, x2) = distinct(rng, -3, 3, 4), distinct(rng, -2, 3, 2)
    line = b + w1 * x1 + w2 * x2
    z = line + w3 * x1 * x2
    if abs(z) > 3:
        return None

    def outcome(score: float) -> list[float]:
        return [score, sigmoid(score)]

    return Worked(
        rf"A model's score is $z = b + w_1 x_1 + w_2 x_2 + w_3 x_1 x_2$, with $\theta = "
        f"{listed([b, w1, w2, w3])}$. Find $z$ and $p$ at the point ${listed([x1, x2])}$.",
        answer={"z": z, "p": sigmoid(z)},
        working=[
            rf"The interaction term is one more feature: ${x1} \times {term(x2)} = {x1 * x2}$.",
            f"So $z = {b} + {products([w1, w2, w3], [x1, x2, x1 * x2])} = {z}$.",
            f"Then $p = 1 / (1 + e^{{{-z}}}) {equals(sigmoid(z))}$.",
        ],
        mistakes={
            "The interaction term is left out.": outcome(line),
            "The interaction term has the wrong sign.": outcome(2 * line - z),
            "The last feature is x₁ times x₂, not their sum.": outcome(line + w3 * (x1 + x2)),
            "The bias is left out.": outcome(z - b),
            "z is right, but that is 1 − p. The exponent is −z.": [z, sigmoid(-z)],
        },
        synonyms={"z": ["score"]},
    )


def forward_by_hand(rng: Random) -> Worked | None:
    x, v = distinct(rng, -1, 2, 2), distinct(rng, -3, 3, 3)
    W = np.array([distinct(rng, -2, 2, 3), distinct(rng, -2, 2, 3)])
    scores = W @ [1, *x]
    h = sigmoid(scores)
    z = v @ [1, *h]
    score_on_paper = v @ [1, *written(h)]
    on_paper = sigmoid(score_on_paper)
    if abs(scores).max() > 2 or not rounds_alike(sigmoid(z), on_paper):
        return None
    hidden = [
        f"Neuron {name} has the score ${row[0]} + {products(row[1:], x)} = {score}$, so its "
        f"activation is $1 / (1 + e^{{{-score}}}) {equals(out)}$."
        for name, row, score, out in zip("AB", W, scores, h)
    ]
    return Worked(
        "This is from the optional part. A neural network has two hidden neurons, with parameters "
        f"${listed(W[0])}$ for A and ${listed(W[1])}$ for B. Its output neuron has parameters "
        f"${listed(v)}$. Each list has the bias first, and every activation function is the "
        f"sigmoid. Do a forward pass to find the network's output for $x = {listed(x)}$.",
        answer=sigmoid(z),
        working=[
            *hidden,
            f"The output's score is ${v[0]} + {products(v[1:], h)} {equals(score_on_paper)}$.",
            f"Its sigmoid is $1 / (1 + e^{{{num(-score_on_paper)}}}) {equals(on_paper)}$.",
        ],
        mistakes={
            "That is the output neuron's score. Take its sigmoid.": z,
            "Each hidden neuron must apply the sigmoid too.": sigmoid(v @ [1, *scores]),
            "The output neuron's bias is left out.": sigmoid(z - v[0]),
            "The hidden biases are left out.": sigmoid(v @ [1, *sigmoid(W[:, 1:] @ x)]),
        },
    )


PROBLEMS = [Problem(count_the_features), Problem(score_with_a_product), Problem(forward_by_hand)]
