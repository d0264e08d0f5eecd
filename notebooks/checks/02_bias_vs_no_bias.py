"""The exercises, predictions and problems of lesson 02."""

from random import Random

import numpy as np

from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays, regression
from ._working import (
    added,
    distinct,
    equals,
    kind,
    listed,
    num,
    products,
    squares,
    table,
    term,
)

_CASES = regression()


def add_bias(X: Matrix) -> Matrix:
    # The ones go first, so that they multiply theta[0], which is the bias.
    return np.column_stack([np.ones(len(X)), X])


def squared_error(theta: Vector, X: Matrix, y: Vector) -> float:
    # Square before averaging, so that positive and negative residuals can't cancel.
    residuals = X @ theta - y
    return np.mean(residuals**2) / 2


def squared_error_gradient(theta: Vector, X: Matrix, y: Vector) -> Vector:
    # Each column's dot product with the residuals, over N, is one partial derivative.
    residuals = X @ theta - y
    return X.T @ residuals / len(y)


def normal_equation(X: Matrix, y: Vector) -> Vector:
    # Solving is faster than inverting XᵀX, and suffers less from rounding errors.
    return np.linalg.solve(X.T @ X, X.T @ y)


EXERCISES = [
    Exercise(
        add_bias,
        hints=[
            "`np.ones(n)` makes n ones, and `len(X)` is the number of rows.",
            "`np.column_stack([a, b])` puts `a` to the left of `b`.",
        ],
        cases=[arrays([[5], [7], [9]]), *[(X[:, 1:],) for _, X, _ in _CASES[1:]]],
        steps={
            "a one for each example": lambda X: np.ones(len(X)),
        },
        mistakes=[
            Mistake(
                "ones last",
                "The ones are in the last column. The bias is θ₀, so they go first.",
                lambda X: np.column_stack([X, np.ones(len(X))]),
            ),
            Mistake(
                "zeros",
                "That is a column of zeros, so the bias would have no effect. Use ones.",
                lambda X: np.column_stack([np.zeros(len(X)), X]),
            ),
            Mistake(
                "row of ones",
                "You added a row, which is an extra example. We need an extra column.",
                lambda X: np.vstack([np.ones(X.shape[1]), X]),
            ),
            Mistake(
                "added one",
                "You added 1 to every entry. Leave them alone, and put a new column beside them.",
                lambda X: X + 1,
            ),
        ],
    ),
    Exercise(
        squared_error,
        hints=[
            "`X @ theta` is all N predictions. Subtract `y` for the residuals.",
            "Square the residuals with `**2`, take `np.mean`, and remember the ½.",
        ],
        cases=_CASES,
        steps={
            "the predictions": lambda theta, X, *_: X @ theta,
            "the residuals": lambda theta, X, y: X @ theta - y,
            "the squared residuals": lambda theta, X, y: (X @ theta - y) ** 2,
        },
        mistakes=[
            Mistake(
                "not squared",
                "The residuals are not squared. Square each one before you take the mean.",
                lambda t, X, y: np.mean(X @ t - y) / 2,
                lambda t, X, y: np.mean(np.abs(X @ t - y)) / 2,
            ),
            Mistake(
                "squared too late",
                "You square after adding up, so positive and negative residuals cancel. Square "
                "each residual first.",
                lambda t, X, y: np.mean(X @ t - y) ** 2 / 2,
                lambda t, X, y: np.sum(X @ t - y) ** 2 / (2 * len(y)),
            ),
            Mistake(
                "missing brackets",
                "Your answer is N² times too large, as if multiplied by N instead of divided by "
                "it. If you wrote `/ 2 * N`, it needs to be `/ (2 * N)`.",
                lambda t, X, y: np.sum((X @ t - y) ** 2) / 2 * len(y),
            ),
            Mistake(
                "broadcast",
                "Every prediction is being compared with every target. If you subtract arrays of "
                "shapes (N, 1) and (N,), numpy broadcasts them in that way. Give both the shape "
                "(N,).",
                lambda t, X, y: np.mean(((X @ t)[:, None] - y) ** 2) / 2,
            ),
            Mistake(
                "root",
                "You take a square root, as the RMSE does. This loss is half the mean of the "
                "squares.",
                lambda t, X, y: np.sqrt(2 * squared_error(t, X, y)),
                lambda t, X, y: np.sqrt(squared_error(t, X, y)),
                lambda t, X, y: np.sqrt(squared_error(t, X, y) / 2),
            ),
            Mistake(
                "difference of the squares",
                "That uses the difference of the squares, and we need the square of the "
                "difference. Find each residual first, and then square it.",
                lambda t, X, y: np.mean((X @ t) ** 2 - y**2) / 2,
            ),
        ],
    ),
    Exercise(
        squared_error_gradient,
        hints=[
            "Begin with the residuals, as in `squared_error`.",
            "`X.T @ residuals` multiplies each column of X by the residuals and adds up. Then "
            "divide by N, which is `len(y)`.",
        ],
        cases=_CASES,
        steps={
            "the predictions": lambda theta, X, *_: X @ theta,
            "the residuals": lambda theta, X, y: X @ theta - y,
            "residual times feature, summed": lambda theta, X, y: X.T @ (X @ theta - y),
        },
        mistakes=[
            Mistake(
                "no target",
                "You use the predictions where the residuals belong. Subtract `y` first.",
                lambda t, X, y: X.T @ (X @ t) / len(y),
            ),
            Mistake(
                "no features",
                "The residuals are never multiplied by the features. Each parameter needs its own "
                "partial derivative, from its own column of X. That is the job of `X.T @`.",
                lambda t, X, y: (X @ t - y) / len(y),
                lambda t, X, y: np.mean(X @ t - y),
            ),
            Mistake(
                "divided twice",
                "Your answer is one number, which mixes the partial derivatives of different "
                "parameters. If you used `np.mean`, divide by N instead: `X.T @ residuals` has "
                "already added up over the examples.",
                lambda t, X, y: np.mean(X.T @ (X @ t - y)),
            ),
            Mistake(
                "bias ignored",
                "Your predictions leave out the bias. Use all of X and all of θ.",
                lambda t, X, y: X.T @ (X[:, 1:] @ t[1:] - y) / len(y),
            ),
            Mistake(
                "loss for residual",
                "You multiply the features by the squared residuals. Differentiating removes the "
                "square, and the ½ with it.",
                lambda t, X, y: X.T @ (X @ t - y) ** 2 / len(y),
                lambda t, X, y: X.T @ (X @ t - y) ** 2 / (2 * len(y)),
            ),
            Mistake(
                "mean too early",
                "That is the mean residual times the mean of each feature. A product of means is "
                "not the mean of the products: multiply each residual by its own example's "
                "features before you average.",
                lambda t, X, y: np.mean(X @ t - y) * X.mean(axis=0),
            ),
        ],
    ),
    Exercise(
        normal_equation,
        hints=[
            "The normal equation has the form Mθ = v. Which part is M, and which is v?",
            "M is `X.T @ X` and v is `X.T @ y`. Hand both to `np.linalg.solve`.",
        ],
        cases=[(X, y) for _, X, y in _CASES],
        steps={
            "XᵀX": lambda X, y: X.T @ X,
            "Xᵀy": lambda X, y: X.T @ y,
        },
        mistakes=[
            Mistake(
                "not solved",
                "That is the right-hand side, Xᵀy, or XᵀX times it. Solve the equation for θ.",
                lambda X, y: X.T @ y,
                lambda X, y: X.T @ X @ X.T @ y,
            ),
            Mistake(
                "divided entry by entry",
                "You divide by XᵀX entry by entry, which does not undo a matrix product. Use "
                "`np.linalg.solve`.",
                lambda X, y: (X.T @ y) / (X.T @ X),
                lambda X, y: (1 / (X.T @ X)) @ X.T @ y,
            ),
            Mistake(
                "each column alone",
                "You fit each column by itself, which ignores how the columns overlap. Solve for "
                "all the parameters together, with `np.linalg.solve`.",
                lambda X, y: X.T @ y / np.sum(X**2, axis=0),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "more_steps",
        "We train the model wx, with no bias, on fares that really follow 3x + 3. After 30 "
        "iterations of gradient descent its line fits badly. What will a million iterations do to "
        "the line?",
        {
            "Bring it as close to the true line as we like": "Gradient descent can only choose "
            "among the lines in the hypothesis space, and every one of those predicts £0 for 0 km.",
            "Give it the right slope, 3, but leave it too low": "A line of slope 3 through the "
            "origin would be too low everywhere. A steeper line has a lower loss, so gradient "
            "descent would not stop there.",
            "Nothing: it stays too steep": "It has already converged to the best line through the "
            "origin, which is steeper than the true line to make up for the missing £3.",
        },
        right=2,
    ),
    Question(
        "raw_flippers",
        "Flippers are about 200 mm long. We fit mass = w × flipper + b by gradient descent, "
        "starting from w = b = 0, with a learning rate that is 80% of the largest stable "
        "one. After 40 iterations…",
        {
            "b has hardly moved": "The learning rate must be tiny to stop w from diverging, and "
            "so b changes very slowly. We are left with almost the best line through the origin.",
            "both w and b are nearly right": "That would need nearly circular contours. Here a "
            "change in w moves each prediction about 200 times as far as the same change in b, so "
            "no one learning rate suits both.",
            "w has hardly moved": "It is the other way round. The partial derivative for w has "
            "the flipper length, about 200, as a factor. So w moves fast, and it is w that forces "
            "the learning rate to be small.",
        },
        right=0,
    ),
]


def loss_and_gradient(rng: Random) -> Worked:
    x, (b, w) = np.sort(distinct(rng, -1, 4, 3)), distinct(rng, 1, 3, 2)
    residuals = distinct(rng, -3, 3, 3)
    y = b + w * x - residuals
    squared, total, weighted = residuals @ residuals, residuals.sum(), residuals @ x
    loss, for_b, for_w = right = np.array([squared / 2, total, weighted]) / 3
    return Worked(
        rf"The model is $\hat y = b + wx$, with $b = {b}$ and $w = {w}$. Find the loss $L$, half "
        "the mean squared error, and its two partial derivatives." + table({"$x$": x, "$y$": y}),
        answer={"L": loss, "∂L/∂b": for_b, "∂L/∂w": for_w},
        working=[
            f"The predictions are ${listed(b + w * x)}$.",
            f"The residuals, prediction minus target, are ${listed(residuals)}$.",
            f"Their squares add up to ${squares(residuals)} = {squared}$. Divide by $2N$ for the "
            f"loss: ${squared} / 6 {equals(loss)}$.",
            "The partial derivative with respect to $b$ is the mean residual: "
            f"$({added(residuals)}) / 3 {equals(for_b)}$.",
            "For $w$, multiply each residual by its own $x$ before taking the mean: "
            f"${products(residuals, x)} = {weighted}$, and ${weighted} / 3 {equals(for_w)}$.",
        ],
        mistakes={
            "The derivatives are right, but the loss needs its factor of ½.": right * [2, 1, 1],
            "Those are sums. Divide each by N.": 3 * right,
            "The loss is right, but the derivatives are sums. Divide by N.": right * [1, 3, 3],
            "Both signs are flipped: a residual is prediction minus target.": right * [1, -1, -1],
            "The derivatives are swapped. Only ∂L/∂w has x in it.": [loss, for_w, for_b],
        },
        synonyms={"L": ["loss", "cost"], "∂L/∂b": ["bias"], "∂L/∂w": ["weight"]},
    )


def solve_for_the_line(rng: Random) -> Worked | None:
    x, y = np.sort(distinct(rng, -2, 4, 3)), distinct(rng, 1, 7, 3)
    sx, sxx, sy, sxy = x.sum(), x @ x, y.sum(), x @ y
    gap, rise = 3 * sxx - sx**2, 3 * sxy - sx * sy
    w = rise / gap
    b = (sy - sx * w) / 3
    if sx <= 1 or not kind(b, w):
        return None
    return Worked(
        r"Write down the normal equation, $X^\top X \theta = X^\top y$, for fitting the line "
        rf"$\hat y = b + wx$ to these points, and solve it.{table({'$x$': x, '$y$': y})}",
        answer={"b": b, "w": w},
        working=[
            r"The design matrix $X$ has a column of ones and a column of $x$. Each entry of "
            r"$X^\top X$ is a dot product of these columns, so its rows are $(N, \sum x)$ and "
            r"$(\sum x, \sum x^2)$. Their dot products with $y$ make $X^\top y$, which is "
            r"$(\sum y, \sum xy)$.",
            f"That gives two equations: $3b + {sx}w = {sy}$ and ${sx}b + {sxx}w = {sxy}$.",
            f"To eliminate $b$, subtract {sx} times the first from 3 times the second: "
            f"${gap}w = {rise}$. So $w = {rise} / {gap} = {num(w)}$.",
            rf"Substitute in the first: $b = ({sy} - {sx} \times {term(w)}) / 3 = {num(b)}$.",
        ],
        mistakes={
            "Those are the other way round: the bias comes first.": [w, b],
            "That line has no bias. Give X a column of ones.": [0, sxy / sxx],
            "Solve the equations together: b and w are each in both.": [sy / 3, sxy / sxx],
            "w is right. To find b, subtract w's term from both sides.": [(sy + sx * w) / 3, w],
        },
        synonyms={"b": ["intercept", "θ₀"], "w": ["slope", "θ₁"]},
    )


def two_r_squareds(rng: Random) -> Worked | None:
    y = np.sort(distinct(rng, 3, 9, 4))
    near, far = np.array(rng.choices([-1, 0, 1], k=4)), distinct(rng, -3, 4, 4)
    gaps = y - y.mean()
    total, rss = gaps @ gaps, np.array([near @ near, far @ far])
    if y.sum() % 4 or rss[1] <= total:
        return None
    good, bad = right = 1 - rss / total
    return Worked(
        "The table shows four targets, and two models' predictions. Find each model's $R^2$."
        + table({"$y$": y, "model A": y + near, "model B": y + far}),
        answer={"R² for A": good, "R² for B": bad},
        working=[
            f"The mean target is {num(y.mean())}, so the total sum of squares is "
            f"${squares(gaps)} = {num(total)}$.",
            f"A's residual sum of squares is ${squares(near)} = {rss[0]}$, so its R² is "
            f"$1 - {rss[0]} / {num(total)} {equals(good)}$.",
            f"B's residual sum of squares is ${squares(far)} = {rss[1]}$, so its R² is "
            f"$1 - {rss[1]} / {num(total)} {equals(bad)}$.",
            "B's R² is negative because B does worse than always predicting the mean.",
        ],
        mistakes={
            "That is the fraction of the error that is left. Subtract it from 1.": 1 - right,
            "A is right. But despite its name, R² can be negative.": [good, -bad],
            "A is right. R² doesn't stop at 0: it can be negative.": [good, 0],
            "Compare with predicting the mean, not with predicting 0.": 1 - rss / (y @ y),
            "You divided a mean by a sum. Use sums for both.": 1 - rss / 4 / total,
        },
    )


PROBLEMS = [Problem(loss_and_gradient), Problem(solve_for_the_line), Problem(two_r_squareds)]
