"""The exercises, predictions and problems of lesson 01."""

from collections.abc import Callable
from random import Random

import numpy as np

from lecturelib.arrays import Vector
from lecturelib.descent import gradient_descent
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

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
    x = np.sort(distinct(rng, -3, 5, 4))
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
    Problem(derivative_by_rules),
    Problem(two_steps),
    Problem(slope_of_the_loss),
    Problem(largest_rate),
]
