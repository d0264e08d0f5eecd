"""Read LaTeX with the very MathJax that the installed JupyterLab uses, in an embedded V8."""

import atexit
import json
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any


@dataclass
class Node:
    """An element of MathML. `space` is the gap that TeX would leave before it, such as "0.2em"."""

    kind: str
    attributes: dict[str, Any]
    space: str
    text: str
    children: list["Node"]


class MathJax:
    """A reader of LaTeX, which remembers the macros that it has read."""

    def __init__(self) -> None:
        self._reader = _engine().eval("newReader()")

    def parse(self, latex: str, displayed: bool) -> Node:
        result = json.loads(self._reader(latex, displayed))
        if "error" in result:
            raise ValueError(f"can't typeset ${latex.strip()}$: {result['error']}")
        return _node(result)


def _node(plain: dict[str, Any]) -> Node:
    children = [_node(child) for child in plain.pop("children")]
    return Node(**plain, children=children)


@cache
def _engine() -> Any:
    from py_mini_racer import JSEvalException, MiniRacer  # which few notebooks need

    jupyterlab = find_spec("jupyterlab")
    assert jupyterlab and jupyterlab.origin
    scripts = Path(jupyterlab.origin).with_name("static")
    engine = MiniRacer()
    atexit.register(engine.close)
    engine.eval(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
    try:
        # These files only list their modules. None of JupyterLab is run but what MathJax imports.
        for path in [*scripts.glob("[0-9]*.js"), *scripts.glob("jlab_core.*.js")]:
            engine.eval(path.read_text(encoding="utf-8") + "\n;null")
        engine.eval("findMathJax()")
    except JSEvalException as error:
        raise RuntimeError(f"The MathJax in {scripts} can't be used: {error}") from None
    return engine
