"""Ask about numbers such as −999, which are often typed in place of a missing value."""

import numpy as np

from lessonkit.tables.dataset import Array
from lessonkit.tables.questions import Answer, QuestionError
from lessonkit.tables.table import Column, Table, ValuesByColumn, as_list, values_for
from lessonkit.tables.text import first_few

_NINES = [10**digits - 1 for digits in range(2, 10)]  # 99, 999 and so on
_LARGE_CODES = [*_NINES, 99.9, 99.99, 999.9, 999.99, 9999.9, 998, 9998, 777, 7777, 888, 8888]
_CODES = [*_LARGE_CODES, *(-code for code in _LARGE_CODES), -9, -1]

# How far a code must be from the rest of its column, in multiples of the range of the rest.
_FAR = 2
_FAR_IF_ALONE = 8  # for one large value, which may be a mere outlier
_FAR_IN_A_TAIL = 30  # for one large value in a column that already has a long tail
_LEAST_DISTANCE = 5  # −1 is a plausible neighbour for small numbers, however close they lie


def ask_about_codes(table: Table, columns: list[Column]) -> None:
    """Raise a `QuestionError` for the first code in these columns that has not been settled."""
    columns_with: dict[float, list[Column]] = {}
    for column in columns:
        if column.numbers is None:
            continue
        values = column.numbers[~column.missing & ~np.isnan(column.numbers)]
        for code in _outlying_codes(values):
            if code not in values_for(table.keep_values, column.name):
                columns_with.setdefault(code, []).append(column)
    if columns_with:
        code = min(columns_with)
        raise _question(table, code, columns_with[code])


def _outlying_codes(values: Array) -> list[float]:
    """Those of the usual codes that are among these values, and lie far outside all the rest."""
    if len(values) == 0 or (values.min() not in _CODES and values.max() not in _CODES):
        return []
    rest = values[~np.isin(values, _CODES)]
    if len(rest) == 0 or np.ptp(rest) == 0:
        return []
    counts = {code: int(np.sum(values == code)) for code in _CODES}
    return [code for code, count in counts.items() if count and _is_far(code, count, rest)]


def _is_far(code: float, count: int, rest: Array) -> bool:
    """Is a code that occurs `count` times implausible beside the rest of its column?"""
    if -code in _LARGE_CODES and rest.min() >= 0:
        return True
    distance = max(rest.min() - code, code - rest.max())
    far = _FAR
    if count == 1 and code in _LARGE_CODES:
        middle = np.median(rest)
        has_long_tail = rest.max() - middle > 5 * (middle - rest.min()) > 0
        far = _FAR_IN_A_TAIL if has_long_tail else _FAR_IF_ALONE
    return bool(distance > max(far * np.ptp(rest), _LEAST_DISTANCE))


def _question(table: Table, code: float, columns: list[Column]) -> QuestionError:
    return QuestionError(
        f"Is {code} a code for a missing value? It lies far outside the other values.",
        evidence=[_describe(table, code, column) for column in columns],
        answers=[
            Answer(
                "Treat it as missing", "missing_codes", _add(table.missing_codes, code, columns)
            ),
            Answer("Keep it as a number", "keep_values", _add(table.keep_values, code, columns)),
        ],
    )


def _describe(table: Table, code: float, column: Column) -> str:
    assert column.numbers is not None
    rows = table.row_numbers[column.numbers == code].tolist()
    rest = column.numbers[~column.missing & (column.numbers != code)]
    return (
        f"{column.name!r} has {code} in row {first_few(rows)}. Its other values run from "
        f"{np.nanmin(rest):g} to {np.nanmax(rest):g}."
    )


def _add(option: ValuesByColumn | None, code: float, columns: list[Column]) -> ValuesByColumn:
    """A copy of the option, with this code added for each of these columns."""
    extended = {name: as_list(values) for name, values in (option or {}).items()}
    for column in columns:
        extended.setdefault(column.name, []).append(code)
    return extended
