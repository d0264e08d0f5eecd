import pickle
import re
import tempfile

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from pytest import approx
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from lecturelib import fit
from lecturelib.exercises import check
from lecturelib.features import add_bias

from .. import course, scikit
from ..exercises.oracles import numbers, oracle, random_case_of, read
from .lesson import Lesson
from .seen import falls
from .symbols import b, lam, x

lesson = Lesson("15")
DEFAULT = scikit.SETTINGS[scikit.PENALTY]


@random_case_of("lam_to_c")
def any_penalty(rng):
    return rng.uniform(0.001, 3), int(rng.integers(2, 500))


@random_case_of("build_pipeline")
def any_columns(rng):
    numbers, categories = rng.permutation(["area", "age"]), rng.permutation(["town", "heating"])
    return numbers.tolist()[: rng.integers(1, 3)], categories.tolist()[:1], rng.uniform(0.1, 9)


@random_case_of("tune_and_test")
def any_regression(rng):
    X = rng.normal(0, [1, 5, 30], (rng.integers(14, 30), 3))
    return X, X[:, 0] + rng.normal(size=len(X)), rng.uniform(0.1, 30, 2).tolist()


def formulas(question):
    return re.findall(r"\$(.+?)\$", question)


def given(question):
    """The numbers in the question's formulas, in order."""
    return numbers(" ".join(formulas(question)))


@oracle
def same_penalty(question):
    """λ is what makes our penalty, against the sum of the losses, the same as scikit-learn's."""
    N, C, more = given(question)
    penalty = (1 / 2) / C / N
    return penalty, lesson.solution("lam_to_c")(penalty, more)


@oracle
def through_the_pipeline(question):
    median, mean, spread, bias, *weights, area = given(question)
    areas = (np.array([median, area]) - mean) / spread
    return bias + np.column_stack([areas, [0, 0], [1, 0]]) @ weights  # in Bath, then a new town


@oracle
def slope_and_difference(question):
    bias, w1, w2, w3 = read(question.replace(" - ", " + -"), "y = # + #x + #g + #xg$")
    *_, centre, length = given(question)
    x = length - centre

    def mass(x, g):
        return bias + w1 * x + w2 * g + w3 * x * g

    return mass(1, 1) - mass(0, 1), mass(x, 1) - mass(x, 0)


def shown(words):
    """The rows of the table that a cell shows, each without its name."""
    _, *rows = [line for line in course.printed("15", words).splitlines() if " | " in line]
    return np.array([row.split(" | ")[1:] for row in rows], float)


def test_each_preset_does_what_its_name_says():
    lesson.check_presets(
        {
            "c_against_lam": {
                "weak": lambda s: s["C ="] > 1 and s["weight"] > 4,
                "the default": lambda s: s["C ="] == s["alpha ="] == DEFAULT,
                "strong": lambda s: s["C ="] < 0.1 and s["weight"] < 0.5,
            },
            "two_slopes": {
                "two slopes": lambda s: s.numbers[1] > s.numbers[0] + 10,
                "at x = 0": lambda s: s["difference"] == s["w₂"] and s["w₃"] > 0,
            },
            "leak": {
                "leaking": lambda s: s["accuracy"] > 90 and s.numbers[0] == s.numbers[1],
                "group split": lambda s: abs(s["accuracy"] - 50) < 6 and s.numbers[0] == 0,
            },
        }
    )


def test_the_split_puts_a_quarter_away_and_the_pipeline_learns_from_the_rest():
    it = lesson.names
    assert len(it.test) == approx(len(it.penguins) / 4, abs=1)
    lesson.states("15-04", "¼")
    lesson.supposes("15-06", 3)
    assert train_test_split(it.penguins, random_state=0)[1].equals(it.test)
    it.ridge.predict(it.test[it.sizes])
    assert it.ridge[0].mean_ == approx(it.train[it.sizes].mean().to_numpy())
    with pytest.raises(ValueError, match="2-dimensional"):
        Ridge().fit(it.train["bill_length_mm"], it.train[it.mass])


@pytest.mark.parametrize(
    "cell", ["our_r2 =", "with no penalty", "our_losses =", "report =", "imputed =", '"w₁"']
)
def test_each_result_agrees_with_ours(cell):
    theirs, ours = shown(cell)
    assert theirs.tolist() == ours.tolist()


def test_the_colleagues_weight_is_penalised():
    it = lesson.names
    assert set(it.pair["species"][it.chinstrap == 1]) == {"Chinstrap"}
    ours, default = shown("our_theta = ")
    assert 0 < default[1] < ours[1] - 1
    assert lesson.answer("default_logistic") == "Nearer to zero"


def test_a_smaller_tolerance_brings_the_solver_nearer_to_our_weight():
    it = lesson.names
    X = it.our_matrix(it.bills, it.bills)
    fits = [it.logistic_model(np.inf, tol=t).fit(X[:, 1:], it.chinstrap) for t in (1e-4, 1e-8)]
    loose, tight = (abs(f.coef_[0, 0] - fit.logistic(X, it.chinstrap)[1]) for f in fits)
    assert LogisticRegression().tol == 1e-4 and tight < loose / 10 and loose < 0.05


def test_each_row_of_the_table_of_settings_is_one_penalty():
    it = lesson.names
    settings = [eval(f"dict({code})", {"np": np}) for code in lesson.code("15-15w1") if "=" in code]
    X, weights = it.our_matrix(it.bills, it.bills), []
    for with_c, with_alpha in zip(settings[::2], settings[1::2], strict=True):
        assert with_alpha == approx({"alpha": 1 / with_c["C"]})
        installed = with_alpha if scikit.PENALTY == "alpha" else with_c
        assert dict([it.penalty_setting(**with_c)]) == approx(installed)
        model = LogisticRegression(**installed, tol=1e-10).fit(X[:, 1:], it.chinstrap)
        weights.append(model.coef_[0, 0])
        ours = fit.logistic(X, it.chinstrap, with_alpha["alpha"] / (2 * len(X)))
        assert weights[-1] == approx(ours[1], abs=1e-5)
    default, stronger, weaker, unpenalised = weights
    assert stronger < default < weaker < unpenalised and settings[0] == {"C": DEFAULT}
    lesson.supposes("15-15w1", "1.9", "1.10")
    lesson.supposes("15-15w2", "1.9", "1.10", "1.14")


def test_the_versions_are_those_that_scikit_learn_names():
    lesson.states("15-15w2", *scikit.versions_in_the_warning(), in_order=True)


@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_lesson_uses_nothing_that_is_deprecated():
    assert not any(map(course.failed, course.demos(course.execute(course.cells("15"))).values()))


def test_the_derivation_of_c():
    S, P, N = sp.symbols("S P N", positive=True)
    C, L = lesson.solution("lam_to_c")(lam, N), S / N + lam * P
    meanings = {"S": S, "P": P, "N": N, "C": C, "L": L, r"\lambda": lam, r"\text{alpha}": 1 / C}
    lesson.holds("L &=", meanings)
    lesson.states("15-16", r"$\text{divide by } 2\lambda$")
    assert sp.expand(lesson.value("C S +", meanings) - L / (2 * lam)) == 0
    assert sp.expand(lesson.value(r"\frac1N S +", meanings) - L) == 0


@pytest.mark.parametrize(("lam", "N"), [(0.001, 20), (0.02, 100), (1, 160)])
def test_the_dashed_curve_lies_on_ours(lam, N):
    seen = lesson.seen("c_against_lam", lam=lam, N=N)
    assert seen.drawn("scikit-learn") == approx(seen.drawn("ours"), abs=1e-4)
    assert len(seen.lines[0][0]) == N and seen["weight"] == seen["scikit-learn"]
    (lams, Cs), (_, alphas) = seen.drawn("C").T, seen.drawn("alpha").T
    assert falls(Cs) and alphas == approx(2 * N * lams) and Cs == approx(1 / alphas)
    assert seen.lines[1][-1] == approx(np.array([[lam, 1 / (2 * N * lam)], [lam, 2 * N * lam]]))
    assert [seen["C ="], seen["alpha ="]] == approx(seen.lines[1][-1][:, 1], rel=0.005)


def test_the_default_is_a_different_penalty_on_fewer_examples():
    many, few = (1 / (2 * N * DEFAULT) for N in (100, 20))
    lesson.states("15-22", f"{many:g}", 100, f"{few:g}", 20, in_order=True)
    assert lesson.asks("15-19", "c_against_lam", "the default", N=20)["C ="] == approx(few / many)


def test_folds_are_not_shuffled_unless_you_ask():
    it = lesson.names
    X, y = it.ordered[it.sizes], it.ordered[it.mass]
    held = [part for _, part in KFold(5).split(X)]
    assert np.concatenate(held).tolist() == list(range(len(X)))
    assert it.r2_in_order == approx(cross_val_score(it.ridge, X, y, cv=KFold(5), scoring="r2"))
    stratified = np.concatenate([part for _, part in StratifiedKFold(3).split(X, X.index % 2)])
    assert falls(-stratified[X.index[stratified] % 2 == 0])
    means = [f"{values.mean():.2f}" for values in (it.r2_in_order, it.r2_shuffled)]
    lesson.states("15-28w4", *means, in_order=True)
    for part in held:  # mostly one species, whose masses vary less
        assert it.ordered["species"].iloc[part].value_counts(normalize=True).max() > 0.8
        assert y.iloc[part].std() < y.std()


def test_the_search_keeps_the_least_loss_and_refits():
    it = lesson.names
    best = it.Cs[np.argmin(it.our_losses)]
    lesson.states("15-28", f"{best:g}", f"{1 / best:g}", in_order=True)
    name, value = it.penalty_setting(best)
    assert it.search.best_params_ == {f"logisticregression__{name}": value}
    assert f"logisticregression__{name}" in lesson.code("15-24")
    assert it.best_c == best > DEFAULT and DEFAULT in it.Cs
    X = it.our_matrix(it.bills, it.bills)
    theta = fit.logistic(X, it.chinstrap, 1 / (2 * len(X) * best))
    assert it.search.decision_function(it.bills) == approx(X @ theta, abs=1e-4)
    assert it.search.best_score_ == approx(-min(it.our_losses), abs=1e-5)


def test_weighting_inflates_the_probabilities():
    it = lesson.names
    lesson.states("15-29w1", "½")
    lesson.states("15-32", f"{it.risk.mean():.2f}", f"{it.ill_test.mean():.0%}")
    assert np.array_equal(it.predicted_ill, it.risk > 0.5) and it.risk == approx(it.p, abs=0.002)
    assert it.report["diabetes"]["recall"] > 0.8 and it.report["diabetes"]["precision"] < 0.5
    each = [it.report[name]["precision"] for name in ("healthy", "diabetes")]
    mean = np.average(each, weights=np.bincount(it.ill_test))
    assert it.report["weighted avg"]["precision"] == approx(mean)


def test_ridge_refuses_missing_values_and_text_and_the_imputer_uses_the_median():
    it = lesson.names
    for column, complaint in [(it.flipper, "NaN"), ("species", "string")]:
        with pytest.raises(ValueError, match=complaint):
            Ridge().fit(it.incomplete[[column]], it.train[it.mass])
    assert not it.penguins.isna().any(axis=None)
    lesson.states("15-36", it.incomplete[it.flipper].isna().sum())
    assert it.columns.transform(it.arrivals).tolist() == [
        [190, 0, 0],
        [220, 0, 1],
        [it.incomplete[it.flipper].median(), 1, 0],
    ]


def test_an_indicators_weight_holds_the_flipper_fixed():
    it = lesson.names
    means = it.train.groupby("species").mean()
    apart = means.loc["Gentoo"] - means.loc["Adelie"]
    twins = pd.DataFrame({it.flipper: [205.0, 205], "species": ["Adelie", "Gentoo"]})
    (weight,) = np.diff(it.mass_model.predict(twins))
    whole = f"{round(apart[it.mass], -2):.0f}"
    lesson.states("gentoo_indicator", whole)
    lesson.states("15-41", f"{weight:.0f}", whole, in_order=True)
    per_mm, _, indicator = it.mass_model[-1].coef_
    imputed = it.imputed.groupby(it.incomplete["species"]).mean()
    assert weight + per_mm * (imputed["Gentoo"] - imputed["Adelie"]) == approx(apart[it.mass])
    assert weight == approx(indicator) and weight < apart[it.mass] / 3
    assert lesson.answer("gentoo_indicator") == "Much less"


def test_imputation_inflates_the_gentoos_weight():
    it = lesson.names
    deleted = it.train.loc[it.deleted].query("species == 'Gentoo'")[it.flipper]
    (median,) = set(it.imputed[it.deleted])
    with_imputed = it.mass_model[-1].coef_[-1]
    with_true = clone(it.mass_model).fit(it.train, it.train[it.mass])[-1].coef_[-1]
    figures = [len(deleted), *deleted, median, with_true, with_imputed - with_true, with_imputed]
    lesson.states("15-41w1", *(f"{figure:.0f}" for figure in figures), in_order=True)


def test_the_derivation_of_the_interaction():
    g, w1, w2, w3 = sp.symbols("g w1:4", real=True)
    model = b + w1 * x + w2 * g + w3 * x * g
    lines = {r"\hat y": model, r"\hat y_A": model.subs(g, 0), r"\hat y_G": model.subs(g, 1)}
    lesson.holds(r"\hat y &= b + w_1 x", lines | {"b": b, "x": x, "g": g, "w": [None, w1, w2, w3]})
    it = lesson.names
    code = it.terms["g"].groupby(it.two["species"]).mean()
    (centre,) = set(it.two[it.flipper] - it.terms["x"])
    codes = [f"$g = {code[name]:g}$" for name in ("Adelie", "Gentoo")]
    lesson.states("15-42", *codes, centre, in_order=True)
    lesson.states("15-47", centre)
    lesson.states("15-42w1", it.terms.shape[1])
    lesson.supposes("15-42w1", "third")


def test_moving_the_starting_point_changes_the_indicators_weight():
    g, u, c, w1, w2, w3 = sp.symbols("g u c w1:4", real=True)
    meanings = {"b": b, "x": u + c, "g": g, "u": u, "c": c, "w": [None, w1, w2, w3]}
    model = (b + w1 * x + w2 * g + w3 * x * g).subs(x, u + c)
    lesson.holds("x = u + c", meanings)
    lesson.holds(r"\hat y &= b + w_1 (u", meanings | {r"\hat y": model})
    assert lesson.value("w_2 + w_3 c$", meanings) == model.diff(g).subs(u, 0)
    it = lesson.names
    raw, gentoo = it.two[it.flipper], it.terms["g"]
    (moved,) = set(it.terms["x"] - raw)
    theirs = LinearRegression().fit(np.column_stack([raw, gentoo, raw * gentoo]), it.two[it.mass])
    assert theirs.coef_[::2] == approx(it.with_interaction.coef_[::2]) and theirs.coef_[1] < 0
    lesson.states("15-derive", moved, f"{round(theirs.coef_[1], -2):.0f}", in_order=True)


def test_the_interaction_gives_each_species_its_own_line():
    seen = lesson.seen("two_slopes", "two slopes")
    own = [np.polyfit(*seen.drawn(name).T, 1) for name in ("Adelie", "Gentoo")]
    for line, fitted in zip(seen.lines[0][2:4], own):
        assert line[:2, 1] == approx(np.polyval(fitted, line[:2, 0]))
    # The two species hardly overlap in flipper length.
    assert np.quantile(seen.drawn("Adelie")[:, 0], 0.95) < seen.drawn("Gentoo")[:, 0].min()
    apart = own[1] - own[0]
    lesson.states("15-47", f"{apart[0]:.0f}")
    lesson.supposes("15-47", "$x = 0$")
    assert seen["w₃"] == round(apart[0])
    assert seen["difference"] == round(np.polyval(apart, seen.values["length"]))
    assert seen.drawn("difference")[:, 1] == approx([np.polyval(f, 215) for f in own])
    assert seen["w₂"] == round(np.polyval(apart, 200)) != seen["difference"]
    earlier = round(lesson.names.mass_model[-1].coef_[-1])
    lesson.states("15-44", earlier)
    near, far = (lesson.seen("two_slopes", length=mm)["difference"] for mm in (180, 225))
    assert near == far != earlier


def test_shuffled_folds_flatter_a_model_that_knows_nothing():
    single, leaking = (lesson.asks("15-53", "leak", visits=visits) for visits in (1, 6))
    grouped = lesson.seen("leak", "group split")
    patients, visits = len(set(leaking.drawn("training")[:, 0])), leaking.values["visits"]
    X, y, patient = lesson.names.clinic(patients, visits, seed=1)
    lesson.states("15-50", patients, X.shape[1], in_order=True)
    *_, estimate, on_new = leaking.numbers
    chance = f"{round(on_new, -1):g}%"
    estimates = f"{estimate:g}%", f"{grouped['accuracy']:g}%"
    lesson.states("15-56", visits, *estimates, chance, in_order=True)
    lesson.states("coin_toss_patients", visits, chance, "½")
    assert single.numbers[0] == 0 and on_new == approx(50, abs=2)
    assert lesson.answer("coin_toss_patients") == "Far above 50%"
    assert set(np.unique(grouped.drawn("validation")[:, 0], return_counts=True)[1]) == {visits}
    search = GridSearchCV(LogisticRegression(), {scikit.PENALTY: [DEFAULT]}, cv=GroupKFold(5))
    search.fit(X, y, groups=patient)
    assert grouped["accuracy"] == approx(100 * search.best_score_, abs=0.5)


def test_a_split_by_time_holds_out_the_future():
    _, *rows = (
        course.printed("15", "validation months").replace("[", "").replace("]", "").split("\n")
    )
    turns = [[[*map(int, part.split())] for part in row.split(" | ")] for row in rows if row]
    assert len(turns) > 1 and all(max(past) < min(future) for past, future in turns)


def test_saving_changes_no_prediction_and_touches_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    mine = tmp_path / "mass_model.pickle"
    mine.write_text("mine")
    course.printed("15", "pickle.dump")
    before, after = shown("before saving")
    assert before.tolist() == after.tolist()
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine"
    it = lesson.names
    loaded = pickle.loads(pickle.dumps(it.mass_model))
    assert loaded.predict(it.arrivals.iloc[:, ::-1]) == approx(before, abs=0.5)


def piped(numbers, categories, alpha, fill=True, unknown="ignore"):
    steps = [SimpleImputer(strategy="median")] * fill + [StandardScaler()]
    encoder = OneHotEncoder(handle_unknown=unknown, sparse_output=False)
    columns = make_column_transformer((encoder, categories), (make_pipeline(*steps), numbers))
    return make_pipeline(columns, Ridge(alpha))


def ending(entry):
    return make_pipeline(ColumnTransformer([entry]), Ridge())


def looped(X, y, alphas):
    train, test = train_test_split(np.arange(len(y)), random_state=0)
    models = {alpha: make_pipeline(StandardScaler(), Ridge(alpha)) for alpha in alphas}
    options = {"cv": 3, "scoring": "neg_mean_squared_error"}
    best = max(alphas, key=lambda a: sum(cross_val_score(models[a], X[train], y[train], **options)))
    return [best, clone(models[best]).fit(X[train], y[train]).score(X[test], y[test])]


def test_other_code_that_behaves_alike_passes():
    assert check("build_pipeline", piped).status == check("tune_and_test", looped).status == "right"
    lesson.states("15-48", len(pd.DataFrame(lesson.checks._NEW_FLATS)))


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("build_pipeline", lambda *case: piped(*case, fill=False), "missing values"),
        ("build_pipeline", lambda *case: piped(*case, unknown="error"), "new category"),
        ("build_pipeline", lambda *case: piped(*case)[0], "not a model"),
        ("build_pipeline", lambda *case: LinearRegression(), "words as numbers"),
        (
            "build_pipeline",
            lambda n, categories, a: piped(["numbers"], categories, a),
            "wrong columns",
        ),
        ("build_pipeline", lambda n, categories, a: piped([n], categories, a), "wrong columns"),
        ("build_pipeline", lambda n, categories, a: piped(n, categories, -a), "pipeline fails"),
        ("build_pipeline", lambda n, *_: ending((StandardScaler(), n)), "not three parts"),
        ("build_pipeline", lambda n, *_: ending(("n", StandardScaler, n)), "no brackets"),
        ("build_pipeline", lambda n, *_: ending(("n", [StandardScaler()], n)), "not a step"),
        ("tune_and_test", lambda X, y, alphas: (1, train_test_split(X**3)[0].std()), "unseeded"),
        ("tune_and_test", lambda X, y, alphas: (Ridge(), 0.5), "not a pair"),
        ("tune_and_test", lambda X, y, alphas: 0.5, "not a pair"),
        ("tune_and_test", lambda X, y, alphas: ({"ridge__alpha": 3}, 0.5), "not a pair"),
        ("tune_and_test", lambda X, y, alphas: (0.77, alphas[0]), "swapped"),
    ],
)
def test_an_answer_that_cannot_be_compared_is_told_why(name, answer, mistake):
    assert check(name, answer).mistake == mistake


def test_the_whole_method_agrees_with_ours_on_the_cars():
    cars = pd.read_csv(lesson.names.folder / "cars.csv")
    X, y = cars.drop(columns="mpg"), cars["mpg"]
    alpha, score = lesson.solution("tune_and_test")(X, y, [1, 1000])
    train, test = train_test_split(np.arange(len(y)), random_state=0)
    ready = add_bias(((X - X.iloc[train].mean()) / X.iloc[train].std(ddof=0)).to_numpy())
    residuals = ready[test] @ fit.ridge(ready[train], y[train], alpha / (2 * len(train))) - y[test]
    assert score == approx(1 - np.mean(residuals**2) / y[test].var(ddof=0))


def test_the_flattest_curve_has_the_smallest_c():
    name = "which_curve_has_the_smallest_c"
    panels, _ = lesson.picture(name)
    for panel, C in zip(panels, [100, 0.3, 0.02], strict=True):
        examples, curve = (line.get_xydata() for line in panel.lines)
        model = scikit.logistic_regression(C, tol=1e-8).fit(examples[:, :1], examples[:, 1])
        assert model.predict_proba(curve[:, :1])[:, 1] == approx(curve[:, 1], abs=1e-4)
    assert falls([np.diff(panel.lines[1].get_ydata()).max() for panel in panels])
    assert lesson.answer(name).startswith(panels[-1].get_title())
    lesson.states(name, *(panel.get_title()[-1] for panel in panels))
    lesson.supposes(name, "1.10")


def test_a_scaler_outside_the_search_has_seen_the_validation_fold():
    rows = np.array([[1.0], [2], [3], [4]])
    changed = np.array([[1.0], [2], [3], [40]])  # the last row is the validation fold
    outside = [StandardScaler().fit_transform(each)[:3] for each in (rows, changed)]
    assert not np.allclose(*outside)
    assert "has helped" in lesson.answer("scaler_outside_the_search")


def test_the_search_prefers_the_score_nearer_to_zero():
    search = lesson.names.search
    results = search.cv_results_["mean_test_score"]
    assert all(results < 0) and search.best_index_ == abs(results).argmin()
    given = [-0.3, -0.6]
    lesson.supposes("reading_neg_log_loss", *given)
    lesson.states("reading_neg_log_loss", *(-score for score in given))
    assert numbers(lesson.answer("reading_neg_log_loss").replace("−", "-")) == [max(given)]


def test_another_reference_category_changes_no_prediction():
    rng = np.random.default_rng(0)
    area, towns = rng.normal(size=30), np.eye(3)[np.arange(30) % 3]
    rent = area + towns @ [1, 3, 7] + rng.normal(size=30)
    tables = [np.column_stack([area, np.delete(towns, k, axis=1)]) for k in (0, 1)]
    ayr, bath = (LinearRegression().fit(table, rent) for table in tables)
    assert ayr.predict(tables[0]) == approx(bath.predict(tables[1]))
    shift = bath.intercept_ - ayr.intercept_
    assert abs(shift) > 1 and bath.coef_ == approx([ayr.coef_[0], -shift, ayr.coef_[2] - shift])
    assert "no prediction" in lesson.answer("another_reference_category")


def test_only_one_way_of_making_folds_never_trains_on_the_future():
    panels, _ = lesson.picture("folds_for_a_forecast")

    def fair_turns(panel):
        months = [line.get_xdata() for line in panel.lines]
        return [max(fitted) < min(held) for fitted, held in zip(months[::2], months[1::2])]

    (fair,) = [panel for panel in panels if all(fair_turns(panel))]
    assert fair_turns(panels[2]) == [False, False, True]
    assert lesson.answer("folds_for_a_forecast").startswith(fair.get_title())
    lesson.states("folds_for_a_forecast", *(panel.get_title()[-1] for panel in panels))


def test_the_auc_of_predicted_classes_judges_one_threshold():
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], [950, 50])
    X = rng.normal(1.5 * y)[:, None]
    model = LogisticRegression().fit(X, y)
    predicted = model.predict(X)
    area = roc_auc_score(y, predicted)
    assert len(roc_curve(y, predicted)[0]) == 3 and roc_auc_score(y, 0 * y) == 0.5
    assert area < roc_auc_score(y, model.predict_proba(X)[:, 1]) - 0.1
    assert area < model.score(X, y) - 0.1
    assert "one threshold" in lesson.answer("auc_from_predicted_classes")


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
