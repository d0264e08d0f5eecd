"""What a course can tell the checker about the slips that are particular to its subject.

All of it is optional: the checker knows the slips of Python, numpy and algebra by itself. Start
with `Diagnoses`, at the end. In any message, backticks mark code.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import Any


@dataclass(frozen=True)
class Wrap:
    """Put any value into this template as `{value}`, as in `_np.radians({value})`."""

    template: str


@dataclass(frozen=True)
class ReplaceArgument:
    """Replace one use of any of the function's arguments with this template.

    `{argument}` is its name. `{size}` is tried as each argument, its length and its width.
    """

    template: str


@dataclass(frozen=True)
class ReplaceIndex:
    """Replace the index in any square brackets with this template, in which it is `{index}`."""

    template: str


@dataclass(frozen=True)
class DropCall:
    """Replace any call, or `np.c_[…]`, that contains this regular expression with a variable."""

    pattern: str


@dataclass(frozen=True)
class ReplaceText:
    """Replace every match of this regular expression in the function's body, as `re.sub` does."""

    pattern: str
    replacement: str


Rewrite = Wrap | ReplaceArgument | ReplaceIndex | DropCall | ReplaceText


@dataclass(frozen=True)
class Slip:
    """A kind of slip. A function has made it if one of the rewrites in `undone_by` puts it right.

    In the message, `{code}` is the code at fault, and `{item}` is the course's `Diagnoses.item`.

    Several kinds of slip may explain one answer, and then the likeliest is named. `before` is the
    name of the kind that comes just after this one, from `GENERAL_SLIPS` in
    `exercises/diagnosing/mending/slips.py`. Without it, this kind comes last.

    An edit can mend a function by luck. So if the message says what the code is, give `is_true_of`:
    it gets the code's value as an array of floats, and the slip is named only if it returns True.
    """

    name: str
    message: str
    undone_by: Sequence[Rewrite] = ()
    _: KW_ONLY
    before: str | None = None
    is_true_of: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Factor:
    """A mistake that multiplies every right answer by `size(rows, columns)`.

    Those are the most rows, and the most columns, that any of the function's arguments has.
    """

    name: str
    message: str
    size: Callable[[int, int], float]


@dataclass(frozen=True)
class Advice:
    """What to say of an exception whose type or text contains the regular expression `pattern`."""

    pattern: str
    message: str
    _: KW_ONLY
    # The advice says more than an edit that got round the exception would, so none is looked for.
    is_conclusive: bool = False
    # The advice is followed by the shapes of the arrays in the line at fault.
    is_about_shapes: bool = False


@dataclass(frozen=True, kw_only=True)
class Diagnoses:
    """All that the checker knows of a course's subject."""

    # The course's word for what one row of an array stands for, such as "point".
    item: str = "item"
    slips: Sequence[Slip] = ()
    # Of several that fit an answer, the first is named.
    factors: Sequence[Factor] = ()
    advice: Sequence[Advice] = ()
    # Groups of names of the course's functions, any of which may be called in place of another.
    confusable_functions: Sequence[Sequence[str]] = ()
    # The course's modules, by the names that students use. A rewrite puts an underscore before such
    # a name, as it does in `_np`, so that a student's own variable can't hide the module.
    modules: Mapping[str, ModuleType] = field(default_factory=dict)
    # For each class that only the checks use, what to call it when an exception's text names it.
    type_names: Mapping[str, str] = field(default_factory=dict)
