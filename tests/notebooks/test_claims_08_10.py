"""What lessons 08 to 10 say."""

import numpy as np
import pytest
from pytest import approx

from lecturelib import datasets, features, fit, losses, metrics
from lecturelib.activations import log_odds, sigmoid, softmax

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
from .test_claims_04_07 import turn


def reliability(seen):
    """(probability given, share really ill) for each band of the calibration demo."""
    return seen.lines[0][1].T


def honest(seen):
    given, real = reliability(seen)
    return seen["gives"] == approx(seen["truth"], rel=0.1) and abs(given - real).mean() < 0.05


def inflated(seen):
    given, real = reliability(seen)
    return seen["gives"] > 4 * seen["truth"] and all(given > real)


def forms_weigh_the_same(seen):
    _, usual, rare = np.bincount(lesson("08").group)
    return seen.values["weight"] * rare == usual


def chances_at(seen):
    it = lesson("09")
    return np.sort(it.chances[it.hardest[seen.values["rank"] - 1]])


def in_a_row(seen):
    points = seen.values["points"]
    across, up = np.transpose([points.features[points.y == k].mean(axis=0) for k in range(3)])
    return rises(across) and np.ptp(up) < 0.01


PRESETS = {
    ("08", "balance"): {
        "1 in 10": lambda s: s["With"] == 100 and s["finds"] < 50,
        "1 in 100": lambda s: s["With"] == 10 and s["finds"] < 5 and s["model is"] == s["card"],
    },
    ("08", "calibration"): {"inflated": inflated, "repaired": honest},
    ("08", "subgroup"): {
        "both forms count equally": lambda s: forms_weigh_the_same(s) and s["and"] > 80
    },
    ("08", "by_age"): {
        "twenty times": lambda s: s.values["extra"] == 20 and s["over"] == 0,
        "a hundred times": lambda s: (
            s.values["extra"] == 100
            and s["over"] > 7
            and 45 < s["alarms"] < 60
            and s["finds"] < 100
        ),
    },
    ("09", "share_out"): {
        "a tie": lambda s: s.numbers[:3] == [0.333] * 3,
        "a clear winner": lambda s: s.numbers[0] > 0.99,
        "only two in it": lambda s: s.numbers[2] == 0 and s.numbers[0] == s["sigmoid"],
    },
    ("09", "learn_species"): {
        "quick": lambda s: s.path[10, 1] < Seen("09", "learn_species")["loss"],
        "heavy penalty": lambda s: s["loss"] > 0.8 and s["and"] < 81,
        "diverges": lambda s: rises(s.path[::5, 1]) and s["loss"] > 1000,
    },
    ("09", "side_by_side"): {"in a row": in_a_row},
    ("09", "read_digit"): {
        "a close call": lambda s: np.ptp(chances_at(s)[-2:]) < 0.1,
        "the easiest": lambda s: s["meant"] == s["says"] and s["probability"] == 1,
    },
    ("10", "slide_threshold"): {
        "miss nobody": lambda s: s["recall"] == 100 > s["precision"],
        "no false alarms": lambda s: s["precision"] == 100 > s["recall"],
        "no alarms": lambda s: "precision undefined" in s.caption and s["recall"] == 0,
    },
    ("10", "two_means"): {
        "flag everyone": lambda s: (s["recall"], s["mean"], s["F-score"]) == (1, 0.505, 0.02),
        "both alike": lambda s: s["Precision"] == s["recall"] == s["mean"] == s["F-score"],
        "recall matters more": lambda s: s["Precision"] < s["mean"] < s["F-score"] < s["recall"],
    },
    ("10", "two_curves"): {
        "1 in 20": lambda s: s.values["share"] == 1 / 20 and s["precision"] < 25,
        "1 in 100": lambda s: s.values["share"] == 1 / 100 and s["precision"] == approx(5, abs=1),
    },
    ("10", "costs"): {
        "equal costs": lambda s: s["threshold"] == 0.5 and s["costs"] == s["lowest"],
        "a miss is grave": lambda s: s["threshold"] < 0.05 and s.numbers[-1] > 4 * s["costs"],
    },
    ("10", "muddles"): {
        "well-read threes": lambda s: (
            s.numbers == [3, 3, lesson("10").matrix[3, 3]] and lesson("10").recalls[3] > 0.9
        )
    },
}


@each_preset(PRESETS)
def test_a_preset_does_what_its_name_says(number, name, preset):
    seen = Seen(number, name, preset)
    assert PRESETS[number, name][preset](seen), seen


def test_no_preset_is_left_out():
    assert presets_of("08", "09", "10") == {key: set(PRESETS[key]) for key in PRESETS}


def test_08_accuracy_rises_as_the_boundary_slides_into_the_rare_class():
    it, shares = lesson("08"), [0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01]
    thetas = [fit.logistic(*it.patients(share)) for share in shares]
    accuracy, found, _ = zip(*(it.judge(*pair).values() for pair in zip(thetas, shares)))
    assert rises(accuracy) and falls(found) and max(turn(t, it.even_theta) for t in thetas) < 10
    assert answer("rarer_disease") == "Accuracy rises, and we find fewer of the ill"


def test_08_nobody_moves_when_the_balance_changes():
    (X, y), (X_rare, y_rare) = map(lesson("08").patients, (0.5, 0.1))
    assert set(X_rare[y_rare == 1, 1]) < set(X[y == 1, 1])
    assert set(X[y == 0, 1]) < set(X_rare[y_rare == 0, 1])


def test_08_the_cells_scores_agree_with_the_library():
    it = lesson("08")
    y, alarm = it.held_out.y, features.add_bias(it.held_out.features) @ it.even_theta > 0
    expected = (
        metrics.accuracy(y, alarm),
        metrics.recall(y, alarm),
        1 - metrics.recall(1 - y, ~alarm),
    )
    assert tuple(it.judge(it.even_theta, 0.5).values()) == approx(expected)
    assert np.bincount(y).tolist() == [20_000, 20_000]


def test_08_rarity_changes_the_bias_and_leaves_the_weights():
    people = [datasets.rare_disease(share, rows=200_000, seed=2) for share in (0.5, 0.01)]
    even, rare = (fit.logistic(features.add_bias(some.features), some.y) for some in people)
    assert rare - even == approx([log_odds(0.01), 0, 0], abs=0.1)


def test_08_the_weights_for_950_and_50():
    it = lesson("08")
    X, y, weights = it.X_5, it.y_5, reference("class_weights")(it.y_5)
    assert np.bincount(y).tolist() == [950, 50] and weights.round(2).tolist() == [0.53, 10]
    assert weights[1] / weights[0] == approx(19) and it.balanced_weights(y) == approx(weights[y])
    theta, _ = it.remedied("weighted loss", 0.05)
    assert reference("weighted_gradient")(theta, X, y, weights[y]) == approx(0, abs=1e-8)


def test_08_a_balanced_batch_is_half_ill_and_an_ordinary_one_is_not():
    it = lesson("08")
    balanced, ordinary = (
        [it.y_5[rows].sum() for _, rows in it.batch_run(k)] for k in (True, False)
    )
    assert set(balanced) == {10} and np.mean(ordinary) == approx(1, abs=0.4)
    assert it.y_5[it.equal_draw(it.y_5, 100, np.random.default_rng(0))].sum() == 50


@pytest.mark.parametrize("remedy", ["weighted loss", "balanced batches", "moved threshold"])
def test_08_the_three_remedies_make_the_same_trade(remedy):
    it, seen = lesson("08"), Seen("08", "compare", remedy=remedy)
    assert seen["finds"] / seen["people"] == approx(0.8, abs=0.05)
    assert seen["alarms"] > seen["finds"] > 2 * Seen("08", "compare")["finds"]
    theta, threshold = it.remedied(remedy, 0.05)
    X = features.add_bias(it.held_out.features)
    moved = sigmoid(X @ it.remedied("none", 0.05)[0]) > 0.05
    assert np.mean((sigmoid(X @ theta) > threshold) == moved) > 0.97
    expected = honest if remedy == "moved threshold" else inflated
    assert expected(Seen("08", "calibration", remedy=remedy))


def test_08_a_balanced_models_50_per_cent_is_really_5():
    given, real = reliability(Seen("08", "calibration", "inflated"))
    assert np.interp(0.5, given, real) == approx(0.05, abs=0.01)
    assert answer("after_balancing") == "One in 20"
    twice = Seen("08", "calibration", repair=True)
    assert twice["gives"] < twice["truth"] / 5


def test_08_copying_before_splitting_spoils_the_test():
    it = lesson("08")
    assert it.y_5[it.test].mean() == approx(0.5, abs=0.03)
    assert set(it.test[it.y_5[it.test] == 1]) <= set(it.train)


def test_08_the_rare_form_is_ignored_until_it_is_weighted():
    it, seen = lesson("08"), Seen("08", "subgroup")
    assert np.bincount(it.group).tolist() == [400, 380, 20]
    assert seen["finds"] > 90 and seen["and"] < 15
    before, after = (
        fit.logistic(it.X_forms, it.group > 0, example_weights=np.where(it.group == 2, k, 1))
        for k in (1, 19)
    )
    gained = 1 * (it.X_later @ after > 0) - (it.X_later @ before > 0)
    healthy, usual, rare = (gained[it.group_later == k].mean() for k in range(3))
    assert turn(before, after) > 20 and healthy > 0 > usual > -0.1 and rare > 0.6


def test_08_the_survey():
    it = lesson("08")
    y, plain, weighted = it.survey.y, it.plain > 0.5, it.weighted > 0.5
    assert len(y) == 7828 and round(y.mean(), 3) == 0.106
    accuracies = [metrics.accuracy(y, alarm) for alarm in (0 * y, plain, weighted)]
    assert accuracies == approx([0.894, 0.895, 0.736], abs=5e-4)
    assert [metrics.recall(y, k) for k in (plain, weighted)] == approx([0.071, 0.865], abs=5e-4)
    assert [metrics.precision(y, weighted), it.weighted.mean()] == approx([0.27, 0.34], abs=0.005)
    assert np.mean(weighted == (it.plain > 0.106)) == approx(0.996, abs=5e-4)
    assert it.plain.mean() == approx(y.mean())


def test_08_the_weighted_model_alarms_the_old_and_misses_the_children():
    it, seen = lesson("08"), Seen("08", "by_age")
    y, alarm, old = it.survey.y, it.weighted > 0.5, it.age >= 60
    assert seen.after("finds")[:2] == [alarm[old & (y == 1)].sum(), y[old].sum()] == [563, 564]
    assert seen.after("over")[:2] == [alarm[it.children].sum(), it.children.sum()] == [0, 15]
    assert round(alarm[old & (y == 0)].mean(), 2) == 0.99 and answer("the_children") == "None"
    assert round(15 * metrics.recall(y, alarm)) == 13 and it.weighted[it.children].max() < 0.25
    low, high = np.percentile(it.survey.features[(it.age < 18) & (y == 0), 1], [5, 95])
    bmi = it.survey.features[it.children, 1]
    assert np.sum((low < bmi) & (bmi < high)) >= 12


def test_09_one_vs_all_is_separate_fits_whose_answers_do_not_add_up():
    it = lesson("09")
    labels = reference("one_vs_all_labels")(it.y, 3)
    apart = np.column_stack([fit.logistic(it.X, column, lam=0.001) for column in labels.T])
    assert it.separate == approx(sigmoid(it.X @ apart))
    assert it.totals.min() < 0.5 and it.totals.max() > 1.5 and "0 to 3" in answer("three_answers")
    assert metrics.accuracy(it.y, it.separate.argmax(axis=1)) > 0.9


def test_09_scores_of_2_1_and_0():
    scores = np.array([2.0, 1, 0])
    assert [*np.exp(scores), np.exp(scores).sum()] == approx([7.39, 2.72, 1, 11.11], abs=0.005)
    assert softmax(scores).round(2).tolist() == [0.67, 0.24, 0.09]
    assert softmax(scores + 100) == approx(softmax(scores)) and answer("common_shift") == "Nothing"
    assert softmax(100 * scores) == approx([1, 0, 0])
    assert Seen("09", "share_out", shift=4).numbers[:3] == approx(softmax(scores), abs=5e-4)
    assert reference("softmax")(np.array([1000.0, 1001])) == approx(sigmoid([-1, 1]))


def test_09_a_heavy_penalty_squeezes_out_the_rarest_species():
    it = lesson("09")
    path, history = it.training(1, 0.5)
    assert history[0] == approx(np.log(3)) and round(history[0], 1) == 1.1
    best = fit.softmax_regression(it.X, it.y, lam=0.5)
    assert path[-1] == approx(best, abs=0.001)
    assert it.species[np.bincount(it.y).argmin()] == "Chinstrap"
    assert np.sum((it.X @ best).argmax(axis=1) == 1) < 3


def test_09_two_measurements_get_95_point_9_per_cent():
    it = lesson("09")
    predicted = (it.X @ fit.softmax_regression(it.X, it.y)).argmax(axis=1)
    assert metrics.accuracy(it.y, predicted) == approx(0.959, abs=5e-4)


def test_09_four_measurements_and_the_training_digits_are_separable():
    it, birds = lesson("09"), datasets.penguins()
    X_birds = features.add_bias(features.standardise(birds.features))
    assert birds.features.shape[1] == 4
    for X, y in [(X_birds, birds.y), (it.X_digits[it.train], it.digits.y[it.train])]:
        assert ((X @ fit.softmax_regression(X, y, lam=1e-7)).argmax(axis=1) == y).all()


def test_09_one_vs_all_leaves_gaps_and_never_claims_the_middle_class():
    it, start = lesson("09"), Seen("09", "side_by_side")
    assert start["leaves"] > 0 and start["claims"] > 0
    row = Seen("09", "side_by_side", "in a row")
    points = row.values["points"]
    apart = fit.one_vs_all(features.add_bias(points.features), points.y, lam=0.02)
    assert (it.X_ground @ apart)[:, 1].max() < 0
    assert row["largest"] == row["softmax"] == len(points.y)


def test_09_the_digit_reader():
    it = lesson("09")
    assert it.digits.features.shape == (1797, 64) and it.reader.shape == (65, 10)
    assert len(it.test) == 1797 // 4
    zero = it.reader[1:, 0].reshape(8, 8)
    assert zero[3:5, 3:5].max() < 0 and abs(zero[3:5, 3:5]).max() == abs(zero).max()
    costs = [
        losses.softmax_cross_entropy(it.reader, it.X_digits[[row]], it.digits.y[[row]])
        for row in it.test[it.hardest[::20]]
    ]
    assert falls(costs)


def from_counts(tn, fp, fn, tp):
    return np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [tn, fp, fn, tp], axis=1)


def test_10_the_hundred_people_worked_by_hand():
    y, alarm = from_counts(tn=78, fp=12, fn=2, tp=8)
    assert (len(y), y.sum(), alarm.sum()) == (100, 10, 20)
    assert reference("confusion_matrix")(y, alarm, 2).tolist() == [[78, 12], [2, 8]]
    scores = [f(y, alarm) for f in (metrics.accuracy, metrics.precision, metrics.recall)]
    assert scores == approx([86 / 100, 8 / 20, 8 / 10])


def test_10_recall_never_rises_and_precision_goes_either_way():
    it = lesson("10")
    alarms = [it.chance >= cut for cut in it.chance]
    recalls, precisions = (
        np.diff([f(it.truth, alarm) for alarm in alarms])
        for f in (metrics.recall, metrics.precision)
    )
    assert len(alarms) == 16 and recalls.max() == 0 and precisions.min() < 0 < precisions.max()
    assert precisions[it.truth[:-1] == 1].max() <= 0
    assert np.isnan(metrics.precision(it.truth, it.chance > 1))
    assert answer("raising_the_threshold").startswith("Recall")


def test_10_the_lazy_tests():
    y, everyone = from_counts(tn=0, fp=99, fn=0, tp=1)
    assert 1 / metrics.f_score(y, everyone) == approx(50.5) and "0.02" in answer("flag_everyone")
    card = 1 - everyone
    assert (metrics.recall(y, card) + metrics.recall(1 - y, 1 - card)) / 2 == 0.5
    assert metrics.accuracy(y, card) == 0.99


@pytest.mark.parametrize("tn", [0, 1000])
@pytest.mark.parametrize("preset", [None, "recall matters more"])
def test_10_the_demos_f_score_is_the_librarys_whatever_tn_is(preset, tn):
    seen = Seen("10", "two_means", preset, p=0.4, r=0.8)
    expected = metrics.f_score(*from_counts(tn, fp=12, fn=2, tp=8), beta=seen.values["beta"])
    assert seen["F-score"] == approx(expected, abs=5e-4)


def test_10_rarity_moves_only_the_precision_recall_curve():
    even, rare = (Seen("10", "two_curves", preset) for preset in (None, "1 in 100"))
    along = np.linspace(0.1, 0.9, 9)
    (pr, roc), (rare_pr, rare_roc) = (
        [np.interp(along, *panel[0].T) for panel in seen.lines] for seen in (even, rare)
    )
    assert rare_roc == approx(roc, abs=0.07) and (pr - rare_pr).min() > 0.3
    assert rare["Recall"] == approx(even["Recall"], abs=5)
    assert "precision-recall" in answer("which_curve_moves")
    people = datasets.rare_disease(0.5, rows=30_000, seed=1)
    auc = metrics.roc_auc(people.y, people.features @ lesson("10").detector[1:])
    assert even["Area"] == approx(auc, abs=0.005)


def test_10_lesson_08s_two_models_rank_people_equally_well():
    it, earlier = lesson("10"), lesson("08")
    for p, before in [(it.risk, earlier.plain), (it.inflated, earlier.weighted)]:
        np.testing.assert_allclose(p, before, rtol=1e-6)
        wins = np.mean(p[it.ill == 1, None] > p[it.ill == 0])
        assert [metrics.roc_auc(it.ill, p), wins] == approx([0.853] * 2, abs=5e-4)


@pytest.mark.parametrize("c", [1, 2, 5, 10, 20])
def test_10_the_formula_lands_close_to_the_lowest_cost(c):
    it, seen = lesson("10"), Seen("10", "costs", c=c)
    (_, fp), (fn, _) = metrics.confusion_matrix(it.ill, it.risk > 1 / (1 + c))
    assert seen["costs"] == approx(100 * (c * fn + fp) / len(it.ill), rel=0.01)
    assert seen["costs"] < 1.05 * seen["lowest"]


def test_10_the_digits_macro_averages():
    it = lesson("10")
    np.testing.assert_allclose(it.reader, lesson("09").reader)
    for own, f in [(it.recalls, metrics.recall), (it.precisions, metrics.precision)]:
        assert own == approx([f(it.meant == k, it.read == k) for k in range(10)])
    assert it.recalls.mean() == approx(metrics.accuracy(it.meant, it.read), abs=0.002)
    assert np.ptp(np.bincount(it.meant)) <= 3
    meant, read, count = Seen("10", "muddles").numbers
    assert meant != read and count == np.sum((it.meant == meant) & (it.read == read)) > 1
