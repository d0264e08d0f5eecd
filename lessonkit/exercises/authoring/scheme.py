"""The mark scheme of a problem, as plain data. `views/scripts/marking.js` applies it."""

from typing import Any

import numpy as np

from lessonkit.exercises.authoring.formula import sample_points, values_of
from lessonkit.exercises.authoring.problem import Worked

_SLIP_LEEWAY = 3  # someone who has made a slip may well have rounded on the way too


def mark_scheme(worked: Worked) -> dict[str, Any]:
    """`known` lists the answers that we have something to say about. The first to fit is used."""
    scheme = {
        "form": worked.form,
        "synonyms": {name: list(others) for name, others in worked.synonyms.items()},
    }
    if worked.form == "written":
        return scheme | {"marks": len(worked.working)}
    return scheme | (_for_numbers(worked) if worked.form == "numbers" else _for_a_formula(worked))


def _for_a_formula(worked: Worked) -> dict[str, Any]:
    """Each formula is given as its values at the `points`."""
    known = [{"status": "right", "explanation": "", "values": worked.values}]
    for explanation, slip in worked.mistakes.items():
        values = values_of(slip, worked.variables)
        known.append({"status": "wrong", "explanation": explanation, "values": values})
    return {"right": worked.values, "points": sample_points(worked.variables), "known": known}


def _for_numbers(worked: Worked) -> dict[str, Any]:
    half_a_last_place = 0.5 * 10.0**-worked.places if worked.places else 0
    tolerance = half_a_last_place + 1e-9
    known = [_entry("right", f"The answer is {worked.answer_as_text}.", worked.values, tolerance)]
    for explanation, values in [*worked.mistakes.items(), *_common_slips(worked)]:
        known.append(_entry("wrong", explanation, values, _SLIP_LEEWAY * tolerance))
    return {
        "right": worked.values,
        "names": worked.names,
        "limit": worked.limit,
        "tolerance": tolerance,
        "known": known,
    }


def _entry(status: str, explanation: str, values: Any, tolerance: float) -> dict[str, Any]:
    numbers = np.array(values, float, ndmin=1).tolist()
    return {"status": status, "explanation": explanation, "values": numbers, "tolerance": tolerance}


def _common_slips(worked: Worked) -> list[tuple[str, Any]]:
    """The slips that any problem can suffer: what to say of each, and the answer that it gives."""
    right = np.array(worked.values)
    close = f"That is close. Round only at the end, and keep {worked.places} decimal places."
    return [
        *((close, np.round(right, places)) for places in range(worked.places, 0, -1)),
        ("The size is right, but the sign is wrong.", -right),
        ("The numbers are right, but in the wrong order.", right[::-1]),
        ("That is 100 times too large. If it is a percentage, end it with %.", 100 * right),
    ]
