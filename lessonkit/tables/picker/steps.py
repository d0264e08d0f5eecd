"""Keep results from different data apart. `notebook/lab/old_results.js` greys out the old ones."""

import hashlib
from html import escape
from typing import Any, NamedTuple

import numpy as np

from lessonkit.errors import PlainError
from lessonkit.notebook import outputs
from lessonkit.tables.dataset import Dataset


def stamp(data: Dataset | None) -> str:
    """A short hash that differs between any two data sets."""
    if data is None:
        return "nothing"
    names = data.source, data.target_name, data.feature_names, data.class_names
    digest = hashlib.sha256(repr(names).encode())
    for array in (data.features, data.y):
        digest.update(np.ascontiguousarray(array, float).data)
    return digest.hexdigest()[:12]


class _Run(NamedTuple):
    """The last run of a step."""

    stamp: str | None  # of its data, or None if it failed
    after: str | None  # the step that it follows


class Steps:
    """Remembers the data on which each step of a lesson last ran."""

    def __init__(self) -> None:
        self._runs: dict[str, _Run] = {}
        self.picked_stamp = ""  # the stamp of what the picker last returned

    def begin(self, data: Dataset, name: str, after: str | None, quiet: bool) -> None:
        data_stamp = stamp(data)
        source = f"{data.source or 'your data'}, target {data.target_name}"
        self._runs.pop(name, None)
        if missing := self._earliest_not_run(after, data_stamp):
            raise PlainError(
                f"This needs the step {missing!r}, which has not been run on {source}. "
                "Choose Run ▸ Run All Cells."
            )
        self._runs[name] = _Run(data_stamp, after)
        self._forget_if_the_cell_fails(name, after)
        if not quiet:
            classes = f"ll-stamp ll-of-{self.picked_stamp or data_stamp} mathjax_ignore"
            html = f'<p class="{classes}"><i>From {escape(source)}</i></p>'
            outputs.show(outputs.Output({"text/plain": f"From {source}", "text/html": html}, {}))

    def _earliest_not_run(self, step: str | None, data_stamp: str) -> str | None:
        """Of this step and those before it, the first that has not run in full on this data."""
        earliest = None
        while step:
            run = self._runs.get(step, _Run(None, None))
            if run.stamp != data_stamp:
                earliest = step
            step = run.after
        return earliest

    def _forget_if_the_cell_fails(self, name: str, after: str | None) -> None:
        shell = outputs.ipython()
        if not shell:
            return

        def when_finished(result: Any) -> None:
            shell.events.unregister("post_run_cell", when_finished)
            if not result.success:
                self._runs[name] = _Run(None, after)

        shell.events.register("post_run_cell", when_finished)
