"""Put an exception from a student's code into words that a beginner can act on."""

import re

import numpy as np

from lessonkit.course.diagnoses import Advice, Diagnoses
from lessonkit.errors import Place, places_in_traceback
from lessonkit.exercises.diagnosing.broadcasting import broadcast_message, broadcasts
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.judging.attempt import Endless
from lessonkit.exercises.judging.example import text_of

_MOST_CHARACTERS = 300  # of an exception's text

# The first advice that matches is given. These come before the course's own, since a blank or a
# misused operator has to be mended whatever else the exception mentions.
_FIRST_ADVICE = [
    Advice(
        "are valid indices",
        "An index must be a whole number, a slice, or an array of whole numbers or Booleans.",
    ),
    # The text of that last error has "ellipsis (`...`)" in its list of valid indices.
    Advice(r"ellipsis(?! \()", "There is still a blank, `...`, to fill in.", is_conclusive=True),
    Advice(
        "matmul|not aligned",
        "In `a @ b`, the last dimension of `a` must equal the first dimension of `b`.",
        is_about_shapes=True,
    ),
    Advice(
        "could not be broadcast",
        "`+`, `-`, `*` and `/` work entry by entry, so the shapes must line up.",
        is_about_shapes=True,
    ),
    Advice(
        "truth value of an array",
        "`if`, `and` and `or` need a single True or False. For whole arrays write "
        "`(a == 1) & (b == 1)`, brackets included, or use `np.where`.",
        is_conclusive=True,
    ),
    # Of an empty array, say. numpy's own text then says what to do.
    Advice("truth value", "", is_conclusive=True),
    Advice(
        "only 0-dimensional|length-1",
        "That needs one number and got an array: use numpy's version.",
        is_conclusive=True,
    ),
    Advice(r"bitwise_xor|for \^", "In Python a power is written `**`."),
]
# These come after the course's own, which may have something more particular to say.
_LAST_ADVICE = [
    Advice(
        "name '(e|exp|log|ln|mean|sqrt)'", "Use numpy's: `np.exp`, `np.log`, `np.mean`, `np.sqrt`."
    ),
    Advice(
        "NameError", "Check the spelling, and that there is a `*` between things that you multiply."
    ),
    Advice("as a data type", "A shape needs its own brackets, as in `np.zeros((3, 2))`."),
    Advice(
        "same number of dimensions",
        "A flat array, shape (N,), can't be joined to a matrix until it is a column, shape (N, 1).",
    ),
    Advice(
        "except for the concatenation axis",
        "Arrays side by side need equally many rows, and one above another, equally many columns.",
        is_about_shapes=True,
    ),
    Advice(r"stack\(\) takes", "Pass the pieces as one list, in square brackets."),
    Advice(
        "solve1?: Input",
        "In `solve(A, b)`, `b` needs one entry for each row of `A`.",
        is_about_shapes=True,
    ),
    Advice(
        "Singular matrix",
        "That matrix has no inverse. If it is a product with a transpose, check which side the "
        "transpose goes on.",
    ),
    Advice(
        "must be square", "Only a square matrix can be solved or inverted, and this one is not."
    ),
    Advice(
        "as an integer|sequence of integers",
        "That needs a whole number: divide with `//`, not `/`.",
    ),
]


def never_finished(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Explain an endless loop, or an attempt to stop Python."""
    error = answer.failure.theirs.error
    return _explain(error, answer, diagnoses) if isinstance(error, Endless | SystemExit) else None


def conclusive_error(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Explain an exception, if our advice says more than an edit that got round it would."""
    error = answer.failure.theirs.error
    if error and any(advice.is_conclusive for advice in _advice_on(error, diagnoses)):
        return _explain(error, answer, diagnoses)
    return None


def any_error(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Explain an exception, whether or not we have advice on it."""
    error = answer.failure.theirs.error
    return _explain(error, answer, diagnoses) if error else None


def _explain(error: BaseException, answer: WrongAnswer, diagnoses: Diagnoses) -> Finding:
    """Say where in the student's code the error happened, and what it usually means."""
    notebook = getattr(answer.function, "__globals__", None)
    places = places_in_traceback(error, lambda frame: frame.f_globals is notebook)
    if not places:  # their code never started, so it can't take the exercise's arguments
        call = f"{answer.exercise.name}({', '.join(answer.exercise.arguments)})"
        return Finding(
            "exception",
            f"Calling `{call}` raised {_quoted(error)} Keep the `def` line as it was given.",
        )
    if isinstance(error, Endless):
        return Finding(
            "endless loop",
            f"Your function seems to be in an endless loop: we stopped it while "
            f"{_where(places[0])} was running again and again. What should end the loop, and does "
            "that ever change?",
        )
    place = places[-1]
    if isinstance(error, SystemExit):
        return Finding(
            "exit", f"At {_where(place)} you try to stop Python. To leave a function, use `return`."
        )

    quoted = _quoted(error)
    for type_name, plain_name in diagnoses.type_names.items():
        quoted = quoted.replace(f"'{type_name}'", f"'{plain_name}'")
    what_to_do = _what_to_do(error, place, answer, diagnoses)
    return Finding("exception", f"At {_where(place)} Python raised {quoted} {what_to_do}".strip())


def _what_to_do(
    error: BaseException, place: Place, answer: WrongAnswer, diagnoses: Diagnoses
) -> str:
    """Our advice on this error, or "" if we have none."""
    matching = _advice_on(error, diagnoses)
    if not matching:
        return ""
    advice = matching[0]
    if not advice.is_about_shapes:
        return advice.message
    if broadcasts(answer.exercise, answer.function, answer.failure.theirs.case):
        return broadcast_message(diagnoses)  # which is how the shapes came to be wrong
    if shapes := _shapes_at(place):
        return f"{advice.message} The shapes here are: {', '.join(shapes)}."
    return advice.message


def _advice_on(error: BaseException, diagnoses: Diagnoses) -> list[Advice]:
    all_advice = [*_FIRST_ADVICE, *diagnoses.advice, *_LAST_ADVICE]
    quoted = _quoted(error)
    return [advice for advice in all_advice if re.search(advice.pattern, quoted)]


def _shapes_at(place: Place) -> list[str]:
    """Each array that the line names, with its shape, as in "X (3, 2)"."""
    values = {name: place.frame.f_locals.get(name) for name in re.findall(r"\w+", place.text)}
    return [
        f"{name} {value.shape}" for name, value in values.items() if isinstance(value, np.ndarray)
    ]


def _quoted(error: BaseException) -> str:
    """The error's type and the start of its text, ending in one full stop."""
    text = text_of(error, str).strip()[:_MOST_CHARACTERS].rstrip(".")
    return f"{type(error).__name__}: {text}."


def _where(place: Place) -> str:
    if place.text:
        return f"line {place.line} of your code, `{place.text}`,"
    return f"line {place.line} of your code"
