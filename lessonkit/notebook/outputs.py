"""Ordinary outputs, which are saved with a notebook. Outside IPython, they are not shown."""

import sys
import uuid
from typing import Any, NamedTuple

RUN_ALL = "choose Run, then Run All Cells, in JupyterLab’s menu"

# The key in an output's metadata for what `lab/stills.js` needs in order to keep it up to date.
_FOR_THE_EXTENSION = "lessonkit"


class Output(NamedTuple):
    """`data` has the output in each of its forms, such as "text/plain" and "image/png"."""

    data: dict[str, Any]
    metadata: dict[str, Any]


def words_still(text: str, html: str, css_class: str = "ll-words-still") -> Output:
    """A still that is made of words. `text` and `html` say the same."""
    html = f'<div class="{css_class} mathjax_ignore">{html}</div>'
    return Output({"text/html": html, "text/plain": text}, {})


def ipython() -> Any:
    """The running IPython shell, or None. The website's checker runs where IPython is absent."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_cell() -> str | None:
    """The id of the cell that is running, if the front end has told us. JupyterLab does."""
    shell = ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    return request.get("metadata", {}).get("cellId")


def show(output: Output, **options: Any) -> None:
    if shell := ipython():
        shell.display_pub.publish(output.data, output.metadata, **options)


class ReplaceableOutput:
    """An output that can be replaced after it has been shown. `latest` is what it now holds.

    `role` tells it from the other outputs of its cell. After a reload of the page, JupyterLab no
    longer knows which output to replace, and `lab/stills.js` finds it by the cell and the role.
    Its `facts` are for that script too: a verdict gives `judges` and a demo's caption gives `uses`,
    each of which maps an exercise's name to the fingerprint of the student's answer.
    """

    def __init__(self, role: str) -> None:
        self._role = role
        self._display_id = f"{running_cell() or ''} {uuid.uuid4().hex}"
        self.latest: Output | None = None

    def show(self, output: Output, **facts: Any) -> None:
        """The first call shows the output in the running cell, and each later call replaces it."""
        metadata = output.metadata | {_FOR_THE_EXTENSION: {"role": self._role, **facts}}
        is_replacement = self.latest is not None
        self.latest = Output(output.data, metadata)
        show(self.latest, transient={"display_id": self._display_id}, update=is_replacement)


class ShownAtOnce:
    """For a function's result that is shown by the function, wherever in a cell it is called.

    Jupyter would show it a second time if the call were the cell's last line. This prevents that.
    """

    _output: Output
    _shown_in_run: int | None = None

    def was_shown_as(self, output: Output) -> None:
        self._output = output
        self._shown_in_run = getattr(ipython(), "execution_count", None)

    def _ipython_display_(self) -> None:
        if self._shown_in_run != ipython().execution_count:
            show(self._output)
