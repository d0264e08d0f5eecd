"""Name whatever JupyterLab shows of a lesson and its page can't, so that nothing goes unnoticed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lessonkit.course.notebook_file import WIDGET_VIEW
from lessonkit.publish.site.own_files import addresses_on_page
from lessonkit.publish.site.page import PART, Page, parts_in
from lessonkit.typeset import addresses_in_html
from lessonkit.typeset.files import local_path, may_be_published

_SHOWN_TYPES = re.compile(
    rf"text/(plain|html|markdown|latex)|image/(png|jpeg|svg\+xml)|{re.escape(PART)}"
)
_DIAGRAM = re.compile(r"^ *(```|~~~)+ *mermaid", re.MULTILINE)


def report(page: Page, all_pages: list[Page]) -> None:
    on_site = {each.path.name for each in all_pages}
    absent: set[str] = set()
    for cell in page.shown_cells():
        faults = [*_of_outputs(cell), *_of_tasks(cell)]
        if cell.cell_type == "markdown" and _DIAGRAM.search(cell.source):
            faults.append("a Mermaid diagram is shown as its code")
        for element, address in addresses_on_page(cell):
            path = local_path(address)
            if path.endswith(".ipynb"):
                absent |= {path.rpartition("/")[2]} - on_site
            elif fault := _of_address(page, cell, element, address):
                faults.append(fault)
        for fault in dict.fromkeys(faults):
            print(f"{page.where(cell)}: {fault}.")
    if absent:
        listed = ", ".join(sorted(absent))
        print(f"{page.path.name} loses some links, as the site lacks {listed}.")


def _of_address(page: Page, cell: Any, element: str, address: str) -> str:
    if address.startswith("attachment:"):
        pasted = {f"attachment:{unquote(name)}" for name in cell.get("attachments", {})}
        return "" if unquote(address) in pasted else f"the cell has no {unquote(address)}"
    path = local_path(address)
    if not path or may_be_published(path, page.path.parent):
        return ""
    if not os.path.exists(page.path.parent / path):
        return f"there is no file {path}"
    if element == "img":  # it is inside the page
        return ""
    return f"{path} is not published: a link can't publish {_what_it_is(page, path)}"


def _what_it_is(page: Page, path: str) -> str:
    if os.path.isabs(path):
        return "a file by its full path"
    if os.path.isdir(page.path.parent / path):
        return "a folder"
    return "a checks file" if Path(path).parent.name == "checks" else "a hidden file"


def type_not_shown(data: dict[str, Any]) -> str:
    """The type of an output that only JupyterLab can draw, other than a widget, or else ""."""
    unknown = [kind for kind in data if not _SHOWN_TYPES.fullmatch(kind)]
    has_only_a_label = set(data) <= {*unknown, "text/plain"}
    return unknown[0] if unknown and has_only_a_label and WIDGET_VIEW not in data else ""


def _of_outputs(cell: Any) -> Iterator[str]:
    for output in cell.get("outputs", []):
        if WIDGET_VIEW in output.get("data", {}):
            yield "a widget needs the notebook, and the page says so"
        elif kind := type_not_shown(output.get("data", {})):
            yield f"an output of the type {kind} needs the notebook, and the page says so"


def _of_tasks(cell: Any) -> Iterator[str]:
    for part in parts_in(cell):
        if part["kind"] == "exercise" and not part["in_a_file"]:
            yield f"{part['name']} needs the notebook, as it is not in a checks file"
        for html in [part.get("html", ""), *part.get("hints", [])]:
            for element, address in addresses_in_html(html):
                if path := local_path(address):
                    why = (
                        "there is no picture" if element == "img" else "a task can't hold the file"
                    )
                    yield f"in {part['name']}, {why} {path}"
