"""The one reader of notebook files.

A notebook is kept as plain JSON. That loses nothing which we don't understand, and `report` reads
thousands of notebooks, which nbformat's own objects would make several times slower. nbformat is
brought in to convert an old notebook, and to validate one that is about to be run.
"""

import json
import textwrap
from pathlib import Path
from typing import Any

# The name under which notebooks, browsers and folders hold what the kit stores. Saved work uses it,
# so it is the same for every course, and can never change.
STORAGE_NAME = "lecturelib"
# The type of output by which Jupyter shows a widget.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

Notebook = dict[str, Any]
Cell = dict[str, Any]


def parse(content: bytes) -> Notebook:
    """Read the content of a notebook's file. Each cell is sure to have a type and a source."""
    try:
        notebook = json.loads(content)
        if "worksheets" in notebook:
            notebook = _converted_from_version_3(content)
        is_whole = isinstance(notebook["metadata"], dict) and all(map(_is_cell, notebook["cells"]))
    except Exception:  # JSON of the wrong shape can raise almost anything
        is_whole = False
    if not is_whole:
        raise ValueError("it is damaged")
    return notebook


def load(path: Path) -> Notebook:
    try:
        return parse(path.read_bytes())
    except ValueError:
        raise ValueError(f"{path} is not a Jupyter notebook, or is damaged.") from None


def load_to_run(path: Path) -> Any:
    """Load a notebook as the validated object that nbclient, nbconvert and Voilà expect."""
    import nbformat  # which is slow to import, and most commands have no need of it

    if path.suffix.lower() != ".ipynb":
        raise ValueError(f"{path} is not a Jupyter notebook: its name must end in .ipynb.")
    plain = load(path)
    try:
        notebook = nbformat.v4.to_notebook_json(plain)
        nbformat.validate(notebook, version=4, relax_add_props=True)
    except Exception as error:  # nbformat uses the fields before it checks them, so any kind
        cause = textwrap.shorten(str(error).partition("\n")[0], 150)
        raise ValueError(f"{path} is not a Jupyter notebook, or is damaged: {cause}") from error
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """The content of a file for this notebook, laid out as Jupyter saves it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def source(cell: Cell) -> str:
    """A cell's text, which a file may hold as one string or as a list of lines."""
    text = cell["source"]
    return text if isinstance(text, str) else "".join(text)


def slide_type(cell: Cell) -> str:
    """The cell's Slide Type in JupyterLab, or "" if it has none."""
    match cell:  # the notebook format lets "slideshow" hold anything
        case {"metadata": {"slideshow": {"slide_type": str(chosen)}}}:
            return chosen
    return ""


def _is_cell(cell: Cell) -> bool:
    return isinstance(cell["cell_type"], str) and isinstance(source(cell), str)


def _converted_from_version_3(content: bytes) -> Notebook:
    import nbformat

    return json.loads(nbformat.writes(nbformat.reads(content.decode(), as_version=4)))
