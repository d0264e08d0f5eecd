import re

import numpy as np
import pytest
import sympy as sp
from matplotlib.collections import QuadMesh
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from lecturelib import datasets, features, fit, losses, metrics, plots
from lecturelib.activations import sigmoid, softmax
from lecturelib.descent import gradient_descent

from ..course import printed
from ..exercises.oracles import design, numbers, oracle, read
from .latex import same
from .lesson import Lesson
from .pictures import bars, darkness, images, owners, scores, written_at
from .seen import falls, rises
from .symbols import SOME_X, SOME_Y, USUAL, N, X, b, gradient, in_numbers, sigma, t, w, x

lesson = Lesson("09")

K = 3
Z = sp.Matrix(sp.symbols("z:3", real=True))
TABLE = sp.Matrix(3, K, sp.symbols("theta:3:3", real=True))
SOME_TABLE = np.sin(np.arange(9.0)).reshape(3, K)
CLASSES = {"z": Z, "K": K, "k'": range(K), "c": t}


def shares(scores):
    return sp.Matrix([sp.exp(score) / sum(map(sp.exp, scores)) for score in scores])


def written(values):
    return [f"{round(value, 2):g}" for value in values]


def in_a_row(seen):
    across, up = np.transpose([seen.drawn(name).mean(axis=0) for name in lesson.names.shapes])
    return rises(across) and np.ptp(up) < 0.01


def one_circle_has_strayed(seen):
    """One circle has moved a long way, and the areas in the caption have changed."""
    circles, start = seen.drawn("circle"), lesson.seen("side_by_side")
    moves = np.linalg.norm(circles - start.drawn("circle"), axis=1)
    return (
        np.count_nonzero(moves) == 1 and moves.max() > 3 and seen.numbers[:2] != start.numbers[:2]
    )


@oracle
def softmax_by_hand(question):
    return softmax(read(question, "$@$"))


@oracle
def one_examples_cost(question):
    """The biases alone give these probabilities."""
    theta = np.array([np.log(read(question, "$@$")), np.zeros(3)])
    given = theta, design(read(question, "$x = #$")), np.array([read(question, "$#$")], int)
    return losses.softmax_cross_entropy(*given), *losses.softmax_cross_entropy_gradient(*given)[1]


@oracle
def count_the_parameters(question):
    side, classes = map(int, numbers(question))
    return design(*np.zeros((side, side)).flat).size * classes


def test_each_preset_does_what_its_name_says():
    usual_loss = lesson.seen("learn_species")["loss"]
    lesson.check_presets(
        {
            "share_out": {
                "a tie": lambda s: s.numbers[:3] == [0.333] * 3,
                "a clear winner": lambda s: s.numbers[0] > 0.99,
                "two classes": lambda s: s.numbers[2] == 0 and s.numbers[0] == s["sigmoid"],
            },
            "learn_species": {
                "quick": lambda s: s.path[10, 1] < usual_loss,
                "heavy penalty": lambda s: s["loss"] > 0.8 and s["accuracy"] < 81,
                "diverges": lambda s: rises(s.path[::5, 1]) and s["loss"] > 1000,
            },
            "side_by_side": {
                "a stray circle": one_circle_has_strayed,
                "in a row": in_a_row,
                "crowded middle": lambda s: (
                    in_a_row(s) and np.mean(s.values["points"].y == 1) > 0.5
                ),
            },
            "read_digit": {
                "a close call": lambda s: np.ptp(sorted(bars(s.panels[1]).values())[-2:]) < 0.1,
                "the easiest": lambda s: s["true class"] == s["predicts"] and s["probability"] == 1,
            },
        }
    )


def test_the_classes_and_their_indicators():
    it, labels = lesson.names, lesson.solution("one_vs_all_labels")
    assert (len(it.species), len(it.digits.class_names)) == (3, 10)
    gentoo = it.species.index("Gentoo")
    row = tuple(labels(np.array([gentoo]), 3)[0].tolist())
    assert labels(it.y, 3).shape == (len(it.y), 3)
    shape = lesson.value("(d + 1, K)$", {"d": it.penguins.features.shape[1], "K": 3})
    assert tuple(shape) == fit.one_vs_all(it.X, it.y, lam=0.001).shape
    lesson.states("09-00", len(it.species), len(it.digits.class_names), in_order=True)
    lesson.states("09-01w1", len(it.species))
    lesson.supposes("09-00w1", "three")
    assert lesson.value("K - 1$", {"K": len(it.species)}) == it.y.max()
    for passage in ("09-00w1", "09-04s1"):
        lesson.states(passage, it.y.min())
    lesson.states("09-04", gentoo, f"${row}$", in_order=True)


def test_one_vs_rest_is_separate_fits_whose_probabilities_do_not_add_up():
    it = lesson.names
    labels = lesson.solution("one_vs_all_labels")(it.y, 3)
    apart = np.column_stack([fit.logistic(it.X, column, lam=0.001) for column in labels.T])
    assert it.p_ovr == approx(sigmoid(it.X @ apart))
    assert metrics.accuracy(it.y, it.p_ovr.argmax(axis=1)) > 0.9
    assert it.totals.min() < 0.5 and it.totals.max() > 1.5
    assert {0, 2} <= set(np.sum(it.p_ovr > 0.5, axis=1))
    assert numbers(lesson.answer("three_answers")).tolist() == [0, len(it.species)]
    lesson.states("three_answers", 0, len(it.species))
    for passage in ("three_answers", "09-01", "09-09", "09-36"):
        lesson.supposes(passage, 1)  # what the probabilities of exclusive classes must add up to


def test_scores_of_2_1_and_0():
    start = np.array(list(bars(lesson.seen("share_out").panels[0]).values()))
    worked = [*start, *np.exp(start), np.exp(start).sum(), *softmax(start)]
    lesson.states("09-09s1", *written(worked), in_order=True)
    lesson.supposes("common_shift", 100, "three")
    lesson.states("common_shift", *written([*start, *start + 100]), in_order=True)
    assert softmax(start + 100) == approx(softmax(start))
    assert lesson.answer("common_shift") == "Nothing"
    assert softmax(100 * start) == approx([1, 0, 0])
    lesson.states("09-14", *written([*start, start.max(), start.argmax()]), in_order=True)
    lesson.states("09-14", r"$\hat y = \operatorname{argmax}_k\, z_k$")
    assert softmax(start).argmax() == start.argmax()
    first, _, last = (rf"$-\log {p:.2f} \approx {-np.log(p):.1f}$" for p in softmax(start))
    lesson.states("09-16w2", *written(softmax(start)), first, last, in_order=True)


@pytest.mark.parametrize("k", range(K))
def test_the_formula_is_the_librarys_softmax(k):
    some = np.array([0.3, -1.2, 2])
    lesson.holds(r"p_k = \frac{e^{z_k}}", {"z": some, "K": K, "k": k, "p": softmax(some)})
    assert lesson.solution("softmax")(some) == approx(softmax(some))
    lesson.states("09-10", f"{softmax(some).sum():g}")


def test_raising_one_score_lowers_the_other_probabilities():
    before, seen = lesson.seen("share_out").numbers, lesson.seen("share_out", z1=3.5, shift=1)
    drawn_scores, drawn = (list(bars(panel).values()) for panel in seen.panels)
    assert drawn_scores == [3, 4.5, 1] and drawn == approx(softmax(drawn_scores))
    assert seen.numbers[:3] == approx(drawn, abs=5e-4)
    assert np.sign(np.subtract(drawn, before[:3])).tolist() == [-1, 1, -1]
    assert np.argmax(drawn) == np.argmax(drawn_scores)


def test_with_two_classes_softmax_is_the_sigmoid():
    assert softmax([0.4, 1.7]) == approx(sigmoid([-1.3, 1.3]))
    assert same(shares(Z[:2])[1], sigma(Z[1] - Z[0]))
    lesson.supposes("09-14w1", "$K = 2$")
    lesson.holds("p_1 &=", {"z": Z, "p": shares(Z[:2]), r"\sigma": sigma})


def test_a_common_shift_does_nothing():
    assert lesson.seen("share_out", shift=4).caption == lesson.seen("share_out").caption
    for k in range(K):
        shifted, cancelled = lesson.steps(r"\frac{e^{z_k + c}}", CLASSES | {"k": k})
        assert shifted.relation == cancelled.relation == "="
        assert same(shares(Z)[k], shifted.left, shifted.right, cancelled.right)


def test_subtracting_the_largest_score_avoids_overflow():
    large = np.array([1000.0, 1001])
    with np.errstate(over="ignore"):
        assert np.isinf(np.exp(large)).all()
    assert lesson.solution("softmax")(large) == approx(sigmoid([-1, 1]))
    lesson.supposes("09-14s2", *written(large))
    shifted = large - large.max()
    lesson.states(
        "09-14s2", r"$\infty / \infty$", *written([*shifted, np.exp(shifted.max())]), in_order=True
    )


@pytest.mark.parametrize("true", range(K))
def test_an_examples_loss_and_its_derivatives(true):
    def loss(scores):
        return -sp.log(shares(scores)[true])

    indicators = [int(k == true) for k in range(K)]
    meanings = CLASSES | {r"\ell": loss(Z), "p": shares(Z), "y": true, "Y": indicators}
    lesson.holds(r"\ell &= -\log p_y", meanings)
    assert same(lesson.value(r"-\log p_y$", meanings), loss(Z))
    lesson.holds(r"\ell = -z_y", meanings)
    lesson.holds(r"\ell = -\sum_k", meanings | {"k": range(K)})
    lesson.states("09-16w2", max(indicators), min(indicators))
    first_term = lesson.value("-z_y$", meanings)
    lesson.states("09-16w3", *(first_term.diff(Z[k]) for k in (true, true - 1)), in_order=True)
    row = X[0, :]
    weighted = (row * TABLE).T
    for j, k in [(0, 0), (1, 2), (2, 1)]:
        slope = loss(Z + weighted).diff(TABLE[j, k]).subs(dict.fromkeys(TABLE, 0))
        here = meanings | {"j": j, "k": k, "x": row}
        here[r"\frac{\partial \ell}{\partial \theta_{jk}}"] = slope
        lesson.holds(r"\frac{\partial \ell}{\partial z_k}", here)
        assert lesson.value("-Y_k$", here) == (-Z[true]).diff(Z[k])
        assert same(lesson.value("p_k - Y_k$", here), loss(Z).diff(Z[k]))
        lesson.holds("z_k =", {"z": weighted, r"\theta": TABLE, "x": row, "j": range(3), "k": k})
        assert weighted[k].diff(TABLE[j, k]) == row[j]


def test_the_gradient_as_a_matrix():
    P = sp.Matrix([shares(X[i, :] * TABLE).T for i in range(N)])
    loss = sum(-sp.log(P[i, k]) for i, k in enumerate(SOME_Y)) / N
    slopes = gradient(loss, TABLE)
    meanings = USUAL | {"X": X, "P": P, "y": SOME_Y, "Y": sp.eye(K)[SOME_Y.tolist(), :]}
    lesson.holds(r"L = -\frac1N", meanings | {"L": loss, r"\nabla L": slopes})
    assert same(lesson.value(r"X^\top (P - Y) / N$", meanings), slopes)
    gap = P - meanings["Y"]
    tables = {"(P - Y)": gap, r"(X^\top)": X.T, r"[X^\top (P - Y)]": X.T * gap}
    here = meanings | tables | {"L": loss, r"\theta": TABLE, "j": 1, "k": 2}
    lesson.holds(r"\frac{\partial L}{\partial \theta_{jk}}", here)
    assert (X.T * gap).shape == TABLE.shape
    given = SOME_TABLE, SOME_X, SOME_Y
    assert losses.softmax_cross_entropy(*given) == in_numbers(loss, TABLE, SOME_TABLE)
    expected = in_numbers(slopes, TABLE, SOME_TABLE)
    assert losses.softmax_cross_entropy_gradient(*given) == expected
    assert lesson.solution("softmax_cross_entropy_gradient")(*given) == expected


def test_an_example_pushes_its_own_score_up():
    step = -losses.softmax_cross_entropy_gradient(SOME_TABLE, SOME_X[:1], [1])
    assert np.sign(SOME_X[0] @ step).tolist() == [-1, 1, -1]


def test_the_loss_is_convex():
    it, rng = lesson.names, np.random.default_rng(0)
    for one, other in rng.normal(0, 3, size=(20, 2, 3, K)):
        thetas = one, other, (one + other) / 2
        *ends, middle = (losses.softmax_cross_entropy(theta, it.X, it.y) for theta in thetas)
        assert middle <= np.mean(ends)


def test_one_column_of_theta_is_redundant():
    fixed = SOME_TABLE - SOME_TABLE[:, :1]
    assert softmax(SOME_X @ fixed) == approx(softmax(SOME_X @ SOME_TABLE))


def test_a_library_normalises_the_one_vs_rest_probabilities():
    rows, y = lesson.names.X[:, 1:], lesson.names.y
    model = OneVsRestClassifier(LogisticRegression()).fit(rows, y)
    apart = sigmoid(model.decision_function(rows))
    assert model.predict_proba(rows) == approx(apart / apart.sum(axis=1, keepdims=True))


def test_a_finite_difference_agrees_with_the_formula():
    nudged, derived = re.findall(r"-?\d\.\d+", printed("09", "finite difference"))
    assert float(nudged) == float(derived) != 0


def test_each_colour_is_where_its_class_has_the_top_score():
    it, seen = lesson.names, lesson.seen("learn_species")
    theta = it.training(it.my_gradient, seen.values["rate"], seen.values["lam"])[0][-1]
    spots = np.array([[-2, -1], [1.5, -1.5], [0.5, 2]])
    assert scores(theta, spots).argmax(axis=1).tolist() == [0, 1, 2]
    assert [owners(seen.panels[0], spot) for spot in spots] == [[0], [1], [2]]
    for k, name in enumerate(it.species):
        assert np.array_equal(seen.drawn(name), it.X[it.y == k, 1:])
    for border in seen.lines[0][:K]:
        _, second, first = np.sort(scores(theta, border[~np.isnan(border[:, 0])])).T
        assert np.median(first - second) < 1e-9
    right = metrics.accuracy(it.y, (it.X @ theta).argmax(axis=1))
    assert seen["accuracy"] == approx(100 * right, abs=0.05)
    assert falls(seen.path[:, 1]) and seen["loss"] == approx(seen.path[-1, 1], abs=5e-4)


def test_the_loss_starts_at_log_3():
    start = lesson.seen("learn_species").path[0, 1]
    assert start == approx(np.log(3))
    lesson.states("09-24", K, rf"$-\log \frac1{K} \approx {start:.1f}$")


def test_a_heavy_penalty_squeezes_out_the_rarest_species():
    it = lesson.names
    best, rarest = fit.softmax_regression(it.X, it.y, lam=0.5), np.bincount(it.y).argmin()
    assert it.training(it.my_gradient, 1, 0.5)[0][-1] == approx(best, abs=0.001)
    assert np.sum((it.X @ best).argmax(axis=1) == rarest) < 3
    assert it.species[rarest] == "Chinstrap"
    seen = lesson.asks("09-22s1", "learn_species", lam=0.5)
    assert not any(rarest in owners(seen.panels[0], bird) for bird in it.X[it.y == rarest, 1:][:10])


def test_it_is_the_penalty_that_lets_a_large_rate_explode():
    it = lesson.names
    without, with_penalty = (max(it.training(it.my_gradient, 10, lam)[1]) for lam in (0, 0.1))
    assert without < 2 and with_penalty > 1000
    residuals = softmax(it.X @ (1000 * SOME_TABLE)) - np.eye(K)[it.y]
    lesson.states("09-24s1", "$P - Y$", f"{abs(residuals).max():g}")


def test_two_measurements_leave_a_few_birds_wrong():
    it = lesson.names
    assert losses.softmax_cross_entropy_gradient(it.theta, it.X, it.y) == approx(0, abs=1e-8)
    assert metrics.accuracy(it.y, (it.X @ it.theta).argmax(axis=1)) == approx(0.959, abs=5e-4)


def test_four_measurements_and_the_training_digits_are_separable():
    it, birds = lesson.names, datasets.penguins()
    X_birds = features.add_bias(features.standardise(birds.features))
    lesson.states("09-26", birds.features.shape[1])
    for rows, y in [(X_birds, birds.y), (it.X_digits[it.train], it.digits.y[it.train])]:
        assert np.array_equal((rows @ fit.softmax_regression(rows, y, 1e-7)).argmax(axis=1), y)


def test_one_vs_rest_leaves_gaps_and_overlaps_and_softmax_does_not():
    seen = lesson.seen("side_by_side")
    points, spots = seen.values["points"], plots.grid((0.1, 9.9), (0.1, 7.9), 20)
    rows = features.add_bias(points.features)
    apart, together = (f(rows, points.y, 0.02) for f in (fit.one_vs_all, fit.softmax_regression))
    claims, wins = ([owners(panel, spot) for spot in spots] for panel in seen.panels)
    assert claims == [np.flatnonzero(row > 0.5).tolist() for row in sigmoid(scores(apart, spots))]
    counts = np.array([len(claim) for claim in claims])
    assert set(counts) == {0, 1, 2}
    assert seen.numbers[0] == approx(100 * np.mean(counts == 0), abs=2)
    assert seen.numbers[1] == approx(100 * np.mean(counts > 1), abs=2)
    assert wins == scores(together, spots).argmax(axis=1)[:, None].tolist()
    lesson.supposes("09-28", "½")


def test_in_this_row_the_middle_class_is_never_predicted_positive():
    seen = lesson.seen("side_by_side", "in a row")
    claims = [owners(seen.panels[0], spot) for spot in plots.grid((0.1, 9.9), (0.1, 7.9), 20)]
    assert set().union(*claims) == {0, 2}
    # The argmax gets the middle class right, so the other models are lower still there.
    assert seen["one-vs-rest"] == seen["softmax"] == len(seen.values["points"].y)


def test_a_crowded_middle_class_claims_everywhere():
    seen = lesson.seen("side_by_side", "crowded middle")
    assert all(1 in owners(seen.panels[0], spot) for spot in plots.grid((0.1, 9.9), (0.1, 7.9), 20))
    neighbour, middle, other = np.bincount(seen.values["points"].y)
    lesson.states("09-30s2", middle, neighbour, other)


@pytest.mark.parametrize(("middle", "share"), [(5, 1 / 3), (20, 2 / 3)])
def test_the_middle_class_s_model_gives_everyone_its_share(middle, share):
    points = lesson.seen("side_by_side", "in a row").values["points"]
    rows = np.repeat(range(15), np.where(points.y == 1, middle // 5, 1))
    X_points = features.add_bias(points.features[rows])
    theta = fit.one_vs_all(X_points, points.y[rows], 0.02)
    assert sigmoid(X_points @ theta[:, 1]) == approx(share, abs=0.005)
    lesson.states("09-30", {1 / 3: "third"}[np.mean(points.y == 1)])


def test_the_table_of_the_lowest_and_highest_totals():
    it, (head, *rows) = lesson.names, printed("09", "totals.argmin()").splitlines()
    assert head.split(" | ") == ["bird", *it.species, "total"]
    for row, total in zip(rows, [it.totals.min(), it.totals.max()], strict=True):
        bird, *figures = row.split(" | ")
        assert list(map(float, figures)) == approx([*it.p_ovr[int(bird)], total], abs=0.005)


def test_the_digits_and_the_size_of_theta():
    it = lesson.names
    (count, pixels), (rows, columns) = it.digits.features.shape, it.theta_digits.shape
    assert len(it.test) == count // 4 and not set(it.test) & set(it.train)
    side = f"{pixels**0.5:g}"
    lesson.states("09-30s3", columns, count, side, side, rows, pixels, columns, in_order=True)
    lesson.supposes("09-30s3", "quarter")


def test_the_templates_are_brown_for_and_blue_against():
    weights, (panel,) = lesson.names.theta_digits[1:].T, lesson.seen("templates").panels
    red, _, blue = np.moveaxis(images(panel), 2, 0)
    clear = abs(weights) > 1e-6
    assert np.array_equal(np.sign(red - blue)[clear], np.sign(weights)[clear])
    corners = [mesh.get_coordinates()[-1, 0] for mesh in panel.findobj(QuadMesh)]
    minuses = written_at(panel, "−")
    for digit, (left, top) in enumerate(corners):
        assert written_at(panel, str(digit)) == [approx((left + 4, top + 1), abs=0.5)]
        for pixel, marked in [(weights[digit].argmin(), True), (weights[digit].argmax(), False)]:
            assert ((left + pixel % 8 + 0.5, top - pixel // 8 - 0.5) in minuses) == marked


def test_the_best_evidence_for_a_0_is_an_empty_middle():
    zero = lesson.names.theta_digits[1:, 0].reshape(8, 8)
    middle = zero[3:5, 3:5]
    assert middle.max() < 0 and abs(middle).max() == abs(zero).max()
    assert lesson.seen("templates").numbers[-1] == approx(middle.mean(), abs=0.005)


def test_the_hardest_digits_come_first():
    it = lesson.names
    example_losses = [
        losses.softmax_cross_entropy(it.theta_digits, it.X_digits[[row]], it.digits.y[[row]])
        for row in it.test[it.hardest[::20]]
    ]
    assert falls(example_losses)
    seen, row = lesson.seen("read_digit"), it.test[it.hardest[0]]
    chances = softmax(it.X_digits[row] @ it.theta_digits)
    assert darkness(*images(seen.panels[0])) == approx(it.digits.features[row])
    assert list(bars(seen.panels[1]).values()) == approx(chances)
    assert seen.numbers == approx([it.digits.y[row], chances.argmax(), chances.max()], abs=0.005)


def test_the_derivative_of_a_softmax_probability():
    total, p = sum(map(sp.exp, Z)), shares(Z)
    meanings = CLASSES | {"S": total, "p": p, "k": 1}
    assert same(lesson.value(r"\sum_{k'} e^{z_{k'}}$", meanings), total)
    lesson.holds(r"\frac{\partial S}{\partial z_k}", meanings)
    assert same(lesson.value(r"p\,(1 - p)$", {"p": sigma(t)}), sigma(t).diff(t))
    assert sp.solve((t * (1 - t)).diff(t)) == [sp.Rational(1, 2)]
    assert softmax(np.log([5, 2, 3]))[0] == approx(0.5)
    lesson.states("09-derive", "½")


def test_doubling_the_scores_sharpens_the_same_prediction():
    some = np.random.default_rng(0).normal(0, 2, size=(200, K))
    before, after = softmax(some), softmax(2 * some)
    assert np.array_equal(before.argmax(axis=1), after.argmax(axis=1))
    assert all(after.max(axis=1) > before.max(axis=1))
    assert all(after.min(axis=1) < before.min(axis=1))
    assert "its probability goes up" in lesson.answer("softmax_scores_doubled")


def test_only_one_colouring_has_straight_borders_and_no_gaps():
    panels, _ = lesson.picture("which_colouring_is_softmax")
    spots = plots.grid((-3.9, 3.9), (-3.4, 3.4), 14)

    def is_shared_out(panel):
        return all(len(owners(panel, spot)) == 1 for spot in spots)

    def share_of_bends(panel):
        """How much of the last class's border turns, from one point on it to the next."""
        across, up = np.diff(panel.lines[-1].get_xydata(), axis=0).T
        turns = abs(np.diff(np.arctan2(up, across)))
        return np.mean(turns[~np.isnan(turns)] > 0.001)

    assert [is_shared_out(panel) for panel in panels] == [True, True, False]
    assert share_of_bends(panels[0]) > 0.5 and share_of_bends(panels[1]) < 0.1
    assert {len(owners(panels[2], spot)) for spot in spots} == {0, 1, 2}
    assert lesson.answer("which_colouring_is_softmax") == f"{panels[1].get_title()} alone"
    lesson.states("which_colouring_is_softmax", *(panel.get_title()[-1] for panel in panels))


def test_a_right_and_a_wrong_prediction_can_have_the_same_loss():
    panels, _ = lesson.picture("two_models_and_a_cat")
    models = [bars(panel) for panel in panels]
    assert [max(model, key=model.get) for model in models] == ["cat", "dog"]
    first, second = (
        losses.softmax_cross_entropy(np.log([list(model.values())]), np.ones((1, 1)), [0])
        for model in models
    )
    assert first == approx(second) and "are equal" in lesson.answer("two_models_and_a_cat")
    lesson.states("two_models_and_a_cat", *(panel.get_title()[-1] for panel in panels))


def test_a_step_pushes_the_strongest_rival_down_the_most():
    p, row = [0.5, 0.4, 0.1], np.array([[1, -2.0]])
    theta = np.array([np.log(p), np.zeros(K)])
    slopes = losses.softmax_cross_entropy_gradient(theta, row, [0])
    cat, dog, fox = -row[0] @ slopes
    assert dog < fox < 0 < cat
    assert "dog's falls by more" in lesson.answer("softmax_step_on_one_example")
    lesson.states("softmax_step_on_one_example", *written([*p, *slopes[0]]), in_order=True)


def test_only_separate_sigmoids_can_make_two_topics_likely():
    confident = np.array([5.0, 5, -5])
    apart = sigmoid(confident)
    assert apart[:2].min() > 0.99
    for shared in (softmax(confident), softmax([*confident, -5]), apart / apart.sum()):
        assert shared[:2].min() < 0.5
    assert re.search("sigmoid.*left", lesson.answer("tagging_news_articles"))


def test_training_goes_on_after_the_last_mistake():
    rows, y = features.add_bias([-2.0, 0, 2]), np.arange(K)
    path = gradient_descent(
        lambda theta: losses.softmax_cross_entropy_gradient(theta, rows, y),
        np.zeros((2, K)),
        0.3,
        1000,
    )[100::100]
    assert np.array_equal((rows @ path[0]).argmax(axis=1), y)
    assert falls([losses.softmax_cross_entropy(theta, rows, y) for theta in path])
    assert rises([np.linalg.norm(theta[1:]) for theta in path])
    assert losses.softmax_cross_entropy(100 * path[0], rows, y) == approx(0, abs=1e-9)
    assert "grow without limit" in lesson.answer("softmax_after_the_last_mistake")


def test_the_derivation_with_a_temperature():
    name, T = "softmax_with_a_temperature", sp.Symbol("T", positive=True)
    total, p = sum(map(sp.exp, Z / T)), shares(Z / T)
    loss, score = -sp.log(p[0]), b + w * x
    for_the_weight = loss.subs(Z[1], score).diff(w).subs(score, Z[1])
    lesson.fills(name, total.diff(Z[0]), loss.diff(Z[0]), for_the_weight)
    lesson.fills(name, "e^(z_0/T)/T", "(p_0 - 1)/T", "p1 x / T")
    lesson.fills(name, "p0 S/T", "-(p1 + p2)/T", "x exp((b + wx)/T) / (TS)")
    meanings = {"z": Z, "T": T, "S": total, "p": p, "k": 1, "x": x, r"\ell": loss}
    meanings[r"\frac{\partial \ell}{\partial w}"] = for_the_weight
    for beginning in [
        r"p_k = \frac{e^{z_k / T}}",
        "S = e^",
        r"\ell = -\log p_0",
        r"\ell = -\frac{z_0}",
        r"\frac{\partial S}{\partial z_0}",
        r"\frac{\partial \ell}{\partial z_0}",
        r"\frac{\partial \ell}{\partial w}",
    ]:
        lesson.holds(beginning, meanings)
    assert same(p.subs(T, 1), shares(Z))
    lesson.states(name, "$T = 1$", len(Z))
    asked = r"$\partial S / \partial z_0$", r"$\partial \ell / \partial z_0$"
    lesson.supposes(name, *asked, r"$\partial \ell / \partial w$", "$z_1 = b + w x$")


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
