"""A lesson's slides: the cells of its talk, in the form that talk/index.html.j2 gives them live."""

from copy import deepcopy
from typing import Any

from bs4 import Tag

from lessonkit.publish.site.article import exported, relink
from lessonkit.publish.site.page import Page
from lessonkit.publish.talk.screens import role

_TAG = "talk-"  # nbconvert makes a class of a tag, which is how we find each cell's role again


def has_slides(page: Page) -> bool:
    return not page.is_glossary and any(role(cell) != "skip" for cell in page.shown_cells())


def slides(page: Page, notebook: Any, all_pages: list[Page]) -> list[dict[str, Any]]:
    """The `role` of each cell of `notebook`, with its `prose` or else its `outputs`, as HTML."""
    notebook = deepcopy(notebook)
    for cell, as_written in zip(notebook.cells, page.notebook.cells):
        cell.metadata["tags"] = [*cell.metadata.get("tags", []), _TAG + role(as_written)]
    body = exported(page, notebook)
    relink(body, page, all_pages)
    cells = [_cell(element) for element in body.select(".cell")]
    next(cell for cell in cells if cell["role"] != "skip")["role"] = "start"
    return [cell for cell in cells if cell["prose"] or cell["role"] != "skip"]


def _cell(element: Tag) -> dict[str, Any]:
    prose = element.select_one(".text_cell_render")
    outputs = element.select(".output_subarea:not(:has(.exercise))")
    return {
        "role": element.get_attribute_list("class")[-1].rpartition(_TAG)[2],
        "prose": prose.decode_contents() if prose else "",
        "outputs": [output.decode_contents() for output in outputs],
    }
