"""What lessons 04 to 07 say."""

import math

import numpy as np
import pytest
from pytest import approx

from lecturelib import features, fit, losses
from lecturelib.activations import log_odds, sigmoid
from lecturelib.descent import gradient_descent

from .test_claims_00_03 import (
    Seen,
    answer,
    each_preset,
    falls,
    lesson,
    presets_of,
    reference,
    rises,
)


def lowest_loss(X, y):
    return losses.cross_entropy(fit.logistic(X, y), X, y)


def students_best():
    return lowest_loss(lesson("05").X_students, lesson("05").passed)


def survey_best():
    return lowest_loss(lesson("05").X_age, lesson("05").ill)


def theta_of(seen):
    return np.array(seen.after("θ")[:3])


def playground_start():
    return theta_of(Seen("06", "playground"))


def turn(theta, other):
    """The angle between two boundaries, in degrees."""
    return abs(np.degrees(np.angle(complex(*theta[1:]) / complex(*other[1:]))))


def solves_xor(seen):
    return seen.after("says")[:4] == approx([0, 1, 1, 0], abs=0.05)


def validation_at(preset):
    return Seen("07", "any_shape", preset)["validation"]


PRESETS = {
    ("04", "straight_line"): {
        "a pass is lost": lambda s: s["wrong"] == 1 and s["crosses"] > 3.5,
        "three are lost": lambda s: s["wrong"] == 3 and s["crosses"] > 4.5,
    },
    ("04", "smooth_step"): {
        "gentle": lambda s: 0 < s["slope"] < 0.15,
        "nearly a step": lambda s: s["slope"] > 1 and s["chance"] > 99,
        "backwards": lambda s: s["slope"] < 0,
    },
    ("04", "tangent"): {
        "steepest": lambda s: s["slope"] == s.lines[1][0][:, 1].max() == 0.25,
        "saturated": lambda s: s["slope"] < 0.003,
    },
    ("05", "each_share"): {
        "no idea": lambda s: s["mean"] == s["largest"] == 0.693,
        "best": lambda s: s["mean"] == approx(students_best(), abs=0.0006),
        "overconfident": lambda s: s["mean"] > math.log(2) and s.numbers[-1] > 50,
    },
    ("07", "try_a_line"): {
        "three right": lambda s: s["gets"] == 3 and s["loss"] > 0.693,
        "lowest loss": lambda s: s["loss"] == 0.693 and "½ everywhere" in s.caption,
    },
    ("05", "one_cost"): {
        "unsure": lambda s: s["p ="] == 0.5,
        "90%": lambda s: s["p ="] == 0.9,
        "99%": lambda s: s["p ="] == 0.99,
        "99.9%": lambda s: s["p ="] == 0.999,
    },
    ("05", "two_losses"): {
        "confidently wrong": lambda s: s["squared"] < 6 and s["cross-entropy"] == 10,
        "unsure": lambda s: s["squared"] == s["cross-entropy"] == 10,
    },
    ("05", "learn_risk"): {
        "creeps": lambda s: falls(s.path[:, 1]) and s["loss"] > survey_best() + 0.1,
        "arrives": lambda s: s["loss"] == approx(survey_best(), abs=0.001),
        "never settles": lambda s: np.ptp(s.path[-6:, 1]) > 0.05 and "risen" in s.caption,
    },
    ("06", "by_hand"): {
        "off the origin": lambda s: theta_of(s).all(),
        "sharper": lambda s: (
            theta_of(s) == approx(3 * theta_of(Seen("06", "by_hand", "off the origin")))
        ),
        "vertical": lambda s: theta_of(s)[2] == 0 != theta_of(s)[1] and "vertical" in s.caption,
        "no weights": lambda s: not theta_of(s).any() and "no boundary" in s.caption,
    },
    ("06", "learn_boundary"): {"with a bias": lambda s: s["with"] <= 2 and s["loss"] < 0.15},
    ("06", "playground"): {
        "far and right": lambda s: theta_of(s) == approx(playground_start(), rel=0.01),
        "far and wrong": lambda s: (
            turn(theta_of(s), playground_start()) > 15
            and np.hypot(*theta_of(s)[1:]) < np.hypot(*playground_start()[1:]) / 3
        ),
        "two on one spot": lambda s: not theta_of(s).any() and "one spot" in s.caption,
    },
    ("06", "rein_in"): {
        "almost none": lambda s: s["length"] > 40 and s["wrong"] == s.numbers[-1] == 0,
        "strong": lambda s: s["length"] < 1 and s.numbers[-1] > 200,
    },
    ("07", "add_features"): {
        "both squares": lambda s: s["loss"] == 0.693,
        "the product": lambda s: s["gets"] == len(lesson("07").lit),
    },
    ("07", "any_shape"): {
        "a ring": lambda s: s.values["shape"] == "rings" and s["validation"] > 90,
        "an S-bend": lambda s: s.values["shape"] == "moons" and s["validation"] > 92,
        "overfits": lambda s: s["training"] >= 97 and s["validation"] < validation_at("a ring") - 4,
        "rescued": lambda s: s["Degree"] == 8 and s["validation"] > validation_at("overfits") + 3,
    },
    ("07", "network"): {
        "too narrow": lambda s: s.values["width"] == 1 and s["loss"] > 0.47,
        "stuck": lambda s: s["loss"] > 0.3 and np.ptp(s.path[-50:, 1]) < 0.01,
        "room to spare": lambda s: s.values["width"] > 2 and solves_xor(s),
    },
}


@each_preset(PRESETS)
def test_a_preset_does_what_its_name_says(number, name, preset):
    seen = Seen(number, name, preset)
    assert PRESETS[number, name][preset](seen), seen


def test_no_preset_is_left_out():
    assert presets_of("04", "05", "06", "07") == {key: set(PRESETS[key]) for key in PRESETS}


def test_04_keen_students_push_the_cut_to_the_right():
    shown = [Seen("04", "straight_line", keen=keen) for keen in (6, 9, 20)]
    assert shown[0]["wrong"] == 0 and rises([s["crosses"] for s in shown])
    assert all(s["predicts"] > 1 for s in shown) and "moves right" in answer("keen_students")


def test_04_the_count_of_mistakes_jumps_only_at_a_student():
    cuts, mistakes = Seen("04", "staircase").lines[1][0].T
    assert cuts[1:][np.diff(mistakes) != 0] == approx(lesson("04").hours, abs=0.011)


@pytest.mark.parametrize(("w", "b"), [(2, -4), (2, -10), (-4, 10)])
def test_04_both_parameters_move_the_midpoint_and_only_w_the_slope(w, b):
    seen = Seen("04", "smooth_step", w=w, b=b)
    xs, ps = next(line for line in seen.lines[0] if len(line) > 100).T
    assert seen["passes"] == approx(xs[abs(ps - 0.5).argmin()], abs=0.02) == -b / w
    assert abs(seen["slope"]) == approx(abs(np.gradient(ps, xs)).max(), rel=0.01)


def test_04_the_textbook_formula_overflows_and_the_safe_one_does_not():
    assert int(np.log(np.finfo(float).max)) == 709
    with pytest.raises(OverflowError):
        math.exp(800)
    scores = np.array([-800.0, -1, 2, 800])
    assert reference("sigmoid")(scores) == approx(sigmoid(scores))


def test_04_odds():
    assert np.exp(log_odds(0.75)) == approx(3) and round(log_odds(0.75), 1) == 1.1
    assert sigmoid(np.log([2, 4, 8])).round(2).tolist() == [0.67, 0.8, 0.89]
    assert "67%" in answer("doubling_the_odds")


def test_04_the_log_odds_of_diabetes_are_straight_only_from_20_to_69():
    it = lesson("04")
    assert len(it.survey.y) == 7828 and np.flatnonzero(it.fitted).tolist() == [2, 3, 4, 5, 6]
    ages, p = it.ages[it.fitted], it.shares[it.fitted]
    straightness = [np.corrcoef(ages, scale)[0, 1] for scale in (p, p / (1 - p), log_odds(p))]
    assert np.argmax(straightness) == 2 and straightness[2] > 0.97
    assert np.polyfit(ages, p, 2)[0] > 0
    gaps = abs(log_odds(it.shares) - it.b_age - it.w_age * it.ages)
    assert gaps[it.fitted].max() < gaps[~it.fitted].min()
    oldest = Seen("04", "three_scales", band=80)
    assert oldest["model"] > 2 * oldest["probability"] and it.shares[8] < it.shares[7]


@pytest.mark.parametrize("z", [-8, -1, 1.5, 6])
def test_04_the_finite_difference_agrees_with_the_slope(z):
    seen = Seen("04", "tangent", z=z)
    assert seen["slope"] == approx(seen["finite difference"], rel=0.005)


def likelihood(chances, y):
    X = log_odds(chances)[:, None]
    return np.exp(-len(y) * losses.cross_entropy([1], X, y))


def test_05_the_likelihoods_worked_by_hand():
    assert likelihood([0.9, 0.7, 0.2], [1, 0, 0]) == approx(0.216)
    bold = [0.99] * 9 + [0.001]
    assert likelihood([0.6] * 10, [1] * 10) == approx(0.006, abs=5e-5)
    assert likelihood(bold, [1] * 10) == approx(0.0009, abs=5e-5)
    assert likelihood(bold[:9], [1] * 9) == approx(0.91, abs=0.005)
    assert answer("confident_mistake").endswith("Asha’s")


def test_05_the_product_underflows_and_p_rounds_to_1():
    q = lesson("05").q
    assert q.min() > 0 == q.prod() and sigmoid(50) == 1
    assert reference("cross_entropy")(np.array([50.0]), np.ones((1, 1)), np.zeros(1)) == 50


def test_05_the_best_and_the_overconfident_make_the_same_two_mistakes():
    it, wrong = lesson("05"), []
    assert (it.hours == lesson("04").hours).all() and (it.passed == lesson("04").passed).all()
    for preset in ("best", "overconfident"):
        seen = Seen("05", "each_share", preset)
        theta = seen.values["w"] * np.array([-seen.values["midpoint"], 1])
        X = features.add_bias(it.hours)
        assert seen["mean"] == approx(losses.cross_entropy(theta, X, it.passed), abs=5e-4)
        assert seen["Likelihood"] == approx(np.exp(-12 * seen["mean"]), rel=0.02)
        wrong.append(it.hours[(X @ theta > 0) != it.passed].tolist())
    assert wrong[0] == wrong[1] and len(wrong[0]) == 2


def test_05_each_extra_9_wins_little_and_risks_another_2_point_3():
    shown = [Seen("05", "one_cost", preset) for preset in ("90%", "99%", "99.9%")]
    assert np.diff([s[", and"] for s in shown]) == approx(2.3, abs=0.015)
    assert np.diff([s["costs"] for s in shown]) == approx(-0.05, abs=0.05)


def test_05_squared_error_ignores_the_example_that_is_most_wrong():
    wrong, unsure = (
        -lesson("05").squared_gradient(log_odds([p]), np.ones((1, 1)), np.ones(1))[0]
        for p in (0.0001, 0.5)
    )
    assert wrong == approx(0.0001, rel=0.001) and unsure == 0.125 > 1000 * wrong
    assert "Hardly" in answer("confidently_wrong")


def test_05_the_two_maps():
    it = lesson("05")
    X, y, start = it.X_students, it.passed, Seen("05", "two_losses").values["start"]
    assert start[1] < -3 and fit.logistic(X, y)[1] > 0
    assert it.entropy_map[77] == approx(losses.cross_entropy(it.plane[77], X, y))
    side = math.isqrt(len(it.plane))
    squared, entropy = (heights.reshape(side, side) for heights in (it.squared_map, it.entropy_map))
    assert squared.max() < 0.5 and np.diff(squared, 2).min() < 0 < np.diff(entropy, 2).min()
    nudged = [np.mean((sigmoid(X @ (start + h)) - y) ** 2) / 2 for h in 1e-6 * np.eye(3, 2)]
    slopes = (np.array(nudged[:2]) - nudged[2]) / 1e-6
    assert it.squared_gradient(np.array(start), X, y) == approx(slopes, rel=1e-4)


def test_05_training_on_the_survey():
    it = lesson("05")
    assert (it.age.min(), it.age.max()) == (20, 69) and survey_best() > 0.3
    leaps = gradient_descent(lambda t: it.my_gradient(t, it.X_age, it.ill), [0, 0], 20, 300)
    assert abs(leaps).max() < 20 and np.ptp(leaps[-10:, 1]) > 1
    theta = fit.logistic(it.X_age, it.ill)
    assert reference("train")(it.X_age, it.ill, 4, 200) == approx(theta)
    p = sigmoid(theta[0] + theta[1] * np.arange(3))
    assert 2 < np.exp(theta[1]) < 2.3 and falls([np.exp(theta[1]), *(p[1:] / p[:-1])])


def test_06_the_worked_example():
    theta, X = np.array([-6, 1, 2]), features.add_bias([[4, 3], [2, 2]])
    assert (X @ theta).tolist() == [4, 0]
    assert reference("predict_classes")(theta, X).tolist() == [1, 0]
    assert reference("boundary_height")(theta, 2) == 2


def test_06_scaling_theta_keeps_the_line_and_doubling_b_moves_it():
    plain, sharp = (Seen("06", "by_hand", preset) for preset in ("off the origin", "sharper"))
    np.testing.assert_allclose(plain.lines[0][0], sharp.lines[0][0])
    assert sharp["p ="] > plain["p ="] > 0.5 and "stays" in answer("doubling_theta")
    distance, origin = reference("signed_distance"), np.array([1, 0, 0])
    assert distance(theta_of(plain) * [2, 1, 1], origin) == 2 * distance(theta_of(plain), origin)


def test_06_without_a_bias_the_loss_levels_off_high():
    it, seen = lesson("06"), Seen("06", "learn_boundary")
    assert seen["loss"] == approx(lowest_loss(it.clouds, it.labels), abs=0.001)
    assert seen["loss"] > 0.5 and seen["with"] > 10
    start = losses.cross_entropy([-1.5, 2], it.clouds, it.labels)
    assert seen.path[0, 1] == approx(start)


def test_06_the_playground_is_one_point_from_separable():
    it = lesson("06")
    X, y = features.add_bias(it.spots), np.array(it.sides)
    theta = fit.logistic(X, y, lam=0.01)
    assert playground_start() == approx(theta, abs=0.05) and "hardly" in answer("far_point")
    right = (X @ theta > 0) == y
    with pytest.warns(fit.SeparationWarning):
        fit.logistic(X[right], y[right])


def test_06_adelie_against_chinstrap():
    it = lesson("06")
    depth, length, both = (Seen("06", "overlap", using=using) for using in it.columns)
    assert depth[":"] == it.chinstrap.sum() and 90 < length["so"] < both["so"] == 97.3
    X = features.add_bias(it.bills)
    assert (X[:, ::2] @ fit.logistic(X[:, ::2], it.chinstrap)).max() < 0
    _, by_length, by_depth = fit.logistic(X, it.chinstrap)
    assert by_depth < 0 < by_length


def test_06_adelie_against_gentoo_has_no_finite_optimum():
    it = lesson("06")
    X, y, last = it.X_easy, it.gentoo, it.path[-1]
    assert ((X @ last > 0) == y).all() and "grow" in answer("perfect_split")
    assert rises(np.hypot(*it.path[::100, 1:].T))
    assert falls([losses.cross_entropy(k * last, X, y) for k in (1, 2, 4)])
    with pytest.warns(fit.SeparationWarning):
        fit.logistic(X, y)
    doubtful = [Seen("06", "rein_in", lam=lam).numbers[-1] for lam in (1, 0.01, 1e-4, 1e-8)]
    assert falls(it.lengths) and falls(doubtful)


def test_07_the_best_line_for_xor_is_a_shrug():
    it = lesson("07")
    X, y = it.X_switches, it.light
    assert sigmoid(X @ fit.logistic(X, y)) == approx(0.5) and "½" in answer("xor_best_line")
    for scale in (0.01, 1, 10):
        theta = scale * np.array([-1, 2, 2])
        assert np.sum((X @ theta > 0) == y) == 3
        assert losses.cross_entropy(theta, X, y) > math.log(2)


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("second", [False, True])
def test_07_only_the_product_matters(first, second):
    assert Seen("07", "add_features", first=first, second=second)["loss"] == 0.693
    assert Seen("07", "add_features", first=first, second=second, product=True)["gets"] == 32
    assert "product" in answer("which_feature")


def test_07_counting_columns():
    it = lesson("07")
    assert (len(it.y_seen), len(it.y_unseen)) == (100, 2000)
    assert features.polynomial(np.ones((1, 2)), 8).size == 44
    assert features.polynomial(np.ones((1, 64)), 3).size == 47_904
    assert reference("quadratic_features")(it.corners) == approx(features.polynomial(it.corners, 2))


@pytest.mark.parametrize(("shape", "needed"), [("rings", 2), ("moons", 3)])
def test_07_the_lowest_degree_that_works(shape, needed):
    low, enough, high = (
        Seen("07", "any_shape", shape=shape, degree=degree) for degree in (needed - 1, needed, 8)
    )
    assert low["validation"] + 5 < enough["validation"] > high["validation"] - 1
    assert high["training"] >= enough["training"]


def test_07_the_cells_back_propagation_is_the_slope_of_the_librarys_loss():
    it = lesson("07")
    W, v, recorded = it.training(3, 1)[5]

    def loss(flat):
        hidden = features.add_bias(sigmoid(it.X_switches @ flat[:9].reshape(3, 3)))
        return losses.cross_entropy(flat[9:], hidden, it.light)

    flat = np.append(W, v)
    slopes = [(loss(flat + h) - loss(flat - h)) / 2e-6 for h in 1e-6 * np.eye(13)]
    assert np.append(*it.gradients(W, v)[:2]) == approx(slopes, abs=1e-7)
    assert recorded == approx(loss(flat))


def test_07_one_neuron_never_learns_xor_and_two_sometimes_do():
    it = lesson("07")
    one, two = ([it.training(width, k)[-1][2] < 0.05 for k in range(1, 7)] for width in (1, 2))
    assert not any(one) and any(two) and not all(two) and solves_xor(Seen("07", "network"))
    either_and_both, first_not_second = np.array([[-5, -15], [10, 10], [10, 10]]), [-5, 10, -10]
    p = reference("forward")(it.X_switches, either_and_both, first_not_second)
    assert p == approx(it.light, abs=0.01)


def test_07_neurons_that_start_alike_get_the_same_gradient():
    slope_W, slope_v, _ = lesson("07").gradients(np.full((3, 2), 0.7), np.array([0.1, 2, 2]))
    assert slope_W.all() and slope_W[:, 0] == approx(slope_W[:, 1])
    assert slope_v[1] == approx(slope_v[2])


def test_07_ten_sigmoids_leave_less_than_a_millionth():
    assert reference("sigmoid_derivative")(np.linspace(-5, 5, 101)).max() ** 10 < 1e-6
