"""The exercises, questions, problems and derivation of lesson 02."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import plots
from lecturelib.arrays import Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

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


PROBLEMS = [
    Problem(loss_and_gradient, taught_in=("02", "Partial derivatives and the gradient")),
    Problem(solve_for_the_line, taught_in=("02", "The normal equation")),
    Problem(two_r_squareds, taught_in=("02", "Measuring a fit with R²")),
]


def _residuals_of_a_line_through_the_origin(ax: Axes) -> str:
    rng = np.random.default_rng(2)
    x = np.linspace(0.3, 10, 35)
    y = 2 * x + 8 + rng.normal(0, 0.7, size=len(x))
    (w,) = normal_equation(x[:, None], y)
    residuals = w * x - y
    ax.set(xlim=(0, 10.3), ylim=(-10, 6), xlabel="feature x", ylabel="residual, ŷ − y")
    plots.line(ax, 0, 0, color=plots.GREY, lw=1)
    plots.points(ax, x, residuals)
    return (
        "Each example's residual against its feature. The dots lie in a narrow, straight band, "
        f"which rises from about {-residuals[0]:.0f} below zero at the smallest x to about "
        f"{residuals[-1]:.0f} above zero at the largest."
    )


def _contours_of_two_losses(first: Axes, second: Axes) -> str:
    rng = np.random.default_rng(2)
    raw = rng.uniform(0.5, 3, size=30)
    y = 1 + raw + rng.normal(0, 0.3, size=30)
    standardised = (raw - raw.mean()) / raw.std()
    for ax, title, feature in [(first, "Plot 1", raw), (second, "Plot 2", standardised)]:
        X = add_bias(feature)
        b, w = normal_equation(X, y)
        ax.set(xlim=(b - 3, b + 3), ylim=(w - 2, w + 2), aspect=1)
        ax.set(xlabel="bias b", ylabel="weight w", title=title)
        plane = plots.grid(ax.get_xlim(), ax.get_ylim(), side=90)
        heights = np.mean((plane @ X.T - y) ** 2, axis=1) / 2
        levels = heights.min() + np.array([0.02, 0.1, 0.3, 0.6, 1, 1.6])
        plots.contours(ax, plane, heights, levels, color=plots.BLUE)
    return (
        "Two contour plots of a loss, with the bias across and the weight up. In Plot 1 the "
        "contours are long, thin, slanting ellipses. In Plot 2 they are circles."
    )


QUESTIONS += [
    Question(
        "remedy_for_these_residuals",
        "We fit the model ŷ = wx by gradient descent, until the derivative of its squared-error "
        "loss is zero. The plot shows the residuals, prediction minus target. What would do most "
        "to improve the fit?",
        {
            "Training for many more iterations": "The derivative is already zero, so more "
            "iterations change nothing. This is the best line through the origin.",
            "Making the weight w smaller": "That would help the examples with the largest x, and "
            "harm the rest by more. The weight is already at the minimum of the loss.",
            "Giving the model a bias term": "Near x = 0 the model must predict almost nothing, "
            "and it is far too low there. It has tilted its line to make up for that. A bias would "
            "lift the line, and remove the pattern.",
            "Nothing: what is left is noise": "Noise has no pattern. These residuals can be "
            "predicted from x, which is a sign of underfitting.",
        },
        right=2,
        picture=_residuals_of_a_line_through_the_origin,
        taught_in=("02", "Why a model needs a bias term"),
    ),
    Question(
        "what_the_vectorised_formula_gives",
        "A linear regression has 200 examples, 4 features and a bias. X is its design matrix, θ "
        "holds its parameters, and y holds the N targets. What is Xᵀ(Xθ − y) / N?",
        {
            "A vector of 5 numbers": "It is the gradient, which has a partial derivative for each "
            "parameter: the bias and the 4 weights. Xᵀ takes the dot product of each column of X "
            "with the residuals.",
            "A vector of 200 numbers": "That describes the residuals, Xθ − y. Multiplying by Xᵀ "
            "adds up over the examples, and leaves a number for each column of X.",
            "A vector of 4 numbers": "That leaves out the bias. The design matrix has a column of "
            "ones too, and the bias needs its own partial derivative.",
            "A single number": "The loss is a single number. This is its gradient, which says how "
            "the loss changes with each parameter in turn.",
        },
        right=0,
        taught_in=("02", "The gradient in matrix form"),
    ),
    Question(
        "least_squares_in_new_units",
        "A least-squares model, with a bias, predicts a fare from the distance in kilometres and "
        "the waiting time. We give the distance in metres instead, and fit it again. What happens "
        "to the weight of the distance, and to the predicted fares?",
        {
            "The weight is 1,000 times larger, and the fares are the same": "It is the feature's "
            "values that are larger. For weight × feature to stay the same, the weight must "
            "shrink.",
            "The weight is 1,000 times larger, and the fares depend more on distance": "Larger "
            "values do not make a feature matter more. We fit again, and the weight shrinks to "
            "suit the new units.",
            "The weight is 1,000 times smaller, and the fares depend less on distance": "The "
            "weight is smaller, but it multiplies larger numbers. A weight's size alone does not "
            "say how much its feature matters.",
            "The weight is 1,000 times smaller, and the fares are the same": "A weight is the "
            "change in the prediction for one unit of its feature, so it is now a price per metre. "
            "The model can make just the same predictions as before, so the same ones fit best.",
        },
        right=3,
        taught_in=("02", "Multiple linear regression"),
    ),
    Question(
        "an_indicator_for_every_season",
        "We predict a shop's daily sales from the season alone, with years of data. The model has "
        "a bias, and an indicator for each of the four seasons. How many choices of the parameters "
        "have the least squared error?",
        {
            "One, as there are far more examples than there are parameters": "More examples can't "
            "help. In every one of them, the indicators add up to the bias's column of ones.",
            "Infinitely many, which all make the same predictions": "Add any amount to every "
            "season's weight, and take it off the bias: no prediction changes. This is the "
            "dummy-variable trap, and leaving out one indicator cures it.",
            "Infinitely many, which make a range of different predictions": "The best prediction "
            "for a season is its mean sales, and every best fit makes it. They differ only in how "
            "they share it between the bias and the season's weight.",
            "None, as the matrix XᵀX of the normal equation has no inverse": "It has no inverse, "
            "so the closed-form solution fails. But the loss still has a least value, and the "
            "trouble is that too many choices reach it.",
        },
        right=1,
        taught_in=("00", "Categorical variables and one-hot encoding"),
    ),
    Question(
        "r_squared_after_another_feature",
        "You add a feature to a least-squares model and fit it again. Its R² on the training set "
        "rises a little. Does that show that the new feature helps to predict the target?",
        {
            "No: even random numbers would almost surely raise it": "The new model can "
            "copy the old one with a weight of zero, so R² can't fall, and it gains from any "
            "chance agreement with the residuals. Compare the models on held-out examples.",
            "Yes: a useless feature would have lowered it": "Least squares is free to give a "
            "feature a weight of zero. So on the training set, no extra feature can lower R².",
            "Yes: a useless feature would have left it exactly as it was": "In a finite training "
            "set, even a useless feature matches the residuals a little by chance, and least "
            "squares makes use of that.",
            "No: R² measures an error, so a rise means a worse fit": "R² is the fraction of the "
            "squared error that the model removes, so higher is better. The fit to the training "
            "set really has improved.",
        },
        right=0,
        taught_in=("02", "Least squares on the penguins"),
    ),
    Question(
        "contours_before_and_after_scaling",
        "The plots show the squared-error loss of ŷ = wx + b on the same data, once with the "
        "feature raw and once with it standardised. Which has the standardised feature, and what "
        "does gradient descent gain from it?",
        {
            "Plot 1: it reaches the same loss in fewer iterations": "A narrow valley is what makes "
            "gradient descent slow. The steep sides force a small learning rate, and progress "
            "along the floor is then tiny.",
            "Plot 1: it converges to a lower loss": "The narrow valley belongs to the raw feature, "
            "whose weight and bias have much the same effect. Nor does scaling change the least "
            "loss.",
            "Plot 2: it reaches the same loss in fewer iterations": "With a standardised feature "
            "the loss curves equally in every direction, so one learning rate suits them all. The "
            "best line is the same, and only the numbers that describe it have changed.",
            "Plot 2: it converges to a lower loss": "That is the right plot. But a model with a "
            "bias can draw exactly the same lines either way, so its least loss is the same.",
        },
        right=2,
        picture=_contours_of_two_losses,
        taught_in=("02", "The condition number"),
    ),
]

_MEANS = {"a": (2, 4), "c": (2, 4), "m": (0.3, 1.5), "u": (-2, 2), "v": (-2, 2)}

DERIVATIONS = [
    Derivation(
        "normal_equation_for_two_weights",
        [
            "A taxi charges for the distance, $x_1$, and for the waiting time, $x_2$, but nothing "
            r"for getting in. So the model is $\hat y = w_1 x_1 + w_2 x_2$, with no bias. We shall "
            "derive its normal equation, and solve it. The loss $L$ is the mean, over the "
            "examples, of"
            "\n\n"
            r"$$\ell = \tfrac12 (w_1 x_1 + w_2 x_2 - y)^2$$",
            Worked(
                r"Find $\partial \ell / \partial w_1$.",
                answer=lambda w1, w2, x1, x2, y: (w1 * x1 + w2 * x2 - y) * x1,
                variables=dict.fromkeys(["w1", "w2", "x1", "x2", "y"], (0.5, 3)),
                working=[
                    "By the chain rule, this is the residual times the residual's own partial "
                    "derivative. With $w_2$ held fixed, that is $x_1$."
                    "\n\n"
                    r"$$\frac{\partial \ell}{\partial w_1} = (w_1 x_1 + w_2 x_2 - y)\,x_1$$"
                ],
                mistakes={
                    "The chain rule also multiplies by the inner function's derivative.": (
                        lambda w1, w2, x1, x2, y: w1 * x1 + w2 * x2 - y
                    ),
                    "Holding w₂ fixed does not make it zero. Its term stays in the residual.": (
                        lambda w1, x1, y: (w1 * x1 - y) * x1
                    ),
                    "w₂ is held fixed, so its term adds nothing to the inner derivative.": (
                        lambda w1, w2, x1, x2, y: (w1 * x1 + w2 * x2 - y) * (x1 + x2)
                    ),
                    "The 2 from the square is cancelled by the ½.": (
                        lambda w1, w2, x1, x2, y: 2 * (w1 * x1 + w2 * x2 - y) * x1
                    ),
                },
            ),
            "To average over the examples, we give a letter to each mean that we shall need."
            "\n\n"
            "| Letter | $a$ | $c$ | $m$ | $u$ | $v$ |\n"
            "|---|---|---|---|---|---|\n"
            "| Mean of | $x_1^2$ | $x_2^2$ | $x_1 x_2$ | $x_1 y$ | $x_2 y$ |"
            "\n\n"
            "Multiplying out the bracket, and averaging each term, gives"
            "\n\n"
            r"$$\frac{\partial L}{\partial w_1} = a w_1 + m w_2 - u$$",
            Worked(
                r"Find $\partial L / \partial w_2$ in the same way.",
                answer=lambda w1, w2, c, m, v: m * w1 + c * w2 - v,
                variables={"w1": (-2, 2), "w2": (-2, 2), **_MEANS},
                working=[
                    "This time the residual is multiplied by $x_2$ before we average."
                    "\n\n"
                    r"$$\frac{\partial L}{\partial w_2} = m w_1 + c w_2 - v$$"
                ],
                mistakes={
                    "The means are swapped: w₁ multiplies x₁x₂, and w₂ multiplies x₂².": (
                        lambda w1, w2, c, m, v: c * w1 + m * w2 - v
                    ),
                    "The residual still has w₁x₁ in it, so w₁ appears too.": (
                        lambda w2, c, v: c * w2 - v
                    ),
                    "The target is multiplied by x₂ now, so its mean is v.": (
                        lambda w1, w2, c, m, u: m * w1 + c * w2 - u
                    ),
                    "That is the derivative for w₁. Now the residual is multiplied by x₂.": (
                        lambda w1, w2, a, m, u: a * w1 + m * w2 - u
                    ),
                },
            ),
            Question(
                "two_weights_set_to_zero",
                "Next we set both partial derivatives to zero. Why must they be zero at the best "
                "weights?",
                {
                    "At the best weights, every example's residual is zero": "With noisy data no "
                    "weights can do that. The residuals only have to balance out.",
                    "The loss is zero there, so its derivatives are too": "The least loss is "
                    "seldom zero. A derivative is the slope of the loss, and not its height.",
                    "Otherwise a small change in a weight would lower the loss": "If either were "
                    "not zero, we could move that weight a little way downhill. So we would not "
                    "be at the minimum.",
                    "Each weight is held fixed while we differentiate for the other": "That is "
                    "what a partial derivative means, at any point. It does not make it zero.",
                },
                right=2,
            ),
            Worked(
                "Solve those two equations together, and give $w_1$.",
                answer=lambda a, c, m, u, v: (c * u - m * v) / (a * c - m**2),
                variables=_MEANS,
                working=[
                    "To eliminate $w_2$, subtract $m$ times the second equation from $c$ times the "
                    "first. That leaves $(ac - m^2)\\,w_1 = cu - mv$, and we divide."
                    "\n\n"
                    r"$$w_1 = \frac{cu - mv}{ac - m^2}$$"
                ],
                mistakes={
                    "That fits the first feature alone. Each weight is in both equations.": (
                        lambda a, u: u / a
                    ),
                    "That is w₂. Eliminate it, to be left with w₁.": (
                        lambda a, c, m, u, v: (a * v - m * u) / (a * c - m**2)
                    ),
                    "The sign is wrong. Subtract in the same order on both sides.": (
                        lambda a, c, m, u, v: (m * v - c * u) / (a * c - m**2)
                    ),
                },
            ),
            "The two equations are the rows of the normal equation, divided by $N$. Notice that "
            "$w_1$ depends on the other feature too, unless $m$ is zero. And if one feature is a "
            "multiple of the other, then $ac = m^2$ and the formula divides by zero: the matrix "
            "is singular.",
        ],
    )
]
