"""What an exercise and a prediction are made of, and where to find them by name."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from . import _lessons

Function = Callable[..., Any]
Case = tuple[Any, ...]


class Mistake:
    """A known error: any code that gives the same answers as one of `versions` has made it."""

    def __init__(self, name: str, message: str, *versions: Function) -> None:
        self.name, self.message, self.versions = name, message, versions


class Flaw(Exception):
    """Raised with (name, message) by an exercise's `summary`, for a fault that it can see."""


@dataclass(frozen=True)
class Exercise:
    """`cases` are tuples of arguments, and the first is small enough to work out by hand.

    `extremes` are cases at which a correct formula may overflow, and `steady` says how to avoid
    it. `starter` behaves like the code that a bug hunt starts from. Where many answers are
    right, `summary(function, *case)` reduces them to a value that can be compared.
    """

    name: str
    reference: Function
    solution: str
    hints: Sequence[str]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake] = ()
    extremes: Sequence[Case] = ()
    steady: str = ""
    starter: Function | None = None
    summary: Function | None = None

    @property
    def arguments(self) -> list[str]:
        return self.solution.partition("(")[2].partition(")")[0].split(", ")


@dataclass(frozen=True)
class Question:
    """`options` gives the feedback for each answer, and `right` counts from 0."""

    name: str
    text: str
    options: dict[str, str]
    right: int


@cache
def catalogue(kind: str) -> dict[str, Any]:
    """Every lesson's "EXERCISES" or "QUESTIONS", by name."""
    names = [
        f"{_lessons.__name__}.{found.name}" for found in pkgutil.iter_modules(_lessons.__path__)
    ]
    modules = [importlib.import_module(name) for name in names]
    return {item.name: item for module in modules for item in getattr(module, kind, ())}


def find(kind: str, name: str) -> Any:
    known = catalogue(kind)
    if not isinstance(name, str) or name not in known:
        raise ValueError(
            f"There is no {kind.lower()[:-1]} called {name!r}. "
            f"Give one of these names, in quotes: {', '.join(known)}."
        )
    return known[name]
