"""The exercises and questions of lesson 11."""

import numpy as np
from matplotlib.axes import Axes

from lecturelib import fit, losses, plots
from lecturelib.arrays import Matrix
from lecturelib.exercises import Exercise, Mistake, Question
from lecturelib.features import add_bias, standardise

from ._cases import arrays

_rng = np.random.default_rng(11)


def standardise_new(new: Matrix, training: Matrix) -> Matrix:
    # The weights were learnt on the training set's scale, so new examples must be put on it too.
    return (new - training.mean(axis=0)) / training.std(axis=0)


EXERCISES = [
    Exercise(
        standardise_new,
        hints=[
            "Subtract a mean and divide by a standard deviation. Both come from `training`.",
            "`training.mean(axis=0)` gives one mean for each column, and `.std` works likewise.",
        ],
        cases=[
            arrays([[5, 10], [2, 50], [4, 20]], [[1, 10], [3, 30], [1, 30], [3, 10]]),
            (_rng.normal(5, 3, size=(4, 3)), _rng.normal(2, [1, 4, 9], size=(9, 3))),
        ],
        steps={
            "each feature's training mean": lambda new, training: training.mean(axis=0),
            "each feature's training standard deviation": lambda new, training: training.std(
                axis=0
            ),
        },
        mistakes=[
            Mistake(
                "own statistics",
                "You are using the new examples' own mean or standard deviation, which hides how "
                "they differ from the training set. Take both from `training`.",
                lambda new, training: standardise(new),
                lambda new, training: (new - training.mean(axis=0)) / new.std(axis=0),
                lambda new, training: (new - new.mean(axis=0)) / training.std(axis=0),
            ),
            Mistake(
                "pooled statistics",
                "Your mean and standard deviation include the new examples, so they are not the "
                "ones that the model was trained with. Compute them from `training` alone.",
                lambda new, training: standardise(new, like=np.vstack([new, training])),
            ),
            Mistake(
                "no axis",
                "Each feature needs its own mean and standard deviation, so give both `axis=0`.",
                lambda new, training: (new - training.mean()) / training.std(),
                lambda new, training: (new - training.mean(axis=0)) / training.std(),
                lambda new, training: (new - training.mean()) / training.std(axis=0),
            ),
            Mistake(
                "variance",
                "You divide by the variance. The standard deviation, `.std`, is its square root.",
                lambda new, training: (new - training.mean(axis=0)) / training.var(axis=0),
            ),
            Mistake(
                "no brackets",
                "Only the mean is being divided by the standard deviation. Python divides before "
                "it subtracts, so subtract first, or put brackets round the subtraction.",
                lambda new, training: new - training.mean(axis=0) / training.std(axis=0),
            ),
            Mistake(
                "range for spread",
                "You scale by the range. Standardising subtracts the mean, and divides by the "
                "standard deviation.",
                lambda new, old: (new - old.min(axis=0)) / np.ptp(old, axis=0),
                lambda new, old: (new - old.mean(axis=0)) / np.ptp(old, axis=0),
            ),
            Mistake(
                "training set returned",
                "That is the training set, standardised. Use its mean and standard deviation on "
                "the new examples.",
                lambda new, training: standardise(training),
            ),
        ],
    )
]


def _a_validation_curve(ax: Axes) -> str:
    rng = np.random.default_rng(0)
    X = add_bias(rng.normal(size=(440, 30)))
    y = X @ rng.normal(0, 0.3, 31) + rng.normal(size=len(X))
    lams = np.geomspace(0.0001, 10, 31)
    thetas = [fit.ridge(X[:40], y[:40], lam) for lam in lams]
    training = np.array([losses.squared_error(theta, X[:40], y[:40]) for theta in thetas])
    validation = np.array([losses.squared_error(theta, X[40:], y[40:]) for theta in thetas])
    top = 1.15 * validation.max()
    ax.set(xscale="log", ylim=(0, top), xlabel="penalty λ", ylabel="loss")
    ax.plot(lams, training, color=plots.GREY, linestyle="--", label="training loss")
    ax.plot(lams, validation, color=plots.BLUE, label="validation loss")
    return (
        f"The training loss rises with λ throughout, from {training[0]:.1f} to {training[-1]:.1f}. "
        f"The validation loss starts at {validation[0]:.1f}, falls to {validation.min():.1f} near "
        f"λ = {lams[validation.argmin()]:.1g}, and then rises."
    )


def _bootstrap_accuracies(ax: Axes) -> str:
    is_right, baseline = np.arange(40) < 30, 0.7
    samples = np.random.default_rng(0).choice(is_right, size=(400, len(is_right)))
    accuracies = samples.mean(axis=1)
    low, high = np.quantile(accuracies, [0.025, 0.975])
    values, counts = np.unique(accuracies, return_counts=True)
    ax.set(xlim=(0.45, 1), xlabel="the model's accuracy", ylabel="bootstrap samples")
    ax.axvspan(low, high, color=plots.ORANGE, alpha=0.2, lw=0, label="middle 95%")
    ax.bar(values, counts, width=0.018, color=plots.BLUE)
    ax.axvline(baseline, color=plots.INK, linestyle="--", label="baseline")
    return (
        f"A histogram of the model's accuracy, centred on {accuracies.mean():.2f}. The middle 95% "
        f"runs from {low:.2f} to {high:.2f}. A line marks the baseline, at {baseline:.2f}."
    )


QUESTIONS = [
    Question(
        "batch_of_giants",
        "A model was trained on standardised features. Ten unusually large penguins arrive, and "
        "we standardise them by their own mean and standard deviation. How do they look to the "
        "model?",
        {
            "Unusually large, as they are": "They would, if we standardised them by the training "
            "set. But subtracting their own mean removes the large size that they have in common.",
            "Like ten ordinary penguins": "Once their own mean is subtracted, any examples have "
            "mean 0. To the model, 0 means an average penguin of the training set, so some of "
            "these large penguins even look small.",
            "Even larger than they are": "Dividing by a small standard deviation does spread them "
            "out. But they are spread around 0, because their own mean has been subtracted.",
        },
        right=1,
    ),
    Question(
        "second_look",
        "Your accuracy on the test set is disappointing. You try twenty other sets of features, "
        "and report the model with the best test accuracy. On new data, it will probably do…",
        {
            "As well as reported, since it was never fitted to the test set": "The weights were "
            "not fitted to the test set, but the choice of features was. Choosing is a kind of "
            "fitting, so the test set is no longer new to this model.",
            "Better than reported": "It may well be better than your first model. But it came top "
            "partly by luck with these particular test examples, and that luck will not recur.",
            "Worse than reported": "Each test accuracy is partly the model's real quality and "
            "partly luck, so picking the highest tends to pick good luck too. Compare models by "
            "cross-validation, and use the test set once.",
        },
        right=2,
    ),
    Question(
        "reminder_letters_feature",
        "A bank wants to predict, on the day of an application, whether a loan will be repaid. It "
        "splits its past loans at random. One feature is the number of reminder letters sent "
        "during the loan, and the test accuracy is excellent. What should it conclude?",
        {
            "The model will do as well in use, since the test set was held out": "The test rows "
            "have the letters too. Holding rows out can't expose a column that will be unknown "
            "when the model is used.",
            "The model is overfitting, so it should be given a stronger penalty": "An overfitted "
            "model does badly on the test set. The pattern here is real, but it comes too late to "
            "be of use, and no penalty can change that.",
            "The result may be luck, so it should be confirmed by cross-validation": "Every fold "
            "would have the letters too, and would give the same flattering result.",
            "The result is no guide, so it should retrain without that feature": "The letters are "
            "sent after the moment of predicting, and they all but reveal the target. This is "
            "target leakage. Only features that are known on the day may be used.",
        },
        right=3,
        taught_in=("11", "Data leakage"),
    ),
    Question(
        "features_picked_before_the_split",
        "An analyst has few examples and very many features. Using all the examples, she keeps "
        "the features that best predict the target. Then she makes a train–test split, fits a "
        "model to the training set, and tests it once. Is the test result a fair estimate?",
        {
            "No, it is too good: the test set helped to choose the features": "Some features were "
            "kept because they happen to match the test set's targets, and that luck won't recur. "
            "This is data leakage. Split first, and choose with the training set alone.",
            "Yes: the weights were fitted to the training examples and no others": "The choice of "
            "features is learnt from data, just as the weights are, and it saw the test set's "
            "targets.",
            "Yes: she evaluated only one model on the test set, and only once": "She computed the "
            "metric once. But she had already used the test set, to compare all those features.",
            "No, it is too poor: the features left out held some information": "Leaving out "
            "features may make a model worse, but a fair test would measure that correctly. Here "
            "the test set favours the features that were kept.",
        },
        right=0,
        taught_in=("11", "2. Split off a test set"),
    ),
    Question(
        "training_loss_on_a_validation_curve",
        "This is the validation curve of a ridge regression, whose regularisation strength is λ. "
        "Neither loss includes the penalty. A colleague sees that the training loss rises even "
        "where the validation loss falls, and suspects a bug. Is there reason to?",
        {
            "Yes: a λ that improves the model should lower both losses": "No weights have a lower "
            "training loss than those fitted with no penalty. A penalty can improve the model "
            "only on examples that it was not fitted to.",
            "No: a larger λ gives up some fit to get smaller weights": "The stronger the penalty, "
            "the more training loss the fit accepts in return for smaller weights. At first it "
            "is mostly noise that goes unfitted, so the validation loss falls.",
            "No: a larger λ makes the model overfit more and more": "Overfitting goes with a low "
            "training loss, and a validation loss far above it. That happens where λ is small.",
            "Yes: with the penalty left out, λ can't change the training loss": "The penalty is "
            "left out of the plot, but not out of the training. Each λ gives different weights, "
            "and so different predictions.",
        },
        right=1,
        picture=_a_validation_curve,
        taught_in=("11", "The validation curve"),
    ),
    Question(
        "bootstrap_beside_the_baseline",
        "The histogram shows a model's accuracy on each of many bootstrap samples of its test "
        "set. The dashed line is the accuracy of always predicting the majority class. What can "
        "we conclude?",
        {
            "The model is surely better, since most of the samples beat the baseline": "Most do, "
            "but a good many don't. The baseline lies well inside the confidence interval.",
            "The model has learnt nothing, since the interval includes the baseline": "The "
            "interval includes much higher accuracies too. Failing to show a lead is not the same "
            "as showing that there is none.",
            "The model's lead may be luck, and a larger test set would help to tell": "The "
            "baseline lies inside the confidence interval, so this test set can't settle the "
            "matter. More test examples would make the interval narrower.",
            "The model's lead may be luck, and more bootstrap samples would settle it": "More "
            "samples would make the histogram smoother, but no narrower. Its width comes from the "
            "size of the test set.",
        },
        right=2,
        picture=_bootstrap_accuracies,
        taught_in=("11", "How much of the result is luck?"),
    ),
    Question(
        "fire_engines_and_damage",
        "A linear model predicts the damage done by a fire, and does well on a test set. Its "
        "features are standardised, and the largest weight, which is positive, belongs to the "
        "number of fire engines sent. What does this show?",
        {
            "The number of engines sent helps to predict the damage done": "A weight describes "
            "an association, and not a cause. The size of the fire is a likely confounder, since "
            "a big fire brings both more engines and more damage.",
            "Sending fewer engines to a fire would tend to lower the damage done": "It would lower "
            "the prediction. But the model can't tell association from cause, and a big fire "
            "brings both engines and damage.",
            "Engines cause some of the damage, if the other features are held fixed": "Only the "
            "features in the model are held fixed. A common cause that is missing or poorly "
            "measured, such as the size of the fire, is not.",
            "The model is probably overfitting, as the weight has the wrong sign": "It does well "
            "on the test set, so the association is real. The sign is wrong only if we read it as "
            "a cause.",
        },
        right=0,
        taught_in=("11", "The limits of linear models"),
    ),
    Question(
        "r_squared_on_training_and_test",
        "A regression model has R² = 0.8 on its training set, and R² = −0.2 on its test set. What "
        "does the test result tell us?",
        {
            "There is a bug in the code, because a square can't be negative": "Despite its name, "
            "R² is one minus a ratio of squared errors. It is negative whenever that ratio is "
            "above one.",
            "Its predictions must tend to go down when the true targets go up": "R² is not a "
            "correlation. Predictions that rise with the targets still give a negative R² if they "
            "are far enough from them.",
            "It removes a small part of the error, and predicts too low": "The sign of R² says "
            "nothing about the direction of the errors, which are squared. This model adds to the "
            "error of predicting the mean.",
            "Always predicting the test set's mean would give a smaller error": "R² compares the "
            "model's squared error with that of always predicting the mean, and it is negative "
            "when the model's is larger. The good training result has not generalised.",
        },
        right=3,
        taught_in=("02", "Measuring a fit with R²"),
    ),
]
