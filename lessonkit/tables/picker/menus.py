"""The picker's menus, and the choices that outlive them. `picker.js` is the other half.

The browser sends three kinds of message:

- New values for some menus, by the menus' names, such as `{"sheet": "Flats", "header": None}`. The
  answer to a question is one of these, and so is the text that lists the rows to leave out.
- `{"forget_answers": True}`.
- One piece of a file as its buffer, with `{"upload": an id for this upload, "name": the file's
  name, "piece": its index from 0, "last": whether it is the last}`. The reply that asks for the
  next piece is `{"upload": that id}`.
"""

import hashlib
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets
from traitlets import Dict

from lessonkit.tables.choose import choose
from lessonkit.tables.dataset import Dataset
from lessonkit.tables.limits import MOST_BYTES
from lessonkit.tables.load import explain, read_table
from lessonkit.tables.picker import steps
from lessonkit.tables.picker.row_ranges import parse_ranges, write_ranges
from lessonkit.tables.picker.view import View, preview_column, preview_rows, show_question
from lessonkit.tables.questions import QuestionError
from lessonkit.tables.rows import file_bytes
from lessonkit.tables.table import Column, Table, as_list
from lessonkit.tables.target import find_class
from lessonkit.tables.text import normalise

# The options that speak of particular rows and values, and so hold only for one table.
_ANSWERS = ("leave_out_rows", "keep_rows", "missing_codes", "keep_values")
_PLEASE_ANSWER = "The results will wait until you have answered this question."


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass
class Choices:
    """What the student has picked, whether by an argument of `choose_data` or in the browser."""

    path: str | Path | None = None
    upload: Upload | None = None  # if there is one, it is read in place of the path
    arguments: dict[str, Any] = field(default_factory=dict)  # the options for reading the file
    menus: dict[str, Any] = field(default_factory=dict)  # a menu's value overrides an argument
    contents: tuple[bytes, str | None] | None = None  # a hash of the file last read, and its sheet

    def take_arguments(self, **arguments: Any) -> None:
        """Keep these arguments. Any that has changed is newer than its menu's value, so wins."""
        for name, value in arguments.items():
            if value != self.arguments.get(name):
                menu = "kinds" if name == "labels" else name
                self.menus.pop(menu, None)
        self.arguments = arguments

    def take_upload(self, upload: Upload) -> None:
        """Keep this file. The menus are reset, unless it is a new copy of the last upload."""
        if self.upload is None or upload.name != self.upload.name:
            self.menus = {}
        self.upload = upload

    def take_content(self, content: bytes) -> None:
        """Forget the answers if they were given for another sheet, or before the file changed."""
        sheet = self.menus.get("sheet", self.arguments.get("sheet"))
        contents = (hashlib.sha256(content).digest(), sheet)
        if contents != self.contents:
            self.forget_answers()
        self.contents = contents

    def forget_answers(self) -> None:
        for name in _ANSWERS:
            self.menus.pop(name, None)

    def unread_table(self, source: str) -> Table:
        """A table that has these choices as its options, and is ready for `read_table`."""
        options = {name: self.menus.get(name, value) for name, value in self.arguments.items()}
        kinds = {normalise(name): kind for name, kind in self.menus.get("kinds", {}).items()}
        return Table(source, kinds=kinds, **options)


class Menus(widgets.Widget):
    """Reads the file again after each choice. `data` is the result, or None after a failure."""

    view = Dict().tag(sync=True)  # a `View`

    def __init__(self, choices: Choices, example: Path | None) -> None:
        super().__init__()
        self._choices = choices
        self._example = example or Path()
        self._upload_id: str | None = None  # of the upload that is under way
        self._pieces: list[bytes] = []  # of that upload
        self.data: Dataset | None = None
        self.on_msg(self._receive)
        self._read_file(changed=False)

    def close(self) -> None:
        self.data = None
        super().close()

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "piece" in message:
            self._receive_piece(message, buffers)
            return
        if "forget_answers" in message:
            self._choices.forget_answers()
        else:
            self._choices.menus.update(message)
        self._read_file(changed=True)

    def _receive_piece(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["piece"] == 0:
            self._upload_id = message["upload"]
            self._pieces = []
        elif message["upload"] != self._upload_id:  # a later upload has taken its place
            return
        self._pieces += map(bytes, buffers)
        if not message["last"]:
            self.send({"upload": self._upload_id})
            return
        self._choices.take_upload(Upload(message["name"], b"".join(self._pieces)))
        self._pieces = []
        self._read_file(changed=True)

    def _read_file(self, changed: bool) -> None:
        """Bring `data` and `view` up to date with the choices."""
        upload = self._choices.upload
        path = Path(self._choices.path or self._example)
        table = Table(upload.name if upload else path.name)
        question = None
        try:
            content = upload.content if upload else file_bytes(path)
            self._choices.take_content(content)
            table = self._choices.unread_table(table.source)
            if isinstance(table.leave_out_rows, str):
                table.leave_out_rows = parse_ranges(table.leave_out_rows)
            read_table(table, content)
            self.data = _choose_from_menus(table, self._choices.menus)
            summary = _describe(self.data)
        except QuestionError as asked:
            self.data = None
            question = asked
            summary = _PLEASE_ANSWER
        except Exception as error:  # raised in a callback, it would show nowhere
            self.data = None
            summary = explain(table, error)
        self.view = dict(self._new_view(table, summary, question, changed))

    def _new_view(
        self, table: Table, summary: str, question: QuestionError | None, changed: bool
    ) -> View:
        source = f"File: {table.source}"
        if not self._choices.upload and not self._choices.path:
            source += ", the course's example"
        menus = self._choices.menus
        return View(
            source=source,
            summary=summary,
            notes=table.notes,
            failed=self.data is None,
            question=show_question(question) if question else None,
            classes=self.data.class_names if self.data else None,
            stamp=steps.stamp(self.data),
            changed=changed,
            sheets=table.sheets,
            top_rows=preview_rows(table),
            columns=[preview_column(column) for column in table.columns],
            has_totals=bool(table.summary_rows),
            has_answers=any(menus.get(name) for name in _ANSWERS),
            sheet=table.sheet,
            header=table.header,
            keep_totals=table.keep_totals,
            leave_out_rows=_as_typed(table.leave_out_rows),
            target=menus.get("target"),
            task=menus.get("task"),
            kinds=menus.get("kinds", {}),
            most_bytes=MOST_BYTES,
            revision=self.view.get("revision", 0) + 1,
        )


def _choose_from_menus(table: Table, menus: dict[str, Any]) -> Dataset:
    """The data that the menus describe. If their target is not in the table, they are given one."""
    names = [column.name for column in table.columns]
    if menus.get("target") not in names:
        useful = [column.name for column in table.columns if not column.why_unused]
        menus.update(target=(useful or names)[-1], task=None, positive=None)

    # A corrected file may have lost the class that was chosen. The menu then shows our guess.
    positive = menus["positive"]
    if positive is not None and not _has_class(table.column(menus["target"]), positive):
        positive = None
    return choose(table, menus["target"], features=None, task=menus["task"], positive=positive)


def _has_class(target: Column, name: str) -> bool:
    values = target.cells if target.numbers is None else target.numbers
    return find_class([str(value) for value in set(values[~target.missing])], name) is not None


def _as_typed(rows: Any) -> str:
    """The rows to leave out, for their box. Text that could not be read stays, to be corrected."""
    if isinstance(rows, str):
        return rows
    return write_ranges(int(row) for row in as_list(rows) if isinstance(row, Integral))


def _describe(data: Dataset) -> str:
    rows, features = data.features.shape
    kind = f"{len(data.class_names)} classes" if data.class_names else "a number"
    return f"Rows: {rows:,}. Features: {features}. Target: {data.target_name} ({kind})."
