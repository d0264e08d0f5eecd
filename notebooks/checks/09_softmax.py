"""The exercises, questions, problems and derivation of lesson 09."""

from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, fit, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Array, Integers, Matrix
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked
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


def _three_colourings(first: Axes, second: Axes, third: Axes) -> str:
    y = np.repeat([0, 1, 2], 12)
    centres = np.array([[-1.8, -1.2], [1.8, -1.2], [0, 1.4]])
    spreads = np.array([[0.7], [0.7], [0.3]])
    points = centres[y] + spreads[y] * np.random.default_rng(2).normal(size=(len(y), 2))
    plane = plots.grid((-4, 4), (-3.5, 3.5))
    for number, ax in enumerate([first, second, third], 1):
        ax.set(xlim=(-4, 4), ylim=(-3.5, 3.5), xticks=[], yticks=[], title=f"Plot {number}")
        ax.set(xlabel="feature x₁", ylabel="feature x₂")
        plots.classes(ax, points, y, ["class 0", "class 1", "class 2"], markersize=6)

    def with_a_square(rows: Matrix) -> Matrix:
        squared_distances = np.sum((rows - centres[2]) ** 2, axis=1)
        return add_bias(np.column_stack([rows, squared_distances]))

    for ax, design in [(first, with_a_square), (second, add_bias)]:
        theta = fit.softmax_regression(design(points), y, lam=0.02)
        plots.regions(ax, plane, design(plane) @ theta)
    plots.claims(third, fit.one_vs_all(add_bias(points), y, lam=0.2))
    return (
        "In Plot 1, three colours fill the plane, with curved borders. In Plot 2, they fill it "
        "with straight borders that meet at a point. In Plot 3, each colour covers one side of a "
        "straight line, so that some parts have two colours and the middle has none."
    )


def _two_sets_of_probabilities(first: Axes, second: Axes) -> str:
    sentences = []
    for number, (ax, odds) in enumerate([(first, [8, 6, 6]), (second, [8, 11, 1])], 1):
        p = activations.softmax(np.log(odds))
        words = [f"{p_k:.2f}" for p_k in p]
        ax.set(xlim=(0, 1), xlabel="probability", title=f"Model {number}")
        plots.bars(ax, ["cat", "dog", "fox"], p, words)
        sentences.append(f"Model {number} gives cat {words[0]}, dog {words[1]} and fox {words[2]}.")
    return " ".join(sentences)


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
    Question(
        "softmax_scores_doubled",
        "A softmax classifier gives an example a different score for each class. We double every "
        "score. What happens?",
        {
            "No probability changes, because the common factor cancels": "What cancels is a "
            "number that is added to every score. Doubling the scores doubles the differences "
            "between them, and the probabilities depend on those differences.",
            "The same class is predicted, and its probability goes up": "The order of the scores "
            "is unchanged, so the argmax is too. But the winner's lead over every other class is "
            "doubled, so it takes a larger share of the probability.",
            "The same class is predicted, and every probability goes up": "The probabilities must "
            "still add up to one. So if any of them rises, another has to fall.",
            "Another class may be predicted, if some scores are negative": "Doubling keeps "
            "numbers in the same order, whatever their signs. The highest score is still the "
            "highest.",
        },
        right=1,
        taught_in=("09", "The softmax function"),
    ),
    Question(
        "which_colouring_is_softmax",
        "Softmax regression is trained on these examples, with x₁ and x₂ as its only features. "
        "Each point of the plane is then coloured by the class that is predicted there. Which "
        "plots could be the result?",
        {
            "Plot 1 or Plot 2": "The softmax function is curved, but two classes are equally "
            "probable where their scores are equal, and the scores are linear. A curved border "
            "needs extra features, such as squares.",
            "Plot 3 alone": "That is what separate one-vs-rest models give, with a line for each "
            "class. Softmax regression predicts the class with the highest score, so no area can "
            "be left without a class, or be given two.",
            "Plot 1 alone": "Exponentials don't bend the borders. A border lies where two linear "
            "scores are equal, and that is a straight line.",
            "Plot 2 alone": "Every point goes to the class with the highest score, so there are "
            "no gaps or overlaps. Each border lies where two linear scores are equal, so it is "
            "straight.",
        },
        right=3,
        picture=_three_colourings,
        taught_in=("09", "Training on the penguins"),
    ),
    Question(
        "two_models_and_a_cat",
        "Two softmax models give these probabilities to the same photograph, which shows a cat. "
        "How do their categorical cross-entropy losses on this example compare?",
        {
            "They are equal, as both agree on the cat": "The loss is minus the log of the true "
            "class's probability, and both give the cat the same probability. How the rest is "
            "shared out changes the prediction, but not the loss.",
            "Model 2's is higher, as it predicts a dog": "That would be so if the loss counted "
            "mistakes. The cross-entropy looks only at the probability of the true class.",
            "Model 1's is higher, as it is less sure": "Being unsure among the wrong classes "
            "costs nothing extra. Only the probability of the true class enters the loss.",
            "Model 2's is higher, as it all but rules out a fox": "A tiny probability is costly "
            "only when it is given to the true class. The one-hot label multiplies the fox's term "
            "by zero.",
        },
        right=0,
        picture=_two_sets_of_probabilities,
        taught_in=("09", "Categorical cross-entropy"),
    ),
    Question(
        "softmax_step_on_one_example",
        "Softmax regression gives an example the probabilities 0.5 for cat, 0.4 for dog and 0.1 "
        "for fox. It is a cat. We take a step of gradient descent on this example alone, with no "
        "penalty. What happens to its scores?",
        {
            "None of them moves, since the prediction is already right": "The gradient comes from "
            "the residuals, which are the probabilities minus the one-hot label. These are not "
            "zero just because the argmax is right.",
            "Cat's rises, and the other two stay where they were": "The loss mentions only the "
            "cat's probability, but the denominator of that probability contains every score. So "
            "every score has a derivative.",
            "Cat's rises, and dog's falls by more than fox's does": "Each score moves against its "
            "residual, and in proportion to it. The residuals are −0.5, 0.4 and 0.1, so the "
            "strongest rival is pushed down the most.",
            "Cat's rises, and the other two fall by equal amounts": "Both have a label of zero, "
            "but a residual is the probability minus the label. The dog has the higher "
            "probability, and so the larger residual.",
        },
        right=2,
        taught_in=("09", "The gradient in matrix form"),
    ),
    Question(
        "tagging_news_articles",
        "A news article may be about sport, politics or business, about several of these, or "
        "about none. We want the probability that it is about each. Which model suits this task?",
        {
            "A softmax over the topics, since there are more than two": "Softmax is for classes "
            "of which exactly one is true. Its probabilities add up to one, so it can't say that "
            "two topics are both nearly certain.",
            "A softmax over the topics, with one more class for “none”": "That allows for an "
            "article with no topic. But the topics still compete for the same probability, so two "
            "of them can't both be nearly certain.",
            "A sigmoid for each topic, with the outputs divided by their total": "Dividing makes "
            "the probabilities add up to one, which is right only if each article has exactly one "
            "topic.",
            "A sigmoid for each topic, with the outputs left just as they come": "This is "
            "multilabel classification. Each topic is a yes-or-no question of its own, so the "
            "probabilities should be free to be all high or all low.",
        },
        right=3,
        taught_in=("09", "One-vs-rest compared with softmax regression"),
    ),
    Question(
        "softmax_after_the_last_mistake",
        "Softmax regression is trained by gradient descent, with a small learning rate and no "
        "penalty. It now classifies every training example correctly. What happens if we carry "
        "on training?",
        {
            "The weights grow without limit, since the loss can always fall": "The classes are "
            "linearly separable. Scaling θ up keeps every prediction right and makes it more "
            "confident, so the loss has no minimum. As with two classes, a penalty restores one.",
            "Nothing changes, since with no mistakes the gradient is zero": "No true class has a "
            "probability of exactly one, so residuals remain. The loss can still be lowered by "
            "making the right predictions more confident.",
            "The weights settle at the minimum, since the loss is convex": "A convex loss need "
            "not have a minimum. This one can always be lowered a little more, by scaling θ up.",
            "The training loss turns upwards, as the model starts to overfit": "Overfitting shows "
            "in the loss on new examples. With a small learning rate, each step lowers the "
            "training loss.",
        },
        right=0,
        taught_in=("06", "Linearly separable classes"),
    ),
]

_WITH_A_TEMPERATURE: dict[str, Any] = {
    "z0": (-2, 2),
    "z1": (-2, 2),
    "z2": (-2, 2),
    "T": (1.5, 4),
    "S": lambda z0, z1, z2, T: np.exp(z0 / T) + np.exp(z1 / T) + np.exp(z2 / T),
    "p0": lambda z0, T, S: np.exp(z0 / T) / S,
    "p1": lambda z1, T, S: np.exp(z1 / T) / S,
    "p2": lambda z2, T, S: np.exp(z2 / T) / S,
}
_WITH_ONE_FEATURE: dict[str, Any] = {
    **_WITH_A_TEMPERATURE,
    "x": (-2, 2),
    "w": (-2, 2),
    "b": lambda z1, w, x: z1 - w * x,
}

DERIVATIONS = [
    Derivation(
        "softmax_with_a_temperature",
        [
            "Some models divide every score by a fixed positive number $T$, the *temperature*, "
            "before they take the softmax. With three classes, the probabilities are "
            r"$$p_k = \frac{e^{z_k / T}}{S}$$ where "
            r"$$S = e^{z_0 / T} + e^{z_1 / T} + e^{z_2 / T}$$ "
            r"An example belongs to class 0, so its loss is $\ell = -\log p_0$. We want the "
            "derivatives of this loss. The first step is to write it as "
            r"$$\ell = -\frac{z_0}{T} + \log S$$",
            Question(
                "temperature_splitting_the_log",
                "Why may we write the loss like that?",
                {
                    "The log of a sum is the sum of the logs, and log undoes exp": "The log of a "
                    "sum can't be split. That is why log S stays as it is.",
                    "Softmax is shift-invariant, so we may subtract the true class's score": "We "
                    "may, but no score has been shifted here. S is the same total as before.",
                    "The log of a ratio is a difference of logs, and log undoes exp": "So log p₀ "
                    "is z₀/T minus log S. The minus sign in the loss then changes both signs.",
                    "The probabilities add up to one, so S is one and its log is zero": "S is the "
                    "total of the exponentials before they are normalised, and it can be any "
                    "positive number.",
                },
                right=2,
            ),
            Worked(
                r"To differentiate $\log S$, we shall need the derivative of $S$. Find "
                r"$\partial S / \partial z_0$.",
                answer=lambda z0, T: np.exp(z0 / T) / T,
                variables=_WITH_A_TEMPERATURE,
                working=[
                    "Only one term of $S$ contains $z_0$, and the chain rule multiplies it by the "
                    r"derivative of its exponent: $$\frac{\partial S}{\partial z_0} = "
                    r"\frac{e^{z_0 / T}}{T}$$"
                ],
                mistakes={
                    "The chain rule also multiplies by the derivative of the exponent, z₀/T.": (
                        lambda z0, T: np.exp(z0 / T)
                    ),
                    "The other terms of S don't contain z₀, so their derivatives are zero.": (
                        lambda S, T: S / T
                    ),
                    "Multiply by the exponent's derivative, and not by the exponent itself.": (
                        lambda z0, T: z0 / T * np.exp(z0 / T)
                    ),
                },
            ),
            Worked(
                r"Now find $\partial \ell / \partial z_0$. It is shortest in terms of $p_0$.",
                answer=lambda p0, T: (p0 - 1) / T,
                variables=_WITH_A_TEMPERATURE,
                working=[
                    r"The derivative of $\log S$ is that of $S$, divided by $S$. We then recognise "
                    r"$p_0$: $$\begin{aligned} \frac{\partial \ell}{\partial z_0} &= -\frac{1}{T} "
                    r"+ \frac{e^{z_0 / T}}{T S} \\ &= \frac{p_0 - 1}{T} \end{aligned}$$"
                ],
                mistakes={
                    "That is the derivative with no temperature. Both terms are divided by T.": (
                        lambda p0: p0 - 1
                    ),
                    "The sign is flipped. Raising the true class's score lowers the loss.": (
                        lambda p0, T: (1 - p0) / T
                    ),
                    "That is the derivative of log S alone. The first term contains z₀ too.": (
                        lambda p0, T: p0 / T
                    ),
                    "For log S, the chain rule also multiplies by the derivative of S.": (
                        lambda S, T: 1 / S - 1 / T
                    ),
                },
            ),
            Worked(
                "Class 1 is not the true class. Its score is $z_1 = b + w x$, where $x$ is the "
                "example's one feature, and no other score contains $w$. Find "
                r"$\partial \ell / \partial w$.",
                answer=lambda p1, x, T: p1 * x / T,
                variables=_WITH_ONE_FEATURE,
                working=[
                    r"This score appears only in $\log S$, and its own derivative with respect to "
                    r"$w$ is $x$. By the chain rule, $$\frac{\partial \ell}{\partial w} = "
                    r"\frac{e^{z_1 / T}}{T S}\, x = \frac{p_1}{T}\, x$$"
                ],
                mistakes={
                    "That is the derivative for the score. Multiply by the score's own, x.": (
                        lambda p1, T: p1 / T
                    ),
                    "Only the true class's score appears in the first term of the loss.": (
                        lambda p1, x, T: (p1 - 1) * x / T
                    ),
                    "The score is divided by T, so the chain rule divides by T too.": (
                        lambda p1, x: p1 * x
                    ),
                    "The loss does depend on this score, through S.": lambda x: 0 * x,
                },
            ),
            "So a weight's derivative is still its class's residual times the feature, but it is "
            "now divided by $T$. The residual is the probability minus the one-hot label, as "
            "before, and $T = 1$ gives ordinary softmax regression back.",
        ],
    )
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
        r"scores are $w_0$, $w_1$ and $w_2$. Find the example's cross-entropy loss $\ell$, "
        "using natural logs, and its partial derivative with respect to each weight.",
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


PROBLEMS = [
    Problem(softmax_by_hand, taught_in=("09", "The softmax function")),
    Problem(one_examples_cost, taught_in=("09", "Softmax regression")),
    Problem(count_the_parameters, taught_in=("09", "Classifying handwritten digits")),
]
