from itertools import product

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import fit
from lecturelib.exercises import check

from ..exercises.oracles import numbers, oracle, random_case_of
from .latex import same
from .lesson import Lesson
from .seen import falls, rises

lesson = Lesson("12")

GUESS, NOISE, f = sp.symbols("guess noise f", real=True)
s = sp.Symbol("s", positive=True)


@random_case_of("bias_and_variance")
def any_fits(rng):
    samples, points = rng.integers(2, 9), rng.integers(1, 7)
    return rng.normal(1, 3, (samples, points)), rng.normal(0, 3, points)


@random_case_of("bootstrap_sample")
def any_rows(rng):
    return rng.permutation(50)[: rng.integers(3, 12)], rng


@random_case_of("middle_interval")
def any_values(rng):
    return rng.normal(0, 3, rng.integers(2, 40)).round(rng.integers(3)), rng.uniform(0.05, 0.99)


@oracle
def parts_of_the_error(question):
    """The error is found directly, over every prediction and both signs of the noise."""
    truth, *fits, deviation = numbers(question)
    fits, targets = np.array(fits), truth + np.array([[-1], [1]]) * deviation
    return fits.mean() - truth, fits.var(), np.mean((fits - targets) ** 2)


@oracle
def error_with_more_data(question):
    n, bias2, variance, noise, _, more = numbers(question)
    return bias2 + noise + variance * n / np.array([more, np.inf])


@oracle
def interval_from_refits(question):
    *values, percent, _, _ = numbers(question)
    return lesson.solution("middle_interval")(values, percent / 100)


def expectation(outcomes):
    """E, for independent symbols that each take their listed values with equal chance."""
    worlds = [dict(zip(outcomes, values)) for values in product(*outcomes.values())]
    return lambda quantity: sum(quantity.xreplace(world) for world in worlds) / len(worlds)


def at_one_x(predictions, truth):
    E = expectation({GUESS: predictions, NOISE: [-s, s]})
    mean = E(GUESS)
    return {
        "E": E,
        r"\hat y": GUESS,
        r"\varepsilon": NOISE,
        "f": truth,
        "s": s,
        "y": truth + NOISE,
        "u": GUESS - mean,
        r"\delta": GUESS - truth,
        r"\text{bias}": mean - truth,
        r"\text{variance}": E(GUESS**2) - mean**2,
    }


def curves(points):
    """The heights of the curves that one line draws, a row for each."""
    return points[:, 1].reshape(-1, len(lesson.names.grid))


def stacked(panel):
    """For each layer, its top at each place across."""
    tops = []
    for layer in panel.collections:
        across, up = layer.get_paths()[0].vertices.T
        tops.append([up[across == place].max() for place in np.unique(across)])
    return np.array(tops)


def bars(seen):
    return np.array([line[:, 0] for line in seen.lines[0][2:]])


def right_option(name):
    return {question.name: question for question in lesson.checks.QUESTIONS}[name].right


def exact_parts(degree, lam):
    """The bias² and the variance over endless samples, as each fit is linear in its targets."""
    it = lesson.names
    each_target = it.refit(it.x, np.eye(len(it.x)), degree, lam, it.grid)
    bias = it.f(it.x) @ each_target - it.f(it.grid)
    return np.mean(bias**2), 0.3**2 * np.mean(np.sum(each_target**2, axis=0))


def lowest(seen, panel):
    return sum(seen.numbers[:3]) < stacked(seen.panels[panel])[-1].min() + 0.001


def test_presets():
    lesson.check_presets(
        {
            "fan": {
                "straight lines": lambda seen: seen["bias"] > 3 * seen["deviation"],
                "about right": lambda seen: np.hypot(seen["bias"], seen["deviation"]) < 0.17,
                "light penalty": lambda seen: seen["deviation"] < 0.25 and seen["bias"] < 0.1,
                "heavy penalty": lambda seen: seen["bias"] > 5 * seen["deviation"],
            },
            "three_parts": {
                "best degree": lambda seen: lowest(seen, 0),
                "best λ": lambda seen: lowest(seen, 1),
            },
            "learning_curves": {
                "variance falls": lambda seen: seen["validation"] < 0.095,
                "bias stays": lambda seen: seen["training"] > 0.25,
            },
            "error_bars": {
                "middle half": lambda seen: seen.values["share"] == 0.5,
                "narrow but biased": lambda seen: np.ptp(bars(seen), axis=1).max() < 0.6,
            },
            "partners": {"most correlated": lambda seen: seen["correlation"] > 0.9},
            "score_bar": {"a small test set": lambda seen: np.ptp(seen.numbers[-2:]) > 1.8},
        }
    )


def test_the_samples_are_as_described():
    it, x = lesson.names, sp.Symbol("x")
    curve = lesson.steps("f(x) =", {"f(x)": 0, "x": x, r"\sin 3x": sp.sin(3 * x)})[0].right
    noise = it.ys - sp.lambdify(x, curve)(it.x)
    assert np.diff(it.x) == approx(it.x[1] - it.x[0]) and abs(noise.mean()) < 0.02
    lesson.states("12-04", len(it.x), f"{noise.std():.1f}", in_order=True)
    lesson.states("12-05", len(it.ys))


@pytest.mark.parametrize(("degree", "power", "step"), [(12, -11, 0), (12, -10, 3), (5, -2, 7)])
def test_the_fan_is_of_the_librarys_ridge_fits(degree, power, step):
    it, seen = lesson.names, lesson.seen("fan", degree=degree, power=power, step=step)
    lam = it.penalty(power)
    thetas = [fit.ridge(it.powers(it.x, degree), y, lam) for y in it.ys[: step + 1]]
    fits = np.array(thetas) @ it.powers(it.grid, degree).T
    assert curves(seen.drawn("fits")) == approx(fits, abs=1e-4)
    assert seen.lines[0][1][:, 1] == approx(fits[-1], abs=1e-4)
    assert seen.drawn("sample")[:, 1] == approx(it.ys[step])
    assert seen.drawn("mean fit")[:, 1] == approx(fits.mean(axis=0), abs=1e-4)
    bias2, variance = lesson.solution("bias_and_variance")(fits, it.f(it.grid))
    roots = np.sqrt([variance, bias2, exact_parts(degree, lam)[0]])
    assert seen.numbers == approx([step + 1, *roots], abs=0.0051)


def test_overfitted_curves_are_right_on_average():
    it, seen = lesson.names, lesson.seen("fan")
    degree, (count, deviation, distance, bias) = seen.values["degree"], seen.numbers
    assert it.penalty(seen.values["power"]) == 0
    assert bias == 0 and deviation > 0.5 and right_option("mean_of_wild_fits") == 1
    assert distance < 2 * deviation / count**0.5  # so the mean is out by chance alone
    lesson.asks("12-08", "fan", degree=degree)
    lesson.states("mean_of_wild_fits", degree, len(it.x), in_order=True)
    lesson.states("12-11", degree)
    lesson.states("12-12w1", degree, f"{count:g}", distance, in_order=True)


def test_leftover_variance_is_counted_as_bias():
    it, seen = lesson.names, lesson.seen("three_parts")
    degree = seen.values["degree"]
    bias2, variance = exact_parts(degree, it.penalty(seen.values["power"]))
    assert bias2 < 0.00001 and seen.numbers[0] == approx(variance / len(it.ys), abs=0.001)
    lesson.states("12-26s1", seen.numbers[0], degree, "0.00001", len(it.ys), in_order=True)


def test_the_worked_example():
    fits, truth = np.array([1, 1, 2, 4]), 3
    meanings = at_one_x([*map(sp.Integer, fits)], truth)
    for formula in ("f = 3", r"E[\hat y] = ", r"\text{bias} = E", r"\text{variance} = E"):
        lesson.holds(formula, meanings)
    lesson.holds(r"E\big[(\hat y - f)^2\big] = ", meanings)
    lesson.supposes("12-13", len(fits), *fits)
    deviations, bias2 = fits - int(fits.mean()), (fits.mean() - truth) ** 2
    lesson.states("12-14", len(fits), *deviations, f"{fits.std():.2f}", in_order=True)
    lesson.states("12-15", len(fits), *(fits - truth), f"{bias2:g}", fits.var(), in_order=True)


def test_the_error_splits_into_three_parts():
    meanings = at_one_x(sp.symbols("a:3", real=True), f)
    for formula in (
        *(r"u = \hat y", "E[u] = ", r"\hat y - f =", r"E\big[(\hat y - f)^2\big] &="),
        *("y = f", r"E[\varepsilon^2] =", r"\delta = ", r"E[\delta\varepsilon] ="),
        r"E\big[(\hat y - y)^2\big] &=",
    ):
        lesson.holds(formula, meanings)
    lesson.supposes("12-02", "three")  # parts
    lesson.supposes("12-16", "three")  # rules


def test_the_irreducible_error_is_that_of_the_true_function():
    it = lesson.names
    (step,) = lesson.steps("0.3^2", {})
    assert step.left == step.right
    assert np.mean((it.ys_new - it.f(it.grid)) ** 2) == approx(float(step.right), abs=0.002)
    seen, fits = lesson.seen("three_parts"), it.refit(it.x, it.ys, 12, 0, it.grid)
    assert seen["MSE"] == approx(np.mean((fits - it.ys_new) ** 2), abs=0.0005)
    lesson.supposes("12-20s1", "½")  # which the MSE above goes without


@pytest.mark.parametrize(("degree", "power"), [(1, -11), (12, -11), (7, -1)])
def test_the_measured_error_sits_on_the_stack(degree, power):
    seen = lesson.seen("three_parts", degree=degree, power=power)
    bias2, variance, noise, total, measured = seen.numbers
    layers = np.cumsum([noise, bias2, variance])
    assert stacked(seen.panels[0])[:, degree - 1] == approx(layers, abs=0.0011)
    assert stacked(seen.panels[1])[:, power + 11] == approx(layers, abs=0.0011)
    assert seen.drawn("measured MSE")[0, 1] == approx(measured, abs=0.0005)
    assert measured == approx(total, abs=0.004)


def test_degree_and_penalty_trade_bias_for_variance():
    seen = lesson.asks("12-23", "three_parts", degree=12)
    by_degree, by_lam = map(stacked, seen.panels)
    lesson.states("12-25", by_degree[-1].argmin() + 1)
    bias2, variance = np.diff(by_degree, axis=0)
    assert rises(variance) and bias2[2:].max() < bias2[0] / 20
    bias2, variance = np.diff(by_lam, axis=0)
    assert falls(variance) and rises(bias2[6:])
    assert by_lam[-1].min() == approx(by_degree[-1].min(), abs=0.015)


def test_a_useless_feature_only_adds_variance():
    it = lesson.names
    (_, *line), (_, *parabola) = it.parts(1, 0), it.parts(2, 0)
    assert it.f(it.grid) - 2 == approx(2 - it.f(-it.grid))
    assert parabola[0] == approx(line[0], abs=1e-4) and parabola[1] > 1.3 * line[1]
    lesson.supposes("12-26s1", "2", "1")  # the two degrees


def test_the_ends_raise_a_lines_training_error():
    it, seen = lesson.names, lesson.asks("12-31", "learning_curves", degree=1)
    assert 0 < seen["training"] - seen["validation"] < 0.02
    residuals = abs(it.refit(it.x, it.ys, 1, 0, it.x).mean(axis=0) - it.f(it.x))
    assert min(residuals[[0, -1]]) > max(residuals[1:-1])


def test_more_data_does_not_help_a_line():
    few, many = (lesson.seen("learning_curves", degree=1, n=n) for n in (15, 500))
    noise = few.drawn("irreducible error")[0, 1]
    errors = [f"{error:.2f}" for error in (few["validation"], noise, many["validation"])]
    sizes = [f"{seen['N =']:g}" for seen in (few, many)]
    wanted = [sizes[0], *errors[:2], sizes[1], 0, *errors[1:]]
    lesson.states("more_data_for_a_line", *wanted, in_order=True)
    lesson.asks("12-29", "learning_curves", degree=1)
    assert errors[-1] in lesson.answer("more_data_for_a_line")
    before, after = (curves(seen.drawn("fits")).std(axis=0).mean() for seen in (few, many))
    assert after < before / 4


def test_more_data_cures_a_flexible_curve():
    few, many = lesson.seen("learning_curves"), lesson.seen("learning_curves", "variance falls")
    degree, (noise, training, held_out, *dots) = few.values["degree"], few.lines[1]
    lesson.asks("12-29", "learning_curves", degree=degree)
    lesson.states("12-31", degree)
    assert rises(training[:, 1]) and falls(held_out[:, 1])
    assert training[-1, 1] < noise[0, 1] < held_out[-1, 1]
    assert np.vstack(dots) == approx(np.array([training[0], held_out[0]]))
    before, after = (curves(seen.drawn("fits")).std(axis=0).mean() for seen in (few, many))
    assert after < before / 4


def test_the_variance_of_a_mean():
    noises, N = sp.symbols("e:3", real=True), sp.Symbol("N", positive=True)
    E = expectation({noise: [-s, s] for noise in noises})
    meanings = {"E": E, r"\varepsilon": noises, "s": s, "N": 3, "i": range(3), "k": range(3)}
    flat = f + sum(noises) / 3
    meanings[r"\text{variance}"] = E(flat**2) - E(flat) ** 2
    lesson.holds(r"\text{variance} &=", meanings)
    assert E(noises[0] * noises[1]) == 0
    last = lesson.formula(r"\text{variance} &=").split("&=")[-1].split("&&")[0]
    deviation = sp.sqrt(sp.sympify(last, {"s": s, "N": N}))
    (factor,) = sp.solve(deviation.subs(N, N * f) - deviation / 2, f)
    lesson.states("12-33", factor)
    assert same(lesson.value(r"s / \sqrt", {"s": s, "N": N}), deviation)


def test_a_curves_variance_falls_in_the_same_way():
    it = lesson.names
    few, many = (it.refit(*it.samples(n), 5, 0, it.grid).var(axis=0).mean() for n in (100, 400))
    assert few / many == approx(4, rel=0.15)


def test_a_bootstrap_sample_leaves_out_about_a_third():
    it = lesson.names
    N = len(it.train)
    escapes = lesson.value(r"\Big(1 - ", {"N": N})
    assert lesson.value("1 - 1/N", {"N": N}) ** N == escapes
    left_out = np.mean([1 - len(set(rows)) / N for rows in it.resamples])
    assert left_out == approx(float(escapes), abs=0.005) and set(it.resamples.flat) == set(it.train)
    assert "third" in lesson.answer("cars_left_out") and round(1 / left_out) == 3
    lesson.states("cars_left_out", N, "third")
    lesson.supposes("cars_left_out", "half")
    lesson.states("12-35", N, len(it.test), in_order=True)
    lesson.states("12-36", it.resamples.shape[1])
    lesson.states("12-38", f"{left_out:.2f}")
    lesson.states("12-41", len(it.resamples))


def test_the_bootstrap_finds_the_standard_error_that_fresh_samples_show():
    it = lesson.names
    fresh, *tries = it.standard_errors
    slopes = [np.polyfit(x, y, 1)[0] for x, y in zip(it.xs_fresh, it.ys_fresh)]
    assert fresh == approx(np.std(slopes))
    lesson.states("12-44s1", *it.xs_fresh.shape[::-1], len(tries), in_order=True)
    worst = max(abs(np.array(tries) / fresh - 1))
    lesson.states("12-44s3", f"{5 * np.ceil(20 * worst):.0f}%")


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda rows, rng: rng.choice(rows, len(rows)), None),
        (lambda rows, rng: [rng.choice(rows) for _ in rows], None),
        (lambda rows, rng: rng.choice(rows, len(rows) - 1), "wrong size"),
        (lambda rows, rng: np.full(len(rows), rng.choice(rows)), "one row"),
        (lambda rows, rng: rng.choice(rows, len(rows)) * 1.0, "not whole numbers"),
        (lambda rows, rng: np.random.default_rng().choice(rows, len(rows)), "another generator"),
    ],
)
def test_any_way_of_drawing_is_judged_by_what_it_draws(answer, mistake):
    feedback = check("bootstrap_sample", answer)
    assert (feedback.status == "right") == (not mistake) and feedback.mistake == mistake


def test_the_interval_cuts_the_same_off_each_end():
    share = lesson.seen("error_bars").values["share"]
    low, high = lesson.solution("middle_interval")(np.arange(1001.0), share)
    assert low + high == approx(1000)
    lesson.states("12-41", f"{low / 10:.1f}%", f"{share:.0%}", in_order=True)
    lesson.states("12-42", share)


def test_the_interval_catches_the_weight_about_as_often_as_it_says():
    """Our cars stand for all cars, and each study draws its own sample of them."""
    it, rng = lesson.names, np.random.default_rng(0)
    x, y, caught = it.X_cars[:, 4], it.mpg, []
    for study in rng.integers(0, len(y), (150, len(it.train))):
        rows = rng.choice(study, (200, len(study)))
        centred = x[rows] - x[rows].mean(axis=1, keepdims=True)
        slopes = np.sum(centred * y[rows], axis=1) / np.sum(centred**2, axis=1)
        low, high = lesson.solution("middle_interval")(slopes, 0.95)
        caught.append(low < np.polyfit(x, y, 1)[0] < high)
    assert np.mean(caught) == approx(0.95, abs=0.04)


def test_the_error_bars_show_variance_and_not_bias():
    it, seen = lesson.names, lesson.seen("error_bars")
    weights, ends = seen.drawn("one refit")[:, 0].reshape(-1, 5), bars(seen)
    rows = it.resamples[7]
    assert weights[7] == approx(fit.ridge(it.X_cars[rows], it.mpg[rows], seen.values["lam"])[1:])
    assert ends == approx(np.percentile(weights, [2.5, 97.5], axis=0).T)
    assert seen.numbers[:2] == approx(ends[3], abs=0.05)
    crosses = ends.prod(axis=1) < 0
    assert crosses.sum() == seen.numbers[2] and crosses[it.names.index("displacement")]
    lesson.states("12-47", crosses.sum(), len(crosses), in_order=True)
    unpenalised = np.percentile(it.bootstrap_fits(it.X_cars, 0)[:, 1:], [2.5, 97.5], axis=0).T
    assert ends == approx(unpenalised, abs=0.05)
    # A large λ narrows every interval, and moves the one for mass clear of where it was.
    steady = bars(lesson.seen("error_bars", "narrow but biased"))
    assert np.all(np.diff(steady) < np.diff(ends) / 3) and steady[3, 0] > ends[3, 1]


def test_correlation_is_the_mean_product_of_standardised_features():
    it, seen = lesson.names, lesson.seen("partners", partner="displacement")
    mass, engine = it.X_cars[it.train][:, [4, 2]].T
    assert seen["correlation"] == approx(np.corrcoef(mass, engine)[0, 1], abs=0.005)
    unrelated = engine - np.polyval(np.polyfit(mass, engine, 1), mass)
    extremes = [round(np.mean(mass * other)) for other in (mass, -mass, unrelated)]
    lesson.states("12-49", *extremes, seen["correlation"], in_order=True)


def test_collinearity_makes_weights_uncertain_and_leaves_predictions_stable():
    views = [
        lesson.seen("partners", partner=name)
        for name in ("acceleration", "horsepower", "displacement")
    ]
    correlation, weight, prediction, odd = np.array([seen.numbers for seen in views]).T
    assert rises(abs(correlation)) and rises(weight) and weight[-1] > 2.5 * weight[0]
    assert prediction.max() == prediction[0]
    assert right_option("unsure_weights") == 1  # only the weights' intervals widen
    cloud = views[-1].drawn("one refit")
    assert np.polyfit(*cloud.T, 1)[0] == approx(-1, abs=0.1)
    assert cloud[:, 0].std() == approx(weight[-1], abs=0.005)
    first, last = (np.mean([np.ptp(bar[:, 1]) for bar in views[k].lines[1][:-1]]) for k in (0, -1))
    assert last < first
    assert rises(odd) and odd[-1] > 3 * prediction[-1]
    assert np.ptp(views[-1].drawn("made-up car")[:, 1]) > 3 * last


def test_real_cars_lie_outside_a_predictions_confidence_interval():
    it = lesson.names
    low, high = np.quantile(it.with_partner("displacement")[1], [0.025, 0.975], axis=0)
    assert np.mean((it.mpg[it.test] < low - 1) | (it.mpg[it.test] > high + 1)) > 0.5


def test_moving_weight_between_partners():
    meanings = {name: sp.Symbol(name, real=True) for name in ("w_1", "w_2", "x_1", "x_2", "t")}
    lesson.holds("&(w_1 + t)", meanings)
    change = lesson.steps("&(w_1 + t)", meanings)[0].left
    assert same(lesson.value("x_1 - x_2", meanings), change.diff(meanings["t"]))


def test_the_test_error_and_its_interval():
    it, seen = lesson.names, lesson.seen("score_bar")
    theta = fit.least_squares(it.X_cars[it.train], it.mpg[it.train])
    squares = (it.X_cars[it.test] @ theta - it.mpg[it.test]) ** 2
    rmse, (low, high) = np.sqrt(squares.mean()), seen.drawn("95% confidence interval")[:, 0]
    lesson.states("12-55", len(theta) - 1)
    report = f"{rmse:.2f}", f"{rmse:.1f}", "95%", f"{low:.1f}", f"{high:.1f}"
    lesson.states("12-59", *report, in_order=True)
    assert seen.numbers == approx([len(squares), rmse, low, high], abs=0.005)
    by_formula = np.sqrt(squares.mean() + np.array([-2, 2]) * squares.std() / len(squares) ** 0.5)
    assert [low, high] == approx(by_formula, abs=0.1)


def test_a_handful_of_rows_gives_too_short_an_interval():
    squares, rng = lesson.names.residuals**2, np.random.default_rng(0)
    errors = [rng.choice(few, (200, 10)).mean(axis=1) for few in rng.choice(squares, (200, 10))]
    low, high = np.quantile(errors, [0.025, 0.975], axis=1)
    assert np.mean((low < squares.mean()) & (squares.mean() < high)) < 0.85


def test_the_derivation_to_do_finds_that_shrinking_pays():
    c, w, v = sp.symbols("c w v", positive=True)
    E = expectation({GUESS: [w - sp.sqrt(v), w + sp.sqrt(v)]})
    total = sp.expand(E((c * GUESS - w) ** 2))
    meanings = {"c": c, "w": w, "v": v, "T": lambda at: total.subs(c, at)}
    assert same(lesson.value(r"(c - 1)\,w$", meanings), E(c * GUESS) - w)
    assert same(lesson.value("c^2 v$", meanings), E((c * GUESS - c * w) ** 2))
    lesson.holds("T(c) &=", meanings)
    (best,) = sp.solve(total.diff(c), c)
    lesson.holds("c = w^2", meanings | {"c": best})
    lesson.states("12-derive", sp.limit(best, v, 0))
    assert sp.simplify(1 - best).is_positive and best.diff(v).is_negative


def test_squaring_a_sum_multiplies_every_term_by_every_term():
    lesson.holds(r"(\varepsilon_1 +", {r"\varepsilon": dict(enumerate(sp.symbols("e1 e2"), 1))})


def test_the_plot_with_the_heavier_penalty_has_more_bias_and_less_variance():
    name = "fits_with_two_penalties"
    panels, _ = lesson.picture(name)
    parts, heights = [], []
    for ax in panels:
        *fits, truth = (line.get_ydata() for line in ax.lines)
        parts.append(lesson.solution("bias_and_variance")(np.array(fits), truth))
        heights.append(np.ptp(fits, axis=1).mean())
    (bias2, variance), shrunk = np.transpose(parts), np.argmin(heights)
    assert bias2[shrunk] > 10 * bias2[1 - shrunk] and variance[shrunk] < variance[1 - shrunk] / 5
    assert lesson.answer(name).startswith(f"Plot {shrunk + 1}") and "also" in lesson.answer(name)
    lesson.supposes(name, 1, 2)  # the plots' titles


def test_only_the_noise_sets_the_irreducible_error():
    meanings = at_one_x(sp.symbols("a:3", real=True), f)
    error = meanings["E"]((GUESS - meanings["y"]) ** 2)
    rest = sp.expand(error - meanings[r"\text{bias}"] ** 2 - meanings[r"\text{variance}"])
    assert rest.free_symbols == {s} and rest.diff(s).is_positive
    assert "thermometer" in lesson.answer("what_lowers_irreducible_error")


def test_the_model_with_the_wider_gap_gains_more_from_more_examples():
    name = "learning_curves_of_two_models"
    panels, _ = lesson.picture(name)
    training, held_out = np.transpose(
        [[line.get_ydata()[-1] for line in ax.lines] for ax in panels]
    )
    later = [lesson.checks._mean_errors(columns, [250])[0, 1] for columns in (2, 31)]
    gaps, gains = held_out - training, held_out - later
    wider = gaps.argmax()
    assert gaps[wider] > 4 * abs(gaps[1 - wider]) and gains[wider] > 3 * abs(gains[1 - wider])
    assert held_out.argmin() == wider and lesson.answer(name).startswith(f"Model {wider + 1}")
    lesson.supposes(name, 1, 2)  # the plots' titles


def test_more_bootstrap_samples_do_not_narrow_an_interval():
    name, rng = "many_more_bootstrap_samples", np.random.default_rng(0)
    lesson.supposes(name, 1000, "95%", 100)
    targets = rng.normal(size=20)

    def width(examples, draws):
        means = rng.choice(examples, (draws, len(examples))).mean(axis=1)
        return np.ptp(lesson.solution("middle_interval")(means, 0.95))

    before = width(targets, 1000)
    assert width(targets, 100 * 1000) == approx(before, rel=0.1) and "same" in lesson.answer(name)
    assert width(np.tile(targets, 100), 1000) == approx(before / 10, rel=0.15)
    lesson.states(name, "tenth")


def test_two_collinear_features_can_each_seem_useless_and_together_be_needed():
    rng = np.random.default_rng(0)
    leg = rng.normal(size=100)
    X = np.column_stack([np.ones(100), leg, leg + rng.normal(0, 0.01, 100)])
    heights = 2 * leg + rng.normal(0, 0.5, (200, 100))
    weights = np.linalg.lstsq(X, heights.T, rcond=None)[0][1:]
    low, high = np.quantile(weights, [0.025, 0.975], axis=1)
    assert np.all((low < 0) & (high > 0)) and weights.sum(axis=0) == approx(2, abs=0.25)
    assert "stand in" in lesson.answer("two_intervals_contain_zero")


def test_the_lasso_drops_a_feature_from_the_samples_in_which_it_helps_too_little():
    rng, lam = np.random.default_rng(0), 0.3
    x = rng.normal(size=100)
    y = 0.3 * x + rng.normal(size=100)
    weights, links = [], []
    for rows in rng.integers(0, 100, (40, 100)):
        weights.append(fit.lasso(np.column_stack([np.ones(100), x[rows]]), y[rows], lam)[1])
        links.append(np.cov(x[rows], y[rows], bias=True)[0, 1])  # how fast the error falls
    dropped, links = np.array(weights) == 0, np.array(links)
    assert 0.1 < dropped.mean() < 0.9 and min(weights) == 0 and np.all(links != 0)
    assert np.array_equal(dropped, abs(links) <= lam)
    assert "too little" in lesson.answer("lasso_weight_across_bootstrap_samples")


def test_averaging_two_fits_changes_only_the_variance():
    name = "error_of_an_average_of_two_fits"
    B, one, other, u1, u2 = sp.symbols("B one other u1 u2", real=True)
    v, rho = sp.symbols("v rho", positive=True)
    independent = expectation({one: [-1, 1], other: [-1, 1], NOISE: [-s, s]})
    correlated = {u1: sp.sqrt(v) * one, u2: sp.sqrt(v) * (rho * one + sp.sqrt(1 - rho**2) * other)}

    def E(quantity):
        return sp.expand(independent(quantity.xreplace(correlated)))

    fits = f + B + u1, f + B + u2
    mean, y = sum(fits) / 2, f + NOISE
    u = mean - E(mean)
    meanings = {"E": E, "f": f, "B": B, "v": v, "s": s, r"\rho": rho, r"\varepsilon": NOISE}
    meanings |= {r"\hat y_1": fits[0], r"\hat y_2": fits[1], r"\hat y": mean, "y": y}
    meanings |= {"u_1": u1, "u_2": u2, "u": u}
    for formula in (
        *(r"\hat y_1 =", r"\hat y_2 =", "E[u_1 u_2] =", r"\hat y = (", r"\hat y - y = B"),
        *("u = (u_1", "E[u^2] &=", r"E[(\hat y - y)^2] = B"),
    ):
        lesson.holds(formula, meanings)
    assert E(u1**2) == E(u2**2) == v and E(u * NOISE) == E(B * u) == E(B * NOISE) == 0
    asked = r"\hat y - y$", "E[u^2]$", r"E[(\hat y - y)^2]$"
    answers = [lesson.value(formula, meanings) for formula in asked]
    lesson.fills(name, *(answer.subs(NOISE, sp.Symbol("epsilon")) for answer in answers))
    assert [E(u**2).subs(rho, each) for each in (0, 1)] == [v / 2, v]
    lesson.supposes(name, r"$\rho = 0$", r"$\rho = 1$")


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
