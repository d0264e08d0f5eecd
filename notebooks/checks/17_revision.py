"""Lesson 17: diagnosis from pictures, questions that span lessons, and the exam's written parts."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import datasets, features, fit, losses, metrics, plots
from lecturelib.arrays import Matrix, Vector
from lecturelib.descent import gradient_descent
from lecturelib.exercises import Exercise, Problem, Question, Worked

from ._working import equals, num, table, term

EXERCISES: list[Exercise] = []


def _loss_curve(ax: Axes, X: Matrix, y: Vector, rate: float, steps: int) -> list[float]:
    """Draw the squared error at each iteration of gradient descent, and return it."""

    def gradient(theta: Vector) -> Vector:
        return losses.squared_error_gradient(theta, X, y)

    path = gradient_descent(gradient, np.zeros(X.shape[1]), rate, steps)
    history = [losses.squared_error(theta, X, y) for theta in path]
    ax.set(xlim=(-0.02 * steps, 1.02 * steps), ylim=(0, 1.1 * max(history)))
    ax.set(xlabel="iteration", ylabel="training loss")
    ax.plot(history, color=plots.BLUE, marker="o" if steps <= 30 else "")
    return history


def dips_then_climbs(ax: Axes) -> str:
    rng = np.random.default_rng(0)
    x = features.standardise(rng.normal(size=50)) * 1.5
    y = 3 + 0.4 * x + rng.normal(0, 0.3, 50)
    history = _loss_curve(ax, features.add_bias(x), y, rate=0.95, steps=15)
    return (
        f"The training loss against the iteration. It falls from {history[0]:.1f} to "
        f"{min(history):.1f} at once, and then climbs ever faster, to {history[-1]:.1f}."
    )


def drops_then_crawls(ax: Axes) -> str:
    rng = np.random.default_rng(0)
    area, rooms = rng.uniform(40, 160, 80), rng.integers(1, 6, 80)
    y = 0.02 * area + 1.5 * rooms + rng.normal(0, 0.3, 80)
    X = features.add_bias(np.column_stack([area, rooms]))
    history = _loss_curve(ax, X, y, rate=1.5e-4, steps=500)
    least = losses.squared_error(fit.least_squares(X, y), X, y)
    plots.line(ax, least, 0, color=plots.GREY, linestyle="--", label="the least-squares loss")
    ax.set(ylim=(-0.2, 8))
    return (
        f"The training loss against the iteration. It drops to {history[20]:.1f} within 20 "
        f"iterations, and by 500 has crept down only to {history[-1]:.1f}. A dashed line marks "
        f"the least-squares loss, {least:.2f}."
    )


def curves_that_part(ax: Axes) -> str:
    rng = np.random.default_rng(1)
    X = features.add_bias(rng.normal(size=(440, 30)))
    y = 1 * (X[:, 1] + X[:, 2] + rng.normal(size=440) > 0)
    training, validation = (X[:40], y[:40]), (X[40:], y[40:])

    def gradient(theta: Vector) -> Vector:
        return losses.cross_entropy_gradient(theta, *training)

    path = gradient_descent(gradient, np.zeros(31), 0.2, 200)
    fitted = [losses.cross_entropy(theta, *training) for theta in path]
    held = [losses.cross_entropy(theta, *validation) for theta in path]
    ax.set(xlim=(0, 200), ylim=(0, 1.2 * max(held)), xlabel="iteration", ylabel="cross-entropy")
    ax.plot(fitted, color=plots.GREY, linestyle="--", label="training loss")
    ax.plot(held, color=plots.BLUE, label="validation loss")
    return (
        f"Two losses against the iteration, both starting at {fitted[0]:.2f}. The training loss "
        f"falls smoothly to {fitted[-1]:.2f}. The validation loss falls to {min(held):.2f} at "
        f"iteration {np.argmin(held)}, and then rises steadily to {held[-1]:.2f}."
    )


def _boundary(ax: Axes, points: Matrix, y: Vector, theta: Vector) -> float:
    """Draw two classes and a model's decision boundary, and return its accuracy."""
    ax.set(xlabel="feature x₁", ylabel="feature x₂")
    plots.shading(ax, theta)
    plots.boundary(ax, theta)
    plots.classes(ax, points, y, ["class 0", "class 1"])
    return metrics.accuracy(y, features.add_bias(points) @ theta > 0)


def cuts_both_clusters(ax: Axes) -> str:
    y = np.repeat([0, 1], 30)
    points = np.random.default_rng(0).normal(np.array([[2, 2.2], [5, 4.2]])[y], 0.55)
    ax.set(xlim=(0, 7), ylim=(0, 7))
    accuracy = _boundary(ax, points, y, np.append(0, fit.logistic(points, y)))
    return (
        "Two clusters with a clear gap between them: class 0 near (2, 2), and class 1 near "
        "(5, 4). The straight decision boundary starts at (0, 0), and runs through both "
        f"clusters. The accuracy is {accuracy:.0%}."
    )


def cuts_two_rings(ax: Axes) -> str:
    rng = np.random.default_rng(3)
    y = np.repeat([0, 1], 40)
    angle, radius = rng.uniform(0, 2 * np.pi, 80), rng.normal(0.8 + 1.6 * y, 0.2)
    points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    ax.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2))
    accuracy = _boundary(ax, points, y, fit.logistic(features.add_bias(points), y))
    return (
        "Class 0 is a small ring, and class 1 is a larger ring all round it. The straight "
        f"decision boundary runs across them, and the accuracy is {accuracy:.0%}."
    )


def few_of_the_ill_found(ax: Axes) -> str:
    people = datasets.rare_disease(0.03, rows=2000, seed=1)
    X = features.add_bias(people.features)
    theta = fit.logistic(X[::2], people.y[::2])
    matrix = metrics.confusion_matrix(people.y[1::2], X[1::2] @ theta > 0)
    plots.confusion(ax, matrix, people.class_names)
    (tn, fp), (fn, tp) = matrix
    return (
        f"A confusion matrix. Of the healthy, {tn} are predicted to be healthy and {fp} to be "
        f"ill. Of the ill, {fn} are predicted to be healthy and {tp} to be ill."
    )


def two_classes_mixed_up(ax: Axes) -> str:
    y = np.repeat([0, 1, 2], 200)
    centres = np.array([[0, 0], [5, 0], [5.5, 0.3]])
    X = features.add_bias(np.random.default_rng(4).normal(centres[y]))
    theta = fit.softmax_regression(X[::2], y[::2], 0.001)
    matrix = metrics.confusion_matrix(y[1::2], (X[1::2] @ theta).argmax(axis=1), classes=3)
    plots.confusion(ax, matrix, ["oak", "ash", "elm"])
    oak, ash, elm = (", ".join(map(str, row)) for row in matrix)
    return (
        "A confusion matrix, whose columns are the predictions oak, ash and elm. The row for true "
        f"oaks is {oak}. The row for ashes is {ash}. The row for elms is {elm}."
    )


DIAGNOSES = [
    Question(
        "diagnose_a_climbing_loss",
        "Linear regression is being trained by gradient descent, and this is its loss on the "
        "training set. What went wrong, and what would you change?",
        {
            "It has begun to overfit, so add a ridge penalty": "Overfitting shows in the "
            "validation loss. It can't make the training loss rise, since that is the very thing "
            "that gradient descent is trying to lower.",
            "Each step overshoots the minimum, so lower the learning rate": "Along the most "
            "steeply curved direction, each step lands further from the minimum than it began. "
            "That error starts small, so the loss falls at first, but it grows at every iteration.",
            "It has left a local minimum, so train for longer": "Squared error is convex for a "
            "linear model, so there is no other minimum to find. More iterations would only make "
            "the loss larger.",
            "The gradient has the wrong sign, so reverse the step": "With the wrong sign, the "
            "loss would rise from the very first iteration. Here the first step goes downhill.",
        },
        right=1,
        picture=dips_then_climbs,
        taught_in=("01", "Choosing a learning rate in practice"),
    ),
    Question(
        "diagnose_a_crawling_loss",
        "Gradient descent is fitting a flat's price to its area in square metres and its number "
        "of rooms. With twice this learning rate, it diverges. What would you change?",
        {
            "Add polynomial features, since the model underfits": "The dashed line shows that "
            "this same model can reach a far lower loss. The trouble is in getting there.",
            "Restart elsewhere, since this is a local minimum": "The loss is convex, and it is "
            "still falling. Gradient descent is on its way to the global minimum, but slowly.",
            "Lower the learning rate, since the loss can't settle": "The loss falls at every "
            "iteration, so it is not diverging. A lower rate would only crawl more slowly.",
            "Standardise the features, as their scales differ widely": "The area is large, so the "
            "loss is steeply curved along its weight, and that forces a tiny learning rate. At "
            "that rate the other parameters barely move. Standardising lowers the condition "
            "number.",
        },
        right=3,
        picture=drops_then_crawls,
        taught_in=("02", "Feature scaling"),
    ),
    Question(
        "diagnose_parting_losses",
        "Logistic regression is being trained on a small training set with many features. What "
        "went wrong, and what would you change?",
        {
            "It overfits, so add a penalty and choose λ by cross-validation": "The model goes on "
            "improving on the examples that it has seen, and gets worse on the others. It is "
            "fitting noise, and a penalty stops the weights from growing enough to do that.",
            "It diverges, so lower the learning rate until both losses fall": "Divergence would "
            "show in the training loss, which here falls smoothly. A lower rate would trace much "
            "the same two curves, only more slowly.",
            "It underfits, so add polynomial features of a higher degree": "A model that "
            "underfits has a high training loss. This one's is low, and more features would "
            "only help it to fit more noise.",
            "It has not converged, so train until the two losses meet again": "They never will. "
            "Gradient descent sees only the training loss, and the further it lowers that, the "
            "higher the validation loss goes.",
        },
        right=0,
        picture=curves_that_part,
        taught_in=("03", "Training error and validation error"),
    ),
    Question(
        "diagnose_a_line_through_clusters",
        "A logistic regression has been trained until its loss stopped falling, with no penalty. "
        "This is its decision boundary. What went wrong, and what would you change?",
        {
            "No straight line can do better, so add quadratic features": "A straight line through "
            "the gap would separate these classes. The question is why the model didn't choose it.",
            "The weights are too small, so scale them all up": "Scaling the parameters makes the "
            "probabilities more extreme, but leaves the boundary exactly where it is.",
            "It has no bias, so add a column of ones": "Without a bias, the score at the "
            "origin is 0, so the boundary must pass through the origin. No such line separates "
            "these clusters.",
            "The classes overlap, so collect more examples": "There is a clear gap between them. "
            "More examples would fall in the same two clusters, and the line would still cut both.",
        },
        right=2,
        picture=cuts_both_clusters,
        taught_in=("06", "Learning the boundary by gradient descent"),
    ),
    Question(
        "diagnose_a_line_through_rings",
        "This logistic regression has a bias and the two features shown. It does as badly on new "
        "examples as on these. What went wrong, and what would you change?",
        {
            "It stopped too soon, so run more iterations": "However long it trains, its boundary "
            "is a straight line, and no straight line goes round a ring.",
            "It overfits, so add a ridge penalty": "A model that overfits does well on its "
            "training set. This one does badly even there, and a penalty can't bend its boundary.",
            "The threshold is wrong, so move it away from ½": "Another threshold gives a parallel "
            "straight line. That can slice off part of the outer ring, but never all of it.",
            "It underfits, so add x₁² and x₂²": "No straight line fits, so the "
            "hypothesis space is too small. With the squares, the score can depend on the "
            "distance from the centre, and the boundary can be a circle.",
        },
        right=3,
        picture=cuts_two_rings,
        taught_in=("07", "Non-linear decision boundaries"),
    ),
    Question(
        "diagnose_a_screening_matrix",
        "A logistic regression screens for an illness, at a threshold of ½. Missing an ill person "
        "is far worse than giving a healthy one a needless test. These are its validation "
        "results. "
        "What would you change first?",
        {
            "Nothing, because its accuracy is very high": "Calling everyone healthy would have "
            "almost the same accuracy. Look along the row of the ill: most of them are missed.",
            "Lower the threshold, to raise the recall for the ill": "The illness is rare, so few "
            "people get a probability above ½. A lower threshold finds more of the ill, at the "
            "price of more false positives, which here cost much less.",
            "Raise the threshold, to cut the false negatives": "A higher threshold calls even "
            "fewer people ill, so the false negatives could only increase.",
            "Balance the validation set, to be fair to the ill": "That would change the figures "
            "and not the model, which would miss the same people. A validation set should look "
            "like the people who will be screened.",
        },
        right=1,
        picture=few_of_the_ill_found,
        taught_in=("08", "Remedy 3: threshold moving"),
    ),
    Question(
        "diagnose_a_matrix_of_trees",
        "Softmax regression names a tree from the length and width of a leaf. This is its "
        "confusion matrix on the validation set, and the one on the training set looks much the "
        "same. What is likeliest to help?",
        {
            "A stronger penalty, since the model has overfitted the ashes": "It does no better on "
            "the training set, so it has not overfitted.",
            "Class weights, since the model favours the oaks": "Each row has the same total, so "
            "the classes are balanced. Hardly any ash or elm is called an oak.",
            "A new feature, since size can't tell ash from elm": "Nearly all the mistakes are "
            "between ash and elm, in both directions, even on the training set. So those classes "
            "overlap in these features, and the model needs one in which they differ.",
            "A larger bias for elm, since so many elms are missed": "That would name more of the "
            "elms, but it would call more of the ashes elms too. It trades one mistake for the "
            "other.",
        },
        right=2,
        picture=two_classes_mixed_up,
        taught_in=("06", "Accuracy and overlapping classes"),
    ),
]

CHECK_YOURSELF = [
    Question(
        "which_fits_have_a_closed_form",
        "Which pair of models can both be fitted exactly by solving one system of linear "
        "equations?",
        {
            "Least squares and ridge regression": "Both losses are quadratic in θ, so setting the "
            "gradient to zero gives linear equations.",
            "Least squares and logistic regression": "Their gradients look alike, but in logistic "
            "regression θ is inside a sigmoid, so the equations are not linear.",
            "Ridge regression and the lasso": "The lasso's penalty has a corner wherever a weight "
            "is zero, so it is fitted by iterating.",
            "Logistic and softmax regression": "Both losses are convex, but that does not give a "
            "formula for the minimum. Both are fitted by iterating.",
        },
        right=0,
        taught_in=("03", "The closed-form solution for ridge"),
    ),
    Question(
        "what_three_gradients_share",
        "Linear, logistic and softmax regression each have their usual loss. What do their "
        "gradients have in common?",
        {
            "Each is a linear function of the parameters": "That is true only of linear "
            "regression. In the other two, the parameters are inside a sigmoid or a softmax.",
            "Each is zero only when every prediction is exactly right": "At the minimum the "
            "residuals balance out, but they are rarely zero.",
            "Each is the mean of the residual times the features": "Each is Xᵀ times (prediction "
            "− target), divided by N. Only the way of predicting differs.",
            "Each has the slope of a sigmoid or softmax as a factor": "With cross-entropy that "
            "slope cancels. It stays only if squared error is put through a sigmoid.",
        },
        right=2,
        taught_in=("05", "The gradient in matrix form"),
    ),
    Question(
        "what_each_set_decides",
        "You have a training set, a validation set and a test set. Which should decide λ, and "
        "which should decide the threshold?",
        {
            "The training set for both, as it is the largest": "On the training set, the smallest "
            "λ always has the lowest loss, so it can't tell you when the model overfits.",
            "The validation set for both": "Training does not decide either of them. Choosing "
            "them on the validation set leaves the test set untouched, to judge the final model.",
            "The validation set for λ, and the test set for the threshold": "A threshold is a "
            "choice too. If the test set chooses it, then the test result is too optimistic.",
            "The test set for both": "It would then be a validation set by another name, and "
            "nothing would be left to give an honest estimate.",
        },
        right=1,
        taught_in=("11", "6. For two classes, choose a threshold"),
    ),
    Question(
        "what_a_convex_loss_promises",
        "A loss is convex. Which of these follows from that alone?",
        {
            "Gradient descent converges at any learning rate": "Even on w², gradient descent "
            "diverges if the learning rate is too large.",
            "There is exactly one set of best parameters": "There may be many, as with a repeated "
            "column, or none, as with separable classes and no penalty.",
            "The trained model does not overfit": "Convexity concerns the training loss. A "
            "polynomial of high degree has a convex loss, and can overfit badly.",
            "Every local minimum is a global one too": "That is what convexity promises. It "
            "does not say that a minimum exists, or that your learning rate will reach it.",
        },
        right=3,
        taught_in=("05", "Convex functions"),
    ),
    Question(
        "what_new_units_change",
        "You convert one feature from metres to centimetres, do not standardise, and fit again "
        "to the exact minimum. Whose predictions can change?",
        {
            "Ridge regression's, but not those of least squares": "Least squares just divides that "
            "weight by a hundred. The smaller weight is penalised less, so ridge finds another "
            "balance. That is why we standardise before adding a penalty.",
            "Those of least squares, but not ridge regression's": "It is the other way round. The "
            "squared error depends only on the predictions, but the penalty depends on the size "
            "of each weight.",
            "Both models', because the inputs are now different numbers": "Least squares can undo "
            "the change exactly, by dividing that weight by a hundred.",
            "Neither model's, because the weight adjusts to the unit": "For least squares it "
            "does. But a smaller weight pays a smaller penalty, so ridge shrinks that feature's "
            "effect less than before.",
        },
        right=0,
        taught_in=("03", "Ridge regression on real data"),
    ),
]

QUESTIONS = DIAGNOSES + CHECK_YOURSELF


def _parts(opening: str, *parts: str) -> str:
    """A question with lettered parts."""
    return "\n\n".join([opening, *(f"({letter}) {part}" for letter, part in zip("abcde", parts))])


def loss_for_waiting_times(rng: Random) -> Worked:
    x, y, rate = rng.randint(2, 5), rng.randint(3, 9), rng.choice([0.01, 0.02, 0.05, 0.1])
    return Worked(
        _parts(
            "A model predicts how long a caller will wait. Its score is $z = wx + b$, and it "
            r"predicts the wait $\mu = e^z$. The likelihood that it gives to a real wait "
            r"$y$, which "
            r"is positive, is $e^{-y / \mu} / \mu$.",
            r"Show that maximum likelihood leads to the loss $\ell = z + y e^{-z}$ for "
            r"one example, "
            "giving a reason for each step.",
            r"Find $\partial \ell / \partial w$ and $\partial \ell / \partial b$. Show that both "
            "are zero if the prediction is exactly right.",
            r"Show that $\ell$ is a convex function of $z$. Why does that matter for training $w$ "
            "and $b$?",
            "Start at $w = b = 0$, and take one step of gradient descent on the example "
            rf"$x = {x}$, $y = {y}$, with $\alpha = {rate}$.",
        ),
        answer=None,
        working=[
            "(a) Maximising the likelihood is the same as minimising minus its log, because the "
            "log is increasing.",
            r"(a) The log of a ratio is a difference, so minus the log is $y / \mu + \log \mu$.",
            r"(a) Put in $\mu = e^z$, to get $z + y e^{-z}$.",
            r"(b) $\partial \ell / \partial z = 1 - y e^{-z}$.",
            r"(b) By the chain rule, $\partial \ell / \partial w = (1 - y e^{-z}) x$ and "
            r"$\partial \ell / \partial b = 1 - y e^{-z}$.",
            "(b) If the prediction is right, then $e^z = y$, so $y e^{-z}$ is 1 and both vanish.",
            r"(c) As $z$ increases, $y e^{-z}$ falls, so the derivative always increases, and "
            r"$\ell$ is convex.",
            "(c) So every local minimum is a global minimum, and gradient descent can't be "
            "trapped. (The score is linear in $w$ and $b$, so the loss is convex in them too.)",
            rf"(d) The score is 0, so $\partial \ell / \partial z$ is $1 - {y} = {1 - y}$.",
            rf"(d) $w = 0 - {rate} \times {term(1 - y)} \times {x} = {num(rate * (y - 1) * x)}$ "
            rf"and $b = 0 - {rate} \times {term(1 - y)} = {num(rate * (y - 1))}$.",
        ],
    )


def loss_that_levels_off(rng: Random) -> Worked:
    k, r, root = rng.choice([(3, 4, 5), (4, 3, 5), (6, 8, 10), (8, 6, 10), (7, 24, 25)])
    x, rate = rng.randint(2, 5), rng.choice([0.1, 0.2, 0.5])
    slope = -r / root * x
    return Worked(
        _parts(
            r"A linear model $\hat y = wx$ has the residual $r = wx - y$. In place of squared "
            rf"error, one example's loss is $\ell = \sqrt{{{k * k} + r^2}}$.",
            r"Find $d\ell / dw$, giving a reason for each step. Recall that a square root "
            r"is a power.",
            r"What happens to $d\ell / dr$ as $r$ becomes very large? Compare it with squared "
            "error, and say which loss an outlier in $y$ affects more.",
            r"The penalty $\lambda w^2$ is added. Write down the update of gradient descent on "
            r"this one example, and say what the penalty does to $w$.",
            f"With no penalty, start at $w = 0$ and take one step on the example $x = {x}$, "
            rf"$y = {r}$, with $\alpha = {rate}$.",
        ),
        answer=None,
        working=[
            r"(a) By the chain rule, $d\ell / dw$ is $d\ell / dr$ times $dr / dw$, and "
            "$dr / dw = x$.",
            r"(a) By the power rule and the chain rule, "
            rf"$d\ell / dr = r / \sqrt{{{k * k} + r^2}}$.",
            rf"(a) So $d\ell / dw = r x / \sqrt{{{k * k} + r^2}}$.",
            r"(b) As $r$ grows, $d\ell / dr$ approaches 1 (and its size never exceeds 1).",
            "(b) For squared error, this derivative is proportional to $r$, and has no limit.",
            "(b) So an outlier pulls harder on squared error. Under the new loss, its pull is "
            "limited however far out it is.",
            rf"(c) The update is $w \leftarrow w - \alpha (r x / \sqrt{{{k * k} + r^2}} + "
            r"2 \lambda w)$.",
            "(c) The penalty shrinks $w$ towards zero at every step (this is weight decay).",
            rf"(d) The residual is ${-r}$, so the derivative is ${-r} \times {x} / {root} = "
            f"{num(slope)}$.",
            rf"(d) The new weight is $0 - {rate} \times {term(slope)} = {num(-rate * slope)}$.",
        ],
    )


def loss_of_relative_errors(rng: Random) -> Worked:
    y = np.array([rng.choice([2, 4, 5]), rng.choice([10, 20])])
    x = np.array([rng.randint(1, 3), rng.choice([4, 6, 8, 12])])
    first, second = u = x / y
    return Worked(
        _parts(
            r"A model $\hat y = wx$ predicts prices $y$, which are positive. A mistake is to be "
            r"judged as a fraction of the price, so the loss is"
            "\n\n"
            r"$$L = \frac{1}{2N} \sum_i \left( \frac{w x_i - y_i}{y_i} \right)^2$$",
            r"Write $u_i = x_i / y_i$, and show that $dL / dw = \frac1N \sum_i (w u_i - 1) u_i$. "
            "Name each rule that you use.",
            "Find a closed-form solution for $w$, and say why it is a minimum.",
            "This is squared error with each example's term multiplied by a factor. What is that "
            "factor, and which examples count for most?",
            f"Find the best $w$ for these two examples.{table({'$x$': x, '$y$': y})}",
        ),
        answer=None,
        working=[
            "(a) The fraction in the brackets is $w u_i - 1$.",
            "(a) The derivative of a sum is the sum of the derivatives.",
            "(a) By the chain rule, each square gives $2 (w u_i - 1) u_i$, and the 2 cancels.",
            r"(b) Set the derivative to zero: $w \sum_i u_i^2 - \sum_i u_i = 0$.",
            r"(b) So $w = (\sum_i u_i) / (\sum_i u_i^2)$.",
            "(b) The loss is a parabola that opens upwards (its derivative increases with $w$), so "
            "this point is its minimum.",
            "(c) Each example's squared residual is multiplied by $1 / y_i^2$.",
            "(c) So a given residual counts for more on a cheap item than on a dear one.",
            f"(d) The values of $u$ are ${x[0]} / {y[0]} = {num(first)}$ and "
            f"${x[1]} / {y[1]} = {num(second)}$.",
            f"(d) The best weight is $({num(first)} + {num(second)}) / ({num(first)}^2 + "
            f"{num(second)}^2) {equals(u.sum() / (u @ u))}$.",
        ],
    )


def case_of_the_fraud_detector(rng: Random) -> Worked:
    frauds, cost = rng.choice([100, 150, 200]), rng.choice([19, 24, 49])
    tp, fp = rng.choice([30, 40, 45, 60]), rng.choice([10, 15, 20])
    wrong = frauds - tp + fp
    accuracy, baseline = 1 - wrong / 10_000, 1 - frauds / 10_000
    return Worked(
        _parts(
            f"A bank tests a logistic regression on 10000 payments, of which {frauds} are frauds. "
            f"At a threshold of ½ it flags {tp + fp} payments, and {tp} of those are frauds. A "
            f"manager is delighted with its accuracy. A missed fraud costs {cost} times as much "
            "as checking an honest payment, and a fraud that is caught costs nothing.",
            "Find the accuracy, the precision and the recall. Should the manager be delighted?",
            "What threshold would you use, and what must be true of the model for that to be "
            "right? What will it do to the recall and to the false positives?",
            "A colleague copies each fraud many times to balance the classes, and then splits the "
            "data into a training set and a test set. Give two things that go wrong.",
        ),
        answer=None,
        working=[
            f"(a) There are {frauds - tp} false negatives and {fp} false positives, so the "
            f"accuracy is $1 - {wrong} / 10000 = {num(accuracy)}$.",
            f"(a) The precision is ${tp} / {tp + fp} {equals(tp / (tp + fp))}$.",
            f"(a) The recall is ${tp} / {frauds} {equals(tp / frauds)}$.",
            f"(a) Flagging nothing has an accuracy of $1 - {frauds} / 10000 = {num(baseline)}$, so "
            "the accuracy is hardly better than the baseline's.",
            "(a) So no: the model misses many of the frauds (which are the costly mistakes).",
            f"(b) The expected cost is least at the threshold $1 / (1 + {cost}) = "
            f"{num(1 / (1 + cost))}$.",
            "(b) That needs the model's probabilities to be calibrated.",
            "(b) The recall will rise, and so will the number of false positives.",
            "(c) Copies of one fraud land in both sets, so the test set leaks into training, and "
            "the result is too optimistic. (Resample only after splitting.)",
            "(c) The probabilities come out too high, so the model is not calibrated. (Or: the "
            "test set has the wrong prevalence, so its precision is misleading.)",
        ],
    )


def case_of_the_house_prices(rng: Random) -> Worked:
    d, rows = rng.choice([8, 9, 10]), rng.choice([70, 80, 100])
    fitted, held, spread = rng.choice([4, 5, 6]), rng.choice([75, 90]), rng.choice([50, 60])
    count = 2 * d + d * (d - 1) // 2
    return Worked(
        _parts(
            f"An estate agent predicts prices from {d} measurements of each of {rows} houses. She "
            "uses every measurement, its square, and the product of each pair, and fits them by "
            f"least squares. In thousands of pounds, the RMSE is {fitted} on those houses and "
            f"{held} on a validation set. Always predicting the mean has an RMSE of "
            f"{spread} there.",
            "How many features has the model? Name what has gone wrong, and give the evidence.",
            "Find R² on the validation set, with that last RMSE as the baseline, and say "
            "what it means.",
            "She decides to add a penalty, and wants a model that uses only a few features. Which "
            "penalty should she use, and why? What must she do to the features first, and why?",
            "How should she choose λ, and then estimate the error on new houses?",
        ),
        answer=None,
        working=[
            rf"(a) There are ${d} + {d} + {d} \times {d - 1} / 2 = {count}$ features, or "
            f"{count + 1} with the column of ones.",
            "(a) The model overfits: its error is far lower on the training set than on the "
            "validation set. (It has many parameters for so few houses.)",
            f"(b) R² is $1 - {held}^2 / {spread}^2 {equals(1 - held**2 / spread**2)}$.",
            "(b) It is negative, so on new houses the model is worse than predicting the mean.",
            "(c) She should use the lasso (the L1 penalty).",
            "(c) The lasso sets some weights to exactly zero, whereas ridge only shrinks them.",
            "(c) She must standardise the features, with the training set's means and standard "
            "deviations.",
            "(c) Otherwise a weight's size, and so its penalty, depends on its feature's units.",
            "(d) Choose the λ with the lowest error on held-out houses, by cross-validation or on "
            "the validation set.",
            "(d) Then measure the error once, on a test set that played no part in any choice.",
        ],
    )


def case_of_the_hospital(rng: Random) -> Worked:
    w, years = rng.choice([0.02, 0.03, 0.04, 0.05]), rng.choice([10, 20])
    tried = rng.choice([30, 40, 50])
    return Worked(
        _parts(
            "When a patient goes home, a hospital wants to predict whether they will be readmitted "
            "within a month. An analyst fits a logistic regression to old records. One feature is "
            "the number of emergency scans that the patient had in the month after going home. He "
            f"tries {tried} values of λ, and reports the best AUC on the test set, 0.97. In use, "
            "with the scans entered as none, the AUC is 0.62.",
            "Give two faults in his method that make his result too optimistic, and the "
            "remedy for each.",
            "What does an AUC of 0.62 mean? Would another threshold raise it?",
            f"In the mended model, the weight on age, in years, is ${w}$. What do {years} more "
            "years do to the prediction, if nothing else changes? Does that show that "
            "age causes readmission?",
            "Another hospital, with much younger patients, wants to use the model. Advise it.",
        ),
        answer=None,
        working=[
            "(a) The scans happen after the prediction is needed, and give the target away. That "
            "is data leakage.",
            "(a) Remedy: use only features that are known when the patient goes home.",
            "(a) He chose λ on the test set, so the result is too optimistic.",
            "(a) Remedy: choose λ by cross-validation on the training set, and test once.",
            "(b) A random readmitted patient gets a higher score than a random other patient with "
            "probability 0.62. Guessing would give 0.5.",
            "(b) No. The AUC depends only on how the scores rank the patients, and not on a "
            "threshold.",
            rf"(c) They multiply the odds, and not the probability, by $e^{{{w} \times {years}}} "
            f"{equals(np.exp(w * years))}$.",
            "(c) No. A weight describes an association in the data, and not a cause.",
            "(d) Its patients differ from the training set, which is distribution shift, so the "
            "test result may not hold there.",
            "(d) It should test the model on its own patients first, and retrain it if need be.",
        ],
    )


PROBLEMS = [
    Problem(loss_for_waiting_times),
    Problem(loss_that_levels_off),
    Problem(loss_of_relative_errors),
    Problem(case_of_the_fraud_detector),
    Problem(case_of_the_house_prices),
    Problem(case_of_the_hospital),
]
