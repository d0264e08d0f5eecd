import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses, metrics
from lecturelib.activations import sigmoid
from lessonkit.exercises.views.markup import SetTask
from lessonkit.notebook import medium

from .. import course
from ..exercises.arithmetic import links, value
from ..exercises.oracles import numbers, read, row
from . import latex
from .latex import same
from .lesson import Lesson
from .seen import falls, rises
from .symbols import (
    SOME_THETA,
    SOME_X,
    SOME_Y,
    THETA,
    USUAL,
    N,
    X,
    Y,
    b,
    gradient,
    in_numbers,
    lam,
    rate,
    sigma,
    w,
    x,
    z,
)

lesson = Lesson("17")
WRITTEN = {problem.name: problem for problem in lesson.checks.PROBLEMS}
DATA = USUAL | {"X": X, "y": Y, r"\theta": THETA}


def versions(name):
    return {worked.question: worked for worked in map(WRITTEN[name].draw, range(300))}.values()


def last_number(point):
    return numbers(point)[-1]


def formulas(point):
    return re.findall(r"\$(.+?)\$", point)


def right_side(point, meanings, index=0):
    (value,) = latex.values(formulas(point)[index].rpartition("=")[2], meanings)
    return value


def test_linear_regression_by_heart():
    predicted = X * THETA
    loss = sum((predicted - Y).applyfunc(lambda r: r**2)) / (2 * N)
    assert losses.squared_error(SOME_THETA, SOME_X, SOME_Y) == in_numbers(loss)
    meanings = DATA | {r"\hat y": predicted, "L": loss, r"\nabla L": gradient(loss, THETA)}
    lesson.holds(r"\hat y &= X\theta", meanings)
    (step,) = lesson.steps(r"X^\top X \theta =", meanings)
    assert same(step.left - step.right, N * gradient(loss, THETA))


def test_logistic_regression_by_heart():
    p = (X * THETA).applyfunc(sigma)
    loss = -sum(t * sp.log(q) + (1 - t) * sp.log(1 - q) for q, t in zip(p, Y)) / N
    assert losses.cross_entropy(SOME_THETA, SOME_X, SOME_Y) == in_numbers(loss)
    meanings = DATA | {"p": p, "L": loss, r"\nabla L": gradient(loss, THETA)}
    lesson.holds(r"p &= \sigma", meanings | {r"\sigma": lambda scores: scores.applyfunc(sigma)})
    lesson.holds(r"\sigma(z) =", {"z": z, r"\sigma": sigma})
    assert float(sigma(0.3)) == approx(sigmoid(0.3))


def test_softmax_regression_by_heart():
    theta = sp.Matrix(3, 3, sp.symbols("t:9", real=True))
    one_hot, scores = sp.Matrix(np.eye(3, dtype=int)[[2, 0, 1]]), X * theta
    P = sp.Matrix(3, 3, lambda i, k: sp.exp(scores[i, k]) / sum(scores[i, :].applyfunc(sp.exp)))
    loss = -sum(sp.log(P[i, k]) for i, k in enumerate([2, 0, 1])) / N
    values = np.random.default_rng(0).normal(size=(3, 3))
    assert losses.softmax_cross_entropy(values, SOME_X, [2, 0, 1]) == in_numbers(
        loss, theta, values
    )
    meanings = DATA | {r"\theta": theta, "Z": scores, "P": P, "Y": one_hot, "L": loss}
    meanings |= {r"\nabla L": gradient(loss, theta), "k": range(3), "k'": range(3)}
    lines = lesson.formula("Z &= X").split(r"\\")
    for index, line in enumerate(lines):
        one_entry = {"i": 1, "k": 2} if index == 1 else {}
        (step,) = latex.steps(line.partition("&&")[0], meanings | one_entry)
        assert same(step.left, step.right), line
    assert len(lines) == 4


def test_the_update_by_heart():
    (step,) = lesson.steps(r"\theta \leftarrow", USUAL | {r"\theta": w, r"\nabla L": x})
    assert same(step.right, w - rate * x)
    lesson.supposes("17-09", r"$\sum w_j^2$")
    for passage, reason in [
        ("17-06", "squared-error"),
        ("17-07", "cross-entropy"),
        ("17-08", "cross-entropy"),
    ]:
        lesson.supposes(passage, f"${reason}$")  # a hyphen, and not a minus sign
    lesson.supposes("17-02", "4", "3")
    lesson.supposes("17-13", "3")
    lesson.supposes("17-04", "3", "4")
    lesson.supposes("17-11", "quarter")
    lesson.supposes("17-12", "half")


@pytest.fixture
def exam():
    """The plan that the lesson's last cell of revision sets."""
    shown = []
    medium.use(medium.Medium(publisher=shown.append))
    try:
        course.execute(course.cells("17"))
    finally:
        medium.use(medium.Medium())
    (task,) = [each for each in shown if isinstance(each, SetTask) and each.kind == "mock_exam"]
    return task.content.plan


def test_the_exam_has_the_marks_that_the_lesson_says(exam):
    assert {name for names in exam["written"] for name in names} == set(WRITTEN)
    assert {len(problem.draw().working) for problem in WRITTEN.values()} == {10}
    concepts, sums, written = 2 * exam["questions"], 4 * exam["problems"], 10 * len(exam["written"])
    total = concepts + sums + written
    figures = exam["minutes"], total, exam["questions"], 2, concepts, exam["problems"], 4, sums
    lesson.states("17-12", *figures, written, in_order=True)


def test_the_loss_curves_show_their_faults():
    (ax,), _ = lesson.picture("diagnose_a_climbing_loss")
    history = ax.lines[0].get_ydata()
    assert history[1] < history[0] < history[-1] and rises(np.diff(history[1:]))
    assert "lower the learning rate" in lesson.answer("diagnose_a_climbing_loss")

    (ax,), _ = lesson.picture("diagnose_a_crawling_loss")
    history, least = (line.get_ydata() for line in ax.lines)
    assert falls(history) and history[-1] > 10 * least[0]
    area, rooms = (rng := np.random.default_rng(0)).uniform(40, 160, 80), rng.integers(1, 6, 80)
    design = features.add_bias(np.column_stack([area, rooms]))
    assert 1.5e-4 < 2 / np.linalg.eigvalsh(design.T @ design / 80).max() < 2 * 1.5e-4
    lesson.states("diagnose_a_crawling_loss", "2")
    assert "Standardise" in lesson.answer("diagnose_a_crawling_loss")

    (ax,), _ = lesson.picture("diagnose_parting_losses")
    training, validation = (line.get_ydata() for line in ax.lines)
    assert falls(training) and falls(validation[:10]) and rises(validation[20:])
    assert "overfits" in lesson.answer("diagnose_parting_losses")


def examples_and_boundary(name):
    (ax,), _ = lesson.picture(name)
    boundary, *classes = (line.get_xydata() for line in ax.lines)
    labels = np.repeat([0, 1], [len(points) for points in classes])
    return np.vstack(classes), labels, boundary[~np.isnan(boundary).any(axis=1)]


def best_accuracy(columns, labels):
    design = features.add_bias(columns)
    return metrics.accuracy(labels, design @ fit.logistic(design, labels, 1e-4) > 0)


def test_each_boundary_is_mended_by_the_right_option():
    points, labels, boundary = examples_and_boundary("diagnose_a_line_through_clusters")
    slope, intercept = np.polyfit(*boundary.T, 1)
    assert intercept == approx(0, abs=1e-6) and best_accuracy(points, labels) == 1
    above = points[:, 1] > slope * points[:, 0]
    assert all(0.05 < above[labels == k].mean() < 0.95 for k in (0, 1))
    lesson.supposes("diagnose_a_line_through_clusters", "0")
    assert "no bias" in lesson.answer("diagnose_a_line_through_clusters")

    points, labels, _ = examples_and_boundary("diagnose_a_line_through_rings")
    assert best_accuracy(points, labels) < 0.6
    assert best_accuracy(np.hstack([points, points**2]), labels) == 1
    lesson.supposes("diagnose_a_line_through_rings", "½")
    assert "underfits" in lesson.answer("diagnose_a_line_through_rings")


def test_the_confusion_matrices_show_their_faults():
    tn, fp, fn, tp = numbers(lesson.picture("diagnose_a_screening_matrix")[1])
    assert fn > 2 * tp and abs(tp - fp) < 0.005 * tn  # so accuracy is nearly the baseline's
    lesson.supposes("diagnose_a_screening_matrix", "½")
    assert "Lower the threshold" in lesson.answer("diagnose_a_screening_matrix")

    matrix = numbers(lesson.picture("diagnose_a_matrix_of_trees")[1]).reshape(3, 3)
    assert len(set(matrix.sum(axis=1))) == 1 and matrix[1:, 0].sum() < 5
    assert min(matrix[1, 2], matrix[2, 1]) > 30
    assert "new feature" in lesson.answer("diagnose_a_matrix_of_trees")


def test_new_units_change_ridge_and_not_least_squares():
    rng = np.random.default_rng(0)
    metres, target = features.add_bias(rng.normal(size=(9, 2))), rng.normal(size=9)
    centimetres = metres * [1, 100, 1]
    before, after = (fit.least_squares(each, target) for each in (metres, centimetres))
    assert before == approx(after * [1, 100, 1])
    lesson.states("what_new_units_change", "100")
    before, after = (each @ fit.ridge(each, target, 1) for each in (metres, centimetres))
    assert before != approx(after, abs=0.01)
    assert lesson.answer("what_new_units_change").startswith("Ridge")
    assert lesson.answer("which_fits_have_a_closed_form") == "Least squares and ridge regression"
    assert "residual times the features" in lesson.answer("what_three_gradients_share")
    assert lesson.answer("what_each_set_decides") == "The validation set for both"
    assert "local minimum" in lesson.answer("what_a_convex_loss_promises")


@pytest.mark.parametrize("name", WRITTEN)
def test_each_sum_in_a_mark_scheme_is_right(name):
    assert len(versions(name)) >= 20
    for worked in versions(name):
        sums = list(links(worked))
        assert sums
        for left, _, right in sums:
            assert value(left) == approx(float(right), abs=5e-5), left


def test_the_mark_scheme_for_waiting_times():
    mu, y = sp.symbols("mu y", positive=True)
    points = WRITTEN["loss_for_waiting_times"].draw().working
    names = {"z": z, "y": y, "x": x, r"\mu": mu}
    assert same(right_side(points[1], names), -sp.log(sp.exp(-y / mu) / mu))
    loss = right_side(points[2], names, -1)
    assert same(loss, right_side(points[1], names).subs(mu, sp.exp(z)))
    assert same(right_side(points[3], names), loss.diff(z)) and loss.diff(z, 2).is_positive
    slopes = [loss.subs(z, w * x + b).diff(each) for each in (w, b)]
    for index, slope in enumerate(slopes):
        assert same(right_side(points[4], names, index).subs(z, w * x + b), slope)
    for worked in versions("loss_for_waiting_times"):
        at, count, alpha = numbers(worked.question)[-3:]
        steps = [-alpha * float(slope.subs({w: 0, b: 0, x: at, y: count})) for slope in slopes]
        assert [last_number(each) for each in formulas(worked.working[-1])] == approx(steps)


def test_the_mark_scheme_for_the_loss_that_levels_off():
    r = sp.Symbol("r", real=True)
    names = USUAL | {"r": r, "x": x}
    for worked in list(versions("loss_that_levels_off"))[:12]:
        points, loss = worked.working, sp.sqrt(int(read(worked.question, "sqrt{# +")) + r**2)
        assert same(right_side(points[1], names), loss.diff(r))
        assert same(right_side(points[2], names), loss.diff(r) * x)
        assert float(sp.limit(loss.diff(r), r, sp.oo)) == last_number(points[3])
        (step,) = latex.steps(formulas(points[6])[0], names)
        assert same(step.right, w - rate * (loss.diff(r) * x + (lam * w**2).diff(w)))
        at, target, alpha = numbers(worked.question)[-3:]
        assert last_number(points[-1]) == approx(-alpha * at * float(loss.diff(r).subs(r, -target)))


def test_the_mark_scheme_for_relative_errors():
    u = sp.Matrix(sp.symbols("u:3", positive=True))
    names = USUAL | {"u": u, "y": Y, "x": u.multiply_elementwise(Y)}
    worked = WRITTEN["loss_of_relative_errors"].draw()
    (loss,) = latex.values(re.search(r"\$\$L = (.+)\$\$", worked.question)[1], names)
    (slope,) = latex.values(re.search(r"dw = (.+?)\$", worked.question)[1], names)
    assert same(loss.diff(w), slope)
    assert same(slope.subs(w, right_side(worked.working[4], names)), 0)
    for worked in versions("loss_of_relative_errors"):
        size, price = row(worked.question, "$x$"), row(worked.question, "$y$")
        (best,) = fit.least_squares((size / price)[:, None], np.ones(2))
        assert last_number(worked.working[-1]) == approx(best, abs=5e-5)


def test_the_mark_schemes_of_the_cases():
    for worked in versions("case_of_the_fraud_detector"):
        total, frauds, flagged, caught, cost = numbers(worked.question).astype(int)
        truth = np.arange(total) < frauds
        guess = np.roll(np.arange(total) < flagged, frauds - caught)
        wanted = [f(truth, guess) for f in (metrics.accuracy, metrics.precision, metrics.recall)]
        wanted += [1 - truth.mean(), 1 / (1 + cost)]
        assert [last_number(worked.working[k]) for k in (0, 1, 2, 3, 5)] == approx(wanted, abs=5e-5)
        assert 0 < wanted[0] - wanted[3] < 0.0051 and wanted[2] <= 0.6

    for worked in versions("case_of_the_house_prices"):
        d, rows, _, held, spread = numbers(worked.question)
        count = features.add_bias(features.polynomial(np.ones((1, int(d))), 2)).shape[1]
        assert last_number(worked.working[0]) == count and rows / 3 < count < rows
        assert 0 > last_number(worked.working[2]) == approx(1 - (held / spread) ** 2, abs=5e-5)

    for worked in versions("case_of_the_hospital"):
        weight, years = numbers(worked.question)[-2:]
        assert last_number(worked.working[6]) == approx(np.exp(weight * years), abs=5e-5)


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
