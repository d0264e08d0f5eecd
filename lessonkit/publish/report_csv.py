"""The report on a class as a spreadsheet, with a row for each student and every result."""

import csv
import io
from collections import Counter

from lessonkit.publish.report import KINDS, SCORED, Report, in_words, topic_scores, total_score

_FIRST_COLUMNS = ["Student", *(f"{heading} right" for heading in KINDS.values())]
START = ",".join(_FIRST_COLUMNS[:4]).encode("utf-8-sig")  # of every report, of any release


def as_csv(report: Report) -> bytes:
    topics = sorted(topic.name for topic in report.topics())
    headings = list(_FIRST_COLUMNS)
    for heading in SCORED.values():
        headings += [f"{heading} score", f"{heading} out of"]
    headings += [f"{kind} {name}" for kind, name in report.tasks]
    headings += [f"topic {topic}" for topic in topics]

    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow([*headings, "Files counted"])
    for name, work in report.hand_in.work.items():
        right = Counter(record.kind for record in work.values() if record.status == "right")
        row: list[object] = [_kept_as_text(name), *(right[kind] for kind in KINDS)]
        for kind in SCORED:
            row += total_score(work, kind) or ["", ""]
        row += [in_words(work[task]) if task in work else "" for task in report.tasks]
        scores = topic_scores(work)
        row += [str(scores.get(topic, "")) for topic in topics]
        files = "; ".join(str(file) for file in report.hand_in.files[name] if file.work)
        writer.writerow([*row, _kept_as_text(files)])
    return table.getvalue().encode("utf-8-sig", "replace")


def _kept_as_text(text: str) -> str:
    """A spreadsheet would take =1+1 for a formula, and 007 for a number."""
    return f"'{text}" if text and not text[0].isalpha() else text
