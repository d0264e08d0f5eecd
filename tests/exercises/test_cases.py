"""The cases are strong: no small edit that changes what a solution does gets past them."""

import numpy as np
import pytest

from lecturelib.diagnoses import DIAGNOSES
from lecturelib.exercises import Exercise, check
from lecturelib.features import add_bias
from lessonkit.exercises.diagnosing.mending.edits import small_edits
from lessonkit.exercises.diagnosing.mending.sandbox import Sandbox
from lessonkit.exercises.diagnosing.mending.source import source_of
from lessonkit.exercises.judging.attempt import attempt
from lessonkit.exercises.judging.compare import matches

from ..course import catalogue
from .oracles import RANDOM_CASES, hear_from_the_lessons

hear_from_the_lessons()
EXERCISES = catalogue(Exercise)
# scikit-learn is too slow for a thousand edits, so these try one in every so many.
THINNED = {"build_pipeline": 3, "tune_and_test": 9}


def random_case(exercise, rng):
    """Any input that the lesson allows. Half are in whole numbers, which bring ties and zeros."""
    if exercise.name in RANDOM_CASES:
        return RANDOM_CASES[exercise.name](rng)
    name, whole = exercise.name, rng.random() < 0.5
    n, d, k = rng.integers(4, 14), rng.integers(1, 4), rng.integers(2, 6)

    def numbers(*shape):
        return rng.normal(0, 3, shape or None) if not whole else rng.integers(-3, 4, shape) * 1.0

    def labels(classes=2):
        found = rng.integers(0, rng.integers(1, classes + 1), n)
        return found if "classes" in exercise.arguments else np.append(found[2:], [1, 0])

    many = "classes" in exercise.arguments or name.startswith("softmax")
    quantity = name in "loss_slope squared_error_gradient normal_equation ridge_gradient"
    theta = numbers(d + 1, k) if many else numbers(3 if name == "boundary_height" else d + 1)
    theta[-1] += theta[-1] == 0
    values = dict.fromkeys(["f", "slope"], np.poly1d(numbers(3) / 9).__call__)
    values |= {word: numbers() for word in ("w", "b", "start")}
    values |= {word: rng.uniform(0.01, 1.5) for word in ("h", "rate", "lam", "amount")}
    values |= {word: numbers(n) for word in ("x", "x1", "z")}
    values |= {
        "theta": theta,
        "X": add_bias(rng.normal(size=(n, d)) if quantity else numbers(n, d)),
        "y": numbers(n) if quantity else rng.permutation(labels(k if many else 2)),
        "predicted": labels(k if many else 2) * (name != "f_score" or rng.random() < 0.7),
        "steps": int(rng.integers(2, 9)),
        "classes": k,
        "lams": np.sort(rng.uniform(0, 3, n)),
        "errors": rng.uniform(0, 9, (n, k)),
        "p": rng.uniform(size=n),
        "s": rng.uniform(0.1, 5, n),
        "points": numbers(n, 2),
        "W": numbers(d + 1, k),
        "v": numbers(k + 1),
        "scores": numbers(n, k) * rng.choice([1, 500]),
        "new": numbers(k, d),
        "training": rng.normal(2, 3, (n, d)),
        "size": 2 * k,
        "rng": rng,
    }
    if name == "soft_threshold":
        values["w"] = numbers(n)
    return tuple(values[argument] for argument in exercise.arguments)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.slow
def test_an_edit_that_passes_the_cases_changes_nothing(name):
    exercise = EXERCISES[name]
    rng = np.random.default_rng(0)
    count = 3 if exercise.summary else 40  # a summary makes 60 calls
    random_cases = [random_case(exercise, rng) for _ in range(count)]
    listed = [attempt(exercise, exercise.function, case) for case in exercise.all_cases]
    others = [attempt(exercise, exercise.function, case) for case in random_cases]
    assert all(np.isfinite(right.numbers).all() for right in others)
    source = source_of(exercise.function)
    sandbox = Sandbox(exercise, exercise.function, [source], DIAGNOSES)

    def passes(text, solved):
        return all(matches(sandbox.run(source, text, right.case, 5_000), right) for right in solved)

    assert passes(source.text, listed + others)
    made = list(small_edits(source.text, DIAGNOSES))[:: THINNED.get(name, 1)]
    passed = [edit.result for edit in made if passes(edit.result, listed)]
    assert len(passed) < len(made) / 3
    survivors = [text for text in passed if not passes(text, others)]
    assert not survivors, "\n".join(survivors)


def repeated_pair(y, size, rng):
    return [rng.choice(np.flatnonzero(y == k)) for k in (0, 1)] * (size // 2)


def counts(y, predicted, size):
    return np.bincount(y * size + predicted, minlength=size**2).reshape(size, size)


def shifted_by_the_least(z):
    raised = np.exp(z - z.min(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)


def too_few_columns(theta, X, y):
    return X.T @ (EXERCISES["softmax"].function(X @ theta) - np.eye(y.max() + 1)[y]) / len(y)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("confusion_matrix", lambda y, p, classes: counts(y, p, max(*y, *p) + 1)),
        ("softmax_cross_entropy_gradient", too_few_columns),
        ("f_score", lambda y, p: 2 * (y @ p) / (y.sum() + p.sum()) if p.any() else np.nan),
        ("softmax", shifted_by_the_least),
        ("predict_classes", lambda theta, X: X @ theta >= 0),
        ("balanced_batch", repeated_pair),
        (
            "balanced_batch",
            lambda y, n, g: [g.choice(np.where(y == k % 2)[0][:2]) for k in range(n)],
        ),
    ],
)
def test_a_rule_that_the_lesson_states_is_tried(name, function):
    assert check(name, function).status == "wrong"
