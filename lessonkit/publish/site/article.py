"""A lesson that has been run, as HTML. nbconvert lays out the cells, and we typeset their prose."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import pass_context
from nbconvert import HTMLExporter
from traitlets.config import Config

from lessonkit.publish.site.page import NOTEBOOK_ONLY, Page
from lessonkit.typeset import typeset_cell

FOLDED = "folded"  # the tag of a cell whose code is shown only when its title is pressed

_SETTINGS = Config(
    HTMLExporter={"exclude_input_prompt": True, "exclude_output_prompt": True},
    TagRemovePreprocessor={"remove_cell_tags": {NOTEBOOK_ONLY}, "enabled": True},
)


def article(page: Page, notebook: Any, all_pages: list[Page]) -> BeautifulSoup:
    """The body of this page, made from `notebook`. Links to other lessons lead to `all_pages`."""
    body = _exported(page, notebook)
    for code in body.select(f".celltag_{FOLDED} .input"):
        title = body.new_tag("summary", string=_title_of(code.text))
        code.wrap(body.new_tag("details")).insert(0, title)
    for heading in body.select("th"):
        if not heading.text.strip():  # a table's blank corner heads nothing
            heading.name = "td"
    for table in body.select("math[display=block] > mtable:only-child:has(mtd:nth-child(4))"):
        _split_derivation(table, body)
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "wide"}))
    for formula in body.select("math[display=block]"):
        _split_at_gaps(formula, body)
    _relink(body, {each.path.name: each.html_name for each in all_pages})
    return body


def _exported(page: Page, notebook: Any) -> BeautifulSoup:
    @pass_context
    def markdown(context: Any, source: str) -> str:
        """nbconvert calls this for a Markdown cell, and for an output that is Markdown."""
        attachments = context.get("cell", {}).get("attachments", {})
        return typeset_cell({"source": source, "attachments": attachments}, page.path.parent)

    exporter = HTMLExporter(_SETTINGS, template_name="basic", filters={"markdown2html": markdown})
    try:
        html, _ = exporter.from_notebook_node(notebook)
    except ValueError as error:
        raise ValueError(f"{page.path.name}: {error}") from None
    return BeautifulSoup(html, "html.parser")


def _title_of(folded_code: str) -> str:
    """Its opening comment, which is the one line that JupyterLab shows of a folded cell."""
    comment = re.match(r"\s*#+ *(.+)", folded_code)
    return comment[1] if comment else "The code"


def _split_derivation(table: Tag, body: BeautifulSoup) -> None:
    """Make each cell of a derivation a formula, so that on a phone a reason can go underneath."""
    derivation = body.new_tag("span", attrs={"class": "derivation wide"})
    for row in table.find_all("mtr", recursive=False):
        for column, cell in enumerate(row.find_all("mtd", recursive=False), 1):
            if cell.contents:
                cell.name, cell.attrs = "math", {"displaystyle": "true"}
                box = body.new_tag("span", attrs={"class": f"column-{column}"})
                derivation.append(cell.wrap(box))
    assert table.parent
    table.parent.replace_with(derivation)


def _split_at_gaps(formula: Tag, body: BeautifulSoup) -> None:
    """Formulas that stand side by side become separate, so that on a phone they can stack."""
    formula.wrap(body.new_tag("span", attrs={"class": "formulas wide"}))
    for gap in reversed(formula.find_all("mspace", width=["1em", "2em"], recursive=False)):
        formula.insert_after(rest := body.new_tag("math", display="block"))
        rest.extend(list(gap.next_siblings))
        gap.decompose()


def _relink(body: BeautifulSoup, pages: dict[str, str]) -> None:
    """A link to a notebook leads to its page. One to any other file beside it would be dead."""
    for link in body.select("a[href]:not([download])"):
        address = urlsplit(str(link["href"]))
        if address.path and not address.scheme and not address.netloc:
            if name := pages.get(unquote(address.path).rpartition("/")[2]):
                link["href"] = address._replace(path=quote(name)).geturl()
            else:
                link.unwrap()
