import numpy as np
from geometry.exercises import Exercise, Problem, Question, Worked


def disc_area(radius):
    return np.pi * radius**2


def longest_side(rng):
    a, b = rng.randint(2, 9), rng.randint(2, 9)
    return Worked(
        f"A right-angled triangle has shorter sides of ${a}$ and ${b}$. Find its hypotenuse.",
        answer=(a**2 + b**2) ** 0.5,
        working=[f"By Pythagoras, $c^2 = {a}^2 + {b}^2$.", "Take the square root."],
        mistakes={"That is the square of the hypotenuse.": a**2 + b**2},
    )


EXERCISES = [Exercise(disc_area, cases=[(3.0,), (0.5,)], hints=["Square the radius."])]
PROBLEMS = [Problem(longest_side)]
QUESTIONS = [
    Question(
        "doubling",
        "What does doubling the radius do to the area?",
        {"Doubles it": "That is what happens to the perimeter.", "Quadruples it": "It is squared."},
        right=1,
    )
]
