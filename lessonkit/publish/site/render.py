"""Fill in the site's templates, once the lessons have been run."""

import ast
import json
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbconvert.filters import Highlight2HTML
from nbformat.v4 import new_output

from lessonkit.course import lesson
from lessonkit.course.definition import Course
from lessonkit.course.notebook_file import WIDGET_VIEW
from lessonkit.course.updating.module_files import listed_files
from lessonkit.publish.links import binder_link
from lessonkit.publish.site import boxes, front_page, search_index
from lessonkit.publish.site.article import FOLDED, cells_as_html, fit_for_reading
from lessonkit.publish.site.page import KIT, PART, Page
from lessonkit.publish.site.slides import has_slides, slides, tag_for_the_talk
from lessonkit.publish.site.terms import Glossary
from lessonkit.typeset import typeset, use_macros_of

# The pages that every site has, by the names of their templates.
OWN_PAGES = ("index", "search", "accessibility", "credits")

_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), KIT / "publish/talk"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"highlight": Highlight2HTML(pygments_lexer="python"), "typeset": typeset}
_TEMPLATES.globals["bundle"] = lambda name: (KIT / f"bundles/{name}.js").read_text(encoding="utf-8")


class Renderer:
    """`repository` is where the course is published, and `python` where Pyodide and numpy are."""

    def __init__(
        self, course: Course, pages: list[Page], repository: str | None, python: dict[str, str]
    ) -> None:
        self._course = course
        self._pages = pages
        self._repository = repository
        self._python = python
        self._lessons = [page for page in pages if not page.is_glossary]
        self._glossary = next((page for page in pages if page.is_glossary), None)

    def files(self) -> dict[str, bytes]:
        """Each page, and each page's slides and checker, by its name in the site."""
        files, bodies, sections = {}, {}, []
        for page in self._pages:
            notebook = _with_parts_as_html(page, self._binder(page))
            bodies[page] = body = cells_as_html(page, notebook, self._pages)
            if has_slides(page):
                files[page.slides_name] = self._fill("slides", page=page, cells=slides(body))
            fit_for_reading(body)
            sections += search_index.sections(page, body)
        files["search.json"] = json.dumps(sections, ensure_ascii=False).encode()
        if self._glossary:
            glossary = Glossary(bodies[self._glossary], self._glossary.html_name)
            for page in self._lessons:
                glossary.mark_terms(bodies[page])

        for page in self._pages:
            files[page.html_name] = self._lesson_page(page, bodies[page])
            if page.checker:
                files[f"{page.assets}/checker.zip"] = page.checker
        use_macros_of([])  # a lesson's macros have no place in the site's own pages
        front: dict[str, Any] = {
            "cards": [*map(front_page.card, self._lessons)],
            "demo": self._opening_demo(),
        }
        front["files"] = list(listed_files(self._course.module))
        return files | {f"{name}.html": self._fill(name, **front) for name in OWN_PAGES}

    def _binder(self, page: Page) -> str | None:
        """The link that opens this lesson on Binder, if it is in the repository."""
        if self._repository and page.path.name in [path.name for path in self._course.lessons()]:
            return binder_link(self._course, self._repository, page.path)
        return None

    def _opening_demo(self) -> dict[str, Any] | None:
        found = front_page.opening_demo(self._lessons)
        if not found:
            return None
        page, part = found
        return {"page": page, "name": part["name"], "html": _macros(page, None).demo(part, None)}

    def _lesson_page(self, page: Page, body: BeautifulSoup) -> bytes:
        for_the_checker = {
            "package": self._course.package,
            "checker": f"{quote(page.assets)}/checker.zip",
            "imports": [ast.unparse(statement) for statement in lesson.imports(page.notebook)],
        }
        return self._fill(
            "lesson",
            page=page,
            body=body,
            has_slides=has_slides(page),
            previous=dict(zip(self._lessons[1:], self._lessons)).get(page),
            next=dict(zip(self._lessons, self._lessons[1:])).get(page),
            binder=self._binder(page),
            repository=self._repository,
            python=self._python | for_the_checker,
        )

    def _fill(self, template: str, **values: Any) -> bytes:
        values |= {
            "course": self._course,
            "glossary": self._glossary and self._glossary.html_name,
            "pages": {page.path.name: page.html_name for page in self._pages},
        }
        return _TEMPLATES.get_template(f"{template}.html.j2").render(values).encode()


def _macros(page: Page, binder: str | None) -> Any:
    variables = {"page": page, "binder": binder}
    return _TEMPLATES.get_template("parts.html.j2").make_module(variables)


def _with_parts_as_html(page: Page, binder: str | None) -> Any:
    """A copy of the page's notebook, with each part as HTML and the code behind it put away."""
    macros = _macros(page, binder)
    notebook = deepcopy(page.notebook)
    for cell_index, cell in enumerate(notebook.cells):
        cell.metadata["tags"] = [*cell.metadata.get("tags", []), tag_for_the_talk(cell)]
        code = {box.name: box.code for box in boxes.boxes_in(page, cell_index)}
        if page.course.withholds(page.path) and lesson.calls(cell, "solution"):
            cell.outputs = [output for output in cell.outputs if _part_in(output)]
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
            cell.metadata["tags"].append(FOLDED)
    return notebook


def _part_in(output: Any) -> dict[str, Any] | None:
    """A widget of a lecturer's own counts as a part too, which says that it needs the notebook."""
    data = output.get("data", {})
    return {"kind": "widget"} if WIDGET_VIEW in data else data.get(PART)
