"""Errors that are meant for users, and the one way to find a user's own line in a traceback."""

import linecache
import traceback
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple


class PlainError(ValueError):
    """An error whose message says it all. A notebook shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Place(NamedTuple):
    """A line of code that an error passed through, and the call in which it was running."""

    frame: FrameType
    line: int

    @property
    def text(self) -> str:
        return linecache.getline(self.frame.f_code.co_filename, self.line).strip()


def places_in_traceback(
    error: BaseException, is_wanted: Callable[[FrameType], bool]
) -> list[Place]:
    """The lines that the error passed through in the wanted calls, from outermost to innermost."""
    steps = traceback.walk_tb(error.__traceback__)
    return [Place(frame, line) for frame, line in steps if is_wanted(frame)]


def line_in_file(error: BaseException, filename: str) -> int | None:
    """The number of the last line of this file that was involved in the error, if any was."""
    places = places_in_traceback(error, lambda frame: frame.f_code.co_filename == filename)
    if places:
        return places[-1].line
    if isinstance(error, SyntaxError):  # the file never ran, so it is not in the traceback
        return error.lineno
    return None
