"""A lesson's slides: the cells of its talk, in the form that talk/index.html.j2 gives them live."""

from typing import Any

from bs4 import Tag

from lessonkit.publish.site.page import Page
from lessonkit.publish.talk.screens import role

_TAG = "talk-"  # nbconvert makes a class of a tag, which is how we find each cell's role again


def has_slides(page: Page) -> bool:
    return not page.is_glossary and any(role(cell) != "skip" for cell in page.shown_cells())


def tag_for_the_talk(cell: Any) -> str:
    return _TAG + role(cell)


def slides(body: Tag) -> list[dict[str, Any]]:
    """The `role` of each tagged cell of a page, with its `prose` or else its `outputs`, as HTML."""
    cells = [_cell(element) for element in body.find_all(class_="cell", recursive=False)]
    next(cell for cell in cells if cell["role"] != "skip")["role"] = "start"
    return [cell for cell in cells if cell["prose"] or cell["role"] != "skip"]


def _cell(element: Tag) -> dict[str, Any]:
    tagged = [name for name in element.get_attribute_list("class") if f"_{_TAG}" in name]
    prose = element.find(class_="text_cell_render")
    outputs = element.find_all(class_="output_subarea")
    return {
        "role": tagged[-1].rpartition(_TAG)[2],
        "prose": prose.decode_contents() if prose else "",
        "outputs": [each.decode_contents() for each in outputs if not each.find(class_="exercise")],
    }
