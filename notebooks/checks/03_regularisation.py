"""The exercises, predictions and problems of lesson 03."""

from random import Random

import numpy as np

from lecturelib import losses
from lecturelib.arrays import Array, Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked
from lecturelib.losses import squared_error_gradient

from ._cases import arrays, regression
from ._working import (
    added,
    distinct,
    equals,
    listed,
    num,
    table,
    term,
)


def _weights(theta: Array) -> Array:
    return np.append(0, theta[1:])


def ridge_gradient(theta: Vector, X: Matrix, y: Vector, lam: float) -> Vector:
    # The derivative of λw² is 2λw. The bias is not penalised, so its entry is 0.
    penalty_gradient = 2 * lam * theta
    penalty_gradient[0] = 0
    return losses.squared_error_gradient(theta, X, y) + penalty_gradient


def soft_threshold(w: Vector, amount: float) -> Vector:
    # Reduce the absolute value, stopping at 0, then restore the sign: no weight can cross zero.
    return np.sign(w) * np.maximum(np.abs(w) - amount, 0)


def best_lambda(lams: Vector, errors: Matrix) -> float:
    # A row is one λ. Averaging along it keeps one lucky fold from deciding.
    return lams[np.argmin(errors.mean(axis=1))]


EXERCISES = [
    Exercise(
        ridge_gradient,
        hints=[
            "Start from `losses.squared_error_gradient(theta, X, y)`, and add the gradient of "
            "the penalty.",
            "The penalty's gradient is 2λ times each weight. Make that array from `theta`, then "
            "set its entry 0, which belongs to the bias, to zero.",
        ],
        cases=[(*case, lam) for case, lam in zip(regression(), (0.25, 0.3, 2.0, 0.7))],
        steps={
            "the training error's gradient": lambda *case: losses.squared_error_gradient(*case[:3]),
            "the penalty's gradient": lambda theta, X, y, lam: np.r_[0, 2 * lam * theta[1:]],
        },
        mistakes=[
            Mistake(
                "penalised bias",
                "The weights are right, but you penalise the bias too. Add nothing to entry 0.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) + 2 * lam * t,
            ),
            Mistake(
                "lost two",
                "The penalty's gradient lacks a factor of 2: the derivative of λw² is 2λw.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) + lam * _weights(t),
            ),
            Mistake(
                "penalised bias and lost two",
                "The derivative of λw² is 2λw. Also, the bias, entry 0, must have no penalty.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) + lam * t,
            ),
            Mistake(
                "penalty subtracted",
                "The penalty's gradient has the wrong sign, so it would make the weights grow.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) - 2 * lam * _weights(t),
            ),
            Mistake(
                "penalty averaged",
                "The penalty is divided by N. Only the training error is a mean over examples.",
                lambda t, X, y, lam: (
                    squared_error_gradient(t, X, y) + 2 * lam * _weights(t) / len(y)
                ),
            ),
            Mistake(
                "sum for mean",
                "The penalty is right, but the error's gradient is a sum. Divide that part by N.",
                lambda t, X, y, lam: (
                    len(y) * squared_error_gradient(t, X, y) + 2 * lam * _weights(t)
                ),
            ),
            Mistake(
                "penalty for slope",
                "You add the penalty itself, λΣw². The gradient needs its derivative.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) + lam * np.sum(t[1:] ** 2),
            ),
            Mistake(
                "bias frozen",
                "Your partial derivative for the bias is 0, so the bias would never change. Set "
                "only the penalty's part of it to zero.",
                lambda t, X, y, lam: _weights(squared_error_gradient(t, X, y) + 2 * lam * t),
            ),
            Mistake(
                "no penalty",
                "That is the gradient of the training error alone. Add the penalty's gradient.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y),
            ),
            Mistake(
                "penalty subtracted, penalised bias and lost two",
                "Three things are wrong with the penalty's gradient. Its sign would make the "
                "weights grow, it lacks the 2 that comes from differentiating a square, and it "
                "penalises the bias.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) - lam * t,
            ),
            Mistake(
                "penalty subtracted and penalised bias",
                "The penalty's gradient has the wrong sign, so it would make the weights grow. "
                "Also, the bias, entry 0, must have no penalty.",
                lambda t, X, y, lam: squared_error_gradient(t, X, y) - 2 * lam * t,
            ),
        ],
    ),
    Exercise(
        soft_threshold,
        hints=[
            "Deal with the absolute value and the sign separately: `np.abs(w)` and `np.sign(w)`.",
            "Subtract `amount` from the absolute value, stop at zero with `np.maximum(…, 0)`, then "
            "put the sign back.",
        ],
        cases=[(*arrays([3, -2, 0.5]), 1.0), (*arrays([-0.2, 0, 0.3, -4, 0.4, -0.8]), 0.3)],
        steps={
            "each weight's size": lambda w, amount: np.abs(w),
            "each size, shrunk no further than 0": lambda w, amount: np.maximum(
                np.abs(w) - amount, 0
            ),
            "each weight's sign": lambda w, amount: np.sign(w),
        },
        mistakes=[
            Mistake(
                "overshoots zero",
                "A small weight moves past zero and changes sign. It must stop at 0.",
                lambda w, amount: w - amount * np.sign(w),
            ),
            Mistake(
                "hard threshold",
                "Small weights become 0, good, but the others must shrink by `amount` too.",
                lambda w, amount: w * (np.abs(w) > amount),
                lambda w, amount: w * (np.abs(w) >= amount),
            ),
            Mistake(
                "max for maximum",
                "Every non-zero weight comes out with the size that belongs to the largest. If you "
                "used `np.max`, that finds the largest entry. To compare entry by entry, use "
                "`np.maximum`.",
                lambda w, amount: np.sign(w) * np.max(np.abs(w) - amount),
            ),
            Mistake(
                "lost sign",
                "Negative weights come out wrong. Shrink each weight's size, and put the sign back "
                "afterwards.",
                lambda w, amount: np.maximum(np.abs(w) - amount, 0),
                lambda w, amount: np.maximum(w - amount, 0),
                lambda w, amount: np.where(np.abs(w) > amount, w - amount, 0),
            ),
            Mistake(
                "capped",
                "You cap each weight at `amount`, which is the part to take away. Move each "
                "weight towards 0 by `amount`.",
                lambda w, amount: np.clip(w, -amount, amount),
            ),
            Mistake(
                "scaled",
                "You shrink each weight in proportion to its size, as ridge does. Take the same "
                "`amount` off every size.",
                lambda w, amount: w * (1 - amount),
                lambda w, amount: w / (1 + amount),
            ),
            Mistake(
                "weight for sign",
                "Each shrunken size is multiplied by the whole weight. Only the weight's sign "
                "should be put back.",
                lambda w, amount: w * np.maximum(np.abs(w) - amount, 0),
            ),
            Mistake(
                "subtracted inside",
                "`amount` is subtracted before the absolute value is taken, so negative weights "
                "grow in size. Find each weight's size first, and then shrink it, stopping at 0.",
                lambda w, amount: np.sign(w) * np.abs(w - amount),
                lambda w, amount: np.abs(w - amount),
            ),
        ],
    ),
    Exercise(
        best_lambda,
        hints=[
            "`errors.mean(axis=1)` averages along each row, giving one number for each λ.",
            "`np.argmin` gives the position of the smallest. Use that position to index `lams`.",
        ],
        cases=[
            arrays([0.01, 0.1, 1], [[9, 1], [4, 3], [5, 8]]),
            arrays([0.5, 2, 8, 32], [[7, 7, 7], [1, 9, 9], [6, 5, 6], [8, 2, 3]]),
            arrays([3, 30], [[2, 2, 2, 3], [1, 4, 4, 4]]),
            arrays([0.1, 1, 10], [[0.4, 0.3], [0.2, 0.1], [0.3, 0.4]]),
            arrays([1, 2, 4, 8], [[9, 9], [1, 9], [0.1, 12], [6, 5]]),
        ],
        steps={
            "each λ's mean error": lambda lams, errors: errors.mean(axis=1),
            "the position of the lowest mean": lambda lams, errors: errors.mean(axis=1).argmin(),
        },
        mistakes=[
            Mistake(
                "position for value",
                "That is the position of the best λ. Look it up in `lams`.",
                lambda lams, errors: errors.mean(axis=1).argmin(),
            ),
            Mistake(
                "error for lambda",
                "That is the lowest error. Return the λ that achieved it.",
                lambda lams, errors: errors.mean(axis=1).min(),
            ),
            Mistake(
                "largest error",
                "That λ has the largest error. We want the smallest.",
                lambda lams, errors: lams[errors.mean(axis=1).argmax()],
            ),
            Mistake(
                "luckiest fold",
                "That λ has the lowest error on a single fold, which may be luck. Average each row "
                "first.",
                lambda lams, errors: lams[errors.min(axis=1).argmin()],
            ),
            Mistake(
                "wrong axis",
                "You average down the columns, which compares folds. Average along each row.",
                lambda lams, errors: lams[errors.mean(axis=0).argmin()],
            ),
            Mistake(
                "mean of the winners",
                "You average the λs that win each fold. Average each λ's errors, and then choose "
                "one λ.",
                lambda lams, errors: np.mean(np.asarray(lams)[errors.argmin(axis=0)]),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "training_error",
        "We raise the degree from 1 to 12, fitting by least squares each time. What does the "
        "training error do?",
        {
            "It never rises": "A higher degree can always copy the last curve, by giving the new "
            "power a weight of 0. So it can only do as well or better.",
            "It falls, then rises": "The validation error usually does that. But a larger "
            "hypothesis space can never make the best fit to the training set worse.",
            "It stops changing once the degree is right": "It would if the targets lay exactly on "
            "a polynomial. But they are noisy, and each new power can fit a little more noise.",
        },
        right=0,
    ),
    Question(
        "huge_penalty",
        "We make λ enormous. What does the fitted curve become?",
        {
            "A flat line at the mean of y": "Every weight shrinks almost to 0. The bias is not "
            "penalised, so it takes the best constant value, which is the mean.",
            "The line y = 0": "It would if the bias were penalised too, but we penalise only the "
            "weights.",
            "The best sloping straight line": "The slope of a line is the weight of x, and that "
            "is penalised just like the weights of the higher powers.",
        },
        right=0,
    ),
    Question(
        "which_reaches_zero",
        "With no penalty, a weight would be 1. We add a penalty and keep raising λ. Which "
        "penalty drives the weight to exactly 0?",
        {
            "The ridge penalty, λw²": "Its derivative is 2λw, which approaches 0 as w does. "
            "A tiny enough step up from 0 lowers the error by more than it raises the penalty.",
            "The lasso penalty, λ|w|": "Its derivative is λ for every positive w, however small. "
            "So if λ is large enough, any step away from 0 raises the penalty by more than it "
            "lowers the error.",
            "Both of them": "Both bring the weight close to 0. But the derivative of one penalty "
            "approaches 0 there, and the derivative of the other does not.",
        },
        right=1,
    ),
]


def penalised_step(rng: Random) -> Worked:
    theta, gradient = distinct(rng, -4, 6, 2), distinct(rng, -5, 5, 2)
    lam, rate = rng.choice([0.5, 1.5, 2]), rng.choice([0.1, 0.2])
    penalty = 2 * lam * theta * [0, 1]
    total = gradient + penalty
    b, w = theta - rate * total
    return Worked(
        f"At $(b, w) = {listed(theta)}$, the squared-error loss alone has gradient "
        f"${listed(gradient)}$. "
        rf"Add the ridge penalty $\lambda w^2$ with $\lambda = {lam}$, and do one iteration "
        rf"of gradient descent with $\alpha = {rate}$.",
        answer={"new b": b, "new w": w},
        working=[
            "The penalty's derivative with respect to $w$ is "
            rf"$2 \lambda w = 2 \times {lam} \times {term(theta[1])} = "
            f"{num(penalty[1])}$. The bias is not penalised.",
            f"So the gradient of the ridge loss is ${listed(total)}$.",
            rf"The bias moves to ${theta[0]} - {rate} \times {term(total[0])} = {num(b)}$.",
            rf"The weight moves to ${theta[1]} - {rate} \times {term(total[1])} = {num(w)}$.",
        ],
        mistakes={
            "You penalised the bias too.": theta - rate * (gradient + 2 * lam * theta),
            "The derivative of λw² is 2λw, not λw.": theta - rate * (gradient + penalty / 2),
            "The penalty is left out.": theta - rate * gradient,
            "Add the penalty's derivative, don't subtract it.": theta - rate * (gradient - penalty),
            "That raises the loss. Subtract α times the gradient.": theta + rate * total,
        },
        synonyms={"new b": ["intercept", "θ₀"], "new w": ["slope", "θ₁"]},
    )


def shrink_the_weights(rng: Random) -> Worked:
    rate, lam = rng.choice([0.1, 0.2]), rng.choice([2, 3, 4])
    small = rng.choice([-0.15, -0.1, 0.1, 0.15])
    w = np.array(rng.sample([rng.randint(9, 30) / 10, -rng.randint(9, 30) / 10, small], 3))
    amount = rate * lam
    new = soft_threshold(w, amount)
    return Worked(
        rf"A gradient descent step on the squared-error loss alone, with $\alpha = {rate}$, "
        "has left the weights at "
        rf"${listed(w)}$. Finish the lasso's iteration, for $\lambda = {lam}$, by "
        "soft-thresholding.",
        answer=dict(zip(["w₁", "w₂", "w₃"], new)),
        working=[
            r"The penalty's derivative has size $\lambda$, so a step on it moves a weight by "
            rf"$\alpha \lambda = {rate} \times {lam} = {num(amount)}$, towards zero.",
            f"The positive weight falls to ${num(w.max())} - {num(amount)} = {num(new.max())}$.",
            f"The negative one rises to ${num(w.min())} + {num(amount)} = {num(new.min())}$.",
            f"The one at ${small}$ would be carried past zero, so it stops at exactly 0.",
        ],
        mistakes={
            "You shrank the weights by λ. Shrink them by αλ.": soft_threshold(w, lam),
            "Unlike λw², λ|w| has no 2 in its derivative.": soft_threshold(w, 2 * amount),
            "The small weight was carried past zero. It stops at 0.": w - amount * np.sign(w),
            "The small weight is right, but the others shrink too.": w * (new != 0),
            "A negative weight shrinks by moving up.": (w - amount) * (new != 0),
        },
    )


def choose_from_folds(rng: Random) -> Worked | None:
    lams = np.array([0.01, 0.1, 1, 10])
    errors = np.array([rng.choices(range(2, 13), k=3) for _ in lams])
    means = errors.mean(axis=1)
    best, lucky, worst = means.argmin(), errors.min(axis=1).argmin(), means.argmax()
    if best in (0, 3, lucky) or np.sum(means == means[best]) > 1:
        return None
    folds = {f"fold {name}": column for name, column in zip("ABC", errors.T)}
    return Worked(
        r"Cross-validation gave these validation errors. Choose $\lambda$, and give its mean "
        "validation error." + table({r"$\lambda$": lams, **folds}),
        answer={"λ": lams[best], "mean error": means[best]},
        working=[
            *(
                rf"For $\lambda = {num(lam)}$, the mean is $({added(row)}) / 3 {equals(mean)}$."
                for lam, row, mean in zip(lams, errors, means)
            ),
            rf"The lowest mean is at $\lambda = {num(lams[best])}$. A low error on a single fold "
            "may be mere luck.",
        ],
        mistakes={
            "You chose by one lucky fold. Average the folds first.": [lams[lucky], errors.min()],
            "That λ is best on one fold, but not on average.": [lams[lucky], means[lucky]],
            "λ is right, but that is the sum of its errors.": [lams[best], 3 * means[best]],
            "That is the worst λ. These are errors, so low is good.": [lams[worst], means[worst]],
        },
        synonyms={"λ": ["penalty"], "mean error": ["MSE", "CV"]},
    )


PROBLEMS = [Problem(penalised_step), Problem(shrink_the_weights), Problem(choose_from_folds)]
