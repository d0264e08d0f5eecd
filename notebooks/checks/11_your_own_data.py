"""The exercises and predictions of lesson 11."""

import numpy as np

from lecturelib.arrays import Matrix
from lecturelib.exercises import Exercise, Mistake, Question
from lecturelib.features import standardise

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
]
