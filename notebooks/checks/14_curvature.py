"""The exercises, questions, problems and derivation of lesson 14."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, features, fit, losses, plots
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays, classification
from ._working import added, distinct, equals, kind, listed, num, plus, products, table, term


def logistic_hessian(theta: Vector, X: Matrix) -> Matrix:
    # Multiplying row i of X by slopes[i] does the work of the N × N diagonal matrix.
    p = activations.sigmoid(X @ theta)
    slopes = p * (1 - p)
    return X.T @ (slopes[:, None] * X) / len(X)


def momentum_step(
    theta: Vector, previous: Vector, gradient: Vector, rate: float, beta: float
) -> Vector:
    # The previous step already includes the learning rate, so only the gradient needs it.
    previous_step = theta - previous
    step = beta * previous_step - rate * gradient
    return theta + step


def newton_step(theta: Vector, X: Matrix, y: Vector) -> Vector:
    # After this step the gradient would be zero, if the curvature stayed as it is here.
    gradient = losses.cross_entropy_gradient(theta, X, y)
    slopes = activations.sigmoid_derivative(X @ theta)
    H = X.T @ (slopes[:, None] * X) / len(X)  # or call your logistic_hessian
    step = np.linalg.solve(H, -gradient)
    return theta + step


def _hessian(X: Matrix, slopes: Vector) -> Matrix:
    return X.T @ (slopes[:, None] * X) / len(X)


def _slopes(theta: Vector, X: Matrix) -> Vector:
    return activations.sigmoid_derivative(X @ theta)


_gradient = losses.cross_entropy_gradient

EXERCISES = [
    Exercise(
        logistic_hessian,
        hints=[
            "Start with `p = activations.sigmoid(X @ theta)`, and from it make `slopes`, which "
            "holds p(1 − p) for each example.",
            "`slopes[:, None] * X` is the diagonal matrix times X. Put it in brackets, with "
            "`X.T @` in front.",
            "The loss is a mean, so divide by `len(X)`.",
        ],
        cases=[arrays([-1, 1], [[1, 0], [1, 1], [1, 3]])] + [case[:2] for case in classification()],
        steps={
            "the scores": lambda theta, X, *_: X @ theta,
            "the probabilities": lambda theta, X: activations.sigmoid(X @ theta),
            "each example's p(1 − p)": lambda theta, X: activations.sigmoid_derivative(X @ theta),
        },
        mistakes=[
            Mistake(
                "no weights",
                "That is the Hessian of squared error. For cross-entropy, multiply each example's "
                "term by p(1 − p).",
                lambda theta, X: X.T @ X / len(X),
            ),
            Mistake(
                "lost factor",
                "Each example's term is multiplied by the sigmoid's derivative, which has two "
                "factors: p and 1 − p.",
                lambda theta, X: _hessian(X, activations.sigmoid(X @ theta)),
                lambda theta, X: _hessian(X, activations.sigmoid(-X @ theta)),
            ),
            Mistake(
                "score for probability",
                "You use the score where p belongs. Take the sigmoid of `X @ theta` first.",
                lambda theta, X: _hessian(X, X @ theta * (1 - X @ theta)),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is taken twice. If you use `sigmoid_derivative`, it wants the scores, "
                "and not p.",
                lambda t, X: _hessian(
                    X, activations.sigmoid_derivative(activations.sigmoid(X @ t))
                ),
            ),
            Mistake(
                "weighted twice",
                "Each example's term has p(1 − p) squared, and needs it just once. If you multiply "
                "both copies of X by it, multiply only one.",
                lambda theta, X: _hessian(X, _slopes(theta, X) ** 2),
            ),
            Mistake(
                "one weight for all",
                "You have made p(1 − p) into a single number. Each row of X needs its own value.",
                lambda theta, X: _slopes(theta, X).mean() * X.T @ X / len(X),
                lambda theta, X: _slopes(theta, X).sum() * X.T @ X / len(X),
            ),
        ],
    ),
    Exercise(
        momentum_step,
        hints=[
            "The previous step went from `previous` to `theta`. Which do you subtract from which?",
            "The new step is `beta` times the previous step, minus `rate` times the gradient. Add "
            "it to `theta`.",
        ],
        cases=[
            (*arrays([3, 1], [5, 0], [2, -4]), 0.1, 0.75),
            (*arrays([0.4, -1.3, 2.2], [0.9, -1.1, 1.5], [-0.7, 0.3, 1.9]), 0.35, 0.9),
            (*arrays([1, -2], [1, -2], [3, 5]), 0.2, 0.6),
            (*arrays([1, -2], [4, 7], [3, 5]), 0.2, 0.0),
        ],
        steps={
            "the previous step": lambda theta, previous, *_: theta - previous,
            "the new step": lambda theta, *rest: momentum_step(theta, *rest) - theta,
        },
        mistakes=[
            Mistake(
                "no momentum",
                "That is plain gradient descent. Add β times the previous step as well.",
                lambda theta, previous, gradient, rate, beta: theta - rate * gradient,
            ),
            Mistake(
                "backwards",
                "You undo part of the previous step, where you should repeat it. It went from "
                "`previous` to `theta`, so it is `theta - previous`.",
                lambda t, previous, g, rate, beta: t - beta * (t - previous) - rate * g,
            ),
            Mistake(
                "uphill",
                "You step uphill. The gradient points uphill, so subtract the learning rate times "
                "the gradient.",
                lambda t, previous, g, rate, beta: t + beta * (t - previous) + rate * g,
                lambda t, previous, g, rate, beta: t - beta * (t - previous) + rate * g,
            ),
            Mistake(
                "from the previous parameters",
                "You add the new step to `previous`. Add it to the present parameters, `theta`.",
                lambda t, previous, g, rate, beta: previous + beta * (t - previous) - rate * g,
            ),
            Mistake(
                "brackets",
                "β multiplies the whole of `theta - previous`, and nothing else. Look at your "
                "brackets.",
                lambda t, previous, g, rate, beta: t + beta * (t - previous - rate * g),
                lambda t, previous, g, rate, beta: t + beta * t - previous - rate * g,
            ),
            Mistake(
                "averaged",
                "Some books multiply the gradient by 1 − β. Our rule multiplies it only by the "
                "learning rate.",
                lambda t, last, g, rate, beta: t + beta * (t - last) - (1 - beta) * rate * g,
            ),
            Mistake(
                "parameters for step",
                "`previous` holds the previous parameters, and not the previous step. That step "
                "is `theta - previous`.",
                lambda t, previous, g, rate, beta: t + beta * previous - rate * g,
            ),
            Mistake(
                "rate twice",
                "Only the gradient is multiplied by the learning rate. The previous step already "
                "includes it.",
                lambda t, previous, g, rate, beta: t + rate * (beta * (t - previous) - g),
                lambda t, previous, g, rate, beta: t - rate * (beta * (t - previous) + g),
            ),
            Mistake(
                "only the step",
                "That is the step. Add it to `theta`, to get the new parameters.",
                lambda t, previous, g, rate, beta: beta * (t - previous) - rate * g,
            ),
            Mistake(
                "previous as an average",
                "You treat `previous` as if it held past gradients, as a variable in some books' "
                "rule does. Here it holds the previous parameters, and the previous step is `theta "
                "- previous`.",
                lambda t, old, g, rate, beta: t - rate * (beta * old + (1 - beta) * g),
                lambda t, old, g, rate, beta: t - rate * (beta * old + g),
            ),
        ],
    ),
    Exercise(
        newton_step,
        hints=[
            "Work out the gradient, `losses.cross_entropy_gradient(theta, X, y)`, and the "
            "Hessian, `logistic_hessian(theta, X)`.",
            "`np.linalg.solve(H, v)` finds the `step` for which `H @ step` equals `v`. Here `v` "
            "is minus the gradient.",
            "That solution is the Newton step. Add it to `theta`, and return the result.",
        ],
        cases=[arrays([0, 0], [[1, 0], [1, 1], [1, 3]], [0, 1, 1]), *classification()],
        steps={
            "the gradient": losses.cross_entropy_gradient,
            "the Hessian": lambda theta, X, y: logistic_hessian(theta, X),
            "the Newton step": lambda theta, X, y: newton_step(theta, X, y) - theta,
        },
        mistakes=[
            Mistake(
                "uphill",
                "Your step goes uphill. Solve with minus the gradient and add the result, "
                "or solve with the gradient and subtract it.",
                lambda theta, X, y: 2 * theta - newton_step(theta, X, y),
            ),
            Mistake(
                "only the step",
                "You have solved for the step. Now take it, starting from `theta`.",
                lambda theta, X, y: newton_step(theta, X, y) - theta,
                lambda theta, X, y: theta - newton_step(theta, X, y),
            ),
            Mistake(
                "no curvature",
                "That is gradient descent, with a learning rate of 1. Solve with the Hessian to "
                "find the Newton step.",
                lambda t, X, y: t - _gradient(t, X, y),
            ),
            Mistake(
                "wrong Hessian",
                "You solve with the Hessian of squared error. For cross-entropy, multiply each "
                "example's term by p(1 − p).",
                lambda t, X, y: t - np.linalg.solve(X.T @ X / len(X), _gradient(t, X, y)),
            ),
            Mistake(
                "sum with mean",
                "Your step is N times too long or too short. The gradient and the Hessian are both "
                "means, so divide each by N just once.",
                lambda t, X, y: t + (newton_step(t, X, y) - t) * len(X),
                lambda t, X, y: t + (newton_step(t, X, y) - t) / len(X),
            ),
            Mistake(
                "multiplied",
                "You multiply by the Hessian, but a greater curvature needs a shorter step. "
                "Solve the equations with `np.linalg.solve`.",
                lambda t, X, y: t - logistic_hessian(t, X) @ _gradient(t, X, y),
                lambda t, X, y: t + logistic_hessian(t, X) @ _gradient(t, X, y),
                lambda t, X, y: t - logistic_hessian(t, X) * _gradient(t, X, y),
                lambda t, X, y: -logistic_hessian(t, X) @ _gradient(t, X, y),
            ),
            Mistake(
                "diagonal only",
                "You divide the gradient by the Hessian's diagonal. That ignores its other "
                "entries, which say how each parameter affects the partial derivatives for the "
                "others. Use `np.linalg.solve`.",
                lambda t, X, y: t - _gradient(t, X, y) / np.diag(logistic_hessian(t, X)),
            ),
            Mistake(
                "entry by entry",
                "You divide by the Hessian entry by entry, as `/` or `** -1` would, which doesn't "
                "solve the equations. Use `np.linalg.solve`.",
                lambda t, X, y: t - _gradient(t, X, y) / logistic_hessian(t, X),
                lambda t, X, y: t - (1 / logistic_hessian(t, X)) @ _gradient(t, X, y),
            ),
        ],
    ),
]


def _contours_of_two_losses(first: Axes, second: Axes) -> str:
    plane = plots.grid((-6, 6), (-4, 4), side=101)
    hessians = np.array([[[4, 0], [0, 4]], [[0.55, 0.45], [0.45, 0.55]]])
    for number, (ax, H) in enumerate(zip([first, second], hessians), 1):
        ax.set(xlim=(-6, 6), ylim=(-4, 4), aspect=1, xlabel="weight w₁", ylabel="weight w₂")
        ax.set(title=f"Loss {number}")
        heights = np.sum(plane @ H * plane, axis=1) / 2
        plots.contours(ax, plane, heights, [0.5, 2, 4.5, 8], color=plots.BLUE)
        plots.points(ax, 0, 0, color=plots.INK, marker="P", label="minimum")
    return (
        "The contours of loss 1 are small circles, close together. Those of loss 2 are long, "
        "tilted ellipses. Even across their narrow direction, they are twice as far apart as "
        "the circles."
    )


def _three_runs_to_a_minimum(first: Axes, second: Axes, third: Axes) -> str:
    X = features.add_bias(np.linspace(-1.5, 1.5, 8))
    y = np.array([0, 0, 1, 0, 0, 1, 1, 1])
    minimum = fit.logistic(X, y)
    methods = [
        lambda theta, previous: momentum_step(theta, previous, _gradient(theta, X, y), 1, 0.8),
        lambda theta, previous: theta - _gradient(theta, X, y),
        lambda theta, previous: newton_step(theta, X, y),
    ]
    for number, (ax, method) in enumerate(zip([first, second, third], methods), 1):
        path = [np.zeros(2), np.zeros(2)]
        while len(path) <= 61 and np.linalg.norm(path[-1] - minimum) > 1e-7:
            path.append(method(path[-1], path[-2]))
        ax.set(xlim=(-2, 62), yscale="log", ylim=(1e-9, 10), yticks=[1e-8, 1e-4, 1])
        ax.set(title=f"Run {number}", xlabel="iteration", ylabel="distance")
        ax.plot(np.linalg.norm(path[1:] - minimum, axis=1), ".-", color=plots.BLUE, lw=1.3)
    return (
        "In run 1 the distance falls overall, but dips and rises again several times. In run 2 "
        "it falls along a nearly straight line. In run 3 it falls more steeply at each "
        "iteration, and is tiny after a handful."
    )


QUESTIONS = [
    Question(
        "mean_chance",
        "In lesson 05's survey, counting all ages, 10.6% have diabetes. We fit logistic regression "
        "on age, with a bias and no penalty. What is the mean of the probabilities that it "
        "predicts for those same people?",
        {
            "About 50%": "That is the mean when training starts, with every score at 0. Training "
            "soon lowers it.",
            "Near 10.6%, if the model is a good one": "It is exactly that, even for a poor model. "
            "If the mean probability differed from that share, could the partial derivative for "
            "the bias be zero?",
            "Exactly the share who have diabetes": "If the mean were too high, lowering the bias "
            "would lower the loss. If it were too low, raising the bias would. So at the minimum "
            "the two are equal.",
        },
        right=2,
    ),
    Question(
        "near_twins",
        "Gradient descent with α = 0.9 converges quickly on two uncorrelated, standardised "
        "features. We swap them for two with a correlation of 0.99, also standardised. What "
        "happens?",
        {
            "It is as quick, because standardising makes the contours circular": "Standardising "
            "makes the curvature the same along each weight's axis. It does not control the "
            "curvature in the directions between the axes.",
            "It is slow, and doubling α makes it diverge": "The curvature has fallen almost to "
            "zero in one direction, which needs a larger learning rate. It has grown in another, "
            "which diverges at that larger rate.",
            "It is slow, and doubling α speeds it up": "That would help along the valley. But the "
            "same learning rate is used across the valley, where the curvature has grown.",
        },
        right=1,
    ),
    Question(
        "newton_on_a_line",
        "We use Newton's method on the cars' squared-error loss, from a start that is far from "
        "the minimum. How many iterations does it need?",
        {
            "One": "Squared error has the same Hessian everywhere, so its quadratic approximation "
            "is exact. Taking the Newton step is the same as solving the normal equation.",
            "A handful": "That is usual for cross-entropy, whose curvature changes on the way. "
            "Does the curvature of squared error change?",
            "More, the larger the condition number": "That is true of gradient descent, which has "
            "one learning rate for every direction. Newton's method uses the curvature in "
            "each direction.",
        },
        right=0,
    ),
    Question(
        "residuals_that_sum_to_zero",
        "A colleague fits a straight line with a bias, by least squares with no penalty. The "
        "training residuals add up to zero, and their dot product with the feature is zero too. "
        "What does this say about whether a line suits the data?",
        {
            "It suits them, since the residuals have no pattern left": "The residuals have no "
            "straight-line trend left, but they may have any other pattern. A line fitted to a "
            "parabola passes both checks.",
            "Nothing: it says only that the gradient is zero": "Those two sums, "
            "divided by the number of examples, are the entries of the gradient. They are zero "
            "for every least-squares line, however badly it fits.",
            "It overfits, since the training error must now be zero": "Positive and negative "
            "residuals cancel in a sum. Their squares do not, so the training error may still "
            "be large.",
            "It underfits, since it has made no use of the feature": "It is the residuals that "
            "are orthogonal to the feature. That means that the line has used all the "
            "straight-line trend that there was.",
        },
        right=1,
        taught_in=("14", "What a zero gradient says"),
    ),
    Question(
        "hessian_with_a_repeated_feature",
        "Two features of a linear regression measure the same length, one in centimetres and the "
        "other in inches. So the Hessian of its squared-error loss, XᵀX / N, is singular. With no "
        "penalty, what is the loss like?",
        {
            "It has several separate valleys, and descent may find a poor one": "Squared error is "
            "convex for any design matrix X. Its curvature is now zero in one direction, but it "
            "is never negative.",
            "It has exactly one minimum, as every convex loss must": "Convexity makes every "
            "minimum a global one, but allows ties. Here you can move weight from one of the two "
            "features to the other without changing any prediction.",
            "It has no minimum, so the weights grow without end": "The normal equation still has "
            "solutions. The trouble is that it has infinitely many.",
            "It has a whole line of minima, all equally good": "The columns are linearly "
            "dependent, so one weight can make up exactly for a change in the other. Along that "
            "direction the predictions stay the same, and the curvature is zero.",
        },
        right=3,
        taught_in=("02", "Singular matrices"),
    ),
    Question(
        "contours_of_two_losses",
        "Two squared-error losses are drawn to the same scale, with contours at the same heights "
        "above the minimum. Which allows gradient descent the larger learning rate? And which "
        "needs fewer iterations, if each has its own best rate?",
        {
            "Loss 1 allows the larger rate, and also needs fewer iterations": "Its contours are "
            "closer together, so its curvature is greater. That lowers the limit on the learning "
            "rate, however round the contours are.",
            "Loss 2 allows the larger rate, and also needs fewer iterations": "It does allow the "
            "larger rate. But that rate is set by the curvature across the valley, and is far "
            "too small for the curvature along it.",
            "Loss 2 allows the larger rate, but loss 1 needs fewer iterations": "The greatest "
            "curvature limits the rate, and it is lower where the contours are further apart. "
            "The number of iterations depends on the condition number, which is least for "
            "circles.",
            "Loss 1 allows the larger rate, but loss 2 needs fewer iterations": "It is the other "
            "way round. Close contours mean high curvature, which needs a small rate. Long, thin "
            "contours mean a large condition number, which needs many iterations.",
        },
        right=2,
        picture=_contours_of_two_losses,
        taught_in=("14", "The condition number"),
    ),
    Question(
        "momentum_lands_on_the_minimum",
        "Gradient descent with momentum has a momentum coefficient β between zero and one. One of "
        "its steps happens to land exactly on the minimum of a smooth loss. What does the next "
        "step do?",
        {
            "It carries on the same way, for β times the distance": "The gradient is zero, so all "
            "that is left is β times the previous step. The loss goes up, and later gradients "
            "have to bring the parameters back.",
            "It stays there, because the gradient is zero": "Plain gradient descent would. With "
            "momentum, each step also repeats a fraction of the step before.",
            "It turns back, for β times the distance": "Only a gradient could turn it round, and "
            "here the gradient is zero. Momentum repeats part of the previous step, and does "
            "not undo it.",
            "It carries on the same way, for just the same distance again": "That would be a "
            "ball with no friction. Only the fraction β of the previous step is kept, which is "
            "why the oscillation can die away.",
        },
        right=0,
        taught_in=("14", "Momentum"),
    ),
    Question(
        "newton_step_raises_the_loss",
        "You train logistic regression by Newton's method, with a positive definite Hessian. One "
        "step raises the cross-entropy. A colleague says that there must be a bug, because the "
        "loss is convex. Is that right?",
        {
            "Yes: on a convex loss, a Newton step lands on the minimum": "It lands on the minimum "
            "of the quadratic approximation. That is the true minimum for squared error, but "
            "the curvature of cross-entropy changes along the way.",
            "Yes: the step points downhill, so the loss is bound to fall": "It points downhill "
            "where it starts. A long step can still cross the valley, and end higher up the "
            "other side.",
            "No: this loss has local minima that can trap the method": "The cross-entropy of "
            "logistic regression is convex, so every local minimum is a global one. The trouble "
            "is the length of the step.",
            "No: where the curvature is small, the step can overshoot": "Far from the "
            "minimum the loss is nearly straight, so we divide by a tiny curvature and "
            "overshoot. The direction is still downhill, so a line search cures it.",
        },
        right=3,
        taught_in=("14", "Line search"),
    ),
    Question(
        "three_runs_to_a_minimum",
        "One logistic regression is trained by plain gradient descent, by gradient descent with "
        "momentum, and by Newton's method. Each plot shows the distance from the minimum, on a "
        "logarithmic scale. Which run is which?",
        {
            "Run 1 is plain descent, run 2 is momentum, and run 3 is Newton's": "You have found "
            "Newton's method. But near the minimum, plain descent multiplies the distance by a "
            "steady factor, which is a straight line here. It is momentum that swings to and fro.",
            "Run 1 is momentum, run 2 is plain descent, and run 3 is Newton's": "Plain descent "
            "multiplies the distance by a steady factor, which is a straight line on this scale. "
            "Newton's method gains more digits at each iteration, so its curve steepens. "
            "Momentum can swing past the minimum and back.",
            "Run 1 is momentum, run 2 is Newton's, and run 3 is plain descent": "A straight line "
            "on this scale is linear convergence, which is what plain descent has. Newton's "
            "method converges quadratically, so its curve gets steeper.",
            "Run 1 is plain descent, run 2 is Newton's, and run 3 is momentum": "Momentum does "
            "gather speed, but its curve does not keep steepening. That is the mark of Newton's "
            "method, and the straight line is the steady progress of plain descent.",
        },
        right=1,
        picture=_three_runs_to_a_minimum,
        taught_in=("14", "Quadratic convergence"),
    ),
]

_ONE_COUNT = {"w": (-1, 1), "x": (0.5, 2), "y": {0, 1, 2, 3, 5}}

DERIVATIONS = [
    Derivation(
        "newton_for_a_model_of_counts",
        [
            "To predict a count $y$, such as the number of calls in an hour, we want a prediction "
            "that is never negative. *Poisson regression* predicts the exponential of the score. "
            "With one weight $w$, and one example whose feature $x$ is not zero, its loss is\n\n"
            "$$L = e^{wx} - y\\,wx$$\n\n"
            "We shall prove that this loss is convex, and find the step of Newton's method.",
            Worked(
                "Find the derivative $L'(w)$.",
                answer=lambda w, x, y: (np.exp(w * x) - y) * x,
                variables=_ONE_COUNT,
                working=[
                    "$$L'(w) = (e^{wx} - y)\\,x$$\n\n"
                    "By the chain rule, the exponential gains a factor of $x$. As with our other "
                    "losses, the result is the residual times the feature."
                ],
                mistakes={
                    "By the chain rule, multiply the exponential by the derivative of wx.": (
                        lambda w, x, y: np.exp(w * x) - y * x
                    ),
                    "That is the derivative with respect to the score. Multiply it by x.": (
                        lambda w, x, y: np.exp(w * x) - y
                    ),
                    "You have differentiated with respect to x. The variable is w.": (
                        lambda w, x, y: (np.exp(w * x) - y) * w
                    ),
                },
            ),
            Worked(
                "Find the second derivative $L''(w)$.",
                answer=lambda w, x: x**2 * np.exp(w * x),
                variables=_ONE_COUNT,
                working=[
                    "$$L''(w) = x^2 e^{wx}$$\n\n"
                    "Only the prediction depends on $w$, and the chain rule gives another factor "
                    "of $x$."
                ],
                mistakes={
                    "There was one factor of x already, and the chain rule gives another.": (
                        lambda w, x: x * np.exp(w * x)
                    ),
                    "The term with y in it does not depend on w, so its derivative is zero.": (
                        lambda w, x, y: x**2 * np.exp(w * x) - y * x
                    ),
                    "Only the prediction changes with w, so y drops out.": (
                        lambda w, x, y: x**2 * (np.exp(w * x) - y)
                    ),
                },
            ),
            Question(
                "why_the_loss_for_counts_is_convex",
                "Why does it follow that the loss is convex?",
                {
                    "Neither a square nor an exponential can be negative": "So the curvature is "
                    "never negative, whatever w is. The slope never decreases, which makes the "
                    "loss convex.",
                    "The second derivative is positive at the minimum": "That describes only one "
                    "place. A loss can bend upwards at its minimum and downwards elsewhere.",
                    "The second derivative does not depend on the target": "It doesn't, but what "
                    "matters is its sign. A curvature could be free of y and still be negative.",
                    "The first derivative is zero at no more than one weight": "That is not "
                    "enough. A loss with one dip, which levels off on both sides, has one "
                    "stationary point and is not convex.",
                },
                right=0,
            ),
            Worked(
                "Find the new weight after one step of Newton's method from $w$.",
                answer=lambda w, x, y: w - (1 - y * np.exp(-w * x)) / x,
                variables=_ONE_COUNT,
                working=[
                    r"$$w \leftarrow w - \frac{e^{wx} - y}{x\,e^{wx}}$$"
                    "\n\nWe subtract the derivative divided by the second derivative, and one "
                    "factor of $x$ cancels."
                ],
                mistakes={
                    "That is the step. Add it to w.": lambda w, x, y: (y * np.exp(-w * x) - 1) / x,
                    "That goes uphill. Subtract the slope divided by the curvature.": (
                        lambda w, x, y: w + (1 - y * np.exp(-w * x)) / x
                    ),
                    "That is a step of gradient descent. Divide the slope by the curvature.": (
                        lambda w, x, y: w - (np.exp(w * x) - y) * x
                    ),
                },
            ),
            "So this loss is convex, and any stationary point is a global minimum. Its curvature "
            "is proportional to the prediction. If the prediction is far below the count, we "
            "divide by a tiny curvature and overshoot. So here too, Newton's method needs a line "
            "search.",
        ],
    )
]


def missing_residuals(rng: Random) -> Worked | None:
    x = np.array([*sorted(rng.sample(range(1, 6), 3)), 0])
    x[3] = x[2] + rng.choice([1, 2])
    known = distinct(rng, -3, 3, 2)
    total, moment = known.sum(), known @ x[:2]
    last = (x[2] * total - moment) / (x[3] - x[2])
    third = -total - last
    if total == 0:
        return None
    return Worked(
        f"A least-squares line, with a bias, is fitted to four examples with $x = {listed(x)}$. "
        f"The first two residuals are ${listed(known)}$. Find the other two.",
        answer={"third": third, "fourth": last},
        working=[
            f"The known residuals add up to ${added(known)} = {total}$. All four must add up to "
            f"zero, so $r_3 + r_4 = {-total}$.",
            "The residuals must also be orthogonal to $x$. The known terms of that dot product are "
            f"${products(known, x[:2])} = {moment}$, "
            f"so ${x[2]} r_3 + {x[3]} r_4 = {-moment}$.",
            f"Subtract ${x[2]}$ times the first equation from the second: $r_4 = ({-moment} "
            rf"- {x[2]} \times {term(-total)}) / {x[3] - x[2]} = {num(last)}$.",
            f"Then $r_3 = {-total} - {term(last)} = {num(third)}$.",
        ],
        mistakes={
            "The residuals add up to zero, but must also be orthogonal to x.": [
                -total / 2,
                -total / 2,
            ],
            "The residuals needn't cancel in pairs. Use both columns of X.": -known,
            "The known terms change sign when you move them to the other side.": [-third, -last],
        },
    )


def hessian_by_hand(rng: Random) -> Worked:
    x = np.sort(distinct(rng, -2, 4, 2))
    p = np.array(sorted(rng.sample([0.1, 0.2, 0.4, 0.5, 0.7, 0.9], 2)))
    slopes = p * (1 - p)

    def entries(factors: Vector) -> Vector:
        return np.array([np.mean(factors * x**power) for power in range(3)])

    corner, mixed, last = entries(slopes)
    return Worked(
        "Logistic regression, with a bias, gives two examples these probabilities. Find the "
        "Hessian of the mean cross-entropy, with the bias as the first parameter. It is symmetric, "
        "so its two off-diagonal entries are equal." + table({"$x$": x, "$p$": p}),
        answer={"top left": corner, "off-diagonal": mixed, "bottom right": last},
        places=3,
        working=[
            rf"The sigmoid's derivative is $\hat y' = p\,(1 - p)$, which gives ${listed(slopes)}$.",
            r"The top left entry is the mean of $\hat y'$: "
            f"$({added(slopes)}) / 2 {equals(corner)}$.",
            r"Each off-diagonal entry is the mean of $\hat y' x$: "
            f"$({products(slopes, x)}) / 2 {equals(mixed)}$.",
            r"The bottom right entry is the mean of $\hat y' x^2$: "
            f"$({products(slopes, x**2)}) / 2 {equals(last)}$.",
        ],
        mistakes={
            "Those are sums. Divide by N.": 2 * entries(slopes),
            "That is for squared error. Multiply each term by p(1 − p).": entries(np.ones(2)),
            "The sigmoid's derivative is p(1 − p), and not p alone.": entries(p),
        },
        synonyms={
            "top left": ["H11", "Hbb"],
            "off-diagonal": ["H12", "H21", "Hbw", "Hwb"],
            "bottom right": ["H22", "Hww"],
        },
    )


def two_steps_with_momentum(rng: Random) -> Worked | None:
    start, rate = rng.choice([2, 4, 5, 10, -5]), rng.choice([0.1, 0.2, 0.3])
    beta = rng.choice([0.5, 0.8, 0.9])
    step = -rate * 2 * start
    first = start + step
    plain = first - rate * 2 * first
    second = plain + beta * step
    if not kind(second):
        return None
    return Worked(
        rf"The loss is $L(w) = w^2$. Start at $w = {start}$, with no previous step. Do two "
        rf"iterations of gradient descent with momentum, with learning rate $\alpha = {rate}$ and "
        rf"momentum coefficient $\beta = {beta}$.",
        answer={"w after one iteration": first, "w after two": second},
        working=[
            f"The derivative is $2w$, and there is no previous step, so the first step is "
            rf"$-{rate} \times {term(2 * start)} = {num(step)}$.",
            f"That takes us to ${start} {plus(step)} = {num(first)}$.",
            rf"The second step is ${beta} \times {term(step)} - {rate} \times {term(2 * first)} "
            f"= {num(second - first)}$.",
            f"That takes us to ${num(first)} {plus(second - first)} = {num(second)}$.",
        ],
        mistakes={
            "That is plain gradient descent. Add β times the first step.": [first, plain],
            "Add β times the first step: you subtracted it.": [first, plain - beta * step],
            "Work out the derivative afresh, at the new w.": [first, first + (1 + beta) * step],
        },
    )


def newton_by_hand(rng: Random) -> Worked | None:
    a, w = rng.randint(2, 16), rng.choice([1, 2, -1, -2])
    slope, curvature = 4 * w**3 - a, 12 * w**2
    if slope == 0:
        return None
    new = w - slope / curvature
    return Worked(
        rf"The loss is $L(w) = w^4 - {a}w$. Take one step of Newton's method from $w = {w}$.",
        answer={"derivative": slope, "second derivative": curvature, "new w": new},
        working=[
            f"The derivative is $4w^3 - {a}$, which here is "
            rf"$4 \times {term(w)}^3 - {a} = {slope}$.",
            "The second derivative is $12w^2$, which here is "
            rf"$12 \times {term(w)}^2 = {curvature}$.",
            f"Subtract their ratio from $w$: ${w} - {term(slope)} / {curvature} {equals(new)}$.",
        ],
        mistakes={
            "That is uphill. Subtract the ratio from w.": [slope, curvature, 2 * w - new],
            "That is the step. Add it to w.": [slope, curvature, new - w],
            "Divide the derivative by the second derivative, and not the other way round.": [
                slope,
                curvature,
                w - curvature / slope,
            ],
        },
        synonyms={
            "derivative": ["gradient", "slope"],
            "second derivative": ["curvature", "Hessian"],
        },
    )


PROBLEMS = [
    Problem(missing_residuals, taught_in=("14", "What a zero gradient says")),
    Problem(hessian_by_hand, taught_in=("14", "The Hessians of squared error and cross-entropy")),
    Problem(two_steps_with_momentum, taught_in=("14", "Momentum")),
    Problem(newton_by_hand, taught_in=("14", "Newton's method")),
]
