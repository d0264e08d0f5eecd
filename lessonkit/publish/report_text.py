"""The report on a class, as tables for a terminal."""

from lessonkit.publish.report import KINDS, SCORED, SELF_MARKED, Report
from lessonkit.publish.submissions.gather import listing
from lessonkit.publish.submissions.owners import printable

_WIDEST_COLUMN = 60  # so that one very long name does not pad out every row


def as_text(report: Report) -> str:
    sections = [
        "Right / tried: each lesson's exercises, then totals. A dash is nothing handed in.",
        _aligned(report.progress()),
    ]
    for kind, heading in KINDS.items():
        if hardest := report.hardest(kind):
            headings = ["Wrong", "Mended", "Right", "Not tried", "Commonest mistakes"]
            rows = [[name, *map(str, counts), mistakes] for name, counts, mistakes in hardest]
            sections.append(_aligned([[f"Hardest {heading.lower()}", *headings], *rows]))
    for kind, heading in SCORED.items():
        if missed := report.most_missed(kind):
            rows = [[name, str(count)] for name, count in missed]
            sections.append(_aligned([[f"Most missed in {heading.lower()}", "Students"], *rows]))
    if topics := report.topics():
        rows = [
            [each.name, f"{each.share:.0%}", str(each.score), str(each.students)] for each in topics
        ]
        table = _aligned([["Mock exams by topic", "Share", "Marks", "Students"], *rows])
        sections.append(f"{table}\n{SELF_MARKED}")
    if not_counted := report.hand_in.not_counted:
        sections.append(f"These were not counted.{listing(not_counted)}")
    sections.append("\n".join(map(printable, report.summary())))
    return "\n\n".join(sections)


def _aligned(rows: list[list[str]]) -> str:
    """The rows as lines of text, with their columns lined up."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*rows)]
    padded = [[cell.ljust(width) for cell, width in zip(row, widths)] for row in rows]
    return "\n".join("  ".join(row).rstrip() for row in padded)
