"""The exercises, questions, problems and derivation of lesson 13."""

from collections.abc import Callable
from itertools import combinations
from random import Random

import numpy as np
from matplotlib.axes import Axes

from lecturelib import features, fit, plots
from lecturelib.arrays import Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import arrays
from ._working import equals, kind, num, plus, rounds_alike, written


def normal_log_likelihood(y: Vector, mean: Vector | float, spread: float) -> float:
    # Write each log density directly. The density itself would underflow for an outlier.
    logs = -np.log(spread * np.sqrt(2 * np.pi)) - (y - mean) ** 2 / (2 * spread**2)
    return np.sum(logs)


def bayes_rule(prior: Vector, likelihood: Vector) -> Vector:
    # Every example with this x is in one class or another, so the products add up to P(x).
    joint = prior * likelihood
    return joint / np.sum(joint)


def bells_to_line(mean_0: float, mean_1: float, spread: float, share: float) -> Vector:
    # The prior log-odds are the same at every x, so they belong to the bias alone.
    w = (mean_1 - mean_0) / spread**2
    b = (mean_0**2 - mean_1**2) / (2 * spread**2) + np.log(share / (1 - share))
    return np.array([b, w])


def _constant(spread: float) -> float:
    return np.log(spread * np.sqrt(2 * np.pi))


def _with_prior(term: Callable[[float], float]) -> Callable[..., Vector]:
    """`bells_to_line`, with something else added to the bias in place of the prior log-odds."""
    return lambda m0, m1, s, share: bells_to_line(m0, m1, s, 0.5) + np.array([term(share), 0])


EXERCISES = [
    Exercise(
        normal_log_likelihood,
        hints=[
            "The residuals are `mean - y`. That works whether `mean` is one number or an array.",
            "One reading's log density is minus its loss: −log(s √(2π)) − r² / (2s²).",
            "Work that out for the whole array at once, then use `np.sum`.",
        ],
        cases=[
            (*arrays([1, 3, 7]), 3.0, 2.0),
            (*arrays([2.5, -1, 0.4, 6], [2, 0.5, 0.1, 4.2]), 0.3),
            (*arrays([9, 12.5, 10, 8, 11]), -1.5, 3.5),
        ],
        extremes=[(*arrays([1, 2, 90]), 1.5, 0.5)],
        steady="One reading here is so far out that its density underflows to 0. Write the log of "
        "the density directly, with no `np.exp`.",
        steps={
            "the squared residuals": lambda y, mean, spread: (y - mean) ** 2,
            "log(s √(2π))": lambda y, mean, spread: np.log(spread * np.sqrt(2 * np.pi)),
            "each reading's log density": np.vectorize(normal_log_likelihood),
        },
        mistakes=[
            Mistake(
                "negative log-likelihood",
                "That is the negative log-likelihood. Change its sign: large residuals should "
                "lower the log-likelihood.",
                lambda y, m, s: -normal_log_likelihood(y, m, s),
            ),
            Mistake(
                "constant left out",
                "The term −log(s √(2π)) is missing. Without it, a larger s would always win.",
                lambda y, m, s: normal_log_likelihood(y, m, s) + len(y) * _constant(s),
            ),
            Mistake(
                "constant counted once",
                "You count −log(s √(2π)) once. Every reading has it, so it goes inside the sum.",
                lambda y, m, s: normal_log_likelihood(y, m, s) + (len(y) - 1) * _constant(s),
            ),
            Mistake(
                "standard deviation not squared",
                "Divide the squared residual by 2s², with the standard deviation squared too.",
                lambda y, m, s: np.sum(-_constant(s) - (y - m) ** 2 / (2 * s)),
            ),
            Mistake(
                "mean for sum",
                "That is the mean. The likelihood is a product, so its log is the whole sum.",
                lambda y, m, s: normal_log_likelihood(y, m, s) / len(y),
            ),
            Mistake(
                "mean loss",
                "That is the mean of the examples' losses. The log-likelihood is minus their sum.",
                lambda y, m, s: -normal_log_likelihood(y, m, s) / len(y),
            ),
            Mistake(
                "one sign flipped",
                "One of your two terms has the wrong sign. The log density is minus the whole "
                "of the example's loss, so both terms take a minus.",
                lambda y, m, s: np.sum(-_constant(s) + (y - m) ** 2 / (2 * s**2)),
                lambda y, m, s: np.sum(_constant(s) - (y - m) ** 2 / (2 * s**2)),
            ),
            Mistake(
                "brackets",
                "The squared residuals are not being divided by 2s², so check your brackets. It is "
                "`/ (2 * spread**2)`: the 2 is not squared, and `spread**2` belongs in the "
                "denominator.",
                lambda y, m, s: np.sum(-_constant(s) - (y - m) ** 2 / 2 * s**2),
                lambda y, m, s: np.sum(-_constant(s) - (y - m) ** 2 / (2 * s) ** 2),
            ),
            Mistake(
                "log of the sum",
                "You add the densities and then take the log. They multiply, so take each one's "
                "log first, and add those.",
                lambda y, m, s: np.logaddexp.reduce(-_constant(s) - (y - m) ** 2 / (2 * s**2)),
            ),
        ],
    ),
    Exercise(
        bayes_rule,
        hints=[
            "`prior * likelihood` gives the numerator of Bayes' rule, for every class at once.",
            "The denominator, P(x), is the sum of those products.",
        ],
        cases=[
            arrays([0.9, 0.1], [0.2, 0.6]),
            arrays([0.5, 0.3, 0.2], [0.1, 0.7, 0.45]),
            arrays([0.05, 0.4, 0.3, 0.25], [2.5, 0, 0.3, 1.2]),
        ],
        steps={
            "the joint probabilities": np.multiply,
            "P(x)": np.dot,
        },
        mistakes=[
            Mistake(
                "not divided",
                "Those are the joint probabilities of each class and x. Divide by their total, "
                "P(x), so that the posteriors add up to 1.",
                lambda prior, likelihood: prior * likelihood,
            ),
            Mistake(
                "prior ignored",
                "The prior plays no part, as if the classes were equally common. Multiply by it.",
                lambda prior, likelihood: likelihood / likelihood.sum(),
                lambda prior, likelihood: likelihood,
            ),
            Mistake(
                "prior missing on top",
                "Your P(x) is right, but the numerator needs the prior too.",
                lambda prior, likelihood: likelihood / (prior @ likelihood),
            ),
            Mistake(
                "mean for total",
                "P(x) is the sum of the products, not their mean. Your answers should add up to 1.",
                lambda prior, likelihood: prior * likelihood / np.mean(prior * likelihood),
            ),
            Mistake(
                "two classes only",
                "Your P(x) counts only the first two classes. Add up the products of them all.",
                lambda prior, likelihood: prior * likelihood / (prior[:2] @ likelihood[:2]),
            ),
            Mistake(
                "wrong total",
                "P(x) is the sum of the products, prior × likelihood. You divide by the sum of "
                "the likelihoods alone.",
                lambda prior, likelihood: prior * likelihood / likelihood.sum(),
            ),
            Mistake(
                "added",
                "You add the prior to the likelihood. Bayes' rule multiplies them.",
                lambda prior, likelihood: (prior + likelihood) / np.sum(prior + likelihood),
            ),
        ],
    ),
    Exercise(
        bells_to_line,
        hints=[
            "The weight is class 1's mean minus class 0's mean, divided by s².",
            "The prior log-odds are `np.log(share / (1 - share))`. They go into the bias.",
            "In the bias the means are squared, and class 0's comes first. Return "
            "`np.array([b, w])`.",
        ],
        cases=[(1.0, 4.0, 2.0, 0.5), (2.0, 5.0, 1.5, 0.2), (-0.7, -2.6, 0.8, 0.7)],
        steps={
            "the weight": lambda *case: bells_to_line(*case)[1],
            "the prior log-odds": lambda *case: np.log(case[-1] / (1 - case[-1])),
            "the bias": lambda *case: bells_to_line(*case)[0],
        },
        mistakes=[
            Mistake(
                "classes swapped",
                "Those are the log-odds of class 0. The weight is positive when class 1 has the "
                "larger mean.",
                lambda m0, m1, s, share: -bells_to_line(m0, m1, s, share),
            ),
            Mistake(
                "prior ignored",
                "That is right only for equally common classes. Add the prior log-odds to b.",
                lambda m0, m1, s, share: bells_to_line(m0, m1, s, 0.5),
            ),
            Mistake(
                "log share",
                "You add the log of the prior probability. The bias needs the prior log-odds.",
                _with_prior(np.log),
            ),
            Mistake(
                "no log",
                "The weight is right. The bias needs the prior as log-odds: "
                "log(share / (1 − share)).",
                _with_prior(lambda share: share),
                _with_prior(lambda share: share / (1 - share)),
            ),
            Mistake(
                "prior upside down",
                "The prior odds are upside down: class 1's prior goes in the numerator.",
                lambda m0, m1, s, share: bells_to_line(m0, m1, s, 1 - share),
            ),
            Mistake(
                "means swapped in b",
                "The weight is right. In the bias, it is class 0's squared mean that comes first.",
                lambda m0, m1, s, share: bells_to_line(m1, m0, s, share) * [1, -1],
            ),
            Mistake(
                "means swapped in w",
                "The bias is right. In the weight, it is class 1's mean that comes first.",
                lambda m0, m1, s, share: bells_to_line(m0, m1, s, share) * [1, -1],
            ),
            Mistake(
                "weight halved",
                "The bias is right. In the weight, the 2 in the numerator cancels the 2 in 2s².",
                lambda m0, m1, s, share: bells_to_line(m0, m1, s, share) / [1, 2],
            ),
            Mistake(
                "standard deviation not squared",
                "Both w and b divide by the square of the standard deviation.",
                lambda m0, m1, s, share: bells_to_line(m0, m1, np.sqrt(s), share),
            ),
            Mistake(
                "weight first",
                "The numbers are right, but θ has the bias first: (b, w).",
                lambda m0, m1, s, share: bells_to_line(m0, m1, s, share)[::-1],
            ),
            Mistake(
                "midpoint for bias",
                "The weight is right, but your bias is built on the midpoint of the means, which "
                "is a position on the x axis. The bias is the log-odds at x = 0.",
                lambda m0, m1, s, share: np.array([(m0 + m1) / 2, (m1 - m0) / s**2]),
                lambda m0, m1, s, share: np.array(
                    [(m0 + m1) / 2 + np.log(share / (1 - share)), (m1 - m0) / s**2]
                ),
            ),
        ],
    ),
]


def _lines_under_two_noise_models(first: Axes, second: Axes) -> str:
    x = np.arange(1.0, 13)
    y = 3 + x + np.random.default_rng(2).normal(0, 0.4, len(x))
    y[[8, 10]] = 1.5, 1
    X = features.add_bias(x)
    # Some line with the least absolute error passes through two of the points.
    pairs = map(list, combinations(range(len(x)), 2))
    candidates = [np.linalg.solve(X[pair], y[pair]) for pair in pairs]
    robust = min(candidates, key=lambda theta: np.abs(X @ theta - y).sum())
    for number, (ax, theta) in enumerate([(first, robust), (second, fit.least_squares(X, y))], 1):
        ax.set(xlim=(0, 13), ylim=(0, 17), xlabel="feature x", ylabel="target y")
        ax.set(title=f"Plot {number}")
        plots.line(ax, *theta)
        plots.points(ax, x, y)
    return (
        "Both plots show the same points. Ten lie near a rising line, and two with large x lie "
        "far below it. The line in plot 1 runs through the ten. The line in plot 2 is much "
        "flatter, and passes between the ten and the two."
    )


def _posterior_with_a_hump(ax: Axes) -> str:
    x = np.linspace(-5, 7, 241)
    zero, one = (np.exp(-(((x - mean) / s) ** 2) / 2) / s for mean, s in [(0, 2.5), (1, 0.9)])
    posterior = one / (zero + one)
    ax.set(xlim=(-5, 7), ylim=(-0.03, 1.03), xlabel="feature x", ylabel="posterior P(1 | x)")
    ax.plot(x, posterior, color=plots.INK)
    return (
        f"The posterior of class 1 is near zero for low x, rises to {posterior.max():.2f} near "
        f"x = {x[posterior.argmax()]:.0f}, and falls back to near zero for high x."
    )


QUESTIONS = [
    Question(
        "wilder_still",
        "The line with the least mean absolute error passes well below the outlier. We move the "
        "outlier twice as far above that line, and refit. What does the line do?",
        {
            "It moves a lot": "The least-squares line does, because there an example counts for "
            "more as its residual grows. Under absolute error, it counts no more than before.",
            "It moves a little": "The loss does go up. But it goes up by the same amount for every "
            "nearby line, so moving the line gains nothing.",
            "It stays exactly where it was": "The loss of every nearby line goes up by the same "
            "amount, so the same line is still best. All that matters is which side of the line "
            "the outlier is on.",
        },
        right=2,
    ),
    Question(
        "turned_round",
        "In the diabetes survey, 68% of the people with diabetes are aged 60 or more. What "
        "fraction of the people aged 60 or more have diabetes?",
        {
            "68%: it is the same fact": "Both fractions count the same people, but as parts of "
            "different groups. Most kings are men, and yet few men are kings.",
            "We can't tell from that alone": "We also need to know how common diabetes is, and "
            "how common it is to be that old. The answer turns out to be 30%.",
            "More than 68%, since the risk rises with age": "It does rise. But diabetes is rare "
            "enough that, even at that age, most people don't have it.",
        },
        right=1,
    ),
    Question(
        "far_to_the_left",
        "Two Gaussian classes are equally common. Class 1 has the larger mean, so it lies to the "
        "right, and it also has the larger standard deviation. You meet an example very far to "
        "the left of both means. Which class is more probable?",
        {
            "Class 0, whose mean is nearer": "That would be so with equal standard deviations. "
            "But a narrow Gaussian dies away faster, so far enough out its density is the lower.",
            "Class 1": "Both densities are very low there, but the wider Gaussian dies away more "
            "slowly. With equal priors, the class with the higher density is the more probable.",
            "Neither: they are equally probable": "Both densities are tiny, but it is the "
            "likelihood ratio that counts, and one tiny number can be many times another.",
        },
        right=1,
    ),
    Question(
        "more_data_same_prior",
        "You have chosen λ to match your prior on the weights. Then you collect ten times as much "
        "data, and your prior stays as it was. What should happen to λ?",
        {
            "It falls to a tenth": "The prior is counted once, while the log-likelihood has a "
            "term for each example. Dividing by N to make our loss a mean divides the penalty "
            "by N too.",
            "Nothing: it is the same prior": "Our loss is a mean, which doesn't grow with N. "
            "With the same λ, the prior would matter just as much however much data you had.",
            "It grows ten times as large": "Then the more data you had, the less they would "
            "affect the fit. More data should make the prior matter less.",
        },
        right=0,
    ),
    Question(
        "lines_under_two_noise_models",
        "Each line is the maximum-likelihood fit to the same points. Each assumes independent "
        "noise, either Gaussian or Laplace, whose width is the same at every x. What did they "
        "assume?",
        {
            "Gaussian noise in plot 1, and Laplace noise in plot 2": "It is tempting to think "
            "that heavy tails give outliers more say. They give them less: an outlier is no "
            "great surprise, so the line need not move to explain it.",
            "Gaussian noise in both, with a larger variance in plot 2": "The variance only "
            "scales the squared error and adds a constant. Whatever it is, the best line is the "
            "least-squares line.",
            "Laplace noise in both, with a larger scale in plot 2": "The scale only divides "
            "the absolute error and adds a constant, so it does not change which line is best.",
            "Laplace noise in plot 1, and Gaussian noise in plot 2": "Gaussian noise gives "
            "squared error, under which a large residual pulls hard on the line. Laplace noise "
            "gives absolute error, under which an outlier pulls no harder than any other point.",
        },
        right=3,
        picture=_lines_under_two_noise_models,
        taught_in=("13", "Laplace noise gives absolute error"),
    ),
    Question(
        "same_test_rarer_illness",
        "A test for an illness is moved from a hospital, where the illness is common, to a town "
        "where it is rare. It is positive for the same share of ill people as before, and for the "
        "same small share of healthy people. What happens to P(ill | positive)?",
        {
            "It falls, because the prior is lower and the likelihoods are unchanged": "The "
            "posterior depends on prior × likelihood for each class. With fewer ill people and "
            "more healthy ones, more of the positive results come from the healthy.",
            "It stays the same, because the test is just as good as it was before": "What stays "
            "the same is the likelihood, P(positive | ill). Turning that round by Bayes' rule "
            "brings in the prior, which has changed.",
            "It rises, because a positive result is now more surprising": "Positive results are "
            "rarer, but it is the true ones that have become rare. The false ones have not, so "
            "they make up more of the total.",
            "It falls, because the likelihood P(positive | ill) is lower": "It does fall, but not "
            "for that reason. The likelihood is the share of ill people who test positive, which "
            "has not changed.",
        },
        right=0,
        taught_in=("13", "Prior, likelihood and posterior"),
    ),
    Question(
        "posterior_with_a_hump",
        "A feature x is Gaussian within each of two classes, class 0 and class 1. The plot shows "
        "the posterior probability of class 1. What must be true of the classes?",
        {
            "Class 1 has the larger standard deviation": "The wider Gaussian dies away more "
            "slowly, so its class wins far out on both sides. Here class 1 loses on both sides.",
            "They have equal standard deviations, and class 1 is rare": "With equal standard "
            "deviations the log-odds are linear in x. A smaller prior slides the sigmoid "
            "sideways, and cannot make it turn back.",
            "Class 1 has the smaller standard deviation": "The posterior rises and then falls, so "
            "the log-odds have a term in x², and the standard deviations differ. Far out on both "
            "sides the wider class wins, and here that is class 0.",
            "They have equal standard deviations, and equal means": "Then the two densities "
            "would be the same, and x would tell us nothing. The posterior would equal the prior "
            "everywhere.",
        },
        right=2,
        picture=_posterior_with_a_hump,
        taught_in=("13", "Unequal standard deviations give quadratic log-odds"),
    ),
    Question(
        "must_the_classes_be_gaussian",
        "Two Gaussian classes with equal variance give a posterior that is exactly a sigmoid. A "
        "colleague concludes that logistic regression is valid only if each class is Gaussian. "
        "Is that right?",
        {
            "Yes: no other densities give a sigmoid": "Other pairs of densities give linear "
            "log-odds too, and so give a sigmoid. Gaussian classes are enough, but they are not "
            "needed.",
            "No: it assumes only that the log-odds are linear in x": "It is a discriminative "
            "model: it fits P(y | x), and says nothing about the density of x. Gaussian classes "
            "are just one way to get linear log-odds.",
            "Yes: it finds its weights from each class's mean and variance": "That is linear "
            "discriminant analysis, a generative model. Logistic regression finds its weights "
            "by minimising the cross-entropy.",
            "No: it can match the posterior of any two classes": "It cannot. Even Gaussian "
            "classes give quadratic log-odds if their variances differ, and a score that is "
            "linear in x cannot match those.",
        },
        right=1,
        taught_in=("13", "Generative and discriminative models"),
    ),
    Question(
        "correlated_cats_and_horses",
        "A data set of cats and horses has two features, height and mass. Over the whole data set "
        "they rise and fall together. Does that alone show that Naive Bayes' assumption is false "
        "for these data?",
        {
            "Yes: it assumes that the features are independent over the whole data set": "It "
            "assumes that they are independent within each class. If horses are both taller and "
            "heavier than cats, mixing the classes is enough to link the features.",
            "Yes: it assumes that each feature is independent of the class": "Then the features "
            "would say nothing about the class. It assumes that they are independent of each "
            "other, once the class is known.",
            "No: it assumes independence only within each class": "Horses are both "
            "taller and heavier, which would link the features even if they were independent "
            "within each class. To test the assumption, look at the cats alone, and the horses "
            "alone.",
            "No: it learns how the features vary together, and allows for it": "That is just "
            "what it leaves out. It fits each feature separately, and multiplies their "
            "likelihoods.",
        },
        right=2,
        taught_in=("13", "Naive Bayes"),
    ),
    Question(
        "gaussian_prior_on_a_classifier",
        "In linear regression with Gaussian noise, a Gaussian prior on the weights adds the "
        "penalty λ Σ w² to the squared error. You put such a prior on the weights of logistic "
        "regression. To find the most probable weights, you minimise that penalty plus what?",
        {
            "The cross-entropy of the probabilities that the model predicts": "The prior gives "
            "the penalty, and the likelihood gives the loss. For labels that are each one class "
            "or the other, the mean negative log-likelihood is the cross-entropy.",
            "The squared error between the probabilities and the labels": "Squared error came "
            "from Gaussian noise in the targets, and not from the Gaussian prior. A label is "
            "not a prediction plus Gaussian noise.",
            "The likelihood of the labels, given the weights": "We want the likelihood to be "
            "high. We also need its log, to turn prior × likelihood into a sum. So we minimise "
            "minus its log.",
            "The share of the examples that the model misclassifies": "The likelihood depends on "
            "the probability that the model gives to each true label. A count of mistakes "
            "ignores how confident the model was.",
        },
        right=0,
        taught_in=("05", "The cross-entropy loss"),
    ),
]

_READINGS = {"y1": (-2, 2), "y2": (-2, 2), "s1": (0.7, 3), "s2": (0.7, 3)}

DERIVATIONS = [
    Derivation(
        "readings_of_unequal_precision",
        [
            r"A parcel of unknown mass $\mu$ is weighed once on each of two scales, which read "
            "$y_1$ and $y_2$. Their noise is Gaussian and independent, but one scale is better "
            "than the other: the standard deviations are $s_1$ and $s_2$, and we know both. For a "
            "residual $r$ and a standard deviation $s$, the density is\n\n"
            r"$$\frac{1}{s\sqrt{2\pi}}\; e^{-r^2 / (2s^2)}$$"
            "\n\n"
            r"What is the maximum-likelihood estimate of $\mu$?",
            Worked(
                r"Find the first reading's loss $\ell_1$, which is minus the log of its density. "
                "Write out its residual, and keep every term. Type `mu` for μ, and `pi` for π.",
                answer=lambda μ, y1, s1: _constant(s1) + (μ - y1) ** 2 / (2 * s1**2),
                variables={"μ": (-2, 2), "y1": (-2, 2), "s1": (0.7, 3)},
                working=[
                    r"$$\ell_1 = \log\big(s_1\sqrt{2\pi}\big) + \frac{(\mu - y_1)^2}{2s_1^2}$$"
                    "\n\nThe residual is the prediction minus the reading. The log of a quotient "
                    "is a difference of logs, and the log undoes the exponential."
                ],
                mistakes={
                    "That is the log of the density. The loss is minus that.": (
                        lambda μ, y1, s1: -_constant(s1) - (μ - y1) ** 2 / (2 * s1**2)
                    ),
                    "The fraction in front of the exponential gives a term too. Keep it for now.": (
                        lambda μ, y1, s1: (μ - y1) ** 2 / (2 * s1**2)
                    ),
                    "We divide by the constant in front, so minus the log adds its log.": (
                        lambda μ, y1, s1: -_constant(s1) + (μ - y1) ** 2 / (2 * s1**2)
                    ),
                },
            ),
            r"The second reading's loss has the same form. We minimise their mean, "
            r"$L = (\ell_1 + \ell_2) / 2$.",
            Question(
                "why_the_readings_losses_add",
                "Why does adding the two losses give minus the log of the likelihood?",
                {
                    "The readings are independent, so their densities add": "Independent "
                    "densities multiply. It is their logs that add.",
                    "The readings are independent, so their densities multiply": "The likelihood "
                    "is the product of the densities, and the log of a product is the sum of the "
                    "logs.",
                    "The noise is Gaussian, and only a Gaussian has this property": "The losses "
                    "add for independent noise of any shape. The shape decides only what each "
                    "loss is.",
                    "The readings have the same mean, so they count equally": "Sharing a mean is "
                    "not enough. If one scale just copied the other, the means would be the "
                    "same, and adding would count one reading again.",
                },
                right=1,
            ),
            Worked(
                r"Find $dL / d\mu$.",
                answer=lambda μ, y1, y2, s1, s2: ((μ - y1) / s1**2 + (μ - y2) / s2**2) / 2,
                variables={"μ": (-2, 2)} | _READINGS,
                working=[
                    r"$$\frac{dL}{d\mu} = \frac{\mu - y_1}{2s_1^2} + \frac{\mu - y_2}{2s_2^2}$$"
                    "\n\n"
                    r"The logs do not depend on $\mu$. We differentiate each square by the "
                    "power rule, and halve the sum because $L$ is a mean."
                ],
                mistakes={
                    "That is the derivative of the sum of the losses, and L is their mean.": (
                        lambda μ, y1, y2, s1, s2: (μ - y1) / s1**2 + (μ - y2) / s2**2
                    ),
                    "The sign is wrong. If μ is above both readings, raising it raises the loss.": (
                        lambda μ, y1, y2, s1, s2: ((y1 - μ) / s1**2 + (y2 - μ) / s2**2) / 2
                    ),
                    "The standard deviations are constants here, so they stay squared.": (
                        lambda μ, y1, y2, s1, s2: ((μ - y1) / s1 + (μ - y2) / s2) / 2
                    ),
                },
            ),
            Worked(
                r"Set the derivative to zero, and solve for $\mu$.",
                answer=lambda y1, y2, s1, s2: np.average([y1, y2], weights=[s1**-2, s2**-2]),
                variables=_READINGS,
                working=[
                    r"$$\mu = \frac{y_1 / s_1^2 + y_2 / s_2^2}{1 / s_1^2 + 1 / s_2^2}$$"
                    "\n\n"
                    r"We collect the terms in $\mu$, and divide by what multiplies it. The "
                    r"derivative rises with $\mu$, so this is the minimum."
                ],
                mistakes={
                    "That is the plain mean, which is right only if the scales are equally good.": (
                        lambda y1, y2: (y1 + y2) / 2
                    ),
                    "Those are the terms without μ. Now divide by what multiplies μ.": (
                        lambda y1, y2, s1, s2: y1 / s1**2 + y2 / s2**2
                    ),
                    "That trusts the noisier scale more. Divide each reading by its variance.": (
                        lambda y1, y2, s1, s2: np.average([y1, y2], weights=[s1**2, s2**2])
                    ),
                    "Divide each reading by its variance, and not by its standard deviation.": (
                        lambda y1, y2, s1, s2: np.average([y1, y2], weights=[1 / s1, 1 / s2])
                    ),
                },
            ),
            "So the estimate is a weighted mean, in which each reading counts in inverse "
            "proportion to its variance. A scale with half the standard deviation counts four "
            "times as much. Unequal noise still gives squared error, but with each square divided "
            "by its own variance. This is called *weighted least squares*.",
        ],
    )
]


def after_a_positive_test(rng: Random) -> Worked | None:
    prior = rng.choice([0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4])
    if_ill = rng.choice([0.6, 0.7, 0.75, 0.8, 0.9, 0.95])
    if_healthy = rng.choice([0.02, 0.05, 0.1, 0.15, 0.2, 0.25])
    ill, healthy = prior * if_ill, (1 - prior) * if_healthy
    p = ill / (ill + healthy)
    if not rounds_alike(p, p):
        return None
    return Worked(
        f"A fraction ${prior}$ of people are ill. A test is positive with probability ${if_ill}$ "
        f"for an ill person, and ${if_healthy}$ for a healthy one. Your test is positive. What is "
        "the posterior probability that you are ill?",
        answer=p,
        working=[
            "The joint probability of ill and positive is the prior times the likelihood: "
            rf"${prior} \times {if_ill} = {num(ill)}$.",
            "The joint probability of healthy and positive is "
            rf"${num(1 - prior)} \times {if_healthy} = {num(healthy)}$.",
            "Their sum is the probability of a positive test. By Bayes' rule, the posterior is "
            f"${num(ill)} / ({num(ill)} + {num(healthy)}) {equals(p)}$.",
        ],
        mistakes={
            "That is the likelihood, P(positive | ill). We want P(ill | positive).": if_ill,
            "That treats ill and healthy as equally common. Use the prior.": (
                if_ill / (if_ill + if_healthy)
            ),
            "That is the joint probability of ill and positive. Divide by P(positive).": ill,
            "Those are the posterior odds. Divide by all the positives, ill and healthy.": (
                ill / healthy
            ),
        },
    )


def line_from_two_bells(rng: Random) -> Worked | None:
    low, high = sorted(rng.sample(range(1, 10), 2))
    s, share = rng.choice([0.5, 2]), rng.choice([0.1, 0.2, 0.25, 0.75, 0.8])
    w, even = (high - low) / s**2, (low**2 - high**2) / (2 * s**2)
    prior = np.log(share / (1 - share))
    b, on_paper = even + prior, even + written(prior)
    if abs(b) > 40 or not rounds_alike(b, on_paper):
        return None
    return Worked(
        f"A feature is Gaussian with mean ${low}$ in class 0, and with mean ${high}$ in class 1. "
        f"Its standard deviation is ${s}$ in both, and class 1 has prior probability ${share}$. "
        r"Find $w$ and $b$ in $P(1 \mid x) = \sigma(wx + b)$.",
        answer={"w": w, "b": b},
        working=[
            "Divide the difference of the means by the variance: "
            f"$w = ({high} - {low}) / {s}^2 = {num(w)}$.",
            "With equal priors, the bias would be "
            rf"$({low}^2 - {high}^2) / (2 \times {s}^2) = {num(even)}$.",
            rf"The prior log-odds are $\log({share} / {num(1 - share)}) {equals(prior)}$.",
            f"So $b = {num(even)} {plus(prior)} = {num(on_paper)}$.",
        ],
        mistakes={
            "The prior log-odds are missing from b.": [w, even],
            "The prior odds are upside down: class 1 goes in the numerator.": [w, even - prior],
            "Divide by the square of the standard deviation.": [w * s, even * s + prior],
            "In b, it is class 0's mean that comes first.": [w, prior - even],
        },
        synonyms={"b": ["intercept", "θ₀"], "w": ["slope", "θ₁"]},
    )


def penalty_from_a_prior(rng: Random) -> Worked | None:
    s, t, n = rng.choice([2, 3, 4, 6]), rng.choice([0.2, 0.5, 2]), rng.choice([10, 20, 25, 50])
    lam = s**2 / (2 * n * t**2)
    if not kind(lam):
        return None
    return Worked(
        f"The noise is Gaussian with standard deviation ${s}$. Your prior on each weight is "
        f"Gaussian with mean zero and standard deviation ${t}$, and you have ${n}$ examples. "
        r"Ridge regression minimises half the mean of the squared residuals, plus $\lambda$ times "
        r"the sum of the squared weights. Which $\lambda$ makes it find the MAP estimate?",
        answer=lam,
        working=[
            "Apart from a constant, minus the log of the prior is $w^2$ divided by "
            rf"$2 \times {t}^2 = {num(2 * t**2)}$.",
            "To turn the negative log-likelihood into our squared-error loss, we multiply "
            f"everything by ${s}^2 / {n} = {num(s**2 / n)}$.",
            rf"So $\lambda = {num(s**2 / n)} / {num(2 * t**2)} = {num(lam)}$.",
        ],
        mistakes={
            "Our loss is a mean, so divide by N too.": lam * n,
            "The 2 in the prior's 2t² is missing.": 2 * lam,
            "Square both standard deviations.": s / (2 * n * t),
            "You have swapped s and t. A narrower prior means a larger λ.": t**2 / (2 * n * s**2),
        },
    )


PROBLEMS = [
    Problem(after_a_positive_test, taught_in=("13", "Prior, likelihood and posterior")),
    Problem(line_from_two_bells, taught_in=("13", "Linear discriminant analysis")),
    Problem(penalty_from_a_prior, taught_in=("13", "A Gaussian prior gives ridge regression")),
]
