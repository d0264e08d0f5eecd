"""The words of each section of the site, for `scripts/search.js` to look through."""

from copy import copy
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from lessonkit.publish.site.page import Page

# How to write a piece of MathML on one line. Without this, a half would read as 12.
_AS_TYPED = {"mfrac": "({0}/{1})", "msup": "{0}^{1}", "msub": "{0}_{1}", "msqrt": "√{all}"}
_AS_TYPED |= {"msubsup": "{0}_{1}^{2}", "munder": "{0}_{1} "}


def sections(page: Page, body: BeautifulSoup) -> list[dict[str, Any]]:
    """Each heading of the page, with the prose beneath it. Code and displayed formulas stay out."""

    def new_section(heading: str, anchor: str) -> dict[str, Any]:
        return {
            "page": page.title,
            "heading": heading,
            "address": quote(page.html_name) + anchor,
            "isDefinition": page.is_glossary,
            "text": "",
        }

    found = [new_section(page.title, "")]
    for block in body.select(".text_cell_render > *"):
        if block.name in ("h1", "h2", "h3") and block.get("id"):
            found.append(new_section(_words(block), f"#{quote(str(block['id']))}"))
        else:
            found[-1]["text"] = f"{found[-1]['text']} {_words(block)}".strip()
    return [section for section in found if section["text"]]


def _words(block: Tag) -> str:
    block = copy(block)
    for unreadable in block.select(".derivation, .formulas, summary, script, style"):
        unreadable.replace_with(" … ")
    for name in block.select("mi"):
        name.append(" " if len(name.text) > 1 else "")  # as after log
    for table_cell in block.select("td, th"):
        table_cell.append(" ")
    for item in block.select("li"):
        item.append("" if item.text.rstrip().endswith(".") else ".")
    for formula in reversed(block.find_all(list(_AS_TYPED))):  # the innermost come first
        parts = [part.text for part in formula.find_all(recursive=False)]
        parts = [part if len(part) == 1 or part.isalnum() else f"({part})" for part in parts]
        formula.string = _AS_TYPED[formula.name].format(*parts, all="".join(parts))
    return " ".join(block.text.split())
