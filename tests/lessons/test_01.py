import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import losses
from lecturelib.descent import gradient_descent

from .. import course
from ..exercises.oracles import numbers, oracle, read, row, slope
from .latex import same
from .lesson import Lesson
from .seen import creeps, falls, rises, zigzags_in
from .symbols import USUAL, XS, N, Y, b, h, rate, w, x, y

lesson = Lesson("01")


@oracle
def derivative_by_rules(question):
    a, b, c = read(question, "f(w) = (#w - #)^2 + #w^3$")
    return slope(lambda w: (a * w - b) ** 2 + c * w**3, read(question, "$w = #$"))


@oracle
def two_steps(question):
    best, start = read(question, "$L(w) = (w - #)^2$"), read(question, "$w = #$")
    alpha = read(question, r"$\alpha = #$")
    return gradient_descent(lambda w: 2 * (w - best), np.array([start]), alpha, 2)[1:, 0]


@oracle
def slope_of_the_loss(question):
    X, y = row(question, "$x$")[:, None], row(question, "$y$")
    return losses.squared_error_gradient(np.array([read(question, "$w = #$")]), X, y)


@oracle
def largest_rate(question):
    """At this rate, a step ends as far beyond the minimum, 0, as it began before it."""
    X = read(question, "$x = @$").reshape(4, 1)
    return 2 / losses.squared_error_gradient(np.ones(1), X, np.zeros(4))


def square(w):
    return w**2


def loss(w):
    return sum((w * x - y) ** 2 for x, y in zip(XS, Y)) / (2 * N)


DATA = USUAL | {"x": XS, "y": Y, "L": loss}


def best_weight():
    it = lesson.names
    return it.x @ it.y / (it.x @ it.x)


def test_each_preset_does_what_its_name_says():
    lesson.check_presets(
        {
            "secant": {
                "wide gap": lambda s: s["slope"] > 3,
                "tiny gap": lambda s: s["slope"] == approx(2, abs=0.002),
            },
            "bowl": {
                "converges slowly": lambda s: creeps(s.path[:, 1]),
                "one iteration": lambda s: s.path[0, 1] == 2 and not s.path[1:, 1].any(),
                "oscillates inwards": lambda s: zigzags_in(s.path[:, 1]),
                "oscillates for ever": lambda s: s.path[:, 1].tolist() == [2, -2] * 8,
                "diverges": lambda s: rises(abs(s.path[:, 1])) and "diverges" in s.caption,
            },
            "learn_line": {
                "converges slowly": lambda s: creeps(s.path[:, 0] - best_weight()),
                "oscillates inwards": lambda s: zigzags_in(s.path[:, 0] - best_weight()),
                "diverges": lambda s: rises(s.path[:, 1]) and "diverges" in s.caption,
            },
        }
    )


def test_a_secants_slope_is_the_change_in_height_over_the_gap():
    secant = lesson.solution("finite_difference")
    parts = {r"\text{change in height}": sp.sin(w + h) - sp.sin(w), r"\text{change in } w": h}
    lesson.holds(
        r"\text{slope}", USUAL | parts | {"f": sp.sin, r"\text{slope}": secant(sp.sin, w, h)}
    )
    lesson.holds("f(w) = w^2$", USUAL | {"f": square})
    seen = lesson.seen("secant")
    start, end = seen.values["w"], seen.values["w"] + seen.values["h"]
    results = (f"{value:g}" for value in (square(start), square(end), seen["slope"]))
    lesson.states("01-03", f"$w = {start:g}$", f"$w = {end:g}$", *results, in_order=True)
    lesson.supposes("01-03", "$w + h$")


def test_the_secant_closes_on_the_derivative():
    lesson.holds(r"\frac{f(w+h) - f(w)}{h} &=", USUAL | {"f": square})
    lesson.holds(r"f'(w) = \lim", USUAL | {"f": sp.sin})
    secant = lesson.value("2w + h$", USUAL)
    assert same(secant, (square(w + h) - square(w)) / h)
    lesson.states("01-08", secant.subs(h, 0) / w)
    lesson.supposes("01-08", "$f(w) = w^2$", r"$\lim_{h \to 0}$", 0)
    lesson.supposes("01-09", r"$\frac{df}{dw}$")
    lesson.supposes("secant_limit", 1, 0)
    assert "settles" in lesson.answer("secant_limit")


@pytest.mark.parametrize("at", [-1.5, 0, 0.7])
def test_the_tangent_that_is_drawn_touches_the_curve_and_the_secant_cuts_it(at):
    seen = lesson.seen("secant", w=at, h=0.5)
    assert seen.straight("tangent") == approx([-(at**2), 2 * at], abs=1e-9)
    assert seen.straight("secant") @ [[1, 1], [at, at + 0.5]] == approx([at**2, (at + 0.5) ** 2])
    assert lesson.seen("secant", "tiny gap", w=at)["slope"] == approx(2 * at, abs=0.002)


def test_the_gaps_are_on_a_log_scale():
    right = lesson.seen("secant").panels[1]
    ticks = right.get_xticks()
    (ratio,) = set(np.round(ticks[1:] / ticks[:-1], 9))
    assert right.get_xscale() == "log"
    lesson.states("01-06", f"{ratio:g}")


def rules(passage):
    """The function, derivative and example in each row of a table of rules."""
    formulas = lesson.formulas(passage)
    return [formulas[k - 2 : k + 1] for k, latex in enumerate(formulas) if r"\to" in latex]


def test_each_rule_in_the_tables_and_its_example():
    needed, later = rules("01-10"), rules("01-10c")
    lesson.states("01-10", len(needed))
    assert len(needed + later) == 11
    meanings = USUAL | dict(zip("an", sp.symbols("a n", positive=True)))
    for function, derivative, example in needed + later:
        f, g = sp.sin, sp.cosh
        called = "(" in function  # the chain rule writes f(g(w)), and the others a bare f and g
        names = {"f": f(w), "g": g(w), "f'": f(w).diff(w), "g'": g(w).diff(w)}
        here = meanings | ({"f": f, "g": g} if called else names)
        assert same(
            lesson.value(f"{function}$", here).diff(w), lesson.value(f"{derivative}$", here)
        )
        (step,) = lesson.steps(f"{example}$", meanings)
        assert same(step.left.diff(w), step.right), example


def test_e_is_the_base_that_is_its_own_derivative_and_ln_undoes_it():
    a = sp.Symbol("a", positive=True)
    (base,) = sp.solve((a**w).diff(w) / a**w - 1, a)
    lesson.states("01-10c", f"{float(base):.3f}")
    lesson.holds(r"\ln(e^w)", USUAL)


def test_the_chain_rule_on_its_example():
    inner = lesson.value("3w - 1$", USUAL)
    assert lesson.value("(3w - 1)^2$", USUAL) == inner**2
    assert same(lesson.value("2(3w - 1)$", USUAL), square(x).diff(x).subs(x, inner))
    assert same(lesson.value("6(3w - 1)$", USUAL), square(inner).diff(w))
    lesson.states("01-10w1", "$2(3w - 1)$", inner.diff(w), "$6(3w - 1)$", in_order=True)
    lesson.states("01-10s1", inner.diff(w))
    lesson.supposes("01-12", "$w = 2$")
    (step,) = lesson.steps(r"2 \times 5", {})
    assert step.left == step.right == square(inner).diff(w).subs(w, 2)
    last_row = course.printed("01", "claimed =").splitlines()[-1]
    assert list(numbers(last_row)[1:]) == [float(step.right)] * 2


def test_the_minimum_and_the_argmin():
    (definition,) = lesson.steps("L(w) = (w - 4)", USUAL | {"L": square})
    (argmin,) = sp.solve(definition.right.diff(w), w)
    least = definition.right.subs(w, argmin)
    assert definition.right.diff(w, 2) > 0
    results = least, f"$w = {argmin}$", r"$w^* = \operatorname{argmin}_w L(w)$", least, argmin
    lesson.states("01-13w2", *results, in_order=True)


def test_the_update_is_what_the_library_and_the_exercise_do():
    stepped = gradient_descent(np.cos, 2, 0.3, 1)[-1]
    assert lesson.solution("descend")(np.cos, 2, 0.3, 9) == approx(
        gradient_descent(np.cos, 2, 0.3, 9)[-1]
    )
    for formula in (r"w \leftarrow w - \alpha\, L'", r"w \leftarrow w - \alpha L'"):
        (step,) = lesson.steps(formula, USUAL | {"L": sp.sin})
        assert step.left == w and float(step.right.subs({w: 2, rate: 0.3})) == approx(stepped)
    assert stepped > 2 and np.cos(2) < 0  # a negative derivative increases w


def test_the_iterations_worked_by_hand():
    lesson.holds("L(w) = w^2$", USUAL | {"L": square})
    derivative = square(w).diff(w)
    assert lesson.value("2w$", USUAL) == derivative
    right, left = (derivative.subs(w, at) for at in (2, -2))
    lesson.states("01-13w4", "$w = 2$", right, "$w = -2$", left, in_order=True)
    path = lesson.asks("01-15s3", "bowl", rate=0.1).path[:, 1]
    table = [f"$w = {path[0]:g}$", r"$\alpha = 0.1$"]
    for count in (1, 2):
        old, new = path[count - 1 : count + 1]
        update = rf"${old:g} - 0.1 \times {2 * old:g} = {new:g}$"
        table += [count, f"{old:g}", f"{2 * old:g}", update]
    lesson.states("01-15s3", *table, *sp.solve(derivative), in_order=True)


def test_a_learning_rate_of_one_hops_between_two_points():
    start, first, second = lesson.asks("rate_of_one", "bowl", rate=1).path[:3, 1]
    assert (first, second) == (-start, start) and "Hopping" in lesson.answer("rate_of_one")
    there, back = (start, 2 * start, first), (2 * first, first, -2 * first, second)
    lesson.states("rate_of_one", *(f"{value:g}" for value in there + back), in_order=True)
    lesson.states("rate_of_one", *sp.solve(square(w).diff(w)))


def test_each_iteration_on_the_square_multiplies_w_by_the_same_number():
    update, tidied = lesson.steps(r"w &\leftarrow w - \alpha \cdot 2w", USUAL)
    multiplier = lesson.value(r"1 - 2\alpha$", USUAL)
    assert same(w - rate * square(w).diff(w), update.right, tidied.right, multiplier * w)
    lesson.supposes("01-19", "$w^2$")
    lesson.states("01-19", f"${sp.latex(square(w).diff(w))}$")

    def descent(alpha):
        path = lesson.seen("bowl", rate=alpha).path[:, 1]
        assert path[1] / path[0] == approx(float(multiplier.subs(rate, alpha)))
        return path

    assert all(falls(path) and path[-1] > 0 for path in map(descent, (0.01, 0.49)))
    assert descent(0.5)[1] == 0
    assert zigzags_in(descent(0.51)) and zigzags_in(descent(0.99))
    assert set(descent(1)) == {2, -2}
    assert rises(abs(descent(1.01)))
    half, one = sp.Rational(1, 2), 1
    top, zero, bottom = (multiplier.subs(rate, alpha) for alpha in (0, half, one))
    lesson.states("01-19", bottom, top, zero, in_order=True)
    table = [
        ("½", zero, top),
        ("½", zero),
        ("½", one, bottom, zero),
        (one, bottom),
        (one, bottom),
    ]
    lesson.states("01-20", bottom, *(entry for line in table for entry in line), in_order=True)


def test_the_data_and_their_noise():
    it, noise = lesson.names, sp.Symbol("noise")
    (law,) = lesson.steps("y = 3x", {"x": x, "y": y, r"\varepsilon": noise})
    weight, rng = float(law.right.diff(x)), np.random.default_rng(1)
    assert rng.uniform(0, 2, len(it.x)) == approx(it.x) and law.right.diff(noise) == 1
    spread, mean = np.polyfit(rng.normal(size=len(it.x)), it.y - weight * it.x, 1).round(9) + 0
    lesson.states("01-24s2", f"{mean:g}", f"{spread:g}", in_order=True)
    lesson.states("01-24s3", len(it.x), f"{spread:g}", in_order=True)
    for passage in ("01-23", "01-25w2"):
        lesson.states(passage, f"{weight:g}")
    assert it.loss(weight) < min(it.loss(0), it.loss(5)) / 10


def test_the_standard_deviation_divides_by_n_as_numpy_does():
    v = np.array([1.0, 2, 6])
    lesson.holds(r"s = \sqrt", USUAL | {"v": list(v), r"\bar v": v.mean(), "s": v.std()})
    lesson.supposes("01-24s3", "$N - 1$")


def test_the_loss_is_half_the_mean_squared_error():
    it = lesson.names
    lesson.holds(r"\hat y = wx$", USUAL | {"x": x, r"\hat y": w * x})
    lesson.holds(r"L(w) = \frac{1}{2N}", DATA)
    assert it.loss(1.7) == approx(losses.squared_error([1.7], it.x[:, None], it.y))
    assert lesson.value("w x_i - y_i$", DATA | {"i": 0}) == w * XS[0] - Y[0]
    assert it.loss(1.7) == approx(np.mean((1.7 * it.x - it.y) ** 2) / 2)
    for passage in ("01-24", "01-24s1", "01-39"):
        lesson.states(passage, "½")
    lesson.states("01-24s1", sp.degree(loss(w), w))
    lesson.supposes("01-24", 1)


def test_the_derivative_of_the_loss():
    lesson.holds(r"L'(w) &= \frac{1}{2N}", DATA)
    lesson.holds(r"L'(w) = \frac{1}{N}", DATA)
    lesson.supposes("01-26", r"$\frac{d}{dw}$", r"$\tfrac12$", 2)
    it, derivative = lesson.names, lesson.solution("loss_slope")
    assert [derivative(1.7, it.x, it.y)] == approx(
        losses.squared_error_gradient([1.7], it.x[:, None], it.y)
    )
    assert all(it.y > it.x) and it.x.min() > 0 > derivative(1, it.x, it.y)  # too shallow a line


def test_gradient_descent_converges_to_the_best_line_with_some_loss_left():
    it, seen = lesson.names, lesson.seen("learn_line")
    lesson.states("01-30", f"$w = {seen.path[0, 0]:g}$")
    reached, examples = f"{seen.path[-1, 0]:.2g}", len(seen.drawn("example"))
    lesson.states("01-32", reached, f"{best_weight():.2f}", 0, examples, in_order=True)
    assert it.loss(best_weight()) > 0.05
    early = lesson.seen("learn_line", step=2)  # the line on the left is the point on the right
    assert early.straight("fit (earlier ones fade)") == approx([0, early.path[-1, 0]], abs=1e-9)


def test_the_bound_on_the_learning_rate_is_derived():
    c, xy = XS.dot(XS) / N, XS.dot(Y) / N
    meanings = DATA | {"c": c, "w^*": xy / c, r"\operatorname{mean}(xy)": xy}
    lesson.holds(r"L'(w) &= \frac{1}{N}", meanings)
    lesson.supposes("01-34", 3, 2)  # the numbers of the lines that are subtracted
    lesson.holds(r"w^* = \operatorname{mean}", meanings)
    lesson.states("01-34", "$x_i^2$", loss(w).diff(w).subs(w, xy / c).simplify())
    after, multiplier = w - rate * loss(w).diff(w), lesson.value(r"1 - \alpha c$", meanings)
    lesson.holds(r"w_\text{new} - w^* &=", meanings | {r"w_\text{new}": after})
    assert same(after - xy / c, multiplier * lesson.value("w - w^*$", meanings))
    (bound,) = sp.solve(multiplier + 1, rate)
    top, bottom = (multiplier.subs(rate, alpha).simplify() for alpha in (0, bound))
    lesson.states("01-34s1", f"${bottom}$", f"${top}$", in_order=True)
    lesson.states("01-35", top)
    assert lesson.steps(r"1 - \alpha c >", meanings) == [(multiplier, ">", bottom)]
    meanings[r"\operatorname{mean}(x^2)"] = c
    for formula in (r"\alpha c <", r"\alpha < \frac{2}"):
        (step,) = lesson.steps(formula, meanings)
        assert step.relation == "<" and same(step.left.subs(rate, bound), step.right)
    assert same(lesson.value("2 /", meanings), bound)


@pytest.mark.parametrize("scale", [1, 10])
def test_gradient_descent_converges_below_the_bound_and_diverges_above_it(scale):
    it, derivative = lesson.names, lesson.solution("loss_slope")
    below, above = (
        gradient_descent(lambda w: derivative(w, scale * it.x, it.y), 0, alpha, 500)[-1]
        for alpha in np.array([0.98, 1.02]) * it.bound / scale**2
    )
    assert below == approx(best_weight() / scale) and abs(above) > 1e6


def test_the_bound_falls_with_the_square_of_the_units():
    it, scale = lesson.names, 10
    factor = f"{it.bound / (2 / np.mean((scale * it.x) ** 2)):.0f}"
    for passage in ("change_of_units", "01-35"):
        lesson.states(passage, scale, factor, in_order=True)
    assert re.findall(r"\d+", lesson.answer("change_of_units")) == [factor]
    (on_the_square,) = sp.solve(lesson.value(r"1 - 2\alpha$", USUAL) + 1, rate)
    lesson.states("01-32s1", on_the_square, "$w^2$")
    assert on_the_square < it.bound < lesson.seen("learn_line", rate=1.8).values["rate"]


def test_the_table_tests_the_bound_with_a_central_difference():
    it = lesson.names
    below, above = map(numbers, course.printed("01", "bound =").splitlines()[-2:])
    assert below[0] < it.bound < above[0] and below[1] == approx(best_weight(), abs=0.005)
    assert abs(it.path[-1]) > 1000
    exact = lesson.solution("loss_slope")(1, it.x, it.y)
    forward = lesson.solution("finite_difference")(it.loss, 1, 0.0001)
    assert abs(it.central_difference(1) - exact) < abs(forward - exact) / 100
    lesson.supposes("01-38", "$w - h$", "$w + h$")


def test_the_derivation_to_do_finds_the_best_flat_line():
    def flat(b):
        return sum((b - y) ** 2 for y in Y) / (2 * N)

    mean, after = sum(Y) / N, b - rate * flat(b).diff(b)
    meanings = DATA | {"L": flat, r"\bar y": mean, r"b_\text{new}": after}
    for formula in ("L(b) =", "L'(b) &=", r"b_\text{new} -"):
        lesson.holds(formula, meanings)
    lesson.holds(r"b = \bar y$", meanings | {"b": sp.solve(flat(b).diff(b), b)[0]})
    multiplier = lesson.value(r"1 - \alpha$", USUAL)
    assert same(multiplier, after.diff(b))
    low, high = lesson.steps(r"0 < \alpha", USUAL)
    ends = [multiplier.subs(rate, end) for end in (high.right, low.left)]
    assert ends == [-1, 1]
    lesson.states("01-derive", *ends, in_order=True)


def test_the_step_is_longer_where_the_loss_is_steeper_and_not_where_it_is_higher():
    name = "step_from_two_starts"
    (panel,), _ = lesson.picture(name)
    (weights, heights), (starts, start_heights) = (line.get_data() for line in panel.lines)
    from_p, from_q = -np.interp(starts, weights, np.gradient(heights, weights))
    assert start_heights[0] > start_heights[1]
    assert from_q < 0 < from_p < abs(from_q) / 10
    assert lesson.answer(name) == "From Q, and w decreases"


def test_halving_a_learning_rate_that_overshoots_makes_descent_faster():
    name = "halving_the_learning_rate"
    (panel,), _ = lesson.picture(name)
    best, path = panel.lines[0].get_ydata()[0], panel.lines[1].get_ydata()
    gaps = path - best
    multiplier = gaps[1] / gaps[0]
    assert zigzags_in(gaps) and gaps[1:] == approx(multiplier * gaps[:-1])
    old_rate = 1 - multiplier  # on a loss whose c is 1
    new_gaps = gradient_descent(lambda w: w - best, path[0], old_rate / 2, 5) - best
    assert all(new_gaps < 0) and abs(new_gaps[-1]) < abs(gaps[-1])
    results = multiplier, old_rate, new_gaps[1] / new_gaps[0]
    lesson.states(name, 1, *(f"{value:.1f}" for value in results), in_order=True)
    lesson.supposes(name, "half", "twice")
    assert "one side, in fewer" in lesson.answer(name)


def test_finite_differences_expose_a_lost_inner_derivative():
    name, secant = "formula_against_finite_differences", lesson.solution("finite_difference")
    inner, gaps = 2 * w - 1, (0.1, 0.01, 0.001)
    slipped, true = (2 * inner).subs(w, 2), square(inner).diff(w).subs(w, 2)
    estimates = [f"{secant(sp.lambdify(w, square(inner)), 2, gap):g}" for gap in gaps]
    lesson.states(name, slipped, *estimates, *gaps, true, in_order=True)
    assert slipped / true == sp.S.Half and "formula is wrong" in lesson.answer(name)
    lesson.states(name, "half")


def test_doubling_the_loss_keeps_the_best_weight_and_doubles_the_step():
    name = "training_on_the_whole_mse"
    yours, friends = loss(w).diff(w), sum(square(w * x - y) for x, y in zip(XS, Y)).diff(w) / N
    assert same(*sp.solve(yours, w), *sp.solve(friends, w))
    lesson.states(name, sp.simplify(friends / yours), "½")
    assert lesson.answer(name).endswith("is the same, and the first step is twice as long")


def test_noise_leaves_some_loss_at_the_only_stationary_point():
    it = lesson.names
    assert lesson.solution("loss_slope")(best_weight(), it.x, it.y) == approx(0)
    assert it.loss(best_weight()) > 0.05 and len(sp.solve(loss(w).diff(w), w)) == 1
    assert lesson.answer("loss_levels_off_above_zero").startswith("No line")


def test_the_best_weight_for_the_training_set_is_not_the_best_for_new_examples():
    rng = np.random.default_rng(0)
    new_x = rng.uniform(0, 2, size=(200_000, 1))
    new_y = 3 * new_x[:, 0] + rng.normal(0, 0.5, size=len(new_x))
    fitted, true = (losses.squared_error([weight], new_x, new_y) for weight in (best_weight(), 3))
    assert true < fitted and lesson.names.loss(3) > lesson.names.loss(best_weight())
    assert "chance variations" in lesson.answer("what_the_minimum_guarantees")


def test_the_derivation_with_gaps_finds_the_bound_for_a_squared_feature():
    name, (q, m) = "descent_for_braking_distance", sp.symbols("q m", positive=True)

    def one_example(w):
        return (w * x**2 - y) ** 2

    derivative = one_example(w).diff(w)
    averaged = derivative.expand().subs(x**4, q).subs(x**2 * y, m)
    (best,) = sp.solve(averaged, w)
    after = w - rate * averaged
    multiplier = sp.cancel((after - best) / (w - best))
    (bound,) = sp.solve(multiplier + 1, rate)
    lesson.fills(name, derivative, averaged, multiplier, bound)

    meanings = USUAL | {"x": x, "y": y, "q": q, "m": m, "w^*": best, r"w_\text{new}": after}
    meanings |= {r"\ell": one_example, "L'(w)": averaged, r"\hat y": w * x**2}
    for formula in (
        r"\hat y = wx^2",
        r"\ell(w) =",
        r"\ell'(w) = 2\,(",
        r"\ell'(w) = 2w",
        "L'(w) = 2",
        "w^* = m",
        "m = q",
        r"w_\text{new} - w^* = (1 - 2",
    ):
        lesson.holds(formula, meanings)
    assert same(lesson.value(r"2q\,(", meanings), averaged)
    assert lesson.steps(r"1 - 2\alpha q >", meanings) == [(multiplier, ">", -1)]
    assert lesson.steps(r"\alpha < \frac{1}{q}", meanings) == [(rate, "<", bound)]
    lesson.states(name, multiplier.subs(rate, bound), bound / bound.subs(q, 2**4 * q))
    lesson.states(name, multiplier.subs(rate, bound / 2), "$w - w^*$")
    lesson.states(name, averaged.diff(w) / q, multiplier.subs(rate, 0))
    lesson.supposes(name, "½", "$x^2$", "$x^4$")


def test_every_figure_and_formula_is_held(after_the_rest):
    lesson.supposes("01-01", 1000)
    lesson.supposes("01-38s1", 10, 3)
    lesson.supposes("01-problems", 20)
    assert lesson.unheld() == []
