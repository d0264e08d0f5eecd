"""Leave out the rows that certainly sum up other rows, and ask about those that only may.

summary_labels.py finds such rows by their words, and summary_values.py by their numbers. There, a
row is known by its index among the rows of data. A student knows it by its number in the file.
"""

from numbers import Integral

import numpy as np

from lessonkit.tables.grid import Grid
from lessonkit.tables.questions import Answer, QuestionError
from lessonkit.tables.summary_labels import find_by_label
from lessonkit.tables.summary_values import Findings, find_by_value
from lessonkit.tables.table import Column, Mask, Table, as_list
from lessonkit.tables.text import first_few

_ROWS_IN_A_FOOTER = 8
_LETTERS_SHOWN = 100


def rows_to_leave_out(table: Table, rows: Grid) -> list[int]:
    """The numbers of the summaries and of the rows that the student named. Each gets a note.

    This also sets `table.summary_rows`, and `table.doubtful_rows` for `ask_about_rows`.
    """
    by_hand = _checked_rows(table, "leave_out_rows", table.leave_out_rows)
    kept = _checked_rows(table, "keep_rows", table.keep_rows)
    found = _find_summaries(table.columns)
    table.summary_rows = table.row_numbers[sorted(found.certain)].tolist()

    summaries = []
    if not table.keep_totals:
        settled = {*by_hand, *kept}
        summaries = [number for number in table.summary_rows if number not in settled]
        doubtful = table.row_numbers[sorted(found.doubtful)].tolist()
        table.doubtful_rows = {number: rows[number] for number in doubtful if number not in settled}

    if summaries:
        table.notes.append(
            f"Left out {len(summaries):,} of {len(rows):,} rows as summaries or their notes: "
            f"row {_name_rows(rows, summaries)}. To keep them, pass keep_totals=True."
        )
    if by_hand:
        table.notes.append(
            f"Left out {len(by_hand):,} of {len(rows):,} rows as you asked: "
            f"row {_name_rows(rows, by_hand)}."
        )
    return [*summaries, *by_hand]


def ask_about_rows(table: Table) -> None:
    """Raise a `QuestionError` if any row may be a summary, and the student has not yet said."""
    doubtful = table.doubtful_rows
    if not doubtful:
        return
    if len(doubtful) == 1:
        text = "Is this row an example? It looks like a total, a mean or another summary."
        them = "it"
    else:
        text = "Are these rows examples? They look like totals, means or other summaries."
        them = "them"
    left_out = sorted({*map(int, as_list(table.leave_out_rows)), *doubtful})
    kept = sorted({*map(int, as_list(table.keep_rows)), *doubtful})
    raise QuestionError(
        text,
        evidence=[
            f"Row {number}: {' | '.join(cells)[:_LETTERS_SHOWN]}"
            for number, cells in doubtful.items()
        ],
        answers=[
            Answer(f"Leave {them} out", "leave_out_rows", left_out),
            Answer(f"Keep {them}", "keep_rows", kept),
        ],
    )


def _checked_rows(table: Table, option: str, given: object) -> list[int]:
    """The rows of data that an option names. It may also name the empty rows between them."""
    numbers = as_list(given)
    first = table.row_numbers[0]
    last = table.row_numbers[-1]
    for number in numbers:
        if not isinstance(number, Integral) or not first <= int(number) <= last:
            raise ValueError(
                f"There is no row {number!r} for {option}=. Numbered as in a spreadsheet, the "
                f"data runs from row {first} to row {last}."
            )
    return table.row_numbers[np.isin(table.row_numbers, numbers)].tolist()


def _name_rows(rows: Grid, numbers: list[int]) -> str:
    """The first few of these rows, each with its number and the start of its first filled cell."""
    names = [f"{number} ({next(filter(None, rows[number]))[:30]})" for number in numbers]
    return first_few(names, str)


def _find_summaries(columns: list[Column]) -> Findings:
    numbers = [
        column.numbers for column in columns if column.numbers is not None and not column.why_unused
    ]
    values = np.array(numbers).reshape(len(numbers), len(columns[0].missing)).T
    # In a table with no numbers at all, a row without any is an example like the rest.
    is_note: Mask = np.logical_and(np.isnan(values).all(axis=1), bool(numbers))

    by_label = find_by_label(columns, values, is_note)
    is_candidate = ~is_note
    is_candidate[list(by_label.certain)] = False
    by_value = find_by_value(values, np.flatnonzero(is_candidate))

    certain = by_label.certain | by_value.certain
    footer = _rest_of_the_footer(certain, is_note)
    certain |= footer.certain
    return Findings(certain, (by_label.doubtful | by_value.doubtful | footer.doubtful) - certain)


def _rest_of_the_footer(summaries: set[int], is_note: Mask) -> Findings:
    """The last few rows, if they lie beneath the table's first summary.

    One with no numbers is a note, such as a source. Any other may be a statistic that we don't
    know, or an example that was added late.
    """
    row_count = len(is_note)
    first = min(summaries, default=0)
    if first < max(row_count - _ROWS_IN_A_FOOTER, row_count / 2):
        return Findings(set(), set())
    beneath = set(range(first, row_count))
    notes = {row for row in beneath if is_note[row]}
    return Findings(certain=notes, doubtful=beneath - notes)
