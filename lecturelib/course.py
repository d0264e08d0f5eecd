"""This course, as it is described to `lessonkit`."""

from pathlib import Path

from lessonkit.course.definition import Course

from .diagnoses import DIAGNOSES
from .style import PLOT_STYLE

_PACKAGE = Path(__file__).parent
# The lessons are inside an installed package, and beside it in a checkout.
_NOTEBOOKS = _PACKAGE / "notebooks"
if not _NOTEBOOKS.is_dir():
    _NOTEBOOKS = _PACKAGE.parent / "notebooks"


def _version() -> str:
    """That of the files now in use, which in a checkout may have changed since it was installed."""
    from . import contents

    return contents.version(_PACKAGE.parent, _NOTEBOOKS)


def _credits() -> str:
    sources = (_PACKAGE / "datasets/SOURCES.md").read_text(encoding="utf-8")
    licence = "Its text is under the licence CC BY 4.0, and its code under the MIT licence."
    return f"{sources}\n\n## The course\n\n{licence}"


COURSE = Course(
    package="lecturelib",
    notebooks=_NOTEBOOKS,
    title="Linear models, by slider and by hand",
    version=_version,
    short_title="Linear models",
    introduction="In each lesson you predict what will happen, move a slider to find out, derive "
    "what you saw, write it in numpy, and are told exactly what you got wrong. You need a little "
    "Python and first-year calculus, and nothing to install.",
    credits=_credits,
    browser_files=[
        r"(activations|arrays|descent|diagnoses|features|losses|metrics|style|validation)\.py",
        r"(datasets|fit)/\w+\.py",
        r"datasets/(cars|diabetes|digits|penguins)\.csv",
    ],
    sheet_instructions="Use a pen and a calculator. Logs are natural.",
    plot_style=PLOT_STYLE,
    diagnoses=DIAGNOSES,
    example_table=_PACKAGE / "datasets/penguins.csv",
    releases=_PACKAGE / "releases.json",
)
