"""Put the course's lessons into a student's folder, without ever writing over their work."""

import os
from enum import Enum, auto
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.safe_files import write
from lessonkit.course.updating.copies import Copy
from lessonkit.course.updating.for_a_module import as_handed_out
from lessonkit.course.updating.module_files import provide_files


class Outcome(Enum):
    """What was found, or done, when a student was given a lesson."""

    COPIED = auto()  # they had no copy
    UNTOUCHED = auto()  # their copy is the same as the course's
    REPLACED = auto()  # their copy was old and they had not worked in it, so it has been updated
    BEGUN = auto()  # they have worked in their copy, and it is up to date
    OUT_OF_DATE = auto()  # they have worked in their copy, and the course has changed since
    UNREADABLE = auto()


def hand_out(course: Course, folder: Path) -> dict[str, Outcome]:
    """Copy each missing lesson, and update each untouched one. The outcomes are by file name."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"{error.strerror}: {folder}. Choose another folder.") from None
    lessons = course.handed_out()
    outcomes = {lesson.name: _provide(course, lesson, folder / lesson.name) for lesson in lessons}
    changed_by_both = provide_files(course, folder, overrule=False).out_of_date
    return outcomes | dict.fromkeys(changed_by_both, Outcome.OUT_OF_DATE)


def update_copies(course: Course, folder: Path, overrule: bool = True) -> tuple[int, int]:
    """Update the folder's lessons, saying what is done. Returns the numbers updated and failed.

    `overrule` is for a module's other files, which can't be merged, and so must be replaced.
    """
    present = [lesson for lesson in course.handed_out() if (folder / lesson.name).is_file()]
    if folder == course.notebooks.resolve():
        raise ValueError(f"{folder} has the course's own lessons. Name the folder that has yours.")
    if not present:
        raise ValueError(f"there are no lessons in {folder}. Name the folder that has yours.")
    updated = failed = 0
    # The lessons link to the glossary, and a module may have gained a week.
    for lesson in course.handed_out():
        if lesson not in present and (course.module or lesson == course.glossary):
            write(folder / lesson.name, as_handed_out(course, lesson))
            print(f"Added {lesson.name}.")
            updated += 1
    updated += provide_files(course, folder, overrule).has_changed

    for lesson in present:
        try:
            copy = Copy.read(course, folder / lesson.name, as_handed_out(course, lesson))
            if copy.out_of_date:
                print(*copy.update(), sep="\n")
                updated += 1
        except (ValueError, OSError) as error:
            print(f"Left {lesson.name} as it is: {error}")
            failed += 1
    return updated, failed


def _provide(course: Course, lesson: Path, destination: Path) -> Outcome:
    if destination.resolve() == lesson.resolve():  # `start notebooks`, to work on the course itself
        return Outcome.UNTOUCHED
    content = as_handed_out(course, lesson)
    if not os.path.lexists(destination) and write(destination, content):
        return Outcome.COPIED
    try:
        if destination.read_bytes() == content:
            return Outcome.UNTOUCHED
        copy = Copy.read(course, destination, content)
    except (ValueError, OSError):
        return Outcome.UNREADABLE
    if not copy.out_of_date:
        return Outcome.BEGUN
    if not copy.untouched:
        return Outcome.OUT_OF_DATE
    print(*copy.update(), sep="\n")
    return Outcome.REPLACED
