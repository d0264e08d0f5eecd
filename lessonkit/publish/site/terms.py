"""Make each bold term of a lesson show its definition from the glossary, where it stands.

In a glossary, an entry is a third-level heading and then a paragraph. A list after that may have an
item such as "Also called: cost, objective".
"""

import re
from copy import copy
from typing import NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

_BUTTONS = ("Play", "Step", "Reset", "Check", "Another")  # which are in bold too


class _Entry(NamedTuple):
    heading: Tag
    definition: Tag
    synonyms: list[str]


class Glossary:
    def __init__(self, body: BeautifulSoup, html_name: str) -> None:
        self._html_name = html_name
        entries = [_entry(paragraph) for paragraph in body.select("h3[id] + p")]
        self._entries = {_key(name): entry for entry in entries for name in entry.synonyms}
        self._entries |= {_key(entry.heading.text): entry for entry in entries}

    def mark_terms(self, body: BeautifulSoup) -> None:
        """Each becomes a link to its entry. `scripts/terms.js` shows a template in its place."""
        templates: dict[str, str] = {}
        for bold in body.select(".text_cell strong:not(a *, summary *, :has(a))"):
            entry = self._entries.get(_key(bold.text))
            if not entry or bold.text in _BUTTONS:
                continue
            address = f"{quote(self._html_name)}#{quote(str(entry.heading['id']))}"
            if address not in templates:
                templates[address] = f"definition-{len(templates)}"
                body.append(_template(body, entry, templates[address], address))
            link = {"class": "term", "href": address, "data-definition": templates[address]}
            bold.wrap(body.new_tag("a", attrs=link))


def _entry(paragraph: Tag) -> _Entry:
    heading, after = paragraph.find_previous_sibling("h3"), paragraph.find_next_sibling()
    assert isinstance(heading, Tag)
    items = after.select("li") if isinstance(after, Tag) and after.name == "ul" else []
    lists = [item.text.partition(":")[2] for item in items if item.text.startswith("Also")]
    names = [name.strip() for each in lists for name in each.split(",")]
    return _Entry(heading, paragraph, names)


def _key(term: str) -> str:
    """The same for a term's singular and plural, however it is capitalised or hyphenated."""
    words = re.sub(r"[-–]", " ", term.strip().casefold().replace("’", "'"))
    return re.sub(r"(?:e?s|e)\b", "", re.sub(r"ies\b", "y", words))


def _template(body: BeautifulSoup, entry: _Entry, id: str, address: str) -> Tag:
    template = body.new_tag("template", id=id)
    template.extend([body.new_tag("b", string=f"{entry.heading.text}."), " "])
    template.extend(list(copy(entry.definition).contents))
    if entry.synonyms:
        template.append(f" Also called: {', '.join(entry.synonyms)}.")
    template.extend([" ", body.new_tag("a", href=address, string="In the glossary")])
    return template
