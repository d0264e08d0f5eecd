"""The exercises, questions, problems and derivation of lesson 03."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import features, fit, losses, plots
from lecturelib.arrays import Array, Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked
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


PROBLEMS = [
    Problem(penalised_step, taught_in=("03", "Weight decay")),
    Problem(shrink_the_weights, taught_in=("03", "Fitting the lasso")),
    Problem(choose_from_folds, taught_in=("03", "The steps of k-fold cross-validation")),
]


def _errors_against_the_strength(ax: Axes) -> str:
    rng = np.random.default_rng(5)
    X = features.add_bias(rng.normal(size=(330, 24)))
    y = X @ rng.normal(size=25) + rng.normal(0, 2.5, size=330)
    strengths = np.geomspace(0.0001, 100, 25)
    fits = [fit.ridge(X[:30], y[:30], lam) for lam in strengths]
    training = [losses.squared_error(theta, X[:30], y[:30]) for theta in fits]
    held_out = [losses.squared_error(theta, X[30:], y[30:]) for theta in fits]
    marked, top = 21, 1.15 * max(held_out)
    ax.set(xscale="log", ylim=(0, top), xlabel="regularisation strength λ", ylabel="error")
    ax.set_xticks([0.0001, 0.01, 1, 100])
    ax.plot(strengths, training, color=plots.BLUE, label="training")
    ax.plot(strengths, held_out, color=plots.ORANGE, linestyle="--", label="validation")
    ax.plot([strengths[marked]] * 2, [0, top], ":", color=plots.INK, lw=1.5, label="our λ")
    return (
        "Two errors against λ. As λ grows, the training error rises all the way. The validation "
        f"error stays above it, falling to {min(held_out):.0f} and then rising. Our λ is well "
        f"beyond that dip, where the errors are {training[marked]:.0f} and {held_out[marked]:.0f}."
    )


def _weights_against_the_strength(ax: Axes) -> str:
    rng = np.random.default_rng(1)
    first, third, difference, noise = rng.normal(size=(4, 60))
    columns = np.column_stack([first, first + 0.4 * difference, third])
    X = features.add_bias(features.standardise(columns))
    y = X @ [0, 3.5, -0.9, 1.5] + 0.3 * noise
    strengths = np.geomspace(0.003, 10, 50)
    weights = np.array([fit.lasso(X, y, lam)[1:] for lam in strengths]).T
    ax.set(xscale="log", xlabel="regularisation strength λ", ylabel="weight")
    sentences = ["Three weights against λ."]
    for name, path, style in zip(["x₁", "x₂", "x₃"], weights, ["-", "--", "-."]):
        ax.plot(strengths, path, linestyle=style, label=name)
        sentences.append(
            f"The weight of {name} starts at {path[0]:.1f}, and is zero from about "
            f"λ = {strengths[path == 0][0]:.1g} onwards."
        )
    plots.line(ax, 0, 0, color=plots.GREY, lw=0.8, zorder=1)
    return " ".join(sentences)


QUESTIONS += [
    Question(
        "diagnosis_at_the_marked_strength",
        "The plot shows the training and validation errors of ridge regression against the "
        "regularisation strength λ. What is wrong with the model at our λ, and what should we do?",
        {
            "It overfits, so we should raise λ": "The validation error is high, but so is the "
            "training error, and an overfitted model does well on its training set. A larger λ "
            "would raise both.",
            "It underfits, so we should lower λ": "Both errors are high, because the penalty has "
            "shrunk the weights too far. Lower λ until the validation error is at its least.",
            "It underfits, so we should raise λ": "It does underfit. But a larger λ shrinks the "
            "weights further, and makes the model simpler still.",
            "It overfits, so we should lower λ": "A lower λ would help, but not for that reason. "
            "Against the degree, overfitting is on the right of the plot. Against λ it is on the "
            "left, where the penalty is weak.",
        },
        right=1,
        picture=_errors_against_the_strength,
        taught_in=("03", "Regularisation and ridge regression"),
    ),
    Question(
        "reading_a_regularisation_path",
        "The plot shows the fitted weights of three standardised features against the "
        "regularisation strength λ. Which penalty was used, and what can we conclude about x₂?",
        {
            "Ridge, and x₂ is unrelated to the target": "Ridge brings weights ever nearer to zero, "
            "but does not hold them at exactly zero. Nor does a zero weight show that a feature is "
            "unrelated to the target.",
            "Ridge, and x₂ adds little to the other features": "It does add little. But these "
            "weights hit zero at different values of λ and stay there, which ridge's do not.",
            "The lasso, and x₂ is unrelated to the target": "It is the lasso. But a dropped "
            "feature is only one that adds little to the others, which may carry the same "
            "information.",
            "The lasso, and x₂ adds little to the other features": "Only the lasso holds weights "
            "at exactly zero, and a small λ is enough to drop x₂. In these data x₂ is strongly "
            "correlated with the target, but it is nearly a copy of x₁, so the lasso can do "
            "without it.",
        },
        right=3,
        picture=_weights_against_the_strength,
        taught_in=("03", "The regularisation path"),
    ),
    Question(
        "lasso_by_plain_descent",
        "A student fits the lasso by plain gradient descent, with a small fixed learning rate, "
        "using λ sign(w) as the derivative of the penalty λ|w|. One weight starts away from zero, "
        "and its best value is exactly zero. What should we expect it to do?",
        {
            "Reach zero exactly, and stay there": "The minimum is there, but a step is very "
            "unlikely to land on it. It takes soft-thresholding to stop a weight at zero.",
            "Shrink by a fixed fraction each time, and never change sign": "That is the effect of "
            "the ridge penalty, whose derivative shrinks with the weight. This penalty's "
            "derivative keeps its size all the way to zero.",
            "Come close to zero, and keep stepping across it": "The penalty's derivative has size "
            "λ however small the weight is, so the steps don't die away. Proximal gradient descent "
            "cures this by stopping the weight at zero.",
            "Diverge, as the penalty has no derivative at zero": "The corner stops the weight from "
            "settling. But on each side of it the step is small and heads back towards zero, so "
            "the weight stays close.",
        },
        right=2,
        taught_in=("03", "Fitting the lasso"),
    ),
    Question(
        "ridge_in_new_units",
        "Ridge regression, with a bias and a fixed positive λ, predicts a car's fuel economy from "
        "its mass in kilograms, which is not standardised. We give the mass in tonnes instead, so "
        "that its values are smaller, and fit again with the same λ. What happens to the "
        "predictions?",
        {
            "They move towards the mean target": "The same predictions would now need a much "
            "larger weight, which the penalty punishes far more. So the line is flatter. This is "
            "why we standardise before we penalise.",
            "They stay exactly the same as they were": "They would with no penalty, as the weight "
            "would just grow to suit the units. But the penalty depends on the weight's size.",
            "They move towards the least-squares line": "That would need a weaker penalty. Smaller "
            "values of a feature need a larger weight, so the penalty has more effect.",
            "They all move towards a value of zero": "It is the weight that is shrunk. The bias is "
            "not penalised, so the mean prediction is still the mean target.",
        },
        right=0,
        taught_in=("03", "Ridge regression on real data"),
    ),
    Question(
        "reporting_the_winning_error",
        "A student fits a model to a training set with each of many values of λ, and measures each "
        "fit on one held-out set. She picks the λ with the lowest error there, and reports that "
        "error as what to expect on new examples. Is it a fair estimate?",
        {
            "Yes: the held-out examples played no part in fitting the weights": "They did not fit "
            "the weights, but they chose λ. Any choice that they influence makes their error look "
            "better than it should.",
            "Yes, so long as she tried a wide enough range of values of λ": "Trying more values "
            "only gives luck more chances to make one of them look good.",
            "No: it tends to be too high, as the penalty adds to the error": "The penalty is used "
            "only in training. A held-out error measures the predictions alone.",
            "No: it tends to be too low, as the winner was partly lucky": "The chosen λ suits the "
            "chance features of that set, which has served as a validation set. A fair estimate "
            "needs a test set that has influenced no choice.",
        },
        right=3,
        taught_in=("03", "Why we need a test set"),
    ),
    Question(
        "same_rate_with_a_penalty",
        "Gradient descent converges on the loss ½(w − 3)² with a learning rate of 0.5. We add the "
        "ridge penalty 2w², and start again from w = 0 with the same learning rate. What does w "
        "do?",
        {
            "It converges to 3, as it did before": "The penalty moves the minimum towards zero. It "
            "also changes the derivative, and so which learning rates are stable.",
            "It swings ever further from the minimum": "The derivative is now 5w − 3, so each "
            "iteration multiplies the gap to the minimum by 1 − 0.5 × 5 = −1.5. A penalty makes "
            "the loss curve more sharply, and so can call for a smaller learning rate.",
            "It converges to a value between 0 and 3": "The minimum is there, at 0.6, but these "
            "steps are too long to settle on it. Work out the first two: w goes to 1.5, and then "
            "to −0.75.",
            "It stays at 0, where the penalty holds it": "The penalty's derivative is zero there, "
            "so it holds nothing. The rest of the loss still slopes, and w moves.",
        },
        right=1,
        taught_in=("01", "Convergence and divergence"),
    ),
]

_STRENGTHS = {"λ": (0.1, 1), "μ": (0.2, 2)}

DERIVATIONS = [
    Derivation(
        "elastic_net_on_one_weight",
        [
            "The elastic net uses both penalties at once. Does it shrink a weight as ridge does, "
            "or set it to zero as the lasso does? Take a single weight, whose least-squares value "
            r"is $a$. Give the lasso's penalty the strength $\lambda$, and ridge's the strength "
            r"$\mu$ (mu), both positive. We want the minimum of"
            "\n\n"
            r"$$L(w) = \tfrac12 (w - a)^2 + \lambda |w| + \mu w^2$$",
            Worked(
                "Find the derivative, $L'(w)$, where $w$ is positive.",
                answer=lambda w, a, λ, μ: w - a + λ + 2 * μ * w,
                variables={"w": (0.2, 3), "a": (-3, 3), **_STRENGTHS},
                working=[
                    "A positive weight is its own absolute value, so the middle term has the "
                    r"derivative $\lambda$."
                    "\n\n"
                    r"$$L'(w) = (w - a) + \lambda + 2\mu w$$"
                ],
                mistakes={
                    "The derivative of μw² is 2μw.": lambda w, a, λ, μ: w - a + λ + μ * w,
                    "For a positive weight λ|w| is λw, whose derivative has no w in it.": (
                        lambda w, a, λ, μ: w - a + λ * w + 2 * μ * w
                    ),
                    "In the first term, the ½ cancels the 2 from the square.": (
                        lambda w, a, λ, μ: 2 * (w - a) + λ + 2 * μ * w
                    ),
                },
            ),
            Worked(
                "Suppose that the minimum is at a positive $w$. Find that $w$.",
                answer=lambda a, λ, μ: (a - λ) / (1 + 2 * μ),
                variables={"a": (1.5, 4), **_STRENGTHS},
                working=[
                    "Set the derivative to zero, collect the terms in $w$, and divide."
                    "\n\n"
                    r"$$w = \frac{a - \lambda}{1 + 2\mu}$$"
                    "\n\n"
                    r"This is positive, as we supposed, only if $a > \lambda$."
                ],
                mistakes={
                    "λ changes sign when it moves to the other side of the equation.": (
                        lambda a, λ, μ: (a + λ) / (1 + 2 * μ)
                    ),
                    "The division applies to λ as well as to a.": (
                        lambda a, λ, μ: a / (1 + 2 * μ) - λ
                    ),
                    "Two terms have w in them. Collect both before you divide.": (
                        lambda a, λ, μ: (a - λ) / (2 * μ)
                    ),
                },
            ),
            Worked(
                "Now suppose that the minimum is at a negative $w$. Differentiate again, and find "
                "that $w$.",
                answer=lambda a, λ, μ: (a + λ) / (1 + 2 * μ),
                variables={"a": (-4, -1.5), **_STRENGTHS},
                working=[
                    r"Now $|w| = -w$, so the derivative is $w - a - \lambda + 2\mu w$. It is zero "
                    "at"
                    "\n\n"
                    r"$$w = \frac{a + \lambda}{1 + 2\mu}$$"
                    "\n\n"
                    r"This is negative only if $a < -\lambda$."
                ],
                mistakes={
                    "For a negative weight, the derivative of λ|w| is −λ.": (
                        lambda a, λ, μ: (a - λ) / (1 + 2 * μ)
                    ),
                    "The derivative of μw² is 2μw on both sides of zero.": (
                        lambda a, λ, μ: (a + λ) / (1 - 2 * μ)
                    ),
                    "Only the derivative of λ|w| changes sign. The rest is as it was.": (
                        lambda a, λ, μ: (λ - a) / (1 + 2 * μ)
                    ),
                },
            ),
            Question(
                "elastic_net_remaining_case",
                "That leaves the case in which a lies between −λ and λ. Why is the minimum then at "
                "w = 0?",
                {
                    "The loss rises on both sides of that point": "The derivative is positive for "
                    "every positive w, and negative for every negative w. So the corner between "
                    "them is the lowest point.",
                    "The derivative of the loss is zero at that point": "The loss has a corner "
                    "there, so it has no derivative there at all.",
                    "Both penalties vanish at that point": "They do so whatever a is. Yet for a "
                    "large a the minimum is elsewhere, because the training error counts too.",
                },
                right=0,
            ),
            r"So the elastic net does both. It soft-thresholds $a$ by $\lambda$, as the lasso "
            r"does, and then divides by $1 + 2\mu$, as ridge does. Whether the weight is exactly "
            "zero depends on the lasso's penalty alone.",
        ],
    )
]
