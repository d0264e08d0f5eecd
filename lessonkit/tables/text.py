"""Compare names and labels, and word messages."""

import unicodedata
from collections.abc import Callable, Sequence

SAVE_IT_AGAIN = "Save the table from a spreadsheet as CSV UTF-8 or .xlsx."

_MOST_LISTED = 6


def normalise(text: object) -> str:
    """The form in which names and labels are compared, which ignores spacing and letter case."""
    return unicodedata.normalize("NFC", single_spaced(str(text))).casefold()


def single_spaced(text: str) -> str:
    """The text with one ordinary space between words, and none at either end."""
    return " ".join(text.split())


def first_few(things: Sequence[object], write: Callable[[object], str] = repr) -> str:
    """The first few things with commas between them, and an ellipsis if there are more."""
    written = [write(thing) for thing in things[:_MOST_LISTED]]
    if len(things) > _MOST_LISTED:
        written.append("…")
    return ", ".join(written)
