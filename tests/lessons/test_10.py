import numpy as np
import pytest
import sympy as sp
from pytest import approx
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from lecturelib import datasets, metrics
from lecturelib.activations import sigmoid

from ..course import printed
from ..exercises.oracles import numbers, oracle, outcomes, read, row
from .latex import same
from .lesson import Lesson
from .pictures import darkness, images, scores, shows_matrix, written_at
from .symbols import p

lesson = Lesson("10")


@oracle
def counts_at_a_threshold(question):
    predicted = row(question, "$p$") > read(question, "$#$")
    (tn, fp), (fn, tp) = metrics.confusion_matrix(row(question, "$y$").astype(int), predicted)
    return tp, fp, fn, tn


@oracle
def precision_recall_and_f(question):
    tp, fn, fp, tn = numbers(question)
    given = outcomes(tp, fp, fn, tn)
    return metrics.precision(*given), metrics.recall(*given), metrics.f_score(*given)


@oracle
def auc_by_pairs(question):
    ill, healthy = map(numbers, question.split("healthy"))
    return metrics.roc_auc(np.repeat([1, 0], [len(ill), len(healthy)]), [*ill, *healthy])


@oracle
def threshold_from_costs(question):
    """Where both predictions have the same expected cost."""
    fp_cost, fn_cost = numbers(question)
    p = np.polynomial.Polynomial([0, 1])
    return ((1 - p) * fp_cost - p * fn_cost).roots()


def right_option(name):
    (question,) = [question for question in lesson.checks.QUESTIONS if question.name == name]
    return question.right


def from_counts(tn, fp, fn, tp):
    """The labels and the predictions, for people with these four counts."""
    return np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [tn, fp, fn, tp], axis=1)


SOME = from_counts(tn=61, fp=13, fn=5, tp=7)
COUNTS = {"TN": 61, "FP": 13, "FN": 5, "TP": 7, "N": 86}
RATIOS = COUNTS | {"P": metrics.precision(*SOME), "R": metrics.recall(*SOME)}


def test_each_preset_does_what_its_name_says():
    it = lesson.names
    lesson.check_presets(
        {
            "slide_threshold": {
                "no false negatives": lambda s: s["recall"] == 100 > s["precision"],
                "no false positives": lambda s: s["precision"] == 100 > s["recall"],
                "no positive predictions": lambda s: (
                    "undefined" in s.caption and s.numbers[1:] == [0]
                ),
            },
            "two_means": {
                "always predict positive": lambda s: s.numbers == [0.01, 1, 0.505, 0.02],
                "precision equals recall": lambda s: (
                    s["precision"] == s["recall"] == s["mean"] == s["F-score"]
                ),
                "recall matters more": lambda s: s["mean"] < s["F-beta"] < s["recall"],
            },
            "two_curves": {
                "1 in 20": lambda s: s.values["share"] == 1 / 20 and s["precision"] < 25,
                "1 in 100": lambda s: s.values["share"] == 1 / 100 and s["precision"] < 6,
            },
            "costs": {
                "equal costs": lambda s: s["threshold"] == 0.5 and s["cost"] == s["minimum"],
                "costly false negatives": lambda s: (
                    s["threshold"] < 0.05 and s["½"] > 4 * s["cost"]
                ),
            },
            "muddles": {
                "correctly classified threes": lambda s: (
                    s.numbers == [it.matrix[3].sum(), 3, it.matrix[3, 3], 3] and it.recalls[3] > 0.9
                )
            },
        }
    )


def test_the_confusion_matrix_has_the_truth_in_its_rows():
    table = [[COUNTS["TN"], COUNTS["FP"]], [COUNTS["FN"], COUNTS["TP"]]]
    assert lesson.solution("confusion_matrix")(*SOME, 2).tolist() == table
    assert metrics.confusion_matrix(*SOME).tolist() == confusion_matrix(*SOME).tolist() == table
    lesson.states("10-01s1", np.size(table))
    lesson.supposes("10-04s1", 3)


def test_the_hundred_people_worked_by_hand():
    y, predicted = from_counts(tn=78, fp=12, fn=2, tp=8)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, predicted)
    lesson.states("10-02w1", len(y), y.sum(), tp, fp, tn, fp, fn, tp, in_order=True)
    shares = tp + tn, len(y), tp, predicted.sum(), tp, y.sum()
    lesson.states("10-06", tp, fp, fn, tn, *shares, in_order=True)
    specificity = metrics.recall(1 - y, 1 - predicted)
    rates = f"{specificity:.2f}", f"{predicted[y == 0].mean():.2f}"
    lesson.states("10-07w1", tn + fp, tn, 1, *rates, in_order=True)
    negative_value = metrics.precision(1 - y, 1 - predicted)
    lesson.states("10-06s1", tn + fn, tn, f"{negative_value:.1%}", in_order=True)
    precision, recall = metrics.precision(y, predicted), metrics.recall(y, predicted)
    f = metrics.f_score(y, predicted)
    working = (f"{value:g}" for value in (precision, recall, 1 / precision, 1 / recall, 1 / f))
    lesson.states("10-14", *working, rf"$1/{1 / f:g} \approx {f:.2f}$", in_order=True)


def test_the_ratios_of_the_counts():
    y, predicted = SOME
    names = ["accuracy", "precision", "recall"]
    ratios = {name: getattr(metrics, name)(*SOME) for name in names}
    ratios |= {"specificity": 1 - predicted[y == 0].mean(), "FPR": predicted[y == 0].mean()}
    meanings = COUNTS | {rf"\text{{{name}}}": ratio for name, ratio in ratios.items()}
    for name in ("accuracy", "precision", "specificity"):
        lesson.holds(rf"\text{{{name}}}", meanings)
    matrix = metrics.confusion_matrix(*SOME)
    for name, line in [("precision", matrix[:, 1]), ("recall", matrix[1])]:
        assert lesson.solution(name)(*SOME) == ratios[name] == line[1] / line.sum()
    lesson.supposes("10-11s1", 0, 1)


def test_everyone_to_the_right_of_the_threshold_is_predicted_positive():
    seen = lesson.seen("slide_threshold")
    (left, right), threshold = seen.panels, seen.values["threshold"]
    chance, truth = np.vstack([seen.drawn("healthy"), seen.drawn("ill")]).T
    predicted = chance > threshold
    assert set(seen.lines[0][0][:, 0]) == {threshold}
    assert left.patches[0].get_x() == threshold and left.patches[0].get_width() > 0
    assert shows_matrix(right, confusion_matrix(truth, predicted))
    measures = metrics.accuracy, metrics.precision, metrics.recall
    assert seen.numbers == approx(
        [100 * measure(truth, predicted) for measure in measures], abs=0.05
    )
    for name, corner in {"TN": (0, 0), "FP": (0, 1), "FN": (1, 0), "TP": (1, 1)}.items():
        ((across, height),) = written_at(left, name)
        assert (round(height), across > threshold) == corner
    lesson.states("10-09", len(truth))


def test_recall_never_rises_and_precision_goes_either_way():
    it = lesson.names
    predictions = [it.chance >= cut for cut in it.chance]
    recall, precision, accuracy = (
        np.diff([measure(it.truth, predicted) for predicted in predictions])
        for measure in (metrics.recall, metrics.precision, metrics.accuracy)
    )
    assert recall.max() == 0 and right_option("raising_the_threshold") == 1
    lost_a_true_one = it.truth[:-1] == 1
    false_ones_remain = np.array([0 in it.truth[predicted] for predicted in predictions[1:]])
    assert precision.sum() > 0 > precision.min()
    assert np.array_equal(precision < 0, lost_a_true_one & false_ones_remain)
    assert np.array_equal(accuracy > 0, ~lost_a_true_one)


def test_with_no_positive_predictions_precision_is_undefined():
    silent = from_counts(tn=3, fp=0, fn=2, tp=0)
    assert np.isnan(metrics.precision(*silent))
    with pytest.warns(UserWarning, match="ill-defined"):
        assert precision_score(*silent) == 0
    (_, fp), (_, tp) = metrics.confusion_matrix(*silent)
    lesson.states("10-11", f"${tp}/{tp + fp}$")


def test_the_f_score_is_the_harmonic_mean():
    meanings = RATIOS | {"F": metrics.f_score(*SOME)}
    lesson.holds(r"\frac{1}{F} =", meanings)
    lesson.holds("F = 2PR", meanings)
    lesson.holds(r"\frac1F &=", meanings)
    solved = lesson.solution("f_score")
    assert solved(*SOME) == approx(meanings["F"])
    assert metrics.f_score(*from_counts(tn=1000, fp=13, fn=5, tp=7)) == meanings["F"]
    lesson.states("10-19s3", f"{solved(*from_counts(1, 1, 2, 0)):g}")


def test_the_f_beta_score():
    meanings = RATIOS | {r"\beta": 3, r"F_\beta": metrics.f_score(*SOME, beta=3)}
    lesson.holds(r"\frac{1}{F_\beta} &=", meanings)
    *reciprocals, times = (float(lesson.value(f, meanings)) for f in ("1/R$", "1/P$", r"\beta^2$"))
    assert 1 / np.average(reciprocals, weights=[times, 1]) == approx(meanings[r"F_\beta"])
    plain, high = (
        lesson.asks("10-17", "two_means", beta=1),
        lesson.asks("10-19w1", "two_means", beta=2),
    )
    low = lesson.seen("two_means", beta=0.5)
    assert low["precision"] < low["F-beta"] < plain["F-score"] < high["F-beta"] < high["recall"]
    neutral = plain.values["beta"]
    lesson.states("10-19s2", rf"$\beta > {neutral:g}$", rf"$\beta < {neutral:g}$", in_order=True)
    lesson.states("10-19w1", rf"$\beta = {neutral:g}$", rf"$\beta = {high.values['beta']:g}$")


def test_equal_gains_count_equally_when_recall_is_beta_times_precision():
    P, R, beta = sp.symbols("P R beta", positive=True)
    *_, last = lesson.steps(
        r"\frac{1}{F_\beta} &=", {"P": P, "R": R, r"\beta": beta, r"F_\beta": p}
    )
    assert sp.solve(last.right.diff(P) - last.right.diff(R), R) == [beta * P]


def test_the_best_f_score_has_neither_the_best_precision_nor_the_best_recall():
    it = lesson.names
    precisions, recalls = metrics.precision_recall_curve(it.ill, it.risk)
    best = np.argmax(precisions * recalls / np.maximum(precisions + recalls, 1e-9))
    assert precisions[best] < precisions.max() and recalls[best] < recalls.max()


@pytest.mark.parametrize("beta", [1, 2])
def test_the_two_means_that_are_drawn(beta):
    seen = lesson.seen("two_means", p=0.4, r=0.8, beta=beta)
    f_score = metrics.f_score(*from_counts(tn=0, fp=12, fn=2, tp=8), beta=beta)
    assert seen.numbers == approx([0.4, 0.8, 0.6, f_score], abs=5e-4)
    assert seen.straight("arithmetic mean") == approx([0.8 / 2, 1 / 2])
    name = "F-score" if beta == 1 else "F-beta score"
    assert np.interp(0.4, *seen.drawn(name).T) == approx(f_score, abs=1e-4)
    assert np.vstack(seen.lines[0][-2:]) == approx(np.array([[0.4, 0.6], [0.4, f_score]]))


def test_f_stays_near_the_smaller_of_the_two():
    seen = lesson.seen("two_means")
    (precision, f_score), mean = seen.drawn("F-score").T, seen.drawn("arithmetic mean")[:, 1]
    assert all(f_score <= mean) and f_score[0] == precision[0] == 0
    assert precision[np.argmin(mean - f_score)] == approx(seen["recall"], abs=0.005)
    assert lesson.asks("10-17", "two_means", p=0.01)["F-score"] < 0.02 + 1e-9
    lesson.holds("P = R$", {"P": lesson.seen("two_means", p=0.9)["F-score"], "R": seen["recall"]})


def test_the_lazy_test_that_always_predicts_positive():
    lazy = from_counts(tn=0, fp=99, fn=0, tp=1)
    recall, precision, f = metrics.recall(*lazy), metrics.precision(*lazy), metrics.f_score(*lazy)
    means = f"{(recall + precision) / 2:.1f}", f"{np.sqrt(recall * precision):g}", f"{f:.2f}"
    working = (f"{value:g}" for value in (1 / recall, 1 / precision, 1 / f))
    given = len(lazy[0]), f"{recall:g}", f"{precision:g}"
    lesson.states("flag_everyone", *given, *means, *working, in_order=True)
    lesson.supposes("flag_everyone", "half")
    assert lesson.answer("flag_everyone").endswith(f"{f:.2f}")


def test_the_operating_point_is_on_both_curves():
    it, seen = lesson.names, lesson.seen("two_curves", share=0.2, threshold=0.7)
    people = datasets.rare_disease(0.2, rows=30_000, seed=1)
    y, predicted = people.y, sigmoid(scores(it.detector, people.features)) > 0.7
    lesson.states("10-24", len(y))
    recall, precision = metrics.recall(y, predicted), metrics.precision(y, predicted)
    false_rate = predicted[y == 0].mean()
    assert np.divide(seen.numbers[1:4], 100) == approx([recall, false_rate, precision], abs=5e-4)
    axes = [(panel.get_xlabel(), panel.get_ylabel()) for panel in seen.panels]
    assert axes == [("recall", "precision"), ("false positive rate", "true positive rate (recall)")]
    for (curve, _, dot), place in zip(seen.lines, [(recall, precision), (false_rate, recall)]):
        assert dot[0] == approx(place) and abs(curve - place).sum(axis=1).min() < 1e-9


def test_the_roc_curve_runs_from_corner_to_corner():
    for threshold in (1, 0):
        seen = lesson.asks("10-21", "two_curves", threshold=threshold)
        assert seen.lines[1][-1][0] == approx([1 - threshold] * 2)


def test_a_perfect_models_curves_reach_the_corners():
    y = lesson.names.truth
    perfect = (y + lesson.names.chance) / 2
    assert (0, 1) in zip(*metrics.roc_curve(y, perfect))
    assert (1, 1) in zip(*metrics.precision_recall_curve(y, perfect))


def test_the_dashed_lines_are_what_guessing_achieves():
    seen = lesson.seen("two_curves", share=0.2)
    y, guess = from_counts(tn=56, fp=24, fn=14, tp=6)  # positive for 30% of each class
    assert seen.straight("random guessing") == approx([metrics.precision(y, guess), 0])
    assert np.polyfit(*seen.lines[1][1][:2].T, 1) == approx([1, 0])


def test_prevalence_moves_only_the_precision_recall_curve():
    lesson.asks("10-24s1", "two_curves", share=0.01)
    even, rare = (lesson.asks("10-26", "two_curves", share=s, threshold=0.5) for s in (0.5, 0.01))
    along = np.linspace(0.1, 0.9, 9)
    (pr, roc), (rare_pr, rare_roc) = (
        [np.interp(along, *panel[0].T) for panel in seen.lines] for seen in (even, rare)
    )
    assert rare_roc == approx(roc, abs=0.07) and (pr - rare_pr).min() > 0.3
    lesson.supposes("which_curve_moves", "ten")
    assert right_option("which_curve_moves") == 1
    lesson.states("10-26", f"{even['precision']:.0f}%", f"{rare['precision']:g}%", in_order=True)
    assert rare["recall"] == approx(even["recall"], abs=5)


def test_the_area_under_the_roc_curve():
    it, people = lesson.names, datasets.rare_disease(0.5, rows=30_000, seed=1)
    auc = metrics.roc_auc(people.y, scores(it.detector, people.features))
    assert lesson.seen("two_curves").numbers[-1] == approx(auc, abs=0.005)
    tied = {0.5: "½"}[metrics.roc_auc(it.ill, 0 * it.ill)]
    lesson.states("10-26s2", f"{metrics.roc_auc(it.ill, it.ill):g}", tied, in_order=True)
    wins = np.mean(it.risk[it.ill == 1, None] > it.risk[it.ill == 0])
    assert metrics.roc_auc(it.ill, it.risk) == approx(wins, abs=1e-4)


def test_an_auc_by_counting_pairs():
    ill, healthy = [0.9, 0.4], [0.6, 0.2]
    lesson.supposes("10-26w1", *ill, *healthy)
    pairs = [(one, other) for one in ill for other in healthy]
    (wrong,) = [pair for pair in pairs if pair[0] < pair[1]]
    auc = sp.Rational(metrics.roc_auc([1, 1, 0, 0], ill + healthy))
    lesson.states("10-26w1", *ill, *healthy, len(pairs), *wrong, f"${auc}$", in_order=True)
    across, up = metrics.roc_curve([1, 1, 0, 0], ill + healthy)
    widths = np.diff(across)
    lesson.states("10-26w1", f"{widths.sum():g}")
    assert np.ptp(widths[widths > 0]) == 0 and up[1:][widths > 0].mean() == float(auc)


def test_lesson_08s_two_models_rank_people_equally_well():
    it, earlier = lesson.names, Lesson("08").names
    models = [it.risk, it.inflated]
    np.testing.assert_allclose(models, [earlier.plain, earlier.weighted], rtol=1e-6)
    plain, weighted = (metrics.recall(it.ill, chances > 0.5) for chances in models)
    assert [round(metrics.roc_auc(it.ill, chances), 3) for chances in models] == [0.853] * 2
    rows = printed("10", "inflated = ").splitlines()[1:]
    assert rows == [f"plain | {plain:.1%} | 0.853", f"weighted | {weighted:.1%} | 0.853"]
    lesson.supposes("10-26s3", "½")
    lesson.states("10-26s3", f"{plain:.1%}", f"{weighted:.1%}", in_order=True)
    lesson.states("10-28", f"{metrics.roc_auc(it.ill, it.risk):.3f}")
    assert np.corrcoef(np.argsort(np.argsort(models)))[0, 1] > 0.999  # nearly the same ranking


def test_the_expected_costs_for_one_patient():
    fp_cost, fn_cost, chance = 10, 50, 0.2
    negative, positive = chance * fn_cost, (1 - chance) * fp_cost
    working = chance, fn_cost, negative, 1 - chance, fp_cost, positive
    given = fp_cost, fn_cost, chance, 1 - chance
    lesson.states("10-28s1", *(f"{value:g}" for value in given + working), in_order=True)
    assert positive < negative
    c = fn_cost // fp_cost
    lesson.states("10-29", f"$c = {c}$", f"$1/{1 + c}$")


def test_the_threshold_that_the_costs_choose_is_derived():
    c = sp.Symbol("c", positive=True)
    saving = p * c - (1 - p)
    steps = lesson.steps(r"p\,c &>", {"p": p, "c": c})
    assert [step.relation for step in steps] == [">"] * 3
    first, second, third = (step.left - step.right for step in steps)
    assert same(saving, first, second, third * (1 + c)) and steps[-1].left == p
    lesson.supposes("10-28s2", 1)
    negative, positive = (lesson.value(f, {"p": p, "c": c}) for f in (r"p\,c$", "1 - p$"))
    assert same(negative - positive, saving)
    lesson.states("10-28s2", "$1 + c$")  # the divisor in the last step


def test_the_best_threshold_for_any_two_costs():
    fn_cost, fp_cost = sp.symbols("fn_cost fp_cost", positive=True)
    (best,) = sp.solve(p * fn_cost - (1 - p) * fp_cost, p)
    meanings = {
        "p": p,
        "c": fn_cost / fp_cost,
        r"\text{cost of a false negative}": fn_cost,
        r"\text{cost of a false positive}": fp_cost,
    }
    rule, ratio = lesson.steps(r"\text{predict positive when }", meanings)
    assert (rule.left, rule.relation) == (p, ">") and same(rule.right, best)
    assert ratio.relation == "=" and same(ratio.left, ratio.right)
    assert same(lesson.value("1/(1 + c)$", meanings), best)
    lesson.supposes("10-29", "½")
    assert sp.solve(best - sp.Rational(1, 2), fn_cost) == [fp_cost]


def test_the_formula_fails_on_inflated_probabilities():
    it = lesson.names

    def cost(chances):
        (_, fp), (fn, _) = metrics.confusion_matrix(it.ill, chances > 1 / (1 + 5))
        return 5 * fn + fp

    assert cost(it.inflated) > 1.3 * cost(it.risk)


@pytest.mark.parametrize("c", [1, 2, 5, 10, 20])
def test_the_formula_lands_close_to_the_minimum_cost(c):
    it, seen = lesson.names, lesson.seen("costs", c=c)

    def cost(threshold):
        (_, fp), (fn, _) = metrics.confusion_matrix(it.ill, it.risk > threshold)
        return 100 * (c * fn + fp) / len(it.ill)

    thresholds, costs = seen.lines[0][0].T
    assert costs[::10] == approx([cost(threshold) for threshold in thresholds[::10]])
    assert seen.drawn("1 / (1 + c)")[:, 0] == approx(1 / (1 + c))
    assert seen.drawn("minimum cost")[0] == approx([thresholds[costs.argmin()], costs.min()])
    assert [seen["cost"], seen["½"]] == approx([cost(1 / (1 + c)), cost(0.5)], rel=0.01)
    assert seen["minimum"] == approx(costs.min(), abs=0.05) and seen["cost"] < 1.05 * costs.min()


def test_the_digit_classifier_is_lesson_09s():
    theta, earlier = lesson.names.digit_theta, vars(Lesson("09").names).values()
    arrays = [value for value in earlier if isinstance(value, np.ndarray)]
    assert any(array.shape == theta.shape and np.allclose(array, theta) for array in arrays)


def test_a_cell_of_the_digits_matrix_shows_the_images_behind_it():
    it, seen = lesson.names, lesson.seen("muddles")
    assert shows_matrix(seen.panels[0], confusion_matrix(it.true_digit, it.predicted_digit))
    total, true, count, predicted = seen.numbers
    assert total == np.sum(it.true_digit == true)
    behind = it.digits.features[it.test][
        (it.true_digit == true) & (it.predicted_digit == predicted)
    ]
    assert true != predicted and count == len(behind) > 1
    assert np.array([darkness(image) for image in images(seen.panels[1])]) == approx(behind)
    assert seen.lines[0][0][:4].mean(axis=0) == approx([predicted, true])


def test_the_digits_macro_averages():
    it = lesson.names
    for own, measure in [(it.recalls, metrics.recall), (it.precisions, metrics.precision)]:
        assert own == approx(
            [measure(it.true_digit == k, it.predicted_digit == k) for k in range(10)]
        )
    rows = [line.split(" | ")[1:] for line in printed("10", "macro average").splitlines()[1:-1]]
    each = np.column_stack([it.recalls, it.precisions])
    assert np.array(rows, float) == approx(np.vstack([each, each.mean(axis=0)]), abs=5e-4)
    assert it.recalls.mean() == approx(
        metrics.accuracy(it.true_digit, it.predicted_digit), abs=0.002
    )
    assert np.ptp(np.bincount(it.true_digit)) <= 3


def test_the_macro_average_exposes_the_baseline():
    y, baseline = from_counts(tn=99, fp=0, fn=1, tp=0)
    recalls = [metrics.recall(y == k, baseline == k) for k in (0, 1)]
    results = metrics.accuracy(y, baseline), *recalls, np.mean(recalls)
    lesson.states("10-36", f"{y.mean():.0%}", *(f"{value:g}" for value in results), in_order=True)


def test_the_micro_averages_equal_the_accuracy():
    given = lesson.names.true_digit, lesson.names.predicted_digit
    for measure in (precision_score, recall_score):
        assert measure(*given, average="micro") == approx(metrics.accuracy(*given))


def test_precision_from_prevalence_and_the_two_rates():
    false_rate = COUNTS["FP"] / (COUNTS["FP"] + COUNTS["TN"])
    lesson.holds(r"TP &= N \pi R", RATIOS | {r"\pi": SOME[0].mean(), "f": false_rate})
    y, predicted = from_counts(tn=891, fp=99, fn=1, tp=9)
    given = metrics.recall(y, predicted), predicted[y == 0].mean(), 1 / y.mean()
    tp, fp = np.mean(predicted & y), np.mean(predicted > y)
    result = f"${tp:g} / ({tp:g} + {fp:g}) = 1/{1 / metrics.precision(y, predicted):g}$"
    lesson.states("10-derive", *(f"{value:g}" for value in given), result, in_order=True)


def test_the_screening_matrix_has_high_precision_and_low_recall():
    (panel,), description = lesson.picture("reading_a_screening_matrix")
    counts = numbers(description).astype(int)
    assert shows_matrix(panel, counts.reshape(2, 2))
    given = from_counts(*counts)
    assert metrics.recall(*given) < 0.5 < metrics.precision(*given) < metrics.accuracy(*given)
    assert lesson.answer("reading_a_screening_matrix").startswith("Its precision is above")
    lesson.supposes("reading_a_screening_matrix", "half")


def test_more_true_negatives_raise_only_the_accuracy():
    more = from_counts(tn=1000, fp=13, fn=5, tp=7)
    assert metrics.accuracy(*more) > metrics.accuracy(*SOME)
    assert metrics.f_score(*more) == metrics.f_score(*SOME)
    assert "F-score stays" in lesson.answer("adding_true_negatives")


def test_squeezing_the_probabilities_leaves_the_auc_alone():
    panels, _ = lesson.picture("two_models_areas_under_roc")
    for panel in panels:
        chances, y = np.vstack([line.get_xydata() for line in panel.lines]).T
        assert metrics.roc_auc(y.astype(int), chances) == 1 - 1 / (y.sum() * (1 - y).sum())
    assert chances.max() < 0.5  # in the second model
    assert lesson.answer("two_models_areas_under_roc").startswith("Neither")
    lesson.states("two_models_areas_under_roc", "half", *(p.get_title()[-1] for p in panels))


def test_the_leaflet_forgets_the_prevalence():
    y, predicted = from_counts(tn=9405, fp=495, fn=5, tp=95)
    sensitivity, specificity = metrics.recall(y, predicted), metrics.recall(1 - y, 1 - predicted)
    assert sensitivity == specificity == metrics.accuracy(y, predicted)
    rates = sensitivity, metrics.precision(y, predicted), sensitivity * specificity
    name = "leaflet_about_a_positive_result"
    lesson.states(name, f"{1 / y.mean():g}", *(f"{rate:.0%}" for rate in rates))
    assert "how common" in lesson.answer(name)


def test_a_low_macro_recall_with_a_high_accuracy_means_a_neglected_small_class():
    y = np.repeat([0, 1, 2], [940, 20, 40])
    predicted = np.repeat([1, 0, 1, 0], [9, 932, 19, 40])
    macro = recall_score(y, predicted, average="macro")
    assert metrics.accuracy(y, predicted) == 0.95 and macro == approx(0.65, abs=0.005)
    # Some class has a recall of 0.65 or less, and its mistakes alone limit its share.
    largest_share = (1 - 0.95) / (1 - 0.65)
    assert largest_share < 0.15
    lesson.supposes("accuracy_beside_macro_recall", 0.95, 0.65)
    lesson.states("accuracy_beside_macro_recall", f"{1 - 0.65:.0%}")
    assert "small class" in lesson.answer("accuracy_beside_macro_recall")


@pytest.mark.parametrize("c", [1, 5, 20])
def test_class_weights_put_too_many_people_above_the_cost_threshold(c):
    it = lesson.names
    assert np.sum(it.inflated > 1 / (1 + c)) > 1.3 * np.sum(it.risk > 1 / (1 + c))
    assert lesson.answer("cost_threshold_after_class_weights").startswith("Too many")


def test_the_derivation_in_which_treatment_has_a_cost():
    name, (t, s, extra) = "threshold_when_treatment_costs", sp.symbols("t s u", positive=True)
    c = sp.Symbol("c", positive=True)
    treating, waiting = p * t + (1 - p) * (t + s), p * c
    (best,) = sp.solve(waiting - treating, p)
    score = sp.log(best / (1 - best))
    lesson.fills(name, treating, best, score)
    meanings = {"p": p, "t": t, "s": s, "c": c}
    lesson.holds(r"p\,t +", meanings)
    steps = lesson.steps(r"p\,c > t", meanings) + lesson.steps(r"p\,(c + s)", meanings)
    assert [step.relation for step in steps] == [">"] * 3
    first, second, third = (step.left - step.right for step in steps)
    assert same(waiting - treating, first, second, third * (c + s))
    lesson.holds("1 - p =", meanings | {"p": best})
    (rule,) = lesson.steps(r"z > \log", meanings | {"z": p})
    assert rule.relation == ">" and same(rule.right.subs(c, t + extra), score.subs(c, t + extra))
    assert best.diff(t).is_positive and best.diff(c).is_negative
    assert best.subs({t: 0, s: 1}) == 1 / (1 + c)
    lesson.states(name, "$t = 0$", "$s = 1$", "$1/(1 + c)$", "$c + s$", len([t, s, c]))


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
