"""The kinds of slip that an edit can undo, and what to say of each.

The messages point at the fault, and leave the mending to the student. Where a template or a
regular expression is enough to undo a slip, it is here. Any other edit that undoes it is made in
`expressions.py`, `statements.py`, `repeats.py` or `layout.py`, which refer to the slip by name.
"""

from typing import TypeVar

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
        "power",
        "In {code} you need a power, and that is not Python's sign for one.",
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
        "{code} is out by one. Python counts from 0, and stops just short of a range's end.",
    ),
    Slip("wrong size", "{code} counts the wrong thing."),
    Slip(
        "axis",
        "{code} has the wrong axis. `axis=0` runs down the columns, and `axis=1` along the rows.",
        undone_by=[ReplaceText("axis=0", "axis=1"), ReplaceText("axis=-?1", "axis=0")],
    ),
    Slip(
        "no axis",
        "{code} must work on each row or each column by itself, and give a result that lines up "
        "with them. Look at `axis` and `keepdims`.",
        undone_by=[ReplaceText("(?<=axis=1)|(?<=axis=-1)", ", keepdims=True")],
    ),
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
    ),
    Slip("rows for columns", "{code} mixes up rows and columns. The first index picks a row."),
    Slip(
        "brackets",
        "Python doesn't group {code} as the formula does. It works out `**` first, then `*`, `/` "
        "and `@` from left to right, then `+` and `-`. Look at the brackets.",
        undone_by=[ReplaceText(r"\w+ == \d", r"(\g<0>)")],
    ),
    Slip(
        "comparison",
        "{code} is not the right comparison. Think about which side counts, and about a tie.",
    ),
    Slip("extra term", "{code} has a term or a factor too many."),
    Slip("wrong name", "{code} is the wrong variable here."),
    Slip("not kept", "This line works out a value, but doesn't keep it where it is needed next."),
    Slip("swapped", "In {code}, two things are in the wrong order."),
    Slip("sign", "There is a wrong sign in {code}.", undone_by=[Wrap("-{value}")]),
    Slip(
        "transpose",
        "The rows and columns of {code} are the wrong way round here. Check your transposes.",
        undone_by=[Wrap("{value}.T")],
    ),
    Slip("extra step", "{code} does an operation that doesn't belong in the formula."),
    Slip("wrong function", "{code} calls the wrong function."),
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
    Slip("operator", "{code} has the wrong operator."),
    Slip("option", "{code} has an option that changes the answer."),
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
    ),
    Slip(
        "not summed",
        "{code} is still many separate numbers here, and they need combining.",
        undone_by=[
            Wrap("_np.sum({value})"),
            Wrap("_np.mean({value})"),
            Wrap("_np.sum({value}, 0)"),
            Wrap("_np.sum({value}, -1)"),
        ],
    ),
    Slip("not averaged", "{code} is a sum, and here you need a mean."),
    Slip(
        "upside down",
        "{code} is the reciprocal of what you need: swap its numerator and denominator.",
        undone_by=[Wrap("1 / {value}")],
    ),
    Slip(
        "not rounded",
        "{code} holds fractions, and they are cut off or kept where they need rounding.",
        undone_by=[Wrap("_np.round({value})")],
    ),
    Slip(
        "lost step",
        "The formula applies one more operation to {code} at this point.",
        undone_by=[
            Wrap("{value} ** 2"),
            Wrap("abs({value})"),
            Wrap("_np.sqrt({value})"),
            Wrap("_np.exp({value})"),
            Wrap("_np.log({value})"),
        ],
    ),
    Slip(
        "lost number",
        "The formula has a constant next to {code}, which your code leaves out.",
        undone_by=[Wrap("2 * {value}"), Wrap("{value} / 2"), Wrap("{value} + 1")],
    ),
    Slip("lost term", "A term or a factor is missing next to {code}."),
    Slip("wrong part", "{code} is not the quantity that the formula needs here."),
]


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
