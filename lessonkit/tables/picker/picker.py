"""What a lesson calls: `choose_data` and `step`."""

from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from ipywidgets import VBox

from lessonkit.course.definition import Course
from lessonkit.errors import PlainError
from lessonkit.notebook import medium, outputs, widgets
from lessonkit.tables.dataset import Dataset
from lessonkit.tables.picker.menus import Choices, Menus
from lessonkit.tables.picker.steps import Steps
from lessonkit.tables.table import ValuesByColumn

# This stays on the page after the question has been answered, so it does not repeat the question.
_STOPPED_BY_A_QUESTION = (
    "The lesson stopped here because of a question about your file. Once you have answered it "
    "above, choose Run ▸ Run All Cells."
)


class PickerSummary(NamedTuple):
    """What the picker says of its data. The website has this in place of the menus."""

    lines: list[str]


class _MenusWidget(widgets.ScriptedWidget):
    _esm = widgets.read_asset("bundles/picker.js")
    _css = widgets.read_asset("tables/picker/picker.css")


class Picker:
    """It lasts as long as the kernel, so that Run All loses neither an upload nor a choice."""

    def __init__(self, course: Course) -> None:
        self._example = course.example_table
        self._choices = Choices()
        self._steps = Steps()

    def choose_data(
        self,
        path: str | Path | None = None,
        *,
        encoding: str | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        sheet: str | None = None,
        header: int | None = None,
        labels: Sequence[str] = (),
        missing: Sequence[str | float] | None = None,
        keep_totals: bool = False,
        leave_out_rows: Sequence[int] = (),
        keep_rows: Sequence[int] = (),
        missing_codes: ValuesByColumn | None = None,
        keep_values: ValuesByColumn | None = None,
    ) -> Dataset:
        """Show an upload button and menus, and return the data that they describe at this moment.

        The file is the latest upload or `path`, and the course's example until there is either.
        It and the menus are remembered when the cell runs again. The options are `load_file`'s.
        While a question about the file is unanswered, this stops the cell.
        """
        if path != self._choices.path:
            self._choices = Choices(path)
        self._choices.take_arguments(
            encoding=encoding,
            separator=separator,
            decimal=decimal,
            sheet=sheet,
            header=header,
            labels=labels,
            missing=missing,
            keep_totals=keep_totals,
            leave_out_rows=leave_out_rows,
            keep_rows=keep_rows,
            missing_codes=missing_codes,
            keep_values=keep_values,
        )
        menus = Menus(self._choices, self._example)
        findings = [menus.view["summary"], *menus.view["notes"]]
        question = menus.view["question"]
        asked = [question["text"], *question["evidence"]] if question else []
        summary = PickerSummary([menus.view["source"], *asked, *findings])
        if publisher := medium.current().publisher:
            publisher(summary)
        else:
            _show(menus, summary)
        if question:
            raise PlainError(_STOPPED_BY_A_QUESTION)
        if menus.data is None:
            raise PlainError("\n".join(findings))
        self._steps.picked_stamp = menus.view["stamp"]
        return menus.data

    def step(
        self, data: Dataset, name: str, *, after: str | None = None, quiet: bool = False
    ) -> None:
        """Begin a cell that works on `data`, and say which file and target that is, unless `quiet`.

        It stops the cell unless the step `after`, and those before it, last ran in full on this
        data.
        """
        self._steps.begin(data, name, after, quiet)


def _show(menus: Menus, summary: PickerSummary) -> None:
    box = VBox([_MenusWidget(menus)])
    widgets.close_on_rerun("choose_data", partial(widgets.close_with_parts, box))
    widgets.show_live(box)
    html = "".join(f"<p>{escape(line)}</p>" for line in summary.lines)
    stamp = f"ll-stamp ll-of-{menus.view['stamp']}"
    html += f'<p class="{stamp}"><i>For the menus, {outputs.RUN_ALL}.</i></p>'
    still = outputs.words_still("\n".join(summary.lines), html)
    outputs.ReplaceableOutput("picker").show(still)
