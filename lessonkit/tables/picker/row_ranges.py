"""Lists of rows as a student types them, such as "5, 12-14"."""

import re
from collections.abc import Iterable

from lessonkit.tables.limits import MOST_CELLS

_RANGE = re.compile(r"(?P<first>\d{1,9})(-(?P<last>\d{1,9}))?")


def parse_ranges(text: str) -> list[int]:
    """The numbers of the rows that the text lists, in order."""
    rows: set[int] = set()
    with_bare_hyphens = re.sub(r"\s*[-–]\s*", "-", text)
    for part in re.findall(r"[^,;\s]+", with_bare_hyphens):
        listed = range(0)
        if match := _RANGE.fullmatch(part):
            listed = range(int(match["first"]), int(match["last"] or match["first"]) + 1)
        if not 0 < len(listed) <= MOST_CELLS:
            raise ValueError(
                f"{part!r} is not a row or a range of rows. Under Rows to leave out, type their "
                "numbers like this: 5, 12-14."
            )
        rows.update(listed)
    return sorted(rows)


def write_ranges(rows: Iterable[int]) -> str:
    """The text that lists these rows, with a range for each run of them."""
    runs: list[list[int]] = []
    for row in sorted(set(rows)):
        if runs and row == runs[-1][-1] + 1:
            runs[-1].append(row)
        else:
            runs.append([row])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
