"""All that a course tells the kit about itself."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from lessonkit.course.diagnoses import Diagnoses

GLOSSARY = "glossary.ipynb"
_LESSON = re.compile(r"\d\d_\w+\.ipynb")


@dataclass(frozen=True)
class Module:
    """A lecturer's choice of lessons and files, from the `course.toml` in `folder`."""

    folder: Path
    lessons: list[Path]
    files: list[Path]
    withheld: list[Path]  # the lessons whose solutions are not offered yet

    def has_sources_in(self, folder: Path) -> bool:
        """Is this one of the lecturer's own folders, where no student's copy may go?"""
        return folder in (self.folder, *(path.parent for path in self.lessons))


@dataclass(frozen=True, kw_only=True)
class Course:
    """A course keeps one of these under the name `COURSE`, in the module `course` of its package.

    The website imports that module in the browser, so it should need nothing but numpy.
    """

    # The name of the course's Python package, which is also the name of its command.
    package: str
    # The folder that has the lessons, named like `01_first_steps.ipynb`, and their `checks/`.
    notebooks: Path
    title: str
    version: Callable[[], str] = lambda: "0"

    # For the website: a title for each page's top, and Markdown for the front and credits pages.
    short_title: str = ""
    introduction: str = ""
    credits: Callable[[], str] = lambda: ""
    # Patterns for the files of the package, other than its top-level modules, that checks need.
    browser_files: Sequence[str] = ()
    # What a problem sheet says under its heading.
    sheet_instructions: str = ""

    # matplotlib's settings for every demo.
    plot_style: Mapping[str, Any] = field(default_factory=dict)
    diagnoses: Diagnoses = field(default_factory=Diagnoses)
    # The data file that the picker shows until a student gives it their own.
    example_table: Path | None = None
    # A file with the stamps of earlier releases, for updating copies that have lost their own.
    releases: Path | None = None
    # The commands fill this in, if the current folder describes a module.
    module: Module | None = None

    @property
    def package_folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @property
    def glossary(self) -> Path:
        """Where the glossary is, if the course has one."""
        return self.notebooks / GLOSSARY

    def lessons(self) -> list[Path]:
        """The lessons that students take, in order: the module's, if there is one."""
        return self.module.lessons if self.module else self.own_lessons()

    def own_lessons(self) -> list[Path]:
        """The course's lessons, in order. Any other notebook in their folder is not a lesson."""
        notebooks = sorted(self.notebooks.glob("*.ipynb"))
        lessons = [path for path in notebooks if _LESSON.fullmatch(path.name)]
        if not lessons:
            raise ValueError(f"there are no lessons in {self.notebooks}. Install the course again.")
        return lessons

    def handed_out(self) -> list[Path]:
        """The notebooks of which a student has a copy: the lessons, and any glossary."""
        return self.lessons() + ([self.glossary] if self.glossary.is_file() else [])

    def has_lesson(self, path: Path) -> bool:
        """Is this the course's own file of a lesson, as opposed to a copy?"""
        return path.resolve() in [lesson.resolve() for lesson in self.own_lessons()]

    def withholds(self, lesson: Path) -> bool:
        """Are this lesson's solutions not to be offered yet?"""
        return bool(self.module and lesson.name in [path.name for path in self.module.withheld])


def course_of(package: str) -> Course:
    """The course that this package defines."""
    return import_module(f"{package}.course").COURSE
