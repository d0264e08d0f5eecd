"""A lesson that has been run, as HTML. nbconvert lays out the cells, and we typeset their prose."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from html import escape
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert import HTMLExporter
from traitlets.config import Config

from lessonkit.publish.site.left_out import type_not_shown
from lessonkit.publish.site.page import NOTEBOOK_ONLY, Page, is_shown
from lessonkit.typeset import mathml, mathml_or_latex, typeset_cell, typeset_output, use_macros_of

FOLDED = "folded"  # the tag of a cell whose code is shown only when its title is pressed

_NEEDS_THE_NOTEBOOK = '<p class="note">What belongs here can be seen only in the notebook.</p>'
_NEXT = re.compile(r"Next\b[^:]*:")
_SETTINGS = Config(
    HTMLExporter={"exclude_input_prompt": True, "exclude_output_prompt": True},
    TagRemovePreprocessor={"remove_cell_tags": {NOTEBOOK_ONLY}, "enabled": True},
)


def cells_as_html(page: Page, notebook: Any, all_pages: list[Page]) -> BeautifulSoup:
    """For this page and for its slides. Links to other lessons lead to `all_pages`."""
    body = _exported(page, notebook)
    _relink(body, page, all_pages)
    return body


def fit_for_reading(body: BeautifulSoup) -> None:
    """Fold the code that need not be read, and let what is wide stack or scroll on a phone."""
    for code in body.select(f".celltag_{FOLDED} .input"):
        title = body.new_tag("summary", string=_title_of(code.text))
        code.wrap(body.new_tag("details")).insert(0, title)
    for heading in body.select("th"):
        if not heading.text.strip():  # a table's blank corner heads nothing
            heading.name = "td"
    for table in body.select("math[display=block] > mtable:only-child:has(mtd:nth-child(4))"):
        if not table.select("mtd:nth-child(3):not(:empty), mtd:nth-child(5)"):  # as a matrix has
            _split_derivation(table, body)
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "wide"}))
    for formula in body.select("math[display=block]"):
        _split_at_gaps(formula, body)


def typeset_outputs(page: Page) -> None:
    """Make HTML of each output that is LaTeX or Markdown, or that has formulas or pictures."""
    use_macros_of(page.notebook.cells)
    for cell in page.shown_cells():
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            with _naming(page, cell):
                if html := typeset_output(data, page.path.parent):
                    data["text/html"] = html


def _relink(body: BeautifulSoup, page: Page, all_pages: list[Page]) -> None:
    """Lead each link to the page or the file that the site has for it. Any other becomes words."""
    lessons = [each for each in all_pages if not each.is_glossary]
    _follow_the_sites_order(body, dict(zip(lessons, lessons[1:])).get(page))
    pages = {each.path.name: each.html_name for each in all_pages}
    for element in body.select("a[href], [src]"):
        attribute = "href" if element.name == "a" else "src"
        address = urlsplit(str(element[attribute]))
        path = unquote(address.path)
        is_ours = element.has_attr("download") and path in (page.download_name, page.bundle_name)
        if not path or address.scheme or address.netloc or is_ours:
            continue
        if name := page.linked.get(path) or pages.get(path.rpartition("/")[2]):
            element[attribute] = address._replace(path=quote(name)).geturl()
        elif element.name == "a" and path not in pages.values():
            element.unwrap()


def _follow_the_sites_order(body: BeautifulSoup, following: Page | None) -> None:
    """A line "**Next:** [a notebook](…)" must name the site's next lesson, if there is one."""
    for words in body.select("p > strong:first-child"):
        line, link = words.parent, words.find_next_sibling("a", href=re.compile(r"\.ipynb"))
        if not (line and link and _NEXT.match(line.text)):
            continue
        if not following:
            line.decompose()
        elif not unquote(urlsplit(str(link["href"])).path).endswith(following.path.name):
            address = quote(following.path.name)
            words.string = "Next:"
            line.clear()
            line.extend([words, " ", body.new_tag("a", href=address, string=following.title)])


def _exported(page: Page, notebook: Any) -> BeautifulSoup:
    """The cells as nbconvert lays them out. Each may use the macros of those before it."""
    notebook = deepcopy(notebook)
    use_macros_of([])
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            # A cell that is left off the page may define macros too, but its faults don't matter.
            render_formula = mathml if is_shown(cell) else mathml_or_latex
            with _naming(page, cell):
                cell.source = typeset_cell(cell, page.path.parent, render_formula, on_website=True)
        elif cell.cell_type == "raw":  # JupyterLab shows it as it was typed
            cell.update(cell_type="markdown", source=f"<pre>{escape(cell.source)}</pre>")
        for output in cell.get("outputs", []):
            if type_not_shown(output.get("data", {})):
                output.data = {"text/html": _NEEDS_THE_NOTEBOOK}
    already_html = {"markdown2html": lambda html: html}
    exporter = HTMLExporter(_SETTINGS, template_name="basic", filters=already_html)
    html, _ = exporter.from_notebook_node(notebook)
    return BeautifulSoup(html, "html.parser")


@contextmanager
def _naming(page: Page, cell: Any) -> Iterator[None]:
    """Say in which cell any faulty formula is."""
    where = page.where(cell)
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None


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
