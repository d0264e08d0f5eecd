"""A table of results whose columns stay lined up when the window is narrow."""

from collections.abc import Iterable, Sequence
from html import escape

from IPython.display import display


class _Table:
    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row) for row in self.rows)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(cell)}</th>" for cell in self.rows[0])
        rows = ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self.rows[1:]]
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return (
            '<table class="mathjax_ignore" style="margin-left:0;font-size:inherit">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Show these rows under these headings. Each cell is shown as text, as `print` would."""
    cells = [[str(cell) for cell in row] for row in [headings, *rows]]
    for k, row in enumerate(cells):
        if len(row) != len(headings):
            raise ValueError(f"Row {k} has {len(row)} cells, for {len(headings)} headings.")
    display(_Table(cells))
