"""Whatever harmless edits were made to a released lesson, it runs after `update`, and has them."""

import json
import random

import nbformat
import pytest

from lecturelib.course import COURSE
from lecturelib.exercises import check
from lessonkit.course import lesson as lesson_reader
from lessonkit.course.notebook_file import as_bytes, source
from tools import releases

from .. import course
from .copies import (
    RELEASED,
    answer,
    append,
    cell_of,
    released,
    skip_without_history,
    sources,
    updated,
    work_in,
)


def run(notebook, number):
    nbformat.validate(nbformat.reads(as_bytes(notebook).decode(), as_version=4))
    names = course.execute(sources(notebook, "code"))
    demos = course.demos(names)
    assert demos.keys() >= course.demos(course.run(number)).keys()
    assert not [name for name, demo in demos.items() if course.failed(demo)]
    return names


def test_the_package_has_the_stamps_of_every_release():
    skip_without_history()
    packed, worked_out = json.loads(COURSE.releases.read_bytes()), releases.history()
    assert {name: entry["stamps"] for name, entry in packed.items()} == {
        name: entry["stamps"] for name, entry in worked_out.items()
    }
    assert {commit for commit, _ in RELEASED} == set(releases.COMMITS)


@pytest.mark.parametrize("cell_id", ["08-21", "11-39", "00-20"])
def test_a_comment_in_a_cell_that_was_later_corrected(cell_id):
    number = cell_id[:2]
    copy = released("b81c7ef", number)
    edited = append(cell_of(copy, cell_id), "\n# my comment")
    merged, notes = updated(copy, number)
    run(merged, number)
    assert sum(text.endswith(edited) for text in sources(merged, "raw")) == len(notes) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "number"), RELEASED)
def test_every_exercise_answered_and_a_comment_in_every_cell(commit, number):
    copy, answered = released(commit, number), []
    for cell in copy["cells"]:
        if lesson_reader.checked_functions(cell):
            answered.append(answer(cell))
        append(cell, "\n# my comment")
    merged, _ = updated(copy, number)
    names = run(merged, number)
    assert answered and all(check(name, names[name]).status == "right" for name in answered)
    kept = sources(merged)
    assert all(any(text.endswith(source(cell)) for text in kept) for cell in copy["cells"])


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "number"), RELEASED)
def test_seeded_edits(commit, number):
    for seed in range(2):
        copy = released(commit, number)
        typed = work_in(copy, random.Random(f"{commit} {number} {seed}"))
        merged, _ = updated(copy, number)
        run(merged, number)
        assert [note for note in typed if note not in "".join(sources(merged))] == [], seed
        assert updated(merged, number) == (merged, []), seed
