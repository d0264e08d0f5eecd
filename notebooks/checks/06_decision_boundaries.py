"""The exercises, predictions and problems of lesson 06."""

from random import Random

import numpy as np

from lecturelib.activations import sigmoid
from lecturelib.arrays import Integers, Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays, regression
from ._working import (
    distinct,
    equals,
    listed,
    num,
    plus,
    products,
    squares,
    term,
)

_MORE = [(theta, X) for theta, X, _ in regression()[1:]]


def predict_classes(theta: Vector, X: Matrix) -> Integers:
    # The probability exceeds ½ exactly when the score exceeds 0, so no sigmoid is needed.
    return (X @ theta > 0).astype(int)


def boundary_height(theta: Vector, x1: Vector) -> Vector:
    # On the boundary b + w₁x₁ + w₂x₂ = 0, and this is that equation solved for x₂.
    b, w1, w2 = theta
    return -(b + w1 * x1) / w2


def signed_distance(theta: Vector, X: Matrix) -> Vector:
    # Moving one unit along the normal vector adds ‖w‖ to the score. The bias is no part of w.
    return X @ theta / np.sqrt(np.sum(theta[1:] ** 2))


EXERCISES = [
    Exercise(
        predict_classes,
        hints=[
            "The scores are `X @ theta`. Which score gives a probability of exactly ½?",
            "Comparing an array with a number gives True or False for each entry, and "
            "`.astype(int)` turns those into 1 and 0.",
        ],
        cases=[arrays([-1, 0.25], [[1, 0], [1, 3], [1, 4], [1, 5], [1, 8]]), *_MORE],
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
        },
        mistakes=[
            Mistake(
                "classes swapped",
                "The classes are swapped. Class 1 is above the threshold, not below it.",
                lambda t, X: X @ t < 0,
                lambda t, X: X @ t <= 0,
            ),
            Mistake(
                "tie",
                "This is right except on the decision boundary itself. Class 1 needs a score "
                "above 0.",
                lambda t, X: X @ t >= 0,
            ),
            Mistake(
                "score thresholded at 0.5",
                "You compare the score with 0.5. It is the probability that must exceed ½, and "
                "that happens when the score exceeds 0.",
                lambda t, X: X @ t > 0.5,
                lambda t, X: X @ t >= 0.5,
            ),
            Mistake(
                "probability thresholded at 0",
                "Everything is class 1. If you compare the probability with 0, it is always above. "
                "Compare the score with 0, or the probability with ½.",
                lambda t, X: sigmoid(X @ t) > 0,
            ),
            Mistake(
                "no threshold",
                "Those are scores or probabilities. Turn them into classes, 0 or 1.",
                lambda t, X: sigmoid(X @ t),
                lambda t, X: X @ t,
            ),
            Mistake(
                "signs for classes",
                "Your classes are −1 and +1. Ours are 0 and 1.",
                lambda t, X: np.sign(X @ t),
                lambda t, X: np.where(X @ t > 0, 1, -1),
            ),
        ],
    ),
    Exercise(
        boundary_height,
        hints=[
            "Unpack the parameters with `b, w1, w2 = theta`.",
            "Move b + w₁x₁ to the other side, so that both change sign, and divide both by w₂.",
        ],
        cases=[arrays([-6, 1, 2], [0, 2, 4, 8]), arrays([1.5, -0.7, -3.2], [-1, 0.5])],
        steps={
            "the score without its x₂ term": lambda theta, x1: theta[0] + theta[1] * x1,
        },
        mistakes=[
            Mistake(
                "no bias",
                "Your line passes through the origin. The bias moves it: include b.",
                lambda t, x1: -t[1] * x1 / t[2],
            ),
            Mistake(
                "sign of one term",
                "One of the two terms has the wrong sign. The minus must cover both b and w₁x₁, so "
                "check your signs and brackets.",
                lambda t, x1: (t[0] - t[1] * x1) / t[2],
                lambda t, x1: (-t[0] + t[1] * x1) / t[2],
            ),
            Mistake(
                "weights swapped",
                "w₁ and w₂ have changed places. We solve for x₂, so we divide by w₂.",
                lambda t, x1: -(t[0] + t[2] * x1) / t[1],
            ),
            Mistake(
                "not all divided",
                "Both b and w₁x₁ must be divided by w₂.",
                lambda t, x1: -t[0] - t[1] * x1 / t[2],
                lambda t, x1: -t[0] - t[1] * x1,
            ),
            Mistake(
                "slope upside down",
                "Your line's slope is upside down: it has w₂ over w₁. We solve for x₂, so it is w₂ "
                "that divides both terms.",
                lambda t, x1: -t[0] / t[2] - t[2] / t[1] * x1,
            ),
            Mistake(
                "score of a half",
                "That is the line on which the score is ½. On the decision boundary it is the "
                "probability that is ½, and the score is 0.",
                lambda t, x1: (0.5 - t[0] - t[1] * x1) / t[2],
            ),
        ],
    ),
    Exercise(
        signed_distance,
        hints=[
            "Divide each score by ‖w‖, the norm of the weights.",
            "w is `theta[1:]`, without the bias. Its norm is the square root of the sum of its "
            "squared entries.",
        ],
        cases=[arrays([-5, 3, 4], [[1, 0, 0], [1, 3, 4]]), *_MORE],
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "the weights, without the bias": lambda theta, X: theta[1:],
            "the norm of the weights": lambda theta, X: np.linalg.norm(theta[1:]),
        },
        mistakes=[
            Mistake(
                "score for distance",
                "That is the score, which doubles if θ does. Divide it by the norm of w.",
                lambda t, X: X @ t,
            ),
            Mistake(
                "bias in the length",
                "Your norm includes the bias. The normal vector is only the weights, `theta[1:]`.",
                lambda t, X: X @ t / np.linalg.norm(t),
            ),
            Mistake(
                "no square root",
                "You divide by the squared norm. Take its square root.",
                lambda t, X: X @ t / np.sum(t[1:] ** 2),
            ),
            Mistake(
                "lost sign",
                "The distances are right, but they need their signs: negative on class 0's side.",
                lambda t, X: np.abs(X @ t) / np.linalg.norm(t[1:]),
            ),
            Mistake(
                "distance from the origin",
                "You measure from the origin. The distance from the boundary is the score, "
                "divided by the norm of the weights.",
                lambda t, X: np.sign(X @ t) * np.linalg.norm(X[:, 1:], axis=1),
                lambda t, X: np.linalg.norm(X[:, 1:], axis=1),
            ),
            Mistake(
                "norm of the example",
                "You divide by the norm of each example. Divide by the norm of the weights.",
                lambda t, X: X @ t / np.linalg.norm(X[:, 1:], axis=1),
                lambda t, X: X @ t / np.linalg.norm(X, axis=1),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "doubling_theta",
        "We double b, w₁ and w₂, all together. What happens to the decision boundary?",
        {
            "It becomes twice as steep": "Its slope is −w₁/w₂, and the two 2s cancel.",
            "It moves twice as far from the origin": "Doubling b alone would do that. Doubling "
            "the weights as well brings the boundary back to where it was.",
            "It stays where it is": "Every score doubles. A score of 0 stays at 0, so the same "
            "points are on the boundary. But the probabilities elsewhere change: watch the "
            "shading in the next demo.",
        },
        right=2,
    ),
    Question(
        "far_point",
        "An example is already well inside its own class's decision region. We drag it much "
        "further from the boundary, and fit the model again. What does the boundary do?",
        {
            "It follows the example, as in lesson 04's linear regression": "That line moved "
            "because a prediction far above 1 has a large squared error. The sigmoid never goes "
            "above 1, so here the example's loss only falls.",
            "It hardly moves": "The example's residual, p − y, is already nearly 0, and it gets "
            "smaller still. So the example adds almost nothing to the gradient.",
            "It moves away from the example": "The example's term in the gradient is its residual, "
            "p − y, times its features. The features grow, but the residual shrinks much faster, "
            "so the term stays nearly 0.",
        },
        right=1,
    ),
    Question(
        "perfect_split",
        "The model already classifies every penguin correctly. We carry on with gradient descent, "
        "with no penalty. What do the weights do?",
        {
            "They grow for ever": "Scaling θ up makes every correct prediction more confident, so "
            "the loss can always be lowered a little more.",
            "They stop, since there are no mistakes left": "Cross-entropy doesn't count mistakes. "
            "An example of class 1 with p = 0.99 still has a small loss, which can be lowered.",
            "They shrink back towards zero": "A penalty would shrink them, but we have none. "
            "Smaller weights would make correct predictions less confident, and raise the loss.",
        },
        right=0,
    ),
]


def _model_and_point(rng: Random) -> tuple[int, Vector, Vector]:
    """A bias, two weights whose norm is a whole number, and a point."""
    sizes = rng.sample(rng.choice([(3, 4), (3, 4), (6, 8), (5, 12)]), 2)
    return rng.choice([-6, -5, -4, 4, 5, 6]), sizes * np.array([1, -1]), distinct(rng, -2, 3, 2)


def boundary_line(rng: Random) -> Worked:
    (b, w1), w2 = distinct(rng, -6, 6, 2), rng.choice([-4, -2, 2, 4, 5])
    slope, height = -w1 / w2, -b / w2
    return Worked(
        rf"A model has $\theta = (b, w_1, w_2) = {listed([b, w1, w2])}$. Write its decision "
        "boundary as $x_2 = m x_1 + c$.",
        answer={"m": slope, "c": height},
        working=[
            f"On the boundary the score is zero: ${b} {plus(w1)}x_1 {plus(w2)}x_2 = 0$.",
            f"Move the other terms across, changing their signs: ${w2}x_2 = {-w1}x_1 {plus(-b)}$.",
            f"Divide both terms by ${w2}$: $m = {-w1} / {term(w2)} = {num(slope)}$, and "
            f"$c = {-b} / {term(w2)} = {num(height)}$.",
        ],
        mistakes={
            "Both terms change sign when they move to the other side.": [-slope, -height],
            "w₁x₁ also changes sign when it moves to the other side.": [-slope, height],
            "The bias also changes sign when it moves to the other side.": [slope, -height],
            "The bias must be divided by w₂ as well.": [slope, -b],
            "The slope is upside down: it is −w₁ / w₂.": [1 / slope, height],
            "You set the score to ½. It is p that is ½, at a score of 0.": [slope, (0.5 - b) / w2],
        },
        synonyms={"m": ["slope", "gradient"], "c": ["intercept"]},
    )


def class_and_distance(rng: Random) -> Worked:
    b, w, x = _model_and_point(rng)
    z, norm = b + w @ x, np.hypot(*w)
    side, distance = int(z > 0), z / norm
    return Worked(
        rf"A model has $\theta = (b, w_1, w_2) = {listed([b, *w])}$. Which class does it predict "
        f"at the point ${listed(x)}$, and what is the point's signed distance from the boundary?",
        answer={"class": side, "distance": distance},
        working=[
            f"The score is ${b} + {products(w, x)} = {z}$.",
            f"That is {'above' if side else 'below'} zero, so the class is {side}.",
            rf"The norm of $w$ leaves out the bias: $\sqrt{{{squares(w)}}} = {num(norm)}$.",
            f"Divide the score by the norm: ${z} / {num(norm)} {equals(distance)}$.",
        ],
        mistakes={
            "The distance is right, but class 1 is for a score above 0.": [1 - side, distance],
            "The signed distance must have the same sign as the score.": [side, -distance],
            "That is the score. Divide it by the norm of w.": [side, z],
            "Your norm includes the bias. Use only the weights.": [side, z / np.hypot(b, norm)],
            "You divided by the squared norm. Take its square root.": [side, z / norm**2],
            "The bias is left out of the score.": [int(w @ x > 0), w @ x / norm],
        },
        synonyms={"class": ["y", "label", "prediction"]},
    )


def scaled_theta(rng: Random) -> Worked:
    z, size = rng.choice([-1, -0.5, -0.4, 0.4, 0.5, 1]), rng.choice([0.2, 0.5, 1.5, 2])
    distance, factor = size if z > 0 else -size, rng.randint(2, 4)
    p = sigmoid(factor * z)
    return Worked(
        rf"A point has a score of ${z}$, and a signed distance of ${distance}$ from the boundary. "
        rf"We multiply all of $\theta$ by ${factor}$. Find its new probability of class 1, and its "
        "new signed distance.",
        answer={"p": p, "distance": distance},
        working=[
            rf"Every term of the score is multiplied, so it is ${factor} \times {term(z)} = "
            f"{num(factor * z)}$.",
            f"The probability is $1 / (1 + e^{{{num(-factor * z)}}}) {equals(p)}$.",
            "The signed distance is the score divided by the norm of $w$. Both have grown by the "
            f"same factor, so it is still ${distance}$: the boundary has not moved.",
        ],
        mistakes={
            "The norm of w grows too, so the distance does not change.": [p, distance * factor],
            "The model is more confident, but the boundary has not moved.": [p, distance / factor],
            "That is the old probability. The score has grown.": [sigmoid(z), distance],
            "It is the score that is multiplied, and not p.": [factor * sigmoid(z), distance],
            "That is the probability of class 0.": [1 - p, distance],
        },
    )


PROBLEMS = [Problem(boundary_line), Problem(class_and_distance), Problem(scaled_theta)]
