"""Fill in the site's templates, once the lessons have been run."""

import ast
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbconvert.filters import Highlight2HTML
from nbformat.v4 import new_output

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import WIDGET_VIEW
from lessonkit.publish.site import boxes
from lessonkit.publish.site.article import FOLDED, article
from lessonkit.publish.site.page import PART, Page
from lessonkit.typeset import typeset

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"highlight": Highlight2HTML(pygments_lexer="python"), "typeset": typeset}


class Renderer:
    """`binder` is any link to the course there, and `python` says where Pyodide and numpy are."""

    def __init__(
        self, course: Course, pages: list[Page], binder: str | None, python: dict[str, str]
    ) -> None:
        self._course = course
        self._pages = pages
        self._binder = binder
        self._python = python
        self._lessons = [page for page in pages if not page.is_glossary]
        self._glossary = next((page.html_name for page in pages if page.is_glossary), None)

    def files(self) -> dict[str, bytes]:
        """Each page, and each page's checker, by its name in the site."""
        listed = [(page, lesson.opening_question(page.notebook)) for page in self._lessons]
        files = {
            "index.html": self._fill("index", lessons=listed),
            "credits.html": self._fill("credits"),
        }
        for page in self._pages:
            checker = page.checker
            if checker:
                files[f"{page.assets}/checker.zip"] = checker
            files[page.html_name] = self._lesson_page(page, has_checker=bool(checker))
        return files

    def _lesson_page(self, page: Page, has_checker: bool) -> bytes:
        binder = None
        if self._binder and page.path.name in [path.name for path in self._course.lessons()]:
            binder = f"{self._binder}/notebooks/{quote(page.path.name)}"
        for_the_checker = {
            "package": self._course.package,
            "checker": f"{quote(page.assets)}/checker.zip",
            "imports": [ast.unparse(statement) for statement in lesson.imports(page.notebook)],
        }
        return self._fill(
            "lesson",
            page=page,
            body=article(page, _with_parts_as_html(page, binder, has_checker), self._pages),
            previous=dict(zip(self._lessons[1:], self._lessons)).get(page),
            next=dict(zip(self._lessons, self._lessons[1:])).get(page),
            binder=binder,
            pages={each.path.name: each.html_name for each in self._pages},
            python=self._python | for_the_checker,
        )

    def _fill(self, template: str, **values: Any) -> bytes:
        values |= {"course": self._course, "glossary": self._glossary}
        return _TEMPLATES.get_template(f"{template}.html.j2").render(values).encode()


def _with_parts_as_html(page: Page, binder: str | None, has_checker: bool) -> Any:
    """A copy of the page's notebook, with each part as HTML and the code behind it put away."""
    variables = {"page": page, "binder": binder, "has_checker": has_checker}
    macros = _TEMPLATES.get_template("parts.html.j2").make_module(variables)
    notebook = deepcopy(page.notebook)
    for cell_index, cell in enumerate(notebook.cells):
        code = {box.name: box.code for box in boxes.boxes_in(page, cell_index)}
        kinds = set()
        for output_index, output in enumerate(cell.get("outputs", [])):
            if part := _part_in(output):
                about_the_cell = {"index": cell_index, "code": code.get(part.get("name", ""))}
                html = getattr(macros, part["kind"])(part, about_the_cell)
                cell.outputs[output_index] = new_output("display_data", {"text/html": str(html)})
                kinds.add(part["kind"])
        cell.source = boxes.source_without_boxes(page, cell_index)
        if kinds and lesson.only_sets_tasks(cell):
            cell.metadata["transient"] = {"remove_source": True}
        if "demo" in kinds or cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), FOLDED]
    return notebook


def _part_in(output: Any) -> dict[str, Any] | None:
    """A widget of a lecturer's own counts as a part too, which says that it needs the notebook."""
    data = output.get("data", {})
    return {"kind": "widget"} if WIDGET_VIEW in data else data.get(PART)
