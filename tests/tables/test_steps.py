"""A step refuses to mix results from different data."""

import dataclasses

import pytest
from IPython.core.interactiveshell import InteractiveShell

from lecturelib import datasets
from lecturelib.course import COURSE
from lessonkit.notebook import outputs
from lessonkit.tables.picker.picker import Picker

OLD = dataclasses.replace(datasets.penguins(), source="old.csv", target_name="<b>")


@pytest.fixture
def step():
    return Picker(COURSE).step


@pytest.mark.parametrize(
    "change",
    [
        {"source": "new.csv"},
        {"target_name": "z"},
        {"y": OLD.y[::-1]},
        {"features": OLD.features * 2},
    ],
)
def test_the_earliest_step_that_ran_on_other_data_is_named(step, change):
    new = dataclasses.replace(OLD, **change)
    step(OLD, "split")
    step(OLD, "tune", after="split")
    with pytest.raises(ValueError, match="step 'split', which has not been run on.*Run All"):
        step(new, "test", after="tune")
    step(new, "split")
    for data, lacking in [(new, "tune"), (OLD, "split")]:
        with pytest.raises(ValueError, match=f"step '{lacking}'"):
            step(data, "test", after="tune")


def test_a_step_cannot_follow_itself(step):
    step(OLD, "split")
    step(OLD, "tune", after="split")
    with pytest.raises(ValueError, match="step 'split'"):
        step(OLD, "split", after="tune")


def test_a_step_names_its_data_and_counts_only_if_its_cell_finishes(step, monkeypatch):
    shell, shown = InteractiveShell(user_ns={"step": step, "data": OLD}), []
    monkeypatch.setattr(outputs, "ipython", lambda: shell)
    monkeypatch.setattr(outputs, "show", lambda output: shown.append(output.data["text/html"]))
    shell.run_cell("step(data, 'split'); 1 / 0")
    assert "From old.csv, target &lt;b&gt;" in shown[0]
    assert not shell.run_cell("step(data, 'test', after='split')").success
    shell.run_cell("step(data, 'split')")
    assert shell.run_cell("step(data, 'test', after='split')").success
