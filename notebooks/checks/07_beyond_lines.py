"""The exercises, questions, problems and derivation of lesson 07."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, features, fit, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked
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
    d = rng.randint(4, 50)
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
    (w1, w2, w3), (x1, x2) = distinct(rng, -3, 3, 3), distinct(rng, -2, 3, 2)
    b = rng.randint(-25, 25) / 10
    line = b + w1 * x1 + w2 * x2
    z = line + w3 * x1 * x2
    if abs(z) > 3 or not rounds_alike(sigmoid(z), sigmoid(z)):
        return None

    def outcome(score: float) -> list[float]:
        return [score, sigmoid(score)]

    return Worked(
        r"A logistic regression's score is $z = b + w_1 x_1 + w_2 x_2 + w_3 x_1 x_2$, with "
        rf"$\theta = {listed([b, w1, w2, w3])}$, in that order. Find $z$, and the probability $p$ "
        f"of the positive class, at the point ${listed([x1, x2])}$.",
        answer={"z": z, "p": sigmoid(z)},
        working=[
            rf"The interaction term is one more feature: ${x1} \times {term(x2)} = {x1 * x2}$.",
            f"So $z = {num(b)} + {products([w1, w2, w3], [x1, x2, x1 * x2])} = {num(z)}$.",
            f"Then $p = 1 / (1 + e^{{{num(-z)}}}) {equals(sigmoid(z))}$.",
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
        "A neural network has two hidden neurons, with parameters "
        f"${listed(W[0])}$ for A and ${listed(W[1])}$ for B. Its output neuron has parameters "
        f"${listed(v)}$. Each list has the bias first. Each neuron is a logistic regression: it "
        "applies the sigmoid to its score. The inputs of A and B are the features, and the inputs "
        "of the output neuron are what A and B give out. "
        f"Do a forward pass to find the network's output for $x = {listed(x)}$.",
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


PROBLEMS = [
    Problem(count_the_features, taught_in=("07", "Non-linear decision boundaries")),
    Problem(score_with_a_product, taught_in=("07", "Interactions and feature maps")),
    Problem(forward_by_hand, taught_in=("07", "The forward pass")),
]


def _a_pattern_of_two_classes(ax: Axes) -> str:
    points = np.random.default_rng(4).uniform(-2, 2, size=(90, 2))
    points = points[abs(abs(points[:, 0]) - 1) > 0.12]  # leave a gap between the classes
    ax.set(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), xlabel="feature x₁", ylabel="feature x₂")
    plots.classes(ax, points, abs(points[:, 0]) < 1, ["class 0", "class 1"])
    return (
        "Examples fill a square, in which both features run from −2 to 2. At every height x₂, "
        "those with x₁ between −1 and 1 are in class 1, and those on either side are in class 0."
    )


def _three_polynomial_fits(first: Axes, second: Axes, third: Axes) -> str:
    rng = np.random.default_rng(7)
    points = rng.uniform(-1.5, 1.5, size=(60, 2))
    above_the_curve = points[:, 1] - points[:, 0] ** 2 + 0.7
    y = (rng.random(60) < sigmoid(3 * above_the_curve)).astype(int)
    plane, mistakes = plots.grid((-1.6, 1.6), (-1.6, 1.6)), []
    for count, (ax, degree) in enumerate([(first, 2), (second, 7), (third, 1)], 1):
        X = add_bias(polynomial(points, degree))
        theta = fit.logistic(X, y, lam=1e-7)
        ax.set(xlim=(-1.6, 1.6), ylim=(-1.6, 1.6), title=f"Plot {count}")
        ax.set(xlabel="feature x₁", ylabel="feature x₂", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        plots.curved_boundary(ax, plane, add_bias(polynomial(plane, degree)) @ theta)
        plots.classes(ax, points, y, ["class 0", "class 1"], markersize=6)
        mistakes.append(np.sum((X @ theta > 0) != y))
    return (
        f"Class 1 lies mostly inside a U shape. Plot 1's boundary is a smooth U, and misclassifies "
        f"{mistakes[0]} of the 60 examples. Plot 2's twists round single examples, and "
        f"misclassifies {mistakes[1]}. Plot 3's is straight, and misclassifies {mistakes[2]}."
    )


# The questions of "Check yourself".
QUESTIONS += [
    Question(
        "four_rules_for_two_switches",
        "Two switches are the features x₁ and x₂, each 0 for down or 1 for up. A linear classifier "
        "has a bias and these two features alone. Which rule for turning on a light can it not "
        "represent?",
        {
            "On when both of the switches are up": "The score x₁ + x₂ − 1.5 does this. A straight "
            "line can cut any one corner off a square.",
            "On when the switches are both up or both down": "Each class takes two opposite "
            "corners of the square, and no line can separate those. This is XOR with its labels "
            "swapped.",
            "On when at least one of the switches is up": "The score x₁ + x₂ − 0.5 does this. It "
            "is the exclusive or, which leaves out “both”, that no line can manage.",
            "On when the first switch is up and the second is down": "The score x₁ − x₂ − 0.5 does "
            "this, since a weight can be negative.",
        },
        right=1,
        taught_in=("07", "XOR is not linearly separable"),
    ),
    Question(
        "effect_of_one_feature_beside_a_product",
        "A logistic regression has the score z = x₁ + 4x₂ − 2x₁x₂. We raise x₁, and hold x₂ "
        "fixed. Where in the feature space does that raise the probability of class 1?",
        {
            "Everywhere, as the weight of x₁ is positive": "A weight gives its feature's whole "
            "effect only if the feature appears in no other term. Raising x₁ changes the product "
            "x₁x₂ too.",
            "Nowhere, as the product's negative weight is larger": "The product's weight is "
            "multiplied by x₂. Where x₂ is zero it has no effect, and raising x₁ raises the "
            "score.",
            "Where x₂ is below 0, and nowhere else": "That is where the product's term rises. But "
            "the term x₁ rises too, and it outweighs a small fall in the other.",
            "Where x₂ is below ½, and nowhere else": "One more unit of x₁ adds 1 − 2x₂ to the "
            "score, which is positive just when x₂ is below ½. That dependence is what we mean by "
            "an interaction.",
        },
        right=3,
        taught_in=("07", "Interactions and feature maps"),
    ),
    Question(
        "one_more_feature_for_a_drawn_pattern",
        "A linear classifier has a bias and the features x₁ and x₂. You may give it one more "
        "feature. Which will let it classify all the examples in the plot correctly?",
        {
            "The square x₁²": "Class 1 is where x₁ is small in size, whatever its sign. The score "
            "1 − x₁² is positive just there, and its boundary is a pair of vertical lines.",
            "The square x₂²": "Along any horizontal line, that score would still be linear in x₁, "
            "so it could change sign only once. The class changes on both sides of the band.",
            "The product x₁x₂": "The product is for an interaction, as in XOR. Here the class "
            "doesn't depend on x₂ at all.",
            "The sum x₁ + x₂": "A linear score can already form the sum, so the boundary would "
            "still be one straight line.",
        },
        right=0,
        picture=_a_pattern_of_two_classes,
        taught_in=("07", "Non-linear decision boundaries"),
    ),
    Question(
        "training_after_adding_cubic_features",
        "We give logistic regression all the polynomial features up to degree 3, and its decision "
        "boundary becomes curved. True or false: gradient descent on the cross-entropy can now be "
        "trapped in a local minimum that is not the best.",
        {
            "True: a curved boundary means that the loss is not convex": "The boundary is drawn "
            "against the features, and the loss against the parameters. The shape of one doesn't "
            "decide the shape of the other.",
            "True: the score is now a cubic function of the weights": "It is cubic in the "
            "original features. Each weight still just multiplies a number that is fixed before "
            "training.",
            "False: the score is linear in the parameters": "The new features are only more "
            "columns of the design matrix. So this is ordinary logistic regression, whose loss is "
            "convex.",
            "False: the cross-entropy is convex for any model": "The claim is false, but not for "
            "this reason. Convexity depends on how the parameters enter the score, and a neural "
            "network's cross-entropy is not convex.",
        },
        right=2,
        taught_in=("07", "Feature maps"),
    ),
    Question(
        "choosing_among_three_boundaries",
        "Logistic regression is fitted to the same noisy training set with polynomial features of "
        "three different degrees, and almost no penalty. Which fit has the lowest training error, "
        "and which would you expect to have the lowest validation error?",
        {
            "Plot 2 for training, and Plot 2 for validation": "Its twists follow the noise in "
            "these particular examples. New examples have different noise, so the twists cause "
            "mistakes there.",
            "Plot 2 for training, and Plot 3 for validation": "The simplest model is not always "
            "the best. A straight line misses the real curve in the data, so it underfits, and "
            "does badly on both sets.",
            "Plot 1 for training, and Plot 3 for validation": "The smooth curve leaves some "
            "training examples on the wrong side, and the twisting boundary captures those. And a "
            "straight line misses the real curve, so it underfits.",
            "Plot 2 for training, and Plot 1 for validation": "The highest degree fits the "
            "training set best, noise and all. The smooth curve follows the pattern and ignores "
            "the noise, so it should generalise best.",
        },
        right=3,
        picture=_three_polynomial_fits,
        taught_in=("03", "Training error and validation error"),
    ),
    Question(
        "scores_fed_straight_into_a_classifier",
        "A model computes many linear scores from the features x₁ and x₂, each with its own learnt "
        "weights and bias. It passes those scores, unchanged, to logistic regression as its "
        "features. What decision boundaries can it draw against x₁ and x₂?",
        {
            "Almost any curve, given enough scores": "That needs a non-linear activation function "
            "to be applied to each score, as in a neural network's hidden layer.",
            "Straight lines only, however many scores it has": "A weighted sum of linear scores "
            "is itself a linear score. So this is no more than logistic regression, and that is "
            "why a neural network needs a non-linear activation function.",
            "Polygons, with one side for each of the scores": "A corner needs something "
            "non-linear, such as a threshold on each score. Adding the scores as they are merges "
            "them into one.",
            "S-shaped curves, because of the final sigmoid": "The sigmoid turns the final score "
            "into a probability. The boundary is where that score is zero, so the sigmoid plays "
            "no part in its shape.",
        },
        right=1,
        taught_in=("07", "The forward pass"),
    ),
]

_PARAMETERS = {"b": (-2, 2), "w1": (-2, 2), "w2": (-2, 2), "w3": (-2, 2)}

DERIVATIONS = [
    Derivation(
        "xor_with_signed_switches",
        [
            "Suppose that we write $-1$ for a switch that is down, and $1$ for one that is up. The "
            "light is still on when exactly one switch is up. We give the model an interaction "
            "term:"
            "\n\n"
            r"$$z = b + w_1 x_1 + w_2 x_2 + w_3\, x_1 x_2$$"
            "\n\n"
            "We shall find out what must be true of $w_3$, if the score is to be positive exactly "
            "when the light is on.",
            Worked(
                "Add the scores of the two examples in which the light is on. What is their sum, "
                "$S$?",
                answer=lambda b, w3: 2 * b - 2 * w3,
                variables=_PARAMETERS,
                working=[
                    "The switches have opposite signs, so their product is negative. Each switch "
                    "is up in one example and down in the other, so its own terms cancel: "
                    r"$$\begin{aligned} S &= (b + w_1 - w_2 - w_3) \\ "
                    r"&\phantom{=} + (b - w_1 + w_2 - w_3) \\ &= 2b - 2w_3 \end{aligned}$$"
                ],
                mistakes={
                    "A switch that is down now counts as −1, and not as zero.": (
                        lambda b, w1, w2: 2 * b + w1 + w2
                    ),
                    "With one switch up and one down, the product x₁x₂ is negative.": (
                        lambda b, w3: 2 * b + 2 * w3
                    ),
                    "Each of the two scores includes the bias.": lambda b, w3: b - 2 * w3,
                },
            ),
            Worked(
                "Do the same for the two examples in which the light is off. What is their sum, "
                "$T$?",
                answer=lambda b, w3: 2 * b + 2 * w3,
                variables=_PARAMETERS,
                working=[
                    "Now the switches have the same sign, so their product is positive: "
                    r"$$\begin{aligned} T &= (b + w_1 + w_2 + w_3) \\ "
                    r"&\phantom{=} + (b - w_1 - w_2 + w_3) \\ &= 2b + 2w_3 \end{aligned}$$"
                ],
                mistakes={
                    "A switch that is down now counts as −1, and not as zero.": (
                        lambda b, w1, w2, w3: 2 * b + w1 + w2 + w3
                    ),
                    "With both switches down, the product of two negatives is positive.": (
                        lambda b: 2 * b
                    ),
                    "That is S. When the switches agree, their product is positive.": (
                        lambda b, w3: 2 * b - 2 * w3
                    ),
                },
            ),
            Question(
                "why_one_sum_of_scores_exceeds_the_other",
                "If the model classifies every example correctly, then S must be greater than T. "
                "Why?",
                {
                    "Because S adds probabilities near one, and T adds ones near zero": "S and T "
                    "are sums of scores, and not of probabilities. Nor need a correct prediction "
                    "be a confident one.",
                    "Because both scores in S are positive, and neither score in T is": "The score "
                    "must be positive exactly when the light is on. So S is above zero, and T is "
                    "not.",
                    "Because the examples in S have more switches up than those in T": "Each pair "
                    "of examples has the same number of switches up in all. That is why w₁ and w₂ "
                    "can't tell the pairs apart.",
                },
                right=1,
            ),
            Worked(
                "Eliminate the bias, and write $w_3$ in terms of $S$ and $T$.",
                answer=lambda S, T: (T - S) / 4,
                variables={"S": (0.5, 4), "T": (-4, -0.5)},
                working=[
                    "Subtract the first sum from the second. The bias cancels, which leaves "
                    r"$4w_3$. So $$w_3 = \frac{T - S}{4}$$"
                ],
                mistakes={
                    "The sign is wrong. It is T in which w₃ is added.": lambda S, T: (S - T) / 4,
                    "Both sums have a term in w₃, and subtracting doubles it.": (
                        lambda S, T: (T - S) / 2
                    ),
                    "That is the bias. Adding the sums cancels w₃.": lambda S, T: (S + T) / 4,
                },
            ),
            "Since $S$ is greater than $T$, the weight $w_3$ must be negative. It can't be zero, "
            "so recoding the switches has not made XOR linearly separable. But with this coding, "
            "the interaction term is all that we need: the score $-x_1 x_2$ classifies every "
            "example correctly.",
        ],
    )
]
