"""The exercises, predictions and problems of lesson 14."""

from random import Random

import numpy as np

from lecturelib import activations, losses
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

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
        "Hessian of the cross-entropy, with the bias as the first parameter. It is symmetric, so "
        "its two off-diagonal entries are equal." + table({"$x$": x, "$p$": p}),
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


def newton_by_hand(rng: Random) -> Worked:
    a, w = rng.choice([2, 3, 5, 6, 8, 10]), rng.choice([1, 2, -1, -2])
    slope, curvature = 4 * w**3 - a, 12 * w**2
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
    Problem(missing_residuals),
    Problem(hessian_by_hand),
    Problem(two_steps_with_momentum),
    Problem(newton_by_hand),
]
