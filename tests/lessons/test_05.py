import math
import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses
from lecturelib.activations import log_odds, sigmoid
from lecturelib.descent import gradient_descent

from .. import course
from ..exercises.oracles import design, numbers, oracle, read, row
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
    p,
    sigma,
    w,
    x,
    y,
    z,
)

lesson = Lesson("05")


def loss_of(p, y):
    """Minus the log of the chance that a coin of bias p gives y."""
    return -sp.log(p**y * (1 - p) ** (1 - y))


def sigma_of_each(scores):
    return scores.applyfunc(sigma) if isinstance(scores, sp.MatrixBase) else sigma(scores)


SCORES = X * THETA
CHANCES = sigma_of_each(SCORES)
LOSS = sum(map(loss_of, CHANCES, Y)) / N
ONE = USUAL | {"p": p, "y": y, r"\sigma": sigma}
ALL = USUAL | {"p": CHANCES, "y": Y, "z": SCORES, "x": X, "X": X, r"\theta": THETA}
ALL |= {r"\sigma": sigma_of_each, r"L(\theta)": LOSS, r"\nabla L": gradient(LOSS, THETA)}


def holds(part, meanings):
    """For a formula whose parts give one letter different meanings."""
    steps = latex.steps(part, meanings)
    assert steps
    for step in steps:
        assert step.relation == "=" and same(step.left, step.right), part


def printed(words):
    """The numbers on each line that has any, as printed by the cell that has these words."""
    lines = course.printed("05", words).splitlines()
    found = [re.findall(r"-?\d[\d.]*(?:e-\d+)?|\binf\b", line) for line in lines]
    return [list(map(float, line)) for line in found if line]


def likelihood(chances, y):
    return np.exp(-len(y) * losses.cross_entropy([1], log_odds(chances)[:, None], y))


def lowest_loss(X, y):
    return losses.cross_entropy(fit.logistic(X, y), X, y)


def uprights(line):
    """The place, the start and the end of each of these vertical strokes."""
    return line[0::3, 0], line[0::3, 1], line[1::3, 1]


def products_as_sums(formula):
    """The same formula, in the terms that `latex` can read."""
    return re.sub(r"\\prod(\S+) q_i", r" e^{\\sum\1 \\log q_i}", formula)


@oracle
def mean_cross_entropy(question):
    scores = log_odds(row(question, "$p$"))
    return losses.cross_entropy(np.ones(1), scores[:, None], row(question, "$y$"))


@oracle
def likelihood_of_three(question):
    return np.exp(-3 * mean_cross_entropy(question))


@oracle
def logistic_step(question):
    data = design(row(question, "$x$")), row(question, "$y$")
    return -read(question, r"\alpha = #") * losses.cross_entropy_gradient(np.zeros(2), *data)


@oracle
def odds_ratio(question):
    weight, years, old = numbers(question)
    new = sigmoid(log_odds(old) + weight * years)
    return new / (1 - new) / (old / (1 - old)), new


def test_each_preset_does_what_its_name_says():
    it = lesson.names
    students, survey = lowest_loss(it.X_students, it.passed), lowest_loss(it.X_age, it.ill)
    lesson.check_presets(
        {
            "each_share": {
                "zero weight": lambda s: s["L ="] == s["largest"] == 0.693,
                "maximum likelihood": lambda s: s["L ="] == approx(students, abs=0.0006),
                "overconfident": lambda s: s["L ="] > math.log(2) and s.numbers[-1] > 50,
            },
            "one_cost": {
                "unsure": lambda s: s["p ="] == 0.5,
                "90%": lambda s: s["p ="] == 0.9,
                "99%": lambda s: s["p ="] == 0.99,
                "99.9%": lambda s: s["p ="] == 0.999,
            },
            "two_losses": {
                "confidently wrong": lambda s: s["squared"] < 6 and s["cross-entropy"] == 10,
                "unsure": lambda s: s["squared"] == s["cross-entropy"] == 10,
            },
            "learn_risk": {
                "creeps": lambda s: falls(s.path[:, 1]) and s["loss"] > survey + 0.1,
                "converges": lambda s: s["loss"] == approx(survey, abs=0.001),
                "oscillates": lambda s: np.ptp(s.path[-6:, 1]) > 0.05 and "risen" in s.caption,
            },
        }
    )


def test_a_bolder_forecast_of_a_pass_is_more_wrong_about_a_fail():
    assert falls([likelihood([chance], [0]) for chance in (0.4, 0.7, 0.99)])
    lesson.supposes("05-00", "70%")
    failure = likelihood([0.7], [0])
    lesson.states("05-01", f"{failure:.0%}", "40%", "99%", in_order=True)
    lesson.states("05-12", f"{failure:g}", rf"$-\log {failure:g} \approx {-np.log(failure):.1f}$")


def test_the_likelihood_is_the_product_of_the_probabilities_of_the_true_labels():
    cases = lesson.formula(r"q_i = \begin{cases}")
    rows = re.findall(r"(?:\{cases\}|\\\\)(.+?)& \\text\{if \} y_i = (\d)", cases)
    given = {int(label): latex.values(chance, {"p_i": p})[0] for chance, label in rows}
    assert given == {label: sp.exp(-loss_of(p, label)) for label in (0, 1)}

    chances, results = [0.9, 0.7, 0.2], [1, 0, 0]
    q = {k + 1: float(given[results[k]].subs(p, chances[k])) for k in range(N)}
    whole, each = likelihood(chances, results), [f"{value:g}" for value in q.values()]
    product = products_as_sums(lesson.formula(r"\text{likelihood} ="))
    holds(product, USUAL | {"q": q, "i": range(1, N + 1), r"\text{likelihood}": whole})
    worked = "$" + r" \times ".join(each) + f" = {whole:g}$"
    lesson.states("05-04", len(chances), *chances, *each, worked, in_order=True)


def test_the_bernoulli_formula_is_both_cases():
    for label, wanted in [(1, p), (0, 1 - p)]:
        lesson.holds("q_i = p_i^", {"q_i": wanted, "p_i": p, "y_i": label})
    lesson.states("05-13w1", 0, p**0, in_order=True)
    lesson.holds(r"\log p^y", {"p": sigma(z), "y": y})


def test_one_confident_mistake_outweighs_nine_confident_successes():
    asha, ben = [0.6] * 10, [0.99] * 9 + [0.001]
    hers, his, his_nine = (likelihood(said, [1] * len(said)) for said in (asha, ben, ben[:9]))
    assert hers > his and "Asha" in lesson.answer("confident_mistake")
    assert np.mean(ben) > np.mean(asha)
    lesson.states(
        "confident_mistake",
        *(len(asha), f"{asha[0]:.0%}", len(ben[:9]), f"{ben[0]:.0%}", f"{ben[-1]:.1%}"),
        *(f"{asha[0]}¹⁰", f"{hers:.1g}", f"{ben[0]}⁹", ben[-1], f"{his:.1g}"),
        *(f"{his_nine:.2f}", ben[-1], f"{hers:.1g}"),
        in_order=True,
    )


def test_the_product_underflows_and_the_sum_of_logs_does_not():
    labels, rows = lesson.names.survey.y, printed("sum of logs")
    lesson.supposes("05-06", "10%")
    q = np.where(labels == 1, 0.1, 0.9)
    for count, product, logs in rows:
        assert logs == approx(np.log(q[: int(count)]).sum(), abs=0.06)
        assert product == approx(math.exp(logs), rel=0.06, abs=0)
    assert rows[-1][:2] == [len(q), 0] and likelihood([labels.mean()] * len(q), labels) == 0
    lesson.states("05-08", f"{rows[-1][1]:g}")
    power = str(math.floor(math.log10(rows[1][1])))
    assert lesson.code("05-08w1") == [f"e{power}"]
    lesson.states("05-08w1", "10" + power.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")))


def test_equivalent_goals_lead_from_the_likelihood_to_the_mean_loss():
    q = dict(enumerate(sp.symbols("q:3", positive=True), 1))
    formula, product = lesson.formula(r"&\text{maximise"), sp.prod(q.values())
    lines = latex.values(products_as_sums(formula), USUAL | {"q": q, "i": range(1, N + 1)})
    logs = sp.log(product)
    assert len(lines) == 4 and all(map(same, lines, [product, logs, -logs, -logs / N]))
    slopes = [line.diff(q[1]) for line in lines]
    goals = ["maximise" if slope.is_positive else "minimise" for slope in slopes]
    assert re.findall(r"m\w+mise", formula) == goals
    lesson.holds(r"\ell_i =", {r"\ell_i": loss_of(p, 1), "q_i": p})


def test_the_students_are_those_of_lesson_04():
    it, earlier = lesson.names, Lesson("04").names
    assert len(it.hours) == 12 == lesson.seen("two_losses").numbers[2]
    assert (it.hours == earlier.hours).all() and (it.passed == earlier.passed).all()
    assert it.X_students[:, 1] == approx((it.hours - it.hours.mean()) / it.hours.std())
    for passage in ("05-01s1", "05-08s2", "05-20"):
        lesson.states(passage, len(it.hours))


def test_the_vertical_lines_are_the_wrong_labels_probability_and_the_loss():
    it, seen = lesson.names, lesson.seen("each_share", w=0.8, midpoint=4)
    hours, curve = seen.drawn("model").T
    assert curve == approx(sigmoid(0.8 * (hours - 4)))
    chances = sigmoid(0.8 * (it.hours - 4))
    q = np.where(it.passed, chances, 1 - chances)
    wasted, each_loss = (
        np.array([float(lesson.value(formula, {"q_i": each})) for each in q])
        for formula in ("1 - q_i$", r"-\log q_i$")
    )
    at, start, end = uprights(seen.lines[0][1])
    assert at == approx(it.hours) and start == approx(it.passed)
    assert abs(end - start) == approx(wasted)
    at, start, end = uprights(seen.lines[1][0])
    assert at == approx(it.hours) and end - start == approx(each_loss)
    assert seen.drawn("passed") == approx(np.column_stack([it.hours, each_loss])[it.passed == 1])
    assert seen.lines[0][-1] == approx(np.column_stack([it.hours, it.passed])[it.passed == 1])
    largest = [each_loss.max(), 100 * each_loss.max() / each_loss.sum()]
    assert seen.numbers == approx([q.prod(), each_loss.mean(), *largest], rel=0.005)


def test_the_likelihood_rises_when_the_mean_loss_falls():
    presets = "overconfident", "zero weight", "maximum likelihood"
    shown = over, flat, _ = [lesson.seen("each_share", name) for name in presets]
    assert rises([s["likelihood"] for s in shown]) and falls([s["L ="] for s in shown])
    assert flat.drawn("model")[:, 1] == approx(0.5) and flat["L ="] == round(math.log(2), 3)
    least = f"{lowest_loss(lesson.names.X_students, lesson.names.passed):.3f}"
    figures = least, "½", rf"$\log 2 \approx {flat['L =']}$", f"{over['L =']:.3f}"
    lesson.states("05-10", *figures, in_order=True)
    lesson.states("05-10s1", least)


def test_the_overconfident_model_makes_the_same_mistakes_and_pays_more():
    it, wrong = lesson.names, []
    for preset in ("maximum likelihood", "overconfident"):
        seen = lesson.seen("each_share", preset)
        chances = np.interp(it.hours, *seen.drawn("model").T)
        wrong.append(it.hours[(chances > 0.5) != it.passed].tolist())
    assert wrong[0] == wrong[1] and len(wrong[0]) == 2
    assert seen["L ="] > lesson.seen("each_share", "zero weight")["L ="]
    lesson.states("05-10", len(wrong[0]))


def test_the_loss_of_one_example_is_what_is_drawn():
    if_one, if_zero = (
        sp.lambdify(p, lesson.value(formula, ONE)) for formula in (r"-\log p$", r"-\log(1 - p)$")
    )
    seen, chance = lesson.seen("one_cost", z=1.5), sigmoid(1.5)
    assert seen.drawn("if y = 1: −log p")[0] == approx([chance, if_one(chance)])
    assert seen.drawn("if y = 0: −log(1 − p)")[0] == approx([chance, if_zero(chance)])
    assert seen.numbers == approx([chance, if_one(chance), 1, if_zero(chance), 0], rel=0.005)
    zero_curve, one_curve, zero_dot, one_dot = seen.panels[0].lines
    for curve, dot, paid in [(zero_curve, zero_dot, if_zero), (one_curve, one_dot, if_one)]:
        assert curve.get_ydata() == approx(paid(curve.get_xdata()))
        assert curve.get_color() == dot.get_color()
    lesson.states("05-10s2", r"$-\log p$", "$y = 1$", r"$-\log(1 - p)$", "$y = 0$", in_order=True)


def test_the_losses_can_be_worked_out_from_the_p_that_is_shown():
    shown = [lesson.seen("one_cost", z=score) for score in (-7, 6.65, 6.9, 6.907, 7)]
    assert rises([seen["p ="] for seen in shown])
    for seen in shown:
        chance, if_one, _, if_zero, _ = seen.numbers
        assert [if_one, if_zero] == approx(-np.log([chance, 1 - chance]), rel=0.006)


def test_the_baseline_is_the_best_that_ignores_the_feature():
    it = lesson.names
    students, adults = (lowest_loss(np.ones((len(y), 1)), y) for y in (it.passed, it.ill))
    assert it.passed.mean() == 0.5 and adults < students
    assert lesson.seen("learn_risk").drawn("baseline")[:, 1] == approx(adults)
    assert printed("have diabetes") == [[round(100 * it.ill.mean()), round(adults, 3)]]
    lesson.states("05-10s1", "half", f"{students:.3f}")
    best = lowest_loss(it.X_age, it.ill)
    lesson.states("05-30", f"{best:.3f}", f"{adults:.3f}", in_order=True)


def test_more_confidence_gains_little_and_risks_a_lot():
    shown = [lesson.seen("one_cost", preset) for preset in ("90%", "99%", "99.9%")]
    chances, if_right, _, if_wrong, _ = np.transpose([seen.numbers for seen in shown])
    said = [f"{100 * chance:g}%" for chance in chances]
    lesson.states("05-10s2", *said, in_order=True)
    gains, risks = -np.diff(if_right), np.diff(if_wrong)
    figures = *said[:2], f"{gains[0]:.1f}", f"{risks[0]:.1f}", said[2], f"{risks[1]:.1f}"
    lesson.states("05-12", *figures, in_order=True)
    assert 0 < gains[1] < 0.01
    assert sp.limit(lesson.value(r"-\log p$", ONE), p, 0) == sp.oo


def test_surprise():
    surprise = sp.Lambda(p, lesson.value(r"-\log q$", {"q": p}))
    assert surprise(1) == 0 < surprise(0.5) < surprise(0.1)
    assert same(surprise(0.5 * 0.1), surprise(0.5) + surprise(0.1))


def test_the_loss_is_that_of_the_library_and_the_exercise():
    lesson.holds(r"L(\theta) =", ALL)
    assert all(loss_of(chance, label) > 0 for chance in (0.01, 0.99) for label in (0, 1))
    lesson.holds(r"p_i = \sigma", ALL | {"i": 1})
    for function in (losses.cross_entropy, lesson.solution("cross_entropy")):
        assert function(SOME_THETA, SOME_X, SOME_Y) == in_numbers(LOSS)


def test_the_label_is_a_switch():
    (step,) = lesson.steps(r"\ell = -y", ONE | {r"\ell": loss_of(p, y)})
    assert step.relation == "=" and same(step.left, step.right)
    assert step.right.subs(y, 1) == lesson.value(r"-\log p$", ONE)
    assert step.right.subs(y, 0) == lesson.value(r"-\log(1 - p)$", ONE)
    lesson.states("05-13s1", "$y = 1$", "$1 - y$", "$y = 0$", in_order=True)


def test_a_large_score_is_safe_only_without_p():
    (_, *small), (score, through_p, direct) = printed("through_p")
    assert sigmoid(score) == 1 and through_p == np.inf and small[0] == small[1]
    assert lesson.solution("cross_entropy")([score], np.ones((1, 1)), np.zeros(1)) == direct
    # Even the mildest clipping gives the wrong loss.
    lesson.supposes("05-16", 0, 1)
    assert -np.log(1 - np.nextafter(1, 0)) < direct - 10
    stored = f"{sigmoid(score):g}"
    lesson.states("05-14", f"{score:g}", stored, r"$-\infty$", in_order=True)
    lesson.states("05-16", f"{score:g}", "$y = 0$", f"{direct:g}", in_order=True)


def test_from_the_score_straight_to_the_loss():
    meanings = ONE | {"p": sigma(z)}
    lesson.holds(r"-\log p &=", meanings)
    for reason in (r"p = \sigma(z)", r"1 - p = \sigma(-z)"):
        lesson.states("05-14", f"${reason}$")
        holds(reason, meanings)
    lesson.states("05-14", r"$\log(1/a) = -\log a$")
    holds(r"\log(1/a) = -\log a", {"a": sp.Symbol("a", positive=True)})
    assert lesson.value(r"\log(1 - p)$", {"p": 1}).is_infinite


def test_what_logaddexp_computes():
    assert same(lesson.value(r"\log(e^a", {"a": 0.3, "b": 2}), np.logaddexp(0.3, 2))
    assert same(lesson.value(r"\log(1 + e^z)$", {"z": 2}), np.logaddexp(0, 2))


def test_squared_error_ignores_the_example_that_is_most_wrong():
    wrong, unsure = (
        -lesson.names.squared_gradient(log_odds([chance]), np.ones((1, 1)), np.ones(1))[0]
        for chance in (0.0001, 0.5)
    )
    assert 1000 < unsure / wrong < 2000 and "flat" in lesson.answer("confidently_wrong")
    lesson.supposes("confidently_wrong", 1, "½", 0.5)
    figures = 0.0001, f"{wrong:.1g}", 0.5, unsure, 10 ** int(np.log10(unsure / wrong))
    lesson.states("confidently_wrong", *figures, in_order=True)


def squared_error(theta):
    it = lesson.names
    return np.mean((sigmoid(it.X_students @ theta) - it.passed) ** 2) / 2


def cross_entropy(theta):
    it = lesson.names
    return losses.cross_entropy(theta, it.X_students, it.passed)


def test_the_maps_and_their_gradients_are_those_of_the_two_losses():
    it, squared = lesson.names, lesson.value(r"\frac{1}{2N}", ALL)
    assert it.squared_gradient(SOME_THETA, SOME_X, SOME_Y) == in_numbers(gradient(squared, THETA))
    assert same(squared, (CHANCES - Y).dot(CHANCES - Y) / (2 * N))
    theta = it.plane[777]
    assert it.squared_map[777] == approx(squared_error(theta))
    assert it.entropy_map[777] == approx(cross_entropy(theta))


def test_each_map_is_drawn_with_its_own_contours_minimum_and_descent():
    seen, rates = lesson.seen("two_losses", start=(1, -1), step=5), []
    assert [ax.get_title() for ax in seen.panels] == ["Squared error", "Cross-entropy"]
    for loss, (rings, (minimum,), path, *_) in zip((squared_error, cross_entropy), seen.lines):
        ring = np.split(rings, np.flatnonzero(np.isnan(rings[:, 0])))[1][1:]
        heights = list(map(loss, ring))
        assert heights == approx([heights[0]] * len(ring), rel=0.03) and loss(minimum) < heights[0]
        assert len(path) == 6 and path[0] == approx([1, -1])
        slope = [(loss(path[0] + h) - loss(path[0] - h)) / 2e-6 for h in 1e-6 * np.eye(2)]
        rates += list((path[0] - path[1]) / slope)
    assert rates[0] > 0 and rates == approx([rates[0]] * 4)


def test_the_contours_of_squared_error_are_much_closer_in_height():
    intervals = []
    for loss, (rings, *_) in zip((squared_error, cross_entropy), lesson.seen("two_losses").lines):
        starts = rings[np.flatnonzero(np.isnan(rings[:-1, 0])) + 1]
        gaps = np.diff(sorted(loss(point) for point in starts if np.isfinite(point).all()))
        intervals.append(np.median(gaps[gaps > gaps.max() / 2]))
    lesson.states("05-20cs1", f"{intervals[1] / intervals[0]:.0f}")


def test_a_confidently_wrong_model_is_stranded_by_squared_error():
    it, seen = lesson.names, lesson.seen("two_losses", "confidently wrong")
    best = fit.logistic(it.X_students, it.passed)
    squared, entropy = (lines[2] for lines in seen.lines)
    assert squared[0, 1] < -3 and best[1] > 0
    assert np.hypot(*squared[-1] - squared[0]) < 2 and entropy[-1] == approx(best, abs=0.05)
    alone = lesson.value(r"\frac{1}{2N}", ONE | {"N": 1, "i": range(1), "z_i": z, "y_i": 1})
    assert sp.limit(alone, z, -sp.oo) == sp.S.Half > it.squared_map.max()
    lesson.states("05-22", abs(sp.limit(sigma(z) - 1, z, -sp.oo)), "½", in_order=True)


def test_squared_error_can_have_a_local_minimum_that_is_not_global():
    column, labels = np.array([[10.0]] + [[1.0]] * 10), np.array([1, 1] + [0] * 9)
    weights = np.linspace(-4, 2, 601)[:, None]
    heights = np.array([lesson.names.squared_loss(theta, column, labels) for theta in weights])
    dips = heights[1:-1][np.diff(np.sign(np.diff(heights))) > 0]
    assert len(dips) == 2 and dips.max() > 1.2 * dips.min()


def test_cross_entropy_is_convex_and_squared_error_is_not():
    it, side = lesson.names, math.isqrt(len(lesson.names.plane))
    squared, entropy = (heights.reshape(side, side) for heights in (it.squared_map, it.entropy_map))
    assert np.diff(squared, 2).min() < 0 < np.diff(entropy, 2).min()
    slope = lesson.value("p - y$", ONE | {"p": sigma(z)})
    assert same(slope, loss_of(sigma(z), y).diff(z)) and slope.diff(z).is_positive


def one_example(j):
    """The first example, with sympy's own derivatives of its loss."""
    score, chance, label = SCORES[0], CHANCES[0], Y[0]
    return {
        "p": chance,
        "y": label,
        "x_j": X[0, j],
        r"\frac{\partial \ell}{\partial p}": loss_of(p, label).diff(p).subs(p, chance),
        r"\frac{\partial p}{\partial z}": sigma(z).diff(z).subs(z, score),
        r"\frac{\partial z}{\partial \theta_j}": score.diff(THETA[j]),
        r"\frac{\partial \ell}{\partial \theta_j}": loss_of(chance, label).diff(THETA[j]),
    }


@pytest.mark.parametrize("j", [0, 2])
def test_the_three_links_multiply_to_one_examples_slope(j):
    lesson.holds(r"\frac{\partial \ell}{\partial p} &=", one_example(j))
    lesson.holds(r"\frac{\partial \ell}{\partial p} \cdot", one_example(j))
    assert same(lesson.value("-y + yp", ONE), loss_of(p, y).diff(p) * p * (1 - p))
    lesson.holds(r"p = \sigma(z)$", ONE | {"p": sigma(z)})
    terms = {"z": SCORES[0], r"\theta": list(THETA), "x": list(X[0, :]), "j": range(len(THETA))}
    lesson.holds(r"z = \sum_j", terms)
    lesson.holds(r"\frac{\partial p}{\partial z}", one_example(j))
    assert features.add_bias([7]).tolist() == [[1, 7]]
    lesson.supposes("05-22b", "three")
    lesson.states("05-22w1", lesson.value("1 - p$", ONE).diff(p))
    lesson.states("05-22c", f"$x_0 = {features.add_bias([7])[0, 0]:g}$")


@pytest.mark.parametrize("j", [0, 2])
def test_the_gradient_of_squared_error_through_a_sigmoid(j):
    squared = (p - Y[0]) ** 2 / 2
    lesson.holds(r"\ell = \frac12", {r"\ell": squared, "p": p, "y": Y[0]})
    links = {
        r"\frac{\partial \ell}{\partial p}": squared.diff(p).subs(p, CHANCES[0]),
        r"\frac{\partial \ell}{\partial \theta_j}": squared.subs(p, CHANCES[0]).diff(THETA[j]),
    }
    lesson.holds(r"\frac{\partial \ell}{\partial \theta_j}", one_example(j) | links)


def test_the_two_derivatives_side_by_side():
    lesson.supposes("05-22cs1", "$y = 1$", "$p = 0.01$", "$x_j = 1$")
    mistake, table = (log_odds([0.01]), np.ones((1, 1)), np.ones(1)), []
    for beginning, loss, function in [
        (r"(p - y)\,x_j$", loss_of(sigma(w * x), y), losses.cross_entropy_gradient),
        (r"(p - y)\,p", (sigma(w * x) - y) ** 2 / 2, lesson.names.squared_gradient),
    ]:
        assert same(lesson.value(beginning, {"p": sigma(w * x), "y": y, "x_j": x}), loss.diff(w))
        table += [f"${lesson.formula(beginning)}$", f"{function(*mistake)[0]:.2g}"]
    lesson.states("05-22cs1", *table, in_order=True)


def test_the_slope_for_two_students():
    hours, results = features.add_bias([1, 3]), np.array([0, 1])
    theta = np.linalg.solve(hours, log_odds(results + [0.4, -0.2]))
    (step,) = lesson.steps(r"(0.4 \times", {})
    assert step.left == step.right
    assert losses.cross_entropy_gradient(theta, hours, results)[1] == approx(float(step.right))
    lesson.states("05-22d", 1, 3, 0.4, -0.2, r"$(0.4 \times$", in_order=True)


@pytest.mark.parametrize("j", [0, 2])
def test_the_examples_average_to_the_gradient(j):
    column = {r"\text{column } j \text{ of } X": X[:, j]}
    lesson.holds(r"\frac{\partial L}{\partial \theta_j}", ALL | column | {"j": j, "L": LOSS})
    lesson.states("05-22d", r"$X^\top$")


def test_the_log_removes_the_factor_that_flattens_squared_error():
    factor = lesson.value("p(1 - p)$", {"p": sigma(z)})
    assert sp.limit(factor, z, sp.oo) == 0 == sp.limit(factor, z, -sp.oo)
    assert same(((sigma(z) - y) ** 2 / 2).diff(z), factor * loss_of(sigma(z), y).diff(z))
    assert losses.cross_entropy_gradient([-20], [[1]], [1]) == approx([-1])


def test_both_gradients_are_residual_times_feature():
    squared = lesson.value(r"\text{linear regression", ALL)
    entropy = lesson.value(r"\text{logistic regression", ALL)
    assert losses.squared_error_gradient(SOME_THETA, SOME_X, SOME_Y) == in_numbers(squared)
    for function in (losses.cross_entropy_gradient, lesson.solution("cross_entropy_gradient")):
        assert function(SOME_THETA, SOME_X, SOME_Y) == in_numbers(entropy)
    lesson.holds(r"\nabla L = X", ALL)


def test_finite_differences_agree_with_the_formula():
    nudged, formula = zip(*printed("finite difference"))
    assert nudged == formula and len(formula) == 2 and all(formula)


def test_the_survey_is_of_adults_with_age_in_decades():
    it = lesson.names
    middle, unit = np.polyfit(it.X_age[:, 1], it.age, 1)[::-1]
    assert unit == approx(10) and np.linalg.cond(it.X_age.T @ it.X_age) < 3
    assert set(it.ill) == {0, 1}
    ages = it.age.min(), it.age.max(), middle, unit
    lesson.states("05-28", *(f"{age:.0f}" for age in ages), in_order=True)
    lesson.states("05-28c", *np.unique(it.ill))


def test_the_dots_are_proportions_and_the_curve_is_the_model_at_that_step():
    it, seen = lesson.names, lesson.seen("learn_risk", rate=2, step=7)
    proportions = [(age, it.ill[it.age == age].mean()) for age in np.unique(it.age)]
    assert seen.drawn("proportion at each age") == approx(np.array(proportions))
    theta = lesson.solution("train")(it.X_age, it.ill, 2, 7)
    assert np.interp(it.age, *seen.drawn("model").T) == approx(sigmoid(it.X_age @ theta))
    loss = losses.cross_entropy(theta, it.X_age, it.ill)
    assert seen.path[-1] == approx([7, loss])
    assert seen.numbers == approx([7, *theta, loss], rel=0.005) and "risen" not in seen.caption


def test_too_large_a_rate_leaps_about_and_does_not_explode():
    it = lesson.names
    leaps = gradient_descent(lambda t: it.my_gradient(t, it.X_age, it.ill), [0, 0], 20, 300)
    assert abs(leaps).max() < 20 and np.ptp(leaps[-10:, 1]) > 1
    largest = sp.limit(lesson.value("p - y$", {"p": sigma(z), "y": 0}), z, sp.oo)
    lesson.states("05-30", largest)


def test_one_more_unit_multiplies_the_odds_by_the_odds_ratio():
    odds = lesson.value("p/(1 - p)$", {"p": sigma(w * x + b)})
    assert same(sp.log(odds), w * x + b)
    assert same(odds.subs(x, x + 1) / odds, lesson.value("e^w$", USUAL))


def test_each_decade_a_little_more_than_doubles_the_odds():
    it, ((bias, weight, ratio), *rows) = lesson.names, printed("odds ratio")
    ages, chances, odds = np.transpose(rows)
    theta = lesson.solution("train")(it.X_age, it.ill, 4, 200)
    assert fit.logistic(it.X_age, it.ill) == approx(theta)
    assert [bias, weight] == approx(theta, abs=0.005)
    fitted = [sigmoid(it.X_age[it.age == age][0] @ theta) for age in ages]
    assert chances == approx(fitted, abs=0.0005)
    assert 2 < ratio < 2.3 and odds[1:] / odds[:-1] == approx(ratio, abs=0.02)
    assert falls([ratio, *chances[1:] / chances[:-1], 1])
    assert odds[-1] / (1 + odds[-1]) == approx(chances[-1], abs=0.0005)
    lesson.states("05-32w1", 3, 1, round(3 / sigmoid(np.log(3))), in_order=True)
    worked = rf"${odds[-1]:g} / {1 + odds[-1]:g} \approx {chances[-1]:g}$"
    lesson.states("05-32w1", f"{ages[-1]:g}", worked)


def test_the_loop_has_three_bugs():
    mends = [("-X[:, 1:] @ w + b", "-X[:, 1:] @ w - b"), ("y - p", "p - y"), ("X.T @", "X.T / 3 @")]
    (source,) = [source for source in course.cells("05") if source.startswith("def train(")]
    wanted = lesson.solution("train")(SOME_X, SOME_Y, 0.5, 4)
    right = []
    for bug, mend in mends:
        source, names = source.replace(bug, mend), {"np": np, "check": lambda *_: None}
        exec(source, names)
        right.append(names["train"](SOME_X, SOME_Y, 0.5, 4) == approx(wanted))
    assert right == [False, False, True]
    lesson.states("05-32s1", len(mends))


def test_the_derivation_to_do_finds_the_baseline():
    s, alone = sp.Symbol("s", positive=True), sum(loss_of(sigma(b), label) for label in Y) / N
    lesson.holds(r"\frac{dL}{db}", ALL | {"L": alone, r"\bar y": sum(Y) / N})
    loss = s * loss_of(sigma(b), 1) + (1 - s) * loss_of(sigma(b), 0)
    assert same(loss.subs(s, sum(Y) / N), alone)
    best = sp.log(s / (1 - s))
    assert same(loss.diff(b).subs(b, best), 0)
    lesson.holds(r"\sigma(b) &= \bar y", ONE | {r"\bar y": s, "b": best, "L": loss.subs(b, best)})
    for formula, label in [(r"-\log \bar y$", 1), (r"-\log(1 - \bar y)$", 0)]:
        assert same(lesson.value(formula, {r"\bar y": p}), loss_of(p, label))
    proportion = round(lesson.names.ill.mean(), 2)
    least = float(loss.subs(b, best).subs(s, proportion))
    assert least == approx(lesson.names.baseline, abs=0.0005)
    lesson.states("05-derive", rf"$\bar y = {proportion}$", f"{least:.3f}")


def test_taking_the_log_leaves_the_best_parameters_where_they_are():
    chances = np.linspace(0.01, 0.99, 99)
    heights = np.array([likelihood([chance] * N, SOME_Y) for chance in chances])
    assert heights.argmax() == np.log(heights).argmax() and np.log(heights).max() < 0
    assert lesson.answer("maximising_the_log_instead").startswith("Nothing")


def test_the_same_predicted_classes_can_have_a_higher_or_a_lower_loss():
    X, y = lesson.names.X_students, lesson.names.passed
    best = fit.logistic(X, y)
    timid, fitted, bold = (losses.cross_entropy(scale * best, X, y) for scale in (0.5, 1, 3))
    assert np.any((X @ best > 0) != y) and timid > fitted < bold
    assert lesson.answer("two_models_with_the_same_mistakes").startswith("False: the loss depends")


def test_a_lost_minus_sign_pushes_every_probability_up():
    wrong = -y * sp.log(p) + (1 - y) * sp.log(1 - p)
    for label in (0, 1):
        assert falls([wrong.subs({y: label, p: chance}) for chance in (0.1, 0.5, 0.9)])
    assert "towards 1" in lesson.answer("a_students_log_loss")
    lesson.supposes("a_students_log_loss", 0, 1)


def test_which_curve_is_which_loss():
    name, squared = "three_losses_against_the_score", (sigma(z) - 1) ** 2 / 2
    panels, _ = lesson.picture(name)
    for panel, loss in zip(panels, [loss_of(sigma(z), 0), squared, loss_of(sigma(z), 1)]):
        scores, drawn = panel.lines[0].get_data()
        assert drawn == approx(sp.lambdify(z, loss)(scores))
    assert re.findall(r"Plot \d", lesson.answer(name)) == [panels[k].get_title() for k in (2, 1)]
    assert sp.limit(squared, z, -sp.oo) == sp.Rational(1, 2)
    lesson.states(name, "½")
    lesson.supposes(name, 0, 1, 2, 3)


def test_the_run_that_never_settles_overshoots():
    name = "a_logistic_loss_that_never_settles"
    (panel,), description = lesson.picture(name)
    history = panel.lines[0].get_ydata()
    changes = np.diff(history[-12:])
    assert all(changes[1:] * changes[:-1] < 0) and abs(changes).min() > 0.04
    assert history.max() < panel.get_ylim()[1] and f"{history[-1]:.2f}" in description
    assert lesson.answer(name).startswith("Lower the learning rate")


def test_one_odds_ratio_adds_most_to_a_middling_probability():
    name, before = "reading_the_weight_on_smoking", np.array([0.02, 0.4, 0.9])
    after = sigmoid(log_odds(before) + np.log(2))
    assert numbers(lesson.answer(name)) == approx([before[np.argmax(after - before)]])
    lesson.supposes(name, 0, 1, 2, len(before), *before)
    lesson.states(name, *(f"{each:.2f}" for each in after))
    lesson.states(name, *(f"{odds:.0f}" for odds in np.exp(log_odds([before[2], after[2]]))))


def test_the_gradient_with_signed_labels():
    name, t = "log_loss_with_signed_labels", sp.Symbol("t", real=True)
    score, q = w * x + b, sigma(t * z)
    slope = (-sp.log(q)).diff(z) * score.diff(w)
    meanings = USUAL | {"t": t, "q": q, "x": x, r"\sigma": sigma, r"\ell": -sp.log(q)}
    lesson.holds("z = wx + b", meanings | {"z": score})
    lesson.holds(r"q = \sigma(tz)", meanings)
    lesson.holds(r"\frac{\partial q}{\partial z}", meanings)
    link = r"\frac{\partial \ell}{\partial w}"
    lesson.holds(link, meanings | {link: slope})
    for sign, label in [(1, 1), (-1, 0)]:
        assert same(-sp.log(q.subs(t, sign)), loss_of(sigma(z), label))
        ours = lesson.value(r"(p - y)\,x$", {"p": sigma(z), "y": label, "x": x})
        assert same(slope.subs(t, sign), ours)
    assert same(q.subs(t, -1), lesson.value("1 - p$", {"p": sigma(z)}))
    assert same(abs(slope.subs({t: -1, x: 1})), lesson.value("1 - q$", {"q": q.subs(t, -1)}))
    lesson.holds("-(-1)", {"p": p, "x": x})
    lesson.fills(name, q.diff(z), slope, slope.subs({t: -1, z: sp.log(p / (1 - p))}))
    lesson.fills(name, "t q (1 - q)", "-t(1-q)x", "px")
    lesson.supposes(name, "$t = 1$", "$t = -1$", "$y = 0$", 1, -1)
    lesson.states(name, r"$\partial q / \partial z$", r"$\partial \ell / \partial w$")


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
