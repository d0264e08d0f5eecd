"""The steps of a build. The pages come last, so a lesson that fails leaves the old site whole."""

import re
from collections import Counter
from pathlib import Path

from lessonkit.course.definition import GLOSSARY, Course
from lessonkit.course.updating.module_files import listed_files
from lessonkit.publish.site import bundle, checker_archive, left_out, own_files, rehearsal
from lessonkit.publish.site.article import typeset_outputs
from lessonkit.publish.site.folder import Folder
from lessonkit.publish.site.page import KIT, Page
from lessonkit.publish.site.render import OWN_PAGES, Renderer
from lessonkit.publish.site.run import run_all

PYODIDE_CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

_PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
    "numpy-*wasm32.whl",
]
_STATIC_FILES = [
    KIT / "bundles/worker.js",
    KIT / "demos/scripts/demo.css",
    KIT / "exercises/views/scripts/tasks.css",
    KIT / "publish/site/scripts/controls.css",
    KIT / "publish/site/scripts/site.css",
    KIT / "publish/site/scripts/slides.css",
    KIT / "publish/talk/talk.css",
]


def build(
    course: Course, root: Path, lessons: list[Path], repository: str | None, pyodide: Path | None
) -> None:
    """Write the site into `root`. With no copy of Pyodide, the pages fetch it from its CDN."""
    pages = [Page(course, lesson) for lesson in lessons]
    if _needs_the_courses_glossary(pages):
        pages.append(Page(course, course.glossary))
    page_names = [f"{name}.html" for name in OWN_PAGES]
    page_names += [name for page in pages for name in (page.html_name, page.slides_name)]
    _refuse_duplicates(page_names)
    copied = {f"static/{path.name}": path for path in _STATIC_FILES}
    copied |= {f"files/{name}": path for name, path in listed_files(course.module).items()}
    copied |= _pyodide_files(pyodide) if pyodide else {}
    downloads = {page.download_name: page.notebook_to_download() for page in pages}

    folder = Folder(root)
    folder.claim([*(page.html_name for page in pages), "index.html", *copied, *downloads])
    run_all(pages, folder)
    for page in pages:
        downloads |= _finish(page, pages, folder)

    python = {
        "pyodide": "python/" if pyodide else PYODIDE_CDN,
        "numpy": next((name for name in copied if re.fullmatch(r"python/.*\.whl", name)), "numpy"),
    }
    rendered = Renderer(course, pages, repository, python).files()
    folder.claim(downloads | rendered)
    for name, path in copied.items():
        folder.write(name, path.read_bytes())
    for name, content in (downloads | rendered).items():
        folder.write(name, content)
    folder.prune()


def _finish(page: Page, pages: list[Page], folder: Folder) -> dict[str, bytes]:
    """Make a page that has been run ready to render. Return the files that go with it, by name."""
    typeset_outputs(page)
    left_out.report(page, pages)
    own = own_files.choose(page)
    page.linked = {address: own.name_in_site(path) for address, path in own.links.items()}
    files = {own.name_in_site(path): path.read_bytes() for path in own.links.values()}
    published = set(own.links.values())

    page.checker = checker_archive.for_page(page, own.for_a_browser())
    if page.checker:
        rehearsal.rehearse(page, page.checker, folder.memory)
        published |= set(own.for_a_browser().values())
    if archive := bundle.for_page(page, own):
        page.bundle_name = f"{page.assets}/{page.path.stem}.zip"
        files[page.bundle_name] = archive
        published |= own.needed
    own.announce(published, with_checks=bool(archive))
    return files


def _needs_the_courses_glossary(pages: list[Page]) -> bool:
    """Does a lesson link to a glossary, although none was named on the command line?"""
    prose = "".join(cell.source for page in pages for cell in page.cells("markdown"))
    return f"]({GLOSSARY}" in prose and not any(page.is_glossary for page in pages)


def _refuse_duplicates(names: list[str]) -> None:
    for name, count in Counter(name.lower() for name in names).items():
        if count > 1:
            raise ValueError(f"two pages would be called {name}. Rename a notebook.")


def _pyodide_files(source: Path) -> dict[str, Path]:
    """The files to copy from this folder, by their names in the site."""
    found = {}
    for pattern in _PYODIDE_FILES:
        path = max(source.glob(pattern), default=None)
        if not path:
            raise ValueError(f"{source} has no {pattern}. docs/website.md says how to fetch it.")
        found[f"python/{path.name}"] = path
    return found
