"""Find the lessons that a user has named on the command line."""

import os
from pathlib import Path

from lessonkit.course.definition import Course
from lessonkit.course.safe_files import MY_LESSONS
from lessonkit.course.updating.for_a_module import as_handed_out

LESSON_HELP = "a number, part of a name, or the path of a notebook"


def choose(course: Course, wanted: list[str]) -> list[Path]:
    """Find each notebook, and say which copy that is: the user may have another of their own."""
    paths = [find(course, each) for each in wanted]
    for path in paths:
        whose = "the course's copy, " if course.has_lesson(path) else ""
        print(f"Using {whose}{path.resolve()}.")
        for own_copy in (Path(path.name), Path(MY_LESSONS, path.name)):
            if whose and own_copy.is_file() and _differs(course, own_copy, path):
                print(f"That is not your own copy. For that, give its path: {own_copy}")
    return paths


def choose_or_all(course: Course, wanted: list[str]) -> list[Path]:
    """With no lessons named, a command is for all of the module's."""
    if not wanted and not course.module:
        raise ValueError("name at least one lesson, such as 01.")
    return list(dict.fromkeys(choose(course, wanted))) or course.lessons()


def _differs(course: Course, copy: Path, lesson: Path) -> bool:
    content = copy.read_bytes()
    return content != lesson.read_bytes() and content != as_handed_out(course, lesson)


def find(course: Course, wanted: str) -> Path:
    """The path of a notebook, here or in my-lessons, or the lesson with this number or name."""
    path = Path(os.path.expanduser(wanted))
    if path.is_file():
        return path
    is_the_modules = course.module and wanted in [lesson.name for lesson in course.lessons()]
    if path.suffix and Path(MY_LESSONS, wanted).is_file() and not is_the_modules:
        return Path(MY_LESSONS, wanted)
    if path.name != wanted:  # a mistyped path must not open the course's copy in its place
        raise ValueError(f"there is no notebook at {path}.")
    matches = _lessons_matching(course.lessons(), wanted)
    if len(matches) != 1:
        problem = "more than one lesson" if matches else "no lesson or file"
        choices = "".join(f"\n  {lesson.stem}" for lesson in matches or course.lessons())
        raise ValueError(f"{problem} matches {wanted!r}. Choose from:{choices}")
    return matches[0]


def _lessons_matching(lessons: list[Path], wanted: str) -> list[Path]:
    if wanted.isdecimal():
        return [lesson for lesson in lessons if lesson.name.startswith(f"{int(wanted):02}_")]
    name = wanted.lower().replace(" ", "_").replace("-", "_").removesuffix(".ipynb")
    stems = {lesson: lesson.stem.lower().replace(" ", "_").replace("-", "_") for lesson in lessons}
    exact = [lesson for lesson, stem in stems.items() if name in (stem, stem[3:])]
    return exact or [lesson for lesson, stem in stems.items() if name in stem]
