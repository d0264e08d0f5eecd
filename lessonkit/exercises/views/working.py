"""A student's working, as a notebook shows it. The website's is in `scripts/reply.js`.

The styles are inline, since a saved notebook must look the same where none of our code is loaded.
"""

import textwrap
from html import escape

from lessonkit.exercises.diagnosing.working import Quantity, Row, Working

_TITLE = "Your working on this input, beside the formula's"
_MARKS = {"agrees": "✓ agrees with the formula", "parts": "✗ here you part from the formula"}
_EDGES = {"": "transparent", "agrees": "#009E73", "parts": "#D55E00"}

_ROW = "display:grid;grid-template-columns:1fr 1fr;gap:10px;padding:4px 0 4px 6px"
_RULE = "border-top:1px solid #8884"
_CELL = "min-width:0;overflow-wrap:anywhere"
_VALUE = "margin:0;padding:0;white-space:pre-wrap;word-break:normal;background:none"


def working_html(working: Working) -> str:
    """A table of two columns, which can be folded away."""
    headings = "".join(f'<b role="columnheader">{text}</b>' for text in ("Yours", "The formula"))
    return (
        f"<details{' open' if working.is_open else ''}>"
        f'<summary style="cursor:pointer;display:list-item">{_TITLE}</summary>'
        '<div role="table" style="max-width:760px">'
        f'<div role="row" style="{_ROW};margin-left:3px">{headings}</div>'
        f"{''.join(map(_row_html, working.rows))}</div></details>"
    )


def working_text(working: Working) -> str:
    """The same rows, one below another, for where there is no HTML."""
    lines = [f"{_TITLE}:"]
    for row in working.rows:
        if row.yours:
            lines.append(_quantity_text(f"line {row.line}", row.yours))
        if row.mark:
            lines.append(f"    {_MARKS[row.mark]}")
        if row.formula:
            lines.append(_quantity_text("formula", row.formula))
    return "\n".join(lines)


def _quantity_text(whose: str, quantity: Quantity) -> str:
    note = f"  ({quantity.note})" if quantity.note else ""
    return f"{whose}: {quantity.label}\n{textwrap.indent(quantity.value, '    ')}{note}"


def _row_html(row: Row) -> str:
    yours = formula = ""
    if row.yours:
        code = f'<code style="white-space:pre-wrap">{escape(row.yours.label)}</code>'
        yours = f"<small>line {row.line}</small> {code}{_value_html(row.yours)}"
    if row.mark:
        yours += f"<div><small><b>{_MARKS[row.mark]}</b></small></div>"
    if row.formula:
        formula = escape(row.formula.label) + _value_html(row.formula)
    cells = "".join(f'<div role="cell" style="{_CELL}">{cell}</div>' for cell in (yours, formula))
    edge = f"border-left:3px solid {_EDGES[row.mark]}"
    return f'<div role="row" style="{_ROW};{_RULE};{edge}">{cells}</div>'


def _value_html(quantity: Quantity) -> str:
    value = f'<pre style="{_VALUE}">{escape(quantity.value)}</pre>'
    return f"{value}<small>{escape(quantity.note)}</small>"
