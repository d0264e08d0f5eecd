"""The kinds of slip that an edit can undo, and what to say of each.

The messages point at the fault, and leave the mending to the student. Where a template or a
regular expression is enough to undo a slip, it is here. Any other edit that undoes it is made in
`expressions.py`, `statements.py`, `repeats.py` or `layout.py`, which refer to the slip by name.
Those edits may also supply a `{part}`, which is a second thing for the message to name.
"""

from typing import TypeVar

import numpy as np

from lessonkit.course.diagnoses import Diagnoses, ReplaceText, Rewrite, Slip, Wrap
from lessonkit.exercises.authoring.exercise import require

SomeRewrite = TypeVar("SomeRewrite", bound=Rewrite)
Undoing = tuple[str, SomeRewrite]  # the name of a slip, and a rewrite that undoes it

# Where edits of two kinds would both mend a function, the earlier kind here is the one named.
GENERAL_SLIPS = [
    Slip("early return", "This `return` is inside the loop, so only the first iteration runs."),
    Slip(
        "outside name",
        "{code} is not an argument, and nothing in your function sets it. A function should work "
        "from what it is given, and not from the notebook's variables.",
    ),
    Slip(
        "tiny number",
        "{code} brings in a tiny number, perhaps to keep a log or a division safe. It is not in "
        "the formula, and it changes the answer.",
    ),
    Slip(
        "power",
        "In {code} you need a power, which Python writes as `**`.",
        undone_by=[ReplaceText(r"\^", "**"), ReplaceText(r"\*(?= 2)", "**")],
    ),
    Slip(
        "product",
        "{code} is the wrong kind of product: `*` multiplies entry by entry, while `@` is the dot "
        "product or matrix product, which also adds the products up.",
        undone_by=[ReplaceText(r"\*", "@")],
    ),
    Slip("overwritten", "Each time this line runs, `=` throws away the old value. Build on it."),
    Slip("piled up", "This line builds on the old value, where it should replace it."),
    Slip("outside the loop", "This line is outside the loop, but is needed in every iteration."),
    Slip(
        "not updated", "{code} compares with the best so far, but that is never brought up to date."
    ),
    Slip(
        "nested loops",
        "One loop inside another visits every possible pair. You want the two to move along "
        "together.",
    ),
    Slip("copied size", "The number {code} fits only some inputs. Take it from the arguments."),
    Slip(
        "off by one",
        "{code} is out by one. Python counts from 0, so that −1 is the last place, and a range "
        "stops just short of its end.",
    ),
    Slip("wrong size", "{code} counts the wrong thing.", is_true_of=lambda value: value.ndim == 0),
    Slip("counts all", "{code} counts every entry, whatever its value."),
    Slip(
        "axis",
        "{code} has the wrong axis. `axis=0` runs down the columns, and `axis=1` along the rows.",
        undone_by=[ReplaceText("axis=0", "axis=1"), ReplaceText("axis=-?1", "axis=0")],
    ),
    Slip(
        "no keepdims",
        "{code} loses an axis, so its result doesn't line up with the rows that it came from. "
        "Look at `keepdims`.",
        undone_by=[ReplaceText("(?<=axis=1)|(?<=axis=-1)", ", keepdims=True")],
    ),
    Slip("no axis", "{code} needs an `axis`, to say whether it works on rows or on columns."),
    Slip("floor division", "In {code}, `//` rounds down to a whole number."),
    Slip("not whole", "In {code}, `/` gives a float, and here you need a whole number."),
    Slip(
        "list",
        "{code} is a Python list, and not an array. With lists, `+` joins, and `*` repeats the "
        "very same items.",
        undone_by=[Wrap("_np.array({value})")],
    ),
    Slip(
        "truncated",
        "{code} holds whole numbers only, so fractions are cut off.",
        undone_by=[Wrap("_np.asarray({value}, float)")],
        is_true_of=lambda value: np.all(value == np.round(value)),
    ),
    Slip("rows for columns", "{code} mixes up rows and columns. The first index picks a row."),
    Slip(
        "brackets",
        "Python doesn't group {code} as the formula does. It works out `**` first, then `*`, `/` "
        "and `@` from left to right, then `+` and `-`. Look at the brackets.",
        undone_by=[ReplaceText(r"\w+ == \d", r"(\g<0>)")],
    ),
    Slip("tie", "{code} does the wrong thing when its two sides are equal."),
    Slip("wrong side", "{code} compares the wrong way round."),
    Slip(
        "agree for both",
        "{code} is true wherever the two agree, even where both are 0. Here both must be 1.",
    ),
    Slip("needless test", "The test {code} skips some cases, and none should be skipped."),
    Slip("comparison", "{code} is true for the wrong values."),
    Slip("subtracted backwards", "{code} subtracts the wrong way round, which flips its sign."),
    Slip("divided backwards", "In {code}, the numerator and the denominator have changed places."),
    Slip("base of the log", "`{part}` has the wrong base. The formula's logarithm is to base e."),
    Slip("extra term", "In {code}, `{part}` doesn't belong."),
    Slip("not averaged", "{code} is a sum, and here you need a mean."),
    Slip(
        "mean of sums",
        "{code} averages numbers that should be kept apart. Each of them needs dividing instead.",
    ),
    Slip("averaged", "{code} is a mean, and here you need a sum."),
    Slip("whole for each", "`{part}` finds one extreme entry. You need to compare entry by entry."),
    Slip("wrong end", "{code} mixes up the largest and the smallest."),
    Slip("variance", "{code} is a variance, and here you need a standard deviation."),
    Slip("extra power", "{code} has a power that doesn't belong here."),
    Slip("extra condition", "{code} has a condition too many."),
    Slip("exchanged", "{code} and `{part}` have changed places throughout."),
    Slip("wrong name", "{code} is the wrong variable here."),
    Slip("not kept", "This line works out a value, but doesn't keep it where it is needed next."),
    Slip("swapped", "In {code}, the order is wrong."),
    Slip("sign", "There is a wrong sign in {code}.", undone_by=[Wrap("-{value}")]),
    Slip(
        "transpose",
        "The rows and columns of {code} are the wrong way round here. Check your transposes.",
        undone_by=[Wrap("{value}.T")],
        is_true_of=lambda value: value.ndim > 1,
    ),
    Slip("order of calls", "In {code}, the two functions are applied in the wrong order."),
    Slip("extra step", "{code} does an operation that doesn't belong at this point."),
    Slip("wrong function", "In {code}, `{part}` is not the function that you need."),
    Slip(
        "outside the call",
        "In {code}, the function's brackets close too soon, and enclose too little.",
    ),
    Slip(
        "inside the call",
        "In {code}, the function is applied too late: its brackets enclose too much.",
    ),
    Slip(
        "added for joined",
        "{code} adds two arrays entry by entry. They should be joined end to end.",
    ),
    Slip("multiplied for divided", "{code} multiplies where the formula divides."),
    Slip("divided for multiplied", "{code} divides where the formula multiplies."),
    Slip("operator", "{code} has the wrong operator."),
    Slip("extra option", "The option `{part}` changes the answer."),
    Slip("option", "{code} is the wrong setting here."),
    Slip("not called", "{code} is a function that is never called: it needs its brackets."),
    Slip("copied value", "The fixed number {code} stands where an argument belongs."),
    Slip("number", "{code} is the wrong number here."),
    Slip("order of lines", "This line and the one above it are in the wrong order."),
    Slip(
        "every row", "In {code}, the `:` selects every row, but each {item} needs only its own row."
    ),
    Slip("extra part", "{code} picks out a part, and all of it is needed."),
    Slip(
        "inside the loop", "This line runs in every iteration of the loop, but belongs outside it."
    ),
    Slip("extra line", "This line spoils a result that is right without it."),
    Slip(
        "part",
        "Only a part of {code} is wanted here.",
        undone_by=[
            Wrap("{value}[1:]"),
            Wrap("{value}[:, 1:]"),
            Wrap("{value}[0]"),
            Wrap("{value}[-1]"),
        ],
    ),
    Slip(
        "flat",
        "{code} has the wrong shape here: a column, (N, 1), and a flat array, (N,), differ.",
        undone_by=[Wrap("{value}[:, None]"), Wrap("_np.ravel({value})")],
        is_true_of=lambda value: value.ndim > 0 and value.size == max(value.shape),
    ),
    Slip(
        "not summed",
        "{code} is still many separate numbers here, and they need combining.",
        undone_by=[
            Wrap("_np.sum({value})"),
            Wrap("_np.mean({value})"),
            Wrap("_np.sum({value}, 0)"),
            Wrap("_np.sum({value}, -1)"),
            Wrap("_np.mean({value}, 0)"),
            Wrap("_np.mean({value}, -1)"),
        ],
        is_true_of=lambda value: value.size > 1,
    ),
    Slip(
        "upside down",
        "{code} is upside down here: you need its reciprocal.",
        undone_by=[Wrap("1 / {value}")],
    ),
    Slip(
        "not rounded",
        "{code} holds fractions, and they are cut off or kept where they need rounding.",
        undone_by=[Wrap("_np.round({value})")],
        is_true_of=lambda value: np.any(value != np.round(value)),
    ),
    Slip("lost square", "{code} needs squaring here.", undone_by=[Wrap("{value} ** 2")]),
    Slip("lost root", "A square root of {code} is missing.", [Wrap("_np.sqrt({value})")]),
    Slip("lost log", "A logarithm of {code} is missing.", [Wrap("_np.log({value})")]),
    Slip("lost exponential", "An exponential of {code} is missing.", [Wrap("_np.exp({value})")]),
    Slip(
        "lost size",
        "{code} can be negative, and here only its size is wanted.",
        undone_by=[Wrap("abs({value})")],
    ),
    Slip(
        "lost number",
        "A factor of 2, or of ½, is missing from {code}.",
        undone_by=[Wrap("2 * {value}"), Wrap("{value} / 2")],
    ),
    Slip(
        "lost one",
        "{code} is out by 1 here.",
        undone_by=[Wrap("{value} + 1"), Wrap("{value} - 1")],
    ),
    Slip("lost term", "A term with `{part}` in it is missing next to {code}."),
    Slip("lost factor", "{code} still needs to be multiplied by `{part}`."),
    Slip("lost divisor", "{code} still needs to be divided by `{part}`."),
    Slip("wrong step", "Here the formula needs {part}, and {code} works out something else."),
    Slip("wrong part", "{code} is not the quantity that the formula needs here."),
]

# The kinds that are undone by putting a part of the solution in place of the student's code.
GRAFTS = ("wrong part", "wrong step")


def slips_by_name(diagnoses: Diagnoses) -> dict[str, Slip]:
    """The general slips, with the course's own in their places among them, the likeliest first."""
    slips = list(GENERAL_SLIPS)
    for slip in diagnoses.slips:
        names = [each.name for each in slips]
        require(slip.name not in names, f"There is already a slip called {slip.name!r}.")
        if slip.before is None:
            slips.append(slip)
        else:
            require(
                slip.before in names,
                f"The slip {slip.name!r} can't come before {slip.before!r}, which is not one of: "
                f"{', '.join(names)}.",
            )
            slips.insert(names.index(slip.before), slip)
    return {slip.name: slip for slip in slips}


def rewrites_of_type(wanted: type[SomeRewrite], diagnoses: Diagnoses) -> list[Undoing[SomeRewrite]]:
    """Every rewrite of this type, whether general or the course's own, with its slip's name."""
    return [
        (slip.name, rewrite)
        for slip in [*GENERAL_SLIPS, *diagnoses.slips]
        for rewrite in slip.undone_by
        if isinstance(rewrite, wanted)
    ]
