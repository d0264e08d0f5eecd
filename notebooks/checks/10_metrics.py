"""The exercises, questions, problems and derivation of lesson 10."""

from math import comb
from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import datasets, fit, metrics, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Integers
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked
from lecturelib.features import add_bias

from ._working import (
    added,
    distinct,
    equals,
    listed,
    rounds_alike,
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


def _a_screening_matrix(ax: Axes) -> str:
    people = datasets.rare_disease(0.06, rows=1000, seed=0)
    X = add_bias(people.features)
    matrix = metrics.confusion_matrix(people.y, X @ fit.logistic(X, people.y) > 0)
    plots.confusion(ax, matrix, ["healthy", "ill"])
    (tn, fp), (fn, tp) = matrix
    return (
        f"A confusion matrix. Of the truly healthy, {tn} are predicted healthy and {fp} ill. Of "
        f"the truly ill, {fn} are predicted healthy and {tp} ill."
    )


def _two_models_of_eight_people(first: Axes, second: Axes) -> str:
    y, z = np.array([0, 0, 0, 1, 0, 1, 1, 1]), np.linspace(-3, 3, 8)
    sentences = []
    for number, (ax, p) in enumerate([(first, sigmoid(z)), (second, sigmoid(z / 3 - 1.2))], 1):
        ax.set(xlim=(0, 1), ylim=(1.6, -0.6), title=f"Model {number}")
        ax.set_xlabel("predicted probability of illness")
        ax.set_yticks([0, 1], ["healthy", "ill"])
        plots.classes(ax, np.column_stack([p, y]), y, ["healthy", "ill"], label=None)
        ax.grid(axis="x")
        healthy, ill = (", ".join(f"{each:.2f}" for each in p[y == k]) for k in (0, 1))
        sentences.append(f"Model {number} gives the healthy {healthy}, and the ill {ill}.")
    return " ".join(sentences)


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
    Question(
        "reading_a_screening_matrix",
        "This is the confusion matrix of a test for a disease. The positive class is “ill”. Which "
        "description fits the test?",
        {
            "Its precision and its recall are both above a half": "It is right about most people, "
            "but that is its accuracy, which the many healthy people dominate. For the recall, "
            "look only along the row of the truly ill.",
            "Its recall is above a half, but its precision is below": "That swaps the two. Recall "
            "divides the true positives by the row of the truly ill, and precision divides them "
            "by the column of those predicted ill.",
            "Its precision is above a half, but its recall is below": "In the column of those "
            "predicted ill, most are ill, and that share is the precision. In the row of the "
            "truly ill, most are missed, so the recall is low.",
            "Its precision and its recall are both below a half": "It does miss most of the ill. "
            "But precision divides the true positives only by the number predicted ill, and most "
            "of those people are ill.",
        },
        right=2,
        picture=_a_screening_matrix,
        taught_in=("10", "Accuracy, precision and recall"),
    ),
    Question(
        "adding_true_negatives",
        "A classifier gets some examples of each class right, and some wrong. We add many more "
        "negative examples to its test set, and it gets all of these right. What happens to its "
        "accuracy and its F-score?",
        {
            "Both rise, since a larger share of the predictions are right": "That share is the "
            "accuracy. The F-score is made from precision and recall, and neither of them counts "
            "true negatives.",
            "The accuracy rises, and the F-score stays just as it was": "Only the number of true "
            "negatives has changed. The accuracy counts them, but the F-score uses only the true "
            "positives and the two kinds of mistake.",
            "The accuracy rises, and the F-score falls below what it was": "Positives are now "
            "rarer, and the F-score would fall if some of the new examples became false "
            "positives. None did, so the precision and the recall are unchanged.",
            "Neither changes, since the classifier itself is the same": "A metric depends on the "
            "examples as well as on the classifier. The same mistakes are now a smaller share of "
            "the test set, so the accuracy rises.",
        },
        right=1,
        taught_in=("10", "The F-score"),
    ),
    Question(
        "two_models_areas_under_roc",
        "Two models give these probabilities to the same people. Which has the larger area under "
        "its ROC curve (AUC)?",
        {
            "Model 1, which spreads the classes further apart": "The AUC asks only whether an ill "
            "person is ranked above a healthy one, and not by how much.",
            "Model 1, as the other puts nobody above a half": "At a threshold of a half, Model 2 "
            "does find nobody. But the ROC curve tries every threshold, and a lower one suits it.",
            "Model 2, which gives all the healthy low values": "It gives the ill low values too. "
            "Squeezing the probabilities together, in the same order, changes no ranking.",
            "Neither, as they rank the people equally well": "The AUC is the share of "
            "pairs, one ill and one healthy, in which the ill person is ranked higher. Each model "
            "gets just one pair wrong. The size of the probabilities plays no part.",
        },
        right=3,
        picture=_two_models_of_eight_people,
        taught_in=("10", "AUC: the area under the ROC curve"),
    ),
    Question(
        "leaflet_about_a_positive_result",
        "A test has a sensitivity (recall) of 95% and a specificity of 95%. Its leaflet says: “If "
        "your result is positive, the chance that you are ill is 95%.” Is that justified?",
        {
            "No: the chance also depends on how common the illness is": "That chance is the "
            "precision. If one person in 100 is ill, the false positives far outnumber the true "
            "ones, and it is only 16%. Forgetting this is the base-rate fallacy.",
            "Yes: that chance is just what the sensitivity of a test measures": "Sensitivity is "
            "the chance of a positive result if you are ill. The leaflet has turned that round.",
            "Yes: the test is right that often for the ill and the healthy alike": "That makes its "
            "accuracy 95%. But if the healthy are far more numerous, their few mistakes can make "
            "up most of the positive results.",
            "No: the chance is the product of the two rates, or about 90%": "The two rates "
            "describe different people, the ill and the healthy. To combine them, we need to know "
            "how many there are of each.",
        },
        right=0,
        taught_in=("10", "The ROC curve and the precision–recall curve"),
    ),
    Question(
        "accuracy_beside_macro_recall",
        "On one test set, a classifier with several classes has an accuracy of 0.95, but the "
        "macro average of its recall is only 0.65. What must be true?",
        {
            "It has overfitted the training set": "Overfitting shows as a gap between training "
            "and test results. Both of these figures come from the same test set.",
            "It does poorly on its largest class": "The largest class counts for the most in the "
            "accuracy, so the accuracy would then be low too.",
            "It does poorly on some small class": "The accuracy counts every example equally, so "
            "a small class hardly affects it. The macro average counts every class equally, so a "
            "neglected small class pulls it down.",
            "It misses about 35% of every class": "It would then miss about 35% of all the "
            "examples, and its accuracy would be about 0.65 too.",
        },
        right=2,
        taught_in=("10", "Macro averages"),
    ),
    Question(
        "cost_threshold_after_class_weights",
        "A disease is rare, so a logistic regression is trained with class weights that balance "
        "the classes. We then use the threshold that would minimise the expected cost of mistakes "
        "if its probabilities were calibrated. What should we expect?",
        {
            "About the lowest cost, since the weights have removed the imbalance": "The imbalance "
            "is still there among the people who are tested. The model has learnt probabilities "
            "for a world in which the disease is common.",
            "Too many positive predictions, since its probabilities are too high": "Class weights "
            "inflate the probabilities, so people pass the threshold whose real risk is below it. "
            "Correct the probabilities first, or train with no weights.",
            "Too few positive predictions, since its probabilities are too low": "The weights make "
            "the ill count for more in training, which raises the probabilities of illness.",
            "About the lowest cost, since the weights hardly change the ranking": "The ranking, "
            "and so the AUC, does hardly change. But the threshold is compared with the "
            "probabilities themselves, and those have been inflated.",
        },
        right=1,
        taught_in=("08", "Calibration"),
    ),
]

_COSTS = {"t": (1, 3), "s": (1, 4), "c": (5, 20)}

DERIVATIONS = [
    Derivation(
        "threshold_when_treatment_costs",
        [
            "This time a right prediction is not always free. Everyone who is predicted positive "
            "is treated, which costs $t$ whether or not they are ill. A healthy person who is "
            "treated also suffers side effects, which cost a further $s$. An ill person who is not "
            "treated costs $c$, which is more than $t$, and a healthy person who is not treated "
            "costs nothing. All three costs are positive.\n\n"
            "We want the threshold that minimises the expected cost. Our model gives a patient the "
            "probability $p$ of being ill, so the expected cost of predicting negative is $p\\,c$.",
            Question(
                "treatment_using_the_probability",
                "That step multiplies the cost c by the model's p. What does it assume?",
                {
                    "That the two classes are about equally common": "The prevalence can be "
                    "anything, so long as p allows for it.",
                    "That the model's probabilities are calibrated": "Among the patients who are "
                    "given the probability p, a share p must really be ill. Only then is their "
                    "mean cost p times c.",
                    "That the model's AUC is close to perfect": "The AUC measures only the "
                    "ranking. A model can rank well with probabilities that are all too high.",
                    "That the patient is more likely ill than healthy": "An expected cost weighs "
                    "each outcome by its probability, however small that is.",
                },
                right=1,
            ),
            Worked(
                "Find the expected cost of predicting positive.",
                answer=lambda p, t, s: t + (1 - p) * s,
                variables={"p": (0.05, 0.95), **_COSTS},
                working=[
                    "Multiply the cost for an ill patient and the cost for a healthy one by their "
                    r"probabilities, and add: $$p\,t + (1 - p)(t + s) = t + (1 - p)\,s$$"
                ],
                mistakes={
                    "An ill patient's treatment has to be paid for too.": (
                        lambda p, t, s: (1 - p) * (t + s)
                    ),
                    "A healthy patient costs t as well as s.": lambda p, t, s: p * t + (1 - p) * s,
                    "It is the healthy who suffer side effects, and p is the chance of illness.": (
                        lambda p, t, s: t + p * s
                    ),
                },
            ),
            Worked(
                "We should predict positive when predicting negative costs more, that is, when "
                r"$p\,c > t + (1 - p)\,s$. Solve this for $p$, and type just the formula that "
                "$p$ must be above.",
                answer=lambda t, s, c: (t + s) / (c + s),
                variables=_COSTS,
                working=[
                    r"Add $p\,s$ to both sides, and divide by $c + s$, which is positive: "
                    r"$$\begin{aligned} p\,(c + s) &> t + s \\ p &> \frac{t + s}{c + s} "
                    r"\end{aligned}$$"
                ],
                mistakes={
                    "The right-hand side has a term in p too. Collect both before you divide.": (
                        lambda t, s, c: (t + s) / c
                    ),
                    "The right-hand side has −ps, so it is +ps that appears on the left.": (
                        lambda t, s, c: (t + s) / (c - s)
                    ),
                    "That would be the threshold if treating the ill were free.": (
                        lambda t, s, c: (t + s) / (t + s + c)
                    ),
                },
            ),
            Worked(
                "In logistic regression the score $z$ is the log-odds of $p$. Type the formula "
                "that the score must be above.",
                answer=lambda t, s, c: np.log((t + s) / (c - t)),
                variables=_COSTS,
                working=[
                    "The log-odds rise with $p$, so we need their value at the threshold. There "
                    r"$$1 - p = \frac{c - t}{c + s}$$ The denominators cancel when we divide $p$ "
                    r"by this, so we predict positive when $$z > \log \frac{t + s}{c - t}$$"
                ],
                mistakes={
                    "Those are the odds. The score is their log.": (
                        lambda t, s, c: (t + s) / (c - t)
                    ),
                    "That is the log of the probability. Turn it into odds first.": (
                        lambda t, s, c: np.log((t + s) / (c + s))
                    ),
                    "That is the threshold for p. The score's threshold is its log-odds.": (
                        lambda t, s, c: (t + s) / (c + s)
                    ),
                    "The odds are upside down. They have p on top.": (
                        lambda t, s, c: np.log((c - t) / (t + s))
                    ),
                },
            ),
            "So a costlier treatment raises the threshold, and a costlier illness lowers it. The "
            "costs change only the number that the score is compared with, so the model need not "
            "be trained again. With $t = 0$ and $s = 1$, the threshold on $p$ is the familiar "
            "$1/(1 + c)$.",
        ],
    )
]


def counts_at_a_threshold(rng: Random) -> Worked | None:
    probabilities = [0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.55, 0.6, 0.7, 0.8, 0.9, 0.95]
    p = np.sort(rng.sample(probabilities, rng.randint(8, 10)))
    y = (np.array([rng.random() for _ in p]) < p) * 1
    threshold = rng.choice([0.25, 0.35, 0.65, 0.75])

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
            f"Check that every example is counted: ${added([tp, fp, fn, tn])} = {len(p)}$.",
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
    positives, negatives = rng.randint(3, 5), rng.randint(4, 7)
    people, pairs = positives + negatives, positives * negatives
    scores = distinct(rng, 1, 19, people) / 20
    ill, healthy = np.sort(scores[:positives]), np.sort(scores[positives:])
    beaten = [int(np.sum(score > healthy)) for score in ill]
    wins = sum(beaten)
    auc = wins / pairs
    if not 0.5 < auc < 1 or not rounds_alike(auc, auc, places=3):
        return None
    return Worked(
        f"A model gives some ill people the scores ${listed(ill)}$, and some healthy people "
        f"${listed(healthy)}$. Find its AUC.",
        answer=auc,
        places=3,
        working=[
            "The AUC is the share of pairs, one ill and one healthy, in which the ill person has "
            rf"the higher score. There are ${positives} \times {negatives} = {pairs}$ pairs.",
            *(f"The ill person with {s} is above {k} of the healthy." for s, k in zip(ill, beaten)),
            f"So the AUC is $({added(beaten)}) / {pairs} {equals(auc)}$.",
        ],
        mistakes={
            "You counted the pairs that are in the wrong order.": 1 - auc,
            "That is the count. Divide it by the number of pairs.": wins,
            "Divide by the number of pairs, and not of people.": wins / people,
            "Count only the pairs with one person from each class.": wins / comb(people, 2),
        },
    )


def threshold_from_costs(rng: Random) -> Worked | None:
    fp_cost = rng.choice([10, 15, 20, 25, 30, 35, 40, 45, 50, 60])
    fn_cost = rng.choice([20, 30, 50, 70, 80, 90, 100, 120, 150, 200, 250, 400])
    c = fn_cost / fp_cost
    if not rounds_alike(1 / (1 + c), 1 / (1 + c), places=3):
        return None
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
    Problem(counts_at_a_threshold, taught_in=("10", "The confusion matrix")),
    Problem(precision_recall_and_f, taught_in=("10", "Accuracy, precision and recall")),
    Problem(auc_by_pairs, taught_in=("10", "AUC: the area under the ROC curve")),
    Problem(threshold_from_costs, taught_in=("10", "Choosing a threshold by expected cost")),
]
