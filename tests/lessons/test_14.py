import inspect
import re
from itertools import product

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses
from lecturelib.activations import log_odds, sigmoid
from lecturelib.descent import gradient_descent
from lecturelib.fit import _newton

from .. import course
from ..exercises.oracles import oracle, random_case_of, read, row
from . import latex
from .latex import same
from .lesson import Lesson
from .seen import falls, zigzags_in
from .symbols import SOME_THETA, SOME_X, SOME_Y, THETA, USUAL, N, gradient, rate, sigma, t, w

lesson = Lesson("14")

c, beta, rho, g = sp.symbols("c beta rho g", positive=True)
X, Y, U = sp.Matrix(SOME_X), sp.Matrix(SOME_Y), sp.Matrix([2, -1, 2]) / 3
SLOPE, STEP = r"\hat y'", r"\Delta\theta"
AT = dict(zip(THETA, SOME_THETA))
# For each loss, as functions of the score: the prediction, and the example's loss.
MODELS = {
    "squared error": (lambda z: z, lambda z, y: (z - y) ** 2 / 2),
    "cross-entropy": (sigma, lambda z, y: -sp.log(sigma(z) if y else 1 - sigma(z))),
}
each_loss = pytest.mark.parametrize("name", MODELS)


@random_case_of("logistic_hessian")
def any_model(rng):
    rows, columns = rng.integers(6, 14), rng.integers(1, 4)
    return rng.normal(0, 0.7, columns + 1), features.add_bias(rng.normal(size=(rows, columns)))


@random_case_of("newton_step")
def any_labelled_model(rng):
    theta, X = any_model(rng)
    return theta, X, rng.integers(0, 2, len(X))


@random_case_of("momentum_step")
def any_two_places(rng):
    return *rng.normal(0, 3, (3, rng.integers(1, 5))), rng.uniform(0.01, 1.5), rng.uniform()


def measured_hessian(theta, X):
    """By finite differences of the library's gradient."""

    def slopes(at):
        return losses.cross_entropy_gradient(at, X, np.zeros(len(X)))

    return (
        np.array([slopes(theta + h) - slopes(theta - h) for h in 1e-5 * np.eye(len(theta))]) / 2e-5
    )


@oracle
def missing_residuals(question):
    """The only ones that leave a least-squares line nothing to fit."""
    X, known = features.add_bias(read(question, "$x = @$")), read(question, "$@$")
    fits = np.linalg.pinv(X)
    return np.linalg.solve(fits[:, 2:], -fits[:, :2] @ known)


@oracle
def hessian_by_hand(question):
    X = features.add_bias(row(question, "$x$"))
    theta = np.linalg.solve(X, log_odds(row(question, "$p$")))
    return measured_hessian(theta, X)[np.triu_indices(2)]


@oracle
def two_steps_with_momentum(question):
    start, alpha = read(question, "$w = #$"), read(question, r"\alpha = #")
    given = start, alpha, read(question, r"\beta = #"), 2
    return lesson.names.momentum_path(lesson.solution("momentum_step"), lambda w: 2 * w, *given)[1:]


@oracle
def newton_by_hand(question):
    loss = np.poly1d([1, 0, 0, -read(question, "L(w) = w^4 - #w$"), 0])
    start = read(question, "$w = #$")
    slope, curvature = loss.deriv()(start), loss.deriv(2)(start)
    return slope, curvature, *np.roots([curvature, slope - curvature * start])


def loss_of(name, theta=THETA):
    return sum(map(MODELS[name][1], X * theta, Y)) / N


def meanings(name):
    """At SOME_THETA, with sympy's own derivatives of the loss."""
    predict, scores = MODELS[name][0], (X * THETA).subs(AT)
    slopes = gradient(loss_of(name), THETA)
    s, predicted = scores.applyfunc(sp.Lambda(t, predict(t).diff(t))), scores.applyfunc(predict)
    names = {"X": X, "x": X, "y": Y, r"\hat y": predicted, "r": predicted - Y, SLOPE: s}
    names |= {r"\nabla L": slopes.xreplace(AT), "H": slopes.jacobian(THETA).xreplace(AT)}
    return USUAL | names | {r"\operatorname{diag}": lambda entries: sp.diag(*entries)}


def printed(words):
    found = course.printed("14", words).replace(" × 10⁸", "e8").splitlines()
    return [list(map(float, re.findall(r"\d+(?:\.\d+)?(?:e\d)?", line))) for line in found]


def cars_hessian():
    X = lesson.names.X_cars
    return X.T @ X / len(X)


def cars_path(alpha, share, iterations=40):
    it, take_step = lesson.names, lesson.solution("momentum_step")
    return it.momentum_path(take_step, it.cars_gradient, [-7, 4], alpha, share, iterations)


def cars_gap(*settings):
    return np.linalg.norm(cars_path(*settings)[-1] - lesson.names.best_cars)


def final_distances(seen):
    """Gradient descent's and momentum's, from the momentum demo's caption."""
    return seen.numbers[1:3]


def ends_in_a_cross(panel):
    return [line.get_marker() == "X" for line in panel.lines if not line.get_clip_on()]


def iterations_to_arrive(path):
    return np.flatnonzero(np.linalg.norm(path - lesson.names.best_students, axis=1) > 0.1)[-1] + 1


def test_each_preset_does_what_its_name_says():
    least, greatest = np.linalg.eigvalsh(cars_hessian())

    def progress(seen):
        return seen.numbers[-1] / np.hypot(*seen.drawn("gradient descent")[0])

    lesson.check_presets(
        {
            "shadow": {"nearest": lambda s: s.numbers[1:] == [90, 0]},
            "slices": {
                "greatest curvature": lambda s: s["curvature"] == approx(greatest, rel=0.005),
                "least curvature": lambda s: s["curvature"] == approx(least, rel=0.005),
            },
            "valley": {
                "uncorrelated": lambda s: s.numbers[:2] == [1, 1] and progress(s) < 1e-9,
                "highly correlated": lambda s: 0.6 < progress(s) < 1,
                "correlated, larger rate": lambda s: progress(s) > 2,
            },
            "heavy_ball": {
                "none": lambda s: np.divide(*final_distances(s)) == 1,
                "about right": lambda s: np.divide(*final_distances(s)) > 1000,
                "too much": lambda s: np.divide(*final_distances(s)) < 1,
            },
            "parabola": {
                "near the minimum": lambda s: s.numbers[-1] == round(min(lesson.names.curve), 3),
                "overshooting": lambda s: s["curvature"] < 0.05 and s.numbers[-1] > s.numbers[-2],
            },
            "race": {
                "Newton diverges": lambda s: s["Newton"] > 100,
                "with line search": lambda s: (
                    s.drawn("Newton")[-1] == approx(lesson.names.best_students)
                ),
            },
        }
    )


@each_loss
def test_both_losses_have_one_gradient_and_one_form_of_hessian(name):
    known, (j, k) = meanings(name), (1, 2)
    for formula in ("r_i =", r"\nabla L = ", r"H = \frac1N"):
        lesson.holds(formula, known | {"i": 1})
    moved = (X * THETA).applyfunc(MODELS[name][0]).diff(THETA[k]).xreplace(AT)
    known |= {"j": j, "k": k, r"\frac{\partial L}{\partial \theta_j}": known[r"\nabla L"][j]}
    rows = lesson.formula(r"\frac{\partial L}").replace(r"\hat y_i}{\partial \theta_k}", "}_i")
    steps = latex.steps(rows, known | {r"\frac{\partial }": moved})
    assert len(steps) == 3 and all(same(step.left, step.right) for step in steps)
    lesson.supposes("14-21w1", r"$\frac{\partial^2 L}{\partial \theta_j \partial \theta_k}$")
    assert same(known["H"][j, k], loss_of(name).diff(THETA[j], THETA[k]).xreplace(AT))
    assert same(known["H"], known["H"].T)


def test_the_table_of_hessians():
    line, logistic = meanings("squared error"), meanings("cross-entropy")
    lesson.states("14-23", MODELS["squared error"][0](t).diff(t))
    assert same(line[SLOPE], sp.ones(N, 1)) and same(lesson.value(r"X^\top X /", line), line["H"])
    lesson.holds(r"p = \sigma", {"p": sigma(t), "z": t, r"\sigma": sigma})
    slope = lesson.value(r"p\,(1 - p)$", {"p": sigma(t)})
    assert same(slope, sigma(t).diff(t))
    slopes = {r"p\,(1 - p)": logistic[SLOPE]}
    assert same(lesson.value(r"X^\top \operatorname{diag}(p", logistic | slopes), logistic["H"])
    hessian = lesson.solution("logistic_hessian")
    assert same(sp.Matrix(hessian(SOME_THETA, SOME_X)), logistic["H"])
    assert abs(hessian(100 * SOME_THETA, SOME_X)).max() < 1e-9  # sure of every example


def test_at_the_minimum_the_residuals_sum_to_zero_and_the_line_passes_through_the_means():
    hours, results = [1, 2, 4], np.array([0, 3, 1])
    X = features.add_bias(hours)
    predicted, y = sp.Matrix(X @ fit.least_squares(X, results)), sp.Matrix(results)
    known = USUAL | {"X": sp.Matrix(X), "y": y, r"\hat y": predicted, "r": predicted - y}
    known[r"\operatorname{mean}"] = lambda values: sum(values) / N
    lesson.holds(r"X^\top r = 0", known)
    lesson.holds(r"\textstyle\sum_i r_i &=", known)
    assert fit.least_squares(X, results) @ [1, np.mean(hours)] == approx(results.mean())


def test_the_mean_probability_is_the_share_but_not_within_a_group():
    it, (_, everyone, (_, *young), (_, *old)) = lesson.names, printed("70 and over")
    lesson.states("mean_chance", f"{it.ill.mean():.1%}", f"{sigmoid(0):.0%}", in_order=True)
    lesson.supposes("mean_chance", 0)
    assert it.p.mean() == approx(it.ill.mean(), abs=1e-9) and everyone[0] == everyone[1]
    assert lesson.answer("mean_chance").startswith("Exactly")
    assert young[0] > 1.5 * young[1] and old[0] > 1.2 * old[1]


def test_a_penalty_or_example_weights_change_what_is_zero():
    X, y = lesson.names.X_age, lesson.names.ill
    ones, age = X.T @ (sigmoid(X @ fit.logistic(X, y, 1)) - y) / len(X)
    assert ones == approx(0, abs=1e-9) and abs(age) > 0.01
    ones, age = X.T @ (X @ fit.ridge(X, y, 1) - y) / len(X)
    assert ones == approx(0, abs=1e-9) and abs(age) > 0.001
    example_weights = 1 / np.bincount(y)[y]
    p = sigmoid(X @ fit.logistic(X, y, example_weights=example_weights))
    assert example_weights @ (p - y) == approx(0, abs=1e-9)
    lesson.states("14-10w1", f"{p.mean():.1%}", f"{y.mean():.1%}", in_order=True)


@pytest.mark.parametrize("weight", [-0.4, 1.8])
def test_the_nearest_prediction_is_at_a_right_angle(weight):
    lesson.supposes("14-11", "$x = (2, 1)$", "$y = (1, 3)$")
    x, y, seen = np.array([2, 1]), np.array([1, 3]), lesson.seen("shadow", w=weight)
    assert seen.drawn("residual") == approx(np.array([y, weight * x]))
    r = weight * x - y
    squared = lesson.value(r"\sum_i r_i^2", {"i": range(2), "r": list(r)})
    assert seen["norm"] ** 2 == approx(float(squared), rel=0.001)
    assert seen["dot product"] == approx(x @ r)
    nearest = lesson.seen("shadow", "nearest")
    assert [nearest.values["w"]] == approx(fit.least_squares(x[:, None], y))
    assert seen["norm"] * np.sin(np.radians(seen["angle"])) == approx(nearest["norm"], rel=0.02)


def test_the_curvature_of_a_parabola():
    loss = lesson.steps("L = 3w", USUAL | {"L": 0})[0].right
    slope, curvature = loss.diff(w), loss.diff(w, 2)
    lesson.states("14-16", f"${sp.latex(slope)}$", curvature, in_order=True)
    assert slope.subs(w, w + 1) - slope == curvature
    lesson.supposes("14-16", r"$\frac{d^2L}{dw^2}$")


@pytest.mark.parametrize("angle", [0, 70])
def test_a_slice_has_the_curvature_that_the_hessian_gives(angle):
    it, seen = lesson.names, lesson.seen("slices", angle=angle)
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    distances, heights = seen.lines[1][0].T
    assert seen.drawn("slice") == approx(it.best_cars + np.outer(distances, u))
    assert 2 * np.polyfit(distances, heights, 2)[0] == approx(u @ cars_hessian() @ u)
    assert seen["curvature"] == approx(u @ cars_hessian() @ u, rel=0.005)


def test_the_cars_need_no_bias():
    it = lesson.names
    assert fit.least_squares(features.add_bias(it.X_cars), it.mpg) == approx([0, *it.best_cars])


def test_the_entries_of_the_cars_hessian():
    H = lesson.names.H_cars
    assert np.allclose(H, cars_hessian())
    assert lesson.asks("14-23s1", "slices", angle=0)["curvature"] == approx(H[0, 0])
    assert 0.9 < H[0, 1] / H[0, 0] < 1  # almost as large


def test_the_eigenvectors_are_orthogonal_and_leave_each_other_alone():
    it, (curvatures, directions) = lesson.names, np.linalg.eigh(cars_hessian())
    assert directions.T @ directions == approx(np.eye(2))
    changes = [it.cars_gradient(u) - it.cars_gradient(0 * u) for u in directions.T]
    assert changes @ directions == approx(np.diag(curvatures))
    for curvature, u in zip(curvatures, directions.T):
        lesson.holds("Hu = ", {"H": sp.Matrix(it.H_cars), "u": sp.Matrix(u), "c": curvature})
    along, across = (round(np.degrees(np.arctan2(y, x)) % 180) for x, y in directions.T)
    lesson.states("14-20w1", across, along, in_order=True)


@each_loss
def test_the_curvature_is_never_negative(name):
    lesson.states("14-26", U.norm())
    theta = sp.Matrix(SOME_THETA)
    known = meanings(name) | {"u": U, "a": X * U, "t": t, r"\theta": theta}
    lesson.holds("a = Xu$", known)
    assert same(lesson.value(r"X\theta + t", known), X * (theta + t * U))
    along = loss_of(name, theta + t * U)
    slope, bend = (along.diff(t, times).subs(t, 0) for times in (1, 2))
    known |= {r"\frac{dL}{dt}": slope, r"\frac{d^2L}{dt^2}": bend, "j": range(3), "k": range(3)}
    lesson.holds(r"\frac{dL}{dt}", known)
    lesson.holds(r"\frac{d^2L}{dt^2} &=", known)
    assert same(lesson.value(r"\sum_j x_{ij} u_j", known | {"i": 1}), known["a"][1])
    assert same(lesson.value(r"u^\top H u$", known), bend)
    for relation in (r"\ge", ">"):
        (step,) = lesson.steps(rf"u^\top H u {relation}", known)
        assert same(step.left, bend) and bend > step.right == 0
    assert min(known[SLOPE]) > 0 and np.linalg.eigvalsh(np.array(known["H"], float)).min() > 0


def test_a_redundant_column_leaves_the_hessian_only_semi_definite():
    redundant = np.column_stack([SOME_X[:, :2], SOME_X[:, :2] @ [2, 3]])
    least, *others = np.linalg.eigvalsh(lesson.solution("logistic_hessian")(SOME_THETA, redundant))
    assert least == approx(0, abs=1e-12) and min(others) > 1e-6


def test_the_greatest_curvature_limits_the_learning_rate():
    new = t - rate * (c * t**2 / 2).diff(t)
    lesson.holds(r"t_\text{new}", USUAL | {"t": t, "c": c, r"t_\text{new}": new})
    (oscillating,) = sp.solve(new / t + 1, rate)
    factors = (f"${sp.simplify(new / t).subs(rate, each)}$" for each in (oscillating, 0))
    lesson.states("14-30", *factors, in_order=True)
    known = USUAL | {"c": c, r"c_\text{max}": c}
    for formula in (r"\alpha c < 2", r"\alpha < 2 /"):
        (step,) = lesson.steps(formula, known)
        assert step.relation == "<" and same(step.left.subs(rate, oscillating), step.right)
    assert lesson.value(r"2 / c_\text{max}$", known) == oscillating
    one_weight = (sum((w * x - 1) ** 2 for x in (1, 2, 4)) / 6).diff(w, 2)
    assert same(one_weight, np.mean([float(lesson.value("x^2$", {"x": x})) for x in (1, 2, 4)]))


def test_the_cars_converge_just_below_the_limit_and_not_above():
    it, ((_, greatest, limit),) = lesson.names, printed("so the limit is")
    _, below, above = printed("loss after")
    assert below[0] < limit == approx(2 / greatest, abs=0.01) and limit < above[0]
    assert below[1] == approx(it.cars_loss(it.best_cars), abs=0.01) and above[1] > 1e6


def test_the_hessian_at_the_minimum_limits_logistic_descent():
    it = lesson.names
    limit = 2 / np.linalg.eigvalsh(measured_hessian(it.best_students, it.X_students))[-1]
    lesson.states("14-65w1", f"{limit:.2f}")
    for share in (0.95, 1.05):
        path = gradient_descent(it.students_gradient, it.best_students + 0.01, share * limit, 100)
        assert (np.hypot(*path[-1] - it.best_students) < 0.01) == (share < 1)


def test_correlation_sets_the_two_eigenvalues():
    it = lesson.names
    uncorrelated, identical = (round(np.mean(it.one * each)) for each in (it.other, it.one))
    cars = np.corrcoef(it.cars.features.T)[0, 1]
    lesson.states("14-34", uncorrelated, identical, f"{cars:.2f}", in_order=True)
    H = sp.Matrix([[1, rho], [rho, 1]])
    for sign in "+-":
        direction = lesson.formula("u = (1,").replace(r"\pm", sign)
        u = latex.steps(direction, {"u": 0})[0].right
        assert u[0] ** 2 == u[1] ** 2 == sp.S.Half == u[0] * u[1] * int(f"{sign}1")
        known = {"u": u, "u_1": u[0], "u_2": u[1], r"\rho": rho, "H": H}
        steps = latex.steps(lesson.formula(r"u^\top H u &=").replace(r"\pm", sign), known)
        assert len(steps) == 2 and all(same(step.left, step.right) for step in steps)
        assert same(H * u, steps[-1].right * u)
    square = rf"\tfrac{(u[0] ** 2).p}{(u[0] ** 2).q}"
    lesson.states("14-39", f"${square}$", rf"$u_1 u_2 = \pm{square}$")
    lesson.states("14-39", round(it.H_cars[0, 0]), max(H.subs(rho, 1).eigenvals()))


def test_the_valley_has_the_correlation_that_is_asked_for():
    seen = lesson.seen("valley", rho=0.6)
    (dots,), path = seen.lines[0], seen.drawn("gradient descent")
    lesson.states("14-36", len(path) - 1)
    assert dots == approx(features.standardise(dots)) and np.corrcoef(dots.T)[0, 1] == approx(0.6)
    assert seen.numbers[:2] == [0.4, 1.6]
    slope = losses.squared_error_gradient(path[0], dots, np.zeros(len(dots)))
    assert path[1] == approx(path[0] - seen.values["rate"] * slope)
    (correlated,) = lesson.seen("valley", "highly correlated").lines[0]
    lesson.supposes("14-39", 1)
    assert np.std(correlated @ [1, 1]) > 10 * np.std(correlated @ [1, -1])


def test_correlated_features_are_slow_and_forbid_a_larger_rate():
    seen = lesson.asks("near_twins", "valley", rate=0.9, rho=0.99)
    alpha, path = seen.values["rate"], seen.drawn("gradient descent")
    assert "diverge" in lesson.answer("near_twins")
    doubled = lesson.seen("valley", rho=0.99, rate=2 * alpha)
    assert doubled.numbers[-1] > 1e6 and ends_in_a_cross(doubled.panels[1]) == [True]
    across, along = path @ [1, 1], path @ [-1, 1]
    assert zigzags_in(across) and falls(along)
    least, greatest = seen.numbers[:2]
    known = {r"c_\text{min}": least, r"c_\text{max}": greatest}
    fraction = lesson.value(r"\alpha\, c_\text{min}", known | {r"\alpha": alpha})
    assert float(fraction) == approx(1 - along[1] / along[0])
    assert same(lesson.value(r"2\,c_\text{min}", known), 2 / greatest * least)
    condition = float(lesson.value(r"c_\text{max} /", known))
    cars = np.linalg.cond(cars_hessian())
    lesson.states("14-40", f"{cars:.0f}", f"{condition:.0f}", in_order=True)


def test_momentum_repeats_a_fraction_of_the_previous_step():
    take_step, m = lesson.solution("momentum_step"), sp.Symbol("m")
    known = USUAL | {STEP: m, r"\beta": beta, r"\nabla L": g, "g": g, r"\theta": w}
    step, place = lesson.steps(rf"{STEP} \leftarrow", known)
    assert same(place.right.subs(m, step.right), take_step(w, w - m, g, rate, beta))
    assert take_step(w, w - m, g, rate, 0) == w - rate * g
    lesson.supposes("14-41", r"$\beta = 0$")
    (steady,) = sp.solve(step.right - m, m)
    lesson.holds(f"{STEP} &=", known | {STEP: steady})
    share = lesson.seen("heavy_ball", "about right").values["beta"]
    path = lesson.names.momentum_path(take_step, lambda _: 1, 0, 1, share, 200)
    lesson.states("14-42", rf"$\beta = {share}$", f"{path[-2] - path[-1]:.1f}")


def test_the_right_momentum_is_far_quicker_and_too_much_oscillates():
    seen = lesson.asks("14-49", "heavy_ball", rate=0.9, beta=0.6)
    assert seen.values == lesson.seen("heavy_ball", "about right").values
    without, with_none = final_distances(lesson.asks("14-46", "heavy_ball", beta=0))
    assert with_none == without  # with β = 0, momentum is plain gradient descent
    assert min(np.arange(20) / 20, key=lambda each: cars_gap(0.9, each)) == approx(0.6)
    plain, best, too_much = (cars_gap(0.9, each) for each in (0, 0.6, 0.9))
    assert final_distances(seen) == approx([plain, best], rel=0.05)
    ends = [seen.drawn(name)[-1, 1] for name in ("gradient descent", "momentum")]
    assert ends == approx([plain, best])
    nearer = 10 ** int(np.log10(plain / best))
    figures = r"$\alpha = 0.9$", r"$\beta = 0.6$", nearer, r"$\beta = 0.9$"
    lesson.states("14-49", *figures, in_order=True)
    seen = lesson.asks("14-49", "heavy_ball", rate=0.9, beta=0.9)
    along = (seen.lines[0][2] - lesson.names.best_cars) @ [1, -1]
    assert too_much > plain and np.sum(along[1:] * along[:-1] < 0) >= 3
    assert min(cars_gap(alpha, 0) for alpha in np.arange(1, 35) / 20) > 100 * best


@pytest.mark.parametrize(("alpha", "share"), [(1.6, 0.5), (1.7, 0.5), (1.7, 0.3), (1.7, 0)])
def test_a_diverging_path_is_drawn_only_as_far_as_the_edge(alpha, share):
    seen = lesson.seen("heavy_ball", rate=alpha, beta=share)
    assert seen.values == {"rate": alpha, "beta": share} and seen.caption.count("diverging") == 2
    (left, right), drawn = seen.panels, seen.lines[0][2]
    assert len(drawn) > 2 and drawn[:-1] == approx(cars_path(alpha, share)[: len(drawn) - 1])
    low, high = np.transpose([left.get_xlim(), left.get_ylim()])
    assert drawn == approx(np.clip(drawn, low, high), abs=0.05)
    assert ends_in_a_cross(left) == [True]
    assert ends_in_a_cross(right) == [True, cars_gap(alpha, share) > right.get_ylim()[1]]
    for name in ("gradient descent", "momentum"):
        distances = seen.drawn(name)[:, 1]
        assert len(distances) > 10 and distances.max() < 1.01 * right.get_ylim()[1]


def test_only_a_path_that_diverges_is_cut_short_or_said_to_diverge():
    it, (left, right) = lesson.names, lesson.seen("heavy_ball").panels
    low, high = np.transpose([left.get_xlim(), left.get_ylim()])
    for alpha, share in product(np.arange(1, 35) / 20, np.arange(20) / 20):
        path, diverges = cars_path(alpha, share), alpha > (1 + share) * it.limit
        distances = it.distances_to(it.best_cars, path)
        assert ("diverging" in it.outcome(distances)) == diverges
        assert diverges or (path == np.clip(path, low, high)).all()
        assert distances.min() > right.get_ylim()[0]


def test_newton_steps_to_the_minimum_of_a_parabola():
    lesson.supposes("14-50", 6, 2)
    (step,) = lesson.steps(r"w \leftarrow w - \frac{L", {"w": 0, "L'(w)": 6, "L''(w)": 2})
    assert step.right == sp.solve((6 * w + w**2).diff(w))[0]
    lesson.states("14-50", 6, 2, -step.right, in_order=True)


@pytest.mark.parametrize("start", [0, 2.5])
def test_the_parabola_has_the_height_slope_and_curvature_of_the_loss(start):
    it, seen = lesson.names, lesson.seen("parabola", w=start)
    X = (it.hours - 3.2)[:, None]
    given = np.array([start]), X, it.passed
    fitted = np.poly1d(np.polyfit(*seen.drawn("quadratic approximation").T, 2))
    truth = [losses.cross_entropy(*given), *losses.cross_entropy_gradient(*given)]
    truth += [measured_hessian(given[0], X).item()]
    assert [fitted.deriv(k)(start) for k in range(3)] == approx(truth, rel=1e-4)
    (new,) = lesson.solution("newton_step")(*given)
    assert [seen.drawn("Newton step")[1, 0], seen["w ="]] == approx([new, new], rel=0.005)


def test_the_students_are_those_of_lesson_05():
    hours = lesson.names.hours
    assert any(str(hours.tolist()) in source for source in course.cells("05"))
    for passage in ("14-00", "14-51", "14-61"):
        lesson.states(passage, len(hours))


def test_the_newton_step_solves_the_equations():
    known, new = (
        meanings("cross-entropy"),
        lesson.solution("newton_step")(SOME_THETA, SOME_X, SOME_Y),
    )
    step = new - SOME_THETA
    for formula in (r"\nabla L + H", f"H {STEP} = "):
        lesson.holds(formula, known | {STEP: sp.Matrix(step)})
    known[r"\theta"] = sp.Matrix(SOME_THETA)
    assert same(lesson.steps(r"\theta \leftarrow \theta - H", known)[0].right, sp.Matrix(new))
    assert same(lesson.value("H^{-1}$", known) * known["H"], sp.eye(3))
    ideal = lesson.value("1/c$", {"c": c})
    factor = lesson.value(r"1 - \alpha c$", {r"\alpha": ideal, "c": c})
    assert factor == 0
    curvatures, directions = np.linalg.eigh(np.array(known["H"], float))
    rates = [float(ideal.subs(c, each)) for each in curvatures]
    slopes = directions.T @ losses.cross_entropy_gradient(SOME_THETA, SOME_X, SOME_Y)
    assert directions.T @ step == approx(-slopes * rates)


def test_one_newton_step_fits_a_line():
    it, far = lesson.names, np.array([300, -70])
    assert far - np.linalg.solve(cars_hessian(), it.cars_gradient(far)) == approx(it.best_cars)
    assert lesson.answer("newton_on_a_line") == "One"


def test_the_library_uses_newtons_method_from_zero_with_backtracking():
    source = inspect.getsource(_newton.newton)
    assert all(part in source for part in ("np.zeros", "StepHalving", "np.linalg.solve"))
    assert "minimise(newton," in inspect.getsource(fit.logistic)


def test_the_three_methods_from_zero():
    it, seen = lesson.names, lesson.seen("race")
    lesson.supposes("14-61", r"$\alpha = 0.5$", r"$\beta = 0.8$")
    given = it.students_gradient, [0, 0], 0.5
    paths = {
        "gradient descent": gradient_descent(*given, 500),
        "momentum": it.momentum_path(lesson.solution("momentum_step"), *given, 0.8, 200),
        "Newton": it.newton_path(lesson.solution("newton_step"), [0, 0], False, 60),
    }
    assert all(seen.drawn(name) == approx(path[:61]) for name, path in paths.items())
    lesson.states("14-61", len(paths))
    plain, heavy, newton = map(iterations_to_arrive, paths.values())
    lesson.supposes("14-65", 0.1)
    lesson.states("14-65", plain, heavy, newton, in_order=True)
    hundreds = 10 ** int(np.log10((plain - newton) / 2))
    lesson.states("14-00", hundreds, newton, in_order=True)
    lesson.states("14-68w1", hundreds)
    gaps = [np.linalg.norm(path - it.best_students, axis=1) for path in paths.values()]
    closing = [np.format_float_positional(gap, 1, fractional=False) for gap in gaps[2][3:6]]
    lesson.states("14-66", *closing, in_order=True)
    factors = gaps[0][401:] / gaps[0][400:-1]  # linear convergence
    assert factors == approx(factors[0], abs=0.001)
    assert [seen["descent"], seen["momentum"]] == approx([gaps[0][60], gaps[1][60]], rel=0.05)


def test_tuning_and_scaling_speed_up_gradient_descent_and_newton_needs_neither():
    it, take_step = lesson.names, lesson.solution("newton_step")
    mean, spread = it.hours.mean(), it.hours.std()
    to_raw = np.array([[1, -mean / spread], [0, 1 / spread]])
    Z = it.X_students @ to_raw
    assert Z[:, 1] == approx(features.standardise(it.hours[:, None])[:, 0])
    tuned = gradient_descent(it.students_gradient, [0, 0], 1.2, 500)
    scaled = gradient_descent(
        lambda theta: losses.cross_entropy_gradient(theta, Z, it.passed), [0, 0], 5, 100
    )
    lesson.supposes("14-65w1", r"$\alpha = 1.2$", r"$\alpha = 5$")
    counts = map(iterations_to_arrive, (tuned, scaled @ to_raw.T))
    lesson.states("14-65w1", *counts, in_order=True)
    theta = np.zeros(2)
    for raw in it.newton_path(take_step, [0, 0], False, 4)[1:]:
        theta = take_step(theta, Z, it.passed)
        assert to_raw @ theta == approx(raw)


def test_only_the_contour_plot_chooses_the_start():
    assert lesson.names.race.scene.controls["start"].panel == 0


def test_from_any_start_the_line_search_converges_and_whole_steps_never_crash():
    it, take_step = lesson.names, lesson.solution("newton_step")
    for start in it.plots.grid((-8, 2), (-1, 3), side=6):
        assert it.newton_path(take_step, start, True, 14)[-1] == approx(it.best_students)
        assert np.isfinite(it.newton_path(take_step, start, False, 8)).all()


def test_what_an_iteration_costs():
    size = {"N": 1000, "d": 10}
    H = lesson.solution("logistic_hessian")(np.zeros(10), np.ones((30, 10)))
    assert H.size == lesson.value("d^2$", size)
    assert lesson.value("2d$", size) == np.size([np.zeros(10), np.zeros(10)])  # θ and Δθ
    newton, descent = lesson.value("N d^2 +", size), lesson.value("N d$", size)
    assert newton == size["N"] * H.size + lesson.value("d^3$", size)
    lesson.supposes("14-68w1", size["d"])
    lesson.states("14-68w1", round(newton / descent), H.itemsize)
    lesson.supposes("14-68", 10**6)
    lesson.states("14-68", lesson.value("d^2$", {"d": 10**6}) * H.itemsize / 10**12)


def test_the_derivation_to_do_finds_the_limit_with_momentum():
    before = lesson.value("-w$", USUAL)
    assert lesson.value("2w$", USUAL) == w - before
    new = lesson.solution("momentum_step")(w, before, c * w, rate, beta)
    (limit,) = sp.solve(new - before, rate)
    lesson.holds("-2w &=", {"w": w, "c": c, r"\beta": beta, r"\alpha": limit})
    cars = float(limit.subs({beta: 0.5, c: np.linalg.eigvalsh(cars_hessian())[-1]}))
    settings = r"$\beta = 0.5$", f"{cars:.2f}", r"$\alpha = 1.5$", r"$\alpha = 1.6$"
    lesson.states("14-derive", *settings, in_order=True)
    assert cars_gap(0.99 * cars, 0.5, 300) < 0.01 and cars_gap(1.01 * cars, 0.5, 300) > 100
    below, above = (
        final_distances(lesson.asks("14-derive", "heavy_ball", rate=alpha, beta=0.5))
        for alpha in (1.5, 1.6)
    )
    assert below[1] < 0.001 and min(below[0], *above) > 1000


def test_a_line_that_fits_badly_has_orthogonal_residuals_too():
    xs = np.linspace(-1, 2, 9)
    X, y = features.add_bias(xs), (xs - 0.4) ** 2
    residuals = X @ fit.least_squares(X, y) - y
    assert X.T @ residuals == approx(0) and residuals.var() > 0.9 * y.var()
    assert "gradient" in lesson.answer("residuals_that_sum_to_zero")


def test_a_repeated_feature_gives_a_line_of_minima():
    inches, y = np.array([1.0, 2, 4, 7]), np.array([3.0, 1, 4, 9])
    X = features.add_bias(np.column_stack([2.54 * inches, inches]))
    curvatures, directions = np.linalg.eigh(X.T @ X / len(X))
    assert curvatures[0] == approx(0) and curvatures[1] > 0.01
    for distance in (0, -3, 50):
        theta = fit.least_squares(X, y) + distance * directions[:, 0]
        assert losses.squared_error_gradient(theta, X, y) == approx(0, abs=1e-8)
    assert "line of minima" in lesson.answer("hessian_with_a_repeated_feature")


def test_the_greatest_curvature_sets_the_rate_and_the_condition_number_the_speed():
    name = "contours_of_two_losses"
    panels, _ = lesson.picture(name)
    curvatures = []
    for ax in panels:  # from the innermost contour, which comes first
        points = ax.lines[0].get_xydata()[1:]
        radii = np.linalg.norm(points[: np.isnan(points[:, 0]).argmax()], axis=1)
        curvatures.append([radii.max() ** -2, radii.min() ** -2])
    least, greatest = np.transpose(curvatures)
    assert greatest[0] / greatest[1] == approx(2**2, rel=0.1)  # twice as far apart
    assert greatest / least == approx([1, 10], rel=0.1)
    larger, quicker = greatest.argmin() + 1, np.argmin(greatest / least) + 1
    assert re.findall(r"\d", lesson.answer(name)) == [str(larger), str(quicker)]
    lesson.supposes(name, 1, 2)  # the plots' titles


def test_momentum_carries_on_past_the_minimum():
    assert lesson.solution("momentum_step")(w, w - t, 0, rate, beta) - w == beta * t
    answer = lesson.answer("momentum_lands_on_the_minimum")
    assert "carries on" in answer and "β" in answer


def test_a_newton_step_can_raise_a_convex_loss_and_part_of_it_lowers_it():
    it, start = lesson.names, np.array([-1, 1.5])
    assert np.linalg.eigvalsh(measured_hessian(start, it.X_students)).min() > 0
    step = lesson.solution("newton_step")(start, it.X_students, it.passed) - start
    whole, none, part = (it.students_loss(start + share * step) for share in (1, 0, 0.01))
    assert whole > none > part and "overshoot" in lesson.answer("newton_step_raises_the_loss")


def test_each_method_leaves_its_own_trace():
    name = "three_runs_to_a_minimum"
    panels, _ = lesson.picture(name)
    swinging, steady, steepening = (np.diff(np.log(ax.lines[0].get_ydata())) for ax in panels)
    assert np.sum(np.diff(np.sign(swinging)) > 0) >= 3 and swinging.sum() < 0
    assert steady.max() < 0 and steady[40:] == approx(steady[-1], rel=0.05)
    assert falls(steepening) and steepening[-1] / steepening[-2] == approx(2, rel=0.1)
    assert re.findall("momentum|plain|Newton", lesson.answer(name)) == [
        "momentum",
        "plain",
        "Newton",
    ]
    lesson.supposes(name, 1, 2, 3)  # the plots' titles


def test_the_loss_for_counts_is_convex_and_newtons_method_can_overshoot():
    name = "newton_for_a_model_of_counts"
    x, y = sp.symbols("x y", real=True)
    meanings = {"w": w, "x": x, "y": y}
    loss = sp.exp(w * x) - y * sp.log(sp.exp(w * x))  # Poisson's, without its constant
    slope, curvature = loss.diff(w), loss.diff(w, 2)
    new = w - slope / curvature
    meanings |= {"L": loss, "L'(w)": slope, "L''(w)": curvature}
    for formula in ("L = e^", "L'(w) = (e", "L''(w) = x"):
        lesson.holds(formula, meanings)
    (step,) = lesson.steps(r"w \leftarrow w - \frac{e", meanings)
    assert same(step.right, new) and curvature.is_nonnegative
    lesson.fills(name, slope, curvature, new)
    far_below = {w: -2, x: 1, y: 3}
    assert loss.subs(w, new).subs(far_below) > loss.subs(far_below)


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
