from types import SimpleNamespace

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses
from lecturelib.activations import log_odds, sigmoid

from ..course import printed
from ..exercises.oracles import design, numbers, oracle, read
from .latex import same
from .lesson import Lesson
from .pictures import CHANGES, assert_marks, assert_shows, boundary, shading, straight
from .seen import falls, rises
from .symbols import USUAL, b, lam, sigma, t, z

lesson = Lesson("06")

w1, w2, x1, x2 = sp.symbols("w1 w2 x1 x2", real=True)
ARROW, SCORE = sp.Matrix([w1, w2]), b + w1 * x1 + w2 * x2
PLANE = USUAL | {"w_1": w1, "w_2": w2, "x_1": x1, "x_2": x2, "w": ARROW, "t": t, r"\sigma": sigma}
(HEIGHT,) = sp.solve(SCORE, x2)


def theta_of(seen):
    return np.array(seen.after("θ")[:3])


def norm(theta):
    return np.linalg.norm(theta[1:])


def option(name, place):
    (question,) = (each for each in lesson.checks.QUESTIONS if each.name == name)
    return list(question.options)[place]


def turn(theta, other):
    """The angle between two boundaries, in degrees."""
    return abs(np.degrees(np.angle(complex(*theta[1:]) / complex(*other[1:]))))


@oracle
def boundary_line(question):
    x1 = np.array([0.0, 1.0])
    heights = lesson.solution("boundary_height")(read(question, "(b, w_1, w_2) = @"), x1)
    return heights[1] - heights[0], heights[0]


@oracle
def class_and_distance(question):
    theta, X = read(question, "(b, w_1, w_2) = @"), design(*read(question, "$@$"))
    (distance,) = lesson.solution("signed_distance")(theta, X)
    assert distance != 0
    return sigmoid(X[0] @ theta) > 0.5, distance


@oracle
def scaled_theta(question):
    """Build a model and a point that are as described, and scale the model."""
    score, distance, factor = numbers(question)[:3]
    theta, X = factor * np.array([0, score / distance, 0]), design(distance, 0)
    (signed,) = lesson.solution("signed_distance")(theta, X)
    return sigmoid(X[0] @ theta), signed


def test_each_preset_does_what_its_name_says():
    moved = theta_of(lesson.seen("by_hand", "off the origin"))
    lesson.check_presets(
        {
            "by_hand": {
                "off the origin": lambda s: theta_of(s).all(),
                "sharper": lambda s: theta_of(s) == approx(3 * moved),
                "vertical": lambda s: np.ptp(boundary(s)[:, 0]) < 1e-9 and "vertical" in s.caption,
                "no weights": lambda s: not theta_of(s).any() and "no boundary" in s.caption,
            },
            "learn_boundary": {
                "with a bias": lambda s: s["misclassifies"] <= 2 and s["loss"] < 0.15
            },
            "playground": {
                "far and correct": lambda s: s.drawn("triangle").max() > 11 and s.numbers[3] == 15,
                "near and moved": lambda s: s.drawn("triangle").min() < 3 and s.numbers[3] < 15,
                "far and wrong": lambda s: s.drawn("circle").max() > 11 and s.numbers[3] < 15,
                "near points only": lambda s: s.numbers[4] == len(lesson.names.near),
                "two on one spot": lambda s: not theta_of(s).any() and "one spot" in s.caption,
            },
            "overlap": {"both features": lambda s: s.values["using"] == "both"},
            "keep_going": {"a long run": lambda s: s.values["steps"] == 10_000},
            "rein_in": {
                "almost none": lambda s: (
                    s["‖w‖ ="] > 40 and s["misclassifies"] == s.numbers[-1] == 0
                ),
                "strong": lambda s: s["‖w‖ ="] < 1 and s.numbers[-1] > 200,
            },
        }
    )


def test_class_1_is_where_the_score_is_positive():
    lesson.holds("z = b + w_1", PLANE | {"z": SCORE, "p": sigma(SCORE)})
    lesson.holds(r"\sigma(0)", PLANE)
    scores = np.array([-2, -0.01, 0, 0.01, 2])
    classes = lesson.solution("predict_classes")(np.ones(1), scores[:, None])
    assert classes.tolist() == (sigmoid(scores) > 0.5).tolist() == [0, 0, 0, 1, 1]
    threshold = sigma(sp.Integer(0))
    lesson.states(
        "06-03", rf"$p > \frac{threshold.p}{threshold.q}$", "$z > 0$", "$z = 0$", in_order=True
    )
    lesson.states("06-04", "½", "0", in_order=True)
    lesson.states("06-08s5", *sorted(set(classes)))


def test_the_worked_example():
    theta, X = np.array([-6, 1, 2]), features.add_bias([[4, 3], [2, 2]])
    (first, second), (side, _) = X @ theta, lesson.solution("predict_classes")(theta, X)
    terms = " + ".join(f"{term:g}" for term in theta * X[0])
    assert lesson.solution("boundary_height")(theta, 2) == 2
    lesson.supposes("06-04s1", r"$\theta = (b, w_1, w_2) = (-6, 1, 2)$", "$(4, 3)$", "$(2, 2)$")
    lesson.states("06-04s1", f"${terms} = {first:g}$", side, f"{second:g}", in_order=True)


def test_the_shading_runs_from_blue_to_orange_and_changes_where_it_says():
    seen = lesson.seen("by_hand", w1=1, w2=0, b=0)
    below, above = (
        shading(seen, np.column_stack([log_odds(CHANGES) + gap, np.zeros(5)]))[1]
        for gap in (-0.01, 0.01)
    )
    assert below[1:] == approx(above[:-1]) and rises([*below, above[-1]])
    assert below[2] < 0 < above[2]
    changes = [f"{change:.0%}" for change in CHANGES]
    lesson.states("06-06", changes[0], changes[-1], *changes, in_order=True)


@pytest.mark.parametrize("given", [(-2, 1, 0.5), (1.5, -0.7, -2), (0, 1, -1)])
def test_the_line_and_the_caption_are_those_of_the_sliders(given):
    seen = lesson.seen("by_hand", scale=2, **dict(zip(("b", "w1", "w2"), given)))
    theta = 2 * np.array(given)
    assert theta_of(seen) == approx(theta)
    assert_shows(seen, straight(theta))
    assert seen["slope"] == approx(np.polyfit(*boundary(seen).T, 1)[0])
    *point, chance = seen.numbers[-3:]
    assert chance == approx(sigmoid(theta @ [1, *point]), abs=0.0005)
    assert seen.drawn("origin").tolist() == [[0, 0]]


def test_the_arrow_is_w_and_points_from_the_line_towards_class_1():
    lesson.holds("w = (w_1, w_2)$", PLANE)
    seen = lesson.seen("by_hand", b=-2, w1=1.5, w2=-0.5)
    (arrow,) = seen.panels[0].patches
    corners = arrow.get_xy()
    tip, foot = corners[0], corners[3:5].mean(axis=0)
    assert tip - foot == approx([1.5, -0.5]) and theta_of(seen) @ [1, *foot] == approx(0, abs=1e-9)
    assert np.diff(boundary(seen), axis=0) @ (tip - foot) == approx(0, abs=1e-9)
    assert seen.panels[0].get_aspect() == 1, "or a right angle would not look like one"
    assert shading(seen, tip[None])[1] > 0


def test_the_boundary_is_solved_for_its_height():
    steps = lesson.steps("b + w_1 x_1 + w_2 x_2 &=", PLANE)
    assert len(steps) == 3 and steps[0] == (SCORE, "=", 0) and steps[-1].left == x2
    for step in steps:
        assert step.relation == "=" and same(*sp.solve(step.left - step.right, x2), HEIGHT)
    lesson.holds(r"\theta = (b, w_1, w_2)$", PLANE | {r"\theta": sp.Matrix([b, w1, w2])})
    assert same(lesson.solution("boundary_height")((b, w1, w2), x1), HEIGHT)
    assert same(lesson.value("-w_1 / w_2$", PLANE), HEIGHT.diff(x1))
    assert same(lesson.value("-b / w_2$", PLANE), HEIGHT.subs(x1, 0))


def test_with_no_bias_the_line_passes_through_the_origin():
    lesson.holds("x_2 = -w_1", PLANE | {"x_2": HEIGHT.subs(b, 0)})
    lesson.asks("06-06s1", "by_hand", b=0)
    pinned, free = (boundary(lesson.seen("by_hand", w1=0.3, b=bias)) for bias in (0, 1))
    assert np.polyfit(*pinned.T, 1)[1] == approx(0, abs=1e-9) != np.polyfit(*free.T, 1)[1]


def test_with_no_second_weight_the_line_is_vertical():
    (across,) = sp.solve(SCORE.subs(w2, 0), x1)
    lesson.holds("x_1 = -b", PLANE | {"x_1": across})
    assert boundary(lesson.seen("by_hand", b=-3, w1=2, w2=0))[:, 0] == approx(1.5)
    lesson.supposes("06-08s2", "$w_2 = 0$")


def test_scaling_theta_keeps_the_line_and_sharpens_the_probabilities():
    plain = lesson.seen("by_hand", "off the origin")
    line = boundary(plain)
    sharp = lesson.asks("06-06s1", "by_hand", "off the origin", scale=2)
    assert boundary(sharp) == approx(line) and sharp["p ="] > plain["p ="] > 0.5
    assert lesson.answer("doubling_theta") == option("doubling_theta", 2)  # it stays
    assert HEIGHT.diff(x1) == -w1 / w2
    distance, origin, theta = lesson.solution("signed_distance"), [1, 0, 0], theta_of(plain)
    assert distance(theta * [2, 1, 1], origin) == 2 * distance(theta, origin)
    lesson.supposes("doubling_theta", "twice")
    lesson.states("doubling_theta", 2 * 0)
    lesson.supposes("06-08s1", 1)
    scores = np.array([-0.1, 0.1])
    assert sigmoid(1000 * scores) == approx([0, 1])
    lesson.states("06-08s1", *sigmoid(1000 * scores).round().astype(int))


def test_w_is_at_right_angles_to_the_line():
    u = sp.Matrix([x1, HEIGHT])
    on_the_line = PLANE | {"u": u, "v": u.subs(x1, t)}
    lesson.holds(r"b + w \cdot u &=", on_the_line)
    assert same(lesson.value(r"b + w \cdot x$", PLANE | {"x": sp.Matrix([x1, x2])}), SCORE)
    across, up = lesson.value("u - v$", on_the_line)
    assert same(up / across, HEIGHT.diff(x1))
    assert lesson.value("(1, 1)$", {}).dot(lesson.value("(1, -1)$", {})) == 0


def test_with_three_features_the_boundary_is_flat():
    theta, X = np.array([-1.0, 2, 3, -4]), features.add_bias(np.eye(3))
    distances = lesson.solution("signed_distance")(theta, X)
    feet = X[:, 1:] - np.outer(distances, theta[1:] / norm(theta))
    assert straight(theta)([*feet, feet.mean(axis=0)]) == approx(0, abs=1e-9)
    lesson.supposes("06-08s4", len(theta) - 1)


@pytest.mark.parametrize("bias", [False, True])
def test_the_learnt_line_its_loss_and_its_ringed_mistakes(bias):
    it, seen = lesson.names, lesson.seen("learn_boundary", bias=bias, step=1)
    X, start = features.add_bias(it.clouds), np.array([0, -1.5, 2])
    theta = start - losses.cross_entropy_gradient(start, X, it.labels) * [bias, 1, 1]
    assert_shows(seen, straight(theta))
    assert_marks(seen, it.clouds, it.labels, ["class 0", "class 1"])
    history = [losses.cross_entropy(each, X, it.labels) for each in (start, theta)]
    assert seen.path[:, 1] == approx(history)
    wrong = (X @ theta > 0) != it.labels
    assert seen.drawn("misclassified") == approx(it.clouds[wrong])
    assert seen.numbers == approx([1, history[1], wrong.sum(), len(X)], abs=0.0005)


def test_without_a_bias_the_loss_levels_off_high():
    it, seen = lesson.names, lesson.seen("learn_boundary")
    near, far = (complex(*it.clouds[it.labels == k].mean(axis=0)) for k in (0, 1))
    assert abs(np.angle(far / near)) < 0.25 and abs(far) > 2 * abs(near)
    best = fit.logistic(it.clouds, it.labels)
    assert seen["loss"] == approx(losses.cross_entropy(best, it.clouds, it.labels), abs=0.001)
    assert seen["loss"] > 0.5 and seen["misclassifies"] > 10
    assert np.linalg.det(boundary(seen)) == approx(0, abs=1e-9)


def test_the_playground_draws_a_fit_with_a_small_penalty():
    it, seen = lesson.names, lesson.seen("playground")
    (penalty,) = lesson.steps(r"\lambda = 0", USUAL)
    X = features.add_bias(it.spots)
    theta = fit.logistic(X, it.sides, lam=float(penalty.right))
    assert_shows(seen, straight(theta))
    assert_marks(seen, it.spots, it.sides, ["circle", "triangle"])
    assert theta_of(seen) == approx(theta, abs=0.05)
    assert seen.numbers[3:] == [np.sum((X @ theta > 0) == it.sides), len(X)]


def test_a_confidently_correct_example_has_almost_no_effect():
    residual = lesson.value("p - y$", {"p": sigmoid(0.7), "y": 1})
    assert losses.cross_entropy_gradient([0.7], [[1]], [1]) == approx([float(residual)])
    start, moved = lesson.seen("playground"), lesson.seen("playground", "far and correct")
    corner = start.drawn("triangle").max(axis=0)
    assert 1 - sigmoid(theta_of(start) @ [1, *corner]) < 0.001
    assert theta_of(moved) == approx(theta_of(start), rel=0.01)
    far = [np.array([1, *corner * k]) for k in (1, 1.2, 1.5)]
    assert falls([sigmoid(-theta_of(start) @ row) * np.linalg.norm(row) for row in far])
    assert lesson.answer("far_point") == option("far_point", 1)  # it hardly moves
    assert losses.squared_error([2], [[1]], [1]) > 0 and sigmoid(1000) <= 1
    lesson.states(
        "far_point", f"{1 - sigmoid(theta_of(start) @ [1, *corner]):.0f}", f"{sigmoid(1000):g}"
    )


def test_a_shorter_move_of_a_near_example_turns_the_boundary_more():
    start = lesson.seen("playground")
    far, near = (lesson.seen("playground", name) for name in ("far and correct", "near and moved"))
    before = start.values["points"].features
    far_move, near_move = (seen.values["points"].features - before for seen in (far, near))
    assert np.linalg.norm(near_move) < np.linalg.norm(far_move)
    (row,) = np.flatnonzero(near_move.any(axis=1))
    score = straight(theta_of(start))
    assert row in lesson.names.near and score(before)[row] > 0 > score(before + near_move)[row]
    assert turn(theta_of(far), theta_of(start)) < 1
    assert turn(theta_of(near), theta_of(start)) > 10


def test_the_nearer_half_of_the_examples_gives_almost_the_same_boundary():
    start, fewer = lesson.seen("playground"), lesson.seen("playground", "near points only")
    spots, theta = start.values["points"].features, theta_of(start)
    nearer_half = np.argsort(abs(straight(theta)(spots)))[: len(spots) // 2]
    assert np.array_equal(fewer.values["points"].features, spots[np.sort(nearer_half)])
    lesson.states("06-16", "half")
    assert theta_of(fewer) / norm(theta_of(fewer)) == approx(theta / norm(theta), rel=0.01)


def test_one_point_far_on_the_wrong_side_turns_the_line_and_lowers_its_confidence():
    start, moved = (theta_of(lesson.seen("playground", name)) for name in (None, "far and wrong"))
    assert turn(moved, start) > 15 and norm(moved) < norm(start) / 3


def test_the_distance_is_the_score_over_the_norm_of_w():
    size = sp.sqrt(ARROW.dot(ARROW))
    lesson.holds(r"\|w\| = \sqrt", PLANE)
    assert same(lesson.value(r"\sqrt{w \cdot w}$", PLANE), size)
    u = sp.Matrix([x1, HEIGHT])
    point = u + t * ARROW / size
    meanings = PLANE | {"u": u, "x": point, "z": b + ARROW.dot(point)}
    lesson.holds("x = u +", meanings)
    lesson.states("06-18s3", r"$b + w \cdot x$")
    lesson.holds(r"z &= b + w \cdot u", meanings)
    assert same(lesson.value(r"z / \|w\|$", meanings), t)


def test_a_unit_vector_points_the_same_way_and_has_norm_1():
    arrow = np.array([3, 4])
    size = np.linalg.norm(arrow)
    across, up = arrow / size
    lesson.supposes("06-18s2", "$(3, 4)$")
    lesson.states(
        "06-18s2", f"{size:g}", f"$({across}, {up})$", f"{np.hypot(across, up):g}", in_order=True
    )


def test_the_exercise_returns_that_distance_with_a_sign():
    theta, X = np.array([-5, 3, 4]), features.add_bias([[3, 4], [0, 0]])
    formula = lesson.value(r"z / \|w\|$", PLANE).subs({w1: 3, w2: 4})
    distances = lesson.solution("signed_distance")(theta, X)
    assert distances.tolist() == [float(formula.subs(z, score)) for score in X @ theta] == [4, -1]
    assert lesson.solution("predict_classes")(theta, X).tolist() == [1, 0]


def test_the_worked_distances_and_margins():
    theta, X, y = np.array([-5, 3, 4]), features.add_bias([[1, 3], [0, 0]]), np.array([1, 0])
    lesson.supposes("06-18w1", r"$\theta = (-5, 3, 4)$", "$(1, 3)$")
    distances = lesson.solution("signed_distance")(theta, X)
    results = [f"{each:g}" for pair in zip(X @ theta, distances) for each in pair]
    lesson.states("06-18w1", rf"$\|w\| = {norm(theta):g}$", *results, in_order=True)
    lesson.supposes("06-18w3", "$(1, 3)$")
    margins = np.where(y == 1, distances, -distances)
    lesson.states("06-18w3", *(f"{each:g}" for each in [*margins, margins.min()]), in_order=True)


def test_the_worked_accuracy():
    lesson.supposes("06-20", "four")
    lesson.supposes("06-21", 45, 50)
    lesson.states("06-21", f"{45 / 50:.0%}", f"{1 - 45 / 50:.0%}", in_order=True)


@pytest.mark.parametrize(("using", "kept"), [("bill length", [0, 1]), ("both", [0, 1, 2])])
def test_the_penguins_their_boundary_and_their_ringed_mistakes(using, kept):
    it, seen, theta = lesson.names, lesson.seen("overlap", using=using), np.zeros(3)
    assert_marks(seen, it.penguins.features, it.penguins.y, it.penguins.class_names[:2])
    X = features.add_bias(it.bills)
    theta[kept] = fit.logistic(X[:, kept], it.chinstrap)
    assert_shows(seen, straight(theta))
    wrong = (X @ theta > 0) != it.chinstrap
    assert seen.drawn("misclassified") == approx(it.bills[wrong])
    assert seen.numbers == approx([wrong.sum(), len(X), 100 - 100 * wrong.mean()], abs=0.05)


def test_depth_is_weak_and_length_is_good():
    seen = lesson.seen("overlap", using="bill depth")
    assert seen.drawn("misclassified") == approx(seen.drawn("Chinstrap"))
    assert shading(seen, lesson.names.bills)[1].max() < 0
    seen = lesson.seen("overlap", using="bill length")
    assert seen["accuracy"] > 90 and np.ptp(boundary(seen)[:, 0]) < 1e-9


def test_a_chinstraps_bill_is_long_for_its_depth():
    it, alone = lesson.names, lesson.seen("overlap", using="bill length")
    both = lesson.seen("overlap", using="both")
    _, by_length, by_depth = fit.logistic(features.add_bias(it.bills), it.chinstrap)
    assert by_depth < 0 < by_length and both["accuracy"] > alone["accuracy"]
    adelies = 1 - it.chinstrap.mean()
    assert lesson.seen("overlap", using="bill depth")["accuracy"] == approx(100 * adelies, abs=0.05)
    lesson.states("06-23", f"{adelies:.1%}", f"{both['accuracy']}%", in_order=True)
    assert numbers(printed("06", "correct.mean()")).tolist() == [both["accuracy"]]
    lesson.states("06-23w1", int(True), int(False), in_order=True)


def test_the_birds_that_remain_sit_among_the_other_species():
    it, wrong = lesson.names, lesson.seen("overlap", using="both").drawn("misclassified")
    assert 0 < len(wrong) < 10
    for bird in wrong:
        itself, *nearest = np.argsort(np.linalg.norm(it.bills - bird, axis=1))[:6]
        assert np.sum(it.chinstrap[nearest] != it.chinstrap[itself]) >= 2


def test_the_lowest_cross_entropy_is_not_the_lowest_error_rate():
    it, fewest = lesson.names, np.inf
    for angle in np.linspace(0, 2 * np.pi, 2000):
        along = it.bills @ [np.cos(angle), np.sin(angle)]
        wrong = (along > along[:, None]) != it.chinstrap  # a row for each place to cut
        fewest = min(fewest, wrong.sum(axis=1).min())
    fitted = lesson.seen("overlap", using="both")["misclassifies"]
    lesson.states("06-23w3", f"{fitted:g}", fewest, in_order=True)


def test_a_line_splits_adelies_from_gentoos():
    it, seen = lesson.names, lesson.asks("06-25", "keep_going", steps=10_000)
    assert seen["misclassifies"] == 0 and seen.values["steps"] == len(it.path) - 1 == 10_000
    for name in ("Adelie", "Gentoo"):
        species = it.penguins.class_names.index(name)
        assert len(seen.drawn(name)) == np.sum(it.penguins.y == species)
    assert lesson.asks("06-25", "keep_going", steps=10)["misclassifies"] > 0
    lesson.states("06-27s1", len(it.gentoo))


def test_the_picture_of_the_long_descent():
    it, seen = lesson.names, lesson.seen("keep_going", steps=100)
    X, y, theta = it.X_easy, it.gentoo, it.path[100]
    assert_shows(seen, straight(theta))
    assert_marks(seen, X[:, 1:], y, ["Adelie", "Gentoo"])
    steps, norms = seen.lines[1][0].T
    assert steps[-1] == 100 and norms == approx([norm(it.path[int(k)]) for k in steps])
    wrong, loss = np.sum((X @ theta > 0) != y), losses.cross_entropy(theta, X, y)
    assert seen.numbers == approx([wrong, loss, norm(theta)], rel=0.01)


def test_on_separable_data_the_weights_grow_for_ever():
    it = lesson.names
    X, y, last = it.X_easy, it.gentoo, it.path[-1]
    assert lesson.answer("perfect_split") == option("perfect_split", 0)  # they grow
    assert rises(list(map(norm, it.path[::100]))) and falls(np.diff(it.w_norms[10:]))
    for row, label in zip(X, y):
        example_losses = [losses.cross_entropy(k * last, [row], [label]) for k in (0.5, 1, 2)]
        assert falls([*example_losses, 0])
    with pytest.warns(fit.SeparationWarning):
        fit.logistic(X, y)
    lesson.supposes("perfect_split", 0.99)
    lesson.states("06-27", f"{losses.cross_entropy(100 * last, X, y):.0f}")
    p = sigmoid(X @ last)
    assert np.median(np.minimum(p, 1 - p)) < 1e-6
    lesson.states("06-27s1", f"{p.min():.0f}", f"{p.max():.0f}")


def test_the_penalty_gives_the_loss_a_minimum():
    it, seen = lesson.names, lesson.seen("rein_in", lam=0.02)
    X, y, theta = it.X_easy, it.gentoo, fit.logistic(it.X_easy, it.gentoo, 0.02)
    penalty = lesson.value(r"\lambda \sum", USUAL | {"w": ARROW, "j": range(2)})
    at = {lam: 0.02, w1: theta[1], w2: theta[2]}
    penalty_gradient = np.array([float(penalty.diff(each).subs(at)) for each in (b, w1, w2)])
    assert losses.cross_entropy_gradient(theta, X, y) == approx(-penalty_gradient, abs=1e-7)
    assert_shows(seen, straight(theta))
    assert seen.lines[1][1][0] == approx([0.02, norm(theta)])
    assert seen["‖w‖ ="] == approx(norm(theta), abs=0.005)
    assert seen["misclassifies"] == np.sum((X @ theta > 0) != y)
    low, high, uncertain = seen.numbers[-3:]
    assert uncertain == np.sum((low < sigmoid(X @ theta)) & (sigmoid(X @ theta) < high))
    lesson.states("06-27s2", low, high, in_order=True)


def test_a_smaller_penalty_gives_larger_weights_and_a_narrower_band():
    shown = [lesson.seen("rein_in", lam=penalty) for penalty in (1, 0.01, 1e-4, 1e-8)]
    assert falls([seen.numbers[-1] for seen in shown])
    penalties, norms = shown[0].lines[1][0].T
    assert rises(penalties) and falls(norms) and falls(-np.diff(norms[:8]))
    for seen in shown:
        assert np.interp(seen["λ ="], penalties, norms) == approx(seen["‖w‖ ="], rel=0.005)


def test_a_few_drags_make_the_playground_separable():
    it, theta = lesson.names, theta_of(lesson.seen("playground"))
    X, y = features.add_bias(it.spots), np.array(it.sides)
    right = (X @ theta > 0) == y
    assert np.sum(~right) == 1
    with pytest.warns(fit.SeparationWarning):
        fit.logistic(X[right], y[right])


def test_the_next_lesson_has_four_points():
    lesson.states("06-31", len(Lesson("07").names.switches))


def test_the_derivation_to_do_finds_the_width_of_the_pale_band():
    low, high = (sp.solve(sigma(z) - sp.Rational(k, 10), z)[0] for k in (1, 9))
    size = sp.sqrt(ARROW.dot(ARROW))
    meanings = {r"z_\text{low}": low, r"z_\text{high}": high, r"\text{width}": (high - low) / size}
    lesson.supposes("06-derive", 0.1, 0.9)
    lesson.holds(r"z_\text{high} &=", PLANE | meanings)
    lesson.states("06-derive", rf"${float(high - low):.1f} / \|w\|$")
    for theta in np.array([[-5, 3, 4], [2, 3, 4], [4, 6, 8]]):
        edges = np.outer(log_odds([0.1, 0.9]) - theta[0], theta[1:]) / norm(theta) ** 2
        assert sigmoid(straight(theta)(edges)) == approx([0.1, 0.9])
        assert np.linalg.norm(edges[1] - edges[0]) == approx(float(high - low) / norm(theta))


def test_the_example_furthest_on_the_wrong_side_pulls_hardest():
    name, scores = "pull_of_four_examples_on_the_bias", [-4, -1, 0, 4]
    slope = sp.log(1 + sp.exp(-z)).diff(z)
    pulls = [abs(float(slope.subs(z, score))) for score in scores]
    assert numbers(lesson.answer(name).replace("−", "-")) == approx([scores[np.argmax(pulls)]])
    lesson.supposes(name, *scores, 1)
    lesson.states(name, *(f"{round(pull, 2):g}" for pull in pulls))


def test_only_one_option_has_the_drawn_boundary_and_sides():
    name = "parameters_of_a_drawn_boundary"
    panels, _ = lesson.picture(name)
    drawn = SimpleNamespace(panels=panels)
    thetas = [numbers(option(name, place).replace("−", "-")) for place in range(4)]
    right, swapped, along, shifted = thetas
    assert lesson.answer(name) == option(name, 0)
    assert_shows(drawn, straight(right))
    assert straight(right)(panels[0].lines[-1].get_xydata()) == approx(0)
    assert swapped == approx(-right) and along[1:] @ right[1:] == 0
    assert shifted[1:] == approx(right[1:]) and shifted[0] == -right[0] / right[2] != right[0]
    lesson.supposes(name, *(f"{value:g}" for value in np.ravel(thetas)))


def test_a_larger_bias_slides_the_boundary_and_favours_class_1():
    assert HEIGHT.diff(x1).diff(b) == 0 != HEIGHT.diff(b) and SCORE.diff(b) > 0
    assert "more points are given class 1" in lesson.answer("raising_only_the_bias")


def test_the_larger_score_can_be_nearer_or_further():
    name, distance = "one_point_and_two_scores", lesson.solution("signed_distance")
    origin = np.array([[1, 0, 0]])
    second = distance(np.array([2, 1, 0]), origin)
    assert distance(np.array([8, 8, 0]), origin) < second < distance(np.array([8, 1, 0]), origin)
    assert "norm" in lesson.answer(name)
    lesson.supposes(name, 8, 2)


def test_overlap_has_a_minimum_and_separation_has_none():
    it = lesson.names
    slope = losses.cross_entropy_gradient(it.theta_bills, it.X_bills, it.chinstrap)
    assert not it.correct.all() and slope == approx(0, abs=1e-6)
    assert falls([losses.cross_entropy(k * it.path[-1], it.X_easy, it.gentoo) for k in (1, 2, 4)])
    answer = lesson.answer("what_logistic_regression_needs_of_its_data")
    assert answer.startswith("Wrong: when the classes are separable")


def test_the_paler_fit_has_the_larger_penalty():
    name = "shading_under_two_penalties"
    panels, _ = lesson.picture(name)
    sizes, pale = [], []
    for panel, strength in zip(panels, (0.1, 0.001)):
        points = np.vstack([line.get_xydata() for line in panel.lines[-2:]])
        X = features.add_bias(points)
        theta = fit.logistic(X, np.repeat([0, 1], len(points) // 2), strength)
        assert_shows(SimpleNamespace(panels=[panel]), straight(theta))
        sizes.append(norm(theta))
        pale.append(np.mean(abs(X @ theta) < log_odds(0.9)))
    assert rises(sizes) and pale[0] > 0.5 and pale[1] < 0.15
    assert lesson.answer(name).startswith("Plot 1: smaller weights")
    lesson.supposes(name, 0, 1, 2, "½")


def test_the_boundary_at_another_threshold():
    name = "boundary_of_a_cautious_classifier"
    c, k, n = sp.symbols("c k n", positive=True)
    (level,) = sp.solve(sigma(z) - c, z)
    (height,) = sp.solve(SCORE - k, x2)
    size = sp.sqrt(ARROW.dot(ARROW))
    moved = SCORE.subs({x1: x1 + t * w1 / size, x2: height + t * w2 / size}, simultaneous=True)
    assert same(moved, lesson.value("k + tn", {"k": k, "t": t, "n": size}))
    (distance,) = sp.solve(k + t * n - z, t)
    assert ARROW.dot(sp.Matrix([1, height.diff(x1)])) == 0
    assert same(height, HEIGHT.subs(b, b - k))
    assert same(lesson.value("k / n", {"k": k, "n": n}), -distance.subs(z, 0))
    lesson.holds(r"p = \sigma(z), \quad", PLANE | {"z": SCORE, "p": sigma(SCORE)})
    lesson.holds(r"k = \log", {"k": level, "c": c})
    lesson.holds(r"x_2 = -\frac{w_1}{w_2}\, x_1 +", PLANE | {"x_2": height, "k": k})
    lesson.holds(r"t = \frac{z - k}", {"t": distance, "z": z, "k": k, "n": n})
    lesson.fills(name, level, height, distance)
    lesson.fills(name, "ln(c/(1-c))", "(k - b - w_1 x_1)/w_2", "(z-k)/n")
    lesson.supposes(name, 0.9)
    lesson.states(name, sp.expand(ARROW.dot(sp.Matrix([x1 - t, height - height.subs(x1, t)]))))


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
