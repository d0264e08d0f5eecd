"""The picture and its caption in the browser. `screen.js` is the other half."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Bool, Dict, List

_HERE = Path(__file__).parent


class Screen(AnyWidget):
    _esm = (_HERE / "screen.js").read_text(encoding="utf-8")
    _css = (_HERE / "screen.css").read_text(encoding="utf-8")

    # From the kernel. Picture and caption travel together, so they can never disagree.
    frame = Dict().tag(sync=True)
    playing = Bool(False).tag(sync=True)
    # From the browser: the room and pixel density it has, and what the pointer has done.
    room = Dict().tag(sync=True)
    gestures: List[dict[str, object]] = List().tag(sync=True)
