"""The derivations of lessons 01 to 10, copied line by line and checked by sympy."""

from itertools import pairwise

import numpy as np
import pytest
import sympy as sp
from sympy import Matrix, Rational, diff, exp, log

from lecturelib import activations, fit, losses, metrics

w, b, z, h, x, y, t = sp.symbols("w b z h x y t", real=True)
a, c, n, p, rate, lam = sp.symbols("a c n p alpha lambda", positive=True)
f, g = sp.Function("f"), sp.Function("g")
HALF = Rational(1, 2)

N = 3
X = Matrix(N, 3, lambda i, j: sp.Symbol(f"x{i}{j}", real=True) if j else 1)
Y, THETA = Matrix(sp.symbols("y:3", real=True)), Matrix(sp.symbols("theta:3", real=True))
XS = X[:, 1]

SOME_X = np.array([[1, 0.5, -1], [1, 2, 0.25], [1, -1.5, 3]])
SOME_Y, SOME_THETA = np.array([1, 0, 1]), np.array([0.3, -0.8, 0.6])


def same(*lines):
    """Each line of a derivation equals the one before."""
    for before, after in pairwise(lines):
        for gap in Matrix([before - after]):
            assert sp.cancel(sp.expand(gap)) == 0 or sp.simplify(gap) == 0, (before, after)


def solutions(unknown, answer, *equations):
    """Each (left, right) has the same single solution."""
    for left, right in equations:
        (found,) = sp.solve(left - right, unknown)
        same(found, answer)


def sigma(score):
    return 1 / (1 + exp(-score))


def mean(terms):
    return sum(terms) / N


def gradient(loss, parameters):
    return parameters.applyfunc(loss.diff)


def in_numbers(expression, theta=THETA, values=SOME_THETA):
    symbols = [*X[:, 1:], *Y, *theta]
    numbers = [*SOME_X[:, 1:].ravel(), *SOME_Y, *values.ravel()]
    return pytest.approx(np.squeeze(sp.lambdify(symbols, expression)(*numbers)))


def test_01_the_secant_of_a_square():
    same(((w + h) ** 2 - w**2) / h, (2 * w * h + h**2) / h, 2 * w + h)
    same(sp.limit(((w + h) ** 2 - w**2) / h, h, 0), 2 * w)


F, G, DF, DG = f(w), g(w), f(w).diff(w), g(w).diff(w)
RULES = {
    "constant": [(c, 0), (7, 0)],
    "multiple": [(c * F, c * DF), (5 * w, 5)],
    "sum": [(F + G, DF + DG), (5 * w + 7, 5)],
    "power": [(w**n, n * w ** (n - 1)), (w**3, 3 * w**2)],
    "product": [(F * G, DF * G + F * DG), (w * exp(w), exp(w) + w * exp(w))],
    "quotient": [(F / G, (DF * G - F * DG) / G**2), (w / (1 + w), 1 / (1 + w) ** 2)],
    "reciprocal": [(1 / G, -DG / G**2), (1 / w, -1 / w**2)],
    "exponential": [(exp(w), exp(w)), (3 * exp(w), 3 * exp(w))],
    "other bases": [(a**w, a**w * log(a)), (2**w, 2**w * log(2))],
    "logarithm": [(log(w), 1 / w), (4 * log(w), 4 / w)],
    "chain": [(f(G), f(t).diff(t).subs(t, G) * DG), ((3 * w - 1) ** 2, 2 * (3 * w - 1) * 3)],
}


@pytest.mark.parametrize("rule", RULES)
def test_01_a_rule_and_its_example(rule):
    for function, derivative in RULES[rule]:
        same(diff(function, w), derivative)


def test_01_a_step_on_the_square():
    same(w - rate * diff(w**2, w), w - rate * 2 * w, (1 - 2 * rate) * w)


def test_01_the_slope_of_the_loss_and_the_limit_on_the_rate():
    residuals = w * XS - Y
    slope = diff(mean(r**2 for r in residuals) / 2, w)
    c, xy = mean(x**2 for x in XS), XS.dot(Y) / N
    best = xy / c
    same(
        slope,
        sum(diff(r**2, w) for r in residuals) / (2 * N),
        sum(2 * r * diff(r, w) for r in residuals) / (2 * N),
        sum(2 * r * x for r, x in zip(residuals, XS)) / (2 * N),
        residuals.dot(XS) / N,
        c * w - xy,
        c * (w - best),
    )
    same(w - rate * slope - best, (w - best) - rate * c * (w - best), (1 - rate * c) * (w - best))


def test_02_the_two_partial_derivatives():
    residuals = [w * x + b - y for x, y in zip(XS, Y)]
    loss = mean(r**2 for r in residuals) / 2
    same(diff(loss, w), mean(r * diff(r, w) for r in residuals), XS.dot(residuals) / N)
    same(diff(loss, b), mean(r * diff(r, b) for r in residuals), mean(residuals))


RESIDUALS = X * THETA - Y
SQUARED = RESIDUALS.dot(RESIDUALS) / (2 * N)


def test_02_the_gradient_and_the_normal_equation():
    slopes = gradient(SQUARED, THETA)
    same(slopes, Matrix([X[:, j].dot(RESIDUALS) / N for j in range(3)]), X.T * RESIDUALS / N)
    same(N * slopes, X.T * X * THETA - X.T * Y)
    assert losses.squared_error(SOME_THETA, SOME_X, SOME_Y) == in_numbers(SQUARED)
    assert losses.squared_error_gradient(SOME_THETA, SOME_X, SOME_Y) == in_numbers(slopes)


def test_02_a_repeated_column_or_too_few_rows_is_singular():
    for table in (X[:, :2].row_join(1000 * XS), X[:2, :]):
        same((table.T * table).det(method="berkowitz"), 0)


def test_03_ridge():
    P = sp.diag(0, 1, 1)
    slopes = gradient(SQUARED + lam * (THETA[1] ** 2 + THETA[2] ** 2), THETA)
    same(slopes, X.T * RESIDUALS / N + 2 * lam * P * THETA)
    same(
        N * slopes,
        X.T * X * THETA - X.T * Y + 2 * N * lam * P * THETA,
        (X.T * X + 2 * N * lam * P) * THETA - X.T * Y,
    )
    same(THETA - rate * slopes, THETA - rate * X.T * RESIDUALS / N - 2 * rate * lam * P * THETA)
    fitted = fit.ridge(SOME_X, SOME_Y, 0.25)
    assert np.zeros(3) == in_numbers(slopes.subs(lam, 0.25), values=fitted)


def test_03_one_weight_under_each_penalty():
    error = (w - t) ** 2 / 2
    for penalty, slope, best in [
        (lam * w**2, (w - t) + 2 * lam * w, t / (1 + 2 * lam)),
        (lam * w, (w - t) + lam, t - lam),
        (-lam * w, (w - t) - lam, t + lam),
    ]:
        same(diff(error + penalty, w), slope)
        solutions(w, best, (slope, 0))


def test_04_road_1_builds_the_sigmoid_in_three_moves():
    for move, values in [
        (exp(-z), [sp.oo, 1, 0]),
        (1 + exp(-z), [sp.oo, 2, 1]),
        (sigma(z), [0, HALF, 1]),
    ]:
        assert [sp.limit(move, z, end) for end in (-sp.oo, 0, sp.oo)] == values
    same(sigma(z), exp(z) / (exp(z) + 1))


def test_04_the_midpoint_and_the_slope_there():
    curve = sigma(w * x + b)
    same(curve.subs(x, -b / w), HALF)
    same(diff(curve, x).subs(x, -b / w), w / 4)


def test_04_road_2_solves_the_log_odds_for_p():
    solutions(
        p,
        sigma(z),
        (log(p / (1 - p)), z),
        (p / (1 - p), exp(z)),
        (p, exp(z) - p * exp(z)),
        (p * (1 + exp(z)), exp(z)),
        (p, exp(z) / (1 + exp(z))),
    )


def test_04_and_05_one_more_unit_multiplies_the_odds_by_e_to_the_w():
    odds = sigma(w * x + b) / (1 - sigma(w * x + b))
    same(odds.subs(x, x + 1) / odds, exp(w))


def test_04_road_3_lets_two_scores_compete():
    w0, w1, b0, b1 = sp.symbols("w0 w1 b0 b1", real=True)
    z0, z1 = w0 * x + b0, w1 * x + b1
    same(
        exp(z1) / (exp(z1) + exp(z0)),
        1 / (1 + exp(z0) / exp(z1)),
        1 / (1 + exp(-(z1 - z0))),
        sigma((w1 - w0) * x + (b1 - b0)),
    )


def test_04_the_chance_of_no_and_the_slope():
    below = 1 + exp(-z)
    same(1 - sigma(z), (below - 1) / below, exp(-z) / below, sigma(-z))
    same(
        diff(sigma(z), z),
        -diff(below, z) / below**2,
        exp(-z) / below**2,
        (1 / below) * (exp(-z) / below),
        sigma(z) * (1 - sigma(z)),
        sigma(z) * sigma(-z),
        Rational(1, 4) - (sigma(z) - HALF) ** 2,  # so it peaks at ¼, where p = ½
    )
    scores = np.linspace(-9, 9, 7)
    assert activations.sigmoid(scores) == pytest.approx(sp.lambdify(z, sigma(z))(scores))
    slopes = sp.lambdify(z, diff(sigma(z), z))(scores)
    assert activations.sigmoid_derivative(scores) == pytest.approx(slopes)


COST = -y * log(p) - (1 - y) * log(1 - p)


def test_05_from_the_likelihood_to_one_line():
    q = sp.symbols("q:3", positive=True)
    same(-log(sp.prod(q)) / N, mean(-log(each) for each in q))
    same(COST.subs(y, 1), -log(p))
    same(COST.subs(y, 0), -log(1 - p))


def test_05_from_the_score_to_the_cost():
    same(-log(sigma(z)), log(1 + exp(-z)))
    same(-log(sp.simplify(1 - sigma(z))), -log(sigma(-z)), log(1 + exp(z)))


def test_05_the_gradient():
    same(
        diff(COST, p),
        -y / p + (1 - y) / (1 - p),
        (-y * (1 - p) + (1 - y) * p) / (p * (1 - p)),
        (p - y) / (p * (1 - p)),
    )
    same(diff(COST, p) * p * (1 - p) * x, (p - y) * x)
    chances = (X * THETA).applyfunc(sigma)
    costs = [COST.subs({p: chance, y: label}) for chance, label in zip(chances, Y)]
    for i, cost in enumerate(costs):
        same(gradient(cost, THETA), (chances[i] - Y[i]) * X[i, :].T)
    slopes = losses.cross_entropy_gradient(SOME_THETA, SOME_X, SOME_Y)
    assert slopes == in_numbers(gradient(mean(costs), THETA))
    assert slopes == in_numbers(X.T * (chances - Y) / N)
    assert losses.cross_entropy(SOME_THETA, SOME_X, SOME_Y) == in_numbers(mean(costs))


def test_05_cross_entropy_is_convex_and_squared_error_is_not():
    cost, squared = COST.subs(p, sigma(z)), (sigma(z) - y) ** 2 / 2
    same(diff(cost, z), sigma(z) - y)
    same(diff(cost, z, 2), sigma(z) * sigma(-z))
    same(diff(squared, z), (sigma(z) - y) * sigma(z) * (1 - sigma(z)))
    bend = diff(squared, z, 2).subs(y, 1)
    assert bend.subs(z, -3) < 0 < bend.subs(z, 0)
    assert sp.limit(squared.subs(y, 1), z, -sp.oo) == HALF


def test_06_the_boundary_its_normal_and_the_distance_to_it():
    w1, w2, x2 = sp.symbols("w1 w2 x2", real=True)
    score, height = b + w1 * x + w2 * x2, -w1 / w2 * x - b / w2
    solutions(x2, height, (score, 0), (w2 * x2, -b - w1 * x), (c * score, 0))
    solutions(x, -b / w1, (score.subs(w2, 0), 0))
    arrow, u = Matrix([w1, w2]), Matrix([x, height])
    same(arrow.dot(u - u.subs(x, h)), 0)
    same(b + arrow.dot(u + t * arrow / arrow.norm()), t * arrow.norm())


def test_07_no_line_solves_xor_and_the_product_does():
    w1, w2 = sp.symbols("w1 w2", real=True)
    rows, light = Matrix([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]), [0, 1, 1, 0]
    scores = rows * Matrix([b, w1, w2])
    same(scores[1] + scores[2], 2 * b + w1 + w2, scores[0] + scores[3])
    loss = sum(COST.subs({p: sigma(score), y: on}) for score, on in zip(scores, light))
    assert gradient(loss, Matrix([b, w1, w2])).subs({b: 0, w1: 0, w2: 0}).is_zero_matrix
    by_hand = [-1 + 2 * x1 + 2 * x2 - 4 * x1 * x2 for _, x1, x2 in rows.tolist()]
    assert by_hand == [-1, 1, 1, -1]


def test_07_back_propagation():
    v, W = sp.symbols("v:3", real=True), Matrix(3, 2, sp.symbols("W:3:2", real=True))
    hs, inner = sp.symbols("h:2", real=True), sp.symbols("a:2", real=True)
    score = v[0] + v[1] * hs[0] + v[2] * hs[1]
    cost, error = f(score), f(z).diff(z).subs(z, score)  # lesson 05 shows that f′ is p − y
    squashed = {out: sigma(each) for out, each in zip(hs, inner)}
    weighted = dict(zip(inner, X[0, :] * W))
    for k in range(2):
        same(diff(cost, hs[k]), error * v[k + 1])
        blame = (error * v[k + 1] * hs[k] * (1 - hs[k])).subs(squashed)
        same(diff(cost.subs(squashed), inner[k]), blame)
        for j in range(3):
            slope = diff(cost.subs(squashed).subs(weighted), W[j, k])
            same(sp.powsimp(slope / blame.subs(weighted)), X[0, j])


def test_07_without_hidden_sigmoids_the_network_is_a_line():
    v, W = Matrix(sp.symbols("v:2")), Matrix(3, 2, sp.symbols("W:3:2"))
    assert sp.hessian(b + (X[0, :] * W).dot(v), X[0, 1:]).is_zero_matrix


def test_08_rarity_adds_its_log_odds_to_the_score():
    ill, healthy, odds = sp.symbols("ill healthy odds", positive=True)  # two densities at a spot
    share = odds / (1 + odds)
    chance = share * ill / (share * ill + (1 - share) * healthy)
    same(chance / (1 - chance), ill / healthy * share / (1 - share))
    same(log(sp.cancel(chance / (1 - chance))), log(ill / healthy) + log(odds))
    same(sigma(log(odds)), share)  # so p passes π just where the even score passes 0


def test_08_the_weighted_gradient():
    s = sp.symbols("s:3", positive=True)
    scores = X * THETA
    loss = sum(weight * f(score) for weight, score in zip(s, scores)) / sum(s)
    pulls = Matrix([weight * f(z).diff(z).subs(z, score) for weight, score in zip(s, scores)])
    same(gradient(loss, THETA), X.T * pulls / sum(s))


def test_08_a_balanced_batch_has_the_weighted_gradient_on_average():
    ill, healthy = sp.symbols("i:2"), sp.symbols("h:5")  # each example's pull
    weights = [Rational(7, 2 * len(group)) for group in (ill, healthy) for _ in group]
    weighted = Matrix(weights).dot(ill + healthy) / sum(weights)
    same(weighted, sum((one + other) / 2 for one in ill for other in healthy) / 10)


SCORES = sp.symbols("z:3", real=True)


def softmax(scores):
    return Matrix([exp(score) / sum(map(exp, scores)) for score in scores])


def test_09_a_common_shift_and_two_classes():
    top, total = Matrix(SCORES).applyfunc(exp), sum(map(exp, SCORES))
    same(softmax([score + t for score in SCORES]), exp(t) * top / (exp(t) * total), top / total)
    same(softmax(SCORES[:2])[1], sigma(SCORES[1] - SCORES[0]))


@pytest.mark.parametrize("true", range(3))
def test_09_the_cost_and_its_slopes(true):
    total, chances = sum(map(exp, SCORES)), softmax(SCORES)
    cost = -SCORES[true] + log(total)
    same(-log(chances[true]), cost)
    for k, score in enumerate(SCORES):
        is_true = int(k == true)
        same(
            diff(cost, score),
            -is_true + diff(total, score) / total,
            -is_true + exp(score) / total,
            chances[k] - is_true,
        )


def test_09_the_gradient_as_a_table():
    theta, values = Matrix(3, 3, sp.symbols("theta:3:3")), np.sin(np.arange(9.0)).reshape(3, 3)
    P = Matrix([softmax(X[i, :] * theta).T for i in range(N)])
    loss = mean(-log(P[i, k]) for i, k in enumerate(SOME_Y))
    slopes = losses.softmax_cross_entropy_gradient(values, SOME_X, SOME_Y)
    assert slopes == in_numbers(gradient(loss, theta), theta, values)
    assert slopes == in_numbers(X.T * (P - Matrix(np.eye(3)[SOME_Y])) / N, theta, values)
    assert losses.softmax_cross_entropy(values, SOME_X, SOME_Y) == in_numbers(loss, theta, values)


def test_10_the_f_score_in_counts_and_tilted():
    tp, fp, fn, beta = sp.symbols("TP FP FN beta", positive=True)
    P, R = tp / (tp + fp), tp / (tp + fn)
    same(
        (1 / P + 1 / R) / 2,
        ((tp + fp) / tp + (tp + fn) / tp) / 2,
        (2 * tp + fp + fn) / (2 * tp),
        1 / (2 * tp / (2 * tp + fp + fn)),
    )
    tilted = (1 + beta**2) * P * R / (beta**2 * P + R)
    same(1 / tilted, (1 / P + beta**2 / R) / (1 + beta**2))
    score = metrics.f_score([1, 1, 1, 0], [1, 0, 0, 1], beta=2)
    assert score == pytest.approx(float(tilted.subs({tp: 1, fp: 1, fn: 2, beta: 2})))


def test_10_the_threshold_that_the_costs_choose():
    same(p * c - (1 - p), p * (1 + c) - 1, (1 + c) * (p - 1 / (1 + c)))
