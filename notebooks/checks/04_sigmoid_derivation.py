"""The exercises, predictions and problems of lesson 04."""

from random import Random

import numpy as np

from lecturelib import activations
from lecturelib.arrays import Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays
from ._working import (
    equals,
    num,
    plus,
    rounds_alike,
    term,
    written,
)

_SCORES = [arrays([-2, 0, 1]), arrays([0.3, -0.4, 4, -6, 2.5])]
_LARGE = [arrays([-800, -50, 50, 800])]


def sigmoid(z: Vector) -> Vector:
    # This exponent is never positive, so nothing overflows. It is e⁻ᶻ if z ≥ 0, and eᶻ if not.
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def log_odds(p: Vector) -> Vector:
    # The odds can be any positive number, so their log can be any number at all, like a score.
    return np.log(p / (1 - p))


def sigmoid_derivative(z: Vector) -> Vector:
    # Built from the sigmoid itself, the derivative needs no exponential that could overflow.
    p = activations.sigmoid(z)
    return p * (1 - p)


EXERCISES = [
    Exercise(
        sigmoid,
        hints=[
            "Start with 1 / (1 + e⁻ᶻ), using `np.exp`. Check the brackets and the sign.",
            "Both forms need only `small = np.exp(-np.abs(z))`. For z ≥ 0 that is e⁻ᶻ, and for "
            "z < 0 it is eᶻ.",
            "`np.where(z >= 0, a, b)` picks from `a` or `b`, entry by entry. It works out both "
            "first, which is why neither may overflow.",
        ],
        cases=_SCORES,
        extremes=_LARGE,
        steady="Keep every exponent at or below 0, by working from `np.exp(-np.abs(z))`.",
        steps={
            "e to the power −|z|": lambda z: np.exp(-np.abs(z)),
        },
        mistakes=[
            Mistake(
                "one minus sigmoid",
                "That is 1 − σ(z), which falls as z grows. Check that the exponent is −z or, if "
                "you use a different form for each sign of z, that they are the right way round.",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is applied twice, so your values are all between 0.5 and 0.73.",
                lambda z: sigmoid(sigmoid(z)),
            ),
            Mistake(
                "missing brackets",
                "That is 1 + e⁻ᶻ, which should be the denominator. If you wrote `1 / 1 + a`, that "
                "means (1 / 1) + a. Put brackets round the whole denominator.",
                lambda z: 1 + np.exp(-z),
            ),
            Mistake(
                "minus in denominator",
                "The denominator should be 1 plus the exponential.",
                lambda z: 1 / (1 - np.exp(-z)),
            ),
            Mistake(
                "one side only",
                "That is right for one sign of z, but gives 1 − σ(z) for the other. Each sign "
                "needs its own form.",
                lambda z: sigmoid(np.abs(z)),
                lambda z: sigmoid(-np.abs(z)),
            ),
        ],
    ),
    Exercise(
        log_odds,
        hints=[
            "The odds are the probability of the positive class, p, divided by that of the "
            "negative class, 1 − p.",
            "The log-odds are the natural logarithm of the odds, which is `np.log`.",
        ],
        cases=[arrays([0.2, 0.5, 0.9]), arrays([0.01, 0.35, 0.6, 0.999])],
        steps={
            "the probability of the other class": lambda p: 1 - p,
            "the odds": lambda p: p / (1 - p),
        },
        mistakes=[
            Mistake("no log", "Those are the odds. Now take their log.", lambda p: p / (1 - p)),
            Mistake(
                "log probability",
                "That is the log of the probability. Make the odds first, by dividing by 1 − p.",
                np.log,
            ),
            Mistake(
                "odds against",
                "Those are the log-odds of the negative class, which have the opposite sign. Check "
                "that p is in the numerator, and that there is no stray minus.",
                lambda p: -log_odds(p),
            ),
            Mistake(
                "missing brackets",
                "Every answer is −∞, which is the log of 0. If you wrote `p / 1 - p`, that means "
                "(p / 1) − p, which is 0. Put brackets round 1 − p.",
                lambda p: np.log(p / 1 - p),
            ),
            Mistake(
                "ratio of logs",
                "You divide after taking a log. Divide first, and take the log of the result.",
                lambda p: np.log(p) / np.log(1 - p),
                lambda p: np.log(p) / (1 - p),
            ),
            Mistake(
                "reciprocal for inverse",
                "That is 1 divided by the sigmoid. Its inverse is the function that undoes it: "
                "the log of the odds.",
                lambda p: 1 / activations.sigmoid(p),
            ),
            Mistake(
                "sigmoid for its inverse",
                "That is the sigmoid, which turns a score into a probability. Here we go the "
                "other way.",
                activations.sigmoid,
            ),
            Mistake(
                "odds against and base-10 log",
                "Your answer has the wrong sign, as when the odds are upside down: p belongs in "
                "the numerator. It is also a base-10 log, and we always use the natural logarithm.",
                lambda p: np.log10((1 - p) / p),
            ),
        ],
    ),
    Exercise(
        sigmoid_derivative,
        hints=[
            "Work out `p = activations.sigmoid(z)` first.",
            "The derivative is the product of the two classes' probabilities, p and 1 − p.",
        ],
        cases=_SCORES,
        extremes=_LARGE,
        steady="Build it from `activations.sigmoid`, which never overflows.",
        steps={
            "σ(z)": activations.sigmoid,
            "1 − σ(z)": lambda z: 1 - activations.sigmoid(z),
        },
        mistakes=[
            Mistake(
                "score for probability",
                "You use z where σ(z) belongs. The argument is a score: take its sigmoid first.",
                lambda z: z * (1 - z),
                lambda z: sigmoid(z) * (1 - z),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is applied twice. Apply it to z once, and reuse the result.",
                lambda z: sigmoid_derivative(sigmoid(z)),
            ),
            Mistake(
                "one minus sigmoid",
                "One factor should be σ and the other 1 − σ. You have the same one twice.",
                lambda z: sigmoid(z) ** 2,
                lambda z: sigmoid(-z) ** 2,
            ),
            Mistake(
                "lost factor",
                "That is only one of the two factors, σ and 1 − σ. Multiply them.",
                sigmoid,
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "one minus inside",
                "You have σ(1 − z) where you need 1 − σ(z).",
                lambda z: sigmoid(z) * sigmoid(1 - z),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "keen_students",
        "A least-squares line classifies every student in a group correctly. Now suppose that "
        "three who passed had revised for 20 hours instead of 6, which makes them even more "
        "obvious passes. We fit the line again. What happens to the decision boundary?",
        {
            "It moves right, and a student who passed is predicted to fail": "The line flattens, "
            "to avoid predicting far above 1 for the keen students. So it reaches the threshold "
            "later, and students near the decision boundary are misclassified.",
            "Nothing, since those students were already classified correctly": "That is what we "
            "would want. But the old line would predict far above 1 for them, and squared error "
            "punishes those large residuals.",
            "It moves left, and a student who failed is predicted to pass": "It does move, but "
            "towards the keen students. The line flattens, and so reaches the threshold later.",
        },
        right=0,
    ),
    Question(
        "doubling_the_odds",
        "Each extra hour of revision doubles your odds of passing. Your probability of passing is "
        "now 50%. What is it after one more hour?",
        {
            "100%": "That doubles the probability, and not the odds. A second hour would then "
            "take you to 200%, which is impossible.",
            "75%": "That halves your probability of failing. It takes the odds from 1 to 3, which "
            "is more than double.",
            "About 67%": "The odds go from 1 to 2, which means two chances in three. Further "
            "hours give 80% and then 89%, and the probability never reaches 100%.",
        },
        right=2,
    ),
]


def odds_and_log_odds(rng: Random) -> Worked:
    p = rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95])
    odds = p / (1 - p)
    return Worked(
        f"A patient has the disease with probability ${p}$. Find the odds, and the log-odds.",
        answer={"odds": odds, "log-odds": np.log(odds)},
        working=[
            f"The probability of not having it is $1 - {p} = {num(1 - p)}$.",
            f"The odds are $p / (1 - p)$: ${p} / {num(1 - p)} {equals(odds)}$.",
            rf"The log-odds are the natural log of the odds: "
            rf"$\log({p} / {num(1 - p)}) {equals(np.log(odds))}$.",
        ],
        mistakes={
            "Those are the odds of not having it. Put p on top.": [1 / odds, -np.log(odds)],
            "That log is to base 10. Press ln on a calculator.": [odds, np.log10(odds)],
            "You took the log of p, and not of the odds.": [odds, np.log(p)],
            "The odds are not the probability: divide it by 1 − p.": [p, np.log(p)],
        },
        synonyms={"log-odds": ["logit", "ln odds", "z"]},
    )


def score_to_probability(rng: Random) -> Worked | None:
    w, b, x = rng.choice([-1.5, -0.5, 0.5, 1.5]), rng.choice([-3, -2, -1, 1, 2]), rng.randint(1, 4)
    z = w * x + b
    p = activations.sigmoid(z)
    on_paper = 1 / (1 + written(np.exp(-z)))
    if abs(z) > 3 or not rounds_alike(p, on_paper, places=3):
        return None
    return Worked(
        rf"Logistic regression predicts $p = \sigma(wx + b)$, with $w = {w}$ and $b = {b}$. "
        f"What is $p$ at $x = {x}$?",
        answer=p,
        places=3,
        working=[
            rf"The score is $z = {w} \times {x} {plus(b)} = {num(z)}$.",
            f"The exponent is minus the whole score: $e^{{{num(-z)}}} {equals(np.exp(-z))}$.",
            f"So $p = 1 / (1 + {num(np.exp(-z))}) {equals(on_paper)}$.",
        ],
        mistakes={
            "That is 1 − p. The exponent is −z.": 1 - p,
            "The minus applies to the bias too: −(wx + b).": activations.sigmoid(w * x - b),
            "The bias is left out of the score.": activations.sigmoid(w * x),
            "That is the score. Now take its sigmoid.": z,
            "Those are the odds. The probability is odds / (1 + odds).": np.exp(z),
        },
    )


def midpoint_and_slope(rng: Random) -> Worked:
    w, b = rng.choice([-4, -2, 0.4, 0.8, 2, 5]), rng.choice([-8, -6, -3, 1, 2, 6])
    middle = -b / w
    return Worked(
        rf"For $p = \sigma(wx + b)$ with $w = {w}$ and $b = {b}$, find the midpoint, which is the "
        "$x$ at which $p$ is a half, and the slope $dp/dx$ there.",
        answer={"x": middle, "slope": w / 4},
        working=[
            f"The sigmoid is a half where its score is zero: ${w}x {plus(b)} = 0$.",
            f"So $x = {-b} / {term(w)} = {num(middle)}$.",
            r"The derivative with respect to the score is $p\,(1 - p) = 0.5 \times 0.5 = 0.25$.",
            rf"The chain rule multiplies that by $w$: $0.25 \times {term(w)} = {num(w / 4)}$.",
        ],
        mistakes={
            "The slope is right, but the midpoint is −b / w, with a minus.": [-middle, w / 4],
            "The midpoint is upside down: it is −b / w.": [1 / middle, w / 4],
            "You set the score to ½. It is p that is ½, at a score of 0.": [(0.5 - b) / w, w / 4],
            "¼ is dp/dz. To get dp/dx, the chain rule multiplies it by w.": [middle, 0.25],
            "w is dz/dx. To get dp/dx, multiply it by p(1 − p).": [middle, w],
        },
        synonyms={"x": ["midpoint"], "slope": ["dp/dx", "gradient"]},
    )


PROBLEMS = [Problem(odds_and_log_odds), Problem(score_to_probability), Problem(midpoint_and_slope)]
