"""Read lines that hold only numbers, more quickly than numpy does by itself.

numpy reads a whole number far more quickly than a decimal. So 12.75 is read as 1275, and divided
by 100. With up to 15 digits both of those are exact as floats, so the result is just what `float`
would give.
"""

import numpy as np

from lessonkit.tables.dataset import Array

_LINES_AT_ONCE = 2000  # few enough to stay in the processor's cache
_MOST_DIGITS = 15
_POWERS_OF_TEN = np.array([10**places for places in range(_MOST_DIGITS + 1)], float)


def read_numbers(lines: list[str], separator: str) -> Array:
    """A row of numbers for each line. It raises a `ValueError` if any cell is not a number."""
    starts = range(0, len(lines), _LINES_AT_ONCE)
    blocks = [_read_block(lines[start : start + _LINES_AT_ONCE], separator) for start in starts]
    return np.concatenate(blocks)


def _read_block(lines: list[str], separator: str) -> Array:
    has_exponent = np.array(["e" in line for line in lines])
    decimals = _read_short_decimals([line for line in lines if "e" not in line], separator)
    if decimals is None:
        return _read_in_the_usual_way(lines, separator)
    values = np.empty((len(lines), decimals.shape[1]))
    values[~has_exponent] = decimals
    if has_exponent.any():
        others = [line for line in lines if "e" in line]
        values[has_exponent] = _read_in_the_usual_way(others, separator)
    return values


def _read_in_the_usual_way(lines: list[str], separator: str) -> Array:
    return np.loadtxt(lines, comments=None, delimiter=separator, ndmin=2)


def _read_short_decimals(lines: list[str], separator: str) -> Array | None:
    """The lines' numbers, or None unless all are short and simple, such as 12, 0.5 or -3.25."""
    content = (separator.join(lines) + separator).encode()
    other_characters = content.translate(None, f"0123456789.-{separator}".encode())
    if not lines or other_characters or b".-" in content:
        return None
    characters = np.frombuffer(content, np.uint8)
    marks = np.flatnonzero((characters == ord(separator)) | (characters == ord(".")))
    is_point = characters[marks] == ord(".")
    ends = marks[~is_point]
    has_two_points = (is_point[1:] & is_point[:-1]).any()
    if has_two_points or np.diff(ends, prepend=-1).max() > _MOST_DIGITS + 1:
        return None

    # A cell's decimal places lie between its end and the mark before, if that mark is a point.
    places = ((np.diff(marks, prepend=0) - 1) * np.roll(is_point, 1))[~is_point]
    without_points = content.translate(None, b".").decode()[:-1]
    digits = np.loadtxt([without_points], np.int64, comments=None, delimiter=separator)
    return (digits / _POWERS_OF_TEN[places]).reshape(len(lines), -1)
