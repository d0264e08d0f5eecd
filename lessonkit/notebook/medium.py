"""Where the lesson is being shown: in a notebook, unless a talk or the site's builder says not."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Medium:
    # If there is one, it is handed each demo, task and picker, and nothing is shown as a widget.
    publisher: Callable[[object], None] | None = None
    # Whether a demo can run a student's answer. If not, its caption must not ask for one.
    has_exercises: bool = True


_current = Medium()


def current() -> Medium:
    return _current


def use(medium: Medium) -> None:
    """Call this in the kernel, before the lesson's first cell."""
    global _current
    _current = medium
