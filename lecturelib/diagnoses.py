"""The slips that are particular to linear models, for the checker to look for."""

import numpy as np

from lessonkit.course import diagnoses as kit

from . import activations, features, losses, metrics

# The checker tries each rewrite on your code. If one puts it right, you have made that slip.
SLIPS = [
    kit.Slip(
        "ones twice",
        "{code} adds a column of ones to a matrix that does not need another.",
        undone_by=[kit.DropCall("add_bias|ones")],
        before="power",
        is_true_of=lambda value: value.ndim == 2 and np.all(value == 1, axis=0).any(),
    ),
    kit.Slip(
        "sigmoid for softmax",
        "A sigmoid treats each score by itself, so an example's probabilities don't add up to 1. "
        "Here you need the softmax.",
        undone_by=[kit.ReplaceText(r"(\w+\.)?\bsigmoid\(", "_activations.softmax(")],
        before="power",
    ),
    kit.Slip(
        "labels as rows",
        "{code} uses the labels, 0 and 1, as row numbers. To select rows you need a Boolean mask, "
        "which is made of True and False.",
        undone_by=[kit.ReplaceIndex("{index} == 1")],
        before="copied size",
    ),
    kit.Slip(
        "one-hot",
        "{code} holds the labels as class numbers, and here you need their one-hot encoding.",
        undone_by=[kit.ReplaceArgument("_np.eye({size})[{argument}]")],
        before="not called",
        is_true_of=lambda value: value.ndim == 1 and np.all(value == np.round(value)),
    ),
    kit.Slip(
        "no bias",
        "Slicing from 1 leaves out the bias, and here it is needed.",
        undone_by=[kit.ReplaceText(r"\[1:\]|\[:, 1:\]|, 1:(?=\])", "")],  # [1:], [:, 1:], [k, 1:]
        before="off by one",
    ),
    kit.Slip(
        "no ones",
        "{code} needs a column of ones here, for the bias to multiply.",
        undone_by=[kit.Wrap("_features.add_bias({value})")],
        before="part",
        is_true_of=lambda value: value.ndim > 0,
    ),
    kit.Slip(
        "not a probability",
        "Here you need a probability, and {code} has not been turned into one.",
        undone_by=[
            kit.Wrap("_activations.sigmoid({value})"),
            kit.Wrap("_activations.softmax({value})"),
        ],
        before="not summed",
    ),
    kit.Slip(
        "complement",
        "Here you need the complement of {code}: the probability or label of the other class.",
        undone_by=[kit.Wrap("1 - {value}")],
        before="upside down",
        is_true_of=lambda value: np.all((value >= 0) & (value <= 1)),
    ),
]

_SUMMED = "Your answer is N times too large, as if it were a sum instead of a mean."
_SUMMED_AND = f"{_SUMMED} Once that is mended: It is"
_DOUBLED = "twice what it should be: a ½ has been lost, or a 2 has not cancelled."
_HALVED = "half what it should be: there is a ½ too many, or a 2 has been lost."
_DIVIDED_TWICE = "Your answer is N times too small: you divide by N once too often."
_BY_COLUMNS = "You divide by the number of columns. N is the number of examples."
_BY_ONE_FEWER = "You divide by N − 1, and a mean divides by N."
_NATURAL = "We always use the natural logarithm, `np.log`."

# What each mistake multiplies the right answer by, when the data has N rows and d columns.
FACTORS = [
    kit.Factor("sum for mean", f"{_SUMMED} Look at where you divide by N.", lambda N, d: N),
    kit.Factor("sum for mean", f"{_SUMMED_AND} {_DOUBLED}", lambda N, d: 2 * N),
    kit.Factor("sum for mean", f"{_SUMMED_AND} {_HALVED}", lambda N, d: N / 2),
    kit.Factor("extra mean", _DIVIDED_TWICE, lambda N, d: 1 / N),
    kit.Factor("wrong count", _BY_COLUMNS, lambda N, d: N / d),
    kit.Factor("wrong count", _BY_ONE_FEWER, lambda N, d: N / max(N - 1, 1)),
    kit.Factor("base-10 log", f"That is a base-10 log. {_NATURAL}", lambda N, d: 1 / np.log(10)),
    kit.Factor("base-2 log", f"That is a base-2 log. {_NATURAL}", lambda N, d: 1 / np.log(2)),
]

# What to say when your function raises an exception with these words in it.
ADVICE = [
    kit.Advice(
        "name 'N'",
        "N has no value until you give it one: it is the number of examples, from `len`.",
    ),
    # `Named` is the class of the functions that the checks pass in as arguments.
    kit.Advice("'Named'", "That argument is a function: call it, as in `f(w)`."),
    kit.Advice(
        r"X must have one row.*not shape \(\d+, \d+, \d+\)",
        "`X` has gained a third dimension, so look at what is in its square brackets. To select "
        "rows you need one flat list of row numbers, and not a list of such lists.",
        is_conclusive=True,
    ),
    kit.Advice(
        "larger sample than",
        "A class may have fewer examples than you need to draw from it, so sample with "
        "replacement, which allows repeats.",
        is_conclusive=True,
    ),
]

DIAGNOSES = kit.Diagnoses(
    item="example",
    slips=SLIPS,
    factors=FACTORS,
    advice=ADVICE,
    confusable_functions=[["sigmoid", "softmax"]],
    modules={
        "activations": activations,
        "features": features,
        "losses": losses,
        "metrics": metrics,
    },
    type_names={"Named": "function"},  # see notebooks/checks/_cases.py
)
