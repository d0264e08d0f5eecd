"""The exercises, questions, problems and derivation of lesson 12."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib import features, fit, plots
from lecturelib.arrays import Integers, Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays
from ._working import added, distinct, equals, listed, num, squares, term


def bias_and_variance(fits: Matrix, truth: Vector) -> Vector:
    # The bias compares the mean fit with the true values. The variance compares each fit with it.
    mean = fits.mean(axis=0)
    bias_squared = np.mean((mean - truth) ** 2)
    variance = np.mean((fits - mean) ** 2)
    return np.array([bias_squared, variance])


def bootstrap_sample(rows: Integers, rng: np.random.Generator) -> Integers:
    # Every position is drawn afresh from all of them, which is sampling with replacement.
    positions = rng.integers(0, len(rows), size=len(rows))
    return rows[positions]


def middle_interval(values: Vector, share: float) -> Vector:
    # What is left out is split equally between the two ends.
    tail = (1 - share) / 2
    return np.quantile(values, [tail, 1 - tail])


def _with_bias(wrong: Callable) -> Callable:
    return lambda fits, truth: np.array([wrong(fits, truth), bias_and_variance(fits, truth)[1]])


def _with_variance(wrong: Callable) -> Callable:
    return lambda fits, truth: np.array([bias_and_variance(fits, truth)[0], wrong(fits, truth)])


_SHUFFLED = Mistake(
    "only shuffled",
    "No row ever appears twice, so every refit would be the same. Sample with replacement.",
    lambda rows, rng: rng.permutation(rows),
)
_POSITIONS = Mistake(
    "positions for rows",
    "Some of those numbers are not in `rows`. If they are positions in it, look them up with "
    "`rows[positions]`.",
    lambda rows, rng: rng.integers(0, len(rows), size=len(rows)),
)
_NEVER_DRAWN = Mistake(
    "a row never drawn",
    "Some row is never drawn, and each must have its chance. If you use `rng.integers(0, n)`, it "
    "includes 0, and already stops short of n.",
    lambda rows, rng: rng.choice(rows[:-1], len(rows)),
    lambda rows, rng: rng.choice(rows[1:], len(rows)),
)
_ALWAYS_THE_SAME = Mistake(
    "not random",
    "Every call gives the same sample. Draw with the `rng` that you are given.",
    lambda rows, rng: bootstrap_sample(rows, np.random.default_rng(0)),
)


def _seen(mistake: Mistake) -> Mistake:
    """A copy to raise, so that no traceback builds up on the listed one."""
    return Mistake(mistake.name, mistake.message)


def _size(function: Callable, rows: Integers, rng: np.random.Generator) -> Any:
    """How many rows a sample holds, once many samples have been looked over."""
    twin = deepcopy(rng)
    samples = [function(rows, rng) for _ in range(60)]
    if samples[0] is None or samples[0] is ...:
        return samples[0]
    if any(np.shape(sample) != rows.shape for sample in samples):
        raise Mistake(
            "wrong size",
            "Return one array, with the same shape as `rows`. Keep any repeated entries.",
        )
    drawn = np.array(samples)
    different = [len(set(sample)) for sample in drawn]
    if not np.isin(drawn, rows).all():
        raise _seen(_POSITIONS)
    if drawn.dtype.kind not in "iu":
        raise Mistake("not whole numbers", "Row numbers must be integers: 4, and not 4.0.")
    if (drawn == drawn[0]).all():
        raise _seen(_ALWAYS_THE_SAME)
    if min(different) == len(rows):
        raise _seen(_SHUFFLED)
    # A fair draw leaves one entry in place on average, however many there are.
    if (drawn == rows).sum(axis=1).mean() > 3:
        raise Mistake(
            "mostly unchanged",
            "Most entries stay where they were. With replacement means that every entry is drawn "
            "afresh from all of `rows`.",
        )
    if max(different) == 1:
        raise Mistake("one row", "Each sample repeats a single row. Draw every entry afresh.")
    if not np.isin(rows, drawn).all():
        raise _seen(_NEVER_DRAWN)
    if not all(np.array_equal(function(rows, twin), sample) for sample in samples[:10]):
        raise Mistake(
            "another generator",
            "Draw with the `rng` that you are given, so that the same seed gives the same samples.",
        )
    return len(rows)


EXERCISES = [
    Exercise(
        bias_and_variance,
        hints=[
            "Start with the mean fit, `fits.mean(axis=0)`, which has one entry for each x.",
            "The bias compares the mean fit with `truth`. The variance compares `fits` with the "
            "mean fit, and never uses `truth`.",
            "For each, square the differences first, and then take `np.mean` of them all.",
        ],
        cases=[
            arrays([[1, 4], [2, 4], [6, 7]], [4, 2]),
            arrays([[0.5, -1, 3, 2], [1.5, 0.25, -2, 2.5]], [2, -1.5, 0.75, 6]),
            arrays([[1], [1], [2], [4]], [3]),
        ],
        steps={
            "the mean fit": lambda fits, truth: fits.mean(axis=0),
            "the bias²": lambda fits, truth: bias_and_variance(fits, truth)[0],
            "the variance": lambda fits, truth: bias_and_variance(fits, truth)[1],
        },
        mistakes=[
            Mistake(
                "each fit against the truth",
                "Your bias² compares every fit with `truth`, so it includes the variance. "
                "Average the fits first, and compare that mean fit with `truth`.",
                _with_bias(lambda fits, truth: np.mean((fits - truth) ** 2)),
            ),
            Mistake(
                "squared too late",
                "You average the bias over x before squaring it, so positive and negative biases "
                "cancel. Square the bias at each x first.",
                _with_bias(lambda fits, truth: np.mean(fits - truth) ** 2),
            ),
            Mistake(
                "bias not squared",
                "Your first number has no square in it. Square the bias at each x, "
                "and then average.",
                _with_bias(lambda fits, truth: np.mean(fits - truth)),
                _with_bias(lambda fits, truth: np.mean(abs(fits.mean(axis=0) - truth))),
            ),
            Mistake(
                "one mean for the table",
                "You use one mean for the whole table, as `fits.mean()` would give. Each x needs "
                "its own mean: use `axis=0`.",
                lambda fits, truth: np.array([np.mean((fits.mean() - truth) ** 2), fits.var()]),
            ),
            Mistake(
                "not averaged over x",
                "You have the bias² and the variance at each x. Now average each of them over x.",
                lambda fits, truth: np.array([(fits.mean(axis=0) - truth) ** 2, fits.var(axis=0)]),
            ),
            Mistake(
                "summed over x",
                "You add up over the values of x. Take the mean instead.",
                lambda fits, truth: bias_and_variance(fits, truth) * len(truth),
            ),
            Mistake(
                "variance first",
                "The two numbers are right, but the wrong way round. The bias² comes first.",
                lambda fits, truth: bias_and_variance(fits, truth)[::-1],
            ),
            Mistake(
                "deviations cancel",
                "Your variance is 0 on each of our inputs. If you average the deviations from the "
                "mean fit, they cancel. Take each fit's deviation, and square it before you "
                "average.",
                _with_variance(lambda fits, truth: 0.0),
            ),
            Mistake(
                "variance about the truth",
                "Your variance measures deviations from `truth`. It should measure them from the "
                "mean fit.",
                _with_variance(lambda fits, truth: np.mean((fits - truth) ** 2)),
            ),
            Mistake(
                "variance across x",
                "Your variance counts the curve's own rise and fall as x changes. Compare "
                "the fits at one x: down a column, with `axis=0`.",
                _with_variance(lambda fits, truth: fits.var()),
                _with_variance(lambda fits, truth: fits.var(axis=1).mean()),
                _with_variance(lambda fits, truth: fits.mean(axis=0).var()),
            ),
            Mistake(
                "standard deviation",
                "Your second number is a standard deviation. The variance has no square root.",
                _with_variance(lambda fits, truth: fits.std(axis=0).mean()),
                _with_variance(lambda fits, truth: np.sqrt(fits.var(axis=0).mean())),
            ),
            Mistake(
                "one fewer",
                "Your variance divides by one fewer than the number of fits, as some books do. "
                "Ours is a plain mean, which makes the parts add up exactly.",
                _with_variance(lambda fits, truth: fits.var(axis=0, ddof=1).mean()),
            ),
        ],
    ),
    Exercise(
        bootstrap_sample,
        hints=[
            "Draw `len(rows)` positions, each from 0 to `len(rows) - 1`, with `rng.integers`.",
            "Those are positions in `rows`, and not yet row numbers. Look them up with "
            "`rows[positions]`.",
        ],
        cases=[
            (np.array(rows), np.random.default_rng(0))
            for rows in ([4, 7, 9], [12, 3, 25, 8, 30, 17], [5, 40, 11, 2, 19, 33, 14, 21])
        ],
        summary=_size,
        mistakes=[_SHUFFLED, _POSITIONS, _NEVER_DRAWN, _ALWAYS_THE_SAME],
    ),
    Exercise(
        middle_interval,
        hints=[
            "A fraction `1 - share` is left out, half of it at each end.",
            "Call that half `tail`. The ends are the quantiles at `tail` and `1 - tail`.",
        ],
        cases=[
            (np.array([7.0, 1, 20, 4, 2]), 0.5),
            (np.array([0.3, -2, 5.5, 1, -0.7, 9, 2.2, 4]), 0.8),
            (np.random.default_rng(0).normal(2, 3, size=30).round(2), 0.95),
        ],
        steps={
            "the share in each tail": lambda values, share: (1 - share) / 2,
            "the lower end": lambda values, share: middle_interval(values, share)[0],
            "the upper end": lambda values, share: middle_interval(values, share)[1],
        },
        mistakes=[
            Mistake(
                "too much cut",
                "You cut `1 - share` off each end. That is the total: cut half of it off each.",
                lambda values, share: np.quantile(values, [1 - share, share]),
            ),
            Mistake(
                "one end only",
                "You cut only one end off. The interval should leave out as much below as above.",
                lambda values, share: np.quantile(values, [0, share]),
                lambda values, share: np.quantile(values, [1 - share, 1]),
            ),
            Mistake(
                "upper end too low",
                "Your lower end is right. The upper end must leave out just as much above it, so "
                "it lies further along than `share`.",
                lambda values, share: np.quantile(values, [(1 - share) / 2, share]),
            ),
            Mistake(
                "high end first",
                "Those are the right ends. Put the lower one first.",
                lambda values, share: middle_interval(values, share)[::-1],
            ),
            Mistake(
                "fractions for values",
                "Those are the right fractions. Now ask `np.quantile` for the values there.",
                lambda values, share: middle_interval(np.array([0, 1]), share),
            ),
            Mistake(
                "share of the range",
                "You keep a share of the distance from least to greatest. Keep a share of the "
                "values themselves, with `np.quantile`.",
                lambda values, share: middle_interval(np.array([min(values), max(values)]), share),
            ),
            Mistake(
                "share left out",
                "You leave `share` out. It is the part to keep.",
                lambda values, share: middle_interval(values, 1 - share),
            ),
            Mistake(
                "percentile of a fraction",
                "Both ends are at fractions 100 times too small. If you used `np.percentile`, it "
                "counts from 0 to 100. For fractions, use `np.quantile`.",
                lambda values, share: np.percentile(values, [(1 - share) / 2, (1 + share) / 2]),
            ),
            Mistake(
                "fixed share",
                "That is always the middle 95%. Work the ends out from `share`.",
                lambda values, share: middle_interval(values, 0.95),
            ),
        ],
    ),
]


def _fits_with_two_penalties(first: Axes, second: Axes) -> str:
    x, grid = np.linspace(-1, 1, 12), np.linspace(-1, 1, 61)
    X, X_grid = (features.add_bias(features.polynomial(each, 9)) for each in (x, grid))
    samples = np.cos(3 * x) + np.random.default_rng(1).normal(0, 0.4, (20, len(x)))
    for number, (ax, lam) in enumerate([(first, 1e-9), (second, 0.2)], 1):
        ax.set(xlim=(-1, 1), ylim=(-2.2, 2.2), xlabel="feature x", ylabel="target y")
        ax.set(title=f"Plot {number}", xticks=[-1, 0, 1])
        for y in samples:
            ax.plot(grid, X_grid @ fit.ridge(X, y, lam), color=plots.ORANGE, lw=0.8, label="fits")
        ax.plot(grid, np.cos(3 * grid), "--", color=plots.INK, label="true function")
    return (
        "The true function is a hill. In plot 1 the fits wiggle and scatter widely, above and "
        "below it. In plot 2 they lie close together, and are all flatter than the hill: too low "
        "in the middle, and too high at the ends."
    )


def _mean_errors(columns: int, sizes: list[int]) -> Matrix:
    """The training and validation MSE at each size, for a model of the first few columns."""
    rng = np.random.default_rng(0)
    errors = []
    for _ in range(40):
        X = features.add_bias(rng.normal(size=(300, 30)))
        y = X.sum(axis=1) / 4 + rng.normal(size=300)
        X = X[:, :columns]
        for n in sizes:
            squared = (X @ np.linalg.lstsq(X[:n], y[:n], rcond=None)[0] - y) ** 2
            errors.append([squared[:n].mean(), squared[max(sizes) :].mean()])
    return np.reshape(errors, (-1, len(sizes), 2)).mean(axis=0)


def _learning_curves_of_two_models(first: Axes, second: Axes) -> str:
    sizes, sentences = [45, 50, 60, 70, 80], []
    for number, (ax, columns) in enumerate([(first, 2), (second, 31)], 1):
        training, held_out = _mean_errors(columns, sizes).T
        ax.set(xlim=(43, 82), ylim=(0, 4), xlabel="training examples N", ylabel="MSE")
        ax.set(title=f"Model {number}")
        ax.plot(sizes, training, "o--", color=plots.GREEN, label="training")
        ax.plot(sizes, held_out, "^-", color=plots.RED, label="validation")
        sentences.append(
            f"model {number}'s training error goes from {training[0]:.1f} to {training[-1]:.1f}, "
            f"and its validation error from {held_out[0]:.1f} to {held_out[-1]:.1f}."
        )
    return f"As N grows from {sizes[0]} to {sizes[-1]}, {sentences[0]} Meanwhile {sentences[1]}"


QUESTIONS = [
    Question(
        "mean_of_wild_fits",
        "A polynomial of degree 12 overfits 15 examples badly. We fit one to each of many "
        "samples, and average the fitted curves. What does their mean look like?",
        {
            "As wild as any one of them": "It would, if they all bent the same way. But each "
            "follows the noise in its own sample, which is as often positive as negative.",
            "Close to the true function": "The wild bends follow the noise, so they differ from "
            "sample to sample and cancel. What the fits have in common is the true function.",
            "Nearly a flat line": "Averaging removes only what the fits disagree about. They all "
            "agree on the rise and fall of the true function.",
        },
        right=1,
    ),
    Question(
        "more_data_for_a_line",
        "A straight line fitted to 15 examples from our curve has a validation error of 0.28, of "
        "which 0.09 is irreducible. We fit it to 500 examples instead. What is its validation "
        "error now?",
        {
            "Almost 0": "Even the true function would not predict new measurements exactly, "
            "because they are noisy. That is the irreducible error.",
            "About 0.09": "For that, the bias would have to vanish as well as the variance. But "
            "the line is as straight as ever.",
            "About 0.26": "The variance almost vanishes, but there was little of it to begin "
            "with. Most of the error comes from bias, and that stays.",
        },
        right=2,
    ),
    Question(
        "cars_left_out",
        "We draw 294 times from 294 cars, with replacement. How many of the cars are never drawn?",
        {
            "About a third": "The later draws often pick a car that we have already had, and "
            "every repeat means that some other car is left out.",
            "None": "That would be so without replacement. We would then get the same cars every "
            "time, and so the same fit.",
            "Just a handful": "Repeats are commoner than that. Once half of the cars have been "
            "drawn, half of the further draws are repeats.",
        },
        right=0,
    ),
    Question(
        "unsure_weights",
        "We predict mpg from a car's mass and a second feature. Then we swap the second feature "
        "for one that is highly correlated with mass. Which confidence intervals grow much "
        "wider: those for the weights, or those for the predictions on ordinary cars?",
        {
            "Both": "That would follow if the two weights varied independently. But when one "
            "goes up, the other goes down, and the changes nearly cancel in a prediction.",
            "Only those for the weights": "The data cannot say how to share the effect between "
            "the two features, but each way of sharing it gives much the same prediction.",
            "Neither": "Two features that carry the same information can replace each "
            "other, so small differences between samples decide which gets the larger weight.",
        },
        right=1,
    ),
    Question(
        "fits_with_two_penalties",
        "The same polynomial is fitted by ridge regression to many samples from one true "
        "function. The two plots differ only in the penalty strength λ. Which has the larger λ, "
        "and which has the larger statistical bias?",
        {
            "Plot 1 has the larger λ, and also the larger bias": "A penalty calms the fits, so "
            "the wild ones have the smaller λ. Their errors fall on both sides of the true "
            "function and cancel in the mean, so they are variance, and not bias.",
            "Plot 2 has the larger λ, but plot 1 has the larger bias": "You are right about λ. "
            "But bias is the error of the mean fit, and not of a single fit. The wild fits are "
            "nearly right on average.",
            "Plot 2 has the larger λ, and also the larger bias": "The penalty flattens every fit "
            "in the same way. So the fits agree, which is low variance, and they share an error "
            "that averaging cannot remove, which is bias.",
            "Plot 1 has the larger λ, but plot 2 has the larger bias": "You are right about the "
            "bias. But it is the penalty that causes it: a larger λ shrinks the weights, which "
            "makes the fits flatter and more alike.",
        },
        right=2,
        picture=_fits_with_two_penalties,
        taught_in=("12", "Trading bias against variance"),
    ),
    Question(
        "what_lowers_irreducible_error",
        "A model predicts a liquid's temperature from some fixed features. Its targets are "
        "readings from a noisy thermometer. Which change could lower the irreducible part of its "
        "expected squared error on a new reading?",
        {
            "Taking all the readings with a more precise thermometer": "The irreducible error is "
            "the variance of the noise in the reading that we try to predict. It belongs to the "
            "data, so better measurements can lower it, though no way of fitting can.",
            "Training on many more readings, so that the noise averages out": "The training "
            "noise does average out, which lowers the variance of the fit. But the new reading "
            "has fresh noise of its own.",
            "Using a model that is flexible enough to fit the noise": "That lowers the training "
            "error, by overfitting. The noise in a new reading is independent of all that the "
            "model has seen.",
            "Choosing the penalty strength by cross-validation": "That finds a good balance "
            "between bias and variance. The irreducible error is added to both, and is the same "
            "for every penalty.",
        },
        right=0,
        taught_in=("12", "Irreducible error"),
    ),
    Question(
        "learning_curves_of_two_models",
        "These are the learning curves of two models, on the same regression task. You are about "
        "to collect far more training examples. Whose validation error should you expect to "
        "fall by more?",
        {
            "Model 1's, because its validation error has further to fall": "Its two errors have "
            "almost met, so it has little variance left to lose. The rest is bias and noise, "
            "which more examples do not remove.",
            "Neither's, because more examples raise the training error": "The training error "
            "does tend to rise, because the noise gets harder to fit. That is a sign of less "
            "overfitting, and the validation error falls as it happens.",
            "Both should fall equally, because the task is the same": "More examples reduce only "
            "the variance, and that depends on the model as well as the task. One of these "
            "models has almost none.",
            "Model 2's, because its two errors are still far apart": "A wide gap is the sign of "
            "high variance, which more examples reduce. The other model's errors have almost "
            "met, so it needs more features or a smaller penalty instead.",
        },
        right=3,
        picture=_learning_curves_of_two_models,
        taught_in=("12", "Diagnosing high bias and high variance"),
    ),
    Question(
        "many_more_bootstrap_samples",
        "From 1000 bootstrap samples of your training set, you find a 95% confidence interval for "
        "a weight. It is too wide to be useful, so you draw 100 times as many bootstrap samples "
        "from the same training set. What happens to the interval?",
        {
            "It shrinks to about a tenth of its width": "That would need 100 times as many "
            "examples. Bootstrap samples only reuse the examples that you have, so they add no "
            "information about the population.",
            "It keeps about the same width as it had before": "The extra refits scatter just as "
            "the first ones did. They locate the two ends more precisely, but the distance "
            "between the ends is set by the data.",
            "It shrinks to a hundredth of its width": "Not even more examples would do that, "
            "since a standard error falls as the square root of their number. And these are not "
            "new examples: they are the same ones, drawn again.",
            "It widens, to take in more extreme refits": "The most extreme refits do get more "
            "extreme. But we cut the same share off each end, so more of them are cut off too.",
        },
        right=1,
        taught_in=("12", "Confidence intervals"),
    ),
    Question(
        "two_intervals_contain_zero",
        "A linear model predicts people's height from the lengths of their left and right legs. "
        "The confidence interval for each of the two weights contains zero. A colleague concludes "
        "that both features can be dropped. Is that sound?",
        {
            "Yes: an interval that contains zero shows that its feature is of no use": "It shows "
            "only that the data cannot settle that weight's sign while the other feature is in "
            "the model. The two weights may still have a sum that is far from zero.",
            "No: each leg looks needless because the other can stand in for it": "The "
            "features are collinear, so the data cannot say how to share the weight between "
            "them. Each weight is uncertain, while their sum can be large and well known.",
            "Yes: if the weights are that uncertain, then so are all the predictions": "When one "
            "weight comes out too high, the other comes out too low. For anyone whose legs are "
            "about equally long, those errors cancel in the prediction.",
            "No: collinearity biases both of the weights towards zero": "Collinearity raises the "
            "variance of the weights, and does not bias them. The intervals contain zero because "
            "they are wide.",
        },
        right=1,
        taught_in=("12", "Collinearity"),
    ),
    Question(
        "lasso_weight_across_bootstrap_samples",
        "You refit the lasso, with a fixed λ, to many bootstrap samples of your training set. One "
        "feature's weight is exactly zero in some of the refits, and positive in the others. What "
        "explains the zeros?",
        {
            "That feature was not drawn into those bootstrap samples": "The bootstrap draws "
            "examples, and not features. Every example that is drawn brings all of its features.",
            "Those weights were tiny, and the computer rounded them off": "Ridge regression gives "
            "small weights that are not quite zero. The lasso's zeros are exact, because its "
            "penalty has a corner at zero.",
            "In those samples the feature had no link at all with the target": "By chance, a "
            "feature almost always has some link with the target in a sample. The lasso gives a "
            "weight of zero to a weak link too.",
            "In those samples the feature helped too little to pay its penalty": "The lasso keeps "
            "a weight at zero unless moving it lowers the error faster than it raises the "
            "penalty. How much a feature helps varies between samples, so the choice of features "
            "varies too.",
        },
        right=3,
        taught_in=("03", "Ridge and the lasso on a single weight"),
    ),
]

DERIVATIONS = [
    Derivation(
        "error_of_an_average_of_two_fits",
        [
            r"Two models make the predictions $\hat y_1$ and $\hat y_2$ at one value of $x$, "
            "where the true value is $f$. Each has statistical bias $B$ and variance $v$. So "
            r"$\hat y_1 = f + B + u_1$ and $\hat y_2 = f + B + u_2$, where each deviation has "
            "expectation zero, and its square has expectation $v$. The two models may share some "
            r"training data, so their deviations have a correlation $\rho$ (rho). This means that "
            r"$E[u_1 u_2] = \rho v$."
            "\n\n"
            r"We predict with their mean, $\hat y = (\hat y_1 + \hat y_2) / 2$. What is its "
            r"expected squared error on a new measurement $y = f + \varepsilon$, whose noise has "
            "expectation zero and standard deviation $s$?",
            Worked(
                r"Find the residual $\hat y - y$, in terms of the bias, the deviations and the "
                "noise. Type `eps` for ε.",
                answer=lambda B, u1, u2, ε: B + (u1 + u2) / 2 - ε,
                variables={"B": (-2, 2), "u1": (-2, 2), "u2": (-2, 2), "ε": (-2, 2)},
                synonyms={"B": ["bias"], "ε": ["eps", "varepsilon", "noise"]},
                working=[
                    r"$$\hat y - y = B + \frac{u_1 + u_2}{2} - \varepsilon$$"
                    "\n\nBoth predictions contain $f$ and $B$, so their mean does too. Subtracting "
                    "the measurement cancels $f$."
                ],
                mistakes={
                    "Both predictions have the bias B, so their mean has all of it.": (
                        lambda B, u1, u2, ε: (B + u1 + u2) / 2 - ε
                    ),
                    "We average the predictions, so average their deviations too.": (
                        lambda B, u1, u2, ε: B + u1 + u2 - ε
                    ),
                    "We subtract the measurement, so its noise takes a minus sign.": (
                        lambda B, u1, u2, ε: B + (u1 + u2) / 2 + ε
                    ),
                    "That is the error from the true value. The measurement has noise too.": (
                        lambda B, u1, u2: B + (u1 + u2) / 2
                    ),
                },
            ),
            r"Call the mean deviation $u = (u_1 + u_2) / 2$. Squaring the residual gives the "
            r"squares of $B$, $u$ and $\varepsilon$, and a product of each pair of them.",
            Question(
                "why_deviation_times_noise_vanishes",
                "Why does the product of the deviation u and the noise ε have expectation zero?",
                {
                    "Each has expectation zero, and that is enough for any product": "It is not "
                    "enough. The noise has expectation zero, and yet the noise times itself has "
                    "a positive expectation.",
                    "The noise is small enough for us to ignore it": "We have assumed nothing "
                    "about its size, and the result is exact.",
                    "The new noise is independent of the fits, and averages to zero": "Neither "
                    "model saw the new measurement. So whatever u is, the noise still averages "
                    "to zero, and so does the product.",
                    "The two models' deviations cancel each other": "They cancel only in part, "
                    "if at all. Their mean still changes from sample to sample.",
                },
                right=2,
            ),
            Worked(
                "Find $E[u^2]$, which is the variance of the mean prediction. Type `rho` for ρ.",
                answer=lambda v, ρ: v * (1 + ρ) / 2,
                variables={"v": (0.5, 3), "ρ": (-1, 1)},
                working=[
                    r"$$\begin{aligned} E[u^2] &= \tfrac14 E[u_1^2 + 2 u_1 u_2 + u_2^2] \\ "
                    r"&= \tfrac14 (v + 2 \rho v + v) \\ &= \frac{(1 + \rho)\, v}{2} \end{aligned}$$"
                    "\n\nWe expand the square, take the expectation of each term, and collect them."
                ],
                mistakes={
                    "That is for uncorrelated deviations. Keep the term that has their product.": (
                        lambda v: v / 2
                    ),
                    "When you square u, its denominator is squared too.": lambda v, ρ: v * (1 + ρ),
                    "In the square of a sum, the product of the two terms appears both ways "
                    "round.": lambda v, ρ: v * (2 + ρ) / 4,
                },
            ),
            Worked(
                r"Now find the expected squared error, $E[(\hat y - y)^2]$.",
                answer=lambda B, v, ρ, s: B**2 + v * (1 + ρ) / 2 + s**2,
                variables={"B": (-2, 2), "v": (0.5, 3), "ρ": (-1, 1), "s": (0.5, 3)},
                synonyms={"B": ["bias"]},
                working=[
                    r"$$E[(\hat y - y)^2] = B^2 + \frac{(1 + \rho)\, v}{2} + s^2$$"
                    "\n\nThe products with $B$ have expectation zero too, because $B$ is a "
                    "constant and the other factor averages to zero. Only the squares remain."
                ],
                mistakes={
                    "The bias is squared, like the other terms of the residual.": (
                        lambda B, v, ρ, s: B + v * (1 + ρ) / 2 + s**2
                    ),
                    "The expectation of the squared noise is its variance, and s is its standard "
                    "deviation.": lambda B, v, ρ, s: B**2 + v * (1 + ρ) / 2 + s,
                    "The noise is subtracted in the residual, but its square is positive.": (
                        lambda B, v, ρ, s: B**2 + v * (1 + ρ) / 2 - s**2
                    ),
                    "Add the irreducible error, which comes from the squared noise.": (
                        lambda B, v, ρ: B**2 + v * (1 + ρ) / 2
                    ),
                },
            ),
            "So averaging two fits leaves the bias and the irreducible error as they were, and "
            r"changes only the variance. If the fits are independent, then $\rho = 0$ and the "
            r"variance is halved. If they always agree, then $\rho = 1$ and we gain nothing. "
            "Averaging helps a model that overfits, but cannot cure one that underfits.",
        ],
    )
]


def parts_of_the_error(rng: Random) -> Worked | None:
    fits, truth, s = distinct(rng, 1, 12, 4), rng.randint(2, 11), rng.choice([0.5, 2, 3])
    mean, variance = fits.mean(), fits.var()
    if mean % 1 or abs(mean - truth) not in (2, 3):
        return None
    bias, about_truth = mean - truth, np.mean((fits - truth) ** 2)
    total = bias**2 + variance + s**2
    return Worked(
        f"At one value of $x$, the true value is ${truth}$. Depending on its training sample, a "
        f"model is equally likely to predict each of ${listed(fits)}$. The noise has standard "
        f"deviation ${s}$. Find the bias, the variance, and the expected squared error on a new "
        "measurement.",
        answer={"bias": bias, "variance": variance, "error": total},
        working=[
            f"The expected prediction is $({added(fits)}) / 4 = {num(mean)}$.",
            f"The bias is that minus the true value: ${num(mean)} - {truth} = {num(bias)}$.",
            f"The variance is the mean squared deviation: $({squares(fits - mean)}) / 4 = "
            f"{num(variance)}$.",
            "Add the bias², the variance and the irreducible error: "
            f"${term(bias)}^2 + {num(variance)} + {s}^2 = {num(total)}$.",
        ],
        mistakes={
            "The bias is the expected prediction minus the true value.": [-bias, variance, total],
            "Square the bias before adding it.": [bias, variance, bias + variance + s**2],
            "The irreducible error is the square of the noise's standard deviation.": [
                bias,
                variance,
                about_truth + s,
            ],
            "Our variance is a plain mean: divide by the number of predictions.": [
                bias,
                fits.var(ddof=1),
                bias**2 + fits.var(ddof=1) + s**2,
            ],
            "A new measurement has noise too, so add the irreducible error.": [
                bias,
                variance,
                about_truth,
            ],
            "Measure the variance from the expected prediction, and not from the true value.": [
                bias,
                about_truth,
                total + bias**2,
            ],
        },
        synonyms={"error": ["MSE", "total"]},
    )


def error_with_more_data(rng: Random) -> Worked:
    bias2, variance, noise = rng.randint(1, 6), rng.choice([3, 6, 8, 12]), rng.randint(1, 4)
    n, times = rng.choice([20, 50, 100]), rng.choice([2, 4, 5, 10])
    floor = bias2 + noise
    total = floor + variance / times
    return Worked(
        f"With ${n}$ examples, a model has bias² ${bias2}$, variance ${variance}$ and "
        f"irreducible error ${noise}$. Suppose that its variance is proportional to $1/N$, and "
        f"that its bias is fixed. Find its expected MSE with ${n * times}$ examples, and with "
        "endless data.",
        answer={"with more data": total, "with endless data": floor},
        working=[
            f"The number of examples grows by a factor of ${n * times} / {n} = {times}$.",
            f"Only the variance shrinks: ${variance} / {times} {equals(variance / times)}$.",
            f"So the expected MSE is ${bias2} + {num(variance / times)} + {noise} = {num(total)}$.",
            "With endless data, only the bias² and the irreducible error remain: "
            f"${bias2} + {noise} = {floor}$.",
        ],
        mistakes={
            "More data shrinks only the variance.": [(floor + variance) / times, 0],
            "More data leaves the bias alone.": [(bias2 + variance) / times + noise, noise],
            "New measurements are as noisy as ever, so add the irreducible error.": [
                total - noise,
                bias2,
            ],
            "The square root belongs to the standard deviation. The variance falls as 1/N.": [
                floor + variance / np.sqrt(times),
                floor,
            ],
        },
        synonyms={"with endless data": ["infinite", "∞", "limit"]},
    )


def interval_from_refits(rng: Random) -> Worked:
    values, percent = distinct(rng, -6, 15, 11), rng.choice([60, 80])
    ordered, tail, steps = np.sort(values), (100 - percent) / 200, (100 - percent) // 20

    def ends(of: Vector, inwards: int) -> list[float]:
        return [of[inwards], of[-1 - inwards]]

    low, high = ends(ordered, steps)
    return Worked(
        f"Eleven bootstrap refits give a weight the values ${listed(values)}$. Find the ends of "
        f"the ${percent}$% confidence interval. As in `np.quantile`, the smallest value is 0% of "
        "the way along the sorted list, the next is 10%, and so on.",
        answer={"low": low, "high": high},
        places=0,
        working=[
            f"Sort them: ${listed(ordered)}$.",
            f"Each end loses half of what is left out: $(1 - {percent / 100}) / 2 = {tail}$.",
            "There are ten gaps between the values, so the number to drop from each end is "
            rf"${tail} \times 10 = {steps}$.",
            f"The confidence interval runs from ${low}$ to ${high}$.",
        ],
        mistakes={
            "Sort the values first.": ends(values, steps),
            "You cut too much. What is left out is shared between the two ends.": ends(
                ordered, 2 * steps
            ),
            "That is the whole range. Trim both ends.": ends(ordered, 0),
        },
        limit="between",
        synonyms={"low": ["min", "left", "start"], "high": ["upper", "max", "right", "end"]},
    )


PROBLEMS = [
    Problem(parts_of_the_error, taught_in=("12", "The bias–variance decomposition")),
    Problem(error_with_more_data, taught_in=("12", "Why more data reduces variance")),
    Problem(interval_from_refits, taught_in=("12", "Confidence intervals")),
]
