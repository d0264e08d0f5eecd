"""The exercises, questions, problems and derivation of lesson 06."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import features, fit, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Integers, Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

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
        "An example is already well inside its own class's decision region. We move it much "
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
        rf"Under a logistic regression with parameters $\theta$, a point has a score of ${z}$, "
        f"and a signed distance of ${distance}$ from the boundary. "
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


PROBLEMS = [
    Problem(boundary_line, taught_in=("06", "Why the boundary is a straight line")),
    Problem(class_and_distance, taught_in=("06", "Signed distance and the margin")),
    Problem(scaled_theta, taught_in=("06", "Signed distance and the margin")),
]


def _a_boundary_and_its_sides(ax: Axes) -> str:
    theta = [2, -1, 2]
    ax.set(xlim=(-4, 6), ylim=(-3, 3), xlabel="feature x₁", ylabel="feature x₂", aspect=1)
    plots.shading(ax, theta)
    plots.boundary(ax, theta)
    plots.points(ax, [0, 2], [-1, 0], color=plots.INK, zorder=4)
    plots.note(ax, [0.2, 2.2], [-1.35, -0.35], ["(0, −1)", "(2, 0)"], align="left")
    plots.note(ax, [-1.7, 3.3], [2, -2.3], ["predicts class 1", "predicts class 0"])
    return (
        "A straight decision boundary passes through the points (0, −1) and (2, 0), with x₁ across "
        "and x₂ up. The model predicts class 1 above the line, and class 0 below it."
    )


def _two_penalised_fits(first: Axes, second: Axes) -> str:
    y = np.repeat([0, 1], 15)
    centres = np.array([[-1.1, -0.8], [1.1, 0.8]])
    points = centres[y] + np.random.default_rng(3).normal(0, 0.6, size=(30, 2))
    for count, (ax, lam) in enumerate([(first, 0.1), (second, 0.001)], 1):
        theta = fit.logistic(features.add_bias(points), y, lam)
        ax.set(xlim=(-3.5, 3.5), ylim=(-3, 3), title=f"Plot {count}")
        ax.set(xlabel="feature x₁", ylabel="feature x₂")
        plots.shading(ax, theta)
        plots.boundary(ax, theta)
        plots.classes(ax, points, y, ["class 0", "class 1"])
    return (
        "Both plots show the same two clouds of examples, with much the same boundary between "
        "them. In Plot 1 the pale bands beside the boundary are wide, and take in most of the "
        "examples. In Plot 2 they are narrow, and nearly every example lies in the darkest shading."
    )


# The questions of "Check yourself".
QUESTIONS += [
    Question(
        "pull_of_four_examples_on_the_bias",
        "Logistic regression is being trained on the cross-entropy. Four of its training examples "
        "are in class 1, and their scores are now −4, −1, 0 and 4. Which pulls hardest on the "
        "bias, by having the largest term, in size, in the bias's derivative?",
        {
            "The one at 0, where the sigmoid is steepest": "The sigmoid's derivative cancels out "
            "of this gradient, which leaves the residual p − y. On the boundary its size is only "
            "0.5.",
            "The one at 4, which has the highest probability": "It is classified correctly and "
            "confidently, so its residual p − y has a size of only 0.02. It hardly pulls at all.",
            "Those at −4 and −1 equally, as both are mistakes": "The cross-entropy judges the "
            "probabilities, and doesn't just count mistakes. Their residuals, p − y, have the "
            "sizes 0.98 and 0.73.",
            "The one at −4, which is far on the wrong side": "An example's term is its residual, "
            "p − y, and this one's size is 0.98. That is why one wrong label, far from the "
            "boundary, can do real damage.",
        },
        right=3,
        taught_in=("05", "The gradient of the cross-entropy"),
    ),
    Question(
        "parameters_of_a_drawn_boundary",
        "A classifier predicts class 1 when b + w₁x₁ + w₂x₂ is positive. The plot shows its "
        "decision boundary and its predictions. Which of these could be its parameters?",
        {
            "b = 2, w₁ = −1, w₂ = 2": "The score is zero at both marked points. The weights are "
            "the boundary's normal vector, and they point up and to the left, towards class 1.",
            "b = −2, w₁ = 1, w₂ = −2": "That gives the same line, but with the classes swapped. "
            "The weights must point towards class 1, and these point down and to the right.",
            "b = −4, w₁ = 2, w₂ = 1": "Those weights point along the boundary. They must be at "
            "right angles to it.",
            "b = −1, w₁ = −1, w₂ = 2": "The weights fit, but the bias is not the height at which "
            "the boundary meets the x₂ axis. That height is −b/w₂.",
        },
        right=0,
        picture=_a_boundary_and_its_sides,
        taught_in=("06", "The normal vector"),
    ),
    Question(
        "raising_only_the_bias",
        "A logistic regression model has two features, and neither weight is zero. We raise its "
        "bias, and leave the weights as they are. What happens to the decision boundary?",
        {
            "It turns about the origin, without sliding": "The boundary's direction depends on "
            "the weights alone, and they have not changed.",
            "It stays put, and the model becomes more confident": "That is what happens when all "
            "the parameters are scaled up together. Raising the bias alone changes which points "
            "have a score of zero.",
            "It slides, so that more points are given class 1": "Every score rises by the same "
            "amount, so the points that were on the boundary are now on class 1's side. The "
            "weights fix its direction, so the new boundary is parallel to the old.",
            "It slides, so that fewer points are given class 1": "It does slide. But a larger "
            "bias raises every score, so no point can leave class 1.",
        },
        right=2,
        taught_in=("06", "Why the boundary is a straight line"),
    ),
    Question(
        "one_point_and_two_scores",
        "Two linear classifiers use the same features. At a certain point, the first has a score "
        "of 8 and the second has a score of 2. Whose decision boundary is further from that point?",
        {
            "The first's, since a larger score means a larger distance": "That holds for two "
            "points under one model. Between models, a larger score may just mean larger weights.",
            "We can't tell without knowing the norm of each model's weights": "The distance is the "
            "score divided by the norm of the weights. Scaling up all of a model's parameters "
            "raises this score as much as we like, and doesn't move the boundary.",
            "We can't tell without knowing the point's true label": "The label decides the sign "
            "of the point's margin. It has no effect on how far away a boundary is.",
            "The second's, since a smaller score means a wider margin": "A small score can come "
            "from small weights, but it can also come from a boundary that is very near. The "
            "score alone doesn't say which.",
        },
        right=1,
        taught_in=("06", "Signed distance and the margin"),
    ),
    Question(
        "what_logistic_regression_needs_of_its_data",
        "A student writes, “Logistic regression, with no penalty, has a best set of parameters "
        "only if the training classes are linearly separable.” What should the examiner say?",
        {
            "Wrong: when the classes are separable, there are no best parameters": "If every "
            "example is on its correct side, scaling the parameters up lowers every loss, so "
            "there is no minimum. When the classes overlap, the mistakes make that costly, and a "
            "minimum exists.",
            "Wrong: the loss is convex, so it has a minimum on any data": "A convex function "
            "need not have a minimum. On separable classes the loss keeps falling as the weights "
            "grow.",
            "Right: with overlap, the mistakes keep the gradient from vanishing": "Each mistake "
            "does pull on the parameters, but at the minimum the pulls of all the examples cancel.",
            "Right: the best parameters are those that bring the loss to zero": "The best "
            "parameters make the loss as low as it can be, which need not be zero. No finite "
            "parameters give a cross-entropy of exactly zero.",
        },
        right=0,
        taught_in=("06", "Linearly separable classes"),
    ),
    Question(
        "shading_under_two_penalties",
        "Logistic regression is fitted to the same examples with two strengths λ of ridge penalty. "
        "The shading is pale where the predicted probability is near ½, and darkest where it is "
        "near 0 or 1. Which fit has the larger λ, and why?",
        {
            "Plot 2: a penalty on mistakes makes the model more certain": "The penalty is on the "
            "size of the weights, and not on mistakes. It makes the model less certain.",
            "Plot 2: smaller weights make the pale bands narrower": "With smaller weights, the "
            "score changes more slowly as we leave the boundary. So the pale bands are wider.",
            "Plot 1: smaller weights keep the scores nearer to zero": "The penalty shrinks the "
            "weights, so the scores are smaller in size and the probabilities are nearer to ½. "
            "The boundary itself need hardly move.",
            "Plot 1: a larger λ makes the weights larger in size": "It is the right plot, but the "
            "penalty charges for large weights, so a larger λ makes them smaller.",
        },
        right=2,
        picture=_two_penalised_fits,
        taught_in=("06", "Regularisation restores the minimum"),
    ),
]

DERIVATIONS = [
    Derivation(
        "boundary_of_a_cautious_classifier",
        [
            "A cautious classifier predicts class 1 only when the probability is above some "
            "threshold $c$, such as 0.9. Its model is the usual one:"
            "\n\n"
            r"$$p = \sigma(z), \quad z = b + w_1 x_1 + w_2 x_2$$"
            "\n\n"
            "We shall find its decision boundary, and a point's signed distance from it.",
            Worked(
                "On the boundary, the probability is exactly $c$. Find the score $k$ there, as a "
                "formula written out in full.",
                answer=lambda c: np.log(c / (1 - c)),
                variables={"c": (0.1, 0.9)},
                working=[
                    "The logit undoes the sigmoid, so the score is the log-odds of $c$: "
                    r"$$k = \log \frac{c}{1 - c}$$"
                ],
                mistakes={
                    "That is the probability. We want the score that gives it.": lambda c: c,
                    "Those are the odds. The score is their log.": lambda c: c / (1 - c),
                    "The odds are upside down. A higher threshold needs a higher score.": (
                        lambda c: np.log((1 - c) / c)
                    ),
                    "That applies the sigmoid, and we need to undo it.": lambda c: sigmoid(c),
                },
            ),
            Worked(
                "So the boundary is where the score equals $k$. Solve that equation for $x_2$, "
                "assuming that $w_2$ is not zero.",
                answer=lambda k, b, w1, w2, x1: (k - b - w1 * x1) / w2,
                variables={"k": (-2, 2), "b": (-2, 2), "w1": (-2, 2), "w2": (1, 3), "x1": (-2, 2)},
                working=[
                    "Move the other terms across, and divide by $w_2$: "
                    r"$$x_2 = -\frac{w_1}{w_2}\, x_1 + \frac{k - b}{w_2}$$"
                ],
                mistakes={
                    "That is where the score is zero. We want it to be k.": (
                        lambda b, w1, w2, x1: (-b - w1 * x1) / w2
                    ),
                    "k stays on its own side of the equation, so it keeps its sign.": (
                        lambda k, b, w1, w2, x1: (-k - b - w1 * x1) / w2
                    ),
                    "k must be divided by w₂ as well.": (
                        lambda k, b, w1, w2, x1: k - (b + w1 * x1) / w2
                    ),
                },
            ),
            Question(
                "why_the_cautious_boundary_keeps_its_normal",
                "The weight vector w is still at right angles to this boundary. Which argument "
                "shows that?",
                {
                    "Points u and v on it have equal scores, so w · (u − v) = 0": "Subtract one "
                    "score from the other. Both k and the bias cancel, which leaves w at right "
                    "angles to u − v, a vector along the boundary.",
                    "Every point u on it has a dot product of zero with w, so w · u = 0": "On "
                    "the boundary, w · u is k − b. That is zero only if the boundary passes "
                    "through the origin.",
                    "Every point u on it has a score of zero, so b + w · u = 0": "That was true of "
                    "the usual boundary. On this one the score is k.",
                },
                right=0,
            ),
            r"Write $n$ for the norm $\|w\|$. As before, moving a distance $t$ in the direction of "
            "$w$ adds $tn$ to the score.",
            Worked(
                "A point has the score $z$. Find its signed distance $t$ from the new boundary, "
                "in terms of $z$, $k$ and $n$.",
                answer=lambda z, k, n: (z - k) / n,
                variables={"z": (-3, 3), "k": (-2, 2), "n": (1.5, 4)},
                working=[
                    "We start on the boundary, where the score is $k$, so the point's score is "
                    r"$k + tn$. Subtract $k$, and divide by the norm: $$t = \frac{z - k}{n}$$"
                ],
                mistakes={
                    "That is the distance from the usual boundary.": lambda z, n: z / n,
                    "k is a score too, so it must also be divided by the norm.": (
                        lambda z, k, n: z / n - k
                    ),
                    "A point whose score is k must come out at a distance of zero.": (
                        lambda z, k, n: (z + k) / n
                    ),
                    "That is a difference of scores. Divide by the norm to get a distance.": (
                        lambda z, k: z - k
                    ),
                },
            ),
            "So the cautious classifier is still a linear classifier. Its boundary is parallel to "
            "the usual one, and lies $k / n$ further in the direction of $w$. Changing the "
            "threshold has the same effect on the decisions as subtracting $k$ from the bias: it "
            "can slide the boundary, but never turn it.",
        ],
    )
]
