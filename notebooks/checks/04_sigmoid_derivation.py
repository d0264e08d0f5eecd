"""The exercises, questions, problems and derivation of lesson 04."""

from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import activations, plots
from lecturelib.arrays import Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays
from ._working import (
    equals,
    num,
    plus,
    rounds_alike,
    term,
    written,
)

_SCORES = [arrays([-2, 0, 1]), arrays([0.3, -0.4, 4, -6, 2.5])]
_LARGE = [arrays([-800, -50, 50, 800])]


def sigmoid(z: Vector) -> Vector:
    # This exponent is never positive, so nothing overflows. It is e⁻ᶻ if z ≥ 0, and eᶻ if not.
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def log_odds(p: Vector) -> Vector:
    # The odds can be any positive number, so their log can be any number at all, like a score.
    return np.log(p / (1 - p))


def sigmoid_derivative(z: Vector) -> Vector:
    # Built from the sigmoid itself, the derivative needs no exponential that could overflow.
    p = activations.sigmoid(z)
    return p * (1 - p)


EXERCISES = [
    Exercise(
        sigmoid,
        hints=[
            "Start with 1 / (1 + e⁻ᶻ), using `np.exp`. Check the brackets and the sign.",
            "Both forms need only `small = np.exp(-np.abs(z))`. For z ≥ 0 that is e⁻ᶻ, and for "
            "z < 0 it is eᶻ.",
            "`np.where(z >= 0, a, b)` picks from `a` or `b`, entry by entry. It works out both "
            "first, which is why neither may overflow.",
        ],
        cases=_SCORES,
        extremes=_LARGE,
        steady="Keep every exponent at or below 0, by working from `np.exp(-np.abs(z))`.",
        steps={
            "e to the power −|z|": lambda z: np.exp(-np.abs(z)),
        },
        mistakes=[
            Mistake(
                "one minus sigmoid",
                "That is 1 − σ(z), which falls as z grows. Check that the exponent is −z or, if "
                "you use a different form for each sign of z, that they are the right way round.",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is applied twice, so your values are all between 0.5 and 0.73.",
                lambda z: sigmoid(sigmoid(z)),
            ),
            Mistake(
                "missing brackets",
                "That is 1 + e⁻ᶻ, which should be the denominator. If you wrote `1 / 1 + a`, that "
                "means (1 / 1) + a. Put brackets round the whole denominator.",
                lambda z: 1 + np.exp(-z),
            ),
            Mistake(
                "minus in denominator",
                "The denominator should be 1 plus the exponential.",
                lambda z: 1 / (1 - np.exp(-z)),
            ),
            Mistake(
                "one side only",
                "That is right for one sign of z, but gives 1 − σ(z) for the other. Each sign "
                "needs its own form.",
                lambda z: sigmoid(np.abs(z)),
                lambda z: sigmoid(-np.abs(z)),
            ),
        ],
    ),
    Exercise(
        log_odds,
        hints=[
            "The odds are the probability of the positive class, p, divided by that of the "
            "negative class, 1 − p.",
            "The log-odds are the natural logarithm of the odds, which is `np.log`.",
        ],
        cases=[arrays([0.2, 0.5, 0.9]), arrays([0.01, 0.35, 0.6, 0.999])],
        steps={
            "the probability of the other class": lambda p: 1 - p,
            "the odds": lambda p: p / (1 - p),
        },
        mistakes=[
            Mistake("no log", "Those are the odds. Now take their log.", lambda p: p / (1 - p)),
            Mistake(
                "log probability",
                "That is the log of the probability. Make the odds first, by dividing by 1 − p.",
                np.log,
            ),
            Mistake(
                "odds against",
                "Those are the log-odds of the negative class, which have the opposite sign. Check "
                "that p is in the numerator, and that there is no stray minus.",
                lambda p: -log_odds(p),
            ),
            Mistake(
                "missing brackets",
                "Every answer is −∞, which is the log of 0. If you wrote `p / 1 - p`, that means "
                "(p / 1) − p, which is 0. Put brackets round 1 − p.",
                lambda p: np.log(p / 1 - p),
            ),
            Mistake(
                "ratio of logs",
                "You divide after taking a log. Divide first, and take the log of the result.",
                lambda p: np.log(p) / np.log(1 - p),
                lambda p: np.log(p) / (1 - p),
            ),
            Mistake(
                "reciprocal for inverse",
                "That is 1 divided by the sigmoid. Its inverse is the function that undoes it: "
                "the log of the odds.",
                lambda p: 1 / activations.sigmoid(p),
            ),
            Mistake(
                "sigmoid for its inverse",
                "That is the sigmoid, which turns a score into a probability. Here we go the "
                "other way.",
                activations.sigmoid,
            ),
            Mistake(
                "odds against and base-10 log",
                "Your answer has the wrong sign, as when the odds are upside down: p belongs in "
                "the numerator. It is also a base-10 log, and we always use the natural logarithm.",
                lambda p: np.log10((1 - p) / p),
            ),
        ],
    ),
    Exercise(
        sigmoid_derivative,
        hints=[
            "Work out `p = activations.sigmoid(z)` first.",
            "The derivative is the product of the two classes' probabilities, p and 1 − p.",
        ],
        cases=_SCORES,
        extremes=_LARGE,
        steady="Build it from `activations.sigmoid`, which never overflows.",
        steps={
            "σ(z)": activations.sigmoid,
            "1 − σ(z)": lambda z: 1 - activations.sigmoid(z),
        },
        mistakes=[
            Mistake(
                "score for probability",
                "You use z where σ(z) belongs. The argument is a score: take its sigmoid first.",
                lambda z: z * (1 - z),
                lambda z: sigmoid(z) * (1 - z),
            ),
            Mistake(
                "sigmoid twice",
                "The sigmoid is applied twice. Apply it to z once, and reuse the result.",
                lambda z: sigmoid_derivative(sigmoid(z)),
            ),
            Mistake(
                "one minus sigmoid",
                "One factor should be σ and the other 1 − σ. You have the same one twice.",
                lambda z: sigmoid(z) ** 2,
                lambda z: sigmoid(-z) ** 2,
            ),
            Mistake(
                "lost factor",
                "That is only one of the two factors, σ and 1 − σ. Multiply them.",
                sigmoid,
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "one minus inside",
                "You have σ(1 − z) where you need 1 − σ(z).",
                lambda z: sigmoid(z) * sigmoid(1 - z),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        "keen_students",
        "A least-squares line classifies every student in a group correctly. Now suppose that "
        "three who passed had revised for 20 hours instead of 6, which makes them even more "
        "obvious passes. We fit the line again. What happens to the decision boundary?",
        {
            "It moves right, and a student who passed is predicted to fail": "The line flattens, "
            "to avoid predicting far above 1 for the keen students. So it reaches the threshold "
            "later, and students near the decision boundary are misclassified.",
            "Nothing, since those students were already classified correctly": "That is what we "
            "would want. But the old line would predict far above 1 for them, and squared error "
            "punishes those large residuals.",
            "It moves left, and a student who failed is predicted to pass": "It does move, but "
            "towards the keen students. The line flattens, and so reaches the threshold later.",
        },
        right=0,
    ),
    Question(
        "doubling_the_odds",
        "Each extra hour of revision doubles your odds of passing. Your probability of passing is "
        "now 50%. What is it after one more hour?",
        {
            "100%": "That doubles the probability, and not the odds. A second hour would then "
            "take you to 200%, which is impossible.",
            "75%": "That halves your probability of failing. It takes the odds from 1 to 3, which "
            "is more than double.",
            "About 67%": "The odds go from 1 to 2, which means two chances in three. Further "
            "hours give 80% and then 89%, and the probability never reaches 100%.",
        },
        right=2,
    ),
]


def odds_and_log_odds(rng: Random) -> Worked | None:
    p = rng.randint(5, 95) / 100
    odds = p / (1 - p)
    answers = np.array([odds, np.log(odds)])
    if not rounds_alike(answers, answers):
        return None
    return Worked(
        f"A patient has the disease with probability ${p}$. Find the odds, and the log-odds.",
        answer={"odds": odds, "log-odds": np.log(odds)},
        working=[
            f"The probability of not having it is $1 - {p} = {num(1 - p)}$.",
            f"The odds are $p / (1 - p)$: ${p} / {num(1 - p)} {equals(odds)}$.",
            rf"The log-odds are the natural log of the odds: "
            rf"$\log({p} / {num(1 - p)}) {equals(np.log(odds))}$.",
        ],
        mistakes={
            "Those are the odds of not having it. Put p on top.": [1 / odds, -np.log(odds)],
            "That log is to base 10. Press ln on a calculator.": [odds, np.log10(odds)],
            "You took the log of p, and not of the odds.": [odds, np.log(p)],
            "The odds are not the probability: divide it by 1 − p.": [p, np.log(p)],
        },
        synonyms={"log-odds": ["logit", "ln odds", "z"]},
    )


def score_to_probability(rng: Random) -> Worked | None:
    w = rng.choice([-1, 1]) * rng.randint(2, 15) / 10
    b, x = rng.choice([-3, -2, -1, 1, 2]), rng.randint(1, 4)
    z = w * x + b
    p = activations.sigmoid(z)
    on_paper = 1 / (1 + written(np.exp(-z)))
    if abs(z) > 3 or not rounds_alike(p, on_paper, places=3):
        return None
    return Worked(
        rf"Logistic regression predicts $p = \sigma(wx + b)$, with $w = {w}$ and $b = {b}$. "
        f"What is $p$ at $x = {x}$?",
        answer=p,
        places=3,
        working=[
            rf"The score is $z = {w} \times {x} {plus(b)} = {num(z)}$.",
            f"The exponent is minus the whole score: $e^{{{num(-z)}}} {equals(np.exp(-z))}$.",
            f"So $p = 1 / (1 + {num(np.exp(-z))}) {equals(on_paper)}$.",
        ],
        mistakes={
            "That is 1 − p. The exponent is −z.": 1 - p,
            "The minus applies to the bias too: −(wx + b).": activations.sigmoid(w * x - b),
            "The bias is left out of the score.": activations.sigmoid(w * x),
            "That is the score. Now take its sigmoid.": z,
            "Those are the odds. The probability is odds / (1 + odds).": np.exp(z),
        },
    )


def midpoint_and_slope(rng: Random) -> Worked:
    w, b = rng.choice([-4, -2, 0.4, 0.8, 2, 5]), rng.choice([-8, -6, -3, 1, 2, 6])
    middle = -b / w
    return Worked(
        rf"For $p = \sigma(wx + b)$ with $w = {w}$ and $b = {b}$, find the midpoint, which is the "
        "$x$ at which $p$ is a half, and the slope $dp/dx$ there.",
        answer={"x": middle, "slope": w / 4},
        working=[
            f"The sigmoid is a half where its score is zero: ${w}x {plus(b)} = 0$.",
            f"So $x = {-b} / {term(w)} = {num(middle)}$.",
            r"The derivative with respect to the score is $p\,(1 - p) = 0.5 \times 0.5 = 0.25$.",
            rf"The chain rule multiplies that by $w$: $0.25 \times {term(w)} = {num(w / 4)}$.",
        ],
        mistakes={
            "The slope is right, but the midpoint is −b / w, with a minus.": [-middle, w / 4],
            "The midpoint is upside down: it is −b / w.": [1 / middle, w / 4],
            "You set the score to ½. It is p that is ½, at a score of 0.": [(0.5 - b) / w, w / 4],
            "¼ is dp/dz. To get dp/dx, the chain rule multiplies it by w.": [middle, 0.25],
            "w is dz/dx. To get dp/dx, multiply it by p(1 − p).": [middle, w],
        },
        synonyms={"x": ["midpoint"], "slope": ["dp/dx", "gradient"]},
    )


PROBLEMS = [
    Problem(odds_and_log_odds, taught_in=("04", "Odds and log-odds")),
    Problem(score_to_probability, taught_in=("04", "The logistic regression model")),
    Problem(midpoint_and_slope, taught_in=("04", "Saturation")),
]


def _a_falling_curve(ax: Axes) -> str:
    w, b = -1.2, 2.4
    x = np.linspace(-4, 7, 111)
    ax.set(xlim=(-4, 7), ylim=(-0.05, 1.05), yticks=[0, 0.5, 1])
    ax.set(xlabel="feature x", ylabel="probability p")
    ax.plot(x, sigmoid(w * x + b), color=plots.RED)
    plots.line(ax, 0.5, 0, color=plots.GREY, lw=0.8)
    ax.plot([0, 0], [-0.05, 1.05], color=plots.GREY, lw=0.8)
    return (
        "An S-shaped curve of p against x. It falls from nearly 1 on the left to nearly 0 on the "
        f"right, and passes through a half at x = {-b / w:g}."
    )


def _germination_by_temperature(ax: Axes) -> str:
    temperatures = np.arange(4, 41, 3)
    chances = sigmoid(2 - ((temperatures - 22) / 8) ** 2)
    proportions = np.random.default_rng(4).binomial(200, chances) / 200
    ax.set(xlim=(0, 43), ylim=(0, 1), xlabel="temperature x (°C)", ylabel="proportion that sprout")
    plots.points(ax, temperatures, proportions, markersize=9)
    return (
        f"The proportion of seeds that sprout rises from {proportions[0]:.2f} in the coldest soil "
        f"to {proportions.max():.2f} at {temperatures[proportions.argmax()]} °C, and then falls to "
        f"{proportions[-1]:.2f} in the hottest."
    )


QUESTIONS += [
    Question(
        "signs_from_a_sigmoid",
        "The plot shows a logistic regression, p = σ(wx + b), where σ is the sigmoid. What are the "
        "signs of its weight w and its bias b?",
        {
            "w is negative, and b is positive": "The curve falls, so the score falls as x grows. "
            "At x = 0 the score is b, and p is above ½ there, so that score is positive.",
            "w is negative, and b is negative": "A negative bias moves a rising curve to the "
            "right, but this one falls. Its midpoint, −b / w, is positive, so the signs differ.",
            "w is positive, and b is negative": "That would put the midpoint on the correct "
            "side. But the sigmoid rises with its score, so a positive w gives a rising curve.",
            "w is positive, and b is positive": "The bias is positive. But with a positive w the "
            "score would grow with x, and so would p.",
        },
        right=0,
        picture=_a_falling_curve,
        taught_in=("04", "The logistic regression model"),
    ),
    Question(
        "comparing_the_score_with_a_half",
        "A logistic regression should predict class 1 when its probability p = σ(z) is above 0.5, "
        "where σ is the sigmoid. A student's code predicts class 1 when the score z is above 0.5. "
        "What difference does that make?",
        {
            "None, as the sigmoid keeps the scores in order": "It keeps their order, but it "
            "changes their values. A probability of 0.5 goes with a score of 0.",
            "Some examples that should get class 0 now get class 1": "It is the other way round. "
            "The correct rule asks only for a score above 0, so the student's is harder to meet.",
            "Some examples that should get class 1 now get class 0": "The probability is above 0.5 "
            "whenever the score is above 0, so the code misses the scores from 0 to 0.5. In effect "
            "it has raised the threshold on p to 0.62.",
            "Every example now gets the opposite of the class that it should": "Both rules give "
            "class 1 to high scores, and class 0 to negative ones. They disagree only in between.",
        },
        right=2,
        taught_in=("04", "The logistic regression model"),
    ),
    Question(
        "meaning_of_a_logistic_weight",
        "A logistic regression gives the probability of passing an exam as σ(0.2x − 1), where σ is "
        "the sigmoid and x is hours of revision. What does each extra hour do, however many hours "
        "came before it?",
        {
            "It adds 0.2 to the probability of passing": "It adds that to the score. The "
            "probability can't rise by equal steps, or it would soon pass 1.",
            "It multiplies the odds by exp(0.2)": "The score is the log-odds, and each hour adds "
            "0.2 to it. Adding to a logarithm multiplies the number itself, here by about 1.22.",
            "It multiplies the probability by exp(0.2)": "That is true of the odds, which have no "
            "upper limit. A probability that kept growing by that factor would pass 1.",
            "It adds 0.2 to the odds that you pass": "It adds that to the log-odds. The odds "
            "themselves grow by more and more with each hour.",
        },
        right=1,
        taught_in=("04", "The sigmoid as the inverse of the logit"),
    ),
    Question(
        "descent_on_the_error_rate",
        "A classifier predicts class 1 when x is above a boundary t. We try to train t by gradient "
        "descent on the proportion of examples that are misclassified. It starts between two "
        "examples, at a place where many are misclassified. What happens to t?",
        {
            "It moves quickly at first, because the loss is high": "The step depends on the slope "
            "of the loss, and not on its height. This loss is high here, but level.",
            "It moves to the nearest example, and stops there": "The loss jumps at that example, "
            "but the derivative describes only the point where t is, and gives no hint of that.",
            "It reaches the best boundary, if the learning rate is small": "No learning rate can "
            "help, because the step is the learning rate times a derivative of zero.",
            "It stays where it is, at any learning rate": "A tiny move changes no prediction, so "
            "the derivative of this zero–one loss is zero, and so is every step. That is why we "
            "train with a smooth function instead.",
        },
        right=3,
        taught_in=("04", "The step function and the zero–one loss"),
    ),
    Question(
        "relabelling_the_positive_class",
        "A logistic regression gives the probability that a student passes as σ(wx + b), where σ "
        "is the sigmoid. We decide to call failing the positive class instead. Which model gives "
        "the probability of failing?",
        {
            "σ(−wx + b)": "The minus sign must apply to the whole score. Changing the weight's "
            "sign alone would move the decision boundary.",
            "σ(1 − wx − b)": "It is the probability that is subtracted from 1, and not the score. "
            "A score of 0 must stay 0, since both classes then have probability ½.",
            "σ(−wx − b)": "The score is the log-odds. Swapping the classes turns the odds upside "
            "down, which changes the sign of their log. The decision boundary stays where it was.",
            "1 / σ(wx + b)": "It is the odds that are turned upside down. The reciprocal of a "
            "probability is above 1, so it can't be a probability.",
        },
        right=2,
        taught_in=("04", "The log-odds of the other class"),
    ),
    Question(
        "logistic_model_for_seeds",
        "The plot shows the proportion of seeds that sprout at each temperature x. The logistic "
        "regression p = σ(wx + b), where σ is the sigmoid, fits these data badly. What would let "
        "logistic regression follow them?",
        {
            "Adding the square of x as a second feature": "The score can then be a parabola, which "
            "rises and falls, and the probability rises and falls with it. The score is still "
            "linear in the parameters, just as in polynomial regression.",
            "Standardising x before fitting the model": "That only shifts and stretches the axis. "
            "The score is still a straight line in x, so p still moves in only one direction.",
            "Allowing the weight to be negative": "The curve would then fall all the way. It could "
            "follow the hot side of the plot, but not the cold side too.",
            "Nothing, as its score is linear in x": "The score has to be linear in the parameters. "
            "The features that they multiply can be any functions of x that we choose.",
        },
        right=0,
        picture=_germination_by_temperature,
        taught_in=("03", "Polynomial features"),
    ),
]

DERIVATIONS = [
    Derivation(
        "sigmoid_in_base_two",
        [
            "A quiz gives each player a score $z$, on which every extra point doubles the odds of "
            "winning. So the probability of winning, $p$, satisfies"
            "\n\n"
            r"$$\frac{p}{1 - p} = 2^z$$"
            "\n\n"
            "We shall find $p$ and its derivative, and see whether this is a new kind of model.",
            Worked(
                "Solve that equation for $p$.",
                answer=lambda z: 2**z / (1 + 2**z),
                variables={"z": (-3, 3)},
                working=[
                    r"Multiply by $1 - p$, and collect the terms in $p$, to get "
                    r"$p\,(1 + 2^z) = 2^z$. Solve that, and divide top and bottom by $2^z$."
                    "\n\n"
                    r"$$p = \frac{2^z}{1 + 2^z} = \frac{1}{1 + 2^{-z}}$$"
                ],
                mistakes={
                    "That is the probability of losing: it falls as z grows.": (
                        lambda z: 1 / (1 + 2**z)
                    ),
                    "The term in p changes sign when it moves to the left-hand side.": (
                        lambda z: 2**z / (1 - 2**z)
                    ),
                    "These odds are a power of 2, and not of e.": lambda z: 1 / (1 + np.exp(-z)),
                    "Those are the odds. We want the probability.": (lambda z: 2**z),
                },
            ),
            r"To differentiate $p$, we need the derivative of its denominator:"
            "\n\n"
            r"$$(1 + 2^{-z})' = -2^{-z} \ln 2$$",
            Question(
                "base_two_minus_sign",
                "Where does the minus sign at the front of that derivative come from?",
                {
                    "The power rule, which brings the exponent down": "The power rule is for a "
                    "variable raised to a constant. Here the variable is in the exponent.",
                    "The rule for the derivative of a reciprocal, applied to p": "That comes next, "
                    "and brings a second minus sign. So far we have only the denominator.",
                    "The logarithm, which is negative": "A logarithm is negative only for a number "
                    "below 1, so ln 2 is positive.",
                    "The chain rule, with −z as the inner function": "The outer function raises 2 "
                    "to a power, and its derivative is itself times ln 2. We multiply that by the "
                    "derivative of −z, which is −1.",
                },
                right=3,
            ),
            Worked(
                "Find $dp/dz$, in terms of $z$ or of $p$. Type a logarithm with brackets, as in "
                "`ln(2)`, and not as a decimal.",
                answer=lambda p: p * (1 - p) * np.log(2),
                variables={"z": (-3, 3), "p": lambda z: 2**z / (1 + 2**z)},
                working=[
                    "Use the reciprocal rule, whose minus sign cancels the one above. Then split "
                    "the fraction into the probabilities of winning and of losing."
                    "\n\n"
                    r"$$\begin{aligned} \frac{dp}{dz} &= \frac{2^{-z} \ln 2}{(1 + 2^{-z})^2} \\ "
                    r"&= p\,(1 - p) \ln 2 \end{aligned}$$"
                ],
                mistakes={
                    "That is the result for the base e. Here the factor ln 2 remains.": (
                        lambda p: p * (1 - p)
                    ),
                    "There are two minus signs, which cancel: p rises with z.": (
                        lambda p: -p * (1 - p) * np.log(2)
                    ),
                    "The reciprocal rule squares the denominator.": lambda p: (1 - p) * np.log(2),
                },
            ),
            Worked(
                r"Find the ordinary score $t$ that gives the same probability, so that "
                r"$\sigma(t) = p$.",
                answer=lambda z: z * np.log(2),
                variables={"z": (-3, 3)},
                working=[
                    "The ordinary score is the log-odds, and we know the odds."
                    "\n\n"
                    r"$$t = \ln (2^z) = z \ln 2$$"
                ],
                mistakes={
                    "Those are the odds. The score is their natural logarithm.": lambda z: 2**z,
                    "The logarithm of a power is the exponent times the logarithm of the base.": (
                        lambda z: z / np.log(2)
                    ),
                    "That is the probability. We want the score whose sigmoid it is.": (
                        lambda z: 2**z / (1 + 2**z)
                    ),
                },
            ),
            "So this is no new model. It is the sigmoid, with the score multiplied by a constant, "
            "and the weight and the bias could absorb that constant. We use the base $e$ because "
            "it leaves no extra factor in the derivative.",
        ],
    )
]
