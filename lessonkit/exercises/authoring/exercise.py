"""A coding exercise: its solution, the inputs to try an answer on, and its known mistakes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from lessonkit.errors import PlainError

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments for one call


class AuthorError(PlainError):
    """A fault in how a task was written or asked for, as opposed to a fault in an answer."""


def require(holds: object, message: str) -> None:
    """Raise an AuthorError with this message, unless the condition holds."""
    if not holds:
        raise AuthorError(message)


class Mistake(Exception):
    """A known error: any code that gives the same answers as one of `versions` has made it.

    An exercise's `summary` raises one, with no versions, for a fault that it can see.
    """

    def __init__(self, name: str, message: str, *versions: Function) -> None:
        is_well_formed = isinstance(message, str) and all(map(callable, versions))
        require(is_well_formed, "Write Mistake(name, message, function, …).")
        self.name = name
        self.message = message
        self.versions = versions


@dataclass(frozen=True, eq=False)
class Exercise:
    """`function` is the solution, and gives the exercise its name.

    `cases` are tuples of arguments, and the first is small enough to work out by hand.
    `extremes` are cases at which a correct formula may overflow, and `steady` is the advice on how
    to avoid that. If the student is given faulty code to mend, `starter` behaves like that code.
    Where many answers are right, as with a random sample, `summary(function, *case)` calls the
    function and returns something that is the same for all of them.

    `steps` are the quantities on the way to the answer, in order: what the lesson calls each, and
    a function that works it out from a case. A student's working is shown beside them. Without
    them, it is shown beside the solution's variables.
    """

    function: Function
    _: KW_ONLY
    cases: Sequence[Case]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    steps: Mapping[str, Function] = field(default_factory=dict)
    extremes: Sequence[Case] = ()
    steady: str = ""
    starter: Function | None = None
    summary: Function | None = None

    def __post_init__(self) -> None:
        has_a_name = getattr(self.function, "__name__", "").isidentifier()
        require(has_a_name, "An Exercise starts with its solution: a function made with def.")
        require(len(self.cases), f"{self.name} needs at least one case.")
        for case in self.all_cases:
            require(
                isinstance(case, tuple | list) and len(case) == len(self.arguments),
                f"Each case must be a tuple ({', '.join(self.arguments)},), and one is {case!r}.",
            )
        require(not isinstance(self.hints, str), "hints must be a list, even of one.")
        require(
            isinstance(self.mistakes, Sequence)
            and all(isinstance(mistake, Mistake) for mistake in self.mistakes),
            "mistakes must be a list of Mistakes.",
        )
        require(
            isinstance(self.steps, Mapping) and all(map(callable, self.steps.values())),
            "steps must be a dictionary, with a function for the name of each step.",
        )

    @property
    def all_cases(self) -> list[Case]:
        """The ordinary cases, and then the extreme ones."""
        return [*self.cases, *self.extremes]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def arguments(self) -> list[str]:
        """The names of the solution's arguments."""
        return list(inspect.signature(self.function).parameters)
