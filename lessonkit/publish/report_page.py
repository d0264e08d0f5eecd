"""The report on a class as one page of HTML, which has no script and needs no other file."""

from pathlib import Path

from lessonkit.course.notebook_file import STORAGE_NAME
from lessonkit.publish.report import KINDS, SCORED, SELF_MARKED, Report

_START = (
    f'<!doctype html>\n<html lang="en-GB">\n<meta name="generator" content="{STORAGE_NAME} report">'
)
START = _START.encode()
_HARDEST_SHOWN = 5  # of each kind


def as_page(report: Report, title: str) -> bytes:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html.j2").render(
        title=title,
        report=report,
        hardest={heading: report.hardest(kind)[:_HARDEST_SHOWN] for kind, heading in KINDS.items()},
        missed={heading: report.most_missed(kind) for kind, heading in SCORED.items()},
        self_marked=SELF_MARKED,
    )
    return f"{_START}\n{page}".encode("utf-8", "replace")
