"""The exercises, questions, problems and derivation of lesson 08."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, datasets, features, fit, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Array, Integers, Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import classification
from ._working import (
    equals,
    num,
    rounds_alike,
    written,
)

_LABELS = [np.array([0, 0, 1, 0, 0]), np.array([1, 0, 1, 1, 0, 1, 1]), (np.arange(20) % 7 == 3) * 1]


def _weighted_sum(theta: Array, X: Array, y: Array, s: Any) -> Array:
    return X.T @ (s * (sigmoid(X @ theta) - y))


def _counts(function: Callable, y: Integers, size: int, rng: np.random.Generator) -> Any:
    """How many rows of each class a batch holds, once many batches have been looked over."""
    batches = [function(y, size, rng) for _ in range(60)]
    if batches[0] is None or batches[0] is ...:
        return batches[0]
    if any(not np.iterable(batch) or any(map(np.ndim, batch)) for batch in batches):
        raise Mistake("wrong shape", "Return one flat array of row numbers: use `np.concatenate`.")
    if len(set(map(len, batches))) > 1:
        raise Mistake("wrong shape", "The size varies. Every batch must have `size` rows.")
    rows = np.array(batches)
    if rows.shape[1] == size // 2:
        raise Mistake(
            "half the size",
            "Half of the batch is missing. If you joined the two halves with `+`, that adds them: "
            "use `np.concatenate`.",
        )
    if rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= len(y):
        raise Mistake("not row numbers", "Return row numbers: whole numbers from 0 to N − 1.")
    if rows.max() <= 1:
        raise Mistake(
            "labels for rows",
            "Your batch holds only 0s and 1s. If those are labels, return the numbers of "
            "their rows.",
        )
    # A batch of one class may have only one row to draw from, and then can't vary.
    if len(np.unique(np.sort(rows), axis=0)) == 1 and len(np.unique(y[rows])) > 1:
        raise Mistake(
            "not random", "Every batch is the same. Draw with the `rng` that you are given."
        )
    counts = np.array([np.bincount(y[batch], minlength=2) for batch in rows])
    if (counts != counts[0]).any():
        raise Mistake(
            "not balanced",
            "The class balance varies from batch to batch. Draw from each class separately.",
        )
    if len(y) >= 20 and counts[0].all():  # enough rows for what follows to be no accident
        if max(len(set(batch)) for batch in rows) <= 2:
            raise Mistake("repeated pair", "Each batch repeats two people. Draw every row afresh.")
        if len(np.unique(rows)) < len(y):
            raise Mistake("rows left out", "Some rows are never drawn. Each must have its chance.")
    return counts[0]


def class_weights(y: Integers) -> Vector:
    # Each class's example weights must add up to N/2, and its members share that equally.
    return len(y) / (2 * np.bincount(y))


def weighted_gradient(theta: Vector, X: Matrix, y: Integers, s: Vector) -> Vector:
    # An example weight of 3 acts as three copies, so the sum of s takes the place of N.
    residuals = activations.sigmoid(X @ theta) - y
    return X.T @ (s * residuals) / np.sum(s)


def balanced_batch(y: Integers, size: int, rng: np.random.Generator) -> Integers:
    # Draw from each class separately. `choice` may repeat a row, so neither class runs out.
    healthy = rng.choice(np.flatnonzero(y == 0), size // 2)
    ill = rng.choice(np.flatnonzero(y == 1), size // 2)
    return np.concatenate([healthy, ill])


EXERCISES = [
    Exercise(
        class_weights,
        hints=[
            "`np.bincount(y)` gives the two counts, class 0 first.",
            "Each class has a total of N/2 to share equally among its members.",
        ],
        cases=[(y,) for y in _LABELS],
        steps={
            "the number of examples": len,
            "the size of each class": np.bincount,
        },
        mistakes=[
            Mistake(
                "inverted class weights",
                "The class weights are the wrong way round. The minority class must get the "
                "larger one.",
                lambda y: (len(y) / (2 * np.bincount(y)))[::-1],
            ),
            Mistake(
                "missing brackets",
                "Your class weights are multiplied by the counts, and should be divided by them. "
                "If you wrote `N / 2 * count`, it needs to be `N / (2 * count)`.",
                lambda y: len(y) / 2 * np.bincount(y),
            ),
            Mistake(
                "not scaled",
                "The two class weights are in the right ratio. Now scale them so that each "
                "class weight, times the size of its class, is N/2.",
                lambda y: 1 / np.bincount(y),
                lambda y: 1 - np.bincount(y) / len(y),
                lambda y: np.bincount(y).max() / np.bincount(y),
            ),
            Mistake(
                "one for each example",
                "Those are example weights, one for each row. Return just the two class weights.",
                lambda y: (len(y) / (2 * np.bincount(y)))[y],
            ),
            Mistake(
                "shares for weights",
                "Those are the classes' shares of the examples. A class weight must make up for "
                "the size of its class, so that each class's example weights add up to N/2.",
                lambda y: np.bincount(y) / len(y),
            ),
            Mistake(
                "counts for weights",
                "Those are the sizes of the classes. Each class has a total of N/2, to share "
                "equally among its members.",
                np.bincount,
            ),
            Mistake(
                "reciprocal weights",
                "Each of those is the reciprocal of its class weight, so the fraction is upside "
                "down. The larger the class, the smaller its weight must be.",
                lambda y: 2 * np.bincount(y) / len(y),
            ),
        ],
    ),
    Exercise(
        weighted_gradient,
        hints=[
            "Start from the residuals, as in lesson 05: `activations.sigmoid(X @ theta) - y`.",
            "Multiply them by `s` before `X.T @`, and divide by the sum of `s` in place of N.",
        ],
        cases=[(t, X, y, 0.4 + 3 * y + np.arange(len(y)) % 2) for t, X, y in classification()],
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "the residuals": lambda theta, X, y, s: activations.sigmoid(X @ theta) - y,
            "the weighted residuals": lambda theta, X, y, s: (
                s * (activations.sigmoid(X @ theta) - y)
            ),
            "the sum of the example weights": lambda theta, X, y, s: np.sum(s),
        },
        mistakes=[
            Mistake(
                "no weights",
                "That is the unweighted gradient. Multiply each residual by its example weight.",
                lambda t, X, y, s: _weighted_sum(t, X, y, 1) / len(y),
                lambda t, X, y, s: _weighted_sum(t, X, y, 1) / s.sum(),
            ),
            Mistake(
                "divided by N",
                "A weighted mean divides by the sum of the example weights, and not by N.",
                lambda t, X, y, s: _weighted_sum(t, X, y, s) / len(y),
            ),
            Mistake(
                "no sigmoid",
                "Your residuals use the scores. The prediction is the probability, σ(Xθ).",
                lambda t, X, y, s: X.T @ (s * (X @ t - y)) / s.sum(),
            ),
            Mistake(
                "sum for mean",
                "That is the weighted sum. Divide it by the sum of the example weights.",
                _weighted_sum,
            ),
            Mistake(
                "missing brackets",
                "Only p, or only y, is being weighted. Put brackets round p − y.",
                lambda t, X, y, s: X.T @ (s * sigmoid(X @ t) - y) / s.sum(),
                lambda t, X, y, s: X.T @ (sigmoid(X @ t) - y * s) / s.sum(),
            ),
        ],
    ),
    Exercise(
        balanced_batch,
        hints=[
            "`np.flatnonzero(y == 1)` lists the rows of class 1.",
            "Draw `size // 2` from each list with `rng.choice`, and join the two with "
            "`np.concatenate([a, b])`.",
        ],
        cases=[(y, size, np.random.default_rng(0)) for y, size in zip(_LABELS, (4, 6, 14))],
        summary=_counts,
        mistakes=[
            Mistake(
                "twice the size",
                "The batch is twice as large as it should be: `size` is the total for both "
                "classes. Below are its counts by class.",
                lambda y, size, rng: balanced_batch(y, 2 * size, rng),
            ),
            Mistake(
                "one class",
                "The batch holds only one class. Below are its counts by class.",
                lambda y, size, rng: balanced_batch(y, 2 * size, rng)[:size],
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "rarer_disease",
        "The prevalence falls from 50% to 1%, and we refit the model. The markers of the ill and "
        "of the healthy look just as they did. What happens to the accuracy and the recall?",
        {
            "The accuracy falls, and so does the recall": "The recall does fall. But the ill are "
            "now so few that the false negatives hardly lower the accuracy.",
            "The accuracy rises, and the recall falls": "The prediction “healthy” is now nearly "
            "always right. So the model makes it more often, and finds fewer of the ill.",
            "The accuracy rises, and so does the recall": "The accuracy does rise, but only "
            "because the healthy are easy to get right. Watch the bar for recall.",
            "Nothing, because the markers haven't changed": "They haven't, but where the classes "
            "overlap, the healthy now far outnumber the ill. So the best prediction changes.",
        },
        right=1,
    ),
    Question(
        "after_balancing",
        "One person in 20 is ill, and we train with class weights that balance the classes. Take "
        "all the people to whom this model gives a probability of 50%. About how many of them are "
        "really ill?",
        {
            "One in 20": "The class weights multiply the odds of illness by 19. So when the model "
            "gives odds of 1 to 1, the true odds are 1 to 19.",
            "Half of them": "That would be so if the model were calibrated. But it was trained "
            "with each ill person counted 19 times as much as a healthy one.",
            "Nearly all of them": "Balancing makes the model quicker to suspect illness, so its "
            "probabilities are too high, and not too low.",
        },
        right=0,
    ),
    Question(
        "the_children",
        "On the survey, the weighted model has a recall of 86.5%. Of the people with diabetes, 15 "
        "are under 18. How many of those children does the model find?",
        {
            "About 13, as for everyone else": "That assumes that the false negatives are spread "
            "evenly over all ages. But the model's main evidence is age.",
            "About half": "For that, the children's probabilities would have to be near the "
            "threshold. Their age keeps them far below it.",
            "None": "A good overall recall can hide a subgroup for which the model never works. "
            "Balancing the classes does nothing for the balance inside a class.",
        },
        right=2,
    ),
]


def weights_for_classes(rng: Random) -> Worked | None:
    people = rng.choice([200, 300, 400, 600, 1000])
    ill = 5 * rng.randint(1, people // 20)
    counts = np.array([people - ill, ill])
    weights = people / (2 * counts)
    if not rounds_alike(weights, weights):
        return None
    return Worked(
        f"Of ${people}$ patients, ${ill}$ are ill. Find the class weights that make the two "
        "classes count equally, with example weights that add up to the number of patients.",
        answer={"healthy class weight": weights[0], "ill class weight": weights[1]},
        working=[
            f"The example weights of each class must add up to ${people} / 2 = {people // 2}$.",
            f"The healthy share that equally, so their class weight is "
            f"${people // 2} / {counts[0]} {equals(weights[0])}$.",
            f"The class weight of the ill is ${people // 2} / {ill} {equals(weights[1])}$.",
        ],
        mistakes={
            "The minority class must get the larger class weight.": weights[::-1],
            "With those, the example weights add up to 2N. Each class gets N/2.": 2 * weights,
            "The ratio is right. Now scale both, so that the example weights add up to N.": (
                weights / weights[0]
            ),
            "That is the class balance, which the class weights must undo.": counts / people,
        },
        synonyms={
            "healthy class weight": ["w₀", "majority", "negative"],
            "ill class weight": ["w₁", "sick", "minority", "positive"],
        },
    )


def doing_nothing(rng: Random) -> Worked:
    people, ill = rng.choice([200, 250, 500, 1000]), rng.choice([10, 20, 30, 40])
    found, false_positives = ill * rng.randint(6, 9) // 10, rng.randint(3, 9) * 5
    healthy = people - ill
    cleared = healthy - false_positives
    baseline, model = healthy / people, (found + cleared) / people
    return Worked(
        f"Of ${people}$ people, ${ill}$ are ill. A model predicts positive for ${found}$ of the "
        f"ill, and for ${false_positives}$ of the healthy. Find the accuracy of the "
        "majority-class baseline, and the accuracy of the model.",
        answer={"accuracy of the baseline": baseline, "accuracy of the model": model},
        places=3,
        working=[
            "The baseline always predicts “healthy”, so it is right for all the healthy people "
            f"and nobody else: ${healthy} / {people} = {num(baseline)}$.",
            f"The model is right for ${healthy} - {false_positives} = {cleared}$ of the healthy, "
            f"and for {found} of the ill.",
            f"So its accuracy is $({cleared} + {found}) / {people} = {num(model)}$.",
            "The accuracies don't show that the model finds most of the ill, while the baseline "
            "finds none. For that you need the recall.",
        ],
        mistakes={
            "Those are the shares of predictions that are wrong.": [1 - baseline, 1 - model],
            "Your second number is the model's recall.": [baseline, found / ill],
            "The false negatives are mistakes too.": [baseline, 1 - false_positives / people],
            "The false positives are mistakes too.": [baseline, (healthy + found) / people],
            "The ill who are found are right predictions too.": [baseline, cleared / people],
        },
        synonyms={"accuracy of the baseline": ["majority"]},
    )


def undo_the_balance(rng: Random) -> Worked | None:
    share = rng.choice([0.01, 0.02, 0.025, 0.04, 0.05, 0.1, 0.125, 0.2, 0.25])
    p = rng.choice([0.6, 0.68, 0.75, 0.8, 0.84, 0.9, 0.92, 0.95, 0.96, 0.98, 0.99])
    even, prior = p / (1 - p), share / (1 - share)
    odds, against = even * prior, round(1 / prior)
    real, rough = odds / (1 + odds), written(even * written(prior))
    if not (rounds_alike(real, real, places=3) and rounds_alike(real, rough / (1 + rough), 3)):
        return None
    return Worked(
        f"A model trained on balanced classes gives a patient a probability of ${p}$. The true "
        f"prevalence is ${share}$. Use prior correction to find this patient's probability of "
        "being ill.",
        answer=real,
        places=3,
        working=[
            "The model's odds, which assume balanced classes, are "
            f"${p} / {num(1 - p)} = {num(even)}$.",
            f"Prior correction multiplies them by the true prior odds, "
            f"${share} / {num(1 - share)} = 1 / {against}$.",
            f"That gives corrected odds of {num(even)} to {against}.",
            f"As a probability, that is ${num(even)} / ({num(even)} + {against}) {equals(real)}$.",
        ],
        mistakes={
            "Those are the corrected odds. Turn them back into a probability.": odds,
            "The correction multiplies the odds, and not the probability.": p * share,
            "The correction should lower the odds, and you have raised them.": even
            / (even + prior),
            "Multiply by π / (1 − π), and not by π alone.": even * share / (1 + even * share),
        },
    )


PROBLEMS = [
    Problem(weights_for_classes, taught_in=("08", "Remedy 1: class weights")),
    Problem(doing_nothing, taught_in=("08", "The majority-class baseline")),
    Problem(undo_the_balance, taught_in=("08", "Calibration")),
]


def _two_calibration_curves(first: Axes, second: Axes) -> str:
    people = datasets.rare_disease(0.1, rows=12_000, seed=3)
    X, y = features.add_bias(people.features), people.y
    training = np.arange(len(y)) % 4 == 0
    for count, (ax, s) in enumerate([(first, class_weights(y)[y]), (second, np.ones(len(y)))], 1):
        theta = fit.logistic(X[training], y[training], example_weights=s[training])
        p, ill = sigmoid(X[~training] @ theta), y[~training]
        bins = [(p > low) & (p <= low + 0.2) for low in np.arange(5) / 5]
        predicted, observed = [p[rows].mean() for rows in bins], [ill[rows].mean() for rows in bins]
        ax.set(xlim=(0, 1), ylim=(-0.03, 1.03), title=f"Plot {count}")
        ax.set(xlabel="predicted probability", ylabel="share really positive")
        ax.plot(predicted, observed, "o-", color=plots.BLUE)
        plots.line(ax, 0, 1, color=plots.GREY, linestyle="--", lw=1.3)
    return (
        "Two curves of the share who are really positive against the predicted probability. In "
        "Plot 1 the curve sags far below the diagonal. In Plot 2 it lies close to the diagonal."
    )


def _three_moved_boundaries(first: Axes, second: Axes, third: Axes) -> str:
    people = datasets.rare_disease(0.2, rows=100, seed=1)
    X = features.add_bias(people.features)
    theta = fit.logistic(X, people.y)
    higher, lower = (theta - [activations.log_odds(threshold), 0, 0] for threshold in (0.9, 0.1))
    turned = np.append(fit.logistic(X[:, :2], people.y), 0)  # a fit that ignores the second feature
    for count, (ax, moved) in enumerate([(first, higher), (second, turned), (third, lower)], 1):
        ax.set(xlim=(1, 8.5), ylim=(1, 8.5), title=f"Plot {count}")
        ax.set(xlabel="feature x₁", ylabel="feature x₂")
        plots.classes(ax, people.features, people.y, ["negative", "positive"], markersize=5)
        plots.boundary(ax, theta, linestyle="--", lw=1.3, label="old boundary")
        plots.boundary(ax, moved, label="new boundary")
    return (
        "The positive examples lie above and to the right of the negative ones. In Plot 1 the new "
        "boundary is parallel to the old, further up and right. In Plot 2 it crosses the old at an "
        "angle. In Plot 3 it is parallel to the old, further down and left."
    )


# The questions of "Check yourself".
QUESTIONS += [
    Question(
        "judging_a_fraud_detector",
        "At a bank, 0.5% of payments are fraudulent. A fraud detector has an accuracy of 99.2% on "
        "a large test set with that same prevalence. What can we conclude?",
        {
            "It finds about 99.2% of all the frauds": "That would be its recall. Frauds are so "
            "rare that the accuracy says almost nothing about how many of them are found.",
            "It finds few of the frauds, as they are so rare": "It may find them all, and lose "
            "its accuracy through false positives. We need the recall to know.",
            "It makes more mistakes than never reporting a fraud": "The majority-class baseline "
            "has an accuracy of 99.5%. The detector may still be worth having, if it finds "
            "frauds, but its accuracy doesn't show that.",
            "About 99.2% of the payments that it reports are frauds": "That would be its "
            "precision. Nearly all of its correct predictions are honest payments that it lets "
            "through.",
        },
        right=2,
        taught_in=("08", "The majority-class baseline"),
    ),
    Question(
        "gradient_of_one_mini_batch",
        "We draw a small mini-batch at random, giving every training example the same chance. How "
        "does the gradient of its mean loss compare with the gradient of the mean loss on the "
        "whole training set, at the same parameters?",
        {
            "It varies from draw to draw, but is the same on average": "The full gradient is a "
            "mean over the examples, and a random sample estimates a mean. Each step is a little "
            "off course, but takes far less work.",
            "It is the same, only quicker to compute": "It depends on which examples were drawn, "
            "as an opinion poll depends on who was asked.",
            "It has the same direction, but is smaller, as it has fewer terms": "Both are means, "
            "so having fewer terms doesn't shrink it. And its direction changes from draw to draw.",
            "On average it gives more weight to the minority class": "That is true of a balanced "
            "mini-batch. An ordinary one has the training set's class balance, on average.",
        },
        right=0,
        taught_in=("08", "Stochastic gradient descent"),
    ),
    Question(
        "boundary_after_lowering_the_threshold",
        "A trained logistic regression model predicts positive when its probability is above 0.5. "
        "We lower that threshold to 0.1, and do not train again. Which plot can show the new "
        "decision boundary?",
        {
            "Plot 1, since a lower threshold leaves fewer positives": "A lower threshold is "
            "easier to pass, so more examples are predicted positive. This plot shows a higher "
            "threshold.",
            "Plot 2, since the boundary turns towards the minority": "The boundary's direction is "
            "set by the weights, and they have not changed. Only new weights can turn it.",
            "None, since the same parameters give the same boundary": "The probabilities are the "
            "same. But the boundary is where the probability equals the threshold, and that is now "
            "somewhere else.",
            "Plot 3, since more points now pass the threshold": "The new boundary is where the "
            "score equals a lower constant. The weights are still its normal vector, so it slides "
            "towards the negative class without turning.",
        },
        right=3,
        picture=_three_moved_boundaries,
        taught_in=("06", "The normal vector"),
    ),
    Question(
        "one_classifier_in_a_clinic_and_a_town",
        "A classifier for a disease is moved, unchanged, from a clinic where the disease is common "
        "to a town where it is rare. The ill look the same in both places, and so do the healthy. "
        "It makes some mistakes on each. What happens to its recall and its precision?",
        {
            "The recall falls, and the precision stays the same": "The recall would fall if we "
            "refitted the model in the town. An unchanged classifier finds the same share of the "
            "ill, however few they are.",
            "The recall stays the same, and the precision falls": "The recall is measured among "
            "the ill alone, and they look the same. But there are now many more healthy people "
            "for each ill one, so more of the positive predictions are false.",
            "Both stay the same, since the classifier has not changed": "The recall does. But the "
            "precision compares the ill who are found with the false positives, and so depends on "
            "how many people each class has.",
            "Both fall, since there are fewer ill people to find": "Fewer ill people are found, "
            "but out of fewer in all. The share that is found, which is the recall, is the same.",
        },
        right=1,
        taught_in=("08", "Precision"),
    ),
    Question(
        "calibration_curves_of_two_remedies",
        "The positive class is rare. One logistic regression model is trained with class weights "
        "that balance the classes. Another is trained as usual, and its threshold is then lowered. "
        "The plots show their calibration curves on held-out data. Which model is in Plot 1?",
        {
            "The weighted model, whose probabilities are too high": "Below the diagonal, fewer "
            "examples are positive than the model predicts. Class weights inflate the "
            "probabilities, while moving a threshold leaves them alone.",
            "The weighted model, whose probabilities are too low": "It is the weighted model. But "
            "below the diagonal, the true share is less than the predicted probability, so the "
            "predictions are too high.",
            "The other, as a low threshold inflates the probabilities": "A threshold is applied "
            "after the probabilities have been computed. It changes the decisions, and can't "
            "change a calibration curve.",
            "The other, as it was trained on imbalanced classes": "Training at the true "
            "prevalence is what keeps a model calibrated. Its probabilities are low because the "
            "class really is rare.",
        },
        right=0,
        picture=_two_calibration_curves,
        taught_in=("08", "Calibration"),
    ),
    Question(
        "a_students_oversampling_report",
        "A student copies each example of the minority class until the classes are balanced. They "
        "then split the rows at random into a training set and a test set, and report an excellent "
        "recall on the test set. What is wrong with this?",
        {
            "Nothing, since the test rows were chosen at random": "The rows were, but many rows "
            "are copies of one example. A random split puts copies on both sides.",
            "They should have split first, then balanced both sets": "Splitting first is right. "
            "But the test set must be left as it came, or its accuracy and precision will not "
            "hold in real use.",
            "Copies of test examples were used in training": "So those examples are not held "
            "out, and a model that memorises them will look excellent. Split first, and resample "
            "only the training set.",
            "The copies make the recall look lower than it is": "The error runs the other way. A "
            "model tends to do better on examples that it was trained on, so the recall is "
            "flattered.",
        },
        right=2,
        taught_in=("08", "Resample only after splitting"),
    ),
]

DERIVATIONS = [
    Derivation(
        "scores_after_undersampling",
        [
            "Suppose that we undersample. We keep every ill person, but only a share $k$ of the "
            "healthy, chosen at random. What does that do to the score that a model should learn?"
            "\n\n"
            "Take a large group of people who all have the same features. Before undersampling, a "
            "share $p$ of them are ill, and their score $z$ is the log-odds of $p$.",
            Worked(
                "Of the people in this group whom we keep, what share $q$ are ill?",
                answer=lambda p, k: p / (p + k * (1 - p)),
                variables={"p": (0.1, 0.9), "k": (0.1, 0.9)},
                working=[
                    "As shares of the original group, we keep $p$ who are ill and $k(1 - p)$ who "
                    "are healthy. Divide the ill by all who are kept: "
                    r"$$q = \frac{p}{p + k\,(1 - p)}$$"
                ],
                mistakes={
                    "Those are the odds. A share divides by everyone who is kept.": (
                        lambda p, k: p / (k * (1 - p))
                    ),
                    "That keeps a share k of everyone in the denominator, but all the ill stay.": (
                        lambda p, k: p / k
                    ),
                    "It is the healthy who are thinned out, and not the ill.": (
                        lambda p, k: k * p / (k * p + 1 - p)
                    ),
                    "k is a share of the healthy, who are only part of the group.": (
                        lambda p, k: p / (p + k)
                    ),
                },
            ),
            Worked(
                "The model should now learn the log-odds of $q$ as its score. Write that new score "
                "in terms of $z$ and $k$.",
                answer=lambda z, k: z - np.log(k),
                variables={"z": (-3, 3), "k": (0.1, 0.9)},
                working=[
                    "The odds are the ill divided by the healthy, and the log of a quotient is a "
                    "difference: "
                    r"$$\begin{aligned} \log \frac{q}{1 - q} &= \log \frac{p}{k\,(1 - p)} \\ "
                    r"&= z - \log k \end{aligned}$$"
                ],
                mistakes={
                    "Removing healthy people raises the odds, and log k is negative.": (
                        lambda z, k: z + np.log(k)
                    ),
                    "It is the odds that are divided by k, and not their log.": lambda z, k: z / k,
                    "Those are the new odds. Take their log.": lambda z, k: np.exp(z) / k,
                },
            ),
            Question(
                "why_undersampling_spares_the_weights",
                "If z is linear in the features, then the new score has the same weights, and only "
                "a different bias. Which fact does that rest on?",
                {
                    "Every one of the ill people was kept": "That is not enough. If we had kept "
                    "only the youngest of the healthy, the weight on age would change.",
                    "The two classes are now of equal size": "They need not be, since the result "
                    "holds for any k.",
                    "The cross-entropy is convex in the parameters": "Convexity helps us to find "
                    "the minimum. It doesn't say how the minimum moves when the data change.",
                    "The share k doesn't depend on the features": "We chose the healthy at random, "
                    "so every group's score changes by the same number. Adding a constant is the "
                    "job of the bias.",
                },
                right=3,
            ),
            Worked(
                r"The prevalence in the whole training set is $\pi$, which you may type as `pi`. "
                "Which $k$ leaves the two classes balanced?",
                answer=lambda π: π / (1 - π),
                variables={"π": (0.02, 0.4)},
                synonyms={"π": ["pi"]},
                working=[
                    r"The healthy whom we keep, $k(1 - \pi)$, must equal the ill, $\pi$. So "
                    r"$$k = \frac{\pi}{1 - \pi}$$"
                ],
                mistakes={
                    "k is a share of the healthy, and not of everyone.": lambda π: π,
                    "That is upside down. We can't keep more of the healthy than there are.": (
                        lambda π: (1 - π) / π
                    ),
                },
            ),
            "So undersampling raises every score by the same amount, which inflates the "
            r"probabilities. To undo it, add $\log k$ to the bias. When we undersample until the "
            "classes are balanced, $k$ is the prior odds, and this is exactly the prior "
            "correction.",
        ],
    )
]
