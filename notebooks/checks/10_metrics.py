"""The exercises, predictions and problems of lesson 10."""

from random import Random

import numpy as np

from lecturelib import metrics
from lecturelib.arrays import Integers
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._working import (
    added,
    distinct,
    equals,
    listed,
    table,
)

_PAIRS = [
    (np.array([1, 1, 1, 0, 0, 0, 0]), np.array([1, 0, 0, 1, 0, 0, 0])),
    (np.array([0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0]), np.array([1, 1, 1, 1, 0, 1, 1, 0, 0, 0, 0])),
    ((np.arange(23) % 3 == 0) * 1, (np.arange(23) % 5 < 3) * 1),
]
_NONE_RIGHT = (np.array([1, 1, 0, 0]), np.array([0, 0, 1, 0]))
_ALL_NEGATIVE = (np.array([1, 0, 1]), np.array([0, 0, 0]))

_ALL_ROWS = Mistake(
    "divided by N",
    "You divide TP by all the examples. Only some of them belong in the denominator.",
    lambda y, p: np.mean(y * p),
)
_LEN = Mistake(
    "len for sum",
    "Your answer is 1 on each of our inputs, as if the numerator and the denominator counted the "
    "same thing. If you used `len`, it counts False entries too: count the True ones with "
    "`np.sum`.",
    lambda y, p: 1,
)
_ACCURACY = Mistake(
    "accuracy", "That is the accuracy, which counts true negatives too.", metrics.accuracy
)


def confusion_matrix(y: Integers, predicted: Integers, classes: int) -> Integers:
    # Each example belongs in one cell: the true class picks the row, and the prediction the column.
    counts = np.zeros((classes, classes), dtype=int)
    for actual, prediction in zip(y, predicted):
        counts[actual, prediction] += 1
    return counts


def precision(y: Integers, predicted: Integers) -> float:
    # Precision asks how often a positive prediction is right, so divide by the predicted positives.
    return np.sum((y == 1) & (predicted == 1)) / np.sum(predicted == 1)


def recall(y: Integers, predicted: Integers) -> float:
    # Recall asks what share of the actual positives were found, so divide by their number.
    return np.sum((y == 1) & (predicted == 1)) / np.sum(y == 1)


def f_score(y: Integers, predicted: Integers) -> float:
    # With no true positive, 2PR / (P + R) is 0 / 0. The form in counts gives 0, as it should.
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, predicted)
    return 2 * tp / (2 * tp + fp + fn)


EXERCISES = [
    Exercise(
        confusion_matrix,
        hints=[
            "Start from `np.zeros((classes, classes), dtype=int)`.",
            "`for actual, prediction in zip(y, predicted):` visits each example. Add 1 to its "
            "cell.",
        ],
        cases=[
            *[(*pair, 2) for pair in _PAIRS],
            (np.array([0, 1, 2, 2, 1, 2]), np.array([0, 2, 2, 0, 1, 2]), 3),
            (np.array([1, 1, 1]), np.array([1, 1, 1]), 2),
            (np.array([0, 1, 1]), np.array([1, 0, 1]), 4),
        ],
        mistakes=[
            Mistake(
                "transposed",
                "Your matrix is transposed. Rows are the true class, and columns the predicted.",
                lambda y, p, k: confusion_matrix(p, y, k),
            ),
            Mistake(
                "positives first",
                "You have TP at the top left. Class 0 comes first, so that corner is TN.",
                lambda y, p, k: confusion_matrix(y, p, k)[::-1, ::-1],
            ),
            Mistake(
                "not counted",
                "No cell goes above 1. Each example must add 1 to its cell, with `+=`, whereas `=` "
                "and `=+` only set it. And if you index with whole arrays, even `+=` counts a cell "
                "only once, so take one example at a time.",
                lambda y, p, k: confusion_matrix(y, p, k) > 0,
            ),
            Mistake(
                "absent class",
                "A class with no examples still needs its row and column. Use `classes`.",
                lambda y, p, k: confusion_matrix(y, p, k)[np.ix_(np.unique(y), np.unique(y))],
                lambda y, p, k: confusion_matrix(y, p, max(*y, *p) + 1),
            ),
        ],
    ),
    Exercise(
        precision,
        hints=[
            "`(y == 1) & (predicted == 1)` is True for each true positive. `np.sum` counts them.",
            "TP + FP is simply the number of positive predictions.",
        ],
        cases=_PAIRS,
        steps={
            "the number of true positives": lambda y, predicted: np.sum(y * predicted),
            "the number of predicted positives": lambda y, predicted: np.sum(predicted),
        },
        mistakes=[
            Mistake(
                "recall for precision",
                "That is the recall. Precision divides by the predicted positives, TP + FP.",
                recall,
            ),
            Mistake(
                "wrong class",
                "That is the precision for class 0. The positive class is 1.",
                lambda y, p: precision(1 - y, 1 - p),
            ),
            _ALL_ROWS,
            _LEN,
            _ACCURACY,
            Mistake(
                "totals compared",
                "You compare how many are positive with how many are predicted positive. Count "
                "only the examples that are both.",
                lambda y, predicted: np.sum(y) / np.sum(predicted),
            ),
            Mistake(
                "no TP in the denominator",
                "That is TP / FP, which can exceed 1. The denominator is all the predicted "
                "positives, and those include the true positives.",
                lambda y, p: np.sum(y * p) / np.sum(p > y),
            ),
            Mistake(
                "wrong errors and no TP in the denominator",
                "That is TP / FN. The denominator is all the predicted positives, so it needs the "
                "other kind of error, and the true positives too.",
                lambda y, p: np.sum(y * p) / np.sum(p < y),
            ),
        ],
    ),
    Exercise(
        recall,
        hints=[
            "The numerator is the same as for precision.",
            "TP + FN is the number of actual positives.",
        ],
        cases=_PAIRS,
        steps={
            "the number of true positives": lambda y, predicted: np.sum(y * predicted),
            "the number of actual positives": lambda y, predicted: np.sum(y),
        },
        mistakes=[
            Mistake(
                "precision for recall",
                "That is the precision. Recall divides by the actual positives, TP + FN.",
                precision,
            ),
            Mistake(
                "wrong class",
                "That is the recall for class 0. The positive class is 1.",
                lambda y, p: recall(1 - y, 1 - p),
            ),
            _ALL_ROWS,
            _LEN,
            _ACCURACY,
            Mistake(
                "totals compared",
                "You compare how many are predicted positive with how many are positive. Count "
                "only the examples that are both.",
                lambda y, predicted: np.sum(predicted) / np.sum(y),
            ),
            Mistake(
                "no TP in the denominator",
                "That is TP / FN, which can exceed 1. The denominator is all the actual positives, "
                "and those include the true positives.",
                lambda y, p: np.sum(y * p) / np.sum(p < y),
            ),
            Mistake(
                "wrong errors and no TP in the denominator",
                "That is TP / FP. The denominator is all the actual positives, so it needs the "
                "other kind of error, and the true positives too.",
                lambda y, p: np.sum(y * p) / np.sum(p > y),
            ),
        ],
    ),
    Exercise(
        f_score,
        hints=[
            "`(tn, fp), (fn, tp) = metrics.confusion_matrix(y, predicted)` names the four counts.",
            "Use the form in counts. The form in P and R is 0 / 0 when there is no true positive.",
        ],
        cases=[*_PAIRS, _NONE_RIGHT, _ALL_NEGATIVE],
        steps={
            "the number of true positives": lambda y, predicted: np.sum(y * predicted),
            "the number of false positives": lambda y, predicted: np.sum(predicted > y),
            "the number of false negatives": lambda y, predicted: np.sum(predicted < y),
        },
        mistakes=[
            Mistake(
                "arithmetic mean",
                "That is the arithmetic mean of precision and recall. F is the harmonic mean.",
                lambda y, p: (precision(y, p) + recall(y, p)) / 2,
                lambda y, p: np.nan_to_num(precision(y, p) + recall(y, p)) / 2,
            ),
            Mistake(
                "wrong class",
                "That is the F-score for class 0, in which TN takes the place of TP. If you unpack "
                "the confusion matrix, it starts with class 0: (TN, FP), then (FN, TP).",
                lambda y, p: f_score(1 - y, 1 - p),
            ),
            Mistake(
                "geometric mean",
                "That is the geometric mean of precision and recall. F is the harmonic mean.",
                lambda y, p: np.sqrt(precision(y, p) * recall(y, p)),
            ),
            Mistake(
                "zero over zero",
                "This is right, except that it can give NaN when there is no true positive. If you "
                "work from P and R, you can meet 0 / 0 there. F should be 0.",
                lambda y, p: f_score(y, p) or np.nan,
                lambda y, p: f_score(y, p) if p.any() else np.nan,
            ),
            _ACCURACY,
        ],
    ),
]

QUESTIONS = [
    Question(
        "raising_the_threshold",
        "We raise the threshold a little, so that the model predicts positive for fewer people. "
        "Which of these is certain?",
        {
            "Precision goes up": "It usually does. But if we lose a true positive and keep all "
            "the false positives, then precision goes down.",
            "Recall doesn't go up": "A true positive can become a false negative, but never the "
            "reverse. Precision may go either way.",
            "Accuracy goes up": "It does so only if most of the positive predictions that we "
            "lose were false positives.",
        },
        right=1,
    ),
    Question(
        "flag_everyone",
        "One person in 100 is ill. A lazy test predicts positive for everybody, so its recall is "
        "1 and its precision is 0.01. What is its F-score?",
        {
            "About 0.5": "That is the arithmetic mean, or ordinary average, which would give a "
            "useless test half marks.",
            "About 0.1": "That is the geometric mean, the square root of their product. The "
            "harmonic mean is lower still.",
            "About 0.02": "The reciprocals are 1 and 100, which average 50.5, and 1/50.5 is "
            "about 0.02.",
        },
        right=2,
    ),
    Question(
        "which_curve_moves",
        "We keep the same model, and use it in a place where the disease is ten times rarer. "
        "The ill and the healthy look just as they did. Which of the model's curves changes?",
        {
            "The ROC curve": "The true positive rate and the false positive rate are each a share "
            "within one class, so the sizes of the classes cancel out.",
            "The precision–recall curve": "Precision compares true positives with false "
            "positives, and there are now far fewer ill people to supply the true ones.",
            "Both": "One of the curves is built only from shares within each class, so it cannot "
            "depend on how large the classes are.",
            "Neither, because it is the same model": "It ranks people just as well. But how often "
            "a positive prediction is right depends on who is being tested.",
        },
        right=1,
    ),
]


def counts_at_a_threshold(rng: Random) -> Worked | None:
    p = np.sort(rng.sample([0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7, 0.8, 0.9, 0.95], 8))
    y, threshold = (np.array([rng.random() for _ in p]) < p) * 1, rng.choice([0.25, 0.35, 0.65])

    def counts(predicted: Integers) -> list[int]:
        (tn, fp), (fn, tp) = metrics.confusion_matrix(y, predicted)
        return [tp, fp, fn, tn]

    tp, fp, fn, tn = counts(p > threshold)
    if not tp * fp * fn * tn:
        return None
    return Worked(
        f"We predict positive when the probability $p$ is above ${threshold}$, and $y$ is the "
        f"true label. Find the four counts of the confusion matrix."
        f"{table({'$p$': p, '$y$': y})}",
        answer={"TP": tp, "FP": fp, "FN": fn, "TN": tn},
        places=0,
        working=[
            f"We predict positive for the last {tp + fp} examples in the table.",
            f"Among those, the ones with label 1 are true positives ({tp}), and the rest are "
            f"false positives ({fp}).",
            f"Among the others, the ones with label 1 are false negatives ({fn}), and the rest "
            f"are true negatives ({tn}).",
            f"Check that every example is counted: ${added([tp, fp, fn, tn])} = 8$.",
        ],
        mistakes={
            "FP and FN are swapped. A false positive has label 0.": [tp, fn, fp, tn],
            "TP and TN are swapped. A true positive has label 1.": [tn, fp, fn, tp],
            "You predicted positive below the threshold.": counts(p < threshold),
            "Those are the counts for a threshold of ½.": counts(p > 0.5),
        },
    )


def precision_recall_and_f(rng: Random) -> Worked:
    tp, fp, fn = 5 * distinct(rng, 1, 9, 3)
    tn = rng.randint(6, 20) * 10
    p, r, f = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
    return Worked(
        f"A test is positive for ${tp}$ ill people, and negative for ${fn}$ ill people. It is "
        f"positive for ${fp}$ healthy people, and negative for ${tn}$ healthy people. Find its "
        "precision, recall and F-score.",
        answer={"precision": p, "recall": r, "F-score": f},
        working=[
            f"The counts are TP = {tp}, FN = {fn}, FP = {fp} and TN = {tn}.",
            f"Precision is TP over the predicted positives: ${tp} / ({tp} + {fp}) {equals(p)}$.",
            f"Recall is TP over the actual positives: ${tp} / ({tp} + {fn}) {equals(r)}$.",
            "The F-score is their harmonic mean. In terms of the counts, that is "
            f"${2 * tp} / ({2 * tp} + {fp} + {fn}) {equals(f)}$.",
            f"None of these metrics uses the {tn} true negatives.",
        ],
        mistakes={
            "Precision and recall are swapped. Precision divides by TP + FP.": [r, p, f],
            "The F-score is the harmonic mean, and not the arithmetic mean.": [p, r, (p + r) / 2],
            "Your F-score lacks a factor of 2: it is 2PR / (P + R).": [p, r, f / 2],
            "Your last number is the accuracy.": [p, r, (tp + tn) / (tp + fp + fn + tn)],
        },
        synonyms={"recall": ["sensitivity"], "F-score": ["F1"]},
    )


def auc_by_pairs(rng: Random) -> Worked | None:
    scores = distinct(rng, 1, 9, 7) / 10
    ill, healthy = np.sort(scores[:3]), np.sort(scores[3:])
    beaten = [int(np.sum(score > healthy)) for score in ill]
    wins = sum(beaten)
    if not 7 <= wins <= 11:
        return None
    return Worked(
        f"A model gives three ill people the scores ${listed(ill)}$, and four healthy people "
        f"${listed(healthy)}$. Find its AUC.",
        answer=wins / 12,
        working=[
            "The AUC is the share of pairs, one ill and one healthy, in which the ill person has "
            r"the higher score. There are $3 \times 4 = 12$ pairs.",
            *(f"The ill person with {s} is above {k} of the healthy." for s, k in zip(ill, beaten)),
            f"So the AUC is $({added(beaten)}) / 12 {equals(wins / 12)}$.",
        ],
        mistakes={
            "You counted the pairs that are in the wrong order.": 1 - wins / 12,
            "That is the count. Divide it by the number of pairs.": wins,
            "Divide by the number of pairs, and not of people.": wins / 7,
            "Count only the pairs with one person from each class.": wins / 21,
        },
    )


def threshold_from_costs(rng: Random) -> Worked:
    fp_cost, c = rng.choice([10, 20, 40, 50]), rng.choice([1.5, 3, 4, 7, 9])
    fn_cost = round(fp_cost * c)
    return Worked(
        f"A false positive costs £{fp_cost}, and a false negative costs £{fn_cost}. The model is "
        "calibrated. What threshold on its probability $p$ minimises the expected cost?",
        answer=1 / (1 + c),
        places=3,
        working=[
            f"The expected cost of predicting negative is ${fn_cost}p$, and that of predicting "
            f"positive is ${fp_cost}(1 - p)$.",
            f"Predicting positive is cheaper when ${fn_cost}p > {fp_cost} - {fp_cost}p$, which is "
            f"when ${fn_cost + fp_cost}p > {fp_cost}$.",
            f"So the threshold is ${fp_cost} / {fn_cost + fp_cost} {equals(1 / (1 + c))}$.",
        ],
        mistakes={
            "The costs are swapped. Costly false negatives lower the threshold.": c / (1 + c),
            "Those are the odds at the threshold, and we want the probability.": 1 / c,
            "A threshold of ½ is best only when the two mistakes cost the same.": 0.5,
            "In 1 / (1 + c), c is the ratio of the two costs.": 1 / (1 + fn_cost),
        },
        limit="above",
    )


PROBLEMS = [
    Problem(counts_at_a_threshold),
    Problem(precision_recall_and_f),
    Problem(auc_by_pairs),
    Problem(threshold_from_costs),
]
