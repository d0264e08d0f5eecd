"""Where the lessons are."""

from pathlib import Path


def lessons() -> list[Path]:
    """The course's notebooks in order: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    folder = package / "notebooks"
    return sorted((folder if folder.is_dir() else package.parent / "notebooks").glob("*.ipynb"))
