"""The exercises, predictions and problems of lesson 08."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from lecturelib import activations
from lecturelib.activations import sigmoid
from lecturelib.arrays import Array, Integers, Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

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


def weights_for_classes(rng: Random) -> Worked:
    people = rng.choice([100, 200, 400, 1000])
    ill = people * rng.choice([2, 4, 5, 10, 20, 25]) // 100
    counts = np.array([people - ill, ill])
    weights = people / (2 * counts)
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
    share, p = rng.choice([0.02, 0.05, 0.1, 0.2]), rng.choice([0.6, 0.75, 0.8, 0.9, 0.95])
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


PROBLEMS = [Problem(weights_for_classes), Problem(doing_nothing), Problem(undo_the_balance)]
