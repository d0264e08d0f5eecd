import math
import re
from fractions import Fraction
from importlib.resources import files

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import datasets
from lecturelib.activations import log_odds, sigmoid, sigmoid_derivative

from .. import course
from ..exercises import oracles
from ..exercises.oracles import numbers, oracle, read
from . import latex
from .latex import same
from .lesson import Lesson
from .seen import falls, rises
from .symbols import USUAL, b, p, sigma, w, x, z

lesson = Lesson("04")

SIGMOID = USUAL | {"x": x, r"\sigma": sigma}
CURVE = sigma(w * x + b)
SCORES = np.linspace(-9, 9, 7)


def at(scores, expression):
    return approx(sp.lambdify(z, expression)(scores))


def odds(chance):
    return chance / (1 - chance)


def students(seen):
    """Their hours and their labels, as drawn."""
    dots = np.vstack([seen.drawn("failed"), seen.drawn("passed")])
    return dots[dots[:, 0].argsort()].T


def is_true(passage, formula, meanings):
    """The passage has this equation, perhaps as the reason for a step, and it is true."""
    lesson.states(passage, f"${formula}$")
    (step,) = latex.steps(formula, meanings)
    assert step.relation == "=" and same(step.left, step.right)


@oracle
def odds_and_log_odds(question):
    (chance,) = numbers(question)
    return np.exp(log_odds(chance)), log_odds(chance)


@oracle
def score_to_probability(question):
    weight, bias, at = (read(question, f"${letter} = #$") for letter in "wbx")
    return sigmoid(weight * at + bias)


@oracle
def midpoint_and_slope(question):
    weight, bias = (read(question, f"${letter} = #$") for letter in "wb")
    (middle,) = np.roots([weight, bias - log_odds(0.5)])
    return middle, oracles.slope(lambda at: sigmoid(weight * at + bias), middle)


def test_each_preset_does_what_its_name_says():
    lesson.check_presets(
        {
            "straight_line": {
                "one misclassified": lambda s: s["ringed"] == 1 and s["boundary"] > 3.5,
                "three misclassified": lambda s: s["ringed"] == 3 and s["boundary"] > 4.5,
            },
            "smooth_step": {
                "gentle": lambda s: 0 < s["slope"] < 0.15,
                "nearly a step": lambda s: s["slope"] > 1 and s["p ="] > 99,
                "negative weight": lambda s: s["slope"] < 0,
            },
            "three_scales": {"oldest": lambda s: s.lines[0][-1][0, 0] == lesson.names.ages.max()},
            "tangent": {
                "steepest": lambda s: s["σ′(z) ="] == s.lines[1][0][:, 1].max() == 0.25,
                "saturated": lambda s: s["σ′(z) ="] < 0.003,
            },
        }
    )


@pytest.mark.parametrize("demo", ["straight_line", "staircase", "smooth_step"])
def test_a_pass_is_class_1(demo):
    seen = lesson.seen(demo)
    passed, failed = seen.drawn("passed").mean(axis=0), seen.drawn("failed").mean(axis=0)
    assert passed[0] > failed[0]
    labels = f"$y = {passed[1]:g}$", f"$y = {failed[1]:g}$"
    lesson.states("04-03", *labels, rf"$p = P(y = {passed[1]:g} \mid x)$", in_order=True)


def test_the_sigmoid_turns_any_number_into_a_probability():
    low, high = (sp.limit(sigma(z), z, end) for end in (-sp.oo, sp.oo))
    lesson.supposes("04-01", r"$-\infty$", r"$+\infty$")
    for passage in ("04-01", "04-08", "04-19s1"):
        lesson.states(passage, low, high, in_order=True)


def test_the_threshold_on_the_probability_is_that_of_a_zero_score():
    (rule,) = lesson.steps("p >", {"p": p})
    assert rule.right == sigma(0) and rises(sigmoid(SCORES))
    lesson.states("04-04s1", "½")
    for passage in ("04-14", "04-36"):
        lesson.states(passage, "½", sp.solve(sigma(z) - rule.right)[0], in_order=True)


@pytest.mark.parametrize("keen", [6, 9, 20])
def test_the_line_its_boundary_and_the_ringed_students(keen):
    seen = lesson.seen("straight_line", keen=keen)
    (hours, passed), (bias, slope) = students(seen), seen.straight("least squares")
    assert [slope, bias] == approx(np.polyfit(hours, passed, 1))
    assert bias + slope * seen.drawn("decision boundary")[:, 0] == approx(0.5)
    assert seen["boundary"] == approx(seen.drawn("decision boundary")[0, 0], abs=0.005)
    wrong = (bias + slope * hours > 0.5) != passed
    assert seen.lines[0][-1] == approx(np.column_stack([hours, passed])[wrong])
    assert seen["ringed"] == wrong.sum()
    assert seen["ŷ ="] == approx(bias + slope * hours[-1], abs=0.005) and seen["ŷ ="] > 1


def test_keen_students_flatten_the_line_and_push_the_boundary_to_the_right():
    before, after = (lesson.asks("04-06", "straight_line", keen=keen) for keen in (6, 20))
    assert before.caption == lesson.seen("straight_line").caption
    lesson.states(
        "keen_students", *(f"{s.values['keen']:g}" for s in (after, before)), in_order=True
    )
    moved = students(after)[0] > students(before)[0]
    assert before["ringed"] == 0 and students(after)[1][moved].all()
    for passage in ("04-06", "keen_students"):
        lesson.states(passage, moved.sum())
    lesson.states("04-08", f"{after['ringed']:g}")
    # The old line would predict far above the label of a pass.
    lesson.supposes("keen_students", 1)
    assert before.straight("least squares") @ [1, after.values["keen"]] > 3
    shown = [before, lesson.seen("straight_line", "one misclassified"), after]
    assert falls([seen.straight("least squares")[1] for seen in shown])
    assert rises([seen["boundary"] for seen in shown]) and after.lines[0][-1][:, 1].all()
    assert "right" in lesson.answer("keen_students")


@pytest.mark.parametrize("boundary", [1.25, 3, 6])
def test_the_step_function_and_its_zero_one_loss(boundary):
    seen = lesson.seen("staircase", boundary=boundary)
    (hours, passed), step = students(seen), seen.drawn("step function")
    lesson.states("04-08s1", f"{step[0, 1]:g}", f"{step[-1, 1]:g}", in_order=True)
    lesson.states("04-08w1", len(hours))
    assert step[1:3].tolist() == [[boundary, 0], [boundary, 1]]
    wrong = np.interp(hours, *step.T) != passed
    assert seen.numbers == approx([boundary, wrong.sum(), len(hours), wrong.mean()], abs=0.005)
    staircase, (dot,) = seen.lines[1]
    assert dot == approx([boundary, wrong.mean()])
    assert np.interp(boundary, *staircase.T) == approx(wrong.mean())


def test_the_zero_one_loss_jumps_only_at_a_student():
    seen = lesson.seen("staircase")
    boundaries, loss = seen.lines[1][0].T
    assert boundaries[1:][np.diff(loss) != 0] == approx(students(seen)[0], abs=0.011)


def test_the_sigmoid_is_built_in_three_stages():
    rows, moves = re.sub(latex.REASON, "", lesson.formula("e^{-z} &:"), flags=re.S), []
    for row in rows.split(r"\\"):
        name, journey = row.split(":")
        (move,), (first, second) = latex.values(name, USUAL), latex.steps(journey, {})
        limits = [sp.limit(move, z, end) for end in (-sp.oo, 0, sp.oo)]
        assert limits == [first.left, first.right, second.right]
        moves.append(move)
    smooth, raised, turned = moves
    assert smooth.is_positive and same(turned, 1 / raised, sigma(z))
    lesson.states("04-10s1", len(moves), 0, sp.limit(raised, z, sp.oo))


def test_the_sigmoid_is_the_librarys_and_the_exercises():
    lesson.holds(r"\sigma(z) = \frac{1}{1 + e^{-z}}$", SIGMOID)
    for formula in (r"p = \sigma(wx + b) =", r"p = \sigma(wx + b)$"):
        lesson.holds(formula, SIGMOID | {"p": CURVE})
    lesson.holds(r"\sigma(z) = 1/", SIGMOID)
    lesson.holds("z = wx", SIGMOID | {"z": sp.log(odds(CURVE))})
    assert lesson.value(r"\sigma(wx + b)$", SIGMOID) == CURVE
    assert sigmoid(SCORES) == at(SCORES, sigma(z))
    assert lesson.solution("sigmoid")(SCORES) == at(SCORES, sigma(z))


def test_the_midpoint_and_the_slope_there():
    (midpoint,) = sp.solve(CURVE - sp.Rational(1, 2), x)
    lesson.holds("wx + b = 0", SIGMOID | {"x": midpoint})
    lesson.holds("x = -b", SIGMOID | {"x": midpoint})
    assert same(lesson.value("-b/w$", USUAL), midpoint)
    lesson.states("04-35", f"$dz/dx = {(w * x + b).diff(x)}$")
    assert same(lesson.value("w/4$", USUAL), CURVE.diff(x).subs(x, midpoint))


@pytest.mark.parametrize(("w", "b"), [(2, -4), (2, -10), (-4, 10)])
def test_both_parameters_move_the_midpoint_and_only_w_the_steepness(w, b):
    seen = lesson.seen("smooth_step", w=w, b=b)
    hours, chances = seen.drawn("σ(wx + b)").T
    assert chances == approx(sigmoid(w * hours + b))
    assert seen["midpoint"] == approx(hours[abs(chances - 0.5).argmin()], abs=0.02) == -b / w
    assert seen.lines[0][-1].tolist() == [[-b / w, 0.5]]
    assert abs(seen["slope"]) == approx(abs(np.gradient(chances, hours)).max(), rel=0.01)
    assert falls(chances) == (w < 0) == (seen["slope"] < 0)
    assert seen["p ="] == approx(100 * np.interp(4, hours, chances), abs=0.06)


def test_the_textbook_formula_overflows():
    (hardest,) = lesson.checks.EXERCISES[0].extremes[0]
    low, high = int(hardest.min()), int(hardest.max())
    with pytest.warns(RuntimeWarning, match="overflow"):
        assert np.exp(-low) == np.inf
    with pytest.raises(OverflowError):
        math.exp(-low)
    assert low == -high and lesson.solution("sigmoid")(hardest) == approx(sigmoid(hardest))
    largest = int(np.log(np.finfo(float).max))
    formulas = f"$z = {low}$", f"$e^{{{-low}}}$", f"$e^{{{largest}}}$"
    lesson.states("04-14s2", *formulas, in_order=True)
    lesson.states("04-16s1", rf"$z = \pm {high}$", "$e^{-z}$")
    power = str(math.floor(largest / math.log(10)))
    assert lesson.code("04-15w1")[0] == f"e+{power}"
    assert f"e+{power}" in course.printed("04", "errstate")
    lesson.states("04-15w1", "10" + power.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")))


@pytest.mark.parametrize("score", [-3, 0, 2])
def test_each_form_is_used_where_its_exponential_is_small(score):
    forms = r"\sigma(z) = \frac{1}{1 + e^{-z}} ="
    lesson.holds(forms, SIGMOID)
    first, second = lesson.steps(forms, SIGMOID)
    (needed,) = (first if score >= 0 else second).right.atoms(sp.exp)
    assert needed.subs(z, score) == lesson.value("e^{-|z|}", {"z": score}) <= 1
    lesson.states("04-16", r"$z \ge 0$", "$z < 0$", sp.exp(0), in_order=True)


def test_np_where_overflows_unless_both_forms_are_safe():
    z = np.array([-800.0, -2, 0, 2, 800])
    with np.errstate(over="raise"):
        with pytest.raises(FloatingPointError, match="overflow"):
            np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (np.exp(z) + 1))
        small = np.exp(-np.abs(z))
        assert np.where(z >= 0, 1 / (1 + small), small / (small + 1)) == approx(sigmoid(z))


def test_the_table_of_the_three_scales():
    lesson.supposes("04-18", 4)
    chance, table = 3 / 4, [3, 4, f"{odds(3 / 4):g}"]
    for beginning, scale in [("p$", float), ("p / (1", odds), (r"\log\big(", log_odds)]:
        formula = lesson.value(beginning, {"p": p})
        assert float(formula.subs(p, 0.3)) == approx(scale(0.3))
        ends = sp.limit(formula, p, 0), sp.limit(formula, p, 1, "-")
        table += [f"${sp.latex(end)}$" if end.is_infinite else end for end in ends]
        table.append(f"{scale(chance):.2g}")
    lesson.states("04-18", *table, in_order=True)


def test_doubling_the_odds():
    now, first, second, third = sigmoid(np.log([1, 2, 4, 8]))
    halved = 1 - (1 - now) / 2
    assert f"{first:.0%}" in lesson.answer("doubling_the_odds")
    lesson.states(
        "doubling_the_odds",
        *(f"{chance:.0%}" for chance in (now, 2 * now, 4 * now, halved)),
        *(f"{odds(chance):g}" for chance in (now, halved)),
        f"{first:.0%}",
        *(f"{odds(chance):g}" for chance in (now, first)),
        *Fraction(first).limit_denominator(10).as_integer_ratio(),
        *(f"{chance:.0%}" for chance in (second, third)),
        in_order=True,
    )


def test_the_log_odds_of_the_two_classes_differ_only_in_sign():
    logit = {"p": p, r"\operatorname{logit}": lambda chance: sp.log(odds(chance))}
    lesson.holds(r"\operatorname{logit}(1 - p)", logit)
    is_true("04-20w1", r"\log(1/a) = -\log a", {"a": sp.Symbol("a", positive=True)})
    passing, failing = 0.75, 1 - 0.75
    figures = passing, f"{log_odds(passing):.1f}", failing, f"{log_odds(failing):.1f}"
    lesson.states("04-20w1", *figures, in_order=True)
    lesson.states("04-20w2", f"{log_odds(0.5):g}", "½", in_order=True)
    assert log_odds(0.49) < 0 < log_odds(0.51)


def test_solving_the_log_odds_for_p_gives_the_sigmoid():
    lesson.holds(r"\log \frac{p}", USUAL | {"p": sigma(z)})
    assert lesson.steps(r"\log \frac{p}", USUAL | {"p": p})[-1] == (p, "=", sigma(z))
    lesson.supposes("04-21", "$1 - p$", "$1 + e^z$")


def test_the_log_odds_undo_the_sigmoid():
    for undo in (log_odds, lesson.solution("log_odds")):
        assert undo(sigmoid(SCORES)) == approx(SCORES)
    (exercise,) = [each for each in lesson.checks.EXERCISES if each.name == "log_odds"]
    assert all(0 < chance < 1 for (case,) in exercise.cases for chance in case)
    lesson.supposes("04-23", 0, 1)


def test_the_printed_scores_come_back_from_their_probabilities():
    arrays = re.findall(r"\[(.+?)\]", course.printed("04", "log-odds of p"))
    scores, (chances, back) = lesson.names.z, np.array([each.split() for each in arrays], float)
    assert back == approx(scores) and chances == approx(sigmoid(scores), abs=0.0005)


def test_each_extra_hour_multiplies_the_odds():
    assert same(lesson.value("e^w$", USUAL), odds(CURVE.subs(x, x + 1)) / odds(CURVE))
    assert same(lesson.value("e^z$", USUAL), odds(sigma(z)))
    lesson.holds("e^{z + w}", USUAL)


def test_the_survey_is_dated_as_its_source_is():
    sources = (files(datasets) / "SOURCES.md").read_text(encoding="utf-8")
    years = re.search(r"Examination Survey (\d+)–(\d+)", sources).groups()
    lesson.states("04-25", *years, in_order=True)


def test_the_line_is_fitted_to_five_decades_of_the_survey():
    it = lesson.names
    bands = 10 * np.flatnonzero(it.fitted)
    first, last = bands[0], bands[-1] + 9
    circles = lesson.seen("three_scales").drawn(f"ages {first} to {last}")
    width = bands[1] - bands[0]
    lesson.states("04-25", len(it.survey.y), width, len(circles), first, last, in_order=True)
    lesson.states("04-25c", len(circles))
    lesson.states("04-27", first, last, in_order=True)
    assert [it.w_age, it.b_age] == approx(np.polyfit(*circles.T, 1))


def test_the_same_proportions_and_model_are_drawn_on_each_scale():
    it, seen = lesson.names, lesson.seen("three_scales", band=50)
    age = it.survey.features[:, 0]
    fifties = (age >= 50) & (age < 60)
    middle, proportion = age[fifties].mean(), it.survey.y[fifties].mean()
    scales = {"probability": lambda chance: chance, "odds": odds, "log-odds": log_odds}
    for panel, (name, scale) in enumerate(scales.items()):
        model, circles, squares, (ring,) = seen.lines[panel]
        assert seen.panels[panel].get_ylabel().startswith(name)
        assert model[:, 1] == approx(scale(sigmoid(it.b_age + it.w_age * model[:, 0])))
        bands = np.column_stack([it.ages, scale(it.proportions)])
        assert circles == approx(bands[it.fitted]) and squares == approx(bands[~it.fitted])
        assert ring == approx([middle, scale(proportion)]) and seen[name] == approx(
            ring[1], rel=0.005
        )
    assert seen.numbers[:2] == [50, 59]
    assert seen["model"] == approx(sigmoid(it.b_age + it.w_age * middle), rel=0.005)


def test_the_log_odds_of_diabetes_are_straight_only_in_the_middle_years():
    it = lesson.names
    ages, proportions = it.ages[it.fitted], it.proportions[it.fitted]
    scales = proportions, odds(proportions), log_odds(proportions)
    straightness = [np.corrcoef(ages, scale)[0, 1] for scale in scales]
    assert np.polyfit(ages, proportions, 2)[0] > 0 and straightness[2] == max(straightness) > 0.97
    gaps = abs(log_odds(it.proportions) - it.b_age - it.w_age * it.ages)
    assert gaps[it.fitted].max() < gaps[~it.fitted].min()
    oldest = lesson.seen("three_scales", band=80)
    assert oldest["model"] > 2 * oldest["probability"] and it.proportions[-1] < it.proportions[-2]
    lesson.states("04-27", oldest["model"], oldest["probability"], in_order=True)


def test_two_class_scores_give_the_sigmoid_of_their_difference():
    w0, w1, b0, b1 = sp.symbols("w:2 b:2", real=True)
    z0, z1 = w0 * x + b0, w1 * x + b1
    lines = {"w_0": w0, "w_1": w1, "b_0": b0, "b_1": b1, "z_0": z0, "z_1": z1}
    meanings = SIGMOID | lines | {"w": (z1 - z0).diff(x), "b": (z1 - z0).subs(x, 0)}
    for formula in ("z_1 = w", "z_0 =", r"p &= \frac{e^{z_1}}", "w = w_1", "b = b_1"):
        lesson.holds(formula, meanings | {"p": sigma(z1 - z0)})
    lesson.holds("z_1 - z_0 =", meanings)
    lesson.states("04-27s2", sp.simplify(sigma(z1 - z0) + sigma(z0 - z1)))


def test_the_printed_pair_of_scores_agrees():
    lines = course.printed("04", "z1 - z0").splitlines()
    wanted = sigmoid(lesson.names.z1 - lesson.names.z0)
    assert [float(line.split()[-1]) for line in lines] == approx([wanted] * 2, abs=0.0005)


def test_the_probability_of_the_negative_class():
    lesson.holds(r"1 - \sigma(z) &=", SIGMOID)
    is_true("04-29", r"\sigma(a) = e^a / (e^a + 1)", SIGMOID | {"a": z})


def test_the_derivative_is_the_product_of_the_two_probabilities():
    lesson.holds(r"\sigma'(z) &= -", SIGMOID)
    lesson.holds(r"\sigma'(z) = \sigma(z)\,", SIGMOID)
    lesson.holds(r"\sigma'(z) = \sigma(z) \times", SIGMOID)
    for slope in (sigmoid_derivative, lesson.solution("sigmoid_derivative")):
        assert slope(SCORES) == at(SCORES, sigma(z).diff(z))
    is_true("04-29s1", "(e^{-z})' = -e^{-z}", SIGMOID)
    lesson.states("04-29s1", r"$1 - \sigma(z)$")
    assert same(lesson.value(r"p\,(1 - p)$", {"p": sigma(z)}), sigma(z).diff(z))


@pytest.mark.parametrize("score", [-8, -1, 1.5, 6])
def test_the_tangent_touches_the_curve_and_the_finite_difference_agrees(score):
    seen = lesson.seen("tangent", z=score)
    (curve, line, ball), (slopes, slope_ball) = seen.lines
    height, slope = sigmoid(score), sigmoid_derivative(score)
    assert curve[:, 1] == at(curve[:, 0], sigma(z))
    assert slopes[:, 1] == at(slopes[:, 0], sigma(z).diff(z))
    assert line[:2, 1] == approx(height + slope * (line[:2, 0] - score))
    assert [*ball[0], *slope_ball[0]] == approx([score, height, score, slope])
    assert seen.numbers == approx([score, height, slope, slope], rel=0.005)


def test_the_derivative_peaks_at_a_quarter_and_fades_on_either_side():
    quarter, half = sp.Rational(1, 4), sp.Rational(1, 2)
    assert same(sigma(z).diff(z), quarter - (sigma(z) - half) ** 2)
    for passage in ("04-35", "04-36", "04-derive"):
        lesson.states(passage, "¼")
    lesson.states("04-35", f"$z = {sp.solve(sigma(z) - half)[0]}$")
    far = lesson.asks("04-33", "tangent", z=6).values["z"]
    assert far == lesson.seen("tangent", "saturated").values["z"]
    lesson.supposes("04-33", f"$z = {far:g}$")
    lesson.states("04-35", f"$z = {far:g}$", f"{sigmoid_derivative(far):.2g}", in_order=True)
    assert sigmoid_derivative([-far, far]).max() < 0.003


def test_the_derivation_to_do_finds_the_steepest_point():
    slope, bend = sigma(z).diff(z), sigma(z).diff(z, 2)
    meanings = SIGMOID | {"p": sigma(z), r"\sigma''(z)": bend}
    lesson.holds(r"\sigma'(z) &= p", meanings)
    sign = lesson.value("1 - 2p$", meanings)
    assert same(bend, sign * slope) and slope.is_positive
    assert sign.subs(z, -0.1) > 0 == sign.subs(z, 0) > sign.subs(z, 0.1)
    (peak,) = lesson.steps(r"\frac12 - ", {})
    assert peak.left == peak.right == slope.subs(z, 0) == sp.Rational(1, 4)
    assert lesson.value("1 - p$", meanings).subs(z, 9) > 0
    (steepest,) = sp.solve(sign)
    assert sigma(steepest) == sp.S.Half
    lesson.states("04-derive", "½", f"$z = {steepest}$")
    lesson.supposes("04-derive", r"$p\,(1 - p)$")


def test_the_falling_curve_has_a_negative_weight_and_a_positive_bias():
    name = "signs_from_a_sigmoid"
    (panel,), _ = lesson.picture(name)
    feature, chances = panel.lines[0].get_data()
    weight, bias = np.polyfit(feature, log_odds(chances), 1)
    assert weight < 0 < bias and chances == approx(sigmoid(weight * feature + bias))
    assert np.interp(0, feature, chances) > 0.5
    lesson.states(name, 0, "½")
    assert lesson.answer(name) == "w is negative, and b is positive"


def test_comparing_the_score_with_a_half_raises_the_threshold():
    name, scores = "comparing_the_score_with_a_half", np.linspace(-2, 2, 81)
    correct, students_rule = sigmoid(scores) > 0.5, scores > 0.5
    assert any(correct & ~students_rule) and not any(students_rule & ~correct)
    lesson.states(name, 0.5, f"{log_odds(0.5):g}", f"{sigmoid(0.5):.2f}", in_order=True)
    assert lesson.answer(name).endswith("class 1 now get class 0")


def test_each_hour_multiplies_the_odds_by_the_same_factor():
    name, chances = "meaning_of_a_logistic_weight", sigmoid(0.2 * np.arange(12) - 1)
    factors = odds(chances[1:]) / odds(chances[:-1])
    assert factors == approx(math.exp(0.2)) and rises(np.diff(odds(chances)))
    assert np.ptp(np.diff(chances)) > 0.01 and falls(chances[1:] / chances[:-1])
    lesson.supposes(name, 0.2, 1)
    lesson.states(name, f"{factors[0]:.2f}")
    assert lesson.answer(name) == "It multiplies the odds by exp(0.2)"


def test_the_error_rate_is_high_and_level_between_two_examples():
    it = lesson.names
    start = it.hours[:2].mean()
    assert it.zero_one_loss(start - 0.01) == it.zero_one_loss(start + 0.01) > 0.4
    assert "stays where it is" in lesson.answer("descent_on_the_error_rate")


def test_only_the_negated_score_gives_the_other_class():
    name = "relabelling_the_positive_class"
    models = {
        "σ(−wx + b)": sigma(-w * x + b),
        "σ(1 − wx − b)": sigma(1 - w * x - b),
        "σ(−wx − b)": sigma(-w * x - b),
        "1 / σ(wx + b)": 1 / CURVE,
    }
    assert [text for text in models if same(models[text], 1 - CURVE)] == [lesson.answer(name)]
    assert sigma(sp.S.Zero) == sp.S.Half
    lesson.states(name, 0, "½")
    lesson.supposes(name, 1)


def test_the_seeds_log_odds_follow_a_parabola_and_not_a_line():
    name = "logistic_model_for_seeds"
    (panel,), _ = lesson.picture(name)
    temperatures, proportions = panel.lines[0].get_data()

    def worst_miss(degree):
        score = np.polynomial.Polynomial.fit(temperatures, log_odds(proportions), degree)
        return abs(sigmoid(score(temperatures)) - proportions).max()

    assert worst_miss(1) > 0.4 and worst_miss(2) < 0.1
    assert "square" in lesson.answer(name)


def test_the_derivation_with_gaps_is_the_sigmoid_with_a_rescaled_score():
    name = "sigmoid_in_base_two"
    (chance,) = sp.solve(odds(p) - 2**z, p)
    score = sp.expand_log(sp.log(sp.simplify(odds(chance))))
    assert same(sigma(score), chance)
    lesson.fills(name, chance, chance.diff(z), score)
    lesson.fills(name, "1/(1 + 2^-z)", "p(1 - p) ln 2", "z ln 2")

    meanings = SIGMOID | {"p": chance, "t": score, r"\frac{dp}{dz}": chance.diff(z)}
    for formula in (
        r"\frac{p}{1 - p} = 2",
        r"p\,(1 + 2^z)",
        r"p = \frac{2^z}",
        "(1 + 2^{-z})'",
        r"\frac{dp}{dz} &=",
        r"\sigma(t) =",
        r"t = \ln",
    ):
        lesson.holds(formula, meanings)
    lesson.states(name, (-z).diff(z), *sp.solve(sp.log(p)))
    lesson.supposes(name, 2, "$1 - p$", "$dp/dz$")


def test_every_figure_and_formula_is_held(after_the_rest):
    lesson.supposes("04-00", "four")
    lesson.supposes("04-01", "three")
    lesson.supposes("04-04", "51%", "99%")
    assert lesson.unheld() == []
