import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import datasets, fit, losses, metrics
from lecturelib.activations import log_odds, sigmoid

from ..course import printed
from ..exercises.oracles import design, numbers, oracle, outcomes
from . import latex
from .lesson import Lesson
from .pictures import bars, scores, tints, written_at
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
    gradient,
    in_numbers,
    p,
    sigma,
    t,
)

lesson = Lesson("08")

PI = sp.Symbol("pi", positive=True)
REMEDIES = ["class weights", "balanced mini-batches", "threshold moving"]


@oracle
def weights_for_classes(question):
    everyone, ill = numbers(question)
    healthy = everyone - ill
    return np.linalg.solve([[healthy, -ill], [healthy, ill]], [0, everyone])


@oracle
def doing_nothing(question):
    everyone, ill, tp, fp = numbers(question)
    y, predicted = outcomes(tp, fp, ill - tp, everyone - ill - fp)
    return metrics.accuracy(y, 0 * y), metrics.accuracy(y, predicted)


@oracle
def undo_the_balance(question):
    """By Bayes' rule: with equal priors, p and 1 - p are in the ratio of the likelihoods."""
    p, share = numbers(question)
    return p * share / (p * share + (1 - p) * (1 - share))


def right_option(name):
    (question,) = [question for question in lesson.checks.QUESTIONS if question.name == name]
    return question.right


def boundary(seen):
    """The two ends of the last line in the first panel."""
    line = seen.lines[0][-1]
    return line[~np.isnan(line).any(axis=1)]


def turn(theta, other):
    """The angle between two boundaries, in degrees."""
    return abs(np.degrees(np.angle(complex(*theta[1:]) / complex(*other[1:]))))


def calibrated(seen):
    given, real = seen.drawn("model").T
    return (
        seen["probability"] == approx(seen["prevalence"], rel=0.1)
        and abs(given - real).mean() < 0.05
    )


def inflated(seen):
    given, real = seen.drawn("model").T
    return seen["probability"] > 4 * seen["prevalence"] and all(given > real)


def forms_weigh_the_same(seen):
    return seen.values["weight"] * len(seen.drawn("rare form")) == len(seen.drawn("usual form"))


def test_each_preset_does_what_its_name_says():
    lesson.check_presets(
        {
            "balance": {
                "1 in 10": lambda s: s.numbers[0] == 100 and s["recall"] < 50,
                "1 in 100": lambda s: s.numbers[0] == 10 and s["recall"] < 5,
            },
            "compare": {
                "class weights, 1 in 20": lambda s: (
                    s.values == {"remedy": REMEDIES[0], "share": 1 / 20}
                )
            },
            "calibration": {"inflated": inflated, "corrected": calibrated},
            "subgroup": {
                "both forms count equally": lambda s: forms_weigh_the_same(s) and s.numbers[1] > 80
            },
            "by_age": {
                "twenty times": lambda s: s.values["extra"] == 20,
                "a hundred times": lambda s: s.values["extra"] == 100,
            },
        }
    )


def test_the_model_is_hardly_better_than_the_baseline():
    seen = lesson.asks("08-09", "balance", share=0.01)
    _, _, accuracy, recall, baseline = seen.numbers
    lesson.supposes("08-00", 100)
    lesson.states("08-00", f"{baseline:g}%")
    lesson.states("08-09", f"{accuracy:.1f}%", f"{recall:.1f}%", in_order=True)
    assert accuracy == baseline and recall < 5


def test_the_hundred_people_worked_by_hand():
    y, predicted = outcomes(tp=6, fp=18, fn=4, tn=72)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, predicted)
    share, accuracy = y.mean(), metrics.accuracy(y, predicted)
    recall, specificity = metrics.recall(y, predicted), metrics.recall(1 - y, 1 - predicted)
    lesson.supposes("08-05", 10, 100)
    lesson.states("08-05", f"{share:.0%}", f"{1 - share:.0%}", in_order=True)
    counts = len(y), fn, fn + tp, fp, fp + tn, tp + tn
    lesson.states("08-05w1", *counts, f"{accuracy:.0%}", in_order=True)
    lesson.states(
        "08-05w2",
        f"${tp}/{tp + fn} = {recall:g}$",
        f"${tn}/{tn + fp} = {specificity:g}$",
        f"${fp}/{tn + fp} = {1 - specificity:g}$",
        in_order=True,
    )
    rates = {"accuracy": accuracy, "recall": recall, "specificity": specificity}
    meanings = {rf"\text{{{name}}}": rate for name, rate in rates.items()}
    lesson.holds(r"\text{accuracy} =", meanings | {r"\pi": share})
    mixed = rf"{share:g} \times {recall:g} + {1 - share:g} \times {specificity:g}"
    lesson.states("08-03s1", f"${mixed} = {accuracy:g}$")


def test_the_held_out_people_are_mixed_in_the_right_proportions():
    it = lesson.names
    healthy = np.tile(it.X_healthy, (3, 1))  # so that a quarter are ill
    y = np.repeat([1, 0], [len(it.X_ill), len(healthy)])
    positive = np.vstack([it.X_ill, healthy]) @ it.even_theta > 0
    expected = [metrics.accuracy(y, positive), metrics.recall(y, positive), positive[y == 0].mean()]
    assert list(it.evaluate(it.even_theta, 0.25).values()) == approx(expected)
    assert all(it.X_ill.mean(axis=0)[1:] > it.X_healthy.mean(axis=0)[1:]) and expected[0] < 0.9
    sizes = len(it.patients(0.1)[1]), len(it.X_ill), len(it.X_healthy)
    lesson.states("08-03", *sizes, in_order=True)


def test_how_the_two_results_are_mixed():
    it = lesson.names
    ill, healthy = np.mean(it.X_ill @ it.even_theta > 0), np.mean(it.X_healthy @ it.even_theta < 0)
    assert it.evaluate(it.even_theta, 0.1)["accuracy"] == approx(0.1 * ill + 0.9 * healthy)


def test_the_balance_demo_says_whose_figures_it_gives():
    seen = lesson.seen("balance", "1 in 100")
    assert [panel.get_title() for panel in seen.panels] == ["Training set", "Held-out people"]


def test_nobody_moves_when_the_balance_changes():
    even, rare = lesson.seen("balance"), lesson.seen("balance", share=0.1)
    assert set(rare.drawn("ill")[:, 0]) < set(even.drawn("ill")[:, 0])
    assert set(even.drawn("healthy")[:, 0]) < set(rare.drawn("healthy")[:, 0])


def test_accuracy_rises_as_the_boundary_slides_into_the_minority_class():
    it, shares = lesson.names, [0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01]
    for passage in ("08-07", "rarer_disease"):
        lesson.asks(passage, "balance", share=0.5)
        lesson.asks(passage, "balance", share=0.01)
    thetas = [fit.logistic(*it.patients(share)) for share in shares]
    accuracy, recall, _ = zip(*(it.evaluate(*pair).values() for pair in zip(thetas, shares)))
    assert rises(accuracy) and falls(recall) and thetas[-1][0] < thetas[0][0]
    assert max(turn(theta, it.even_theta) for theta in thetas) < 10  # it hardly turns
    assert right_option("rarer_disease") == 1


def test_the_balance_demo_draws_the_model_that_it_describes():
    it, seen = lesson.names, lesson.seen("balance", share=0.1)
    theta, even = (fit.logistic(*it.patients(share)) for share in (0.1, 0.5))
    assert (len(seen.drawn("ill")), len(seen.drawn("healthy"))) == (100, 900)
    assert scores(theta, seen.drawn("decision boundary")) == approx([0, 0], abs=1e-6)
    assert scores(even, seen.drawn("boundary at π = 50%")) == approx([0, 0], abs=1e-6)
    (red, _, blue), (ill_red, _, ill_blue) = (tints(seen.panels[0], (k, k))[0] for k in (2, 8))
    assert blue > red and ill_red > ill_blue
    drawn = bars(seen.panels[1])
    assert drawn["accuracy"] == approx(seen["accuracy"], abs=0.05)
    assert drawn["recall"] == approx(seen["recall"], abs=0.05)
    assert drawn["false positive rate"] == approx(100 * np.mean(it.X_healthy @ theta > 0))


def test_prevalence_multiplies_the_odds_and_adds_to_the_score():
    ill, healthy = sp.symbols("ill healthy", positive=True)  # each cloud's density at a spot

    def odds(share):
        chance = share * ill / (share * ill + (1 - share) * healthy)
        return chance / (1 - chance)

    half = sp.Rational(1, 2)
    meanings = {
        r"\pi": PI,
        r"\text{odds}": odds(PI),
        r"\text{odds}_\text{even}": odds(half),
        "z": sp.log(odds(PI)),
        r"z_\text{even}": sp.log(odds(half)),
    }
    lesson.holds(r"\text{odds} &=", meanings)
    assert latex.same(odds(half), ill / healthy)
    scarcer = sp.cancel(odds(half) / odds(sp.Rational(1, 100)))
    lesson.supposes("08-09s1", "1%")
    lesson.states("08-09s1", scarcer)
    assert latex.same(lesson.value(r"\pi / (1 - \pi)$", meanings), odds(PI) / odds(half))
    lesson.states("08-09s2", half / (1 - half))
    correction = lesson.value(r"\log \frac{\pi}{1 - \pi}$", meanings)
    assert latex.same(correction, meanings["z"] - meanings[r"z_\text{even}"])


def test_prevalence_changes_the_bias_and_leaves_the_weights():
    rows = printed("08", "rows=200_000").replace("−", "-").replace("%", "").splitlines()
    table = np.array([row.split(" | ") for row in rows[1:]], float)
    per_cent, w1, w2, bias, shift = table.T
    assert shift == approx(log_odds(per_cent / 100), abs=0.05) and falls(bias)
    assert bias - bias[0] == approx(shift, abs=0.1) and np.ptp(w1) == np.ptp(w2) == 0


def test_the_weights_for_950_and_50():
    it = lesson.names
    y, weights = it.y_5, lesson.solution("class_weights")(it.y_5)
    rows, (healthy, ill) = len(y), np.bincount(y)
    assert healthy * weights[0] == approx(ill * weights[1])
    lesson.supposes("08-13", "half")
    assert it.balanced_weights(y) == approx(weights[y])
    theta, _ = it.remedied("class weights", 0.05)
    assert lesson.solution("weighted_gradient")(theta, it.X_5, y, weights[y]) == approx(0, abs=1e-8)
    lesson.states(
        "08-13",
        rows,
        healthy,
        ill,
        f"{ill * weights[1]:g}",
        rf"${rows // 2}/{healthy} \approx {weights[0]:.2f}$",
        f"${rows // 2}/{ill} = {weights[1]:g}$",
        in_order=True,
    )


def test_the_weighted_loss_and_its_gradient():
    s, chances = [2, 3, 7], (X * THETA).applyfunc(sigma)
    each = [-y * sp.log(p) - (1 - y) * sp.log(1 - p) for y, p in zip(Y, chances)]
    loss = np.mean(np.repeat(each, s))  # an example weight acts as that many copies
    meanings = USUAL | {"L": loss, "s": s, r"\ell": each, "p": chances, "x": X, "y": Y}
    lesson.holds(r"L = \frac{\sum_i s_i", meanings)
    for j in range(N):
        here = meanings | {r"\theta": THETA, "j": j}
        lesson.holds(r"\frac{\partial L}{\partial \theta_j}", here)
        assert latex.same(lesson.value("(p_i - y_i)", here | {"i": 0}), each[0].diff(THETA[j]))
    solved = lesson.solution("weighted_gradient")(SOME_THETA, SOME_X, SOME_Y, np.array(s))
    assert solved == in_numbers(gradient(loss, THETA))


@pytest.mark.parametrize("label", [0, 1])
def test_the_formula_for_a_class_weight(label):
    y = lesson.names.y_5
    weight = lesson.solution("class_weights")(y)[label]
    meanings = {r"\text{class weight}": weight, "N": len(y), "N_k": np.sum(y == label)}
    lesson.holds(r"\text{class weight} =", meanings)


def test_stochastic_gradient_descent_approaches_the_minimum():
    it = lesson.names
    X, y = it.X_even - [0, 4.65, 4.65], it.y_even
    history = it.stochastic_gradient_descent(X, y, it.any_batch, 20, 500)
    thetas = np.array([theta for theta, _ in history])
    assert len(history) == 500 and thetas[-1] == approx(fit.logistic(X, y), abs=0.15)
    moves = np.linalg.norm(np.diff(thetas, axis=0), axis=1)
    assert moves[-50:].mean() < moves[20:70].mean() / 3  # the jitter dies down


def test_a_balanced_batch_is_half_ill_and_an_ordinary_one_is_not():
    it = lesson.names
    balanced, ordinary = (
        [it.y_5[rows].mean() for _, rows in it.batch_run(ticked)] for ticked in (True, False)
    )
    assert set(balanced) == {0.5} and np.mean(ordinary) == approx(it.y_5.mean(), abs=0.02)
    assert it.y_5[it.equal_draw(it.y_5, 100, np.random.default_rng(0))].sum() == 50
    lesson.supposes("08-18s1", "half")
    lesson.supposes("08-18s2", "half")
    lesson.states("08-20", f"{it.y_5.mean():.0%}")


@pytest.mark.parametrize("balanced", [True, False])
def test_the_batch_that_is_drawn_is_the_one_that_the_model_sees(balanced):
    it, seen = lesson.names, lesson.seen("batches", step=30, balanced=balanced)
    theta, rows = it.batch_run(balanced)[30]
    for label, name in enumerate(["healthy", "ill"]):
        assert np.array_equal(seen.drawn(name), it.X_5[rows][it.y_5[rows] == label, 1:])
    assert seen.numbers == [30, len(seen.drawn("ill")), len(rows)]
    lesson.states("08-20", len(rows))
    assert scores(theta, boundary(seen)) == approx([0, 0], abs=1e-6)
    assert bars(seen.panels[1])["recall"] == approx(100 * np.mean(it.X_ill @ theta > 0))


def test_someone_drawn_twice_is_marked():
    it, seen = lesson.names, lesson.seen("batches")
    rows, times = np.unique(it.batch_run(True)[-1][1], return_counts=True)
    assert times.max() == 2
    lesson.states("08-20", times.max())
    assert np.array(written_at(seen.panels[0], "×2")) == approx(it.X_5[rows[times == 2], 1:] + 0.2)


def test_a_balanced_batch_has_the_weighted_gradient_on_average():
    it, theta = lesson.names, np.array([-3, 0.9, 0.2])
    X, y, weights = it.X_5, it.y_5, lesson.solution("class_weights")(it.y_5)
    rows = lesson.solution("balanced_batch")(y, 200_000, np.random.default_rng(0))
    draws = np.bincount(rows)
    weighted = lesson.solution("weighted_gradient")(theta, X, y, weights[y])
    assert losses.cross_entropy_gradient(theta, X[rows], y[rows]) == approx(weighted, rel=0.01)
    counted, drawn = weights[1] / weights[0], draws[y == 1].mean() / draws[y == 0].mean()
    healthy, ill = np.bincount(y)
    lesson.states("08-18s1", f"${healthy}/{ill} = {counted:.0f}$", f"{drawn:.0f}", in_order=True)


def test_threshold_moving_is_the_even_models_boundary():
    score = t + sp.log(PI / (1 - PI))
    steps = lesson.steps("p &>", {"p": sigma(score), "z": score, r"z_\text{even}": t, r"\pi": PI})
    assert [step.relation for step in steps] == [">"] * 3
    for step in steps:
        gap = step.left - step.right
        assert latex.same(gap.subs(t, 0), 0) and gap.subs({t: 1, PI: 0.1}) > 0


def test_threshold_moving_needs_no_retraining():
    plain, moved = (lesson.names.remedied(remedy, 0.05) for remedy in ("none", "threshold moving"))
    assert moved[0] == approx(plain[0]) and plain[1] == 0.5
    for formula, (_, threshold) in [(r"p > \pi$", moved), (r"p > \frac12$", plain)]:
        (step,) = lesson.steps(formula, {"p": p, r"\pi": 0.05})
        assert float(step.right) == threshold
    lesson.supposes("08-11", "½")


@pytest.mark.parametrize("remedy", REMEDIES)
def test_the_three_remedies_make_the_same_trade(remedy):
    it, before = lesson.names, lesson.seen("compare")
    old = bars(before.panels[1])
    assert it.remedies == ["none", *REMEDIES]
    for passage in ("08-01", "08-11", "08-27"):
        lesson.states(passage, len(REMEDIES))
    lesson.asks("08-27", "compare", share=0.05)
    seen = lesson.seen("compare", remedy=remedy)
    new = bars(seen.panels[1])
    lesson.states(
        "08-27", f"{old['recall']:.0f}%", f"{new['recall'] // 10 * 10:.0f}%", in_order=True
    )
    assert new["accuracy"] < old["accuracy"]
    theta, threshold = it.remedied(remedy, 0.05)
    positive = sigmoid(scores(theta, it.held_out.features)) > threshold
    moved = sigmoid(scores(it.remedied("none", 0.05)[0], it.held_out.features)) > 0.05
    assert np.mean(positive == moved) > 0.97  # nearly the same boundary
    (*_, tp, fp), (*_, old_tp, old_fp) = seen.numbers, before.numbers
    assert fp > tp > 2 * old_tp > 2 * old_fp


def test_the_precision_with_class_weights():
    people, _, tp, fp = map(int, lesson.seen("compare", remedy="class weights").numbers)
    formula = rf"${tp} / ({tp} + {fp}) \approx {tp / (tp + fp):.2f}$"
    lesson.states("08-27w1", people, tp, fp, formula, in_order=True)


@pytest.mark.parametrize("remedy", REMEDIES)
def test_the_comparison_draws_the_line_and_the_bars_that_it_describes(remedy):
    it, seen = lesson.names, lesson.seen("compare", remedy=remedy)
    (theta, threshold), (plain, _) = it.remedied(remedy, 0.05), it.remedied("none", 0.05)
    assert sigmoid(scores(theta, seen.drawn("decision boundary"))) == approx([threshold] * 2)
    assert scores(plain, seen.drawn("with no remedy")) == approx([0, 0], abs=1e-6)
    drawn, (people, ill, tp, fp) = bars(seen.panels[1]), seen.numbers
    assert tp == approx(ill * drawn["recall"] / 100, abs=0.5)
    assert fp == approx((people - ill) * drawn["false positive rate"] / 100, abs=0.5)


def test_only_threshold_moving_leaves_the_shading_alone():
    def shading(remedy):
        panel = lesson.seen("compare", remedy=remedy).panels[0]
        return [tints(panel, (k, k)) for k in np.linspace(3, 8, 12)]

    before = shading("none")
    assert [shading(remedy) == before for remedy in REMEDIES] == [False, False, True]


def test_two_remedies_inflate_the_probabilities_and_one_does_not():
    weighted, batched, moved = (lesson.seen("calibration", remedy=name) for name in REMEDIES)
    assert inflated(weighted) and inflated(batched) and calibrated(moved)
    assert set(moved.drawn("threshold")[:, 0]) == {moved.values["share"]}
    bins = weighted.drawn("model")[:, 0]
    lesson.states("08-30", len(bins))
    assert (10 * bins).astype(int).tolist() == list(range(10))
    assert moved.straight("perfect calibration") == approx([0, 1])


def test_the_plain_model_is_calibrated():
    real = np.interp(0.3, *lesson.seen("calibration").drawn("model").T)
    assert calibrated(lesson.seen("calibration"))
    lesson.supposes("08-28", "30%")
    assert real == approx(0.3, abs=0.05)


def test_a_balanced_models_50_per_cent_is_really_5():
    seen = lesson.asks("08-32", "calibration", "inflated", share=0.05)
    real, one_in = np.interp(0.5, *seen.drawn("model").T), round(100 / seen["prevalence"])
    lesson.supposes("08-32", "half", "50%")
    lesson.states("08-32", "50%", f"{real:.0%}", in_order=True)
    lesson.supposes("after_balancing", 20, "50%", "half")
    lesson.states("after_balancing", one_in, one_in - 1, 1, 1, 1, one_in - 1, in_order=True)
    assert right_option("after_balancing") == 0 and real == approx(1 / one_in, abs=0.01)


def test_prior_correction_only_returns_to_the_plain_model():
    plain, corrected = lesson.seen("calibration"), lesson.seen("calibration", "corrected")
    assert corrected.drawn("model") == approx(plain.drawn("model"), abs=0.06)
    twice = lesson.seen("calibration", repair=True)
    lesson.supposes("08-32s1", "twice")
    assert twice["probability"] < twice["prevalence"] / 5


def test_copying_before_splitting_spoils_the_test():
    it = lesson.names
    assert it.y_5[it.test].mean() == approx(0.5, abs=0.03)
    assert set(it.test[it.y_5[it.test] == 1]) <= set(it.train)
    copies = np.bincount(it.copied).max()
    lesson.supposes("08-32s3", "quarter")
    lesson.states("08-32s3", *np.bincount(it.y_5), copies, in_order=True)
    assert len(it.test) == len(it.copied) / 4


def test_each_form_of_the_disease_raises_its_own_marker():
    seen = lesson.seen("subgroup")
    healthy, usual, rare = map(seen.drawn, ["healthy", "usual form", "rare form"])
    assert len(usual) + len(rare) == len(healthy) == 20 * len(rare) and len(rare) == 20
    assert "marker A" in seen.panels[0].get_xlabel()
    raised = [(form.mean(axis=0) > healthy.mean(axis=0)).tolist() for form in (usual, rare)]
    assert raised == [[True, False], [False, True]]
    lesson.states("08-36", len(healthy) // len(rare), len(healthy), in_order=True)
    for passage in ("08-36s1", "08-38"):
        lesson.states(passage, len(rare))


def test_the_rare_form_is_ignored_until_it_is_weighted():
    seen = lesson.seen("subgroup")
    before, line = bars(seen.panels[1]), seen.drawn("decision boundary")
    overall, rare = seen.numbers
    assert overall > 90 and rare == approx(before["recall, rare form"], abs=0.05) and rare < 15
    assert forms_weigh_the_same(lesson.asks("08-36s1", "subgroup", weight=19))
    seen = lesson.asks("08-38", "subgroup", weight=19)
    after, turned = bars(seen.panels[1]), seen.drawn("decision boundary")
    usual = before["recall, usual form"], after["recall, usual form"]
    recalls = overall, rare, seen.numbers[1], *usual
    lesson.states("08-38", *(f"{recall:.0f}%" for recall in recalls), in_order=True)
    assert seen.drawn("unweighted") == approx(line)
    angles = [np.degrees(np.arctan(np.polyfit(*ends.T, 1)[0])) for ends in (line, turned)]
    gained = {name: after[name] - before[name] for name in before}
    assert 20 < np.ptp(angles) < 160 and gained["recall, rare form"] > 60
    assert gained["false positive rate"] > 0 > gained["recall, usual form"] > -10


def test_the_survey():
    it, y = lesson.names, datasets.diabetes().y
    plain, weighted = it.plain > 0.5, it.weighted > 0.5
    lesson.states("08-38s1", f"{y.mean():.1%}", it.X_survey.shape[1], len(y), in_order=True)
    lesson.states(
        "08-40",
        f"{metrics.accuracy(y, plain):.1%}",
        f"{np.mean(y == 0):.1%}",
        f"{metrics.recall(y, plain):.1%}",
        f"{metrics.recall(y, weighted):.1%}",
        f"{metrics.precision(y, weighted):.0%}",
        f"{it.weighted.mean():.2f}",
        round(it.weighted.mean() / y.mean()),
        in_order=True,
    )
    assert it.s == approx(lesson.solution("class_weights")(y)[y])
    assert np.mean(weighted == (it.plain > y.mean())) > 0.99  # almost the same decisions
    assert it.plain.mean() == approx(y.mean())


def test_the_plain_model_is_only_roughly_calibrated():
    it = lesson.names
    said, real = it.plain[it.age >= 80].mean(), it.ill[it.age >= 80].mean()
    lesson.supposes("08-40s1", 80)
    lesson.states("08-40s1", f"{said:.0%}", f"{real:.1%}", in_order=True)


def test_the_table_of_the_survey():
    it, table = lesson.names, printed("08", "agree = ")
    y, share = it.ill, round(it.ill.mean(), 3)
    _, baseline, *rows, _ = (row.split(" | ") for row in table.splitlines())
    assert baseline[1:3] == [f"{np.mean(y == 0):.1%}", "0.0%"]
    models = [(it.plain, 0.5), (it.weighted, 0.5), (it.plain, share)]
    for row, (chances, threshold) in zip(rows, models, strict=True):
        measures = metrics.accuracy, metrics.recall, metrics.precision
        expected = [f"{measure(y, chances > threshold):.1%}" for measure in measures]
        assert row[1:] == [*expected, f"{chances.mean():.2f}"]
    assert str(share) in rows[-1][0]
    assert f"{np.mean((it.weighted > 0.5) == (it.plain > share)):.1%}" in table.splitlines()[-1]


def test_the_weighted_model_finds_the_old_and_none_of_the_children():
    it, seen = lesson.names, lesson.seen("by_age")
    y, positive, old = it.ill, it.weighted > 0.5, it.age >= 60
    children, recall = (it.age < 18) & (y == 1), metrics.recall(y, positive)
    found, cases, count = positive[old & (y == 1)].sum(), y[old].sum(), children.sum()
    lesson.supposes("08-44", 60)
    false_rate = f"{positive[old & (y == 0)].mean():.0%}"
    lesson.states("08-44", found, cases, false_rate, positive[children].sum(), in_order=True)
    lesson.states("08-42s1", count)
    lesson.supposes("the_children", 18, "half")
    lesson.states("the_children", f"{recall:.1%}", count, f"{count * recall:.0f}", in_order=True)
    assert it.weighted[children].max() < 0.25 and right_option("the_children") == 2
    assert seen.numbers[:6] == [found, cases, 60, 0, count, 18]
    assert np.array_equal(seen.drawn(f"all {count} ill children"), it.survey.features[children])
    assert scores(it.weighted_theta, boundary(seen)) == approx([0, 0], abs=1e-6)


def test_the_bars_split_the_positive_predictions_by_age():
    it = lesson.names
    drawn, positive = bars(lesson.seen("by_age").panels[1]), it.weighted > 0.5
    for band, name in enumerate(["under 18", "18 to 59", "60 and over"]):
        for label, who in enumerate(["healthy", "ill"]):
            rows = (np.digitize(it.age, [18, 60]) == band) & (it.ill == label)
            assert drawn[f"{who}, {name}"] == approx(100 * positive[rows].mean())


def test_weighting_the_children_hardly_helps():
    for passage in ("08-42s1", "08-44s1"):
        twenty, hundred = (lesson.asks(passage, "by_age", extra=k) for k in (20, 100))
    assert twenty.numbers[3] == 0
    old_found, old, _, found, children, _, false_rate = hundred.numbers
    lesson.supposes("08-44s1", 60)
    results = f"{found:g}", f"{children:g}", f"{false_rate:.0f}%", f"{old_found / old:.0%}"
    lesson.states("08-44s1", *results, in_order=True)


def test_the_classes_stay_balanced_as_the_children_count_for_more():
    it = lesson.names
    s = np.where(it.children, 100.0, 1)
    s[it.ill == 1] *= s[it.ill == 0].sum() / s[it.ill == 1].sum()
    assert it.favour_children(100) == approx(fit.logistic(it.X_survey, it.ill, example_weights=s))


def test_most_ill_children_have_a_bmi_that_healthy_children_have_too():
    it = lesson.names
    bmi = it.survey.features[:, 1]
    low, high = np.percentile(bmi[(it.age < 18) & (it.ill == 0)], [5, 95])
    assert np.mean((low < bmi[it.children]) & (bmi[it.children] < high)) >= 0.8


def test_the_ill_children_are_older_and_heavier_but_the_clues_are_weak():
    it = lesson.names
    young = it.age < 18
    healthy = it.survey.features[young & (it.ill == 0)]
    assert all(it.survey.features[it.children].mean(axis=0) > 1.15 * healthy.mean(axis=0))
    assert metrics.roc_auc(it.ill[young], it.plain[young]) == approx(0.70, abs=0.01)


def test_a_weight_multiplies_the_odds():
    s, q = sp.symbols("s q", positive=True)
    loss = s * q * -sp.log(p) + (1 - q) * -sp.log(1 - p)
    meanings = {"s": s, r"\bar y": q, "p": p, "L": loss}
    lesson.holds(r"L = -s\,\bar y", meanings)
    slope, *rest = lesson.steps(r"\frac{dL}{dp}", meanings)
    assert slope.relation == "=" and latex.same(slope.left, slope.right)
    (best,) = sp.solve(loss.diff(p), p)
    for step in rest:
        assert step.relation == "=" and latex.same((step.left - step.right).subs(p, best), 0)
    assert latex.same(rest[-1].left, p / (1 - p)) and len(rest) == 3
    assert all(loss.subs({s: 19, q: 0.05, p: end}) > 10 for end in (1e-9, 1 - 1e-9))
    (share,) = sp.solve(best.subs(s, 19) - sp.Rational(1, 2), q)
    lesson.supposes("08-derive", 1, "$s = 19$", "½")
    lesson.states("08-derive", 1, 1, 1, 1 / share - 1, rf"$\bar y = {share}$", in_order=True)
    lesson.states("08-derive", r"$1 - \bar y$")  # the divisor in the last step


def test_the_fraud_detector_is_less_accurate_than_the_baseline():
    name = "judging_a_fraud_detector"
    for counts, recall in [((5, 8, 0, 987), 1), ((0, 3, 5, 992), 0)]:
        truth, predicted = outcomes(*counts)
        assert metrics.recall(truth, predicted) == recall
        lesson.states(name, f"{truth.mean():.1%}", f"{metrics.accuracy(truth, predicted):.1%}")
    baseline = metrics.accuracy(truth, 0 * truth)
    assert baseline > metrics.accuracy(truth, predicted) and "more mistakes" in lesson.answer(name)
    lesson.states(name, f"{baseline:.1%}")


def test_the_gradients_of_all_possible_mini_batches_average_to_the_full_one():
    batches = [[first, second] for first in range(N) for second in range(N)]
    each = [losses.cross_entropy_gradient(SOME_THETA, SOME_X[k], SOME_Y[k]) for k in batches]
    full = losses.cross_entropy_gradient(SOME_THETA, SOME_X, SOME_Y)
    assert np.mean(each, axis=0) == approx(full) and np.std(each, axis=0).min() > 0.01
    assert "same on average" in lesson.answer("gradient_of_one_mini_batch")


def test_only_one_plot_has_the_boundary_at_the_lower_threshold():
    name = "boundary_after_lowering_the_threshold"
    panels, _ = lesson.picture(name)
    negative, positive = (line.get_xydata() for line in panels[0].lines[:2])
    rows = np.vstack([negative, positive])
    theta = fit.logistic(design(rows), np.repeat([0, 1], [len(negative), len(positive)]))

    def chances_along(line):
        points = line.get_xydata()
        return sigmoid(scores(theta, points[~np.isnan(points).any(axis=1)]))

    assert all(chances_along(panel.lines[2]) == approx(0.5) for panel in panels)
    higher, turned, lower = (chances_along(panel.lines[3]) for panel in panels)
    assert higher == approx(0.9) and turned.min() < 0.2 < 0.8 < turned.max()
    assert lower == approx(0.1) and lesson.answer(name).startswith(panels[2].get_title())
    lesson.supposes(name, 0.5, 0.1, 1, 2, 3)


def test_a_fixed_classifier_keeps_its_recall_and_loses_precision():
    clinic, town = outcomes(80, 10, 20, 90), outcomes(8, 100, 2, 900)
    assert metrics.recall(*town) == metrics.recall(*clinic)
    assert metrics.precision(*town) < metrics.precision(*clinic)
    answer = lesson.answer("one_classifier_in_a_clinic_and_a_town")
    assert answer == "The recall stays the same, and the precision falls"


def test_the_sagging_calibration_curve_is_the_weighted_models():
    name = "calibration_curves_of_two_remedies"
    panels, _ = lesson.picture(name)
    (inflated, share), (predicted, observed) = (panel.lines[0].get_xydata().T for panel in panels)
    assert observed == approx(predicted, abs=0.07)
    assert share == approx(sigmoid(log_odds(inflated) + log_odds(0.1)), abs=0.1)
    assert "weighted" in lesson.answer(name) and "too high" in lesson.answer(name)
    lesson.supposes(name, 1)


def test_copying_before_splitting_puts_test_examples_in_training():
    assert lesson.names.met_before.all()
    assert lesson.answer("a_students_oversampling_report").startswith("Copies of test")


def test_undersampling_adds_a_constant_to_the_score():
    name, k = "scores_after_undersampling", sp.Symbol("k", positive=True)
    z = sp.Symbol("z", real=True)
    healthy = lesson.value("k(1 - p)", {"k": k, "p": p})
    assert healthy == k * (1 - p)
    share = p / (p + healthy)
    meanings = {"p": p, "k": k, "q": share, "z": sp.log(p / (1 - p))}
    lesson.holds(r"q = \frac", meanings)
    lesson.holds(r"\log \frac{q}", meanings)
    score = sp.log(share / (1 - share)).subs(p, sigma(z))
    assert latex.same(score + lesson.value(r"\log k$", meanings), z)
    (balancing,) = sp.solve(share.subs(p, PI) - sp.Rational(1, 2), k)
    lesson.holds(r"k = \frac", {"k": balancing, r"\pi": PI})
    assert latex.same(lesson.value(r"k(1 - \pi)", {"k": balancing, r"\pi": PI}), PI)
    lesson.fills(name, share, sp.simplify(score), balancing)
    lesson.fills(name, "p/(p + k(1-p))", "z - ln k", "π/(1-π)")


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
