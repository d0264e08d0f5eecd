import dataclasses
import re

import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import stats
from sklearn import linear_model, metrics
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib import datasets, features, fit
from lessonkit.tables.limits import MOST_BYTES

from .. import course, scikit
from ..tables import tables
from .latex import same
from .lesson import Lesson
from .pictures import bars, owners, shows_matrix
from .seen import falls, rises
from .symbols import SOME_X, SOME_Y, THETA, USUAL, N, X, Y, gradient, in_numbers, lam, x

lesson = Lesson("11")


def lesson_on(data):
    """The lesson's variables, if this is the data that the student chooses."""
    names = course.execute([]) | {"given": data}
    for source in course.cells("11"):
        exec(source.replace("choose_data()", "given"), names)
    return names


def loaded(folder, content, target="y"):
    (folder / "mine.csv").write_bytes(content.encode())
    return datasets.load_file(folder / "mine.csv", target)


@pytest.fixture(scope="module")
def with_classes(tmp_path_factory):
    """The lesson's variables on made-up files, by the number of classes: 0 is a regression."""
    folder = tmp_path_factory.mktemp("files")
    return {k: lesson_on(loaded(folder, tables.noisy(200, 12, k))) for k in (0, 2, 4)}


def drawn(demo, **values):
    demo.reset()
    demo.set(**values)
    return course.panels(demo)


def test_no_demo_has_a_preset():
    lesson.check_presets({})


def test_the_limit_on_a_file():
    lesson.states("11-04", MOST_BYTES // 10**6)


def test_a_quarter_of_each_class_is_kept_for_the_test():
    it = lesson.names
    quarters = [round(4 * len(part) / len(it.data.y)) for part in (it.test, it.train)]
    lesson.states("11-07", "¼", quarters[1])
    assert quarters[0] == 1
    assert sorted([*it.train, *it.test]) == list(range(len(it.data.y)))
    assert np.bincount(it.y_test) == approx(np.bincount(it.data.y) / 4, abs=1)


def test_the_test_rows_sway_nothing_before_the_report():
    before = vars(lesson.names)
    spoilt = before["data"].features.copy()
    spoilt[before["test"]] *= 3
    after = lesson_on(dataclasses.replace(before["data"], features=spoilt))
    for name in ("seen", "validation_loss", "out_of_fold", "theta"):
        assert np.array_equal(before[name], after[name])
    assert before["model"] != after["model"]


def concerns_about(folder, **columns):
    """What the lesson warns of, before it fits anything to these columns."""
    names = course.execute([]) | {"given": loaded(folder, tables.columns(**columns))}
    for source in course.cells("11"):
        exec(source.replace("choose_data()", "given"), names)
        if "concerns" in names:
            assert "learn" not in names
            return names["concerns"]


A, B, NOISE = np.random.default_rng(0).normal(size=(3, 120)).round(3)
PRICE = (A + B + NOISE).round(3)


@pytest.mark.parametrize(
    ("leak", "y"),
    [
        (1.2 * PRICE, PRICE),
        (np.exp(-PRICE), PRICE),
        (PRICE + 0.1 * B[::-1], np.append(PRICE[:-1], 900)),
        (PRICE, np.where(abs(PRICE) > 1, "ill", "well")),
        (np.digitize(PRICE, [-1, 1]).choose(list("pqr")), np.digitize(PRICE, [-1, 1])),
    ],
    ids=["with tax", "bent", "an outlier", "a band", "labels"],
)
def test_a_feature_that_gives_the_target_away_is_named(tmp_path, leak, y):
    (concern,) = concerns_about(tmp_path, a=A, b=B, leak=leak, y=y)
    assert concern.startswith("leak alone")


def test_the_other_warnings_come_only_when_they_are_due(tmp_path):
    (cell,) = [source for source in course.cells("11") if "concerns = []" in source]
    lesson.states("11-51", cell.count("concerns.append"))
    assert lesson.names.concerns == []
    in_order = np.argsort(PRICE)
    assert concerns_about(tmp_path, a=A[in_order], b=["p", "q"] * 60, y=PRICE[in_order]) == []
    (concern,) = concerns_about(tmp_path, a=[*A, *A], y=[*PRICE, *PRICE])
    assert concern.startswith("Test rows that repeat")
    gappy = {"a": [*A[:80], *[""] * 40], "b": [*[""] * 21, *B[21:]], "y": PRICE}
    (concern,) = concerns_about(tmp_path, **gappy)
    assert concern.startswith("Most rows (61)")
    assert concerns_about(tmp_path, **gappy | {"b": B}) == []


def test_the_target_decides_the_model(with_classes):
    chosen = [names["learn"] for names in with_classes.values()]
    assert chosen == [fit.ridge, fit.logistic, fit.softmax_regression]
    lesson.supposes("11-10", 3)
    lesson.states("11-08s1", with_classes[0]["K"])
    assert ["alarms" in names for names in with_classes.values()] == [False, True, True]


def test_bill_length_is_what_sorts_the_species():
    it = lesson.names
    length, *others = it.data.feature_names
    assert length == "bill_length_mm"
    lesson.states("11-17", it.K)
    assert all(lesson.seen("look", across=length, up=other)["accuracy"] > 94 for other in others)
    # Without it, most Chinstraps are taken for Adelies.
    adelie, chinstrap = map(it.data.class_names.index, ["Adelie", "Chinstrap"])
    for pair in [(1, 2), (1, 3), (2, 3)]:
        chosen = it.sketch(*pair)[1].argmax(axis=1)
        assert np.mean(chosen[it.seen_y == chinstrap] == adelie) > 0.5


def test_the_sketch_of_classes_colours_the_plane_as_its_caption_counts():
    it = lesson.names
    seen = lesson.seen("look", across=it.data.feature_names[2], up=it.data.feature_names[0])
    right = []
    for k, name in enumerate(it.data.class_names):
        assert np.array_equal(seen.drawn(name), it.raw[it.y == k][:, [2, 0]])
        right += [owners(seen.panels[0], point) == [k] for point in seen.drawn(name)]
    assert seen["accuracy"] == approx(100 * np.mean(right), abs=0.5)
    # With one feature chosen twice, the boundary is upright.
    twice = lesson.seen("look", up=it.data.feature_names[0])
    border = twice.lines[0][0]
    assert np.nanstd(border[:, 0]) < 1e-9 < np.nanstd(border[:, 1])


def test_the_sketch_of_a_quantity_is_the_best_line(with_classes):
    names = with_classes[0]
    (panel,) = drawn(names["look"], across="x1")
    dots, line = (mark.get_xydata() for mark in panel.lines)
    assert set(map(tuple, dots)) == set(zip(names["raw"][:, 1], names["y"]))
    assert np.polyfit(*line.T, 1) == approx(np.polyfit(*dots.T, 1))
    assert f"R² = {np.corrcoef(dots.T)[0, 1] ** 2:.2f}" in names["look"].caption


def test_new_rows_are_standardised_by_the_training_rows():
    it = lesson.names
    training, new = it.raw[:, :1], it.data.features[it.test, :1]
    meanings = {"x": x, r"\text{training mean}": training.mean()}
    meanings[r"\text{training standard deviation}"] = training.std()
    (step,) = lesson.steps(r"x \leftarrow", meanings)
    assert (step.left, step.relation) == (x, r"\leftarrow")
    expected = approx(sp.lambdify(x, step.right)(new))
    assert lesson.solution("standardise_new")(new, training) == expected
    assert it.prepare(new, like=training)[:, 1:] == expected


def test_in_grams_a_weight_is_smaller_and_escapes_its_penalty():
    it = lesson.names
    flipper, grams = it.raw[:, 2], it.raw[:, 3]
    in_grams, in_kilograms = features.add_bias(grams), features.add_bias(grams / 1000)
    free = fit.least_squares(in_kilograms, flipper)[1]
    assert fit.ridge(in_grams, flipper, 1)[1] == approx(free / 1000, rel=1e-4)
    assert fit.ridge(in_kilograms, flipper, 1)[1] < free / 2
    ratio = free / fit.least_squares(in_grams, flipper)[1]
    lesson.states("11-19", round(ratio), round(ratio**2), in_order=True)


def test_a_batch_standardised_by_itself_never_moves():
    still, shifted = (lesson.asks("11-23s1", "newcomers", shift=shift) for shift in (0, -2))
    (_, middle, bottom), (top, moved, unmoved) = still.lines[0], shifted.lines[0]
    lesson.states("11-23", len(middle))
    assert set(middle[:, 0].round(9)) <= set(top[:, 0].round(9))
    assert shifted.panels[0].yaxis_inverted() and top[0, 1] < moved[0, 1] < unmoved[0, 1]
    assert moved[:, 0] == approx(middle[:, 0] - 2) and unmoved == approx(bottom)
    assert shifted.numbers[0] == approx(moved[:, 0].mean(), abs=0.05)
    lesson.supposes("batch_of_giants", 10)
    lesson.states("batch_of_giants", round(unmoved[:, 0].mean()))
    assert [top[:, 0].mean(), unmoved[:, 0].mean()] == approx([0, 0], abs=1e-9)
    assert lesson.answer("batch_of_giants") == "Like ten ordinary penguins"


def test_each_fold_holds_out_a_fifth_and_the_least_loss_wins():
    it = lesson.names
    count = len(it.folds)
    lesson.states("11-26", count, count - 1, in_order=True)
    lesson.states("11-27", count - 1)
    lesson.states("11-31", count)
    assert [len(held) for _, held in it.folds] == approx([len(it.y) / 5] * 5, abs=1)
    assert it.lam == it.lams[it.validation_loss.argmin()]


def test_the_curves_of_loss_against_the_penalty():
    it, seen = lesson.names, lesson.seen("penalty")
    (lams, fitted), (_, held) = seen.drawn("training loss").T, seen.drawn("validation loss").T
    assert np.array_equal([lams, fitted, held], [it.lams, it.training_loss, it.validation_loss])
    assert seen.lines[0][-1][0] == approx([it.lam, held.min()])
    assert seen.after("loss") == approx([fitted[it.best], held.min()], rel=0.01)
    # Underfitting on the right; on the left a widening gap, and an almost level floor.
    assert rises(lams) and rises(fitted) and fitted[-1] > 10 * held.min()
    assert falls(held - fitted) and held[0] > 2 * fitted[0]
    assert np.ptp(held[:4]) < 0.02 * np.ptp(held)


def test_the_bars_shrink_as_the_penalty_rises():
    lengths = [list(bars(lesson.seen("penalty", k=k).panels[1]).values()) for k in (0, 6, 12)]
    assert all(map(falls, np.transpose(lengths)))


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_bars_are_the_largest_weights_or_with_many_classes_their_spreads(with_classes, classes):
    names = with_classes[classes]
    raw, y = names["raw"], names["y"]
    fits = [
        names["learn"](features.add_bias(features.standardise(raw[rows])), y[rows], names["lam"])
        for rows, _ in names["folds"]
    ]
    weights = np.mean(fits, axis=0)[1:]
    weights = np.ptp(weights, axis=1) if classes > 2 else weights
    largest = {f"x{j}": weights[j] for j in np.argsort(-abs(weights))[:8]}
    # The lesson's classifiers stop early, and these go on to the optimum.
    assert bars(drawn(names["penalty"])[1]) == approx(largest, rel=5e-3 if classes else 1e-6)


def test_with_many_classes_a_bar_is_the_most_that_one_score_gains_on_another():
    it = lesson.names
    lesson.supposes("11-31s1", 3)
    theta = np.mean([it.thetas[turn, it.best] for turn in range(1, 6)], axis=0)
    for j, name in enumerate(it.names):
        gains = (features.add_bias(np.eye(4)[[j]]) - features.add_bias(np.zeros((1, 4)))) @ theta
        assert bars(lesson.seen("penalty").panels[1])[name] == approx(np.max(gains - gains.T))


def test_a_lower_threshold_raises_recall_and_gives_more_false_positives():
    it = lesson.names
    high = lesson.seen("alarms", wanted="Chinstrap", threshold=0.95)
    seen = lesson.seen("alarms", wanted="Chinstrap", threshold=0.02)
    assert seen["recall"] > high["recall"] and seen["precision"] < high["precision"]
    rest, chinstraps, threshold = seen.lines[0]
    truth, chance = it.y == 1, it.out_of_fold[:, 1]
    assert np.array_equal(chinstraps[:, 0], chance[truth]) and set(chinstraps[:, 1].round()) == {1}
    assert np.array_equal(rest[:, 0], chance[~truth]) and set(threshold[:, 0]) == {0.02}
    assert shows_matrix(seen.panels[1], metrics.confusion_matrix(truth, chance > 0.02))
    assert seen["precision"] == approx(100 * truth[chance > 0.02].mean(), abs=0.05)


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_report_is_what_a_scikit_learn_pipeline_gives(with_classes, classes):
    names = with_classes[classes]
    data, raw, y, lam, folds = (names[name] for name in ("data", "raw", "y", "lam", "folds"))

    def pipeline(rows):
        if classes:
            model = scikit.logistic_regression(1 / (2 * rows * lam), tol=1e-10, max_iter=999)
        else:
            model = linear_model.Ridge(alpha=2 * rows * lam)
        return make_pipeline(StandardScaler(), model)

    scoring, half = ("neg_log_loss", 1) if classes else ("neg_mean_squared_error", 0.5)
    held = -half * cross_val_score(pipeline(120), raw, y, cv=folds, scoring=scoring).mean()
    assert names["validation_loss"].min() == approx(held, rel=1e-3 if classes else 1e-6)
    truth = data.y[names["test"]]
    guess = pipeline(150).fit(raw, y).predict(data.features[names["test"]])
    assert names["predicted"] == approx(guess)
    if classes:
        p = cross_val_predict(pipeline(120), raw, y, cv=folds, method="predict_proba")
        assert names["out_of_fold"] == approx(p, abs=1e-4)
        score = metrics.f1_score(truth, guess, average="macro" if classes > 2 else "binary")
        assert names["model"]["macro F-score" if classes > 2 else "F-score"] == approx(score)
    else:
        assert names["model"]["R²"] == approx(metrics.r2_score(truth, guess))


def test_the_baseline_is_the_training_mean_or_the_commonest_class(with_classes):
    it, names = lesson.names, with_classes[0]
    rmse = metrics.root_mean_squared_error(names["y_test"], np.full(50, names["y"].mean()))
    assert names["baseline"]["RMSE"] == approx(rmse)
    lesson.supposes("11-37", "90%")
    assert it.baseline["accuracy"] == np.mean(it.y_test == np.bincount(it.y).argmax())


@pytest.mark.parametrize("classes", [2, 4])
def test_auc_and_loss_are_scikit_learns_for_the_model_and_for_the_shares(with_classes, classes):
    names = with_classes[classes]
    truth, fitted = names["y_test"], names["probabilities"](names["scores"])
    shares = np.tile(np.bincount(names["y"]) / len(names["y"]), (len(truth), 1))
    for found, p in [(names["model"], fitted), (names["baseline"], shares)]:
        assert found["loss"] == approx(metrics.log_loss(truth, p))
        auc = metrics.roc_auc_score(truth, p if classes > 2 else p[:, 1], multi_class="ovr")
        assert found["AUC"] == approx(auc)


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_report_draws_two_metrics_beside_the_baseline(with_classes, classes):
    names = with_classes[classes]
    _, *panels = drawn(names["report"])
    scores = ["AUC", "loss"] if classes else ["R²", "RMSE"]
    for panel, name, better in zip(panels, scores, ["higher", "lower"], strict=True):
        ours, theirs = names["model"][name], names["baseline"][name]
        assert bars(panel) == {"model": ours, "baseline": theirs}
        assert (panel.get_title(), panel.get_xlabel()) == (name, f"{better} is better")
        assert (ours > theirs) == (better == "higher")
    assert "accuracy says little" not in names["report"].caption


def test_with_a_rare_class_accuracy_hides_a_useful_model():
    names = lesson_on(datasets.diabetes())
    ours, theirs = names["model"], names["baseline"]
    accuracies = [f"{found['accuracy']:.1%}" for found in (ours, theirs)]
    others = [f"{value:.2f}" for value in (ours["AUC"], ours["loss"], theirs["loss"])]
    lesson.states("11-42s1", *accuracies, *others, in_order=True)
    assert ours["accuracy"] < theirs["accuracy"]
    assert "accuracy says little" in names["report"].caption
    moved = names["judge"](names["theta"], names["probabilities"](names["scores"])[:, 1] > 0.106)
    assert ours["recall"] < 0.1 and moved["recall"] > 0.8 and moved["F-score"] > 3 * ours["F-score"]


def test_with_one_class_among_the_test_rows_auc_is_undefined(tmp_path):
    names = lesson_on(loaded(tmp_path, tables.columns(x=np.arange(23) / 2, y=[0] * 20 + [1] * 3)))
    assert not names["y_test"].any()
    assert names["report"].caption.startswith("The model's AUC is undefined")
    assert np.isnan(names["intervals"]["AUC"]).all()


def test_the_report_is_a_table(capsys):
    it = lesson.names
    (cell,) = [source for source in course.cells("11") if "def judge(" in source]
    exec(cell, vars(it) | {"step": lambda *_, **__: None})  # other data has been through the steps
    rows = [row.split(" | ") for row in capsys.readouterr().out.splitlines() if " | " in row]
    cells = {name: pair for name, *pair in rows}
    assert cells.pop("metric") == ["model", "baseline"] and list(cells) == list(it.model)
    for name, pair in cells.items():
        assert list(map(float, pair)) == approx([it.model[name], it.baseline[name]], rel=0.005)


def test_the_report_shows_where_the_mistakes_fall(with_classes):
    names = with_classes[0]
    diagonal, dots = (mark.get_xydata() for mark in drawn(names["report"])[0].lines)
    assert np.polyfit(*diagonal[:2].T, 1) == approx([1, 0])
    assert set(map(tuple, dots)) == set(zip(names["predicted"], names["y_test"]))
    names = with_classes[4]
    matrix = metrics.confusion_matrix(names["y_test"], names["predicted"])
    assert shows_matrix(drawn(names["report"])[0], matrix) and (matrix != matrix.T).any()


def test_the_interval_for_forty_right_out_of_fifty():
    it = lesson.names
    lesson.supposes("11-53", 40, 50)
    lesson.states("11-53", f"{40 / 50:.0%}")
    lesson.supposes("11-54", 50)
    low, high = it.interval(np.linspace(0, 1, 1001))
    lesson.states("11-55", len(it.results), f"{low:.1%}", f"{high - low:.0%}", in_order=True)
    lesson.supposes("11-55", 5000)
    for rows in (50, 5000):
        # The number right in a bootstrap sample is binomial.
        ends = stats.binom(rows, 40 / 50).ppf([low, high]) / rows
        lesson.states("11-55", *(f"{end:.0%}" for end in ends), in_order=True)


@pytest.mark.parametrize(
    ("classes", "name", "score"),
    [
        (0, "RMSE", metrics.root_mean_squared_error),
        (0, "R²", metrics.r2_score),
        (2, "AUC", metrics.roc_auc_score),
        (4, "accuracy", metrics.accuracy_score),
    ],
)
def test_the_intervals_are_scipys_percentile_bootstrap(with_classes, classes, name, score):
    names = with_classes[classes]
    pair = names["y_test"], names["scores" if name == "AUC" else "predicted"]
    settings = {"paired": True, "method": "percentile", "n_resamples": 1000, "rng": 1}
    low, high = stats.bootstrap(pair, score, **settings).confidence_interval
    assert low < high
    assert names["intervals"][name] == approx([low, high], abs=0.15 * (high - low))
    assert list(names["intervals"]) == list(names["model"])


def test_a_bootstrap_sample_that_lacks_a_class_is_left_out(tmp_path):
    names = lesson_on(loaded(tmp_path, *AWKWARD["one feature, and one positive test row"]))
    for name in ("AUC", "recall"):
        assert any(np.isnan(result[name]) for result in names["results"])
        low, high = names["intervals"][name]
        assert low <= names["model"][name] <= high


def test_with_no_mistake_the_interval_has_no_width():
    intervals = lesson.names.intervals
    assert list(intervals["accuracy"]) == [1, 1]
    assert intervals["loss"][0] < lesson.names.model["loss"] < intervals["loss"][1]


def test_the_choice_of_positive_class_changes_neither_the_split_nor_the_auc(tmp_path):
    data = loaded(tmp_path, tables.noisy(203, 3, 2))
    swapped = dataclasses.replace(data, y=1 - data.y, class_names=data.class_names[::-1])
    one, other = lesson_on(data), lesson_on(swapped)
    assert np.array_equal(one["test"], other["test"])
    assert one["validation_loss"] == approx(other["validation_loss"])
    assert one["model"]["AUC"] == approx(other["model"]["AUC"])
    assert one["intervals"]["AUC"] == approx(other["intervals"]["AUC"])


def test_the_penguins_accuracy_is_perfect():
    it = lesson.names
    lesson.states("11-42", len(it.test))
    assert len(it.test) < 100 and it.model["accuracy"] == 1
    assert 1 < np.sum(it.out_of_fold.argmax(axis=1) != it.y) < 6  # so it is partly luck


def test_dropping_a_column_with_gaps_brings_rows_back(tmp_path):
    gappy = loaded(tmp_path, tables.columns(a=A, b=[*[""] * 21, *B[21:]], y=PRICE))
    without = datasets.load_file(tmp_path / "mine.csv", "y", features=["a"])
    assert len(without.y) == len(gappy.y) + 21


def test_the_best_of_twenty_test_results_is_too_good():
    lesson.supposes("second_look", 20)
    assert lesson.answer("second_look") == "Worse than reported"


def translations():
    """Each of our fits in the tables, with its code for the installed scikit-learn."""
    code = lesson.code("11-45")
    pairs = [pair for pair in zip(code, code[1:]) if pair[0].startswith("fit.")]
    for ours, with_c, with_alpha in classifiers():
        setting = with_alpha if scikit.PENALTY == "alpha" else with_c
        pairs.append((ours, f"LogisticRegression({setting})"))
    return pairs


def classifiers():
    code = lesson.code("11-45w1")
    return [code[k : k + 3] for k, words in enumerate(code) if words.startswith("fit.")]


def settings(code):
    """The named arguments in this code, for N examples and λ = 0.2."""
    return eval(f"dict({code})", {"np": np, "N": N, "lam": 0.2})


@pytest.mark.parametrize("row", range(6))
def test_each_row_of_the_table_gives_the_same_fit_in_scikit_learn(row):
    table = translations()
    assert len(table) == 6
    ours, theirs = table[row]
    rng = np.random.default_rng(0)
    x = rng.normal(1, size=(90, 4))
    y = x @ [2, -1, 0, 0.5] + rng.normal(0, 2, size=90)
    if "Logistic" in theirs:
        y = np.digitize(y, [0, 2] if "softmax" in ours else [1])
    names = {"fit": fit, "np": np, "X": features.add_bias(x), "y": y, "N": 90, "lam": 0.2}
    model = eval(theirs, vars(linear_model) | names).set_params(tol=1e-12).fit(x, y)
    theta = np.vstack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_).T])
    assert eval(ours, names) == approx(theta.squeeze(), abs=1e-6)


def test_softmax_on_two_classes_needs_twice_the_c():
    with_c, with_alpha = (code for code in lesson.code("11-46") if "lam" in code)
    assert settings(with_alpha) == approx({"alpha": 1 / settings(with_c)["C"]})
    model = scikit.logistic_regression(**settings(with_c), tol=1e-12).fit(SOME_X[:, 1:], SOME_Y)
    first, second = fit.softmax_regression(SOME_X, SOME_Y, 0.2).T
    assert second - first == approx(np.append(model.intercept_, model.coef_), abs=1e-6)


def test_each_alpha_in_the_table_is_the_reciprocal_of_its_c():
    for _, with_c, with_alpha in classifiers():
        assert settings(with_alpha) == approx({"alpha": 1 / settings(with_c)["C"]})
    lesson.supposes("11-45w1", "1.9", "1.10", 3)
    lesson.supposes("11-46", "1.10", "1.14", 3)


def test_the_versions_are_those_that_scikit_learn_names():
    lesson.states("11-46", *scikit.versions_in_the_warning(), in_order=True)


def test_our_ridge_loss_times_2n_is_scikit_learns():
    meanings = USUAL | {r"\hat y": X * THETA, "y": Y, "w": THETA, "j": range(1, 3)}
    (step,) = lesson.steps(r"2N \left[", meanings)
    assert step.relation == "=" and same(step.left, step.right)
    lesson.states("11-46s1", "$2N$", r"$2N\lambda$")
    theirs = linear_model.Ridge(alpha=2 * N * 0.2).fit(SOME_X[:, 1:], SOME_Y)
    slopes = gradient(step.right.subs(lam, 0.2), THETA)
    for theta in (fit.ridge(SOME_X, SOME_Y, 0.2), np.append(theirs.intercept_, theirs.coef_)):
        assert np.zeros(3) == in_numbers(slopes, values=theta)


def test_our_logistic_loss_over_2_lambda_is_scikit_learns():
    C, total = sp.symbols("C total", positive=True)
    meanings = USUAL | {"C": C, "w": THETA, "j": range(1, 3)}
    theirs = C * total + lesson.value(r"\frac12 \sum w_j^2$", meanings)
    ours = total / N + lam * (THETA[1] ** 2 + THETA[2] ** 2)
    (step,) = lesson.steps("C = 1/", meanings)
    assert (step.left, step.relation) == (C, "=")
    assert same(theirs.subs(C, step.right), ours / (2 * lam))
    lesson.states("11-46s2", r"$2\lambda$")
    lesson.holds(r"\frac{1}{2\lambda} \left[", meanings | {r"\ell": sp.symbols(f"ell:{N}")})
    assert same(lesson.value(r"2N\lambda$", meanings), 1 / step.right)


def test_scikit_learn_penalises_by_default_and_a_larger_c_is_weaker():
    default, larger = linear_model.LogisticRegression(), scikit.logistic_regression(C=10)
    lesson.states("11-46s2", f"{scikit.SETTINGS[scikit.PENALTY]:g}")
    sizes = [np.linalg.norm(model.fit(SOME_X[:, 1:], SOME_Y).coef_) for model in (default, larger)]
    assert rises(sizes)


AWKWARD = {
    "the fewest rows": (tables.text(), "résultat"),
    "more features than rows": (tables.noisy(12, 40), "y"),
    "a sample": (tables.noisy(4400, 3), "y"),
    "the most classes": (tables.noisy(300, 3, 50), "y"),
    "one feature, and one positive test row": (
        tables.columns(x=np.arange(24) / 2, y=[0] * 20 + [1] * 3 + [0]),
        "y",
    ),
    "odd names": (
        tables.columns(
            **{"$a_$ <b>": ["東京", "$", "_"] * 8, "a long question " * 9: np.arange(24) / 2},
            **{"_$y^$": ["$1 to $_", "_an answer that goes on " * 4] * 12},
        ),
        "_$y^$",
    ),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_every_demo_draws_on_an_awkward_file(tmp_path, case):
    names = lesson_on(loaded(tmp_path, *AWKWARD[case]))
    for name, demo in course.demos(names).items():
        for label, preset, values in list(course.positions(demo))[:6]:
            demo.reset(preset)
            demo.set(**values)
            where = f"{name} at {label}: {demo.caption}"
            assert "could not be drawn" not in demo.caption and "Warning" not in demo.caption, where
            assert len(demo.caption) <= 280 and "nan" not in demo.caption, where
    titles = [course.panels(names[name])[0].get_title() for name in ("look", "report")]
    assert all(("a sample of 1,000" in title) == (case == "a sample") for title in titles)


def test_a_feature_from_the_future_flatters_the_test_but_fails_in_use():
    rng = np.random.default_rng(0)
    unpaid = rng.integers(0, 2, 400)
    letters = rng.poisson(0.1 + 6 * unpaid)
    rows = features.add_bias(letters)
    theta = fit.logistic(rows[:300], unpaid[:300], lam=0.01)
    on_the_day = features.add_bias(0 * letters[300:])
    assert np.mean((rows[300:] @ theta > 0) == unpaid[300:]) > 0.9
    assert np.mean((on_the_day @ theta > 0) == unpaid[300:]) < 0.65
    assert "without that feature" in lesson.answer("reminder_letters_feature")


def test_picking_features_before_the_split_finds_a_pattern_in_noise():
    rng = np.random.default_rng(0)
    noise, y = rng.normal(size=(80, 3000)), np.arange(80) % 2

    def accuracy(choosers):
        kept = np.argsort(-abs(noise[choosers].T @ (y[choosers] - 0.5)))[:30]
        rows = features.add_bias(noise[:, kept])
        return np.mean((rows[50:] @ fit.logistic(rows[:50], y[:50], 0.1) > 0) == y[50:])

    assert accuracy(slice(80)) > 0.85 and accuracy(slice(50)) < 0.7
    assert "too good" in lesson.answer("features_picked_before_the_split")


def test_the_training_loss_rises_even_where_the_validation_loss_falls():
    name = "training_loss_on_a_validation_curve"
    (panel,), _ = lesson.picture(name)
    lines = {line.get_label(): line.get_ydata() for line in panel.lines}
    training, validation = lines["training loss"], lines["validation loss"]
    best = validation.argmin()
    assert rises(training) and falls(validation[: best + 1])
    assert best < len(validation) - 1 and validation[0] > 2 * validation[best]
    assert re.match("No.*smaller weights", lesson.answer(name))


def test_the_baseline_lies_inside_the_pictured_interval():
    (panel,), _ = lesson.picture("bootstrap_beside_the_baseline")
    (histogram,), baseline = panel.containers, panel.lines[0].get_xdata()[0]
    accuracies = np.repeat([bar.get_center()[0] for bar in histogram], histogram.datavalues)
    (band,) = [patch for patch in panel.patches if patch.get_label() == "middle 95%"]
    low, high = np.quantile(accuracies, [0.025, 0.975])
    assert band.get_bbox().intervalx == approx([low, high])
    assert low + 0.05 < baseline < np.median(accuracies)
    assert stats.binom.ppf(0.025, 1000, accuracies.mean()) / 1000 > baseline
    assert "larger test set" in lesson.answer("bootstrap_beside_the_baseline")


def test_a_confounder_gives_the_engines_a_positive_weight():
    size, luck, noise = np.random.default_rng(0).normal(size=(3, 500))
    engines = size + 0.3 * luck
    damage = 3 * size - engines + 0.3 * noise  # in truth, the engines help
    assert fit.least_squares(features.add_bias(engines), damage)[1] > 1
    assert "helps to predict" in lesson.answer("fire_engines_and_damage")


def test_a_negative_r_squared_is_worse_than_the_mean():
    truth = np.array([-1.0, 1])
    predicted = truth + np.sqrt(1.2)  # these rise with the targets, and are too high
    lesson.states("r_squared_on_training_and_test", f"{metrics.r2_score(truth, predicted):.1f}")
    lesson.supposes("r_squared_on_training_and_test", 0.8)
    assert metrics.mean_squared_error(truth, predicted) > truth.var()
    assert "mean" in lesson.answer("r_squared_on_training_and_test")


def test_every_figure_and_formula_is_held(after_the_rest):
    headings = re.findall(r"^## \d\. ", "\n".join(course.cells("11", "markdown")), re.M)
    lesson.states("11-01", len(headings))
    lesson.supposes("11-15s1", 3, -999)
    assert lesson.unheld() == []
