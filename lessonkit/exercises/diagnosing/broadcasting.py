"""Notice when a column, (N, 1), meets a flat array, (N,), and numpy quietly makes an N × N."""

from typing import Any

import numpy as np

from lessonkit.course.diagnoses import Diagnoses
from lessonkit.exercises.authoring.exercise import Case, Exercise, Function
from lessonkit.exercises.diagnosing.finding import Finding, WrongAnswer
from lessonkit.exercises.judging.attempt import attempt


def accidental_broadcast(answer: WrongAnswer, diagnoses: Diagnoses) -> Finding | None:
    """Report a call that finished but broadcast on the way, unless the solution does so too."""
    exercise = answer.exercise
    theirs = answer.failure.theirs
    if theirs.error or not broadcasts(exercise, answer.function, theirs.case):
        return None
    if broadcasts(exercise, exercise.function, theirs.case):
        return None
    return Finding("broadcast", broadcast_message(diagnoses))


def broadcast_message(diagnoses: Diagnoses) -> str:
    return (
        "Your code combines a column, shape (N, 1), with a flat array, shape (N,). numpy "
        f"broadcasts that to an N × N matrix, pairing every {diagnoses.item} with every other. "
        "Keep both flat."
    )


def broadcasts(exercise: Exercise, function: Function, case: Case) -> bool:
    """Does the function ever combine a column with a row, entry by entry, on this case?"""
    did_broadcast = False

    class Watched(np.ndarray[Any, Any]):
        """An array that sees each operation on it, and on any array worked out from it."""

        def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
            nonlocal did_broadcast
            if ufunc is not np.matmul and _are_column_and_row({np.shape(each) for each in inputs}):
                did_broadcast = True
            options.pop("out", None)  # a watched array there would bring numpy back here for ever
            plain_inputs = [np.asarray(each) for each in inputs]
            return watched(getattr(ufunc, method)(*plain_inputs, **options))

    def watched(value: Any) -> Any:
        return value.view(Watched) if isinstance(value, np.ndarray) else value

    attempt(exercise, function, tuple(watched(part) for part in case))
    return did_broadcast


def _are_column_and_row(shapes: set[tuple[int, ...]]) -> bool:
    length = max(max(shape, default=0) for shape in shapes)
    column = (length, 1)
    return length > 1 and shapes in ({column, (length,)}, {column, (1, length)})
