"""The fits' time beside scikit-learn's: `python -m tests.benchmarks fits`.

Times are processor time with one BLAS thread. The rivals take turns, and the median turn counts.

Each fit is compared at the same accuracy, on normal features, at λ = 0.01. Each of scikit-learn's
solvers in `solvers` gets the loosest tolerance, in powers of ten, that brings its penalised loss
within 10⁻⁹ of ours, relatively. The fastest of them is the rival. Finding it is not timed.

Cross-validation is lesson 11's own cell, against `GridSearchCV` with the same folds and the same
13 penalties. That standardises within each fold and scores the training rows too, as the lesson
does, and makes no final fit. It runs twice: with the default tolerance, and with a tolerance
of 10⁻⁶. The solver is the default.
"""

import contextlib
import io
import time
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import Lasso, LassoLars, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib import fit, losses
from lecturelib.features import add_bias

from .. import course
from ..scikit import logistic_regression

LAM = 0.01
ACCURACY = 1e-9
CLASSES = {"logistic": 2, "softmax_regression": 3, "one_vs_all": 3, "ridge": 0, "lasso": 0}
SHAPES = [(50, 200), (50, 2000), (50, 20_000), (1000, 500), (100_000, 20)]
TASKS = {"regression": 0, "2 classes": 2, "5 classes": 5}
TRAINING_SHAPES = [(750, 500), (75_000, 20)]  # three quarters of a file are for training


def problem(rows, columns, classes):
    """Normal features, and a noisy linear target that is cut into classes of equal size."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, columns))
    y = x @ rng.normal(size=columns) / np.sqrt(columns) + rng.normal(0, 0.3, rows)
    return x, y.argsort().argsort() * classes // rows if classes else y


def solvers(name, rows, columns, tol):
    """scikit-learn's models for the same loss, by solver. None makes a vast square matrix."""
    if name == "ridge":
        ridge = partial(Ridge, alpha=2 * rows * LAM, tol=tol)
        return {solver: ridge(solver=solver) for solver in ("cholesky", "lsqr", "sparse_cg")}
    if name == "lasso":
        lasso = partial(Lasso, alpha=LAM, tol=tol, max_iter=100_000)
        models = {"descent": lasso(), "LARS": LassoLars(alpha=LAM, fit_path=False)}
        if columns < rows:
            models["Gram descent"] = lasso(precompute=True)
        return models
    names = ["lbfgs", "newton-cg"]
    if columns < rows:
        names.append("newton-cholesky")
    logistic = partial(logistic_regression, 1 / (2 * rows * LAM), tol=tol, max_iter=10_000)
    models = {solver: logistic(solver=solver) for solver in names}
    if name == "one_vs_all":
        return {solver: OneVsRestClassifier(model) for solver, model in models.items()}
    return models


def parameters(model):
    """A fitted scikit-learn model's θ, in our layout."""
    if isinstance(model, OneVsRestClassifier):
        return np.column_stack([parameters(each) for each in model.estimators_])
    return np.vstack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_).T]).squeeze()


def penalised_loss(name, theta, X, y):
    if name == "one_vs_all":
        return sum(penalised_loss("logistic", each, X, y == k) for k, each in enumerate(theta.T))
    if name == "lasso":
        return losses.squared_error(theta, X, y) + LAM * np.abs(theta[1:]).sum()
    loss = {
        "ridge": losses.squared_error,
        "logistic": losses.cross_entropy,
        "softmax_regression": losses.softmax_cross_entropy,
    }[name]
    return loss(theta, X, y) + LAM * np.sum(theta[1:] ** 2)


def accurate_rivals(name, x, y):
    """Each solver that can reach our loss, at the loosest tolerance with which it does."""
    X = add_bias(x)
    ours = penalised_loss(name, getattr(fit, name)(X, y, LAM), X, y)
    rivals = {}
    for tol in 10.0 ** -np.arange(2, 13):
        for solver, model in solvers(name, *x.shape, tol).items():
            if solver in rivals:
                continue
            theirs = penalised_loss(name, parameters(model.fit(x, y)), X, y)
            assert ours <= theirs * (1 + 1e-12), f"{solver} found a lower loss than {name}"
            if theirs <= ours * (1 + ACCURACY):
                rivals[solver] = model
    return rivals


def milliseconds(call):
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def take_turns(calls, turns):
    """The median milliseconds of each call."""
    return np.median([[milliseconds(call) for call in calls] for _ in range(turns)], axis=0)


def compare_fit(name, rows, columns):
    x, y = problem(rows, columns, CLASSES[name])
    rivals = accurate_rivals(name, x, y)
    our_call = partial(getattr(fit, name), add_bias(x), y, LAM)
    their_calls = [partial(model.fit, x, y) for model in rivals.values()]
    ours, *theirs = take_turns([our_call, *their_calls], turns=5)
    fastest = list(rivals)[np.argmin(theirs)]
    return f"{ours:.0f} ({ours / min(theirs):.2g}, {fastest})"


def compare_cross_validation(classes, rows, columns):
    x, y = problem(rows, columns, classes)
    lesson = {}

    def run_cell(marker):
        (source,) = [source for source in course.cells("11") if marker in source]
        with contextlib.redirect_stdout(io.StringIO()):
            exec(source, lesson)

    def grid_search(tol):
        fitted_rows = len(lesson["folds"][0][0])
        alphas = 2 * fitted_rows * lesson["lams"]
        if classes:
            models = [logistic_regression(1 / alpha, tol=tol, max_iter=10_000) for alpha in alphas]
        else:
            models = [Ridge(alpha) for alpha in alphas]
        search = GridSearchCV(
            Pipeline([("standardise", StandardScaler()), ("model", models[0])]),
            {"model": models},
            scoring="neg_log_loss" if classes else "neg_mean_squared_error",
            cv=lesson["folds"],
            refit=False,
            return_train_score=True,
        )
        search.fit(x, y)

    run_cell("import numpy")
    lesson.update(raw=x, y=y, K=classes, data=None, step=lambda *_, **__: None)
    run_cell("def prepare(")
    our_call = partial(run_cell, "validation.folds(")
    their_calls = [partial(grid_search, tol) for tol in (1e-4, 1e-6)]
    ours, default, tight = take_turns([our_call, *their_calls], turns=3)
    return f"{ours:,.0f} ({ours / default:.2g}, {ours / tight:.2g})"


def print_row(first, cells):
    print(f"| {first} | {' | '.join(cells)} |", flush=True)


def print_heading(first, shapes):
    print_row(first, [f"{rows:,} × {columns:,}" for rows, columns in shapes])
    print("|---" * (len(shapes) + 1) + "|")


def main():
    warnings.filterwarnings("ignore", module="sklearn|scipy")  # a loose solver may not converge
    print("Each cell: our milliseconds (ours ÷ scikit-learn's, and its fastest solver).\n")
    print_heading("Fit", SHAPES)
    for name in CLASSES:
        print_row(f"`{name}`", [compare_fit(name, *shape) for shape in SHAPES])
    print("\nEach cell: our milliseconds (ours ÷ `GridSearchCV`'s: default, then 10⁻⁶).\n")
    print_heading("Cross-validation", TRAINING_SHAPES)
    for task, classes in TASKS.items():
        print_row(task, [compare_cross_validation(classes, *shape) for shape in TRAINING_SHAPES])


if __name__ == "__main__":
    main()
