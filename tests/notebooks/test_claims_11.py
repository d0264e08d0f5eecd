"""What lesson 11 says, and that its method is right on other files than the penguins."""

import dataclasses
import re

import numpy as np
import pytest
from sklearn import linear_model, metrics
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib import datasets, features, fit

from .. import course
from ..files import tables

TABLE = re.findall(r"\| `(fit\..*)` \| `(.*)` \|", "\n".join(course.cells("11", "markdown")))


def lesson_on(data):
    names = course.execute([]) | {"given": data}
    for source in course.cells("11"):
        exec(source.replace("choose_data()", "given"), names)
    return names


def loaded(folder, content, target="y"):
    (folder / "mine.csv").write_bytes(content.encode())
    return datasets.load_file(folder / "mine.csv", target)


@pytest.mark.parametrize("row", range(6))
def test_each_row_of_the_table_gives_the_same_fit_in_scikit_learn(row):
    ours, theirs = TABLE[row]
    rng = np.random.default_rng(0)
    x = rng.normal(1, size=(90, 4))
    y = x @ [2, -1, 0, 0.5] + rng.normal(0, 2, size=90)
    if "Logistic" in theirs:
        y = np.digitize(y, [0, 2] if "softmax" in ours else [1])
    names = {"fit": fit, "np": np, "X": features.add_bias(x), "y": y, "N": 90, "lam": 0.2}
    model = eval(theirs, vars(linear_model) | names).set_params(tol=1e-12).fit(x, y)
    theta = np.vstack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_).T])
    assert eval(ours, names) == pytest.approx(theta.squeeze(), abs=1e-6)


def test_scikit_learn_penalises_by_default():
    assert linear_model.LogisticRegression().C == 1


def test_what_is_said_of_the_penguins():
    names = course.run("11")
    length, *others = names["data"].feature_names
    for other in others:
        caption = course.caption("11", "look", across=length, up=other)
        assert float(re.search(r"([\d.]+)%", caption)[1]) > 94
    for pair in [(1, 2), (1, 3), (2, 3)]:
        chosen = names["sketch"](*pair)[1].argmax(axis=1)
        assert np.mean(chosen[names["seen_y"] == 1] == 1) < 0.5  # most Chinstraps are missed
    assert len(names["test"]) == 85 and names["model"]["accuracy"] == 1
    assert np.ptp(names["held_loss"][:4]) < 0.02 * np.ptp(names["held_loss"])


def test_the_baseline_quoted_from_lesson_08():
    assert round(100 * np.mean(datasets.diabetes().y == 0)) == 89


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_report_is_what_a_scikit_learn_pipeline_gives(tmp_path, classes):
    names = lesson_on(data := loaded(tmp_path, tables.noisy(200, 12, classes)))
    raw, y, lam, folds = (names[name] for name in ("raw", "y", "lam", "folds"))

    def pipeline(rows):
        if classes:
            model = linear_model.LogisticRegression(C=1 / (2 * rows * lam), tol=1e-10, max_iter=999)
        else:
            model = linear_model.Ridge(alpha=2 * rows * lam)
        return make_pipeline(StandardScaler(), model)

    scoring, half = ("neg_log_loss", 1) if classes else ("neg_mean_squared_error", 0.5)
    held = -half * cross_val_score(pipeline(120), raw, y, cv=folds, scoring=scoring).mean()
    assert names["held_loss"].min() == pytest.approx(held, rel=1e-5)
    truth = data.y[names["test"]]
    guess = pipeline(150).fit(raw, y).predict(data.features[names["test"]])
    assert names["predicted"] == pytest.approx(guess)
    if classes:
        p = cross_val_predict(pipeline(120), raw, y, cv=folds, method="predict_proba")
        assert names["held_p"] == pytest.approx(p, abs=1e-4)
        score = metrics.f1_score(truth, guess, average="macro" if classes > 2 else "binary")
        assert names["model"]["macro F" if classes > 2 else "F"] == pytest.approx(score)
    else:
        assert names["model"]["R²"] == pytest.approx(metrics.r2_score(truth, guess))
        miss = metrics.root_mean_squared_error(truth, np.full(50, y.mean()))
        assert names["baseline"]["typical miss"] == pytest.approx(miss)


def test_the_test_rows_sway_nothing_before_the_report():
    before = course.run("11")
    spoilt = before["data"].features.copy()
    spoilt[before["test"]] *= 3
    after = lesson_on(dataclasses.replace(before["data"], features=spoilt))
    for name in ("seen", "held_loss", "held_p", "theta"):
        assert np.array_equal(before[name], after[name])
    assert before["model"] != after["model"]


AWKWARD = {
    "the fewest rows": (tables.text(), "résultat"),
    "more features than rows": (tables.noisy(12, 40), "y"),
    "a sample": (tables.noisy(4400, 3), "y"),
    "the most classes": (tables.noisy(300, 3, 50), "y"),
    "one feature, and no positive test row": (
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
            assert not demo._failed and "Warning" not in demo.caption, where
            assert len(demo.caption) <= 280 and "nan" not in demo.caption, where
    titles = [names[name]._canvas.panels[0].get_title() for name in ("look", "report")]
    assert all(("a sample of 1,000" in title) == (case == "a sample") for title in titles)
