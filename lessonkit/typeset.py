"""The one typesetter: Markdown with formulas becomes HTML that needs no script and no other file.

Pages, slides, sheets and problems all come through here. As in JupyterLab, the formulas are taken
out before the Markdown is read, so that a `*` or `_` inside one is not mistaken for emphasis.
"""

import base64
import html
import mimetypes
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune
from math_core import LatexError, LatexToMathML

# Code comes first in this pattern, so that a dollar sign inside code is not taken for a formula.
_CODE_OR_FORMULA = re.compile(
    r"""
      (?P<code> ^[ ]*(?P<fence>`{3,}|~{3,}) .*? ^[ ]*(?P=fence)
              | (?P<ticks>`+) (?:(?!\n\n).)+? (?P=ticks) )
    | (?P<escaped_dollar> \\\\\$ )
    | (?<!\\) \$\$ (?P<display> .+? ) (?<!\\) \$\$
    | (?<!\\) \$ (?P<inline> (?:(?!\n\n).)+? ) (?<!\\) \$
    | \\\\\[ (?P<display_in_brackets> .+? ) \\\\\]
    | \\\\\( (?P<inline_in_brackets> .+? ) \\\\\)
    | (?P<environment> \\begin\{(?P<name>[a-z]+\*?)\} .*? \\end\{(?P=name)\} )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Characters from Unicode's private area enclose a placeholder, which has its formula's index.
_OPEN, _CLOSE = "\ue000", "\ue001"
_PLACEHOLDER = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_FORMULA_AND_PUNCTUATION = re.compile(rf"{_OPEN}\d+{_CLOSE}[.,:;?)]+")
_TAG = re.compile(r"<[^<>]*>")
_PICTURE = re.compile(
    r"""(?P<start><img\b[^>]*?\bsrc=(?P<quote>["']))(?P<address>.*?)(?=(?P=quote))"""
)
_PRIME = re.compile(r"<msup>(<mi>\w</mi>)<mo>([′″])</mo></msup>")
_DEFINITION = re.compile(r"\\(newcommand|renewcommand|def|let|DeclareMathOperator)\b")
_ROW_SPACING = re.compile(r"(?<=\\\\)\[[\d.]+\w\w\]")

FormulaRenderer = Callable[[str, bool], str]  # from LaTeX, and whether it is displayed, to HTML


def mathml(latex: str, displayed: bool) -> str:
    """One formula as MathML. A displayed formula stands on a line of its own."""
    converter = LatexToMathML(fancy_error=False)
    without_spacing = _ROW_SPACING.sub("", latex)  # the converter would print the [1ex] of \\[1ex]
    try:
        markup = converter.convert_with_local_state(without_spacing, displaystyle=displayed)
    except LatexError as error:
        raise ValueError(f"can't typeset ${latex}$: {error}") from None
    # A font's prime is small and raised already, and as a superscript it all but vanishes.
    return _PRIME.sub(r"<mrow>\1<mtext>\2</mtext></mrow>", markup)


def mathml_or_latex(latex: str, displayed: bool) -> str:
    """For a page that has MathJax, which knows more commands: leave it whatever we can't set.

    A definition is always left to it, since the formulas that use the new command will be too.
    """
    if not _DEFINITION.search(latex):
        with suppress(ValueError):
            return mathml(latex, displayed)
    dollars = "$$" if displayed else "$"
    return f'<span class="ll-latex">{dollars}{html.escape(latex)}{dollars}</span>'


def typeset(markdown: str, render_formula: FormulaRenderer = mathml) -> str:
    """Typeset a short text, such as a hint or a problem. Any HTML in it stays text."""
    return _typeset(markdown, mistune.HTMLRenderer(escape=True), render_formula)


def typeset_cell(
    cell: Mapping[str, Any], folder: Path, render_formula: FormulaRenderer = mathml
) -> str:
    """Typeset a notebook's Markdown cell, which may hold HTML. `folder` is the notebook's.

    Each picture is put into the HTML itself, whether it was pasted into the cell or is a file.
    """
    renderer = _CellRenderer(escape=False, allow_harmful_protocols=True)
    page = _typeset("".join(cell["source"]), renderer, render_formula)

    def embed(picture: re.Match[str]) -> str:
        address = unquote(html.unescape(picture["address"]))
        content = _picture_as_address(address, cell.get("attachments", {}), folder)
        return picture["start"] + (content or picture["address"])

    return _PICTURE.sub(embed, page)


def _typeset(markdown: str, renderer: mistune.HTMLRenderer, render_formula: FormulaRenderer) -> str:
    formulas: list[str] = []
    as_typed: list[str] = []

    def take_out(match: re.Match[str]) -> str:
        if match["code"]:
            return match["code"]
        if match["escaped_dollar"]:  # JupyterLab takes \\$ for a dollar sign, and Markdown \$
            return r"\$"
        inline = match["inline"] or match["inline_in_brackets"]
        displayed = match["display"] or match["display_in_brackets"] or match["environment"]
        formulas.append(render_formula(inline or displayed, not inline))
        as_typed.append(html.escape(match[0]))
        return f"{_OPEN}{len(formulas) - 1}{_CLOSE}"

    prose = _CODE_OR_FORMULA.sub(take_out, markdown.replace(_OPEN, ""))
    plugins = ["table", "strikethrough", "task_lists", "url"]
    page = str(mistune.create_markdown(renderer=renderer, plugins=plugins)(prose))
    # HTML can't go inside a tag, so in a picture's alternative text a formula stays as typed.
    page = _TAG.sub(
        lambda tag: _PLACEHOLDER.sub(lambda match: as_typed[int(match[1])], tag[0]), page
    )
    # A browser would let the comma after a formula start the next line.
    page = _FORMULA_AND_PUNCTUATION.sub(r'<span style="white-space: nowrap">\g<0></span>', page)
    return _PLACEHOLDER.sub(lambda match: formulas[int(match[1])], page)


class _CellRenderer(mistune.HTMLRenderer):
    """Adds what JupyterLab adds to a cell: an id for each heading, and colours for code."""

    def heading(self, text: str, level: int, **_: Any) -> str:
        words = re.sub(r"<[^>]*>", "", _PLACEHOLDER.sub("", text))
        anchor = html.escape(html.unescape(words).replace(" ", "-"))
        return f'<h{level} id="{anchor}">{text}</h{level}>\n'

    def block_code(self, code: str, info: str | None = None) -> str:
        from pygments import formatters, highlight, lexers, util  # few cells need this slow import

        try:
            lexer = lexers.get_lexer_by_name(info or "")
        except util.ClassNotFound:
            return super().block_code(code, info)
        return highlight(code, lexer, formatters.HtmlFormatter())


def _picture_as_address(address: str, attachments: Mapping[str, Any], folder: Path) -> str | None:
    """A `data:` address that holds the picture itself, or None if the picture is not to hand."""
    if address.startswith("attachment:"):
        for kind, content in attachments.get(address.removeprefix("attachment:"), {}).items():
            return f"data:{kind};base64,{''.join(content)}"
    kind = mimetypes.guess_type(address)[0] or ""
    if ":" in address or not kind.startswith("image/") or not (folder / address).is_file():
        return None
    return f"data:{kind};base64,{base64.b64encode((folder / address).read_bytes()).decode()}"
