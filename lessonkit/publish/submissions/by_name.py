"""Work out whose files are from their paths alone. A file's first label names its student."""

import re
from itertools import combinations

from lessonkit.publish.submissions.files import File, Parts
from lessonkit.publish.submissions.labels import BROWSER_COPY, JUPYTER_COPY, Label
from lessonkit.publish.submissions.owners import (
    Owners,
    Student,
    any_lesson_is_shared,
    grouped,
    lessons_in,
)

_BROWSERS_NUMBER = re.compile(r" ?\(\d+\)(?=\.ipynb[.\w]*$)", re.IGNORECASE)

Labels = dict[File, list[Label]]


def assign(owners: Owners, labels: Labels, unread: Labels, folder_name: str) -> None:
    """`labels` is for the files that have work in them, and `unread` for the rest."""
    shared = _shared_labels(labels)
    labels = {file: found[len(shared) :] for file, found in labels.items()}
    nameless = [file for file in labels if not labels[file]]
    if len(nameless) == len(labels):
        _assign_to_one_student(owners, nameless, shared, folder_name)
        return

    owners.doubt(nameless, "Nothing in the path says whose these are")
    named = [file for file in labels if labels[file]]
    groups = grouped(named, lambda file: labels[file][0].key)
    for files in groups.values():
        owners.give(files, Student(labels[files[0]][0].text))
        if _holds_several_names(files, labels):
            owners.doubt(files, "These may be one student's, or several students' put together")
        if labels[files[0]][0].place == "beside" and _has_a_browsers_copy(files):
            owners.doubt(files, "These may be one student's copies, or several students' work")
    _doubt_names_that_may_be_one(owners, list(groups.values()), labels)
    _doubt_names_that_may_be_titles(owners, list(groups.values()), labels)
    _add_students_with_nothing_readable(owners, labels, unread, len(shared))


def _shared_labels(labels: Labels) -> list[Label]:
    """The labels with which every file starts, as when a zip file unpacks into its own folder."""
    shared = []
    for level in zip(*labels.values()):
        if len({label.key for label in level}) > 1:
            break
        shared.append(level[0])
    return shared


def _assign_to_one_student(
    owners: Owners, files: list[File], shared: list[Label], folder_name: str
) -> None:
    # Jupyter's copies are made by the student. A browser's may be of other students' files.
    originals = grouped(files, lambda file: JUPYTER_COPY.sub("", str(file)))
    if any_lesson_is_shared(originals.values()):
        owners.doubt(files, "These may be one student's copies, or several students' work")
    names = [label.text for label in shared if label.place != "whole"]
    titles = [label.text for label in shared]
    owners.give(files, Student((names or titles or [folder_name])[-1]))


def _has_a_browsers_copy(files: list[File]) -> bool:
    """A browser numbers a second file of the same name, whoever it came from."""
    without_numbers = grouped(files, lambda file: _BROWSERS_NUMBER.sub("", str(file)))
    return any(len(copies) > 1 for copies in without_numbers.values())


def _holds_several_names(files: list[File], labels: Labels) -> bool:
    """Could the first label be a group's, as in `Monday/Ann` and `Monday/Bo`?"""
    outer = labels[files[0]][0]
    inner = [[label for label in labels[file][1:] if not label.resembles(outer)] for file in files]
    for one_files_labels, other_files_labels in combinations(inner, 2):
        for one, other in zip(one_files_labels, other_files_labels):
            if not one.resembles(other):
                return True
    return False


def _doubt_names_that_may_be_one(owners: Owners, groups: list[list[File]], labels: Labels) -> None:
    """Such as `ann` and `Ann Lee`, or `ann_slopes` and `ann_curves` for different lessons."""
    names = [(labels[files[0]][0], lessons_in(files), files) for files in groups]
    for (one, its_lessons, its_files), (other, other_lessons, other_files) in combinations(
        names, 2
    ):
        if one.resembles(other):
            may_be_one = not _are_folders_side_by_side(one, other)
        elif _differ_only_in_a_second_number(one, other):
            may_be_one = one.place != "folder"
        else:
            has_title = "whole" in (one.place, other.place)
            share_a_word = not set(one.words).isdisjoint(other.words)
            may_be_one = has_title and share_a_word and its_lessons.isdisjoint(other_lessons)
        if may_be_one:
            owners.doubt(its_files + other_files, "These names may be one student's, or two")


def _differ_only_in_a_second_number(one: Label, other: Label) -> bool:
    """As in `Ann_123_456` and `Ann_123_789`, where the second may be the number of a file."""
    if len(one.words) < 2 or one.words[:-1] != other.words[:-1]:
        return False
    return all(word.isdigit() for word in [*one.words[-2:], other.words[-1]])


def _are_folders_side_by_side(one: Label, other: Label) -> bool:
    is_a_copy = BROWSER_COPY.search(one.text + other.text)
    return one.place == other.place == "folder" and one.parent == other.parent and not is_a_copy


def _doubt_names_that_may_be_titles(
    owners: Owners, groups: list[list[File]], labels: Labels
) -> None:
    """`ann.ipynb` and `bo.ipynb` are two students' only if they are the same lesson."""
    reason = "These names may be students', or titles for the work"
    files_by_lesson = grouped(
        (file for files in groups for file in files), lambda file: file.lesson
    )
    for files in groups:
        same_lessons = {each for lesson in lessons_in(files) for each in files_by_lesson[lesson]}
        if same_lessons <= set(files) and all(labels[file][0].place == "whole" for file in files):
            owners.doubt(files, reason)

    # In `autumn/Ann` and `spring/Ann`, the student may be the inner name.
    inner_names = [
        key
        for files in groups
        for key in {label.key for file in files for label in labels[file][1:2]}
    ]
    if len(set(inner_names)) < len(inner_names) and not any_lesson_is_shared(groups):
        owners.doubt((file for files in groups for file in files), reason)


def _add_students_with_nothing_readable(
    owners: Owners, labels: Labels, unread: Labels, shared: int
) -> None:
    """Someone whose folder has only a PDF, or whose notebook is damaged, is still a student."""
    first_labels = {file: found[0] for file, found in labels.items() if found}
    students = {label.key: owners.of[file] for file, label in first_labels.items()}
    places: set[tuple[Parts, str]] = {(each.parent, each.place) for each in first_labels.values()}
    for file, found in unread.items():
        for label in found[shared : shared + 1]:
            is_a_folder = label.place in ("folder", "zip")
            is_a_lesson = label.place == "beside" and ".ipynb" in file.parts[-1].lower()
            if (is_a_folder or is_a_lesson) and (label.parent, label.place) in places:
                owners.give([file], students.setdefault(label.key, Student(label.text)))
