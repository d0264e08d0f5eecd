"""The exercises, questions and problems of lesson 15.

Looking up a name for any lesson may run this file. So pandas and scikit-learn, which are slow to
load, are imported only inside the functions that use them.
"""

import pickle
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, product
from numbers import Real
from random import Random
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib import features, fit, metrics, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._working import listed, num, plus, term

_FLATS = {
    "area": [30, 45, np.nan, 50, 120, 65, 40],
    "age": [5, np.nan, 40, 90, 12, 8, 20],
    "town": ["Ayr", "Bath", "Ayr", "Cork", "Bath", "Cork", "Ayr"],
    "heating": ["gas", "gas", "oil", "oil", "gas", "gas", "oil"],
}
_RENTS = np.array([5.0, 9, 6, 7, 19, 11, 4])
_NEW_FLATS = {
    "area": [80, np.nan, 35],
    "age": [np.nan, 30, 60],
    "town": ["Bath", "Cork", "Derby"],
    "heating": ["oil", "gas", "gas"],
}
# What scikit-learn says when a pipeline fails, and what that means here.
_FAILURES = {
    "contains NaN": Mistake(
        "missing values",
        "A missing value reaches the model. The numerical features must pass through a "
        "`SimpleImputer` and then the scaler, in one small pipeline. Separate entries of a "
        "`ColumnTransformer` work side by side, and not one after the other.",
    ),
    "unknown categories": Mistake(
        "new category",
        "Your pipeline fails on a category that was not in the training set. Give the encoder "
        '`handle_unknown="ignore"`.',
    ),
    "convert string": Mistake(
        "words as numbers",
        "A categorical feature reaches a step that needs numbers. In a `ColumnTransformer`, send "
        "`categories` to the encoder, and only `numbers` to the imputer and the scaler. Leave out "
        "every other column.",
    ),
    "column names are not|not a column|unhashable": Mistake(
        "wrong columns",
        "Your pipeline asks for a column that the table lacks. `numbers` and `categories` are "
        "already lists of names: pass them as they are, with no quotes or brackets, to a new "
        "`ColumnTransformer`.",
    ),
    "values to unpack": Mistake(
        "not three parts", "Each entry of a `ColumnTransformer` is (name, transformer, columns)."
    ),
    "estimator class|missing 1 required": Mistake(
        "no brackets", "Each step needs its brackets: `StandardScaler()`, and not `StandardScaler`."
    ),
    "should implement fit": Mistake(
        "not a step",
        "An entry of your `ColumnTransformer` has something other than a transformer in the "
        "middle. To make one transformer out of two, use `make_pipeline`.",
    ),
}


def _rents(function: Callable, numbers: list[str], categories: list[str], alpha: float) -> Any:
    """What the model predicts for three new flats, once it has been fitted to seven."""
    import pandas as pd

    model = function(numbers, categories, alpha)
    if model is None or model is ...:
        return model
    if not hasattr(model, "fit") or not hasattr(model, "predict"):
        raise Mistake(
            "not a model",
            "Return the whole pipeline, with a `Ridge` as its last step. `make_pipeline` takes "
            "its steps one after another, and not in a list.",
        )
    try:
        return model.fit(pd.DataFrame(_FLATS), _RENTS.copy()).predict(pd.DataFrame(_NEW_FLATS))
    except Exception as error:
        for sign, mistake in _FAILURES.items():
            if re.search(sign, str(error)):
                raise Mistake(mistake.name, mistake.message) from None
        said = " ".join(str(error).split())[:300].rstrip(".")
        raise Mistake("pipeline fails", f"Fitting your pipeline failed with: {said}.") from None


def _luck() -> bytes:
    """This changes whenever scikit-learn shuffles without a `random_state`."""
    return pickle.dumps(np.random.get_state())  # noqa: NPY002


def _pair(function: Callable, X: Matrix, y: Vector, alphas: list[float]) -> Any:
    """The chosen alpha and its R², in any container."""
    before = _luck()
    answer = function(X, y, alphas)
    if answer is None or answer is ...:
        return answer
    if not isinstance(answer, tuple | list | np.ndarray) or np.size(np.array(answer, object)) != 2:
        raise Mistake("not a pair", "Return two numbers, with a comma between: alpha, then R².")
    if isinstance(answer[0], dict):
        raise Mistake("not a pair", "`best_params_` is a dictionary. Take the alpha out of it.")
    if not all(isinstance(part, Real) for part in answer):
        raise Mistake("not a pair", "Return two plain numbers: the chosen alpha, and its R².")
    if _luck() != before and any(function(X, y, alphas)[1] != answer[1] for _ in range(2)):
        raise Mistake(
            "unseeded",
            "Your answer changes from one run to the next, so something is shuffled afresh. Give "
            "`train_test_split` its `random_state=0`, and leave the folds as `cv=3` makes them.",
        )
    if answer[1] in alphas and answer[0] not in alphas:
        raise Mistake("swapped", "Return alpha first, and R² second.")
    return answer


def lam_to_c(lam: float, N: int) -> float:
    # Divide our loss by 2λ, and this is what multiplies the sum of the examples' losses.
    return 1 / (2 * N * lam)


def build_pipeline(numbers: list[str], categories: list[str], alpha: float) -> Any:
    # Every step that learns from data is inside the pipeline, so it sees only the training set.
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numerical = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    encoder = OneHotEncoder(handle_unknown="ignore")
    entries = [("numbers", numerical, numbers), ("categories", encoder, categories)]
    columns = ColumnTransformer(entries)
    return make_pipeline(columns, Ridge(alpha=alpha))


def tune_and_test(X: Matrix, y: Vector, alphas: list[float]) -> tuple[float, float]:
    # Split first: neither the scaler nor the choice of alpha may see the test set.
    from sklearn.linear_model import Ridge
    from sklearn.metrics import r2_score
    from sklearn.model_selection import GridSearchCV, train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    model = make_pipeline(StandardScaler(), Ridge())
    search = GridSearchCV(model, {"ridge__alpha": alphas}, cv=3, scoring="neg_mean_squared_error")
    search.fit(X_train, y_train)
    return search.best_params_["ridge__alpha"], r2_score(y_test, search.predict(X_test))


def _built_with(slips: set[str], numbers: list[str], categories: list[str], alpha: float) -> Any:
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    fill = SimpleImputer(strategy="mean" if "mean" in slips else "median")
    steps = {"no scaler": [fill], "scaled indicators": [fill], "order": [StandardScaler(), fill]}
    tidy = make_pipeline(*_chosen(steps, slips, [fill, StandardScaler()]))
    encode = OneHotEncoder(handle_unknown="ignore", drop="first" if "drop" in slips else None)
    columns = ColumnTransformer([("numbers", tidy, numbers), ("categories", encode, categories)])
    after = [StandardScaler()] * ("scaled indicators" in slips)
    return make_pipeline(columns, *after, Ridge(alpha=1 if "default alpha" in slips else alpha))


def _tuned_with(slips: set[str], X: Matrix, y: Vector, alphas: list[float]) -> tuple[float, float]:
    """The method with slips in it. It is in the course's own maths, to keep a verdict quick."""
    from sklearn.model_selection import KFold, train_test_split

    everyone, share = np.arange(len(y)), 0.2 if "test size" in slips else None
    train, test = train_test_split(everyone, random_state=0, test_size=share)
    searched = everyone if "all rows" in slips else train
    folds = KFold(5 if "five folds" in slips else 3)
    if "shuffled folds" in slips:
        folds = KFold(3, shuffle=True, random_state=0)
    scaled_by = {
        "scaled before splitting": X,
        "scaled before searching": X[train],
        "scaled separately": X[train],
    }

    def guesses(alpha: float, fitted: Any, asked: Any) -> Vector:
        like = _chosen(scaled_by, slips, X[fitted])
        scaled = features.standardise(X, like=like)
        if "scaled separately" in slips:
            scaled[test] = features.standardise(X[test])
        ready = features.add_bias(X if "no scaler" in slips else scaled)
        return ready[asked] @ fit.ridge(ready[fitted], y[fitted], alpha / (2 * len(fitted)))

    def error(alpha: float) -> float:
        errors = []
        for held in (searched[part] for _, part in folds.split(searched)):
            squared = np.mean((guesses(alpha, np.setdiff1d(searched, held), held) - y[held]) ** 2)
            errors.append(squared / y[held].var() if "chosen by R²" in slips else squared)
        return np.mean(errors)

    def error_on(asked: Any, alpha: float) -> float:
        return np.mean((guesses(alpha, train, asked) - y[asked]) ** 2)

    choosers: dict[str, Callable] = {
        "first alpha": alphas.index,
        "chosen on the test set": partial(error_on, test),
        "chosen on the training set": partial(error_on, train),
        "worst alpha": lambda alpha: -error(alpha),
    }
    best = min(alphas, key=_chosen(choosers, slips, error))
    scored = _chosen({"training R²": train, "R² on all": everyone}, slips, test)
    fitted = test if "fitted to the test" in slips else searched
    guess = guesses(1 if "not the winner" in slips else best, fitted, scored)
    if "truth second" in slips:
        return best, metrics.r_squared(guess, y[scored])
    if "search.score" in slips:
        return best, -np.mean((guess - y[scored]) ** 2)
    return best, -error(best) if "best_score_" in slips else metrics.r_squared(y[scored], guess)


def _chosen(options: dict[str, Any], slips: set[str], otherwise: Any) -> Any:
    """The option for one of these slips, if any of them has one."""
    return next((option for slip, option in options.items() if slip in slips), otherwise)


def _slips(
    function: Callable, messages: dict[str, str], pairs: Iterable[tuple[str, str]]
) -> list[Mistake]:
    """Each slip alone, and then these pairs, since scikit-learn is too slow to search for them."""
    mistakes = [Mistake(slip, words, partial(function, {slip})) for slip, words in messages.items()]
    for one, other in pairs:
        words = f"Two things need to change. {messages[one]} Once that is mended: {messages[other]}"
        mistakes.append(Mistake(f"{one} and {other}", words, partial(function, {one, other})))
    return mistakes


def _rows(seed: int, count: int) -> tuple[Matrix, Vector]:
    rng = np.random.default_rng(seed)
    digits = rng.integers(0, 10, (count, 2))
    total = digits.sum(axis=1) + rng.integers(-5, 6, count)
    return (digits - 4) * [0.5, 10], (total - 10) / 4


EXERCISES = [
    Exercise(
        lam_to_c,
        hints=[
            "In the derivation, C is whatever multiplies S, the sum of the examples' losses.",
            "The denominator is the product of 2, N and λ, so it needs brackets round it.",
        ],
        cases=[(0.125, 8), (0.003, 250), (2.0, 7)],
        steps={
            "scikit-learn's alpha": lambda lam, N: 2 * N * lam,
        },
        mistakes=[
            Mistake(
                "upside down",
                "That is alpha, and C is its reciprocal. C multiplies the examples' losses and not "
                "the penalty, so it must fall as λ rises.",
                lambda lam, N: 2 * N * lam,
            ),
            Mistake(
                "no N",
                "Our loss has the mean of the examples' losses, but C multiplies their sum, so "
                "the conversion must involve N.",
                lambda lam, N: 1 / (2 * lam),
                lambda lam, N: 1 / lam,
            ),
            Mistake(
                "no 2",
                "scikit-learn's penalty has a ½ in front, and ours has none. That leaves a 2 in C.",
                lambda lam, N: 1 / (N * lam),
            ),
            Mistake(
                "no brackets",
                "You have multiplied by λ, but all of 2Nλ is the denominator. Python divides only "
                "by what comes next, so put brackets round the whole denominator.",
                lambda lam, N: 1 / 2 * N * lam,
                lambda lam, N: 1 / (2 * N) * lam,
            ),
        ],
    ),
    Exercise(
        build_pipeline,
        hints=[
            "Start with a small pipeline for the numerical features: a `SimpleImputer`, then a "
            "`StandardScaler`.",
            'Give `ColumnTransformer` a list of two entries, such as `("numbers", that_pipeline, '
            "numbers)`. The other is for the `OneHotEncoder`.",
            "Return `make_pipeline` of the `ColumnTransformer` and `Ridge(alpha=alpha)`.",
        ],
        cases=[(["area"], ["town"], 2.0), (["area", "age"], ["town", "heating"], 0.3)],
        summary=_rents,
        mistakes=_slips(
            _built_with,
            {
                "no scaler": "The numerical features are not standardised, so the penalty depends "
                "on their units. Put a `StandardScaler` after the imputer.",
                "mean": '`SimpleImputer` imputes the mean, unless you say `strategy="median"`.',
                "order": "Impute first and standardise second, so that the scaler learns from the "
                "same values as the model does.",
                "scaled indicators": "The indicators are being standardised too. Put the scaler "
                "inside the `ColumnTransformer`, in the entry for `numbers`.",
                "drop": "Keep every indicator. With one dropped, a new category would look "
                "just like the reference category.",
                "default alpha": "The penalty is always alpha = 1, which is the default. Pass "
                "`Ridge` the argument `alpha=alpha`.",
            },
            pairs=combinations(["no scaler", "mean", "drop", "default alpha"], 2),
        ),
    ),
    Exercise(
        tune_and_test,
        hints=[
            "`X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)` splits "
            "the features and the target in the same way.",
            'Give `GridSearchCV` a pipeline, the grid `{"ridge__alpha": alphas}`, `cv` and '
            "`scoring`. Fit it to the training set.",
            'The best alpha is `search.best_params_["ridge__alpha"]`, and `search.predict` uses '
            "it. `r2_score` takes the true values first.",
        ],
        # With these seeds, each slip in the search changes the winner in its own way.
        cases=[
            (*_rows(35, 13), [6.0, 0.1, 2.0]),
            (*_rows(153, 17), [20.0, 0.5, 4.0]),
            (*_rows(1, 15), [3.0, 0.2, 1.0, 9.0, 30.0]),
        ],
        summary=_pair,
        mistakes=_slips(
            _tuned_with,
            {
                "all rows": "The search was fitted to all the examples, so the test set has leaked "
                "into it. Fit it to the training set.",
                "training R²": "That is R² on the training set. Compute it on the test set.",
                "R² on all": "That is R² on all the examples, most of which the model was fitted "
                "to. Compute it on the test set alone.",
                "fitted to the test": "The model has been fitted again, to the test set. Use the "
                "test set only with `predict`.",
                "not the winner": "Your alpha is right, but the model that you evaluated has the "
                "default one. The search fits copies of your model, so use `search.predict`.",
                "truth second": "`r2_score` takes the true values first, and the predictions "
                "second. The order matters.",
                "test size": "You hold out a fifth of the examples. Leave "
                "`test_size` out, and it is a quarter.",
                "best_score_": "`best_score_` is the best result of the cross-validation. Report "
                "R² on the test set, which took no part in the choice.",
                "search.score": "Your second number is minus the mean squared error. If you used "
                "`search.score`, that follows the search's own `scoring`. Give the output of "
                "`search.predict` to `r2_score`.",
                "no scaler": "The features are not standardised. Search over a pipeline that "
                "begins with a `StandardScaler`.",
                "scaled before splitting": "The scaler has seen the test set, which is data "
                "leakage. Put it in the pipeline, and split the raw features.",
                "scaled before searching": "The scaler has seen the validation folds, which is "
                "data leakage. Put it in the pipeline, so that it is refitted in each turn.",
                "scaled separately": "The test set is standardised by its own mean and standard "
                "deviation, which the model was not trained with. Put the scaler in the pipeline.",
                "chosen on the test set": "That is the alpha that does best on the test set. If "
                "you chose it there, that set no longer gives a fair estimate. Choose by "
                "cross-validation on the training set.",
                "chosen on the training set": "You get the smallest alpha every time, as happens "
                "when a model is judged on the examples that it was fitted to. Choose by "
                "cross-validation.",
                "worst alpha": "That is the alpha with the largest validation error. The search's "
                "scores are minus the error, so the best is the highest.",
                "five folds": "That is the alpha that five folds choose. Say `cv=3`.",
                "shuffled folds": "That is the alpha that shuffled folds choose. The split has "
                "shuffled the rows already, so say just `cv=3`.",
                "first alpha": "You always choose the first alpha. Check that you return the "
                "search's winner. A search also picks the first if its metric always fails: for "
                'regression, use `scoring="neg_mean_squared_error"`.',
                "chosen by R²": "That is the alpha that R² chooses, which is the search's "
                'default. Pass `scoring="neg_mean_squared_error"`.',
            },
            pairs=product(
                ["test size", "no scaler", "scaled before splitting", "five folds"],
                ["training R²", "truth second", "search.score"],
            ),
        ),
    ),
]


def _fits_at_three_penalties(first: Axes, second: Axes, third: Axes) -> str:
    rng = np.random.default_rng(0)
    x = features.standardise(rng.normal(size=(40, 1)))
    y = (rng.random(len(x)) < sigmoid(2.5 * x[:, 0])).astype(int)
    xs, sentences = np.linspace(-3, 3, 121), []
    for number, (ax, C) in enumerate([(first, 100), (second, 0.3), (third, 0.02)], 1):
        b, w = fit.logistic(features.add_bias(x), y, lam=1 / (2 * len(y) * C))
        ax.set(xlim=(-3, 3), ylim=(-0.1, 1.1), title=f"Plot {number}")
        ax.set(xlabel="feature x", ylabel="probability\nof class 1")
        plots.points(ax, x, y, color=plots.GREY, markersize=6)
        ax.plot(xs, sigmoid(w * xs + b), color=plots.BLUE)
        sentences.append(f"from {sigmoid(b - w):.2f} to {sigmoid(b + w):.2f} in Plot {number}")
    return f"Between x = −1 and x = 1, the fitted probability rises {', '.join(sentences)}."


def _three_ways_to_make_folds(first: Axes, second: Axes, third: Axes) -> str:
    months = np.arange(1, 13)
    shuffled = np.random.default_rng(0).permutation(months)

    def against_the_rest(order: Vector) -> list[tuple[Vector, Vector]]:
        return [(np.setdiff1d(months, held), held) for held in np.split(order, 3)]

    forward = [(months[:start], months[start : start + 3]) for start in (3, 6, 9)]
    schemes = against_the_rest(shuffled), forward, against_the_rest(months)
    for number, (ax, turns) in enumerate(zip([first, second, third], schemes), 1):
        ax.set(xlim=(0.3, 12.7), ylim=(3.6, 0.4), xticks=[1, 4, 8, 12], yticks=[1, 2, 3])
        ax.set(xlabel="month", ylabel="turn", title=f"Plot {number}")
        for turn, (fitted, held) in enumerate(turns, 1):
            plots.points(ax, fitted, [turn] * len(fitted), color=plots.GREY, label="training")
            plots.points(
                ax, held, [turn] * len(held), color=plots.RED, marker="s", label="validation"
            )
    return (
        "In each turn, Plot 1 validates on scattered months and trains on all the others. Plot 2 "
        "validates on a block of months and trains on those before it. Plot 3 validates on the "
        "first, middle or last block of months and trains on all the others."
    )


QUESTIONS = [
    Question(
        "default_logistic",
        "You run fit.logistic(X, y). Your colleague runs LogisticRegression(), with nothing in "
        "the brackets, on the same standardised examples. Your colleague's weight is…",
        {
            "The same as yours": "It would be, if both minimised the same loss. But empty "
            "brackets mean the default settings, and one of those is a penalty.",
            "Nearer to zero": "scikit-learn adds an L2 penalty unless you tell it not to, and a "
            "penalty shrinks the weight towards zero.",
            "Further from zero": "Your model has no penalty, so nothing shrinks its weight. It is "
            "your colleague's model that has a penalty, by default.",
        },
        right=1,
    ),
    Question(
        "gentoo_indicator",
        "The average Gentoo is about 1,400 g heavier than the average Adelie, and has much "
        "longer flippers. We predict mass from both flipper length and species. The weight of "
        "the Gentoo indicator is…",
        {
            "About 1,400 g": "It would be, with species as the only feature. Here the longer "
            "flippers already account for much of the difference.",
            "Much less": "The weight compares a Gentoo with an Adelie of the same flipper length, "
            "so it has only the rest of the difference to explain.",
            "Much more": "Longer flippers already raise the prediction for a Gentoo. That leaves "
            "less for the indicator to add.",
        },
        right=1,
    ),
    Question(
        "coin_toss_patients",
        "Each patient's label is a coin toss, and each patient makes six very similar visits. We "
        "shuffle the visits into folds and cross-validate. The accuracy comes out…",
        {
            "Near 50%": "That is all that any model can do on new patients. But do the "
            "examples in a validation fold come from new patients?",
            "Far above 50%": "A validation example has near copies among the training examples, "
            "with the same label. The model need only recognise the patient.",
            "Far below 50%": "Even on new patients, the model would be right about half the time. "
            "And it has already seen other visits by the patients in the validation fold.",
        },
        right=1,
    ),
    Question(
        "which_curve_has_the_smallest_c",
        "scikit-learn's LogisticRegression was fitted to the same examples with different values "
        "of its setting C. (From version 1.10 the setting is alpha, the reciprocal of C.) Which "
        "plot has the smallest C?",
        {
            "Plot 1, as a small C leaves the weight free": "That is true of a small λ or a small "
            "alpha. C works the other way round, so the steepest curve has the largest C.",
            "Plot 2, as either extreme of C flattens the curve": "The weight grows steadily with "
            "C. A very large C is almost no penalty, and gives the steepest curve.",
            "Plot 3, as a small C shrinks the weight": "C multiplies the examples' losses and not "
            "the penalty, so a small C is a strong penalty. That shrinks the weight, which "
            "flattens the curve.",
            "We can't tell, as C sets only the solver's speed": "C is not a learning rate. It is "
            "part of the loss, so it changes where the minimum is.",
        },
        right=2,
        picture=_fits_at_three_penalties,
        taught_in=("15", "Two ways to set the penalty: C and alpha"),
    ),
    Question(
        "scaler_outside_the_search",
        "A colleague standardises the whole training set with StandardScaler, and then gives the "
        "result to GridSearchCV, to tune a Ridge. The test set is kept apart. What, if anything, "
        "is wrong?",
        {
            "Nothing, since the scaler never saw any of the test examples": "The test set is safe. "
            "But each validation fold stands in for new data, and the scaler has seen them all.",
            "Nothing, since a scaler has no weights and so learns nothing": "It learns each "
            "feature's mean and standard deviation, and those are part of the model.",
            "Each validation fold has helped to set the scale that is used on it": "That is data "
            "leakage, though often a mild case. Give the search a whole pipeline, so that the "
            "scaler is refitted in each turn without the validation fold.",
            "Each validation fold should be standardised by its own mean instead": "Held-out "
            "examples must be put on the scale that the model was trained with, as new examples "
            "will be.",
        },
        right=2,
        taught_in=("15", "Grid search with cross-validation"),
    ),
    Question(
        "reading_neg_log_loss",
        "A grid search with scoring=“neg_log_loss” reports a mean score of −0.3 for one setting, "
        "and −0.6 for another. Which is the better setting?",
        {
            "The one with −0.6, since a lower loss is better": "A lower loss is better, but these "
            "are the losses with a minus sign. This setting's loss is 0.6, which is the higher.",
            "The one with −0.3, since its loss is the lower": "scikit-learn always prefers a "
            "higher score, so it reports minus the loss. The cross-entropies are 0.3 and 0.6.",
            "Neither, since a negative score is worse than guessing": "A negative R² is a bad "
            "sign, but this score is minus a cross-entropy. It is negative even for an excellent "
            "model.",
            "We can't tell, since a negative loss means a failed fit": "The cross-entropy itself "
            "is positive here, as it should be. The minus sign is added afterwards, so that higher "
            "is better.",
        },
        right=1,
        taught_in=("15", "Grid search with cross-validation"),
    ),
    Question(
        "another_reference_category",
        "A least-squares model with a bias predicts rent from area and town. The town is one-hot "
        "encoded, with Ayr left out as the reference category. We refit it with Bath as the "
        "reference instead. The two towns' rents differ. What changes?",
        {
            "The bias and the towns' weights, but no prediction": "Each town's weight is its "
            "difference from the reference, so these all shift by one amount. The bias shifts the "
            "other way, and every prediction stays the same.",
            "The predictions for Bath, which now has no weight": "The reference category is not "
            "ignored. Its level is carried by the bias.",
            "The bias alone, as each town keeps its own weight": "A town's weight is not a "
            "property of that town alone. It is a difference from the reference category, which "
            "has changed.",
            "All the weights, and the predictions along with them": "Either encoding can give "
            "each town any level, with one slope for area. So least squares finds the same "
            "predictions, and the same weight for area.",
        },
        right=0,
        taught_in=("15", "Interpreting an indicator's weight"),
    ),
    Question(
        "folds_for_a_forecast",
        "We have a year of monthly sales, and want to estimate how well a model will forecast the "
        "months to come. Each plot shows a way to cross-validate. Which should we use?",
        {
            "Plot 1, as shuffling makes the folds alike": "Shuffling suits independent examples. "
            "Here it lets the model learn from the months on both sides of the one that it must "
            "predict, which no forecast can do.",
            "Plot 2, as it trains on earlier months alone": "A real forecast can use only the "
            "past, and this time-series split imitates that in every turn.",
            "Plot 3, as it keeps neighbouring months together": "That is better than shuffling. "
            "But in all its turns except the last, the model is trained on months that come after "
            "the validation fold.",
            "Plot 1 or 3, as they validate on every month": "They do use more of the data, but "
            "only by predicting the past from the future. That is leakage.",
        },
        right=1,
        picture=_three_ways_to_make_folds,
        taught_in=("15", "Splitting by time"),
    ),
    Question(
        "auc_from_predicted_classes",
        "A disease is rare. To find a classifier's area under the ROC curve (AUC), a colleague "
        "passes roc_auc_score the classes from predict, in place of the probabilities from "
        "predict_proba. What does she get?",
        {
            "The model's AUC, since the classes come from the probabilities": "The classes keep "
            "only which side of the threshold each probability was on. The AUC needs the order "
            "of the examples on each side too.",
            "The model's accuracy, since each prediction is right or wrong": "The area counts the "
            "ill and the healthy equally, however rare the ill are. Calling everyone healthy has "
            "a high accuracy, but an area no better than guessing.",
            "A perfect area, since every prediction is now fully confident": "Confidence earns "
            "nothing. An ill person who is predicted healthy is still not ranked above any "
            "healthy person.",
            "An area for one threshold, since most of the ranking is lost": "Everyone with the "
            "same predicted class is now tied, so the curve has a single operating point between "
            "its ends. To judge the model at every threshold, pass its probabilities or scores.",
        },
        right=3,
        taught_in=("10", "AUC: the area under the ROC curve"),
    ),
]


def same_penalty(rng: Random) -> Worked | None:
    C, N = rng.choice([0.1, 0.2, 0.25, 0.5, 2]), rng.choice([10, 20, 25, 50, 100])
    more = N * rng.choice([2, 4, 5])
    lam = 1 / (2 * N * C)
    new = 1 / (2 * more * lam)
    if not np.allclose([lam, new], np.round([lam, new], 3), rtol=0, atol=1e-9):
        return None
    return Worked(
        f"A colleague fits scikit-learn's `LogisticRegression` to ${N}$ examples, with $C = {C}$. "
        r"The same fit minimises the mean cross-entropy, plus $\lambda$ times the sum of the "
        rf"squared weights. What is $\lambda$? Later the training set grows to ${more}$ examples. "
        r"Which $C$ now gives that same $\lambda$?",
        answer={"λ": lam, "new C": new},
        places=3,
        working=[
            r"Multiply $C = 1 / (2N\lambda)$ by $\lambda / C$, to get $\lambda = 1 / (2NC)$.",
            rf"So $\lambda = 1 / (2 \times {N} \times {C}) = {num(lam)}$.",
            rf"With more examples, $C = 1 / (2 \times {more} \times {num(lam)}) = {num(new)}$.",
            f"Written as alpha, the old setting is $1 / {C} = {num(1 / C)}$, and the new one is "
            f"$1 / {num(new)} = {num(1 / new)}$.",
        ],
        mistakes={
            "λ is right. But C multiplies a sum, which has grown, so C must change.": [lam, C],
            "λ is right. But N is in the denominator, so C must fall as N rises.": [
                lam,
                C * more / N,
            ],
            "The new C is right, but λ has lost the 2 in 2NC.": [2 * lam, new],
            "That is the conversion for alpha, and C is its reciprocal.": [
                C / (2 * N),
                C * more / N,
            ],
        },
    )


def through_the_pipeline(rng: Random) -> Worked:
    spread, median = rng.choice([4, 10, 20]), rng.choice([50, 60, 70])
    mean, area = median + spread // 2, median + spread * rng.choice([2, 3])
    b, w, town = rng.choice([700, 800, 900]), rng.choice([40, 60, 100]), rng.choice([30, 50, 70])
    imputed, known = (median - mean) / spread, (area - mean) / spread
    first, second = b + w * imputed + town, b + w * known
    return Worked(
        "A pipeline predicts rents. It imputes a missing area with the median, and then "
        "standardises the area. It one-hot encodes the town, and an unknown town gets 0 in "
        "every indicator. For area, it has learnt the median "
        f"${median}$, the mean ${mean}$ and the standard deviation ${spread}$. Its bias is ${b}$, "
        f"and its weights for area and for the towns Ayr and Bath are ${listed([w, -town, town])}$"
        f". Flat A is in Bath, and its area is missing. Flat B has area ${area}$, and is in Derby, "
        "a town that was not in the training set. Predict both rents.",
        answer={"A": first, "B": second},
        places=0,
        working=[
            f"A's missing area is imputed with the median, and then standardised: "
            f"$({median} - {mean}) / {spread} = {num(imputed)}$.",
            "Bath's indicator is 1, so A's rent is "
            rf"${b} + {w} \times {term(imputed)} + {town} = {num(first)}$.",
            f"B's area is standardised too: $({area} - {mean}) / {spread} = {num(known)}$.",
            "For a new category every indicator is 0, so B's rent is "
            rf"${b} + {w} \times {num(known)} = {num(second)}$.",
        ],
        mistakes={
            "The imputed median is not the mean, so it doesn't standardise to 0.": [
                b + town,
                second,
            ],
            "A is in Bath, so add Bath's weight.": [first - town, second],
            "Derby is not Ayr: both its indicators are 0.": [first, second - town],
            "The weight is for the standardised area, and not the raw one.": [
                b + w * median + town,
                b + w * area,
            ],
        },
    )


def slope_and_difference(rng: Random) -> Worked:
    b, w1 = rng.choice([3900, 4000, 4100]), rng.choice([25, 30, 35])
    w2, w3 = rng.choice([100, 150, 200]), rng.choice([-10, 10, 15, 20])
    length = rng.choice([195, 205, 208, 210])
    x = length - 200
    apart = w2 + w3 * x
    return Worked(
        rf"A model of mass is $\hat y = {b} + {w1}x + {w2}g {plus(w3)}xg$, where $x$ is flipper "
        "length minus $200$ mm, and $g$ is 1 for a Gentoo and 0 for an Adelie. Find the Gentoos' "
        f"slope, and a Gentoo's mass minus an Adelie's when both have flippers of ${length}$ mm.",
        answer={"slope": w1 + w3, "difference": apart},
        places=0,
        working=[
            f"For a Gentoo two terms contain $x$, so the slope is ${w1} {plus(w3)} = {w1 + w3}$.",
            f"These flippers have $x = {length} - 200 = {x}$.",
            rf"Only the terms in $g$ differ: ${w2} {plus(w3)} \times {term(x)} = {apart}$.",
        ],
        mistakes={
            "The interaction's weight is a difference of slopes. Add the Adelies' slope.": [
                w3,
                apart,
            ],
            "That is the Adelies' slope. A Gentoo has the xg term too.": [w1, apart],
            "The main effect of g is the difference only where x = 0.": [w1 + w3, w2],
            "Subtract 200 mm from the length to get x.": [w1 + w3, w2 + w3 * length],
            "The term in x alone is the same for both species, so it cancels.": [
                w1 + w3,
                apart + w1 * x,
            ],
        },
        synonyms={"difference": ["gap"]},
    )


PROBLEMS = [
    Problem(same_penalty, taught_in=("15", "From λ to C and alpha")),
    Problem(through_the_pipeline, taught_in=("15", "Missing values and categorical features")),
    Problem(slope_and_difference, taught_in=("15", "Interpreting an interaction's weight")),
]
