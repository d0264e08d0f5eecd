import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses, validation
from lecturelib.descent import gradient_descent

from ..exercises.oracles import oracle, read, row, slope
from . import latex
from .latex import same
from .lesson import Lesson
from .pictures import bars
from .seen import falls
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
    lam,
    rate,
    t,
    w,
)

lesson = Lesson("03")

RESIDUALS, WEIGHTS = X * THETA - Y, THETA[1:, :]
ERROR = RESIDUALS.dot(RESIDUALS) / (2 * N)
L2, L1 = lam * WEIGHTS.dot(WEIGHTS), lam * WEIGHTS.norm(1)
GRADIENT = gradient(ERROR + L2, THETA)
TABLE = USUAL | {"X": X, "y": Y, r"\theta": THETA, r"\hat y": X * THETA}
TABLE |= {"w": THETA, "d": 2, "j": range(1, 3)}

a = sp.Symbol("a", real=True)
ONE_WEIGHT = USUAL | {"a": a}
ONE_ERROR = (w - a) ** 2 / 2


@oracle
def penalised_step(question):
    theta, given = read(question, "(b, w) = @"), read(question, "$@$")
    lam, rate = read(question, r"\lambda = #"), read(question, r"\alpha = #")
    return theta - rate * (given + np.array([0, slope(lambda w: lam * w**2, theta[1])]))


@oracle
def shrink_the_weights(question):
    amount = read(question, r"\alpha = #") * read(question, r"\lambda = #")
    return lesson.solution("soft_threshold")(read(question, "$@$"), amount)


@oracle
def choose_from_folds(question):
    means = np.mean([row(question, f"fold {letter}") for letter in "ABC"], axis=0)
    assert np.sum(np.isclose(means, means.min())) == 1
    return row(question, r"$\lambda$")[means.argmin()], means.min()


def fitted_weights(a, lam):
    """What ridge and the lasso make of data whose squared error is ½(w − a)²."""
    table, targets = [[1, -1], [1, 1]], [-a, a]
    return [model(table, targets, lam)[1] for model in (fit.ridge, fit.lasso)]


def last_used():
    """The largest λ at which the lasso uses each feature."""
    it = lesson.names
    return {name: it.lams[path != 0].max() for name, path in zip(it.names, it.paths["Lasso"].T)}


def test_each_preset_does_what_its_name_says():
    it = lesson.names
    lesson.check_presets(
        {
            "bend": {
                "about right": lambda s: s["validation"] < 1.15 * it.by_degree[:, 1].min(),
                "overfits": lambda s: s["validation"] > 100 * s["Training"],
            },
            "tame": {
                "about right": lambda s: s["validation"] < 1.1 * it.by_strength[:, 1].min(),
                "too strong": lambda s: s.numbers[-1] < 0.01 and s["Training"] > 0.25,
            },
            "one_weight": {
                "no penalty": lambda s: s.after("weight") == [s.values["a"]] * 2,
                "lasso gives zero": lambda s: s["weight"] > 0 and s["exactly"] == 0,
            },
            "car_paths": {
                "one feature dropped": lambda s: s["lasso"] == 4 and "accel" not in s.caption,
                "one feature left": lambda s: s["lasso"] == 1 and "mass" in s.caption,
                "all dropped": lambda s: s["lasso"] == 0 and s["ridge"] == 5,
            },
            "cross_validate": {"all five folds": lambda s: s.numbers[:2] == [5, 5]},
        }
    )


def test_a_curve_in_x_is_still_linear_in_theta():
    theta = sp.Matrix(sp.symbols("theta:4"))
    row = sp.Matrix(lesson.names.powers([1.7], 3))
    curve = {"x": 1.7, "b": theta[0], "w": theta, r"\hat y": row.dot(theta)}
    lesson.holds(r"\hat y = b", curve)
    assert same(lesson.value(r"X\theta$", {"X": row, r"\theta": theta}), row.dot(theta))


def test_one_rooms_polynomial_features():
    it = lesson.names
    length, width = it.length, it.width
    assert list(it.row) == [length, width, length**2, length * width, width**2]
    sides = sp.symbols("length width")
    lesson.states("03-04s1", sp.total_degree(sp.prod(sides)))


def test_both_errors_are_half_the_mean_squared_error():
    it = lesson.names
    assert it.both_errors(np.zeros(2)) == approx([np.mean(y**2) / 2 for y in (it.y, it.y_new)])
    lesson.states("03-06s1", "half", len(it.x_new))
    for passage in ("03-00", "03-06"):
        lesson.states(passage, len(it.x))


@pytest.mark.parametrize(
    ("demo", "control", "setting"), [("bend", "degree", 5), ("tame", "lam", 1e-3)]
)
def test_the_curve_and_its_two_errors_are_drawn_as_the_caption_says(demo, control, setting):
    it, seen = lesson.names, lesson.seen(demo, **{control: setting})
    degree, penalty = (setting, 0) if demo == "bend" else (12, setting)
    theta = fit.ridge(it.powers(it.x, degree), it.y, penalty)
    curve = np.polynomial.Polynomial(theta)
    xs, heights = seen.drawn("fit").T
    assert heights == approx(curve(xs)) and seen.numbers[-1] == approx(
        max(abs(theta[1:])), rel=0.005
    )
    sets = {"training": (it.x, it.y), "validation": (it.x_new, it.y_new)}
    for k, (name, (x, y)) in enumerate(sets.items()):
        error = np.mean((curve(x) - y) ** 2) / 2
        assert seen.lines[0][1 - k] == approx(np.column_stack([x, y]))
        assert seen.drawn(name)[0] == approx([setting, error])
        assert np.interp(setting, *seen.lines[1][k].T) == approx(error)
        assert seen.after("Training")[k] == approx(error, rel=0.005)


def test_training_error_only_falls_and_validation_error_turns():
    it = lesson.names
    training, held_out = it.by_degree.T
    assert falls(training) and lesson.answer("training_error") == "It never rises"
    assert min(held_out[0], held_out[-1]) > 2 * held_out.min()
    # A higher degree can copy the last curve.
    assert it.both_errors(np.append(SOME_THETA, 0)) == approx(it.both_errors(SOME_THETA))
    lesson.states("training_error", it.degrees[0], it.degrees[-1], in_order=True)
    lesson.supposes("training_error", 0)  # the new power's weight, in the line above


def test_three_degrees_underfit_fit_and_overfit():
    under, right, over = (lesson.asks("03-11", "bend", degree=degree) for degree in (1, 3, 12))
    lesson.states("03-11", *(seen.values["degree"] for seen in (under, right, over)), in_order=True)
    assert min(under["Training"], under["validation"]) > 2 * right["validation"]
    assert over["validation"] > 3 * right["validation"] and over["Training"] < 0.001


def test_the_highest_degree_needs_enormous_weights():
    seen = lesson.seen("bend", "overfits")
    degree = seen.values["degree"]
    assert degree == 12 and seen.numbers[-1] > 1000 and abs(seen.drawn("fit")[10:-10, 1]).max() < 5
    lesson.states("03-11s1", degree, f"{seen.numbers[-1] // 1000 * 1000:.0f}")
    lesson.states("03-15", len(lesson.names.powers([0.5], degree)[0]) - 1)


def test_the_ridge_loss_is_the_one_that_the_library_minimises():
    lesson.holds(r"L_\text{ridge}(\theta)", TABLE | {r"L_\text{ridge}(\theta)": ERROR + L2})
    assert np.zeros(3) == in_numbers(
        GRADIENT.subs(lam, 0.25), values=fit.ridge(SOME_X, SOME_Y, 0.25)
    )
    assert same(lesson.value(r"\lambda \sum w", TABLE), L2)


def test_the_penalties_are_norms():
    norms = {r"\|w\|_2": WEIGHTS.norm(), r"\|w\|_1": WEIGHTS.norm(1)}
    lesson.holds(r"\|w\|_2 =", TABLE | norms)
    assert same(lesson.value(r"\lambda \|w\|_2", TABLE | norms), L2)
    assert same(lam * lesson.value(r"\|w\|_1", TABLE | norms), L1)
    vector = lesson.value("(3, -4)", {})
    lesson.states("03-21w1", vector.norm(1), vector.norm(), in_order=True)


def test_the_bias_is_never_penalised():
    it = lesson.names
    table = it.powers(it.x, 12)
    lift = table @ (fit.ridge(table, it.y + 100, 0.01) - fit.ridge(table, it.y, 0.01))
    assert np.ptp(lift) < 1e-6
    lesson.states("03-13", 100, f"{lift[0]:.0f}", in_order=True)


def test_a_huge_penalty_leaves_a_flat_line_at_the_mean():
    it = lesson.names
    bias, *weights = fit.ridge(it.powers(it.x, 12), it.y, 1e9)
    assert bias == approx(it.y.mean()) and weights == approx(np.zeros(12), abs=1e-6)
    assert lesson.answer("huge_penalty") == "A flat line at the mean of y"
    lesson.states("huge_penalty", f"{max(np.abs(weights)):.0f}")


def test_the_penalty_buys_a_better_model_with_more_training_error():
    it = lesson.names
    training, held_out = it.by_strength.T
    assert held_out.min() < it.by_degree[-1, 1] / 3
    assert training[held_out.argmin()] > it.by_degree[-1, 0]
    assert falls(training[::-1])  # so the training error always favours no penalty
    seen = lesson.asks("03-17", "tame", lam=0.001)
    errors = it.by_degree[-1, 1], seen["validation"], it.by_degree[:, 1].min()
    best_degree = it.degrees[it.by_degree[:, 1].argmin()]
    lesson.states("03-17", *(f"{error:.3f}" for error in errors), best_degree, in_order=True)
    assert seen["Training"] > it.by_degree[-1, 0]


def test_the_gradient_of_the_penalty():
    assert same(lesson.value(r"2\lambda w_j", TABLE | {"j": 1}), L2.diff(THETA[1]))
    first, *rest = latex.values(lesson.formula("0, 1"), {})
    assert first == 0 and set(rest) == {1}
    lesson.states("03-17s1", L2.diff(THETA[0]))
    whole = lesson.value(r"2\lambda D", TABLE | {"D": sp.diag(first, 1, 1)})
    assert same(whole, gradient(L2, THETA))


def test_the_diagonal_matrix_replaces_the_bias_by_zero():
    meanings = dict(zip(["b", "w_1", "w_2"], THETA))
    D, theta, product = (
        sp.Matrix([latex.values(row.replace("&", ","), meanings) for row in body.split(r"\\")])
        for body in re.findall(r"\\begin\{pmatrix\}(.*?)\\end", lesson.formula(r"D\theta ="))
    )
    assert theta == THETA and D * theta == product
    assert same(2 * lam * product, gradient(L2, THETA))


def test_ridge_adds_a_little_to_the_diagonal_of_the_normal_equation():
    meanings = TABLE | {"D": sp.diag(0, 1, 1), r"\nabla L_\text{ridge}": GRADIENT}
    slopes, vanishes, collected = lesson.steps(r"\nabla L_\text{ridge} &=", meanings)
    assert same(slopes.left, slopes.right) and vanishes.left == 0
    assert same(N * GRADIENT, vanishes.right, collected.right - collected.left)
    added = lesson.value(r"2N\lambda D$", meanings)
    assert same(collected.right, (X.T * X + added) * THETA)
    lesson.states("03-17s2", r"$\text{add } X^\top y$")
    solved = lesson.solution("ridge_gradient")(SOME_THETA, SOME_X, SOME_Y, 0.25)
    assert solved == in_numbers(slopes.right.subs(lam, 0.25))


def test_other_books_have_the_same_solution_with_another_lambda():
    """With centred features and targets the bias is 0, so it can be left out."""
    table, targets = SOME_X[:, 1:] - SOME_X[:, 1:].mean(axis=0), SOME_Y - SOME_Y.mean()
    theirs = 0.25 * lesson.value("2N$", USUAL)
    meanings = {"X": sp.Matrix(table), "y": sp.Matrix(targets), "I": sp.eye(2), r"\lambda": theirs}
    weights = lesson.value(r"(X^\top X + \lambda I)", meanings)
    assert same(weights, sp.Matrix(fit.ridge(features.add_bias(table), targets, 0.25)[1:]))


def test_the_penalty_curves_upwards_so_ridge_has_one_solution():
    it = lesson.names
    assert same(sp.hessian(L2, WEIGHTS), 2 * lam * sp.eye(2))
    _, weight = fit.least_squares(features.add_bias(it.x), it.y)
    repeated = features.add_bias(np.column_stack([it.x, it.x]))
    assert fit.ridge(repeated, it.y, 1e-9)[1:] == approx([weight / 2, weight / 2])
    singular = lesson.value(r"X^\top X$", {"X": X[:, :2].row_join(X[:, 1])})
    assert singular.det().expand() == 0


def test_each_iteration_decays_the_weights():
    update, collected = lesson.steps(r"w_j &\leftarrow", TABLE | {"j": 1, "L": ERROR})
    assert update.left == THETA[1]
    assert same(THETA[1] - rate * GRADIENT[1], update.right, collected.right)


def test_the_cars_are_standardised():
    it = lesson.names
    assert it.X_cars[:, 1:].mean(axis=0) == approx(np.zeros(5))
    assert it.X_cars[:, 1:].std(axis=0) == approx(np.ones(5))
    columns = [name.split("_")[0] for name in it.cars.feature_names]
    assert [name.replace("mass", "weight") for name in it.names] == columns
    lesson.states("03-19", len(it.mpg), len(it.names))
    lesson.supposes("03-19", 1970)


def test_the_powers_of_x_have_roughly_the_same_scale():
    spreads = features.polynomial(lesson.names.x, 12).std(axis=0)
    assert spreads.max() < 3 * spreads.min()


def test_a_weight_depends_on_the_units_of_its_feature():
    it = lesson.names
    kilograms = it.cars.features[:, it.names.index("mass")]
    tables = (features.add_bias(kilograms / unit) for unit in (1, 1000))
    per_kilogram, per_tonne = (fit.least_squares(table, it.mpg)[1] for table in tables)
    lesson.states("03-19", f"{per_tonne / per_kilogram:.0f}")


@pytest.mark.parametrize("penalty", [0.15, 0.3, 2])
def test_the_bars_grow_until_they_meet_the_diamonds(penalty):
    it, seen = lesson.names, lesson.seen("two_roads", lam=penalty)
    bias, *weights = fit.ridge(it.X_cars, it.mpg, penalty)
    assert seen.drawn("closed form") == approx(np.column_stack([weights, range(5)]))
    assert [label.get_text() for label in seen.panels[0].get_yticklabels()] == it.names
    assert (
        list(bars(seen.panels[0]).values()) == approx(weights, abs=0.01) and seen.numbers[-1] < 0.01
    )
    assert seen.after("bias")[:2] == approx([bias, bias], abs=0.05)


def test_the_bars_and_the_gap_follow_the_descent():
    it, seen = lesson.names, lesson.seen("two_roads", step=1)
    exact = fit.ridge(it.X_cars, it.mpg, seen.values["lam"])
    theta = np.append(seen["bias"], list(bars(seen.panels[0]).values()))
    downhill = -losses.squared_error_gradient(np.zeros(6), it.X_cars, it.mpg)
    assert theta / theta[0] == approx(downhill / downhill[0], rel=0.005)
    assert [seen.numbers[-1], seen.path[-1, 1]] == approx([abs(theta - exact).max()] * 2, rel=0.005)


def test_the_lasso_loss_is_the_one_that_the_library_minimises():
    lesson.holds(r"L_\text{lasso}(\theta)", TABLE | {r"L_\text{lasso}(\theta)": ERROR + L1})
    loss = sp.lambdify([X[:, 1:], Y, THETA, lam], ERROR + L1)
    best, nudges = fit.lasso(SOME_X, SOME_Y, 0.25), 0.001 * np.vstack([np.eye(3), -np.eye(3)])
    heights = [loss(SOME_X[:, 1:].ravel(), SOME_Y, theta, 0.25) for theta in [best, *best + nudges]]
    assert np.argmin(heights) == 0
    assert same(lesson.value(r"\lambda \sum |", TABLE), L1) and 0 in best


def test_with_no_penalty_the_minimum_is_at_a():
    error = lesson.value(r"\frac12 (w", ONE_WEIGHT)
    assert same(error, ONE_ERROR)
    lesson.holds("w = a$", ONE_WEIGHT | {"w": sp.solve(error.diff(w), w)[0]})


def test_ridge_only_shrinks_the_weight():
    derivative = lesson.value(r"(w - a) + 2", ONE_WEIGHT)
    assert same(derivative, (ONE_ERROR + lam * w**2).diff(w))
    level, collected, best = lesson.steps("0 &= (w - a)", ONE_WEIGHT)
    assert level.left == 0 and same(derivative, level.right, collected.right - collected.left)
    assert best.left == w and same(best.right, *sp.solve(derivative, w))
    lesson.states("03-26", (a / best.right).subs(lam, 0))
    assert 0 < fitted_weights(0.1, 50)[0] < 0.1


def test_each_side_of_the_corner_has_its_own_solution():
    *sides, corner = lesson.steps("w > 0:", ONE_WEIGHT)
    for sign, (side, level, best) in {1: sides[:3], -1: sides[3:]}.items():
        assert side == (w, ">" if sign > 0 else "<", 0)
        assert same(level.left - level.right, (ONE_ERROR + lam * sign * w).diff(w))
        assert best.left == w and same(best.right, *sp.solve(level.left, w))
    assert corner == (w, "=", 0)
    left, right = (abs(w).diff(w).subs(w, near) for near in (-0.01, 0.01))
    assert [np.sign(fitted_weights(a, 1)[1]) for a in (1.1, 0.9, -0.9, -1.1)] == [1, 0, 0, -1]
    lesson.states("03-26s1", f"${int(left):+}$", f"${int(right):+}$", in_order=True)
    lesson.states("03-26s1", r"$a > \lambda$", r"$a < -\lambda$", in_order=True)
    (zero_if,) = lesson.steps(r"|a| \le", ONE_WEIGHT)
    assert zero_if == (abs(a), r"\le", lam)


def test_only_l1_reaches_zero():
    start = lesson.seen("one_weight").values["a"]
    ridge, lasso = fitted_weights(start, 1000)
    assert ridge > 0 == lasso and lesson.answer("which_reaches_zero").endswith("λ|w|")
    lesson.states("which_reaches_zero", f"{start:g}", f"{lasso:g}", (w**2).diff(w) / w)


@pytest.mark.parametrize(("a", "lam"), [(1, 0.2), (-2, 1), (0.5, 1), (-0.3, 2)])
def test_each_dot_lies_at_the_minimum_of_its_curve(a, lam):
    seen, fitted = lesson.seen("one_weight", a=a, lam=lam), fitted_weights(a, lam)
    assert fitted == approx([a / (1 + 2 * lam), lesson.solution("soft_threshold")(a, lam)])
    assert seen.after("weight") == approx(fitted, abs=0.001)
    for panel, power in enumerate([2, 1]):
        _, error, total, (ball,) = seen.lines[panel]
        assert seen.panels[panel].get_title().count(f"L{power}") == 1
        assert [line.get_linestyle() for line in seen.panels[panel].lines[1:3]] == ["--", "-"]
        assert error[:, 1] == approx((error[:, 0] - a) ** 2 / 2)
        assert total[:, 1] == approx(error[:, 1] + lam * abs(total[:, 0]) ** power)
        assert ball == approx([fitted[panel], total[:, 1].min()], abs=0.001)


def test_soft_thresholding_by_hand():
    amount, shrink = 1, lesson.solution("soft_threshold")
    pairs = [(before, shrink(before, amount)) for before in (3, -2, 0.5)]
    lesson.states("03-27", *(f"{each:g}" for each in np.ravel(pairs)), in_order=True)
    lesson.supposes("03-27", rf"$\lambda = {amount}$")


def test_plain_descent_oscillates_and_soft_thresholding_stays_at_zero():
    it, shrink = lesson.names, lesson.solution("soft_threshold")
    plain = gradient_descent(lambda w: w - it.a + np.sign(w), 1.0, it.rate, 2000)
    assert plain[it.step] == approx(it.plain) and plain.all() and np.ptp(plain[-20:]) > 0.1
    assert it.soft == 0
    for side in (-1, 1):
        penalty_step = abs(rate * (lam * abs(w)).diff(w).subs(w, side))
        assert lesson.value(r"\alpha\lambda$", USUAL) == penalty_step
    amount = float(lesson.value(r"\alpha\lambda$", {r"\alpha": it.rate, r"\lambda": 0.2}))
    best = fitted_weights(it.a, 0.2)[1]
    assert shrink(best - it.rate * (best - it.a), amount) == approx(best)
    lesson.supposes("03-30s2", f"$a = {it.a}$", r"$\lambda = 1$")
    lesson.states("03-30s2", f"{fitted_weights(it.a, 1)[1]:g}")
    for weight in (-2, -0.01, 0, 0.01, 2):
        expected = shrink(weight - 0.1 * (weight - it.a), 0.1 * 3)
        assert it.proximal_iteration(weight, it.a, 3, 0.1) == approx(expected)


def test_each_curve_follows_one_weight():
    it, seen = lesson.names, lesson.seen("car_paths", lam=0.1)
    for panel, model in enumerate([fit.ridge, fit.lasso]):
        upright, *marks = seen.lines[panel]
        weights = model(it.X_cars, it.mpg, 0.1)[1:]
        assert seen.panels[panel].get_title().lower() == model.__name__
        assert upright[:, 0] == approx(0.1)
        assert [np.interp(0.1, *curve.T) for curve in marks[::2]] == approx(weights)
        assert np.vstack(marks[1::2]) == approx(np.column_stack([[0.1] * 5, weights]))
    assert [seen.drawn(name)[0, 1] for name in it.names] == approx(weights)


def test_only_the_dropped_feature_looks_dropped():
    seen = lesson.seen("car_paths", "one feature dropped")
    ridge, lasso = (abs(np.vstack(lines[2::2])[:, 1]) for lines in seen.lines)
    assert ridge.min() > 0.15 and np.sum(lasso < 0.15) == np.sum(lasso == 0) == 1


def test_the_order_in_which_the_lasso_drops_features():
    first, *_, last = sorted(last_used(), key=last_used().get)
    assert (first, last) == ("acceleration", "mass")


def test_displacement_drops_out_early_and_comes_back():
    it = lesson.names
    weights = it.paths["Lasso"][:, it.names.index("displacement")]
    out = it.lams[(weights == 0) & (it.lams < last_used()["displacement"])]
    back = it.lams[it.lams > out.max()][0]
    assert abs(weights[0]) < 0.01 and out.min() < min(last_used().values())
    lesson.states("03-34s2", f"{out.min():.2f}", f"{back:.2f}", in_order=True)


def test_ridge_drops_nothing_and_some_correlated_weights_grow():
    it = lesson.names
    sizes = abs(it.paths["Ridge"])
    assert sizes.all() and (sizes.max(axis=0) > 1.5 * sizes[0]).any()
    assert np.corrcoef(it.cars.features[:, :4].T).min() > 0.8


def test_five_features_do_not_overfit_all_the_cars():
    it = lesson.names
    table, mpg = it.X_cars, it.mpg
    held_out = [
        losses.squared_error(fit.least_squares(table[kept], mpg[kept]), table[out], mpg[out])
        for kept, out in validation.folds(len(mpg))
    ]
    assert np.mean(held_out) < 1.1 * losses.squared_error(fit.least_squares(table, mpg), table, mpg)
    lesson.states("03-36s2", len(it.names), len(mpg), in_order=True)


def test_nothing_leaks_in_from_the_held_out_cars():
    it = lesson.names
    assert it.cubic_features == approx(features.polynomial(it.cars.features, 3))
    assert sorted([*it.train, *it.test]) == list(range(len(it.mpg)))
    known = it.cubic_features[it.train]
    table = features.add_bias((it.cubic_features - known.mean(axis=0)) / known.std(axis=0))
    theta = fit.ridge(table[it.train], it.mpg[it.train], 0.01)
    error = losses.squared_error(theta, table[it.test], it.mpg[it.test])
    assert it.held_out_error(it.train, it.test, 0.01) == approx(error)
    sizes = len(it.train), len(it.test), 3, it.cubic_features.shape[1]
    lesson.states("03-36s2", *sizes, in_order=True)


def test_every_row_takes_a_turn_at_validating():
    it = lesson.names
    turns = np.concatenate([out for _, out in it.folds])
    assert sorted(turns) == list(range(len(it.train)))
    kept, out = (it.train[rows] for rows in it.folds[2])
    assert it.errors[4, 2] == approx(it.held_out_error(kept, out, it.candidates[4]))
    assert len(set(it.errors.argmin(axis=0))) > 2  # a small validation set depends on luck
    (ratio,) = set(np.round(it.candidates[1:] / it.candidates[:-1]))
    lesson.states("03-36w3", len(it.folds), f"{ratio:g}", in_order=True)
    lesson.supposes("03-35w1", 5, 10)


def test_fewer_folds_are_more_pessimistic_than_leaving_one_out():
    rng, size = np.random.default_rng(0), 20

    def estimate(table, y, k):
        errors = [
            losses.squared_error(fit.least_squares(table[kept], y[kept]), table[out], y[out])
            for kept, out in validation.folds(size, k=k)
        ]
        return np.mean(errors)

    estimates = []
    for _ in range(100):
        table = features.add_bias(rng.normal(size=(size, 4)))
        y = table.sum(axis=1) + rng.normal(size=size)
        estimates.append([estimate(table, y, k) for k in (2, 5, size)])
    assert falls(np.mean(estimates, axis=0))


def test_one_fold_chooses_differently_from_five():
    one, five = (lesson.asks("03-40", "cross_validate", used=used) for used in (1, 5))
    alone = lesson.names.candidates[lesson.names.errors.argmin(axis=0)]
    assert one["λ ="] == alone.max()
    said = f"{alone.min():.5f}", f"{alone.max():g}", five.values["used"], f"{five['λ =']:g}"
    lesson.states("03-42", *said, in_order=True)


@pytest.mark.parametrize("used", [1, 3, 5])
def test_the_choice_is_drawn_at_the_lowest_mean_error(used):
    it, seen = lesson.names, lesson.seen("cross_validate", used=used)
    *folds, mean, choice = seen.lines[0]
    assert np.transpose([fold[:, 1] for fold in folds]) == approx(it.errors[:, -used:])
    assert mean[:, 0] == approx(it.candidates) and mean == approx(np.mean(folds, axis=0))
    assert [*choice[:, 0], seen["λ ="]] == approx([it.candidates[mean[:, 1].argmin()]] * 3)
    assert seen.numbers[:2] == [used, len(it.folds)]


def test_cross_validation_beats_both_rivals():
    it = lesson.names
    assert it.chosen == lesson.solution("best_lambda")(it.candidates, it.errors)
    free, chosen, crushed = (
        it.held_out_error(it.train, it.test, k) for k in (1e-12, it.chosen, 1e6)
    )
    assert free > 10 * crushed and crushed > 2 * chosen
    guessing = np.sqrt(np.mean((it.mpg[it.test] - it.mpg[it.train].mean()) ** 2))
    assert [np.sqrt(2 * crushed), it.rmse] == approx([guessing] * 2, rel=0.0005)
    free, chosen, crushed = np.sqrt(2 * np.array([free, chosen, crushed]))
    said = f"{free:.0f}", f"{crushed:.1f}", it.cubic_features.shape[1], f"{chosen:.1f}"
    lesson.states("03-44", *said, in_order=True)


def test_the_derivation_to_do_splits_a_weight_between_twins():
    s = sp.Symbol("s", positive=True)
    meanings = {"s": s, "t": t}
    first, second = (lesson.value(weight, meanings) for weight in ("s/2 + t", "s/2 - t"))
    assert first + second == s
    lesson.holds(r"(\tfrac{s}{2} + t)^2", meanings)
    (best,) = sp.solve((first**2 + second**2).diff(t), t)
    for shift in (-s / 2, s / 5, s / 2):
        lesson.holds(r"|\tfrac{s}{2} + t|", {"s": s, "t": shift})
    assert (abs(first) + abs(second)).subs(t, s) == 2 * s
    lesson.states("03-derive", f"$t = {best}$")


def test_the_pieces_offered_for_soft_thresholding():
    entries = np.array([-2, 0, 3])
    assert np.sign(entries).tolist() == [-1, 0, 1] and np.maximum(entries, 0).tolist() == [0, 0, 3]
    lesson.states("03-28", *np.sign(entries), in_order=True)


def test_both_errors_are_high_at_the_marked_strength():
    name = "diagnosis_at_the_marked_strength"
    (panel,), _ = lesson.picture(name)
    (lams, training), (_, held_out), (marked, _) = (line.get_data() for line in panel.lines)
    ours, best = list(lams).index(marked[0]), np.argmin(held_out)
    assert 0 < best < ours and falls(-training) and all(held_out > training)
    assert training[ours] > 2 * held_out[best] and held_out[ours + 1] > held_out[ours]
    assert lesson.answer(name) == "It underfits, so we should lower λ"


def test_the_lasso_first_drops_a_feature_that_is_correlated_with_the_target(monkeypatch):
    name, fitted, lasso = "reading_a_regularisation_path", [], fit.lasso

    def recording_lasso(table, targets, lam):
        fitted.append((table, targets))
        return lasso(table, targets, lam)

    monkeypatch.setattr(fit, "lasso", recording_lasso)
    (panel,), _ = lesson.picture(name)
    zeros = {line.get_label(): np.sum(line.get_ydata() == 0) for line in panel.lines[:3]}
    assert zeros["x₂"] > zeros["x₃"] > zeros["x₁"] > 0
    table, targets = fitted[0]
    lesson.states(name, table.shape[1] - 1)
    assert np.corrcoef(table[:, 2], targets)[0, 1] > 0.7
    assert np.corrcoef(table[:, 2], table[:, 1])[0, 1] > 0.9
    assert lesson.answer(name).startswith("The lasso, and x₂ adds little")


def test_plain_descent_keeps_stepping_across_the_lassos_corner():
    path = gradient_descent(lambda w: (w - 0.3) + np.sign(w), 1.0, 0.01, 1000)[-100:]
    assert fitted_weights(0.3, 1)[1] == 0
    assert path.all() and path.min() < 0 < path.max() and abs(path).max() < 0.02
    assert "stepping across" in lesson.answer("lasso_by_plain_descent")


def test_smaller_values_of_a_feature_are_shrunk_more():
    it = lesson.names
    mass = it.cars.features[:, it.names.index("mass")]
    tables = features.add_bias(mass), features.add_bias(mass / 1000)
    before, after = (table @ fit.ridge(table, it.mpg, 1) - it.mpg.mean() for table in tables)
    assert all(abs(after) < abs(before)) and after.mean() == approx(0, abs=1e-9)
    assert "mean target" in lesson.answer("ridge_in_new_units")


def test_the_winning_validation_error_is_too_low_on_average():
    it, rng = lesson.names, np.random.default_rng(0)
    fits = [fit.ridge(it.powers(it.x, 12), it.y, lam) for lam in np.geomspace(1e-6, 0.1, 12)]
    squared = np.array([(it.powers(it.x_new, 12) @ theta - it.y_new) ** 2 for theta in fits])
    optimism = []
    for _ in range(500):
        shuffled = rng.permutation(squared, axis=1)
        held_out, new = shuffled[:, :10].mean(axis=1), shuffled[:, 10:].mean(axis=1)
        optimism.append(new[held_out.argmin()] - held_out.min())
    assert np.mean(optimism) > 3 * np.std(optimism) / np.sqrt(len(optimism))
    assert "too low" in lesson.answer("reporting_the_winning_error")


def test_a_penalty_can_make_a_stable_learning_rate_diverge():
    name, error = "same_rate_with_a_penalty", ONE_ERROR.subs(a, 3)
    derivative = (error + 2 * w**2).diff(w)
    plain, penalised = (
        gradient_descent(sp.lambdify(w, each), 0.0, 0.5, 30) for each in (error.diff(w), derivative)
    )
    best = float(*sp.solve(derivative))
    gaps = penalised - best
    assert plain[-1] == approx(3) and falls(-abs(gaps)) and all(gaps[1:] * gaps[:-1] < 0)
    lesson.supposes(name, "½", 3, 0.5, 2, 0)
    results = gaps[1] / gaps[0], best, *penalised[1:3]
    lesson.states(name, derivative.diff(w), 1, *(f"{each:g}" for each in results), in_order=True)
    assert "ever further" in lesson.answer(name)


def test_the_derivation_with_gaps_thresholds_and_then_divides():
    name, mu = "elastic_net_on_one_weight", sp.Symbol("mu", positive=True)
    total = ONE_ERROR + lam * abs(w) + mu * w**2
    right, left = (total.subs(abs(w), sign * w).diff(w) for sign in (1, -1))
    (positive,), (negative,) = sp.solve(right, w), sp.solve(left, w)
    lesson.fills(name, right, positive, negative)

    meanings = ONE_WEIGHT | {r"\mu": mu, "L(w)": total, "L'(w)": right}
    lesson.holds(r"L(w) = \tfrac12 (w - a)^2 + \lambda |w| +", meanings)
    lesson.holds(r"L'(w) = (w - a) + \lambda +", meanings)
    lesson.holds(r"w = \frac{a - \lambda}", meanings | {"w": positive})
    lesson.holds(r"w = \frac{a + \lambda}", meanings | {"w": negative})
    lesson.holds("|w| = -w", {"w": -lam})
    assert same(lesson.value(r"w - a - \lambda", meanings), left)
    assert same(lesson.value(r"1 + 2\mu$", meanings), 1 / positive.diff(a))
    (upper,), (lower,) = sp.solve(positive, a), sp.solve(negative, a)
    lesson.states(name, f"$a > {sp.latex(upper)}$", f"$a < {sp.latex(lower)}$")
    lesson.states(name, (mu * w**2).diff(w) / (mu * w))
    lesson.supposes(name, "½")

    weights = np.arange(-3000, 3001) / 1000
    for least_squares in (-2.5, -0.7, 0.4, 3):
        heights = sp.lambdify(w, total.subs({a: least_squares, lam: 1, mu: 0.5}))(weights)
        shrunk = lesson.solution("soft_threshold")(least_squares, 1) / 2
        assert weights[heights.argmin()] == approx(shrunk)
    lesson.states(name, 0)


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
