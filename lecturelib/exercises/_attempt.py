"""Run a student's function on one input, and keep everything that happened."""

import contextlib
import copy
import io
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._content import Case, Exercise, Function


@dataclass
class Attempt:
    case: Case
    value: Any = None
    error: Exception | None = None
    changed: str | None = None  # the name of an argument that the function overwrote
    overflowed: bool = False

    @property
    def numbers(self) -> Any:
        """The value as a float array, or None if it isn't numbers."""
        return as_numbers(self.value)


def attempt(exercise: Exercise, function: Function, case: Case, quiet: bool = True) -> Attempt:
    result, given = Attempt(case), copy.deepcopy(case)
    silence = contextlib.redirect_stdout(io.StringIO()) if quiet else contextlib.nullcontext()
    with warnings.catch_warnings(record=True) as caught, silence:
        warnings.simplefilter("always")
        try:
            summary = exercise.summary
            result.value = summary(function, *given) if summary else function(*given)
        except Exception as error:
            result.error = error
    result.overflowed = any("overflow" in str(warning.message) for warning in caught)
    for name, before, after in zip(exercise.arguments, case, given):
        if isinstance(before, np.ndarray) and not np.array_equal(before, after):
            result.changed = name
    return result


def as_numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except ValueError:  # rows of different lengths
        return None


def same(got: Any, wanted: Any) -> bool:
    """Equal in shape and, to rounding, in value. One number may come wrapped in a list."""
    if got is None or wanted is None:
        return False
    if got.shape != wanted.shape and not (got.size == 1 and wanted.ndim == 0):
        return False
    return bool(np.allclose(got, wanted, rtol=1e-6, atol=1e-9, equal_nan=True))


def broadcasts(function: Function, case: Case) -> bool:
    """Does the function ever combine a column (N, 1) with a row (N,), making N × N?"""
    seen = []

    class Watched(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
            shapes = {np.shape(part) for part in inputs}
            if ufunc is not np.matmul and len(shapes) == 2:
                n = max(max(shape, default=0) for shape in shapes)
                seen.append(shapes in ({(n, 1), (n,)}, {(n, 1), (1, n)}))
            options.pop("out", None)
            result = getattr(ufunc, method)(*map(np.asarray, inputs), **options)
            return result.view(Watched) if isinstance(result, np.ndarray) else result

    watched = [
        part.view(Watched) if isinstance(part, np.ndarray) else part for part in copy.deepcopy(case)
    ]
    with (
        contextlib.suppress(Exception),
        contextlib.redirect_stdout(io.StringIO()),
        np.errstate(all="ignore"),
    ):
        function(*watched)
    return any(seen)
