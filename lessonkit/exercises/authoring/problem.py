"""A problem to do by hand, whose numbers are drawn at random."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import combinations
from numbers import Real
from typing import Any, Literal

import numpy as np

from lessonkit.exercises.authoring.exercise import AuthorError, Function, require
from lessonkit.exercises.authoring.formula import Variables, values_of
from lessonkit.exercises.authoring.question import Section, require_a_section

_MOST_DRAWS = 2000
_MOST_VERSIONS = 60
_SEEDS_TO_TRY = 300


@dataclass(frozen=True)
class Worked:
    """A problem with its numbers in. `question` and each step of `working` are Markdown.

    `answer` is a number, or a dict of several by their names. `mistakes` maps what to say of a
    known slip to the number, or the list of them, that it gives. `places` is the number of decimal
    places wanted, and 0 means that the answer is whole.

    A student may label the parts, in any order. `synonyms` lists, by a part's name, other things
    that they might call it. `limit` is for a question that asks "above what?", "below what?" or
    "between what?", whose answer they may also write with > or <.

    If the answer is a formula, then `answer` and each of `mistakes` is a function of some of the
    `variables`, and `synonyms` lists other spellings of those. If it is to be written in words,
    `answer` is None, and each step of `working` is a point of the mark scheme, worth one mark.
    """

    question: str
    _: KW_ONLY
    answer: float | Mapping[str, float] | Function | None
    working: Sequence[str]
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    places: int = 2
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    limit: Literal["above", "below", "between"] | None = None
    variables: Variables = field(default_factory=dict)

    def __post_init__(self) -> None:
        require(not isinstance(self.working, str), "working must be a list of steps, even of one.")
        if self.form == "numbers":
            self._check_numbers()
        elif self.form == "formula":
            self._check_formula()
        else:
            require(self.working, "A written answer needs the points of a mark scheme, in working.")
            require(not self.mistakes, "A written answer is not read, so it can have no mistakes.")
        for name, others in self.synonyms.items():
            is_known = name in self.names or name in self.variables
            require(is_known, f"synonyms has {name!r}, which is not a part of the answer.")
            require(not isinstance(others, str), "Give each part a list of synonyms, even of one.")

    def _check_formula(self) -> None:
        require(self.variables, 'A formula needs variables, such as {"x": (-2, 2)}.')
        right = self.values
        for message, slip in self.mistakes.items():
            require(
                callable(slip), f"The mistake {message!r} must be a function, as the answer is."
            )
            is_wrong = not np.allclose(values_of(slip, self.variables), right)
            require(is_wrong, f"The mistake {message!r} is equivalent to the right answer.")

    def _check_numbers(self) -> None:
        require(
            isinstance(self.answer, Mapping | Real),
            "Give several answers as a dict, by name, and a formula as a function.",
        )
        is_whole = all(value % 1 == 0 for value in self.values)
        require(self.places or is_whole, "With places=0, answers are whole.")
        known_limits = (None, "above", "below", "between")
        require(self.limit in known_limits, 'limit must be "above", "below" or "between".')
        count = len(self.values)
        for message, values in self.mistakes.items():
            require(np.size(values) == count, f"The mistake {message!r} needs {count} number(s).")

    @property
    def form(self) -> Literal["numbers", "formula", "written"]:
        if self.answer is None:
            return "written"
        return "formula" if callable(self.answer) else "numbers"

    @property
    def names(self) -> list[str]:
        """The names of the answer's parts. There are none if it is a single number."""
        return list(self.answer) if isinstance(self.answer, Mapping) else []

    @property
    def values(self) -> list[float]:
        """The right answer, with a number for each part, or a formula's value at each point."""
        if self.answer is None:
            return []
        if callable(self.answer):
            return values_of(self.answer, self.variables)
        values = self.answer.values() if isinstance(self.answer, Mapping) else [self.answer]
        return [float(value) for value in values]

    @property
    def question_with_instructions(self) -> str:
        """The question, followed by the form that its answer should take."""
        to_places = f"to {self.places} decimal {'place' if self.places == 1 else 'places'}"
        if self.form == "written":
            instructions = f"Write your answer here or on paper. Marks: {len(self.working)}."
        elif self.form == "formula":
            letters = ", ".join(f"`{name}`" for name in self.variables)
            instructions = f"Type a formula, with ^ for a power. You may use {letters}."
        elif self.names:
            form = to_places if self.places else "as whole numbers"
            instructions = f"Give these in order, {form}: {', '.join(self.names)}."
        else:
            instructions = f"Give your answer {to_places if self.places else 'exactly'}."
        return f"{self.question}\n\n*{instructions}*"

    @property
    def working_with_answer(self) -> str:
        steps = [f"{number}. {step}" for number, step in enumerate(self.working, 1)]
        if self.form == "numbers":
            return "\n".join([*steps, "", f"**Answer:** {self.answer_as_text}."])
        return "\n".join(steps) if len(steps) > 1 else "".join(self.working)

    @property
    def answer_as_text(self) -> str:
        texts = [_rounded(value, self.places) for value in self.values]
        if not self.names:
            return ", ".join(texts)
        return ", ".join(f"{name} = {text}" for name, text in zip(self.names, texts))


@dataclass(frozen=True)
class Problem:
    """`function(rng)` gives the problem its name.

    It takes a `random.Random`, draws some numbers, and returns them as a `Worked`. It may return
    None if the numbers would be unkind, and is then called again. `taught_in` is the section that
    a student should read again.
    """

    function: Callable[[random.Random], Worked | None]
    _: KW_ONLY
    taught_in: Section | None = None

    def __post_init__(self) -> None:
        require_a_section(self.taught_in)
        named = getattr(self.function, "__name__", "").isidentifier()
        require(named, "A Problem is made from a function, written with def.")

    @property
    def name(self) -> str:
        return self.function.__name__

    def draw(self, seed: int = 0) -> Worked:
        """The same seed gives the same numbers, and with them no two slips give one answer."""
        rng = random.Random(f"{self.name} {seed}")
        for _ in range(_MOST_DRAWS):
            worked = self.function(rng)
            require(isinstance(worked, Worked | None), f"{self.name} must return a Worked.")
            if worked and (worked.form != "numbers" or _tells_slips_apart(worked)):
                return worked
        raise AuthorError(
            f"{self.name} never draws numbers at which its answer and mistakes all differ."
        )

    @cached_property
    def seeds(self) -> list[int]:
        """The first seeds that each give a different question.

        A notebook and the website both keep to these, so that work can move from one to the other.
        """
        by_question: dict[str, int] = {}
        for seed in range(_SEEDS_TO_TRY):
            by_question.setdefault(self.draw(seed).question, seed)
            if len(by_question) == _MOST_VERSIONS:
                break
        return list(by_question.values())


def _tells_slips_apart(worked: Worked) -> bool:
    """Are the right answer and those of the listed slips all further apart than rounding allows?"""
    answers = [np.array(worked.values), *map(np.atleast_1d, worked.mistakes.values())]
    if not np.isfinite(answers).all():
        return False
    least_gap = 3.5 * 10.0**-worked.places if worked.places else 0.5
    return all(np.abs(one - other).max() > least_gap for one, other in combinations(answers, 2))


def _rounded(value: float, places: int) -> str:
    """The value to so many decimal places, or to fewer if those give it exactly."""
    nudged = value * (1 + 1e-12)  # so that a half goes up, as it does by hand
    rounded = round(nudged, places) + 0.0  # adding 0.0 turns −0 into 0
    is_exact = math.isclose(rounded, value, rel_tol=0, abs_tol=1e-9)
    text = f"{rounded:.12g}" if is_exact else f"{rounded:.{places}f}"
    return text.replace("-", "−")
