"""Put an exception from a student's code into words that a beginner can act on."""

import re

import numpy as np

from lessonkit.errors import places_in_traceback
from lessonkit.exercises.authoring.exercise import Exercise, Finding, Function
from lessonkit.exercises.judging.attempt import Attempt, Endless, broadcasts

BROADCAST = (
    "Your code combines a column, shape (N, 1), with a flat array, shape (N,). numpy broadcasts "
    "that to an N × N matrix, pairing every example with every other. Keep both flat."
)

# What Python or numpy says, and what it usually means. The first match wins.
_ADVICE = {
    "ellipsis": "There is still a blank, `...`, to fill in.",
    "matmul|not aligned": "In `a @ b`, the last dimension of `a` must equal the first dimension "
    "of `b`. {shapes}",
    "could not be broadcast": "`+`, `-`, `*` and `/` work entry by entry, so the shapes must line "
    "up. {shapes}",
    "truth value of an array": "`if`, `and` and `or` need a single True or False. For whole "
    "arrays write `(a == 1) & (b == 1)`, brackets included, or use `np.where`.",
    "only 0-dimensional|length-1": "That needs one number and got an array: use numpy's version.",
    r"bitwise_xor|for \^": "In Python a power is written `**`.",
    "name 'N'": "N has no value until you give it one: it is the number of examples, from `len`.",
    "name '(e|exp|log|ln|mean|sqrt)'": "Use numpy's: `np.exp`, `np.log`, `np.mean`, `np.sqrt`.",
    "NameError": "Check the spelling, and that there is a `*` between things that you multiply.",
    "'Named'": "That argument is a function: call it, as in `f(w)`.",
    "as a data type": "A shape needs its own brackets, as in `np.zeros((3, 2))`.",
    r"stack\(\) takes": "Pass the pieces as one list, in square brackets.",
    "larger sample than": "A class may have fewer examples than you need to draw from it, so "
    "sample with replacement, which allows repeats.",
    "solve1?: Input": "In `solve(A, b)`, `b` needs one entry for each row of `A`. {shapes}",
    "must be square": "Only a square matrix can be solved or inverted, and this one is not.",
    "as an integer|sequence of integers": "That needs a whole number: divide with `//`, not `/`.",
}


def speaks_for_itself(error: BaseException | None) -> bool:
    """Whether our advice on this error says more than an edit that got round it would."""
    return bool(
        re.search("truth value|only 0-dimensional|length-1|larger sample|ellipsis", str(error))
    )


def explain(tried: Attempt, exercise: Exercise, function: Function) -> Finding:
    error, notebook = tried.error, getattr(function, "__globals__", None)
    assert error is not None
    said = f"{type(error).__name__}: {str(error).strip()[:300].rstrip('.')}."
    own = places_in_traceback(error, lambda frame: frame.f_globals is notebook)
    if not own:
        call = f"{exercise.name}({', '.join(exercise.arguments)})"
        return "exception", f"Calling `{call}` raised {said} Keep the `def` line as it was given."
    place = own[0 if isinstance(error, Endless) else -1]
    frame, line, text = place.frame, place.line, place.text
    where = f"line {line} of your code{f', `{text}`,' if text else ''}"
    if isinstance(error, Endless):
        return "endless loop", (
            f"Your function seems to be in an endless loop: we stopped it while {where} was "
            "running again and again. What should end the loop, and does that ever change?"
        )
    if isinstance(error, SystemExit):
        return "exit", f"At {where} you try to stop Python. To leave a function, use `return`."
    advice = next((words for sign, words in _ADVICE.items() if re.search(sign, said)), "")
    if "{shapes}" in advice and broadcasts(exercise, function, tried.case):
        advice = BROADCAST
    values = {name: frame.f_locals.get(name) for name in re.findall(r"\w+", text)}
    shapes = [f"{name} {v.shape}" for name, v in values.items() if isinstance(v, np.ndarray)]
    advice = advice.format(shapes=f"The shapes here are: {', '.join(shapes)}." * bool(shapes))
    said = said.replace("'Named'", "'function'")
    return "exception", f"At {where} Python raised {said} {advice}".strip()


def first_lines(printed: str, count: int) -> str:
    lines = printed.split("\n", count)
    more = ["…\n"] if lines[count:] and lines[count] else lines[count:]
    return "\n".join([*(line[:200] for line in lines[:count]), *more])
