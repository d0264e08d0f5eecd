"""A coding exercise: its solution, the inputs to try an answer on, and its known mistakes."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from lessonkit.errors import PlainError

Function = Callable[..., Any]
Case = tuple[Any, ...]
Finding = tuple[str | None, str]  # a mistake's name, and what to say of it


class AuthorError(PlainError):
    """A fault in how a task was written or asked for, as opposed to a fault in an answer."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise AuthorError(message)


class Mistake(Exception):
    """A known error: any code that gives the same answers as one of `versions` has made it.

    An exercise's `summary` raises one, with no versions, for a fault that it can see.
    """

    def __init__(self, name: str, message: str, *versions: Function) -> None:
        fits = isinstance(message, str) and all(map(callable, versions))
        require(fits, "Write Mistake(name, message, function, …).")
        self.name, self.message, self.versions = name, message, versions


@dataclass(frozen=True)
class Exercise:
    """`function` is the solution, and gives the exercise its name.

    `cases` are tuples of arguments, and the first is small enough to work out by hand.
    `extremes` are cases at which a correct formula may overflow, and `steady` says how to avoid
    it. `starter` behaves like the code that a bug hunt starts from. Where many answers are
    right, `summary(function, *case)` reduces them to a value that can be compared.
    """

    function: Function
    _: KW_ONLY
    cases: Sequence[Case]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    extremes: Sequence[Case] = ()
    steady: str = ""
    starter: Function | None = None
    summary: Function | None = None

    def __post_init__(self) -> None:
        named = getattr(self.function, "__name__", "").isidentifier()
        require(named, "An Exercise starts with its solution: a function made with def.")
        require(len(self.cases), f"{self.name} needs at least one case.")
        for case in self.all_cases:
            require(
                isinstance(case, tuple | list) and len(case) == len(self.arguments),
                f"Each case must be a tuple ({', '.join(self.arguments)},), and one is {case!r}.",
            )
        require(not isinstance(self.hints, str), "hints must be a list, even of one.")
        listed = isinstance(self.mistakes, Sequence)
        listed = listed and all(isinstance(mistake, Mistake) for mistake in self.mistakes)
        require(listed, "mistakes must be a list of Mistakes.")

    @property
    def all_cases(self) -> list[Case]:
        return [*self.cases, *self.extremes]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def arguments(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)
