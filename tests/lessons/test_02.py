import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import datasets, features, fit, losses, metrics
from lecturelib.descent import gradient_descent

from ..course import printed
from ..exercises.oracles import design, oracle, read, row
from . import latex
from .latex import same
from .lesson import Lesson
from .seen import rises, zigzags_in
from .symbols import (
    SOME_THETA,
    SOME_X,
    SOME_Y,
    THETA,
    USUAL,
    XS,
    N,
    X,
    Y,
    b,
    gradient,
    in_numbers,
    rate,
    w,
    x,
)

lesson = Lesson("02")

LINE_RESIDUALS = w * XS + b * sp.ones(N, 1) - Y
LINE = USUAL | {
    "x": XS,
    "y": Y,
    "r": LINE_RESIDUALS,
    "L": LINE_RESIDUALS.dot(LINE_RESIDUALS) / (2 * N),
}

RESIDUALS = X * THETA - Y
LOSS = RESIDUALS.dot(RESIDUALS) / (2 * N)
GRADIENT = gradient(LOSS, THETA)
TABLE = USUAL | {"X": X, "y": Y, r"\theta": THETA, r"\hat y": X * THETA}
TABLE |= {"x": X, "r": RESIDUALS, "L": LOSS, r"\nabla L": GRADIENT}


@oracle
def loss_and_gradient(question):
    theta = np.array([read(question, "$b = #$"), read(question, "$w = #$")])
    given = theta, design(row(question, "$x$")), row(question, "$y$")
    return losses.squared_error(*given), *losses.squared_error_gradient(*given)


@oracle
def solve_for_the_line(question):
    return fit.least_squares(design(row(question, "$x$")), row(question, "$y$"))


@oracle
def two_r_squareds(question):
    y = row(question, "$y$")
    return [metrics.r_squared(y, row(question, f"model {letter}")) for letter in "AB"]


def bias_and_slope(line):
    return np.polyfit(*line[:2].T, 1)[::-1]


def fare_loss(theta):
    it = lesson.names
    return losses.squared_error(theta, features.add_bias(it.km), it.fare)


def best_fares():
    it = lesson.names
    return fit.least_squares(features.add_bias(it.km), it.fare)


def fitted_masses(columns):
    return columns @ fit.least_squares(columns, lesson.names.mass)


def rmse(masses):
    return np.sqrt(np.mean((masses - lesson.names.mass) ** 2))


def test_each_preset_does_what_its_name_says():
    def arrives(seen, within):
        return seen.path[-1] == approx(best_fares(), abs=within)

    def levels_off(seen):
        return np.ptp(seen.path[-10:, 1]) < 1

    lesson.check_presets(
        {
            "two_models": {
                "fully trained": lambda s: s["loss"] > 10 * s.numbers[-1],
                "no charge to get in": lambda s: s["loss"] == approx(s.numbers[-1], rel=0.05),
            },
            "on_the_map": {
                "small steps": lambda s: rises(s.path[:, 0]) and not arrives(s, 0.5),
                "oscillates": lambda s: zigzags_in(np.diff(s.path[:12, 1])) and arrives(s, 0.05),
                "diverges": lambda s: s.numbers[-1] > s.numbers[-2] and "diverges" in s.caption,
                "another start": lambda s: all(s.path[0] > best_fares()) and arrives(s, 0.5),
            },
            "raw_or_standard": {
                "raw: stalls": lambda s: levels_off(s) and s["RMSE"] > s.numbers[-1] + 100,
                "raw: diverges": lambda s: rises(s.path[:, 1]) and "diverges" in s.caption,
                "standardised: converges": lambda s: s["RMSE"] == s.numbers[-1],
            },
        }
    )


def test_the_fares_follow_the_tariff():
    it = lesson.names
    charge, price = np.polyfit(it.km, it.fare - it.noise, 1)[::-1]
    assert all(price * it.km < it.fare)
    one_trip = {"x": it.km[0], "y": it.fare[0], r"\varepsilon": it.noise[0]}
    lesson.holds("y = 3x", one_trip)
    lesson.states("02-00", f"{price:g}", f"{charge:g}")
    lesson.states("more_steps", f"{price:g}", f"{charge:g}")


def test_only_the_model_with_a_bias_can_leave_the_origin():
    meanings = USUAL | {"x": x, r"\hat y": sp.Symbol("prediction")}
    without, with_one = lesson.steps(r"\text{no bias: }", meanings)
    (last_lessons,) = lesson.steps(r"\hat y = wx$", meanings)
    assert without == last_lessons and (without.right, with_one.right) == (w * x, w * x + b)
    left, right = lesson.seen("two_models", "fully trained").lines
    assert bias_and_slope(left[-1])[0] == approx(0)
    assert bias_and_slope(right[-1]) == approx(best_fares(), abs=0.05)
    lesson.states("more_steps", without.right.subs(x, 0))


@pytest.mark.parametrize(("panel", "title"), [(0, "No bias"), (1, "With a bias")])
def test_each_model_is_drawn_as_its_caption_says(panel, title):
    it, seen = lesson.names, lesson.seen("two_models")
    uprights, dots, line = seen.lines[panel]
    bias, slope = bias_and_slope(line)
    assert seen.panels[panel].get_title() == title
    assert seen.after(title)[:3] == approx([slope, bias, fare_loss([bias, slope])], abs=0.005)
    assert dots == approx(np.column_stack([it.km, it.fare])) and uprights[::3] == approx(dots)
    assert uprights[1::3, 1] == approx(bias + slope * it.km)


def test_both_models_start_from_zero():
    seen = lesson.seen("two_models", step=0)
    assert seen.after("No bias")[:2] == seen.after("With a bias")[:2] == [0, 0]


def test_without_a_bias_the_line_stays_too_steep():
    it, seen = lesson.names, lesson.asks("more_steps", "two_models", step=30)
    (best,) = fit.least_squares(it.km[:, None], it.fare)
    assert seen["w ="] == approx(best, abs=0.005) and best > best_fares()[1] + 1
    assert lesson.answer("more_steps") == "Nothing: it stays too steep"
    # It undercharges for the short trips, and overcharges for the longest.
    overcharge = seen["w ="] * it.km - it.fare
    assert overcharge[it.km < 1.2].max() < 0 < overcharge[it.km > 1.7].min()
    lesson.supposes("more_steps", 1000000)


def test_the_loss_of_a_line():
    loss, residual = lesson.formula("L(b, w)").split(r"\qquad")
    (step,) = latex.steps(loss, LINE | {"L(b, w)": LINE["L"]})
    assert same(step.left, step.right)
    (step,) = latex.steps(residual, LINE | {"i": 1})
    assert same(step.left, step.right)


def test_the_two_partial_derivatives():
    lesson.holds(r"\frac{\partial L}{\partial w} &=", LINE)
    assert (LINE_RESIDUALS[0].diff(w), LINE_RESIDUALS[0].diff(b)) == (XS[0], 1)
    for parameter, derivative in {w: "x_i", b: "1"}.items():
        assert latex.values(derivative, LINE | {"i": 0}) == [LINE_RESIDUALS[0].diff(parameter)]
        lesson.states("02-07s4", rf"$\partial r_i / \partial {parameter} = {derivative}$")
    lesson.supposes("02-07s3", r"$\partial L / \partial w$")
    lesson.supposes("02-09s1", r"$\partial L / \partial b$", r"$\partial L / \partial w$")


def test_a_step_on_the_map_moves_both_parameters_at_once():
    it, seen = lesson.names, lesson.seen("on_the_map")
    loss = sum((w * km + b - fare) ** 2 for km, fare in zip(it.km, it.fare)) / (2 * len(it.km))
    updates = lesson.steps(r"b \leftarrow", USUAL | {"L": loss})
    assert [update.left for update in updates] == [b, w]
    before = {b: seen.path[0, 0], w: seen.path[0, 1], rate: seen.values["rate"]}
    assert [float(update.right.xreplace(before)) for update in updates] == approx(seen.path[1])
    start = seen.path[0]  # the gradient points uphill from here, and the step goes downhill
    assert fare_loss(start + it.fare_gradient(start)) > fare_loss(start) > fare_loss(seen.path[1])


def test_each_point_of_the_map_is_one_line():
    it, seen = lesson.names, lesson.seen("on_the_map", step=4, start=(6, -1))
    earlier, dots, line = seen.lines[0]
    assert "bias" in seen.panels[1].get_xlabel() and "weight" in seen.panels[1].get_ylabel()
    assert seen.path[0] == approx([6, -1]) and bias_and_slope(earlier) == approx([6, -1])
    assert bias_and_slope(line) == approx(seen.path[-1])
    assert dots == approx(np.column_stack([it.km, it.fare]))
    said = [*seen.path[-1], fare_loss(seen.path[0]), fare_loss(seen.path[-1])]
    assert seen.after("b =") == approx(said, rel=0.005)


def test_each_contour_joins_points_of_equal_loss():
    it, rings = lesson.names, lesson.seen("on_the_map").lines[1][0]
    assert it.heights[::77] == approx([fare_loss(point) for point in it.plane[::77]])
    pieces = np.split(rings, np.flatnonzero(np.isnan(rings[:, 0])))
    heights = [[fare_loss(point) for point in piece[1::10]] for piece in pieces if len(piece) > 1]
    assert len(heights) > 5 and all(np.ptp(ring) < 0.05 * min(ring) for ring in heights)


def test_every_start_leads_to_the_one_minimum():
    it = lesson.names
    assert lesson.seen("on_the_map").drawn("minimum")[0] == approx(best_fares())
    for start in [(-2, -2), (-2, 8), (8, -2), (8, 8)]:
        assert gradient_descent(it.fare_gradient, start, 0.3, 600)[-1] == approx(best_fares())


def test_small_steps_cross_the_contours_squarely_and_then_slow_down():
    seen = lesson.asks("02-09s2", "on_the_map", rate=0.1)
    assert seen.panels[1].get_aspect() == 1
    strides = np.diff(seen.path, axis=0)
    for point, (across, up) in zip(seen.path[::10], strides[::10]):
        sideways = np.array([-up, across])
        assert fare_loss(point + sideways) == approx(fare_loss(point - sideways))
    lengths = np.linalg.norm(strides, axis=1)
    assert lengths[0] > 10 * lengths[20]


def test_the_dot_product():
    lesson.holds(r"(3, 2) \cdot", {})
    assert lesson.value(r"u^\top v$", {"u": XS, "v": Y})[0] == XS.dot(Y)
    assert lesson.value(r"A^\top$", {"A": X})[:, 1] == X[1, :].T


def test_the_norm_is_the_length_of_a_vector():
    lesson.supposes("02-11w1", 3, 4)
    lesson.states("02-11w1", f"{np.linalg.norm([3, 4]):g}")
    lesson.holds(r"\|v\|^2", {"v": XS, "j": range(N)})


def test_each_weight_is_the_change_for_one_unit_of_its_feature():
    features_of_one = {"x_1": X[0, 1], "x_d": X[0, 2], r"\hat y": (X * THETA)[0]}
    lesson.holds(r"\hat y = b +", features_of_one | dict(zip(["b", "w_1", "w_d"], THETA)))
    assert (X * THETA)[0].diff(X[0, 1]) == THETA[1]


def test_the_notation_of_other_books():
    one_example = {r"\theta": THETA, "x^{(i)}": X[1, :].T}
    assert lesson.value(r"\theta^\top x^{(i)}", one_example)[0] == (X * THETA)[1]
    rows, columns = features.add_bias(np.zeros((7, 4))).shape
    assert rows == 7
    lesson.states("02-15w1", rf"$N \times (d + {columns - 4})$", f"{X[0, 0]}")


def test_the_shapes_of_the_example():
    it = lesson.names
    rows, columns = it.A.shape
    lesson.states("02-11s2", rows, columns, rows, columns, in_order=True)
    lesson.states("02-13s1", columns, len(it.v))
    lesson.states("02-11s4", *it.A[0], (it.A @ it.v)[0], in_order=True)


def test_a_matrix_times_a_vector_is_the_predictions_of_a_line():
    it = lesson.names
    (bias, weight), xs = it.v, it.A[:, 1]
    sums = [rf"{bias} + {weight} \times {each}" for each in xs]
    assert [lesson.value(f"{each}$", {}) for each in sums] == list(it.A @ it.v)
    lesson.states("02-13s1", f"$b = {bias}$", f"$w = {weight}$", f"$x = {', '.join(map(str, xs))}$")


def test_the_column_of_ones_meets_the_bias():
    corners = {"x_{11}": 2, "x_{1d}": 3, "x_{N1}": 5, "x_{Nd}": 7}
    meanings = corners | {"b": THETA[0], "w_1": THETA[1], "w_d": THETA[2]}

    def matrix(body):
        rows = [row.replace("&", ",") for row in body.split(r"\\") if r"\vdots" not in row]
        return sp.Matrix([latex.values(row, meanings) for row in rows])

    formula = lesson.formula(r"X = \begin")
    table, theta = map(matrix, re.findall(r"\\begin\{pmatrix\}(.*?)\\end", formula))
    assert same(table, sp.Matrix(lesson.solution("add_bias")(np.array([[2, 3], [5, 7]]))))
    (model,) = latex.steps(formula.split(r"\qquad")[-1], TABLE)
    assert theta == THETA and same(model.left, model.right)
    lesson.holds(r"\theta_0 =", TABLE | {"b": THETA[0]})
    lesson.states("02-15", list(THETA).index(meanings["b"]))
    lesson.states("02-15s1", *np.ones(3, int), in_order=True)


def test_the_loss_is_the_one_that_the_exercise_asks_for():
    lesson.holds(r"L(\theta) =", TABLE | {r"L(\theta)": LOSS})
    for loss in (losses.squared_error, lesson.solution("squared_error")):
        assert loss(SOME_THETA, SOME_X, SOME_Y) == in_numbers(LOSS)
    assert (SOME_Y[:, None] - SOME_Y).shape == (N, N)
    lesson.holds(r"r = X\theta", TABLE)
    lesson.supposes("02-17", 1)


@pytest.mark.parametrize("j", range(3))
def test_each_partial_derivative_is_a_column_dotted_with_the_residuals(j):
    column = {"j": j, r"\text{column } j \text{ of } X": X[:, j]}
    lesson.holds(r"\frac{\partial L}{\partial \theta_j}", TABLE | column)
    lesson.states("02-19", f"$x_{{i0}} = {X[0, 0]}$", r"$X^\top r \text$", r"$r = X\theta - y$")


def test_the_gradient_and_its_update():
    slopes, update = lesson.steps(r"\nabla L = \frac", TABLE)
    assert same(slopes.left, slopes.right)
    lesson.holds(r"\nabla L = X", TABLE)
    for slope in (losses.squared_error_gradient, lesson.solution("squared_error_gradient")):
        assert slope(SOME_THETA, SOME_X, SOME_Y) == in_numbers(GRADIENT)
    path = gradient_descent(lambda theta: slope(theta, SOME_X, SOME_Y), SOME_THETA, 0.3, 1)
    assert update.left == THETA and path[1] == in_numbers(update.right.subs(rate, 0.3))


def test_the_normal_equation_says_that_the_gradient_is_zero():
    vanishes, opened, moved = lesson.steps(r"\tfrac{1}{N} X^\top", TABLE)
    assert vanishes.right == opened.right == 0
    assert same(N * GRADIENT, N * vanishes.left, opened.left, moved.left - moved.right)
    for formula in (r"X^\top X\, \theta", r"X^\top X \theta"):
        assert lesson.steps(formula, TABLE) == [moved]
    assert same(moved.right, X.T * Y)
    lesson.states("02-23", r"$\text{add } X^\top y$")


def test_the_loss_never_bends_downwards():
    direction = sp.Matrix(sp.symbols("v:3", real=True))
    bend = direction.dot(sp.hessian(LOSS, THETA) * direction)
    assert same(bend, (X * direction).dot(X * direction) / N)  # a sum of squares


def test_solving_and_inverting_both_give_the_least_squares_fit():
    it = lesson.names
    table = features.add_bias(it.km)
    assert lesson.solution("normal_equation")(table, it.fare) == approx(best_fares())
    numbers = {"X": table, "y": it.fare, r"\theta": best_fares()}
    lesson.holds(r"\theta = (X", {name: sp.Matrix(value) for name, value in numbers.items()})
    square = sp.Matrix([[3, 15], [15, 77]])
    assert lesson.value("M^{-1}", {"M": square}) * square == sp.eye(2)
    A = sp.Matrix(it.A)
    assert lesson.value(r"(X^\top X)^{-1}$", {"X": A}) * A.T * A == sp.eye(2)


def test_kilometres_and_metres_fit_equally_well():
    it, price = lesson.names, 3
    table = features.add_bias(np.column_stack([it.km, 1000 * it.km]))
    assert table @ fit.least_squares(table, it.fare) == approx(table[:, :2] @ best_fares())
    lesson.states("02-25s2", price, 0, 0, price / 1000, in_order=True)
    lesson.supposes("02-25s2", "twice")
    for split in ([0, price, 0], [0, 0, price / 1000], [0, price / 2, price / 2000]):
        assert table @ split == approx(price * it.km)


def test_a_repeated_column_or_too_few_rows_is_singular():

    def is_singular(table):
        return lesson.value(r"X^\top X$", {"X": table}).det() == 0

    table = sp.Matrix([[1, 2, 5], [1, 3, 4], [1, 7, 9]])
    assert is_singular(table[:, :2].row_join(1000 * table[:, 1])) and is_singular(table[:2, :])
    assert not is_singular(table)


def test_r_squared_is_the_share_of_the_error_that_is_removed():
    it = lesson.names
    line, mean = fitted_masses(features.add_bias(it.flipper)), np.full(len(it.mass), it.mass.mean())
    left_over = rmse(line) ** 2 / rmse(mean) ** 2
    assert metrics.r_squared(it.mass, line) == approx(1 - left_over)
    assert metrics.r_squared(it.mass, mean + 100) < 0
    perfect, of_the_mean = (metrics.r_squared(it.mass, guess) for guess in (it.mass, mean))
    lesson.states("02-27", f"{perfect:g}", f"{of_the_mean:g}", in_order=True)


def test_the_formula_for_r_squared_is_the_librarys():
    truth, predicted = [1, 2, 6], [4, 0, 3]
    meanings = {"y": truth, r"\hat y": predicted, r"\bar y": np.mean(truth)}
    lesson.holds("R^2 =", USUAL | meanings | {"R^2": metrics.r_squared(truth, predicted)})


def test_the_penguins_need_a_bias_and_little_else():
    it = lesson.names
    tables = it.flipper[:, None], features.add_bias(it.flipper), features.add_bias(it.all_three)
    origin, line, three = (metrics.r_squared(it.mass, fitted_masses(table)) for table in tables)
    bias, weight = fit.least_squares(tables[1], it.mass)
    assert it.all_three.shape[1] == 1 + 2 and 0 < three - line < 0.005
    lesson.states("02-29", f"${bias:.0f} + {weight:.1f} x$")
    lesson.states("02-29", f"{line:.3f}", f"{origin:.3f}", in_order=True)
    lesson.states("02-29s1", f"{weight:.1f}", f"{bias / 1000:.1f}", in_order=True)
    assert it.predicted == approx(fitted_masses(tables[1]))


def test_on_raw_flippers_descent_stalls_at_the_line_through_the_origin():
    it, seen = lesson.names, lesson.seen("raw_or_standard", "raw: stalls")
    length = it.flipper.mean().round(-1)
    assert seen.path[0, 1] == approx(rmse(0))
    (through_the_origin,) = fit.least_squares(it.flipper[:, None], it.mass)
    bias, weight = seen.straight("gradient descent")
    assert 0 < bias < 1 and weight == approx(through_the_origin, rel=0.001)
    assert lesson.answer("raw_flippers") == "b has hardly moved"
    too_large = lesson.seen("raw_or_standard", "raw: diverges").values["rate"]
    assert 1 < too_large / seen.values["rate"] < 1.5
    table = features.add_bias(it.flipper)
    limit = 2 / np.linalg.eigvalsh(table.T @ table / len(table)).max()
    share = round(100 * seen.values["rate"] / limit, -1)
    lesson.states("raw_flippers", f"{length:.0f}", f"{share:.0f}%", seen.values["step"])
    lesson.supposes("raw_flippers", 0)  # the start, at which the RMSE is that of predicting 0
    lesson.states("02-35", f"{length:.0f}")


def test_the_descent_is_drawn_against_least_squares():
    it, seen = lesson.names, lesson.seen("raw_or_standard", step=9)
    table = features.add_bias(it.flipper)
    best = rmse(fitted_masses(table))
    assert seen.lines[0][0] == approx(np.column_stack([it.flipper, it.mass]))
    assert seen.straight("least squares") == approx(fit.least_squares(table, it.mass), rel=0.001)
    assert bias_and_slope(seen.lines[1][0]) == approx([round(best), 0])
    assert seen.numbers[-1] == round(best)
    assert seen["b ="] == approx(seen.straight("gradient descent")[0], rel=0.005)
    error = rmse(table @ seen.straight("gradient descent"))
    assert seen.path[-1] == approx([9, error]) and seen["RMSE"] == round(error)


def test_standardising_changes_only_the_units():
    it, seen = lesson.names, lesson.seen("raw_or_standard", "standardised: converges")
    standard = (it.flipper - it.flipper.mean()) / it.flipper.std()
    assert features.standardise(it.flipper) == approx(standard) and it.standardised == approx(
        standard
    )
    assert seen.straight("gradient descent") == approx(seen.straight("least squares"), rel=0.001)
    assert seen["b ="] == round(it.mass.mean())
    lesson.states("02-31", f"{abs(standard.mean()):.0f}", f"{standard.std():.0f}", in_order=True)


def test_without_a_bias_standardising_changes_the_fit():
    it = lesson.names
    raw, standard = (fitted_masses(column[:, None]) for column in (it.flipper, it.standardised))
    assert rmse(standard) > 2 * rmse(raw)


def test_even_a_column_of_noise_raises_r_squared_on_the_training_set():
    it = lesson.names
    line = features.add_bias(it.flipper)
    before = metrics.r_squared(it.mass, fitted_masses(line))
    for noise in np.random.default_rng(0).normal(size=(5, len(line))):
        assert metrics.r_squared(it.mass, fitted_masses(np.column_stack([line, noise]))) > before


def test_the_condition_number_compares_the_greatest_curvature_with_the_least():
    assert same(lesson.value(r"X^\top X$", TABLE), N * sp.hessian(LOSS, THETA))
    ratios = []
    for feature in (lesson.names.flipper, lesson.names.standardised):
        table = features.add_bias(feature)
        least, greatest = np.linalg.eigvalsh(table.T @ table)
        ratios.append(greatest / least)
    raw, standardised = ratios
    lesson.states("02-35", round(raw / 1e6), "million", f"{standardised:.3g}", in_order=True)


def test_correlated_features_stay_ill_conditioned_after_standardising():
    cars = features.standardise(datasets.cars().features)
    condition = np.linalg.cond(features.add_bias(cars)) ** 2
    assert printed("02", "np.linalg.cond").splitlines()[-1].endswith(f"| {condition:.0f}")
    uncorrelated = features.standardise(np.linalg.qr(cars)[0])
    assert np.linalg.cond(features.add_bias(uncorrelated)) == approx(1)
    lesson.states("02-35s2", f"{condition:.0f}")


def test_too_large_a_learning_rate_can_lower_the_loss_at_first():
    weights, too_large, start = sp.symbols("w1 w2"), 0.25, [4, 0.01]
    curvatures = np.array([1, 10])
    valley = curvatures @ np.square(weights) / 2
    lesson.holds(r"L = \frac12 (w_1^2", {"L": valley, "w_1": weights[0], "w_2": weights[1]})
    path = gradient_descent(lambda point: curvatures * point, start, too_large, 13)
    history = path**2 @ curvatures / 2
    lowest = np.argmin(history)
    assert rises(history[lowest::-1]) and rises(history[lowest:])
    lesson.supposes("02-35w1", too_large, *start)
    lesson.states("02-35w1", *(f"{each:g}" for each in path[1] / path[0]), in_order=True)
    figures = f"{history[0]:.1f}", f"{history[lowest]:.2f}", lowest, 12, f"{history[12]:.1f}"
    lesson.states("02-35w1", *figures, in_order=True)


def test_the_dummy_variable_trap_and_its_cures():
    species, mass = np.array([0, 0, 1, 2]), np.array([3.0, 4, 6, 9])
    table, solve = features.add_bias(np.eye(3)[species]), lesson.solution("normal_equation")
    assert table[:, 1:].sum(axis=1) == approx(table[:, 0])
    with pytest.raises(np.linalg.LinAlgError):
        solve(table, mass)
    assert solve(table[:, :-1], mass)[0] == approx(mass[species == 2].mean())
    assert table @ fit.ridge(table, mass, 1e-9) == approx([3.5, 3.5, 6, 9])
    means = np.array([mass[species == k].mean() for k in range(3)])
    assert solve(table[:, :-1], mass)[1:] == approx(means[:2] - means[2])


def test_the_derivation_to_do_finds_the_line_from_means():
    x_bar, y_bar, xx, xy = sum(XS) / N, sum(Y) / N, XS.dot(XS) / N, XS.dot(Y) / N
    means = {r"\bar x": x_bar, r"\bar y": y_bar, r"\overline{x^2}": xx, r"\overline{xy}": xy}
    level, bias = lesson.steps(r"0 &= w \bar x", USUAL | means)
    averaged, substituted, collected, slope = lesson.steps(r"0 &= w\,\overline", USUAL | means)
    assert same(level.right, LINE["L"].diff(b)) and same(averaged.right, LINE["L"].diff(w))
    assert bias.left == b and same(level.right.subs(b, bias.right), 0)
    assert same(averaged.right.subs(b, bias.right), substituted.right, collected.right)
    assert slope.left == w and same(collected.right.subs(w, slope.right), 0)
    assert same(w * x_bar + bias.right, y_bar)
    assert sp.denom(slope.right).subs(dict.fromkeys(XS, x)).expand() == 0


def test_the_normal_equation_worked_by_hand():
    A, targets = lesson.names.A, (11, 13, 15)
    known = A.T @ targets
    lesson.supposes("02-25", *targets)
    equations = [f"${one}b + {two}w = {total}$" for (one, two), total in zip(A.T @ A, known)]
    bias, weight = fit.least_squares(A, targets)
    solved = f"$b = {bias:g}$", f"$w = {weight:g}$"
    lesson.states(
        "02-25", r"$X^\top y$", *known, *(A.T @ A).flat, *equations, *solved, in_order=True
    )


def test_an_entry_of_a_matrix_product_is_a_row_dotted_with_a_column():
    A = lesson.names.A
    assert (A @ SOME_X[:2])[2, 1] == approx(A[2] @ SOME_X[:2, 1])
    first, second = (tuple(column) for column in A.T.tolist())
    lesson.states("02-13s1", rf"${first} \cdot {second} = {(A.T @ A)[0, 1]}$")


def test_a_bias_removes_the_pattern_in_the_residuals():
    name = "remedy_for_these_residuals"
    (panel,), _ = lesson.picture(name)
    feature, residuals = panel.lines[-1].get_data()
    assert residuals @ feature == approx(0, abs=1e-8)  # the derivative for w
    assert residuals[0] < 0 < residuals[-1]
    with_a_bias = features.add_bias(feature)
    left = with_a_bias @ fit.least_squares(with_a_bias, residuals) - residuals
    assert left @ left < residuals @ residuals / 10
    assert "bias" in lesson.answer(name)
    lesson.supposes(name, 0)


def test_the_gradient_has_an_entry_for_each_parameter():
    name, examples, columns = "what_the_vectorised_formula_gives", 200, 4
    table = features.add_bias(np.random.default_rng(0).normal(size=(examples, columns)))
    entries = len(losses.squared_error_gradient(np.zeros(columns + 1), table, np.ones(examples)))
    lesson.states(name, examples, columns, entries, in_order=True)
    assert re.findall(r"\d+", lesson.answer(name)) == [str(entries)]


def test_new_units_rescale_a_weight_and_change_no_prediction():
    name, rng = "least_squares_in_new_units", np.random.default_rng(0)
    in_km, fares = features.add_bias(rng.uniform(size=(20, 2))), rng.uniform(size=20)
    in_metres = in_km * [1, 1000, 1]
    old, new = (fit.least_squares(table, fares) for table in (in_km, in_metres))
    assert in_metres @ new == approx(in_km @ old)
    lesson.states(name, f"{old[1] / new[1]:.0f}")
    assert lesson.answer(name).endswith("smaller, and the fares are the same")


def test_with_every_indicator_the_best_fits_tie_and_predict_each_seasons_mean():
    name, seasons = "an_indicator_for_every_season", np.arange(400) % 4
    table = features.add_bias(np.eye(4)[seasons])
    sales = np.random.default_rng(0).normal(seasons)
    means = np.array([sales[seasons == season].mean() for season in range(4)])
    best = fit.least_squares(table, sales)
    for shift in (0, 7):
        assert table @ (best + shift * np.array([-1, 1, 1, 1, 1])) == approx(means[seasons])
    lesson.supposes(name, "four")
    assert "the same predictions" in lesson.answer(name)


def test_a_random_column_raises_r_squared_on_the_training_set():
    it, rng = lesson.names, np.random.default_rng(0)

    def r_squared(columns):
        table = features.add_bias(columns)
        return metrics.r_squared(it.fare, table @ fit.least_squares(table, it.fare))

    for useless in rng.normal(size=(20, len(it.km))):
        assert r_squared(np.column_stack([it.km, useless])) > r_squared(it.km)
    assert "random numbers" in lesson.answer("r_squared_after_another_feature")


def test_the_round_contours_belong_to_the_standardised_feature():
    name = "contours_before_and_after_scaling"
    panels, _ = lesson.picture(name)
    elongations = []
    for panel in panels:
        points = panel.lines[0].get_xydata()
        gaps = np.flatnonzero(np.isnan(points[:, 0]))
        innermost = points[gaps[0] + 1 : gaps[1]]
        centre = np.mean([panel.get_xlim(), panel.get_ylim()], axis=1)
        radii = np.linalg.norm(innermost - centre, axis=1)
        elongations.append(radii.max() / radii.min())
    assert elongations[0] > 5 and elongations[1] == approx(1, abs=0.05)
    it = lesson.names
    tables = [features.add_bias(column) for column in (it.km, features.standardise(it.km))]
    raw, scaled = (table @ fit.least_squares(table, it.fare) for table in tables)
    assert raw == approx(scaled) and np.linalg.cond(tables[1]) == approx(1)
    assert lesson.answer(name).startswith(f"{panels[1].get_title()}: it reaches the same loss")
    lesson.supposes(name, 1, 2)


def test_the_derivation_with_gaps_solves_for_two_weights():
    name = "normal_equation_for_two_weights"
    w1, w2, x1, x2, y, a, c, m, u, v = sp.symbols("w1 w2 x1 x2 y a c m u v", real=True)
    prediction = w1 * x1 + w2 * x2
    one_example = (prediction - y) ** 2 / 2
    means = {x1**2: a, x2**2: c, x1 * x2: m, x1 * y: u, x2 * y: v}
    first, second = (one_example.diff(each).expand().subs(means) for each in (w1, w2))
    best = sp.solve([first, second], [w1, w2])
    lesson.fills(name, one_example.diff(w1), second, best[w1])
    lesson.fills(name, "x_1(w_1x_1 + w_2x_2 - y)", "mw1 + cw2 - v", "(cu - mv)/(ac - m^2)")

    meanings = {"w_1": w1, "w_2": w2, "x_1": x1, "x_2": x2, "y": y, r"\hat y": prediction}
    meanings |= {str(letter): letter for letter in means.values()} | {r"\ell": one_example}
    meanings[r"\frac{\partial L}{\partial w_1}"] = first
    meanings[r"\frac{\partial L}{\partial w_2}"] = second
    for formula in (
        r"\hat y = w_1 x_1",
        r"\ell =",
        r"\frac{\partial \ell}",
        r"\frac{\partial L}{\partial w_1} =",
        r"\frac{\partial L}{\partial w_2} =",
    ):
        lesson.holds(formula, meanings)
    for formula in ("(ac - m^2)", r"w_1 = \frac"):
        lesson.holds(formula, meanings | {"w_1": best[w1]})
    lesson.holds("ac = m^2", {"a": XS.dot(XS), "c": (w * XS).dot(w * XS), "m": XS.dot(w * XS)})
    table = [*map(str, means.values()), "x_1^2", "x_2^2", "x_1 x_2", "x_1 y", "x_2 y"]
    lesson.states(name, *(f"${entry}$" for entry in table), in_order=True)
    lesson.supposes(name, r"$\partial \ell / \partial w_1$", r"$\partial L / \partial w_2$", "½", 2)


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
