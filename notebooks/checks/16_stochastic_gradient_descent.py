"""The exercises, questions, problems and derivation of lesson 16."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from lecturelib import features, losses, plots
from lecturelib.activations import sigmoid
from lecturelib.arrays import Array, Integers, Matrix, Vector
from lecturelib.exercises import Derivation, Exercise, Mistake, Problem, Question, Worked

from ._cases import Named, arrays, classification, regression
from ._working import distinct, equals, kind, num, rounds_alike, table, term


def epoch_batches(N: int, batch_size: int, rng: np.random.Generator) -> list[Integers]:
    # Shuffling once and then slicing uses every row once. The last slice stops at the end.
    order = rng.permutation(N)
    batches = []
    for start in range(0, N, batch_size):
        batches.append(order[start : start + batch_size])
    return batches


def sgd_epoch(
    gradient: Callable, theta: Array, X: Matrix, y: Vector, batches: list[Integers], rate: float
) -> Array:
    # Each gradient is found at the newest θ, so every mini-batch builds on the one before.
    for rows in batches:
        batch_gradient = gradient(theta, X[rows], y[rows])
        theta = theta - rate * batch_gradient
    return theta


def epoch_to_keep(validation_losses: Vector, patience: int) -> int:
    # The wait is counted from the best epoch so far, so it starts again at each new best.
    best = 0
    for epoch in range(len(validation_losses)):
        if validation_losses[epoch] < validation_losses[best]:
            best = epoch
        if epoch - best == patience:
            break
    return best


def _batch_sizes(function: Callable, N: int, batch_size: int, rng: np.random.Generator) -> Any:
    """The size of each mini-batch, once the rows of many epochs have been looked over."""
    first = function(N, batch_size, rng)
    if first is None or first is ...:
        return first
    epochs = [first, *(function(N, batch_size, rng) for _ in range(19))]
    epochs = [list(epoch) if np.iterable(epoch) else [] for epoch in epochs]
    if not all(epoch and all(np.ndim(batch) == 1 for batch in epoch) for epoch in epochs):
        raise Mistake("wrong shape", "Return a list, with an array of rows for each mini-batch.")
    if any(len(batch) == 0 for batch in epochs[0]):
        raise Mistake(
            "empty batch",
            "A mini-batch is empty, so check both ends of your slices. `order[start:stop]` is "
            "empty if `start` is N or more, or if `stop` is not above `start`. Note that `stop` is "
            "a place in the array, and not a length.",
        )

    orders = [np.concatenate(epoch) for epoch in epochs]
    for order in orders:
        if order.dtype.kind not in "iu" or order.min() < 0 or order.max() >= N:
            raise Mistake("not row numbers", "Return row numbers: whole numbers from 0 to N − 1.")
        if len(np.unique(order)) < len(order):
            raise Mistake(
                "rows repeated",
                "A row comes up twice in one epoch. Either your slices overlap, or you shuffle or "
                "draw afresh for each mini-batch. Shuffle once, and start each slice where the "
                "last one stopped.",
            )
    if len({tuple(order) for order in orders}) == 1:
        raise Mistake(
            "not shuffled",
            "Every epoch has the same order. Shuffle the rows with the `rng` that you are given.",
        )
    groupings = {frozenset(map(frozenset, epoch)) for epoch in epochs}
    if 1 < len(epochs[0]) < N and len(groupings) == 1:
        raise Mistake(
            "sliced before shuffling",
            "The same rows are together in every epoch. Shuffle first, and slice afterwards.",
        )
    return np.array([len(batch) for batch in epochs[0]])


def _slices(order: Integers, starts: range, length: int) -> list[Integers]:
    return [order[start : start + length] for start in starts]


def _mean_gradient(gradient: Callable, theta: Array, X: Array, y: Array, batches: Any) -> Array:
    return np.mean([gradient(theta, X[rows], y[rows]) for rows in batches], axis=0)


def _stop(values: Vector, patience: int, slip: str) -> int:
    """Early stopping by counting the epochs that have been waited, with one slip in it."""
    best, waited = 0, 0
    for epoch in range(1, len(values)):
        rival = values[epoch - 1 if slip == "previous" else best]
        if values[epoch] < rival or (slip == "tie" and values[epoch] == rival):
            best, waited = epoch, waited if slip == "no reset" else 0
        else:
            waited += 1
        if waited == patience:
            return epoch if slip == "last" else best
    return len(values) - 1 if slip == "last" else best


def _stop_against(lowest: float, values: Vector, patience: int, waited: int = 0) -> int:
    """Early stopping in which even epoch 0 has to beat a loss, `lowest`."""
    best = 0
    for epoch, loss in enumerate(values):
        if loss < lowest:
            best, lowest, waited = epoch, loss, 0
        else:
            waited += 1
        if waited == patience:
            break
    return best


_SQUARED = Named("losses.squared_error_gradient", losses.squared_error_gradient)
_ENTROPY = Named("losses.cross_entropy_gradient", losses.cross_entropy_gradient)
_FOUR_EXAMPLES = arrays([1, 2], [[1, 0], [1, 1], [1, 2], [1, 3]], [2, -1, 4, 5])
_TWELVE_ROWS = np.array([7, 2, 9, 4, 0, 11, 5, 3, 8, 1, 10, 6])
_EPOCH_CASES = [
    (_SQUARED, *_FOUR_EXAMPLES, np.array([[2], [0], [3], [1]]), 0.1),
    (_SQUARED, *regression()[2], _TWELVE_ROWS.reshape(3, 4), 0.3),
    (_ENTROPY, *classification()[2], _TWELVE_ROWS.reshape(4, 3), 0.7),
]

EXERCISES = [
    Exercise(
        epoch_batches,
        hints=[
            "Begin with `order = rng.permutation(N)`, and an empty list for the mini-batches.",
            "`range(0, N, batch_size)` gives the place in `order` at which each mini-batch starts.",
            "Append `order[start : start + batch_size]` to the list. A slice that runs past the "
            "end of an array just stops there, so the last mini-batch needs no special care.",
        ],
        cases=[
            (N, batch_size, np.random.default_rng(0))
            for N, batch_size in [(7, 3), (12, 4), (23, 5), (6, 1), (5, 8)]
        ],
        summary=_batch_sizes,
        mistakes=[
            Mistake(
                "only the first",
                "You return only one mini-batch. Is your `return` inside the loop? Below are the "
                "sizes of the mini-batches.",
                lambda N, B, rng: [rng.permutation(N)[:B]],
            ),
            Mistake(
                "last batch dropped",
                "The rows that are left over are never used. They make a last, smaller "
                "mini-batch. Below are the sizes of the mini-batches.",
                lambda N, B, rng: _slices(rng.permutation(N), range(0, max(N - B, 0) + 1, B), B),
                lambda N, B, rng: _slices(rng.permutation(N), range(0, N - B + 1, B), B),
            ),
            Mistake(
                "count for size",
                "You make `batch_size` mini-batches, but that is the number of rows in each. "
                "Below are the sizes of the mini-batches.",
                lambda N, B, rng: np.array_split(rng.permutation(N), min(B, N)),
                lambda N, B, rng: np.array_split(rng.permutation(N), B),
            ),
            Mistake(
                "evened out",
                "You share the rows out evenly. Here every mini-batch but the last must have "
                "exactly `batch_size` rows. Below are their sizes.",
                lambda N, B, rng: np.array_split(rng.permutation(N), -(-N // B)),
                lambda N, B, rng: np.array_split(rng.permutation(N), max(N // B, 1)),
                lambda N, B, rng: np.array_split(rng.permutation(N), N // B),
            ),
        ],
    ),
    Exercise(
        sgd_epoch,
        hints=[
            "Loop with `for rows in batches:`. That mini-batch's examples are `X[rows]`, and its "
            "targets are `y[rows]`.",
            "Inside the loop, call `gradient` with `theta` and those two arrays. Then replace "
            "`theta` by `theta` minus `rate` times the result.",
            "Return `theta` once the loop has finished.",
        ],
        cases=_EPOCH_CASES,
        steps={
            "the first mini-batch's gradient": lambda g, t, X, y, batches, _: g(
                t, X[batches[0]], y[batches[0]]
            ),
            "θ after one iteration": lambda g, t, X, y, batches, rate: sgd_epoch(
                g, t, X, y, batches[:1], rate
            ),
        },
        mistakes=[
            Mistake(
                "uphill",
                "You step uphill. Subtract the learning rate times the gradient.",
                lambda g, t, X, y, batches, rate: sgd_epoch(g, t, X, y, batches, -rate),
            ),
            Mistake(
                "whole training set",
                "Each of your gradients uses every example. Pass only the mini-batch's rows of "
                "`X` and of `y`.",
                lambda g, t, X, y, b, rate: sgd_epoch(g, t, X, y, [range(len(y))] * len(b), rate),
            ),
            Mistake(
                "old parameters",
                "Every gradient is found at the θ that the epoch began with. Update θ after each "
                "mini-batch, and find the next gradient there.",
                lambda g, t, X, y, b, rate: t - rate * len(b) * _mean_gradient(g, t, X, y, b),
            ),
            Mistake(
                "one iteration",
                "That is one iteration of batch gradient descent. Take a step for each mini-batch.",
                lambda g, t, X, y, b, rate: t - rate * _mean_gradient(g, t, X, y, b),
            ),
            Mistake(
                "only the first",
                "Only the first mini-batch is used. Is your `return` inside the loop?",
                lambda g, t, X, y, batches, rate: sgd_epoch(g, t, X, y, batches[:1], rate),
            ),
            Mistake(
                "only the last",
                "Only the last mini-batch has any effect. The update must be inside the loop, and "
                "must replace `theta` itself.",
                lambda g, t, X, y, batches, rate: sgd_epoch(g, t, X, y, batches[-1:], rate),
            ),
            Mistake(
                "divided again",
                "Your steps are too short. `gradient` already returns a mean over the examples "
                "that it is given, so there is nothing more to divide by.",
                lambda g, t, X, y, b, rate: sgd_epoch(g, t, X, y, b, rate / len(b[0])),
                lambda g, t, X, y, b, rate: sgd_epoch(g, t, X, y, b, rate / len(b)),
                lambda g, t, X, y, b, rate: sgd_epoch(g, t, X, y, b, rate / len(y)),
            ),
            Mistake(
                "fixed gradient",
                "You always use the gradient of one particular loss. Call the argument `gradient`, "
                "so that your loop can train any model.",
                lambda g, t, X, y, b, rate: sgd_epoch(_ENTROPY, t, X, y, b, rate),
                lambda g, t, X, y, b, rate: sgd_epoch(_SQUARED, t, X, y, b, rate),
            ),
        ],
    ),
    Exercise(
        epoch_to_keep,
        hints=[
            "Go through the epochs in order, and keep the number of the best so far in a "
            "variable, `best`. It starts at 0.",
            "If this epoch's loss is lower than `validation_losses[best]`, it becomes the best.",
            "You have now waited `epoch - best` epochs. When that reaches `patience`, leave the "
            "loop with `break`. Return `best`.",
        ],
        cases=[
            (np.array(values), patience)
            for values, patience in [
                ([0.9, 0.6, 0.7, 0.5, 0.6, 0.55, 0.4], 2),
                ([0.8, 0.5, 0.7, 0.6, 0.65, 0.3, 0.35], 3),
                ([0.8, 0.5, 0.7, 0.6, 0.4, 0.45], 3),
                ([0.7, 0.4, 0.4, 0.5, 0.3], 2),
                ([2.5, 1.7, 1.4, 1.2, 1.1], 1),
                ([0.3, 0.6, 0.2, 0.1], 1),
                ([0.6, 0.4, 0.5, 0.7, 0.8, 0.2], 1),
                ([0.3, 0.6, 0.5, 0.4], 5),
                ([0.5, 0.5, 0.6], 2),
                ([0.9, 1.0, 0.7, 0.8, 0.6, 0.65], 2),
                ([3.0, 2.9, 2.8, 2.7, 2.75, 2.8, 2.9, 2.85, 2.6, 2.7], 5),
            ]
        ],
        steps={
            "the lowest loss so far, at each epoch": lambda values, _: np.minimum.accumulate(values)
        },
        mistakes=[
            Mistake(
                "never stops",
                "That is the best epoch of the whole list. Training stops once the patience runs "
                "out, so it never sees the later losses.",
                lambda values, patience: np.argmin(values),
            ),
            Mistake(
                "last for best",
                "That is the epoch at which training stops. Return the best epoch up to then.",
                lambda values, patience: _stop(values, patience, "last"),
            ),
            Mistake(
                "loss for epoch",
                "That is the best epoch's loss. Return the number of the epoch.",
                lambda values, patience: values[epoch_to_keep(values, patience)],
            ),
            Mistake(
                "compared with the previous",
                "You compare each loss with the one before it. Compare it with the best so far.",
                lambda values, patience: _stop(values, patience, "previous"),
            ),
            Mistake(
                "count not reset",
                "Your count of epochs waited must go back to zero at each new best.",
                lambda values, patience: _stop(values, patience, "no reset"),
            ),
            Mistake(
                "tie as improvement",
                "A loss that only equals the best so far is not an improvement.",
                lambda values, patience: _stop(values, patience, "tie"),
            ),
            Mistake(
                "waits too long",
                "You wait one epoch too many. Stop as soon as the wait equals `patience`.",
                lambda values, patience: epoch_to_keep(values, patience + 1),
            ),
            Mistake(
                "highest for best",
                "You keep the epoch with the highest loss. The best loss is the lowest.",
                lambda values, patience: epoch_to_keep(-values, patience),
            ),
            Mistake(
                "always the start",
                "You always return epoch 0. Does your best loss start so low that nothing can beat "
                "it? If not, check that you record each new best epoch, and that you don't leave "
                "the loop on its first turn.",
                lambda values, patience: 0,
            ),
            Mistake(
                "best starts at one",
                "Your best loss starts at 1, but a loss can be larger than that. Start from the "
                "loss at epoch 0.",
                lambda values, patience: _stop_against(1, values, patience),
                lambda values, patience: _stop_against(1, values, patience, waited=-1),
            ),
            Mistake(
                "start counted as a wait",
                "You count epoch 0 as an epoch without improvement, because it does not beat "
                "itself. Start waiting at epoch 1.",
                lambda values, patience: _stop_against(values[0], values, patience),
            ),
            Mistake(
                "counted back",
                "Counting back `patience` epochs finds the best one only if the patience ran out. "
                "The array may end first, so remember the best epoch as you go.",
                lambda values, patience: _stop(values, patience, "last") - patience,
            ),
        ],
    ),
]


def _made_up_examples(rows: int, columns: int) -> tuple[Matrix, Integers]:
    """Labels that depend on the first two features, with noise."""
    rng = np.random.default_rng(0)
    X = features.add_bias(rng.normal(size=(rows, columns)))
    return X, (rng.random(rows) < sigmoid(2 * X[:, 1] - 2 * X[:, 2])) * 1


def _three_runs(first: Any, second: Any, third: Any) -> str:
    X, y = _made_up_examples(700, 15)
    runs = [(first, 200, 0.007), (second, 40, 1.5), (third, 200, 7)]
    for number, (ax, rows, rate) in enumerate(runs, 1):
        rng, path = np.random.default_rng(1), [np.zeros(X.shape[1])]
        for _ in range(30):
            path.append(sgd_epoch(_ENTROPY, path[-1], X, y, epoch_batches(rows, 20, rng), rate))
        training = [losses.cross_entropy(theta, X[:rows], y[:rows]) for theta in path]
        validation = [losses.cross_entropy(theta, X[200:], y[200:]) for theta in path]
        ax.set(title=f"Run {number}", xlim=(0, 30), ylim=(0, 1.6), xlabel="epoch", ylabel="loss")
        ax.plot(training, color=plots.BLUE, label="training")
        ax.plot(validation, "--", color=plots.ORANGE, label="validation")
    return (
        "Three plots of the training and validation losses against the epoch. In run 1, both fall "
        "slowly and smoothly together, and are still falling at the end. In run 2, the training "
        "loss falls smoothly towards zero, while the validation loss dips and then climbs. In "
        "run 3, both jump up and down together, and neither gets lower over time."
    )


def _sudden_drop(ax: Any) -> str:
    X, y = _made_up_examples(200, 8)
    rng, theta = np.random.default_rng(1), np.full(X.shape[1], -0.5)
    history = []
    for iteration in range(400):
        history.append(losses.cross_entropy(theta, X, y))
        rate = 2.0 if iteration < 200 else 0.2
        theta = sgd_epoch(_ENTROPY, theta, X, y, [rng.choice(len(y), 6)], rate)
    ax.set(xlim=(0, 400), ylim=(0.3, 1.1), xlabel="iteration", ylabel="training loss")
    ax.plot(history, color=plots.BLUE, lw=1.2)
    return (
        "The loss on the whole training set, against the iteration. It falls quickly, and then "
        "jumps up and down about a steady level until iteration 200. After that it falls to a "
        "lower level, where its jumps are much smaller."
    )


QUESTIONS = [
    Question(
        "hundredfold_batch",
        "We estimate a derivative from one example, drawn at random. Then we estimate it by the "
        "mean over 100 random examples, which is 100 times the work. How much smaller is the "
        "typical error?",
        {
            "100 times smaller": "That would be a fair return for the work. But random errors "
            "cancel only in part, so we gain less than that.",
            "10 times smaller": "Some examples err upwards and some downwards, so their errors "
            "partly cancel. The error of the mean falls as the square root of their number.",
            "No smaller, as every example is just as noisy": "Each one is. But they err in "
            "different directions, so their mean is less noisy than any one of them.",
        },
        right=1,
    ),
    Question(
        "sorted_by_class",
        "Our file lists all the healthy people first, and those with diabetes last. We take "
        "mini-batches in that order, with α = 1, for several epochs. On average, what does the "
        "model predict at the end?",
        {
            "Much the same as with shuffling, as it saw the same examples": "That is so for batch "
            "gradient descent, which adds up all the examples before it moves. Here each step "
            "starts from where the last one ended, so the order matters.",
            "Probabilities that are too low, as the healthy came first": "They are too low for "
            "most of each epoch. But later steps undo earlier ones, and the healthy are not last.",
            "Probabilities that are too high, as the ill came last": "The last few mini-batches "
            "say that everyone has diabetes, and no healthy person follows to correct them.",
        },
        right=2,
    ),
    Question(
        "train_for_ever",
        "The cross-entropy is convex, and batch gradient descent converges on our data with α = 1. "
        "We run stochastic gradient descent at that rate, with mini-batches of 10, for a very "
        "long time. What does θ do?",
        {
            "It wanders near the minimum for ever": "At the minimum, the examples' gradients "
            "cancel one another. Those of a mini-batch seldom do, so the next step leaves again.",
            "It converges to the minimum, but more slowly": "Batch gradient descent settles "
            "because its gradient shrinks to zero. Is a mini-batch's gradient zero at the minimum?",
            "It drifts ever further away, as the errors add up": "Errors do push it away. But the "
            "further it goes, the more strongly the gradient pulls it back.",
        },
        right=0,
    ),
    Question(
        "what_unbiased_promises",
        "The gradient of a random mini-batch is an unbiased estimate of the gradient on the whole "
        "training set. What does that tell us?",
        {
            "A small enough step against it always lowers the training loss": "That is true of "
            "the full gradient. One mini-batch's gradient can point the opposite way, and then "
            "even a tiny step raises the loss.",
            "It is zero whenever θ is at the minimum of the training loss": "Only its mean is "
            "zero there. Each mini-batch still pulls θ towards its own examples.",
            "It is close to the full gradient, whatever the batch size": "Unbiased says where the "
            "estimates are centred, and not how widely they scatter. A small mini-batch's "
            "gradient can be far out.",
            "Its mean over all possible mini-batches is exactly the full gradient": "That is all "
            "that unbiased means. The errors cancel on average, though any one may be large.",
        },
        right=3,
        taught_in=("16", "One example is right on average"),
    ),
    Question(
        "larger_batch_same_epochs",
        "You train on a large data set, with small mini-batches, for a fixed number of epochs. "
        "Then you make the batch size 4 times as large, and change nothing else. Roughly what "
        "happens to the number of iterations, and to the standard error of each gradient?",
        {
            "There are a quarter as many, and the standard error is halved": "An epoch has N/B "
            "iterations, for N examples and a batch size of B. The standard error is proportional "
            "to 1/√B.",
            "There are a quarter as many, and the standard error is quartered": "It is the "
            "variance that is divided by 4. The standard error is its square root.",
            "There are just as many, and the standard error is halved": "An epoch is a pass "
            "through the examples, and not one iteration. Larger mini-batches use them up sooner.",
            "There are just as many, and the standard error is the same": "Both change. Larger "
            "mini-batches use the examples up sooner, and a mean of more examples is less noisy.",
        },
        right=0,
        taught_in=("16", "Epochs and mini-batches"),
    ),
    Question(
        "three_training_runs",
        "Logistic regression was trained three times by stochastic gradient descent, with "
        "different settings and amounts of data. Which changes suit the runs?",
        {
            "Run 1: stop earlier. Run 2: lower the rate. Run 3: raise the rate": "Run 1 is still "
            "improving on the validation set, so stopping would waste that. Run 3's steps are "
            "already so long that they overshoot.",
            "Run 1: raise the rate. Run 2: train for longer. Run 3: lower the rate": "Run 2's "
            "training loss would go on falling. But its validation loss is rising, so it would "
            "only overfit more.",
            "Run 1: raise the rate. Run 2: stop earlier. Run 3: lower the rate": "A slow, smooth "
            "fall means that the rate is too low. Curves that part mean overfitting. A training "
            "loss that jumps about means that the rate is too high.",
            "Run 1: raise the rate. Run 2: lower the rate. Run 3: add a penalty": "A penalty is "
            "for overfitting, but run 3 does badly even on its training set. Run 2's training "
            "loss falls smoothly, so its rate is not the fault.",
        },
        right=2,
        picture=_three_runs,
        taught_in=("16", "Reading loss curves"),
    ),
    Question(
        "sudden_drop_in_loss",
        "Logistic regression is trained by stochastic gradient descent, and the plot shows its "
        "loss on the whole training set. What is most likely to have happened at iteration 200?",
        {
            "It escaped from a local minimum into a lower one": "The cross-entropy of logistic "
            "regression is convex, so every local minimum is a global one.",
            "The learning rate was made much smaller": "The loss had reached the noise floor, "
            "which is roughly proportional to the learning rate. Shorter steps let θ stay nearer "
            "to the minimum.",
            "The learning rate was made much larger": "A larger rate helps a loss that is falling "
            "slowly and smoothly. This one was jumping about, and longer steps would make that "
            "worse.",
            "The batch size was made much smaller": "Smaller mini-batches give noisier gradients, "
            "so the loss would be higher and would jump more.",
        },
        right=1,
        picture=_sudden_drop,
        taught_in=("16", "The noise floor"),
    ),
    Question(
        "reporting_the_best_epoch",
        "A student measures the validation loss after every epoch, and keeps the parameters for "
        "which it was lowest. They report that loss as the one to expect on new examples. Is "
        "that fair?",
        {
            "Yes, because no gradient was ever computed from the validation set": "The validation "
            "set still chose the epoch, and so it had a say in the parameters.",
            "No, it tends to be too high, because training stopped too soon": "Stopping early "
            "leaves the training loss higher. But the figure reported is the lowest of many noisy "
            "ones, so it errs on the low side.",
            "Yes, because the number of epochs is not a hyperparameter": "It is one: a setting "
            "that the gradient does not find. Choosing it is like choosing λ.",
            "No, it tends to be too low, as it is the best of many": "The lowest of many noisy "
            "scores is partly luck. A fair figure needs a test set that played no part in any "
            "choice.",
        },
        right=3,
        taught_in=("03", "Why we need a test set"),
    ),
    Question(
        "mini_batches_on_raw_features",
        "Batch gradient descent on squared error is very slow, because one feature is in the "
        "thousands and another is below 1. A larger learning rate diverges. Will changing to "
        "mini-batches remove the need to standardise?",
        {
            "Yes, because the noise carries θ quickly along the flat direction": "Noise is as "
            "likely to push θ backwards as forwards. Steady progress comes from the mean "
            "gradient, which is still tiny in that direction.",
            "No, because the loss has the same narrow shape as it had before": "Mini-batches make "
            "each iteration cheaper, but estimate the gradient of the same loss. The steep "
            "direction still forces a rate that is too small for the flat one.",
            "Yes, because each parameter then gets its own learning rate": "Stochastic gradient "
            "descent has one rate for all the parameters, just as batch gradient descent has.",
            "No, because a mini-batch's gradient is biased when features are raw": "It is "
            "unbiased on any scale. But even the full gradient makes slow progress.",
        },
        right=1,
        taught_in=("02", "The condition number"),
    ),
]


def iterations_in_training(rng: Random) -> Worked | None:
    N, size = 50 * rng.randint(5, 60), rng.choice([16, 32, 64, 128])
    epochs = rng.choice([3, 4, 5, 8, 10, 20])
    full, left_over = divmod(N, size)
    if left_over == 0:
        return None
    each = full + 1
    return Worked(
        f"Stochastic gradient descent runs for ${epochs}$ epochs on ${N}$ training examples, with "
        f"a batch size of ${size}$. In each epoch, the examples that are left over make a last, "
        "smaller mini-batch. How many iterations are there per epoch, how large is the last "
        "mini-batch, and how many iterations are there in all?",
        answer={"per epoch": each, "last mini-batch": left_over, "in all": each * epochs},
        places=0,
        working=[
            f"Dividing ${N}$ by ${size}$ shows that there is room for ${full}$ full mini-batches. "
            rf"They hold ${full} \times {size} = {full * size}$ examples.",
            f"That leaves ${N} - {full * size} = {left_over}$ for the last mini-batch.",
            f"Each mini-batch gives one iteration, so an epoch has ${full} + 1 = {each}$.",
            rf"In all there are ${epochs} \times {each} = {each * epochs}$.",
        ],
        mistakes={
            "The last, smaller mini-batch gives an iteration too.": [
                full,
                left_over,
                full * epochs,
            ],
            "The last mini-batch holds what is left over, and you have found how many it lacks.": [
                each,
                size - left_over,
                each * epochs,
            ],
            "An iteration uses a whole mini-batch. Your total counts the examples seen.": [
                each,
                left_over,
                N * epochs,
            ],
        },
        synonyms={"last mini-batch": ["last batch", "leftover"], "in all": ["total"]},
    )


def two_stochastic_steps(rng: Random) -> Worked | None:
    x, y = distinct(rng, -2, 3, 2), distinct(rng, -4, 6, 2)
    start, rate = rng.choice([0, 1, 2, -1]), rng.choice([0.1, 0.2])

    def slope(w: float, i: int) -> float:
        return (w * x[i] - y[i]) * x[i]

    first = start - rate * slope(start, 0)
    second = first - rate * slope(first, 1)
    if not kind(first, second) or first in (start, second):
        return None
    uphill = start + rate * slope(start, 0)
    without_x = start - rate * (start * x[0] - y[0])
    working = []
    for i, (which, w, new) in enumerate([("first", start, first), ("second", first, second)]):
        working += [
            rf"At $w = {num(w)}$, the {which} example's derivative is $(wx - y)\,x = "
            rf"({num(w)} \times {term(x[i])} - {term(y[i])}) \times {term(x[i])} "
            f"= {num(slope(w, i))}$.",
            rf"So $w$ becomes ${num(w)} - {rate} \times {term(slope(w, i))} = {num(new)}$.",
        ]
    return Worked(
        r"The model is $\hat y = wx$, and an example's loss is $\frac12 (\hat y - y)^2$. Start at "
        rf"$w = {start}$. Do one epoch of stochastic gradient descent with $\alpha = {rate}$ and a "
        "batch size of one, taking these examples from left to right. Find $w$ after each "
        "iteration." + table({"$x$": x, "$y$": y}),
        answer={"w after one iteration": first, "w after two": second},
        working=working,
        mistakes={
            "Find the second example's derivative at the new w.": [
                first,
                first - rate * slope(start, 1),
            ],
            "That is uphill. Subtract the learning rate times the derivative.": [
                uphill,
                uphill + rate * slope(uphill, 1),
            ],
            "The derivative is the residual times x, and not the residual alone.": [
                without_x,
                without_x - rate * (without_x * x[1] - y[1]),
            ],
        },
    )


def batch_standard_error(rng: Random) -> Worked | None:
    s, root = rng.choice([2, 3, 4, 6, 8, 9, 12, 15]), rng.choice([2, 3, 4, 5, 6, 8, 10])
    factor = rng.choice([2, 3, 4, 5])
    error, wanted = s / root, s / (root * factor)
    if not kind(error, wanted):
        return None
    needed = (root * factor) ** 2
    return Worked(
        f"The derivatives of single examples' losses have a standard deviation of $s = {s}$. A "
        f"mini-batch has $B = {root**2}$ examples, drawn independently. Find the standard error "
        f"of its mean derivative, and the batch size that would bring it down to ${num(wanted)}$.",
        answer={"standard error": error, "batch size": needed},
        working=[
            rf"The standard error is $s / \sqrt{{B}} = {s} / \sqrt{{{root**2}}} = {num(error)}$.",
            rf"For the smaller one, we need $\sqrt{{B}} = {s} / {num(wanted)} = {root * factor}$.",
            f"So $B = {root * factor}^2 = {needed}$.",
        ],
        mistakes={
            "Divide s by the square root of B, and not by B.": [s / root**2, root * factor],
            "That is the square root of the batch size. Square it.": [error, root * factor],
            "The batch size must grow by the square of the factor by which the error shrinks.": [
                error,
                root**2 * factor,
            ],
        },
        synonyms={"standard error": ["SE"], "batch size": ["B"]},
    )


def decaying_rate(rng: Random) -> Worked | None:
    first, tau = rng.choice([0.2, 0.4, 0.5, 0.6, 0.8, 1, 2]), rng.choice([20, 50, 100, 200])
    t, factor = tau * rng.choice([2, 3, 4, 7, 9]), rng.choice([10, 20, 40])
    rate, wanted, when = first / (1 + t / tau), first / factor, tau * (factor - 1)
    if when == t or not rounds_alike(rate, rate, 3):
        return None
    return Worked(
        r"The learning rate at iteration $t$ is $\alpha_t = \alpha_0 / (1 + t / \tau)$, with "
        rf"$\alpha_0 = {first}$ and $\tau = {tau}$. Find the rate at $t = {t}$, and the iteration "
        f"at which the rate has fallen to ${num(wanted)}$.",
        answer={"rate": rate, "iteration": when},
        places=3,
        working=[
            f"At $t = {t}$, the rate is ${first} / (1 + {t} / {tau}) {equals(rate)}$.",
            rf"For the lower rate, we need $1 + t / \tau = {first} / {num(wanted)} = {factor}$.",
            rf"So $t = {tau} \times ({factor} - 1) = {when}$.",
        ],
        mistakes={
            "The denominator is 1 + t/τ. Subtract the 1 before you multiply by τ.": [
                rate,
                tau * factor,
            ],
            "You have left the 1 out of the denominator.": [first * tau / t, tau * factor],
            "That is t/τ. Multiply it by τ to find the iteration.": [rate, factor - 1],
        },
        synonyms={"rate": ["alpha", "learning rate"], "iteration": ["t"]},
    )


PROBLEMS = [
    Problem(iterations_in_training, taught_in=("16", "Epochs and mini-batches")),
    Problem(two_stochastic_steps, taught_in=("16", "Epochs and mini-batches")),
    Problem(batch_standard_error, taught_in=("16", "The standard error of a mini-batch")),
    Problem(decaying_rate, taught_in=("16", "Learning-rate schedules")),
]

_STEP = {"α": (0.1, 0.6), "c": (0.5, 2.5)}
_NOISE = {"s": (0.5, 3), "B": {2, 3, 5, 8}}

DERIVATIONS = [
    Derivation(
        "noise_floor_of_any_parabola",
        [
            r"Find the noise floor of the loss $L = \frac12 c\,w^2$, where the positive number $c$ "
            "says how sharply it curves. An iteration of stochastic gradient descent uses the "
            r"derivative of $L$ plus an error $\bar\varepsilon$. That error is drawn afresh each "
            "time, with expectation zero and variance $s^2 / B$. The learning rate is "
            r"$\alpha$, which is small enough for batch gradient descent to converge, and $V$ "
            "stands for $E[w^2]$.",
            Worked(
                r"One iteration gives $w_\text{new} = m\,w - \alpha\,\bar\varepsilon$. Find the "
                "multiplier $m$.",
                answer=lambda α, c: 1 - α * c,
                variables=_STEP,
                working=[
                    r"The derivative of $L$ is $c\,w$, so the update rule gives "
                    r"$$w_\text{new} = w - \alpha\,(c\,w + \bar\varepsilon)$$ "
                    r"Collecting the terms in $w$ shows that $m = 1 - \alpha c$."
                ],
                mistakes={
                    "The derivative of this loss has a factor of c.": lambda α: 1 - α,
                    "That steps uphill. Subtract α times the derivative.": lambda α, c: 1 + α * c,
                    "Differentiating the square cancels the fraction in front.": lambda α, c: (
                        1 - α * c / 2
                    ),
                    "That gives only the step. Add w itself.": lambda α, c: -α * c,
                },
            ),
            r"Square the update: $$w_\text{new}^2 = m^2 w^2 - 2 m \alpha\, w\,\bar\varepsilon + "
            r"\alpha^2 \bar\varepsilon^2$$",
            Question(
                "why_the_middle_term_goes",
                "Why is the expectation of the middle term zero?",
                {
                    "The error is so small that it can be ignored": "It may be large. If we could "
                    "ignore it, the last term would go too, and there would be no noise floor.",
                    "The weight has converged to the minimum, which is zero": "It never settles "
                    "there. How far away it stays is what we are finding.",
                    "The error is independent of w, and averages zero": "Whatever w is, the fresh "
                    "error averages zero, and so does their product.",
                    "The expectation of any product is zero": "The last term is a product too, of "
                    "the error with itself, and its expectation is positive.",
                },
                right=2,
            ),
            Worked(
                r"Take the expectation of each term, to find $V_\text{new}$.",
                answer=lambda m, α, V, s, B: m**2 * V + α**2 * s**2 / B,
                variables=_STEP | {"m": lambda α, c: 1 - α * c, "V": (0.5, 3)} | _NOISE,
                working=[
                    "The expectation of the squared error is its variance, so "
                    r"$$V_\text{new} = (1 - \alpha c)^2\, V + \frac{\alpha^2 s^2}{B}$$"
                ],
                mistakes={
                    "The multiplier is squared too.": lambda m, α, V, s, B: m * V + α**2 * s**2 / B,
                    "The learning rate is squared too.": lambda m, α, V, s, B: (
                        m**2 * V + α * s**2 / B
                    ),
                    "The error averages zero, but its square does not.": lambda m, V: m**2 * V,
                },
            ),
            Worked(
                "At the noise floor, an iteration leaves $V$ unchanged. Solve for $V$.",
                answer=lambda α, c, s, B: α * s**2 / (B * c * (2 - α * c)),
                variables=_STEP | {"m": lambda α, c: 1 - α * c} | _NOISE,
                working=[
                    r"Collect the terms in $V$. Its factor is "
                    r"$1 - m^2 = \alpha c\,(2 - \alpha c)$, and dividing by that gives "
                    r"$$V = \frac{\alpha\, s^2}{B c\,(2 - \alpha c)}$$"
                ],
                mistakes={
                    "That is what the noise adds in one iteration. V is on both sides of the "
                    "equation, so collect its terms.": lambda α, s, B: α**2 * s**2 / B,
                    "The multiplier is squared in the equation for V.": lambda α, c, s, B: (
                        α * s**2 / (B * c)
                    ),
                    "That is right only if c is one. Keep c in the multiplier.": lambda α, s, B: (
                        α * s**2 / (B * (2 - α))
                    ),
                },
            ),
            r"The noise floor is the expected loss, $\frac12 c\,V$. For a small learning rate, it "
            r"is close to $\alpha s^2 / (4B)$, whatever $c$ is. On a flatter loss, the weight "
            "wanders further from the minimum, but each unit of distance costs less.",
        ],
    )
]
