from itertools import combinations, product

import numpy as np
import pytest
import sympy as sp
from pytest import approx

from lecturelib import features, fit, losses
from lecturelib.activations import sigmoid, softmax
from lecturelib.descent import gradient_descent
from lecturelib.exercises import check

from ..exercises.oracles import oracle, random_case_of, read, row
from .latex import same
from .lesson import Lesson
from .seen import falls, rises
from .symbols import b, lam, rate, w, y

lesson = Lesson("16")

a, c, s, B, V, tau = sp.symbols("a c s B V tau", positive=True)
error = sp.Symbol("epsilon", real=True)
DERIVATIVES = [-5, 1, 3, 9]
ERRORS = [each - sum(DERIVATIVES) // 4 for each in DERIVATIVES]
NOISY = {"w": w, r"\alpha": rate, r"\bar\varepsilon": error, "s": s, "B": B, "V": V, "c": c}


@random_case_of("epoch_batches")
def any_sizes(rng):
    return int(rng.integers(5, 30)), int(rng.integers(1, 12)), rng


@random_case_of("sgd_epoch")
def any_epoch(rng):
    count, size, columns = rng.integers(2, 5, 3)
    X = features.add_bias(rng.normal(size=(count * size, columns)))
    batches = rng.permutation(len(X)).reshape(count, size)
    given = rng.normal(size=columns + 1), X, rng.normal(size=len(X)), batches
    return losses.squared_error_gradient, *given, rng.uniform(0.01, 0.5)


@random_case_of("epoch_to_keep")
def any_losses(rng):
    return rng.integers(1, 12, rng.integers(2, 14)) / 4, int(rng.integers(1, 6))


def batch_sizes(rows, size):
    return list(map(len, lesson.solution("epoch_batches")(rows, size, np.random.default_rng(0))))


@oracle
def iterations_in_training(question):
    epochs, rows = read(question, "$#$ epochs on $#$")
    sizes = batch_sizes(int(rows), int(read(question, "batch size of $#$")))
    return len(sizes), sizes[-1], epochs * len(sizes)


@oracle
def two_stochastic_steps(question):
    given = [read(question, "$w = #$")], row(question, "$x$")[:, None], row(question, "$y$")
    train, alpha = lesson.solution("sgd_epoch"), read(question, r"\alpha = #")
    epochs = [[0]], [[0], [1]]
    return [train(losses.squared_error_gradient, *given, each, alpha).item() for each in epochs]


@oracle
def batch_standard_error(question):
    variance, wanted = read(question, "$s = #$") ** 2, read(question, "down to $#$")
    return np.sqrt(variance / read(question, "$B = #$")), variance / wanted**2


@oracle
def decaying_rate(question):
    first, halved_at = read(question, r"\alpha_0 = #"), read(question, r"\tau = #")
    rates = first * halved_at / (halved_at + np.arange(10_000))
    return rates[int(read(question, "$t = #$"))], abs(rates - read(question, "to $#$")).argmin()


def expected_square(update):
    """Of an update in w and an independent error, whose mean squares are V and s²/B."""
    cases = product([sp.sqrt(V)], [s / sp.sqrt(B), -s / sp.sqrt(B)])
    return sp.expand(sum(update.subs({w: at, error: by}) ** 2 for at, by in cases) / 2)


def loss_of_adults(theta):
    return losses.cross_entropy(theta, lesson.names.X_age, lesson.names.ill)


def gradient_of_adults(theta, rows=slice(None)):
    return losses.cross_entropy_gradient(theta, lesson.names.X_age[rows], lesson.names.ill[rows])


def floor(preset):
    return lesson.seen("noise_floor", preset)["excess loss"]


def curves(seen):
    return seen.drawn("training loss")[:, 1], seen.drawn("validation loss")[:, 1]


def is_slow(training, validation):
    return falls(training) and falls(validation) and training[-1] > training[0] / 2


def is_jumpy(training, _):
    return np.sum(np.diff(training) > 0.05) > len(training) / 6


def overfits(training, validation):
    return falls(training) and validation[-1] > 1.4 * validation.min()


def test_each_preset_does_what_its_name_says():
    best_stop, noisy = min(lesson.names.stopped_losses), floor("noisy")
    lesson.check_presets(
        {
            "estimates": {
                "one example": lambda s: s["B ="] == 1,
                "small batch": lambda s: 0.1 < s["deviation"] < 0.5,
                "large batch": lambda s: s["deviation"] < 0.1,
            },
            "paths": {
                "batch": lambda s: s["take"] == 3,
                "mini-batch": lambda s: 3 < s["take"] < 3000,
                "one at a time": lambda s: s["take"] == 3000,
            },
            "order_matters": {
                "shuffled": lambda s: s["loss"] == approx(lesson.names.lowest, abs=0.01),
                "sorted": lambda s: s["loss"] > np.log(2),
            },
            "noise_floor": {
                "noisy": lambda s: s["excess loss"] > 0.005,
                "smaller rate": lambda s: s["excess loss"] == approx(noisy / 4, rel=0.2),
                "larger batch": lambda s: s["excess loss"] == approx(noisy / 4, rel=0.2),
                "decaying": lambda s: s["excess loss"] < noisy / 20,
                "decays too soon": lambda s: s.drawn("SGD")[:, 1].min() > noisy,
            },
            "curves": {
                "too low": lambda s: is_slow(*curves(s)),
                "about right": lambda s: s["validation loss"] == approx(s["it was"], abs=0.005),
                "too high": lambda s: is_jumpy(*curves(s)),
                "overfitting": lambda s: overfits(*curves(s)),
            },
            "beside_ridge": {
                "too early": lambda s: s["t ="] < 5 and s["loss"] > 1.5 * best_stop,
                "about right": lambda s: s["loss"] == round(best_stop, 1),
                "too late": lambda s: s["t ="] > 1000 and s["loss"] > 1.5 * best_stop,
            },
            "ten_digits": {
                "one epoch": lambda s: s["epoch"] == 1,
                "mini-batch": lambda s: s["accuracy"] > 90,
                "batch": lambda s: s.values["B"] == len(lesson.names.y_train),
            },
        }
    )


def test_the_demos_short_cuts_agree_with_the_library():
    it = lesson.names
    lesson.states("16-02", len(it.ill))
    assert it.adults_loss(it.plane[::997]) == approx(list(map(loss_of_adults, it.plane[::997])))
    batches = it.dealt(1000, 100, epochs=2)
    assert (np.sort(batches.reshape(2, -1)) == np.arange(1000)).all()
    given = losses.cross_entropy_gradient, it.start, it.X_age, it.ill, batches, 0.3
    path = it.sgd_path(it.X_age, it.ill, it.start, batches, 0.3)
    assert path[-1] == approx(lesson.solution("sgd_epoch")(*given))
    known = {r"\theta": sp.Matrix(path[0]), r"\alpha": 0.3}
    known[r"\nabla L_\text{batch}"] = sp.Matrix(gradient_of_adults(path[0], batches[0]))
    assert same(lesson.steps(r"\theta \leftarrow", known)[0].right, sp.Matrix(path[1]))


def test_one_example_is_right_on_average():
    lesson.supposes("16-00", 10**6)
    mean, wrong_sign = sum(DERIVATIVES) // 4, sum(each < 0 for each in DERIVATIVES)
    lesson.states("16-05", len(DERIVATIVES), *DERIVATIVES, mean, wrong_sign, 4, in_order=True)
    assert mean not in DERIVATIVES
    loss = sum((w + each) ** 2 / 2 for each in DERIVATIVES) / 4
    known = {"g": DERIVATIVES, "i": range(4), "N": 4, r"\bar g": mean, r"E[\hat g]": mean}
    lesson.holds(r"\bar g =", known | {r"\frac{\partial L}{\partial w}": loss.diff(w).subs(w, 0)})
    lesson.holds(r"E[\hat g]", known)
    assert 4 * lesson.value("1/N$", known) == 1


def test_the_variance_of_a_mini_batch():
    draws = sp.symbols("epsilon:3")

    def expectation(value):
        every_batch = list(product(ERRORS, repeat=3))
        return sum(value.subs(dict(zip(draws, each))) for each in every_batch) / len(every_batch)

    spread = int(np.std(DERIVATIVES))
    known = {"E": expectation, r"\varepsilon": draws, r"\bar\varepsilon": sum(draws) / 3}
    known |= {"s": spread, "B": 3}
    for fact in (r"E[\varepsilon_k] =", r"E[\varepsilon_k^2]", r"E[\varepsilon_j"):
        lesson.holds(fact, known | {"j": 0, "k": 1})
    lesson.supposes("16-13", 3)
    lesson.holds(r"\Big(\frac{\varepsilon_j", known | {"j": 0, "k": 1})
    assert lesson.value("s^2 / 2$", known) == expectation(((draws[0] + draws[1]) / 2) ** 2)
    lesson.states("16-13w1", "$s^2$")
    lesson.holds(r"E[\bar\varepsilon^2]", known | {"j": range(3), "k": range(3)})
    standard_error = lesson.value(r"s / \sqrt{B}$", NOISY)
    assert standard_error.subs({s: spread, B: 3}) ** 2 == expectation((sum(draws) / 3) ** 2)
    lesson.states("16-14", "$s^2$")
    of_100 = float(standard_error.subs({s: spread, B: 100}))
    figures = 4, *ERRORS, spread**2, f"$s = {spread}$", 100, of_100
    lesson.states("16-15", *figures, in_order=True)
    (quadrupled,) = sp.solve(standard_error.subs(B, c * B) - standard_error / 2, c)
    lesson.states("16-13", quadrupled)
    lesson.supposes("hundredfold_batch", 100)
    gain = standard_error.subs(B, 1) / standard_error.subs(B, 100)
    lesson.states("hundredfold_batch", gain)
    assert lesson.answer("hundredfold_batch").startswith(f"{gain} times")


@pytest.mark.parametrize("size", [1, 16, 256])
def test_the_cloud_is_centred_on_the_gradient_and_has_the_standard_error(size):
    it, seen = lesson.names, lesson.seen("estimates", B=size)
    cloud, full = seen.drawn("a mini-batch"), gradient_of_adults(it.start)
    lesson.states("16-11", len(cloud))
    assert seen.drawn("all the examples")[0] == approx(full)
    standard_error = it.each_gradient.std(axis=0) / np.sqrt(size)
    assert cloud.std(axis=0) == approx(standard_error, rel=0.15)
    assert (abs(cloud.mean(axis=0) - full) < 3 * standard_error / np.sqrt(len(cloud))).all()
    assert seen["deviation"] == approx(cloud[:, 1].std(), rel=0.05)


def test_dealing_out_is_unbiased_and_a_little_less_noisy():
    for size in (2, 3, 4):
        means = np.mean(list(combinations(DERIVATIVES, size)), axis=1)
        assert means.mean() == approx(np.mean(DERIVATIVES))
        assert means.std() < np.std(DERIVATIVES) / np.sqrt(size)
        assert (means.std() == 0) == (size == len(DERIVATIVES))


def test_the_iterations_in_an_epoch():
    rows = len(lesson.names.ill)
    table = [figure for size in (1000, 100, 1) for figure in (size, len(batch_sizes(rows, size)))]
    lesson.states("16-17", rows, *table, in_order=True)
    assert sp.ceiling(lesson.value("N / B$", {"N": 7, "B": 3})) == len(batch_sizes(7, 3))
    lesson.states("16-25", 7, 3, *batch_sizes(7, 3), in_order=True)


def test_mini_batches_do_more_for_the_same_work():
    it, seen = lesson.names, lesson.asks("16-23", "paths", B=10, rate=0.3)
    lesson.states("16-20", int(seen.drawn("your batch size")[-1, 0]) // len(it.ill))
    batch = [
        loss_of_adults(each) for each in gradient_descent(gradient_of_adults, it.start, 0.3, 3)
    ]
    assert seen.drawn("batch gradient descent")[:, 1] == approx(batch)
    step = gradient_of_adults(it.start)
    best_step = min(loss_of_adults(it.start - alpha * step) for alpha in np.arange(0, 20, 0.1))
    figures = f"{seen['loss is']:.3f}", f"{loss_of_adults(it.best_theta):.3f}", f"{batch[1]:.3f}"
    lesson.states("16-23", r"$\alpha = 0.3$", *figures, f"{best_step:.2f}", in_order=True)
    lesson.states("16-21", np.diff(it.three_epochs(1, 0.3)[0])[0])


def test_the_rate_goes_with_the_batch_size_up_to_a_limit():
    it, settings = lesson.names, [(1, 0.03), (10, 0.3), (100, 3)]
    for size, alpha in settings:
        lesson.asks("16-24", "paths", B=size, rate=alpha)
        lesson.states("16-24", rf"$\alpha = {alpha}$")
    ends = [it.three_epochs(*each)[1][-1] for each in settings]
    assert np.ptp(ends, axis=0).max() < np.linalg.norm(it.best_theta - it.start) / 20
    assert it.three_epochs(1000, 30)[2][-1] > 2 * it.lowest
    lesson.supposes("16-24", 32, 256)


@pytest.mark.parametrize(
    ("mistake", "function"),
    [
        ("wrong shape", lambda N, size, rng: rng.permutation(N)),
        ("rows repeated", lambda N, size, rng: [rng.choice(N, size) for _ in range(0, N, size)]),
        ("not shuffled", lambda N, size, rng: np.split(np.arange(N), range(size, N, size))),
        ("not row numbers", lambda N, size, rng: [rng.permutation(N) + 1]),
        ("empty batch", lambda N, size, rng: np.split(rng.permutation(N), range(0, N, size))),
        (
            "sliced before shuffling",
            lambda N, k, rng: list(map(rng.permutation, np.split(np.arange(N), range(k, N, k)))),
        ),
    ],
)
def test_faulty_batches_are_named(mistake, function):
    assert check("epoch_batches", function).mistake == mistake


def test_a_slice_that_is_given_a_length_is_told_so():
    def with_a_length(N, size, rng):
        order = rng.permutation(N)
        return [order[start:size] for start in range(0, N, size)]

    assert "not a length" in check("epoch_batches", with_a_length).message


def test_any_fair_way_to_deal_is_right():
    def as_lists(N, size, rng):
        order = np.argsort(rng.random(N)).tolist()
        return [order[start : start + size] for start in range(0, N, size)]

    assert check("epoch_batches", as_lists).status == "right"


def test_a_sorted_file_ends_each_epoch_with_probabilities_that_are_too_high():
    it, seen = lesson.names, lesson.seen("order_matters", "sorted")
    path, history = it.on_the_sorted_file(False)
    first_step = losses.cross_entropy_gradient(path[0], it.X_sorted[:25], it.ill_sorted[:25])
    assert path[1] == approx(-first_step) and (np.diff(it.ill_sorted) >= 0).all()
    lesson.supposes("sorted_by_class", 1)
    lesson.states("16-29", (len(path) - 1) * 25 // len(it.ill), 25)
    means = sigmoid(path @ it.X_age.T).mean(axis=1)
    lesson.states("16-31", f"{means[-1]:.0%}", f"{it.ill.mean():.0%}", in_order=True)
    assert seen["probability"] == approx(100 * means[-1], abs=0.05)
    assert history[[40, 80]] == approx(history[120], abs=0.02)
    assert np.mean(means < it.ill.mean()) > 0.6
    assert np.mean(it.age[it.ill == 1] > 50) > 2 / 3 and path[-1, 1] > 2 * it.best_theta[1]
    assert "too high" in lesson.answer("sorted_by_class")


def test_a_constant_rate_never_settles_and_a_decaying_one_does_better():
    it, seen = lesson.names, lesson.asks("train_for_ever", "noise_floor", rate=1, B=10)
    assert gradient_descent(gradient_of_adults, [0, 0], 1, 400)[-1] == approx(it.best_theta, 1e-4)
    iterations, excess = seen.drawn("SGD").T
    assert excess[300:].mean() == approx(excess[100:200].mean(), rel=0.3)
    assert "wanders" in lesson.answer("train_for_ever")
    smaller, larger = (
        lesson.seen("noise_floor", each) for each in ("smaller rate", "larger batch")
    )
    (factor,) = {round(1 / smaller.values["rate"]), larger.values["B"] // 10}
    lesson.states("16-34", int(iterations[-1]), int(iterations[-1] - iterations[200]), factor)
    floors = map(floor, ("noisy", "smaller rate", "larger batch"))
    lesson.states("16-38", *floors, factor, in_order=True)
    assert np.argmax(smaller.drawn("SGD")[:, 1] < 0.02) > 2 * np.argmax(excess < 0.02)
    lesson.states("16-40", floor("decaying"))


def test_the_noise_floor_of_a_parabola():
    loss = lesson.steps(r"L = \frac12 w^2", NOISY | {"L": 0})[0].right
    new = w - rate * (loss.diff(w) + error)
    lesson.holds(r"w_\text{new} &=", NOISY | {r"w_\text{new}": new})
    lesson.holds(r"w_\text{new}^2 = (1", NOISY | {r"w_\text{new}": new})
    lesson.supposes("16-37", "$E[w^2]$")
    (steady,) = sp.solve(expected_square(new) - V, V)
    lesson.holds(r"V_\text{new} &=", NOISY | {"V": steady, r"V_\text{new}": steady})
    first, *_ = lesson.steps(r"V_\text{new} &=", NOISY | {r"V_\text{new}": expected_square(new)})
    assert same(first.left, first.right)
    lesson.states("16-37", "$s^2 / B$")
    level = lesson.value("V / 2$", {"V": steady})
    assert same(level, loss.subs(w, sp.sqrt(steady)))
    assert sp.limit(level / lesson.value(r"\alpha / B$", NOISY), rate, 0) == s**2 / 4
    lesson.holds(r"1 - (1 - \alpha)^2", NOISY)
    assert same(steady * lesson.value(r"2 - \alpha$", NOISY), rate * s**2 / B)


def test_the_adults_loss_is_much_flatter_than_the_parabola():
    it = lesson.names
    p = sigmoid(it.X_age @ it.best_theta)
    hessian = it.X_age.T * (p * (1 - p)) @ it.X_age / len(p)
    assert np.linalg.eigvalsh(hessian).max() < 1 / 3


def test_the_schedule_is_the_one_that_the_demo_follows():
    it, t = lesson.names, sp.Symbol("t")
    known = {r"\alpha_t": 0, r"\alpha_0": rate, "t": t, r"\tau": tau}
    schedule = lesson.steps(r"\alpha_t =", known)[0].right
    assert schedule.subs(t, 0) == rate and schedule.subs(t, tau) == rate / 2
    lesson.supposes("16-39", r"$\alpha_0$")
    lesson.states("16-40", r"$\tau = 50$")
    theta = np.zeros(2)
    for count, rows in enumerate(np.random.default_rng(0).choice(1000, (2000, 10))[:5]):
        alpha = float(schedule.subs({rate: 1, tau: 50, t: count}))
        theta = theta - alpha * gradient_of_adults(theta, rows)
    assert it.long_run(10, 1, True)[0][1] == approx(theta)


def test_the_loss_curves_are_those_of_sgd_and_more_data_closes_the_gap():
    it, seen = lesson.names, lesson.seen("curves", "overfitting")
    lesson.states("16-41", it.X_mixed.shape[1] - 1)
    (training, validation), (alpha, rows) = curves(seen), seen.values.values()
    given = np.zeros(65), it.X_mixed, it.odd, it.dealt(rows, 20, 60), alpha
    theta = lesson.solution("sgd_epoch")(losses.cross_entropy_gradient, *given)
    lesson.states("16-42", 20, rows)
    assert training[-1] == approx(losses.cross_entropy(theta, it.X_mixed[:rows], it.odd[:rows]))
    assert validation[-1] == approx(losses.cross_entropy(theta, it.X_mixed[1000:], it.odd[1000:]))
    figures = f"{validation.min():.3f}", validation.argmin(), f"{validation[-1]:.3f}"
    lesson.states("16-46", *figures, in_order=True)
    more_training, more_validation = curves(lesson.asks("16-42", "curves", "overfitting", N=1000))
    assert more_validation[-1] - more_training[-1] < (validation[-1] - training[-1]) / 3


def test_the_example_of_patience():
    keep, values = lesson.solution("epoch_to_keep"), [0.9, 0.6, 0.7, 0.8, 0.5]
    figures = 2, keep(values, 2) + 2, keep(values, 2), 3, keep(values, 3)
    lesson.states("16-47", 0, *values, *figures, in_order=True)


def test_stopping_early_shrinks_one_weight_as_ridge_does():
    loss, path = lesson.value(r"\frac12 (w - a)^2", {"w": w, "a": a}), [sp.S.Zero]
    for _ in range(6):
        path.append(sp.expand(path[-1] - rate * loss.diff(w).subs(w, path[-1])))
    known = {"a": a, r"\alpha": rate, r"\lambda": lam, "t": 5, "w_t": path[5], "w_{t+1}": path[6]}
    lesson.holds("w_{t+1} &=", known)
    (ridge,) = sp.solve((loss + lam * w**2).diff(w), w)
    assert same(lesson.value(r"a / (1 + 2\lambda)", known), ridge)
    early, strong = lesson.value(r"\alpha t a", known), lesson.value(r"a / (2\lambda)", known)
    assert sp.limit(path[5] / early, rate, 0) == sp.limit(ridge / strong, lam, sp.oo) == 1
    lesson.holds(r"\lambda = \frac", known | {r"\lambda": sp.solve(early - strong, lam)[0]})
    lesson.states("16-50", path[0], sp.limit(ridge / a, lam, 0), in_order=True)


def test_the_cars_paths_are_alike():
    it = lesson.names
    lesson.states("16-51", it.X_few.shape[1] - 1, len(it.few), r"$\alpha = 0.05$", in_order=True)
    slope = losses.squared_error_gradient(it.descent[0], it.X_few, it.mpg_few)
    assert it.descent[1] == approx(it.descent[0] - 0.05 * slope)
    assert 2 * 0.05 * it.times * it.lams == approx(1) and falls(it.lams)
    assert abs(it.stopped - it.ridged).max() < 0.2 * abs(it.stopped[:, 1:]).max()
    least_squares = fit.least_squares(it.X_few, it.mpg_few)
    assert abs(np.array([it.stopped[-1], it.ridged[-1]]) - least_squares).max() < 0.7
    assert rises(np.linalg.norm(it.stopped[:, 1:], axis=1))
    figures = it.stopped_losses[-1], min(it.stopped_losses), min(it.ridged_losses)
    lesson.states("16-53", *(f"{figure:.1f}" for figure in figures), in_order=True)


def test_the_digits_by_mini_batches():
    it, seen = lesson.names, lesson.asks("16-59", "ten_digits", B=20, step=10)
    lesson.states("16-54", len(it.digits.class_names))
    first, batch = lesson.seen("ten_digits", "one epoch"), lesson.seen("ten_digits", "batch")
    figures = f"{first['loss']:.1f}", batch["loss"], f"{seen['accuracy']:.0f}%"
    lesson.states("16-59", *figures, in_order=True)
    path = it.ten_epochs(len(it.y_train))[0]
    slope = losses.softmax_cross_entropy_gradient(path[0], it.X_train, it.y_train)
    assert path[1] == approx(-0.5 * slope)
    lesson.states("16-57", len(it.y_train), r"$\alpha = 0.5$")
    assert softmax(it.X_held @ path[-1]).max() < 0.5
    assert batch["accuracy"] > 85


def test_no_rate_lets_batch_gradient_descent_catch_up_on_the_digits():
    it = lesson.names

    def loss_after_ten_epochs(alpha):
        given = np.zeros((65, 10)), it.X_train, it.y_train, [slice(None)] * 10, alpha
        theta = lesson.solution("sgd_epoch")(losses.softmax_cross_entropy_gradient, *given)
        return losses.softmax_cross_entropy(theta, it.X_held, it.y_held)

    best = min(map(loss_after_ten_epochs, np.geomspace(0.5, 100, 40)))
    assert 1.5 * it.ten_epochs(20)[1][-1] < best < loss_after_ten_epochs(0.5)


def test_a_rate_of_one_over_t_gives_the_running_mean():
    loss = lesson.value(r"\frac12 (b - y)^2", {"b": b, "y": y})
    assert same(lesson.value("b - y$", {"b": b, "y": y}), loss.diff(b))
    targets, path = sp.symbols("y:4"), [b]
    for t, target in enumerate(targets, 1):
        step = lesson.value("1/t$", {"t": t}) * loss.diff(b).subs({b: path[-1], y: target})
        path.append(path[-1] - step)
        assert same(path[t], sum(targets[:t]) / t)
        assert lesson.value("t - 1$", {"t": t}) == t - 1
        lesson.holds("b_t &=", {"t": t, "b_t": path[t], "b_{t-1}": path[t - 1], "y_t": target})


def test_what_unbiased_promises():
    it = lesson.names
    full = gradient_of_adults(it.start)
    assert it.each_gradient.mean(axis=0) == approx(full)
    uphill = it.each_gradient[(it.each_gradient @ full).argmin()]
    assert loss_of_adults(it.start - 1e-6 * uphill) > loss_of_adults(it.start)
    assert np.linalg.norm(gradient_of_adults(it.best_theta, slice(10))) > 0.01
    assert "mean over all possible" in lesson.answer("what_unbiased_promises")


def test_a_larger_batch_has_fewer_iterations_and_less_error():
    name = "larger_batch_same_epochs"
    fewer = len(batch_sizes(1000, 10)) // len(batch_sizes(1000, 40))
    lesson.states(name, fewer, "quarter", 1)
    small, large = (lesson.seen("estimates", B=size)["deviation"] for size in (4, 16))
    assert fewer == 4 and large / small == approx(1 / 2, abs=0.05)
    assert "a quarter as many" in lesson.answer(name) and "halved" in lesson.answer(name)


def test_the_three_runs_are_slow_overfitted_and_jumpy():
    panels, _ = lesson.picture("three_training_runs")
    runs = [[line.get_ydata() for line in panel.lines] for panel in panels]
    lesson.states("three_training_runs", *range(1, len(runs) + 1))
    faults = {is_slow: "raise the rate", overfits: "stop earlier", is_jumpy: "lower the rate"}
    for number, run in enumerate(runs, 1):
        (remedy,) = [remedy for has_it, remedy in faults.items() if has_it(*run)]
        assert f"Run {number}: {remedy}" in lesson.answer("three_training_runs")


def test_the_loss_drops_and_quietens_when_the_rate_does():
    (panel,), description = lesson.picture("sudden_drop_in_loss")
    history = panel.lines[0].get_ydata()
    change = np.flatnonzero(abs(np.diff(history)) > 0.015)[-1]
    lesson.states("sudden_drop_in_loss", round(change, -1))
    assert history[250:].max() < history[20:200].min() and "200" in description
    assert history[250:].std() < history[20:200].std() / 5
    assert "rate was made much smaller" in lesson.answer("sudden_drop_in_loss")


def test_the_lowest_validation_loss_flatters():
    it = lesson.names
    path = it.sgd_path(it.X_mixed, it.odd, np.zeros(65), it.dealt(200, 20, 60), 2)[::10]
    z = path @ it.X_mixed[1000:].T
    each_loss, gaps = np.logaddexp(0, np.where(it.odd[1000:] == 1, -z, z)), []
    for seed in range(200):
        validation, test = np.split(np.random.default_rng(seed).permutation(z.shape[1]), [50])
        kept = each_loss[each_loss[:, validation].mean(axis=1).argmin()]
        gaps.append(kept[test].mean() - kept[validation].mean())
    assert np.mean(gaps) > 3 * np.std(gaps) / np.sqrt(len(gaps))
    assert "too low" in lesson.answer("reporting_the_best_epoch")


def test_mini_batches_do_not_cure_raw_features():
    lesson.supposes("mini_batches_on_raw_features", 1000, 1)
    rng, truth = np.random.default_rng(0), np.array([0.001, 5])
    X = rng.uniform(-1, 1, (200, 2)) * [3000, 1]
    limit = 2 / np.linalg.eigvalsh(X.T @ X / len(X))[-1]
    given = np.zeros(2), X, X @ truth, lesson.names.dealt(200, 20, 20), limit / 2
    theta = lesson.solution("sgd_epoch")(losses.squared_error_gradient, *given)
    assert theta[0] == approx(truth[0], rel=0.7) and abs(theta[1]) < truth[1] / 1000
    assert "same narrow shape" in lesson.answer("mini_batches_on_raw_features")


def test_the_derivation_with_gaps_finds_the_noise_floor_of_any_parabola():
    loss = lesson.steps(r"L = \frac12 c", NOISY | {"L": 0})[0].right
    new = w - rate * (loss.diff(w) + error)
    multiplier, after = new.diff(w), expected_square(new)
    (steady,) = sp.solve(after - V, V)
    lesson.fills("noise_floor_of_any_parabola", multiplier, after, steady)
    known = NOISY | {"m": multiplier, r"w_\text{new}": new, r"V_\text{new}": after}
    for formula in (
        r"w_\text{new} = m",
        r"w_\text{new} = w",
        "m = 1",
        r"w_\text{new}^2 = m",
        "1 - m^2",
    ):
        lesson.holds(formula, known)
    lesson.holds(r"V_\text{new} = (", known)
    lesson.holds(r"V = \frac", known | {"V": steady})
    assert same(lesson.value("s^2 / B$", known), expected_square(error))
    lesson.supposes("noise_floor_of_any_parabola", "$E[w^2]$")
    level = lesson.value(r"\frac12 c\,V", known | {"V": steady})
    assert same(level, loss.subs(w, sp.sqrt(steady)))
    assert sp.limit(level / lesson.value(r"\alpha s^2 / (4B)", known), rate, 0) == 1


def test_every_figure_and_formula_is_held(after_the_rest):
    assert lesson.unheld() == []
