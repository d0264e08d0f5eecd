"""Markdown, and the outputs of cells, as JupyterLab shows them.

As there, the formulas are taken out before the Markdown is read, so that a `*` or `_` inside one is
not mistaken for emphasis.
"""

import html
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import mistune

from lessonkit.typeset.files import with_linked_files, with_pictures
from lessonkit.typeset.formulas import FormulaRenderer, forget_macros, is_definition, mathml

_CODE = r"""
      (?P<code> ^[ ]*(?P<fence>`{3,}|~{3,}) .*? ^[ ]*(?P=fence)
              | (?P<ticks>`+) (?:(?!\n\n).)+? (?P=ticks) )
"""
_FORMULA = r"""
      (?<!\\) \$\$ (?P<display> .+? ) (?<!\\) \$\$
    | (?<!\\) \$ (?P<inline> (?:(?!\n\n).)+? ) (?<!\\) \$
    | BACKSLASH \[ (?P<display_in_brackets> .+? ) BACKSLASH \]
    | BACKSLASH \( (?P<inline_in_brackets> .+? ) BACKSLASH \)
    | (?P<environment> \\begin\{(?P<name>[A-Za-z]+\*?)\} .*? \\end\{(?P=name)\} )
    | (?P<reference> \\(?:eq)?ref\{ [^{}]* \} )
    | (?P<escaped_dollar> BACKSLASH \$ )
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
# Code comes first, so that a dollar sign inside code is not taken for a formula. In Markdown, a
# backslash that MathJax is to see must be doubled.
_IN_MARKDOWN = re.compile(_CODE + "|" + _FORMULA.replace("BACKSLASH", r"\\\\"), _FLAGS)
_IN_AN_OUTPUT = re.compile(_FORMULA.replace("BACKSLASH", r"\\"), _FLAGS)
_FOR_THE_WEBSITE = re.compile(_CODE + r"| <!-- \s* (?i:website): (?P<words> .*? ) -->", _FLAGS)
_PASTED_PICTURE = re.compile(r"(?<=\]\()attachment:[^()\"\n]+(?=\))")

# Characters from Unicode's private area enclose a placeholder, which has its formula's index.
_OPEN, _CLOSE = "\ue000", "\ue001"
_PLACEHOLDER = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_FORMULA_AND_PUNCTUATION = re.compile(rf"{_OPEN}\d+{_CLOSE}[.,:;?)]+")
_NO_FORMULAS = ("pre", "code", "script", "style", "textarea")
_NOT_PROSE = re.compile(rf"<({'|'.join(_NO_FORMULAS)})\b.*?</\1>|<!--.*?-->|<[^<>]*>", re.DOTALL)
_NOTEBOOK_ONLY = "notebook-only"

Cell = Mapping[str, Any]


def typeset(markdown: str, render_formula: FormulaRenderer = mathml) -> str:
    """Typeset a short text, such as a hint or a problem. Any HTML in it stays text.

    Its pictures and linked files are found from the current folder, and put into the HTML itself.
    """
    page = _typeset(markdown, mistune.HTMLRenderer(escape=True), render_formula)
    return with_pictures(with_linked_files(page, Path()), Path(), {})


def typeset_cell(
    cell: Cell, folder: Path, render_formula: FormulaRenderer = mathml, on_website: bool = False
) -> str:
    """Typeset a notebook's Markdown cell, which may hold HTML. `folder` is the notebook's.

    The website shows the Markdown in `<!-- website: … -->`, and leaves out any element of the class
    `notebook-only`.
    """
    page = _cell_as_html(cell, render_formula, on_website)
    if not on_website:  # where a linked file is published beside the page
        page = with_linked_files(page, folder)
    return with_pictures(page, folder, cell.get("attachments", {}))


def typeset_output(data: Mapping[str, Any], folder: Path) -> str | None:
    """The HTML for an output that is HTML, Markdown or LaTeX. For any other it is None."""
    if "text/html" in data:
        return with_pictures(_formulas_in_html("".join(data["text/html"])), folder, {})
    if "text/markdown" in data:
        return typeset_cell({"source": data["text/markdown"]}, folder, on_website=True)
    if "text/latex" in data:
        return f"<p>{_formulas_in_text(''.join(data['text/latex']))}</p>"
    return None


def use_macros_of(cells: Iterable[Cell]) -> None:
    """From now on, formulas may use the macros that these cells define, and no earlier ones."""

    def learn(latex: str, displayed: bool) -> str:
        if is_definition(latex):
            with suppress(ValueError):  # the fault is reported where the cell itself is typeset
                mathml(latex, displayed)
        return ""

    forget_macros()
    for cell in cells:
        if cell["cell_type"] == "markdown" and is_definition("".join(cell["source"])):
            _cell_as_html(cell, learn, on_website=False)


def addresses_in_cell(cell: Cell, on_website: bool = False) -> list[tuple[str, str]]:
    """As `addresses_in_html`, for a Markdown cell."""
    return addresses_in_html(_cell_as_html(cell, lambda latex, displayed: "", on_website))


def addresses_in_html(page: str) -> list[tuple[str, str]]:
    """The element's name, such as "a" or "img", and the address, of each link, picture and film."""
    elements = _parsed(page).select("a[href], [src]")
    return [(each.name, each.get("href") or each.get("src", "")) for each in elements]


def _cell_as_html(cell: Cell, render_formula: FormulaRenderer, on_website: bool) -> str:
    def for_this_medium(match: re.Match[str]) -> str:
        return match["code"] or (match["words"].strip() if on_website else "")

    markdown = _FOR_THE_WEBSITE.sub(for_this_medium, "".join(cell["source"]))
    markdown = _PASTED_PICTURE.sub(lambda address: address[0].strip().replace(" ", "%20"), markdown)
    renderer = _CellRenderer(escape=False, allow_harmful_protocols=True)
    page = _typeset(markdown, renderer, render_formula)
    return _without_notebook_only(page) if on_website and _NOTEBOOK_ONLY in page else page


def _without_notebook_only(page: str) -> str:
    tree = _parsed(page)
    for element in tree.select(f".{_NOTEBOOK_ONLY}"):
        parent = element.parent
        element.extract()
        if parent.name in ("p", "li") and not parent.text.strip() and not parent.find():
            parent.extract()  # or it would leave a gap, or a bullet with nothing after it
    return str(tree)


def _parsed(page: str) -> Any:
    from bs4 import BeautifulSoup  # a student's kernel has no need of this slow import

    return BeautifulSoup(page, "html.parser")


def _typeset(markdown: str, renderer: mistune.HTMLRenderer, render_formula: FormulaRenderer) -> str:
    formulas: list[re.Match[str]] = []

    def take_out(match: re.Match[str]) -> str:
        if match["code"]:
            return match["code"]
        if match["escaped_dollar"]:  # JupyterLab takes \\$ for a dollar sign, and Markdown \$
            return r"\$"
        formulas.append(match)
        return f"{_OPEN}{len(formulas) - 1}{_CLOSE}"

    def as_typed(placeholder: re.Match[str]) -> str:
        return html.escape(formulas[int(placeholder[1])][0])

    prose = _IN_MARKDOWN.sub(take_out, markdown.replace(_OPEN, ""))
    plugins = ["table", "strikethrough", "task_lists", "url"]
    page = str(mistune.create_markdown(renderer=renderer, plugins=plugins)(prose))
    # In code, or inside a tag as a picture's alternative text is, a formula stays as typed.
    page = _NOT_PROSE.sub(lambda part: _PLACEHOLDER.sub(as_typed, part[0]), page)
    # A browser would let the comma after a formula start the next line.
    page = _FORMULA_AND_PUNCTUATION.sub(r'<span style="white-space: nowrap">\g<0></span>', page)
    return _PLACEHOLDER.sub(lambda match: render_formula(*_latex(formulas[int(match[1])])), page)


def _latex(formula: re.Match[str]) -> tuple[str, bool]:
    """A formula without its delimiters, and whether it is displayed."""
    inline = formula["inline"] or formula["inline_in_brackets"] or formula["reference"]
    displayed = formula["display"] or formula["display_in_brackets"] or formula["environment"]
    return inline or displayed, not inline


def _formulas_in_text(text: str) -> str:
    """Plain text as HTML, with its formulas typeset."""
    pieces = []
    position = 0
    for match in _IN_AN_OUTPUT.finditer(text):
        pieces.append(html.escape(text[position : match.start()]))
        pieces.append("$" if match["escaped_dollar"] else mathml(*_latex(match)))
        position = match.end()
    return "".join(pieces) + html.escape(text[position:])


def _formulas_in_html(page: str) -> str:
    """A table's headings may be formulas. Its entries may be anything, so no fault is an error."""
    if not _IN_AN_OUTPUT.search(page):
        return page
    tree = _parsed(page)
    for text in tree.find_all(string=_IN_AN_OUTPUT):
        is_ignored = text.find_parent(_NO_FORMULAS) or text.find_parent(class_="mathjax_ignore")
        if not is_ignored and not text.PREFIX:  # a comment has a prefix
            with suppress(ValueError):
                text.replace_with(_parsed(_formulas_in_text(text)))
    return str(tree)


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
