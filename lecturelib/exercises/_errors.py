"""Put an exception from a student's code into words that a beginner can act on."""

import linecache
import re
import traceback

import numpy as np

from ._attempt import broadcasts
from ._content import Case, Exercise, Function

BROADCAST = (
    "Your code combines a column, shape (N, 1), with a flat array, shape (N,). numpy broadcasts "
    "that to an N × N table, pairing every example with every other. Keep both flat."
)

# What Python or numpy says, and what it usually means. The first match wins.
_ADVICE = {
    "ellipsis": "There is still a blank, `...`, to fill in.",
    "matmul|not aligned": "In `a @ b`, the last size of `a` must equal the first size of `b`. "
    "Check the order, and whether a `.T` or the column of ones is missing. {shapes}",
    "could not be broadcast": "`+`, `-`, `*` and `/` work entry by entry, so the shapes must line "
    "up. Did you mean `@`, or is `keepdims=True` missing? {shapes}",
    "truth value of an array": "`if`, `and` and `or` need a single True or False. For whole "
    "arrays write `(a == 1) & (b == 1)`, brackets included, or use `np.where`.",
    "0-dimensional|length-1": "That needs one number and got an array: use numpy's version.",
    r"bitwise_xor|for \^": "In Python a power is written `**`.",
    "name 'N'": "N has no value until you give it one: it is the number of rows, from `len`.",
    "name '(e|exp|log|ln|mean|sqrt)'": "Use numpy's: `np.exp`, `np.log`, `np.mean`, `np.sqrt`.",
    "NameError": "Check the spelling, and that there is a `*` between things that you multiply.",
    "'Named'": "That argument is a function: call it, as in `f(w)`.",
    "as a data type": "A shape needs its own brackets, as in `np.zeros((3, 2))`.",
    r"stack\(\) takes": "Pass the pieces as one list, in square brackets.",
    "as an integer|sequence of integers": "That needs a whole number: divide with `//`, not `/`.",
}


def explain(error: Exception, exercise: Exercise, function: Function, case: Case) -> str:
    said = f"{type(error).__name__}: {str(error).strip()[:300].rstrip('.')}."
    own = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is getattr(function, "__globals__", None)
    ]
    if not own:
        call = f"{exercise.name}({', '.join(exercise.arguments)})"
        return f"Calling `{call}` raised {said} Keep the `def` line as it was given."
    code, line = own[-1]
    text = linecache.getline(code.co_filename, line).strip()
    advice = next((words for sign, words in _ADVICE.items() if re.search(sign, said)), "")
    if broadcasts(function, case):
        advice = BROADCAST
    shapes = [
        f"{name} {np.shape(part)}" for name, part in zip(exercise.arguments, case) if np.ndim(part)
    ]
    advice = advice.format(shapes=f"The shapes here are: {', '.join(shapes)}.")
    said = said.replace("'Named'", "'function'")
    return (
        f"Line {line} of your cell{f', `{text}`,' if text else ''} raised {said} {advice}".strip()
    )
