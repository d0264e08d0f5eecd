"""The exercises, questions, problems and derivation of lesson 01."""

from collections.abc import Callable
from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import plots
from lecturelib.arrays import Vector
from lecturelib.descent import gradient_descent
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import Named, arrays
from ._working import (
    distinct,
    equals,
    listed,
    num,
    products,
    rounds_alike,
    squares,
    table,
    term,
)

_SQUARE = Named("the function w²", lambda w: w**2)
_DOUBLE = Named("the function 2w", lambda w: 2 * w)
_RNG = np.random.default_rng(1)


def finite_difference(f: Callable[[float], float], w: float, h: float) -> float:
    # The brackets make Python subtract first, so the whole change in height is divided by h.
    return (f(w + h) - f(w)) / h


def loss_slope(w: float, x: Vector, y: Vector) -> float:
    # The chain rule gives each residual times its own x, so multiply first and average last.
    return np.mean((w * x - y) * x)


def descend(slope: Callable[[float], float], start: float, rate: float, steps: int) -> float:
    # Subtract the derivative to lower the loss. It depends on w, so work it out every iteration.
    w = start
    for _ in range(steps):
        w = w - rate * slope(w)
    return w


EXERCISES = [
    Exercise(
        finite_difference,
        hints=[
            "A slope is the change in height divided by the change in `w`, which here is `h`.",
            "The height at `w` is `f(w)`. Subtract that from the height at `w + h`, and put "
            "brackets round the subtraction.",
        ],
        cases=[
            (_SQUARE, 3.0, 0.5),
            (Named("the function eʷ", np.exp), 1.0, 0.1),
            (Named("the function w³ + 2", lambda w: w**3 + 2), -2.3, 0.01),
            (_SQUARE, -1.0, 0.25),
        ],
        steps={
            "the height at w + h": lambda f, w, h: f(w + h),
            "the height at w": lambda f, w, h: f(w),
            "the change in height": lambda f, w, h: f(w + h) - f(w),
        },
        mistakes=[
            Mistake(
                "rise only",
                "That is the change in height. Divide it by `h` to make it a slope.",
                lambda f, w, h: f(w + h) - f(w),
            ),
            Mistake(
                "missing brackets",
                "Only `f(w)` is being divided by `h`. Put brackets round the subtraction.",
                lambda f, w, h: f(w + h) - f(w) / h,
            ),
            Mistake(
                "other secant",
                "That is a fair estimate of the derivative, but from a different secant. Here we "
                "want the forward difference, from `w` to `w + h`.",
                lambda f, w, h: (f(w + h) - f(w - h)) / (2 * h),
                lambda f, w, h: (f(w) - f(w - h)) / h,
            ),
            Mistake(
                "height of the change",
                "That is the height at `h`, divided by `h`. The change in height is the difference "
                "between two heights, and not the height at the difference.",
                lambda f, w, h: f(h) / h,
            ),
        ],
    ),
    Exercise(
        loss_slope,
        hints=[
            "Start with the residuals: prediction minus target, for all the examples at once.",
            "Multiply each residual by its own `x`, then take `np.mean`.",
        ],
        cases=[
            (2.0, *arrays([1, 2, 3], [4, 7, 9])),
            (-0.7, _RNG.normal(size=8), _RNG.normal(2, size=8)),
            (4.5, _RNG.normal(size=13), _RNG.normal(2, size=13)),
            (0.5, *arrays([1, -2, 4], [-3, 1, -1])),
        ],
        steps={
            "the predictions": lambda w, x, y: w * x,
            "the residuals": lambda w, x, y: w * x - y,
            "each example's derivative": lambda w, x, y: (w * x - y) * x,
        },
        mistakes=[
            Mistake(
                "no chain rule",
                "That is the mean residual. The chain rule also multiplies each residual by the "
                "derivative of the inner function, wx − y, which is `x`.",
                lambda w, x, y: np.mean(w * x - y),
            ),
            Mistake(
                "loss for slope",
                "That is the loss itself. We want its derivative, in which the square has gone.",
                lambda w, x, y: np.mean((w * x - y) ** 2) / 2,
            ),
            Mistake(
                "wrong inner slope",
                "You multiply by `w`. But the derivative of wx − y with respect to w is `x`.",
                lambda w, x, y: np.mean((w * x - y) * w),
            ),
            Mistake(
                "mean too early",
                "Your answer is what comes of averaging too early. Multiply each residual by its "
                "own `x` first, and take the mean last.",
                lambda w, x, y: np.mean(w * x - y) * np.mean(x),
                lambda w, x, y: np.mean(w * x - y) * x,
            ),
        ],
    ),
    Exercise(
        descend,
        hints=[
            "Keep the parameter's current value in a variable `w`, which begins at `start`.",
            "Inside `for _ in range(steps):`, replace `w` by `w` minus the learning rate times "
            "the derivative, `slope(w)`. Return after the loop, not inside it.",
        ],
        cases=[
            (_DOUBLE, 8.0, 0.25, 3),
            (Named("the function w − 3", lambda w: w - 3), -1.0, 0.1, 7),
            (_DOUBLE, 1.5, 0.9, 4),
            (_DOUBLE, -4.0, 0.125, 2),
        ],
        steps={
            "the first derivative": lambda slope, w, *_: slope(w),
            "w after one iteration": lambda slope, w, rate, _: w - rate * slope(w),
        },
        mistakes=[
            Mistake(
                "wrong sign",
                "You are adding the derivative, which raises the loss. Subtract it.",
                lambda f, w, rate, steps: descend(lambda v: -f(v), w, rate, steps),
            ),
            Mistake(
                "stale slope",
                "Every iteration uses the derivative at `start`. Work it out afresh at the "
                "current `w`.",
                lambda f, w, rate, steps: w - steps * rate * f(w),
            ),
            Mistake(
                "one step",
                "Your answer is where `w` stands after just one iteration. Each must begin where "
                "the last one ended, and `return` must wait until the loop is over.",
                lambda f, w, rate, steps: descend(f, w, rate, 1),
            ),
            Mistake(
                "off by one",
                "You run one iteration too many or too few. `range(steps)` runs `steps` times.",
                lambda f, w, rate, steps: descend(f, w, rate, steps - 1),
                lambda f, w, rate, steps: descend(f, w, rate, steps + 1),
            ),
            Mistake(
                "no learning rate",
                "You subtract the whole derivative. Multiply it by the learning rate, `rate`.",
                lambda f, w, rate, steps: descend(f, w, 1, steps),
            ),
            Mistake(
                "whole path",
                "You return the value of `w` at every iteration. Here we want only the last.",
                gradient_descent,
                lambda f, w, rate, steps: gradient_descent(f, w, rate, steps)[1:],
            ),
            Mistake(
                "fixed step",
                "Every step has the same length, `rate`. The step is `rate` times the derivative, "
                "so it shortens as the loss flattens.",
                lambda slope, start, rate, steps: descend(
                    lambda w: np.sign(slope(w)), start, rate, steps
                ),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "secant_limit",
        "On the curve w², draw a line through the points at w = 1 and w = 1 + h. As h shrinks "
        "towards 0, so does the change in height between them. What happens to the line's slope?",
        {
            "It shrinks to 0 too": "The change in height does, but we divide it by h, which is "
            "shrinking as well.",
            "It grows larger and larger": "It would if the change in height stayed the same, but "
            "that shrinks too.",
            "It settles on one number": "The change in height and h shrink together, so their "
            "ratio settles. Find the number in the demo.",
        },
        right=2,
    ),
    Question(
        "rate_of_one",
        "We run gradient descent on L = w² from w = 2, where the derivative is 4, with a learning "
        "rate of exactly 1. Where is w after many iterations?",
        {
            "At the minimum, w = 0": "Work out the first iteration: 2 − 1 × 4. It goes straight "
            "past 0.",
            "Hopping between 2 and −2": "The first iteration gives 2 − 4 = −2. There the "
            "derivative is −4, so the next gives −2 + 4 = 2, and we are back where we began.",
            "Further and further away": "Nearly: any learning rate above 1 does that. At "
            "exactly 1, each iteration leaves the loss just as it was.",
        },
        right=1,
    ),
    Question(
        "change_of_units",
        "Gradient descent converges nicely on some data. Now we measure x in millimetres instead "
        "of centimetres, so every x is 10 times larger. For it to converge just as it did before, "
        "what must happen to the learning rate?",
        {
            "Nothing: it is the same data": "Only the units differ, but a change in w now moves "
            "every prediction 10 times as far, so the loss is much more sensitive to w.",
            "It must be 10 times smaller": "That is only part of it. The derivative is the mean of "
            "residual × feature. A change in w now moves each residual 10 times as far, and the "
            "feature that multiplies it is 10 times larger too.",
            "It must be 100 times smaller": "The learning rate that we can use depends on x², as "
            "we are about to derive.",
        },
        right=2,
    ),
]


def derivative_by_rules(rng: Random) -> Worked:
    a, b, c, w = rng.randint(2, 4), rng.randint(1, 5), rng.randint(2, 5), rng.choice([-2, 2, 3])
    inner = a * w - b
    first, second = 2 * inner * a, 3 * c * w**2
    return Worked(
        f"Let $f(w) = ({a}w - {b})^2 + {c}w^3$. Find its derivative, $f'(w)$, at $w = {w}$.",
        answer=first + second,
        places=0,
        working=[
            "By the sum rule, we can differentiate the two terms separately.",
            f"By the chain rule, the derivative of the first term is $2({a}w - {b})$ times the "
            f"derivative of the inner function, which is {a}. "
            rf"Here that is $2 \times {term(inner)} \times {a} = {first}$.",
            f"By the power and multiple rules, the derivative of the second is ${3 * c}w^2$. "
            rf"Here that is ${3 * c} \times {term(w)}^2 = {second}$.",
            f"Add them: ${first} + {second} = {first + second}$.",
        ],
        mistakes={
            "The chain rule also multiplies by the inner function's derivative.": 2 * inner
            + second,
            "Differentiating the square gives a factor of 2, which you have lost.": first / 2
            + second,
            "Differentiating the cube gives a factor of 3, which you have lost.": first
            + second / 3,
            "The power rule lowers the power: w³ becomes 3w².": first + second * w,
            "That is the value of f(w) itself. Differentiate first.": inner**2 + c * w**3,
        },
    )


def two_steps(rng: Random) -> Worked:
    best, start = distinct(rng, 1, 9, 2)
    rate = rng.choice([0.1, 0.2, 0.3, 0.4, 0.7])

    def iterate(fraction: float) -> list[float]:
        """Two values of w, if each iteration covers this fraction of the way to the minimum."""
        return [best + (start - best) * (1 - fraction) ** steps for steps in (1, 2)]

    first, second = iterate(2 * rate)
    steps = [
        f"At $w = {num(w)}$ the derivative is $2({num(w)} - {best}) = {num(2 * (w - best))}$, so "
        rf"the new $w$ is ${num(w)} - {rate} \times {term(2 * (w - best))} = {num(new)}$."
        for w, new in [(start, first), (first, second)]
    ]
    return Worked(
        rf"The loss is $L(w) = (w - {best})^2$. Start at $w = {start}$, and run two iterations of "
        rf"gradient descent with the learning rate $\alpha = {rate}$.",
        answer={"w after one iteration": first, "w after two": second},
        working=[
            rf"The derivative is $2(w - {best})$, and each iteration subtracts $\alpha$ times it.",
            *steps,
        ],
        mistakes={
            "You added α times the derivative. Gradient descent subtracts it.": iterate(-2 * rate),
            "Differentiating the square gives a factor of 2, which you have lost.": iterate(rate),
            "You used the same derivative twice. Work it out afresh at the new w.": [
                first,
                2 * first - start,
            ],
            "Multiply the derivative by α before you subtract it.": iterate(2),
        },
    )


def slope_of_the_loss(rng: Random) -> Worked:
    x, w = np.sort(distinct(rng, 1, 4, 3)), rng.randint(2, 3)
    residuals = distinct(rng, -3, 3, 3)
    y, total = w * x - residuals, residuals @ x
    return Worked(
        rf"The model is $\hat y = wx$, and the loss is half the mean squared error. Find the "
        f"derivative of the loss at $w = {w}$ for these examples.{table({'$x$': x, '$y$': y})}",
        answer=total / 3,
        working=[
            f"The predictions, $wx$, are ${listed(w * x)}$.",
            f"The residuals, prediction minus target, are ${listed(residuals)}$.",
            f"Multiply each by its own $x$, and add: ${products(residuals, x)} = {total}$.",
            f"The derivative is the mean: ${total} / 3 {equals(total / 3)}$.",
        ],
        mistakes={
            "That is the sum. Divide by N for the mean.": total,
            "Our residual is prediction minus target, and you have the reverse.": -total / 3,
            "That is the mean residual. Multiply each by its own x first.": residuals.mean(),
            "The loss's ½ cancels the 2 from the square, so neither is left.": total / 6,
            "The 2 from the square is cancelled by the loss's ½.": 2 * total / 3,
            "That is the loss, and we want its derivative.": np.mean(residuals**2) / 2,
        },
    )


def largest_rate(rng: Random) -> Worked | None:
    x = np.sort(distinct(rng, -5, 8, 4))
    total = x @ x
    if not rounds_alike(8 / total, 8 / total, places=3):
        return None
    return Worked(
        rf"We fit $\hat y = wx$ to four examples with $x = {listed(x)}$. The loss is half the mean "
        r"squared error. Above what learning rate $\alpha$ does gradient descent diverge?",
        answer=8 / total,
        places=3,
        working=[
            r"Each iteration multiplies $w - w^*$ by $1 - \alpha \operatorname{mean}(x^2)$, where "
            r"$w^*$ is the best weight. Gradient descent diverges when that multiplier is below "
            r"$-1$, so the bound on the learning rate is $2 / \operatorname{mean}(x^2)$.",
            f"The squares add up to ${squares(x)} = {total}$.",
            f"Their mean is ${total} / 4 = {num(total / 4)}$.",
            f"So the bound is $2 / {num(total / 4)} {equals(8 / total)}$.",
        ],
        mistakes={
            "You used the sum of the squares, and we need their mean.": 2 / total,
            "That is half the bound. It reaches the minimum in one iteration.": 4 / total,
            "Square each x before you take the mean.": 2 / x.mean() ** 2 if x.sum() else np.nan,
            "That is mean(x²). The bound is 2 divided by it.": total / 4,
        },
        limit="above",
    )


PROBLEMS = [
    Problem(derivative_by_rules, taught_in=("01", "Rules of differentiation")),
    Problem(two_steps, taught_in=("01", "Gradient descent")),
    Problem(slope_of_the_loss, taught_in=("01", "The derivative of the squared-error loss")),
    Problem(largest_rate, taught_in=("01", "The largest stable learning rate")),
]


def _descent_from_side_to_side(ax: Axes) -> str:
    x, y = arrays([1, 2, 3], [2.5, 3.5, 6.5])
    best = np.mean(x * y) / np.mean(x**2)
    rate = 1.8 / np.mean(x**2)
    path = gradient_descent(lambda w: loss_slope(w, x, y), 0.0, rate, 12)
    ax.set(xlim=(-0.5, 12.5), ylim=(-0.3, 4.3), xlabel="iteration", ylabel="weight w")
    plots.line(ax, best, 0, color=plots.GREY, linestyle="--", lw=1, label="the best weight")
    plots.path(ax, range(len(path)), path)
    first_values = ", ".join(f"{w:.1f}" for w in path[:6])
    return (
        f"The weight at each iteration, with a dashed line at the best weight, {best:.1f}. "
        f"Its first values are {first_values}, and the swings go on narrowing slowly."
    )


def _loss_with_a_plateau(ax: Axes) -> str:
    def loss(w: Vector) -> Vector:
        return 3 - 2.5 * np.exp(-((w - 4) ** 2) / 2)

    weights, starts = np.linspace(0, 7, 141), np.array([1.0, 4.8])
    ax.set(xlim=(0, 7), ylim=(0, 3.6), xlabel="weight w", ylabel="loss L")
    ax.plot(weights, loss(weights), color=plots.BLUE)
    plots.points(ax, starts, loss(starts), color=plots.RED, markersize=11)
    plots.note(ax, starts + [0, 0.3], loss(starts) + [0.3, -0.1], ["P", "Q"], size=14)
    at_p, at_q = loss(starts)
    return (
        f"A loss curve with a single dip. P is far to the left of the dip, at a loss of {at_p:.1f},"
        f" where the curve is almost level. Q is on the dip's steep right side, at {at_q:.1f}."
    )


QUESTIONS += [
    Question(
        "step_from_two_starts",
        "We run one iteration of gradient descent on this loss from the point P, and one from the "
        "point Q, with the same learning rate. From which point does w move further, and which "
        "way?",
        {
            "From P, and w increases": "The loss is higher at P, but the update never looks at "
            "the height. It uses the derivative, which is nearly zero there.",
            "From Q, and w increases": "The curve rises to the right of Q, so the derivative is "
            "positive. The update subtracts a multiple of it, so w decreases.",
            "Equally far from both, towards the dip": "The learning rate is also called the step "
            "size, but it is not the length of the step. That is the learning rate times the size "
            "of the derivative.",
            "From Q, and w decreases": "The step is proportional to the derivative, and the curve "
            "is much steeper at Q. The derivative is positive there, and we subtract it.",
        },
        right=3,
        picture=_loss_with_a_plateau,
        taught_in=("01", "Gradient descent"),
    ),
    Question(
        "halving_the_learning_rate",
        "The plot shows gradient descent training the model ŷ = wx on the squared-error loss. We "
        "halve the learning rate, and start again from the same place. What does w do now?",
        {
            "It still swings from side to side, but less widely": "To change sides, a step must "
            "overshoot. The old step went less than twice the distance to the best weight, so "
            "half of that step does not reach it.",
            "It closes in from one side, in fewer iterations": "Each iteration multiplies the gap "
            "to the best weight by 1 − αc, where α is the learning rate and c is the mean of x². "
            "In the plot that is about −0.8, so αc is 1.8. Halving α makes the multiplier 0.1.",
            "It closes in from one side, but in more iterations": "A smaller learning rate is not "
            "always slower. The old steps overshot so far that they gained little, and a step "
            "half as long lands almost on the best weight.",
            "It settles down before it reaches the best weight": "It can settle only where the "
            "derivative is zero, and for this loss that is at the best weight alone. The learning "
            "rate does not move that point.",
        },
        right=1,
        picture=_descent_from_side_to_side,
        taught_in=("01", "The largest stable learning rate"),
    ),
    Question(
        "formula_against_finite_differences",
        "Your formula for the derivative of a smooth loss L gives 6 at a certain w. At the same w, "
        "the finite difference (L(w + h) − L(w)) / h gives 12.4, 12.04 and 12.004 for h = 0.1, "
        "0.01 and 0.001. What should you conclude?",
        {
            "The formula is wrong, and may have lost a factor": "The estimates settle on 12, so "
            "that is the derivative. A formula that gives just half of it has probably lost a "
            "factor, perhaps the inner derivative in the chain rule.",
            "The estimates will reach 6 once h is small enough": "They are closing in on 12. Each "
            "smaller h changes the estimate far less than the last did.",
            "The formula is right, as it is exact and they are not": "A formula is exact only if "
            "it was derived correctly, which is what we are checking. The error in a finite "
            "difference shrinks with h, and this disagreement does not.",
            "The check has failed, as its result depends on h": "A secant's slope does depend on "
            "h. What matters is the number that it settles on as h shrinks.",
        },
        right=0,
        taught_in=("01", "Checking a derivative with a finite difference"),
    ),
    Question(
        "training_on_the_whole_mse",
        "You train ŷ = wx by gradient descent on half the mean squared error. A friend uses the "
        "whole mean squared error, with the same data, starting point and learning rate. How does "
        "your friend's problem differ from yours?",
        {
            "The best weight is twice as large, and so is the first step": "Doubling a loss "
            "stretches its graph upwards. That does not move the lowest point sideways.",
            "The best weight is the same, and so is the first step": "The best weight is the same. "
            "But doubling a function doubles its derivative, and the step is proportional to that.",
            "The best weight is the same, and the first step is twice as long": "The same w "
            "minimises both losses, but the derivative is doubled everywhere. It is just as if "
            "your friend had doubled the learning rate, so that run could even diverge.",
            "The best weight is twice as large, and the first step is the same": "It is the other "
            "way round. Doubling a loss leaves its lowest point at the same w, but doubles its "
            "derivative, and so the step.",
        },
        right=2,
        taught_in=("01", "The mean squared error"),
    ),
    Question(
        "loss_levels_off_above_zero",
        "Gradient descent trains ŷ = wx on noisy measurements, with the squared-error loss. It "
        "reaches a weight at which the derivative is zero, but the loss is still well above zero. "
        "Why is that?",
        {
            "It needs more iterations to remove the rest of the loss": "Where the derivative is "
            "zero, so is the step. More iterations would leave w exactly where it is.",
            "No line through the origin passes through every example": "A zero derivative marks "
            "this loss's minimum, so training has succeeded. The minimum value is zero only if "
            "every residual is, and noise prevents that.",
            "It is caught in a dip, and a lower one lies somewhere else": "Some losses have "
            "several dips. The squared-error loss of this model is a parabola, which has only one.",
            "The learning rate is too large for it to reach the very bottom": "Too large a "
            "learning rate leaves w jumping between places where the curve slopes. Here the "
            "derivative is zero, so w is at the very bottom already.",
        },
        right=1,
        taught_in=("01", "Training the model"),
    ),
    Question(
        "what_the_minimum_guarantees",
        "Gradient descent has found the exact minimum of a model's squared-error loss on its "
        "training set. A student says: “So no other values of the parameters could predict new "
        "examples better.” Is that true?",
        {
            "True: the minimum of the loss is also the minimum of the RMSE": "It is the minimum of "
            "the RMSE on the training set. The RMSE on new examples is a different function.",
            "True, provided that the learning rate was small enough": "The learning rate decides "
            "whether we reach the minimum, and we have. It says nothing about new examples.",
            "False, unless the loss at that minimum is exactly zero": "A loss of zero would be no "
            "guarantee either. A flexible model can pass through every training example, and "
            "predict new ones very badly.",
            "False: the parameters also fit chance variations in the training set": "New examples "
            "do not share those variations, so other values may predict them better. Only "
            "held-out examples can show how well a model generalises.",
        },
        right=3,
        taught_in=("00", "Underfitting, overfitting and generalisation"),
    ),
]

DERIVATIONS = [
    Derivation(
        "descent_for_braking_distance",
        [
            "A car's braking distance $y$ grows with the square of its speed $x$, so we fit the "
            r"model $\hat y = wx^2$. This time the loss $L$ is the whole mean squared error, with "
            "no ½. For which learning rates does gradient descent converge? We start with the "
            "squared residual of a single example:"
            "\n\n"
            r"$$\ell(w) = (wx^2 - y)^2$$",
            Worked(
                r"Find the derivative, $\ell'(w)$.",
                answer=lambda w, x, y: 2 * (w * x**2 - y) * x**2,
                variables={"w": (-2, 2), "x": (0.5, 3), "y": (0.5, 3)},
                working=[
                    "By the chain rule, we differentiate the square, and multiply by the "
                    "derivative of the inner function, which is $x^2$."
                    "\n\n"
                    r"$$\ell'(w) = 2\,(wx^2 - y)\,x^2$$"
                ],
                mistakes={
                    "The chain rule also multiplies by the inner function's derivative.": (
                        lambda w, x, y: 2 * (w * x**2 - y)
                    ),
                    "This loss has no ½ to cancel the 2 that comes from the square.": (
                        lambda w, x, y: (w * x**2 - y) * x**2
                    ),
                    "You differentiated with respect to x. Only w varies, so x² is a constant.": (
                        lambda w, x, y: 2 * (w * x**2 - y) * 2 * w * x
                    ),
                    "In this model w multiplies x², so the inner derivative is x², and not x.": (
                        lambda w, x, y: 2 * (w * x**2 - y) * x
                    ),
                },
            ),
            Question(
                "braking_mean_of_derivatives",
                "L is the mean of the examples' squared residuals. Why is its derivative the mean "
                "of their derivatives?",
                {
                    "By the chain rule": "That is for one function inside another, and we used it "
                    "on the square. A mean only adds terms up and divides by a constant.",
                    "By the sum and multiple rules": "A mean is a sum times a constant. We may "
                    "differentiate a sum term by term, and the constant stays as it is.",
                    "Because the noise averages to zero": "The step assumes nothing about the "
                    "data. It would hold for any targets at all.",
                },
                right=1,
            ),
            Worked(
                "Write $q$ for the mean of $x^4$ over the examples, and $m$ for the mean of "
                "$x^2 y$. Find $L'(w)$.",
                answer=lambda w, q, m: 2 * (q * w - m),
                variables={"w": (-2, 2), "q": (0.5, 3), "m": (0.5, 3)},
                working=[
                    r"Multiplying out gives $\ell'(w) = 2wx^4 - 2x^2 y$. Now average each term."
                    "\n\n"
                    r"$$L'(w) = 2\,(qw - m)$$"
                ],
                mistakes={
                    "The factor of 2 multiplies both terms.": lambda w, q, m: 2 * q * w - m,
                    "Averaging does not remove the factor of 2.": lambda w, q, m: q * w - m,
                    "The residual is prediction minus target, and you have the reverse.": (
                        lambda w, q, m: 2 * (m - q * w)
                    ),
                },
            ),
            "The derivative is zero at the best weight, so $w^* = m / q$.",
            Worked(
                r"One iteration, with the learning rate $\alpha$, takes $w$ to $w_\text{new}$. By "
                "what number does it multiply $w - w^*$?",
                answer=lambda α, q: 1 - 2 * α * q,
                variables={"α": (0.1, 1), "q": (0.5, 3)},
                synonyms={"α": ["a"]},
                working=[
                    r"Since $m = qw^*$, the derivative is $2q\,(w - w^*)$. The update subtracts "
                    r"$\alpha$ times that, and we take out the common factor."
                    "\n\n"
                    r"$$w_\text{new} - w^* = (1 - 2\alpha q)(w - w^*)$$"
                ],
                mistakes={
                    "This loss has no ½, so its derivative keeps a factor of 2.": (
                        lambda α, q: 1 - α * q
                    ),
                    "Gradient descent subtracts the step.": lambda α, q: 1 + 2 * α * q,
                    "That is the fraction of the gap that the step removes. What is left?": (
                        lambda α, q: 2 * α * q
                    ),
                },
            ),
            Worked(
                "Gradient descent diverges above a certain learning rate. Find that rate, in "
                "terms of $q$.",
                answer=lambda q: 1 / q,
                variables={"q": (0.5, 3)},
                working=[
                    "The multiplier is always below 1. To converge we also need "
                    r"$1 - 2\alpha q > -1$, which rearranges to"
                    "\n\n"
                    r"$$\alpha < \frac{1}{q}$$"
                ],
                mistakes={
                    "That is the bound for a loss with a ½ in it.": lambda q: 2 / q,
                    "There the multiplier is 0. Divergence begins where it is −1.": (
                        lambda q: 1 / (2 * q)
                    ),
                },
            ),
            "So the bound is the reciprocal of the mean of $x^4$. Dropping the ½ has halved it, "
            "and squaring the feature has made it far more sensitive to the units. If every speed "
            "is doubled, the learning rate must be 16 times smaller.",
        ],
    )
]
