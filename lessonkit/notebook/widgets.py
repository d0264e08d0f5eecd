"""Widgets that are drawn by our own scripts, and how any widget is shown, watched and freed."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Int, Unicode

from lessonkit.course.notebook_file import WIDGET_VIEW
from lessonkit.notebook import outputs

_KIT = Path(__file__).parents[1]

# For each cell and name: the runs of that cell which showed something, and how to close that.
_open_widgets: dict[tuple[str, str], list[tuple[int, Callable[[], None]]]] = {}


def read_asset(path: str) -> str:
    """The text of a bundled script or a style sheet, by its path within the kit."""
    return (_KIT / path).read_text(encoding="utf-8")


class ScriptedWidget(AnyWidget):
    """A widget that is drawn by a script. A second, plain widget, its `channel`, carries its state
    and its messages.

    If the browser stalls for two seconds while the script loads, anywidget drops every later
    message to this widget. A plain ipywidgets model, as the channel is, never does that.
    """

    channel_id = Unicode().tag(sync=True)

    def __init__(self, channel: Widget) -> None:
        self.channel = channel
        super().__init__(channel_id=channel.model_id, _dom_classes=["ll-scripted"])

    def close(self) -> None:
        self.channel.close()
        super().close()


class _NoticeChannel(Widget):
    box_id = Unicode().tag(sync=True)
    still_count = Int().tag(sync=True)
    message = Unicode().tag(sync=True)


class Notice(ScriptedWidget):
    """Sits in a box of live widgets, and hides the stills that follow the box.

    If the kernel has gone, or if it is given a message, it greys the box out and says why.
    """

    _esm = read_asset("bundles/notice.js")
    _css = read_asset("notebook/scripts/notice.css")

    def __init__(self, box: Widget, still_count: int) -> None:
        super().__init__(_NoticeChannel(box_id=box.model_id, still_count=still_count))

    def say(self, message: str) -> None:
        self.channel.message = message


def show_live(box: Any, still_count: int = 1) -> Notice:
    """Show a box of widgets. The caller must then show this many stills, to stand in for it."""
    notice = Notice(box, still_count)
    box.children += (notice,)
    box.add_class("ll-live")
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    outputs.show(outputs.Output({WIDGET_VIEW: view}, {}))
    return notice


def close_on_rerun(name: str, close: Callable[[], None]) -> None:
    """Close what an earlier run of this cell showed under this name, and remember the new one."""
    cell = outputs.running_cell()
    if not cell:
        return  # as in a talk, where no cell runs twice and two lessons may use one name
    this_run = outputs.ipython().execution_count
    shown = _open_widgets.setdefault((cell, name), [])
    while shown and shown[0][0] != this_run:
        _, close_earlier = shown.pop(0)
        close_earlier()
        del close_earlier
        gc.collect()  # figures are full of cycles, and dozens would pile up before Python looked
    shown.append((this_run, close))


def close_with_parts(widget: Any) -> None:
    """ipywidgets keeps every widget, layout and style alive until each has been closed."""
    for part in ("layout", "style"):
        if hasattr(widget, part):
            getattr(widget, part).close()
    for child in getattr(widget, "children", ()):
        close_with_parts(child)
    widget.close()
