"""The picker's menus, and the choices that outlive them. `picker.js` is the other half."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from traitlets import Dict

from lessonkit.tables.columns import read_table
from lessonkit.tables.dataset import Dataset
from lessonkit.tables.load import choose
from lessonkit.tables.picker import steps
from lessonkit.tables.rows import MOST_BYTES, file_bytes
from lessonkit.tables.table import Table, plain


@dataclass
class Choices:
    """What the student has picked. A menu that they have not touched is absent from `menus`."""

    path: str | Path | None = None
    upload: tuple[str, bytes] | None = None
    options: dict[str, Any] = field(default_factory=dict)
    menus: dict[str, Any] = field(default_factory=dict)

    def take_arguments(self, **options: Any) -> None:
        """An argument that has changed is later than its menu's choice, so it has its way."""
        for name, value in options.items():
            if value != self.options.get(name):
                self.menus.pop("kinds" if name == "labels" else name, None)
        self.options = options


class Menus(widgets.Widget):
    view = Dict().tag(sync=True)

    def __init__(self, choices: Choices, example: Path | None) -> None:
        super().__init__()
        self._choices = choices
        self._example = example or Path()
        self._pieces: list[bytes] = []
        self.data: Dataset | None = None
        self.on_msg(self._heard)
        self._update(changed=False)

    def close(self) -> None:
        self.data = None
        super().close()

    def _heard(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """A message is a menu's new value, or one piece of a file."""
        if "piece" in message:
            self._pieces[message["piece"] :] = map(bytes, buffers)
            if not message["last"]:
                self.send("next")
                return
            if message["name"] != (self._choices.upload or [None])[0]:
                self._choices.menus = {}
            self._choices.upload = message["name"], b"".join(self._pieces)
            self._pieces = []
        else:
            self._choices.menus |= message
        self._update(changed=True)

    def _update(self, changed: bool) -> None:
        path, upload, menus = self._choices.path, self._choices.upload, self._choices.menus
        options = {name: menus.get(name, given) for name, given in self._choices.options.items()}
        table = Table(upload[0] if upload else Path(path or self._example).name, **options)
        table.kinds = {plain(name): kind for name, kind in menus.get("kinds", {}).items()}
        try:
            read_table(table, upload[1] if upload else file_bytes(path or self._example))
            self.data = data = _choose(table, menus)
            rows, width = data.features.shape
            kind = f"{len(data.class_names)} classes" if data.class_names else "a number"
            summary = f"Rows: {rows:,}. Features: {width}. Target: {data.target_name} ({kind})."
        except Exception as error:  # raised in a callback, it would show nowhere
            self.data, summary = None, str(error) or repr(error)
        example = "" if upload or path else ", the course's example"
        self.view = {
            **menus,
            **_understood(table),
            "source": f"File: {table.source}{example}",
            "summary": summary,
            "classes": self.data and self.data.class_names,
            "stamp": steps.stamp(self.data),
            "changed": changed,
            "failed": self.data is None,
            "limit": MOST_BYTES,
            "count": self.view.get("count", 0) + 1,  # the same view again is still an answer
        }


def _choose(table: Table, menus: dict[str, Any]) -> Dataset:
    names = [column.name for column in table.columns]
    if menus.get("target") not in names:
        useful = [column.name for column in table.columns if not column.doubt]
        menus.update(target=(useful or names)[-1], task=None, positive=None)
    labels = map(plain, set(table.column(menus["target"]).cells))
    gone = plain(menus["positive"]) not in labels  # from a corrected file: the menu shows which
    return choose(table, menus["target"], None, menus["task"], None if gone else menus["positive"])


def _understood(table: Table) -> dict[str, Any]:
    """As much as was read, so that the menus are there to mend a file that fails."""
    top = [[n, ", ".join(filter(None, row))[:40]] for n, row in table.top.items()]
    columns = [
        [
            c.name,
            "labels" if c.numbers is None else "numbers",
            c.doubt,
            [x[:40] for x in c.cells[:4]],
        ]
        for c in table.columns
    ]
    found = {"sheets": table.sheets, "sheet": table.sheet, "header": table.header}
    found |= {"totals": bool(table.totals), "keep_totals": table.keep_totals}
    return found | {"top": top, "columns": columns, "notes": table.notes}
