"""The numbers of problems that will be marked, which students must not be able to foresee."""

import random
import secrets

import numpy as np

from lessonkit.exercises.authoring.problem import Problem, Worked

_DIGITS_OF_A_SEED = 24
_DRAWS = 1000
_FIRST_UNUSED_SEED = 2**32  # the lessons and the website draw only from seeds below this


def secret_seed(given: int | None) -> int:
    """A new seed that is too large to guess, or else the one given, if it is such a seed."""
    least = 10 ** (_DIGITS_OF_A_SEED - 1)
    if given is None:
        return least + secrets.randbelow(9 * least)
    if not least <= given < 10 * least:
        raise ValueError(
            f"this needs a seed of {_DIGITS_OF_A_SEED} digits, since a short one can be guessed. "
            "Leave out --seed to get new numbers, or copy the whole seed to get the same ones."
        )
    return given


def versions_of(
    problem: Problem, seed: int, count: int, avoiding: frozenset[str] = frozenset()
) -> list[Worked]:
    """Up to `count` versions whose questions all differ. Asking for more only adds to the list.

    A question in `avoiding` is used only if the others run out. The one that is worked in the
    lesson itself is used only if the problem has no other.
    """
    rng = random.Random(seed)
    in_the_lesson = problem.draw()
    fresh: dict[str, Worked] = {}
    familiar: dict[str, Worked] = {}
    for _ in range(_DRAWS):
        worked = problem.draw(_FIRST_UNUSED_SEED + rng.getrandbits(64))
        if worked.question != in_the_lesson.question:
            (familiar if worked.question in avoiding else fresh).setdefault(worked.question, worked)
        if len(fresh) == count:
            break
    return [*fresh.values(), *familiar.values()][:count] or [in_the_lesson]


def decimal(value: float, places: int) -> str:
    """The value to at most so many decimal places, and never with an exponent."""
    return np.format_float_positional(round(value, places) + 0.0, trim="-")  # + 0.0 makes −0 into 0


def slip_as_text(value: float, places: int) -> str:
    """What a slip gives need not be whole, even if the right answer is."""
    return decimal(value, places or 2).replace("-", "−")
