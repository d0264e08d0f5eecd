import numpy as np
import pytest
import sympy as sp
from pytest import approx
from scipy import optimize, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from lecturelib import features, fit
from lecturelib.activations import log_odds, sigmoid

from .. import course
from ..exercises.oracles import numbers, oracle, random_case_of
from . import latex, pictures
from .latex import same
from .lesson import Lesson
from .seen import falls
from .symbols import USUAL, N, Y, sigma, w, x

lesson = Lesson("13")

r, mu0, mu1 = sp.symbols("r mu0 mu1", real=True)
s, s0, s1, t, c, gamma, v, share = sp.symbols("s s0 s1 t c gamma v share", positive=True)
RESIDUALS = list(sp.symbols("r:3", real=True))


def gaussian(residual, spread=s):
    return sp.exp(-((residual / spread) ** 2) / 2) / (spread * sp.sqrt(2 * sp.pi))


def laplace(residual, scale=c):
    return sp.exp(-abs(residual) / scale) / (2 * scale)


NOISE = USUAL | {"r": r, "s": s, "t": t, "c": c, r"\pi": sp.pi, "f": gaussian, "g": laplace}


def with_residuals(formula, meanings):
    """The lesson's r is one residual, and its r_i one of several."""
    return formula.replace("r_i", "R_i"), NOISE | {"R": RESIDUALS} | meanings


def right_option(name):
    return {question.name: question for question in lesson.checks.QUESTIONS}[name].right


@random_case_of("normal_log_likelihood")
def some_readings(rng):
    n = rng.integers(2, 9)
    return rng.normal(0, 3, n), rng.normal(0, 3, rng.choice([None, n])), rng.uniform(0.3, 4)


@random_case_of("bayes_rule")
def some_classes(rng):
    k = rng.integers(2, 6)
    return rng.dirichlet(np.ones(k)), rng.uniform(0, 2, k)


@random_case_of("bells_to_line")
def some_bells(rng):
    return *rng.normal(0, 3, 2), rng.uniform(0.3, 4), rng.uniform(0.02, 0.98)


@oracle
def after_a_positive_test(question):
    prior, if_ill, if_healthy = numbers(question)
    return sigmoid(log_odds(prior) + np.log(if_ill / if_healthy))


@oracle
def line_from_two_bells(question):
    low, _, high, _, spread, _, prior, *_ = numbers(question)
    ends = np.array([0, 1])
    z = log_odds(prior) + ((ends - low) ** 2 - (ends - high) ** 2) / (2 * spread**2)
    return z[1] - z[0], z[0]


@oracle
def penalty_from_a_prior(question):
    """With these data, ridge's weight is 1 / (1 + 2λ). Precisions give the posterior's peak."""
    noise, prior, n = numbers(question)
    peak = (n / noise**2) / (n / noise**2 + 1 / prior**2)
    return (1 / peak - 1) / 2


def test_presets():
    def likelihood(**values):
        return lesson.seen("one_bell", **values)["log-likelihood"]

    def height(seen):
        return seen.lines[0][-1][0, 1] - np.polyval(seen.straight("absolute error")[::-1], 9)

    best, start = likelihood(mean=50, s=2), lesson.seen("belief")
    slip = height(lesson.seen("outlier"))
    lesson.check_presets(
        {
            "one_bell": {
                "too narrow": lambda seen: seen.values["s"] < 2 and seen.numbers[0] < best - 4,
                "best": lambda seen: seen.numbers[0] == best,
                "too wide": lambda seen: seen.values["s"] > 2 and seen.numbers[0] < best - 4,
            },
            "outlier": {
                "no outlier": lambda seen: abs(height(seen)) < 0.2,
                "twice as far": lambda seen: height(seen) == approx(2 * slip, rel=0.02),
            },
            "two_bells": {
                "class 1 rare": lambda seen: seen["bias"] < -2,
                "class 1 wider": lambda seen: seen["parabola"] > 0,
            },
            "naive": {"five copies": lambda seen: seen.values["copies"] == 5},
            "belief": {
                "strong prior": lambda seen: seen["t ="] < start["t ="],
                "more data, same prior": lambda seen: (
                    seen["t ="] == start["t ="] and seen.values["n"] > start.values["n"]
                ),
                "more data, same λ": lambda seen: (
                    seen.values == start.values | {"n": 10 * start.values["n"]}
                ),
            },
            "budget": {
                "tight": lambda seen: seen.numbers[-1] == 0,
                "generous": lambda seen: 0 not in seen.numbers,
            },
        }
    )


def test_the_densities_are_normal_and_laplace():
    lesson.holds("f(r) =", NOISE)
    lesson.holds("g(r) =", NOISE)
    mu, y = sp.symbols("mu y", real=True)
    lesson.holds(r"r = \mu", {"r": mu - y, r"\mu": mu, "y": y})
    residuals, step = np.linspace(-40, 40, 8001, retstep=True)
    it = lesson.names
    heights = it.normal(residuals, 1.7)
    assert heights == approx(stats.norm.pdf(residuals, 0, 1.7))
    assert heights == approx(sp.lambdify(r, gaussian(r, 1.7))(residuals))
    assert it.laplace(residuals, 1.7) == approx(stats.laplace.pdf(residuals, 0, 1.7))
    assert [heights.sum() * step, heights @ residuals**2 * step] == approx([1, 1.7**2])
    assert residuals[heights.argmax()] == approx(0)
    for passage in ("13-04", "13-05"):
        lesson.states(passage, f"{heights.sum() * step:.0f}")
    lesson.supposes("13-05w1", r"$\mathcal{N}(\mu, \sigma^2)$")  # notation


def test_the_best_gaussian_has_the_readings_mean_and_standard_deviation():
    readings, seen = lesson.names.readings, lesson.seen("one_bell", "best")
    mean, spread = stats.norm.fit(readings)
    assert seen["log-likelihood"] < 0
    lesson.states("13-04", len(readings), readings.min(), readings.max(), in_order=True)
    lesson.states("13-10", f"{mean:.0f}", f"{spread:.0f}", in_order=True)
    assert [seen.values["mean"], seen.values["s"]] == approx([mean, spread], abs=0.05)
    logs = stats.norm.logpdf(readings, 50, 2)
    assert seen["log-likelihood"] == approx(logs.sum(), abs=0.005)
    tops = seen.drawn("density at a reading")[1::2]
    assert tops == approx(np.column_stack([readings, np.exp(logs)]))
    assert lesson.seen("one_bell", "too narrow")["density"] < 1e-4
    assert lesson.seen("one_bell", "too wide").drawn("Gaussian density")[:, 1].max() < 0.07


def test_normal_noise_gives_squared_error():
    each = [-sp.log(gaussian(residual)) for residual in RESIDUALS]
    one, mean = lesson.formula(r"\ell_i &=").rsplit(r"\\", 1)
    steps = latex.steps(*with_residuals(one, {r"\ell": each, "i": 1}))
    steps += latex.steps(*with_residuals(mean, {r"\ell": each}))
    assert len(steps) == 3 and all(same(step.left, step.right) for step in steps)
    (loss,) = latex.values(*with_residuals(lesson.formula(r"-\log f(r_i)$"), {"i": 1}))
    assert same(loss, each[1])
    guesses = list(sp.symbols("guess:3", real=True))
    residuals = [guess - target for target, guess in zip(Y, guesses)]
    lesson.holds(r"r_i = \hat y_i", {"i": 1, "r": residuals, "y": Y, r"\hat y": guesses})
    X, y = features.add_bias(np.arange(7.0)), lesson.names.readings
    for spread in (0.5, 3):
        found = optimize.minimize(
            lambda theta, s: -stats.norm.logpdf(y, X @ theta, s).sum(), [45, 0], spread
        )
        assert found.x == approx(fit.least_squares(X, y), abs=1e-3)


def test_the_log_likelihood_survives_a_wild_reading():
    exercise = lesson.checks.EXERCISES[0]
    for case in exercise.all_cases:
        assert exercise.function(*case) == approx(stats.norm.logpdf(*case).sum())
    ((y, mean, spread),) = exercise.extremes
    assert lesson.names.normal(y - mean, spread).min() == 0
    lesson.states("13-14", 0)


def test_squared_error_estimates_the_mean_and_absolute_error_the_median():
    def minimisers(readings):
        guesses = np.arange(400, 1300) / 10
        residuals = guesses[:, None] - readings
        return [guesses[each.mean(axis=1).argmin()] for each in (residuals**2, abs(residuals))]

    readings = lesson.names.readings
    mean, median = minimisers(readings)
    assert [mean, median] == approx([readings.mean(), np.median(readings)])
    lesson.states("13-23w1", mean, median, in_order=True)
    mistyped = np.append(readings[:-1], 10 * readings[-1])
    moved, unmoved = minimisers(mistyped)
    assert unmoved == median
    lesson.states("13-23w2", readings[-1], f"{mistyped[-1]:.0f}", f"{moved:.0f}", in_order=True)


def test_the_two_noises_have_one_variance_and_different_tails():
    seen = lesson.seen("two_noises")
    densities, losses = seen.lines
    rivals = stats.norm(), stats.laplace(scale=0.5**0.5)
    for rival, density, loss in zip(rivals, densities, losses):
        assert rival.std() == approx(seen["deviation"])
        assert density[:, 1] == approx(rival.pdf(density[:, 0]))
        assert loss[:, 1] == approx(-rival.logpdf(loss[:, 0]))
    residual = seen["residual"]
    assert seen.numbers[-1] == approx(rivals[1].pdf(residual) / rivals[0].pdf(residual), rel=0.02)


@pytest.mark.parametrize("slip", [(9, 15), (1, 0), (4.5, 21), (10, 10.1)])
def test_each_line_is_the_best_under_its_loss(slip):
    seen = lesson.seen("outlier", slip=slip)
    xs, y = np.vstack(seen.lines[0][-2:]).T
    X, n = features.add_bias(xs), len(y)
    squared, absolute = seen.straight("squared error"), seen.straight("absolute error")
    assert squared == approx(np.polyfit(xs, y, 1)[::-1])
    # The least MAE, as a linear programme: each residual is a part above less a part below.
    least = optimize.linprog(
        [0, 0] + [1] * 2 * n,
        A_eq=np.hstack([X, np.eye(n), -np.eye(n)]),
        b_eq=y,
        bounds=[(None, None)] * 2 + [(0, None)] * 2 * n,
    )
    assert np.abs(y - X @ absolute).sum() == approx(least.fun)
    assert seen.numbers == approx([squared[1], absolute[1]], abs=0.005)


def test_a_wilder_reading_moves_only_the_least_squares_line():
    assert right_option("wilder_still") == 2  # the line does not move
    lesson.supposes("wilder_still", "twice")
    near, far = lesson.seen("outlier"), lesson.seen("outlier", "twice as far")
    assert far.numbers[0] > near.numbers[0] + 0.2 > near.numbers[1] + 0.4
    xs, y = near.lines[0][-2].T
    for across in (0.5, 3.3, 9, 10.6):
        lines = [
            lesson.names.least_absolute(np.append(xs, across), np.append(y, up))
            for up in np.linspace(12, 22, 15)
        ]
        assert np.ptp(lines, axis=0) == approx(0)
    assert far.straight("absolute error") == approx(near.straight("absolute error"))
    assert lesson.value("r^2/2$", NOISE).diff(r) == r
    derivative = lesson.value("|r|$", NOISE).diff(r)
    (size,) = {abs(derivative.subs(r, residual)) for residual in (-9, 0.1, 9)}
    lesson.states("13-22", size)


def test_a_wild_feature_tilts_either_line():
    xs, y = lesson.seen("outlier").lines[0][-2].T
    xs, y = np.append(xs, 90), np.append(y, 9.5)  # 90 typed for 9
    assert max(lesson.names.least_absolute(xs, y)[1], np.polyfit(xs, y, 1)[0]) < 0.1


def test_the_counts_of_the_survey():
    it = lesson.names
    age, ill = it.survey.features[:, 0], it.survey.y == 1
    old = age >= 60
    both, ills, olds, everyone = np.sum(old & ill), ill.sum(), old.sum(), len(ill)
    printed = course.printed("13", '"any age"')
    assert f"ill | {both} | {ills - both} | {ills}" in printed
    assert f"everyone | {olds} | {everyone - olds} | {everyone}" in printed
    forwards, backwards = f"{both / ills:.0%}", f"{both / olds:.0%}"
    assert right_option("turned_round") == 1  # we can't tell
    lesson.supposes("13-26", 60)
    lesson.supposes("turned_round", 60)
    lesson.states("turned_round", forwards, backwards, in_order=True)
    lesson.states("13-28", both, forwards, ills, backwards, olds, in_order=True)
    (ways,) = lesson.steps(rf"\frac{{{olds}}}{{{everyone}}}", {})
    assert ways.left == ways.right == sp.Rational(int(both), everyone)
    prior, ratio = ills / (everyone - ills), old[ill].mean() / old[~ill].mean()
    odds = f"{prior:.3f}", f"{ratio:.2f}", f"{prior * ratio:.3f}"
    lesson.states("13-33", *odds, backwards, in_order=True)
    healthy = everyone - ills
    counts = ills, healthy, both, ills, olds - both, healthy
    lesson.states("13-33w1", *counts, in_order=True)
    assert ratio == approx((both / ills) / ((olds - both) / healthy))
    assert prior * ratio / (1 + prior * ratio) == approx(both / olds)
    assert sigmoid(np.log(prior * ratio)) == approx(both / olds)
    given = np.array([1 - ill.mean(), ill.mean()]), np.array([old[~ill].mean(), old[ill].mean()])
    posteriors = lesson.solution("bayes_rule")(*given)
    assert posteriors == approx([1 - both / olds, both / olds])
    assert given[0] @ given[1] == approx(olds / everyone)  # the law of total probability
    lesson.states("13-29w1", f"{posteriors.sum():g}")


def test_bayes_rule_holds_for_any_table_of_counts():
    counts = sp.Matrix(2, 2, sp.symbols("n:4", positive=True))  # a row a class; x is column 0
    meanings = {"P(x)": sum(counts[:, 0]) / sum(counts)}
    for name, k in [("0", 0), ("1", 1), ("y", 1)]:
        meanings |= {
            f"P({name})": sum(counts[k, :]) / sum(counts),
            rf"P({name} \mid x)": counts[k, 0] / sum(counts[:, 0]),
            rf"P(x \mid {name})": counts[k, 0] / sum(counts[k, :]),
        }
    meanings["z"] = sp.log(counts[1, 0] / counts[0, 0])
    meanings[r"z_\text{prior}"] = sp.log(sum(counts[1, :]) / sum(counts[0, :]))
    lesson.holds(r"P(x)\, P(y", meanings)
    lesson.holds(r"\frac{P(1 \mid x)}", meanings)
    renamed = {
        name.replace("x", r"\text{data}").replace("y", "w"): value
        for name, value in meanings.items()
    }
    lesson.holds(r"P(w \mid \text{data}) =", renamed)


def test_two_gaussians_of_equal_variance_give_the_sigmoid():
    zero, one = (1 - share) * gaussian(x - mu0), share * gaussian(x - mu1)
    z = sp.log(share / (1 - share)) + sp.expand(((x - mu0) ** 2 - (x - mu1) ** 2) / (2 * s**2))
    line = {"w": z.diff(x), "b": z.subs(x, 0), r"z_\text{prior}": sp.log(share / (1 - share))}
    meanings = NOISE | line | {"x": x, "z": z, r"\mu": [mu0, mu1], r"\sigma": sigma}
    for formula in (r"z - z_\text{prior} &=", "z = wx", r"w = \frac"):
        lesson.holds(formula, meanings)
    assert same(lesson.value(r"\sigma(wx + b)$", meanings), one / (zero + one))
    lesson.holds(r"\log f(r) =", NOISE)
    lesson.holds(r"(\mu - x)^2 =", {r"\mu": mu0, "x": x})
    lesson.states("13-37", "$x^2$")  # which cancels, since:
    assert z.diff(x, 2) == 0
    lesson.supposes("13-38", r"$P(1 \mid x)$")
    assert line["b"].has(share) and not line["w"].has(share)
    given = {mu0: 0.5, mu1: 3.0, s: 1.5, share: 0.3}
    theta = [float(line[name].subs(given)) for name in "bw"]
    assert lesson.solution("bells_to_line")(*given.values()) == approx(theta)


@pytest.mark.parametrize(("prior", "spread"), [(0.5, 1), (0.1, 1), (0.5, 2), (0.8, 0.8)])
def test_the_demo_draws_bayes_rule_for_two_gaussians(prior, spread):
    seen = lesson.seen("two_bells", share=prior, s_1=spread)
    start = lesson.seen("two_bells").lines[1][-1].copy()
    assert lesson.seen("two_bells", share=prior, s_1=spread).drawn("at the start") == approx(start)
    (xs, zero), (_, one) = seen.drawn("class 0").T, seen.drawn("class 1").T
    assert zero == approx((1 - prior) * stats.norm.pdf(xs, -1, 1))
    assert one == approx(prior * stats.norm.pdf(xs, 1, spread))
    chances, z = seen.lines[1][-1][:, 1], seen.lines[2][-1][:, 1]
    assert chances == approx(one / (zero + one)) and chances == approx(sigmoid(z))
    if spread == 1:
        b, w = lesson.solution("bells_to_line")(-1, 1, 1, prior)
        lesson.supposes("13-35", spread)
        assert z == approx(w * xs + b) and seen.numbers == approx([w, b], abs=0.005)
    else:
        term = lesson.value(r"\Big(\frac{1}{2s_0^2}", {"s": [1, spread], "x": x})
        assert seen["parabola"] == approx(float(term.subs(x, 1)), abs=0.0005)
        assert all((np.polyval(np.polyfit(xs, z, 2), [-50, 50]) > 0) == (spread > 1))


def test_the_wider_class_wins_far_to_the_left():
    assert right_option("far_to_the_left") == 1  # class 1
    equal, wider = (lesson.seen("two_bells", s_1=spread).lines[1][-1][0, 1] for spread in (1, 2))
    assert equal < 0.01 and wider > 0.9


def test_unequal_variances_leave_a_square():
    z = sp.expand_log(sp.log(gaussian(x - mu1, s1) / gaussian(x - mu0, s0)), force=True)
    term = lesson.value(r"\Big(\frac{1}{2s_0^2}", {"s": [s0, s1], "x": x})
    assert same(term.diff(x, 2), z.diff(x, 2))
    lesson.states("13-39", f"$x^{sp.degree(sp.expand(z), x)}$")


@pytest.mark.parametrize("copies", [1, 5])
def test_naive_bayes_multiplies_a_density_for_each_column(copies):
    it, seen = lesson.names, lesson.seen("naive", copies=copies)
    groups = [it.bills[it.species == k] for k in (0, 1)]
    pooled = np.sqrt(sum(len(group) * group.var(axis=0) for group in groups) / len(it.bills))

    def score(points):
        zero, one = (stats.norm.logpdf(points, g.mean(axis=0), pooled).sum(axis=1) for g in groups)
        return np.log(len(groups[1]) / len(groups[0])) + copies * (one - zero)

    pictures.assert_shows(seen, score)
    pictures.assert_marks(seen, it.bills, it.species, it.birds.class_names[:2])
    X = features.add_bias(np.tile(it.bills, copies))
    for name, z in [("Naive", score(it.bills)), ("Logistic", X @ fit.logistic(X, it.species))]:
        loss = np.mean(np.logaddexp(0, z) - it.species * z)
        assert seen.after(name)[:2] == approx([np.sum((z > 0) != it.species), loss], abs=0.0005)


def test_naive_bayes_residuals_what_the_features_say_together():
    it, seen = lesson.names, lesson.seen("naive")
    wrong = [f"{seen[model]:.0f}" for model in ("Naive", "Logistic")]
    lesson.states("13-47", wrong[0], len(it.species), wrong[1], in_order=True)
    # The mean depths are alike, but depth and length are correlated within each species.
    assert abs(np.diff(it.means[:, 1])[0]) < 0.1 * it.standard_deviations[1]
    assert all(np.corrcoef(it.bills[it.species == k].T)[0, 1] > 0.35 for k in (0, 1))
    assert it.theta_logistic[1] > 0 > it.theta_logistic[2]
    copied = lesson.asks("13-48", "naive", copies=5)
    assert 3 < copied["cross-entropy"] / seen["cross-entropy"] < 4


def test_copies_weaken_a_ridge_penalty():
    it, lam, copies = lesson.names, 0.01, 5

    def total_weights(copies, lam):
        X = features.add_bias(np.tile(features.standardise(it.bills), copies))
        return fit.logistic(X, it.species, lam=lam)[1:].reshape(copies, 2).sum(axis=0)

    before, after = total_weights(1, lam), total_weights(copies, lam)
    assert after == approx(total_weights(1, lam / copies))
    lesson.supposes("13-48s1", copies, lam)
    lesson.states("13-48s1", "fifth", f"{before[0]:.1f}", f"{after[0]:.1f}", in_order=True)


def test_a_normal_prior_gives_ridge_and_a_laplace_prior_the_lasso():
    likelihood = sp.prod(gaussian(residual) for residual in RESIDUALS)
    chances = {r"P(\text{data} \mid w)": likelihood, "P(w)": gaussian(w, t)}
    formula = lesson.formula(r"&\text{maximise }")
    product, minus_log, bare, ridge = latex.values(*with_residuals(formula, chances))
    assert same(product, likelihood * gaussian(w, t)) and same(minus_log, -sp.log(product))
    assert all(same(minus_log.diff(moved), bare.diff(moved)) for moved in [w, *RESIDUALS])
    assert same(ridge, bare * s**2 / N)
    assert same(lesson.value("w^2$", NOISE), w**2)
    lesson.states("13-50", "$s^2 / N$")
    lesson.supposes("13-49", 0)
    charge = lesson.value(r"|w|/\gamma$", NOISE | {r"\gamma": gamma})
    assert same(charge, sp.log(laplace(0, gamma) / laplace(w, gamma)))
    strengths = {
        r"\lambda_\text{ridge}": ridge.diff(w, 2) / 2,
        r"\lambda_\text{lasso}": (charge * s**2 / N).subs(w, 1),
    }
    lesson.holds(r"\lambda_\text{ridge} =", NOISE | strengths | {r"\gamma": gamma})
    for strength in strengths.values():
        assert strength.diff(s).is_positive
        assert (strength.diff(t) + strength.diff(gamma)).is_negative
    assert "tenth" in lesson.answer("more_data_same_prior")
    lesson.states("more_data_same_prior", 10, "tenth", in_order=True)
    few, many = (
        lesson.steps(r"\lambda_\text{ridge} =", NOISE | strengths | {r"\gamma": gamma, "N": n})
        for n in (1, 10)
    )
    assert all(same(after.right, before.right / 10) for before, after in zip(few, many))


@pytest.mark.parametrize(("lam", "n"), [(0.4, 10), (1.2, 10), (0.04, 100), (0.4, 100)])
def test_the_posterior_peaks_where_the_penalised_fit_lands(lam, n):
    seen = lesson.seen("belief", lam=lam, n=n)
    lesson.supposes("13-53", 2, "$w = 1$")
    xs = np.tile([-1.0, 1.0], n // 2)
    spread = 2 / np.sqrt(2 * n * lam)
    priors = stats.norm(0, spread), stats.laplace(0, 2**2 / (n * lam))
    peaks = [model(features.add_bias(xs), xs, lam)[1] for model in (fit.ridge, fit.lasso)]
    assert seen.numbers == approx([spread, *peaks], abs=0.001)
    for (prior, likelihood, posterior, dot), belief, peak in zip(seen.lines, priors, peaks):
        ws = prior[:, 0]
        logs = stats.norm.logpdf(xs - ws[:, None] * xs, 0, 2).sum(axis=1)
        assert likelihood[:, 1] == approx(np.exp(logs - logs.max()))
        assert prior[:, 1] == approx(belief.pdf(ws) / belief.pdf(0))
        product = prior[:, 1] * likelihood[:, 1]
        assert posterior[:, 1] == approx(product / product.max(), abs=0.002)
        assert dot[0] == approx([peak, 1], abs=0.001)
        lesson.states("13-53", f"{posterior[:, 1].max():.0f}")


def test_more_data_win_only_if_the_prior_stays():
    start, strong = lesson.seen("belief"), lesson.seen("belief", "strong prior")
    assert all(0 < peak < 1 for peak in start.after("MAP"))
    assert min(lesson.seen("belief", "more data, same prior").after("MAP")) > 0.9
    assert lesson.seen("belief", "more data, same λ").after("MAP") == start.after("MAP")
    assert gaussian(w, t).diff(w).subs(w, 0) == 0
    assert strong.after("MAP")[0] > 0 == strong.after("MAP")[1]


def test_a_budget_finds_what_a_penalty_does():
    """These four rows have the demo's quadratic, up to a factor, as their squared error."""
    root = np.linalg.cholesky([[1, 0.25], [0.25, 1]]).T
    X = features.add_bias(np.vstack([root, -root]))
    B, weights = sp.Symbol("B", positive=True), sp.symbols("w1 w2", real=True)
    shapes = lesson.steps(r"\text{ridge: }", {"w": dict(enumerate(weights, 1)), "B": B})
    seen = lesson.seen("budget")
    y = X[:, 1:] @ seen.values["best"]
    for panel, (model, power) in enumerate([(fit.ridge, 2), (fit.lasso, 1)]):

        def size(lam, model=model, power=power):
            return np.linalg.norm(model(X, y, lam)[1:], power)

        assert falls([size(lam) for lam in (0.1, 0.3, 0.9)])
        for limit in (0.5, 1, 1.8):
            seen = lesson.seen("budget", limit=limit)
            lam = optimize.brentq(lambda lam, B: size(lam) - B, 1e-6, 10, limit, xtol=1e-4)
            assert seen.lines[panel][-1][0] == approx(model(X, y, lam)[1:], abs=0.01)
            slack = (shapes[panel].right - shapes[panel].left).subs(B, limit)
            edge = seen.panels[panel].patches[0].get_xy()
            assert sp.lambdify(weights, slack)(*edge.T) == approx(0, abs=1e-6)
            assert shapes[panel].relation == r"\le"


def test_the_diamond_is_often_met_at_a_corner_and_the_disc_is_not():
    spots = [(2 * np.cos(angle), 2 * np.sin(angle)) for angle in np.linspace(0.2, 3, 8)]
    found = np.array([lesson.seen("budget", best=spot).numbers for spot in spots])
    assert np.all(found[:, :2] != 0) and np.sum(found[:, 2:] == 0) >= 4


def test_the_derivation_to_do_finds_the_best_standard_deviation():
    loss = -sp.log(gaussian(sp.sqrt(v)))
    meanings = NOISE | {"v": v, "L": loss}
    lesson.holds("L &=", meanings)
    lesson.states("13-derive", "$s^2$")  # the derivative changes sign as this passes v
    slope = loss.diff(s).subs(v, 4)
    assert slope.subs(s, 1.9) < 0 < slope.subs(s, 2.1)
    (best,) = sp.solve(loss.diff(s), s)
    lesson.holds(r"s = \sqrt", meanings | {"s": best})


def test_lda_has_other_weights_than_logistic_regression_and_as_few_mistakes():
    it = lesson.names
    lda = LinearDiscriminantAnalysis().fit(it.bills, it.species)
    assert lda.coef_[0] != approx(it.theta_logistic[1:], rel=0.1)
    logistic = it.X_bills @ it.theta_logistic > 0
    assert np.sum(lda.predict(it.bills) != it.species) == np.sum(logistic != it.species)


def test_scikit_learns_naive_bayes_keeps_the_squares():
    it = lesson.names
    own = [it.bills[it.species == k].var(axis=0) for k in (0, 1)]
    assert GaussianNB().fit(it.bills, it.species).var_ == approx(np.array(own))


def test_the_line_that_ignores_the_outliers_assumed_laplace_noise():
    name = "lines_under_two_noise_models"
    panels, _ = lesson.picture(name)
    xs, y = panels[0].lines[-1].get_xydata().T
    robust, pulled = (np.polyfit(*ax.lines[0].get_xydata()[:2].T, 1)[::-1] for ax in panels)
    assert robust == approx(lesson.names.least_absolute(xs, y))
    assert pulled == approx(np.polyfit(xs, y, 1)[::-1]) and pulled[1] < robust[1] / 2
    assert np.sum(abs(robust[0] + robust[1] * xs - y) < 1.5) == len(xs) - 2 == 10
    assert lesson.answer(name).startswith("Laplace noise in plot 1")
    lesson.supposes(name, 1, 2)  # the plots' titles


def test_a_rarer_illness_lowers_the_posterior_through_the_prior():
    rule, likelihood = lesson.solution("bayes_rule"), np.array([0.05, 0.9])
    assert falls([rule(np.array([1 - ill, ill]), likelihood)[1] for ill in (0.5, 0.1, 0.01)])
    assert "prior is lower" in lesson.answer("same_test_rarer_illness")


def test_a_hump_in_the_posterior_needs_the_narrower_class():
    (ax,), _ = lesson.picture("posterior_with_a_hump")
    xs, posterior = ax.lines[0].get_xydata().T
    parabola = np.polyfit(xs, log_odds(posterior), 2)
    assert np.polyval(parabola, xs) == approx(log_odds(posterior)) and parabola[0] < 0
    assert max(posterior[[0, -1]]) < 0.01 and posterior.max() > 0.5
    z = sp.expand_log(sp.log(gaussian(x - mu1, s1) / gaussian(x - mu0, s0)), force=True)
    assert sp.factor(z.diff(x, 2).subs(s0, s1 + c)).is_negative
    assert "smaller" in lesson.answer("posterior_with_a_hump")


def test_classes_that_are_not_gaussian_can_give_linear_log_odds():
    xs = np.linspace(0, 5, 11)
    z = stats.expon.logpdf(xs, scale=3) - stats.expon.logpdf(xs, scale=1)
    assert np.diff(z, 2) == approx(0) and z[-1] > z[0]
    assert "linear" in lesson.answer("must_the_classes_be_gaussian")


def test_features_that_are_independent_in_each_class_are_correlated_overall():
    cats, horses = np.random.default_rng(0).normal(size=(2, 1000, 2)) + [[[0]], [[10]]]
    assert all(abs(np.corrcoef(group.T)[0, 1]) < 0.1 for group in (cats, horses))
    assert np.corrcoef(np.vstack([cats, horses]).T)[0, 1] > 0.9
    assert "within each class" in lesson.answer("correlated_cats_and_horses")


def test_a_gaussian_prior_on_a_classifier_gives_penalised_cross_entropy():
    X, y = features.add_bias(np.arange(6.0)), np.array([0, 0, 1, 0, 1, 1])

    def minus_log_posterior(theta):
        return -stats.bernoulli.logpmf(y, sigmoid(X @ theta)).sum() - stats.norm.logpdf(theta[1])

    peak = optimize.minimize(minus_log_posterior, [0, 0]).x
    assert peak == approx(fit.logistic(X, y, lam=1 / (2 * len(y))), abs=1e-3)
    assert "cross-entropy" in lesson.answer("gaussian_prior_on_a_classifier")


def test_readings_of_unequal_precision_give_a_weighted_mean():
    name = "readings_of_unequal_precision"
    mu, y1, y2 = sp.symbols("mu y1 y2", real=True)
    s2 = sp.Symbol("s2", positive=True)
    first, second = -sp.log(gaussian(mu - y1, s1)), -sp.log(gaussian(mu - y2, s2))
    loss = -sp.log(gaussian(mu - y1, s1) * gaussian(mu - y2, s2)) / 2
    slope = sp.simplify(loss.diff(mu))
    (best,) = sp.solve(slope, mu)
    meanings = NOISE | {r"\mu": mu, "y_1": y1, "y_2": y2, "s_1": s1, "s_2": s2}
    meanings |= {r"\ell_1": first, r"\ell_2": second, "L": loss}
    assert same(lesson.value(r"\frac{1}{s\sqrt{2\pi}}", meanings), gaussian(r))
    for formula in (r"\ell_1 =", r"L = (\ell_1", r"\frac{dL}{d\mu} ="):
        lesson.holds(formula, meanings)
    lesson.supposes(name, r"$dL / d\mu$")
    lesson.holds(r"\mu = \frac{y_1", meanings | {r"\mu": best})
    lesson.fills(name, first, slope, best)
    assert sp.simplify(slope.diff(mu)).is_positive
    lesson.supposes(name, "half")
    lesson.states(name, sp.simplify((best.diff(y1) / best.diff(y2)).subs(s1, s2 / 2)))


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
