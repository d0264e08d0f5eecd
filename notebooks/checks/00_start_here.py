"""The exercises and predictions of lesson 00."""

import numpy as np

from lecturelib.arrays import Vector
from lecturelib.exercises import Exercise, Mistake, Question


def line(x: Vector, w: float, b: float) -> Vector:
    # numpy multiplies every entry of x by w and adds b to each, so no loop is needed.
    return w * x + b


EXERCISES = [
    Exercise(
        line,
        hints=[
            "Multiply the feature by the weight, then add the bias.",
            "Python needs a `*` between things it multiplies. With an array `x`, `w * x` "
            "multiplies every entry.",
        ],
        cases=[
            (np.array([0.0, 1, 2]), 3.0, 5.0),
            (np.array([180.0, 195, 210, 230]), 50.0, -5800.0),
            (np.array([-2.0, 0.5, 4]), -1.5, 2.25),
        ],
        steps={
            "the weight times each input": lambda x, w, b: w * x,
        },
        mistakes=[
            Mistake("no bias", "The bias `b` is never added.", lambda x, w, b: w * x),
            Mistake(
                "bias subtracted", "Add the bias; don't subtract it.", lambda x, w, b: w * x - b
            ),
            Mistake(
                "swapped weight and bias",
                "`w` and `b` have changed places: it is the weight that multiplies `x`.",
                lambda x, w, b: b * x + w,
            ),
            Mistake(
                "bias multiplied",
                "The bias is being multiplied by `w` too. Multiply first, and add `b` last.",
                lambda x, w, b: w * (x + b),
            ),
            Mistake(
                "fixed weight and bias",
                "Your line always has the lesson's weight, 50, and its bias, −5800. Use the "
                "arguments `w` and `b`, so that it works for any line.",
                lambda x, w, b: 50 * x - 5800,
            ),
            Mistake(
                "fixed weight or bias",
                "One of your two parameters is stuck at the lesson's value. Take both from the "
                "arguments, `w` and `b`.",
                lambda x, w, b: 50 * x + b,
                lambda x, w, b: w * x - 5800,
            ),
        ],
    )
]

QUESTIONS = [
    Question(
        "wiggly_curve",
        "We measure 12 penguins, and fit two models to them. One is a straight line that passes "
        "near them all. The other is a curve that wiggles so as to pass much closer. Which is "
        "likely to predict the next penguin's mass better?",
        {
            "The straight line": "The wiggles follow chance variations in the masses of those 12 "
            "birds. The line keeps only what penguins have in common.",
            "The wiggly curve, because its residuals are smaller": "They are smaller on those 12. "
            "But each bird is a little heavy or light for reasons of its own, and the next bird "
            "won't share them.",
            "They will do equally well": "They were fitted to the same birds, but at other flipper "
            "lengths their predictions can differ a great deal.",
        },
        right=0,
    )
]
