"""An author's words as HTML for a platform, on whose pages MathJax will typeset the formulas."""

import base64
import mimetypes
import re
from html import escape
from xml.etree import ElementTree

from lessonkit.course.safe_files import digest
from lessonkit.typeset import FormulaRenderer, typeset

_FORMULA_OR_TAG = re.compile(r'(<span class="formula">[^<]*</span>|<[^>]*>)')
_STARTS_A_FORMULA = re.compile(r"\$(?=\$)|\\(?=[(\[$]|begin|(?:eq)?ref)")
_PICTURE = re.compile(r'(?P<start><img\b[^>]*?\bsrc=")(?P<address>[^"]*)')
_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def for_mathjax(before_displayed: str, after_displayed: str) -> FormulaRenderer:
    """Leaves a formula as LaTeX. Platforms differ in what they want round a displayed one."""

    def render_formula(latex: str, displayed: bool) -> str:
        opening, closing = (before_displayed, after_displayed) if displayed else (r"\(", r"\)")
        return f'<span class="formula">{opening}{escape(latex, quote=False)}{closing}</span>'

    return render_formula


def from_markdown(markdown: str, render_formula: FormulaRenderer) -> str:
    pieces = _FORMULA_OR_TAG.split(typeset(_checked(markdown), render_formula))
    pieces[::2] = map(_hidden_from_mathjax, pieces[::2])  # the prose between formulas and tags
    # A platform's style sheet leaves no room between cells, so a row of digits reads as one number.
    return "".join(pieces).replace("<table>", '<table border="1" cellpadding="8">')


def from_plain(text: str) -> str:
    return _hidden_from_mathjax(escape(_checked(text), quote=False))


def take_out_pictures(html: str, folder: str) -> tuple[str, dict[str, bytes]]:
    """The HTML with each embedded picture as a file in `folder`, and those files by their names."""
    files = {}

    def take_out(picture: re.Match[str]) -> str:
        address = picture["address"]
        if address.startswith(("https://", "http://")):
            return picture[0]
        if not (embedded := re.fullmatch(r"data:([^;]+);base64,(.*)", address, re.DOTALL)):
            raise ValueError(f"can't find the picture {address}. Put it beside its lesson.")
        content = base64.b64decode(embedded[2])
        suffix = mimetypes.guess_extension(embedded[1]) or ""
        name = digest(content) + suffix
        files[name] = content
        return f"{picture['start']}{folder}/{name}"

    return _PICTURE.sub(take_out, html), files


def add(
    parent: ElementTree.Element, path: str, text: str | None = None, /, **attributes: str
) -> ElementTree.Element:
    """Add nested elements, such as "name/text". The innermost gets the rest, and is returned."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def as_xml(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root)
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True)


def _hidden_from_mathjax(prose: str) -> str:
    """MathJax doesn't see a delimiter whose first character is in an element of its own."""
    return _STARTS_A_FORMULA.sub(r"<span>\g<0></span>", prose)


def _checked(text: str) -> str:
    if found := _NOT_ALLOWED_IN_XML.search(text):
        raise ValueError(
            f"there is a control character in {text[: found.end() + 10][-40:]!r}. "
            'If that is meant for LaTeX, write the string as r"…".'
        )
    return text
