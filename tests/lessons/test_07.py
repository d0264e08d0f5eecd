import itertools
import math
import re
from types import SimpleNamespace

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import datasets, features, fit, losses
from lecturelib.activations import log_odds, sigmoid, sigmoid_derivative

from ..exercises.oracles import design, numbers, oracle, read
from . import latex
from .latex import same
from .lesson import Lesson
from .pictures import assert_marks, assert_shows, boundary, shading, straight
from .symbols import USUAL, b, sigma, y, z

lesson = Lesson("07")

w1, w2, x1, x2 = sp.symbols("w1 w2 x1 x2", real=True)
PLANE = USUAL | {"w_1": w1, "w_2": w2, "x_1": x1, "x_2": x2}
SWITCHES = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
ROWS, LIGHT = features.add_bias(SWITCHES), SWITCHES[:, 0] ^ SWITCHES[:, 1]
LIGHTS = ["light off", "light on"]


def at_each_row(expression):
    return [expression.subs({x1: first, x2: second}) for first, second in SWITCHES]


def score_of(beginning, meanings=PLANE):
    (step,) = lesson.steps(beginning, meanings)
    assert (step.left, step.relation) == (z, "=")
    return step.right


def solves_xor(seen):
    return seen.after("probabilities")[:4] == approx(LIGHT, abs=0.05)


@oracle
def count_the_features(question):
    columns = range(int(numbers(question)[0]))
    return len([*columns, *itertools.combinations_with_replacement(columns, 2)])


@oracle
def score_with_a_product(question):
    first, second = read(question, "$@$")
    score = design(first, second, first * second)[0] @ read(question, r"\theta = @")
    return score, sigmoid(score)


@oracle
def forward_by_hand(question):
    *neurons, output, x = map(numbers, re.findall(r"\$(.+?)\$", question))
    hidden = [sigmoid(design(*x) @ neuron) for neuron in neurons]
    return sigmoid(design(*hidden) @ output)


def test_each_preset_does_what_its_name_says():
    ring, overfitted = (
        lesson.seen("any_shape", name)["validation"] for name in ("a ring", "overfits")
    )
    lesson.check_presets(
        {
            "try_a_line": {
                "three right": lambda s: s.numbers[0] == 3 and s["loss"] > 0.693,
                "lowest loss": lambda s: s["loss"] == 0.693 and "½ everywhere" in s.caption,
            },
            "add_features": {
                "both squares": lambda s: list(s.values.values()) == [True, True, False],
                "the product": lambda s: s.numbers[0] == len(lesson.names.lit),
            },
            "any_shape": {
                "a ring": lambda s: s.values["shape"] == "rings" and s["validation"] > 90,
                "an S-bend": lambda s: s.values["shape"] == "moons" and s["validation"] > 92,
                "overfits": lambda s: s["training"] >= 97 and s["validation"] < ring - 4,
                "regularised": lambda s: s["Degree"] == 8 and s["validation"] > overfitted + 3,
            },
            "network": {
                "too narrow": lambda s: s.values["width"] == 1 and s["loss"] > 0.47,
                "stuck": lambda s: s["loss"] > 0.3 and np.ptp(s.path[-50:, 1]) < 0.01,
                "wider": lambda s: s.values["width"] > 2 and solves_xor(s),
            },
        }
    )


def test_the_table_and_the_data_are_xor():
    it = lesson.names
    assert it.switches.tolist() == SWITCHES.tolist() and it.light.tolist() == LIGHT.tolist()
    lesson.states("07-03", *np.column_stack([SWITCHES, LIGHT]).ravel(), in_order=True)
    for passage in ("07-01", "07-05", "07-09s2", "xor_best_line"):
        lesson.states(passage, len(LIGHT))


def test_the_line_that_is_tried_by_hand():
    seen, theta = lesson.seen("try_a_line", b=-0.5, w1=2, w2=1), [-0.5, 2, 1]
    assert_shows(seen, straight(theta))
    assert_marks(seen, SWITCHES, LIGHT, LIGHTS)
    right, loss = np.sum((ROWS @ theta > 0) == LIGHT), losses.cross_entropy(theta, ROWS, LIGHT)
    assert seen.numbers == approx([right, len(ROWS), loss], abs=0.0005)


def test_the_best_model_gives_every_example_a_half():
    assert sigmoid(ROWS @ lesson.names.theta) == approx(0.5)
    assert "½" in lesson.answer("xor_best_line")
    loss = losses.cross_entropy(lesson.names.theta, ROWS, LIGHT)
    lesson.states("07-05", f"{loss:.3f}", "½")
    lesson.states("xor_best_line", "½")


@pytest.mark.parametrize("scale", [0.01, 1, 100])
def test_three_correct_have_a_higher_loss_than_zero_parameters(scale):
    theta = scale * np.array([-1, 2, 2])
    assert np.sum((ROWS @ theta > 0) == LIGHT) == 3
    assert losses.cross_entropy(theta, ROWS, LIGHT) > math.log(2)
    lesson.states("xor_best_line", np.sum((ROWS @ theta > 0) == LIGHT))


def test_the_proof_that_no_line_will_do():
    score = score_of("z = b + w_1 x_1 + w_2 x_2$")
    scores, steps = at_each_row(score), lesson.steps("b + w_2 >", PLANE)
    assert scores == list(sp.Matrix(ROWS.astype(int)) * sp.Matrix([b, w1, w2]))
    for on, relation, (one, other, total) in [(1, ">", steps[:3]), (0, r"\le", steps[3:])]:
        assert {one.left, other.left} == {scores[k] for k in np.flatnonzero(on == LIGHT)}
        assert total.left == one.left + other.left
        assert {step[1:] for step in (one, other, total)} == {(relation, 0)}
    assert steps[2].left == steps[5].left


def test_the_residuals_cancel_at_zero():
    residuals = latex.values(lesson.formula(r"+\frac12"), {})
    assert np.array(residuals, float) == approx(sigmoid(ROWS @ np.zeros(3)) - LIGHT)
    assert not losses.cross_entropy_gradient(np.zeros(3), ROWS, LIGHT).any()
    lesson.supposes("07-09s2", r"$\theta = 0$")
    lesson.states("07-09s2", "½", "$p - y$")


def test_the_history():
    """Rosenblatt, Psychological Review 65 (1958); Minsky and Papert, Perceptrons (1969), whose
    chapter 3 is on parity and chapter 5 on connectedness.
    """
    lesson.supposes("07-09w1", 1958)
    lesson.supposes("07-09s3", 1969, 1980)


def test_parity_is_xor_and_needs_a_feature_that_sees_every_pixel():
    assert (SWITCHES.sum(axis=1) % 2 == LIGHT).all()
    pictures = np.array(list(itertools.product([0, 1], repeat=4)))
    odd = pictures.sum(axis=1) % 2
    for degree, solved in [(3, False), (4, True)]:
        X = features.add_bias(features.polynomial(pictures, degree))
        theta = fit.logistic(X, odd, lam=1e-6)
        assert sigmoid(X @ theta) == (approx(odd, abs=0.2) if solved else approx(0.5))


@pytest.mark.parametrize(("first", "second"), list(itertools.product([False, True], repeat=2)))
def test_only_the_product_matters(first, second):
    seen = lesson.seen("add_features", first=first, second=second)
    assert seen["loss"] == round(math.log(2), 3) and len(boundary(seen)) == 0
    seen = lesson.seen("add_features", first=first, second=second, product=True)
    assert seen.numbers[:2] == [len(lesson.names.lit)] * 2
    assert "x₁x₂" in lesson.answer("which_feature")


def test_the_boundary_with_the_product_is_that_of_the_exercises_feature():
    it, seen = lesson.names, lesson.seen("add_features", "the product")

    def columns(points):
        return features.add_bias(np.column_stack([points, lesson.solution("xor_feature")(points)]))

    theta = fit.logistic(columns(it.corners), it.lit, lam=0.001)
    assert_shows(seen, lambda points: columns(points) @ theta, slack=0.01)
    assert seen["loss"] == round(losses.cross_entropy(theta, columns(it.corners), it.lit), 3)
    _, first, second, product = theta
    assert first * second != theta[0] * product, "a hyperbola, and not two crossing lines"
    assert_marks(seen, it.corners, it.corners.round().sum(axis=1) == 1, LIGHTS)


def test_only_the_product_is_a_new_column():
    assert at_each_row(lesson.value("x_1 x_2$", PLANE)) == [0, 0, 0, 1]
    assert (features.polynomial(SWITCHES, 2)[:, [2, 4]] == SWITCHES).all()
    lifted = np.array(at_each_row(x1 * x2), bool)
    lesson.states("07-14s1", "$({}, {})$".format(*SWITCHES[lifted][0]), np.sum(~lifted))
    lesson.states("which_feature", "0²", 0**2, "1²", 1**2, in_order=True)


def test_the_solution_by_hand():
    score = score_of("z = -1")
    scores = at_each_row(score)
    assert [each.is_positive for each in scores] == LIGHT.tolist()
    assert scores[1] > scores[0] == scores[3] < scores[2]
    assert score_of("z = b + w_1 x_1 + w_2 x_2$").diff(x1, x2) == 0 != score.diff(x1, x2)
    lesson.states("07-14", *(f"${int(each):+}$" for each in scores), in_order=True)


def test_the_feature_map_gives_a_score_that_is_linear_in_the_parameters():
    mapped = sp.Matrix([x1, x2, *lesson.solution("xor_feature")(np.array([[x1, x2]]))])
    meanings = PLANE | {r"\phi(x)": mapped, "w": sp.Matrix([2, 2, -4]), "b": -1}
    lesson.holds(r"\phi(x) =", meanings)
    assert same(score_of(r"z = b + w \cdot", meanings), score_of("z = -1"))


def test_the_five_columns_are_those_of_the_exercise_and_the_library():
    columns = list(map(int, latex.values(lesson.formula(r"x_1,\;"), {"x_1": 2, "x_2": 7})))
    assert len(columns) == 5
    assert lesson.solution("quadratic_features")(np.array([[2, 7]])).tolist() == [columns]
    assert features.polynomial([[2, 7]], 2).tolist() == [columns]
    lesson.states("07-16", len(columns))
    lesson.supposes("07-16", 2)


def test_degree_2_can_draw_a_circle():
    r = sp.Symbol("r", positive=True)
    score = score_of("z = r^2 - x_1", PLANE | {"r": r})
    assert same(score.subs({x1: r * sp.cos(z), x2: r * sp.sin(z)}), 0)
    assert score.subs({x1: 0, x2: 0}).is_positive
    for passage in ("07-18", "07-18w9"):
        lesson.states(passage, sp.total_degree(score, x1, x2))
    assert score.coeff(x1**2) == score.coeff(x2**2)
    bias = sp.latex(score.subs({x1: 0, x2: 0})).replace("{2}", "2")
    lesson.states("07-18", f"${bias}$", f"${score.coeff(x1**2)}$", in_order=True)


def test_the_sizes_of_the_two_problems():
    it = lesson.names
    for shape, points in it.train_points.items():
        assert not np.isin(points, it.validation_points[shape]).any()
    lesson.states("07-19", len(it.y_train), len(it.y_validation), in_order=True)


@pytest.mark.parametrize(("shape", "degree"), [("rings", 2), ("moons", 3)])
def test_the_curve_and_the_caption_are_those_of_the_fit(shape, degree):
    it, seen = lesson.names, lesson.seen("any_shape", shape=shape, degree=degree, lam=0.01)

    def columns(points):
        return features.add_bias(features.polynomial(points, degree))

    theta = fit.logistic(columns(it.train_points[shape]), it.y_train, 0.01)
    assert_shows(seen, lambda points: columns(points) @ theta, slack=0.01)
    assert_marks(seen, it.train_points[shape], it.y_train, ["class 0", "class 1"])
    sets = {
        "training": (it.train_points, it.y_train),
        "validation": (it.validation_points, it.y_validation),
    }
    for name, (points, labels) in sets.items():
        right = np.mean((columns(points[shape]) @ theta > 0) == labels)
        assert seen[name] == approx(100 * right, abs=0.051)


def lowest_degree(shape):
    shown = (lesson.seen("any_shape", shape=shape, degree=degree) for degree in range(1, 9))
    return next(seen for seen in shown if seen["validation"] > 90).values["degree"]


def test_the_lowest_degrees_that_work():
    rings, moons = lowest_degree("rings"), lowest_degree("moons")
    lesson.supposes("07-19", "90%")
    lesson.states("07-22", f"{rings:g}", f"{moons:g}", in_order=True)


@pytest.mark.parametrize("shape", ["rings", "moons"])
def test_a_high_degree_overfits_and_a_penalty_cures_it(shape):
    degree = lowest_degree(shape)
    low, enough = (lesson.seen("any_shape", shape=shape, degree=k) for k in (degree - 1, degree))
    high, regularised = (
        lesson.seen("any_shape", name, shape=shape) for name in ("overfits", "regularised")
    )
    assert high["training"] > enough["training"]
    assert max(low["validation"], high["validation"]) + 5 < enough["validation"]
    assert regularised["validation"] == approx(enough["validation"], abs=1)
    for passage in ("07-19", "07-22"):
        assert lesson.asks(passage, "any_shape", "overfits", degree=8)["training"] >= 97


def test_far_from_the_data_a_polynomial_is_confident():
    corners = np.array(list(itertools.product([-2.3, 2.3], [-1.8, 1.8])))
    bands, _ = shading(lesson.seen("any_shape", "overfits"), corners)
    assert set(bands) <= {0, 5}
    low, _ = shading(lesson.asks("07-22w1", "any_shape", "an S-bend", degree=3), corners)
    for preset in ("an S-bend", "overfits", "regularised"):
        seen = lesson.seen("any_shape", preset, shape="moons", degree=8)
        high, _ = shading(seen, corners)
        assert low[0] <= 2 < high[0], "the bottom left corner changes class"
    lesson.asks("07-22w1", "any_shape", degree=8)


def test_counting_columns():
    seen, picture = lesson.seen("any_shape", "overfits"), features.polynomial(np.ones((1, 64)), 3)
    degree, columns = map(int, seen.numbers[:2])
    lesson.supposes("07-22s1", 64, 3)
    lesson.states("07-22s1", degree, columns, picture.size, in_order=True)


def test_counting_quadratic_features():
    d = 5
    pairs, total = math.comb(d, 2), features.polynomial(np.ones((1, d)), 2).size
    assert total == 2 * d + pairs and pairs == d * (d - 1) / 2
    worked = rf"${d} \times {d - 1} / 2 = {pairs}$"
    lesson.supposes("07-22w2", "twice")
    lesson.states("07-22w2", d, d - 1, worked, total, in_order=True)


M = 2
INPUTS = sp.Matrix([[1, x1, x2]])
W, V = sp.Matrix(3, M, sp.symbols("W:3:2", real=True)), sp.symbols("v:3", real=True)
HIDDEN = (INPUTS * W).applyfunc(sigma)


def test_the_network_is_the_forward_pass_of_the_exercise():
    forward, X, rng = lesson.solution("forward"), ROWS[1:2], np.random.default_rng(0)
    W, v = rng.normal(size=(3, M)), rng.normal(size=M + 1)
    H = sigmoid(X @ W)
    meanings = {"X": sp.Matrix(X), "W": sp.Matrix(W), "H": sp.Matrix(H), "M": M, "v": list(v)}
    meanings |= {"h": dict(enumerate(H[0], 1)), "p": forward(X, W, v)[0]}
    meanings[r"\sigma"] = lambda a: a.applyfunc(sigma) if a.is_Matrix else sigma(a)
    lesson.holds(r"H = \sigma", meanings)
    assert forward(ROWS, np.ones((3, 5)), np.ones(6)).shape == (len(ROWS),)


def test_each_hidden_neuron_cuts_off_one_lit_corner():
    seen = lesson.seen("network")
    W, v, _ = lesson.names.training(seen.values["width"], seen.values["start"])[-1]
    apart = (ROWS @ W > 0) != (W[0] > 0)  # on the far side from the first corner
    assert sorted(apart.T.tolist()) == [[0, 0, 1, 0], [0, 1, 0, 0]]
    for neuron in W.T:
        middle = np.array([1, 0.5, 0.5])
        across = np.append(0, neuron[1:]) / np.linalg.norm(neuron[1:])
        foot = middle - across * (middle @ neuron) / (across @ neuron)
        low, high = sorted(lesson.solution("forward")(foot + np.outer([-0.05, 0.05], across), W, v))
        assert low < 0.5 < high


def test_two_hidden_neurons_are_enough_but_only_with_their_sigmoids():
    either_and_both, first_not_second = np.array([[-5, -15], [10, 10], [10, 10]]), [-5, 10, -10]
    chances = lesson.solution("forward")(ROWS, either_and_both, first_not_second)
    assert chances == approx(LIGHT, abs=0.01)
    meanings = {"X": INPUTS, "W": W, "M": M, "v": V, "H": 0, "p": 0, r"\sigma": lambda a: a}
    _, output = lesson.steps(r"H = \sigma", meanings | {"h": dict(enumerate(INPUTS * W, 1))})
    assert sp.total_degree(output.right.expand(), x1, x2) == 1


@pytest.mark.parametrize(("j", "k"), [(0, 1), (2, 2)])
def test_back_propagation_is_the_chain_rule(j, k):
    def loss(score):
        return -y * sp.log(sigma(score)) - (1 - y) * sp.log(1 - sigma(score))

    def score(output):
        """The last neuron's score, if hidden neuron k gives this output."""
        return V[0] + sum(V[m] * (output if m == k else HIDDEN[m - 1]) for m in range(1, M + 1))

    h, a = HIDDEN[k - 1], (INPUTS * W)[k - 1]
    meanings = {"p": sigma(score(h)), "y": y, "v_k": V[k], "h_k": h, "x_j": INPUTS[j]}
    slopes = {
        "z": loss(z).diff(z).subs(z, score(h)),
        "h_k": loss(score(z)).diff(z).subs(z, h),
        "a_k": loss(score(sigma(z))).diff(z).subs(z, a),
        "W_{jk}": loss(score(h)).diff(W[j, k - 1]),
    }
    meanings |= {rf"\frac{{\partial \ell}}{{\partial {name}}}": slopes[name] for name in slopes}
    lesson.holds(r"\frac{\partial \ell}{\partial z}", meanings)
    assert score(z).diff(z) == V[k] and a.diff(W[j, k - 1]) == INPUTS[j]
    reasons = r"$\partial z / \partial h_k = v_k$", r"$\partial a_k / \partial W_{jk} = x_j$"
    lesson.states("07-26", *reasons)
    lesson.states("07-26w2", r"$\partial \ell / \partial z$")


def test_the_cell_computes_the_gradient_of_the_librarys_loss():
    def loss(flat):
        hidden = features.add_bias(sigmoid(ROWS @ flat[:9].reshape(3, 3)))
        return losses.cross_entropy(flat[9:], hidden, LIGHT)

    it = lesson.names
    W, v, recorded = it.training(3, 1)[5]
    flat = np.append(W, v)
    slopes = [(loss(flat + h) - loss(flat - h)) / 2e-6 for h in 1e-6 * np.eye(13)]
    assert np.append(*it.gradients(W, v)[:2]) == approx(slopes, abs=1e-7)
    assert recorded == approx(loss(flat))


def test_neurons_that_start_alike_get_the_same_gradient():
    gradient_W, gradient_v, _ = lesson.names.gradients(np.full((3, 2), 0.7), np.array([0.1, 2, 2]))
    assert gradient_W.all() and gradient_W[:, 0] == approx(gradient_W[:, 1])
    assert gradient_v[1] == approx(gradient_v[2])


def test_the_picture_is_of_the_network_at_that_step():
    seen, forward = lesson.seen("network", step=150), lesson.solution("forward")
    history = lesson.names.training(seen.values["width"], seen.values["start"])[:151]
    W, v, loss = history[-1]
    assert_shows(seen, lambda at: log_odds(forward(features.add_bias(at), W, v)), slack=0.01)
    assert_marks(seen, SWITCHES, LIGHT, LIGHTS)
    assert seen.path[:, 1] == approx([entry[2] for entry in history])
    assert seen["loss"] == approx(loss, rel=0.005) and seen.after("labels")[:4] == LIGHT.tolist()
    assert seen.after("probabilities") == approx(forward(ROWS, W, v), abs=0.005)
    dashed = [line.get_xydata() for line in seen.panels[0].lines if line.get_linestyle() == "--"]
    for neuron, points in zip(W.T, dashed, strict=True):
        assert straight(neuron)(points[np.isfinite(points[:, 0])]) == approx([0, 0], abs=1e-6)


def test_one_neuron_never_learns_xor_and_two_sometimes_do():
    it = lesson.names
    one, two = ([it.training(width, k)[-1][2] < 0.05 for k in range(1, 7)] for width in (1, 2))
    assert not any(one) and any(two) and not all(two) and solves_xor(lesson.seen("network"))
    assert not solves_xor(lesson.asks("07-28", "network", width=1))
    starts = [lesson.seen("network", start=k) for k in range(1, 7)]
    assert [solves_xor(seen) for seen in starts] == two
    assert solves_xor(lesson.asks("07-28", "network", width=2))


def test_the_networks_loss_is_not_convex():
    (W, v, _), forward = lesson.names.training(2, 2)[-1], lesson.solution("forward")
    swapped = W[:, ::-1], v[[0, 2, 1]]
    assert forward(ROWS, *swapped) == approx(LIGHT, abs=0.05)
    halfway = forward(ROWS, (W + swapped[0]) / 2, (v + swapped[1]) / 2)
    assert losses.cross_entropy([1], log_odds(halfway)[:, None], LIGHT) > 0.4


def test_ten_layers_of_sigmoids_leave_less_than_a_millionth():
    assert same(lesson.value("h(1 - h)$", {"h": sigma(z)}), sigma(z).diff(z))
    steepest = sigmoid_derivative(np.linspace(-5, 5, 101)).max()
    assert steepest == 1 / 4 and steepest**10 < 1e-6
    lesson.supposes("07-30s1", 10)
    lesson.states("07-30s1", "¼")


def test_the_derivation_to_do_moves_the_circle():
    r, c1, c2 = sp.symbols("r c1 c2", positive=True)
    meanings = PLANE | {"r": r, "c_1": c1, "c_2": c2}
    score = lesson.steps("z &= r^2", meanings)[0].right
    lesson.holds("z &= r^2", meanings | {"z": score})
    assert same(score.subs({x1: c1 + r * sp.cos(z), x2: c2 + r * sp.sin(z)}), 0)
    assert score.subs({x1: c1, x2: c2}).is_positive
    weight = sp.Poly(score, x1, x2).coeff_monomial
    first, second = (re.sub("[ {}]", "", sp.latex(weight(each))) for each in (x1, x2))
    assert weight(x2**2) == weight(x1**2) and weight(x1 * x2) == 0
    assert weight(1) == r**2 - c1**2 - c2**2
    weights = [first, second, weight(x1**2)]
    lesson.states("07-derive", *(f"${each}$" for each in weights), in_order=True)
    lesson.supposes("07-derive", "$r^2$")


def test_the_adults_of_lesson_05_had_a_rare_class():
    survey = datasets.diabetes(features=["age"])
    adults = np.isin(survey.features[:, 0], range(20, 70))
    lesson.states("07-32", f"{survey.y[adults].mean():.0%}")
    it = lesson.names
    assert all(labels.mean() == 0.5 for labels in (it.light, it.lit, it.y_train, it.y_validation))


def is_separable(X, labels):
    theta = fit.logistic(X, labels, lam=1e-9)
    return bool(np.all((2 * labels - 1) * (X @ theta) > 1e-6))


def examples_in(panel):
    """The points of both classes, and their labels."""
    groups = [line.get_xydata() for line in panel.lines if line.get_label().startswith("class")]
    return np.vstack(groups), np.repeat([0, 1], [len(group) for group in groups])


def test_only_the_rule_that_the_switches_agree_needs_more_than_a_line():
    name, (first, second) = "four_rules_for_two_switches", SWITCHES.T
    rules = [first & second, first | second, first & (1 - second)]
    for rule, theta in zip(rules, [(-1.5, 1, 1), (-0.5, 1, 1), (-0.5, 1, -1)]):
        assert np.array_equal(ROWS @ theta > 0, rule)
        lesson.states(name, -theta[0])
    assert not is_separable(ROWS, 1 - LIGHT) and "both up or both down" in lesson.answer(name)
    lesson.supposes(name, 0, 1)


def test_an_interaction_can_reverse_a_features_effect():
    name, score = "effect_of_one_feature_beside_a_product", x1 + 4 * x2 - 2 * x1 * x2
    assert score.diff(x1) == 1 - 2 * x2 and "x₂ is below ½" in lesson.answer(name)
    lesson.supposes(name, 4, 2, 0)
    assert sp.solve(score.diff(x1), x2) == [sp.Rational(1, 2)]
    lesson.states(name, 1, "½")


def test_only_the_first_square_separates_the_band():
    name = "one_more_feature_for_a_drawn_pattern"
    (panel,), _ = lesson.picture(name)
    points, labels = examples_in(panel)
    first, second = points.T
    extras = {"x₁²": first**2, "x₂²": second**2, "x₁x₂": first * second, "x₁ + x₂": first + second}
    (works,) = [key for key in extras if is_separable(design(points, extras[key]), labels)]
    assert lesson.answer(name).endswith(works) and np.array_equal(1 - first**2 > 0, labels)
    lesson.states(name, 1)


def test_the_loss_is_convex_with_cubic_features():
    name, rng = "training_after_adding_cubic_features", np.random.default_rng(0)
    X, labels = lesson.names.expanded("moons", 3)[0], lesson.names.y_train
    for one, other in rng.normal(0, 3, size=(50, 2, X.shape[1])):
        ends = [losses.cross_entropy(theta, X, labels) for theta in (one, other)]
        assert losses.cross_entropy((one + other) / 2, X, labels) <= np.mean(ends)
    assert lesson.answer(name).startswith("False: the score is linear")
    lesson.supposes(name, 3)


def test_the_twisting_fit_wins_on_training_and_the_smooth_one_on_new_examples():
    name = "choosing_among_three_boundaries"
    panels, description = lesson.picture(name)
    points, labels = examples_in(panels[0])
    fresh = np.random.default_rng(0).uniform(-1.5, 1.5, size=(3000, 2))
    chances = sigmoid(3 * (fresh[:, 1] - fresh[:, 0] ** 2 + 0.7))
    training, validation = [], []
    for panel in panels:
        drawn = SimpleNamespace(panels=[panel])
        training.append(np.sum((shading(drawn, points)[1] > 0) != labels))
        validation.append(np.mean(np.where(shading(drawn, fresh)[1] > 0, 1 - chances, chances)))
    assert training == approx(numbers(" ".join(re.findall(r"ifies \d+", description))), abs=1)
    best = [panels[np.argmin(errors)].get_title() for errors in (training, validation)]
    assert re.findall(r"Plot \d", lesson.answer(name)) == best
    lesson.supposes(name, 1, 2, len(panels))


def test_a_weighted_sum_of_linear_scores_is_linear():
    hidden = sp.Matrix(4, 3, sp.symbols("W:12")) * sp.Matrix([1, x1, x2])
    score = b + hidden.dot(sp.Matrix(sp.symbols("v:4")))
    assert sp.Poly(score, x1, x2).total_degree() == 1
    assert lesson.answer("scores_fed_straight_into_a_classifier").startswith("Straight lines only")


def test_xor_with_signed_switches_needs_a_negative_interaction():
    name, (w3, S, T) = "xor_with_signed_switches", sp.symbols("w3 S T", real=True)
    meanings, signed = PLANE | {"w_3": w3}, 2 * SWITCHES - 1
    score = score_of(r"z = b + w_1 x_1 + w_2 x_2 + w_3", meanings)
    each = np.array([score.subs({x1: first, x2: second}) for first, second in signed])
    on, off = each[LIGHT == 1].sum(), each[LIGHT == 0].sum()
    for letter, total in [("S", on), ("T", off)]:
        one_row = lesson.formula(f"{letter} &=").replace(r"\\ &\phantom{=}", "")
        steps = latex.steps(one_row, meanings | {letter: total})
        assert len(steps) == 2 and all(same(step.left, step.right) for step in steps)
    weight = sp.solve([on - S, off - T], [b, w3])[w3]
    lesson.holds(r"w_3 = \frac", {"w_3": weight, "S": S, "T": T})
    assert lesson.value("4w_3", meanings) == off - on
    lesson.fills(name, on, off, weight)
    lesson.fills(name, "2b - 2w_3", "2(b + w3)", "(T-S)/4")
    alone = sp.lambdify([x1, x2], lesson.value("-x_1 x_2", meanings))
    assert np.array_equal(alone(*signed.T) > 0, LIGHT)
    lesson.supposes(name, "$-1$", -1, 1)


def test_every_figure_and_formula_is_held(after_the_rest):
    lesson.supposes("07-01s1", 20)  # minutes
    assert lesson.unheld() == []
